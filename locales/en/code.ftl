## The code

page-code = Code
code-reading = Reading the code…
code-summary = { $count ->
    [0] No code has changed against { $base }.
    [one] One code file has changed against { $base }.
   *[other] { $count } code files have changed against { $base }.
}
base-named = { $id } (--base { $name })
base-picked = { $id }, which you picked
base-merge = { $id }, the merge base with { $branch }
base-plan = { $id }, the commit at TP's approval
base-before-run = { $id }, the commit before the run's first
base-head = HEAD ({ $id }), as the run is not committed
base-empty = an empty project, as no commit is older than the run
base-recorded = { $id }
code-whole-checkout = These are all of the checkout's changes, whichever run made them.
code-not-at-gate = No decision is bound to them now.
code-below-top = The repository starts at { $path }; changes outside this project are not among them.
code-mark-unmentioned = in no document
code-mark-unreported = reported by no worker
code-mark-viewed = viewed
code-renamed = Renamed from { $from }.
code-executable = It is executable now.
code-not-executable = It is no longer executable.
code-empty = The file is empty.
code-was = Before: { $what }
code-is = Now: { $what }
code-binary = a binary file of { $bytes } bytes.
code-too-long = { $bytes } bytes, too long to show.
code-huge = { $bytes } bytes, too large to read. It may be unchanged; its size and times are bound.
code-link = a link to { $target }
code-repository = { $count ->
    [0] a repository of its own, at { $id }.
   *[other] a repository of its own, at { $id }. Changed files in it, not shown here: { $count }.
}
code-new-repository = a repository of its own, without a commit. Files in it, not shown here: { $count }.
code-line-ends = The line ends have changed from { $old } to { $new }.
code-last-end-added = The last line has got a line end.
code-last-end-removed = The last line has lost its line end.
code-unseen-bytes = Bytes have changed that the lines do not show: line ends, a byte-order mark, or ones that are no UTF-8.
code-same-lines = Its lines are the same; its mode, its line ends or its existence have changed.
code-no-texts = The difference cannot be shown: it is no text, or gatecard has not kept the earlier one.
code-names = { $more ->
    [0] { $names }
   *[other] { $names } and { $more } more
}
code-unbound = The code is neither shown nor bound.
code-unmentioned = Changed, and in no document: { $files }.
code-unreported = Changed, and reported by no worker: { $files }.
code-ignore-list = Changed, and able to hide other files: { $files }.
code-since-approval = Code has changed since { $gate } was approved: { $files }.
code-since-decision = Code has changed since your last decision: { $files }.
code-since-unknown = It cannot be told what has changed in the code since your decision.
code-qa-elsewhere = QA's approval was bound to no code here, so changes since then cannot be told.
code-under-way = A { $command } is under way. The working tree is shown as it stands.
code-sparse = Files that a sparse checkout leaves out, and that do not count as deleted: { $count }.
code-git-warned = Git could not list everything: { $text }
code-lost = The code cannot be read again.
code-switched-off = That is because of --no-code.
code-no-repository = The project is in no Git repository.
code-no-git = Git is not installed, or not on the PATH.
code-git-failed = Git has failed: { $text }
code-too-slow = Reading it takes more than { $seconds } seconds.
code-too-many-files = The project has { $count } files, and the limit is { $limit }.
code-too-many-changes = { $count } files are new or changed, and the limit is { $limit }. A .gitignore entry or a later --base may help.
code-too-deep = a repository that lies too deep within others to be read.
code-unknown-base = Git knows no commit “{ $name }”.
code-shallow = The clone is too shallow to hold the commit before this run. Fetch more, or name a base with --base.
code-project-ignored = The repository at { $path } ignores this project.
code-object-missing = content that this clone has not fetched.
code-since-approval-title = Code that has changed since { $gate } was approved
code-since-decision-title = Code that has changed since your last decision
code-while-open-title = Code that has changed while this card was open
code-partly-viewed = You have marked { $viewed } of the { $count } code files as viewed.
code-viewed-count = { $viewed } of { $count } viewed
code-only-here = That works in the code; { $key } shows it.
code-context = { $count ->
    [0] Only the changed lines.
   *[other] { $count } lines around each change.
}
code-whole-files = Whole files.
pick-base = Compare the code with
pick-base-automatic = What gatecard finds by itself
record-others = It is also bound to { $files }.
record-code = { $count ->
    [0] It is bound to the code, which has not changed against { $base }.
    [one] It is bound to one code file, changed against { $base }.
   *[other] It is bound to { $count } code files, changed against { $base }.
}
plain-code = Changed code. To read it: { $command }
note-on-removed = { $place } (removed)
message-passage-removed = { $place } of the earlier version (removed)
code-undone = Changed by a commit, and changed back only in the working tree: { $files }.
code-inner-repositories = Changed within a repository of its own, and not shown: { $files }.
code-maybe-committed = Work that is committed is not shown against this base. Pick an earlier one in the code, or use --base.
code-never-seen = The code has not been on screen as it is now.
