//! Getting about in the reader: its pages, the search, the outline and the list of documents.

use super::Update;
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    present::card,
    store::Looked,
    tui::{
        compose::pages,
        keymap::Action,
        message::{Effect, Work},
        state::{Content, Dialog, Match, Pane, Reader, Target, main_content},
    },
};
use std::sync::Arc;

impl Update<'_> {
    pub(super) fn show_in_reader(&mut self, content: Content) {
        if let Some(open) = &mut self.state.open {
            open.reader.visit(content);
            open.pane = Pane::Reader;
        }
    }

    pub(super) fn show_changes(&mut self) {
        let Some(open) = &self.state.open else { return };
        self.work(Work::Remember(
            Arc::clone(&open.review.run),
            Looked::AtChanges,
        ));
        self.show_in_reader(Content::Changes);
    }

    /// Opens the QA report at its deviations. That ends a confirmation, so nothing typed is kept.
    pub(super) fn show_deviations(&mut self) {
        let Some(open) = &self.state.open else { return };
        let Some(section) = card::deviation_section(&open.review) else {
            if self.state.dialog.is_none() {
                self.tell(say!("deviations-none"));
            }
            return;
        };
        let report = Content::Document(section.place.report.to_string());
        let heading = *section.place.lines.start();
        self.close_approval();
        self.show_in_reader(report);
        self.arrange_reader();
        // Of a long report, the first layout holds only the start.
        if self.state.is_laying_out() {
            self.arrange_reader();
        }
        if let Some(open) = &mut self.state.open {
            open.reader.jump_to_source(heading);
        }
    }

    pub(super) fn toggle_raw(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.reader.raw = !open.reader.raw;
        open.reader.outdated = true;
        open.pane = Pane::Reader;
    }

    /// Ends the search, else goes back along the trail, else to the card.
    pub(super) fn step_back(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        if !open.reader.query.is_empty() {
            open.reader.query.clear();
            return;
        }
        let was_on_page = open.file().is_none();
        let went_back = open.reader.go_back();
        if was_on_page && !went_back {
            open.reader = Reader::new(main_content(&open.review.run));
        }
        if was_on_page || !went_back {
            open.pane = Pane::Card;
        }
    }

    pub(super) fn start_search(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.pane = Pane::Reader;
        self.state.dialog = Some(Dialog::Search(String::new()));
    }

    pub(super) fn go_to_match(&mut self, wanted: Match) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let reader = &mut open.reader;
        if reader.query.is_empty() {
            return;
        }
        match reader.find(wanted) {
            Some(line) => reader.jump(line),
            None => {
                let no_match = say!("reader-no-match", query = &reader.query);
                self.flash(Tone::Warning, no_match);
            }
        }
    }

    pub(super) fn pick_heading(&mut self) {
        let Some(open) = &self.state.open else { return };
        let mut items = Vec::new();
        let mut current = 0;
        for heading in &open.reader.layout.outline {
            if heading.at <= open.reader.cursor {
                current = items.len();
            }
            let indent = Row::default().padded(2 * (heading.level - 1));
            items.push((
                indent.with(&heading.title, Tone::Plain),
                Target::Line(heading.at),
            ));
        }
        self.pick(say!("pick-outline"), items, current);
    }

    pub(super) fn pick_document(&mut self) {
        let Some(open) = &self.state.open else { return };
        let mut items = Vec::new();
        let mut current = None;
        for (row, content) in pages::documents(&open.review, &self.state.locale) {
            if current.is_none() && content == open.reader.content {
                current = Some(items.len());
            }
            items.push((row, Target::Content(content)));
        }
        self.pick(say!("pick-document"), items, current.unwrap_or(0));
    }

    pub(super) fn show_in_editor(&mut self) {
        let Some(open) = &self.state.open else { return };
        let Some((path, text)) = open.file() else {
            return self.tell(say!(
                "reader-no-file",
                key = self.state.key(Action::Documents)
            ));
        };
        let name = card::file_name(path).to_owned();
        let text = text.into_owned();
        self.request(Effect::Edit { name, text });
    }
}
