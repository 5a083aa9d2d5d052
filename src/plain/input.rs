//! Reading a typed line, and what it means.

use crate::{
    base::{output::Stream, text, tty},
    gate::Answer,
    locale::Locale,
};
use std::io::{self, BufRead};

/// The answers that are words: each in English, and the message with its translated label.
const WORDS: [(&str, &str, Answer); 3] = [
    ("revise", "label-revise", Answer::Revise),
    ("decline", "label-decline", Answer::Decline),
    ("cancel", "label-cancel", Answer::Cancel),
];

/// A line that was ended with Enter. The end of input, also in the middle of a line, is no answer.
pub fn read_line(stream: Stream) -> io::Result<Option<String>> {
    stream.write(b"> ")?;
    let mut line = Vec::new();
    // A terminal that has gone gives an error where a file would end. It means the same.
    let read = io::stdin().lock().read_until(b'\n', &mut line);
    if read.is_ok() && line.ends_with(b"\n") {
        return Ok(Some(text::canonical(&line).trim().to_owned()));
    }
    // This only ends the prompt's line, and such a terminal cannot take it.
    let _ = stream.write(b"\n");
    Ok(None)
}

pub fn is_yes(line: &str, locale: &Locale) -> bool {
    line == "yes" || line == locale.get("plain-yes")
}

/// Anything but one of the words is passed on as typed, for the validator to judge.
pub fn answer_in(line: &str, locale: &Locale) -> Answer {
    for (word, label, answer) in WORDS {
        let label = locale.get(label);
        if line == word || line == label || line == label.to_lowercase() {
            return answer;
        }
    }
    Answer::Typed(line.to_owned())
}

/// A person ends with Enter. Further lines that are there already show that the answer was part of
/// a paste.
pub fn more_was_pasted() -> bool {
    #[cfg(not(unix))]
    if tty::take_queued_text() {
        return true;
    }
    while tty::has_input() {
        let mut line = String::new();
        match io::stdin().read_line(&mut line) {
            Ok(length) if length > 0 && line.trim().is_empty() => {}
            // Input that cannot be read leaves doubt, and doubt does not approve.
            _ => return true,
        }
    }
    false
}
