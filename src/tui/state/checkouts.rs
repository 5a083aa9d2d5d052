//! What the console knows of each checkout, and which one the person is in.

use super::copies::Copies;
use crate::{
    base::timeout,
    model::{Checkout, History, RunId},
    project::watch::Snapshot,
    review::{
        CopyQuestion, Origin, Wanted,
        inbox::{self, Entry, Overview, Trouble},
    },
};
use jiff::Timestamp;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

pub struct Known {
    pub overview: Overview,
    /// How many exchanges wait to be worded as lessons.
    pub candidates: usize,
    /// The checkout's folder holds a project.
    pub is_project: bool,
    entries: Vec<Entry>,
    /// The runs that have changed on this branch while the console was open. They show without a wait for Git.
    edited: BTreeSet<RunId>,
}

impl Known {
    fn new(checkout: &Checkout) -> Known {
        Known {
            overview: Overview::empty(checkout),
            candidates: 0,
            is_project: false,
            entries: Vec::new(),
            edited: BTreeSet::new(),
        }
    }

    /// Makes the entries anew after the overview has changed.
    pub fn relist(&mut self) {
        let before = std::mem::replace(&mut self.entries, self.overview.entries());
        let Overview { site, project, .. } = &self.overview;
        for old in before {
            let now = project.catalog.get(old.run.id());
            if now.is_none() || old.site.branch != site.branch {
                self.edited.remove(old.run.id());
            } else if now.is_some_and(|run| run.situation.version != old.run.situation.version) {
                self.edited.insert(old.run.id().clone());
            }
        }
    }
}

pub struct Checkouts {
    /// Where the console was started.
    pub own: Checkout,
    /// The checkout of the run on screen, or else of the last one.
    pub visited: Known,
    others: BTreeMap<Checkout, Known>,
    /// The places that have not answered yet, with the time at which they were asked.
    expected: BTreeMap<PathBuf, (Wanted, Timestamp)>,
    unavailable: BTreeMap<PathBuf, Trouble>,
    /// Not all that was there at the start has been read.
    pub is_starting: bool,
    pub copies: Copies,
}

impl Checkouts {
    pub fn new(own: &Checkout) -> Checkouts {
        Checkouts {
            own: own.clone(),
            visited: Known::new(own),
            others: BTreeMap::new(),
            expected: BTreeMap::new(),
            unavailable: BTreeMap::new(),
            is_starting: true,
            copies: Copies::default(),
        }
    }

    pub fn checkout(&self) -> &Checkout {
        &self.visited.overview.site.checkout
    }

    pub fn project(&self) -> &Snapshot {
        &self.visited.overview.project
    }

    pub fn history(&self) -> &Arc<History> {
        &self.visited.overview.history
    }

    pub fn home(&self) -> &Known {
        self.others.get(&self.own).unwrap_or(&self.visited)
    }

    pub fn all(&self) -> impl Iterator<Item = &Known> {
        self.others.values().chain([&self.visited])
    }

    pub fn get_mut(&mut self, checkout: &Checkout) -> &mut Known {
        if checkout == self.checkout() {
            return &mut self.visited;
        }
        self.others
            .entry(checkout.clone())
            .or_insert_with(|| Known::new(checkout))
    }

    pub fn visit(&mut self, checkout: &Checkout) {
        if checkout != self.checkout() {
            let next = self
                .others
                .remove(checkout)
                .unwrap_or_else(|| Known::new(checkout));
            let left = std::mem::replace(&mut self.visited, next);
            self.others
                .insert(left.overview.site.checkout.clone(), left);
        }
    }

    /// Whether a run has to be told by its project and branch.
    pub fn are_several(&self) -> bool {
        self.all()
            .any(|known| known.is_project && known.overview.site.checkout != self.own)
    }

    pub fn span_projects(&self) -> bool {
        let origin = &self.home().overview.site.origin;
        self.all()
            .any(|known| known.is_project && known.overview.site.origin != *origin)
    }

    /// The project and branch of the run on screen, if there are others.
    pub fn label(&self) -> Option<String> {
        let is_needed = self.are_several() || *self.checkout() != self.own;
        is_needed.then(|| self.visited.overview.site.label())
    }

    pub fn expect(&mut self, wanted: Wanted, now: Timestamp) {
        self.expected.insert(wanted.path.clone(), (wanted, now));
    }

