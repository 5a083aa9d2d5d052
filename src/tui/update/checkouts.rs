//! How the inbox and the open run follow what happens in the checkouts.

use super::Update;
use crate::{
    base::{say, text::Tone},
    model::{Checkout, History, RunKey},
    project::{Run, Selection, watch::Snapshot},
    review::inbox,
    tui::{
        keymap::Move,
        message::{Effect, News, Work},
        state::Leaving,
    },
};
use std::sync::Arc;

impl Update<'_> {
    pub fn follow_checkout(&mut self, checkout: &Checkout, news: News) {
        let is_visited = checkout == self.state.checkouts.checkout();
        let known = self.state.checkouts.get_mut(checkout);
        let has_runs = known.overview.project.catalog.runs().len() > 0;
        match news {
            News::Project {
                site,
                snapshot,
                is_project,
            } => {
                let before = std::mem::replace(&mut known.overview.project, snapshot);
                (known.overview.site, known.is_project) = (Arc::new(site), is_project);
                known.relist();
                if is_visited && !is_project && *checkout != self.state.checkouts.own {
                    self.leave_vanished_checkout();
                }
                if is_visited {
                    self.follow_open_run(&before);
                }
                self.follow_list();
            }
            News::History(history) => {
                let before = std::mem::replace(&mut known.overview.history, Arc::clone(&history));
                known.relist();
                self.tell_of_journal(&before, &history);
                if has_runs {
                    self.rebuild_inbox();
                    self.announce_replies(checkout, &before, &history);
                }
                if is_visited {
                    // It may have sent, heard or resolved notes.
                    self.read_again();
                }
            }
            News::Activity(activity) => {
                known.overview.activity = activity;
                known.relist();
                self.rebuild_inbox();
            }
            News::Lessons { candidates } => {
                known.candidates = candidates;
                self.follow_checkout(checkout, News::BesideTheRun);
            }
            News::BesideTheRun if is_visited => self.read_again(),
            News::BesideTheRun => {}
        }
    }

    pub fn rebuild_inbox(&mut self) {
        self.state.log = None;
        self.state.inbox.rebuild(&self.state.checkouts);
        self.state
            .announced
            .forget_answered(self.state.inbox.sent_back());
    }

    fn notify(&mut self, run: &Arc<Run>) {
        self.work_in(
            run.situation.checkout.clone(),
            Work::Notify(Arc::clone(run)),
        );
    }

    fn announce_replies(&mut self, checkout: &Checkout, before: &History, now: &History) {
        for id in now.run_ids() {
            if now.last_reply(id).is_none() || now.last_reply(id) == before.last_reply(id) {
                continue;
            }
            let catalog = &self
                .state
                .checkouts
                .get_mut(checkout)
                .overview
                .project
                .catalog;
            let Some(run) = catalog.get(id).cloned() else {
                continue;
            };
            self.notify(&run);
            // A gate that is the person's turn again rings the bell by itself.
            if before.sent_back(&run.situation).is_none() {
                let alert = say!("alert-reply", title = &run.situation.steady_title);
                self.request(Effect::Alert(self.state.locale.say(&alert)));
            }
        }
    }

    fn tell_of_journal(&mut self, before: &History, now: &History) {
        if now.problem != before.problem {
            match &now.problem {
                Some(problem) => self.flash(Tone::Warning, problem.clone()),
                None => self.state.flash = None,
            }
        }
    }

    /// Closes the run, unless the person is writing or answering: the card then says that the run is missing.
    fn leave_vanished_checkout(&mut self) {
        if self.state.open.is_some() && self.state.dialog.is_none() && !self.would_lose_notes() {
            self.close_run();
            self.flash(
                Tone::Warning,
                say!(
                    "checkout-gone",
                    path = self.state.checkouts.checkout().root()
                ),
            );
        }
    }

    fn follow_open_run(&mut self, before: &Snapshot) {
        if before.file_changes != self.state.checkouts.project().file_changes
            && let Some(path) = self.state.followed_file.clone()
        {
            self.work(Work::ReadFileAgain(path));
        }
        if let Some(run_id) = self.visited_run() {
            let old = before.catalog.get(&run_id).map(Arc::as_ptr);
            let new = self
                .state
                .checkouts
                .project()
                .catalog
                .get(&run_id)
                .map(Arc::as_ptr);
            if old != new {
                self.read_again();
            }
        }
    }

    /// Brings the inbox up to date after runs or checkouts have come, gone or changed.
    pub fn follow_list(&mut self) {
        let (shown, now) = (self.state.inbox.entries(), self.state.now);
        let questions = self.state.checkouts.questions_for_git(shown, now);
        if !questions.is_empty() {
            self.request(Effect::CompareCopies(questions));
        }
        let was_starting = self.state.checkouts.is_starting;
        self.state.checkouts.is_starting &= self.state.checkouts.is_loading();
        self.rebuild_inbox();

        if !was_starting {
            let waiting = self
                .state
                .announced
                .take_news(self.state.inbox.waiting(), self.state.now);
            for entry in waiting.values() {
                self.notify(&entry.run);
            }
            if let Some(((_, _, gate), entry)) = waiting.first_key_value() {
                let mut title = entry.run.situation.steady_title.clone();
                if self.state.checkouts.are_several() {
                    title += &format!(" ({})", entry.site.label());
                }
                let alert = say!("alert-ready", gate = *gate, title = title);
                self.request(Effect::Alert(self.state.locale.say(&alert)));
            }
        } else {
            self.state
                .announced
                .take_news(self.state.inbox.waiting(), self.state.now);
        }
        if was_starting && self.state.untouched {
            // Runs that are read late may belong above the first ones. Until the person has moved,
            // the top is their place.
            self.state.inbox.go(Move::Top, 0);
        }
        if self.state.untouched
            && self.visited_run().is_none()
            && !self.state.checkouts.is_loading()
        {
            self.open_obvious_run();
        }
    }

    /// The run that the command line named, or else the only one to decide.
    fn open_obvious_run(&mut self) {
        let checkouts = &self.state.checkouts;
        let (entries, wanted) = (checkouts.entries(), self.state.wanted.clone());
        let has_runs_to_name = checkouts.are_several() || checkouts.project().problem.is_none();
        match (
            inbox::select(&entries, wanted.as_ref(), &checkouts.own),
            wanted,
        ) {
            (Selection::One(run), Some(_)) => self.open_run(run.key()),
            // The rows of the projects that cannot be shown must not be passed over.
            (Selection::One(run), None) if checkouts.troubles().is_empty() => {
                self.open_run(run.key())
            }
            (Selection::Several(_), Some(id)) => self.state.inbox.set_filter(id.to_string()),
            (Selection::Nothing(unknown), Some(_)) if has_runs_to_name => {
                self.flash(Tone::Warning, unknown)
            }
            _ => {}
        }
    }

    pub fn open_next_waiting(&mut self) {
        let Some(key) = self.state.next_waiting().map(|entry| entry.run.key()) else {
            return self.tell(say!("console-no-next"));
        };
        self.switch_to(key);
    }

    pub fn open_next_copy(&mut self) {
        if let Some(key) = self.state.equal_copies().first().map(|copy| copy.run.key()) {
            self.switch_to(key);
        }
    }

    fn switch_to(&mut self, key: RunKey) {
        if self.would_lose_notes() {
            return self.leave_run(Leaving::ToLookAround);
        }
        self.close_run();
        self.open_run(key);
    }
}
