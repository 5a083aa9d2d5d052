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

    /// Writes bytes of gatecard's own making, as they are.
    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Stream::Output => {
                io::stdout().write_all(bytes)?;
                io::stdout().flush()
            }
            Stream::Error => io::stderr().write_all(bytes),
        }
    }

    /// Writes bytes. A reader that has gone away, as after `| head`, is no error.
    pub fn print(self, bytes: &[u8]) -> io::Result<()> {
        match self.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }

    /// Prints each item as one line, whatever it holds.
    pub fn lines<T: AsRef<str>>(self, lines: impl IntoIterator<Item = T>) -> io::Result<()> {
        let mut text = String::new();
        for line in lines {
            text.push_str(harmless(line.as_ref()).trim_end());
            text.push('\n');
        }
        self.print(text.as_bytes())
    }

    /// Text whose line breaks are meant.
    pub fn text(self, text: &str) -> io::Result<()> {
        self.lines(text.split('\n'))
    }
}

/// Prints a value with harmless texts. JSON escapes neither direction overrides nor C1 controls, and ends up
/// on screens too.
pub fn json(mut value: Value) -> io::Result<()> {
    make_harmless(&mut value);
    Stream::Output.print(format!("{value}\n").as_bytes())
}

fn make_harmless(value: &mut Value) {
    match value {
        Value::String(text) => *text = harmless_lines(text).into_owned(),
        Value::Array(items) => {
            for item in items {
                make_harmless(item);
            }
        }
        Value::Object(fields) => {
            // A key cannot be changed in place, so the object is built again.
            if fields.keys().any(|key| harmless(key) != **key) {
                for (key, field) in std::mem::take(fields) {
                    fields.insert(harmless(&key).into_owned(), field);
                }
            }
            for field in fields.values_mut() {
                make_harmless(field);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// Whether nobody will read standard output any more, as far as the system tells.
pub fn has_lost_its_reader() -> bool {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let output = io::stdout();
        // macOS reports nothing unless an event is asked for.
        let mut watched = [PollFd::new(&output, PollFlags::OUT)];
        poll(&mut watched, Some(&Timespec::default())).is_ok()
            && watched[0]
                .revents()
                .intersects(PollFlags::HUP | PollFlags::ERR)
    }
    #[cfg(not(unix))]
    false
}
