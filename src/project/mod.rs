//! Finding a checkout, listing its runs and following them on disk.

mod catalog;
mod run;
mod site;
pub mod watch;

use crate::{
    agdf::{self, Config, RUNS, Surroundings},
    base::{Phrase, files::Stamp, say, sync::lock},
    gate::{Gate, Status, Step, Verdict},
    model::{Approval, Checkout, Lifecycle, RunId, RunKind, Situation},
    store::Store,
    swarm,
};
pub use catalog::{Catalog, Selection};
use run::Specifics;
pub use run::{OpenedRun, Run, Writer};
pub use site::Site;
use std::{
    fs, io,
    path::Path,
    sync::{Arc, Mutex},
};

/// gatecard's own files in a project: swarms and the playbook.
pub const OWN: &str = ".gatecard";
const MAX_RUNS: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Project {
    checkout: Checkout,
    /// The store where the approvals of swarms are on record. Their own folders are the agents' to write.
    store: Option<Store>,
    /// The run that is likely to be opened first, as the first listing has read it.
    read_ahead: Arc<Mutex<Option<OpenedRun>>>,
}

impl Project {
    /// The nearest folder at or above `start` that holds `.agdf`, else `.gatecard`; failing that, `start` itself.
    pub fn locate(start: &Path) -> Result<Project, Phrase> {
        let unusable = |error: io::Error| say!("project-folder", path = start, cause = &error);
        let real = dunce::canonicalize(start).map_err(unusable)?;
        fs::read_dir(&real).map_err(unusable)?;
        let root = nearest_with(&real, ".agdf")
            .or_else(|| nearest_with(&real, OWN))
            .unwrap_or(&real);
        Ok(Project::at(Checkout::new(root)))
    }

    pub fn at(checkout: Checkout) -> Project {
        Project {
            checkout,
            store: None,
            read_ahead: Arc::default(),
        }
    }

    /// Attaches a store. Without a store, no swarm is known to be approved.
    pub fn with_store(self, store: Store) -> Project {
        Project {
            store: Some(store),
            ..self
        }
    }

    pub fn checkout(&self) -> &Checkout {
        &self.checkout
    }

    pub fn root(&self) -> &Path {
        self.checkout.root()
    }

    pub fn require(&self) -> Result<(), Phrase> {
        if self.root().join(".agdf").is_dir() || self.root().join(OWN).is_dir() {
            return Ok(());
        }
        Err(say!("project-missing", path = self.root()))
    }

    /// Refuses a file that gatecard is to write, if by any link it would land in `.agdf`.
    pub fn keep_out(&self, path: &Path) -> Result<(), Phrase> {
        for part in path.ancestors().chain([Path::new(".")]) {
            match dunce::canonicalize(part) {
                Ok(real) if real.starts_with(self.root().join(".agdf")) => {
                    return Err(say!("file-in-agdf", path = path));
                }
                Ok(_) => break,
                // It does not exist yet, so the folder above it decides.
                Err(_) => {}
            }
        }
        Ok(())
    }

    pub fn config(&self) -> Config {
        Config::read(self.root())
    }

