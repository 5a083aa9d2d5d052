//! gatecard's own state for one project: history, drafts and the texts a person has seen. None of it decides an AGDF gate.

mod candidates;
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
mod presence;
mod seen;

pub use candidates::{Candidate, MOST_CANDIDATES};
pub use claims::{Activity, Claimant};
pub use code::CodeChoices;
pub use conversations::Conversation;
pub use handovers::Handover;
pub use journal::JournalWriter;
pub use presence::{Cancel, Presence, Waiter};
pub use seen::{Looked, Seen};

use crate::{base::files, model::Checkout};
use format::Stored;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::{
    env,
    path::{Path, PathBuf},
};

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// `GATECARD_STATE_DIR`, or the platform's place.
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

/// Outside text as one harmless file name.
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
        let digest = files::digest([checkout.root().as_os_str().as_encoded_bytes()]);
        let name = format!(
            "{}-{:.16}",
            file_name(&checkout.name()),
            files::hex(&digest)
        );
        Store {
            folder: state_folder.join(name),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}
