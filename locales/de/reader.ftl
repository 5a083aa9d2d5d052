## Die Leseansicht

reader-no-path = In dieser Zeile steht kein Link, kein Pfad und keine Kennung.
reader-no-further = In dieser Richtung gibt es keinen weiteren Abschnitt.
reader-no-lines = Das ist keine Zeile einer Datei.
reader-copied = { $address } wurde an die Zwischenablage des Terminals geschickt.
reader-match = „{ $query }“ { $number } von { $count }
reader-warnings = { $count ->
    [one] 1 Warnung ({ $key })
   *[other] { $count } Warnungen ({ $key })
}
link-not-a-file = { $target } liegt außerhalb des Projekts. gatecard öffnet nur dessen Dateien.
pick-target = Gehe zu
changes-same-text = Die Wörter sind dieselben wie zuvor; nur der Umbruch oder die Zeilenenden sind anders.
confirm-never-seen = { $file } war nicht zu sehen, seit du diesen Run geöffnet hast.
confirm-partly-seen = { $file } war nur zum Teil zu sehen: { $seen } von { $all } Textzeilen.
reader-file-changed = { $file } wurde auf der Platte geändert. Du siehst den neuen Stand.
reader-loading = wird gesetzt …
picture-size = { $width } × { $height } Pixel
picture-broken = { $path } lässt sich nicht zeichnen: Die Datei ist beschädigt oder kein Bild im Format PNG, JPEG, GIF oder WebP.
picture-too-large = { $path } lässt sich nicht zeichnen: Die Pixel bräuchten mehr als { $limit } MiB.
picture-binary = { $path } ist weder Text noch Bild und wird deshalb nicht gezeigt. Die Größe in Bytes ist { $bytes }.
reader-url-copied = An die Zwischenablage des Terminals gesendet: { $url }
