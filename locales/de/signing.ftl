## Signierte Freigaben

sign-no-keygen = OpenSSHs ssh-keygen wurde nicht gefunden. Installiere es: unter Linux das Paket openssh-client oder openssh, unter Windows das optionale Feature „OpenSSH-Client“.
sign-no-reply = ssh-keygen hat binnen { $seconds } Sekunden nicht geantwortet.
sign-no-key = Es ist kein Signaturschlüssel eingestellt. Nenne deinen mit signing_key in den Einstellungen, GATECARD_SIGNING_KEY oder Gits globalem user.signingkey.
sign-key-missing = Der Signaturschlüssel { $path } ist keine Datei. Es muss ein SSH-Schlüssel sein.
sign-no-key-in = { $path } enthält keinen SSH-Schlüssel.
sign-not-listed = Dein Schlüssel { $key } steht unter keinem Namen in { $path }. „gatecard sign add KEY.pub --as NAME“ trägt ihn ein.
sign-needed = In diesem Projekt werden Freigaben signiert.
sign-with = Signiert wird als { $name }, mit dem Schlüssel { $key }.
sign-refused = Der Schlüssel hat nicht signiert.
sign-cancelled = Das Signieren wurde abgebrochen.
sign-said = ssh-keygen meldet: „{ $text }“
sign-not-accepted = { $path } lässt diesen Schlüssel derzeit nicht zu.
sign-signed-as = Signiert als { $name }.
sign-held-back = Der Beleg wird zurückgehalten, und der nächste Start versucht es erneut.
sign-done = Signiert. Committe { $path } samt Signatur.
sign-title = Jetzt signieren
sign-effect = Diese Freigabe ist schon eingetragen. Du signierst sie für die Dokumente, wie sie jetzt sind; der Run bleibt, wie er ist.
sign-question = Signierst du die Freigabe von { $gate } in { $run }?
about-sign = Signieren
about-not-signing = Ohne Signatur verlassen
sign-record = „{ $value }“ in { $run } erhält einen Beleg über { $files }.
sign-unknown-gate = „{ $name }“ ist kein Gate. Die Gates sind UR, PRD, SD, TP, QA, UAT und Swarm.
sign-not-approved = Es gibt keine Freigabe von { $gate } zu signieren.
sign-nothing = Keiner Freigabe fehlt die Signatur. Mit --gate kannst du eine erneut signieren.
sign-several = Mehrere Runs haben Freigaben zu signieren. Nenne einen davon mit --run.
signers-broken = { $path }, Zeile { $line }: Das ist kein Name, gefolgt von einem öffentlichen Schlüssel.
signers-bad-name = „{ $name }“ taugt nicht als Name. Nimm ein Wort, etwa eine Mailadresse, ohne Kommas, Anführungszeichen oder Platzhalter.
signers-not-public = { $path } wird nicht gelesen: Nenne den öffentlichen Schlüssel, der auf .pub endet.
signers-added = { $name } steht jetzt in { $path }, mit dem Schlüssel { $key }. Committe diese Datei.
signers-known = { $name } steht mit diesem Schlüssel schon in { $path }.
signers-vanished = { $path } ist verschwunden, also werden Freigaben nicht mehr signiert. Stelle die Datei wieder her, oder lösche { $sign }, um das hinzunehmen.
receipt-other-type = { $path } ist kein Beleg, den diese Version von gatecard kennt.
receipt-bad = { $path } wurde verändert oder nicht für gatecard signiert.
receipt-foreign = { $path } gehört zu { $gate } in { $run }.
notice-signed = { $gates } signiert von { $name }.
notice-unsigned = { $gates } nicht signiert.
log-signatures = Signaturen
verdict-signed = Signiert von { $name }.
verdict-unsigned = Nicht signiert.
verdict-bad-signature = Die Signatur ist ungültig.
verdict-unknown-signer = Wer signiert hat, ist nicht zugelassen.
verdict-documents-changed = Geändert, seit { $name } signiert hat: { $files }.
verdict-code-changed = Code geändert, seit { $name } signiert hat: { $files }.
way-out-sign = Zum Prüfen und Signieren: { $command }
way-out-restore = Stelle das wieder her, oder prüfe und signiere erneut: { $command }
way-out-list = Lass den Schlüssel in einer eigenen Änderung eintragen, oder eine eingetragene Person führt aus: { $command }
verify-no-signers = { $path } gibt es nicht. „gatecard sign add KEY.pub --as NAME“ legt die Datei an.
verify-no-signers-at = In { $name } gibt es { $path } nicht. Merge diese Datei zuerst, in einer eigenen Änderung.
verify-no-fork = { $name } und dieser Checkout haben keinen gemeinsamen Commit. Hole in einem flachen Klon die ganze Historie.
verify-unreadable = Die Freigaben von { $run } lassen sich nicht prüfen.
verify-uncovered = Geänderter Code, den kein Beleg deckt ({ $count }). Eine neue Signatur für QA oder UAT deckt ihn:
verify-failures = Freigaben, die nicht bestehen: { $failures } von { $count }.
doctor-signing = Signieren
doctor-key-hardware = Es ist ein Hardware-Schlüssel.
doctor-key-passphrase = Es ist eine Schlüsseldatei mit Passphrase.
doctor-key-agent = ssh-agent muss den Schlüssel stellen und signiert auch für den Coding-Agenten, wenn er nicht mit „ssh-add -c“ geladen wurde.
doctor-key-open = Die Schlüsseldatei hat keine Passphrase, also kann auch der Coding-Agent damit signieren. Nimm einen Hardware-Schlüssel oder eine Passphrase und „ssh-add -c“.
command-sign = Anderswo erteilte Freigaben prüfen und signieren
command-sign-add = Einen öffentlichen Schlüssel zum Signieren im Projekt zulassen
command-verify = Die Freigaben an ihren signierten Belegen prüfen
option-key = Ein öffentlicher SSH-Schlüssel
option-name = Der Name zum Schlüssel, etwa eine Mailadresse
option-since = Nur, was seit der Merge-Basis mit diesem Commit neu ist; es zählt dessen Schlüsselliste
option-signers = Die Schlüsselliste aus dieser Datei nehmen
option-require-code = Fehlschlagen, wenn geänderter Code keinen Beleg hat
verify-all-hold = { $count ->
    [0] Es gibt keine Freigabe zu prüfen.
    [one] Die eine Freigabe ist signiert.
   *[other] Alle { $count } Freigaben sind signiert.
}
sign-further = Noch zu signieren: { $gates }. Derselbe Befehl macht mit dem nächsten weiter.
option-gate-to-sign = Das Gate (Vorgabe: das erste, dem die Signatur fehlt)
notice-receipt = Der Beleg gilt nicht für { $gates }. { $finding }
receipt-not-listed = Die Schlüsselliste hat für { $name } keinen gültigen Eintrag dieses Schlüssels.
sign-under-way = „{ $value }“ für { $run } wird signiert.
    Gib auf Nachfrage die Passphrase ein oder berühre den Schlüssel.
    Strg-C bricht ab.
verify-changes-signers = Diese Änderung bearbeitet oder entfernt { $path }. Das zählt erst nach dem Merge.
verify-lacks-code = Die Prüfung schlägt fehl, weil --require-code für allen geänderten Code einen Beleg verlangt.
doctor-signer = Du signierst als { $name }, mit dem Schlüssel { $key }.
