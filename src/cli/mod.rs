//! Arguments, exit codes and wiring.

mod agent;
mod args;
mod ask;
mod demo;
mod doctor;
mod lessons;
mod report;
mod show;
mod swarm;

use crate::{
    agent::install::Host,
    base::{Phrase, output::Stream, say},
    locale::Locale,
    model::RunId,
    project::Project,
    review::Decider,
    store,
};
use args::{Cli, Command, Common, HookCommand, SwarmCommand};
use clap::{FromArgMatches, Parser, Subcommand, ValueEnum};
use std::{
    env, io,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

const ERROR: u8 = 1;
const USAGE: u8 = 2;
const NOTHING_TO_DECIDE: u8 = 3;

/// Why a command ends early: the exit code and the sentence for standard error.
struct Stop(u8, Phrase);

impl From<Phrase> for Stop {
    fn from(problem: Phrase) -> Stop {
        Stop(ERROR, problem)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop(ERROR, say!("output-failed", cause = &error))
    }
}

/// The exit code.
type Done = Result<u8, Stop>;

/// Runs the `gatecard` program with this process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(parse().map_or_else(|code| code, run))
}

/// The error is the exit code after help, the version or a usage message has been printed.
fn parse() -> Result<Cli, u8> {
    Cli::try_parse().or_else(|_| {
        let arguments: Vec<_> = env::args_os()
            .map(|argument| argument.to_string_lossy().into_owned())
            .collect();
        let value = |name: &str| {
            let joined = arguments
                .iter()
                .find_map(|argument| argument.strip_prefix(name)?.strip_prefix('='));
            joined.or_else(|| {
                arguments
                    .windows(2)
                    .find(|pair| pair[0] == name)
                    .map(|pair| pair[1].as_str())
            })
        };
        let (locale, _) = Locale::choose(value("--lang"), value("--locales").map(Path::new));
        let parsed = args::described(&locale)
            .try_get_matches()
            .and_then(|matches| Cli::from_arg_matches(&matches));
        parsed.map_err(|error| {
            let usage = if is_hook_call(&arguments) { 0 } else { USAGE };
            let (stream, code) = if error.use_stderr() {
                (Stream::Error, usage)
            } else {
                (Stream::Output, 0)
            };
            let _ = stream.text(error.to_string().trim_end());
            code
        })
    })
}

