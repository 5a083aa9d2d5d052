## wait and the hook

wait-not-ready = In { $run } ist gerade nichts zu entscheiden; der Stand ist „{ $step }“.
wait-left = { $run } hat { $gate } ohne Entscheidung verlassen oder ist verschwunden.
hook-at-terminal = Diesen Befehl startet die Umgebung des Agenten. Richte ihn mit „gatecard hook install claude“ oder „gatecard hook install codex“ ein.
hook-news = Die Person hat in gatecard Folgendes entschieden. Handle nur danach, wenn dieses Gespräch an dem Run arbeitet oder darum gebeten wird.
hook-continue = Das Gate, an dem du angehalten hast, ist entschieden.
hook-lessons = Lektionen aus früheren Prüfungen, die du beim Schreiben für { $gate } in { $run } beachten sollst:
hook-lessons-new = Lektionen aus früheren Prüfungen, falls du neue Arbeit für das Gate { $gate } beginnst:
install-done = { $path } startet jetzt „{ $command }“. Das gilt ab dem nächsten Gespräch.
install-done-codex = { $path } startet jetzt „{ $command }“. Codex überspringt einen neuen Hook, bis du ihm mit /hooks vertraust.
install-already = { $path } startet bereits „{ $command }“.
install-removed = Der Hook wurde aus { $path } entfernt.
install-absent = { $path } enthält keinen Hook von gatecard.
install-dry-run = Es wurde nichts geschrieben. { $path } sähe so aus:
install-shape = In { $path } hat „{ $key }“ nicht die dokumentierte Form. Die Datei bleibt unverändert; korrigiere sie und versuche es erneut.
nudge-line = Modus { $mode }, Teile: { $count }, Stufe { $tier }. Erwäge, die Teile an Subagenten zu geben: { $reason }.
nudge-ordered = Der Prompt ist ein geordneter Plan
nudge-files = Der Prompt nennt mehrere Dateien
nudge-independent = Der Prompt wiederholt unabhängige Arbeit
nudge-counted = Der Prompt nennt { $count } Arbeitsschritte
nudge-signals =
    Schrittwörter       { $steps }
    Nummerierte Zeilen  { $lines }
    Dateien             { $files }
    Genannte Anzahl     { $count }
    Kommaliste          { $list }
    Wiederholung        { $repetition }

    Modus               { $mode }
    Teile               { $slices }
nudge-speaks = Mit --nudge würde der Hook sprechen: Der Prompt hat Teile, und weder Einstellung noch Gate verbieten es.
nudge-silent = Der Hook würde schweigen.
nudge-synthetic = Diese Nachricht stammt von der Umgebung und nicht von einer Person.
nudge-no-slices = Der Prompt sieht nach einer einzigen Aufgabe aus.
nudge-not-yaml = { $path } ist in Zeile { $line } kein gültiges YAML.
nudge-switched-off = { $key } in { $path } schaltet den Hinweis ab.
nudge-no-subagents = Die Umgebung hat keine bekannten Subagenten; siehe subagents.host_capabilities in { $path }.
nudge-gate = { $run } steht bei „{ $step }“; dort ist die Implementierung noch gesperrt.
hook-cut = Die Notizen gehen weiter. Lies sie vollständig mit: gatecard show --screen notes --run { $run }
hook-legend = Zeilen mit „>“ zitieren das Projekt, Zeilen mit „|“ die Notiz der Person und Zeilen mit „+“ ihren Wortlaut.
hook-continue-notes = Die Person hat Notizen gesendet, die du noch nicht kennst.
