//! The text that a host puts before its agent: between tags that outside text cannot close, and
//! short enough not to be cut on its [`Channel`].

use super::host::Channel;
use crate::{
    base::{
        Phrase, say,
        text::{harmless_lines, shell_word},
    },
    locale::Locale,
    model::Note,
    present::message::{self, Message, QUOTE_MARKS},
};

/// The room for decisions, out of the 10,000 units at which hosts cut a text. The rest is left for lessons
/// and the nudge.
pub const ROOM_FOR_DECISIONS: usize = 6500;
/// The room for the lessons in one reply of the hook.
pub const ROOM_FOR_LESSONS: usize = 2000;

const DECISIONS: &str = "gatecard-decisions";
const ESCAPED_BRACKET: &str = "&lt;";
const PARAGRAPH_BREAK: &str = "\n\n";
/// How long a quote may be, in characters: as it is, and then ever shorter.
const QUOTE_LIMITS: [usize; 4] = [usize::MAX, 120, 60, 30];

/// A message as far as it fits.
pub struct Fitted {
    pub text: String,
    /// The notes that it holds.
    pub notes: Vec<Note>,
}

/// Quotes are shortened before any note is left out. Then it says where to find the rest, and still
/// what to do.
pub fn fitted(message: &Message, channel: Channel, locale: &Locale) -> Fitted {
    if message.notes.is_empty() {
        return Fitted {
            text: message.text(locale),
            notes: Vec::new(),
        };
    }
    let opening = locale.say(&message.opening());
    let instruction = locale.say(&message.instruction());
    let pointer = locale.say(&say!("hook-cut", run = shell_word(message.run.id())));
    let room = ROOM_FOR_DECISIONS.saturating_sub(
        room_of(&opening, channel) + room_of(&instruction, channel) + room_of(&pointer, channel),
    );
    let notes = message.notes_in_order();
    let mut quoted = Vec::new();
    for quote_limit in QUOTE_LIMITS {
        quoted = quoted_within(&notes, quote_limit, room, channel, locale);
        if quoted.len() == notes.len() {
            break;
        }
    }
    let is_whole = quoted.len() == notes.len();
    if quoted.is_empty() {
        // A note that never fits counts as heard with its start and the pointer.
        let first = message::quoted(notes[0], QUOTE_LIMITS[1], locale);
        quoted.push(cut(&first, room, channel));
    }
    let told = notes[..quoted.len()].iter().copied().cloned().collect();
    let mut paragraphs = vec![opening];
    paragraphs.extend(quoted);
    if !is_whole {
        paragraphs.push(pointer);
    }
    paragraphs.push(instruction);
    Fitted {
        text: paragraphs.join(PARAGRAPH_BREAK),
        notes: told,
    }
}

fn quoted_within(
    notes: &[&Note],
    quote_limit: usize,
    mut room: usize,
    channel: Channel,
    locale: &Locale,
) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for note in notes {
        let paragraph = message::quoted(note, quote_limit, locale);
        let Some(left) = room.checked_sub(room_of(&paragraph, channel)) else {
            break;
        };
        room = left;
        paragraphs.push(paragraph);
    }
    paragraphs
}

fn cut(text: &str, room: usize, channel: Channel) -> String {
    let mut used = room_of("…", channel);
    for (position, character) in text.char_indices() {
        used += room_of_character(character, channel);
        if used > room {
            return format!("{}…", &text[..position]);
        }
    }
    text.to_owned()
}

/// What a paragraph takes of a host's limit, with the break after it.
pub fn room_of(paragraph: &str, channel: Channel) -> usize {
    let characters = paragraph.chars().map(|c| room_of_character(c, channel));
    characters.sum::<usize>() + PARAGRAPH_BREAK.len()
}

fn room_of_character(character: char, channel: Channel) -> usize {
    match (character, channel) {
        ('<', _) => ESCAPED_BRACKET.len(),
        ('>' | '&' | '"' | '\'', Channel::EscapedBytes) => "&quot;".len(),
        (_, Channel::Characters) => character.len_utf16(),
        _ => character.len_utf8(),
    }
}

pub fn decisions(
    opening: &Phrase,
    messages: &[String],
    channel: Channel,
    locale: &Locale,
) -> String {
    let messages = messages.join(PARAGRAPH_BREAK);
    let mut opening = say!("hook-not-the-person").and(opening.clone());
    if QUOTE_MARKS.iter().any(|mark| messages.contains(mark)) {
        opening = opening.and(say!("hook-legend"));
    }
    let text = format!("{}\n\n{messages}", locale.say(&opening));
    tagged(DECISIONS, &text, channel)
}

pub fn lessons(lines: &[String], channel: Channel) -> String {
    tagged("gatecard-lessons", &lines.join("\n"), channel)
}

pub fn nudge(line: &str) -> String {
    format!("<delegation-nudge>{}</delegation-nudge>", escaped(line))
}

/// Whether a prompt is a reply of the hook's that the host has passed on as one.
pub fn is_own(prompt: &str) -> bool {
    let tag = prompt.trim_start().strip_prefix('<');
    tag.is_some_and(|rest| rest.starts_with(DECISIONS))
}

fn tagged(tag: &str, text: &str, channel: Channel) -> String {
    match channel {
        // A tag would arrive escaped, and what is escaped here would be so twice.
        Channel::EscapedBytes => format!("[{tag}]\n{}\n", harmless_lines(text)),
        _ => format!("<{tag}>\n{}\n</{tag}>", escaped(text)),
    }
}

fn escaped(text: &str) -> String {
    harmless_lines(text).replace('<', ESCAPED_BRACKET)
}
