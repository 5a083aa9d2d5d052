## The card

card-ready = Ready for your decision
card-approve = Approve now
card-next = Next
card-what-helps = Next
card-question = What is your decision on { $gate } of { $run }?
card-report = The report to decide on: { $path }
card-completed = This run is completed.
card-superseded = Another run has replaced this one.
card-abandoned = This run was abandoned.
card-nothing-needed = Nothing is needed from you.
card-drafting = In progress: the agent has not finished what you need for { $gate }.
card-drafting-next = The gate opens as soon as the agent has registered its work in the run.
card-unreadable = Attention needed: the document for { $gate } cannot be shown.
card-unreadable-next = Have the agent mend that file, at the path that the run names.
card-reporting = In progress: every gate that this run needs has been passed, and the agent is closing it.
card-internal = In progress: this step is the agent's own and takes no approval.
card-internal-next = The run moves on when the agent has recorded this step as done.
link-missing = { $gate } (not yet created)
link-refused = { $gate } (cannot be read)
label-revise = Revise
label-decline = Decline
label-cancel = Cancel
about-approve = Record it and let the run move on
about-revise = Send it back with your notes
about-decline = Say no; the gate stays closed
about-cancel = Leave without deciding
