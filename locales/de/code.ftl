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
base-plan = { $id }, dem Commit vor der Freigabe von TP
base-before-run = { $id }, dem letzten Commit vor dem Run
base-head = HEAD ({ $id }), dem letzten Commit vor dem Run
base-empty = einem leeren Projekt, da kein Commit älter ist als der Run
base-recorded = { $id }
code-whole-checkout = Deine Entscheidung deckt alles ab, was Git committen würde, gleich von welchem Run.
code-not-at-gate = Keine Entscheidung deckt diese Änderungen jetzt ab.
code-mark-unmentioned = kein Dokument erwähnt sie
code-mark-unreported = von keinem Worker gemeldet
code-mark-viewed = gesehen
code-renamed = Umbenannt von { $from }.
code-executable = Die Datei ist jetzt ausführbar.
code-not-executable = Die Datei ist nicht mehr ausführbar.
code-empty = Die Datei ist leer.
code-was = Vorher: { $what }
code-is = Jetzt: { $what }
code-binary = eine Binärdatei mit { $bytes } Bytes ({ $id }).
code-too-long = { $bytes } Bytes, zu lang für die Anzeige ({ $id }).
code-link = ein Link auf { $target } ({ $id }).
code-repository = ein eigenes Repository, bei Commit { $id }.
code-line-ends = Die Zeilenenden sind von { $old } zu { $new } geändert.
code-last-end-added = Die letzte Zeile hat ein Zeilenende bekommen.
code-last-end-removed = Die letzte Zeile hat ihr Zeilenende verloren.
code-same-lines = Die Zeilen sind gleich; geändert sind Modus, Kodierung oder ob es die Datei gibt.
code-no-texts = Der Unterschied lässt sich nicht zeigen: Es ist kein Text, oder gatecard hat den früheren nicht aufbewahrt.
code-names = { $more ->
    [0] { $names }
   *[other] { $names } und { $more } weitere
}
code-unbound = Deine Entscheidung deckt den Code nicht ab, und er wird nicht gezeigt.
code-unmentioned = Geändert, obwohl kein Dokument des Runs es erwähnt: { $files }.
code-unreported = Geändert und von keinem Worker gemeldet: { $files }.
code-ignore-list = Geändert, und kann andere Dateien verbergen oder umwandeln: { $files }.
code-since-approval = Code wurde seit der Freigabe von { $gate } geändert: { $files }.
code-since-decision = Code wurde seit deiner letzten Entscheidung geändert: { $files }.
code-since-unknown = Was sich seit deiner Entscheidung am Code geändert hat, lässt sich nicht sagen.
code-qa-elsewhere = QA wurde nicht hier mit seinem Code freigegeben, deshalb kann gatecard nicht sagen, was sich seitdem geändert hat.
code-under-way = Gerade läuft „git { $command }“. Das Arbeitsverzeichnis wird gezeigt, wie es ist.
code-sparse = Dateien, die ein Sparse-Checkout auslässt und die nicht als gelöscht gelten: { $count }.
code-git-warned = Git konnte nicht alles auflisten: „{ $text }“
code-lost = Der Code lässt sich nicht noch einmal lesen.
code-switched-off = Das liegt an --no-code oder an code = false in den Einstellungen.
code-no-repository = Das Projekt liegt in keinem Git-Repository.
code-no-git = Git ist nicht installiert oder nicht im PATH.
code-git-failed = Git ist gescheitert: „{ $text }“ Behebe das; git status und git fsck sagen mehr.
code-too-slow = Git hat in { $seconds } Sekunden nicht geantwortet. Prüfe, ob git status antwortet.
code-too-many-files = Das Repository hat { $count } Dateien, die Grenze liegt bei { $limit }.
code-too-many-changes = { $count } Dateien sind neu oder geändert, die Grenze liegt bei { $limit }. Ein Eintrag in .gitignore oder eine spätere --base kann helfen.
code-too-deep = { $path } liegt in mehr als { $limit } anderen Repositorys. Verschiebe es, oder lass Git es ignorieren.
code-unknown-base = Git kennt keinen Commit „{ $name }“.
code-shallow = Der Klon ist zu flach für den Commit vor diesem Run. Führe git fetch --unshallow aus.
code-project-ignored = Das Repository in { $path } ignoriert dieses Projekt. Nimm das Projekt dort auf, oder gib ihm ein eigenes Repository.
code-object-missing = Diesem Klon fehlt das Objekt { $id }. Hole es, wie git diff gegen die Basis es tut.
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
code-never-seen = Der Code war in diesem Stand nicht auf dem Bildschirm.
code-crlf = Die Zeilen enden mit CRLF.
code-last-end-missing = Die letzte Zeile hat kein Zeilenende.
code-encoding = Die Datei ist in { $name } geschrieben.
code-encoding-changed = Die Kodierung ist von { $old } zu { $new } geändert.
notation-indented = Die geänderten Zeilen sind mit Tabs eingerückt.
notation-tab = → ist ein Tab.
notation-trailing = · ist ein Leerzeichen am Zeilenende.
notation-return = ␍ ist ein Wagenrücklauf.
notation-byte = \xNN ist ein Byte, das kein UTF-8 ist.
notation-character = <U+NNNN> ist ein Zeichen, das man nicht sieht.
code-lfs = in Git LFS gespeichert. Das ist der Inhalt.
code-filtered = die Bytes der Datei. Git speichert, was der Filter „{ $filter }“ daraus macht.
code-exact-name = Der genaue Name ist { $name }.
code-file-count = { $count ->
    [one] eine Datei
   *[other] { $count } Dateien
}
code-committed-title = Andere Fassungen im letzten Commit
code-committed-about = Ein Push würde sie ausliefern. Jede wird mit der Datei verglichen, wie sie jetzt ist.
code-staged-title = Andere Fassungen im Index
code-staged-about = Ein Commit würde sie übernehmen. Jede wird mit der Datei verglichen, wie sie jetzt ist.
code-kept-out-title = Aus Git herausgehalten
code-kept-out-about = Git committet diese nicht so, wie sie auf der Platte liegen; sie werden nicht freigegeben.
code-of-the-gate = Geändert, und kann beeinflussen, wie Arbeit freigegeben wird: { $files }.
code-other-versions = Eine andere Fassung ist committet oder im Index und könnte gepusht werden: { $files }.
code-kept-out = Aus Git herausgehalten: { $files }.
code-unfiltered = Git schickt diese durch einen Filter. Nimm sie in den Index, um zu sehen, was committet wird: { $files }.
code-not-shown = Geändert, aber zu lang zum Zeigen oder kein Text mehr: { $files }.
code-renames-unpaired = Zu viele Dateien sind neu und gelöscht, um alle Umbenennungen zu erkennen.
code-withheld = Der Code lässt sich nicht lesen.
code-way-out = Um ohne den Code freizugeben, starte gatecard mit --no-code.
code-repository-gone = Das Projekt lag in einem Git-Repository, das nun fehlt. Stelle sein .git wieder her.
code-git-garbled = Git hat eine Liste geliefert, die gatecard nicht versteht. Versuche eine andere Version von Git.
code-git-too-old = Git { $version } ist zu alt. Installiere { $oldest } oder neuer.
code-odd-name = Das Repository nennt den Pfad „{ $path }“, den Git nicht auschecken würde. Entferne ihn aus dem Commit oder dem Index.
code-changing = { $path } ändert sich ständig beim Lesen. Beende, was die Datei schreibt, oder lass Git sie ignorieren.
code-make-readable = Mach es lesbar, oder lass Git es ignorieren.
code-too-large = Mit { $path } sind die Dateien größer als { $limit } GiB. Lass Git ignorieren, was zu groß ist.
code-too-much-text = Die geänderten Texte sind größer als { $limit } MiB. Ein Eintrag in .gitignore oder eine spätere --base kann helfen.
code-object-corrupt = Das Objekt { $id } enthält nicht, was seine Id besagt. git fsck sagt mehr.
base-before-own = { $id }, dem Stand von { $branch } vor der Arbeit hier
code-no-merge-base = „{ $name }“ und HEAD haben hier keinen gemeinsamen Commit. Hole mehr, oder nenne eine andere Basis.
code-left-out = { $count ->
    [one] Diese Basis lässt Änderungen an einer Datei aus. Eine Freigabe gilt auch für sie.
   *[other] Diese Basis lässt Änderungen an { $count } Dateien aus. Eine Freigabe gilt auch für sie.
}
code-left-out-unknown = Was diese Basis auslässt, lässt sich nicht sagen.
code-taken-back-title = Zurückgenommen
code-taken-back-about = Sie sind wie in der Basis. Ein Standard-Branch hat sie seither geändert, und das machen sie rückgängig.
code-taken-back = Nimmt Änderungen zurück, die ein Standard-Branch hat: { $files }.
code-both = Vorher und jetzt: { $what }
code-lfs-pointer = in Git LFS gespeichert, und kein Text oder nicht geholt. Das ist der Zeiger.
code-partial-clone = Git ist gescheitert: „{ $text }“ Diesem partiellen Klon fehlt, was die Prüfung braucht; klone ohne --filter.
code-not-kept = eine Fassung, die gatecard nicht aufbewahrt hat.
code-rebased = { $count ->
    [one] Rebase auf { $id }, mit einer Datei von dort.
   *[other] Rebase auf { $id }, mit { $count } Dateien von dort.
}
fold-unchanged = { $count ->
    [one] eine unveränderte Zeile
   *[other] { $count } unveränderte Zeilen
}
fold-layout = { $unchanged ->
    [0] { $count } Zeilen nur neu formatiert
   *[other] { $count } Zeilen nur neu formatiert, { $unchanged } unverändert
}
fold-in-file = { $path }:{ $line }
fold-in-line = Zeile { $line }
fold-moved-here = { $count ->
    [one] eine Zeile von { $place } hierher verschoben
   *[other] { $count } Zeilen von { $place } hierher verschoben
}
fold-moved-away = { $count ->
    [one] eine Zeile nach { $place } verschoben
   *[other] { $count } Zeilen nach { $place } verschoben
}
fold-counts = { $count ->
    [0] Keine geänderte Zeile zu lesen
    [one] Eine geänderte Zeile zu lesen
   *[other] { $count } geänderte Zeilen zu lesen
}. Eingeklappt: { $folded }.
fold-count-layout = { $count } nur formatiert
fold-count-moved = { $count } verschoben
fold-count-generated = { $count } generiert
fold-count-both = { $one }, { $other }
code-mark-generated = generiert
code-mark-lock-file = Lock-Datei
code-mark-minified = minifiziert
code-mark-to-read = { $count ->
    [0] nichts zu lesen
   *[other] { $count } zu lesen
}
code-minified = Minifiziert und deshalb eingeklappt: { $files }.
code-since-review = { $count ->
    [0] Seit deiner letzten Prüfung hat sich keine Datei geändert.
    [one] Seit deiner letzten Prüfung hat sich eine Datei geändert.
   *[other] Seit deiner letzten Prüfung haben sich { $count } Dateien geändert.
}
code-part-of-whole = Eine Freigabe gilt für die ganze Änderung: { $count ->
    [one] eine Datei
   *[other] { $count } Dateien
}.
code-one-commit = Der Commit { $id } ändert { $count ->
    [one] eine Datei
   *[other] { $count } Dateien
}. Seine Nachricht:
page-code-since = Code seit deiner letzten Prüfung
page-code-commit = Commit { $id }
pick-scope = Ansehen
pick-scope-whole = Die ganze Änderung
pick-scope-since = Was sich seit deiner letzten Prüfung geändert hat
code-all-viewed = Keine ungesehene Datei hat noch Zeilen zu lesen.
plain-code-since = Nur das Neue seit deiner letzten Prüfung: { $command }
files-in-no-task = In keiner Aufgabe
files-no-tasks = Der Plan nennt keine Aufgaben.
code-mark-moved = nur verschoben
code-size = Zeilen: +{ $added } −{ $removed }.
