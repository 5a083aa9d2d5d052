//! Reading a note, which may be pasted, and so have any number of lines of any length.
//!
//! A terminal that edits lines itself cuts each at about 4 KB, and hides a last line that has no
//! line end yet. So here gatecard does the editing.

#[cfg(unix)]
mod field;

use crate::base::output::Stream;
use std::io;

/// What has been typed, and whether Ctrl-C has ended it.
pub struct Typed {
    pub text: String,
    pub is_interrupted: bool,
}

/// An Enter that nothing follows at once ends the note.
#[cfg(unix)]
pub fn read_note(stream: Stream) -> io::Result<Typed> {
    use crate::base::tty;
    use std::io::BufRead;

    /// The parts of a paste follow each other more closely than this.
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(100);

    let _keys = tty::KeyByKey::start()?;
    stream.write(b"> ")?;
    let mut field = field::Field::default();
    let mut input = io::stdin().lock();
    // A terminal that has gone gives an error where a file would end. What was typed counts.
    while let Ok(bytes @ [_, ..]) = input.fill_buf() {
        let (length, echo) = (bytes.len(), field.take(bytes));
        input.consume(length);
        let _ = stream.write(echo.as_bytes());
        if field.end.is_some() || (field.text.ends_with('\n') && !tty::gets_input_within(PAUSE)) {
            break;
        }
    }
    if !field.text.ends_with('\n') {
        let _ = stream.write(b"\n");
    }
    Ok(Typed {
        is_interrupted: field.end == Some(field::End::Interrupt),
        text: field.text.trim_end().to_owned(),
    })
}

#[cfg(not(unix))]
pub fn read_note(stream: Stream) -> io::Result<Typed> {
    let text = super::input::read_line(stream)?.unwrap_or_default();
    Ok(Typed {
        text,
        is_interrupted: false,
    })
}
