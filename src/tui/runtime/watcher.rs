//! The thread that follows the project's files and gatecard's own.

use super::link::{Event, deliver};
use crate::{
    base::files::Stamp,
    playbook,
    project::watch::Feed,
    review::Decider,
    tui::{message::Msg, work},
};
use std::{
    path::PathBuf,
    sync::{Arc, mpsc::Sender},
    thread,
    time::{Duration, Instant},
};

struct Followed {
    path: PathBuf,
    stamp: Stamp,
}

impl Followed {
    /// The first look finds a file that exists changed.
    fn new(path: PathBuf) -> Followed {
        Followed {
            path,
            stamp: Stamp::default(),
        }
    }

    fn has_changed(&mut self) -> bool {
        let before = self.stamp;
        self.stamp = Stamp::of(&self.path);
        self.stamp != before
    }
}

/// The two records, the drafts, the playbook, the candidates for it, and the sign of a waiting agent.
pub fn beside_the_runs(decider: &Decider) -> [PathBuf; 6] {
    [
        decider.store.journal_path(),
        decider.store.notes_path(),
        decider.store.drafts_sign_path(),
        decider.project.root().join(playbook::FILE),
        decider.store.candidates_path(),
        decider.store.waiting_sign_path(),
    ]
}

pub fn start(events: Sender<Event>, feed: Feed, decider: Arc<Decider>) {
    thread::spawn(move || follow(&events, feed, &decider));
}

fn follow(events: &Sender<Event>, mut feed: Feed, decider: &Decider) {
    let [
        mut journal,
        mut notes,
        mut drafts,
        mut playbook,
        mut candidates,
        mut waiting,
    ] = beside_the_runs(decider).map(Followed::new);
    let mut waiters = Vec::new();
    let mut deadline = Some(Instant::now());
    loop {
        let has_changed = feed.wait(deadline);
        let mut news = Vec::new();
        if waiting.has_changed() || !waiters.is_empty() {
            let before = std::mem::replace(&mut waiters, decider.store.waiting_signs());
            news.extend((before != waiters).then_some(Msg::BesideTheRun));
        }
        // An agent that is killed leaves without an event.
        deadline = (!waiters.is_empty()).then(|| Instant::now() + Duration::from_secs(1));
        let journal_changed = journal.has_changed();
        let notes_changed = notes.has_changed();
        if journal_changed || notes_changed {
            news.push(work::read_history(decider));
        }
        if drafts.has_changed() && !decider.store.has_changed_drafts_last() {
            news.push(Msg::BesideTheRun);
        }
        if has_changed {
            news.push(Msg::Project(feed.snapshot().clone()));
        }
        let playbook_changed = playbook.has_changed();
        let candidates_changed = candidates.has_changed();
        if playbook_changed || candidates_changed {
            news.push(work::count_candidates(decider));
        }
        if !deliver(events, news) {
            return;
        }
    }
}
