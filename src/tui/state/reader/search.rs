//! The search in the reader's source.

use crate::present::document::search;
use std::ops::Range;

/// Which match to go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    /// The cursor's own line counts.
    First,
    Next,
    Previous,
}

#[derive(Default)]
pub struct Search {
    pub query: String,
    /// The matches as bytes of the source, in order.
    pub matches: Vec<Range<usize>>,
    /// The match that the person last went to.
    pub current: Option<usize>,
}

impl Search {
    pub fn new(query: String, source: &str) -> Search {
        Search {
            matches: search::matches(source, &query),
            query,
            current: None,
        }
    }

    pub fn current_match(&self) -> Option<&Range<usize>> {
        self.matches.get(self.current?)
    }

    /// The search goes on at the other end of the text. `cursor` is an offset in the source, and
    /// counts once the person has moved off the current match.
    pub fn step(&mut self, wanted: Match, cursor: usize, is_on_current: bool) {
        let count = self.matches.len();
        let following = self.matches.partition_point(|found| found.end <= cursor);
        let next = match (wanted, self.current.filter(|_| is_on_current)) {
            (Match::Next, Some(current)) => current + 1,
            (Match::Previous, Some(current)) => current + count - 1,
            (Match::Previous, None) => (following + count).saturating_sub(1),
            _ => following,
        };
        self.current = next.checked_rem(count);
    }

    /// The number of the match that holds this byte of the source.
    pub fn match_at(&self, offset: usize) -> Option<usize> {
        let at = self.matches.partition_point(|found| found.end <= offset);
        self.matches.get(at)?.contains(&offset).then_some(at)
    }
}
