//! All runs of a project, and the choice of one.

use super::{Depth, Project, Run, Surroundings, run::Finding};
use crate::{
    base::{Phrase, say},
    gate::Reason,
    swarm,
};
use std::{collections::BTreeMap, sync::Arc, thread};

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub surroundings: Arc<Surroundings>,
    runs: BTreeMap<String, Arc<Run>>,
}

/// The run that a command is about.
pub enum Selection<'a> {
    One(&'a Arc<Run>),
    /// These are all ready.
    Several(Vec<&'a Arc<Run>>),
    Nothing(Phrase),
}

impl Catalog {
    pub fn empty(project: &Project) -> Catalog {
        Catalog {
            surroundings: Arc::new(project.surroundings()),
            runs: BTreeMap::new(),
        }
    }

    pub fn read(project: &Project) -> Result<Catalog, Phrase> {
        project.require()?;
        let mut catalog = Catalog::empty(project);
        catalog.reread(project, &project.ids(&catalog.surroundings)?);
        Ok(catalog)
    }

    /// Reads these runs from disk and keeps the others as they are.
    pub fn reread(&mut self, project: &Project, ids: &[String]) {
        let surroundings = &self.surroundings;
        let read = |ids: &[String]| {
            ids.iter()
                .map(|id| Arc::new(project.read(id, surroundings, Depth::Listed)))
                .collect::<Vec<_>>()
        };
        let runs = if ids.len() < 32 {
            read(ids)
        } else {
            let workers = thread::available_parallelism().map_or(1, |cores| cores.get().min(8));
            thread::scope(|scope| {
                let shares: Vec<_> = ids
                    .chunks(ids.len().div_ceil(workers))
                    .map(|share| scope.spawn(move || read(share)))
                    .collect();
                shares
                    .into_iter()
                    .flat_map(|share| {
                        share
                            .join()
                            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    })
                    .collect()
            })
        };
        self.runs
            .extend(runs.into_iter().map(|run| (run.id.clone(), run)));
        self.settle(Arc::clone(&self.surroundings));
    }

    /// Reads the project's own files and its list of runs again. Returns the ids that remain to be read.
    pub fn survey(&mut self, project: &Project) -> Result<Vec<String>, Phrase> {
        let surroundings = Arc::new(project.surroundings());
        let ids = project
            .require()
            .and_then(|()| project.ids(&surroundings))
            .inspect_err(|_| self.runs.clear())?;
        let alike = surroundings.reads_like(&self.surroundings);
        self.runs
            .retain(|id, _| alike && ids.binary_search(id).is_ok());
        self.settle(surroundings);
        Ok(ids
            .into_iter()
            .filter(|id| !self.runs.contains_key(id))
            .collect())
    }

    /// Works out what the runs mean for each other, and tells each of them.
    fn settle(&mut self, mut surroundings: Arc<Surroundings>) {
        let upgraded = self
            .runs()
            .any(|run| run.is_sealed() || run.has_presentations);
        let journal = self.runs().find_map(|run| run.pending_journal.as_ref());
        let pending = journal
            .map(|path| Finding::block(Reason::RecoveryRequired, say!("in-file", path = path)));
        (
            Arc::make_mut(&mut surroundings).upgraded,
            Arc::make_mut(&mut surroundings).pending,
        ) = (upgraded, pending);
        if surroundings != self.surroundings {
            self.surroundings = surroundings;
        }
        for run in self
            .runs
            .values_mut()
            .filter(|run| !Arc::ptr_eq(&run.surroundings, &self.surroundings))
        {
            Arc::make_mut(run).surroundings = Arc::clone(&self.surroundings);
        }
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = &Arc<Run>> {
        self.runs.values()
    }

    pub fn without_swarms(mut self) -> Catalog {
        self.runs.retain(|_, run| !run.is_swarm());
        self
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Run>> {
        self.runs.get(id)
    }

    pub fn named(&self, id: &str) -> Result<&Arc<Run>, Phrase> {
        self.get(id)
            .ok_or_else(|| match id.strip_prefix(swarm::PREFIX) {
                Some(name) => say!("swarm-unknown", name = name, path = swarm::FOLDER),
                None => say!("select-unknown", run = id, path = super::RUNS),
            })
    }

    /// The one named, else the only active one, else the only ready one.
    pub fn select(&self, named: Option<&str>) -> Selection<'_> {
        if let Some(id) = named {
            return self
                .named(id)
                .map_or_else(Selection::Nothing, Selection::One);
        }
        let active: Vec<_> = self.runs().filter(|run| run.is_active()).collect();
        let ready: Vec<_> = active
            .iter()
            .copied()
            .filter(|run| run.ready().is_some())
            .collect();
        match (
            active.as_slice(),
            ready.as_slice(),
            self.runs.first_key_value(),
        ) {
            ([run], ..) | (_, [run], _) => Selection::One(run),
            (_, [_, _, ..], _) => Selection::Several(ready),
            // Its card says better than any summary why it cannot be decided.
            (.., Some((_, run))) if self.runs.len() == 1 => Selection::One(run),
            (.., Some(_)) => Selection::Nothing(say!("select-none-ready", count = self.runs.len())),
            (.., None) => Selection::Nothing(say!("select-no-runs", path = super::RUNS)),
        }
    }
}