/// Whether a host may have made this call, however wrong its flags. To a host, exit code 2 means "erase the prompt".
fn is_hook_call(arguments: &[String]) -> bool {
    let mut commands = arguments
        .iter()
        .skip(1)
        .skip_while(|word| !Command::has_subcommand(word));
    commands.next().is_some_and(|first| first == "hook")
        && !commands
            .any(|word| HookCommand::has_subcommand(word) || Host::from_str(word, true).is_ok())
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

impl Common {
    /// The run or swarm that an option names.
    fn named(&self) -> Option<RunId> {
        self.run
            .as_deref()
            .map(RunId::from)
            .or(self.swarm.as_deref().map(RunId::swarm))
    }

    /// The same, else the agent's run.
    fn run(&self) -> Option<RunId> {
        self.named().or_else(|| {
            Some(
                variable("AGDF_RUN_ID")?
                    .to_string_lossy()
                    .into_owned()
                    .into(),
            )
        })
    }

    fn decider(&self, project: Project, state: &Path) -> Decider {
        let language = self.lang.clone().or_else(|| project.config().language);
        let command = self
            .agdf_cli
            .clone()
            .or_else(|| variable("GATECARD_AGDF_CLI").map(PathBuf::from));
        let (locale, mut warnings) = Locale::choose(language.as_deref(), self.locales.as_deref());
        let unknown = self.lang.as_ref().filter(|wanted| {
            warnings.is_empty() && !wanted.to_lowercase().starts_with(locale.tag())
        });
        warnings.extend(unknown.map(|wanted| say!("doctor-no-pack", tag = wanted)));
        Decider::new(project, (locale, warnings), state, command)
    }

    fn project(&self) -> Result<Project, Phrase> {
        Project::locate(self.dir.as_deref().unwrap_or(Path::new(".")))
    }

    /// For commands that have no project to take the language from.
    fn locale(&self) -> Locale {
        Locale::choose(self.lang.as_deref(), self.locales.as_deref()).0
    }
}

fn finish(done: Done, locale: &Locale) -> u8 {
    done.unwrap_or_else(|Stop(code, problem)| {
        let _ = Stream::Error.text(&format!("gatecard: {}", locale.say(&problem)));
        code
    })
}

fn warn(problems: impl IntoIterator<Item = Phrase>, locale: &Locale) {
    let _ = Stream::Error.lines(
        problems
            .into_iter()
            .map(|problem| locale.say(&say!("plain-warning", text = problem))),
    );
}

fn run(Cli { common, command }: Cli) -> u8 {
    let reads_only = matches!(
        command,
        Some(Command::Status(_) | Command::Show(_) | Command::Doctor)
    );
    let alone = |work: &dyn Fn(&Locale) -> Done| {
        let locale = common.locale();
        finish(work(&locale), &locale)
    };
    let in_project = |work: &dyn Fn(&Arc<Decider>) -> Done| match common.project() {
        Ok(project) => {
            let decider = Arc::new(common.decider(project, &store::state_folder()));
            if !reads_only {
                decider.recover();
            }
            finish(work(&decider), &decider.locale)
        }
        Err(problem) => finish(Err(problem.into()), &common.locale()),
    };
    match command {
        None => in_project(&|decider| ask::console(decider, &common)),
        Some(Command::Ask(format)) => {
            in_project(&|decider| ask::ask(decider, &common, format.json))
        }
        Some(Command::Status(format)) => {
            in_project(&|decider| report::status(decider, common.run().as_ref(), format.json))
        }
        Some(Command::Log(format)) => {
            in_project(&|decider| report::log(decider, common.run().as_ref(), format.json))
        }
        Some(Command::Show(show)) => {
            in_project(&|decider| show::show(decider, common.run().as_ref(), &show))
        }
        Some(Command::Wait(options)) => {
            in_project(&|decider| agent::wait(decider, common.run().as_ref(), &options))
        }
        Some(Command::Hook {
            options,
            command: None,
        }) => agent::hook(&common, &options),
        Some(Command::Hook {
            options,
            command: Some(command),
        }) => in_project(&|decider| match &command {
            HookCommand::Install(target) => agent::install(decider, target, Some(&options)),
            HookCommand::Uninstall(target) => agent::install(decider, target, None),
            HookCommand::Explain { prompt, format } => {
                agent::explain(decider, common.run().as_ref(), prompt, format.json)
            }
        }),
        Some(Command::Swarm(SwarmCommand::Check { path, format })) => {
            in_project(&|decider| swarm::check(decider, &path, common.dir.as_deref(), format.json))
        }
        Some(Command::Lessons(options)) => {
            in_project(&|decider| lessons::lessons(decider, &options))
        }
        Some(Command::Doctor) => in_project(&|decider| doctor::doctor(decider, &common)),
        Some(Command::Demo { keep }) => {
            alone(&|locale| demo::demo(&common, keep.as_deref(), locale))
        }
        Some(Command::Completions { shell }) => alone(&|locale| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::described(locale), "gatecard", &mut script);
            Ok(Stream::Output.print(&script).map(|()| 0)?)
        }),
        Some(Command::Man) => {
            alone(&|locale| Ok(Stream::Output.print(&manual(locale)?).map(|()| 0)?))
        }
    }
}

/// One page that also holds the options of every command.
fn manual(locale: &Locale) -> io::Result<Vec<u8>> {
    let command = args::described(locale);
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let literal = |text: &str| {
        text.lines()
            .map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-")))
            .collect::<String>()
    };
    let mut pending: Vec<_> = command
        .get_subcommands()
        .map(|inner| ("gatecard".to_owned(), inner))
        .collect();
    while !pending.is_empty() {
        let (parent, inner) = pending.remove(0);
        let name = format!("{parent} {}", inner.get_name());
        let help = inner
            .clone()
            .bin_name(&name)
            .disable_help_flag(true)
            .render_help()
            .to_string();
        page.extend(
            format!(
                ".SH \"{}\"\n.nf\n{}.fi\n",
                name.to_uppercase(),
                literal(&help)
            )
            .bytes(),
        );
        pending.splice(
            0..0,
            inner.get_subcommands().map(|deeper| (name.clone(), deeper)),
        );
    }
    page.extend(
        format!(
            ".SH GATECARD\n.nf\n{}.fi\n",
            literal(&locale.get("command-examples"))
        )
        .bytes(),
    );
    Ok(page)
}
