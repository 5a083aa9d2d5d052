//! Reading and replacing files so that no outside file can hang the program, exhaust it or be left
//! half written.

use crate::base::{Phrase, say, text};
use sha2::{Digest, Sha256};
use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};
use tempfile::NamedTempFile;

const MAX_FILE_MIB: usize = 16;
const MAX_LINES: usize = 500_000;
const DIGEST_PREFIX: &str = "sha256:";

#[derive(Clone, Debug)]
pub enum ReadError {
    Missing,
    /// A folder, pipe, socket or device.
    NotRegular,
    Symlink,
    Outside,
    TooLarge,
    /// Fine by itself, but past what one run may hold.
    OverBudget,
    Io(Arc<io::Error>),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ReadError::Missing,
            _ => ReadError::Io(Arc::new(error)),
        }
    }
}

impl ReadError {
    pub fn phrase(&self, path: impl AsRef<Path>) -> Phrase {
        let path = path.as_ref();
        match self {
            ReadError::Missing => say!("file-missing", path = path),
            ReadError::NotRegular => say!("file-not-regular", path = path),
            ReadError::Symlink => say!("file-symlink", path = path),
            ReadError::Outside => say!("file-outside", path = path),
            ReadError::TooLarge => say!(
                "file-too-large",
                path = path,
                limit = MAX_FILE_MIB,
                lines = MAX_LINES
            ),
            ReadError::OverBudget => say!("file-over-budget", path = path),
            ReadError::Io(error) => say!("file-unreadable", path = path, cause = &**error),
        }
    }
}

/// Opens a regular file. The type is asked of the open file, so it cannot be swapped in between.
pub fn open(path: &Path) -> Result<(File, Metadata), ReadError> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        use rustix::fs::OFlags;
        use std::os::unix::fs::OpenOptionsExt;
        // Opening a pipe would otherwise wait for a writer.
        let flags = OFlags::NONBLOCK | OFlags::NOCTTY;
        options.custom_flags(flags.bits().cast_signed());
    }
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() {
        Ok((file, metadata))
    } else {
        Err(ReadError::NotRegular)
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    let (bytes, _) = read_stamped(path)?;
    Ok(bytes)
}

/// Reads a file that need not exist. The error names the file.
pub fn read_optional(path: &Path) -> Result<Option<Vec<u8>>, Phrase> {
    match read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(ReadError::Missing) => Ok(None),
        Err(error) => Err(error.phrase(path)),
    }
}

/// Reads at most `limit` bytes of a regular file.
pub fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let (file, metadata) = open(path)?;
    let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize + 1);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_stamped(path: &Path) -> Result<(Vec<u8>, Stamp), ReadError> {
    let (file, metadata) = open(path)?;
    read_opened(file, &metadata)
}

fn read_opened(file: File, metadata: &Metadata) -> Result<(Vec<u8>, Stamp), ReadError> {
    const LIMIT: u64 = (MAX_FILE_MIB as u64) << 20;
    if metadata.len() > LIMIT {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let length = file.take(LIMIT + 1).read_to_end(&mut bytes)?;
    // The file may have grown since it was opened.
    if length as u64 > LIMIT || has_too_many_lines(&bytes) {
        return Err(ReadError::TooLarge);
    }
    Ok((bytes, Stamp::from(metadata)))
}

fn has_too_many_lines(bytes: &[u8]) -> bool {
    bytes.len() > MAX_LINES && memchr::memchr_iter(b'\n', bytes).count() > MAX_LINES
}

/// Reads `path` below the real path `root`, following links only as long as they stay inside.
pub fn read_inside(root: &Path, path: &str) -> Result<(Vec<u8>, Stamp), ReadError> {
    #[cfg(target_os = "linux")]
    if let Some((file, metadata)) = open_without_links(root, path)? {
        return read_opened(file, &metadata);
    }
    let real = dunce::canonicalize(root.join(path))?;
    if real.starts_with(root) {
        read_stamped(&real)
    } else {
        Err(ReadError::Outside)
    }
}

/// The usual cases in one call, where finding the real path takes one for each folder: a regular file,
/// or nothing, with no link on the way. `None` for all others.
#[cfg(target_os = "linux")]
fn open_without_links(root: &Path, path: &str) -> Result<Option<(File, Metadata)>, ReadError> {
    use rustix::{
        fs::{CWD, Mode, OFlags, ResolveFlags, openat2},
        io::Errno,
    };
    if path.starts_with('/') || path.contains("..") {
        return Ok(None);
    }
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    let no_links = ResolveFlags::NO_SYMLINKS;
    let file = match openat2(CWD, root.join(path), flags, Mode::empty(), no_links) {
        Ok(opened) => File::from(opened),
        Err(Errno::NOENT) => return Err(ReadError::Missing),
        Err(_) => return Ok(None),
    };
    let metadata = file.metadata()?;
    Ok(metadata.is_file().then_some((file, metadata)))
}

/// What a `stat` tells about a file. It says when to look again; no decision rests on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub modified: Option<SystemTime>,
    length: u64,
    /// The inode and its change time, which betray an edit that keeps size and date.
    inode: (u64, i64, i64),
}

impl Stamp {
    /// Looks at a file. A file that cannot be looked at counts as absent. Reading it tells the cause.
    pub fn of(path: &Path) -> Stamp {
        fs::metadata(path).map_or(Stamp::default(), |metadata| Stamp::from(&metadata))
    }

