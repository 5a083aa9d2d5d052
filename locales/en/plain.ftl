## Plain text

plain-because-asked = Plain text, because of --plain.
plain-because-dumb = Plain text, because this terminal has no full screen (TERM=dumb).
plain-because-redirected = Plain text, because the output is not a terminal.
plain-because-failed = Plain text, because full screen could not be started.
plain-because-no-terminal = Plain text and no question, because an answer is only taken at a terminal.
plain-warning = Warning: { $text }
plain-pick = Type the number of a run and press Enter.
plain-nothing-to-decide = There is nothing to decide in this run now.
plain-exact = To approve, type exactly: { $value }
plain-unchanged = Nothing has been decided or changed yet.
plain-drafts = { $count ->
    [one] Your unsent note, which goes with revise or decline:
   *[other] Your { $count } unsent notes, which go with revise or decline:
}
plain-note-not-kept = Your note could not be saved as a draft, so it is lost unless this answer is recorded.
plain-cancel-not-told = An agent that waits at this gate has not been told.
plain-pass-notes = Pass your unsent notes on with the approval? Type { $word }, or just press Enter to keep them.
plain-yes = yes
plain-no = no
plain-changes = Changed lines of { $file } (- before, + now):
plain-more-changes = Further changed lines: { $count }.
plain-message = Message for the agent:
plain-agdf-not-asked = AGDF has not been asked yet, and may still hold this gate back.
plain-others = For the other answers, type revise, decline or cancel.
plain-read = read
plain-page = Line { $line } of { $count }. Press Enter to go on, or type q to stop.
plain-page-end = End of { $file }.
plain-how-to-read = To read { $file } here first, type { $word }. To write on its lines: { $note } 12-14, or { $suggest } 12-14.
plain-how-to-walk = To go through your notes, type { $word }.
plain-note = What should change? Type or paste a note and press Enter, or just press Enter.
plain-reason = Why? Type or paste a reason and press Enter, or just press Enter.
plain-wording = Type or paste the wording that you want and press Enter.
plain-note-kept = Saved as a draft.
plain-note-word = note
plain-notes = notes
plain-suggest = suggest
plain-resolve = resolve
plain-reopen = reopen
plain-withdraw = withdraw
plain-walk = Type { $words }, or press Enter to leave it as it is, or type q to stop.
plain-no-document = This gate has no document to write on. Revise takes a general note.
plain-which-lines = Name lines from 1 to { $count }, as in “{ $word } 1” or “{ $word } 1-2”.
plain-send-drafts = No gate is ready. Send them now, which decides nothing? Type { $word }, or just press Enter to keep them.
plain-drafts-sent = The agent gets them with the next message.
plain-question-word = question
plain-reply-word = reply
plain-question = Your question, which goes out at once:
plain-reply = Your reply:
plain-question-sent = Your question is on its way. “{ $word }” shows the answer once it is there.
plain-how-to-ask = To ask the agent without deciding, type “{ $word }” or “{ $word } 12-14”; to answer it, “{ $reply } N2”.
plain-which-note = Name a note that you have sent, as in “{ $word } N2”. “{ $notes }” lists them.
