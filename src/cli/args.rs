//! The command line. Its help comes from the language pack, and is added only when it is asked for.

use crate::{agent::install::Host, export::Theme, locale::Locale, playbook::Vote, tui::Screen};
use clap::{Args, CommandFactory, Parser, Subcommand};
use ratatui::layout::Size;
use std::{path::PathBuf, time::Duration};

/// Inside the ten minutes that hosts give a Stop hook by default.
const HOOK_WAIT: u64 = 540;
const LARGEST: Size = Size::new(500, 200);

#[derive(Parser)]
#[command(
    name = "gatecard",
    bin_name = "gatecard",
    version,
    disable_help_subcommand = true
)]
pub struct Cli {
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args, Clone, Default)]
#[command(next_display_order = 100)]
pub struct Common {
    #[arg(long, global = true, value_name = "DIR")]
    pub dir: Option<PathBuf>,
    #[arg(long, global = true, value_name = "ID")]
    pub run: Option<String>,
    #[arg(long, global = true, value_name = "NAME", conflicts_with = "run")]
    pub swarm: Option<String>,
    #[arg(long, global = true, value_name = "TAG")]
    pub lang: Option<String>,
    #[arg(long, global = true, value_name = "DIR")]
    pub locales: Option<PathBuf>,
    #[arg(long, global = true)]
    pub plain: bool,
    #[arg(long, global = true, value_name = "PROGRAM")]
    pub agdf_cli: Option<PathBuf>,
    #[arg(long, global = true)]
    pub no_notify: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Ask(Json),
    Status(Json),
    Show(Show),
    Log(Json),
    Demo {
        #[arg(long, value_name = "DIR")]
        keep: Option<PathBuf>,
    },
    Wait(WaitOptions),
    Hook {
        #[command(flatten)]
        options: HookOptions,
        #[command(subcommand)]
        command: Option<HookCommand>,
    },
    #[command(subcommand)]
    Swarm(SwarmCommand),
    Lessons(Lessons),
    Doctor,
    Completions {
        shell: clap_complete::Shell,
    },
    Man,
}

#[derive(Args, Clone, Copy)]
pub struct Json {
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct WaitOptions {
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[arg(long)]
    pub next: bool,
    #[command(flatten)]
    pub format: Json,
}

fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

#[derive(Args)]
pub struct HookOptions {
    #[arg(long, global = true)]
    pub nudge: bool,
    #[arg(long, global = true)]
    pub lessons: bool,
    #[arg(long, global = true, value_name = "PROGRAM")]
    pub judge: Option<PathBuf>,
    #[arg(long, global = true, value_name = "SECONDS", default_value_t = HOOK_WAIT)]
    pub wait: u64,
}

impl HookOptions {
    /// These options as a hook's command line has them.
    pub fn arguments(&self) -> Vec<String> {
        // A path has to hold from whichever folder the host starts the hook in.
        let judge = self.judge.as_ref().map(|path| {
            if path.is_file() {
                std::path::absolute(path).unwrap_or_default()
            } else {
                path.clone()
            }
        });
        let flags = [(self.nudge, "--nudge"), (self.lessons, "--lessons")]
            .into_iter()
            .filter(|(set, _)| *set);
        let judge = judge
            .into_iter()
            .flat_map(|path| ["--judge".to_owned(), path.to_string_lossy().into_owned()]);
        let wait = (self.wait != HOOK_WAIT).then(|| ["--wait".to_owned(), self.wait.to_string()]);
        flags
            .map(|(_, flag)| flag.to_owned())
            .chain(judge)
            .chain(wait.into_iter().flatten())
            .collect()
    }
}

#[derive(Subcommand)]
pub enum HookCommand {
    Install(Installing),
    Uninstall(Installing),
    Explain {
        #[arg(allow_hyphen_values = true)]
        prompt: String,
        #[command(flatten)]
        format: Json,
    },
}

#[derive(Args)]
pub struct Installing {
    pub host: Host,
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Subcommand)]
pub enum SwarmCommand {
    Check {
        path: PathBuf,
        #[command(flatten)]
        format: Json,
    },
}

#[derive(Args)]
pub struct Lessons {
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, global = true)]
    pub gate: Option<String>,
    #[command(subcommand)]
    pub command: Option<LessonsCommand>,
}

#[derive(Subcommand, Clone)]
pub enum LessonsCommand {
    List,
    Add {
        text: String,
    },
    Vote {
        id: String,
        vote: Vote,
    },
    Reword {
        id: String,
        text: String,
    },
    Remove {
        id: String,
    },
    Merge {
        #[arg(num_args = 2, action = clap::ArgAction::Set, value_name = "ID")]
        ids: Vec<String>,
        #[arg(long = "text", value_name = "TEXT", requires = "ids")]
        wording: Option<String>,
    },
    Review,
    Accept {
        candidate: String,
        text: String,
    },
    Drop {
        candidate: String,
    },
    Judge {
        #[arg(long, value_name = "PROGRAM")]
        judge: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Show {
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "100x30")]
    pub size: String,
    #[arg(long, value_enum, default_value = "dark")]
    pub theme: Theme,
    #[arg(long, value_enum)]
    pub screen: Option<Screen>,
}

impl Show {
    pub fn size(&self) -> Result<Size, crate::base::Phrase> {
        let parsed = self
            .size
            .split_once(['x', 'X'])
            .and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
        let sensible = parsed.filter(|size| {
            (1..=LARGEST.width).contains(&size.width) && (1..=LARGEST.height).contains(&size.height)
        });
        sensible.ok_or_else(|| {
            crate::base::say!(
                "show-size",
                size = &self.size,
                largest = LARGEST.to_string()
            )
        })
    }
}

/// The command with its help: `command-<name>` for each command and `option-<name>` for each argument.
pub fn described(locale: &Locale) -> clap::Command {
    fn describe(command: clap::Command, id: &str, locale: &Locale) -> clap::Command {
        let option = |arg: clap::Arg| {
            let help = locale.get(&format!(
                "option-{}",
                arg.get_id().as_str().replace('_', "-")
            ));
            arg.help(help)
        };
        let inner = |inner: clap::Command| {
            let id = format!("{id}-{}", inner.get_name());
            describe(inner, &id, locale)
        };
        command
            .about(locale.get(id))
            .mut_args(option)
            .mut_subcommands(inner)
    }
    describe(Cli::command(), "command", locale).after_help(locale.get("command-examples"))
}
