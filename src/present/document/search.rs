//! Searches a source, so that no wrapping hides a match.

use std::ops::Range;

/// The bytes of each match, in order. Case does not count, and a blank matches any run of blanks
/// and line breaks. Backticks and `**`, which the reader may hide, count only if the query has them.
pub fn matches(source: &str, query: &str) -> Vec<Range<usize>> {
    let keeps_marks = query.contains(['`', '*']);
    let wanted = Folded::new(query, keeps_marks).text;
    if wanted.trim().is_empty() {
        return Vec::new();
    }
    let folded = Folded::new(source, keeps_marks);
    let mut found = Vec::new();
    for (start, text) in folded.text.match_indices(&wanted) {
        let last = folded.offsets[start + text.len() - 1];
        found.push(folded.offsets[start]..source.ceil_char_boundary(last + 1));
    }
    found
}

struct Folded {
    text: String,
    /// The source offset of the character that each byte of `text` comes from.
    offsets: Vec<usize>,
}

impl Folded {
    fn new(source: &str, keeps_marks: bool) -> Folded {
        let mut folded = Folded {
            text: String::new(),
            offsets: Vec::new(),
        };
        let mut at_line_start = false;
        for (at, character) in source.char_indices() {
            let is_blank = character.is_ascii_whitespace() || (at_line_start && character == '>');
            at_line_start = character == '\n' || (at_line_start && is_blank);
            if is_blank && !folded.text.ends_with(' ') {
                folded.text.push(' ');
            } else if !is_blank && (keeps_marks || !is_mark(source, at, character)) {
                folded.text.extend(character.to_lowercase());
            }
            folded.offsets.resize(folded.text.len(), at);
        }
        folded
    }
}

fn is_mark(source: &str, at: usize, character: char) -> bool {
    match character {
        '`' => true,
        '*' => source[at..].starts_with("**") || source[..at].ends_with('*'),
        _ => false,
    }
}
