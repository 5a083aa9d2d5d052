### A pack is used only if it has every message of en.ftl. See docs/languages.md.
### Budgets in characters: label-* 40, title-* 100, about-* 160.

two-sentences = { $first } { $second }

## Gates and steps

title-ur = User requirements
title-prd = Product requirements
title-sd = Solution design
title-tp = Task and test plan
title-qa = Quality assurance
title-uat = User acceptance
title-swarm = Human gate
title-brownfield-review = Brownfield review
title-scope-decision = Delivery scope decision
title-quick-task = Quick task
title-verified-change = Verified change
title-brownfield-analysis = Implementation preparation
title-implementation = Implementation and tests
title-code-review = Code review
title-report = Delivery report
title-unreadable = Unreadable run
allows-ur = The agent may review the existing system and choose the delivery scope. Implementation stays blocked.
allows-prd = The agent may work out the solution design. Implementation stays blocked.
allows-sd = The agent may write the task and test plan. Implementation stays blocked.
allows-tp = The agent may check the plan against the existing code, and starts coding if that passes. Release stays blocked.
allows-qa = The agent may prepare user acceptance. Release stays blocked.
allows-uat = The agent may write the delivery report. Commit, push and release stay blocked until you ask for them.
next-ur = The agent starts the Brownfield review. Nothing is needed from you now.
next-prd = The agent drafts the solution design. Your next decision is SD.
next-sd = The agent drafts the task and test plan. Your next decision is TP.
next-tp = The agent starts the Brownfield Analysis. Nothing is needed from you now.
next-qa = The agent sets out what you should try. Your next decision is UAT.
next-uat = The agent writes the delivery report. No further decision is needed from you.

## The card

card-ready = Ready for your decision
card-approve = Approve now
card-next = Next
card-what-helps = Next
card-question = What is your decision on { $gate } of { $run }?
card-report = The report to decide on: { $path }
card-completed = This run is completed.
card-superseded = Another run has replaced this one.
card-abandoned = This run was abandoned.
card-nothing-needed = Nothing is needed from you.
card-drafting = In progress: the agent has not finished what you need for { $gate }.
card-drafting-next = The gate opens as soon as the agent has registered its work in the run.
card-unreadable = Attention needed: the document for { $gate } cannot be shown.
card-unreadable-next = Have the agent mend that file, at the path that the run names.
card-reporting = In progress: every gate that this run needs has been passed, and the agent is closing it.
card-internal = In progress: this step is the agent's own and takes no approval.
card-internal-next = The run moves on when the agent has recorded this step as done.
link-missing = { $gate } (not yet created)
link-refused = { $gate } (cannot be read)
label-revise = Revise
label-decline = Decline
label-cancel = Cancel
about-approve = Record it and let the run move on
about-revise = Send it back with your notes
about-decline = Say no; the gate stays closed
about-cancel = Leave without deciding

## Why a run cannot move on, and what helps

