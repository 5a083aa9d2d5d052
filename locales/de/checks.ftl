## Prüfungen

checks-label = Prüfungen:
checks-not-run = { $name } nicht ausgeführt
checks-passed = { $name } bestanden
checks-failed = { $name } fehlgeschlagen
checks-stale = { $name } veraltet
checks-running = { $name } läuft …
checks-never = Die Prüfung „{ $name }“ wurde nicht ausgeführt.
checks-has-passed = Die Prüfung „{ $name }“ hat mit genau diesem Code bestanden.
checks-exit = Die Prüfung „{ $name }“ ist mit diesem Code fehlgeschlagen, mit Exit-Code { $code }.
checks-signal = Die Prüfung „{ $name }“ ist fehlgeschlagen: Ein Signal hat sie beendet.
checks-out-of-time = Die Prüfung „{ $name }“ ist fehlgeschlagen: Sie wurde an ihrem Zeitlimit beendet, nach { $seconds } s.
checks-flood = Die Prüfung „{ $name }“ ist fehlgeschlagen: Sie wurde nach mehr als 1 GiB Ausgabe beendet.
checks-missing = Die Prüfung „{ $name }“ ist fehlgeschlagen: Ihr Programm { $program } wurde nicht gefunden oder ist nicht ausführbar.
checks-not-started = Die Prüfung „{ $name }“ ließ sich nicht starten: { $cause }
checks-stopped = Die Prüfung „{ $name }“ wurde gestoppt und hat kein Ergebnis.
checks-changed-code = Die Prüfung „{ $name }“ ist veraltet: Der Code hat sich geändert, während sie lief. Eine Prüfung darf den Code nicht ändern, und Git muss ignorieren, was sie baut.
checks-other-code = Die Prüfung „{ $name }“ ist veraltet: Der Code hat sich seit ihrer Ausführung geändert.
checks-need-code = Das Ergebnis einer Prüfung gehört zu einem Stand des Codes, und es gibt keinen.
checks-when = { $seconds ->
    [0] Sie begann am { $time } und dauerte weniger als eine Sekunde.
   *[other] Sie begann am { $time } und dauerte { $seconds } s.
}
checks-last-lines = Dies sind ihre letzten Zeilen. Mehr von der Ausgabe steht weiter unten.
checks-output = Die Ausgabe von „{ $name }“
checks-left-out = Die ersten { $bytes } Bytes wurden nicht aufbewahrt.
checks-how = Dieses Projekt hat keine Prüfungen. Eine Prüfung ist ein Befehl von dir, den gatecard mit genau dem Code ausführt, den du begutachtest. Schreibe dafür Zeilen wie diese in deine Einstellungsdatei, die `gatecard doctor` nennt, und starte gatecard neu:
checks-unknown = Dieses Projekt hat keine Prüfung namens { $name }. Es hat: { $names }
checks-hint-plain = Wie du eine Prüfung für diesen Code einrichtest, sagt `gatecard check`.
checks-how-plain = (`gatecard check` führt sie aus.)
page-checks = Prüfungen
key-checks = Prüfungen
key-run-checks = Prüfungen starten/stoppen
checks-hint = Keine Prüfungen eingerichtet. { $key } zeigt, wie es geht.
checks-key-run = ({ $key } startet)
checks-key-stop = ({ $key } stoppt)
checks-elsewhere = In { $path } läuft eine Prüfung. Dort stoppt diese Taste sie.
checks-split-words = Setze jedes Wort des Befehls in eigene Anführungszeichen.
checks-no-snapshot = (kein Code zum Prüfen)
