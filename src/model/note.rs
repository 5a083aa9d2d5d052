//! A person's note.

use super::{Anchor, Author, NoteKind, NoteNumber, Passage, Reply};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub id: Uuid,
    #[serde(rename = "place", default)]
    pub anchor: Anchor,
    pub text: String,
    /// What the person would have in place of the passage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    /// The state of the passage as of the last time that the note was followed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passage: Option<PassageState>,
    /// A note gets its number when it is sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<NoteNumber>,
    #[serde(default)]
    pub kind: NoteKind,
    /// The sent note that this one answers. Once it is sent, it is one of that note's replies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply_to: Option<Uuid>,
    /// The thread, oldest first. The history fills it from the events.
    #[serde(skip)]
    pub replies: Vec<Reply>,
}

/// What has become of a note's passage since the note was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PassageState {
    Unchanged,
    Changed,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteState {
    Draft,
    Open,
    Resolved,
    /// Taken back before the agent heard it. It is listed nowhere.
    Withdrawn,
}

impl Note {
    pub fn new(anchor: Anchor, text: &str) -> Note {
        Note {
            text: text.to_owned(),
            ..Note::empty(Uuid::new_v4(), anchor)
        }
    }

    pub fn empty(id: Uuid, anchor: Anchor) -> Note {
        let is_removed = anchor.passage().is_some_and(Passage::was_removed);
        Note {
            id,
            passage: anchor.path().map(|_| {
                if is_removed {
                    PassageState::Gone
                } else {
                    PassageState::Unchanged
                }
            }),
            anchor,
            text: String::new(),
            suggestion: None,
            number: None,
            kind: NoteKind::Change,
            reply_to: None,
            replies: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && self.suggestion.is_none()
    }

    /// Says whether the person's last word in the thread wants an answer and no change.
    pub fn asks(&self) -> bool {
        match self.replies.last().map(|reply| reply.from) {
            Some(Author::Person { kind, .. }) => kind == NoteKind::Question,
            _ => self.kind == NoteKind::Question,
        }
    }

    /// Says whether the agent has the last word in the thread.
    pub fn is_answered(&self) -> bool {
        self.replies
            .last()
            .is_some_and(|it| it.from == Author::Agent)
    }

    pub fn is_general(&self) -> bool {
        self.anchor == Anchor::Review
    }

    pub fn is_gone(&self) -> bool {
        self.passage == Some(PassageState::Gone)
    }

    /// Whether the note is about lines that were removed, and still are.
    pub fn is_on_removal(&self) -> bool {
        self.is_gone() && self.anchor.passage().is_some_and(Passage::was_removed)
    }

    /// Whether the person's words are the same, wherever the passage stands by now.
    pub fn says_the_same_as(&self, other: &Note) -> bool {
        self.text == other.text && self.suggestion == other.suggestion
    }
}