in-file = See { $path }.
in-row = See “{ $row }” in { $path }.
in-line = See line { $line }.
why-not-durable = Blocked: a gate is approved, but its document is not listed with the matching status.
fix-not-durable = Have the agent list the document under Artefacts, with its path and the status “approved” (for QA: “pass”).
why-scope-blocked = Blocked: the agent found no safe way to deliver this.
fix-scope-blocked = Read the Brownfield review and settle the scope with the agent.
why-change-escalated = The change has turned out too large for the short route.
fix-change-escalated = The agent drafts product requirements for you to decide on.
why-change-record = In progress: the record that qualifies this as a verified change is not finished.
fix-change-record = Have the agent complete the Verified Change record.
why-qa-revise = Revision needed: the QA report asks for changes.
fix-qa-revise = The agent mends what the report names and repeats QA.
why-qa-blocked = Blocked: the QA report has found a fault that stops delivery.
fix-qa-blocked = Read the report, then have the agent mend the fault and repeat QA.
why-material-changed = Blocked: a document has changed since it was approved.
fix-material-changed = Restore the approved text, or have the agent reopen that gate through AGDF.
why-obligations = Blocked: the run is marked completed, but not all of its steps are on record.
fix-obligations = Have the agent check the run's closeout with AGDF.
why-version-decided = Revision needed: this version was sent back or declined in AGDF and can no longer be approved.
fix-version-decided = The agent has to register a changed document.
why-invalid = Blocked: this run cannot be read.
fix-invalid = If the file is damaged, have the agent repair it, or restore it from version control.
why-recovery = Blocked: one of AGDF's writes has not finished.
fix-recovery = If this stays, have the agent repeat its last AGDF command. Do not delete the file.
why-projection = Blocked: the old single run file is no exact copy of any run.
fix-projection = Refresh it with “agdf run-render-legacy --run <id>”, or remove it if the run has been migrated.
why-control-file = Blocked: a file that AGDF requires is missing from the project.
fix-control-file = “agdf doctor” names it; have the agent restore it.
why-field-missing = Blocked: a line that the run needs is absent or not filled in.
fix-field-missing = Have the agent fill in that line.
why-approvals-changed = Blocked: the approvals were edited outside AGDF's command.
fix-approvals-changed = Restore the run file from version control, and find out who changed it.
why-content-changed = Blocked: the run has been edited since AGDF sealed it.
fix-content-changed = This is usual while the agent edits, and ends when it registers the change with AGDF. If the edit was not meant, restore the file.
seal-file-changed = { $more ->
    [0] { $path } has changed.
    [one] { $path } and one other file have changed.
   *[other] { $path } and { $more } other files have changed.
}
seal-file-probably = The seal cannot tell where; the likeliest file is { $path }.
why-seal-invalid = Blocked: the run's seal or its history is absent or damaged.
fix-seal-invalid = Restore the run from version control, or have AGDF recover it.
why-row-duplicate = Blocked: the run lists one type of document twice.
fix-row-duplicate = Have the agent remove the surplus row under Artefacts.
why-path-format = Blocked: a document's path has stray backticks.
fix-path-format = Have the agent write the path alone in its cell, plain or in one pair of backticks.
why-path-invalid = Blocked: a document's path leaves the project or is not in its plain form.
fix-path-invalid = Have the agent keep the document in the project, and name it from the project's folder without “.” or “..”.
why-role-alias = Blocked: one file stands for two different documents.
fix-role-alias = Have the agent give each document a file of its own.
why-chain-row = Blocked: the Artefact Chain lacks the row for an approved document.
fix-chain-row = Have the agent add that row, with its evidence.
why-chain-evidence = Blocked: a row of the Artefact Chain has no evidence.
fix-chain-evidence = Have the agent fill in that row's last cell.
why-evidence = Blocked: the agent has declared that evidence is missing.
fix-evidence = Have the agent supply the evidence and update the run.
why-risk = Blocked: the agent has declared a risk that must be settled first.
fix-risk = Settle the risk with the agent, and have it update the run.
why-context-graph = Blocked: the project's context graph has to be updated first.
fix-context-graph = Have the agent update the graph and the run.
why-scope-ambiguous = Blocked: it is unclear which piece of work this run covers.
fix-scope-ambiguous = Tell the agent which scope applies.
why-branch = Blocked: the branch or workspace does not match the run's scope.
fix-branch = Switch to the right branch, or settle the scope with the agent.
why-incomplete = Blocked: AGDF finds the document incomplete.
fix-incomplete = Have the agent fill in what is missing.
why-decisions-open = Blocked: the document still has open decisions.
fix-decisions-open = Answer the open questions in the agent's chat, so that it can complete the document.
why-traceability = Blocked: the document does not account for every acceptance criterion.
fix-traceability = Have the agent complete its traceability table.
why-not-presentable = Blocked: AGDF cannot present this gate yet.
fix-not-presentable = Have the agent run AGDF's gate check; often the approval summary or the evidence is missing.
why-other = Blocked: AGDF holds this gate back.
fix-other = Have the agent run AGDF's gate check and follow its advice.

## Beside the card

writer-chat = You can also send “{ $value }” in the agent's chat.
writer-legacy = This old single-file run is read-only here: send “{ $value }” in the agent's chat, or have AGDF migrate it (run-migrate).
writer-version-3 = No published AGDF can approve a version-3 run: send “{ $value }” in the agent's chat.
writer-upgraded = This run has no seal, but the project's AGDF now requires one: AGDF must recover the run (run-recovery) before it can be approved.
writer-check-failed = AGDF's gate check gave no verdict.
foresee-chain = AGDF will block the run right after this approval, until the agent adds “{ $row }” with its evidence to the Artefact Chain.
foresee-projection = AGDF will block every run right after this approval, until “agdf run-render-legacy --run { $run }” refreshes AGDF_RUN.md.
foresee-files = AGDF will block the run until the agent adds these to { $path }: { $files }.
hint-spelling = { $path } says “{ $written }”, which AGDF does not count; it has to be exactly “{ $word }”.
notice-hidden = { $count ->
    [one] { $file } holds an invisible or control character, shown as <U+…>.
   *[other] { $file } holds { $count } invisible or control characters, shown as <U+…>.
}
notice-sent-back = You sent this back, and nothing has changed since.
notice-empty = { $file } is empty.
notice-declined = You declined this, and nothing has changed since.
notice-recorded = Sent back in AGDF with the comment: { $text }
notice-drafts = { $count ->
    [one] You have one unsent note.
   *[other] You have { $count } unsent notes.
}
notice-more = { $count ->
    [0] (key { $key })
   *[other] (+{ $count }, key { $key })
}
changed-since-approval = { $file } has changed since { $gate } was approved.
changed-since-decision = { $file } has changed since your last decision.
changed-since-seen = { $file } has changed since you looked at it.
changed-while-open = { $more ->
    [0] { $file } changed while this card was open.
    [one] { $file } and one other file changed while this card was open.
   *[other] { $file } and { $more } other files changed while this card was open.
}
changed-take-up = To approve, press { $key } and take up the new version.

