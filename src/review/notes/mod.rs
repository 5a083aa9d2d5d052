//! A review's notes: writing them, following them, changing their state and handing them over.

mod acts;
mod delivery;
mod draft;
mod following;
mod pending;

pub use acts::NoteAct;
pub use delivery::{About, Delivery};
pub use draft::{Draft, Noting};
pub use pending::{FollowedChanges, OwnChanges};
pub(super) use pending::{OwnDrafts, Pending};
