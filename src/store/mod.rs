//! gatecard's own state for one checkout: history, drafts and the texts a person has seen. None of it decides an AGDF gate.

mod adopt;
mod candidates;
mod checks;
mod claims;
mod code;
mod conversations;
mod damage;
mod disk;
mod drafts;
mod format;
mod handovers;
mod hosts;
mod journal;
mod label;
mod last_messages;
mod migrate;
mod notified;
mod presence;
mod presented;
mod project_line;
mod prune;
mod receipts;
mod related;
mod roster;
mod seen;

pub use candidates::{Candidate, MOST_CANDIDATES};
pub use checks::{CheckEnd, CheckRun};
pub use claims::Claimant;
pub use code::{CodeChoices, ViewedChange};
pub use conversations::{Continued, Conversation};
pub use handovers::Handover;
pub use journal::{JournalWriter, exercise};
pub use label::used_places;
pub use last_messages::LastMessage;
pub use notified::Notified;
pub use presence::{Cancel, Presence, Waiter};
pub use presented::Presented;
pub use receipts::HeldReceipt;
pub use seen::{Looked, Seen};

use crate::{base::files, model::Checkout};
use format::Stored;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::{
    env,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    checkout: Checkout,
    /// The related checkouts, or `None` until it is first needed.
    related: Arc<Mutex<Option<Arc<related::Related>>>>,
    /// What `related` is worked out from.
    rosters: roster::Rosters,
    last_history: Arc<Mutex<Option<journal::LastHistory>>>,
}

/// Returns the folder for all state: `GATECARD_STATE_DIR`, or the platform's place.
pub fn state_folder() -> PathBuf {
    // An empty value has no absolute form, and so counts as not set.
    if let Some(chosen) = env::var_os("GATECARD_STATE_DIR")
        && let Ok(folder) = std::path::absolute(chosen)
    {
        return folder;
    }
    let platform = dirs::state_dir().or_else(dirs::data_local_dir);
    platform.unwrap_or_else(env::temp_dir).join("gatecard")
}

/// Encodes outside text as one harmless file name.
fn file_name(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    let name = utf8_percent_encode(text, RESERVED).to_string();
    if name.len() > 150 {
        files::hex(&files::digest([text])).to_owned()
    } else {
        name
    }
}

impl Store {
    pub fn new(state_folder: &Path, checkout: &Checkout) -> Store {
        Store::in_folder(label::own_folder(state_folder, checkout), checkout)
    }

    /// Returns the store of another checkout, which shares this one's list of checkouts.
    pub fn at(&self, checkout: &Checkout) -> Store {
        Store {
            rosters: Arc::clone(&self.rosters),
            ..Store::new(self.state_folder(), checkout)
        }
    }

    fn in_folder(folder: PathBuf, checkout: &Checkout) -> Store {
        Store {
            folder,
            checkout: checkout.clone(),
            related: Arc::default(),
            rosters: Arc::default(),
            last_history: Arc::default(),
        }
    }

    /// The folder for all projects.
    pub fn state_folder(&self) -> &Path {
        files::folder_of(&self.folder)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}
