//! Writing, locking, listing and removing the store's files. A `name` is a path below its folder.

use super::Store;
use crate::base::{
    Phrase,
    files::{self, ReadError},
    say,
};
use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

fn is_missing(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

impl Store {
    /// Tries the nearest folder that exists, so that asking creates nothing.
    pub fn check_writable(&self) -> Result<(), Phrase> {
        let nearest = self.folder.ancestors().find(|folder| folder.exists());
        match tempfile::tempfile_in(nearest.unwrap_or(&self.folder)) {
            Ok(_) => Ok(()),
            Err(error) => Err(self.unwritable("", &error)),
        }
    }

    /// Makes the folder that will hold `name`, for this user alone.
    pub(super) fn prepare(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(files::folder_of(&path))?;
        Ok(path)
    }

    /// Waits for this process's turn at `what`. It ends when the file is dropped, or with the process.
    pub fn lock(&self, what: &str) -> Result<fs::File, Phrase> {
        let name = format!("{what}.lock");
        self.open_locked(&name)
            .map_err(|error| self.unwritable(&name, &error))
    }

    pub(super) fn open_locked(&self, name: &str) -> io::Result<fs::File> {
        let file = self.open(name)?;
        file.lock()?;
        Ok(file)
    }

    /// Opens `name` for writing and locking. On Windows a handle that only appends could not undo a write.
    pub(super) fn open(&self, name: &str) -> io::Result<fs::File> {
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.read(true).write(true).create(true).truncate(false);
        options.open(self.prepare(name)?)
    }

    /// Replaces `name` in one step. It is not synced: drafts are saved at every key, and only the journal is a record.
    pub(super) fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Phrase> {
        self.replace(name, bytes)
            .map_err(|error| self.unwritable(name, &error))
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.prepare(name)?;
        let mut staged = tempfile::NamedTempFile::new_in(files::folder_of(&path))?;
        staged.as_file_mut().write_all(bytes)?;
        files::persist_if(staged, &path, || true).map(drop)
    }

    pub(super) fn remove(&self, name: &str) -> Result<(), Phrase> {
        match fs::remove_file(self.folder.join(name)) {
            Err(error) if !is_missing(&error) => Err(self.unwritable(name, &error)),
            _ => Ok(()),
        }
    }

    /// Moves a file. A file that another process has just moved counts as moved.
    pub(super) fn rename(&self, name: &str, new_name: &str) -> Result<(), Phrase> {
        let target = self.prepare(new_name);
        let moved = target.and_then(|path| fs::rename(self.folder.join(name), path));
        match moved {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(self.unwritable(new_name, &error))
            }
            _ => Ok(()),
        }
    }

    /// The names of the JSON files in a folder of the store, in order.
    pub(super) fn list(&self, folder: &str) -> Result<Vec<String>, Phrase> {
        let mut names = self.entries(folder)?;
        names.retain(|name| name.ends_with(".json"));
        Ok(names)
    }

    /// The names of all that is in a folder of the store, in order. A missing folder is empty.
    pub(super) fn entries(&self, folder: &str) -> Result<Vec<String>, Phrase> {
        self.read_folder(folder)
            .map_err(|error| ReadError::from(error).phrase(self.folder.join(folder)))
    }

    fn read_folder(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(self.folder.join(folder)) {
            Err(error) if is_missing(&error) => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut names = Vec::new();
        for entry in entries {
            names.push(format!("{folder}/{}", entry?.file_name().to_string_lossy()));
        }
        names.sort();
        Ok(names)
    }

    pub(super) fn unwritable(&self, name: &str, error: &io::Error) -> Phrase {
        let path = self.folder.join(name);
        say!("state-unwritable", path = path.as_path(), cause = error)
    }
}
