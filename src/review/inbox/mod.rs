//! The runs of several checkouts as one list. The console, plain text and `status --all` share it.

mod copies;
mod group;

use crate::{
    base::Phrase,
    model::{Checkout, History, RunId, Situation},
    project::{Run, Selection, Site, Writer, watch::Snapshot},
};
use jiff::Timestamp;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

pub use copies::{CopyFacts, GitFacts, by_run, differ, is_ahead, needs_git, without_copies};
pub use group::{Group, Turn};

/// All that is known of one checkout.
pub struct Overview {
    pub site: Arc<Site>,
    pub project: Snapshot,
    pub history: Arc<History>,
    pub activity: Activity,
}

/// What gatecard's own state says of a checkout's runs, beside their history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    pub awaited: BTreeSet<RunId>,
    pub drafts: BTreeMap<RunId, usize>,
    /// The runs with a draft that is not a removed worktree's.
    pub with_own_drafts: BTreeSet<RunId>,
    /// A ready run needs AGDF's command, and there is none.
    pub lacks_command: bool,
}

/// A project that cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub path: PathBuf,
    pub cause: Phrase,
}

/// One run in one checkout.
#[derive(Clone)]
pub struct Entry {
    pub run: Arc<Run>,
    pub site: Arc<Site>,
    pub history: Arc<History>,
    pub group: Group,
    /// Since when it has been as it is.
    pub since: Option<Timestamp>,
    pub is_awaited: bool,
    pub open_notes: usize,
    pub drafts: usize,
    /// What a removed worktree has left shows in every checkout, and is not meant here.
    pub has_own_notes: bool,
    pub round: usize,
    /// The agent has replied to a revise, and changed nothing.
    pub has_replied: bool,
    /// It waits, but nothing here can write its approval.
    pub lacks_writer: bool,
}

impl Overview {
    pub fn empty(checkout: &Checkout) -> Overview {
        Overview {
            site: Arc::new(Site::alone(checkout)),
            project: Snapshot::default(),
            history: Arc::default(),
            activity: Activity::default(),
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let runs = self.project.catalog.runs();
        runs.map(|run| self.entry(run)).collect()
    }

    fn entry(&self, run: &Arc<Run>) -> Entry {
        let ready = run.situation.ready();
        let sent_back = ready.and_then(|_| self.history.sent_back(&run.situation));
        Entry {
            run: Arc::clone(run),
            site: Arc::clone(&self.site),
            history: Arc::clone(&self.history),
            group: Group::of(run, sent_back),
            since: sent_back
                .map(|decision| decision.at)
                .or_else(|| modified(&run.situation)),
            is_awaited: self.activity.awaited.contains(run.id()),
            open_notes: self.history.open_notes(&run.situation).count(),
            has_own_notes: self.history.has_own_open_notes(&run.situation)
                || self.activity.with_own_drafts.contains(run.id()),
            drafts: self.activity.drafts.get(run.id()).copied().unwrap_or(0),
            has_replied: self.history.replied_revise(&run.situation).is_some(),
            round: self.history.round(&run.situation),
            lacks_writer: ready.is_some()
                && match run.writer() {
                    Writer::Nobody(_) => true,
                    Writer::Command(_) => self.activity.lacks_command,
                    Writer::Native | Writer::Journal | Writer::Receipt => false,
                },
        }
    }
}

impl Entry {
    /// Returns the sort key: the group, then whether an agent is kept waiting, then the newest first.
    pub fn rank(&self) -> (Group, bool, Reverse<Option<i64>>) {
        let second = self.since.map(Timestamp::as_second);
        (self.group, !self.is_awaited, Reverse(second))
    }
}

/// When the run's files last changed. A time beyond the calendar is shown as no time.
pub fn modified(run: &Situation) -> Option<Timestamp> {
    Timestamp::try_from(run.sources.modified()?).ok()
}

/// The one `named`, else the only active one, else the only ready one. Of copies that have
/// diverged, a name means the one in the `own` checkout.
pub fn select<'a>(entries: &'a [Entry], named: Option<&RunId>, own: &Checkout) -> Selection<'a> {
    let mut runs: Vec<_> = entries.iter().map(|entry| &entry.run).collect();
    let Some(id) = named else {
        return Selection::among(&runs);
    };
    runs.retain(|run| run.situation.id == *id);
    let in_own = runs.iter().find(|run| run.situation.checkout == *own);
    match (in_own, runs.as_slice()) {
        (Some(run), _) | (None, [run]) => Selection::One(run),
        (None, []) => Selection::Nothing(crate::project::unknown_run(id)),
        (None, _) => Selection::Several(runs),
    }
}
