//! What the person has been notified of, so that two consoles and a hook tell each thing once.

use super::{Store, file_name, format::Stored};
use crate::{base::Phrase, gate::Gate, model::RunId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub const FOLDER: &str = "notified";

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notified {
    /// The gate that has begun to wait, with the run's last decision then.
    pub gate: Option<(Gate, Option<Uuid>)>,
    /// The agent's last reply.
    pub reply: Option<Uuid>,
}

impl Stored for Notified {
    const VERSION: u32 = 1;
}

impl Store {
    /// Records what waits `now`, and returns what of it is new.
    pub fn take_news(&self, run_id: &RunId, now: Notified) -> Result<Notified, Phrase> {
        let _turn = self.lock(FOLDER)?;
        let name = format!("{FOLDER}/{}.json", file_name(run_id));
        let known: Notified = self.load_readable(&name).unwrap_or_default();
        let all = Notified {
            gate: now.gate.or(known.gate),
            reply: now.reply.or(known.reply),
        };
        if all != known {
            self.save(&name, &all)?;
        }
        Ok(Notified {
            gate: now.gate.filter(|_| now.gate != known.gate),
            reply: now.reply.filter(|_| now.reply != known.reply),
        })
    }
}
