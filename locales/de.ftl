### A pack is used only if it has every message of en.ftl. See docs/languages.md.
### Budgets in characters: label-* 40, title-* 100, about-* 160.

two-sentences = { $first } { $second }

## Gates and steps

title-ur = Nutzeranforderungen
title-prd = Produktanforderungen
title-sd = Lösungsdesign
title-tp = Aufgaben- und Testplan
title-qa = Qualitätssicherung
title-uat = Nutzerabnahme
title-swarm = Freigabe des Schwarms
title-brownfield-review = Brownfield-Prüfung
title-scope-decision = Entscheidung zum Lieferumfang
title-quick-task = Kleine Aufgabe
title-verified-change = Geprüfte Änderung
title-brownfield-analysis = Implementierungsvorbereitung
title-implementation = Implementierung und Tests
title-code-review = Code-Review
title-report = Lieferbericht
title-unreadable = Unlesbarer Run
allows-ur = Der Agent darf das bestehende System prüfen und den Lieferumfang wählen. Die Implementierung bleibt gesperrt.
allows-prd = Der Agent darf das Lösungsdesign ausarbeiten. Die Implementierung bleibt gesperrt.
allows-sd = Der Agent darf den Aufgaben- und Testplan schreiben. Die Implementierung bleibt gesperrt.
allows-tp = Der Agent darf den Plan am bestehenden Code prüfen und bei Erfolg implementieren. Das Release bleibt gesperrt.
allows-qa = Der Agent darf die Nutzerabnahme vorbereiten. Das Release bleibt gesperrt.
allows-uat = Der Agent darf den Lieferbericht schreiben. Commit, Push und Release bleiben gesperrt, bis du sie verlangst.
next-ur = Der Agent beginnt die Brownfield-Prüfung. Von dir ist jetzt nichts nötig.
next-prd = Der Agent entwirft das Lösungsdesign. Als Nächstes entscheidest du über SD.
next-sd = Der Agent entwirft den Aufgaben- und Testplan. Als Nächstes entscheidest du über TP.
next-tp = Der Agent bereitet die Implementierung vor. Von dir ist jetzt nichts nötig.
next-qa = Der Agent stellt zusammen, was du ausprobieren solltest. Als Nächstes entscheidest du über UAT.
next-uat = Der Agent schreibt den Lieferbericht. Du musst nichts weiter entscheiden.

## The card

card-ready = Bereit für deine Entscheidung
card-approve = Jetzt freigeben
card-next = Danach
card-what-helps = So geht es weiter
card-question = Wie entscheidest du über { $gate } von { $run }?
card-report = Der Bericht zur Entscheidung: { $path }
card-completed = Dieser Run ist abgeschlossen.
card-superseded = Ein anderer Run hat diesen abgelöst.
card-abandoned = Dieser Run wurde aufgegeben.
card-nothing-needed = Von dir ist nichts nötig.
card-drafting = In Arbeit: Der Agent hat noch nicht alles fertig, was du für { $gate } brauchst.
card-drafting-next = Das Gate öffnet sich, sobald der Agent seine Arbeit im Run eingetragen hat.
card-unreadable = Prüfung erforderlich: Das Dokument für { $gate } lässt sich nicht anzeigen.
card-unreadable-next = Lass den Agenten diese Datei in Ordnung bringen, an dem Pfad, den der Run nennt.
card-reporting = In Arbeit: Alle nötigen Gates sind bestanden, und der Agent schließt den Run ab.
card-internal = In Arbeit: Diesen Schritt erledigt der Agent selbst; er braucht keine Freigabe.
card-internal-next = Der Run geht weiter, sobald der Agent diesen Schritt als erledigt einträgt.
link-missing = { $gate } (noch nicht erstellt)
link-refused = { $gate } (nicht lesbar)
label-revise = Überarbeiten
label-decline = Ablehnen
label-cancel = Abbrechen
about-approve = Freigeben, damit der Run weitergeht
about-revise = Mit deinen Notizen zurückgeben
about-decline = Nein sagen; das Gate bleibt zu
about-cancel = Ohne Entscheidung verlassen

## Why a run cannot move on, and what helps

