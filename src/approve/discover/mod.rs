//! Finding an installation of AGDF's command that fits a run's format: [`places`] says where to
//! look, [`probe`] asks a program what it is, and [`Commands`] chooses.

mod places;
mod probe;
mod version;

pub use probe::Installed;

use crate::{
    agdf::Generation,
    base::{Phrase, programs, say, sync::lock},
    project::Project,
};
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

/// The installations that may be used for one project.
pub struct Commands {
    root: PathBuf,
    named: Option<PathBuf>,
    /// The installations that have answered. They are remembered because probing takes a start of Node.
    probed: Mutex<Vec<Installed>>,
}

impl Commands {
    /// Prepares the search. `named` is the person's own choice, and the only program inside the project that may
    /// run.
    pub fn new(project: &Project, named: Option<PathBuf>) -> Commands {
        Commands {
            root: project.root().to_owned(),
            named,
            probed: Mutex::default(),
        }
    }

    pub fn choice(&self) -> Option<PathBuf> {
        self.named.clone()
    }

    /// Returns the person's choice as a full path, or why it is of no use.
    pub fn named(&self) -> Option<Result<PathBuf, Phrase>> {
        self.named.as_deref().map(places::resolve_named)
    }

    /// Lists what exists on disk, in the order of preference. Nothing is started.
    pub fn candidates(&self) -> Vec<PathBuf> {
        let mut candidates = Vec::new();
        // A choice that is of no use is reported by `lacking`.
        if let Some(Ok(named)) = self.named() {
            candidates.push(named);
        }
        for path in places::installed(&self.root) {
            if !candidates.contains(&path) {
                candidates.push(path);
            }
        }
        candidates
    }

    pub fn probe(&self, path: &Path) -> Result<Installed, Phrase> {
        if let Some(known) = lock(&self.probed).iter().find(|known| known.path == path) {
            return Ok(known.clone());
        }
        let installed = probe::probe(path, &self.root)?;
        lock(&self.probed).push(installed.clone());
        Ok(installed)
    }

    /// Returns the first candidate that can approve such runs. The error says what to install.
    pub fn fitting(&self, generation: Generation) -> Result<Installed, Phrase> {
        let mut first_broken = None;
        for path in self.candidates() {
            match self.probe(&path) {
                Ok(installed) if installed.generation == generation => return Ok(installed),
                Ok(_) => {}
                Err(broken) => first_broken = first_broken.or(Some(broken)),
            }
        }
        let lacking = self.lacking(generation);
        match first_broken {
            Some(broken) => Err(broken.and(lacking)),
            None => Err(lacking),
        }
    }

    /// Says what to install, behind the reason why a command that the person expects is not used.
    pub fn lacking(&self, generation: Generation) -> Phrase {
        let install = match generation {
            Generation::Sealed => say!("agdf-install-sealed"),
            Generation::Records => say!("agdf-install-records"),
        };
        match self.passed_over() {
            Some(reason) => reason.and(install),
            None => install,
        }
    }

    fn passed_over(&self) -> Option<Phrase> {
        if let Some(named) = self.named() {
            return named.err();
        }
        match which::which("agdf") {
            Ok(path) if programs::is_inside(&self.root, &path) => {
                Some(say!("agdf-inside", path = path.as_path()))
            }
            _ => None,
        }
    }
}
