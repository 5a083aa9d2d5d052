//! A sentence that has no language yet. Lower layers report in phrases; a front end has them said.

use crate::gate::Gate;
use std::{borrow::Cow, io, path::Path};

/// Builds a [`Phrase`]: `say!("file-missing", path = path)`.
macro_rules! say {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::locale::Phrase::new($id)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use say;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub(super) id: Cow<'static, str>,
    pub(super) values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Number(usize),
    Phrase(Phrase),
}

impl Phrase {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Phrase {
        Phrase { id: id.into(), values: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Phrase {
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
        $(impl From<$type> for Value {
            fn from($value: $type) -> Value {
                $body
            }
        })*
    };
}

values! {
    String => |text| Value::Text(text),
    &String => |text| Value::Text(text.clone()),
    &str => |text| Value::Text(text.to_owned()),
    &Path => |path| Value::Text(path.display().to_string()),
    Gate => |gate| gate.id().into(),
    usize => |number| Value::Number(number),
    Phrase => |phrase| Value::Phrase(phrase),
    &io::Error => |error| match error.kind() {
        io::ErrorKind::NotFound => say!("io-not-found").into(),
        io::ErrorKind::PermissionDenied => say!("io-denied").into(),
        io::ErrorKind::ReadOnlyFilesystem => say!("io-read-only").into(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => say!("io-full").into(),
        io::ErrorKind::NotADirectory => say!("io-not-folder").into(),
        io::ErrorKind::IsADirectory => say!("io-is-folder").into(),
        _ => Value::Text(error.to_string()),
    },
}
