//! What a host reads from a hook's standard output.

use super::EventKind;
use serde_json::{Value, json};

pub enum Reply {
    /// Text for the agent to read before it starts on its turn.
    Context { kind: EventKind, text: String },
    /// Keeps the agent from stopping, and says what it is to do.
    Continue { reason: String },
}

impl Reply {
    pub fn as_json(&self) -> Value {
        match self {
            Reply::Context { kind, text } => json!({
                "hookSpecificOutput": {"hookEventName": kind.name(), "additionalContext": text},
            }),
            Reply::Continue { reason } => json!({"decision": "block", "reason": reason}),
        }
    }
}