## Results

record-what = “{ $value }” will be recorded in the run { $run }, against revision { $revision }.
record-document = It covers { $file } as shown ({ $digest }).
record-native = gatecard reads the files once more, and writes only if nothing has changed.
record-command = AGDF's own command writes it, and only if nothing has changed.
result-approve = Recorded: { $value }.
result-revise = { $count ->
    [0] { $gate } sent back for revision.
    [one] { $gate } sent back with one note.
   *[other] { $gate } sent back with { $count } notes.
}
result-decline = { $gate } declined. The run's files are unchanged.
result-cancel = Cancelled. Nothing was decided.
result-empty = The answer was empty. Nothing was decided.
result-invalid = That is not one of the answers, exactly as shown. Nothing was decided.
result-no-response = No answer was given. Nothing was decided.
result-not-recorded = Not recorded.
result-unknown = It is unknown whether the approval was recorded.
result-how-to-check = Check with “gatecard status --run { $run }”: if the run has moved past { $gate }, it was.
stale-file = { $path } has changed since it was shown. Look at the new version and decide again.
stale-project = The run's state has changed since it was shown. Look at it and decide again.
stale-approved = { $gate } has meanwhile been approved some other way.
lock-held = Process { $pid } holds the lock { $path }. Try again when it has finished; if it is no longer running, delete that file.
lock-unknown = The lock { $path } names no owner. Try again; if no AGDF command is running, delete that file.
write-no-writer = No program here may write this approval; “gatecard doctor” says why.
write-would-not-count = The sections of { $path } are laid out so that AGDF would not count the approval. Have the agent remove empty sections.
write-unsynced = The disk did not confirm it ({ $cause }), so check { $path } after a crash or power cut.

## AGDF's command

agdf-install-sealed = Approving here needs AGDF 0.20 (npm install -g @agdf/cli@0.20).
agdf-install-records = Approving here needs AGDF 0.30 or later (npm install -g @agdf/cli).
agdf-named-missing = { $path }, named as AGDF's command, is no program or script that exists.
agdf-inside = { $path } lies inside the project, so it runs only if you name it with --agdf-cli.
agdf-no-node = { $path } needs Node.js, which is not on PATH. Install Node.js 22 or later.
agdf-cannot-approve = { $path } offers no command to approve with. Update or reinstall AGDF.
agdf-no-reply = { $path } did not finish within { $seconds } seconds.
agdf-not-json = AGDF's command { $ending } without a readable reply.
agdf-exit = ended with code { $code }
agdf-killed = was ended by a signal
agdf-said = AGDF says: “{ $text }”
agdf-refused = AGDF's answer was “{ $code }”.
agdf-busy = Another program is writing the run. Try again in a moment.
agdf-needs-git = AGDF writes only if the project's folder is the root of a Git repository.
agdf-no-presentation = AGDF reported a presentation but gave no text for it.
agdf-claimed = AGDF's command reported success, but { $path } does not show the approval. Check the installation with “gatecard doctor”.
agdf-left-unreadable = After AGDF's command, { $path } is unfinished or does not match its seal.
program-not-started = { $path } could not be started: { $cause }.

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

## Choosing a run

select-unknown = There is no run “{ $run }” in { $path }. “gatecard status” lists the runs.
select-no-runs = There is no run in { $path } yet. Have the agent start one.
select-none-ready = None of the { $count } runs is ready for a decision. “gatecard status” says where each stands.
select-several = { $count } runs are ready for a decision:
select-commands = The command for each:
select-name-one = Name one of them with --run.
group-waiting = Waiting for you
group-sent-back = Sent back, unchanged since
group-blocked = Blocked
group-working = Agent working
group-finished = Finished

## Plain text

plain-because-asked = Plain text, because of --plain.
plain-because-dumb = Plain text, because this terminal has no full screen (TERM=dumb).
plain-because-redirected = Plain text, because the output is not a terminal.
plain-because-failed = Plain text, because full screen could not be started.
plain-because-no-terminal = Plain text and no question, because an answer is only taken at a terminal.
plain-warning = Warning: { $text }
plain-pick = Type the number of a run and press Enter.
plain-nothing-to-decide = There is nothing to decide in this run now.
plain-exact = To approve, type exactly: { $value }
plain-others = For the other answers, type revise, decline or cancel.
plain-unchanged = Nothing has been decided or changed yet.
plain-drafts = { $count ->
    [one] Your unsent note, which goes with revise or decline:
   *[other] Your { $count } unsent notes, which go with revise or decline:
}
plain-note = What should change? Type a note on one line, or just press Enter.
plain-reason = Why? Type a reason on one line, or just press Enter.
plain-note-not-kept = Your note could not be saved as a draft, so it is lost unless this answer is recorded.
plain-cancel-not-told = An agent that waits at this gate has not been told.
plain-pass-notes = Pass your unsent notes on with the approval? Type { $word }, or just press Enter to keep them.
plain-yes = yes
plain-no = no
plain-changes = Changed lines of { $file } (- before, + now):
plain-more-changes = Further changed lines: { $count }.
plain-message = Message for the agent:

