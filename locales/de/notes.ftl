## Notizen

note-on-line = { $path }, Zeile { $line }
note-on-lines = { $path }, Zeilen { $line }-{ $last }
note-on-section = { $path }, Abschnitt ab Zeile { $line }
note-on-file = { $path }, als Ganzes
note-on-task = Aufgabe { $id }
note-general = Allgemeine Notiz
note-reach-lines = Zeilen { $line }-{ $last }
note-reach-section = zu diesem Abschnitt
note-reach-file = zu dieser Datei
note-is-draft = nicht gesendet
note-is-unheard = offen, noch nicht zugestellt
note-is-heard = offen, zugestellt
note-is-resolved = erledigt
note-passage-unchanged = Stelle unverändert
note-passage-changed = Stelle geändert
note-passage-gone = Stelle entfernt
note-suggests-removal = Vorschlag: die Stelle entfernen.
note-more-changes = … und { $count } weitere Zeilen mit Änderungen
notice-round = { $count ->
    [0] Dies ist Runde { $round }.
    [one] Dies ist Runde { $round }, und eine Notiz ist offen.
   *[other] Dies ist Runde { $round }, und { $count } Notizen sind offen.
}
notice-open = { $count ->
    [one] Eine Notiz ist offen.
   *[other] { $count } Notizen sind offen.
}
notice-none-heard = { $count ->
    [one] Sie hat den Agenten noch nicht erreicht.
   *[other] Sie haben den Agenten noch nicht erreicht.
}
notice-unheard = Noch nicht beim Agenten: { $count }.
notes-none = Dieser Run hat keine Notizen.
notes-none-to-send = Es gibt keine ungesendete Notiz.
notes-heard-already = Diese Notiz ist schon beim Agenten und bleibt, wie sie ist. Erledige sie oder schreibe eine neue.
notes-more = … und { $count } weitere.
notes-not-saved = Deine Notiz ließ sich nicht speichern und steht nur in dieser Konsole.
notes-unsaved-title = { $count ->
    [one] Eine Notiz ließ sich nicht speichern
   *[other] { $count } Notizen ließen sich nicht speichern
}
notes-unsaved-keys = Was nicht gespeichert ist, geht beim Verlassen verloren. Mit { $yes } gehst du trotzdem, mit { $no } bleibst du und kannst es senden.
notes-unsaved-pass = Nicht alle ließen sich speichern. Diese gehen mit dem Ende der Konsole verloren, wenn du sie nicht mitgibst.
notes-withdraw-title = Diese Notiz zurückziehen?
notes-withdraw-keys = Der Agent bekommt sie dann nicht. Mit { $yes } ziehst du sie zurück, mit { $no } behältst du sie.
notes-send-title = Notizen senden
notes-send-about = Kein Gate ist bereit, also entscheidet das nichts. Der Agent bekommt deine Notizen mit der nächsten Nachricht.
notes-send-prompt = Eine allgemeine Notiz, wenn du magst. { $key } sendet.
notes-sent = { $count ->
    [one] Deine Notiz geht mit der nächsten Nachricht hinaus. Mit { $key } kopierst du diese jetzt.
   *[other] Deine { $count } Notizen gehen mit der nächsten Nachricht hinaus. Mit { $key } kopierst du diese jetzt.
}
notes-approval-closes = { $count ->
    [one] Eine Notiz ist noch offen. Die Freigabe schließt sie:
   *[other] { $count } Notizen sind noch offen. Die Freigabe schließt sie:
}
notes-choose-first = Setze zuerst den Cursor auf eine Notiz. { $key } listet sie auf.
notes-still-draft = Diese Notiz ist noch nicht gesendet. { $key } zieht sie zurück.
notes-suggest-where = Um einen Wortlaut vorzuschlagen, setze den Cursor beim Lesen auf eine Stelle.
note-suggestion-prompt = Ändere diese Kopie in den gewünschten Wortlaut. Er wird beim Tippen gespeichert.
page-notes = Notizen
inbox-round = Runde { $round }
inbox-notes = { $count ->
    [one] 1 Notiz
   *[other] { $count } Notizen
}
walk-done = { $count ->
    [0] Alle Notizen sind erledigt.
    [one] Eine Notiz bleibt offen. Das nächste Überarbeiten nimmt sie mit.
   *[other] { $count } Notizen bleiben offen. Das nächste Überarbeiten nimmt sie mit.
}
card-revised = Die Überarbeitung ist da.
walk-how = { $resolve } erledigt eine Notiz, { $keep } lässt sie offen. Vor der Freigabe drücke { $take_up }.
notes-go-with-revise = An einem bereiten Gate gehen Notizen mit Überarbeiten ({ $key }) hinaus.
note-formerly = Früher { $place }
note-number = { $number }
agent-label = Agent
reply-more = … { $count } weitere Zeilen in der Liste der Notizen
reply-unheard = Der Agent hat diese Antwort noch nicht erhalten.
reply-passage-unchanged = Der Agent hat geantwortet, aber die Stelle ist unverändert.
note-is-answered = offen, beantwortet
card-replied = Unverändert: Der Agent hat nur geantwortet.
inbox-replied = der Agent hat geantwortet
reply-unknown = Keine Notiz hat hier die Nummer { $number }. „gatecard show --screen notes“ listet sie auf.
reply-several = Mehrere Runs haben eine Notiz { $number }: { $runs }. Nenne einen mit --run.
reply-empty = Die Antwort ist leer.
reply-kept = Die Antwort steht unter { $number } von { $run }.
question-prompt = Deine Frage. { $key } stellt sie sofort; das Gate bleibt, wie es ist.
reply-prompt = Deine Antwort. Sie geht mit dem nächsten Überarbeiten mit.
reply-is-draft = deine Antwort, nicht gesendet
question-asked = Der Agent hat deine Frage. Seine Antwort erscheint darunter.
question-waits = Kein Agent wartet, deshalb geht deine Frage mit deinem nächsten Prompt mit. { $key } kopiert sie jetzt.
reply-arrived = Der Agent hat geantwortet.
page-agent = Letzte Nachricht des Agenten
agent-said-nothing = Kein Agent hat mit dem Hook von gatecard an diesem Run angehalten.
agent-said-at = Das sagte der Agent am { $time }. gatecard hat nichts davon geprüft.
agent-said-more = Sie war zu lang: In der Mitte fehlen { $count } Bytes.
agent-more = … { $key } zeigt alles
plain-agent-more = Vollständig: { $command }
notice-not-waiting = Der Agent wartet nicht mehr. Er hört mit deinem nächsten Prompt von dir.
notice-answering = Der Agent hat deine Frage und noch nicht geantwortet.
notice-questions = { $count ->
    [one] Der Agent überlässt dir eine Frage.
   *[other] Der Agent überlässt dir { $count } Fragen.
}
notice-question-section = { $file } hat einen Abschnitt „{ $title }“, in Zeile { $line }.
questions-none = Keine Frage des Agenten ist ohne deine Antwort.
questions-left = Offene Frage { $number } von { $count }. Deine Antwort wird eine Notiz; { $key } führt weiter.
plain-open-decision = Offen, in Zeile { $line }: { $text }
reply-where = { $key } listet die Notizen auf.
questions-section = Geh zu jeder Frage in diesem Abschnitt und beantworte sie mit { $key }.
note-changed-elsewhere = Stelle unverändert, Datei an anderer Stelle geändert
reply-changed-elsewhere = Die Datei hat sich an anderer Stelle geändert.
answers-as-suggested = Die neue Fassung ist genau die alte mit deinen Vorschlägen.
answers-unasked = { $count ->
    [0] Geändert ist nur bei deinen Notizen etwas.
   *[other] Änderungen, um die keine Notiz bat: { $count } von { $all }.
}
answers-no-note = von keiner Notiz erbeten
answers-and-more = und mehr, das keine Notiz erbat
revise-undoes = Eine Änderung bei UAT hebt die Freigaben von TP und QA, die Tests und die Reviews auf. Der Agent zeigt dir, was sie aufhebt, und bittet dich in seinem Chat um eine Bestätigung.
