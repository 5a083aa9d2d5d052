//! One thread for each checkout, so that none can hold up another. They come and go with the worktrees.

use super::{
    link::{Event, deliver},
    watcher::{Followed, Watcher},
};
use crate::{
    model::Checkout,
    present::inbox::Trouble,
    project::watch::{Crowd, Focus, Snapshot},
    review::{Decider, Span, Wanted, Workspace},
    tui::{message::Msg, work},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc::Sender},
    thread,
    time::{Duration, Instant},
};

/// Git lists a worktree before it has written it. After a change, the list is read again after each of these.
const SECOND_LOOKS: [Duration; 3] = [
    Duration::from_secs(2),
    Duration::from_millis(400),
    Duration::from_millis(50),
];
/// For a place that is missing or unreadable.
const TRY_AGAIN: Duration = Duration::from_secs(3);
const HEAD_START: Duration = Duration::from_millis(100);
const TIME_FOR_A_FRAME: Duration = Duration::from_millis(5);

pub struct Followers {
    pub workspace: Arc<Workspace>,
    events: Sender<Event>,
    crowd: Crowd,
    shared: Mutex<Shared>,
    all_have_answered: Condvar,
}

struct Shared {
    span: Span,
    /// The places that have a thread, as they were named.
    places: BTreeSet<PathBuf>,
    unanswered: BTreeSet<PathBuf>,
    /// `None` until its first runs have been read.
    checkouts: BTreeMap<Checkout, Option<Focus>>,
}

/// What the first frame is drawn from, and what goes on after it.
pub struct Home {
    watcher: Watcher,
    further: Vec<Wanted>,
}

impl Followers {
    /// Reads the console's own checkout. No thread is started yet.
    pub fn open(
        workspace: &Arc<Workspace>,
        events: Sender<Event>,
    ) -> (Arc<Followers>, Home, Vec<Msg>) {
        let (home, own) = (&workspace.home, workspace.home.project.checkout());
        let shared = Shared {
            span: workspace.span,
            places: BTreeSet::from([own.root().to_owned()]),
            unanswered: BTreeSet::new(),
            checkouts: BTreeMap::new(),
        };
        let followers = Arc::new(Followers {
            workspace: Arc::clone(workspace),
            events,
            crowd: Crowd::default(),
            shared: Mutex::new(shared),
            all_have_answered: Condvar::new(),
        });

        let further = followers.claim(followers.places_near(home));
        let (watcher, news) = followers.watch(home);
        let first = [Msg::Expected(further.clone())]
            .into_iter()
            .chain(news)
            .collect();
        (followers, Home { watcher, further }, first)
    }

    pub fn start(self: &Arc<Self>, home: Home) {
        self.visit_all(home.further);
        let followers = Arc::clone(self);
        thread::spawn(move || followers.follow(home.watcher));
    }

    pub fn focus(&self, checkout: &Checkout) -> Option<Focus> {
        self.shared().checkouts.get(checkout)?.clone()
    }

