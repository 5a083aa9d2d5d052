//! Plumbing that knows nothing of gates: files, processes, the terminal, harmless text and phrases.

pub mod ancestry;
pub mod embedded;
pub mod files;
pub mod git_folders;
pub mod log;
pub mod output;
pub mod palette;
mod phrase;
pub mod process;
pub mod programs;
#[cfg(test)]
pub mod seeded;
pub mod sync;
pub mod text;
pub mod timeout;
pub mod tty;
pub mod watches;

pub(crate) use phrase::say;
pub use phrase::{Phrase, PhraseValue};