in-file = Siehe { $path }.
in-row = Siehe „{ $row }“ in { $path }.
in-line = Siehe Zeile { $line }.
why-not-durable = Blockiert: Ein Gate ist freigegeben, aber sein Dokument steht nicht mit dem passenden Status im Run.
fix-not-durable = Lass den Agenten das Dokument unter Artefacts eintragen, mit Pfad und dem Status „approved“ (bei QA: „pass“).
why-scope-blocked = Blockiert: Der Agent hat keinen sicheren Lieferweg gefunden.
fix-scope-blocked = Lies die Brownfield-Prüfung und kläre den Umfang mit dem Agenten.
why-change-escalated = Die Änderung hat sich als zu groß für den kurzen Weg erwiesen.
fix-change-escalated = Der Agent entwirft Produktanforderungen, über die du dann entscheidest.
why-change-record = In Arbeit: Der Nachweis für eine geprüfte Änderung ist noch nicht fertig.
fix-change-record = Lass den Agenten den Nachweis „Verified Change“ vervollständigen.
why-qa-revise = Überarbeitung erforderlich: Der QA-Bericht verlangt Änderungen.
fix-qa-revise = Der Agent behebt, was der Bericht nennt, und wiederholt die QA.
why-qa-blocked = Blockiert: Der QA-Bericht nennt einen Fehler, der die Lieferung stoppt.
fix-qa-blocked = Lies den Bericht; lass dann den Agenten den Fehler beheben und die QA wiederholen.
why-material-changed = Blockiert: Ein Dokument hat sich seit seiner Freigabe geändert.
fix-material-changed = Stelle den freigegebenen Text wieder her oder lass den Agenten das Gate über AGDF neu öffnen.
why-obligations = Blockiert: Der Run gilt als abgeschlossen, aber nicht alle Schritte sind belegt.
fix-obligations = Lass den Agenten den Abschluss des Runs mit AGDF prüfen.
why-version-decided = Überarbeitung erforderlich: Diese Fassung wurde in AGDF zurückgegeben oder abgelehnt und lässt sich nicht mehr freigeben.
fix-version-decided = Der Agent muss ein geändertes Dokument eintragen.
why-invalid = Blockiert: Dieser Run lässt sich nicht lesen.
fix-invalid = Ist die Datei beschädigt, lass den Agenten sie reparieren oder stelle sie aus der Versionsverwaltung wieder her.
why-recovery = Blockiert: Ein Schreibvorgang von AGDF ist nicht abgeschlossen.
fix-recovery = Bleibt es dabei, lass den Agenten seinen letzten AGDF-Befehl wiederholen. Lösche die Datei nicht.
why-projection = Blockiert: Die alte einzelne Run-Datei ist keine genaue Kopie eines Runs.
fix-projection = Erneuere sie mit „agdf run-render-legacy --run <id>“ oder entferne sie, wenn der Run migriert ist.
why-control-file = Blockiert: Im Projekt fehlt eine Datei, die AGDF verlangt.
fix-control-file = „agdf doctor“ nennt sie; lass den Agenten sie wiederherstellen.
why-field-missing = Blockiert: Eine nötige Zeile des Runs fehlt oder ist nicht ausgefüllt.
fix-field-missing = Lass den Agenten diese Zeile ausfüllen.
why-approvals-changed = Blockiert: Die Freigaben wurden am AGDF-Befehl vorbei geändert.
fix-approvals-changed = Stelle die Run-Datei aus der Versionsverwaltung wieder her und kläre, wer sie geändert hat.
why-content-changed = Blockiert: Der Run wurde geändert, nachdem AGDF ihn versiegelt hat.
fix-content-changed = Das ist üblich, solange der Agent schreibt, und endet, wenn er die Änderung bei AGDF einträgt. War sie nicht gewollt, stelle die Datei wieder her.
seal-file-changed = { $more ->
    [0] { $path } hat sich geändert.
    [one] { $path } und eine weitere Datei haben sich geändert.
   *[other] { $path } und { $more } weitere Dateien haben sich geändert.
}
seal-file-probably = Das Siegel verrät nicht, wo; am wahrscheinlichsten ist { $path }.
why-seal-invalid = Blockiert: Das Siegel des Runs oder seine Historie fehlt oder ist beschädigt.
fix-seal-invalid = Stelle den Run aus der Versionsverwaltung wieder her oder lass AGDF ihn wiederherstellen.
why-row-duplicate = Blockiert: Der Run führt eine Dokumentart doppelt.
fix-row-duplicate = Lass den Agenten die überzählige Zeile unter Artefacts entfernen.
why-path-format = Blockiert: Der Pfad eines Dokuments enthält überzählige Backticks.
fix-path-format = Lass den Agenten den Pfad allein in die Zelle schreiben, ohne oder mit einem Paar Backticks.
why-path-invalid = Blockiert: Der Pfad eines Dokuments verlässt das Projekt oder hat nicht die einfache Form.
fix-path-invalid = Lass den Agenten das Dokument im Projekt ablegen und ab dem Projektordner ohne „.“ oder „..“ angeben.
why-role-alias = Blockiert: Eine Datei steht für zwei verschiedene Dokumente.
fix-role-alias = Lass den Agenten jedem Dokument eine eigene Datei geben.
why-chain-row = Blockiert: In der Artefact Chain fehlt die Zeile zu einem freigegebenen Dokument.
fix-chain-row = Lass den Agenten diese Zeile samt Beleg ergänzen.
why-chain-evidence = Blockiert: Einer Zeile der Artefact Chain fehlt der Beleg.
fix-chain-evidence = Lass den Agenten die letzte Zelle dieser Zeile ausfüllen.
why-evidence = Blockiert: Der Agent hat gemeldet, dass ein Beleg fehlt.
fix-evidence = Lass den Agenten den Beleg beschaffen und den Run aktualisieren.
why-risk = Blockiert: Der Agent hat ein Risiko gemeldet, das zuerst geklärt werden muss.
fix-risk = Kläre das Risiko mit dem Agenten und lass ihn den Run aktualisieren.
why-context-graph = Blockiert: Der Kontextgraph des Projekts muss zuerst aktualisiert werden.
fix-context-graph = Lass den Agenten den Graphen und den Run aktualisieren.
why-scope-ambiguous = Blockiert: Es ist unklar, welche Arbeit dieser Run umfasst.
fix-scope-ambiguous = Sag dem Agenten, welcher Umfang gilt.
why-branch = Blockiert: Branch oder Arbeitsverzeichnis passen nicht zum Umfang des Runs.
fix-branch = Wechsle auf den richtigen Branch oder kläre den Umfang mit dem Agenten.
why-incomplete = Blockiert: AGDF hält das Dokument für unvollständig.
fix-incomplete = Lass den Agenten das Fehlende ergänzen.
why-decisions-open = Blockiert: Im Dokument sind noch Entscheidungen offen.
fix-decisions-open = Beantworte die offenen Fragen im Chat des Agenten, damit er das Dokument abschließen kann.
why-traceability = Blockiert: Das Dokument deckt nicht jedes Akzeptanzkriterium ab.
fix-traceability = Lass den Agenten die Tabelle zur Nachverfolgbarkeit vervollständigen.
why-not-presentable = Blockiert: AGDF kann dieses Gate noch nicht vorlegen.
fix-not-presentable = Lass den Agenten die Gate-Prüfung von AGDF ausführen; oft fehlen die Zusammenfassung oder Belege.
why-other = Blockiert: AGDF hält dieses Gate zurück.
fix-other = Lass den Agenten die Gate-Prüfung von AGDF ausführen und ihrem Rat folgen.

## Beside the card

writer-chat = Du kannst auch „{ $value }“ im Chat des Agenten senden.
writer-legacy = Dieser alte Einzeldatei-Run ist hier nur lesbar: Sende „{ $value }“ im Chat des Agenten oder lass AGDF ihn migrieren (run-migrate).
writer-version-3 = Kein veröffentlichtes AGDF kann einen Run der Version 3 freigeben: Sende „{ $value }“ im Chat des Agenten.
writer-upgraded = Dieser Run hat kein Siegel, das AGDF des Projekts verlangt aber eines: AGDF muss ihn vor einer Freigabe wiederherstellen (run-recovery).
writer-check-failed = Die Gate-Prüfung von AGDF lieferte kein Ergebnis.
foresee-chain = AGDF blockiert den Run gleich nach dieser Freigabe, bis der Agent „{ $row }“ samt Beleg in der Artefact Chain ergänzt.
foresee-projection = AGDF blockiert gleich nach dieser Freigabe alle Runs, bis „agdf run-render-legacy --run { $run }“ die Datei AGDF_RUN.md erneuert.
foresee-files = AGDF blockiert den Run, bis der Agent in { $path } Folgendes anlegt: { $files }.
hint-spelling = In { $path } steht „{ $written }“, was AGDF nicht zählt; es muss genau „{ $word }“ heißen.
notice-hidden = { $count ->
    [one] { $file } enthält ein unsichtbares oder Steuerzeichen, angezeigt als <U+…>.
   *[other] { $file } enthält { $count } unsichtbare oder Steuerzeichen, angezeigt als <U+…>.
}
notice-sent-back = Du hast das zurückgegeben; seitdem hat sich nichts geändert.
notice-empty = { $file } ist leer.
notice-declined = Du hast das abgelehnt; seitdem hat sich nichts geändert.
notice-recorded = In AGDF zurückgegeben mit dem Kommentar: { $text }
notice-drafts = { $count ->
    [one] Du hast eine ungesendete Notiz.
   *[other] Du hast { $count } ungesendete Notizen.
}
notice-more = { $count ->
    [0] (Taste { $key })
   *[other] (+{ $count }, Taste { $key })
}
changed-since-approval = { $file } hat sich seit der Freigabe von { $gate } geändert.
changed-since-decision = { $file } hat sich seit deiner letzten Entscheidung geändert.
changed-since-seen = { $file } hat sich geändert, seit du es angesehen hast.
changed-while-open = { $more ->
    [0] { $file } hat sich bei offener Karte geändert.
    [one] { $file } und eine weitere Datei haben sich bei offener Karte geändert.
   *[other] { $file } und { $more } weitere Dateien haben sich bei offener Karte geändert.
}
changed-take-up = Übernimm mit { $key } die neue Fassung, um freizugeben.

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
agdf-needs-git = AGDF schreibt nur, wenn der Projektordner die Wurzel eines Git-Repositorys ist.
agdf-no-presentation = AGDF meldete eine Vorlage, lieferte aber keinen Text dazu.
agdf-claimed = Der AGDF-Befehl meldete Erfolg, aber { $path } enthält die Freigabe nicht. Prüfe die Installation mit „gatecard doctor“.
agdf-left-unreadable = Nach dem AGDF-Befehl ist { $path } unfertig oder passt nicht zu seinem Siegel.
program-not-started = { $path } ließ sich nicht starten: { $cause }.

