//! The command line. Its help comes from the language pack, and is added only when it is asked for.

use crate::{export::Theme, locale::Locale, tui::Screen};
use clap::{Args, CommandFactory, Parser, Subcommand};
use ratatui::layout::Size;
use std::path::PathBuf;

const LARGEST: Size = Size::new(500, 200);

#[derive(Parser)]
#[command(name = "gatecard", bin_name = "gatecard", version, disable_help_subcommand = true)]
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
    pub fn size(&self) -> Result<Size, crate::locale::Phrase> {
        let parsed = self
            .size
            .split_once(['x', 'X'])
            .and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
        let sensible = parsed
            .filter(|size| (1..=LARGEST.width).contains(&size.width) && (1..=LARGEST.height).contains(&size.height));
        sensible.ok_or_else(|| crate::locale::say!("show-size", size = &self.size, largest = LARGEST.to_string()))
    }
}

/// The command with its help: `command-<name>` for each command and `option-<name>` for each argument.
pub fn described(locale: &Locale) -> clap::Command {
    fn describe(command: clap::Command, id: &str, locale: &Locale) -> clap::Command {
        let option = |arg: clap::Arg| {
            let help = locale.get(&format!("option-{}", arg.get_id().as_str().replace('_', "-")));
            arg.help(help)
        };
        let inner = |inner: clap::Command| {
            let id = format!("{id}-{}", inner.get_name());
            describe(inner, &id, locale)
        };
        command.about(locale.get(id)).mut_args(option).mut_subcommands(inner)
    }
    describe(Cli::command(), "command", locale).after_help(locale.get("command-examples"))
}
