## AGDF's command

agdf-install-sealed = Zum Freigeben hier brauchst du AGDF 0.20 (npm install -g @agdf/cli@0.20).
agdf-install-records = Zum Freigeben hier brauchst du AGDF ab 0.30 (npm install -g @agdf/cli).
agdf-named-missing = { $path } ist als Befehl von AGDF angegeben, aber kein vorhandenes Programm oder Skript.
agdf-inside = { $path } liegt im Projekt und läuft deshalb nur, wenn du es mit --agdf-cli angibst.
agdf-no-node = { $path } braucht Node.js, das nicht im PATH liegt. Installiere Node.js ab Version 22.
agdf-cannot-approve = { $path } bietet keinen Befehl zum Freigeben. Aktualisiere AGDF oder installiere es neu.
agdf-no-reply = { $path } wurde nicht innerhalb von { $seconds } Sekunden fertig.
agdf-not-json = Der AGDF-Befehl { $ending }, ohne lesbar zu antworten.
agdf-exit = endete mit Code { $code }
agdf-killed = wurde durch ein Signal beendet
agdf-said = AGDF meldet: „{ $text }“
agdf-refused = Die Antwort von AGDF war „{ $code }“.
agdf-busy = Ein anderes Programm schreibt gerade den Run. Versuche es gleich noch einmal.
agdf-outside-git = AGDF schreibt nur in einem Git-Repository, und dieses Projekt liegt in keinem. Führe in seinem Ordner „git init“ aus.
agdf-in-subfolder = AGDF schreibt nur in der Wurzel eines Git-Repositorys, und dieses Projekt ist ein Unterordner. Verschiebe .agdf in die Wurzel oder gib dem Projekt ein eigenes Repository.
agdf-no-presentation = AGDF meldete eine Vorlage, lieferte aber keinen Text dazu.
agdf-claimed = Der AGDF-Befehl meldete Erfolg, aber { $path } enthält die Freigabe nicht. Prüfe die Installation mit „gatecard doctor“.
agdf-left-unreadable = Nach dem AGDF-Befehl ist { $path } unfertig oder passt nicht zu seinem Siegel.
program-not-started = { $path } ließ sich nicht starten: { $cause }.

## AGDF's reasons

reasons-note = AGDF hält dieses Gate zurück, bis diese Punkte geklärt sind:
reasons-none = AGDF hat nichts genannt, das sich weitergeben ließe.
key-reasons = AGDFs Punkte weitergeben

## An interrupted hand-over

repeat-how = Das Schreiben wurde unterbrochen. Bestätige die Freigabe auf der Karte dieses Runs („gatecard --run { $run }“) noch einmal, um es abzuschließen.
repeat-state = AGDF hat deine Freigabe für { $gate } nicht zu Ende geschrieben.
repeat-helps = Bestätige die Freigabe noch einmal, dann wiederholt gatecard genau denselben Befehl. Der Agent kann das nicht für dich tun.
repeat-what = Du hast „{ $value }“ für den Run { $run } gegeben, und AGDF wurde beim Schreiben unterbrochen. gatecard wiederholt genau denselben Befehl: Er schließt diese Freigabe ab und fügt keine weitere hinzu.
repeat-prompt = Tippe zum Wiederholen „{ $value }“ und drücke Enter. Alles andere ändert nichts.
repeat-changed = Die Dateien des Runs haben sich seit deiner Freigabe geändert. Stelle sie wieder her und wiederhole dann die Freigabe.
key-repeat = Freigabe wiederholen
fragile-title = Das stört einen anderen Run
fragile-run = Der Run „{ $title }“ ({ $run }) ist eine laufende verifizierte Änderung. Schreibt gatecard jetzt eine Datei in diesen Checkout, schickt AGDF diesen Run endgültig zu PRD. Wartest du, bis er abgeschlossen ist, passiert das nicht.
fragile-keys = { $yes } schreibt trotzdem. { $no } lässt alles, wie es ist.
fragile-prompt = Tippe { $word }, um trotzdem zu schreiben.
fragile-unattended = Es wurde nichts geschrieben. Um trotzdem zu schreiben, führe das an einem Terminal aus.
fragile-spared = Es wurde nichts geschrieben, damit die verifizierte Änderung weiterlaufen kann.
