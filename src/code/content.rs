//! One version of one changed file: what kind it is, and its text if it has one.

use crate::{
    base::{Phrase, files, text},
    model::{FileMark, ObjectId},
};
use sha1::{Digest, Sha1};
use std::sync::Arc;

/// A longer text is bound, and not shown.
pub(super) const LONGEST_TEXT: u64 = 2 << 20;
const MOST_LINES: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    fn octal(self) -> &'static str {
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
    /// Git's id for it. `None` if it has not been read.
    pub(super) id: Option<ObjectId>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// As [`text::canonical`] gives it.
    Text(Arc<String>, LineEnds),
    Binary {
        bytes: u64,
    },
    TooLong {
        bytes: u64,
    },
    /// Too large to be read at all. Its size and times stand for it.
    Huge {
        bytes: u64,
    },
    Link(String),
    /// With how many of its own files differ from its commit.
    Repository {
        commit: Option<ObjectId>,
        changed: usize,
    },
    Unreadable(Phrase),
}

/// What [`Content::Text`] has dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnds {
    Lf,
    CrLf,
    Mixed,
}

impl Content {
    pub(super) fn of(bytes: &[u8], mode: Mode) -> Content {
        let size = bytes.len() as u64;
        if mode == Mode::Link {
            return Content::Link(String::from_utf8_lossy(bytes).into_owned());
        }
        if size > LONGEST_TEXT {
            return Content::TooLong { bytes: size };
        }
        let text = text::canonical(bytes);
        // Git takes one zero byte for proof, so one in a comment would hide a source file.
        let odd = text.matches(['\0', char::REPLACEMENT_CHARACTER]).count();
        if bytes.contains(&0) && odd > bytes.len() / 20 {
            return Content::Binary { bytes: size };
        }
        let lines = text.bytes().filter(|&byte| byte == b'\n').count();
        if lines > MOST_LINES {
            return Content::TooLong { bytes: size };
        }
        let ends = match bytes
            .contains(&b'\r')
            .then(|| bytes.windows(2).filter(|pair| pair == b"\r\n").count())
        {
            None | Some(0) => LineEnds::Lf,
            Some(count) if count == lines => LineEnds::CrLf,
            Some(_) => LineEnds::Mixed,
        };
        Content::Text(Arc::new(text.into_owned()), ends)
    }
}

impl Side {
    pub fn text(&self) -> Option<&Arc<String>> {
        match &self.content {
            Content::Text(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn has_the_bytes_of(&self, other: &Side) -> bool {
        self.id.is_some() && self.id == other.id
    }
}

/// Git's id for these bytes, in the hash that `like` is in.
pub(super) fn blob_id(bytes: &[u8], like: &ObjectId) -> ObjectId {
    let header = format!("blob {}\0", bytes.len());
    if like.len() == 64 {
        return files::hex(&files::digest([header.as_bytes(), bytes])).into();
    }
    files::in_hex(
        &Sha1::new()
            .chain_update(header)
            .chain_update(bytes)
            .finalize(),
    )
    .into()
}

/// It rests on SHA-256 whatever the repository uses.
pub(super) fn mark(mode: Mode, bytes: &[u8]) -> FileMark {
    format!("{} {}", mode.octal(), files::hex(&files::digest([bytes]))).into()
}
