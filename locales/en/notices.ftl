## Beside the card

writer-chat = You can also send “{ $value }” in the agent's chat.
writer-legacy = This old single-file run is read-only here: send “{ $value }” in the agent's chat, or have the agent convert it with “agdf run-migrate”.
writer-version-3 = No published AGDF can approve a version-3 run: send “{ $value }” in the agent's chat.
writer-upgraded = This run is from an older AGDF than the project uses. To go on, have the agent convert it with “agdf run-recovery”, which resets its approvals.
writer-check-failed = AGDF's gate check gave no verdict.
foresee-chain = AGDF will block the run right after this approval, until the agent adds “{ $row }” with its evidence to the Artefact Chain.
foresee-projection = AGDF will block every run right after this approval, until “agdf run-render-legacy --run { $run }” refreshes AGDF_RUN.md.
foresee-files = AGDF will block the run until the agent adds these to { $path }: { $files }.
hint-spelling = { $path } says “{ $written }”, which AGDF does not count; it has to be exactly “{ $word }”.
notice-hidden = { $count ->
    [one] { $file } holds an invisible or control character, shown as <U+…>.
   *[other] { $file } holds { $count } invisible or control characters, shown as <U+…>.
}
notice-empty = { $file } is empty.
notice-marked = The run itself marks { $what } as “{ $status }”.
notice-evidence = { $more ->
    [0] The run lists missing evidence: “{ $text }”
   *[other] The run lists missing evidence: “{ $text }” and { $more } more.
}
notice-recorded = Sent back in AGDF with the comment: { $text }
notice-drafts = { $count ->
    [one] You have one unsent note.
   *[other] You have { $count } unsent notes.
}
notice-more = { $count ->
    [0] (key { $key })
   *[other] (+{ $count }, key { $key })
}
changed-since-approval = { $file } has changed since { $gate } was approved.
changed-since-decision = { $file } has changed since your last decision.
changed-since-seen = { $file } has changed since you looked at it.
changed-while-open = { $more ->
    [0] { $file } changed while this card was open.
    [one] { $file } and one other file changed while this card was open.
   *[other] { $file } and { $more } other files changed while this card was open.
}
changed-take-up = To approve it, see its changes with { $changes } or press { $key } first.
changed-by-rebase = The code was rebased while this card was open. The change itself is the same.
report-findings = { $more ->
    [0] Open finding: “{ $text }”
   *[other] Open finding: “{ $text }” and { $more } more
}
report-limits = { $more ->
    [0] Limits, by the agent: “{ $text }”
   *[other] Limits, by the agent: “{ $text }” and { $more } more
}
report-risks = { $more ->
    [0] Risks, by the agent: “{ $text }”
   *[other] Risks, by the agent: “{ $text }” and { $more } more
}
