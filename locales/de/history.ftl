## History

log-decisions = Entscheidungen in gatecard
log-empty = Noch keine.
log-approve = { $gate } freigegeben
log-revise = { $gate } zurückgegeben
log-decline = { $gate } abgelehnt
log-revision = Revision { $number }
log-approvals = Eingetragen in { $run }
log-here = in gatecard freigegeben von { $who }, { $time }
log-agdf-revise = in AGDF zurückgegeben.
log-agdf-decline = in AGDF abgelehnt.
log-elsewhere = Freigegeben und auf anderem Weg eingetragen
