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
