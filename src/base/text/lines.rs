//! From a byte of a text to its line, and back.

use std::ops::Range;

/// The byte ranges of a text's lines, which are counted from 1.
#[derive(Clone, Debug, Default)]
pub struct LineIndex {
    /// Each line's bytes, without its line break.
    lines: Vec<Range<usize>>,
}

impl LineIndex {
    pub fn new(text: &str) -> LineIndex {
        let mut lines = Vec::new();
        let mut start = 0;
        for line in text.split_terminator('\n') {
            lines.push(start..start + line.len());
            start += line.len() + 1;
        }
        LineIndex { lines }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.lines
            .partition_point(|line| line.start <= offset)
            .max(1)
    }

    /// Returns a line's bytes. The range is empty for a line that the text lacks.
    pub fn bytes(&self, line: usize) -> Range<usize> {
        let end = self.lines.last().map_or(0, |last| last.end);
        let found = self.lines.get(line.wrapping_sub(1));
        found.cloned().unwrap_or(end..end)
    }

    /// Returns the bytes from the start of `first` to the end of `last`.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.bytes(first).start..self.bytes(last.max(first)).end
    }
}
