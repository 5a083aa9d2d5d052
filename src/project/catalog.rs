//! All runs of a project, and the choice of one.

use super::{Project, Run, unknown_run};
use crate::{
    agdf::{RUNS, Seals, Surroundings},
    base::{Phrase, say, sync::lock},
    model::RunId,
};
use rayon::prelude::*;
use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

/// The numbers of runs from which threads help to read. Fewer runs are read sooner than one thread, or a pool
/// of them, starts.
const HELPER_FROM: usize = 8;
const POOL_FROM: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub surroundings: Arc<Surroundings>,
    runs: BTreeMap<RunId, Arc<Run>>,
}

/// The run that a command is about.
pub enum Selection<'a> {
    One(&'a Arc<Run>),
    /// Several runs, which are all ready.
    Several(Vec<&'a Arc<Run>>),
    Nothing(Phrase),
}

impl Catalog {
    pub fn read(project: &Project) -> Result<Catalog, Phrase> {
        let mut catalog = Catalog::default();
        let ids = catalog.survey(project)?;
        catalog.reread(project, &ids);
        Ok(catalog)
    }

    /// Reads these runs from disk and keeps the others as they are.
    pub(super) fn reread(&mut self, project: &Project, ids: &[RunId]) {
        if !ids.is_empty() {
            *lock(&project.read_ahead) = None;
        }
        let read = |id: &RunId| Arc::new(project.open(id, &self.surroundings).listed);
        let runs: Vec<_> = match ids.len() {
            ..HELPER_FROM => ids.iter().map(read).collect(),
            HELPER_FROM..POOL_FROM => with_one_helper(ids, read),
            POOL_FROM.. => ids.par_iter().map(read).collect(),
        };
        for run in runs {
            self.runs.insert(run.id().clone(), run);
        }
        self.relate(Surroundings::clone(&self.surroundings));
    }

    /// Lists a project's only run, and leaves its reading for [`Project::open_for_review`].
    pub(super) fn read_ahead(&mut self, project: &Project, id: &RunId) {
        let run = project.open(id, &self.surroundings);
        self.runs
            .insert(run.id().clone(), Arc::new(run.listed.clone()));
        if run.situation().ready().is_some() {
            *lock(&project.read_ahead) = Some(run);
        }
    }

    /// Reads the project's own files and its list of runs again. Returns the ids that remain to be read.
    pub(super) fn survey(&mut self, project: &Project) -> Result<Vec<RunId>, Phrase> {
        let surroundings = Surroundings::read(project.root());
        let listed = project
            .require()
            .and_then(|()| project.ids_under(&surroundings));
        if listed.is_err() || !surroundings.reads_like(&self.surroundings) {
            self.runs.clear();
        }
        if let Ok(ids) = &listed {
            self.runs.retain(|id, _| ids.binary_search(id).is_ok());
        }
        self.relate(surroundings);
        let mut unread = listed?;
        unread.retain(|id| !self.runs.contains_key(id));
        Ok(unread)
    }

    /// Works out what the runs mean for each other, and tells each of them.
    fn relate(&mut self, mut surroundings: Surroundings) {
        surroundings.seals = Seals::Absent;
        surroundings.pending_journal = None;
        for state in self.runs.values().filter_map(|run| run.agdf()) {
            if state.shows_newer_agdf() {
                surroundings.seals = Seals::Present;
            }
            if surroundings.pending_journal.is_none() {
                surroundings.pending_journal = state.pending_journal.clone();
            }
        }
        if surroundings != *self.surroundings {
            self.surroundings = Arc::new(surroundings);
        }
        for run in self.runs.values_mut() {
            if !Arc::ptr_eq(&run.surroundings, &self.surroundings) {
                Arc::make_mut(run).surround(&self.surroundings);
            }
        }
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = &Arc<Run>> {
        self.runs.values()
    }

    /// Lists the runs that a new file in the checkout would send to PRD.
    pub fn verified_changes(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.runs().filter(|run| run.is_verified_change_under_way())
    }

    pub fn only_agdf_runs(mut self) -> Catalog {
        self.runs.retain(|_, run| run.agdf().is_some());
        self
    }

    pub fn get(&self, id: &RunId) -> Option<&Arc<Run>> {
        self.runs.get(id)
    }

    pub fn named(&self, id: &RunId) -> Result<&Arc<Run>, Phrase> {
        self.get(id).ok_or_else(|| unknown_run(id))
    }

    /// The one named, else the only active one, else the only ready one.
    pub fn select(&self, named: Option<&RunId>) -> Selection<'_> {
        if let Some(id) = named {
            return self
                .named(id)
                .map_or_else(Selection::Nothing, Selection::One);
        }
        Selection::among(&self.runs().collect::<Vec<_>>())
    }
}

impl<'a> Selection<'a> {
    /// The only active one, else the only ready one.
    pub fn among(runs: &[&'a Arc<Run>]) -> Selection<'a> {
        let (mut active, mut ready) = (runs.to_vec(), runs.to_vec());
        active.retain(|run| run.situation.is_active());
        ready.retain(|run| run.situation.ready().is_some());
        if let ([run], _) | (_, [run]) = (active.as_slice(), ready.as_slice()) {
            return Selection::One(run);
        }
        if !ready.is_empty() {
            return Selection::Several(ready);
        }
        match runs {
            // Its card says better than any summary why it cannot be decided.
            [run] => Selection::One(run),
            [] => Selection::Nothing(say!("select-no-runs", path = RUNS)),
            _ => Selection::Nothing(say!("select-none-ready", count = runs.len())),
        }
    }
}

/// Reads the runs on this thread and one more, and returns them in no particular order.
fn with_one_helper<T: Send>(ids: &[RunId], read: impl Fn(&RunId) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let read_the_rest = || {
        let mut runs = Vec::new();
        while let Some(id) = ids.get(next.fetch_add(1, Ordering::Relaxed)) {
            runs.push(read(id));
        }
        runs
    };
    thread::scope(|scope| {
        let helper = scope.spawn(read_the_rest);
        let mut runs = read_the_rest();
        let joined = helper.join();
        runs.extend(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        runs
    })
}
