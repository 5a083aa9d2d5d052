## The message for the agent

note-on-line = { $path }, Zeile { $line }:
note-on-section = { $path }, Abschnitt ab Zeile { $line }:
note-general = Allgemeine Notiz:
message-run = Run { $run }, Gate { $gate }
message-swarm = Schwarm { $name }
message-approve = { $subject }: freigegeben. Die Freigabe steht im Run; trage sie nicht noch einmal ein.
message-revise = { $subject }: nicht freigegeben, Überarbeitung verlangt.
message-decline = { $subject }: abgelehnt.
message-cancel = { $subject }: ohne Entscheidung geschlossen.
message-timeout = { $subject }: noch keine Entscheidung.
message-timeout-next = Das Gate ist weiter geschlossen. Warte erneut oder halte an.
message-approve-swarm = { $subject }: freigegeben, mit den Ergebnissen, wie sie jetzt sind.
message-next-swarm = Behalte sie und schließe die Aufgabe ab. Damit ist kein Gate eines AGDF-Runs freigegeben.
message-revise-swarm = Beauftrage die Worker gemäß den Notizen neu, speichere ihre Ergebnisse und halte wieder an diesem Gate.
message-decline-swarm = Übernimm die Ergebnisse nicht. Nichts wurde rückgängig gemacht: Nenne die geänderten Dateien und warte auf Anweisungen.
note-on-task = Aufgabe { $id }:
message-revise-next = Überarbeite das Dokument gemäß den Notizen, aktualisiere den Run und halte wieder an diesem Gate.
message-revise-ask = Es gibt keine Notiz: Frage nach, was sich ändern soll, und bleibe an diesem Gate.
message-decline-next = Setze diesen Run nicht fort. Warte auf Anweisungen.
message-cancel-next = Das Gate ist weiter geschlossen. Warte auf Anweisungen.
message-next-ur = Führe die Gate-Prüfung von AGDF aus und dann die Brownfield-Prüfung. Implementiere noch nicht.
message-next-prd = Führe die Gate-Prüfung von AGDF aus, entwirf dann das SD und halte für dessen Freigabe an.
message-next-sd = Führe die Gate-Prüfung von AGDF aus, entwirf dann den TP und halte für dessen Freigabe an.
message-next-tp = Führe die Gate-Prüfung von AGDF aus, dann die Brownfield-Analyse, und implementiere, wenn sie besteht.
message-next-qa = Führe die Gate-Prüfung von AGDF aus, bereite dann die UAT vor und halte für deren Freigabe an.
message-next-uat = Führe die Gate-Prüfung von AGDF aus und schreibe dann den Lieferbericht. Kein Commit, Push oder Release ohne Auftrag.
