//! Holding one path of the working tree against the base. No link is followed.

use super::{
    Base, Content, Mode, Reason, Side, Unchanged,
    content::{self, blob_id, mark},
    git::{self, Repository},
    listing::{Entry, Name, Settings},
};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError, Stamp},
        say, text,
    },
    model::{CodeDigest, FileMark, ObjectId},
};
use std::{
    fs::{self, Metadata},
    io::Read,
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant, SystemTime},
};

/// A larger file is not read.
const HUGE: u64 = 64 << 20;
/// For the texts of one version of all changed files together.
pub(super) const ALL_TEXTS: u64 = 64 << 20;
/// Repositories within repositories are looked into this deep.
const DEEPEST: usize = 3;
/// A file that was written just now can change again within the clock's resolution.
const SETTLED: Duration = Duration::from_secs(2);

pub(super) enum Finding {
    Absent,
    /// A folder without a repository. It may be a submodule; any files in it are listed.
    NotCheckedOut,
    /// With its stamp, if that can be relied on.
    AsInBase(Option<Stamp>),
    Differs(Side, FileMark),
}

pub(super) struct Disk<'a> {
    repository: &'a Repository,
    base: &'a ObjectId,
    unchanged: &'a Unchanged,
    converts_line_ends: bool,
    depth: usize,
    started: SystemTime,
    pub deadline: Instant,
    text_bytes: AtomicU64,
}

impl<'a> Disk<'a> {
    pub fn new(
        repository: &'a Repository,
        base: &'a ObjectId,
        unchanged: &'a Unchanged,
        settings: &Settings,
        depth: usize,
    ) -> Disk<'a> {
        let deadline = Instant::now() + Duration::from_secs(git::SECONDS.into());
        Disk {
            repository,
            base,
            unchanged,
            converts_line_ends: settings.converts_line_ends || repository.forgives_line_ends,
            depth,
            started: SystemTime::now(),
            deadline,
            text_bytes: 0.into(),
        }
    }

    pub fn examine(&self, name: &Name, in_base: Option<&Entry>) -> Finding {
        let path = self.repository.root.join(name.path());
        let metadata = match fs::symlink_metadata(&path).map_err(ReadError::from) {
            Ok(metadata) => metadata,
            Err(ReadError::Missing) => return Finding::Absent,
            Err(error) => return unreadable(name, &error, Stamp::default()),
        };
        if metadata.is_dir() {
            return self.examine_folder(&path, in_base);
        }
        if !metadata.is_file() && !metadata.is_symlink() {
            return Finding::Absent;
        }
        let stamp = Stamp::from(&metadata);
        if self.unchanged.holds(name, stamp) {
            return Finding::AsInBase(Some(stamp));
        }
        let mode = mode_of(&metadata, in_base);
        if metadata.len() > HUGE {
            let side = Side {
                mode,
                content: Content::Huge {
                    bytes: metadata.len(),
                },
                id: None,
            };
            return Finding::Differs(side, mark(mode, format!("{stamp:?}").as_bytes()));
        }
        let bytes = match read(&path, &metadata) {
            Ok(bytes) => bytes,
            Err(error) => return unreadable(name, &error, stamp),
        };
        let id = blob_id(&bytes, self.base);
        if in_base.is_some_and(|entry| {
            entry.mode == mode && (entry.id == id || self.is_converted(&bytes, entry))
        }) {
            let is_settled = stamp
                .modified
                .is_some_and(|modified| modified + SETTLED < self.started);
            return Finding::AsInBase(is_settled.then_some(stamp));
        }
        Finding::Differs(
            Side {
                mode,
                content: self.content(&bytes, mode),
                id: Some(id),
            },
            mark(mode, &bytes),
        )
    }

    /// The person's own `core.autocrlf` has given it CRLF.
    fn is_converted(&self, bytes: &[u8], entry: &Entry) -> bool {
        self.converts_line_ends
            && text::utf8(bytes).is_some_and(|text| {
                blob_id(text.replace("\r\n", "\n").as_bytes(), self.base) == entry.id
            })
    }

    fn content(&self, bytes: &[u8], mode: Mode) -> Content {
        let size = bytes.len() as u64;
        if size <= content::LONGEST_TEXT
            && self.text_bytes.fetch_add(size, Ordering::Relaxed) > ALL_TEXTS
        {
            return Content::TooLong { bytes: size };
        }
        Content::of(bytes, mode)
    }

    fn examine_folder(&self, path: &Path, in_base: Option<&Entry>) -> Finding {
        let recorded = in_base.filter(|entry| entry.mode == Mode::Repository);
        if !path.join(".git").exists() {
            return Finding::NotCheckedOut;
        }
        let (content, identity) = match self.look_into(self.repository.inner(path.to_owned())) {
            Ok((commit, 0, _))
                if commit.is_some() && commit.as_ref() == recorded.map(|entry| &entry.id) =>
            {
                return Finding::AsInBase(None);
            }
            Ok((commit, changed, digest)) => (
                Content::Repository {
                    commit: commit.clone(),
                    changed,
                },
                format!("{commit:?} {digest}"),
            ),
            Err(problem) => (Content::Unreadable(problem), String::new()),
        };
        Finding::Differs(
            Side {
                mode: Mode::Repository,
                content,
                id: None,
            },
            mark(Mode::Repository, identity.as_bytes()),
        )
    }

    /// Its commit, how many of its files differ from that, and their digest.
    fn look_into(
        &self,
        inner: Repository,
    ) -> Result<(Option<ObjectId>, usize, CodeDigest), Phrase> {
        if self.depth == DEEPEST {
            return Err(say!("code-too-deep"));
        }
        let position = inner.position()?;
        let base = Base {
            id: position.head.clone().unwrap_or(position.empty_tree),
            reason: Reason::Head,
        };
        let changes = inner.scan_at_depth(base, &mut Unchanged::default(), self.depth + 1)?;
        Ok((position.head, changes.files.len(), changes.bound.digest))
    }
}

fn unreadable(name: &Name, error: &ReadError, stamp: Stamp) -> Finding {
    let side = Side {
        mode: Mode::File,
        content: Content::Unreadable(error.phrase(name.shown())),
        id: None,
    };
    Finding::Differs(side, mark(Mode::File, format!("{stamp:?}").as_bytes()))
}

pub(super) fn read(path: &Path, metadata: &Metadata) -> Result<Vec<u8>, ReadError> {
    if metadata.is_symlink() {
        return Ok(fs::read_link(path)?.into_os_string().into_encoded_bytes());
    }
    let (file, metadata) = files::open(path)?;
    let mut bytes = Vec::with_capacity(metadata.len().min(HUGE) as usize);
    file.take(metadata.len().min(HUGE))
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Where files have no executable bit, the base's stands.
pub(super) fn mode_of(metadata: &Metadata, in_base: Option<&Entry>) -> Mode {
    #[cfg(unix)]
    let is_executable = std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0;
    #[cfg(not(unix))]
    let is_executable = false;
    match in_base {
        _ if metadata.is_symlink() => Mode::Link,
        Some(entry) if !cfg!(unix) && entry.mode != Mode::Repository => entry.mode,
        _ if is_executable => Mode::Executable,
        _ => Mode::File,
    }
}
