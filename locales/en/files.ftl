## Files

io-not-found = it, or its folder, does not exist
io-denied = permission is denied
io-read-only = the file system is read-only
io-full = the disk is full
io-not-folder = it is not a folder
io-is-folder = it is a folder
file-missing = { $path } does not exist.
file-not-regular = { $path } is a folder, pipe or device, and not a file.
file-symlink = { $path } is a symbolic link, which a run may not be. Put the real thing in its place.
file-outside = { $path } is not a plain path inside the project, so it is not read.
file-too-large = { $path } is past the limit of { $limit } MiB or { $lines } lines. Have it split or shortened.
file-over-budget = { $path } is not read, because the run lists more than 1000 files or 64 MiB.
file-unreadable = { $path } cannot be read: { $cause }.
file-unwritable = { $path } cannot be written: { $cause }. Mend that and try again.
file-not-json = { $path } is not the JSON expected, at line { $line }, column { $column }.
file-not-utf8 = { $path } is not UTF-8 text; it may be UTF-16 or a Windows code page. Save it as UTF-8.
file-conflict = { $path } holds the markers of an unfinished merge. Resolve the conflict first.
output-failed = The output could not be written: { $cause }.
config-ignored = Its settings are ignored until it is mended.
config-language = { $path } gives { $value } as chat_language, which is no language tag. Write one such as "en" or "de".
config-key = { $path } has the key "{ $key }", which AGDF does not read. Spell it "chat_language".
project-folder = The folder { $path } cannot be used: { $cause }. Check --dir.
project-missing = There is no .agdf folder in { $path } or above it. Start gatecard in a project that uses AGDF, name one with --dir, or try “gatecard demo”.
project-too-many = { $path } has more than { $limit } entries, which is past the limit. Archive finished runs.
run-name = The name of { $path } is no run id, which has only lower-case letters, digits, “.”, “_” and “-”.
run-no-meta = { $path } has no line that is exactly “## Run Meta”.
run-line-ends = The lines of { $path } end in CR alone, which AGDF does not read. Save it with LF or CRLF.
run-field-missing = Under Run Meta, { $path } lacks a line that starts exactly “- { $key }:”.
run-field-invalid = In { $path }, { $key } is “{ $value }”; expected: { $needs }.
run-field-twice = { $path } has { $key } twice under Run Meta.
run-field-swallows = In { $path }, { $key } is empty, so AGDF takes the next line, { $next }, for its value.
run-table-open = Line { $line } of { $path } starts a table row but does not end in “|”.
run-record-damaged = In { $path }, the section { $section } is damaged at line { $line }.
run-old-part = { $path } is a version-4 run but has “{ $part }”, which only older versions may have.
run-newer-format = { $path } has a version or layout that this gatecard does not know. Update gatecard, or decide in the agent's chat.
run-layout-missing = { $path } does not name the layout that this run needs. Restore that file before approving.
state-unwritable = gatecard cannot write its own file { $path }: { $cause }. GATECARD_STATE_DIR names another folder.
state-damaged = { $path } is damaged or from a newer gatecard, and is left as it is. Update gatecard, or mend or delete that file.
state-set-aside = { $count ->
    [one] gatecard has set aside one of its own files, which is damaged or from a newer gatecard. Look at it in { $path }, then delete that folder.
   *[other] gatecard has set aside { $count } of its own files, which are damaged or from a newer gatecard. Look at them in { $path }, then delete that folder.
}
journal-damaged = { $count ->
    [one] Line { $line } of the history { $path } cannot be read. The rest is kept.
   *[other] { $count } lines of the history { $path } cannot be read, first line { $line }. The rest is kept.
}
journal-not-written = The history does not have it, so pass the message on to the agent yourself.
handover-not-kept = If AGDF still records it, the history will have neither the approval nor its notes.
pack-folder = The language folder { $path } cannot be read: { $cause }.
pack-unusable = The language pack { $path } is not used. { $cause }
pack-syntax = Line { $line } is not valid Fluent.
pack-lacks = It lacks the message { $id }.
pack-message = The message { $id } is empty or refers to something unknown.
pack-budget = The message { $id } has more than { $limit } characters.
pack-label = The label { $id } could be taken for another answer.
io-too-much = there was too much output
state-stray = If this is the project that used to be at { $path }, take over its history: gatecard adopt { $name }
state-stray-unlabelled = If this project was moved, take over its history: gatecard adopt { $name }
adopt-unknown = There is no folder { $name } in { $path }. gatecard doctor names those that may be meant.
adopt-in-use = { $name } belongs to { $path }, which is still there.
adopt-done = The history and notes now belong to { $path }.
