//! A person's note, and what it is attached to.

use super::ProjectPath;
use crate::base::text;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const QUOTE_LIMIT: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub id: Uuid,
    #[serde(rename = "place", default)]
    pub anchor: Anchor,
    pub text: String,
}

impl Note {
    pub fn new(anchor: Anchor, text: &str) -> Note {
        Note {
            id: Uuid::new_v4(),
            anchor,
            text: text.to_owned(),
        }
    }

    pub fn is_general(&self) -> bool {
        self.anchor == Anchor::Review
    }

    /// Passages and tasks in reading order, then the general note.
    pub fn sort(notes: &mut [Note]) {
        notes.sort_by_cached_key(|note| match &note.anchor {
            Anchor::Line(passage) | Anchor::Section(passage) => {
                (false, passage.path.to_string(), passage.line)
            }
            Anchor::Task { id, .. } => (false, id.clone(), 0),
            Anchor::Review => (true, String::new(), 0),
        });
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<Place>", into = "Option<Place>")]
pub enum Anchor {
    Line(Passage),
    /// A heading, and all that stands under it.
    Section(Passage),
    /// One task of a swarm.
    Task {
        id: String,
        quote: String,
    },
    #[default]
    Review,
}

impl Anchor {
    pub fn task(id: &str, job: &str) -> Anchor {
        Anchor::Task {
            id: id.to_owned(),
            quote: text::excerpt(job, QUOTE_LIMIT),
        }
    }

    pub fn passage(&self) -> Option<&Passage> {
        match self {
            Anchor::Line(passage) | Anchor::Section(passage) => Some(passage),
            Anchor::Task { .. } | Anchor::Review => None,
        }
    }

    pub fn passage_mut(&mut self) -> Option<&mut Passage> {
        match self {
            Anchor::Line(passage) | Anchor::Section(passage) => Some(passage),
            Anchor::Task { .. } | Anchor::Review => None,
        }
    }

    pub fn quote(&self) -> Option<&str> {
        match self {
            Anchor::Line(passage) | Anchor::Section(passage) => Some(&passage.quote),
            Anchor::Task { quote, .. } => Some(quote),
            Anchor::Review => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub path: ProjectPath,
    /// Counted from 1, in the text as it was when the note was written.
    pub line: usize,
    pub quote: String,
}

impl Passage {
    pub fn at(path: &str, document: &str, line: usize) -> Option<Passage> {
        let written = document.split('\n').nth(line.checked_sub(1)?)?;
        Some(Passage {
            path: path.into(),
            line,
            quote: text::excerpt(written, QUOTE_LIMIT),
        })
    }

    /// Where the quote stands in `document` now: the nearest line that still reads the same.
    pub fn find(&self, document: &str) -> Option<usize> {
        let opening = self.quote.split([' ', '…']).next().unwrap_or_default();
        let mut found = Vec::new();
        for (line, number) in document.split('\n').zip(1_usize..) {
            if line.trim_ascii_start().starts_with(opening)
                && text::excerpt(line, QUOTE_LIMIT) == self.quote
            {
                found.push(number);
            }
        }
        found
            .into_iter()
            .min_by_key(|number| number.abs_diff(self.line))
    }
}

/// An anchor as it is stored and as JSON reports give it: a task has line 0, and the whole review is `null`.
#[derive(Serialize, Deserialize)]
struct Place {
    path: String,
    line: usize,
    quote: String,
    section: bool,
}

impl From<Option<Place>> for Anchor {
    fn from(place: Option<Place>) -> Anchor {
        let Some(Place {
            path,
            line,
            quote,
            section,
        }) = place
        else {
            return Anchor::Review;
        };
        if line == 0 {
            return Anchor::Task { id: path, quote };
        }
        let passage = Passage {
            path: path.into(),
            line,
            quote,
        };
        if section {
            Anchor::Section(passage)
        } else {
            Anchor::Line(passage)
        }
    }
}

impl From<Anchor> for Option<Place> {
    fn from(anchor: Anchor) -> Option<Place> {
        let section = !matches!(anchor, Anchor::Line(_));
        let (path, line, quote) = match anchor {
            Anchor::Line(passage) | Anchor::Section(passage) => {
                (passage.path.to_string(), passage.line, passage.quote)
            }
            Anchor::Task { id, quote } => (id, 0, quote),
            Anchor::Review => return None,
        };
        Some(Place {
            path,
            line,
            quote,
            section,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_follows_its_passage() {
        let passage = Passage::at("SD.md", "a\n  keep   this\nb", 2).unwrap();
        assert_eq!(
            passage.find("new\nnew\na\nkeep this\n\n\n\nkeep this"),
            Some(4)
        );
        assert_eq!(passage.find("a\nkeep that\nb"), None);
    }
}
