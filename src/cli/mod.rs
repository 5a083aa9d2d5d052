//! The program: it parses the arguments, resolves the settings, runs one command and exits.

mod adopt;
mod args;
mod ask;
mod check;
mod conclusion;
mod consent;
mod demo;
mod doctor;
mod exit;
mod explain;
mod front_end;
mod help;
mod hook;
mod install;
mod lessons;
mod log;
mod parse;
mod print;
mod reply;
mod settings;
mod show;
mod sign;
mod status;
mod swarm;
mod verify;
mod wait;

use crate::{locale::Locale, review::Decider};
use args::{Command, HookCommand, SwarmCommand};
use exit::{Code, CommandResult};
use settings::Settings;
use std::{process::ExitCode, sync::Arc};

/// Runs the `gatecard` program with this process's arguments.
pub fn main() -> ExitCode {
    let code = match parse::arguments() {
        Ok(cli) => {
            let settings = Settings::resolve(cli.shared);
            start_log(&settings);
            run(cli.command, &settings)
        }
        Err(code) => code,
    };
    tracing::info!(pid = std::process::id(), code = code.number(), "ended");
    code.into()
}

/// Starts the log that `GATECARD_LOG` names. A log that cannot be written is told, and stops no command.
fn start_log(settings: &Settings) {
    let Some(path) = std::env::var_os("GATECARD_LOG").filter(|path| !path.is_empty()) else {
        return;
    };
    if let Err(problem) = crate::base::log::start(path.as_ref()) {
        print::warnings([problem], &settings.locale());
    }
    // The arguments are left out, since they may hold a lesson or a prompt.
    tracing::info!(
        pid = std::process::id(),
        version = env!("CARGO_PKG_VERSION"),
        "started"
    );
}

fn run(command: Option<Command>, settings: &Settings) -> Code {
    let Some(command) = command else {
        return in_project(settings, |decider| ask::console(decider, settings));
    };
    // A host must never see a usage error.
    if settings.all
        && !matches!(
            command,
            Command::Status(_) | Command::Show(_) | Command::Hook { command: None, .. }
        )
    {
        let abort = exit::Abort::usage(crate::base::say!("all-not-here"));
        return finish(Err(abort), &settings.locale());
    }
    match command {
        Command::Status(flag) if settings.all => reading_only(settings, |decider| {
            status::of_all(decider, settings, flag.format())
        }),
        Command::Ask(flag) => in_project(settings, |decider| {
            ask::ask(decider, settings, flag.format())
        }),
        Command::Status(flag) => reading_only(settings, |decider| {
            status::status(decider, settings, flag.format())
        }),
        Command::Log(flag) => in_project(settings, |decider| {
            log::log(&decider.observer(), settings, flag.format())
        }),
        Command::Show(options) => {
            reading_only(settings, |decider| show::show(decider, settings, &options))
        }
        Command::Wait(options) => {
            in_project(settings, |decider| wait::wait(decider, settings, &options))
        }
        Command::Hook { options, command } => match command {
            None => hook::hook(settings, &options),
            Some(HookCommand::Install(target)) => in_project(settings, |decider| {
                install::install(&decider.observer(), &target, &options)
            }),
            Some(HookCommand::Uninstall(target)) => in_project(settings, |decider| {
                install::uninstall(&decider.observer(), &target, &options)
            }),
            Some(HookCommand::Explain { prompt, json }) => in_project(settings, |decider| {
                explain::explain(&decider.observer(), settings, &prompt, json.format())
            }),
        },
        Command::Swarm(SwarmCommand::Check { path, json }) => in_project(settings, |decider| {
            swarm::check(&decider.observer(), settings, &path, json.format())
        }),
        Command::Lessons(options) => {
            in_project(settings, |decider| lessons::lessons(decider, options))
        }
        Command::Sign(options) => {
            in_project(settings, |decider| sign::sign(decider, settings, &options))
        }
        Command::Verify(options) => reading_only(settings, |decider| {
            verify::verify(&decider.observer(), settings, &options)
        }),
        Command::Check { check_name } => in_project(settings, |decider| {
            check::check(decider, settings, check_name.as_deref())
        }),
        Command::Adopt { folder } => {
            reading_only(settings, |decider| adopt::adopt(decider, &folder))
        }
        Command::Reply { number, reply } => in_project(settings, |decider| {
            reply::reply(&decider.observer(), settings, &number, &reply)
        }),
        Command::Doctor => reading_only(settings, |decider| doctor::doctor(decider, settings)),
        Command::Demo { keep } => without_project(settings, |locale| match keep {
            Some(folder) => demo::keep(&folder, locale),
            None => demo::play(settings, locale),
        }),
        Command::Completions { shell } => {
            without_project(settings, |locale| help::completions(shell, locale))
        }
        Command::Man => without_project(settings, help::manual),
    }
}

/// Runs a command on the project, once the journal has the approvals that AGDF recorded late.
fn in_project(settings: &Settings, command: impl FnOnce(&Arc<Decider>) -> CommandResult) -> Code {
    reading_only(settings, |decider| {
        decider.start_up();
        command(decider)
    })
}

/// Runs a command on the project without writing anything first, not even to gatecard's own state.
/// The one exception is a receipt that a crash has held back.
fn reading_only(settings: &Settings, command: impl FnOnce(&Arc<Decider>) -> CommandResult) -> Code {
    let project = match settings.locate_project() {
        Ok(project) => project,
        Err(problem) => return finish(Err(problem.into()), &settings.locale()),
    };
    let decider = Arc::new(settings.decider(project));
    if !decider.store.held_receipts().is_empty() {
        decider.start_up();
    }
    finish(command(&decider), &decider.locale)
}

fn without_project(settings: &Settings, command: impl FnOnce(&Locale) -> CommandResult) -> Code {
    let locale = settings.locale();
    finish(command(&locale), &locale)
}

fn finish(result: CommandResult, locale: &Locale) -> Code {
    match result {
        Ok(code) => code,
        Err(abort) => {
            tracing::warn!(problem = %abort.problem.id, "failed");
            print::failure(&abort.problem, locale);
            abort.code
        }
    }
}
