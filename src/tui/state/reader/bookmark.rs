//! A place in a text that outlasts a new layout and a new version of the text.

use crate::{base::text::LineIndex, diff::Moves, present::document::Layout};
use std::{collections::BTreeMap, sync::Arc};

/// Where the person last was in each file, by its path.
pub type Places = BTreeMap<String, Bookmark>;

#[derive(Clone)]
pub struct Bookmark {
    pub source: Arc<String>,
    offset: usize,
    /// How many lines without a source lie between there and the cursor.
    below: usize,
    /// How far down the page the cursor stood.
    pub height: usize,
}

impl Bookmark {
    pub fn at(layout: &Layout, cursor: usize, top: usize) -> Option<Bookmark> {
        for (below, line) in layout.lines.get(..=cursor)?.iter().rev().enumerate() {
            if let Some(span) = line.row.origins().span() {
                let source = Arc::clone(&layout.source);
                return Some(Bookmark {
                    source,
                    offset: span.start,
                    below,
                    height: cursor.saturating_sub(top),
                });
            }
        }
        None
    }

    /// Finds the bookmark in a later layout. A text that `moves` does not name is unchanged.
    pub fn line_in(&self, layout: &Layout, moves: &[(Arc<String>, Moves)]) -> usize {
        let offset = match moves.iter().find(|(of, _)| Arc::ptr_eq(of, &self.source)) {
            Some((_, moves)) => self.offset_in(&layout.source, moves),
            None => self.offset,
        };
        let at = layout.line_showing(&(offset..offset + 1));
        at.unwrap_or(layout.lines.len()) + self.below
    }

    fn offset_in(&self, source: &str, moves: &Moves) -> usize {
        let lines = LineIndex::new(&self.source);
        let line = lines.line_at(self.offset);
        let column = self.offset - lines.bytes(line).start;
        let now = LineIndex::new(source).bytes(moves.near(line));
        now.start + column.min(now.len().saturating_sub(1))
    }
}
