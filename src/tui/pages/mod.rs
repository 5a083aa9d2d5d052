//! The pages that the reader can show. Each has a file, with its title, layout, keys and hints.
//!
//! A page never lays itself out on the screen's thread, and nothing has to tell it to. It names the
//! [`Facts`] that it shows, and is laid out again when those change.

mod agent;
mod changes;
mod checks;
pub mod code;
mod details;
mod document;
mod history;
pub mod notes;
mod overview;
mod sheet;
mod trace;

pub use document::{Document, ProjectBinary, ProjectText, main_page};
pub use sheet::{Basis, Composer, Facts, LaidOut, Sheet};

use super::{
    compose::margin,
    keymap::Action,
    state::{OpenRun, State},
    update::Update,
};
use crate::{
    base::{Phrase, say},
    locale::Locale,
    present::document::{Heading, Layout},
};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Document(Document),
    File(ProjectText),
    Binary(ProjectBinary),
    Overview,
    Changes,
    Details,
    History,
    Trace,
    Notes,
    Code,
    Agent,
    Checks,
}

impl Page {
    pub fn kind(&self) -> &dyn PageKind {
        match self {
            Page::Document(document) => document,
            Page::File(file) => file,
            Page::Binary(file) => file,
            Page::Overview => &overview::Overview,
            Page::Changes => &changes::Changes,
            Page::Details => &details::Details,
            Page::History => &history::History,
            Page::Trace => &trace::Trace,
            Page::Notes => &notes::Notes,
            Page::Code => &code::Code,
            Page::Agent => &agent::Agent,
            Page::Checks => &checks::Checks,
        }
    }

    /// Returns the page that `action` calls up.
    pub fn called_by(action: Action) -> Option<Page> {
        match action {
            Action::Changes => Some(Page::Changes),
            Action::Details => Some(Page::Details),
            Action::History => Some(Page::History),
            Action::Trace => Some(Page::Trace),
            Action::Notes => Some(Page::Notes),
            Action::Code => Some(Page::Code),
            Action::Checks => Some(Page::Checks),
            Action::AgentsMessage => Some(Page::Agent),
            _ => None,
        }
    }

    pub fn document(path: &str) -> Page {
        Page::Document(Document(path.to_owned()))
    }

    /// Returns the path of the file that the page shows, if it shows just one.
    pub fn path(&self) -> Option<&str> {
        match self {
            Page::Document(Document(path)) | Page::File(ProjectText { path, .. }) => Some(path),
            _ => None,
        }
    }
}

/// What a page has to say about itself. Only the first three methods are required.
pub trait PageKind {
    fn title(&self, open: &OpenRun, locale: &Locale) -> String;

    fn facts(&self, open: &OpenRun) -> Facts;

    /// Adds the page's rows to `page`, without the notes that stand between them.
    fn lay_out(&self, page: &mut Composer);

    /// Says whether the key bar of other pages offers this one.
    fn is_worth_calling(&self, _open: &OpenRun) -> bool {
        true
    }

    /// Says whether what the page shows is still being read, so that its keys have to wait.
    fn is_loading(&self, _open: &OpenRun) -> bool {
        false
    }

    /// Runs when the person has called the page up.
    fn on_call(&self, _update: &mut Update) {}

    /// Runs whenever the person has the page's present rows before them.
    fn on_screen(&self, _open: &mut OpenRun) {}

    /// Handles a key ahead of the reader, and says whether it has.
    fn act(&self, _action: Action, _update: &mut Update) -> bool {
        false
    }

    /// Lists the page's actions for the key bar.
    fn hints(&self, _open: &OpenRun) -> &'static [Action] {
        &[Action::NoteHere, Action::Suggest]
    }

    /// Renews the rows of one note where they stand. Returns false if it takes a new layout.
    fn renew_note(&self, id: Uuid, open: &mut OpenRun, locale: &Locale) -> bool {
        let OpenRun { reader, review, .. } = open;
        let listed = review.shown.note(id).map(std::slice::from_ref);
        let listed = listed.unwrap_or_default();
        let mut groups = margin::notes(
            &reader.layout,
            &review.shown,
            listed,
            locale,
            reader.columns(),
        );
        reader.replace_note(id, groups.pop());
        true
    }

    /// Returns the heading that the title names while the line `at` is read.
    fn heading<'a>(&self, layout: &'a Layout, at: usize) -> Option<&'a Heading> {
        layout.section(at)
    }

    /// Returns the status line for a version that answers the person's revise.
    fn status_when_revised(&self, _state: &State) -> Phrase {
        say!("card-revised")
    }

    fn has_file_list(&self, _open: &OpenRun) -> bool {
        false
    }

    /// Says whether the definitions of the ids at the cursor stand under the page.
    fn defines_ids(&self) -> bool {
        true
    }
}
