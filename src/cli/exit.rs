//! How the program ends: its exit codes, and the failure that ends a command early.

use crate::{
    base::{Phrase, say},
    gate::Outcome,
};
use std::{io, process::ExitCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Success,
    Error,
    Usage,
    NothingToDecide,
    /// A question was put, or waited for, and ended like this.
    Asked(Outcome),
    /// The person has asked a question, and decided nothing.
    Question,
    /// Ended from outside, by this signal or as if by it.
    Signal(i32),
}

impl Code {
    /// Returns the exit code. Scripts and agents depend on these numbers.
    pub fn number(self) -> u8 {
        match self {
            Code::Success | Code::Asked(Outcome::Approve) => 0,
            Code::Error => 1,
            Code::Usage => 2,
            Code::NothingToDecide => 3,
            Code::Asked(Outcome::Revise) => 10,
            Code::Asked(Outcome::Decline) => 11,
            Code::Asked(Outcome::Cancel) => 12,
            Code::Asked(Outcome::NoResponse) => 13,
            Code::Asked(Outcome::Timeout) => 14,
            Code::Asked(Outcome::Empty) => 15,
            Code::Asked(Outcome::Invalid) => 16,
            Code::Asked(Outcome::Stale) => 17,
            Code::Question => 18,
            Code::Signal(signal) => u8::try_from(128 + signal).unwrap_or(Code::Error.number()),
        }
    }
}

impl From<Code> for ExitCode {
    fn from(code: Code) -> ExitCode {
        ExitCode::from(code.number())
    }
}

/// Why a command ends early.
pub struct Abort {
    pub code: Code,
    /// The sentence for standard error.
    pub problem: Phrase,
}

pub type CommandResult = Result<Code, Abort>;

impl Abort {
    pub fn usage(problem: Phrase) -> Abort {
        Abort {
            code: Code::Usage,
            problem,
        }
    }

    pub fn nothing_to_decide(problem: Phrase) -> Abort {
        Abort {
            code: Code::NothingToDecide,
            problem,
        }
    }
}

impl From<Phrase> for Abort {
    fn from(problem: Phrase) -> Abort {
        Abort {
            code: Code::Error,
            problem,
        }
    }
}

/// The only I/O errors that reach a command without a path are those of the standard streams.
impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Abort {
        Abort::from(say!("output-failed", cause = &error))
    }
}
