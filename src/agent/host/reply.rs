//! What a hook has to say, and the ways in which hosts pass it on.

use super::EventKind;
use serde_json::{Value, json};

pub enum Reply {
    /// Text for the agent to read before it starts on its turn.
    Context { kind: EventKind, text: String },
    /// Keeps the agent from stopping, and says what it is to do.
    Continue { reason: String },
}

/// The unit in which a host measures a text. Every host cuts a text at about 10,000 of its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Characters,
    Bytes,
    /// The host puts it between tags of its own, and escapes it for those.
    EscapedBytes,
}

impl Reply {
    pub(super) fn in_common_form(&self) -> Value {
        match self {
            Reply::Context { kind, text } => nested_context(*kind, text),
            Reply::Continue { reason } => json!({"decision": "block", "reason": reason}),
        }
    }
}

pub(super) fn nested_context(kind: EventKind, text: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": kind.name(), "additionalContext": text}})
}
