//! A note as it stands now: where its passage is, and how far it has got.

use super::{Author, Note, NoteState};
use crate::gate::Gate;
use std::ops::RangeInclusive;

/// A note that has been followed to the present version of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrackedNote {
    pub note: Note,
    pub state: NoteState,
    pub heard: bool,
    /// Where the run stood when it was first sent.
    pub gate: Option<Gate>,
    /// The line that a passage that is gone would follow; 0 is the top.
    pub stands_after: Option<usize>,
    pub rewording: Option<Rewording>,
    /// It is on a file of code, which is not the version that it was written on.
    pub has_changed_file: bool,
}

/// The lines of a passage that has changed or is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewording {
    pub before: String,
    pub after: String,
}

impl TrackedNote {
    pub fn draft(note: Note) -> TrackedNote {
        TrackedNote {
            note,
            state: NoteState::Draft,
            heard: false,
            gate: None,
            stands_after: None,
            rewording: None,
            has_changed_file: false,
        }
    }

    pub fn is_draft(&self) -> bool {
        self.state == NoteState::Draft
    }

    pub fn is_open(&self) -> bool {
        self.state == NoteState::Open
    }

    /// A revise carries the drafts and the open notes, but no question that has had its answer.
    pub fn goes_with_revise(&self) -> bool {
        self.is_draft() || self.is_open() && !(self.note.asks() && self.note.is_answered())
    }

    /// Says whether the agent has heard a question in this thread, and has yet to answer it.
    pub fn is_being_answered(&self) -> bool {
        let is_heard = match self.note.replies.last().map(|reply| reply.from) {
            Some(Author::Person { is_heard, .. }) => is_heard,
            Some(Author::Agent) => false,
            None => self.heard,
        };
        self.is_open() && self.note.asks() && is_heard
    }

    pub fn is_unheard(&self) -> bool {
        self.is_open() && !self.heard
    }

    /// Whether the note can still be edited or withdrawn.
    pub fn is_the_persons_own(&self) -> bool {
        self.is_draft() || self.is_unheard()
    }

    /// Returns the lines at which the passage stands now.
    pub fn lines(&self) -> Option<RangeInclusive<usize>> {
        let passage = self.note.anchor.passage()?;
        (!self.note.is_gone()).then_some(passage.line..=passage.end_line)
    }

    /// Sorts notes into reading order. Notes at one place stay as they are.
    pub fn sort(notes: &mut [TrackedNote]) {
        notes.sort_by(|one, other| one.rank().cmp(&other.rank()));
    }

    fn rank(&self) -> (bool, &str, usize, bool) {
        let (is_general, path, line) = self.note.anchor.rank();
        let line = self.stands_after.unwrap_or(line);
        (is_general, path, line, self.note.is_gone())
    }
}
