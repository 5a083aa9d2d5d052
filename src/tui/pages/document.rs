//! The pages that show one file: a document of the run, or another file of the project.

use super::{Composer, Facts, Page, PageKind};
use crate::{
    base::{
        say,
        text::{Tone, file_name},
    },
    gate::{Gate, Step},
    locale::Locale,
    model::{self, Situation},
    present::document::{Layout, picture},
    tui::{keymap::Action, state::OpenRun},
};
use std::sync::Arc;

/// The first rows are made from at most this many bytes.
const FIRST_PART: usize = 6000;

/// One of the run's own files, by its path. It is shown from the bytes that an answer is bound to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document(pub String);

impl PageKind for Document {
    fn title(&self, _: &OpenRun, _: &Locale) -> String {
        file_name(&self.0).to_owned()
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        match open.review.situation().sources.text_digest(&self.0) {
            Some(digest) => Facts::Document(digest.clone()),
            None => Facts::Review(open.review.edition()),
        }
    }

    fn lay_out(&self, page: &mut Composer) {
        let (path, run) = (&self.0, &page.sheet.review.shown.run);
        if let Some(bytes) = run
            .contents
            .bytes(path)
            .filter(|bytes| picture::is_no_text(path, bytes))
        {
            return lay_out_binary(page, path, bytes);
        }
        match (run.text(path), run.situation().sources.error(path)) {
            (Some(text), _) => lay_out_text(page, path, &text),
            (None, Some(error)) => page.say(&error.phrase(path), Tone::Warning),
            (None, None) => page.say(&say!("reader-gone"), Tone::Warning),
        }
    }
}

/// Another file of the project, which a document mentions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectText {
    pub path: String,
    pub text: Arc<String>,
}

impl PageKind for ProjectText {
    fn title(&self, _: &OpenRun, _: &Locale) -> String {
        self.path.clone()
    }

    fn facts(&self, _: &OpenRun) -> Facts {
        Facts::Text(Arc::clone(&self.text))
    }

    fn lay_out(&self, page: &mut Composer) {
        lay_out_text(page, &self.path, &self.text);
    }
}

/// A file of the project that is no text. It is drawn if it is a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectBinary {
    pub path: String,
    pub bytes: Arc<Vec<u8>>,
}

impl PageKind for ProjectBinary {
    fn title(&self, _: &OpenRun, _: &Locale) -> String {
        self.path.clone()
    }

    fn facts(&self, _: &OpenRun) -> Facts {
        Facts::Bytes(Arc::clone(&self.bytes))
    }

    fn lay_out(&self, page: &mut Composer) {
        lay_out_binary(page, &self.path, &self.bytes);
    }

    fn hints(&self, _: &OpenRun) -> &'static [Action] {
        &[]
    }
}

fn lay_out_binary(page: &mut Composer, path: &str, bytes: &[u8]) {
    match picture::draw(&mut page.layout, path, bytes, page.sheet.basis.room.columns) {
        Ok(size) => page.say(&size, Tone::Muted),
        Err(cause) => page.say(&cause, Tone::Warning),
    }
}

fn lay_out_text(page: &mut Composer, path: &str, text: &str) {
    let room = page.sheet.basis.room;
    let end = match page.sheet.first_rows {
        Some(rows) => text.floor_char_boundary(FIRST_PART.min(rows * room.columns)),
        None => text.len(),
    };
    page.is_whole = end == text.len();
    page.layout = if page.sheet.basis.is_raw {
        Layout::raw(path, &text[..end], room)
    } else {
        Layout::rendered(path, &text[..end], room)
    };
    if page.layout.lines.is_empty() {
        page.say(&say!("reader-empty"), Tone::Warning);
    }
}

/// Returns the document being decided, else the newest that there is, else the details.
pub fn main_page(run: &Situation, step: Option<Step>) -> Page {
    if !run.id.kind().has_gate_documents() {
        return Page::Overview;
    }
    match current_document(run, step).or_else(|| newest_document(run)) {
        Some(document) => Page::document(&document.path),
        None => Page::Details,
    }
}

fn current_document(run: &Situation, step: Option<Step>) -> Option<&model::Document> {
    let step = step?;
    match step.gate() {
        Some(gate) => run.document_for(gate),
        None => run.existing(step.id()),
    }
}

fn newest_document(run: &Situation) -> Option<&model::Document> {
    let mut newest_first = Gate::ALL.into_iter().rev();
    newest_first.find_map(|gate| run.document_for(gate))
}
