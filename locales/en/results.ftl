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
two-sentences = { $first } { $second }
record-brief = This records “{ $value }” for { $run }, exactly as shown.
record-brief-code = This records “{ $value }” for { $run } and { $count ->
    [0] its unchanged code
    [one] one code file
   *[other] { $count } code files
}, as shown.
details-record = What an approval records
