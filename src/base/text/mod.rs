//! Text on its way to a person: made harmless, styled, measured and wrapped. No I/O.

mod breaks;
mod exact;
mod harmless;
mod lines;
pub mod markdown;
mod origins;
mod row;
mod shell;
pub mod tables;

pub use breaks::code_ranges;
pub use exact::{Encoding, exact, stray_byte};
pub use harmless::{count_hidden, harmless, harmless_lines, hides, is_plain};
pub use lines::LineIndex;
pub use origins::Origins;
pub use row::{Band, Hue, Look, Row, Tone};
pub use shell::shell_word;

use std::borrow::Cow;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The characters of harmless `text` as a terminal lays them out: byte offset, cluster, columns.
pub fn cells(text: &str) -> impl Iterator<Item = (usize, &str, usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        let (cluster, columns) = first_cell(&text[start..])?;
        at += cluster.len();
        Some((start, cluster, columns))
    })
}

#[inline]
fn first_cell(text: &str) -> Option<(&str, usize)> {
    match text.as_bytes() {
        [] => None,
        // Segmenting is the slow part of layout, and two ASCII characters never join.
        [0..0x80] | [0..0x80, 0..0x80, ..] => Some((&text[..1], 1)),
        // Nor does a piece of a frame (U+2500 to U+257F) with the like.
        [0xE2, 0x94 | 0x95, _]
        | [0xE2, 0x94 | 0x95, _, 0..0x80, ..]
        | [0xE2, 0x94 | 0x95, _, 0xE2, 0x94 | 0x95, ..] => Some((&text[..3], 1)),
        _ => {
            let cluster = text.graphemes(true).next()?;
            Some((cluster, cluster.width().max(1)))
        }
    }
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        cells(text).map(|(_, _, columns)| columns).sum()
    }
}

/// Whether it takes two columns, as the scripts do that put no blanks between words.
pub fn is_wide(character: char) -> bool {
    unicode_width::UnicodeWidthChar::width(character) == Some(2)
}

/// Returns `text` on one line, ending in an ellipsis if it has more than `limit` characters.
pub fn excerpt(text: &str, limit: usize) -> String {
    let is_one_line = || !text.contains("  ") && !text.bytes().any(|byte| byte.is_ascii_control());
    if text.len() <= limit && is_one_line() {
        return text.trim_ascii().to_owned();
    }
    let words: Vec<&str> = text.split_ascii_whitespace().take(limit).collect();
    let line = words.join(" ");
    if line.chars().nth(limit).is_none() {
        return line;
    }
    let kept: String = line.chars().take(limit.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}

/// Bytes as AGDF reads them: UTF-8 with replacement, LF for CRLF, no byte-order mark.
pub fn canonical(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // The strict check is much quicker than the lossy one, and nearly always enough.
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => String::from_utf8_lossy(bytes),
    };
    if memchr::memchr(b'\r', bytes).is_some() {
        text.replace("\r\n", "\n").into()
    } else {
        text
    }
}

/// Reads a file of code as notes count in it: like [`exact`], with LF for CRLF and no byte-order mark.
pub fn source(bytes: &[u8]) -> String {
    canonical(exact(bytes).0.as_bytes()).into_owned()
}

/// Whether a merge has left its markers in the text.
pub fn has_conflict(text: &str) -> bool {
    has_line_starting_with(text, "<<<<<<< ") && has_line_starting_with(text, ">>>>>>> ")
}

fn has_line_starting_with(text: &str, start: &str) -> bool {
    text.starts_with(start) || text.contains(&format!("\n{start}"))
}

/// Returns the bytes as UTF-8 text, or `None` for another encoding. UTF-16 without a byte-order mark is valid
/// UTF-8, but betrayed by its zeros.
pub fn utf8(bytes: &[u8]) -> Option<&str> {
    match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => Some(text),
        _ => None,
    }
}

/// Returns the last part of a path that is written with slashes.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
