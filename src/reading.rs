//! Reads the files of one run. Each is read once, so what is judged, shown and bound are the same bytes.

use crate::{
    base::{
        files::{self, ReadError, Stamp},
        text,
    },
    model::{Checkout, Digests, ProjectPath, Source, Sources},
};
use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

const MAX_FILES: usize = 1000;
const MAX_BYTES: usize = 64 << 20;

/// The bytes behind a run's [`Sources`].
#[derive(Clone, Debug, Default)]
pub struct Contents(BTreeMap<ProjectPath, Arc<Vec<u8>>>);

impl Contents {
    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|bytes| bytes.as_slice())
    }

    pub fn text(&self, path: &str) -> Option<Cow<'_, str>> {
        self.bytes(path).map(text::canonical)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ProjectPath, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path, bytes.as_slice()))
    }
}

pub struct Reading<'a> {
    pub checkout: &'a Checkout,
    pub sources: Sources,
    pub contents: Contents,
    total_bytes: usize,
}

impl<'a> Reading<'a> {
    pub fn new(checkout: &'a Checkout) -> Reading<'a> {
        Reading {
            checkout,
            sources: Sources::default(),
            contents: Contents::default(),
            total_bytes: 0,
        }
    }

    pub fn root(&self) -> &'a Path {
        self.checkout.root()
    }

    /// Takes the result of reading `path`, and hands back its bytes.
    pub fn add(
        &mut self,
        path: &ProjectPath,
        read: Result<(Vec<u8>, Stamp), ReadError>,
    ) -> Result<Arc<Vec<u8>>, ReadError> {
        match read {
            Ok((bytes, stamp)) => {
                self.total_bytes += bytes.len();
                self.record(path, Some(stamp), Ok(Digests::of(&bytes)));
                let bytes = Arc::new(bytes);
                self.contents.0.insert(path.clone(), Arc::clone(&bytes));
                Ok(bytes)
            }
            Err(error) => {
                let stamp = Stamp::of(&self.root().join(path));
                self.record(path, Some(stamp), Err(error.clone()));
                Err(error)
            }
        }
    }

    /// Reads a document that the run names, unless it has been read. A failure stays with its source.
    pub fn load(&mut self, path: &str) {
        if path.is_empty() || self.sources.get(path).is_some() {
            return;
        }
        if !ProjectPath::is_plain(path) {
            self.refuse(path, ReadError::Outside);
        } else if self.sources.iter().len() >= MAX_FILES || self.total_bytes >= MAX_BYTES {
            self.refuse(path, ReadError::OverBudget);
        } else {
            let _kept_in_the_source = self.add(&path.into(), files::read_inside(self.root(), path));
        }
    }

    pub fn refuse(&mut self, path: &str, cause: ReadError) {
        self.record(path, None, Err(cause));
    }

    fn record(&mut self, path: &str, stamp: Option<Stamp>, digests: Result<Digests, ReadError>) {
        self.sources.insert(path.into(), Source { stamp, digests });
    }

    /// Notes a folder or file whose change calls for another reading.
    pub fn watch(&mut self, path: impl Into<PathBuf>) {
        let path = path.into();
        let stamp = Stamp::of(&self.root().join(&path));
        self.sources.add_landmark(path, stamp);
    }
}
