//! The shape of the command line. Nothing here reads a file or a variable.
//!
//! The items carry no doc comments, because clap would make them the help, which comes from the
//! language pack.

use super::print::OutputFormat;
use crate::{
    agent::host::{EventKind, Host},
    export::Theme,
    playbook::Vote,
    tui::Screen,
};
use clap::{Args, Parser, Subcommand};
use std::{path::PathBuf, time::Duration};

/// How long a hook waits whose line does not say, in seconds. Hosts give such a line ten minutes.
pub const SHORT_WAIT: u64 = 540;
/// What `install` writes into the line, with a timeout for the host to match.
pub const LONG_WAIT: u64 = 24 * 60 * 60;

#[derive(Default, Parser)]
#[command(
    name = "gatecard",
    bin_name = "gatecard",
    version,
    disable_help_subcommand = true
)]
pub struct Cli {
    #[command(flatten)]
    pub shared: SharedOptions,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args, Default)]
#[command(next_display_order = 100)]
pub struct SharedOptions {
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
    #[arg(long, global = true)]
    pub all: bool,
    #[arg(long, global = true, value_name = "PROGRAM")]
    pub agdf_cli: Option<PathBuf>,
    #[arg(long, global = true)]
    pub no_notify: bool,
    #[arg(long, global = true, value_enum)]
    pub screen: Option<Screen>,
    #[arg(long, global = true, value_name = "REV")]
    pub base: Option<String>,
    #[arg(long, global = true, conflicts_with = "base")]
    pub no_code: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Ask(JsonFlag),
    Status(JsonFlag),
    Show(ShowOptions),
    Log(JsonFlag),
    Demo {
        #[arg(long, value_name = "DIR")]
        keep: Option<PathBuf>,
    },
    Wait(WaitOptions),
    Reply {
        number: String,
        #[arg(value_name = "TEXT", allow_hyphen_values = true)]
        reply: String,
    },
    Hook {
        #[command(flatten)]
        options: HookOptions,
        #[command(subcommand)]
        command: Option<HookCommand>,
    },
    #[command(subcommand)]
    Swarm(SwarmCommand),
    Lessons(LessonsOptions),
    Sign(SignOptions),
    Verify(VerifyOptions),
    Check {
        #[arg(value_name = "NAME")]
        check_name: Option<String>,
    },
    Doctor,
    Adopt {
        folder: PathBuf,
    },
    Completions {
        shell: clap_complete::Shell,
    },
    Man,
}

#[derive(Args, Clone, Copy)]
pub struct JsonFlag {
    #[arg(long)]
    json: bool,
}

impl JsonFlag {
    pub fn format(self) -> OutputFormat {
        if self.json {
            OutputFormat::Json
        } else {
            OutputFormat::Text
        }
    }
}

#[derive(Args)]
pub struct WaitOptions {
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[arg(long)]
    pub next: bool,
    #[arg(long)]
    pub questions: bool,
    #[command(flatten)]
    pub json: JsonFlag,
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
    #[arg(long, global = true, value_name = "SECONDS")]
    pub wait: Option<u64>,
    #[arg(long, global = true)]
    pub user: bool,
    #[arg(long = "gatecard-for", value_name = "HOST", hide = true)]
    pub named_host: Option<Host>,
    #[arg(long, hide = true)]
    pub event: Option<EventKind>,
    #[arg(long, hide = true)]
    pub notify: bool,
}

#[derive(Subcommand)]
pub enum HookCommand {
    Install(InstallTarget),
    Uninstall(InstallTarget),
    Explain {
        #[arg(allow_hyphen_values = true)]
        prompt: String,
        #[command(flatten)]
        json: JsonFlag,
    },
}

#[derive(Args)]
pub struct InstallTarget {
    pub host: Option<Host>,
    #[arg(long)]
    pub dry_run: bool,
    #[arg(long, requires = "host")]
    pub local: bool,
}

#[derive(Subcommand)]
pub enum SwarmCommand {
    Check {
        path: PathBuf,
        #[command(flatten)]
        json: JsonFlag,
    },
}

#[derive(Args)]
pub struct LessonsOptions {
    #[arg(long, global = true)]
    json: bool,
    #[arg(long, global = true)]
    pub gate: Option<String>,
    #[command(subcommand)]
    pub command: Option<LessonsCommand>,
}

impl LessonsOptions {
    pub fn format(&self) -> OutputFormat {
        JsonFlag { json: self.json }.format()
    }
}

#[derive(Subcommand)]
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
pub struct ShowOptions {
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "100x30")]
    pub size: String,
    #[arg(long, value_enum, default_value = "dark")]
    pub theme: Theme,
    #[arg(long, conflicts_with = "output")]
    pub json: bool,
    #[arg(long)]
    pub since_review: bool,
    #[arg(long, value_name = "REV", conflicts_with = "since_review")]
    pub commit: Option<String>,
}

#[derive(Args)]
pub struct SignOptions {
    #[arg(long = "gate", id = "gate_to_sign", value_name = "GATE")]
    pub gate: Option<String>,
    #[command(subcommand)]
    pub command: Option<SignCommand>,
}

#[derive(Subcommand)]
pub enum SignCommand {
    Add {
        #[arg(value_name = "KEY.pub")]
        key: PathBuf,
        #[arg(long = "as", value_name = "NAME")]
        name: String,
    },
}

#[derive(Args)]
pub struct VerifyOptions {
    #[arg(long, value_name = "REV")]
    pub since: Option<String>,
    #[arg(long, value_name = "FILE")]
    pub signers: Option<PathBuf>,
    #[arg(long, requires = "since")]
    pub require_code: bool,
    #[command(flatten)]
    pub json: JsonFlag,
}
