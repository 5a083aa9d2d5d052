## Results

record-what = „{ $value }“ wird im Run { $run } zu Revision { $revision } eingetragen.
record-document = Die Freigabe gilt für { $file } wie angezeigt ({ $digest }).
record-native = gatecard liest die Dateien noch einmal und schreibt nur, wenn sich nichts geändert hat.
record-command = Der Befehl von AGDF schreibt sie, und nur, wenn sich nichts geändert hat.
result-approve = Eingetragen: { $value }.
result-revise = { $count ->
    [0] { $gate } zur Überarbeitung zurückgegeben.
    [one] { $gate } mit einer Notiz zurückgegeben.
   *[other] { $gate } mit { $count } Notizen zurückgegeben.
}
result-decline = { $gate } abgelehnt. Die Dateien des Runs sind unverändert.
result-cancel = Abgebrochen. Es wurde nichts entschieden.
result-empty = Die Antwort war leer. Es wurde nichts entschieden.
result-invalid = Das ist keine der Antworten in genau der gezeigten Form. Es wurde nichts entschieden.
result-no-response = Es kam keine Antwort. Es wurde nichts entschieden.
result-not-recorded = Nicht eingetragen.
result-unknown = Es ist unklar, ob die Freigabe eingetragen wurde.
result-how-to-check = Prüfe es mit „gatecard status --run { $run }“: Steht der Run nicht mehr bei { $gate }, wurde sie eingetragen.
stale-file = { $path } hat sich seit der Anzeige geändert. Sieh dir die neue Fassung an und entscheide erneut.
stale-project = Der Zustand des Runs hat sich seit der Anzeige geändert. Sieh ihn dir an und entscheide erneut.
stale-approved = { $gate } wurde inzwischen auf anderem Weg freigegeben.
lock-held = Prozess { $pid } hält die Sperre { $path }. Versuche es erneut, wenn er fertig ist; läuft er nicht mehr, lösche diese Datei.
lock-unknown = Die Sperre { $path } nennt keinen Besitzer. Versuche es erneut; läuft kein AGDF-Befehl, lösche diese Datei.
write-no-writer = Kein Programm hier darf diese Freigabe schreiben; „gatecard doctor“ nennt den Grund.
write-would-not-count = Die Abschnitte von { $path } sind so angeordnet, dass AGDF die Freigabe nicht zählen würde. Lass den Agenten leere Abschnitte entfernen.
write-unsynced = Der Datenträger hat es nicht bestätigt ({ $cause }); prüfe { $path } nach einem Absturz oder Stromausfall.
two-sentences = { $first } { $second }
record-brief = Das trägt „{ $value }“ für { $run } ein, genau wie gezeigt.
record-brief-code = Das trägt „{ $value }“ für { $run } und { $count ->
    [0] den unveränderten Code
    [one] eine Codedatei
   *[other] { $count } Codedateien
} ein, wie gezeigt.
details-record = Was eine Freigabe einträgt
