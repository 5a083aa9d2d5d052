//! Text on its way to a person: made harmless, styled, measured and wrapped. No I/O.

mod harmless;
mod row;
mod shell;

pub use harmless::{count_hidden, harmless, harmless_lines};
pub use row::{Look, Row, Tone};
pub use shell::shell_word;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The characters of harmless `text` as a terminal lays them out: byte offset, cluster, columns.
pub fn cells(text: &str) -> impl Iterator<Item = (usize, &str, usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = &text[at..];
        let (cluster, columns) = match rest.as_bytes() {
            [] => return None,
            // Segmenting is the slow part of layout, and two ASCII characters never join.
            [0..0x80] | [0..0x80, 0..0x80, ..] => (&rest[..1], 1),
            // Nor does a piece of a frame (U+2500 to U+257F) with the like.
            [0xE2, 0x94 | 0x95, _]
            | [0xE2, 0x94 | 0x95, _, 0..0x80, ..]
            | [0xE2, 0x94 | 0x95, _, 0xE2, 0x94 | 0x95, ..] => (&rest[..3], 1),
            _ => rest
                .graphemes(true)
                .next()
                .map(|cluster| (cluster, cluster.width().max(1)))?,
        };
        at += cluster.len();
        Some((at - cluster.len(), cluster, columns))
    })
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        cells(text).map(|(_, _, columns)| columns).sum()
    }
}

/// `text` on one line, ending in an ellipsis if it has more than `limit` characters.
pub fn excerpt(text: &str, limit: usize) -> String {
    let words = text
        .split_ascii_whitespace()
        .take(limit)
        .collect::<Vec<_>>()
        .join(" ");
    if words.chars().nth(limit).is_none() {
        return words;
    }
    let kept: String = words.chars().take(limit.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}

/// Bytes as AGDF reads them: UTF-8 with replacement, LF for CRLF, no byte-order mark.
pub fn canonical(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let text =
        std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
    if text.contains('\r') {
        text.replace("\r\n", "\n").into()
    } else {
        text
    }
}

/// Whether a merge has left its markers in the text.
pub fn has_conflict(text: &str) -> bool {
    ["<<<<<<< ", ">>>>>>> "]
        .iter()
        .all(|marker| text.starts_with(marker) || text.contains(&format!("\n{marker}")))
}

/// `None` for another encoding. UTF-16 without a byte-order mark is valid UTF-8, but betrayed by its zeros.
pub fn utf8(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains('\0'))
}
