//! The task for one place: it opens the checkout there, and follows it until it is gone.

use super::{Supervisor, deliver};
use crate::{
    base::files::WatchedFile,
    model::Checkout,
    project::watch::{Snapshot, Wake},
    review::{Decider, Span, Wanted, inbox::Trouble},
    tui::{message::Msg, runtime::watcher::Watcher, work},
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// Git lists a worktree before it has written it. After a change, the list is read again after each of these.
const SECOND_LOOKS: [Duration; 3] = [
    Duration::from_secs(2),
    Duration::from_millis(400),
    Duration::from_millis(50),
];
/// A place that is missing or unreadable is tried again after this long.
const TRY_AGAIN: Duration = Duration::from_secs(3);
const TIME_FOR_A_FRAME: Duration = Duration::from_millis(5);

/// A place other than the console's own checkout.
pub struct Visit {
    pub place: Wanted,
    pub wake: Wake,
    pub task: Option<CheckoutTask>,
}

impl Visit {
    /// Returns the time of the next step, or `None` if there is nothing more to follow.
    pub fn step(&mut self, supervisor: &Arc<Supervisor>) -> Option<Instant> {
        let Some(task) = &mut self.task else {
            return self.open(supervisor);
        };
        let next = task.step(supervisor)?;
        if !task.is_gone {
            return Some(next);
        }
        let decider = &task.watcher.decider;
        let no_runs = work::project_news(decider, &Snapshot::default());
        deliver(&supervisor.events, vec![no_runs]);
        let checkout = decider.project.checkout();
        supervisor.shared().checkouts.remove(checkout);
        self.task = None;
        Some(Instant::now())
    }

    fn open(&mut self, supervisor: &Arc<Supervisor>) -> Option<Instant> {
        let path = &self.place.path;
        let answer = |trouble| {
            let answered = Msg::Answered(path.clone(), trouble);
            deliver(&supervisor.events, vec![answered])
        };
        match supervisor.workspace.open(&self.place) {
            Ok(Some(decider)) if supervisor.enter(decider.project.checkout()) => {
                if self.place.may_lead_further() {
                    supervisor.add(supervisor.places_near(&decider));
                }
                decider.start_up();
                let (task, news) = CheckoutTask::start(supervisor, &decider, self.wake.clone());
                self.task = Some(task);
                deliver(&supervisor.events, news);
                // The places that have yet to be opened are due before this, so the first rows come first.
                answer(None).then(|| Instant::now() + TIME_FOR_A_FRAME)
            }
            Ok(_) => {
                answer(None);
                supervisor.shared().places.remove(path);
                None
            }
            Err(cause) => {
                let path = path.clone();
                answer(Some(Trouble { path, cause })).then(|| Instant::now() + TRY_AGAIN)
            }
        }
    }
}

/// Follows an open checkout, and looks for the places that come and go beside it.
pub struct CheckoutTask {
    watcher: Watcher,
    /// The main checkout, which stands for the repository.
    origin: Checkout,
    /// Git's list of worktrees.
    worktrees: Option<WatchedFile>,
    /// The folder for all projects' state. Only the console's own checkout follows it.
    projects: Option<WatchedFile>,
    /// The times at which to look for further places, the earliest last.
    looks: Vec<Instant>,
    /// How many of the repository's changes this checkout's history has taken in.
    related_changes: u64,
    is_gone: bool,
}

impl CheckoutTask {
    /// Reads the first runs, and returns the first news too.
    pub fn start(
        supervisor: &Supervisor,
        decider: &Arc<Decider>,
        wake: Wake,
    ) -> (CheckoutTask, Vec<Msg>) {
        let git = decider.project.worktrees();
        let (mut worktrees, mut projects) = (None, None);
        if supervisor.workspace.span != Span::Checkout {
            worktrees = git.as_ref().map(|git| git.list_path());
            if supervisor.is_home(decider) {
                projects = Some(decider.store.state_folder().to_owned());
            }
        }
        let mut also = Vec::new();
        also.extend(worktrees.iter().chain(&projects).cloned());
        also.extend(git.as_ref().map(|git| git.head_path()));

        let checkout = decider.project.checkout();
        let origin = git.map_or(checkout.clone(), |git| Checkout::new(&git.origin()));
        let related_changes = supervisor.shared().repository(&origin).related_changes;
        let (watcher, news) = Watcher::start(Arc::clone(decider), supervisor.count(), wake, also);
        let focus = Some(watcher.focus());
        supervisor
            .shared()
            .checkouts
            .insert(checkout.clone(), focus);

        // A first look makes up for the projects that came before the watches stood.
        let mut looks = Vec::new();
        if projects.is_some() {
            looks.push(Instant::now() + SECOND_LOOKS[1]);
        }
        let task = CheckoutTask {
            watcher,
            origin,
            worktrees: worktrees.map(WatchedFile::new),
            projects: projects.map(WatchedFile::new),
            looks,
            related_changes,
            is_gone: false,
        };
        (task, news)
    }

    /// Delivers what is new. Returns the time of the next step, or `None` once the console has ended.
    pub fn step(&mut self, supervisor: &Arc<Supervisor>) -> Option<Instant> {
        let decider = Arc::clone(&self.watcher.decider);
        let had_problem = self.watcher.has_problem();
        let mut news = self.watcher.step(supervisor.count());
        let has_problem = self.watcher.has_problem();
        if had_problem && !has_problem {
            decider.start_up();
        }

        let was_gone = self.is_gone;
        // Another checkout may have taken its place between two steps.
        self.is_gone =
            has_problem && !decider.project.root().exists() || !decider.store.is_current();
        if self.is_gone && !was_gone {
            // One that was deleted by hand changes no list, and one that was moved is found from the others.
            let mut shared = supervisor.shared();
            shared.repository(&self.origin).list = None;
            shared.wake_all();
        }
        if self.has_new_list(supervisor) || has_problem && !had_problem {
            self.looks = SECOND_LOOKS.map(|pause| Instant::now() + pause).to_vec();
        }
        if self.look_around(supervisor) {
            news.push(work::read_history(&decider));
            news.extend(self.watcher.changed_activity());
        }

        let mut next = self.watcher.next_step();
        if let Some(look) = self.looks.last() {
            next = next.min(*look);
        }
        if has_problem {
            next = next.min(Instant::now() + TRY_AGAIN);
        }
        deliver(&supervisor.events, news).then_some(next)
    }

    /// Says whether a list of places has changed, and it falls to this checkout to read it.
    ///
    /// Every checkout of a repository sees Git's list change. Only the first to do so reads it.
    fn has_new_list(&mut self, supervisor: &Supervisor) -> bool {
        let mut is_new = self.projects.as_mut().is_some_and(WatchedFile::has_changed);
        if let Some(list) = &mut self.worktrees
            && !self.is_gone
        {
            let has_changed = list.has_changed();
            let mut shared = supervisor.shared();
            let seen = &mut shared.repository(&self.origin).list;
            if seen.is_none() || has_changed && *seen != Some(list.stamp) {
                *seen = Some(list.stamp);
                is_new = true;
            }
        }
        is_new
    }

    /// Adds further places if a look is due. Says whether the related checkouts have changed.
    fn look_around(&mut self, supervisor: &Arc<Supervisor>) -> bool {
        let decider = &self.watcher.decider;
        if self.looks.pop_if(|look| *look <= Instant::now()).is_some() {
            supervisor.add(supervisor.places_near(decider));
            if decider.store.renew_related() {
                let mut shared = supervisor.shared();
                let repository = shared.repository(&self.origin);
                repository.related_changes += 1;
                self.related_changes = repository.related_changes;
                shared.wake_all();
                return true;
            }
        }
        let taken_in = self.related_changes;
        self.related_changes = supervisor.shared().repository(&self.origin).related_changes;
        taken_in != self.related_changes && decider.store.renew_related()
    }
}
