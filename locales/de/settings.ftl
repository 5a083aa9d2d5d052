## Die Einstellungsdatei

settings-fault = { $path }, Zeile { $line }: { $cause }
settings-defaults = Es gelten die Vorgaben.
settings-in-project = { $path } liegt in einem Projekt, in das ein Agent schreiben kann. Verschiebe die Datei nach außerhalb.
settings-not-toml = Das ist kein gültiges TOML, oder ein Name ist doppelt gesetzt.
settings-unknown = Eine Einstellung „{ $name }“ gibt es nicht.
settings-wants-text = Hier muss ein Text in Anführungszeichen stehen.
settings-wants-switch = Hier muss true oder false stehen.
settings-wants-table = Das muss eine Tabelle sein, mit dem Namen in eckigen Klammern.
settings-unknown-colour = „{ $name }“ ist keine Farbe. Nimm einen Namen wie blue, eine Zahl bis 255 oder #rrggbb.
settings-unknown-action = Eine belegbare Aktion „{ $name }“ gibt es nicht.
settings-no-key = „{ $name }“ braucht mindestens eine Taste.
settings-unknown-key = „{ $key }“ ist keine belegbare Taste. Schreib sie wie x, ctrl-x, f2 oder tab.
settings-key-is-text = „{ $name }“ wirkt auch beim Tippen, darum kann „{ $key }“ nicht die Taste dafür sein.
settings-key-twice = Die Taste „{ $key }“ ist doppelt belegt: Sie bedeutet auch „{ $name }“. Gib auch dieser Aktion eine andere Taste.
settings-key-fixed = Die Taste „{ $key }“ ist doppelt belegt: Sie hat eine Bedeutung, die sich nicht ändern lässt.
settings-wants-words = Hier gehört eine Liste von Wörtern hin, etwa ["programm", "argument"].
notify-missing = Das notify_command { $path } fehlt oder liegt im Projekt.
notify-failed = Das notify_command { $path } ist fehlgeschlagen. { $text }
notify-slow = Das notify_command { $path } wurde nach { $seconds } Sekunden beendet.
notify-flood = Das notify_command { $path } wurde beendet, weil es zu viel ausgab.
alert-reply = Der Agent hat geantwortet: { $title }
settings-wants-checks = Jede Prüfung steht unter [[checks]], mit project, name und run.
settings-check-twice = Dieses Projekt hat schon eine Prüfung namens { $name }.
settings-wants-seconds = Hier gehört eine ganze Zahl von Sekunden hin.
