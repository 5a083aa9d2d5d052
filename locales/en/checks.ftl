## Checks

checks-label = Checks:
checks-not-run = { $name } not run
checks-passed = { $name } passed
checks-failed = { $name } failed
checks-stale = { $name } stale
checks-running = { $name } is running…
checks-never = The check “{ $name }” has not been run.
checks-has-passed = The check “{ $name }” has passed on exactly this code.
checks-exit = The check “{ $name }” has failed on this code, with exit code { $code }.
checks-signal = The check “{ $name }” has failed: a signal ended it.
checks-out-of-time = The check “{ $name }” has failed: it was ended at its timeout, after { $seconds } s.
checks-flood = The check “{ $name }” has failed: it was ended after more than 1 GiB of output.
checks-missing = The check “{ $name }” has failed: its program { $program } was not found, or is not executable.
checks-not-started = The check “{ $name }” has failed to start: { $cause }
checks-stopped = The check “{ $name }” was stopped, and has no result.
checks-changed-code = The check “{ $name }” is stale: the code changed while it ran. A check must not edit the code, and Git has to ignore what it builds.
checks-other-code = The check “{ $name }” is stale: the code has changed since it ran.
checks-need-code = A check's result belongs to a snapshot of the code, and there is none.
checks-when = { $seconds ->
    [0] It started at { $time } and took less than a second.
   *[other] It started at { $time } and took { $seconds } s.
}
checks-last-lines = These are its last lines. More of the output is further down.
checks-output = The output of “{ $name }”
checks-left-out = The first { $bytes } bytes were not kept.
checks-how = This project has no checks. A check is a command of yours that gatecard runs on exactly the code under review. To add one, put lines like these into your settings file, which `gatecard doctor` names, and start gatecard again:
checks-unknown = This project has no check named { $name }. It has: { $names }
checks-hint-plain = To add a check that runs on this code, see `gatecard check`.
checks-how-plain = (`gatecard check` runs them.)
page-checks = Checks
key-checks = checks
key-run-checks = run or stop checks
checks-hint = No checks are set up. Press { $key } to see how.
checks-key-run = ({ $key } runs)
checks-key-stop = ({ $key } stops)
checks-elsewhere = A check is running in { $path }. This key stops it there.
checks-split-words = Give each word of the command its own quotes.
checks-no-snapshot = (no code to run on)
