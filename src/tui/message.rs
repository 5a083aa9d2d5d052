//! What goes into `update`, and what it asks for in return.

use super::{
    input::{Input, Timing},
    pages::{LaidOut, Sheet},
    state::{Held, Subject, Ticket},
};
use crate::{
    agdf::{Surroundings, presentation::Presentation},
    approve::{Clearance, Failure},
    base::{Phrase, text::Hue},
    code::Commit,
    gate::{Answer, Gate},
    model::{
        Checkout, FileMark, Hearing, History, Note, NoteState, ObjectId, ProjectPath, RunId, RunKey,
    },
    playbook::Delta,
    present::document::{colours::Snippet, links::Landing},
    project::{OpenedRun, Run, Site, watch::Snapshot},
    review::{
        Asked, CodeRequest, CodeState, CodeView, CopyAnswers, CopyQuestion, Draft, Ending,
        FollowedChanges, Inspection, NoteAct, OwnChanges, Submission, Wanted,
        code::CodeDiff,
        inbox::{Activity, Trouble},
    },
    signing::Check,
    store::{Handover, Looked},
};
use jiff::Timestamp;
use std::{collections::BTreeMap, ops::Range, path::PathBuf, sync::Arc};
use uuid::Uuid;

/// What comes with every message, so that `update` needs neither a clock nor chance.
#[derive(Clone, Copy)]
pub struct Given {
    pub now: Timestamp,
    /// The id for a note, if the message starts one.
    pub fresh_id: Uuid,
}

pub enum Msg {
    Input(Input, Timing),
    /// Several lines arrived together at the open confirmation.
    SeveralLines,
    /// Opens this run, as choosing it in the inbox does.
    Open(RunKey),
    Checkout(Checkout, News),
    /// These places are being looked at.
    Expected(Vec<Wanted>),
    /// One of them has answered: with news of a checkout before this, with nothing, or with this trouble.
    Answered(PathBuf, Option<Trouble>),
    /// The answer to the work with this ticket.
    Finished(Ticket, Vec<Msg>),
    /// The path and the start of the selected run's document.
    Preview(Option<(String, String)>),
    Signatures(BTreeMap<RunKey, Vec<Check>>),
    Copies(CopyAnswers),
    DraftSaved(Uuid),
    /// These notes have got this state.
    NotesMoved(Vec<Uuid>, NoteState),
    Read(Box<Reading>),
    LaidOut(Box<LaidOut>),
    Checked(Clearance),
    Presented(Result<Presentation, Failure>),
    Settled(Settled),
    /// One of the readings for this ticket.
    Code(Ticket, CodeState),
    Bases(Vec<Commit>),
    Scopes(Vec<Commit>),
    Commit(Arc<CodeDiff>),
    /// The present text of the project's file that the reader shows, or why there is none.
    FileText(String, Result<String, Phrase>),
    /// The file of each link of a line, or why it cannot be opened.
    Files(Vec<Result<ProjectFile, Phrase>>, Reach),
    Coloured(Snippet, Vec<(Range<usize>, Hue)>),
    /// The check that is running has printed more, or the last one has ended.
    Checking(Option<crate::present::checks::Running>),
    Done(Phrase),
    Problem(Phrase),
    /// Another program has had the terminal.
    Returned,
    /// A signal has come while a decision is being written.
    QuitAfterWrite,
    Tick,
}

/// What has changed in one checkout.
pub enum News {
    Project {
        site: Site,
        snapshot: Snapshot,
        /// The checkout's folder holds a project.
        is_project: bool,
    },
    History(Arc<History>),
    Activity(Activity),
    /// The playbook or its queue has changed.
    Lessons {
        candidates: usize,
    },
    /// Another console has changed a draft, or an agent has begun or ceased to wait.
    BesideTheRun,
}

impl Msg {
    /// Says whether the message counts even in a late answer. A failed write must be told.
    pub fn is_never_late(&self) -> bool {
        matches!(self, Msg::Problem(_) | Msg::Checkout(..))
    }
}

pub enum Effect {
    /// Add all projects to the inbox.
    Widen,
    /// Ask Git about copies of runs. The answer is [`Msg::Copies`].
    CompareCopies(Vec<CopyQuestion>),
    Work(Job),
    /// Inputs that were held back are to come in again, ahead of any others.
    Replay(Vec<Held>),
    /// This run has come on screen, or the last one has left it.
    Focus(Option<RunKey>),
    /// The reader shows this file of the project, or none any more.
    FocusFile(Option<String>),
    /// Read the code of the run on screen, and again whenever it changes.
    FollowCode(Ticket, CodeRequest),
    /// Run these checks one after the other, in the checkout of the run on screen.
    RunChecks(Vec<crate::review::checks::Check>),
    StopChecks,
    Title(String),
    Alert(String),
    Copy(String),
    /// Opens the editor at this line.
    Edit(Edited, usize),
    Suspend,
    /// End the console, with the result if one question was asked.
    Quit(Option<Asked>),
}

pub enum Edited {
    /// A text that must not be changed in its place, with its file's name.
    Copy { name: String, text: String },
    /// A file of the code, where it lies.
    InPlace(PathBuf),
}

