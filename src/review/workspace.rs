//! The checkouts that one console or command is about, each with a [`Decider`] of its own.

use super::{
    CopyAnswers, CopyQuestion, Decider, batch,
    inbox::{self, Entry, Overview, Trouble},
};
use crate::{
    base::{Phrase, programs, say, sync::lock, timeout},
    model::Checkout,
    project::{Catalog, Project, watch::Snapshot},
    store,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

/// The timeout for reading all runs of a project whose folder has answered.
pub(super) const TIME_TO_READ: Duration = Duration::from_secs(20);
/// When no checkout has been read for this long, the next one is started beside the slow ones.
const STALL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Checkout,
    /// The repository with all its worktrees.
    Repository,
    /// The repository, the projects in the settings, and those where gatecard has been used.
    Everything,
}

/// A place to look at. It may not exist, or not answer.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub path: PathBuf,
    pub origin: Origin,
}

/// Who has named a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Settings,
    UsedProject,
    UsedWorktree,
    /// Git, in the repository of this main checkout.
    Git(Checkout),
}

impl Wanted {
    /// The checkout that has named a worktree has named all of them.
    pub fn may_lead_further(&self) -> bool {
        !matches!(self.origin, Origin::Git(_))
    }

    pub fn silent(&self) -> Trouble {
        Trouble {
            path: self.path.clone(),
            cause: say!("project-silent", path = self.path.as_path()),
        }
    }
}

pub struct Workspace {
    /// The handle for the checkout in which gatecard was started.
    pub home: Arc<Decider>,
    pub span: Span,
    named: Vec<PathBuf>,
    opened: Mutex<BTreeMap<Checkout, Arc<Decider>>>,
}

/// One reading of all checkouts.
pub struct Survey {
    pub overviews: Vec<Overview>,
    pub troubles: Vec<Trouble>,
    pub copies: CopyAnswers,
    own: Checkout,
}

impl Survey {
    pub fn entries(&self) -> Vec<Entry> {
        inbox::without_copies(self.all_copies().iter(), &self.own, &self.copies.facts)
    }

    fn all_copies(&self) -> Vec<Entry> {
        self.overviews.iter().flat_map(Overview::entries).collect()
    }

    /// What each checkout is called. Empty where there is only one.
    pub fn labels(&self) -> BTreeMap<Checkout, String> {
        let sites = self.overviews.iter().map(|overview| &overview.site);
        let named = sites.filter(|site| self.overviews.len() > 1 || site.checkout != self.own);
        named
            .map(|site| (site.checkout.clone(), site.label()))
            .collect()
    }
}

impl Workspace {
    /// Creates the workspace around `home`. `named` are the projects in the settings.
    pub fn new(home: &Arc<Decider>, span: Span, named: Vec<PathBuf>) -> Arc<Workspace> {
        if span != Span::Checkout && home.project.require().is_ok() {
            programs::distrust(home.project.root());
        }
        let opened = BTreeMap::from([(home.project.checkout().clone(), Arc::clone(home))]);
        Arc::new(Workspace {
            home: Arc::clone(home),
            span,
            named,
            opened: Mutex::new(opened),
        })
    }