## The message for the agent

note-on-line = { $path }, line { $line }:
note-on-section = { $path }, section at line { $line }:
note-general = General note:
message-run = Run { $run }, gate { $gate }
message-swarm = Swarm { $name }
message-approve = { $subject }: approved. The approval is recorded in the run; do not record it again.
message-revise = { $subject }: not approved, revision requested.
message-decline = { $subject }: declined.
message-cancel = { $subject }: closed without a decision.
message-timeout = { $subject }: no decision yet.
message-timeout-next = The gate is still closed. Wait again, or stop.
message-approve-swarm = { $subject }: approved, with its results as they are now.
message-next-swarm = Keep them and finish the task. This approves no gate of an AGDF run.
message-revise-swarm = Send the workers out again as the notes say, save their new results, and stop at this gate again.
message-decline-swarm = Do not keep the results. Nothing has been undone: say which files the workers changed, and wait for instructions.
note-on-task = Task { $id }:
message-revise-next = Revise the document as the notes say, update the run, and stop at this gate again.
message-revise-ask = No note was given: ask what should change, and stay at this gate.
message-decline-next = Do not continue this run. Wait for instructions.
message-cancel-next = The gate is still closed. Wait for instructions.
message-next-ur = Run AGDF's gate check, then do the Brownfield Review. Do not implement yet.
message-next-prd = Run AGDF's gate check, then draft the SD and stop for its approval.
message-next-sd = Run AGDF's gate check, then draft the TP and stop for its approval.
message-next-tp = Run AGDF's gate check, then do the Brownfield Analysis, and implement if it passes.
message-next-qa = Run AGDF's gate check, then prepare UAT and stop for its approval.
message-next-uat = Run AGDF's gate check, then write the delivery report. Do not commit, push or release unless asked.

## History

log-decisions = Decisions made in gatecard
log-empty = None yet.
log-approve = { $gate } approved
log-revise = { $gate } sent back
log-decline = { $gate } declined
log-revision = revision { $number }
log-approvals = On record in { $run }
log-here = approved in gatecard by { $who }, { $time }
log-elsewhere = approved, recorded some other way
log-agdf-revise = sent back in AGDF.
log-agdf-decline = declined in AGDF.

## The console

window-title = { $count ->
    [0] gatecard · { $project }
   *[other] ({ $count }) gatecard · { $project }
}
alert-ready = { $gate } is ready for your decision: { $title }
console-loading = reading runs…
console-waiting = { $count ->
    [0] nothing waiting
   *[other] { $count } waiting for you
}
console-too-small = Too small ({ $columns }×{ $rows }) to show the card, so no answer is taken. Enlarge the window, or press { $key } and use --plain.
console-tell-agent = Press { $key } to copy the message for the agent.
console-agent-told = The waiting agent has been told.
console-withheld = Approving is not on offer; the line in its place says why.
console-copied = Sent to the terminal's clipboard. If pasting gives nothing, { $key } shows the message.
console-no-message = There is no decision on this run yet, and so no message.
console-message-title = Message for the agent
console-problem-title = Attention needed
busy-checking = Asking AGDF whether this gate is ready…
busy-preparing = AGDF is preparing its presentation…
busy-writing = Recording your decision…
busy-quitting = Waiting for the write to finish, then quitting…
inbox-title = Inbox
inbox-pick = Which run do you want to decide?
inbox-more = ↓ { $count } more
inbox-polling = no file events; looking every second
inbox-watching = Runs show here as soon as they appear.
inbox-no-match = No run matches. { $key } clears the filter.
age-new = just now
age-minutes = { $count } min
age-hours = { $count } h
age-days = { $count } days
page-changes = Changes
page-details = Details
page-history = History
reader-position = { $percent }%
reader-raw = raw
reader-run-file = Run file
reader-absent = not available
reader-changed = changed
reader-empty = This file is empty.
reader-gone = The run no longer lists this document.
reader-no-path = This line names no file in backticks.
reader-no-file = That works in a document; { $key } lists them.
reader-no-match = “{ $query }” was not found.
editor-unset = Set VISUAL or EDITOR to the editor that should open documents.
changes-none = Nothing has changed since you looked at this run.
changes-old-unknown = gatecard never saw the earlier text, so it cannot show the difference. Version control may have it.
changes-same-text = The text is the same as before; at most its line ends differ.
changes-line-untouched = this line has not changed.
details-notices = Before you decide
details-findings = Findings
details-risks = Risks
details-evidence = Missing evidence
details-none = None.
details-revision = Revision { $number } ({ $id })
pick-outline = Outline
pick-document = Documents
pick-note = Unsent notes
pick-nothing = There is nothing to list here.
dialog-more = ↓ { $count } more
note-prompt = Your note is saved as you type. Empty it to delete it.
revise-title = Send { $gate } back
revise-about = The agent gets your notes. The run's files stay as they are.
revise-prompt = What should change? { $key } sends.
revise-outdated = The run has changed meanwhile. Press { $key } and look at it first; your text is kept.
decline-title = Decline { $gate }
decline-about = The agent is told to stop. The run's files stay as they are.
decline-prompt = Your reason, if you want to give one. { $key } sends.
pass-title = Before you approve
pass-keys = Press { $yes } to pass on, or { $no } to keep as drafts.
pass-question = { $count ->
    [one] You have one unsent note. Pass it on to the agent with the approval?
   *[other] You have { $count } unsent notes. Pass them on to the agent with the approval?
}
confirm-title = Approve { $gate }
confirm-with-notes = { $count ->
    [one] Your note goes with it.
   *[other] Your { $count } notes go with it.
}
confirm-presentation = AGDF presents this gate as follows:
confirm-prompt = Type { $gate } to complete the value, then press { $key }.
confirm-empty = The field is empty. Type { $gate } to approve.
confirm-several-lines = Several lines arrived at once, so nothing was approved. Type the value by itself.
confirm-wrong = That is not the exact value. Type only { $gate } after the colon.

