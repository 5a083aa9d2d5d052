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

    /// This sentence followed by another.
    pub fn and(self, next: Phrase) -> Phrase {
        say!("two-sentences", first = self, second = next)
    }
}

macro_rules! values {
    ($($type:ty => |$value:ident| $body:expr,)*) => {
        $(impl From<$type> for PhraseValue {
            fn from($value: $type) -> PhraseValue {
                $body
            }
        })*
    };
}

values! {
    String => |text| PhraseValue::Text(text),
    &String => |text| PhraseValue::Text(text.clone()),
    &str => |text| PhraseValue::Text(text.to_owned()),
    &Path => |path| PhraseValue::Text(path.display().to_string()),
    usize => |number| PhraseValue::Number(number),
    Phrase => |phrase| PhraseValue::Phrase(phrase),
    &io::Error => |error| match error.kind() {
        io::ErrorKind::NotFound => say!("io-not-found").into(),
        io::ErrorKind::PermissionDenied => say!("io-denied").into(),
        io::ErrorKind::ReadOnlyFilesystem => say!("io-read-only").into(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => say!("io-full").into(),
        io::ErrorKind::NotADirectory => say!("io-not-folder").into(),
        io::ErrorKind::IsADirectory => say!("io-is-folder").into(),
        _ => PhraseValue::Text(error.to_string()),
    },
}
