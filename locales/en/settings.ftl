## The settings file

settings-fault = { $path }, line { $line }: { $cause }
settings-defaults = The default settings are used.
settings-in-project = { $path } lies in a project, where an agent can write. Move it out.
settings-not-toml = This is not valid TOML, or it sets a name twice.
settings-unknown = There is no setting “{ $name }”.
settings-wants-text = This needs a text in quotes.
settings-wants-switch = This needs true or false.
settings-wants-table = This needs to be a table, with its name in square brackets.
settings-unknown-colour = “{ $name }” is no colour. Give a name such as blue, a number up to 255, or #rrggbb.
settings-unknown-action = There is no action “{ $name }” that can be bound.
settings-no-key = “{ $name }” needs at least one key.
settings-unknown-key = “{ $key }” is no key that can be bound. Write it like x, ctrl-x, f2 or tab.
settings-key-is-text = “{ $name }” also works while you type, so “{ $key }” cannot be its key.
settings-key-twice = The key “{ $key }” is bound twice: it also means “{ $name }”. Give that another key too.
settings-key-fixed = The key “{ $key }” is bound twice: it has a meaning that cannot be changed.
settings-wants-words = It has to be a list of words, such as ["program", "argument"].
notify-missing = The notify_command { $path } is missing, or lies inside the project.
notify-failed = The notify_command { $path } has failed. { $text }
notify-slow = The notify_command { $path } was ended after { $seconds } seconds.
notify-flood = The notify_command { $path } was ended because it printed too much.
alert-reply = The agent has replied: { $title }
settings-wants-checks = Each check stands under [[checks]], with project, name and run.
settings-check-twice = This project has a check named { $name } already.
settings-wants-seconds = This takes a whole number of seconds.