## Keys

help-title = Keys
help-promise = Only typing the exact value approves, and only an approval changes the run.
help-card = Card
help-reader = Reader
help-run = Card and reader
key-ctrl = Ctrl
key-help = help
key-quit = quit
key-move = move
key-page = page
key-ends = start, end
key-scroll = scroll
key-open = open
key-filter = filter
key-clear = clear filter
key-history = history
key-take-up = new version
key-recheck = check again
key-changes = changes
key-copy = copy message
key-highlight = select
key-choose = choose
key-read = read
key-inbox = leave
key-card = card
key-note = note
key-search = search
key-outline = outline
key-documents = documents
key-details = details
key-note-general = general note
key-notes = list notes
key-raw = raw view
key-editor = open in editor
key-message = show message
key-matches = next, previous match
key-follow = open `path` on line
key-back = back
key-record = record
key-send = send
key-new-line = new line
key-keep-draft = back, keeping the text
key-done = done
key-pass-on = pass on
key-keep-notes = keep as drafts
key-keep-lesson = keep as lesson
key-lessons = lessons
key-helpful = helpful
key-harmful = harmful

## The demo

demo-label = demo with a simulated agent
demo-guide = Press { $key }, read the document, and approve it or send it back. Nothing here is real.
demo-agent-answers = The simulated agent answers in a moment.
demo-agent-done = The simulated agent has done its part.
demo-plain = This is a demo on a scratch project. Its agent is simulated, and nothing here is real. The run wishlist leads through all six gates; cancel ends the demo.
demo-revised = { $count ->
    [0] *Revised by the simulated agent with wording prepared in advance.*
   *[other] *Revised by the simulated agent, which cannot read notes and used wording prepared in advance.*
}
demo-not-empty = { $path } is not empty. Name a new or empty folder for the demo project.
demo-kept = The demo project has been written. Open it with: gatecard --dir { $path }

## Pictures

show-size = “{ $size }” is no usable size. Give columns and rows, such as 100x30, up to { $largest }.
show-extension = { $path } has to end in .svg or .png.
show-no-png = { $path } cannot be written, because this gatecard was built without the feature png. Choose a name that ends in .svg, or install gatecard with its default features.
file-in-agdf = { $path } lies in .agdf, which only an approval may change. Choose another folder.

## doctor

