//! What AGDF's command answered, and what a refusal means for the person.

use crate::{
    approve::{Failure, FailureKind, command},
    base::{Phrase, process::Finished, say, text::excerpt},
    gate::Reason,
};
use serde_json::{Value, json};

/// The reason that programs are given when AGDF gave none.
pub const AGDF_FAILED: &str = "agdf_failed";

const BUSY: [&str; 3] = [
    "run_write_locked",
    "write_not_committed",
    "AGDF_RUN_WRITE_LOCKED",
];
const OUTDATED: [&str; 5] = [
    "stale_revision",
    "presentation_binding_invalid",
    "presentation_missing",
    "presentation_state_changed",
    "presentation_version_decided",
];
/// AGDF calls these `recovery_required`, although it has written nothing.
const BEFORE_WRITING: [&str; 2] = ["seal_invalid", "lock_owner_unconfirmed"];
/// The two codes with which AGDF refuses the folder.
const OUTSIDE_GIT: &str = "target_unresolved";
const IN_SUBFOLDER: &str = "target_binding_mismatch";

/// A JSON object. Its fields differ between AGDF's versions, so each is looked up by its pointer.
pub struct Reply(Value);

impl Reply {
    /// Parses a reply. The object on standard output counts, whatever the exit code. A refusal of the input comes
    /// as one bare word on standard error.
    pub fn parse(finished: &Finished) -> Result<Reply, Phrase> {
        if let Ok(object @ Value::Object(_)) = serde_json::from_str(&finished.output) {
            return Ok(Reply(object));
        }
        let is_code = |word: &&str| {
            word.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let last_line = finished.errors.trim().lines().last();
        if let Some(word) = last_line.filter(is_code)
            && finished.code == Some(2)
        {
            return Ok(Reply(json!({"outcome": "rejected", "reason": word})));
        }
        let ending = match finished.code {
            Some(code) => say!("agdf-exit", code = code.to_string()),
            None => say!("agdf-killed"),
        };
        let said = if finished.errors.trim().is_empty() {
            &finished.output
        } else {
            &finished.errors
        };
        let problem = say!("agdf-not-json", ending = ending);
        Err(command::quoting(problem, said, 200))
    }

    pub fn get(&self, pointer: &str) -> Option<&Value> {
        self.0.pointer(pointer)
    }

    /// Returns the text of a field, which is empty if the field is missing or no text.
    pub fn text(&self, pointer: &str) -> &str {
        let field = self.get(pointer);
        field.and_then(Value::as_str).unwrap_or_default()
    }

    fn first_text(&self, pointers: &[&str]) -> Option<&str> {
        for pointer in pointers {
            let text = self.text(pointer);
            if !text.is_empty() {
                return Some(text);
            }
        }
        None
    }

    pub fn outcome(&self) -> &str {
        self.text("/outcome")
    }

    /// Returns AGDF's advice after a refusal. From 0.30 on it stands in the inner result.
    pub fn recovery(&self) -> &str {
        let advice = self.first_text(&["/family_result/recovery", "/recovery"]);
        advice.unwrap_or_default()
    }

    /// Whether AGDF has refused before it wrote anything.
    pub fn has_written_nothing(&self) -> bool {
        matches!(self.outcome(), "rejected" | "retryable_failure")
            || BEFORE_WRITING.contains(&self.text("/reason"))
    }

    /// Whether another writer had AGDF's lock.
    pub fn is_busy(&self) -> bool {
        self.outcome() == "retryable_failure" || BUSY.contains(&self.text("/reason"))
    }

    /// Reads this reply as a refusal.
    pub fn refusal(&self) -> Failure {
        let code = self.first_text(&["/reason", "/outcome"]);
        let code = code.unwrap_or(AGDF_FAILED);
        if OUTDATED.contains(&code) {
            return Failure::new(FailureKind::Stale, code, say!("stale-project"));
        }
        if self.is_busy() {
            return Failure::not_recorded(code, say!("agdf-busy"));
        }
        if code == OUTSIDE_GIT {
            return Failure::lasting(code, say!("agdf-outside-git"));
        }
        if code == IN_SUBFOLDER {
            return Failure::lasting(code, say!("agdf-in-subfolder"));
        }
        let mut failure = match self.blocking_reason(code) {
            Reason::Other(_) => {
                Failure::not_recorded(code, say!("agdf-refused", code = excerpt(code, 80)))
            }
            known => Failure::new(FailureKind::Unavailable, code, known.why().and(known.fix())),
        };
        let recovery = self.recovery().trim();
        if !recovery.is_empty() {
            failure.cause = command::quoting(failure.cause, recovery, 400);
            failure.recovery = Some(recovery.into());
        }
        failure
    }

    /// Returns why the gate is blocked. `gate_not_ready` has the real reason beside it. Any other code may be one
    /// itself.
    fn blocking_reason(&self, code: &str) -> Reason {
        match self.first_text(&["/blocking_reason", "/current/blocking_reason"]) {
            Some(inner) if code == "gate_not_ready" => Reason::parse(inner),
            _ => Reason::parse(code),
        }
    }
}
