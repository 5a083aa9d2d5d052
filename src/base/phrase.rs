//! A sentence that has no language yet. Lower layers report in phrases; a front end has them said.

use std::{borrow::Cow, io, path::Path};

/// Builds a [`Phrase`]: `say!("file-missing", path = path)`.
macro_rules! say {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::Phrase::new($id)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use say;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub id: Cow<'static, str>,
    pub values: Vec<(&'static str, PhraseValue)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhraseValue {
    Text(String),
    Number(usize),
    Phrase(Phrase),
}

impl Phrase {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Phrase {
        Phrase {
            id: id.into(),
            values: Vec::new(),
        }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<PhraseValue>) -> Phrase {
        self.values.push((name, value.into()));
        self
    }

    /// Returns this sentence followed by another.
    pub fn and(self, next: Phrase) -> Phrase {
        say!("two-sentences", first = self, second = next)
    }

    /// Returns this sentence followed by each of `further`.
    pub fn and_all(self, further: impl IntoIterator<Item = Phrase>) -> Phrase {
        further.into_iter().fold(self, Phrase::and)
    }
}

impl From<String> for PhraseValue {
    fn from(text: String) -> PhraseValue {
        PhraseValue::Text(text)
    }
}

impl From<&String> for PhraseValue {
    fn from(text: &String) -> PhraseValue {
        PhraseValue::Text(text.clone())
    }
}

impl From<&str> for PhraseValue {
    fn from(text: &str) -> PhraseValue {
        PhraseValue::Text(text.to_owned())
    }
}

impl From<&Path> for PhraseValue {
    fn from(path: &Path) -> PhraseValue {
        PhraseValue::Text(path.display().to_string())
    }
}

impl From<usize> for PhraseValue {
    fn from(number: usize) -> PhraseValue {
        PhraseValue::Number(number)
    }
}

impl From<Phrase> for PhraseValue {
    fn from(phrase: Phrase) -> PhraseValue {
        PhraseValue::Phrase(phrase)
    }
}

/// The common causes are said in the person's language, the others in the system's words.
impl From<&io::Error> for PhraseValue {
    fn from(error: &io::Error) -> PhraseValue {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => say!("io-not-found"),
            io::ErrorKind::PermissionDenied => say!("io-denied"),
            io::ErrorKind::ReadOnlyFilesystem => say!("io-read-only"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => say!("io-full"),
            io::ErrorKind::NotADirectory => say!("io-not-folder"),
            io::ErrorKind::FileTooLarge => say!("io-too-much"),
            io::ErrorKind::IsADirectory => say!("io-is-folder"),
            _ => return PhraseValue::Text(error.to_string()),
        };
        PhraseValue::Phrase(cause)
    }
}