    /// Returns when the file or its inode was last changed.
    pub fn last_touched(&self) -> Option<SystemTime> {
        let (_, seconds, _) = self.inode;
        let changed =
            SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds.max(0).cast_unsigned()));
        self.modified.max(changed)
    }

    pub fn exists(&self) -> bool {
        *self != Stamp::default()
    }
}

/// A file with the stamp that it had at the last look.
pub struct WatchedFile {
    pub path: PathBuf,
    pub stamp: Stamp,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> WatchedFile {
        let stamp = Stamp::of(&path);
        WatchedFile { path, stamp }
    }

    /// Looks at the file again, and returns whether it has changed.
    pub fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.stamp, Stamp::of(&self.path));
        self.stamp != before
    }

    /// Looks at every one of the files again, and returns whether any has changed.
    pub fn any_changed(files: &mut [WatchedFile]) -> bool {
        let mut has_changed = false;
        for file in files {
            has_changed |= file.has_changed();
        }
        has_changed
    }
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Stamp {
        #[cfg(unix)]
        let inode = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let inode = Default::default();
        Stamp {
            // Not every platform keeps this time.
            modified: metadata.modified().ok(),
            length: metadata.len(),
            inode,
        }
    }
}

/// Returns `sha256:` and the hash of the concatenated `parts`.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part);
    }
    [DIGEST_PREFIX, &in_hex(&hasher.finalize())].concat()
}

pub fn in_hex(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut digits = String::with_capacity(2 * bytes.len());
    for byte in bytes {
        digits.push(char::from(DIGITS[usize::from(byte / 16)]));
        digits.push(char::from(DIGITS[usize::from(byte % 16)]));
    }
    digits
}

/// The digits of a digest.
pub fn hex(digest: &str) -> &str {
    digest.strip_prefix(DIGEST_PREFIX).unwrap_or(digest)
}

/// The coming content of `target`, complete and synced beside it, with the owner and permissions
/// that it has now.
pub fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // A target that cannot be looked at is absent, or else staging beside it fails and says why.
    stage_like(fs::metadata(target).ok(), target, bytes)
}

/// Stages the content of a file that replaces none.
pub fn stage_new(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    stage_like(None, target, bytes)
}

/// The name, `<file>.tmp-<pid>-<random>`, is one that AGDF's watchers ignore. Dropping the result
/// removes the file.
fn stage_like(old: Option<Metadata>, target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut prefix = target.file_name().unwrap_or_default().to_owned();
    prefix.push(format!(".tmp-{}-", std::process::id()));
    let mut builder = tempfile::Builder::new();
    if old.is_none() {
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut staged = builder.prefix(&prefix).tempfile_in(folder_of(target))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; for anyone else it becomes their own, as with
            // an editor.
            let _ = fchown(staged.as_file(), Some(old.uid()), Some(old.gid()));
        }
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Replaces `target` in one step: readers see the old content or the new one.
pub fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    persist_if(stage(target, bytes)?, target, || true).map(drop)
}

/// Puts a staged file in the place of `target`, as long as that `is_wanted`. Returns whether it has.
pub fn persist_if(
    staged: NamedTempFile,
    target: &Path,
    mut is_wanted: impl FnMut() -> bool,
) -> io::Result<bool> {
    let mut staged = Some(staged);
    while_in_use(|| {
        let Some(file) = staged.take().filter(|_| is_wanted()) else {
            return Ok(false);
        };
        if let Err(failed) = file.persist(target) {
            staged = Some(failed.file);
            return Err(failed.error);
        }
        Ok(true)
    })
}

/// Repeats an attempt for up to a second. Windows refuses to replace a file while anybody has it open.
fn while_in_use<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    /// Windows' codes for a denied access, a sharing violation and a lock violation.
    const IN_USE: [i32; 3] = [5, 32, 33];
    let is_in_use = |error: &io::Error| {
        error.kind() == io::ErrorKind::ResourceBusy
            || cfg!(windows)
                && error
                    .raw_os_error()
                    .is_some_and(|code| IN_USE.contains(&code))
    };
    for _ in 0..50 {
        match attempt() {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(20)),
            result => return result,
        }
    }
    attempt()
}

pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Phrase {
    say!("file-unwritable", path = path, cause = error)
}

/// Parses a JSON file as people save it. The error names the place.
pub fn json<T: serde::de::DeserializeOwned>(
    path: impl AsRef<Path>,
    bytes: &[u8],
) -> Result<T, Phrase> {
    let path = path.as_ref();
    match serde_json::from_str(&text::canonical(bytes)) {
        Ok(value) => Ok(value),
        Err(_) if std::str::from_utf8(bytes).is_err() => Err(say!("file-not-utf8", path = path)),
        Err(error) => Err(say!(
            "file-not-json",
            path = path,
            line = error.line(),
            column = error.column().max(1)
        )),
    }
}

/// Makes a rename in `folder` outlast a power cut. Windows has no such call.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_in_use_is_tried_again() {
        let mut errors = vec![
            io::ErrorKind::ResourceBusy,
            io::ErrorKind::StorageFull,
            io::ErrorKind::ResourceBusy,
        ];
        let result: io::Result<()> = while_in_use(|| Err(errors.pop().unwrap().into()));
        assert_eq!(
            (result.unwrap_err().kind(), errors.len()),
            (io::ErrorKind::StorageFull, 1)
        );
    }
}