/// Work with the checkout that it is done in. Work without a ticket is never late.
pub struct Job {
    pub checkout: Checkout,
    pub ticket: Option<Ticket>,
    pub work: Work,
}

/// An effect that needs no terminal.
pub enum Work {
    Read(Request),
    LayOut(Box<Sheet>),
    Preview(Arc<Run>),
    Notify(Arc<Run>),
    CheckSignatures(Vec<Arc<Run>>),
    Remember(Arc<OpenedRun>, Looked),
    NoteStart(Arc<OpenedRun>),
    /// Saves a draft in place of the version `before`.
    SaveDraft {
        run_id: RunId,
        draft: Box<Draft>,
        before: Option<Box<Note>>,
    },
    ActOnNotes(Arc<OpenedRun>, Arc<History>, NoteAct),
    PruneTexts,
    MarkHeard(Hearing),
    ReadFiles(Vec<Wish>, Reach),
    ReadFileAgain(String),
    ListBases,
    /// Lists the commits since this base.
    ListScopes(ObjectId),
    ReadCommit(ObjectId, Arc<OpenedRun>, Arc<CodeView>),
    KeepBase(RunId, Option<ObjectId>),
    /// Keeps a file as viewed in the version with this mark, or takes that back.
    KeepViewed(RunId, Arc<CodeView>, ProjectPath, Option<FileMark>),
    Colour(Snippet),
    Learn(Delta),
    Cancel {
        run_id: RunId,
        gate: Gate,
    },
    Check(Arc<OpenedRun>),
    Present(Arc<OpenedRun>),
    Settle(Box<Submission>),
    Repeat(Box<Handover>, Answer),
}

/// The work of one lane is done in order, and holds up no other lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    /// What the person has done. It is never abandoned, and is finished before the console ends.
    Write,
    /// A reading starts once the writes that were asked for before it are done.
    Read,
    Layout,
    Agdf,
    Checks,
    Colour,
    Signatures,
    Copies,
    Notify,
    Upkeep,
}

impl Work {
    pub fn route(&self) -> (Lane, Option<Subject>) {
        match self {
            Work::Read(request) => match request.occasion {
                Occasion::Change => (Lane::Read, Some(Subject::Change)),
                Occasion::Opening | Occasion::Answer(_) => (Lane::Read, Some(Subject::Run)),
            },
            Work::Preview(_) => (Lane::Read, Some(Subject::Preview)),
            Work::ListScopes(_) | Work::ReadCommit(..) => (Lane::Read, Some(Subject::Scope)),
            Work::ReadFiles(..) | Work::ListBases => (Lane::Read, Some(Subject::Choices)),
            Work::ReadFileAgain(_) => (Lane::Read, Some(Subject::FileText)),
            Work::Check(_) | Work::Present(_) => (Lane::Agdf, Some(Subject::Agdf)),
            Work::LayOut(_) => (Lane::Layout, Some(Subject::Layout)),
            Work::Notify(_) => (Lane::Notify, None),
            Work::Colour(_) => (Lane::Colour, None),
            Work::CheckSignatures(_) => (Lane::Signatures, None),
            Work::NoteStart(_) | Work::PruneTexts => (Lane::Upkeep, None),
            Work::SaveDraft { draft, .. } => (Lane::Write, Some(Subject::Draft(draft.note.id))),
            Work::ActOnNotes(..) => (Lane::Write, Some(Subject::Notes)),
            Work::Remember(..)
            | Work::MarkHeard(_)
            | Work::KeepBase(..)
            | Work::KeepViewed(..)
            | Work::Learn(_)
            | Work::Cancel { .. }
            | Work::Settle(_)
            | Work::Repeat(..) => (Lane::Write, None),
        }
    }
}

/// Asks for a run to be read with its documents and notes.
pub struct Request {
    pub run_id: RunId,
    pub surroundings: Arc<Surroundings>,
    pub own_changes: OwnChanges,
    pub occasion: Occasion,
}

/// The answer to a [`Request`].
pub struct Reading {
    pub inspection: Inspection,
    pub own_changes: FollowedChanges,
    pub occasion: Occasion,
}

/// Why a run is read.
pub enum Occasion {
    /// The person opens it or takes it up.
    Opening,
    /// The run's files or the lessons have changed.
    Change,
    /// An answer has ended so. The ending is shown together with the run as it is afterwards.
    Answer(Settled),
}

pub struct Settled {
    pub ending: Ending,
    /// An agent was waiting for it.
    pub was_awaited: bool,
}

/// A file of the project that a document mentions.
pub struct ProjectFile {
    pub path: String,
    pub content: Content,
    pub line: Option<usize>,
}

pub enum Content {
    Text(String),
    Binary(Vec<u8>),
}

/// A link to follow.
pub struct Wish {
    /// The first of these that exists is meant.
    pub paths: Result<Vec<String>, Phrase>,
    pub landing: Landing,
}

/// What the person wants followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Anything in the cursor's row, its ids too.
    Row,
    /// The one link that was clicked.
    Link,
}
