## Help for the command line

command = Die Gates eines AGDF-Runs prüfen und entscheiden. Ohne Befehl öffnet sich die Konsole.
command-ask = Eine Entscheidung zu einem Run treffen und mit ihrem Ergebnis enden
command-status = Die Runs und ihren Stand auflisten
command-show = Die Karte ausgeben oder einen Bildschirm als SVG oder PNG zeichnen
command-log = Den Verlauf der Entscheidungen zeigen
command-demo = gatecard an einem Wegwerfprojekt mit simuliertem Agenten ausprobieren
command-wait = Auf die Entscheidung am Gate warten und die Nachricht für den Agenten ausgeben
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
      gatecard hook install              den Agenten deine Entscheidungen hören lassen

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
option-keep = Das Demoprojekt nur in diesen Ordner schreiben und dort lassen
option-shell = Die Shell
option-swarm = Ein Schwarm statt eines Runs
option-timeout = Nach dieser Zeit mit Exit-Code 14 aufgeben (Standard: nie)
option-next = Auf eine neue Entscheidung warten, auch wenn diese Fassung zurückgegeben wurde
option-nudge = Subagenten vorschlagen, wenn ein Prompt mehrere Teile hat
option-lessons = Wortwechsel, die eine Lektion enthalten könnten, als Kandidaten sammeln
option-judge = Ein Programm, das jeden Wortwechsel anstelle der Regeln beurteilt
option-wait = Wie lange ein angehaltener Agent auf die Entscheidung wartet. Ein installierter Hook wartet bis zu einem Tag
option-host = Der Host des Agenten (Standard: alle gefundenen, in deinen eigenen Einstellungen)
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
option-screen = Die Ansicht, die gezeigt wird
option-base = Der Commit, mit dem der Code verglichen wird (sonst: selbst gefunden)
option-no-code = Den Code weder zeigen noch binden
show-no-json = Nur --screen changes, trace, notes, code und agent lassen sich als JSON ausgeben.
command-hook = Ein Ereignis vom Host eines Agenten aus der Standardeingabe beantworten
command-hook-install = Den Hook mit den genannten Optionen in die Einstellungen eines Hosts eintragen
command-hook-uninstall = Den Hook aus den Einstellungen eines Hosts entfernen
option-user = In deinen eigenen Einstellungen, für jedes Projekt; still, wo es keinen Run gibt
option-local = In den Einstellungen des Projekts, die nicht committet werden (Claude Code)
option-named-host = Der Host, der diese Zeile ausführt
option-event = Das Ereignis, falls die Eingabe des Hosts es nicht nennt
command-adopt = Verlauf und Notizen eines verschobenen oder neu geklonten Projekts übernehmen
option-folder = Der Zustandsordner, den die Karte oder doctor nennt, oder der alte Pfad des Projekts
command-reply = Als Agent auf eine Notiz antworten
option-number = Die Nummer der Notiz, etwa N2
option-reply = Was getan wurde, oder die Antwort
option-questions = Auch bei einer Frage der Person zurückkehren, mit Exit-Code 18
option-notify = Die Standardeingabe an das notify_command weitergeben
option-since-review = Nur den Code zeigen, der sich seit deiner letzten Prüfung geändert hat
option-commit = Nur den Code dieses Commits zeigen, mit seiner Nachricht
show-scope-is-code = --since-review und --commit gehen nur mit --screen code.
command-check = Deine eigenen Prüfungen mit dem jetzigen Code ausführen
option-check-name = Nur die Prüfung mit diesem Namen ausführen
