//! One version of one changed file: what kind it is, and its text if it has one.

use super::listing::Entry;
use crate::{
    base::{
        files,
        text::{self, Encoding},
    },
    model::{FileMark, ObjectId},
};
use sha1::{Digest, Sha1};
use sha2::Sha256;
use std::sync::Arc;

/// The most bytes of a text that is shown. A longer one is only bound.
pub(super) const LONGEST_TEXT: u64 = 2 << 20;
/// The most lines of a text that is shown. Blank lines do not count, or they could push a source file out of sight.
const MOST_LINES: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    File,
    Executable,
    Link,
    Repository,
}

impl Mode {
    pub(super) fn parse(octal: &str) -> Mode {
        match octal {
            "100755" => Mode::Executable,
            "120000" => Mode::Link,
            "160000" => Mode::Repository,
            _ => Mode::File,
        }
    }

    pub fn octal(self) -> &'static str {
        match self {
            Mode::File => "100644",
            Mode::Executable => "100755",
            Mode::Link => "120000",
            Mode::Repository => "160000",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Side {
    pub mode: Mode,
    pub content: Content,
    /// Git's id for the blob, or a submodule's commit.
    pub id: ObjectId,
    pub storage: Storage,
}

/// How the content that is shown relates to what Git stores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Storage {
    AsShown,
    /// Git stores an LFS pointer to the content.
    Lfs,
    /// The content shown is an LFS pointer, to a content that is no text or has not been fetched.
    LfsPointer,
    /// Git stores what a filter of this name makes of it.
    Filtered(String),
}

#[derive(Clone, Debug)]
pub enum Content {
    /// The text as [`text::exact`] gives it.
    Text(Arc<String>, Encoding),
    Binary {
        bytes: u64,
    },
    TooLong {
        bytes: u64,
    },
    Link(String),
    Repository,
    /// A version that the person has reviewed, and of which gatecard has no copy.
    NotKept,
}

impl Content {
    pub fn text(&self) -> Option<&Arc<String>> {
        match self {
            Content::Text(text, _) => Some(text),
            _ => None,
        }
    }

    pub(super) fn of(bytes: &[u8], mode: Mode) -> Content {
        let size = bytes.len() as u64;
        if mode == Mode::Link {
            return Content::Link(text::exact(bytes).0);
        }
        if size > LONGEST_TEXT {
            return Content::TooLong { bytes: size };
        }
        let (text, encoding) = text::exact(bytes);
        if is_binary(&text) {
            return Content::Binary { bytes: size };
        }
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        if text.len() > MOST_LINES && lines.nth(MOST_LINES).is_some() {
            return Content::TooLong { bytes: size };
        }
        Content::Text(Arc::new(text), encoding)
    }
}

/// Whether it has zero bytes, and more than a tenth of the rest is no text either. Git takes one zero
/// byte for proof, so that a few of them in a comment would hide a source file.
fn is_binary(text: &str) -> bool {
    if !text.contains('\0') {
        return false;
    }
    let (mut all, mut odd) = (0, 0);
    for character in text.chars().filter(|&character| character != '\0') {
        all += 1;
        let is_control = character.is_control() && !character.is_whitespace();
        odd += usize::from(is_control || text::stray_byte(character).is_some());
    }
    all == 0 || 10 * odd > all
}

impl Side {
    pub(super) fn new(entry: &Entry, content: Content) -> Side {
        Side {
            mode: entry.mode,
            content,
            id: entry.id.clone(),
            storage: Storage::AsShown,
        }
    }

    pub fn text(&self) -> Option<&Arc<String>> {
        self.content.text()
    }
}

/// The hash that a repository names its objects by.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Algorithm {
    #[default]
    Sha1,
    Sha256,
}

impl Algorithm {
    pub fn of(id: &ObjectId) -> Algorithm {
        if id.len() == 64 {
            Algorithm::Sha256
        } else {
            Algorithm::Sha1
        }
    }

    pub fn blob_id(self, bytes: &[u8]) -> ObjectId {
        let mut hasher = BlobHasher::new(self, bytes.len() as u64);
        hasher.update(bytes);
        hasher.finish()
    }
}

/// Works out Git's id for a blob, piece by piece.
pub(super) enum BlobHasher {
    Sha1(Sha1),
    Sha256(Sha256),
}

impl BlobHasher {
    pub fn new(algorithm: Algorithm, size: u64) -> BlobHasher {
        let header = format!("blob {size}\0");
        match algorithm {
            Algorithm::Sha1 => BlobHasher::Sha1(Sha1::new_with_prefix(header)),
            Algorithm::Sha256 => BlobHasher::Sha256(Sha256::new_with_prefix(header)),
        }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        match self {
            BlobHasher::Sha1(hasher) => hasher.update(bytes),
            BlobHasher::Sha256(hasher) => hasher.update(bytes),
        }
    }

    pub fn finish(self) -> ObjectId {
        match self {
            BlobHasher::Sha1(hasher) => files::in_hex(&hasher.finalize()).into(),
            BlobHasher::Sha256(hasher) => files::in_hex(&hasher.finalize()).into(),
        }
    }
}

/// Returns the mark of a file that Git stores as these bytes. It rests on SHA-256, whatever the repository uses.
pub(super) fn mark(mode: Mode, bytes: &[u8]) -> FileMark {
    mark_of_digest(mode, files::hex(&files::digest([bytes])))
}

pub(super) fn mark_of_digest(mode: Mode, sha256: &str) -> FileMark {
    format!("{} {sha256}", mode.octal()).into()
}
