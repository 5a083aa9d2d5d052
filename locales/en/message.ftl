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
