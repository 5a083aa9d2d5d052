## The demo

demo-label = Demo mit simuliertem Agenten
demo-guide = Drücke { $key }, lies das Dokument und entscheide darüber. Nichts hier ist echt.
demo-agent-answers = Der simulierte Agent antwortet gleich.
demo-agent-done = Der simulierte Agent hat seinen Teil getan.
demo-plain = Das ist eine Demo in einem Wegwerfprojekt. Der Agent ist simuliert, und nichts hier ist echt. Der Run wishlist führt durch alle sechs Gates; cancel beendet die Demo.
demo-revised = { $count ->
    [0] *Vom simulierten Agenten mit vorbereitetem Wortlaut überarbeitet.*
   *[other] *Vom simulierten Agenten überarbeitet, der keine Notizen lesen kann und vorbereiteten Wortlaut nutzt.*
}
demo-not-empty = { $path } ist nicht leer. Nenne für das Demoprojekt einen neuen oder leeren Ordner.
demo-kept = Das Demoprojekt ist angelegt. Öffne es mit: gatecard --dir { $path }
demo-reply-answer = Ich bin simuliert und kann deine Frage nicht lesen. Ein echter Agent antwortet hier und ändert keine Datei.
demo-reply-changed = Geändert, weil der alte Wortlaut das offen ließ.
demo-reply-reason = Ich habe das so gelassen, weil die freigegebenen Anforderungen es verlangen.
demo-reply-done = Erledigt.
demo-check = Zahlung
