## Plain text

plain-because-asked = Nur Text, weil --plain angegeben ist.
plain-because-dumb = Nur Text, weil dieses Terminal kein Vollbild kann (TERM=dumb).
plain-because-redirected = Nur Text, weil die Ausgabe kein Terminal ist.
plain-because-failed = Nur Text, weil sich das Vollbild nicht starten ließ.
plain-because-no-terminal = Nur Text und keine Frage, weil eine Antwort nur am Terminal angenommen wird.
plain-warning = Achtung: { $text }
plain-pick = Tippe die Nummer eines Runs und drücke Enter.
plain-nothing-to-decide = In diesem Run gibt es jetzt nichts zu entscheiden.
plain-exact = Zum Freigeben tippe genau: { $value }
plain-unchanged = Noch ist nichts entschieden oder geändert.
plain-drafts = { $count ->
    [one] Deine ungesendete Notiz, die beim Überarbeiten oder Ablehnen mitgeht:
   *[other] Deine { $count } ungesendeten Notizen, die beim Überarbeiten oder Ablehnen mitgehen:
}
plain-note-not-kept = Deine Notiz ließ sich nicht als Entwurf speichern; wird diese Antwort nicht eingetragen, geht sie verloren.
plain-cancel-not-told = Ein Agent, der an diesem Gate wartet, hat nichts davon erfahren.
plain-pass-notes = Deine ungesendeten Notizen mit der Freigabe weitergeben? Tippe { $word } oder drücke nur Enter, um sie zu behalten.
plain-yes = ja
plain-no = nein
plain-changes = Geänderte Zeilen von { $file } (- vorher, + jetzt):
plain-more-changes = Weitere geänderte Zeilen: { $count }.
plain-message = Nachricht für den Agenten:
plain-agdf-not-asked = AGDF wurde noch nicht gefragt und kann dieses Gate noch zurückhalten.
plain-others = Für die anderen Antworten tippe überarbeiten, ablehnen oder abbrechen.
plain-read = lesen
plain-page = Zeile { $line } von { $count }. Weiter mit Enter, q beendet das Lesen.
plain-page-end = Ende von { $file }.
plain-how-to-read = Um { $file } zuerst hier zu lesen, tippe { $word }. Für Notizen zu Zeilen: { $note } 12-14 oder { $suggest } 12-14.
plain-how-to-walk = Um deine Notizen durchzugehen, tippe { $word }.
plain-note = Was soll sich ändern? Tippe eine Notiz oder füge sie ein und drücke Enter, oder drücke nur Enter.
plain-reason = Warum? Tippe einen Grund oder füge ihn ein und drücke Enter, oder drücke nur Enter.
plain-wording = Tippe den gewünschten Wortlaut oder füge ihn ein und drücke Enter.
plain-note-kept = Als Entwurf gespeichert.
plain-note-word = notiz
plain-notes = notizen
plain-suggest = vorschlag
plain-resolve = erledigen
plain-reopen = öffnen
plain-withdraw = zurückziehen
plain-walk = Tippe { $words }, drücke Enter, um sie so zu lassen, oder tippe q zum Aufhören.
plain-no-document = Dieses Gate hat kein Dokument für Notizen zu Zeilen. Überarbeiten nimmt eine allgemeine Notiz.
plain-which-lines = Nenne Zeilen von 1 bis { $count }, etwa „{ $word } 1“ oder „{ $word } 1-2“.
plain-send-drafts = Kein Gate ist bereit. Jetzt senden, ohne etwas zu entscheiden? Tippe { $word } oder drücke nur Enter, um sie zu behalten.
plain-drafts-sent = Der Agent bekommt sie mit der nächsten Nachricht.
plain-question-word = frage
plain-reply-word = antwort
plain-question = Deine Frage, die sofort hinausgeht:
plain-reply = Deine Antwort:
plain-question-sent = Deine Frage ist unterwegs. „{ $word }“ zeigt die Antwort, sobald sie da ist.
plain-how-to-ask = Um den Agenten zu fragen, ohne zu entscheiden, tippe „{ $word }“ oder „{ $word } 12-14“; um ihm zu antworten, „{ $reply } N2“.
plain-which-note = Nenne eine Notiz, die du gesendet hast, etwa „{ $word } N2“. „{ $notes }“ listet sie auf.
