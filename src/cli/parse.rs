//! Parses this process's arguments, and prints help and usage errors in the person's language.

use super::{
    args::{Cli, Command, HookCommand},
    exit::Code,
    help, print,
};
use crate::{agent::host::Host, base::output::Stream, locale::Locale};
use clap::{FromArgMatches, Parser, Subcommand, ValueEnum};
use std::{env, path::Path};

/// Parses the arguments. The error is the exit code after help, the version or a usage message has been printed.
pub fn arguments() -> Result<Cli, Code> {
    // Setting the parser up takes a twentieth of the console's start.
    if env::args_os().len() == 1 {
        return Ok(Cli::default());
    }
    // Loading a language pack for the help is a cost that a correct call should not pay.
    if let Ok(cli) = Cli::try_parse() {
        return Ok(cli);
    }
    let words: Vec<String> = env::args_os()
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let language = value_of("--lang", &words)
        .map(str::to_owned)
        .or_else(super::settings::usual_language);
    let locales = value_of("--locales", &words).map(Path::new);
    // A broken pack is for `doctor` to report; here it would bury the message that was asked for.
    let (locale, _) = Locale::choose(language.as_deref(), locales);
    parse_with_help(&locale).map_err(|message| print_message(&message, &words, &locale))
}

fn parse_with_help(locale: &Locale) -> Result<Cli, clap::Error> {
    let matches = help::described(locale).try_get_matches()?;
    Cli::from_arg_matches(&matches)
}

/// Prints clap's message and returns the exit code. clap returns help and the version as errors too.
fn print_message(message: &clap::Error, words: &[String], locale: &Locale) -> Code {
    let text = message.to_string();
    if !message.use_stderr() {
        print::report_if_lost(Stream::Output.text(text.trim_end()), locale);
        return Code::Success;
    }
    print::to_standard_error(text.trim_end());
    // To a host, exit code 2 means "erase the prompt".
    if is_hook_call(words) {
        Code::Success
    } else {
        Code::Usage
    }
}

/// Finds `--flag=value` or `--flag value` in a command line that could not be parsed.
fn value_of<'a>(flag: &str, words: &'a [String]) -> Option<&'a str> {
    let joined = format!("{flag}=");
    for word in words {
        if let Some(value) = word.strip_prefix(&joined) {
            return Some(value);
        }
    }
    let position = words.iter().position(|word| word == flag)?;
    words.get(position + 1).map(String::as_str)
}

/// Whether a host may have made this call, however wrong its flags.
fn is_hook_call(words: &[String]) -> bool {
    let mut rest = words.iter().skip(1);
    let Some(command) = rest.find(|word| Command::has_subcommand(word)) else {
        return false;
    };
    command == "hook" && !rest.any(|word| only_a_person_writes(word))
}

fn only_a_person_writes(word: &str) -> bool {
    let ignore_case = true;
    HookCommand::has_subcommand(word) || Host::from_str(word, ignore_case).is_ok()
}
