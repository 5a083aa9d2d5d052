//! Getting about in the reader: its pages, the search, the outline and the list of documents.

use super::Update;
use crate::{
    base::{
        say,
        text::{Row, Tone, harmless_lines},
    },
    present::{card, document::Side},
    store::Looked,
    tui::{
        compose::documents,
        keymap::Action,
        message::{Edited, Effect, Work},
        pages::Page,
        state::{Match, OpenRun, Pane, Target},
    },
};
use std::sync::Arc;

impl Update<'_> {
    pub fn show_in_reader(&mut self, page: Page) {
        if let Some(open) = &mut self.state.open {
            if open.pane == Pane::Card || open.reader.page.path().is_some() {
                open.pane_before_page = open.pane;
            }
            open.reader.visit(page);
            open.pane = Pane::Reader;
        }
    }

    pub fn call_page(&mut self, page: Page) {
        self.show_in_reader(page.clone());
        if let Some(open) = &mut self.state.open {
            open.looked_at.is_called = true;
        }
        page.kind().on_call(self);
    }

    /// Has the store keep that the person has looked at the run as it is.
    pub fn remember(&mut self, looked: Looked) {
        if let Some(open) = &self.state.open {
            self.work(Work::Remember(Arc::clone(&open.review.shown.run), looked));
        }
    }

    /// Opens the QA report at its deviations. That ends a confirmation, so nothing typed is kept.
    pub fn show_deviations(&mut self) {
        let Some(open) = &self.state.open else { return };
        let Some(section) = card::deviation_section(&open.review.shown) else {
            if self.state.dialog.is_none() {
                self.tell(say!("deviations-none"));
            }
            return;
        };
        let report = Page::document(&section.place.report);
        let heading = *section.place.lines.start();
        self.close_approval();
        if let Some(open) = &mut self.state.open {
            open.reader.follow(report, Some(heading));
            open.pane = Pane::Reader;
        }
    }

    pub fn focus(&mut self, pane: Pane) {
        if let Some(open) = &mut self.state.open {
            open.pane = pane;
        }
    }

    /// The source's own lines, under their path and numbers.
    pub fn copy_lines(&mut self) {
        let Some(OpenRun { reader, .. }) = &mut self.state.open else {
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

    pub fn go_to_match(&mut self, wanted: Match) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let reader = &mut open.reader;
        if !reader.search.query.is_empty() && !reader.go_to_match(wanted) {
            let no_match = say!("reader-no-match", query = &reader.search.query);
            self.flash(Tone::Warning, no_match);
        }
    }

    pub fn pick_heading(&mut self) {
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

    pub fn pick_document(&mut self) {
        let Some(open) = &self.state.open else { return };
        let items = documents::documents(&open.review.shown, &self.state.locale);
        let current = items
            .iter()
            .position(|(_, target)| match (target, &open.reader.page) {
                (Target::Page(page), shown) => page == shown,
                (Target::File(path), Page::Binary(shown)) => **path == shown.path,
                (Target::File(path), shown) => shown.path() == Some(path),
                _ => false,
            });
        self.pick(say!("pick-document"), items, current.unwrap_or(0));
    }

    pub fn show_in_editor(&mut self) {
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
        let (path, mut line) = (&excerpt.file.path, *excerpt.lines.start());
        let edited = match open.place_in_checkout(path) {
            Some(place) => {
                // A removed line is no longer there, so the editor starts at the one above it.
                if excerpt.side == Side::Old {
                    let above = layout.lines[..open.reader.cursor].iter().rev();
                    let spots = above.map_while(|row| row.spot());
                    line = spots.filter_map(|spot| spot.new).next().unwrap_or(line);
                }
                Edited::InPlace(place)
            }
            None => Edited::Copy {
                name: path.file_name().to_owned(),
                text: excerpt.whole_text().to_string(),
            },
        };
        self.request(Effect::Edit(edited, line));
    }
}
