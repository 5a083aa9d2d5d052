//! Notes that have not been sent yet. Each has a file of its own, so two consoles never overwrite each other's.

use super::{Store, Stored, file_name};
use crate::{base::Phrase, model::Note, model::RunId};

fn folder(run_id: &RunId) -> String {
    format!("drafts/{}", file_name(run_id))
}

impl Stored for Note {
    const VERSION: u32 = 1;
}

impl Store {
    /// The drafts that can be read, and what is wrong with the first that cannot.
    pub fn drafts(&self, run_id: &RunId) -> (Vec<Note>, Option<Phrase>) {
        let (mut notes, mut problem) = (Vec::new(), None);
        for name in self.list(&folder(run_id)) {
            match self.load::<Note>(&name) {
                Ok(note) => notes.extend(note),
                Err(cause) => _ = problem.get_or_insert(cause),
            }
        }
        Note::sort(&mut notes);
        (notes, problem)
    }

    /// A note without text is removed.
    pub fn save_draft(&self, run_id: &RunId, note: &Note) -> Result<(), Phrase> {
        let name = format!("{}/{}.json", folder(run_id), note.id);
        if note.text.trim().is_empty() {
            self.remove(&name)
        } else {
            self.save(&name, note)
        }
    }

    pub fn remove_draft(&self, run_id: &RunId, note: &Note) -> Result<(), Phrase> {
        self.save_draft(
            run_id,
            &Note {
                text: String::new(),
                ..note.clone()
            },
        )
    }
}
