//! Looking at the working tree, path by path. No link is followed.

use super::{
    Mode,
    digests::{self, Key, KnownDigests, Measured},
    git::Repository,
    limits,
    listing::{Entry, Indexed},
    name::Name,
    records::Role,
    settings::Settings,
    snapshot::{Source, Version},
};
use crate::base::{
    Phrase,
    files::{self, ReadError},
    git_folders, say,
};
use std::{
    fs::{self, Metadata},
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

/// The message for a file that is being written. Looking once more may help.
pub(super) const CHANGING: &str = "code-changing";

pub(super) enum Found {
    Nothing,
    Record,
    /// A folder without a repository of its own.
    Folder,
    Repository,
    /// A file that Git will not read again, and whose bytes are this version of the index.
    Staged(Version),
    /// Any other file.
    File(DiskFile),
}

/// A regular file or a link.
pub(super) struct DiskFile {
    /// The mode that Git would give it.
    pub mode: Mode,
    pub measured: Measured,
    pub key: Option<Key>,
    /// Whether the file has the mode, the size and the times that the index has for it.
    pub is_untouched: bool,
}

impl DiskFile {
    /// Returns the version that has its bytes as they are.
    pub fn version(&self) -> Version {
        Version {
            entry: Entry::new(self.mode, self.measured.id.clone()),
            source: Source::Disk(self.measured.clone()),
        }
    }
}

pub(super) struct Disk<'a> {
    pub repository: &'a Repository,
    pub settings: &'a Settings,
    pub known: &'a KnownDigests,
    pub bytes_so_far: AtomicU64,
}

impl Disk<'_> {
    pub fn look(&self, name: &Name, indexed: Option<&Indexed>) -> Result<Found, Phrase> {
        let path = self.repository.path_of(name);
        let metadata = match fs::symlink_metadata(&path).map_err(ReadError::from) {
            Ok(metadata) => metadata,
            Err(ReadError::Missing) => return Ok(Found::Nothing),
            Err(error) => return Err(self.repository.unreadable(name, &error)),
        };
        if metadata.is_dir() && git_folders::has_git_entry(&path) {
            return Ok(Found::Repository);
        }
        if metadata.is_dir() {
            return Ok(Found::Folder);
        }
        if !metadata.is_file() && !metadata.is_symlink() {
            return Ok(Found::Nothing);
        }
        let mode = self.mode_of(&metadata, indexed.map(|indexed| indexed.entry.mode));
        if self.repository.role_of(name, mode) == Role::Record {
            return Ok(Found::Record);
        }
        let size = metadata.len();
        let so_far = self.bytes_so_far.fetch_add(size, Ordering::Relaxed);
        limits::check_bytes(so_far.saturating_add(size), || self.repository.shown(name))?;

        let key = self.known.key(&path, &metadata, self.settings.algorithm);
        let measured = match self.known.get(key) {
            Some(measured) => measured,
            None => {
                let measured = self.measure(name, &path, &metadata)?;
                self.known.learn(key, &measured);
                measured
            }
        };
        let untouched =
            indexed.filter(|it| it.entry.mode == mode && it.has_the_times_of(&metadata));
        if let Some(indexed) = untouched.filter(|it| !it.is_racy) {
            let entry = &indexed.entry;
            if measured.id == entry.id {
                let (entry, source) = (entry.clone(), Source::Disk(measured));
                return Ok(Found::Staged(Version { entry, source }));
            }
            if measured.checkout_of.as_ref() == Some(&entry.id) {
                return Ok(Found::Staged(Version::stored(entry.clone())));
            }
        }
        let is_untouched = untouched.is_some();
        Ok(Found::File(DiskFile {
            mode,
            measured,
            key,
            is_untouched,
        }))
    }

    fn measure(&self, name: &Name, path: &Path, metadata: &Metadata) -> Result<Measured, Phrase> {
        if metadata.is_symlink() {
            let target = self.repository.read(name)?;
            return Ok(Measured {
                id: self.settings.algorithm.blob_id(&target),
                size: target.len() as u64,
                sha256: None,
                has_carriage_return: false,
                has_zero: false,
                checkout_of: None,
            });
        }
        match digests::measure(path, self.settings.algorithm) {
            Ok(Some(measured)) => Ok(measured),
            Ok(None) => Err(self.repository.changing(name)),
            Err(error) => Err(self.repository.unreadable(name, &error)),
        }
    }

    /// Returns the mode that Git would give a file. Where the file system has no links or no executable bit, the
    /// index says which a file is.
    fn mode_of(&self, metadata: &Metadata, indexed: Option<Mode>) -> Mode {
        #[cfg(unix)]
        let is_executable = std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0;
        #[cfg(not(unix))]
        let is_executable = false;
        match indexed {
            _ if metadata.is_symlink() => Mode::Link,
            Some(Mode::Link) if self.settings.lacks_links => Mode::Link,
            Some(Mode::Executable) if self.settings.ignores_modes => Mode::Executable,
            _ if is_executable && !self.settings.ignores_modes => Mode::Executable,
            _ => Mode::File,
        }
    }
}

impl Repository {
    /// Reads a file that is short enough to be shown, or the target of a link.
    pub(super) fn read(&self, name: &Name) -> Result<Vec<u8>, Phrase> {
        let path = self.path_of(name);
        let bytes = match fs::read_link(&path) {
            Ok(target) => Ok(target.into_os_string().into_encoded_bytes()),
            Err(_) => files::read_start(&path, super::content::LONGEST_TEXT + 1),
        };
        bytes.map_err(|error| self.unreadable(name, &error))
    }

    pub(super) fn changing(&self, name: &Name) -> Phrase {
        say!(CHANGING, path = &self.shown(name))
    }

    fn unreadable(&self, name: &Name, error: &ReadError) -> Phrase {
        match error {
            ReadError::Missing => self.changing(name),
            _ => error
                .phrase(self.shown(name))
                .and(say!("code-make-readable")),
        }
    }
}
