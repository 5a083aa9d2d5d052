## Die Abdeckung

page-trace = Abdeckung
key-trace = Abdeckung
trace-undefined = { $file } nennt { $ids }, aber kein Dokument dieses Runs definiert das.
trace-uncovered = { $count ->
    [one] { $file } nennt das Kriterium { $ids } nirgends.
   *[other] { $file } nennt die Kriterien { $ids } nirgends.
}
trace-covers-none = { $file } nennt keines der { $count } Kriterien des PRD.
trace-duplicates = { $file } definiert { $ids } mehr als einmal.
trace-no-ids = Die Dokumente dieses Runs definieren keine Kennungen wie AC-001.
trace-no-criteria = Das PRD definiert keine.
trace-criteria = Kriterien
trace-id = Kennung
trace-criterion = Kriterium
trace-lines-in = { $gate }-Zeilen
trace-nowhere = keine
trace-flaws = Nicht oder doppelt definiert
trace-flaw-undefined = { $id } ist nirgends definiert und steht in { $places }.
trace-flaw-twice = { $id } ist mehr als einmal definiert: { $places }.
trace-is-undefined = Kein Dokument dieses Runs definiert das.
trace-is-twice = (mehrfach definiert)
trace-more = { $count } weitere in dieser Zeile
