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
base-plan = { $id }, the commit before TP was approved
base-before-run = { $id }, the last commit before the run
base-head = HEAD ({ $id }), which is older than the run
base-empty = an empty project, as no commit is older than the run
base-recorded = { $id }
code-whole-checkout = Your decision covers all that Git would commit, whichever run made it.
code-not-at-gate = No decision covers these changes now.
code-mark-unmentioned = no document mentions it
code-mark-unreported = reported by no worker
code-mark-viewed = viewed
code-renamed = Renamed from { $from }.
code-executable = It is executable now.
code-not-executable = It is no longer executable.
code-empty = The file is empty.
code-was = Before: { $what }
code-is = Now: { $what }
code-binary = a binary file of { $bytes } bytes ({ $id }).
code-too-long = { $bytes } bytes, too long to show ({ $id }).
code-link = a link to { $target } ({ $id }).
code-repository = a repository of its own, at commit { $id }.
code-line-ends = The line ends have changed from { $old } to { $new }.
code-last-end-added = The last line has got a line end.
code-last-end-removed = The last line has lost its line end.
code-same-lines = Its lines are the same; its mode, its encoding or its existence have changed.
code-no-texts = The difference cannot be shown: it is no text, or gatecard has not kept the earlier one.
code-names = { $more ->
    [0] { $names }
   *[other] { $names } and { $more } more
}
code-unbound = Your decision does not cover the code, and none is shown.
code-unmentioned = Changed, though no document of the run mentions it: { $files }.
code-unreported = Changed, and reported by no worker: { $files }.
code-ignore-list = Changed, and able to hide or convert other files: { $files }.
code-since-approval = Code has changed since { $gate } was approved: { $files }.
code-since-decision = Code has changed since your last decision: { $files }.
code-since-unknown = It cannot be told what has changed in the code since your decision.
code-qa-elsewhere = QA was not approved here with its code, so gatecard cannot tell what has changed since.
code-under-way = A { $command } is under way. The working tree is shown as it stands.
code-sparse = Files that a sparse checkout leaves out, and that do not count as deleted: { $count }.
code-git-warned = Git could not list everything: “{ $text }”
code-lost = The code cannot be read again.
code-switched-off = That is because of --no-code, or code = false in the settings.
code-no-repository = The project is in no Git repository.
code-no-git = Git is not installed, or not on the PATH.
code-git-failed = Git has failed: “{ $text }” Mend that; git status and git fsck say more.
code-too-slow = Git has not answered within { $seconds } seconds. See whether git status does.
code-too-many-files = The repository has { $count } files, and the limit is { $limit }.
code-too-many-changes = { $count } files are new or changed, and the limit is { $limit }. A .gitignore entry or a later --base may help.
code-too-deep = { $path } lies within more than { $limit } other repositories. Move it, or have Git ignore it.
code-unknown-base = Git knows no commit “{ $name }”.
code-shallow = The clone is too shallow to hold the commit before this run. Run git fetch --unshallow.
code-project-ignored = The repository at { $path } ignores this project. Add the project to it, or give it a repository of its own.
code-object-missing = This clone lacks the object { $id }. Fetch it, as git diff against the base does.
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
code-never-seen = The code has not been on screen as it is now.
code-crlf = Its lines end in CRLF.
code-last-end-missing = The last line has no line end.
code-encoding = It is written in { $name }.
code-encoding-changed = The encoding has changed from { $old } to { $new }.
notation-indented = The changed lines are indented with tabs.
notation-tab = → is a tab.
notation-trailing = · is a blank at a line's end.
notation-return = ␍ is a carriage return.
notation-byte = \xNN is a byte that is not UTF-8.
notation-character = <U+NNNN> is a character that cannot be seen.
code-lfs = stored in Git LFS. This is its content.
code-filtered = its own bytes. Git stores what the filter “{ $filter }” makes of them.
code-exact-name = The exact name is { $name }.
code-file-count = { $count ->
    [one] one file
   *[other] { $count } files
}
code-committed-title = Other versions in the last commit
code-committed-about = A push would ship these. Each is compared with the file as it is now.
code-staged-title = Other versions in the index
code-staged-about = A commit would take these. Each is compared with the file as it is now.
code-kept-out-title = Kept out of Git
code-kept-out-about = Git will not commit these as they are on the disk, so they are not approved.
code-of-the-gate = Changed, and able to affect how work is approved: { $files }.
code-other-versions = Another version is committed or staged, and could be pushed: { $files }.
code-kept-out = Kept out of Git: { $files }.
code-unfiltered = Git will pass these through a filter. Stage them to see what it commits: { $files }.
code-not-shown = Changed, but too long to show or no longer text: { $files }.
code-renames-unpaired = Too many files are new and deleted to pair all renames.
code-withheld = The code cannot be read.
code-way-out = To approve without the code, start gatecard with --no-code.
code-repository-gone = The project was in a Git repository, which is gone. Restore its .git.
code-git-garbled = Git has given a list that gatecard does not understand. Try another version of Git.
code-git-too-old = Git { $version } is too old. Install { $oldest } or later.
code-odd-name = The repository lists the path “{ $path }”, which Git would not check out. Remove it from the commit or the index.
code-changing = { $path } keeps changing while it is read. Stop what writes it, or have Git ignore it.
code-make-readable = Make it readable, or have Git ignore it.
code-too-large = With { $path }, the files take more than { $limit } GiB. Have Git ignore what is too large.
code-too-much-text = The changed texts take more than { $limit } MiB. A .gitignore entry or a later --base may help.
code-object-corrupt = The object { $id } does not hold what its id says. git fsck says more.
base-before-own = { $id }, where { $branch } stood before the work done here
code-no-merge-base = “{ $name }” and HEAD have no commit in common here. Fetch more, or name another base.
code-left-out = { $count ->
    [one] This base leaves out changes to one file. An approval covers them too.
   *[other] This base leaves out changes to { $count } files. An approval covers them too.
}
code-left-out-unknown = It cannot be told what this base leaves out.
code-taken-back-title = Taken back
code-taken-back-about = These are as in the base. A default branch has changed them since, and they undo that.
code-taken-back = Takes back changes that a default branch has: { $files }.
code-both = Before and now: { $what }
code-lfs-pointer = stored in Git LFS, and no text or not fetched. This is its pointer.
code-partial-clone = Git has failed: “{ $text }” This partial clone lacks what the review needs; clone without --filter.
code-not-kept = a version that gatecard has not kept.
code-rebased = { $count ->
    [one] Rebased onto { $id }, with one file from there.
   *[other] Rebased onto { $id }, with { $count } files from there.
}
fold-unchanged = { $count ->
    [one] one unchanged line
   *[other] { $count } unchanged lines
}
fold-layout = { $unchanged ->
    [0] { $count } lines changed in layout only
   *[other] { $count } lines changed in layout only, { $unchanged } unchanged
}
fold-in-file = { $path }:{ $line }
fold-in-line = line { $line }
fold-moved-here = { $count ->
    [one] one line moved here from { $place }
   *[other] { $count } lines moved here from { $place }
}
fold-moved-away = { $count ->
    [one] one line moved to { $place }
   *[other] { $count } lines moved to { $place }
}
fold-counts = { $count ->
    [0] No changed line to read
    [one] One changed line to read
   *[other] { $count } changed lines to read
}. Folded: { $folded }.
fold-count-layout = { $count } layout only
fold-count-moved = { $count } moved
fold-count-generated = { $count } generated
fold-count-both = { $one }, { $other }
code-mark-generated = generated
code-mark-lock-file = lock file
code-mark-minified = minified
code-mark-to-read = { $count ->
    [0] nothing to read
   *[other] { $count } to read
}
code-minified = Minified, and so folded: { $files }.
code-since-review = { $count ->
    [0] No file has changed since your last review.
    [one] One file has changed since your last review.
   *[other] { $count } files have changed since your last review.
}
code-part-of-whole = An approval covers the whole change: { $count ->
    [one] one file
   *[other] { $count } files
}.
code-one-commit = The commit { $id } changes { $count ->
    [one] one file
   *[other] { $count } files
}. Its message:
page-code-since = Code since your last review
page-code-commit = Commit { $id }
pick-scope = Look at
pick-scope-whole = The whole change
pick-scope-since = What has changed since your last review
code-all-viewed = No unviewed file has lines to read.
plain-code-since = Only what is new since your last review: { $command }
files-in-no-task = In no task
files-no-tasks = The plan lists no tasks.
code-mark-moved = only moved
code-size = Lines: +{ $added } −{ $removed }.
