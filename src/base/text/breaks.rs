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

/// Returns the byte range of each line of code. Every blank counts there, so a break stands in front of
/// blanks, where they can be seen.
pub fn code_ranges(text: &str, first: usize, later: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut used, mut columns) = (0, 0, first);
    // The last place between two words, with the columns up to it.
    let (mut gap, mut follows_word) = (None, false);
    if text.len() > first {
        for (at, cluster, cell_width) in cells(text) {
            if cluster == " " && follows_word {
                gap = Some((at, used));
            }
            follows_word = cluster != " ";
            if used + cell_width > columns && at > start {
                let fits = |&(_, before): &(usize, usize)| used - before + cell_width <= later;
                let (end, before) = gap.take().filter(fits).unwrap_or((at, used));
                ranges.push(start..end);
                (start, used, columns) = (end, used - before, later);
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

#[cfg(test)]
mod tests {
    use super::code_ranges;

    #[test]
    fn code_breaks_between_words_and_loses_no_blank() {
        let rows = |text: &'static str| {
            let ranges = code_ranges(text, 10, 8).into_iter();
            ranges.map(|range| &text[range]).collect::<Vec<_>>()
        };
        assert_eq!(rows("  let sum  = a + b;"), ["  let sum", "  = a +", " b;"]);
        assert_eq!(rows("a bcdefghijklm"), ["a bcdefghi", "jklm"]);
    }
}
