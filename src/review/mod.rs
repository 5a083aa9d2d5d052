//! The one review that every front end drives.
//!
//! A [`Review`] is the state of one run under review, and touches no file. An [`Observer`] reads a
//! project and gatecard's state for it. A [`Decider`] also opens a run for review and settles the
//! person's answer.

pub mod agents_questions;
mod answers;
mod batch;
pub mod checks;
pub mod code;
mod compare;
mod copies;
mod decider;
mod ending;
mod evidence;
mod flaws;
pub mod inbox;
mod inspection;
mod learn;
mod notes;
mod notify;
mod observer;
mod offer;
mod open;
mod recover;
pub mod report;
mod settle;
mod sign;
mod state;
pub mod trace;
mod workspace;

pub use crate::approve::Clearance;
pub use code::{BasePick, CodeRequest, CodeState, CodeView, CodeWish};
pub use compare::{ChangedSinceApproval, changed_since_approval};
pub use copies::{CopyAnswers, CopyQuestion};
pub use decider::Decider;
pub use ending::{Asked, Ending};
pub use inspection::{Comparison, Inspection, Revision, Since};
pub use notes::{About, Delivery, Draft, FollowedChanges, NoteAct, Noting, OwnChanges};
pub use notify::NotifyCommand;
pub use observer::Observer;
pub use settle::Submission;
pub use sign::Signing;
pub use state::{Rebind, Review, WithNotes};
pub use workspace::{Origin, Span, Survey, Wanted, Workspace};