doctor-project = Project
doctor-command = AGDF's command
doctor-language = Language
doctor-terminal = Terminal
doctor-state = History and drafts
doctor-hint = Hint: { $text }
doctor-problem = Problem: { $text }
doctor-folder = Folder: { $path }
doctor-legacy = Runs in the legacy format: { $count }. They are read-only here; AGDF's run-migrate converts them.
doctor-unsealed = Runs of version 2, unsealed: { $count }. gatecard writes their approvals itself.
doctor-upgraded = Runs of version 2, unsealed beside sealed ones: { $count }. AGDF must recover them (run-recovery).
doctor-sealed = Runs of version 2, sealed: { $count }. AGDF 0.20 writes their approvals.
doctor-v3 = Runs of version 3: { $count }. They are read-only here; approve in the agent's chat.
doctor-v4 = Runs of version 4: { $count }. AGDF 0.30 or later writes their approvals.
doctor-swarms = Swarms: { $count }. Their decisions are recorded in the history.
doctor-lock = { $path } keeps its run from being written. If no AGDF command is running, delete it.
doctor-fits-records = { $path } is AGDF { $version }, for version-4 runs.
doctor-fits-sealed = { $path } answers like AGDF { $version }, for sealed version-2 runs.
doctor-not-needed = No active run needs it.
doctor-language-flag = { $tag }; --lang was given.
doctor-language-config = { $tag }; the project sets chat_language.
doctor-language-default = { $tag }, the default. --lang or the project's chat_language changes it.
doctor-no-pack = There is no pack for “{ $tag }”. --locales names a folder with your own.
doctor-full-screen = Full screen works, with { $columns } columns and { $rows } rows.
doctor-enlarge = Enlarge the window to 80×24 or more.
doctor-use-terminal = For the console, run gatecard directly in a terminal.
doctor-colour = Colour is on; NO_COLOR switches it off.
doctor-no-colour = Colour is off, because NO_COLOR is set.
doctor-extras = Links, clipboard and notifications are sent as OSC 8, 52 and 9; a terminal does not report whether it acts on them.
doctor-tmux = In tmux, copying needs “set -g set-clipboard on”.

## Help for the command line

command = Review and decide the gates of an AGDF run. Without a command, the console opens.
command-ask = Take one decision on one run, and exit with its outcome
command-status = List the runs and where they stand
command-show = Print the card, or draw a screen as SVG or PNG
command-log = Show the history of decisions
command-demo = Try gatecard on a scratch project with a simulated agent
command-wait = Wait for the decision on a run's gate, and print the message for the agent
command-hook = Answer a hook event of Claude Code or Codex from standard input
command-hook-install = Add the hook, with the options given, to the project's settings
command-hook-uninstall = Take the hook out of the project's settings
command-hook-explain = Show what the delegation nudge makes of a prompt
command-swarm = Work with a swarm's requests and results
command-swarm-check = Validate a payload or a swarm's folder
command-lessons = List and maintain the project's lessons
command-lessons-list = List the lessons
command-lessons-add = Add a lesson
command-lessons-vote = Mark a lesson as helpful or harmful
command-lessons-reword = Give a lesson new words
command-lessons-remove = Remove a lesson
command-lessons-merge = Merge two lessons, or go through those that say nearly the same
command-lessons-review = Go through the candidates that the hook has kept
command-lessons-accept = Word a candidate as a lesson
command-lessons-drop = Drop a candidate
command-lessons-judge = Print the verdict on a Stop event from standard input, and keep nothing
command-doctor = Check the project, AGDF's command and the terminal
command-completions = Print a completion script for a shell
command-man = Print the manual page
command-examples =
    Examples:
      gatecard demo                      try it; no project needed
      gatecard                           open the console on this project
      gatecard ask --run export --plain  decide one gate in plain text
      gatecard status --json             all runs, for a script
      gatecard show --output card.png    a picture of the screen
      gatecard hook install claude       let the agent hear your decisions

    Exit codes: 0 approved or done, 1 error, 2 usage, 3 nothing to decide, 10 revise,
    11 decline, 12 cancel, 13 no response, 14 timeout, 15 empty, 16 invalid, 17 stale.
