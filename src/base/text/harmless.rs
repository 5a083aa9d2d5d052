//! The one place where outside text is made safe to show.
//!
//! Whatever could command a terminal, reorder a line or hide from the eye becomes a visible `<U+XXXX>`. Joiners,
//! selectors and direction marks stay only where a script or an emoji needs them, and only one at a time, so that
//! a run of them cannot carry a message.

use std::{borrow::Cow, fmt::Write};

/// `text` for a single line: a line break is a stand-in too, and a tab becomes blanks.
pub fn harmless(text: &str) -> Cow<'_, str> {
    replace(text, false)
}

/// The same, but line breaks stay.
pub fn harmless_lines(text: &str) -> Cow<'_, str> {
    replace(text, true)
}

/// How many characters of a document get a stand-in.
pub fn count_hidden(text: &str) -> usize {
    let suspect = text.split('\n').filter(|line| !is_plain(line));
    suspect
        .map(|line| {
            line.char_indices()
                .filter(|&(at, c)| !matches!(c, '\t' | ' '..='~') && hides(line, at, c))
                .count()
        })
        .sum()
}

fn is_plain(text: &str) -> bool {
    // Without an early exit the loop is vectorised.
    text.bytes()
        .fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
}

fn replace(text: &str, keep_breaks: bool) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            ' '..='~' => shown.push(c),
            '\n' if keep_breaks => shown.push(c),
            '\t' => shown.push_str("    "),
            _ if hides(text, at, c) => _ = write!(shown, "<U+{:04X}>", u32::from(c)),
            _ => shown.push(c),
        }
    }
    shown.into()
}

fn hides(text: &str, at: usize, c: char) -> bool {
    is_invisible(c) && !is_needed(&text[..at], c, &text[at + c.len_utf8()..])
}

/// Controls, line separators and Unicode's default-ignorable code points.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(u32::from(c),
            0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
            | 0x2028..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFFB
            | 0xFFFE | 0xFFFF | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}

fn is_needed(before: &str, c: char, after: &str) -> bool {
    let previous = before.chars().next_back().unwrap_or(' ');
    let next = after.chars().next().unwrap_or(' ');
    match c {
        '\u{200C}' => joins(previous) && joins(next),
        '\u{200D}' => {
            let base = before
                .strip_suffix('\u{FE0F}')
                .unwrap_or(before)
                .chars()
                .next_back();
            joins(previous) || (base.is_some_and(is_emoji) && is_emoji(next))
        }
        '\u{200E}' | '\u{200F}' | '\u{61C}' => is_right_to_left(previous) || is_right_to_left(next),
        '\u{FE0E}' | '\u{FE0F}' => {
            is_emoji(previous) || (next == '\u{20E3}' && matches!(previous, '0'..='9' | '#' | '*'))
        }
        '\u{E0062}'..='\u{E007F}' => is_in_flag(before, c, after),
        _ => false,
    }
}

/// England, Scotland and Wales: a black flag, five tag letters and a terminator.
fn is_in_flag(before: &str, c: char, after: &str) -> bool {
    let Some((start, _)) = before
        .char_indices()
        .rev()
        .take(6)
        .find(|&(_, c)| c == '🏴')
    else {
        return false;
    };
    let tags = before[start..]
        .chars()
        .skip(1)
        .chain([c])
        .chain(after.chars())
        .take(6);
    let letters: Option<String> = tags
        .map(|tag| char::from_u32(u32::from(tag).checked_sub(0xE0000)?))
        .collect();
    matches!(
        letters.as_deref(),
        Some("gbeng\x7f" | "gbsct\x7f" | "gbwls\x7f")
    )
}

fn is_emoji(c: char) -> bool {
    matches!(u32::from(c),
        0xA9 | 0xAE | 0x203C | 0x2049 | 0x2122 | 0x2139 | 0x2194..=0x21AA | 0x231A..=0x23FF | 0x24C2 | 0x25AA..=0x27BF
        | 0x2934 | 0x2935 | 0x2B05..=0x2B55 | 0x3030 | 0x303D | 0x3297 | 0x3299 | 0x1F000..=0x1FAFF)
}

/// Arabic, Syriac and the Indic scripts spell with joiners.
fn joins(c: char) -> bool {
    matches!(u32::from(c), 0x620..=0x7FF | 0x8A0..=0xDFF)
}

fn is_right_to_left(c: char) -> bool {
    c != '\u{61C}' && matches!(u32::from(c), 0x590..=0x8FF | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFC)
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
