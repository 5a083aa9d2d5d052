## Pictures

show-size = „{ $size }“ ist keine brauchbare Größe. Gib Spalten und Zeilen an, etwa 100x30, höchstens { $largest }.
show-extension = { $path } muss auf .svg oder .png enden.
show-no-png = { $path } lässt sich nicht schreiben, weil dieses gatecard ohne das Feature png gebaut wurde. Wähle einen Namen, der auf .svg endet, oder installiere gatecard mit den Standard-Features.
file-in-agdf = { $path } liegt in .agdf, das nur eine Freigabe ändern darf. Wähle einen anderen Ordner.
