//! Follows one checkout: its runs, and gatecard's own files for it.

use crate::{
    base::files::WatchedFile,
    playbook,
    project::watch::{Feed, Focus, Wake},
    review::{Decider, inbox::Activity},
    store::Presence,
    tui::{
        message::{Msg, News},
        work,
    },
};
use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

/// An agent that is killed leaves without an event.
const LOOK_FOR_WAITERS: Duration = Duration::from_secs(1);

pub struct Watcher {
    pub decider: Arc<Decider>,
    feed: Feed,
    records: [WatchedFile; 2],
    /// The playbook, its queue and the signers, each of which bears on the card.
    beside_card: [WatchedFile; 3],
    drafts: WatchedFile,
    /// It is written whenever an agent stops.
    stops: WatchedFile,
    waiters: Vec<String>,
    /// The time at which to look whether the waiters are still there, while there are any.
    waiters_due: Option<Instant>,
    activity: Activity,
    /// How many approvals the runs show. A merge may bring some that another checkout has on record.
    approvals: usize,
    /// Agents wait for this console for as long as this is held.
    _presence: Option<Presence>,
}

impl Watcher {
    /// Starts watching, and returns the first news. `also` names further files whose change calls `wake`.
    pub fn start(
        decider: Arc<Decider>,
        checkouts: usize,
        wake: Wake,
        mut also: Vec<PathBuf>,
    ) -> (Watcher, Vec<Msg>) {
        let store = &decider.store;
        let presence = store.attend();
        let records = [store.journal_path(), store.notes_path()];
        let beside_card = [
            decider.project.root().join(playbook::FILE),
            store.candidates_path(),
            decider.project.root().join(crate::signing::SIGNERS),
        ];
        also.extend(records.iter().chain(&beside_card).cloned());
        also.extend([store.drafts_changed_path(), store.waiting_changed_path()]);

        let mut watcher = Watcher {
            records: records.map(WatchedFile::new),
            beside_card: beside_card.map(WatchedFile::new),
            drafts: WatchedFile::new(store.drafts_changed_path()),
            stops: WatchedFile::new(store.waiting_changed_path()),
            feed: Feed::among(checkouts, wake, &decider.project, also),
            waiters: store.waiting_presences(),
            waiters_due: Some(Instant::now()),
            activity: Activity::default(),
            approvals: 0,
            _presence: presence,
            decider,
        };
        watcher.approvals = watcher.count_approvals();
        let mut news = vec![
            work::read_history(&watcher.decider),
            work::count_candidates(&watcher.decider),
        ];
        news.extend(watcher.changed_activity());
        news.push(work::project_news(
            &watcher.decider,
            watcher.feed.snapshot(),
        ));
        (watcher, news)
    }

    pub fn focus(&self) -> Focus {
        self.feed.focus()
    }

    /// Says whether the checkout's runs cannot be listed.
    pub fn has_problem(&self) -> bool {
        self.feed.snapshot().problem.is_some()
    }

    /// Returns when the next step is due if nothing wakes the watcher.
    pub fn next_step(&self) -> Instant {
        let next = self.feed.next_step();
        self.waiters_due.map_or(next, |due| due.min(next))
    }

    /// Returns what is new, without waiting for more.
    pub fn step(&mut self, checkouts: usize) -> Vec<Msg> {
        self.feed.checkouts = checkouts;
        let was_loading = self.feed.snapshot().is_loading();
        let has_changed = self.feed.step();
        if !has_changed && self.waiters_due.is_none_or(|due| Instant::now() < due) {
            return Vec::new();
        }
        let decider = Arc::clone(&self.decider);
        let mut news = Vec::new();

        let approvals = self.count_approvals();
        let has_new_approval =
            std::mem::replace(&mut self.approvals, approvals) < approvals && !was_loading;
        if WatchedFile::any_changed(&mut self.records) || has_new_approval {
            news.push(work::read_history(&decider));
        }
        let waiters_before =
            std::mem::replace(&mut self.waiters, decider.store.waiting_presences());
        self.waiters_due = (!self.waiters.is_empty()).then(|| Instant::now() + LOOK_FOR_WAITERS);
        let has_foreign_draft =
            self.drafts.has_changed() && !decider.store.has_changed_drafts_last();
        if self.stops.has_changed() || has_foreign_draft || waiters_before != self.waiters {
            news.push(work::news(&decider, News::BesideTheRun));
        }
        news.extend(self.changed_activity());
        if has_changed {
            news.push(work::project_news(&decider, self.feed.snapshot()));
        }
        if WatchedFile::any_changed(&mut self.beside_card) {
            news.push(work::count_candidates(&decider));
        }
        news
    }

    fn count_approvals(&self) -> usize {
        self.feed
            .snapshot()
            .catalog
            .runs()
            .map(|run| run.situation.approvals.len())
            .sum()
    }

    pub fn changed_activity(&mut self) -> Option<Msg> {
        let activity = self.decider.activity(&self.feed.snapshot().catalog);
        let before = std::mem::replace(&mut self.activity, activity.clone());
        (before != activity).then(|| work::news(&self.decider, News::Activity(activity)))
    }
}
