//! A styled line. Screens are drawn from rows only, and text enters a row only through
//! [`harmless`].

use super::{Origins, breaks::line_ranges, cells, harmless, width};
use std::ops::Range;

/// What a piece of text means. The painter picks the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Accent,
    Good,
    Warning,
    Bad,
    Code,
    Syntax(Hue),
}

/// What a piece of program text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Comment,
    Keyword,
    Text,
    Constant,
    Function,
    Type,
}

/// What lies behind a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    Cursor,
    Added,
    Removed,
    /// The changed words of an added line.
    AddedWords,
    RemovedWords,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub tone: Tone,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub inverse: bool,
    pub band: Option<Band>,
    /// Which of the screen's link targets this text leads to.
    pub link: Option<u8>,
}

impl Tone {
    pub fn bold(self) -> Look {
        Look {
            bold: true,
            ..self.into()
        }
    }
}

impl From<Tone> for Look {
    fn from(tone: Tone) -> Look {
        Look {
            tone,
            ..Look::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    text: String,
    /// Where each stretch of one look ends.
    spans: Vec<(usize, Look)>,
    origins: Origins,
}

impl Row {
    pub fn new(text: &str, look: impl Into<Look>) -> Row {
        Row::default().with(text, look)
    }

    pub fn with(mut self, text: &str, look: impl Into<Look>) -> Row {
        self.push(text, look);
        self
    }

    pub fn push(&mut self, text: &str, look: impl Into<Look>) {
        self.push_harmless(&harmless(text), look.into());
    }

    /// Appends `text`, which stands at byte `offset` of a source.
    pub fn push_source(&mut self, text: &str, offset: usize, look: impl Into<Look>) {
        let shown = harmless(text);
        self.origins.add(&shown, self.text.len(), text, offset);
        self.push_harmless(&shown, look.into());
    }

    /// Appends `spelling`, which stands for the bytes `source` as a whole.
    pub fn push_stand_in(&mut self, spelling: &str, source: Range<usize>, look: Look) {
        let start = self.text.len();
        self.push(spelling, look);
        self.origins.add_stand_in(start..self.text.len(), source);
    }

    /// The row, as if its own text stood at byte `offset` of a source.
    pub fn sourced_at(mut self, offset: usize) -> Row {
        self.origins = Origins::default();
        self.origins.add(&self.text, 0, &self.text, offset);
        self
    }

    pub fn shift_origins(&mut self, bytes: usize) {
        self.origins.shift(bytes);
    }

    pub fn origins(&self) -> &Origins {
        &self.origins
    }

    fn push_harmless(&mut self, text: &str, look: Look) {
        self.text.push_str(text);
        match self.spans.last_mut() {
            Some((end, last)) if *last == look => *end = self.text.len(),
            _ if text.is_empty() => {}
            _ => self.spans.push((self.text.len(), look)),
        }
    }

    pub fn then(self, other: &Row) -> Row {
        self.then_part(other, 0..other.text.len())
    }

    /// Appends the bytes of `other` in `range`, which must come from its own text.
    pub fn then_part(mut self, other: &Row, range: Range<usize>) -> Row {
        self.origins
            .copy(&other.origins, range.clone(), self.text.len());
        self.text.reserve(range.len());
        let mut at = range.start;
        let first = other.spans.partition_point(|&(end, _)| end <= range.start);
        for &(end, look) in &other.spans[first..] {
            if at >= range.end {
                break;
            }
            self.push_harmless(&other.text[at..end.min(range.end)], look);
            at = end;
        }
        self
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        width(&self.text)
    }

    /// Lists each cluster with its byte offset, columns and look.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str, usize, Look)> {
        let mut spans = self.spans.as_slice();
        cells(&self.text).map(move |(at, cluster, columns)| {
            while let [(end, _), later @ ..] = spans
                && *end <= at
            {
                spans = later;
            }
            let look = spans.first().map_or(Look::default(), |&(_, look)| look);
            (at, cluster, columns, look)
        })
    }

    /// The byte and look of the character that covers `column`.
    pub fn at_column(&self, column: usize) -> Option<(usize, Look)> {
        let mut used = 0;
        for (at, _, columns, look) in self.cells() {
            used += columns;
            if used > column {
                return Some((at, look));
            }
        }
        None
    }

    /// Fills the row up to `columns`, with `band` behind all that is no changed word.
    pub fn on_band(self, band: Band, columns: usize) -> Row {
        self.padded(columns).restyled(|look| match look.band {
            Some(Band::AddedWords | Band::RemovedWords) => look,
            _ => Look {
                band: Some(band),
                ..look
            },
        })
    }

    pub fn restyled(mut self, change: impl Fn(Look) -> Look) -> Row {
        for (_, look) in &mut self.spans {
            *look = change(*look);
        }
        self
    }

    /// Filled with blanks up to `columns`.
    pub fn padded(mut self, columns: usize) -> Row {
        let missing = columns.saturating_sub(self.width());
        self.push_harmless(&" ".repeat(missing), Look::default());
        self
    }

    /// Cuts the row to be at most `columns` wide; an ellipsis marks a cut.
    pub fn cut(self, columns: usize) -> Row {
        if self.width() <= columns {
            return self;
        }
        if columns == 0 {
            return Row::default();
        }
        let mut used = 0;
        let mut end = 0;
        for (at, _, cell_width) in cells(&self.text) {
            used += cell_width;
            if used >= columns {
                end = at;
                break;
            }
        }
        Row::default()
            .then_part(&self, 0..end)
            .with("…", Tone::Muted)
    }

    /// The byte ranges of the lines that the row breaks into.
    pub fn breaks(&self, columns: usize) -> Vec<Range<usize>> {
        line_ranges(&self.text, columns)
    }

    pub fn wrapped(&self, columns: usize) -> Vec<Row> {
        self.hanging(&Row::default(), columns)
    }

    /// Wrapped behind `lead`, with the later lines indented to match.
    pub fn hanging(&self, lead: &Row, columns: usize) -> Vec<Row> {
        let lead_width = lead.width();
        let indent = Row::default().padded(lead_width);
        let ranges = self.breaks(columns.saturating_sub(lead_width));
        let mut rows = Vec::with_capacity(ranges.len());
        for range in ranges {
            let start = if rows.is_empty() { lead } else { &indent };
            rows.push(start.clone().then_part(self, range));
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrap(text: &str, columns: usize) -> Vec<String> {
        Row::new(text, Tone::Plain)
            .wrapped(columns)
            .iter()
            .map(|row| row.text().to_owned())
            .collect()
    }

    #[test]
    fn wraps_at_blanks_and_inside_overlong_words() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("a abcdefghij", 4), ["a", "abcd", "efgh", "ij"]);
        assert_eq!(
            wrap("日本語 e\u{301}e\u{301}", 5),
            ["日本", "語 e\u{301}e\u{301}"]
        );
        assert_eq!(wrap("in src/tui/view.rs", 9), ["in", "src/tui/", "view.rs"]);
        assert_eq!(wrap("", 0), [""]);
    }

    #[test]
    fn wide_scripts_break_between_characters_but_not_before_punctuation() {
        assert_eq!(wrap("API は注文を、確認", 11), ["API は注文", "を、確認"]);
        assert_eq!(wrap("確認確認、確認", 8), ["確認確", "認、確認"]);
    }

    #[test]
    fn a_wrapped_row_knows_its_source_past_tabs_and_stand_ins() {
        let mut row = Row::new("• ", Tone::Muted);
        row.push_source("a\tb\u{202E}c def", 10, Tone::Plain);
        let at = |row: &Row, text| row.origins().source_at(row.text().find(text).unwrap());
        assert_eq!(
            ["•", "b", "202E", "c"].map(|text| at(&row, text)),
            [None, Some(12), Some(13), Some(16)]
        );
        assert_eq!(row.wrapped(18)[1].origins().span(), Some(18..21));
    }

    #[test]
    fn cuts_by_columns() {
        assert_eq!(Row::new("日本語", Tone::Plain).cut(4).text(), "日…");
        assert_eq!(Row::new("abcd", Tone::Plain).cut(4).text(), "abcd");
        assert_eq!(Row::new("abcd", Tone::Plain).cut(0).text(), "");
    }
}
