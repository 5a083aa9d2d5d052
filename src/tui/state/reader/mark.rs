//! A place in a text that outlasts a new layout and a new version of the text.

use crate::{
    base::text::{LineIndex, Moves},
    present::document::Layout,
};
use std::{collections::BTreeMap, sync::Arc};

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

    fn offset_in(&self, source: &Arc<String>) -> usize {
        if *source == self.source {
            return self.offset;
        }
        let old = LineIndex::new(&self.source);
        let line = old.line_at(self.offset);
        let column = self.offset - old.bytes(line).start;
        let now = LineIndex::new(source).bytes(Moves::new(&self.source, source).near(line));
        now.start + column.min(now.len().saturating_sub(1))
    }
}
