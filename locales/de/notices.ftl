## Beside the card

writer-chat = Du kannst auch „{ $value }“ im Chat des Agenten senden.
writer-legacy = Dieser alte Einzeldatei-Run ist hier nur lesbar: Sende „{ $value }“ im Chat des Agenten oder lass ihn den Run mit „agdf run-migrate“ umstellen.
writer-version-3 = Kein veröffentlichtes AGDF kann einen Run der Version 3 freigeben: Sende „{ $value }“ im Chat des Agenten.
writer-upgraded = Dieser Run stammt von einem älteren AGDF als dem des Projekts. Lass den Agenten ihn mit „agdf run-recovery“ umstellen; das setzt seine Freigaben zurück.
writer-check-failed = Die Gate-Prüfung von AGDF lieferte kein Ergebnis.
foresee-chain = AGDF blockiert den Run gleich nach dieser Freigabe, bis der Agent „{ $row }“ samt Beleg in der Artefact Chain ergänzt.
foresee-projection = AGDF blockiert gleich nach dieser Freigabe alle Runs, bis „agdf run-render-legacy --run { $run }“ die Datei AGDF_RUN.md erneuert.
foresee-files = AGDF blockiert den Run, bis der Agent in { $path } Folgendes anlegt: { $files }.
hint-spelling = In { $path } steht „{ $written }“, was AGDF nicht zählt; es muss genau „{ $word }“ heißen.
notice-hidden = { $count ->
    [one] { $file } enthält ein unsichtbares oder Steuerzeichen, angezeigt als <U+…>.
   *[other] { $file } enthält { $count } unsichtbare oder Steuerzeichen, angezeigt als <U+…>.
}
notice-empty = { $file } ist leer.
notice-marked = Der Run selbst führt { $what } mit dem Status „{ $status }“.
notice-evidence = { $more ->
    [0] Laut Run fehlt ein Beleg: „{ $text }“
    [one] Laut Run fehlen Belege: „{ $text }“ und ein weiterer.
   *[other] Laut Run fehlen Belege: „{ $text }“ und { $more } weitere.
}
notice-recorded = In AGDF zurückgegeben mit dem Kommentar: { $text }
notice-drafts = { $count ->
    [one] Du hast eine ungesendete Notiz.
   *[other] Du hast { $count } ungesendete Notizen.
}
notice-more = { $count ->
    [0] (Taste { $key })
   *[other] (+{ $count }, Taste { $key })
}
changed-since-approval = { $file } hat sich seit der Freigabe von { $gate } geändert.
changed-since-decision = { $file } hat sich seit deiner letzten Entscheidung geändert.
changed-since-seen = { $file } hat sich geändert, seit du es angesehen hast.
changed-while-open = { $more ->
    [0] { $file } hat sich bei offener Karte geändert.
    [one] { $file } und eine weitere Datei haben sich bei offener Karte geändert.
   *[other] { $file } und { $more } weitere Dateien haben sich bei offener Karte geändert.
}
changed-take-up = Zum Freigeben sieh die Änderungen mit { $changes } an oder drücke erst { $key }.
changed-by-rebase = Der Code wurde auf eine neue Basis gesetzt, während diese Karte offen war. Die Änderung selbst ist dieselbe.
report-findings = { $more ->
    [0] Offener Befund: „{ $text }“
   *[other] Offener Befund: „{ $text }“ und { $more } weitere
}
report-limits = { $more ->
    [0] Grenzen, laut Agent: „{ $text }“
   *[other] Grenzen, laut Agent: „{ $text }“ und { $more } weitere
}
report-risks = { $more ->
    [0] Risiken, laut Agent: „{ $text }“
   *[other] Risiken, laut Agent: „{ $text }“ und { $more } weitere
}