## Files

io-not-found = es oder sein Ordner existiert nicht
io-denied = keine Berechtigung
io-read-only = das Dateisystem ist schreibgeschützt
io-full = der Datenträger ist voll
io-not-folder = kein Ordner
io-is-folder = das ist ein Ordner
file-missing = { $path } gibt es nicht.
file-not-regular = { $path } ist ein Ordner, eine Pipe oder ein Gerät und keine Datei.
file-symlink = { $path } ist ein symbolischer Link, was ein Run nicht sein darf. Lege das Original an seine Stelle.
file-outside = { $path } ist kein einfacher Pfad innerhalb des Projekts und wird deshalb nicht gelesen.
file-too-large = { $path } überschreitet die Grenze von { $limit } MiB oder { $lines } Zeilen. Lass die Datei teilen oder kürzen.
file-over-budget = { $path } wird nicht gelesen, weil der Run mehr als 1000 Dateien oder 64 MiB aufführt.
file-unreadable = { $path } lässt sich nicht lesen: { $cause }.
file-unwritable = { $path } lässt sich nicht schreiben: { $cause }. Behebe das und versuche es erneut.
file-not-json = { $path } enthält ungültiges oder unerwartetes JSON (Zeile { $line }, Spalte { $column }).
file-not-utf8 = { $path } ist kein UTF-8-Text, vielleicht UTF-16 oder eine Windows-Codepage. Speichere die Datei als UTF-8.
file-conflict = { $path } enthält die Marken eines offenen Merge-Konflikts. Löse ihn zuerst.
output-failed = Die Ausgabe ließ sich nicht schreiben: { $cause }.
config-ignored = Ihre Einstellungen gelten erst wieder, wenn sie repariert ist.
config-language = { $path } nennt { $value } als chat_language; das ist kein Sprachkürzel. Schreibe etwa "en" oder "de".
config-key = { $path } enthält den Schlüssel "{ $key }", den AGDF nicht liest. Schreibe ihn "chat_language".
project-folder = Der Ordner { $path } ist nicht verwendbar: { $cause }. Prüfe --dir.
project-missing = In { $path } und darüber gibt es keinen Ordner .agdf. Starte gatecard in einem AGDF-Projekt, nenne eines mit --dir oder probiere „gatecard demo“.
project-too-many = { $path } hat mehr als { $limit } Einträge und überschreitet die Grenze. Archiviere abgeschlossene Runs.
run-name = Der Name von { $path } ist keine Run-ID; erlaubt sind Kleinbuchstaben, Ziffern, „.“, „_“ und „-“.
run-no-meta = { $path } enthält keine Zeile, die genau „## Run Meta“ lautet.
run-line-ends = Die Zeilen von { $path } enden nur mit CR, was AGDF nicht liest. Speichere die Datei mit LF oder CRLF.
run-field-missing = In { $path } fehlt unter Run Meta eine Zeile, die genau mit „- { $key }:“ beginnt.
run-field-invalid = In { $path } steht bei { $key } „{ $value }“; erwartet: { $needs }.
run-field-twice = { $path } enthält { $key } unter Run Meta doppelt.
run-field-swallows = In { $path } ist { $key } leer; AGDF hält deshalb die nächste Zeile, { $next }, für den Wert.
run-table-open = Zeile { $line } von { $path } beginnt eine Tabellenzeile, endet aber nicht mit „|“.
run-record-damaged = In { $path } ist der Abschnitt { $section } bei Zeile { $line } beschädigt.
run-old-part = { $path } ist ein Run der Version 4, enthält aber „{ $part }“, was nur ältere Versionen dürfen.
run-newer-format = { $path } hat eine Version oder ein Layout, das dieses gatecard nicht kennt. Aktualisiere gatecard oder entscheide im Chat des Agenten.
run-layout-missing = { $path } nennt nicht das Layout, das dieser Run braucht. Stelle die Datei vor der Freigabe wieder her.
state-unwritable = gatecard kann seine eigene Datei { $path } nicht schreiben: { $cause }. Mit GATECARD_STATE_DIR wählst du einen anderen Ordner.
state-damaged = { $path } ist beschädigt oder stammt von einem neueren gatecard und bleibt unverändert. Aktualisiere gatecard, oder repariere oder lösche die Datei.
state-set-aside = { $count ->
    [one] gatecard hat eine eigene Datei beiseitegelegt, die beschädigt ist oder von einem neueren gatecard stammt. Sieh sie dir in { $path } an und lösche dann den Ordner.
   *[other] gatecard hat { $count } eigene Dateien beiseitegelegt, die beschädigt sind oder von einem neueren gatecard stammen. Sieh sie dir in { $path } an und lösche dann den Ordner.
}
journal-damaged = { $count ->
    [one] Zeile { $line } des Verlaufs { $path } ist nicht lesbar. Der Rest bleibt erhalten.
   *[other] { $count } Zeilen des Verlaufs { $path } sind nicht lesbar, zuerst Zeile { $line }. Der Rest bleibt erhalten.
}
journal-not-written = Im Verlauf steht es nicht; gib die Nachricht deshalb selbst an den Agenten weiter.
handover-not-kept = Falls AGDF sie noch einträgt, stehen weder die Freigabe noch ihre Notizen im Verlauf.
pack-folder = Der Sprachordner { $path } lässt sich nicht lesen: { $cause }.
pack-unusable = Das Sprachpaket { $path } wird nicht verwendet. { $cause }
pack-syntax = Zeile { $line } ist kein gültiges Fluent.
pack-lacks = Ihm fehlt die Nachricht { $id }.
pack-message = Die Nachricht { $id } ist leer oder verweist auf etwas Unbekanntes.
pack-budget = Die Nachricht { $id } hat mehr als { $limit } Zeichen.
pack-label = Die Beschriftung { $id } ließe sich mit einer anderen Antwort verwechseln.

## Choosing a run

