//! The values that all parts share, and the rules among them. No I/O.

mod binding;
mod decision;
mod history;
mod ids;
mod judgement;
mod note;
mod situation;
mod sources;
pub mod title;

pub use binding::{Binding, Refusal};
pub use decision::Decision;
pub use history::History;
pub use ids::{
    ByteDigest, Checkout, FilesDigest, ProjectPath, RevisionId, RunId, RunKey, TextDigest,
};
pub use judgement::{Judgement, LearningType};
pub use note::{Anchor, Note, Passage};
pub use situation::{Approval, Deviations, Document, Finding, Lifecycle, Severity, Situation};
pub use sources::{Digests, Source, Sources};
