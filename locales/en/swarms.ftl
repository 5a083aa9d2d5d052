## Swarms

allows-swarm = The supervisor may keep what the workers have made. The gates of AGDF runs stay as they are.
next-swarm = The supervisor finishes the task. This is the swarm's only gate.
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
