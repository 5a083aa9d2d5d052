//! The text that a host puts before its agent: between tags that outside text cannot close, and
//! short enough not to be cut. It is the same for every host.

use crate::{
    base::{
        Phrase, say,
        text::{harmless_lines, shell_word},
    },
    locale::Locale,
    model::Note,
    present::message::{self, Message, QUOTE_MARKS},
};

/// Hosts cut a string at 10,000 characters. The rest is left for lessons and the nudge.
pub const ROOM_FOR_DECISIONS: usize = 6500;
/// In characters, for the lessons in one reply of the hook.
pub const ROOM_FOR_LESSONS: usize = 2000;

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
pub fn fitted(message: &Message, locale: &Locale) -> Fitted {
    if message.notes.is_empty() {
        return Fitted {
            text: message.text(locale),
            notes: Vec::new(),
        };
    }
    let opening = locale.say(&message.opening());
    let instruction = locale.say(&message.instruction());
    let pointer = locale.say(&say!("hook-cut", run = shell_word(&message.run.id)));
    let room = ROOM_FOR_DECISIONS
        .saturating_sub(room_of(&opening) + room_of(&instruction) + room_of(&pointer));
    let notes = message.notes_in_order();
    let mut quoted = Vec::new();
    for quote_limit in QUOTE_LIMITS {
        quoted = quoted_within(&notes, quote_limit, room, locale);
        if quoted.len() == notes.len() {
            break;
        }
    }
    let is_whole = quoted.len() == notes.len();
    if quoted.is_empty() {
        // A note that never fits counts as heard with its start and the pointer.
        let first = message::quoted(1, notes[0], QUOTE_LIMITS[1], locale);
        quoted.push(cut(&first, room));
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
    locale: &Locale,
) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for (note, number) in notes.iter().zip(1..) {
        let paragraph = message::quoted(number, note, quote_limit, locale);
        let Some(left) = room.checked_sub(room_of(&paragraph)) else {
            break;
        };
        room = left;
        paragraphs.push(paragraph);
    }
    paragraphs
}

fn cut(text: &str, room: usize) -> String {
    let mut used = room_of("…");
    for (position, character) in text.char_indices() {
        used += room_of_character(character);
        if used > room {
            return format!("{}…", &text[..position]);
        }
    }
    text.to_owned()
}

/// What a paragraph takes of a host's limit, with the break after it.
pub fn room_of(paragraph: &str) -> usize {
    paragraph.chars().map(room_of_character).sum::<usize>() + PARAGRAPH_BREAK.len()
}

fn room_of_character(character: char) -> usize {
    match character {
        '<' => ESCAPED_BRACKET.len(),
        _ => character.len_utf16(),
    }
}

pub fn decisions(opening: &Phrase, messages: &[String], locale: &Locale) -> String {
    let messages = messages.join(PARAGRAPH_BREAK);
    let mut opening = locale.say(opening);
    if QUOTE_MARKS.iter().any(|mark| messages.contains(mark)) {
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
