//! The store's JSON: each value is written and read with the version of its format.

use super::Store;
use crate::base::{
    Phrase,
    files::{self, ReadError},
    say, text,
};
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

/// `None` for what is damaged or of another version. The caller says so, and names the file.
pub fn decode<T: Stored>(bytes: &[u8]) -> Option<T> {
    let stored: Versioned<T> = serde_json::from_str(&text::canonical(bytes)).ok()?;
    (stored.version == T::VERSION).then_some(stored.value)
}

impl Store {
    pub(super) fn save<T: Stored>(&self, name: &str, value: &T) -> Result<(), Phrase> {
        match encode(value) {
            Ok(json) => self.put(name, json.as_bytes()),
            Err(error) => Err(self.unwritable(name, &error.into())),
        }
    }

    /// `None` if there is no such file.
    pub(super) fn load<T: Stored>(&self, name: &str) -> Result<Option<T>, Phrase> {
        let path = self.folder.join(name);
        let bytes = match files::read(&path) {
            Ok(bytes) => bytes,
            Err(ReadError::Missing) => return Ok(None),
            Err(error) => return Err(error.phrase(&path)),
        };
        match decode(&bytes) {
            Some(value) => Ok(Some(value)),
            None => Err(say!("state-damaged", path = path.as_path())),
        }
    }
}
