//! What two texts are compared by: lines, of which those of one paragraph count as one.

use super::Kind;
use crate::base::text::{LineIndex, is_wide, markdown::Parsed};
use pulldown_cmark::Event;
use std::borrow::Cow;

pub struct Units<'a> {
    pub lines: Vec<&'a str>,
    pub keys: Vec<Cow<'a, str>>,
    /// The index of each unit's first line, and then the number of lines.
    pub starts: Vec<usize>,
    /// Whether each line goes on with the paragraph of the line before.
    pub continues: Vec<bool>,
}

impl<'a> Units<'a> {
    pub fn new(text: &'a str, kind: Kind) -> Units<'a> {
        let lines = lines_of(text);
        let mut continues = vec![false; lines.len()];
        if kind == Kind::Prose {
            mark_continuations(text, &mut continues);
        }
        let mut keys: Vec<Cow<str>> = Vec::with_capacity(lines.len());
        let mut starts = Vec::with_capacity(lines.len() + 1);
        for (at, line) in lines.iter().enumerate() {
            match keys.last_mut() {
                Some(key) if continues[at] => join(key.to_mut(), without_prefix(line)),
                _ => {
                    keys.push(Cow::Borrowed(line));
                    starts.push(at);
                }
            }
        }
        starts.push(lines.len());
        Units {
            lines,
            keys,
            starts,
            continues,
        }
    }
}

/// Splits like `split_terminator`, and several times as fast.
pub fn lines_of(text: &str) -> Vec<&str> {
    let mut lines = Vec::with_capacity(text.len() / 24);
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        lines.push(&text[start..end]);
        start = end + 1;
    }
    if start < text.len() {
        lines.push(&text[start..]);
    }
    lines
}

fn mark_continuations(text: &str, continues: &mut [bool]) {
    let index = LineIndex::new(text);
    for (event, range) in Parsed::new(text).events() {
        if matches!(event, Event::SoftBreak | Event::Code(_)) {
            // A line's number is the index of the line after it.
            let later_lines = index.line_at(range.start)..index.line_at(range.end);
            if let Some(later) = continues.get_mut(later_lines) {
                later.fill(true);
            }
        }
    }
}

/// A line that continues a paragraph, without its indent and quote marks.
pub fn without_prefix(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

fn join(paragraph: &mut String, line: &str) {
    paragraph.truncate(paragraph.trim_end_matches(' ').len());
    if !(paragraph.ends_with(is_wide) && line.starts_with(is_wide)) {
        paragraph.push(' ');
    }
    paragraph.push_str(line);
}
