//! A styled line. Screens are drawn from rows only, and text enters a row only through [`harmless`].

use super::{cells, harmless, width};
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub tone: Tone,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub struck: bool,
    pub inverse: bool,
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
        self.text.reserve(range.len());
        let mut at = range.start;
        for &(end, look) in
            &other.spans[other.spans.partition_point(|&(end, _)| end <= range.start)..]
        {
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

    /// Each cluster with its byte offset, columns and look.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str, usize, Look)> {
        let mut spans = self.spans.iter().peekable();
        cells(&self.text).map(move |(at, cluster, columns)| {
            while spans.next_if(|(end, _)| *end <= at).is_some() {}
            (
                at,
                cluster,
                columns,
                spans.peek().map_or_else(Look::default, |(_, look)| *look),
            )
        })
    }

    pub fn restyled(mut self, change: impl Fn(Look) -> Look) -> Row {
        self.spans
            .iter_mut()
            .for_each(|(_, look)| *look = change(*look));
        self
    }

    /// Filled with blanks up to `columns`.
    pub fn padded(mut self, columns: usize) -> Row {
        let missing = columns.saturating_sub(self.width());
        self.push_harmless(&" ".repeat(missing), Look::default());
        self
    }

    /// At most `columns` wide; an ellipsis marks a cut.
    pub fn cut(self, columns: usize) -> Row {
        if self.width() <= columns {
            return self;
        }
        let mut used = 0;
        let end = cells(&self.text).find(|&(_, _, more)| {
            used += more;
            used >= columns
        });
        Row::default()
            .then_part(&self, 0..end.map_or(0, |(at, ..)| at))
            .with(if columns > 0 { "…" } else { "" }, Tone::Muted)
    }

    /// The byte ranges of the lines that the row breaks into: at blanks, or inside a word that is longer than a line,
    /// which a path does after a slash.
    pub fn breaks(&self, columns: usize) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let (mut start, mut used) = (0, 0);
        // The last blank on this line, and the columns used up to and including it.
        let mut blank: Option<(usize, usize)> = None;
        let mut slash: Option<usize> = None;
        for (at, cluster, more) in cells(&self.text) {
            if cluster == " " && used >= columns && at > start {
                lines.push(start..at);
                (start, used, blank) = (at + 1, 0, None);
                continue;
            }
            while used + more > columns && at > start {
                let inside = slash
                    .filter(|&after| after > start)
                    .map_or((at, at, used), |after| {
                        (after, after, width(&self.text[start..after]))
                    });
                let (end, next, gone) = blank
                    .take()
                    .map_or(inside, |(blank, gone)| (blank, blank + 1, gone));
                lines.push(start..end);
                (start, used) = (next, used - gone);
            }
            used += more;
            if cluster == " " && at > start {
                blank = Some((at, used));
            } else if cluster == "/" {
                slash = Some(at + 1);
            }
        }
        if start < self.text.len() || lines.is_empty() {
            lines.push(start..self.text.len());
        }
        lines
    }

    pub fn wrapped(&self, columns: usize) -> Vec<Row> {
        self.hanging(&Row::default(), columns)
    }

    /// Wrapped behind `lead`, with the later lines indented to match.
    pub fn hanging(&self, lead: &Row, columns: usize) -> Vec<Row> {
        let indent = Row::default().padded(lead.width());
        let lines = self
            .breaks(columns.saturating_sub(lead.width()))
            .into_iter()
            .enumerate();
        lines
            .map(|(n, range)| {
                if n == 0 { lead } else { &indent }
                    .clone()
                    .then_part(self, range)
            })
            .collect()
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
    fn cuts_by_columns() {
        assert_eq!(Row::new("日本語", Tone::Plain).cut(4).text(), "日…");
        assert_eq!(Row::new("abcd", Tone::Plain).cut(4).text(), "abcd");
        assert_eq!(Row::new("abcd", Tone::Plain).cut(0).text(), "");
    }
}