select-unknown = In { $path } gibt es keinen Run „{ $run }“. „gatecard status“ listet die Runs auf.
select-no-runs = In { $path } gibt es noch keinen Run. Lass den Agenten einen beginnen.
select-none-ready = Keiner der { $count } Runs ist bereit für eine Entscheidung. „gatecard status“ zeigt, wo jeder steht.
select-several = { $count } Runs sind bereit für eine Entscheidung:
select-commands = Der jeweilige Befehl:
select-name-one = Nenne einen davon mit --run.
group-waiting = Wartet auf dich
group-sent-back = Zurückgegeben, seitdem unverändert
group-blocked = Blockiert
group-working = Agent arbeitet
group-finished = Abgeschlossen

## Plain text

plain-because-asked = Reiner Text, weil --plain angegeben ist.
plain-because-dumb = Nur Text, weil dieses Terminal kein Vollbild kann (TERM=dumb).
plain-because-redirected = Nur Text, weil die Ausgabe kein Terminal ist.
plain-because-failed = Nur Text, weil sich das Vollbild nicht starten ließ.
plain-because-no-terminal = Nur Text und keine Frage, weil eine Antwort nur am Terminal angenommen wird.
plain-warning = Achtung: { $text }
plain-pick = Tippe die Nummer eines Runs und drücke Enter.
plain-nothing-to-decide = In diesem Run gibt es jetzt nichts zu entscheiden.
plain-exact = Zum Freigeben tippe genau: { $value }
plain-others = Für die anderen Antworten tippe überarbeiten, ablehnen oder abbrechen.
plain-unchanged = Noch ist nichts entschieden oder geändert.
plain-drafts = { $count ->
    [one] Deine ungesendete Notiz, die beim Überarbeiten oder Ablehnen mitgeht:
   *[other] Deine { $count } ungesendeten Notizen, die beim Überarbeiten oder Ablehnen mitgehen:
}
plain-note = Was soll sich ändern? Tippe eine einzeilige Notiz oder drücke nur Enter.
plain-reason = Warum? Tippe einen einzeiligen Grund oder drücke nur Enter.
plain-note-not-kept = Deine Notiz ließ sich nicht als Entwurf speichern; wird diese Antwort nicht eingetragen, geht sie verloren.
plain-cancel-not-told = Ein Agent, der an diesem Gate wartet, hat nichts davon erfahren.
plain-pass-notes = Deine ungesendeten Notizen mit der Freigabe weitergeben? Tippe { $word } oder drücke nur Enter, um sie zu behalten.
plain-yes = ja
plain-no = nein
plain-changes = Geänderte Zeilen von { $file } (- vorher, + jetzt):
plain-more-changes = Weitere geänderte Zeilen: { $count }.
plain-message = Nachricht für den Agenten:

## The message for the agent

note-on-line = { $path }, Zeile { $line }:
note-on-section = { $path }, Abschnitt ab Zeile { $line }:
note-general = Allgemeine Notiz:
message-run = Run { $run }, Gate { $gate }
message-swarm = Schwarm { $name }
message-approve = { $subject }: freigegeben. Die Freigabe steht im Run; trage sie nicht noch einmal ein.
message-revise = { $subject }: nicht freigegeben, Überarbeitung verlangt.
message-decline = { $subject }: abgelehnt.
message-cancel = { $subject }: ohne Entscheidung geschlossen.
message-timeout = { $subject }: noch keine Entscheidung.
message-timeout-next = Das Gate ist weiter geschlossen. Warte erneut oder halte an.
message-approve-swarm = { $subject }: freigegeben, mit den Ergebnissen, wie sie jetzt sind.
message-next-swarm = Behalte sie und schließe die Aufgabe ab. Damit ist kein Gate eines AGDF-Runs freigegeben.
message-revise-swarm = Beauftrage die Worker gemäß den Notizen neu, speichere ihre Ergebnisse und halte wieder an diesem Gate.
message-decline-swarm = Übernimm die Ergebnisse nicht. Nichts wurde rückgängig gemacht: Nenne die geänderten Dateien und warte auf Anweisungen.
note-on-task = Aufgabe { $id }:
message-revise-next = Überarbeite das Dokument gemäß den Notizen, aktualisiere den Run und halte wieder an diesem Gate.
message-revise-ask = Es gibt keine Notiz: Frage nach, was sich ändern soll, und bleibe an diesem Gate.
message-decline-next = Setze diesen Run nicht fort. Warte auf Anweisungen.
message-cancel-next = Das Gate ist weiter geschlossen. Warte auf Anweisungen.
message-next-ur = Führe die Gate-Prüfung von AGDF aus und dann die Brownfield-Prüfung. Implementiere noch nicht.
message-next-prd = Führe die Gate-Prüfung von AGDF aus, entwirf dann das SD und halte für dessen Freigabe an.
message-next-sd = Führe die Gate-Prüfung von AGDF aus, entwirf dann den TP und halte für dessen Freigabe an.
message-next-tp = Führe die Gate-Prüfung von AGDF aus, dann die Brownfield-Analyse, und implementiere, wenn sie besteht.
message-next-qa = Führe die Gate-Prüfung von AGDF aus, bereite dann die UAT vor und halte für deren Freigabe an.
message-next-uat = Führe die Gate-Prüfung von AGDF aus und schreibe dann den Lieferbericht. Kein Commit, Push oder Release ohne Auftrag.

## History

log-decisions = Entscheidungen in gatecard
log-empty = Noch keine.
log-approve = { $gate } freigegeben
log-revise = { $gate } zurückgegeben
log-decline = { $gate } abgelehnt
log-revision = Revision { $number }
log-approvals = Eingetragen in { $run }
log-here = in gatecard freigegeben von { $who }, { $time }
log-elsewhere = freigegeben, auf anderem Weg eingetragen
log-agdf-revise = in AGDF zurückgegeben.
log-agdf-decline = in AGDF abgelehnt.

## The console

