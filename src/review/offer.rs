//! The rule for whether an approval may be offered.

use super::{CodeState, Inspection, Signing};
use crate::{
    agdf::NoWriter,
    approve::Clearance,
    base::{Phrase, say},
    gate::Gate,
    project::Writer,
};

impl Inspection {
    /// Returns why a run that is ready at `gate` cannot be approved here, or `None` if it can.
    pub fn no_approval(&self, gate: Gate) -> Option<Phrase> {
        if let Writer::Nobody(cause) = self.run.listed.writer_for(self.purpose) {
            return Some(match cause {
                NoWriter::Legacy => say!("writer-legacy", value = gate.approval()),
                NoWriter::Version3 => say!("writer-version-3", value = gate.approval()),
                NoWriter::Upgraded => say!("writer-upgraded"),
                NoWriter::Doubt(doubt) => doubt,
            });
        }
        if let CodeState::Unreadable(cause) = &self.code
            && self.binds_code()
        {
            return Some(unreadable_code(cause));
        }
        if let Signing::Impossible(cause) = &self.signing {
            return Some(say!("sign-needed").and(cause.clone()));
        }
        // A receipt of a file's own bytes would match no commit, and publish the digest of a secret.
        if let (Signing::With(_), Some(view)) = (&self.signing, self.code.view())
            && let Some(cause) = view.unfiltered().filter(|_| self.binds_code())
        {
            return Some(say!("sign-needed").and(cause));
        }
        let cause = match &self.clearance {
            Clearance::NoCommand(lacking) => lacking.clone(),
            Clearance::Failed(cause) => say!("writer-check-failed").and(cause.clone()),
            Clearance::Refused(cause) => return Some(cause.clone()),
            _ => return None,
        };
        Some(cause.and(say!("writer-chat", value = gate.approval())))
    }
}

/// Says why approving is withheld while the code cannot be read, and how to go on without it.
pub(super) fn unreadable_code(cause: &Phrase) -> Phrase {
    say!("code-withheld")
        .and(cause.clone())
        .and(say!("code-way-out"))
}
