//! The help, and what is made from it: `completions` and `man`. Its words come from the language pack.

use super::{
    args::Cli,
    exit::{Code, CommandResult},
};
use crate::{base::output::Stream, locale::Locale};
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use std::io::{self, Write};

/// The command with its help: `command-<name>` for each command and `option-<name>` for each argument.
pub fn described(locale: &Locale) -> Command {
    describe_command(Cli::command(), "command", locale).after_help(locale.get("command-examples"))
}

fn describe_command(command: Command, message_id: &str, locale: &Locale) -> Command {
    command
        .about(locale.get(message_id))
        .mut_args(|argument| describe_argument(argument, locale))
        .mut_subcommands(|inner| {
            let inner_id = format!("{message_id}-{}", inner.get_name());
            describe_command(inner, &inner_id, locale)
        })
}

fn describe_argument(argument: Arg, locale: &Locale) -> Arg {
    let name = argument.get_id().as_str().replace('_', "-");
    argument.help(locale.get(&format!("option-{name}")))
}

pub fn completions(shell: Shell, locale: &Locale) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut described(locale), "gatecard", &mut script);
    Stream::Output.print(&script)?;
    Ok(Code::Success)
}

/// One page that also holds the options of every command.
pub fn manual(locale: &Locale) -> CommandResult {
    let command = described(locale);
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    write_subcommands(&mut page, "gatecard", &command)?;
    write_section(&mut page, "GATECARD", &locale.get("command-examples"))?;
    Stream::Output.print(&page)?;
    Ok(Code::Success)
}

fn write_subcommands(page: &mut Vec<u8>, parent_name: &str, parent: &Command) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let name = format!("{parent_name} {}", command.get_name());
        let mut standalone = command.clone().bin_name(&name).disable_help_flag(true);
        let title = format!("\"{}\"", name.to_uppercase());
        write_section(page, &title, &standalone.render_help().to_string())?;
        write_subcommands(page, &name, command)?;
    }
    Ok(())
}

/// A section in which roff leaves `text` as it is.
fn write_section(page: &mut Vec<u8>, title: &str, text: &str) -> io::Result<()> {
    writeln!(page, ".SH {title}\n.nf")?;
    for line in text.lines() {
        let escaped = line.replace('\\', "\\e").replace('-', "\\-");
        writeln!(page, "\\&{escaped}")?;
    }
    writeln!(page, ".fi")
}
