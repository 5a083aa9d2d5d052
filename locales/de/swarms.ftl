## Swarms

allows-swarm = Der Supervisor darf die Arbeit der Worker behalten. Die Gates von AGDF-Runs bleiben, wie sie sind.
next-swarm = Der Supervisor schließt die Aufgabe ab. Dies ist das einzige Gate des Schwarms.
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
