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
trace-unreached = { $count ->
    [one] Kein Bericht und kein Review erreicht das Kriterium { $ids }.
   *[other] Kein Bericht und kein Review erreicht die Kriterien { $ids }.
}
trace-admitted = { $more ->
    [0] Zu { $what } meldet der Agent „{ $text }“ ({ $place }).
   *[other] Zu { $what } meldet der Agent „{ $text }“ ({ $place }). Weitere Ergebnisse ohne klares Bestehen: { $more }.
}
trace-counts = Kriterien: { $criteria }. Szenarien: { $scenarios }. Jedes Ergebnis ist die Aussage des Agenten; gatecard hat es nicht geprüft.
trace-not-reached = Kein Bericht und kein Review erreicht dieses Kriterium.
trace-files = Geänderte Dateien: { $files }
trace-planned = Geplanter Test: { $test }
trace-reported = Der Agent meldet „{ $text }“ ({ $place })
trace-also-reported = Er meldet aber auch „{ $text }“ ({ $place })
trace-not-reported = Der Agent meldet kein Ergebnis.
