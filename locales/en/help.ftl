## Help for the command line

command = Review and decide the gates of an AGDF run. Without a command, the console opens.
command-ask = Take one decision on one run, and exit with its outcome
command-status = List the runs and where they stand
command-show = Print the card, or draw a screen as SVG or PNG
command-log = Show the history of decisions
command-demo = Try gatecard on a scratch project with a simulated agent
command-wait = Wait for the decision on a run's gate, and print the message for the agent
command-hook-explain = Show what the delegation nudge makes of a prompt
command-swarm = Work with a swarm's requests and results
command-swarm-check = Validate a payload or a swarm's folder
command-lessons = List and maintain the project's lessons
command-lessons-list = List the lessons
command-lessons-add = Add a lesson
command-lessons-vote = Mark a lesson as helpful or harmful
command-lessons-reword = Give a lesson new words
command-lessons-remove = Remove a lesson
command-lessons-merge = Merge two lessons, or go through those that say nearly the same
command-lessons-review = Go through the candidates that the hook has kept
command-lessons-accept = Word a candidate as a lesson
command-lessons-drop = Drop a candidate
command-lessons-judge = Print the verdict on a Stop event from standard input, and keep nothing
command-doctor = Check the project, AGDF's command and the terminal
command-completions = Print a completion script for a shell
command-man = Print the manual page
command-examples =
    Examples:
      gatecard demo                      try it; no project needed
      gatecard                           open the console on this project
      gatecard ask --run export --plain  decide one gate in plain text
      gatecard status --json             all runs, for a script
      gatecard show --output card.png    a picture of the screen
      gatecard hook install              let the agent hear your decisions

    Exit codes: 0 approved or done, 1 error, 2 usage, 3 nothing to decide, 10 revise,
    11 decline, 12 cancel, 13 no response, 14 timeout, 15 empty, 16 invalid, 17 stale.
option-dir = The project, its .agdf, or a folder below (default: search upward)
option-run = The run (default: AGDF_RUN_ID)
option-lang = The language, such as en or de (default: the project's chat_language)
option-locales = A folder with further language packs
option-plain = Plain text in place of full screen
option-agdf-cli = AGDF's command: a program or a .js file (default: GATECARD_AGDF_CLI)
option-no-notify = No bell, window title or notification (also: GATECARD_NO_NOTIFY)
option-json = Print JSON
option-output = Write a picture to this .svg or .png file
option-size = The size of the screen
option-theme = The picture's background
option-keep = Only write the demo project to this folder, and leave it there
option-shell = The shell
option-swarm = A swarm in place of a run
option-timeout = Give up after this long, with exit code 14 (default: never)
option-next = Wait for a new decision, even if this version has been sent back
option-nudge = Suggest subagents when a prompt has several slices
option-lessons = Keep exchanges that may hold a lesson as candidates
option-judge = A program that judges each exchange in place of the rules
option-wait = How long a stopped agent waits for the decision. An installed hook waits up to a day
option-host = The agent's host (default: all that are found, in your own settings)
option-dry-run = Print the result and write nothing
option-prompt = The prompt
option-path = A JSON file, or a swarm's folder or name
option-gate = UR, PRD, SD, TP, QA, UAT or Swarm (default: every gate)
option-text = The lesson, in one sentence
option-id = The lesson's id
option-ids = The ids of the two lessons
option-wording = The merged wording (default: that of the earlier lesson)
option-vote = The vote
option-candidate = The candidate's id
option-screen = The screen to show
option-base = The commit that the code is compared with (default: found by itself)
option-no-code = Neither show nor bind the code
show-no-json = Only --screen changes, trace, notes, code and agent can be printed as JSON.
command-hook = Answer an event of an agent's host from standard input
command-hook-install = Add the hook, with the options given, to a host's settings
command-hook-uninstall = Take the hook out of a host's settings
option-user = In your own settings, for every project; silent where there is no run
option-local = In the project's settings that are not committed (Claude Code)
option-named-host = The host that runs this line
option-event = The event, for a host whose input does not name it
command-adopt = Take over the history and notes of a project that was moved or cloned again
option-folder = The folder of state that the card or doctor names, or the project's old path
command-reply = Reply to a note, as the agent
option-number = The note's number, such as N2
option-reply = What was done, or the answer
option-questions = Also return when the person asks a question, with exit code 18
option-notify = Pass standard input on to the notify_command
option-since-review = Show only the code that has changed since your last review
option-commit = Show only the code of this commit, with its message
show-scope-is-code = --since-review and --commit work only with --screen code.
command-check = Run your own checks on the code as it is now
option-check-name = Run only the check with this name
