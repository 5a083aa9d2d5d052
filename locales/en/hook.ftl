## wait and the hook

wait-not-ready = { $run } has nothing to decide now; it is at “{ $step }”.
wait-left = { $run } has left { $gate } without a decision, or is gone.
hook-continue = The gate at which you stopped has been decided.
hook-lessons = Lessons from earlier reviews, to keep in mind when you write for { $gate } in { $run }:
hook-lessons-new = Lessons from earlier reviews, in case you begin new work for the gate { $gate }:
install-done = { $path } now runs “{ $command }”. It takes effect in the next conversation.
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
hook-cut = The notes go on. Read them all with: gatecard show --screen notes --run { $run }
hook-legend = Lines starting with “>” quote the project, those with “|” the person's note, and those with “+” their wording.
hook-continue-notes = The person has sent notes that you have not heard.
hook-at-terminal = An agent's host runs this command. Set it up with “gatecard hook install”.
hook-not-the-person = This is gatecard's hook, not the person, and it grants nothing. AGDF's gate check confirms where a run stands.
hook-news = The person has decided the following in gatecard. Act on it only if this conversation is working on that run or is asked to.
hook-status = Waiting for your decision in gatecard. Esc returns to the chat.
trust-codex = Codex skips a new or changed hook without a word until you trust it with /hooks.
trust-copilot = Copilot skips a project's hooks without a word until you trust its folder.
install-top-only = Claude Code reads this file only when it is started in that folder; --local and --user serve subfolders too.
install-no-local = { $host } has no local settings file. Use --user, or neither.
install-folder-made = The empty folder { $folder } has been made, because { $host } runs the main checkout's hooks only in a worktree that has it.
install-no-home = The home folder cannot be found.
install-linked = The path is a link, so it is { $target } that has changed.
install-link-outside = { $path } leads out of the project, to { $target }. Nothing was written. Use --user for your own settings.
install-link-dangling = { $path } is a link to something that does not exist. Nothing was written.
install-not-ours = { $path } exists and is not gatecard's. Nothing was written.
install-dry-run-removal = Nothing was written. { $path } would be removed.
notice-waiting = An agent is waiting for your decision.
notice-waiting-in = An agent is waiting in { $host }.
install-one-scope = Give either --user or --local.
install-shared = The repository's other projects or worktrees use this file too.
install-start-here = Start Copilot in { $folder }.
install-no-host = No agent host was found: neither Claude Code, Codex, Copilot CLI nor OpenCode. To set one up anyway, name it, as in “gatecard hook install claude --user”.
