//! The field in which a note is written.

use crate::{
    base::text::{harmless, harmless_lines},
    model::NoteKind,
    review::{Draft, Inspection},
    tui::{input::Input, keymap::Key},
};
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

/// An emoji arrives one code point at a time, and these parts of it mean nothing alone.
const JOINERS: [char; 3] = ['\u{200C}', '\u{200D}', '\u{FE0F}'];

/// Which part of a note is being written.
#[derive(Clone)]
pub enum Part {
    Text,
    /// A suggestion starts as a copy of the passage, and counts only once it differs.
    Suggestion {
        passage: String,
    },
}

/// The widget draws its own text, so only harmless text gets in.
pub struct NoteEditor {
    pub draft: Box<Draft>,
    pub part: Part,
    pub area: Box<TextArea<'static>>,
}

impl NoteEditor {
    pub fn new(draft: Draft, part: Part) -> NoteEditor {
        let text = harmless_lines(match &part {
            Part::Text => &draft.note.text,
            Part::Suggestion { passage } => draft.note.suggestion.as_ref().unwrap_or(passage),
        });
        let mut area = TextArea::new(text.split('\n').map(str::to_owned).collect());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::default());
        // The terminal's own cursor stands there.
        area.set_cursor_style(Style::default());
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        NoteEditor {
            draft: Box::new(draft),
            part,
            area: Box::new(area),
        }
    }

    pub fn is_question(&self) -> bool {
        self.draft.note.kind == NoteKind::Question
    }

    /// Takes up the words that another console has given the note.
    pub fn follow(&mut self, review: &Inspection) {
        if let Some(stored) = review.note(self.draft.note.id)
            && !stored.note.says_the_same_as(&self.draft.note)
        {
            *self = NoteEditor::new(stored.note.clone().into(), self.part.clone());
        }
    }

    /// Says whether the text has changed.
    pub fn take(&mut self, input: &Input) -> bool {
        let changed = match (input, input.typed()) {
            (Input::Paste(text), _) => self.area.insert_str(harmless_lines(text)),
            (_, Some(typed)) if JOINERS.contains(&typed) => self.area.insert_str(typed.to_string()),
            (_, Some(typed)) => self.area.insert_str(harmless(&typed.to_string())),
            (Input::Key(key), _) if Key::from(*key) == Key::Ctrl('j') => self.area.insert_str("\n"),
            (Input::Key(key), _) if Key::from(*key) == Key::Ctrl('u') => self.clear_line(),
            (Input::Key(key), _) => self.area.input(*key),
            _ => false,
        };
        if changed {
            self.keep(self.area.lines().join("\n"));
        }
        changed
    }

    /// Empties the cursor's line. An empty line is removed, so that the key can be repeated.
    fn clear_line(&mut self) -> bool {
        self.area.move_cursor(CursorMove::End);
        self.area.delete_line_by_head()
    }

    fn keep(&mut self, text: String) {
        let note = &mut self.draft.note;
        match &self.part {
            Part::Text => note.text = text,
            Part::Suggestion { passage } => {
                note.suggestion = (text != harmless_lines(passage)).then_some(text)
            }
        }
    }
}