    /// A place has answered, with a checkout, with nothing, or with this trouble.
    pub fn answered(&mut self, path: &Path, trouble: Option<Trouble>) {
        self.expected.remove(path);
        self.unavailable.remove(path);
        self.unavailable
            .extend(trouble.map(|trouble| (path.to_owned(), trouble)));
    }

    /// Gives up waiting for the places that have had their time. Says whether there were any.
    pub fn expire(&mut self, now: Timestamp) -> bool {
        let is_overdue =
            |asked: Timestamp| now.duration_since(asked).unsigned_abs() > timeout::FOR_A_FOLDER;
        let overdue = self
            .expected
            .values()
            .filter(|(_, asked)| is_overdue(*asked));
        let troubles: Vec<_> = overdue.map(|(wanted, _)| wanted.silent()).collect();
        for trouble in &troubles {
            self.answered(&trouble.path, Some(trouble.clone()));
        }
        self.copies.expire(now) || !troubles.is_empty()
    }

    pub fn awaits_a_place(&self) -> bool {
        !self.expected.is_empty()
    }

    pub fn is_loading(&self) -> bool {
        self.awaits_a_place()
            || self.copies.is_waiting()
            || self.all().any(|known| known.overview.project.is_loading())
    }

    /// Lists the places that cannot be shown. Where there is only one checkout, the empty inbox tells its problem.
    pub fn troubles(&self) -> Vec<Trouble> {
        let mut troubles: Vec<_> = self.unavailable.values().cloned().collect();
        for Known { overview, .. } in self
            .all()
            .filter(|known| known.is_project && self.are_several())
        {
            if let Some(cause) = &overview.project.problem {
                troubles.push(Trouble {
                    path: overview.site.checkout.root().to_owned(),
                    cause: cause.clone(),
                });
            }
        }
        troubles
    }

    /// Lists the runs to show. At the start, a run is left out until every copy of it has been read.
    pub fn entries(&self) -> Vec<Entry> {
        let mut all: Vec<_> = self.all().collect();
        all.sort_by_key(|known| &known.overview.site.checkout);
        let held_back = &self.copies.held_back;
        let mut listed = Vec::new();
        for known in all {
            listed.extend(known.entries.iter().filter(|entry| {
                held_back.is_empty()
                    || entry.holds_something()
                    || known.edited.contains(entry.run.id())
                    || !held_back.contains(&entry.run.key())
            }));
        }
        let mut entries = inbox::without_copies(listed.into_iter(), &self.own, &self.copies.facts);
        if self.is_starting {
            entries.retain(|entry| !self.has_unread_copy(entry));
        }
        entries
    }

    /// Returns what Git has to be asked now. `shown` is what the inbox has held so far.
    pub fn questions_for_git(&mut self, shown: &[Entry], now: Timestamp) -> Vec<CopyQuestion> {
        if self.others.is_empty() {
            return Vec::new();
        }
        let mut copies = std::mem::take(&mut self.copies);
        let mut runs = inbox::by_run(self.all().flat_map(|known| &known.entries));
        if self.is_starting {
            runs.retain(|copies| !copies.first().is_some_and(|it| self.has_unread_copy(it)));
        }
        let questions = copies.follow(runs, shown, now);
        self.copies = copies;
        questions
    }

    /// Lists the copies of a run in the repository of the visited checkout, by their paths.
    pub fn copies_of(&self, id: &RunId) -> Vec<&Entry> {
        let origin = &self.visited.overview.site.origin;
        let mut copies = Vec::new();
        for known in self.all() {
            if known.overview.site.origin == *origin {
                copies.extend(
                    known
                        .entries
                        .iter()
                        .find(|entry| entry.run.situation.id == *id),
                );
            }
        }
        copies.sort_by_key(|copy| &copy.run.situation.checkout);
        copies
    }

    fn has_unread_copy(&self, entry: &Entry) -> bool {
        let origin = &entry.site.origin;
        let mut expected = self.expected.values();
        let mut overviews = self.all().map(|known| &known.overview);
        expected.any(|(wanted, _)| matches!(&wanted.origin, Origin::Git(of) if of == origin))
            || overviews.any(|other| {
                other.project.unread.contains(entry.run.id()) && other.site.origin == *origin
            })
    }
}
