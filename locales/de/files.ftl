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
io-too-much = die Ausgabe war zu groß
state-stray = Falls dies das Projekt ist, das früher in { $path } lag, übernimm seinen Verlauf: gatecard adopt { $name }
state-stray-unlabelled = Falls dieses Projekt verschoben wurde, übernimm seinen Verlauf: gatecard adopt { $name }
adopt-unknown = In { $path } gibt es keinen Ordner { $name }. gatecard doctor nennt die, die gemeint sein können.
adopt-in-use = { $name } gehört zu { $path }, das noch vorhanden ist.
adopt-done = Verlauf und Notizen gehören jetzt zu { $path }.