    /// From now on, all projects are followed.
    pub fn widen(self: &Arc<Self>) {
        self.shared().span = Span::Everything;
        self.add(self.workspace.projects());
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_home(&self, decider: &Decider) -> bool {
        decider.project.checkout() == self.workspace.home.project.checkout()
    }

    fn places_near(&self, decider: &Decider) -> Vec<Wanted> {
        let mut places = self.workspace.worktrees_of(&decider.project);
        if self.is_home(decider) && self.shared().span == Span::Everything {
            places.extend(self.workspace.projects());
        }
        places
    }

    /// The folders whose change can bring further places.
    fn lists_near(&self, decider: &Decider) -> Vec<PathBuf> {
        let mut lists = Vec::new();
        if self.workspace.span != Span::Checkout {
            lists.extend(
                decider
                    .project
                    .worktrees()
                    .map(|worktrees| worktrees.list_path()),
            );
            lists.extend(
                self.is_home(decider)
                    .then(|| decider.store.state_folder().to_owned()),
            );
        }
        lists
    }

    /// Those that have no thread yet.
    fn claim(&self, mut places: Vec<Wanted>) -> Vec<Wanted> {
        let mut shared = self.shared();
        places.retain(|place| shared.places.insert(place.path.clone()));
        shared
            .unanswered
            .extend(places.iter().map(|place| place.path.clone()));
        self.crowd.set(shared.places.len());
        places
    }

    fn add(self: &Arc<Self>, places: Vec<Wanted>) {
        let new = self.claim(places);
        if !new.is_empty() {
            deliver(&self.events, vec![Msg::Expected(new.clone())]);
            self.visit_all(new);
        }
    }

    fn visit_all(self: &Arc<Self>, places: Vec<Wanted>) {
        for place in places {
            let followers = Arc::clone(self);
            thread::spawn(move || {
                followers.visit(&place);
                followers.shared().places.remove(&place.path);
            });
        }
    }

    fn visit(self: &Arc<Self>, place: &Wanted) {
        let answer = |trouble| self.answer(place, trouble);
        loop {
            match self.workspace.open(place) {
                Ok(Some(decider)) if self.enter(decider.project.checkout()) => {
                    if place.may_lead_further() {
                        self.add(self.places_near(&decider));
                    }
                    decider.settle_in();
                    let (watcher, news) = self.watch(&decider);
                    deliver(&self.events, news);
                    answer(None);
                    if !self.follow(watcher) {
                        return;
                    }
                    self.leave(&decider);
                }
                Ok(_) => {
                    answer(None);
                    return;
                }
                Err(cause) => {
                    if !answer(Some(Trouble {
                        path: place.path.clone(),
                        cause,
                    })) {
                        return;
                    }
                    thread::sleep(TRY_AGAIN);
                }
            }
        }
    }

    /// Says whether the console is still there.
    fn answer(&self, place: &Wanted, trouble: Option<Trouble>) -> bool {
        let mut shared = self.shared();
        if shared.unanswered.remove(&place.path) && shared.unanswered.is_empty() {
            self.all_have_answered.notify_all();
        }
        deliver(
            &self.events,
            vec![Msg::Answered(place.path.clone(), trouble)],
        )
    }

    /// The first rows need the first runs of every checkout, so those come before the rest of any.
    fn let_others_begin(&self) {
        let others_are_at_it = |shared: &mut Shared| !shared.unanswered.is_empty();
        drop(self.all_have_answered.wait_timeout_while(
            self.shared(),
            HEAD_START,
            others_are_at_it,
        ));
        thread::sleep(if self.shared().places.len() > 1 {
            TIME_FOR_A_FRAME
        } else {
            Duration::ZERO
        });
    }

    /// Says whether the checkout is new. Two places can lead to the same.
    fn enter(&self, checkout: &Checkout) -> bool {
        let mut shared = self.shared();
        let is_new = !shared.checkouts.contains_key(checkout);
        shared.checkouts.entry(checkout.clone()).or_default();
        is_new
    }

    fn watch(&self, decider: &Arc<Decider>) -> (Watcher, Vec<Msg>) {
        let mut also = self.lists_near(decider);
        also.extend(
            decider
                .project
                .worktrees()
                .map(|worktrees| worktrees.head_path()),
        );
        let (watcher, news) = Watcher::start(Arc::clone(decider), self.crowd.clone(), also);
        self.shared()
            .checkouts
            .insert(decider.project.checkout().clone(), Some(watcher.focus()));
        (watcher, news)
    }

    /// Returns once the checkout is gone, or with `false` once the console is.
    fn follow(self: &Arc<Self>, mut watcher: Watcher) -> bool {
        self.let_others_begin();
        let decider = Arc::clone(&watcher.decider);
        let mut lists = Vec::from_iter(self.lists_near(&decider).into_iter().map(Followed::new));
        // The first makes up for whatever came before the watches stood.
        let mut looks = Vec::from_iter(lists.first().map(|_| Instant::now() + SECOND_LOOKS[1]));
        loop {
            let had_problem = watcher.has_problem();
            let try_again = had_problem.then(|| Instant::now() + TRY_AGAIN);
            let mut news = watcher.wait(looks.last().copied().or(try_again));
            if had_problem && !watcher.has_problem() {
                decider.settle_in();
            }

            let mut is_listed_anew = false;
            for list in &mut lists {
                is_listed_anew |= list.has_changed();
            }
            if is_listed_anew || watcher.has_problem() && !had_problem {
                looks = Vec::from_iter(SECOND_LOOKS.map(|pause| Instant::now() + pause));
            }
            if looks.pop_if(|look| *look <= Instant::now()).is_some() {
                self.add(self.places_near(&decider));
                if decider.store.has_other_kin() {
                    news.push(work::read_history(&decider));
                    news.extend(watcher.changed_signs());
                }
            }
            if !deliver(&self.events, news) {
                return false;
            }
            if watcher.has_problem() && !self.is_home(&decider) && !decider.project.root().exists()
            {
                return true;
            }
        }
    }

    fn leave(self: &Arc<Self>, decider: &Decider) {
        deliver(
            &self.events,
            vec![work::project_news(decider, &Snapshot::default())],
        );
        self.shared().checkouts.remove(decider.project.checkout());
        // One that was deleted by hand changes no list, and one that was moved is found from the others.
        let others = Vec::from_iter(self.shared().checkouts.keys().cloned());
        for checkout in others {
            let (followers, other) = (Arc::clone(self), self.workspace.decider(&checkout));
            thread::spawn(move || {
                followers.add(followers.places_near(&other));
                if other.store.has_other_kin() {
                    deliver(&followers.events, vec![work::read_history(&other)]);
                }
            });
        }
    }
}
