//! What the status of an artefact means, in every format.

use crate::gate::{Reason, Step};

/// The steps that count as done by the status of their artefact.
pub const WORK: [Step; 4] = [
    Step::BrownfieldReview,
    Step::BrownfieldAnalysis,
    Step::Implementation,
    Step::CodeReview,
];

pub fn is_done(step: Step, status: &str) -> bool {
    match status {
        "done" => true,
        "not_applicable" => matches!(step, Step::BrownfieldReview | Step::BrownfieldAnalysis),
        _ => false,
    }
}

/// Whether a status speaks against its document, even where AGDF does not count it.
pub fn is_objection(status: &str) -> bool {
    matches!(&*status.to_lowercase(), "revise" | "block" | "blocked")
}

pub fn qa_objection(status: &str) -> Option<Reason> {
    match status {
        "revise" => Some(Reason::QaRevise),
        "block" => Some(Reason::QaBlocked),
        _ => None,
    }
}
