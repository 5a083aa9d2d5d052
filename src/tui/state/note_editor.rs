//! The field in which a note is written.

use crate::{
    base::text::{harmless, harmless_lines},
    model::Note,
    tui::{input::Input, keymap::Key},
};
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

/// An emoji arrives one code point at a time, and these parts of it mean nothing alone.
const JOINERS: [char; 3] = ['\u{200C}', '\u{200D}', '\u{FE0F}'];

/// The widget draws its own text, so only harmless text gets in.
pub struct NoteEditor {
    pub note: Note,
    pub area: Box<TextArea<'static>>,
}

impl NoteEditor {
    pub fn new(note: Note) -> NoteEditor {
        let text = harmless_lines(&note.text);
        let mut area = TextArea::new(text.split('\n').map(str::to_owned).collect());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::default());
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        NoteEditor {
            note,
            area: Box::new(area),
        }
    }

    /// Says whether the text has changed.
    pub fn take(&mut self, input: &Input) -> bool {
        let changed = match (input, input.typed()) {
            (Input::Paste(text), _) => self.area.insert_str(harmless_lines(text)),
            (_, Some(typed)) if JOINERS.contains(&typed) => self.area.insert_str(typed.to_string()),
            (_, Some(typed)) => self.area.insert_str(harmless(&typed.to_string())),
            (Input::Key(key), _) if Key::from(*key) == Key::Ctrl('j') => self.area.insert_str("\n"),
            (Input::Key(key), _) => self.area.input(*key),
            _ => false,
        };
        self.note.text = self.area.lines().join("\n");
        changed
    }
}
