//! Where a text breaks into lines: at blanks, between the characters of a script that has none, or
//! else inside a word that is longer than a line, which a path does after a slash.

use super::{cells, width};
use std::ops::Range;

/// The byte range of each line. Even an empty text has one.
pub fn line_ranges(text: &str, columns: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut line = OpenLine::default();
    // It is asked only next to a wide character, and so costs other scripts nothing.
    let mut allowed = unicode_linebreak::linebreaks(text)
        .map(|(at, _)| at)
        .peekable();
    let mut previous = (" ", 1);
    for (at, cluster, cell_width) in cells(text) {
        let (previous_cluster, previous_width) = previous;
        previous = (cluster, cell_width);
        if cluster == " " && line.used >= columns && at > line.start {
            ranges.push(line.start..at);
            line = OpenLine {
                start: at + 1,
                ..OpenLine::default()
            };
            continue;
        }
        if previous_width.max(cell_width) > 1 && previous_cluster != " " && at > line.start {
            while allowed.next_if(|&place| place < at).is_some() {}
            if allowed.peek() == Some(&at) {
                line.allow_break(at..at);
            }
        }
        while line.used + cell_width > columns && at > line.start {
            ranges.push(line.break_before(text, at));
        }
        line.used += cell_width;
        if cluster == " " && at > line.start {
            line.allow_break(at..at + 1);
        } else if cluster == "/" {
            line.after_slash = Some(at + 1);
        }
    }
    if line.start < text.len() || ranges.is_empty() {
        ranges.push(line.start..text.len());
    }
    ranges
}

/// Returns the byte range of each line of code, in which every blank counts: each line is filled to its last column.
pub fn full_ranges(text: &str, first: usize, later: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut used, mut columns) = (0, 0, first);
    if text.len() > first {
        for (at, _, cell_width) in cells(text) {
            if used + cell_width > columns && at > start {
                ranges.push(start..at);
                (start, used, columns) = (at, 0, later);
            }
            used += cell_width;
        }
    }
    ranges.push(start..text.len());
    ranges
}

/// The line that is being filled. Places are byte offsets in the text.
#[derive(Default)]
struct OpenLine {
    start: usize,
    /// Columns.
    used: usize,
    /// The last one on this line.
    gap: Option<Gap>,
    after_slash: Option<usize>,
}

/// A place to break at.
struct Gap {
    /// What the break swallows: a blank, or nothing.
    bytes: Range<usize>,
    /// The columns up to and including it.
    used: usize,
}

impl OpenLine {
    fn allow_break(&mut self, bytes: Range<usize>) {
        self.gap = Some(Gap {
            bytes,
            used: self.used,
        });
    }

    /// Gives away a full line that ends at the best place up to `at`, and goes on with the rest.
    fn break_before(&mut self, text: &str, at: usize) -> Range<usize> {
        let start = self.start;
        if let Some(gap) = self.gap.take() {
            self.start = gap.bytes.end;
            self.used -= gap.used;
            return start..gap.bytes.start;
        }
        if let Some(after_slash) = self.after_slash
            && after_slash > start
        {
            self.start = after_slash;
            self.used -= width(&text[start..after_slash]);
            return start..after_slash;
        }
        self.start = at;
        self.used = 0;
        start..at
    }
}
