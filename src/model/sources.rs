//! The files that a run was read from, by their digests.

use super::{ByteDigest, FilesDigest, ProjectPath, TextDigest};
use crate::base::{
    files::{self, ReadError, Stamp},
    text,
};
use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

#[derive(Clone, Debug)]
pub struct Digests {
    pub bytes: ByteDigest,
    pub text: TextDigest,
}

impl Digests {
    pub fn of(bytes: &[u8]) -> Digests {
        let raw = files::digest([bytes]);
        let text = match text::canonical(bytes) {
            // Most files are their own text, and hashing is most of the time that a listing takes.
            Cow::Borrowed(same) if same.len() == bytes.len() => raw.clone().into(),
            other => TextDigest::of(&other),
        };
        Digests {
            bytes: raw.into(),
            text,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// The file's stamp, or `None` if its path was turned down without a look at the disk.
    pub stamp: Option<Stamp>,
    pub digests: Result<Digests, ReadError>,
}

impl Source {
    fn identity(&self) -> &str {
        match &self.digests {
            Ok(digests) => &digests.bytes,
            Err(error) => absent(error),
        }
    }
}

/// AGDF's words for a file that has no digest.
fn absent(error: &ReadError) -> &'static str {
    match error {
        ReadError::Missing => "missing",
        _ => "unresolved",
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: BTreeMap<ProjectPath, Source>,
    /// Places whose change may alter the run although they hold none of its bytes.
    landmarks: Vec<(PathBuf, Stamp)>,
}

impl Sources {
    pub fn insert(&mut self, path: ProjectPath, source: Source) {
        self.files.insert(path, source);
    }

    pub fn add_landmark(&mut self, path: PathBuf, stamp: Stamp) {
        self.landmarks.push((path, stamp));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&ProjectPath, &Source)> {
        self.files.iter()
    }

    pub fn get(&self, path: &str) -> Option<&Source> {
        self.files.get(path)
    }

    pub fn was_read(&self, path: &str) -> bool {
        self.text_digest(path).is_some()
    }

    pub fn error(&self, path: &str) -> Option<&ReadError> {
        self.get(path)?.digests.as_ref().err()
    }

    pub fn text_digest(&self, path: &str) -> Option<&TextDigest> {
        Some(&self.get(path)?.digests.as_ref().ok()?.text)
    }

    /// Whether the file was read and is the one that `noted` stands for.
    pub fn matches(&self, path: &str, noted: &TextDigest) -> bool {
        self.digest(path).starts_with(&**noted)
    }

    /// The file's digest as it enters a seal, which has words for the files that have none.
    pub fn digest(&self, path: &str) -> &str {
        match self.get(path).map(|source| &source.digests) {
            Some(Ok(digests)) => &digests.text,
            Some(Err(error)) => absent(error),
            None => "unresolved",
        }
    }

    pub fn version(&self) -> FilesDigest {
        let parts = self
            .iter()
            .flat_map(|(path, source)| [path, "\0", source.identity(), "\0"]);
        files::digest(parts).into()
    }

    /// The paths that differ between two readings.
    pub fn differing<'a>(&'a self, other: &'a Sources) -> impl Iterator<Item = &'a ProjectPath> {
        let is_added = |path: &&ProjectPath| !self.files.contains_key(*path);
        let paths = self.files.keys().chain(other.files.keys().filter(is_added));
        paths.filter(|path| {
            self.get(path).map(Source::identity) != other.get(path).map(Source::identity)
        })
    }

    /// The files and folders to look at for changes, each as it was when the run was read.
    pub fn stamps(&self) -> impl Iterator<Item = (&Path, Stamp)> {
        let files = self
            .iter()
            .filter_map(|(path, source)| Some((path.as_ref(), source.stamp?)));
        let landmarks = self.landmarks.iter();
        files.chain(landmarks.map(|(path, stamp)| (path.as_path(), *stamp)))
    }

    /// Returns when one of the files was last written.
    pub fn modified(&self) -> Option<SystemTime> {
        let sources = self.files.values();
        sources.filter_map(|source| source.stamp?.modified).max()
    }
}
