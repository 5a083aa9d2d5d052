//! A run as it was opened, with what else a person needs to judge it.

use super::{CodeState, Signing, trace::Trace};
use crate::{
    approve::Clearance,
    base::Phrase,
    diff::Block,
    gate::{Gate, Step, Verdict},
    model::{CodeDigest, FileMark, Note, ProjectPath, Purpose, RunId, Situation, TrackedNote},
    playbook::Lesson,
    project::OpenedRun,
    signing::Check,
    store::{Handover, LastMessage, Waiter},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[derive(Clone, Debug)]
pub struct Inspection {
    pub run: Arc<OpenedRun>,
    pub purpose: Purpose,
    pub clearance: Clearance,
    /// The language that AGDF's command is asked in, if it is asked.
    pub(super) agdf_language: Option<String>,
    /// What AGDF advised when it last refused to present or approve this version.
    pub recovery: Option<Box<str>>,
    /// An approval given here whose write AGDF has not finished. Nothing else can be decided.
    pub interrupted: Option<Box<Handover>>,
    /// Documents that differ from a version the person knows.
    pub comparisons: Vec<Comparison>,
    /// What makes a file other than it seems.
    pub flaws: Vec<Phrase>,
    pub checks: Vec<super::checks::KnownCheck>,
    /// The files of the run's `evidence` folder that are none of its documents.
    pub evidence_files: Vec<ProjectPath>,
    pub trace: Arc<Trace>,
    pub report: Arc<super::report::Report>,
    pub(super) document_questions: Vec<super::agents_questions::AgentsQuestion>,
    /// Drafts, open and resolved ones, in reading order.
    pub notes: Vec<TrackedNote>,
    /// The round as far as the run's files and the history tell. [`Inspection::round`] knows the code too.
    pub(super) round: usize,
    /// An agent that has stopped at the gate, and waits for the answer.
    pub waiter: Option<Waiter>,
    /// The code, which is read apart from the run, since it takes longer.
    pub code: CodeState,
    /// Each file of the code as it was when the person marked it as viewed.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
    /// The revise that this version answers.
    pub(super) revision: Option<Revision>,
    /// The revise that the run's files are still those of.
    pub(super) unrevised: Option<Unrevised>,
    /// The notes of the revise or decline at the present gate, as they were sent.
    pub(super) sent_back_with: Arc<BTreeMap<uuid::Uuid, Note>>,
    pub last_message: Option<Arc<LastMessage>>,
    pub last_decision: Option<uuid::Uuid>,
    /// The id of the agent's last word in a thread.
    pub last_reply: Option<uuid::Uuid>,
    /// The lessons for the gate that is ready, the most relevant first.
    pub lessons: Vec<Lesson>,
    pub signing: Signing,
    /// One for each approval of the run, in a project that signs.
    pub signatures: Vec<Check>,
    pub playbook_problem: Option<Phrase>,
    /// What is wrong with gatecard's own files.
    pub state_problems: Box<[Phrase]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    /// The id of the person's revise.
    pub asked_by: uuid::Uuid,
    /// The person has looked at its changes or gone through their notes.
    pub is_seen: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Unrevised {
    pub revise: uuid::Uuid,
    pub code: Option<CodeDigest>,
    pub has_reply: bool,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub path: ProjectPath,
    pub since: Since,
    /// The earlier text, or `None` if only its digest is known.
    pub old: Option<Arc<String>>,
    /// The changed lines. Only a comparison with a decision has them.
    pub(super) blocks: Vec<Block>,
    pub(super) is_as_suggested: bool,
}

#[derive(Clone, Debug)]
pub enum Since {
    Approval(Gate),
    /// The revise or decline at the present gate.
    Decision,
    Seen,
    /// The newest receipt with code, while an approval is signed again.
    Signature,
}

impl Inspection {
    pub fn situation(&self) -> &Situation {
        self.run.situation()
    }

    pub fn run_id(&self) -> &RunId {
        self.run.id()
    }

    /// Says whether the agent has answered a revise in the code alone.
    pub fn is_answered_in_code(&self) -> bool {
        let then = self.unrevised.as_ref().and_then(|it| it.code.as_ref());
        let Some((then, view)) = then.zip(self.code.view()) else {
            return false;
        };
        // The digest differs after a rebase too, and the view may be older than the revise.
        let changed = view.paths_since(|since| matches!(since, Since::Decision));
        *then != view.changes.bound.digest && !changed.is_empty()
    }

    pub fn round(&self) -> usize {
        self.round + usize::from(self.is_answered_in_code())
    }

    /// Returns the revise that this version answers.
    pub fn revision(&self) -> Option<Revision> {
        let in_code = self
            .unrevised
            .as_ref()
            .filter(|_| self.is_answered_in_code());
        self.revision.or(in_code.map(|it| Revision {
            asked_by: it.revise,
            is_seen: false,
        }))
    }

    /// Returns the revise to which the agent has replied without changing anything.
    pub fn replied_revise(&self) -> Option<uuid::Uuid> {
        let unrevised = self.unrevised.as_ref().filter(|it| it.has_reply)?;
        (!self.is_answered_in_code()).then_some(unrevised.revise)
    }

    /// Returns the agent's last message, unless the run has been decided or has moved on since.
    pub fn present_message(&self) -> Option<&LastMessage> {
        let message = self
            .last_message
            .as_deref()
            .filter(|_| !self.only_signs())?;
        (message.after == self.last_decision && message.gate == self.gate()).then_some(message)
    }

    /// Says whether the agent has stopped at this gate, and is neither waiting nor answering a question.
    pub fn has_agent_left(&self) -> bool {
        let is_answering = self.notes.iter().any(TrackedNote::is_being_answered);
        self.present_message().is_some() && self.waiter.is_none() && !is_answering
    }

    pub fn note(&self, id: uuid::Uuid) -> Option<&TrackedNote> {
        self.notes.iter().find(|tracked| tracked.note.id == id)
    }

    pub fn unresolved_ids(&self) -> BTreeSet<uuid::Uuid> {
        self.drafts()
            .chain(self.open_notes())
            .map(|note| note.id)
            .collect()
    }

    pub fn drafts(&self) -> impl Iterator<Item = &Note> {
        self.notes
            .iter()
            .filter(|tracked| tracked.is_draft())
            .map(|tracked| &tracked.note)
    }

    pub fn open_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes
            .iter()
            .filter(|tracked| tracked.is_open())
            .map(|tracked| &tracked.note)
    }

    /// AGDF's verdict where it has given one, else gatecard's own.
    pub fn verdict(&self) -> Verdict {
        match (&self.clearance, self.purpose) {
            (Clearance::Withheld { verdict, .. }, _) => verdict.clone(),
            (_, Purpose::Sign(gate)) if self.ready().is_some() => Verdict::awaiting(gate),
            _ => self.run.situation().verdict(),
        }
    }

    /// What AGDF wants done before this version can be approved.
    pub fn agdf_reasons(&self) -> Vec<&str> {
        let mut reasons = Vec::new();
        if let Clearance::Withheld { open_items, .. } = &self.clearance {
            reasons.extend(open_items.iter().map(String::as_str));
        }
        reasons.extend(self.recovery.as_deref());
        reasons
    }

    pub fn step(&self) -> Option<Step> {
        self.purpose.step(self.run.situation())
    }

    /// Returns the gate that the review is about, whether or not it can be decided.
    pub fn gate(&self) -> Option<Gate> {
        self.step()?.gate()
    }

    pub fn only_signs(&self) -> bool {
        self.purpose != Purpose::Decide
    }

    /// Says whether an approval would write a file in the checkout. That of a swarm does only if it is signed.
    pub fn approval_writes_in_checkout(&self) -> bool {
        self.run_id().kind().has_run_file() || matches!(self.signing, Signing::With(_))
    }

    pub fn binds_code(&self) -> bool {
        self.purpose.binds_code(self.run.situation())
    }

    /// The gate binds code, and that has yet to be read.
    pub fn awaits_code(&self) -> bool {
        self.binds_code() && matches!(self.code, CodeState::Unread)
    }

    pub fn ready(&self) -> Option<Gate> {
        if self.interrupted.is_some() {
            return None;
        }
        match self.clearance {
            Clearance::Withheld { .. } => None,
            _ => self.purpose.gate(self.run.situation()),
        }
    }
}
