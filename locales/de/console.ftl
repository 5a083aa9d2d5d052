## The console

window-title = { $count ->
    [0] gatecard · { $project }
   *[other] ({ $count }) gatecard · { $project }
}
alert-ready = { $gate } ist bereit für deine Entscheidung: { $title }
console-loading = Runs werden gelesen …
console-writes-unfinished = Der Datenträger hat nicht rechtzeitig geantwortet. Deine letzten Änderungen sind vielleicht nicht gespeichert.
console-waiting = { $count ->
    [0] nichts wartet
    [one] 1 wartet auf dich
   *[other] { $count } warten auf dich
}
console-too-small = Zu klein ({ $columns }×{ $rows }) für die Karte, deshalb wird keine Antwort angenommen. Vergrößere das Fenster oder drücke { $key } und nutze --plain.
console-tell-agent = Mit { $key } kopierst du die Nachricht für den Agenten.
console-agent-told = Der wartende Agent weiß Bescheid.
console-withheld = Du kannst das jetzt nicht freigeben.
console-copied = An die Zwischenablage des Terminals gesendet. Falls das Einfügen nichts ergibt, zeigt { $key } die Nachricht.
console-no-message = Zu diesem Run gibt es noch keine Entscheidung und damit keine Nachricht.
console-message-title = Nachricht für den Agenten
console-problem-title = Prüfung erforderlich
busy-checking = AGDF wird gefragt, ob dieses Gate bereit ist …
busy-preparing = AGDF bereitet seine Vorlage vor …
busy-writing = Deine Entscheidung wird eingetragen …
busy-quitting = gatecard endet, sobald deine Entscheidung eingetragen ist …
inbox-title = Eingang
inbox-pick = Über welchen Run möchtest du entscheiden?
inbox-more = ↓ { $count } weitere
inbox-polling = sucht jede Sekunde nach Änderungen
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
reader-no-file = Das geht in einem Dokument; { $key } listet sie auf.
reader-no-match = „{ $query }“ wurde nicht gefunden.
editor-unset = Setze VISUAL oder EDITOR auf den Editor, der Dokumente öffnen soll.
changes-old-unknown = gatecard hat den früheren Text nie gesehen und kann den Unterschied nicht zeigen. Vielleicht hat ihn die Versionsverwaltung.
details-notices = Bevor du entscheidest
details-findings = Was den Run blockiert
details-risks = Risiken, die der Agent nennt
details-evidence = Grenzen und fehlende Nachweise, die der Agent nennt
details-none = Keine.
details-revision = Revision { $number } ({ $id })
pick-outline = Gliederung
pick-document = Dokumente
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
confirm-prompt = Zum Freigeben tippe { $gate } und drücke { $key }.
confirm-empty = Das Feld ist leer. Tippe { $gate }, um freizugeben.
confirm-several-lines = Mehrere Zeilen kamen auf einmal an; nichts wurde freigegeben. Tippe nur den Namen des Gates.
confirm-wrong = Nichts wurde freigegeben. Tippe hinter dem Doppelpunkt genau { $gate }.
changes-none = Kein Dokument hat sich geändert, seit du diesen Run angesehen hast.
details-open-findings = Offene Befunde der Reviews
