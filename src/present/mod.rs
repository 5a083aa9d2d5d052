//! What a person reads, as values and rows: the card, documents, differences, code, notes and the history. No I/O.

pub mod answers;
pub mod card;
pub mod checks;
pub mod code;
pub mod document;
pub mod last_message;
pub mod log;
pub mod message;
pub mod notes;
pub mod signatures;
pub mod trace;
