//! Ids, paths and digests, each a type of its own, so that one cannot be compared with or passed for another.

use crate::base::{PhraseValue, files};
use serde::{Deserialize, Serialize};
use std::{borrow::Borrow, fmt, ops::Deref, path::Path, sync::Arc};

macro_rules! text_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(String);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> $name {
                $name(text.to_owned())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> $name {
                $name(text)
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, text: &str) -> bool {
                self.0 == text
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, text: &&str) -> bool {
                self.0 == *text
            }
        }

        impl From<&$name> for PhraseValue {
            fn from(value: &$name) -> PhraseValue {
                PhraseValue::from(&value.0)
            }
        }
    };
}

text_type! {
    /// What `--run` takes: the name of a run's folder, or a swarm's name behind `swarm:`.
    RunId
}
text_type! {
    /// A path from the project's root, with `/`.
    ProjectPath
}
text_type! {
    /// AGDF's id of one revision of a run. Empty for the formats that have none.
    RevisionId
}
text_type! {
    /// The digest of one file's bytes as they are. Decisions are bound to these.
    ByteDigest
}
text_type! {
    /// The digest of one file's text as AGDF reads it. Seals and receipts hold these, some only their start.
    TextDigest
}
text_type! {
    /// The digest of every path and every byte that a run was read from.
    FilesDigest
}

text_type! {
    /// Git's name for a commit, a tree or a file's content.
    ObjectId
}

text_type! {
    /// The digest of the path, mode and content of every file in a snapshot of the code.
    CodeDigest
}

text_type! {
    /// The mark of one file's mode and content, or of its deletion.
    FileMark
}

text_type! {
    /// One file's mode and its id, as Git has them.
    FileVersion
}

impl FileVersion {
    pub fn new(mode: &str, id: &str) -> FileVersion {
        format!("{mode} {id}").into()
    }

    /// Returns the mode and the id.
    pub fn parts(&self) -> (&str, &str) {
        self.0.split_once(' ').unwrap_or_default()
    }
}

impl FileMark {
    pub fn deletion() -> FileMark {
        "deleted".into()
    }

    pub fn is_deletion(&self) -> bool {
        *self == FileMark::deletion()
    }
}

impl ObjectId {
    /// Accepts a whole id in hexadecimal. Anything else must not reach Git, which would take it for an option
    /// or a name.
    pub fn parse(text: &str) -> Option<ObjectId> {
        let is_whole =
            matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_whole.then(|| text.into())
    }

    pub fn short(&self) -> &str {
        self.0.get(..8).unwrap_or(&self.0)
    }
}

impl RunId {
    /// Whether AGDF takes `name` for a run's folder.
    pub fn is_well_formed(name: &str) -> bool {
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-');
        name.len() <= 128
            && name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.bytes().all(allowed)
    }
}

impl ProjectPath {
    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Whether `path` stays inside the project and has only one spelling.
    pub fn is_plain(path: &str) -> bool {
        let mut segments = path.strip_suffix('/').unwrap_or(path).split('/');
        segments.all(|segment| !matches!(segment, "" | "." | ".."))
            && path != "none"
            && !path.contains('\\')
    }
}

impl AsRef<Path> for ProjectPath {
    fn as_ref(&self) -> &Path {
        Path::new(&self.0)
    }
}

impl TextDigest {
    pub fn of(text: &str) -> TextDigest {
        TextDigest(files::digest([text]))
    }

    /// Whether `noted`, which may be only the start of a digest, stands for this one.
    pub fn matches(&self, noted: &TextDigest) -> bool {
        self.0.starts_with(&noted.0)
    }
}

/// The real path of one working copy of a project.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checkout(Arc<Path>);

impl Checkout {
    pub fn new(real_path: &Path) -> Checkout {
        Checkout(real_path.into())
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn name(&self) -> String {
        let name = self.0.file_name().unwrap_or(self.0.as_os_str());
        name.to_string_lossy().into_owned()
    }
}

/// A run's id names it only within one checkout.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunKey {
    pub checkout: Checkout,
    pub id: RunId,
}
