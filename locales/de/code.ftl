## Der Code

page-code = Code
code-reading = Der Code wird gelesen…
code-summary = { $count ->
    [0] Kein Code ist geändert gegenüber { $base }.
    [one] Eine Codedatei ist geändert gegenüber { $base }.
   *[other] { $count } Codedateien sind geändert gegenüber { $base }.
}
base-named = { $id } (--base { $name })
base-picked = { $id }, deiner Wahl
base-merge = { $id }, der Merge-Basis mit { $branch }
base-plan = { $id }, dem Commit bei der Freigabe von TP
base-before-run = { $id }, dem Commit vor dem ersten des Runs
base-head = HEAD ({ $id }), da der Run nicht committet ist
base-empty = einem leeren Projekt, da kein Commit älter ist als der Run
base-recorded = { $id }
code-whole-checkout = Das sind alle Änderungen des Checkouts, gleich von welchem Run.
code-not-at-gate = Zurzeit ist keine Entscheidung an sie gebunden.
code-below-top = Das Repository beginnt bei { $path }; Änderungen außerhalb dieses Projekts gehören nicht dazu.
code-mark-unmentioned = in keinem Dokument
code-mark-unreported = von keinem Worker gemeldet
code-mark-viewed = gesehen
code-renamed = Umbenannt von { $from }.
code-executable = Die Datei ist jetzt ausführbar.
code-not-executable = Die Datei ist nicht mehr ausführbar.
code-empty = Die Datei ist leer.
code-was = Vorher: { $what }
code-is = Jetzt: { $what }
code-binary = eine Binärdatei mit { $bytes } Bytes.
code-too-long = { $bytes } Bytes, zu lang für die Anzeige.
code-huge = { $bytes } Bytes, zu groß zum Lesen. Vielleicht unverändert; gebunden sind Größe und Zeiten.
code-link = ein Link auf { $target }
code-repository = { $count ->
    [0] ein eigenes Repository, bei { $id }.
   *[other] ein eigenes Repository, bei { $id }. Geänderte Dateien darin, hier nicht gezeigt: { $count }.
}
code-new-repository = ein eigenes Repository ohne Commit. Dateien darin, hier nicht gezeigt: { $count }.
code-line-ends = Die Zeilenenden sind von { $old } zu { $new } geändert.
code-last-end-added = Die letzte Zeile hat ein Zeilenende bekommen.
code-last-end-removed = Die letzte Zeile hat ihr Zeilenende verloren.
code-unseen-bytes = Geändert sind Bytes, die die Zeilen nicht zeigen: Zeilenenden, eine Byte-Order-Mark oder solche, die kein UTF-8 sind.
code-same-lines = Die Zeilen sind gleich; geändert sind Modus, Zeilenenden oder ob es die Datei gibt.
code-no-texts = Der Unterschied lässt sich nicht zeigen: Es ist kein Text, oder gatecard hat den früheren nicht aufbewahrt.
code-names = { $more ->
    [0] { $names }
   *[other] { $names } und { $more } weitere
}
code-unbound = Der Code wird weder gezeigt noch gebunden.
code-unmentioned = Geändert und in keinem Dokument: { $files }.
code-unreported = Geändert und von keinem Worker gemeldet: { $files }.
code-ignore-list = Geändert, und kann andere Dateien verbergen: { $files }.
code-since-approval = Code wurde seit der Freigabe von { $gate } geändert: { $files }.
code-since-decision = Code wurde seit deiner letzten Entscheidung geändert: { $files }.
code-since-unknown = Was sich seit deiner Entscheidung am Code geändert hat, lässt sich nicht sagen.
code-qa-elsewhere = Die Freigabe von QA war hier an keinen Code gebunden; Änderungen seither sind unbekannt.
code-under-way = Gerade läuft „git { $command }“. Das Arbeitsverzeichnis wird gezeigt, wie es ist.
code-sparse = Dateien, die ein Sparse-Checkout auslässt und die nicht als gelöscht gelten: { $count }.
code-git-warned = Git konnte nicht alles auflisten: { $text }
code-lost = Der Code lässt sich nicht noch einmal lesen.
code-switched-off = Das liegt an --no-code.
code-no-repository = Das Projekt liegt in keinem Git-Repository.
code-no-git = Git ist nicht installiert oder nicht im PATH.
code-git-failed = Git ist gescheitert: { $text }
code-too-slow = Das Lesen dauert länger als { $seconds } Sekunden.
code-too-many-files = Das Projekt hat { $count } Dateien, die Grenze liegt bei { $limit }.
code-too-many-changes = { $count } Dateien sind neu oder geändert, die Grenze liegt bei { $limit }. Ein Eintrag in .gitignore oder eine spätere --base kann helfen.
code-too-deep = ein Repository, das zu tief in anderen liegt, um gelesen zu werden.
code-unknown-base = Git kennt keinen Commit „{ $name }“.
code-shallow = Der Klon ist zu flach für den Commit vor diesem Run. Hole mehr, oder nenne mit --base eine Basis.
code-project-ignored = Das Repository in { $path } ignoriert dieses Projekt.
code-object-missing = Inhalt, den dieser Klon nicht geholt hat.
code-since-approval-title = Code, der seit der Freigabe von { $gate } geändert wurde
code-since-decision-title = Code, der seit deiner letzten Entscheidung geändert wurde
code-while-open-title = Code, der geändert wurde, während diese Karte offen war
code-partly-viewed = Du hast { $viewed } der { $count } Codedateien als gesehen markiert.
code-viewed-count = { $viewed } von { $count } gesehen
code-only-here = Das geht im Code; { $key } zeigt ihn.
code-context = { $count ->
    [0] Nur die geänderten Zeilen.
   *[other] { $count } Zeilen um jede Änderung.
}
code-whole-files = Ganze Dateien.
pick-base = Den Code vergleichen mit
pick-base-automatic = Was gatecard selbst findet
record-others = Gebunden ist sie auch an { $files }.
record-code = { $count ->
    [0] Sie ist an den Code gebunden, der unverändert ist gegenüber { $base }.
    [one] Sie ist an eine Codedatei gebunden, geändert gegenüber { $base }.
   *[other] Sie ist an { $count } Codedateien gebunden, geändert gegenüber { $base }.
}
plain-code = Geänderter Code. Zum Lesen: { $command }
note-on-removed = { $place } (entfernt)
message-passage-removed = { $place } der früheren Fassung (entfernt)
code-undone = Per Commit geändert und nur im Arbeitsverzeichnis zurückgenommen: { $files }.
code-inner-repositories = In einem eigenen Repository geändert und nicht gezeigt: { $files }.
code-maybe-committed = Committete Arbeit ist gegenüber dieser Basis nicht zu sehen. Wähle im Code eine frühere, oder nutze --base.
code-never-seen = Der Code war in diesem Stand nicht auf dem Bildschirm.
