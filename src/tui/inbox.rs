//! The list of runs: grouped, filtered, and with a selection that follows its run.

use super::keys::Move;
use crate::{
    gate::Gate,
    model::History,
    model::RunId,
    present::card::Group,
    project::{Catalog, Run},
};
use jiff::Timestamp;
use std::{collections::BTreeSet, sync::Arc};

#[derive(Clone)]
pub struct Entry {
    pub run: Arc<Run>,
    pub group: Group,
    /// Since when it has been as it is.
    pub since: Option<Timestamp>,
}

pub enum Item {
    Gap,
    Heading(Group, usize),
    Run(Entry),
}

#[derive(Clone, PartialEq, Eq)]
enum Selected {
    Run(RunId),
    /// The heading of the finished runs, which folds them.
    Fold,
}

impl Item {
    fn selectable(&self) -> Option<Selected> {
        match self {
            Item::Run(entry) => Some(Selected::Run(entry.run.id.clone())),
            Item::Heading(Group::Finished, _) => Some(Selected::Fold),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Inbox {
    pub items: Vec<Item>,
    /// The selected item.
    pub at: usize,
    pub top: usize,
    /// `Some` while the person is filtering.
    pub filter: Option<String>,
    pub unfolded: bool,
    entries: Vec<Entry>,
    selected: Option<Selected>,
    ready_only: bool,
    /// The versions of runs that look ready and that AGDF's gate check has turned down.
    held_back: BTreeSet<crate::model::FilesDigest>,
}

impl Inbox {
    pub fn new(ready_only: bool) -> Inbox {
        Inbox {
            ready_only,
            ..Inbox::default()
        }
    }

    pub fn hold_back(&mut self, version: &crate::model::FilesDigest, held: bool) {
        if held {
            self.held_back.insert(version.to_owned())
        } else {
            self.held_back.remove(version)
        };
    }

    pub fn rebuild(&mut self, catalog: &Catalog, history: &History) {
        let entry = |run: &Arc<Run>| {
            let sent_back = run.ready().and_then(|_| history.sent_back(run));
            let since = sent_back
                .map(|decision| decision.at)
                .or_else(|| run.sources.modified()?.try_into().ok());
            Entry {
                run: Arc::clone(run),
                group: if self.held_back.contains(&run.version) {
                    Group::Blocked
                } else {
                    Group::of(run, sent_back.is_some())
                },
                since,
            }
        };
        self.entries = catalog
            .runs()
            .filter(|run| !self.ready_only || run.ready().is_some())
            .map(entry)
            .collect();
        // The sort is stable, so runs of the same second stay in the order of their ids.
        self.entries.sort_by_key(|entry| {
            (
                entry.group,
                std::cmp::Reverse(entry.since.map(Timestamp::as_second)),
            )
        });
        self.list();
    }

    fn list(&mut self) {
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let matches = |entry: &&Entry| {
            let text = || {
                format!(
                    "{} {} {}",
                    entry.run.title,
                    entry.run.id,
                    entry.run.step().map_or("", |step| step.id())
                )
                .to_lowercase()
            };
            filter.split_whitespace().all(|word| text().contains(word))
        };
        let shown: Vec<_> = self.entries.iter().filter(matches).collect();
        self.items.clear();
        for members in shown.chunk_by(|one, next| one.group == next.group) {
            let group = members[0].group;
            self.items.extend(
                (!self.items.is_empty())
                    .then_some(Item::Gap)
                    .into_iter()
                    .chain([Item::Heading(group, members.len())]),
            );
            if group != Group::Finished || self.unfolded || !filter.is_empty() {
                self.items
                    .extend(members.iter().map(|&entry| Item::Run(entry.clone())));
            }
        }
        let kept = self
            .items
            .iter()
            .position(|item| self.selected.is_some() && item.selectable() == self.selected);
        let first_run = || {
            self.items
                .iter()
                .position(|item| matches!(item, Item::Run(_)))
                .filter(|_| self.selected.is_none())
        };
        self.settle_at(kept.or_else(first_run).unwrap_or(self.at), true);
    }

    /// Selects the nearest item that can be selected, looking `ahead` or back first.
    fn settle_at(&mut self, at: usize, ahead: bool) {
        let selectable = |&at: &usize| self.items[at].selectable().is_some();
        let (after, before) = (
            (at..self.items.len()).find(selectable),
            (0..self.items.len().min(at + 1)).rfind(selectable),
        );
        self.at = if ahead {
            after.or(before)
        } else {
            before.or(after)
        }
        .unwrap_or(0);
        self.selected = self.items.get(self.at).and_then(Item::selectable);
    }

    pub fn select(&mut self, id: &RunId) {
        self.selected = Some(Selected::Run(id.to_owned()));
        self.list();
    }

    pub fn go(&mut self, motion: Move, page: usize) {
        self.settle_at(
            motion.apply(self.at, self.items.len(), page),
            matches!(motion, Move::Down | Move::PageDown | Move::Top),
        );
    }

    pub fn set_filter(&mut self, filter: Option<String>) {
        if filter.is_some() {
            (self.selected, self.at) = (None, 0);
        }
        self.filter = filter;
        self.list();
    }

    pub fn selection(&self) -> Option<&Entry> {
        match self.items.get(self.at) {
            Some(Item::Run(entry)) => Some(entry),
            _ => None,
        }
    }

    pub fn toggle_fold(&mut self) {
        self.unfolded ^= self.selected == Some(Selected::Fold);
        self.list();
    }

    pub fn keep_in_view(&mut self, rows: usize) {
        // One line of margin keeps a group's heading above its first run.
        self.top = self
            .top
            .min(self.at.saturating_sub(1))
            .max((self.at + 1).saturating_sub(rows.max(1)))
            .min(self.items.len().saturating_sub(rows));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn waiting_count(&self) -> usize {
        self.entries
            .partition_point(|entry| entry.group == Group::Waiting)
    }

    pub fn waiting(&self) -> BTreeSet<(RunId, Gate)> {
        self.entries[..self.waiting_count()]
            .iter()
            .filter_map(|entry| Some((entry.run.id.clone(), entry.run.ready()?)))
            .collect()
    }
}
