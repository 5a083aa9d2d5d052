//! The conversations in which the hook's line in the project's settings has run. The user's line stands back in those.
//!
//! A look at the project's settings would not do, because hosts silently skip a hook that is not trusted.

use super::{Store, file_name};
use crate::base::{Phrase, files::Stamp};
use std::time::Duration;

const FOLDER: &str = "project-hook";
/// The longest time between the starts of the two lines for one event.
const SAME_EVENT: Duration = Duration::from_secs(10);
/// How long a record is kept. Not every host says when a conversation ends.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 3600);

fn file(conversation: &str) -> String {
    format!("{FOLDER}/{}", file_name(conversation))
}

impl Store {
    pub fn has_project_line_run(&self, conversation: &str) -> bool {
        self.folder.join(file(conversation)).exists()
    }

    pub fn note_project_line(&self, conversation: &str) -> Result<(), Phrase> {
        if !self.has_project_line_run(conversation) {
            for name in self.entries(FOLDER)? {
                self.remove_if_older(&name, KEPT_FOR)?;
            }
        }
        self.put(&file(conversation), b"")
    }

    /// Drops the record of a resumed conversation, whose host may no longer run the project's line.
    pub fn doubt_project_line(&self, conversation: &str) -> Result<(), Phrase> {
        self.remove_if_older(&file(conversation), SAME_EVENT)
    }

    fn remove_if_older(&self, name: &str, limit: Duration) -> Result<(), Phrase> {
        match Stamp::of(&self.folder.join(name)).modified {
            Some(at) if at.elapsed().is_ok_and(|age| age > limit) => self.remove(name),
            _ => Ok(()),
        }
    }
}
