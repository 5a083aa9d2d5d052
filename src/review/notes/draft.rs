//! Making a note's anchor from what the person has selected. No I/O.

use crate::{
    base::text::{self, LineIndex},
    diff::passages,
    model::{Anchor, Note, Origin, Passage, ProjectPath, TextDigest},
    project::OpenedRun,
};
use std::{ops::RangeInclusive, sync::Arc};

/// A note that the person is writing.
#[derive(Clone, Debug)]
pub struct Draft {
    pub note: Note,
    /// The version of the file that a new note is on. The store has to keep it, to follow the note from it.
    pub written_on: Option<Noting>,
}

impl From<Note> for Draft {
    fn from(note: Note) -> Draft {
        Draft {
            note,
            written_on: None,
        }
    }
}

/// One version of a file, to attach notes to.
#[derive(Clone, Debug)]
pub struct Noting {
    pub path: ProjectPath,
    pub text: Arc<String>,
    pub digest: TextDigest,
}

impl Noting {
    /// Notes count in a text without its byte-order mark and with LF, however the page has it.
    pub fn new(path: ProjectPath, mut text: Arc<String>, run: &OpenedRun) -> Noting {
        let canonical = text::canonical(text.as_bytes());
        if canonical.len() != text.len() {
            text = Arc::new(canonical.into_owned());
        }
        // Comparing a long document is much quicker than hashing it.
        let digest = match run.situation().sources.text_digest(&path) {
            Some(digest) if run.text(&path).is_some_and(|own| own == **text) => digest.clone(),
            _ => TextDigest::of(&text),
        };
        Noting { path, text, digest }
    }

    /// Lines count from 1.
    pub fn written(&self, lines: &RangeInclusive<usize>) -> &str {
        &self.text[LineIndex::new(&self.text).span(*lines.start(), *lines.end())]
    }

    /// The selection starts at the byte `meant` of the first line.
    pub fn on_lines(&self, lines: &RangeInclusive<usize>, meant: usize) -> Anchor {
        let origin = Origin::new(self.digest.clone(), lines);
        let quote = self.written(lines);
        Anchor::Lines(Passage::new(self.path.clone(), origin, quote, meant))
    }

    /// Returns the anchor for lines that a difference shows as removed. `meant` is as in [`Noting::on_lines`].
    pub fn on_removed_lines(&self, lines: &RangeInclusive<usize>, meant: usize) -> Anchor {
        let origin = Origin {
            removed: true,
            ..Origin::new(self.digest.clone(), lines)
        };
        let quote = self.written(lines);
        Anchor::Lines(Passage::new(self.path.clone(), origin, quote, meant))
    }

    pub fn on_section(&self, heading: usize) -> Anchor {
        let lines = passages::Lookup::new(Arc::clone(&self.text)).section_lines(heading);
        let origin = Origin::new(self.digest.clone(), &lines);
        let quote = self.written(&(heading..=heading));
        Anchor::Section(Passage::new(self.path.clone(), origin, quote, 0))
    }

    pub fn on_file(&self) -> Anchor {
        Anchor::File {
            path: self.path.clone(),
            written_on: self.digest.clone(),
        }
    }
}
