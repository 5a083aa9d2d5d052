//! The inbox: what keys do in it, and how it follows the project and the journal.

use super::Update;
use crate::{
    base::{say, text::Tone},
    gate::Gate,
    model::{History, RunId},
    project::{Selection, watch::Snapshot},
    tui::{
        compose::geometry,
        input::Input,
        keymap::{Action, Move},
        message::{Effect, Work},
        state::{Content, Mode, Text},
    },
};
use std::{collections::BTreeSet, sync::Arc};

impl Update<'_> {
    pub(super) fn inbox_input(&mut self, action: Option<Action>, input: &Input) {
        let inbox = &mut self.state.inbox;
        match action {
            Some(Action::Move(motion)) => inbox.go(motion, geometry::inbox_rows(self.state.size)),
            Some(Action::Accept) => self.open_selection(),
            Some(Action::Search) => inbox.set_filter(String::new()),
            Some(Action::Back) if inbox.filter.is_none() && self.state.mode == Mode::Ask => {
                self.quit()
            }
            Some(Action::Back) => inbox.clear_filter(),
            Some(Action::Log) => self.show_text(Text::Log),
            Some(Action::Help) => self.show_text(Text::Help),
            Some(Action::Quit) => self.quit(),
            _ => self.type_into_filter(input),
        }
    }

    fn open_selection(&mut self) {
        match self.state.inbox.selection() {
            Some(entry) => self.open_run(entry.run.id.clone()),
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

    pub(super) fn rebuild_inbox(&mut self) {
        self.state
            .inbox
            .rebuild(&self.state.project.catalog, &self.state.history);
    }

    pub(super) fn follow_history(&mut self, history: Arc<History>) {
        if history.problem != self.state.history.problem {
            match &history.problem {
                Some(problem) => self.flash(Tone::Warning, problem.clone()),
                None => self.state.flash = None,
            }
        }
        self.state.history = history;
        self.rebuild_inbox();
        if let Some(open) = &mut self.state.open {
            open.reader.outdate(&Content::History);
        }
        // It may have sent, heard or resolved notes.
        self.read_again();
    }

    pub(super) fn follow_project(&mut self, project: Snapshot) {
        let before = std::mem::replace(&mut self.state.project, project);
        if before.file_changes != self.state.project.file_changes
            && let Some(path) = self.state.followed_file.clone()
        {
            self.work(Work::ReadFileAgain(path));
        }
        let waiting_before = self.state.inbox.waiting();
        self.rebuild_inbox();
        if !before.loading {
            self.announce_new_gate(&waiting_before);
        } else if self.state.untouched {
            // Runs that are read late may belong above the first ones. Until the person has moved,
            // the top is their place.
            self.state.inbox.go(Move::Top, 0);
        }

        if let Some(run_id) = self.visited_run() {
            let old = before.catalog.get(&run_id).map(Arc::as_ptr);
            let new = self.state.project.catalog.get(&run_id).map(Arc::as_ptr);
            if old != new {
                self.read_again();
            }
        } else if self.state.untouched && !self.state.project.loading {
            self.open_obvious_run();
        }
    }

    fn announce_new_gate(&mut self, waiting_before: &BTreeSet<(RunId, Gate)>) {
        let waiting = self.state.inbox.waiting();
        if let Some((run_id, gate)) = waiting.difference(waiting_before).next()
            && let Some(run) = self.state.project.catalog.get(run_id)
        {
            let alert = say!("alert-ready", gate = *gate, title = &run.title);
            self.request(Effect::Alert(self.state.locale.say(&alert)));
        }
    }

    /// The run that the command line named, or else the only one to decide.
    fn open_obvious_run(&mut self) {
        let (project, wanted) = (&self.state.project, self.state.wanted.as_ref());
        match project.catalog.select(wanted) {
            Selection::One(run) => self.open_run(run.id.clone()),
            Selection::Nothing(unknown) if wanted.is_some() && project.problem.is_none() => {
                self.flash(Tone::Warning, unknown);
            }
            _ => {}
        }
    }
}
