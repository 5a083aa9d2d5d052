//! A place in a text that outlasts a new layout and a new version of the text.

use crate::{base::text::LineIndex, diff::Moves, present::document::Layout};
use std::{collections::BTreeMap, sync::Arc};

/// In bytes, to each side.
const SURROUNDINGS: usize = 128 << 10;

/// Where the person last was in each file, by its path.
pub type Places = BTreeMap<String, Mark>;

#[derive(Clone)]
pub struct Mark {
    source: Arc<String>,
    offset: usize,
    /// How many lines without a source lie between there and the cursor.
    below: usize,
    /// How far down the page the cursor stood.
    pub height: usize,
}

impl Mark {
    pub fn at(layout: &Layout, cursor: usize, top: usize) -> Option<Mark> {
        for (below, line) in layout.lines.get(..=cursor)?.iter().rev().enumerate() {
            if let Some(span) = line.row.origins().span() {
                let source = Arc::clone(&layout.source);
                return Some(Mark {
                    source,
                    offset: span.start,
                    below,
                    height: cursor.saturating_sub(top),
                });
            }
        }
        None
    }

    pub fn line_in(&self, layout: &Layout) -> usize {
        let offset = self.offset_in(&layout.source);
        let at = layout.line_showing(&(offset..offset + 1));
        at.unwrap_or(layout.lines.len()) + self.below
    }

    /// Of a long text only the surroundings are compared, or a key would wait for it.
    fn offset_in(&self, source: &Arc<String>) -> usize {
        let (old, new) = (self.source.as_str(), source.as_str());
        let line_start = old[..old.floor_char_boundary(self.offset)]
            .rfind('\n')
            .map_or(0, |at| at + 1);
        let from_end = old.len() - line_start;
        if old == new {
            return self.offset;
        }
        if old.len() > 2 * SURROUNDINGS && new.ends_with(&old[line_start..]) {
            return new.len() - from_end + (self.offset - line_start);
        }
        let (old_start, old) = surroundings(old, self.offset);
        let (new_start, new) = surroundings(new, self.offset);
        let (lines, offset) = (LineIndex::new(old), self.offset - old_start);
        let line = lines.line_at(offset);
        let column = offset - lines.bytes(line).start;
        let now = LineIndex::new(new).bytes(Moves::new(old, new).near(line));
        new_start + now.start + column.min(now.len().saturating_sub(1))
    }
}

/// The text around `offset`, and where it starts.
fn surroundings(text: &str, offset: usize) -> (usize, &str) {
    let start = text.floor_char_boundary(offset.min(text.len()).saturating_sub(SURROUNDINGS));
    (
        start,
        &text[start..text.ceil_char_boundary(start + 2 * SURROUNDINGS)],
    )
}
