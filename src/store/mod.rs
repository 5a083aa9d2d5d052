//! gatecard's own state for one project: history, drafts and the texts a person has seen. None of it decides an AGDF gate.

mod candidates;
mod conversations;
mod drafts;
mod handovers;
mod journal;
mod presence;
mod seen;

pub use candidates::{Candidate, MOST_CANDIDATES};
pub use conversations::{Activity, Conversation};
pub use handovers::Handover;
pub use journal::JournalWriter;
pub use presence::Cancel;
pub use seen::Looked;
pub use seen::Seen;

use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        say,
    },
    model::Checkout,
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// A format of the state folder. Each has its own version, so that raising one leaves the others readable.
trait Stored: Serialize + DeserializeOwned {
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// `GATECARD_STATE_DIR`, or the platform's place.
pub fn state_folder() -> PathBuf {
    let chosen = env::var_os("GATECARD_STATE_DIR")
        .filter(|folder| !folder.is_empty())
        .and_then(|folder| std::path::absolute(folder).ok());
    chosen.unwrap_or_else(|| {
        dirs::state_dir()
            .or_else(dirs::data_local_dir)
            .unwrap_or_else(env::temp_dir)
            .join("gatecard")
    })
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
        Store {
            folder: state_folder.join(format!(
                "{}-{:.16}",
                file_name(&checkout.name()),
                files::hex(&digest)
            )),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Tries the nearest folder that exists, so that asking creates nothing.
    pub fn check_writable(&self) -> Result<(), Phrase> {
        let nearest = self
            .folder
            .ancestors()
            .find(|folder| folder.exists())
            .unwrap_or(&self.folder);
        tempfile::tempfile_in(nearest)
            .map(drop)
            .map_err(|error| self.unwritable("", &error))
    }

    /// Makes the folder that will hold `name`, for this user alone.
    fn prepare(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(files::folder_of(&path))
            .map(|()| path)
    }

    /// Waits for this process's turn at `what`. It ends when the file is dropped, or with the process.
    pub fn lock(&self, what: &str) -> Result<fs::File, Phrase> {
        let name = format!("{what}.lock");
        self.open(&name)
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|error| self.unwritable(&name, &error))
    }

    /// Opens `name` for appending and locking.
    fn open(&self, name: &str) -> io::Result<fs::File> {
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options
            .read(true)
            .append(true)
            .create(true)
            .open(self.prepare(name)?)
    }

    /// Replaces `name` in one step. It is not synced: drafts are saved at every key, and only the journal is a record.
    fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Phrase> {
        let write = || {
            let path = self.prepare(name)?;
            let mut staged = tempfile::NamedTempFile::new_in(files::folder_of(&path))?;
            staged.as_file_mut().write_all(bytes)?;
            staged
                .persist(path)
                .map(drop)
                .map_err(|failed| failed.error)
        };
        write().map_err(|error| self.unwritable(name, &error))
    }

    fn unwritable(&self, name: &str, error: &io::Error) -> Phrase {
        say!(
            "state-unwritable",
            path = self.folder.join(name).as_path(),
            cause = error
        )
    }

    fn save<T: Stored>(&self, name: &str, value: &T) -> Result<(), Phrase> {
        let json = serde_json::to_vec(&Versioned {
            version: T::VERSION,
            value,
        });
        self.put(
            name,
            &json.map_err(|error| self.unwritable(name, &error.into()))?,
        )
    }

    fn load<T: Stored>(&self, name: &str) -> Result<Option<T>, Phrase> {
        let path = self.folder.join(name);
        match files::read(&path) {
            Err(ReadError::Missing) => Ok(None),
            Err(error) => Err(error.phrase(&path)),
            Ok(bytes) => decode(&bytes)
                .map(Some)
                .ok_or_else(|| say!("state-damaged", path = path.as_path())),
        }
    }

    /// The names of the JSON files in a folder of the store, in order.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.folder.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<_> = entries
            .map(|entry| format!("{folder}/{}", entry.file_name().to_string_lossy()))
            .filter(|name| name.ends_with(".json"))
            .collect();
        names.sort();
        names
    }

    fn remove(&self, name: &str) -> Result<(), Phrase> {
        match fs::remove_file(self.folder.join(name)) {
            Err(error)
                if !matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Err(self.unwritable(name, &error))
            }
            _ => Ok(()),
        }
    }
}

/// `None` for what is damaged or of another version.
fn decode<T: Stored>(bytes: &[u8]) -> Option<T> {
    let stored: Versioned<T> = serde_json::from_str(&crate::base::text::canonical(bytes)).ok()?;
    (stored.version == T::VERSION).then_some(stored.value)
}
