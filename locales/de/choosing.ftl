## Choosing a run

select-unknown = In { $path } gibt es keinen Run „{ $run }“. „gatecard status“ listet die Runs auf.
select-no-runs = In { $path } gibt es noch keinen Run. Lass den Agenten einen beginnen.
select-none-ready = Keiner der { $count } Runs ist bereit für eine Entscheidung. „gatecard status“ zeigt, wo jeder steht.
select-several = { $count } Runs sind bereit für eine Entscheidung:
select-commands = Der jeweilige Befehl:
select-name-one = Nenne einen davon mit --run.
group-waiting = Wartet auf dich
group-sent-back = Zurückgegeben, noch nicht überarbeitet
group-blocked = Blockiert
group-working = Agent arbeitet
group-finished = Abgeschlossen
