//! What all commands print in the same way: warnings and failures, on standard error.

use super::exit::Abort;
use crate::{
    base::{Phrase, output::Stream, say},
    locale::Locale,
};
use std::io;

/// The form in which a command gives its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Text,
    Json,
}

pub fn to_standard_error(text: &str) {
    // If this stream fails too, there is nowhere left to say so.
    let _ = Stream::Error.text(text);
}

pub fn failure(problem: &Phrase, locale: &Locale) {
    to_standard_error(&format!("gatecard: {}", locale.say(problem)));
}

/// Reports a failed write, for output whose failure must not change the exit code.
pub fn report_if_lost(printed: io::Result<()>, locale: &Locale) {
    if let Err(error) = printed {
        failure(&Abort::from(error).problem, locale);
    }
}

pub fn warnings(problems: impl IntoIterator<Item = Phrase>, locale: &Locale) {
    for problem in problems {
        to_standard_error(&locale.say(&say!("plain-warning", text = problem)));
    }
}
