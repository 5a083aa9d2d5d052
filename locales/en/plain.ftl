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
plain-note = What should change? Type a note on one line, or just press Enter.
plain-reason = Why? Type a reason on one line, or just press Enter.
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
plain-how-to-read = To read { $file } here first, type { $word }.
plain-page = Line { $line } of { $count }. Press Enter to go on, or type q to stop.
plain-page-end = End of { $file }.
