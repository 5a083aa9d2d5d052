//! The list of runs: grouped, filtered, and with a selection that follows its run.

use crate::{
    gate::Gate,
    model::{FilesDigest, History, RunId},
    present::card::Group,
    project::{Catalog, Run},
    tui::keymap::Move,
};
use jiff::Timestamp;
use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

#[derive(Clone)]
pub struct Entry {
    pub run: Arc<Run>,
    pub group: Group,
    /// Since when it has been as it is.
    pub since: Option<Timestamp>,
    pub open_notes: usize,
    pub round: usize,
}

impl Entry {
    /// By group, and in a group the newest first.
    fn rank(&self) -> (Group, Reverse<Option<i64>>) {
        (self.group, Reverse(self.since.map(Timestamp::as_second)))
    }

    /// `filter` is in lower case.
    fn matches(&self, filter: &str) -> bool {
        if filter.is_empty() {
            return true;
        }
        let step = self.run.step().map_or("", |step| step.id());
        let text = format!("{} {} {step}", self.run.title, self.run.id).to_lowercase();
        filter.split_whitespace().all(|word| text.contains(word))
    }
}

/// When the run's files last changed. A time beyond the calendar is shown as no time.
pub fn modified(run: &Run) -> Option<Timestamp> {
    Timestamp::try_from(run.sources.modified()?).ok()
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
    pub fn is_run(&self) -> bool {
        matches!(self, Item::Run(_))
    }

    fn as_selected(&self) -> Option<Selected> {
        match self {
            Item::Run(entry) => Some(Selected::Run(entry.run.id.clone())),
            Item::Heading(Group::Finished, _) => Some(Selected::Fold),
            _ => None,
        }
    }
}

/// Which runs the inbox holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    All,
    ReadyOnly,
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
    /// The versions of runs that look ready and that AGDF's gate check has turned down.
    pub held_back: BTreeSet<FilesDigest>,
    entries: Vec<Entry>,
    selected: Option<Selected>,
    listing: Listing,
}

impl Inbox {
    pub fn new(listing: Listing) -> Inbox {
        Inbox {
            listing,
            ..Inbox::default()
        }
    }

    pub fn rebuild(&mut self, catalog: &Catalog, history: &History) {
        self.entries.clear();
        for run in catalog.runs() {
            if self.listing == Listing::All || run.ready().is_some() {
                self.entries.push(self.entry(run, history));
            }
        }
        // The sort is stable, so runs of the same second stay in the order of their ids.
        self.entries.sort_by_key(Entry::rank);
        self.list();
    }

    fn entry(&self, run: &Arc<Run>, history: &History) -> Entry {
        let sent_back = match run.ready() {
            Some(_) => history.sent_back(run),
            None => None,
        };
        let since = match sent_back {
            Some(decision) => Some(decision.at),
            None => modified(run),
        };
        let group = if self.held_back.contains(&run.version) {
            Group::Blocked
        } else {
            Group::of(run, sent_back)
        };
        Entry {
            run: Arc::clone(run),
            group,
            since,
            open_notes: history.open_notes(run).count(),
            round: history.round(run),
        }
    }

    /// Makes the items from the entries, and finds the selection among them again.
    fn list(&mut self) {
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let shown: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| entry.matches(&filter))
            .collect();
        self.items.clear();
        for members in shown.chunk_by(|one, next| one.group == next.group) {
            let group = members[0].group;
            if !self.items.is_empty() {
                self.items.push(Item::Gap);
            }
            self.items.push(Item::Heading(group, members.len()));
            if group == Group::Finished && !self.unfolded && filter.is_empty() {
                continue;
            }
            for &entry in members {
                self.items.push(Item::Run(entry.clone()));
            }
        }
        let found = match self.selected {
            Some(_) => self
                .items
                .iter()
                .position(|item| item.as_selected() == self.selected),
            None => self.items.iter().position(Item::is_run),
        };
        self.select_at_or_after(found.unwrap_or(self.at));
    }

    fn selectable_from(&self, at: usize) -> Option<usize> {
        (at..self.items.len()).find(|&at| self.items[at].as_selected().is_some())
    }

    fn selectable_up_to(&self, at: usize) -> Option<usize> {
        (0..self.items.len().min(at + 1)).rfind(|&at| self.items[at].as_selected().is_some())
    }

    fn select_at_or_after(&mut self, at: usize) {
        self.select_item(self.selectable_from(at).or(self.selectable_up_to(at)));
    }

    fn select_at_or_before(&mut self, at: usize) {
        self.select_item(self.selectable_up_to(at).or(self.selectable_from(at)));
    }

    fn select_item(&mut self, at: Option<usize>) {
        self.at = at.unwrap_or(0);
        self.selected = self.items.get(self.at).and_then(Item::as_selected);
    }

    pub fn select(&mut self, id: &RunId) {
        self.selected = Some(Selected::Run(id.clone()));
        self.list();
    }

    pub fn select_line(&mut self, at: usize) {
        if self.selectable_from(at) == Some(at) {
            self.select_item(Some(at));
        }
    }

    pub fn go(&mut self, motion: Move, page: usize) {
        let target = motion.apply(self.at, self.items.len(), page);
        match motion {
            Move::Down | Move::PageDown | Move::Top => self.select_at_or_after(target),
            Move::Up | Move::PageUp | Move::Bottom => self.select_at_or_before(target),
        }
    }

    /// Selects the first match.
    pub fn set_filter(&mut self, filter: String) {
        self.selected = None;
        self.at = 0;
        self.filter = Some(filter);
        self.list();
    }

    /// Keeps the selection.
    pub fn clear_filter(&mut self) {
        self.filter = None;
        self.list();
    }

    pub fn selection(&self) -> Option<&Entry> {
        match self.items.get(self.at) {
            Some(Item::Run(entry)) => Some(entry),
            _ => None,
        }
    }

    pub fn toggle_fold(&mut self) {
        if self.selected == Some(Selected::Fold) {
            self.unfolded = !self.unfolded;
            self.list();
        }
    }

    pub fn keep_in_view(&mut self, rows: usize) {
        // One line of margin keeps a group's heading above its first run.
        let highest_top = self.at.saturating_sub(1);
        let lowest_top = (self.at + 1).saturating_sub(rows.max(1));
        let last_top = self.items.len().saturating_sub(rows);
        self.top = self.top.min(highest_top).max(lowest_top).min(last_top);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn waiting_count(&self) -> usize {
        self.entries
            .partition_point(|entry| entry.group == Group::Waiting)
    }

    /// The gates that wait for the person.
    pub fn waiting(&self) -> BTreeSet<(RunId, Gate)> {
        let mut waiting = BTreeSet::new();
        for entry in &self.entries[..self.waiting_count()] {
            if let Some(gate) = entry.run.ready() {
                waiting.insert((entry.run.id.clone(), gate));
            }
        }
        waiting
    }
}