    fn opened(&self) -> MutexGuard<'_, BTreeMap<Checkout, Arc<Decider>>> {
        lock(&self.opened)
    }

    pub fn decider(&self, checkout: &Checkout) -> Arc<Decider> {
        let mut opened = self.opened();
        let entry = opened.entry(checkout.clone());
        Arc::clone(entry.or_insert_with(|| Arc::new(self.home.at(checkout))))
    }

    /// What [`Span::Everything`] adds. None of the places is looked at.
    pub fn projects(&self) -> Vec<Wanted> {
        let used = store::used_places(self.home.store.state_folder());
        let mut wanted = Vec::new();
        for (paths, origin) in [
            (self.named.clone(), Origin::Settings),
            (used.projects.into_iter().collect(), Origin::UsedProject),
            (used.worktrees.into_iter().collect(), Origin::UsedWorktree),
        ] {
            wanted.extend(paths.into_iter().map(|path| Wanted {
                path,
                origin: origin.clone(),
            }));
        }
        wanted
    }

    /// All checkouts of the project's repository. None of them is looked at.
    pub fn worktrees_of(&self, project: &Project) -> Vec<Wanted> {
        let Some(worktrees) = project.worktrees().filter(|_| self.span != Span::Checkout) else {
            return Vec::new();
        };
        let origin = Origin::Git(Checkout::new(&worktrees.origin()));
        let listed = worktrees.listed().into_iter();
        listed
            .map(|checkout| Wanted {
                path: checkout.root().to_owned(),
                origin: origin.clone(),
            })
            .collect()
    }

    /// Opens a place, or returns `None` for a worktree that is gone. On a dead mount it never returns.
    pub fn open(&self, wanted: &Wanted) -> Result<Option<Arc<Decider>>, Phrase> {
        let path = wanted.path.as_path();
        let project = match (&wanted.origin, dunce::canonicalize(path)) {
            (Origin::Settings, Err(error)) if error.kind() == io::ErrorKind::NotFound => {
                return Err(say!("project-named-missing", path = path));
            }
            (Origin::Settings, Ok(_)) => {
                let project = Project::locate(path)?;
                if project.require().is_err() {
                    return Err(say!("project-named-empty", path = path));
                }
                project
            }
            (_, Ok(real)) => Project::at(Checkout::new(&real)),
            (Origin::UsedProject, Err(error)) if error.kind() == io::ErrorKind::NotFound => {
                let label = store::Store::new(self.home.store.state_folder(), &Checkout::new(path))
                    .label_path();
                return Err(say!("project-gone", path = path, label = label.as_path()));
            }
            (_, Err(error)) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            (_, Err(error)) => return Err(say!("project-folder", path = path, cause = &error)),
        };
        if let Err(error) = std::fs::read_dir(project.root()) {
            return Err(say!("project-folder", path = path, cause = &error));
        }
        // The agent can put any folder on Git's list. A true worktree points back.
        if let Origin::Git(origin) = &wanted.origin
            && project.site().origin != *origin
        {
            return Ok(None);
        }
        if project.require().is_ok() {
            programs::distrust(project.root());
        }
        let checkout = project.checkout();
        if !self.decider(checkout).store.is_current() {
            self.opened().remove(checkout);
        }
        Ok(Some(self.decider(checkout)))
    }

    /// Reads every checkout once, and asks Git where copies need it. It writes nothing.
    pub fn survey(self: &Arc<Self>) -> Survey {
        let own = self.home.project.checkout().clone();
        let mut wanted = self.worktrees_of(&self.home.project);
        if self.span == Span::Everything {
            wanted.extend(self.projects());
        }
        let mut survey = Survey {
            overviews: Vec::new(),
            troubles: Vec::new(),
            copies: CopyAnswers::default(),
            own: own.clone(),
        };
        survey.take(read(&self.home));

        let mut tried = BTreeSet::from([own.root().to_owned()]);
        while !wanted.is_empty() {
            wanted.retain(|place| tried.insert(place.path.clone()));
            let places = std::mem::take(&mut wanted);
            let visit = |place| Arc::clone(self).visit(place);
            for (found, further) in batch::map(places, STALL, visit) {
                survey.take(found);
                wanted.extend(further);
            }
        }
        let mut questions = Vec::new();
        for copies in inbox::by_run(survey.all_copies().iter()) {
            questions.extend(CopyQuestion::about(&copies, &survey.copies.facts));
        }
        survey.copies = self.ask_git(questions);
        survey
    }

    /// What is there, and the worktrees that it leads to.
    fn visit(self: Arc<Self>, place: Wanted) -> (Found, Vec<Wanted>) {
        let (silent, path) = (place.silent(), place.path.clone());
        let opened = timeout::within(timeout::FOR_A_FOLDER, move || {
            let decider = self.open(&place)?;
            let further = match &decider {
                Some(decider) if place.may_lead_further() => self.worktrees_of(&decider.project),
                _ => Vec::new(),
            };
            Ok((decider, further))
        });
        match opened {
            None => (Err(silent), Vec::new()),
            Some(Err(cause)) => (Err(Trouble { path, cause }), Vec::new()),
            Some(Ok((None, _))) => (Ok(None), Vec::new()),
            Some(Ok((Some(decider), further))) => (
                timeout::within(TIME_TO_READ, move || read(&decider)).unwrap_or(Err(silent)),
                further,
            ),
        }
    }
}

/// The result of reading a folder, which is `None` if it holds no project.
type Found = Result<Option<Overview>, Trouble>;

impl Survey {
    fn take(&mut self, found: Found) {
        match found {
            Ok(Some(new)) if self.overviews.iter().all(|known| known.site != new.site) => {
                self.overviews.push(new)
            }
            Ok(_) => {}
            Err(trouble) => self.troubles.push(trouble),
        }
    }
}

fn read(decider: &Decider) -> Found {
    let project = &decider.project;
    if project.require().is_err() {
        return Ok(None);
    }
    let catalog = Catalog::read(project).map_err(|cause| Trouble {
        path: project.root().to_owned(),
        cause,
    })?;
    Ok(Some(Overview {
        site: Arc::new(project.site()),
        history: decider.store.history(),
        activity: decider.activity(&catalog),
        project: Snapshot {
            catalog,
            ..Snapshot::default()
        },
    }))
}