    /// The files and folders whose change can alter the surroundings or the list of runs.
    pub fn landmarks() -> Vec<&'static str> {
        agdf::LANDMARKS.into_iter().chain([swarm::FOLDER]).collect()
    }

    /// What a [`Catalog`] would hold against each run, at the price of two `stat` calls a run.
    pub fn surroundings(&self) -> Arc<Surroundings> {
        let mut surroundings = Surroundings::read(self.root());
        // Where the runs cannot be listed, reading one of them gives the cause.
        for id in self.ids_under(&surroundings).unwrap_or_default() {
            if surroundings.pending_journal.is_none() && agdf::has_journal(self.root(), &id) {
                let read = agdf::read(&self.checkout, &id, &surroundings);
                surroundings.pending_journal = read.state.pending_journal;
            }
        }
        Arc::new(surroundings)
    }

    /// The ids of all entries, valid or not, in order.
    pub fn ids(&self) -> Result<Vec<RunId>, Phrase> {
        self.ids_under(&Surroundings::read(self.root()))
    }

    fn ids_under(&self, surroundings: &Surroundings) -> Result<Vec<RunId>, Phrase> {
        let mut ids = agdf::ids(&self.checkout, surroundings, MAX_RUNS + 1)?;
        ids.retain(|id| id.kind() == RunKind::Agdf);
        match swarm::ids(self.root(), MAX_RUNS + 1) {
            Ok(swarms) => ids.extend(swarms),
            // It stands in the list as one swarm, whose card names the cause.
            Err(_) => ids.push(RunKind::Swarm.id("unreadable")),
        }
        if ids.len() > MAX_RUNS {
            return Err(say!("project-too-many", path = RUNS, limit = MAX_RUNS));
        }
        ids.sort();
        Ok(ids)
    }

    pub fn run_stamp(&self, id: &RunId) -> Stamp {
        match id.kind() {
            RunKind::Swarm => Stamp::of(&self.root().join(swarm::FOLDER).join(id.name())),
            RunKind::Agdf => Stamp::of(&self.root().join(agdf::run_file(id))),
        }
    }

    /// The one way to read a run. It never fails: a run that cannot be read comes back blocked, with the cause.
    pub fn open(&self, id: &RunId, surroundings: &Arc<Surroundings>) -> OpenedRun {
        let (situation, specifics, contents) = match id.kind() {
            RunKind::Swarm => {
                let read: swarm::Read = swarm::read(&self.checkout, id.name());
                let situation = self.with_journals_approval(read.situation);
                let specifics = Specifics::Swarm(read.swarm.map(Arc::new));
                (situation, specifics, read.contents)
            }
            RunKind::Agdf => {
                let read = agdf::read(&self.checkout, id, surroundings);
                let specifics = Specifics::Agdf(Box::new(read.state));
                (read.situation, specifics, read.contents)
            }
        };
        let mut listed = Run {
            situation,
            specifics,
            surroundings: Arc::clone(surroundings),
        };
        // A new presentation may bring another language.
        if let Some(folder) = listed.presentations().map(|all| all.folder()) {
            let stamp = Stamp::of(&self.root().join(&folder));
            listed.situation.sources.add_landmark(folder.into(), stamp);
        }
        OpenedRun { listed, contents }
    }

    /// Opens a run for review. If the first listing has just read it, and no file has been touched since, that
    /// reading serves. An answer is revalidated from the disk either way.
    pub fn open_for_review(&self, id: &RunId, surroundings: &Arc<Surroundings>) -> OpenedRun {
        let ahead = lock(&self.read_ahead).take();
        match ahead.filter(|run| run.id() == id && !self.has_touched(&run.listed)) {
            Some(mut run) => {
                run.listed.surround(surroundings);
                run
            }
            None => self.open(id, surroundings),
        }
    }

    /// Says whether one of the files that a run was read from no longer looks the same.
    fn has_touched(&self, run: &Run) -> bool {
        let mut stamps = run.situation.sources.stamps();
        stamps.any(|(path, stamp)| Stamp::of(&self.root().join(path)) != stamp)
    }

    fn with_journals_approval(&self, mut swarm: Situation) -> Situation {
        let Some(store) = &self.store else {
            return swarm;
        };
        let journal = store.journal_path();
        let stamp = Stamp::of(&journal);
        swarm.sources.add_landmark(journal, stamp);
        if let Some(mark) = store.history().covering_approval(&swarm) {
            let approval = Approval {
                mark: mark.to_owned(),
                documents: Vec::new(),
            };
            swarm.approvals.insert(Gate::Swarm, approval);
            swarm.lifecycle = Some(Lifecycle::Completed);
            swarm.machine = Verdict {
                status: Status::Pass,
                ..Verdict::at(Step::Gate(Gate::Swarm))
            };
        }
        swarm
    }
}

fn runs_folder(kind: RunKind) -> &'static str {
    match kind {
        RunKind::Agdf => RUNS,
        RunKind::Swarm => swarm::FOLDER,
    }
}

pub fn unknown_run(id: &RunId) -> Phrase {
    match id.kind() {
        RunKind::Agdf => say!("select-unknown", run = id, path = RUNS),
        RunKind::Swarm => say!("swarm-unknown", name = id.name(), path = swarm::FOLDER),
    }
}

fn nearest_with<'a>(start: &'a Path, name: &str) -> Option<&'a Path> {
    start.ancestors().find(|folder| folder.join(name).is_dir())
}