window-title = { $count ->
    [0] gatecard · { $project }
   *[other] ({ $count }) gatecard · { $project }
}
alert-ready = { $gate } ist bereit für deine Entscheidung: { $title }
console-loading = lese Runs …
console-waiting = { $count ->
    [0] nichts wartet
    [one] 1 wartet auf dich
   *[other] { $count } warten auf dich
}
console-too-small = Zu klein ({ $columns }×{ $rows }) für die Karte, deshalb wird keine Antwort angenommen. Vergrößere das Fenster oder drücke { $key } und nutze --plain.
console-tell-agent = Mit { $key } kopierst du die Nachricht für den Agenten.
console-agent-told = Der wartende Agent weiß Bescheid.
console-withheld = Freigeben steht nicht zur Wahl; die Zeile an seiner Stelle sagt, warum.
console-copied = An die Zwischenablage des Terminals gesendet. Falls das Einfügen nichts ergibt, zeigt { $key } die Nachricht.
console-no-message = Zu diesem Run gibt es noch keine Entscheidung und damit keine Nachricht.
console-message-title = Nachricht für den Agenten
console-problem-title = Prüfung erforderlich
busy-checking = Frage AGDF, ob dieses Gate bereit ist …
busy-preparing = AGDF bereitet seine Vorlage vor …
busy-writing = Trage deine Entscheidung ein …
busy-quitting = Warte auf das Ende des Schreibens und beende dann …
inbox-title = Eingang
inbox-pick = Über welchen Run möchtest du entscheiden?
inbox-more = ↓ { $count } weitere
inbox-polling = keine Dateiereignisse; sehe jede Sekunde nach
inbox-watching = Runs erscheinen hier, sobald es sie gibt.
inbox-no-match = Kein Run passt. { $key } löscht den Filter.
age-new = soeben
age-minutes = { $count } Min.
age-hours = { $count } Std.
age-days = { $count } Tage
page-changes = Änderungen
page-details = Details
page-history = Verlauf
reader-position = { $percent } %
reader-raw = roh
reader-run-file = Run-Datei
reader-absent = nicht verfügbar
reader-changed = geändert
reader-empty = Diese Datei ist leer.
reader-gone = Der Run führt dieses Dokument nicht mehr.
reader-no-path = Diese Zeile nennt keine Datei in Backticks.
reader-no-file = Das geht in einem Dokument; { $key } listet sie auf.
reader-no-match = „{ $query }“ wurde nicht gefunden.
editor-unset = Setze VISUAL oder EDITOR auf den Editor, der Dokumente öffnen soll.
changes-none = Seit du diesen Run angesehen hast, hat sich nichts geändert.
changes-old-unknown = gatecard hat den früheren Text nie gesehen und kann den Unterschied nicht zeigen. Vielleicht hat ihn die Versionsverwaltung.
changes-same-text = Der Text ist derselbe wie zuvor; höchstens die Zeilenenden unterscheiden sich.
changes-line-untouched = Diese Zeile ist unverändert.
details-notices = Bevor du entscheidest
details-findings = Befunde
details-risks = Risiken
details-evidence = Fehlende Belege
details-none = Keine.
details-revision = Revision { $number } ({ $id })
pick-outline = Gliederung
pick-document = Dokumente
pick-note = Ungesendete Notizen
pick-nothing = Hier gibt es nichts aufzulisten.
dialog-more = ↓ { $count } weitere
note-prompt = Deine Notiz wird beim Tippen gespeichert. Leere sie, um sie zu löschen.
revise-title = { $gate } zurückgeben
revise-about = Der Agent bekommt deine Notizen. Die Dateien des Runs bleiben, wie sie sind.
revise-prompt = Was soll sich ändern? { $key } sendet.
revise-outdated = Der Run hat sich inzwischen geändert. Drücke { $key } und sieh ihn dir erst an; dein Text bleibt erhalten.
decline-title = { $gate } ablehnen
decline-about = Der Agent soll anhalten. Die Dateien des Runs bleiben, wie sie sind.
decline-prompt = Dein Grund, wenn du einen nennen möchtest. { $key } sendet.
pass-title = Bevor du freigibst
pass-keys = Drücke { $yes } zum Weitergeben oder { $no }, um sie als Entwurf zu behalten.
pass-question = { $count ->
    [one] Du hast eine ungesendete Notiz. Mit der Freigabe an den Agenten weitergeben?
   *[other] Du hast { $count } ungesendete Notizen. Mit der Freigabe an den Agenten weitergeben?
}
confirm-title = { $gate } freigeben
confirm-with-notes = { $count ->
    [one] Deine Notiz geht mit.
   *[other] Deine { $count } Notizen gehen mit.
}
confirm-presentation = AGDF legt dieses Gate so vor:
confirm-prompt = Vervollständige den Wert mit { $gate } und drücke { $key }.
confirm-empty = Das Feld ist leer. Tippe { $gate }, um freizugeben.
confirm-several-lines = Mehrere Zeilen kamen auf einmal an; nichts wurde freigegeben. Tippe nur den Wert.
confirm-wrong = Das ist nicht der genaue Wert. Hinter den Doppelpunkt gehört nur { $gate }.

## Keys

help-title = Tasten
help-promise = Nur der genau getippte Wert gibt frei, und nur eine Freigabe ändert den Run.
help-card = Karte
help-reader = Leseansicht
help-run = Karte und Leseansicht
key-ctrl = Strg
key-help = Hilfe
key-quit = Ende
key-move = bewegen
key-page = blättern
key-ends = Anfang, Ende
key-scroll = blättern
key-open = öffnen
key-filter = filtern
key-clear = Filter leeren
key-history = Verlauf
key-take-up = neue Fassung
key-recheck = erneut prüfen
key-changes = Änderungen
key-copy = Nachricht kopieren
key-highlight = wählen
key-choose = weiter
key-read = lesen
key-inbox = verlassen
key-card = Karte
key-note = Notiz
key-search = suchen
key-outline = Gliederung
key-documents = Dokumente
key-details = Details
key-note-general = allgemeine Notiz
key-notes = Notizliste
key-raw = Rohansicht
key-editor = im Editor öffnen
key-message = Nachricht zeigen
key-matches = Treffer vor, zurück
key-follow = `Pfad` der Zeile öffnen
key-back = zurück
key-record = eintragen
key-send = senden
key-new-line = neue Zeile
key-keep-draft = zurück, Text behalten
key-done = fertig
key-pass-on = weitergeben
key-keep-notes = als Entwurf behalten
key-keep-lesson = als Lektion
key-lessons = Lektionen
key-helpful = hilfreich
key-harmful = hinderlich

## The demo

demo-label = Demo mit simuliertem Agenten
demo-guide = Drücke { $key }, lies das Dokument und entscheide darüber. Nichts hier ist echt.
demo-agent-answers = Der simulierte Agent antwortet gleich.
demo-agent-done = Der simulierte Agent hat seinen Teil getan.
demo-plain = Das ist eine Demo in einem Wegwerfprojekt. Der Agent ist simuliert, und nichts hier ist echt. Der Run wishlist führt durch alle sechs Gates; cancel beendet die Demo.
demo-revised = { $count ->
    [0] *Vom simulierten Agenten mit vorbereitetem Wortlaut überarbeitet.*
   *[other] *Vom simulierten Agenten überarbeitet, der keine Notizen lesen kann und vorbereiteten Wortlaut nutzt.*
}
demo-not-empty = { $path } ist nicht leer. Nenne für das Demoprojekt einen neuen oder leeren Ordner.
demo-kept = Das Demoprojekt ist angelegt. Öffne es mit: gatecard --dir { $path }

## Pictures

show-size = „{ $size }“ ist keine brauchbare Größe. Gib Spalten und Zeilen an, etwa 100x30, höchstens { $largest }.
show-extension = { $path } muss auf .svg oder .png enden.
show-no-png = { $path } lässt sich nicht schreiben, weil dieses gatecard ohne das Feature png gebaut wurde. Wähle einen Namen, der auf .svg endet, oder installiere gatecard mit den Standard-Features.
file-in-agdf = { $path } liegt in .agdf, das nur eine Freigabe ändern darf. Wähle einen anderen Ordner.

## doctor

