//! The files that a run was read from. Each is read once, so what is judged, shown and bound are the same bytes.

use crate::base::{
    files::{self, ReadError, Stamp},
    text,
};
use std::{borrow::Cow, collections::BTreeMap, path::Path, sync::Arc};

const MAX_FILES: usize = 1000;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Content {
    /// Of the bytes as they are. Decisions are bound to this.
    pub raw_digest: String,
    /// Of the canonical text. Seals and receipts hold this.
    pub digest: String,
    /// Empty once the run is only listed.
    bytes: Arc<Vec<u8>>,
}

impl Content {
    fn new(bytes: Vec<u8>) -> Content {
        let raw_digest = files::digest([&bytes]);
        let digest = match text::canonical(&bytes) {
            Cow::Borrowed(same) if same.len() == bytes.len() => raw_digest.clone(),
            other => files::digest([other.as_bytes()]),
        };
        Content {
            raw_digest,
            digest,
            bytes: Arc::new(bytes),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn text(&self) -> Cow<'_, str> {
        text::canonical(&self.bytes)
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub stamp: Stamp,
    /// Its path was turned down without a look at the disk.
    pub refused: bool,
    pub content: Result<Content, ReadError>,
}

impl Source {
    fn identity(&self) -> &str {
        match &self.content {
            Ok(content) => &content.raw_digest,
            Err(error) => absent(error),
        }
    }
}

/// AGDF's words for a file that has no digest.
fn absent(error: &ReadError) -> &'static str {
    if matches!(error, ReadError::Missing) {
        "missing"
    } else {
        "unresolved"
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: BTreeMap<String, Source>,
    total: usize,
}

impl Sources {
    pub fn add(&mut self, root: &Path, path: &str, read: Result<(Vec<u8>, Stamp), ReadError>) {
        let source = match read {
            Ok((bytes, stamp)) => {
                self.total += bytes.len();
                Source {
                    stamp,
                    refused: false,
                    content: Ok(Content::new(bytes)),
                }
            }
            Err(error) => Source {
                stamp: Stamp::of(&root.join(path)),
                refused: false,
                content: Err(error),
            },
        };
        self.files.insert(path.to_owned(), source);
    }

    /// Reads a document that the run names, unless it has been read.
    pub fn load(&mut self, root: &Path, path: &str, sealed: bool) {
        if path.is_empty() || self.files.contains_key(path) {
            return;
        }
        let refusal = if !super::sections::is_safe_path(path, sealed) {
            ReadError::Outside
        } else if self.files.len() >= MAX_FILES || self.total >= MAX_BYTES {
            ReadError::OverBudget
        } else {
            return self.add(root, path, files::read_inside(root, path));
        };
        self.files.insert(
            path.to_owned(),
            Source {
                stamp: Stamp::default(),
                refused: true,
                content: Err(refusal),
            },
        );
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Source)> {
        self.files.iter()
    }

    pub fn get(&self, path: &str) -> Option<&Source> {
        self.files.get(path)
    }

    pub fn content(&self, path: &str) -> Option<&Content> {
        self.get(path)?.content.as_ref().ok()
    }

    pub fn error(&self, path: &str) -> Option<&ReadError> {
        self.get(path)?.content.as_ref().err()
    }

    /// The file's digest as it enters a seal.
    pub fn digest(&self, path: &str) -> &str {
        match self.get(path).map(|source| &source.content) {
            Some(Ok(content)) => &content.digest,
            Some(Err(error)) => absent(error),
            None => "unresolved",
        }
    }

    /// One digest of every path and every byte.
    pub fn version(&self) -> String {
        files::digest(
            self.iter()
                .flat_map(|(path, source)| [path, "\0", source.identity(), "\0"]),
        )
    }

    /// The paths that differ between two readings.
    pub fn differing<'a>(&'a self, other: &'a Sources) -> impl Iterator<Item = &'a String> {
        let paths = self.files.keys().chain(
            other
                .files
                .keys()
                .filter(|path| !self.files.contains_key(*path)),
        );
        paths.filter(|path| {
            self.get(path).map(Source::identity) != other.get(path).map(Source::identity)
        })
    }

    pub fn drop_bytes(&mut self) {
        for content in self
            .files
            .values_mut()
            .filter_map(|source| source.content.as_mut().ok())
        {
            content.bytes = Arc::default();
        }
    }
}
