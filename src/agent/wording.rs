//! The text that a host puts before its agent: between tags that outside text cannot close, and
//! short enough not to be cut. It is the same for every host.

use super::GateResult;
use crate::{
    base::{
        Phrase, say,
        text::{harmless_lines, shell_word},
    },
    locale::Locale,
    present::card,
};

/// Hosts cut a string at 10,000 characters. The rest is left for lessons and the nudge.
pub const ROOM_FOR_DECISIONS: usize = 6500;
/// In characters, for the lessons in one reply of the hook.
pub const ROOM_FOR_LESSONS: usize = 2000;

const ESCAPED_BRACKET: &str = "&lt;";
/// How a line of a note begins in a message.
const NOTE_LINE: &str = "\n   | ";

/// The message on one gate. If it does not fit, it says where to find the rest, and still what to do.
pub fn message(result: &GateResult, locale: &Locale) -> String {
    let message = result.message(locale);
    let mut used = 0;
    for (position, character) in message.char_indices() {
        used += match character {
            '<' => ESCAPED_BRACKET.len(),
            _ => character.len_utf16(),
        };
        if used > ROOM_FOR_DECISIONS {
            let rest = locale.say(&say!("hook-cut", run = shell_word(&result.run.id)));
            let next = card::instruction(&result.run, result.gate, result.outcome, &result.notes);
            return format!(
                "{}…\n\n{rest}\n\n{}",
                &message[..position],
                locale.say(&next)
            );
        }
    }
    message
}

pub fn decisions(opening: &Phrase, messages: &[String], locale: &Locale) -> String {
    let messages = messages.join("\n\n");
    let mut opening = locale.say(opening);
    if messages.contains(NOTE_LINE) {
        opening = format!("{opening} {}", locale.get("hook-legend"));
    }
    tagged("gatecard-decisions", &format!("{opening}\n\n{messages}"))
}

pub fn lessons(lines: &[String]) -> String {
    tagged("gatecard-lessons", &lines.join("\n"))
}

pub fn nudge(line: &str) -> String {
    format!("<delegation-nudge>{}</delegation-nudge>", escaped(line))
}

/// The characters that `text` takes between tags.
pub fn length(text: &str) -> usize {
    escaped(text).chars().count()
}

fn tagged(tag: &str, text: &str) -> String {
    format!("<{tag}>\n{}\n</{tag}>", escaped(text))
}

fn escaped(text: &str) -> String {
    harmless_lines(text).replace('<', ESCAPED_BRACKET)
}
