//! What a person reads, as values and rows: the card, documents, differences, notes and the history. No I/O.

pub mod card;
pub mod document;
pub mod log;
pub mod message;
pub mod notes;
pub mod trace;
