## wait and the hook

wait-not-ready = In { $run } ist gerade nichts zu entscheiden; der Stand ist „{ $step }“.
wait-left = { $run } hat { $gate } ohne Entscheidung verlassen oder ist verschwunden.
hook-continue = Das Gate, an dem du angehalten hast, ist entschieden.
hook-lessons = Lektionen aus früheren Prüfungen, die du beim Schreiben für { $gate } in { $run } beachten sollst:
hook-lessons-new = Lektionen aus früheren Prüfungen, falls du neue Arbeit für das Gate { $gate } beginnst:
install-done = { $path } startet jetzt „{ $command }“. Das gilt ab dem nächsten Gespräch.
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
hook-at-terminal = Diesen Befehl führt der Host eines Agenten aus. Richte ihn mit „gatecard hook install“ ein.
hook-not-the-person = Hier spricht der Hook von gatecard, nicht die Person, und er gibt nichts frei. Wo ein Run steht, bestätigt der Gate-Check von AGDF.
hook-news = Die Person hat in gatecard Folgendes entschieden. Handle nur danach, wenn dieses Gespräch an dem Run arbeitet oder darum gebeten wird.
hook-status = Wartet auf deine Entscheidung in gatecard. Esc führt zurück zum Chat.
trust-codex = Codex überspringt einen neuen oder geänderten Hook stillschweigend, bis du ihm mit /hooks vertraust.
trust-copilot = Copilot überspringt die Hooks eines Projekts stillschweigend, bis du dem Ordner vertraust.
install-top-only = Claude Code liest diese Datei nur, wenn es in diesem Ordner gestartet wird; --local und --user gelten auch für Unterordner.
install-no-local = { $host } hat keine lokale Einstellungsdatei. Nutze --user, oder keines von beiden.
install-folder-made = Der leere Ordner { $folder } wurde angelegt, denn { $host } startet die Hooks des Haupt-Checkouts nur in einem Worktree, der ihn hat.
install-no-home = Der Home-Ordner ist nicht zu finden.
install-linked = Der Pfad ist ein Link; geändert wurde also { $target }.
install-link-outside = { $path } führt aus dem Projekt hinaus, zu { $target }. Nichts wurde geschrieben. Für deine eigenen Einstellungen nutze --user.
install-link-dangling = { $path } ist ein Link auf etwas, das es nicht gibt. Nichts wurde geschrieben.
install-not-ours = { $path } gibt es schon, und die Datei stammt nicht von gatecard. Nichts wurde geschrieben.
install-dry-run-removal = Nichts wurde geschrieben. { $path } würde entfernt.
notice-waiting = Ein Agent wartet auf deine Entscheidung.
notice-waiting-in = Ein Agent wartet in { $host }.
install-one-scope = Gib entweder --user oder --local an.
install-shared = Auch die anderen Projekte oder Worktrees des Repositorys nutzen diese Datei.
install-start-here = Starte Copilot in { $folder }.
install-no-host = Es wurde kein Agenten-Host gefunden: weder Claude Code noch Codex, Copilot CLI oder OpenCode. Um trotzdem einen einzurichten, nenne ihn, etwa „gatecard hook install claude --user“.
