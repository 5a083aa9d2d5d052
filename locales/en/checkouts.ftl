## Several worktrees and projects

console-all-projects = all projects
console-next = Press { $key } for the next waiting gate.
console-no-next = No other gate is waiting.
inbox-offer-all = Press { $key } to see all your projects, as “gatecard --all” does.
inbox-awaited = agent waits
inbox-drafts = { $count } unsent
group-declined = Declined
group-unavailable = Projects that cannot be read
project-offer-all = “gatecard --all” shows all your projects.
project-silent = { $path } does not answer. It may be on a disk that is not reachable.
project-gone = { $path } is missing. To take it off this list, delete { $label }.
all-not-here = --all works for the console, for status, and for the inbox of show. For one other checkout, use --dir.
record-site = It is written only in { $site } ({ $path }).
copy-further = This copy is out of date: the run is further on in { $site }.
copy-awaited = An agent waits at this run in { $site }. A decision here does not reach it.
key-all-projects = all projects
key-next-waiting = next gate
option-all = Also the projects in the settings, and those where gatecard has been used
project-named-missing = { $path } is missing. It is among the projects in your settings.
project-named-empty = { $path } has no .agdf folder. It is among the projects in your settings.
checkout-gone = The worktree { $path } has been removed or moved. Your notes are kept.
copies-not-compared = The runs in { $path } cannot be compared with their copies, so an older copy may be listed.
copies-equal = Also in { $sites }, where the code may differ. Press { $key } to switch.
copies-equal-more = Also in { $sites } and { $count } more, where the code may differ. Press { $key } to switch.
key-next-copy = next copy
inbox-not-here = cannot be approved here
