//! What each agent conversation has been told.

use super::{Store, Stored, file_name};
use crate::{
    base::{Phrase, files::Stamp},
    model::{FilesDigest, RunId},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    time::{Duration, SystemTime},
};
use uuid::Uuid;

pub const FOLDER: &str = "conversations";
const MEMORY: Duration = Duration::from_secs(60 * 24 * 3600);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    /// The decision of each run up to which there is nothing more to tell.
    pub heard: BTreeMap<RunId, Uuid>,
    /// The journal's length when nothing in it was left to tell.
    pub caught_up_at: u64,
    /// The lessons it has been given, each with the run and gate.
    pub taught: BTreeSet<String>,
    /// Stands for the playbook and the newest runs as they were when lessons were last chosen.
    pub looked_at: String,
    /// The last prompt, kept only for judging lessons.
    pub prompt: Option<String>,
    /// How often the hook has continued the agent since the person's last prompt.
    #[serde(default)]
    pub continuations: u32,
    /// The last of those continuations.
    #[serde(default)]
    pub continued: Option<Continued>,
    /// The runs whose notes it was last told. A reply may be to one of those.
    #[serde(default)]
    pub told_notes_of: BTreeSet<RunId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Continued {
    pub run: RunId,
    /// The run's files at that moment.
    pub version: FilesDigest,
    /// The agent was given a revise or notes, so its next stop is about this run.
    pub expects_reply: bool,
    /// How many continuations in a row have found the same files.
    pub unchanged: u32,
}

impl Stored for Conversation {
    const VERSION: u32 = 1;
}

fn conversation_file(id: &str) -> String {
    format!("{FOLDER}/{}.json", file_name(id))
}

impl Store {
    /// Loads a conversation. One that cannot be read starts afresh, and may hear a standing decision again.
    /// Saving it sets the old file aside.
    pub fn conversation(&self, id: &str) -> Conversation {
        self.load_readable(&conversation_file(id))
            .unwrap_or_default()
    }

    /// Waits for this process's turn at changing conversations. A project with no state yet gets
    /// no lock, so that a hook with nothing to say leaves nothing behind.
    pub fn lock_conversations(&self) -> Result<Option<File>, Phrase> {
        if !self.folder.exists() {
            return Ok(None);
        }
        self.lock("conversations").map(Some)
    }

    pub fn save_conversation(&self, id: &str, conversation: &Conversation) -> Result<(), Phrase> {
        self.save(&conversation_file(id), conversation)
    }

    /// Returns the last decision of each run that each conversation has been told.
    pub(super) fn last_told(&self) -> BTreeSet<Uuid> {
        let mut told = BTreeSet::new();
        // The notes of a conversation that cannot be read are told once more.
        for conversation in self.load_all::<Conversation>(FOLDER) {
            told.extend(conversation.heard.into_values());
        }
        told
    }

    /// Removes the conversations that have long been idle. This only tidies up, so a failure is not told:
    /// what stays is tried again the next time.
    pub fn forget_old_conversations(&self) {
        for name in self.list(FOLDER).unwrap_or_default() {
            if let Some(modified) = Stamp::of(&self.folder.join(&name)).modified
                && let Ok(age) = SystemTime::now().duration_since(modified)
                && age > MEMORY
            {
                let _ = self.discard::<Conversation>(&name);
            }
        }
    }
}
