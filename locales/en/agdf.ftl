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
agdf-outside-git = AGDF writes only in a Git repository, and this project is in none. Run “git init” in its folder.
agdf-in-subfolder = AGDF writes only at the top of a Git repository, and this project is a subfolder of one. Move .agdf to the top, or give the project a repository of its own.
agdf-no-presentation = AGDF reported a presentation but gave no text for it.
agdf-claimed = AGDF's command reported success, but { $path } does not show the approval. Check the installation with “gatecard doctor”.
agdf-left-unreadable = After AGDF's command, { $path } is unfinished or does not match its seal.
program-not-started = { $path } could not be started: { $cause }.

## AGDF's reasons

reasons-note = AGDF holds this gate back until these points are settled:
reasons-none = AGDF has named nothing to pass on.
key-reasons = pass AGDF's points on

## An interrupted hand-over

repeat-how = Its write was interrupted. To finish it, confirm the approval once more on the card of this run (“gatecard --run { $run }”).
repeat-state = AGDF has not finished writing your approval of { $gate }.
repeat-helps = Confirm the approval once more, and gatecard repeats the identical command. The agent cannot do that for you.
repeat-what = You gave “{ $value }” for the run { $run }, and AGDF was interrupted while writing it. gatecard repeats the identical command, which finishes that approval and adds no other.
repeat-prompt = To repeat it, type “{ $value }” and press Enter. Anything else changes nothing.
repeat-changed = The run's files have changed since you approved. Restore them, then repeat the approval.
key-repeat = repeat approval
fragile-title = This disturbs another run
fragile-run = The run “{ $title }” ({ $run }) is a Verified Change under way. If gatecard writes a file in this checkout now, AGDF sends that run to PRD for good. Waiting until it is completed avoids that.
fragile-keys = { $yes } writes anyway. { $no } leaves everything as it is.
fragile-prompt = Type { $word } to write anyway.
fragile-unattended = Nothing was written. To write anyway, run this at a terminal.
fragile-spared = Nothing was written, so that the Verified Change can go on.
