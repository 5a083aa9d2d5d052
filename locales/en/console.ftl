## The console

window-title = { $count ->
    [0] gatecard · { $project }
   *[other] ({ $count }) gatecard · { $project }
}
alert-ready = { $gate } is ready for your decision: { $title }
console-loading = reading runs…
console-writes-unfinished = The disk did not answer in time. Your last changes may not have been saved.
console-waiting = { $count ->
    [0] nothing waiting
   *[other] { $count } waiting for you
}
console-too-small = Too small ({ $columns }×{ $rows }) to show the card, so no answer is taken. Enlarge the window, or press { $key } and use --plain.
console-tell-agent = Press { $key } to copy the message for the agent.
console-agent-told = The waiting agent has been told.
console-withheld = You cannot approve this now.
console-copied = Sent to the terminal's clipboard. If pasting gives nothing, { $key } shows the message.
console-no-message = There is no decision on this run yet, and so no message.
console-message-title = Message for the agent
console-problem-title = Attention needed
busy-checking = Asking AGDF whether this gate is ready…
busy-preparing = AGDF is preparing its presentation…
busy-writing = Recording your decision…
busy-quitting = Waiting for the write to finish, then quitting…
inbox-title = Inbox
inbox-pick = Which run do you want to decide?
inbox-more = ↓ { $count } more
inbox-polling = looking for changes every second
inbox-watching = Runs show here as soon as they appear.
inbox-no-match = No run matches. { $key } clears the filter.
age-new = just now
age-minutes = { $count } min
age-hours = { $count } h
age-days = { $count } days
page-changes = Changes
page-details = Details
page-history = History
reader-position = { $percent }%
reader-raw = raw
reader-run-file = Run file
reader-absent = not available
reader-changed = changed
reader-empty = This file is empty.
reader-gone = The run no longer lists this document.
reader-no-file = That works in a document; { $key } lists them.
reader-no-match = “{ $query }” was not found.
editor-unset = Set VISUAL or EDITOR to the editor that should open documents.
changes-old-unknown = gatecard never saw the earlier text, so it cannot show the difference. Version control may have it.
details-notices = Before you decide
details-findings = What blocks the run
details-risks = Risks that the agent names
details-evidence = Limits and missing evidence that the agent names
details-none = None.
details-revision = Revision { $number } ({ $id })
pick-outline = Outline
pick-document = Documents
pick-nothing = There is nothing to list here.
dialog-more = ↓ { $count } more
note-prompt = Your note is saved as you type. Empty it to delete it.
revise-title = Send { $gate } back
revise-about = The agent gets your notes. The run's files stay as they are.
revise-prompt = What should change? { $key } sends.
revise-outdated = The run has changed meanwhile. Press { $key } and look at it first; your text is kept.
decline-title = Decline { $gate }
decline-about = The agent is told to stop. The run's files stay as they are.
decline-prompt = Your reason, if you want to give one. { $key } sends.
pass-title = Before you approve
pass-keys = Press { $yes } to pass on, or { $no } to keep as drafts.
pass-question = { $count ->
    [one] You have one unsent note. Pass it on to the agent with the approval?
   *[other] You have { $count } unsent notes. Pass them on to the agent with the approval?
}
confirm-title = Approve { $gate }
confirm-with-notes = { $count ->
    [one] Your note goes with it.
   *[other] Your { $count } notes go with it.
}
confirm-presentation = AGDF presents this gate as follows:
confirm-prompt = To approve, type { $gate } and press { $key }.
confirm-empty = The field is empty. Type { $gate } to approve.
confirm-several-lines = Several lines arrived at once, so nothing was approved. Type only the gate's name.
confirm-wrong = Nothing was approved. Type exactly { $gate } after the colon.
changes-none = No document has changed since you looked at this run.
details-open-findings = Open findings of the reviews
