//! The store's JSON: each value is written and read with the version of its format.

use super::Store;
use crate::base::{Phrase, files, say, text};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A format of the state folder. Each has its own version, so that raising one leaves the others readable.
pub trait Stored: Serialize + DeserializeOwned {
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

pub fn encode<T: Stored>(value: &T) -> serde_json::Result<String> {
    serde_json::to_string(&Versioned {
        version: T::VERSION,
        value,
    })
}

/// Parses a stored value, or returns `None` for what is damaged or of another version. The caller says so,
/// and names the file.
pub fn decode<T: Stored>(bytes: &[u8]) -> Option<T> {
    let stored: Versioned<T> = serde_json::from_str(&text::canonical(bytes)).ok()?;
    (stored.version == T::VERSION).then_some(stored.value)
}

impl Store {
    /// Saves a value. It never writes over a file that cannot be read.
    pub(super) fn save<T: Stored>(&self, name: &str, value: &T) -> Result<(), Phrase> {
        self.set_aside_if_damaged::<T>(name)?;
        match encode(value) {
            Ok(json) => self.put(name, json.as_bytes()),
            Err(error) => Err(self.unwritable(name, &error.into())),
        }
    }

    /// Removes a stored value. It never deletes a file that cannot be read.
    pub(super) fn discard<T: Stored>(&self, name: &str) -> Result<(), Phrase> {
        self.set_aside_if_damaged::<T>(name)?;
        self.remove(name)
    }

    /// Loads a value, or returns `None` if there is no such file.
    pub(super) fn load<T: Stored>(&self, name: &str) -> Result<Option<T>, Phrase> {
        let path = self.folder.join(name);
        let Some(bytes) = files::read_optional(&path)? else {
            return Ok(None);
        };
        match decode(&bytes) {
            Some(value) => Ok(Some(value)),
            None => Err(say!("state-damaged", path = path.as_path())),
        }
    }

    /// Loads a file, or returns `None` if it is missing or cannot be read.
    pub(super) fn load_readable<T: Stored>(&self, name: &str) -> Option<T> {
        self.load(name).ok()?
    }

    /// Loads the files of `folder` that can be read.
    pub(super) fn load_all<T: Stored>(&self, folder: &str) -> Vec<T> {
        let names = self.list(folder).unwrap_or_default();
        names.iter().flat_map(|it| self.load_readable(it)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        gate::Gate,
        model::{Anchor, Note},
    };

    /// A draft as a later gatecard might store it.
    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct LaterDraft(Note);

    impl Stored for LaterDraft {
        const VERSION: u32 = Note::VERSION + 1;
    }

    #[test]
    fn raising_the_version_of_one_format_leaves_the_others_readable() {
        let scratch = tempfile::tempdir().unwrap();
        let store = Store::in_folder(
            scratch.path().to_owned(),
            &crate::model::Checkout::new("/shop".as_ref()),
        );
        let (run_id, name) = ("export".into(), "drafts/export/later.json");
        let later = LaterDraft(Note::new(Anchor::Review, "Later."));
        store.save(name, &later).unwrap();
        store.note_cancel(&run_id, Gate::Sd).unwrap();

        assert_eq!(store.load::<LaterDraft>(name).unwrap().unwrap().0, later.0);
        assert_eq!(store.last_cancel().unwrap().run_id, run_id);
        let (drafts, problem) = store.drafts(&run_id);
        assert!(drafts.is_empty());
        assert_eq!(store.damaged_files(), [problem.unwrap()]);
    }
}
