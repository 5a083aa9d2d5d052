//! The inbox: what keys do in it, and the preview of the selected run.

use super::Update;
use crate::tui::{
    compose::geometry,
    input::Input,
    keymap::Action,
    message::{Effect, Work},
    state::{Mode, Preview, Text},
};
use std::sync::Arc;

impl Update<'_> {
    pub fn inbox_input(&mut self, action: Option<Action>, input: &Input) {
        let inbox = &mut self.state.inbox;
        match action {
            Some(Action::Move(motion) | Action::PagerMove(motion)) => {
                inbox.go(motion, geometry::inbox_rows(self.state.size))
            }
            Some(Action::Accept) => self.open_selection(),
            Some(Action::Search) => inbox.set_filter(String::new()),
            Some(Action::Back) if inbox.filter.is_none() && self.state.mode == Mode::Ask => {
                self.quit()
            }
            Some(Action::Back) => inbox.clear_filter(),
            Some(Action::AllProjects) if self.state.mode == Mode::Console => {
                self.request(Effect::Widen)
            }
            Some(Action::Log) => self.show_log(),
            Some(Action::Help) => self.show_text(Text::Help),
            Some(Action::Quit) => self.quit(),
            _ => self.type_into_filter(input),
        }
    }

    fn show_log(&mut self) {
        let runs = self
            .state
            .checkouts
            .entries()
            .into_iter()
            .map(|entry| entry.run);
        let active = runs.filter(|run| run.situation.is_active()).collect();
        self.work(Work::CheckSignatures(active));
        self.show_text(Text::Log);
    }

    fn open_selection(&mut self) {
        match self.state.inbox.selection() {
            Some(entry) => self.open_run(entry.run.key()),
            None => self.state.inbox.toggle_fold(),
        }
    }

    fn type_into_filter(&mut self, input: &Input) {
        let inbox = &mut self.state.inbox;
        let mut filter = inbox.filter.clone().unwrap_or_default();
        if !input.edit(&mut filter) {
            return;
        }
        if filter.is_empty() {
            inbox.clear_filter();
        } else {
            inbox.set_filter(filter);
        }
    }

    /// Reads the selected run's document, where the screen has room for it.
    pub fn ask_for_preview(&mut self) {
        let has_room =
            self.visited_run().is_none() && geometry::preview_frame(self.state.size).is_some();
        let inbox = &mut self.state.inbox;
        let Some(run) = inbox
            .selection()
            .filter(|_| has_room)
            .map(|entry| Arc::clone(&entry.run))
        else {
            return;
        };
        let document = match inbox.preview.take() {
            Some(shown) if Arc::ptr_eq(&shown.run, &run) => {
                inbox.preview = Some(shown);
                return;
            }
            // The old text stands until the new one has been read.
            Some(shown) if shown.run.key() == run.key() => shown.document,
            _ => None,
        };
        inbox.preview = Some(Preview {
            run: Arc::clone(&run),
            document,
        });
        self.work_in(run.situation.checkout.clone(), Work::Preview(run));
    }

    pub fn take_preview(&mut self, document: Option<(String, String)>) {
        if let Some(preview) = &mut self.state.inbox.preview {
            preview.document = document;
        }
    }
}
