//! The dialogs. At most one is open, and it takes every key.

use super::note_editor::NoteEditor;
use crate::{
    agdf::presentation::Presentation,
    base::{Phrase, text::Row},
    gate::{APPROVAL_PREFIX, Answer, Gate},
    model::{Note, ObjectId},
    playbook::{Delta, Lesson, Vote},
    present::code::ScopeChoice,
    project::{OpenedRun, Run},
    review::{CodeState, Review, WithNotes},
    store::Handover,
    tui::{keymap::Scope, pages::Page},
};
use std::sync::Arc;

pub enum Dialog {
    Text {
        text: Text,
        scroll: usize,
    },
    Pick {
        title: Phrase,
        items: Vec<(Row, Target)>,
        at: usize,
    },
    Lessons {
        lessons: Vec<Lesson>,
        at: usize,
    },
    Find(Finder),
    Search(String),
    Note(NoteEditor),
    SendBack(SendBack),
    /// Sends the drafts where no gate is ready. The editor has the general note.
    SendNotes(NoteEditor),
    /// Asks before words are lost, or another run is set back.
    Sure(Deed),
    PassNotes,
    /// AGDF's command is checking or presenting.
    Preparing(WithNotes),
    Confirm(Confirm),
    /// The answer is being written, until the run has been read again.
    Writing,
}

/// A list that typing narrows.
pub struct Finder {
    pub found: Found,
    /// What has been typed, or `None` while letters are keys.
    pub filter: Option<String>,
    pub at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Files,
    Actions,
}

pub enum Deed {
    /// Quitting and leaving give up the notes that could not be saved.
    Quit,
    LeaveRun(Leaving),
    Withdraw(Box<Note>),
    /// A write in the checkout sends this Verified Change to PRD.
    Disturb(Arc<Run>, Write),
}

/// What the person is about to have written in the checkout.
pub enum Write {
    Approval(WithNotes),
    Repetition,
    Lesson(Delta),
    /// A vote on one of these lessons.
    Vote(Vote, Vec<Lesson>, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// A waiting agent is let go.
    Cancel,
    /// A waiting agent goes on waiting.
    ToLookAround,
}

/// What a dialog shows that is only read.
pub enum Text {
    Help,
    /// The history of all runs.
    Log,
    /// The message for the agent.
    Message,
    /// What must not be missed or cut short.
    Problem(Phrase),
}

/// What picking an item leads to.
pub enum Target {
    Line(usize),
    Page(Page),
    /// A file of the project that has yet to be read.
    File(crate::model::ProjectPath),
    /// What a link or an id leads to, with the line.
    Followed(Page, Option<usize>),
    Lesson(Delta),
    /// The base for the code. `None` leaves it to gatecard.
    Base(Option<ObjectId>),
    Scope(ScopeChoice),
    Commit(ObjectId),
}

/// Revise or decline, bound to the run as it was shown when the person chose to.
pub struct SendBack {
    pub answer: Answer,
    pub shown: Arc<OpenedRun>,
    pub code: CodeState,
    pub editor: NoteEditor,
}

/// The last step of an approval, in which the person types its exact value.
pub struct Confirm {
    pub typed: String,
    pub complaint: Option<Phrase>,
    pub presented: Option<Presentation>,
    pub with_notes: WithNotes,
    /// The interrupted hand-over that the value repeats, in place of a new approval.
    pub repeats: Option<Box<Handover>>,
    pub scroll: usize,
}

impl Confirm {
    /// The gate whose value is asked for.
    pub fn gate(&self, review: &Review) -> Option<Gate> {
        match &self.repeats {
            Some(handover) => Some(handover.decision.gate),
            None => review.bound_gate(),
        }
    }

    /// The field completes `Approval: `, unless the person has typed that too.
    pub fn value(&self) -> String {
        let typed = self.typed.trim_start();
        if typed.starts_with(APPROVAL_PREFIX.trim_end()) {
            typed.to_owned()
        } else {
            format!("{APPROVAL_PREFIX}{typed}")
        }
    }

    pub fn answer(&self) -> Answer {
        if self.typed.trim().is_empty() {
            Answer::Typed(String::new())
        } else {
            Answer::Typed(self.value())
        }
    }
}

impl Dialog {
    pub fn text(text: Text) -> Dialog {
        Dialog::Text { text, scroll: 0 }
    }

    pub fn editor_mut(&mut self) -> Option<&mut NoteEditor> {
        match self {
            Dialog::Note(editor)
            | Dialog::SendNotes(editor)
            | Dialog::SendBack(SendBack { editor, .. }) => Some(editor),
            _ => None,
        }
    }

    pub fn scope(&self) -> Scope {
        match self {
            Dialog::Text {
                text: Text::Message,
                ..
            } => Scope::Message,
            Dialog::Text { .. } => Scope::Text,
            Dialog::Pick { .. } => Scope::Pick,
            Dialog::Lessons { .. } => Scope::Lessons,
            Dialog::Find(Finder { filter: None, .. }) => Scope::Files,
            Dialog::Find(_) => Scope::Find,
            Dialog::Search(_) => Scope::Search,
            Dialog::Note(editor) if editor.is_question() => Scope::SendBack,
            Dialog::Note(_) => Scope::Note,
            Dialog::SendBack(_) | Dialog::SendNotes(_) => Scope::SendBack,
            Dialog::Sure(_) => Scope::Sure,
            Dialog::PassNotes => Scope::PassNotes,
            Dialog::Preparing(_) => Scope::Preparing,
            Dialog::Confirm(_) => Scope::Confirm,
            Dialog::Writing => Scope::Writing,
        }
    }
}
