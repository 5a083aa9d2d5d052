## Lessons

pick-lesson = Welche Notiz soll eine Lektion werden?
lessons-title = Lektionen für { $gate }
lessons-every-gate = Lektionen für jedes Gate
lessons-more = { $count ->
    [0] (Taste { $key })
   *[other] (+{ $count }, Taste { $key })
}
lessons-about-votes = Hat eine Lektion so viele Stimmen gegen wie für sich, wird sie weder gezeigt noch dem Agenten gegeben.
lessons-kept = Als Lektion für { $gate } in { $path } aufgenommen.
lessons-none-here = Für dieses Gate gibt es keine Lektion.
lessons-none = Es gibt noch keine Lektionen. Drücke in der Konsole { $key }, nachdem du eine Notiz gesendet hast, oder nutze „gatecard lessons add“.
lessons-votes = { $helpful } hilfreich, { $harmful } hinderlich
lessons-left-out = Ausgelassen, weil als hinderlich bewertet.
lessons-written = In { $path } steht jetzt:
lessons-removed = Aus { $path } entfernt:
lessons-similar = { $other } sagt fast dasselbe. Zusammenführen: gatecard lessons merge { $other } { $id }
lessons-pairs = { $count ->
    [one] Ein Paar sagt fast dasselbe: gatecard lessons merge
   *[other] { $count } Paare sagen fast dasselbe: gatecard lessons merge
}
lessons-no-pairs = Keine zwei Lektionen sagen fast dasselbe.
lessons-ask-merge = Die zweite in die erste übernehmen? Tippe { $word }, oder drücke nur Enter, um beide zu behalten.
lessons-merge-same = Nenne zwei verschiedene Lektionen.
lessons-merge-gates = Diese Lektionen gelten für verschiedene Gates; zusammengeführt fehlte sie einem davon.
lessons-empty-text = Eine Lektion braucht einen Text.
lessons-too-long = Eine Lektion hat höchstens { $limit } Zeichen. Kürze sie und füge sie mit „gatecard lessons add“ hinzu.
lessons-no-gate = „{ $name }“ ist kein Gate. Nenne UR, PRD, SD, TP, QA, UAT oder Swarm.
lessons-unknown = { $path } enthält keine Lektion { $id }. „gatecard lessons“ listet sie auf.
lessons-id-twice = Die Zeilen { $first } und { $second } von { $path } haben beide die ID { $id }. Gib einer eine andere Nummer.
lessons-malformed = Zeile { $line } von { $path } wird nicht als Lektion gelesen; die Form ist „[id] helpful=0 harmful=0 :: Text“.
lessons-symlink = { $path } oder sein Ordner ist ein symbolischer Link; gatecard schreibt dort nicht.
lessons-candidates = { $count ->
    [one] Ein Kandidat für Lektionen: gatecard lessons review
   *[other] { $count } Kandidaten für Lektionen: gatecard lessons review
}
lessons-queue-full = Die Warteschlange ist voll und nimmt erst wieder etwas auf, wenn du Kandidaten durchgehst.
lessons-no-candidates = Es wartet kein Kandidat. Der Hook sammelt sie, wenn er mit --lessons eingerichtet ist.
lessons-no-candidate = Es gibt keinen Kandidaten { $id }. „gatecard lessons review“ listet sie auf.
lessons-candidate =
    Kandidat { $id }
      Prompt:  { $task }
      Antwort: { $reply }
      Grund:   { $reason }
lessons-ask-wording = Tippe die Lektion („SD: …“ bindet sie an ein Gate), oder - zum Verwerfen, oder drücke nur Enter für später.
lessons-how-to-accept = Formuliere einen mit „gatecard lessons accept ID TEXT“ oder verwirf ihn mit „gatecard lessons drop ID“.
lessons-dropped = Kandidat { $id } wurde verworfen.
judge-empty = Es wurde nichts gesagt.
judge-missing = { $path } ist als Programm zum Beurteilen angegeben, lässt sich aber nicht starten.
judge-trivial = Der Prompt ist ein Gruß, eine einfache Frage oder die Bitte, etwas zu zeigen.
judge-only-read = Der Agent hat nichts geändert und nichts ausgeführt.
judge-worked = Der Agent hat Dateien geändert oder Befehle ausgeführt.
judge-doubt = Das Protokoll zeigt nicht, was der Agent getan hat.
judge-no-verdict = { $path } lieferte kein Urteil mit has_learning, confidence (0 bis 1), reason und einem bekannten learning_type.
judge-no-event = Die Standardeingabe enthält kein JSON-Objekt.
lessons-kept-general = Als Lektion in { $path } aufgenommen.
lessons-no-note = Eine Notiz kann zur Lektion werden. Schreibe oder sende zuerst eine.