doctor-project = Projekt
doctor-command = AGDF-Befehl
doctor-language = Sprache
doctor-terminal = Terminal
doctor-state = Verlauf und Entwürfe
doctor-hint = Hinweis: { $text }
doctor-problem = Problem: { $text }
doctor-folder = Ordner: { $path }
doctor-legacy = Runs im alten Format: { $count }. Sie sind hier nur lesbar; run-migrate von AGDF wandelt sie um.
doctor-unsealed = Runs der Version 2, ohne Siegel: { $count }. gatecard schreibt ihre Freigaben selbst.
doctor-upgraded = Runs der Version 2, ohne Siegel neben versiegelten: { $count }. AGDF muss sie wiederherstellen (run-recovery).
doctor-sealed = Runs der Version 2, versiegelt: { $count }. AGDF 0.20 schreibt ihre Freigaben.
doctor-v3 = Runs der Version 3: { $count }. Sie sind hier nur lesbar; gib im Chat des Agenten frei.
doctor-v4 = Runs der Version 4: { $count }. AGDF ab 0.30 schreibt ihre Freigaben.
doctor-swarms = Schwärme: { $count }. Ihre Entscheidungen stehen im Verlauf.
doctor-lock = { $path } sperrt seinen Run für Schreibzugriffe. Läuft kein AGDF-Befehl, lösche die Datei.
doctor-fits-records = { $path } ist AGDF { $version }, für Runs der Version 4.
doctor-fits-sealed = { $path } antwortet wie AGDF { $version }, für versiegelte Runs der Version 2.
doctor-not-needed = Kein aktiver Run braucht ihn.
doctor-language-flag = { $tag }; --lang wurde angegeben.
doctor-language-config = { $tag }; das Projekt setzt chat_language.
doctor-language-default = { $tag }, die Voreinstellung. --lang oder chat_language im Projekt ändern sie.
doctor-no-pack = Für „{ $tag }“ gibt es kein Sprachpaket. Mit --locales nennst du einen Ordner mit eigenen.
doctor-full-screen = Vollbild funktioniert, mit { $columns } Spalten und { $rows } Zeilen.
doctor-enlarge = Vergrößere das Fenster auf mindestens 80×24.
doctor-use-terminal = Starte gatecard für die Konsole direkt in einem Terminal.
doctor-colour = Farbe ist an; NO_COLOR schaltet sie ab.
doctor-no-colour = Farbe ist aus, weil NO_COLOR gesetzt ist.
doctor-extras = Links, Zwischenablage und Hinweise gehen als OSC 8, 52 und 9 hinaus; ob ein Terminal sie umsetzt, meldet es nicht.
doctor-tmux = In tmux braucht das Kopieren „set -g set-clipboard on“.

## Help for the command line

command = Die Gates eines AGDF-Runs prüfen und entscheiden. Ohne Befehl öffnet sich die Konsole.
command-ask = Eine Entscheidung zu einem Run treffen und mit ihrem Ergebnis enden
command-status = Die Runs und ihren Stand auflisten
command-show = Die Karte ausgeben oder einen Bildschirm als SVG oder PNG zeichnen
command-log = Den Verlauf der Entscheidungen zeigen
command-demo = gatecard an einem Wegwerfprojekt mit simuliertem Agenten ausprobieren
command-wait = Auf die Entscheidung am Gate warten und die Nachricht für den Agenten ausgeben
command-hook = Ein Hook-Ereignis von Claude Code oder Codex aus der Standardeingabe beantworten
command-hook-install = Den Hook mit den angegebenen Optionen in die Projekteinstellungen eintragen
command-hook-uninstall = Den Hook aus den Projekteinstellungen entfernen
command-hook-explain = Zeigen, was der Delegationshinweis aus einem Prompt macht
command-swarm = Mit Aufträgen und Ergebnissen eines Schwarms arbeiten
command-swarm-check = Eine Datei oder den Ordner eines Schwarms prüfen
command-lessons = Die Lektionen des Projekts auflisten und pflegen
command-lessons-list = Die Lektionen auflisten
command-lessons-add = Eine Lektion hinzufügen
command-lessons-vote = Eine Lektion als hilfreich oder hinderlich markieren
command-lessons-reword = Eine Lektion neu formulieren
command-lessons-remove = Eine Lektion entfernen
command-lessons-merge = Zwei Lektionen zusammenführen oder fast gleiche durchgehen
command-lessons-review = Die Kandidaten durchgehen, die der Hook gesammelt hat
command-lessons-accept = Einen Kandidaten als Lektion formulieren
command-lessons-drop = Einen Kandidaten verwerfen
command-lessons-judge = Das Urteil zu einem Stop-Ereignis aus der Standardeingabe ausgeben, ohne etwas zu speichern
command-doctor = Projekt, AGDF-Befehl und Terminal prüfen
command-completions = Ein Vervollständigungsskript für eine Shell ausgeben
command-man = Die Handbuchseite ausgeben
command-examples =
    Beispiele:
      gatecard demo                      ausprobieren, ohne eigenes Projekt
      gatecard                           die Konsole für dieses Projekt öffnen
      gatecard ask --run export --plain  ein Gate als reinen Text entscheiden
      gatecard status --json             alle Runs, für ein Skript
      gatecard show --output karte.png   ein Bild des Bildschirms
      gatecard hook install claude       den Agenten deine Entscheidungen hören lassen

    Exit-Codes: 0 freigegeben oder fertig, 1 Fehler, 2 Aufruf, 3 nichts zu entscheiden,
    10 überarbeiten, 11 abgelehnt, 12 abgebrochen, 13 keine Antwort, 14 Zeit abgelaufen,
    15 leer, 16 ungültig, 17 veraltet.
option-dir = Das Projekt, sein .agdf oder ein Ordner darunter (sonst: aufwärts suchen)
option-run = Der Run (sonst: AGDF_RUN_ID)
option-lang = Die Sprache, etwa en oder de (sonst: chat_language des Projekts)
option-locales = Ein Ordner mit weiteren Sprachpaketen
option-plain = Reiner Text statt Vollbild
option-agdf-cli = Der AGDF-Befehl: ein Programm oder eine .js-Datei (sonst: GATECARD_AGDF_CLI)
option-no-notify = Kein Signalton, Fenstertitel oder Hinweis (auch: GATECARD_NO_NOTIFY)
option-json = JSON ausgeben
option-output = Ein Bild in diese .svg- oder .png-Datei schreiben
option-size = Die Größe des Bildschirms
option-theme = Der Hintergrund des Bildes
option-screen = Der Bildschirm, der gezeichnet wird
option-keep = Das Demoprojekt nur in diesen Ordner schreiben und dort lassen
option-shell = Die Shell
option-swarm = Ein Schwarm statt eines Runs
option-timeout = Nach dieser Zeit mit Exit-Code 14 aufgeben (Standard: nie)
option-next = Auf eine neue Entscheidung warten, auch wenn diese Fassung zurückgegeben wurde
option-nudge = Subagenten vorschlagen, wenn ein Prompt mehrere Teile hat
option-lessons = Wortwechsel, die eine Lektion enthalten könnten, als Kandidaten sammeln
option-judge = Ein Programm, das jeden Wortwechsel anstelle der Regeln beurteilt
option-wait = Wie lange ein angehaltener Agent auf die Entscheidung wartet
option-host = Die Umgebung des Agenten
option-dry-run = Das Ergebnis ausgeben und nichts schreiben
option-prompt = Der Prompt
option-path = Eine JSON-Datei, oder Ordner oder Name eines Schwarms
option-gate = UR, PRD, SD, TP, QA, UAT oder Swarm (Standard: jedes Gate)
option-text = Die Lektion in einem Satz
option-id = Die ID der Lektion
option-ids = Die IDs der beiden Lektionen
option-wording = Der gemeinsame Wortlaut (Standard: der der früheren Lektion)
option-vote = Die Stimme
option-candidate = Die ID des Kandidaten

