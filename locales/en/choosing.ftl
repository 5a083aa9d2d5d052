## Choosing a run

select-unknown = There is no run “{ $run }” in { $path }. “gatecard status” lists the runs.
select-no-runs = There is no run in { $path } yet. Have the agent start one.
select-none-ready = None of the { $count } runs is ready for a decision. “gatecard status” says where each stands.
select-several = { $count } runs are ready for a decision:
select-commands = The command for each:
select-name-one = Name one of them with --run.
group-waiting = Waiting for you
group-sent-back = Sent back, not yet revised
group-blocked = Blocked
group-working = Agent working
group-finished = Finished
