//! The writer for a sealed run: AGDF's own command, used in its order. [`check()`] the gate,
//! [`present()`] it, take the answer, [`approve()`], and read the run again. A write that was
//! interrupted is finished only by its [`repeat()`].
//!
//! Revise and decline never come here: AGDF would bar that version of the document for good.

mod approve;
mod check;
mod client;
mod present;
mod reply;

pub use approve::{approve, is_ours, is_unfinished};
pub use check::{Clearance, check};
pub use present::present;
