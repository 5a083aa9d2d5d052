//! What a note is attached to.

use super::{ProjectPath, TextDigest};
use crate::base::text::{self, markdown::is_markdown};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The most characters in one line of a quote.
const QUOTE_LIMIT: usize = 240;
/// The most lines in a quote. Of a longer passage, the first lines and the last one are quoted.
const QUOTED_LINES: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<Place>", into = "Option<Place>")]
pub enum Anchor {
    Lines(Passage),
    /// A heading, and all that stands under it.
    Section(Passage),
    File {
        path: ProjectPath,
        written_on: TextDigest,
    },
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
            Anchor::Lines(passage) | Anchor::Section(passage) => Some(passage),
            _ => None,
        }
    }

    pub fn passage_mut(&mut self) -> Option<&mut Passage> {
        match self {
            Anchor::Lines(passage) | Anchor::Section(passage) => Some(passage),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&ProjectPath> {
        match self {
            Anchor::File { path, .. } => Some(path),
            _ => Some(&self.passage()?.path),
        }
    }

    pub fn path_mut(&mut self) -> Option<&mut ProjectPath> {
        match self {
            Anchor::File { path, .. } => Some(path),
            _ => Some(&mut self.passage_mut()?.path),
        }
    }

    pub fn task_id(&self) -> Option<&str> {
        match self {
            Anchor::Task { id, .. } => Some(id),
            _ => None,
        }
    }

    /// Returns the version of the file that it was written on.
    pub fn written_on(&self) -> Option<&TextDigest> {
        match self {
            Anchor::File { written_on, .. } => Some(written_on),
            _ => Some(&self.passage()?.origin.as_ref()?.text),
        }
    }

    pub fn quote(&self) -> Option<&str> {
        match self {
            Anchor::Task { quote, .. } => Some(quote),
            _ => Some(&self.passage()?.quote),
        }
    }

    /// Sorts files, passages and tasks in reading order, and the whole review last.
    pub fn rank(&self) -> (bool, &str, usize) {
        match self {
            Anchor::Lines(passage) | Anchor::Section(passage) => {
                (false, &passage.path, passage.line)
            }
            Anchor::File { path, .. } => (false, path, 0),
            Anchor::Task { id, .. } => (false, id, 0),
            Anchor::Review => (true, "", 0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub path: ProjectPath,
    /// The first line, counted from 1, as of the last time that the passage was found.
    pub line: usize,
    pub end_line: usize,
    pub quote: String,
    /// The place that the note was written on, or `None` in a note that was stored without one.
    pub origin: Option<Origin>,
}

/// Where a passage stood in the version of its file that the note was written on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub text: TextDigest,
    pub line: usize,
    pub end_line: usize,
    /// The lines had been removed by then: the note was written in a difference.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

impl Origin {
    pub fn new(text: TextDigest, lines: &RangeInclusive<usize>) -> Origin {
        Origin {
            text,
            line: *lines.start(),
            end_line: *lines.end(),
            removed: false,
        }
    }
}

impl Passage {
    /// Makes a passage with its quote. `written` is the text of the origin's lines, and `meant` the byte of
    /// it at which the selection starts.
    pub fn new(path: ProjectPath, origin: Origin, written: &str, meant: usize) -> Passage {
        Passage {
            quote: quote(written, meant, !is_markdown(&path)),
            path,
            line: origin.line,
            end_line: origin.end_line,
            origin: Some(origin),
        }
    }

    pub fn was_removed(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.removed)
    }

    /// Whether the quote is only a part of a long line, which may have other notes.
    pub fn quotes_a_part(&self) -> bool {
        self.quote.starts_with('…') || self.quote.ends_with('…')
    }
}

/// Returns the quote for a passage. A line that is too long to be quoted whole is quoted from where the
/// selection starts.
fn quote(written: &str, meant: usize, keeps_indent: bool) -> String {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in written.split('\n') {
        let skipped = line.floor_char_boundary(meant.saturating_sub(start));
        let is_long = line.chars().nth(QUOTE_LIMIT).is_some();
        if is_long && line[..skipped].contains(char::is_alphanumeric) {
            lines.push(format!("…{}", text::excerpt(&line[skipped..], QUOTE_LIMIT)));
        } else if !line.trim().is_empty() {
            let blanks = line
                .bytes()
                .take_while(|byte| keeps_indent && b" \t".contains(byte));
            let indent = &line[..blanks.take(QUOTE_LIMIT / 2).count()];
            lines.push(indent.to_owned() + &text::excerpt(line, QUOTE_LIMIT));
        }
        start += line.len() + 1;
    }
    if lines.len() > QUOTED_LINES {
        lines.splice(QUOTED_LINES - 2..lines.len() - 1, ["…".to_owned()]);
    }
    lines.join("\n")
}

/// An anchor as it is stored and as JSON reports give it. A file and a task have line 0, only the
/// file has `written_on`, and the whole review is `null`.
#[derive(Default, Serialize, Deserialize)]
struct Place {
    path: String,
    line: usize,
    quote: String,
    section: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end_line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    written_on: Option<TextDigest>,
}

impl From<Option<Place>> for Anchor {
    fn from(place: Option<Place>) -> Anchor {
        let Some(place) = place else {
            return Anchor::Review;
        };
        if let Some(written_on) = place.written_on {
            return Anchor::File {
                path: place.path.into(),
                written_on,
            };
        }
        if place.line == 0 {
            return Anchor::Task {
                id: place.path,
                quote: place.quote,
            };
        }
        let passage = Passage {
            path: place.path.into(),
            line: place.line,
            end_line: place.end_line.unwrap_or(place.line).max(place.line),
            quote: place.quote,
            origin: place.origin,
        };
        if place.section {
            Anchor::Section(passage)
        } else {
            Anchor::Lines(passage)
        }
    }
}

impl From<Anchor> for Option<Place> {
    fn from(anchor: Anchor) -> Option<Place> {
        let section = !matches!(anchor, Anchor::Lines(_));
        match anchor {
            Anchor::Lines(passage) | Anchor::Section(passage) => Some(Place {
                path: passage.path.to_string(),
                line: passage.line,
                quote: passage.quote,
                section,
                end_line: (passage.end_line != passage.line).then_some(passage.end_line),
                origin: passage.origin,
                written_on: None,
            }),
            Anchor::File { path, written_on } => Some(Place {
                path: path.to_string(),
                section,
                written_on: Some(written_on),
                ..Place::default()
            }),
            Anchor::Task { id, quote } => Some(Place {
                path: id,
                quote,
                section,
                ..Place::default()
            }),
            Anchor::Review => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_anchor_is_stored_and_read_back_as_it_was() {
        let origin = Origin::new(TextDigest::of("a\nb"), &(1..=2));
        let passage = Passage::new("SD.md".into(), origin, "a\nb", 0);
        let file = Anchor::File {
            path: "SD.md".into(),
            written_on: TextDigest::of("a"),
        };
        for anchor in [
            Anchor::Lines(passage.clone()),
            Anchor::Section(passage),
            file,
            Anchor::task("t1", "Job"),
            Anchor::Review,
        ] {
            let stored = serde_json::to_value(&anchor).unwrap();
            assert_eq!(serde_json::from_value::<Anchor>(stored).unwrap(), anchor);
        }
    }

    #[test]
    fn a_place_without_the_optional_fields_stays_as_it_is() {
        for stored in [
            json!({"path": "SD.md", "line": 5, "quote": "a", "section": false}),
            json!({"path": "t1", "line": 0, "quote": "Job", "section": true}),
        ] {
            let anchor: Anchor = serde_json::from_value(stored.clone()).unwrap();
            assert_eq!(serde_json::to_value(anchor).unwrap(), stored);
        }
    }

    #[test]
    fn a_quote_holds_the_row_that_was_meant_and_both_ends_of_a_range() {
        let paragraph = format!("{}the last row", "word ".repeat(120));
        assert_eq!(quote(&paragraph, 600, false), "…the last row");
        assert!(quote(&paragraph, 0, false).starts_with("word word"));
        assert_eq!(quote("a short  line", 8, false), "a short line");
        assert_eq!(quote("1\n2\n\n3\n4\n5\n6\n7", 0, false), "1\n2\n3\n4\n…\n7");
    }
}
