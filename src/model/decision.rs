//! What a person decided and noted. These values are stored, so their fields are a format: see `docs/state.md`.

use crate::{
    base::text,
    gate::{Gate, Outcome},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use uuid::Uuid;

const QUOTE_LIMIT: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub id: Uuid,
    /// `None` for the general note.
    pub place: Option<Place>,
    pub text: String,
}

impl Note {
    pub fn new(place: Option<Place>, text: &str) -> Note {
        Note {
            id: Uuid::new_v4(),
            place,
            text: text.to_owned(),
        }
    }

    /// Passages in reading order, then the general note.
    pub fn sort(notes: &mut [Note]) {
        notes.sort_by_cached_key(|note| {
            (
                note.place.is_none(),
                note.place
                    .as_ref()
                    .map(|place| (place.path.clone(), place.line)),
            )
        });
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// A file, or the id of a swarm's task.
    pub path: String,
    /// Counted from 1, in the text as it was when the note was written; 0 for a task.
    pub line: usize,
    pub quote: String,
    /// The line is a heading, and the note is about all that stands under it.
    pub section: bool,
}

impl Place {
    pub fn at(path: &str, document: &str, line: usize, section: bool) -> Option<Place> {
        let quote = text::excerpt(document.split('\n').nth(line.checked_sub(1)?)?, QUOTE_LIMIT);
        Some(Place {
            path: path.to_owned(),
            line,
            quote,
            section,
        })
    }

    /// Where the quoted passage stands in `document` now: the nearest line that still reads the same.
    pub fn find(&self, document: &str) -> Option<usize> {
        let opening = self.quote.split([' ', '…']).next().unwrap_or_default();
        let same = |line: &str| {
            line.trim_ascii_start().starts_with(opening)
                && text::excerpt(line, QUOTE_LIMIT) == self.quote
        };
        let found = document
            .split('\n')
            .zip(1..)
            .filter(|(line, _)| same(line))
            .map(|(_, number)| number);
        found.min_by_key(|number: &usize| number.abs_diff(self.line))
    }
}

/// One approve, revise or decline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub id: Uuid,
    pub at: Timestamp,
    pub who: String,
    pub run_id: String,
    pub gate: Gate,
    pub outcome: Outcome,
    pub revision: Option<u64>,
    pub revision_id: String,
    /// One digest of the run file and all its documents, as they were shown.
    pub content: String,
    /// The digest of each document, by path.
    pub documents: BTreeMap<String, String>,
    pub notes: Vec<Note>,
    /// For an approval, what identifies it in the run: the evidence cell or the operation id.
    pub mark: Option<String>,
}

impl Decision {
    pub fn sends_back(&self) -> bool {
        matches!(self.outcome, Outcome::Revise | Outcome::Decline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_follows_its_passage() {
        let place = Place::at("SD.md", "a\n  keep   this\nb", 2, false).unwrap();
        assert_eq!(
            place.find("new\nnew\na\nkeep this\n\n\n\nkeep this"),
            Some(4)
        );
        assert_eq!(place.find("a\nkeep that\nb"), None);
    }
}
