## Notes

note-on-line = { $path }, line { $line }
note-on-lines = { $path }, lines { $line }-{ $last }
note-on-section = { $path }, section at line { $line }
note-on-file = { $path }, as a whole
note-on-task = Task { $id }
note-general = General note
note-reach-lines = lines { $line }-{ $last }
note-reach-section = on this section
note-reach-file = on this file
note-is-draft = not sent
note-is-unheard = open, not delivered yet
note-is-heard = open, delivered
note-is-resolved = resolved
note-passage-unchanged = passage unchanged
note-passage-changed = passage changed
note-passage-gone = passage gone
note-suggests-removal = Suggested: remove the passage.
note-more-changes = … and { $count } more rows of changes
notice-round = { $count ->
    [0] This is round { $round }.
    [one] This is round { $round }, and one note is open.
   *[other] This is round { $round }, and { $count } notes are open.
}
notice-open = { $count ->
    [one] One note is open.
   *[other] { $count } notes are open.
}
notice-none-heard = { $count ->
    [one] The agent has not received it yet.
   *[other] The agent has not received them yet.
}
notice-unheard = The agent has not received { $count } of them yet.
notes-none = This run has no notes.
notes-none-to-send = There is no unsent note.
notes-heard-already = The agent has received this note, so it stays as it is. Resolve it, or write another.
notes-more = … and { $count } more.
notes-not-saved = Your note could not be saved, and exists only in this console.
notes-unsaved-title = { $count ->
    [one] One note could not be saved
   *[other] { $count } notes could not be saved
}
notes-unsaved-keys = What is not saved is lost if you leave. Press { $yes } to leave anyway, or { $no } to stay and send it.
notes-unsaved-pass = Not all of them could be saved. Those are lost when this console ends, unless you pass them on.
notes-withdraw-title = Withdraw this note?
notes-withdraw-keys = The agent will not receive it. Press { $yes } to withdraw it, or { $no } to keep it.
notes-send-title = Send notes
notes-send-about = No gate is ready, so this decides nothing. The agent gets your notes with the next message.
notes-send-prompt = A general note, if you want to add one. { $key } sends.
notes-sent = { $count ->
    [one] Your note goes out with the next message. Press { $key } to copy that now.
   *[other] Your { $count } notes go out with the next message. Press { $key } to copy that now.
}
notes-approval-closes = { $count ->
    [one] One note is still open. Approving closes it:
   *[other] { $count } notes are still open. Approving closes them:
}
notes-choose-first = Put the cursor on a note first. { $key } lists them.
notes-still-draft = This note has not been sent. { $key } withdraws it.
notes-suggest-where = To suggest a wording, put the cursor on a passage in the reader.
note-suggestion-prompt = Change this copy into the wording that you want. It is saved as you type.
page-notes = Notes
inbox-round = round { $round }
inbox-notes = { $count ->
    [one] 1 note
   *[other] { $count } notes
}
walk-done = { $count ->
    [0] All notes are resolved.
    [one] One note stays open. The next revise carries it.
   *[other] { $count } notes stay open. The next revise carries them.
}
card-revised = The revision is here.
walk-how = { $resolve } resolves a note, and { $keep } keeps it open. Before approving, press { $take_up }.
notes-go-with-revise = At a gate that is ready, notes go with Revise ({ $key }).
note-formerly = Formerly { $place }
note-number = { $number }
agent-label = agent
reply-more = … { $count } more rows in the list of notes
reply-unheard = The agent has not received this reply yet.
reply-passage-unchanged = The agent has replied, but the passage has not changed.
note-is-answered = open, answered
card-replied = No change: the agent has only replied.
inbox-replied = the agent has replied
reply-unknown = No open or resolved note has the number { $number } here. “gatecard show --screen notes” lists them.
reply-several = Several runs have a note { $number }: { $runs }. Name one with --run.
reply-empty = The reply is empty.
reply-kept = The reply stands under { $number } of { $run }.
question-prompt = Your question. { $key } asks it now; the gate stays as it is.
reply-prompt = Your reply. It goes with your next revise.
reply-is-draft = your reply, not sent
question-asked = The agent has your question. Its answer will stand under it.
question-waits = No agent is waiting, so your question goes with your next prompt. Press { $key } to copy it now.
reply-arrived = The agent has replied.
page-agent = The agent's last message
agent-said-nothing = No agent has stopped at this run with gatecard's hook.
agent-said-at = The agent said this at { $time }. gatecard has checked none of it.
agent-said-more = It was too long to keep: { $count } bytes are missing from its middle.
agent-more = … { $key } shows all
plain-agent-more = All of it: { $command }
notice-not-waiting = The agent has stopped waiting. Your decision reaches it with your next prompt.
notice-answering = The agent has your question, and has not answered yet.
notice-questions = { $count ->
    [one] The agent leaves one question to you.
   *[other] The agent leaves { $count } questions to you.
}
notice-question-section = { $file } has a section “{ $title }”, at line { $line }.
questions-none = The agent has left no question without your answer.
questions-left = Unanswered question { $number } of { $count }. Your answer becomes a note; { $key } goes on.
plain-open-decision = Open, at line { $line }: { $text }
reply-where = { $key } lists the notes.
questions-section = Move to each question in this section, and answer it with { $key }.
note-changed-elsewhere = passage unchanged, file changed elsewhere
reply-changed-elsewhere = Its file has changed elsewhere.
answers-as-suggested = The new version is exactly the old one with your suggested wordings.
answers-unasked = { $count ->
    [0] Nothing has changed except at your notes.
   *[other] Changes that no note asked for: { $count } of { $all }.
}
answers-no-note = no note asked for this
answers-and-more = and more that no note asked for
revise-undoes = A change at UAT undoes the approvals of TP and QA, the tests and the reviews. The agent will show what it undoes, and ask you to confirm that in its chat.
