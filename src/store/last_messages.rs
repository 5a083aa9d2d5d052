//! The last thing that an agent has said at each run.

use super::{Store, file_name, format::Stored, presence::WAITING_CHANGED};
use crate::{base::Phrase, gate::Gate, model::RunId};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub const FOLDER: &str = "agent";
/// Of a longer message, this many bytes are kept at its start and at its end, where the replies are.
const KEPT_AT_EACH_END: usize = 32 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastMessage {
    pub at: Timestamp,
    pub text: String,
    /// The bytes that are missing from the middle of the text.
    pub left_out: usize,
    /// The gate at which the run stood.
    pub gate: Option<Gate>,
    /// The run's last decision then.
    pub after: Option<Uuid>,
}

impl Stored for LastMessage {
    const VERSION: u32 = 1;
}

impl LastMessage {
    pub fn new(message: &str, gate: Option<Gate>, after: Option<Uuid>) -> LastMessage {
        let message = message.trim();
        let end_of_head = message.floor_char_boundary(KEPT_AT_EACH_END);
        let start_of_tail =
            message.ceil_char_boundary(message.len().saturating_sub(KEPT_AT_EACH_END));
        let left_out = start_of_tail.saturating_sub(end_of_head);
        let text = match left_out {
            0 => message.to_owned(),
            _ => format!(
                "{}\n[…]\n{}",
                &message[..end_of_head],
                &message[start_of_tail..]
            ),
        };
        LastMessage {
            at: Timestamp::now(),
            text,
            left_out,
            gate,
            after,
        }
    }
}

pub fn file(run_id: &RunId) -> String {
    format!("{FOLDER}/{}.json", file_name(run_id))
}

impl Store {
    /// Returns `None` too if its file cannot be read, which the card tells.
    pub fn last_message(&self, run_id: &RunId) -> Option<LastMessage> {
        self.load_readable(&file(run_id))
    }

    pub fn keep_last_message(&self, run_id: &RunId, message: &LastMessage) -> Result<(), Phrase> {
        self.save(&file(run_id), message)?;
        self.put(WAITING_CHANGED, b"")
    }
}
