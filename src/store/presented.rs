//! The presentation that gatecard has last had AGDF make for each run.

use super::{Store, file_name, format::Stored};
use crate::{base::Phrase, model::RunId};
use serde::{Deserialize, Serialize};

pub const FOLDER: &str = "presented";

#[derive(Serialize, Deserialize)]
pub struct Presented {
    pub id: String,
    pub text: String,
    pub language: String,
}

impl Stored for Presented {
    const VERSION: u32 = 1;
}

fn file(run_id: &RunId) -> String {
    format!("{FOLDER}/{}.json", file_name(run_id))
}

impl Store {
    /// Returns `None` too if its file cannot be read, which `doctor` tells.
    pub fn presented(&self, run_id: &RunId) -> Option<Presented> {
        self.load_readable(&file(run_id))
    }

    pub fn keep_presented(&self, run_id: &RunId, presented: &Presented) -> Result<(), Phrase> {
        self.save(&file(run_id), presented)
    }

    pub fn forget_presented(&self, run_id: &RunId) -> Result<(), Phrase> {
        self.discard::<Presented>(&file(run_id))
    }
}
