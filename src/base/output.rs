//! Lines and JSON for standard output and standard error. Whatever passes here is made harmless.

use crate::base::text::{harmless, harmless_lines};
use serde_json::Value;
use std::io::{self, IsTerminal, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

impl Stream {
    pub fn is_terminal(self) -> bool {
        match self {
            Stream::Output => io::stdout().is_terminal(),
            Stream::Error => io::stderr().is_terminal(),
        }
    }

    /// For bytes of gatecard's own making.
    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Stream::Output => io::stdout()
                .write_all(bytes)
                .and_then(|()| io::stdout().flush()),
            Stream::Error => io::stderr().write_all(bytes),
        }
    }

    /// A reader that has gone away, as after `| head`, is no error.
    pub fn print(self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })
    }

    /// Each item is one line, whatever it holds.
    pub fn lines<T: AsRef<str>>(self, lines: impl IntoIterator<Item = T>) -> io::Result<()> {
        let text: String = lines
            .into_iter()
            .map(|line| format!("{}\n", harmless(line.as_ref()).trim_end()))
            .collect();
        self.print(text.as_bytes())
    }

    /// Text whose line breaks are meant.
    pub fn text(self, text: &str) -> io::Result<()> {
        self.lines(text.split('\n'))
    }
}

/// JSON escapes neither direction overrides nor C1 controls, and ends up on screens too.
pub fn json(mut value: Value) -> io::Result<()> {
    fn disarm(value: &mut Value) {
        match value {
            Value::String(text) => *text = harmless_lines(text).into_owned(),
            Value::Array(items) => items.iter_mut().for_each(disarm),
            Value::Object(fields) => {
                if fields.keys().any(|key| harmless(key) != **key) {
                    *fields = std::mem::take(fields)
                        .into_iter()
                        .map(|(key, value)| (harmless(&key).into_owned(), value))
                        .collect();
                }
                fields.values_mut().for_each(disarm);
            }
            _ => {}
        }
    }
    disarm(&mut value);
    Stream::Output.print(format!("{value}\n").as_bytes())
}