option-dir = The project, its .agdf, or a folder below (default: search upward)
option-run = The run (default: AGDF_RUN_ID)
option-lang = The language, such as en or de (default: the project's chat_language)
option-locales = A folder with further language packs
option-plain = Plain text in place of full screen
option-agdf-cli = AGDF's command: a program or a .js file (default: GATECARD_AGDF_CLI)
option-no-notify = No bell, window title or notification (also: GATECARD_NO_NOTIFY)
option-json = Print JSON
option-output = Write a picture to this .svg or .png file
option-size = The size of the screen
option-theme = The picture's background
option-screen = The screen to draw
option-keep = Only write the demo project to this folder, and leave it there
option-shell = The shell
option-swarm = A swarm in place of a run
option-timeout = Give up after this long, with exit code 14 (default: never)
option-next = Wait for a new decision, even if this version has been sent back
option-nudge = Suggest subagents when a prompt has several slices
option-lessons = Keep exchanges that may hold a lesson as candidates
option-judge = A program that judges each exchange in place of the rules
option-wait = How long a stopped agent waits for the decision
option-host = The agent's host
option-dry-run = Print the result and write nothing
option-prompt = The prompt
option-path = A JSON file, or a swarm's folder or name
option-gate = UR, PRD, SD, TP, QA, UAT or Swarm (default: every gate)
option-text = The lesson, in one sentence
option-id = The lesson's id
option-ids = The ids of the two lessons
option-wording = The merged wording (default: that of the earlier lesson)
option-vote = The vote
option-candidate = The candidate's id

## wait and the hook

wait-not-ready = { $run } has nothing to decide now; it is at “{ $step }”.
wait-left = { $run } has left { $gate } without a decision, or is gone.
hook-at-terminal = An agent's host runs this command. Set it up with “gatecard hook install claude” or “gatecard hook install codex”.
hook-news = The person has decided the following in gatecard. Act on it only if this conversation is working on that run or is asked to.
hook-continue = The gate at which you stopped has been decided.
hook-cut = The notes go on. Read them all with: gatecard log --run { $run }
hook-lessons = Lessons from earlier reviews, to keep in mind when you write for { $gate } in { $run }:
hook-lessons-new = Lessons from earlier reviews, in case you begin new work for the gate { $gate }:
hook-legend = Lines starting with “>” quote the document, and those with “|” the person's note.
install-done = { $path } now runs “{ $command }”. It takes effect in the next conversation.
install-done-codex = { $path } now runs “{ $command }”. Codex skips a new hook until you trust it with /hooks.
install-already = { $path } already runs “{ $command }”.
install-removed = The hook has been taken out of { $path }.
install-absent = { $path } has no hook of gatecard's.
install-dry-run = Nothing was written. { $path } would become:
install-shape = In { $path }, “{ $key }” does not have the shape that the host documents. The file is left as it is; mend it and try again.
nudge-line = Mode { $mode }, slices: { $count }, tier { $tier }. Consider handing the slices to subagents: { $reason }.
nudge-ordered = the prompt is an ordered plan
nudge-files = the prompt names several files
nudge-independent = the prompt repeats independent work
nudge-counted = the prompt lists { $count } pieces of work
nudge-signals =
    Step words      { $steps }
    Numbered lines  { $lines }
    Files           { $files }
    Stated count    { $count }
    Comma list      { $list }
    Repetition      { $repetition }

    Mode            { $mode }
    Slices          { $slices }
nudge-speaks = With --nudge the hook would speak: the prompt has slices, and no setting or gate forbids it.
nudge-silent = The hook would stay silent.
nudge-synthetic = The host, and no person, wrote this turn.
nudge-no-slices = The prompt looks like one piece of work.
nudge-not-yaml = { $path } is not valid YAML at line { $line }.
nudge-switched-off = { $key } in { $path } switches the nudge off.
nudge-no-subagents = The host is not known to have subagents; see subagents.host_capabilities in { $path }.
nudge-gate = { $run } is at “{ $step }”, where implementation is still blocked.

## Swarms

allows-swarm = The supervisor may keep what the workers have made. The gates of AGDF runs stay as they are.
next-swarm = The supervisor finishes the task. No further decision is needed from you.
about-discard = Say no; written files stay on disk
about-keep = Record it and keep the results
why-workers-pending = In progress: not every worker has reported.
fix-workers-pending = The gate opens as soon as every request has a result, whether or not it succeeded.
why-swarm-malformed = Blocked: the swarm's files cannot be trusted as they are.
fix-swarm-malformed = Have the supervisor mend them; “gatecard swarm check” on the folder lists every error.
page-overview = Workers and results
swarm-question = What is your decision on { $run }?
swarm-record = “{ $value }” will be recorded in gatecard's history, for the files of { $run } as shown.
swarm-approved = You have approved these results.
swarm-declined = Declined. What the workers have written is still on disk.
swarm-decline-about = The supervisor is told not to keep the results. What the workers have written stays on disk.
swarm-reported = { $count } of { $total }
swarm-unfinished = { $count ->
    [one] One worker did not finish.
   *[other] { $count } workers did not finish.
}
swarm-has-errors = { $count ->
    [one] The check found one conflict or error.
   *[other] The check found { $count } conflicts or errors.
}
swarm-ticked = A box is ticked in task.md, which is never an approval.
swarm-waves = Waves
swarm-wave = Wave { $number }: { $count } sent
swarm-empty = There is no request yet.
swarm-escalations = Escalations and errors
swarm-missing = Missing results
swarm-conflicts = Conflicts
swarm-problems = Errors in the files
swarm-warnings = Warnings
swarm-results = Results
swarm-state-done = done
swarm-state-stopped = failed or blocked
swarm-state-blocked = blocked
swarm-state-failed = failed
swarm-remedy = Needed: { $text }
swarm-state-escalated = escalated
swarm-state-missing = not reported
swarm-attempts = { $count } attempts
swarm-unknown = There is no swarm “{ $name }” in { $path }.
swarm-name = The name of { $path } may have only letters, digits, “.”, “_” and “-”.
swarm-no-files = { $path } holds no JSON file.
swarm-valid = Valid. Requests: { $count }, without a result: { $missing }.
swarm-valid-alone = Valid by itself. Check the swarm's folder to compare results with their requests.
swarm-conflict = Conflict, for the person to judge: { $text }
swarm-invalid = { $count ->
    [one] Not valid: one error.
   *[other] Not valid: { $count } errors.
}
swarm-in-item = { $path }, item { $item }, { $field }: { $cause }
swarm-in-file = { $path }, { $field }: { $cause }
swarm-needs-object = The item has to be an object.
swarm-needs-text = It has to be text, and not empty.
swarm-needs-list = It has to be a list.
swarm-needs-count = It has to be a whole number from 1.
swarm-needs-tries = It has to be a whole number from 1 to { $limit }.
swarm-needs-one-of = It has to be one of { $values }.
swarm-needs-empty = It has to be empty with the status { $status }.
swarm-too-long = It has { $length } characters; the limit is { $limit }.
swarm-too-many = A wave has { $count } typed requests; the limit is { $limit }.
swarm-too-many-files = It may name at most { $limit } files.
swarm-read-as-request = A typed result needs this key, if only empty; without it the item is read as a request.
swarm-no-agents = There is no folder { $path }, so the agent cannot be checked.
swarm-routing = The registry would not send this to { $agent } but to { $better }.
swarm-repeated = The id { $id } is already used in { $path }, item { $item }.
swarm-no-request = The result belongs to no request. Give it the request's task_id.
swarm-other-worker = { $id } was given to “{ $asked }”, but the result is from “{ $worker }”.
swarm-over-tries = { $id } took { $attempts } attempts; its limit is { $limit }.
swarm-outside = { $id } changed { $file }, which is not among its files_to_write.
swarm-overlap = { $id } and { $other } both write { $file } in the same wave.

## Lessons

pick-lesson = Which note should become a lesson?
lessons-title = Lessons for { $gate }
lessons-every-gate = Lessons for every gate
lessons-more = { $count ->
    [0] (key { $key })
   *[other] (+{ $count }, key { $key })
}
lessons-about-votes = A lesson with as many harmful votes as helpful ones is no longer shown or given to the agent.
lessons-kept = Kept as a lesson for { $gate } in { $path }.
lessons-no-note = A note can become a lesson once you have sent it with a revise or decline.
lessons-none-here = There is no lesson for this gate.
lessons-none = There are no lessons yet. Press { $key } in the console after sending a note back, or use “gatecard lessons add”.
lessons-votes = { $helpful } helpful, { $harmful } harmful
lessons-left-out = Left out, as voted harmful.
lessons-written = { $path } now has:
lessons-removed = Removed from { $path }:
lessons-similar = { $other } says nearly the same. To merge them: gatecard lessons merge { $other } { $id }
lessons-pairs = { $count ->
    [one] One pair says nearly the same: gatecard lessons merge
   *[other] { $count } pairs say nearly the same: gatecard lessons merge
}
lessons-no-pairs = No two lessons say nearly the same.
lessons-ask-merge = Merge the second into the first? Type { $word }, or just press Enter to keep both.
lessons-merge-same = Name two different lessons.
lessons-merge-gates = These lessons are for different gates, and merging would take one gate's away.
lessons-empty-text = A lesson needs some text.
lessons-too-long = A lesson has at most { $limit } characters. Shorten it and add it with “gatecard lessons add”.
lessons-no-gate = “{ $name }” is no gate. Name UR, PRD, SD, TP, QA, UAT or Swarm.
lessons-unknown = { $path } has no lesson { $id }. “gatecard lessons” lists them.
lessons-id-twice = Lines { $first } and { $second } of { $path } both have the id { $id }. Give one of them another number.
lessons-malformed = Line { $line } of { $path } is not read as a lesson; the form is “[id] helpful=0 harmful=0 :: text”.
lessons-symlink = { $path } or its folder is a symbolic link, so gatecard does not write it.
lessons-candidates = { $count ->
    [one] One lesson candidate: gatecard lessons review
   *[other] { $count } lesson candidates: gatecard lessons review
}
lessons-queue-full = The queue is full and takes no more until you review some.
lessons-no-candidates = No candidate is waiting. The hook keeps them if it is installed with --lessons.
lessons-no-candidate = There is no candidate { $id }. “gatecard lessons review” lists them.
lessons-candidate =
    Candidate { $id }
      Prompt: { $task }
      Reply:  { $reply }
      Why:    { $reason }
lessons-ask-wording = Type the lesson (“SD: …” ties it to a gate), or - to drop the candidate, or just press Enter to keep it for later.
lessons-how-to-accept = Word one with “gatecard lessons accept ID TEXT”, or drop it with “gatecard lessons drop ID”.
lessons-dropped = Candidate { $id } has been dropped.
judge-empty = Nothing was said.
judge-missing = { $path }, named as the judge, is no program that can be started.
judge-trivial = The prompt is a greeting, a plain question or a request to show something.
judge-only-read = The agent changed nothing and ran nothing.
judge-worked = The agent changed files or ran commands.
judge-doubt = The transcript does not show what the agent did.
judge-no-verdict = { $path } gave no verdict with has_learning, confidence (0 to 1), reason and a known learning_type.
judge-no-event = Standard input holds no JSON object.
