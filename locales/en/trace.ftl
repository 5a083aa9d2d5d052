## The trace

page-trace = Trace
key-trace = trace
trace-undefined = { $file } mentions { $ids }, which no document of this run defines.
trace-uncovered = { $count ->
    [one] { $file } never mentions the criterion { $ids }.
   *[other] { $file } never mentions the criteria { $ids }.
}
trace-covers-none = { $file } mentions none of the PRD's { $count } criteria.
trace-duplicates = { $file } defines { $ids } more than once.
trace-no-ids = The documents of this run define no ids, such as AC-001.
trace-no-criteria = The PRD defines none.
trace-criteria = Criteria
trace-id = Id
trace-criterion = Criterion
trace-lines-in = { $gate } lines
trace-nowhere = none
trace-flaws = Undefined, or defined twice
trace-flaw-undefined = { $id } is defined nowhere, and mentioned at { $places }.
trace-flaw-twice = { $id } is defined more than once: { $places }.
trace-is-undefined = No document of this run defines it.
trace-is-twice = (defined more than once)
trace-more = { $count } more on this line
trace-unreached = { $count ->
    [one] No report or review reaches the criterion { $ids }.
   *[other] No report or review reaches the criteria { $ids }.
}
trace-admitted = { $more ->
    [0] For { $what }, the agent reports “{ $text }” ({ $place }).
   *[other] For { $what }, the agent reports “{ $text }” ({ $place }). Further results that are no plain pass: { $more }.
}
trace-counts = Criteria: { $criteria }. Scenarios: { $scenarios }. Each result is the agent's word; gatecard has not tested it.
trace-not-reached = No report or review reaches this criterion.
trace-files = Changed files: { $files }
trace-planned = Planned test: { $test }
trace-reported = The agent reports “{ $text }” ({ $place })
trace-also-reported = But it also reports “{ $text }” ({ $place })
trace-not-reported = The agent reports no result.