## wait and the hook

wait-not-ready = In { $run } ist gerade nichts zu entscheiden; der Stand ist „{ $step }“.
wait-left = { $run } hat { $gate } ohne Entscheidung verlassen oder ist verschwunden.
hook-at-terminal = Diesen Befehl startet die Umgebung des Agenten. Richte ihn mit „gatecard hook install claude“ oder „gatecard hook install codex“ ein.
hook-news = Die Person hat in gatecard Folgendes entschieden. Handle nur danach, wenn dieses Gespräch an dem Run arbeitet oder darum gebeten wird.
hook-continue = Das Gate, an dem du angehalten hast, ist entschieden.
hook-cut = Die Notizen gehen weiter. Lies sie vollständig mit: gatecard log --run { $run }
hook-lessons = Lektionen aus früheren Prüfungen, die du beim Schreiben für { $gate } in { $run } beachten sollst:
hook-lessons-new = Lektionen aus früheren Prüfungen, falls du neue Arbeit für das Gate { $gate } beginnst:
hook-legend = Zeilen mit „>“ zitieren das Dokument, Zeilen mit „|“ die Notiz der Person.
install-done = { $path } startet jetzt „{ $command }“. Das gilt ab dem nächsten Gespräch.
install-done-codex = { $path } startet jetzt „{ $command }“. Codex überspringt einen neuen Hook, bis du ihm mit /hooks vertraust.
install-already = { $path } startet bereits „{ $command }“.
install-removed = Der Hook wurde aus { $path } entfernt.
install-absent = { $path } enthält keinen Hook von gatecard.
install-dry-run = Es wurde nichts geschrieben. { $path } sähe so aus:
install-shape = In { $path } hat „{ $key }“ nicht die dokumentierte Form. Die Datei bleibt unverändert; korrigiere sie und versuche es erneut.
nudge-line = Modus { $mode }, Teile: { $count }, Stufe { $tier }. Erwäge, die Teile an Subagenten zu geben: { $reason }.
nudge-ordered = Der Prompt ist ein geordneter Plan
nudge-files = Der Prompt nennt mehrere Dateien
nudge-independent = Der Prompt wiederholt unabhängige Arbeit
nudge-counted = Der Prompt nennt { $count } Arbeitsschritte
nudge-signals =
    Schrittwörter       { $steps }
    Nummerierte Zeilen  { $lines }
    Dateien             { $files }
    Genannte Anzahl     { $count }
    Kommaliste          { $list }
    Wiederholung        { $repetition }

    Modus               { $mode }
    Teile               { $slices }
nudge-speaks = Mit --nudge würde der Hook sprechen: Der Prompt hat Teile, und weder Einstellung noch Gate verbieten es.
nudge-silent = Der Hook würde schweigen.
nudge-synthetic = Diese Nachricht stammt von der Umgebung und nicht von einer Person.
nudge-no-slices = Der Prompt sieht nach einer einzigen Aufgabe aus.
nudge-not-yaml = { $path } ist in Zeile { $line } kein gültiges YAML.
nudge-switched-off = { $key } in { $path } schaltet den Hinweis ab.
nudge-no-subagents = Die Umgebung hat keine bekannten Subagenten; siehe subagents.host_capabilities in { $path }.
nudge-gate = { $run } steht bei „{ $step }“; dort ist die Implementierung noch gesperrt.

## Swarms

allows-swarm = Der Supervisor darf die Arbeit der Worker behalten. Die Gates von AGDF-Runs bleiben, wie sie sind.
next-swarm = Der Supervisor schließt die Aufgabe ab. Du musst nichts weiter entscheiden.
about-discard = Nein sagen; Geschriebenes bleibt
about-keep = Freigeben und Ergebnisse behalten
why-workers-pending = In Arbeit: Noch nicht alle Worker haben berichtet.
fix-workers-pending = Das Gate öffnet sich, sobald jeder Auftrag ein Ergebnis hat, ob gelungen oder nicht.
why-swarm-malformed = Blockiert: Auf die Dateien des Schwarms ist so kein Verlass.
fix-swarm-malformed = Lass den Supervisor sie korrigieren; „gatecard swarm check“ auf dem Ordner nennt jeden Fehler.
page-overview = Worker und Ergebnisse
swarm-question = Wie entscheidest du über { $run }?
swarm-record = „{ $value }“ wird im Verlauf von gatecard eingetragen, für die angezeigten Dateien von { $run }.
swarm-approved = Du hast diese Ergebnisse freigegeben.
swarm-declined = Abgelehnt. Was die Worker geschrieben haben, liegt weiter auf der Platte.
swarm-decline-about = Der Supervisor soll die Ergebnisse nicht übernehmen. Was die Worker geschrieben haben, bleibt auf der Platte.
swarm-reported = { $count } von { $total }
swarm-unfinished = { $count ->
    [one] Ein Worker wurde nicht fertig.
   *[other] { $count } Worker wurden nicht fertig.
}
swarm-has-errors = { $count ->
    [one] Die Prüfung fand einen Konflikt oder Fehler.
   *[other] Die Prüfung fand { $count } Konflikte oder Fehler.
}
swarm-ticked = In task.md ist ein Kästchen abgehakt; das ist nie eine Freigabe.
swarm-waves = Wellen
swarm-wave = Welle { $number }: { $count } beauftragt
swarm-empty = Es gibt noch keinen Auftrag.
swarm-escalations = Eskalationen und Fehler
swarm-missing = Fehlende Ergebnisse
swarm-conflicts = Konflikte
swarm-problems = Fehler in den Dateien
swarm-warnings = Warnungen
swarm-results = Ergebnisse
swarm-state-done = fertig
swarm-state-stopped = gescheitert oder blockiert
swarm-state-blocked = blockiert
swarm-state-failed = gescheitert
swarm-remedy = Nötig: { $text }
swarm-state-escalated = eskaliert
swarm-state-missing = ohne Bericht
swarm-attempts = { $count } Versuche
swarm-unknown = In { $path } gibt es keinen Schwarm „{ $name }“.
swarm-name = Der Name von { $path } darf nur Buchstaben, Ziffern, „.“, „_“ und „-“ enthalten.
swarm-no-files = { $path } enthält keine JSON-Datei.
swarm-valid = Gültig. Aufträge: { $count }, ohne Ergebnis: { $missing }.
swarm-valid-alone = Für sich gültig. Prüfe den Ordner des Schwarms, um Ergebnisse mit ihren Aufträgen zu vergleichen.
swarm-conflict = Konflikt, über den die Person entscheidet: { $text }
swarm-invalid = { $count ->
    [one] Ungültig: ein Fehler.
   *[other] Ungültig: { $count } Fehler.
}
swarm-in-item = { $path }, Eintrag { $item }, { $field }: { $cause }
swarm-in-file = { $path }, { $field }: { $cause }
swarm-needs-object = Der Eintrag muss ein Objekt sein.
swarm-needs-text = Hier muss ein nicht leerer Text stehen.
swarm-needs-list = Hier muss eine Liste stehen.
swarm-needs-count = Hier muss eine ganze Zahl ab 1 stehen.
swarm-needs-tries = Hier muss eine ganze Zahl von 1 bis { $limit } stehen.
swarm-needs-one-of = Hier muss eines davon stehen: { $values }.
swarm-needs-empty = Beim Status { $status } muss es leer sein.
swarm-too-long = Es hat { $length } Zeichen; erlaubt sind { $limit }.
swarm-too-many = Eine Welle hat { $count } typisierte Aufträge; erlaubt sind { $limit }.
swarm-too-many-files = Es darf höchstens { $limit } Dateien nennen.
swarm-read-as-request = Ein typisiertes Ergebnis braucht diesen Schlüssel, notfalls leer; sonst wird der Eintrag als Auftrag gelesen.
swarm-no-agents = Es gibt keinen Ordner { $path }; der Agent lässt sich nicht prüfen.
swarm-routing = Das Register sieht dafür nicht { $agent } vor, sondern { $better }.
swarm-repeated = Die ID { $id } wird schon in { $path }, Eintrag { $item } verwendet.
swarm-no-request = Das Ergebnis gehört zu keinem Auftrag. Gib ihm dessen task_id.
swarm-other-worker = { $id } ging an „{ $asked }“, das Ergebnis stammt aber von „{ $worker }“.
swarm-over-tries = { $id } brauchte { $attempts } Versuche; erlaubt sind { $limit }.
swarm-outside = { $id } hat { $file } geändert; das steht nicht in seinen files_to_write.
swarm-overlap = { $id } und { $other } schreiben in derselben Welle beide { $file }.

