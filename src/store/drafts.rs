//! Notes that have not been sent yet. Each has a file of its own, so two consoles never overwrite each other's.

use super::{Store, Stored, file_name};
use crate::{
    base::Phrase,
    model::{Note, RunId},
};

pub const FOLDER: &str = "drafts";

fn run_folder(run_id: &RunId) -> String {
    format!("{FOLDER}/{}", file_name(run_id))
}

fn draft_file(run_id: &RunId, note: &Note) -> String {
    format!("{}/{}.json", run_folder(run_id), note.id)
}

impl Stored for Note {
    const VERSION: u32 = 1;
}

impl Store {
    /// The drafts that can be read, and what is wrong with the first that cannot.
    pub fn drafts(&self, run_id: &RunId) -> (Vec<Note>, Option<Phrase>) {
        let names = match self.list(&run_folder(run_id)) {
            Ok(names) => names,
            Err(problem) => return (Vec::new(), Some(problem)),
        };
        let (mut notes, mut problem) = (Vec::new(), None);
        for name in names {
            match self.load::<Note>(&name) {
                Ok(note) => notes.extend(note),
                Err(cause) => problem = problem.or(Some(cause)),
            }
        }
        Note::sort(&mut notes);
        (notes, problem)
    }

    /// A note without text is removed.
    pub fn save_draft(&self, run_id: &RunId, note: &Note) -> Result<(), Phrase> {
        if note.text.trim().is_empty() {
            self.remove_draft(run_id, note)
        } else {
            self.save(&draft_file(run_id, note), note)
        }
    }

    pub fn remove_draft(&self, run_id: &RunId, note: &Note) -> Result<(), Phrase> {
        self.discard::<Note>(&draft_file(run_id, note))
    }
}
