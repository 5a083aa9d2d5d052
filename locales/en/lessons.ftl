## Lessons

pick-lesson = Which note should become a lesson?
lessons-title = Lessons for { $gate }
lessons-every-gate = Lessons for every gate
lessons-more = { $count ->
    [0] (key { $key })
   *[other] (+{ $count }, key { $key })
}
lessons-about-votes = A lesson with as many harmful votes as helpful ones is no longer shown or given to the agent.
lessons-kept = Kept as a lesson for { $gate } in { $path }.
lessons-none-here = There is no lesson for this gate.
lessons-none = There are no lessons yet. Press { $key } in the console after sending a note back, or use “gatecard lessons add”.
lessons-votes = { $helpful } helpful, { $harmful } harmful
lessons-left-out = Left out, as voted harmful.
lessons-written = { $path } now has:
lessons-removed = Removed from { $path }:
lessons-similar = { $other } says nearly the same. To merge them: gatecard lessons merge { $other } { $id }
lessons-pairs = { $count ->
    [one] One pair says nearly the same: gatecard lessons merge
   *[other] { $count } pairs say nearly the same: gatecard lessons merge
}
lessons-no-pairs = No two lessons say nearly the same.
lessons-ask-merge = Merge the second into the first? Type { $word }, or just press Enter to keep both.
lessons-merge-same = Name two different lessons.
lessons-merge-gates = These lessons are for different gates, and merging would take one gate's away.
lessons-empty-text = A lesson needs some text.
lessons-too-long = A lesson has at most { $limit } characters. Shorten it and add it with “gatecard lessons add”.
lessons-no-gate = “{ $name }” is no gate. Name UR, PRD, SD, TP, QA, UAT or Swarm.
lessons-unknown = { $path } has no lesson { $id }. “gatecard lessons” lists them.
lessons-id-twice = Lines { $first } and { $second } of { $path } both have the id { $id }. Give one of them another number.
lessons-malformed = Line { $line } of { $path } is not read as a lesson; the form is “[id] helpful=0 harmful=0 :: text”.
lessons-symlink = { $path } or its folder is a symbolic link, so gatecard does not write it.
lessons-candidates = { $count ->
    [one] One lesson candidate: gatecard lessons review
   *[other] { $count } lesson candidates: gatecard lessons review
}
lessons-queue-full = The queue is full and takes no more until you review some.
lessons-no-candidates = No candidate is waiting. The hook keeps them if it is installed with --lessons.
lessons-no-candidate = There is no candidate { $id }. “gatecard lessons review” lists them.
lessons-candidate =
    Candidate { $id }
      Prompt: { $task }
      Reply:  { $reply }
      Why:    { $reason }
lessons-ask-wording = Type the lesson (“SD: …” ties it to a gate), or - to drop the candidate, or just press Enter to keep it for later.
lessons-how-to-accept = Word one with “gatecard lessons accept ID TEXT”, or drop it with “gatecard lessons drop ID”.
lessons-dropped = Candidate { $id } has been dropped.
judge-empty = Nothing was said.
judge-missing = { $path }, named as the judge, is no program that can be started.
judge-trivial = The prompt is a greeting, a plain question or a request to show something.
judge-only-read = The agent changed nothing and ran nothing.
judge-worked = The agent changed files or ran commands.
judge-doubt = The transcript does not show what the agent did.
judge-no-verdict = { $path } gave no verdict with has_learning, confidence (0 to 1), reason and a known learning_type.
judge-no-event = Standard input holds no JSON object.
lessons-kept-general = Kept as a lesson in { $path }.
lessons-no-note = A note can become a lesson. Write or send one first.
