//! The one place where outside text is made safe to show.
//!
//! Whatever could command a terminal, reorder a line or hide from the eye becomes a visible
//! `<U+XXXX>`. Joiners, selectors and direction marks stay only where a script or an emoji needs
//! them, and only one at a time, so that a run of them cannot carry a message.

use super::stray_byte;
use std::{borrow::Cow, fmt::Write};

pub(super) const TAB: &str = "    ";
const NON_JOINER: char = '\u{200C}';
const JOINER: char = '\u{200D}';
const TEXT_SELECTOR: char = '\u{FE0E}';
const EMOJI_SELECTOR: char = '\u{FE0F}';
const KEYCAP: char = '\u{20E3}';
const LEFT_TO_RIGHT_MARK: char = '\u{200E}';
const RIGHT_TO_LEFT_MARK: char = '\u{200F}';
const ARABIC_LETTER_MARK: char = '\u{61C}';

/// England, Scotland and Wales: a black flag, five tag letters and a terminator.
const TAGGED_FLAGS: [&str; 3] = [
    "🏴\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}",
    "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
    "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineBreaks {
    Keep,
    Replace,
}

/// Makes `text` safe for a single line: a line break is a stand-in too, and a tab becomes blanks.
pub fn harmless(text: &str) -> Cow<'_, str> {
    replace(text, LineBreaks::Replace)
}

/// Makes `text` safe to show, and keeps its line breaks.
pub fn harmless_lines(text: &str) -> Cow<'_, str> {
    replace(text, LineBreaks::Keep)
}

/// How many characters of a document get a stand-in.
pub fn count_hidden(text: &str) -> usize {
    let mut count = 0;
    for line in text.split('\n') {
        if is_plain(line) {
            continue;
        }
        for (at, c) in line.char_indices() {
            if !matches!(c, '\t' | ' '..='~') && hides(line, at, c) {
                count += 1;
            }
        }
    }
    count
}

/// Whether the text is printable ASCII only.
pub fn is_plain(text: &str) -> bool {
    // Without an early exit the loop is vectorised.
    let mut plain = true;
    for byte in text.bytes() {
        plain &= matches!(byte, b' '..=b'~');
    }
    plain
}

fn replace(text: &str, line_breaks: LineBreaks) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            ' '..='~' => shown.push(c),
            '\n' if line_breaks == LineBreaks::Keep => shown.push(c),
            '\t' => shown.push_str(TAB),
            // Writing to a string cannot fail.
            _ if let Some(byte) = stray_byte(c) => {
                let _ = write!(shown, "\\x{byte:02X}");
            }
            _ if hides(text, at, c) => {
                let _ = write!(shown, "<U+{:04X}>", u32::from(c));
            }
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// Whether the character `c`, which stands at byte `at` of `text`, gets a stand-in.
pub fn hides(text: &str, at: usize, c: char) -> bool {
    stray_byte(c).is_some() || (is_invisible(c) && !is_needed(text, at, c))
}

/// Controls, line separators and Unicode's default-ignorable code points.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(u32::from(c),
            0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180B..=0x180F
            | 0x200B..=0x200F | 0x2028..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F
            | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFFB | 0xFFFE | 0xFFFF | 0x1BCA0..=0x1BCA3
            | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}

/// Whether the invisible `c`, which stands at byte `at`, is part of how its neighbours are written.
fn is_needed(text: &str, at: usize, c: char) -> bool {
    let before = &text[..at];
    let previous = last_char(before);
    let next = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
    match c {
        NON_JOINER => joins(previous) && joins(next),
        JOINER => {
            let base = last_char(before.strip_suffix(EMOJI_SELECTOR).unwrap_or(before));
            joins(previous) || (is_emoji(base) && is_emoji(next))
        }
        LEFT_TO_RIGHT_MARK | RIGHT_TO_LEFT_MARK | ARABIC_LETTER_MARK => {
            is_right_to_left(previous) || is_right_to_left(next)
        }
        TEXT_SELECTOR | EMOJI_SELECTOR => {
            let is_keycap = next == KEYCAP && matches!(previous, '0'..='9' | '#' | '*');
            is_emoji(previous) || is_keycap
        }
        '\u{E0062}'..='\u{E007F}' => is_in_flag(text, at),
        _ => false,
    }
}

fn last_char(text: &str) -> char {
    text.chars().next_back().unwrap_or(' ')
}

fn is_in_flag(text: &str, at: usize) -> bool {
    const TAGS_IN_FLAG: usize = 6;
    for (start, c) in text[..at].char_indices().rev().take(TAGS_IN_FLAG) {
        if c == '🏴' {
            return TAGGED_FLAGS
                .iter()
                .any(|flag| text[start..].starts_with(flag));
        }
    }
    false
}

fn is_emoji(c: char) -> bool {
    matches!(u32::from(c),
        0xA9 | 0xAE | 0x203C | 0x2049 | 0x2122 | 0x2139 | 0x2194..=0x21AA | 0x231A..=0x23FF
        | 0x24C2 | 0x25AA..=0x27BF | 0x2934 | 0x2935 | 0x2B05..=0x2B55 | 0x3030 | 0x303D | 0x3297
        | 0x3299 | 0x1F000..=0x1FAFF)
}

/// Arabic, Syriac and the Indic scripts spell with joiners.
fn joins(c: char) -> bool {
    matches!(u32::from(c), 0x620..=0x7FF | 0x8A0..=0xDFF)
}

fn is_right_to_left(c: char) -> bool {
    c != ARABIC_LETTER_MARK
        && matches!(u32::from(c), 0x590..=0x8FF | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFC)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_invisible_characters_get_stand_ins() {
        assert_eq!(
            harmless("a\x1b[2J\u{9b}\r\n"),
            "a<U+001B>[2J<U+009B><U+000D><U+000A>"
        );
        assert_eq!(
            harmless("pay\u{202E}tnuoma\u{200B}"),
            "pay<U+202E>tnuoma<U+200B>"
        );
        assert_eq!(
            harmless("a\u{200D}b\u{FE0F}\u{E0067}"),
            "a<U+200D>b<U+FE0F><U+E0067>"
        );
        assert_eq!(harmless("🙂\u{FE0F}\u{FE0F}"), "🙂\u{FE0F}<U+FE0F>");
        assert_eq!(
            count_hidden("a\tb\n\u{2066}\n🏴\u{E0068}\u{E0069}\u{E007F}"),
            4
        );
    }

    #[test]
    fn only_the_three_flags_keep_their_tags() {
        for (region, hidden) in [("gbeng", 0), ("gbsct", 0), ("gbwls", 0), ("gbxyz", 6)] {
            let mut flag = String::from("🏴");
            for letter in region.chars().chain(['\x7f']) {
                flag.extend(char::from_u32(0xE0000 + u32::from(letter)));
            }
            assert_eq!(count_hidden(&flag), hidden, "{region}");
            assert_eq!(count_hidden(&(flag + "\u{E0067}")), hidden + 1, "{region}");
        }
    }

    #[test]
    fn emoji_and_right_to_left_text_stay() {
        let scotland = "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}";
        for text in [
            "👩‍💻 ❤️‍🔥 ⚠️ 1️⃣ 👍🏽",
            scotland,
            "می\u{200C}خواهم",
            "שלום\u{200F}!",
            "e\u{301} 日本語",
        ] {
            assert_eq!(harmless(text), text);
        }
    }
}
