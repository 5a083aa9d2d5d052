//! Getting about in the reader: its pages, the search, the outline and the list of documents.

use super::Update;
use crate::{
    base::{
        say,
        text::{Row, Tone, harmless_lines},
    },
    present::{card, document::LongLines},
    store::Looked,
    tui::{
        compose::pages,
        keymap::Action,
        message::{Effect, Work},
        state::{Content, Dialog, Match, Pane, Reader, Search, Target, main_content},
    },
};
use std::sync::Arc;

impl Update<'_> {
    pub(super) fn show_in_reader(&mut self, content: Content) {
        if let Some(open) = &mut self.state.open {
            if open.pane == Pane::Card || open.reader.content.path().is_some() {
                open.pane_before_page = open.pane;
            }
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
        if let Some(open) = &mut self.state.open {
            open.reader.follow(report, Some(heading));
            open.pane = Pane::Reader;
        }
    }

    pub(super) fn focus(&mut self, pane: Pane) {
        if let Some(open) = &mut self.state.open {
            open.pane = pane;
        }
    }

    /// The reader, for a key that only makes sense there.
    pub(super) fn focused_reader(&mut self) -> Option<&mut Reader> {
        self.focus(Pane::Reader);
        self.lay_out_reader();
        Some(&mut self.state.open.as_mut()?.reader)
    }

    pub(super) fn step_section(&mut self, action: Action) {
        let Some(reader) = self.focused_reader() else {
            return;
        };
        let has_moved = match action {
            Action::NextSection => reader.next_section(),
            _ => reader.previous_section(),
        };
        if !has_moved {
            self.tell(say!("reader-no-further"));
        }
    }

    pub(super) fn slide(&mut self, action: Action) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let reader = &mut open.reader;
        match (action, reader.long_lines) {
            (Action::SlideLeft, _) => reader.slide_left(),
            (Action::SlideRight, _) => reader.slide_right(),
            (_, long_lines) => {
                reader.long_lines = match long_lines {
                    LongLines::Wrap => LongLines::Slide,
                    LongLines::Slide => LongLines::Wrap,
                };
                (reader.left, reader.outdated, open.pane) = (0, true, Pane::Reader);
            }
        }
    }

    pub(super) fn toggle_selection(&mut self) {
        if let Some(reader) = self.focused_reader() {
            reader.selecting = reader.selecting.xor(Some(reader.cursor));
        }
    }

    /// The source's own lines, under their path and numbers.
    pub(super) fn copy_lines(&mut self) {
        let Some(reader) = self.focused_reader() else {
            return;
        };
        let Some(excerpt) = reader.layout.excerpt(reader.selection()) else {
            return self.tell(say!("reader-no-lines"));
        };
        let address = excerpt.address();
        let whole = format!("{address}\n{}\n", &excerpt.whole_text()[excerpt.bytes()]);
        // It may be pasted into a terminal. Only tabs stay as they are.
        let parts: Vec<_> = whole.split('\t').map(harmless_lines).collect();
        reader.selecting = None;
        self.request(Effect::Copy(parts.join("\t")));
        self.tell(say!("reader-copied", address = address));
    }

    pub(super) fn toggle_raw(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.reader.raw = !open.reader.raw;
        open.reader.outdated = true;
        open.pane = Pane::Reader;
    }

    /// Ends the selection or the search, else goes back along the trail, else to the card.
    pub(super) fn step_back(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        if open.reader.selecting.take().is_some() {
            return;
        }
        if !open.reader.search.query.is_empty() {
            open.reader.search = Search::default();
            return;
        }
        let was_on_page = open.file().is_none();
        let went_back = open.reader.go_back();
        if was_on_page && !went_back {
            open.reader
                .restart(main_content(&open.review.run, open.review.step()));
        }
        if !went_back {
            open.pane = Pane::Card;
        } else if was_on_page {
            open.pane = open.pane_before_page;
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
        if !reader.search.query.is_empty() && !reader.go_to_match(wanted) {
            let no_match = say!("reader-no-match", query = &reader.search.query);
            self.flash(Tone::Warning, no_match);
        }
    }

    pub(super) fn pick_heading(&mut self) {
        // The headings are known by their lines, which depend on the width.
        self.focused_reader();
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
        let layout = &open.reader.layout;
        let mut from_cursor = open.reader.cursor..layout.lines.len();
        let nearest = from_cursor.find_map(|at| layout.excerpt(at..=at));
        let Some(excerpt) = nearest else {
            return self.tell(say!(
                "reader-no-file",
                key = self.state.key(Action::Documents)
            ));
        };
        self.request(Effect::Edit {
            name: excerpt.file.path.file_name().to_owned(),
            text: excerpt.whole_text().to_string(),
            line: *excerpt.lines.start(),
        });
    }
}
