//! Where the pieces of a row stand in the text that it was made from.

use std::ops::Range;

/// A stretch of a row and its source, both in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Origin {
    shown: Range<usize>,
    source: Range<usize>,
    /// Whether the stretch shows the source byte for byte. A tab or a stand-in does not, and cannot be divided.
    is_literal: bool,
}

impl Origin {
    /// The source of `part`, which lies within this stretch.
    fn source_of(&self, part: Range<usize>) -> Range<usize> {
        if !self.is_literal {
            return self.source.clone();
        }
        let start = self.source.start + part.start - self.shown.start;
        start..start + part.len()
    }
}

/// The origins of a row's pieces, in the order of the row. Bullets, bars and padding have none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origins(Vec<Origin>);

impl Origins {
    /// Records the origin of a piece. `shown` is the harmless form of `written`. They start at `at` in the
    /// row and at `offset` in the source.
    pub fn add(&mut self, shown: &str, at: usize, written: &str, offset: usize) {
        if shown == written {
            return self.push(at..at + shown.len(), offset..offset + written.len(), true);
        }
        let mut done = 0;
        for (start, character) in written.char_indices() {
            let rest = &shown[done..];
            let is_literal = rest.starts_with(character);
            let length = if is_literal {
                character.len_utf8()
            } else if character == '\t' {
                super::harmless::TAB.len()
            } else if super::stray_byte(character).is_some() {
                r"\xE9".len()
            } else {
                rest.find('>').map_or(0, |end| end + 1)
            };
            let source = offset + start..offset + start + character.len_utf8();
            self.push(at + done..at + done + length, source, is_literal);
            done += length;
        }
    }

    pub fn add_stand_in(&mut self, shown: Range<usize>, source: Range<usize>) {
        self.push(shown, source, false);
    }

    fn push(&mut self, shown: Range<usize>, source: Range<usize>, is_literal: bool) {
        let new = Origin {
            shown,
            source,
            is_literal,
        };
        if new.shown.is_empty() {
            return;
        }
        if let Some(last) = self.0.last_mut()
            && last.is_literal
            && new.is_literal
            && (last.shown.end, last.source.end) == (new.shown.start, new.source.start)
        {
            last.shown.end = new.shown.end;
            last.source.end = new.source.end;
        } else {
            self.0.push(new);
        }
    }

    /// Takes those of the bytes `range` of another row, which now start at `at`.
    pub fn copy(&mut self, other: &Origins, range: Range<usize>, at: usize) {
        let first = other
            .0
            .partition_point(|origin| origin.shown.end <= range.start);
        for origin in &other.0[first..] {
            if origin.shown.start >= range.end {
                break;
            }
            let part = origin.shown.start.max(range.start)..origin.shown.end.min(range.end);
            let shown = at + part.start - range.start..at + part.end - range.start;
            self.push(shown, origin.source_of(part), origin.is_literal);
        }
    }

    /// Moves the origins for a source that has got this many bytes in front.
    pub fn shift(&mut self, bytes: usize) {
        for origin in &mut self.0 {
            origin.source = origin.source.start + bytes..origin.source.end + bytes;
        }
    }

    /// The source of the row's byte `at`.
    pub fn source_at(&self, at: usize) -> Option<usize> {
        let index = self.0.partition_point(|origin| origin.shown.end <= at);
        let origin = self.0.get(index).filter(|it| it.shown.contains(&at))?;
        Some(origin.source_of(at..at).start)
    }

    /// Returns the range from the first to the last byte of the source that the row shows.
    pub fn span(&self) -> Option<Range<usize>> {
        let start = self.0.iter().map(|origin| origin.source.start).min()?;
        let end = self.0.iter().map(|origin| origin.source.end).max()?;
        Some(start..end)
    }

    /// Returns where the row first shows any of `source`.
    pub fn showing(&self, source: &Range<usize>) -> Option<usize> {
        for origin in &self.0 {
            if origin.source.start < source.end && source.start < origin.source.end {
                let skipped = source.start.saturating_sub(origin.source.start);
                return Some(origin.shown.start + if origin.is_literal { skipped } else { 0 });
            }
        }
        None
    }
}
