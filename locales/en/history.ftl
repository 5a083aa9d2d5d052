## History

log-decisions = Decisions made in gatecard
log-empty = None yet.
log-approve = { $gate } approved
log-revise = { $gate } sent back
log-decline = { $gate } declined
log-revision = revision { $number }
log-approvals = On record in { $run }
log-here = approved in gatecard by { $who }, { $time }
log-agdf-revise = sent back in AGDF.
log-agdf-decline = declined in AGDF.
log-elsewhere = Approved, and recorded some other way