## Lessons

pick-lesson = Welche Notiz soll eine Lektion werden?
lessons-title = Lektionen für { $gate }
lessons-every-gate = Lektionen für jedes Gate
lessons-more = { $count ->
    [0] (Taste { $key })
   *[other] (+{ $count }, Taste { $key })
}
lessons-about-votes = Hat eine Lektion so viele Stimmen gegen wie für sich, wird sie weder gezeigt noch dem Agenten gegeben.
lessons-kept = Als Lektion für { $gate } in { $path } aufgenommen.
lessons-no-note = Eine Notiz kann zur Lektion werden, sobald du sie mit Überarbeiten oder Ablehnen gesendet hast.
lessons-none-here = Für dieses Gate gibt es keine Lektion.
lessons-none = Es gibt noch keine Lektionen. Drücke in der Konsole { $key }, nachdem du eine Notiz gesendet hast, oder nutze „gatecard lessons add“.
lessons-votes = { $helpful } hilfreich, { $harmful } hinderlich
lessons-left-out = Ausgelassen, weil als hinderlich bewertet.
lessons-written = In { $path } steht jetzt:
lessons-removed = Aus { $path } entfernt:
lessons-similar = { $other } sagt fast dasselbe. Zusammenführen: gatecard lessons merge { $other } { $id }
lessons-pairs = { $count ->
    [one] Ein Paar sagt fast dasselbe: gatecard lessons merge
   *[other] { $count } Paare sagen fast dasselbe: gatecard lessons merge
}
lessons-no-pairs = Keine zwei Lektionen sagen fast dasselbe.
lessons-ask-merge = Die zweite in die erste übernehmen? Tippe { $word }, oder drücke nur Enter, um beide zu behalten.
lessons-merge-same = Nenne zwei verschiedene Lektionen.
lessons-merge-gates = Diese Lektionen gelten für verschiedene Gates; zusammengeführt fehlte sie einem davon.
lessons-empty-text = Eine Lektion braucht einen Text.
lessons-too-long = Eine Lektion hat höchstens { $limit } Zeichen. Kürze sie und füge sie mit „gatecard lessons add“ hinzu.
lessons-no-gate = „{ $name }“ ist kein Gate. Nenne UR, PRD, SD, TP, QA, UAT oder Swarm.
lessons-unknown = { $path } enthält keine Lektion { $id }. „gatecard lessons“ listet sie auf.
lessons-id-twice = Die Zeilen { $first } und { $second } von { $path } haben beide die ID { $id }. Gib einer eine andere Nummer.
lessons-malformed = Zeile { $line } von { $path } wird nicht als Lektion gelesen; die Form ist „[id] helpful=0 harmful=0 :: Text“.
lessons-symlink = { $path } oder sein Ordner ist ein symbolischer Link; gatecard schreibt dort nicht.
lessons-candidates = { $count ->
    [one] Ein Kandidat für Lektionen: gatecard lessons review
   *[other] { $count } Kandidaten für Lektionen: gatecard lessons review
}
lessons-queue-full = Die Warteschlange ist voll und nimmt erst wieder etwas auf, wenn du Kandidaten durchgehst.
lessons-no-candidates = Es wartet kein Kandidat. Der Hook sammelt sie, wenn er mit --lessons eingerichtet ist.
lessons-no-candidate = Es gibt keinen Kandidaten { $id }. „gatecard lessons review“ listet sie auf.
lessons-candidate =
    Kandidat { $id }
      Prompt:  { $task }
      Antwort: { $reply }
      Grund:   { $reason }
lessons-ask-wording = Tippe die Lektion („SD: …“ bindet sie an ein Gate), oder - zum Verwerfen, oder drücke nur Enter für später.
lessons-how-to-accept = Formuliere einen mit „gatecard lessons accept ID TEXT“ oder verwirf ihn mit „gatecard lessons drop ID“.
lessons-dropped = Kandidat { $id } wurde verworfen.
judge-empty = Es wurde nichts gesagt.
judge-missing = { $path } ist als Programm zum Beurteilen angegeben, lässt sich aber nicht starten.
judge-trivial = Der Prompt ist ein Gruß, eine einfache Frage oder die Bitte, etwas zu zeigen.
judge-only-read = Der Agent hat nichts geändert und nichts ausgeführt.
judge-worked = Der Agent hat Dateien geändert oder Befehle ausgeführt.
judge-doubt = Das Protokoll zeigt nicht, was der Agent getan hat.
judge-no-verdict = { $path } lieferte kein Urteil mit has_learning, confidence (0 bis 1), reason und einem bekannten learning_type.
judge-no-event = Die Standardeingabe enthält kein JSON-Objekt.
