//! Follows all checkouts, each as a task of one scheduler. The tasks come and go with the worktrees.

mod scheduler;
mod task;

use super::link::{Event, deliver};
use crate::{
    base::{files::Stamp, sync::lock},
    model::Checkout,
    project::watch::Focus,
    review::{Decider, Span, Wanted, Workspace},
    tui::message::Msg,
};
use scheduler::{Queue, Scheduler, TaskId};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, mpsc::Sender},
};
use task::{CheckoutTask, Visit};

pub struct Supervisor {
    pub workspace: Arc<Workspace>,
    events: Sender<Event>,
    scheduler: Scheduler,
    shared: Mutex<Shared>,
}

struct Shared {
    span: Span,
    /// The places that have a task, as they were named.
    places: BTreeSet<PathBuf>,
    /// The handle on each checkout's watcher, once its first runs have been read.
    checkouts: BTreeMap<Checkout, Option<Focus>>,
    /// Each repository under its main checkout.
    repositories: BTreeMap<Checkout, Repository>,
}

/// What one checkout finds out for all checkouts of its repository.
#[derive(Default)]
struct Repository {
    /// Git's list of worktrees as it was last seen. `None` asks the next checkout to read it.
    list: Option<Stamp>,
    /// How often a checkout has been found to have come or gone.
    related_changes: u64,
}

impl Shared {
    fn repository(&mut self, origin: &Checkout) -> &mut Repository {
        self.repositories.entry(origin.clone()).or_default()
    }

    fn wake_all(&self) {
        for focus in self.checkouts.values().flatten() {
            focus.wake();
        }
    }
}

/// What the first frame is drawn from, and what goes on after it.
pub struct Home {
    id: TaskId,
    task: CheckoutTask,
    further: Vec<Wanted>,
    queue: Queue,
}

impl Supervisor {
    /// Reads the console's own checkout. No thread is started yet.
    pub fn open(
        workspace: &Arc<Workspace>,
        events: Sender<Event>,
    ) -> (Arc<Supervisor>, Home, Vec<Msg>) {
        let (home, own) = (&workspace.home, workspace.home.project.checkout());
        let shared = Shared {
            span: workspace.span,
            places: BTreeSet::from([own.root().to_owned()]),
            checkouts: BTreeMap::new(),
            repositories: BTreeMap::new(),
        };
        let (scheduler, queue) = Scheduler::new();
        let (id, wake) = scheduler.reserve();
        let supervisor = Arc::new(Supervisor {
            workspace: Arc::clone(workspace),
            events,

            scheduler,
            shared: Mutex::new(shared),
        });

        let further = supervisor.claim(supervisor.places_near(home));
        let (task, news) = CheckoutTask::start(&supervisor, home, wake);
        let mut first = vec![Msg::Expected(further.clone())];
        first.extend(news);
        let home = Home {
            id,
            task,
            further,
            queue,
        };
        (supervisor, home, first)
    }

    pub fn start(self: &Arc<Self>, mut home: Home) {
        // The first rows need the first runs of every checkout, so those come before the rest of this one's.
        self.visit_all(home.further);
        let supervisor = Arc::clone(self);
        self.scheduler
            .add(home.id, move || home.task.step(&supervisor));
        home.queue.start();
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
        lock(&self.shared)
    }

    fn count(&self) -> usize {
        self.shared().places.len()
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

    /// Returns the places that have no task yet.
    fn claim(&self, mut places: Vec<Wanted>) -> Vec<Wanted> {
        let mut shared = self.shared();
        places.retain(|place| shared.places.insert(place.path.clone()));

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
            let (id, wake) = self.scheduler.reserve();
            let mut visit = Visit {
                place,
                wake,
                task: None,
            };
            let supervisor = Arc::clone(self);
            self.scheduler.add(id, move || visit.step(&supervisor));
        }
    }

    /// Says whether the checkout is new. Two places can lead to the same.
    fn enter(&self, checkout: &Checkout) -> bool {
        let mut shared = self.shared();
        let is_new = !shared.checkouts.contains_key(checkout);
        shared.checkouts.entry(checkout.clone()).or_default();
        is_new
    }
}
