## Mehrere Worktrees und Projekte

console-all-projects = alle Projekte
console-next = Mit { $key } kommst du zum nächsten wartenden Gate.
console-no-next = Es wartet kein anderes Gate.
inbox-offer-all = Mit { $key } siehst du alle deine Projekte, wie mit „gatecard --all“.
inbox-awaited = Agent wartet
inbox-drafts = { $count } ungesendet
group-declined = Abgelehnt
group-unavailable = Nicht lesbare Projekte
project-offer-all = „gatecard --all“ zeigt alle deine Projekte.
project-silent = { $path } antwortet nicht. Vielleicht ist das Laufwerk nicht erreichbar.
project-gone = { $path } fehlt. Lösche { $label }, um es von dieser Liste zu nehmen.
all-not-here = --all gilt für die Konsole, für status und für den Eingang von show. Für einen einzelnen anderen Checkout nimm --dir.
record-site = Geschrieben wird nur in { $site } ({ $path }).
copy-further = Diese Kopie ist veraltet: In { $site } ist der Run weiter.
copy-awaited = In { $site } wartet ein Agent bei diesem Run. Eine Entscheidung hier erreicht ihn nicht.
key-all-projects = alle Projekte
key-next-waiting = nächstes Gate
option-all = Auch die Projekte aus den Einstellungen und die, in denen gatecard benutzt wurde
project-named-missing = { $path } fehlt. Es steht unter den Projekten in deinen Einstellungen.
project-named-empty = { $path } hat keinen Ordner .agdf. Es steht unter den Projekten in deinen Einstellungen.
checkout-gone = Der Worktree { $path } wurde entfernt oder verschoben. Deine Notizen bleiben erhalten.
copies-not-compared = Die Runs in { $path } lassen sich nicht mit ihren Kopien vergleichen. Darum steht vielleicht eine ältere Kopie in der Liste.
copies-equal = Auch in { $sites }, vielleicht mit anderem Code. Mit { $key } wechselst du.
copies-equal-more = Auch in { $sites } und { $count } mehr, vielleicht mit anderem Code. Mit { $key } wechselst du.
key-next-copy = nächste Kopie
inbox-not-here = hier nicht freigebbar
