//! The values that all parts share, and the rules among them. No I/O.

mod anchor;
mod binding;
mod check;
mod decision;
mod history;
mod ids;
mod judgement;
mod kind;
mod ledger;
mod note;
mod purpose;
mod situation;
mod sources;
mod thread;
pub mod title;
mod tracked_note;

pub use anchor::{Anchor, Origin, Passage};
pub use binding::{Binding, BoundCode, CodeFormat, Refusal, Transition};
pub use check::{CheckResult, CheckState};
pub use decision::Decision;
pub use history::{Approvals, Hearing, History, Record};
pub use ids::{
    ByteDigest, Checkout, CodeDigest, FileMark, FileVersion, FilesDigest, ObjectId, ProjectPath,
    RevisionId, RunId, RunKey, TextDigest,
};
pub use judgement::{Judgement, LearningType};
pub use kind::RunKind;
pub use ledger::{NoteChange, NoteEvent, SentNote, Stopped};
pub use note::{Note, NoteState, PassageState};
pub use purpose::Purpose;
pub use situation::{Approval, Deviations, Document, Finding, Lifecycle, Severity, Situation};
pub use sources::{Digests, Source, Sources};
pub use thread::{Author, NoteKind, NoteNumber, Reply};
pub use tracked_note::{Rewording, TrackedNote};
