//! Where a text breaks into lines: at blanks, or else inside a word that is longer than a line,
//! which a path does after a slash.

use super::{cells, width};
use std::ops::Range;

/// The byte range of each line. Even an empty text has one.
pub fn line_ranges(text: &str, columns: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut line = OpenLine::default();
    for (at, cluster, cell_width) in cells(text) {
        if cluster == " " && line.used >= columns && at > line.start {
            ranges.push(line.start..at);
            line = OpenLine {
                start: at + 1,
                ..OpenLine::default()
            };
            continue;
        }
        while line.used + cell_width > columns && at > line.start {
            ranges.push(line.break_before(text, at));
        }
        line.used += cell_width;
        if cluster == " " && at > line.start {
            line.blank = Some(Blank {
                at,
                used: line.used,
            });
        } else if cluster == "/" {
            line.after_slash = Some(at + 1);
        }
    }
    if line.start < text.len() || ranges.is_empty() {
        ranges.push(line.start..text.len());
    }
    ranges
}

/// The line that is being filled. Places are byte offsets in the text.
#[derive(Default)]
struct OpenLine {
    start: usize,
    /// Columns.
    used: usize,
    /// The last one on this line.
    blank: Option<Blank>,
    after_slash: Option<usize>,
}

struct Blank {
    at: usize,
    /// The columns up to and including it.
    used: usize,
}

impl OpenLine {
    /// Gives away a full line that ends at the best place up to `at`, and goes on with the rest.
    fn break_before(&mut self, text: &str, at: usize) -> Range<usize> {
        let start = self.start;
        if let Some(blank) = self.blank.take() {
            self.start = blank.at + 1;
            self.used -= blank.used;
            return start..blank.at;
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
