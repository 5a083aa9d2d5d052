//! The list of runs: grouped, filtered, and with a selection that follows its run.

use super::Checkouts;
use crate::{
    gate::Gate,
    model::{Checkout, FilesDigest, RunId, RunKey},
    project::Run,
    review::inbox::{self, CopyFacts, Entry, Group, Trouble},
    tui::keymap::Move,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

/// Says whether a run matches `filter`, which is in lower case.
fn matches(entry: &Entry, filter: &str, by_site: bool) -> bool {
    if filter.is_empty() {
        return true;
    }
    let step = entry.run.situation.step().map_or("", |step| step.id());
    let site = if by_site {
        entry.site.label()
    } else {
        String::new()
    };
    let text = format!(
        "{} {} {step} {site}",
        entry.run.situation.steady_title, entry.run.situation.id
    )
    .to_lowercase();
    filter.split_whitespace().all(|word| text.contains(word))
}

/// The start of the selected run's document.
pub struct Preview {
    pub run: Arc<Run>,
    /// The document's path and text, once it has been read.
    pub document: Option<(String, String)>,
}

pub enum Item {
    Gap,
    Heading(Group, usize),
    Run(Entry),
    /// The heading of the troubles, with their count.
    TroubleHeading(usize),
    Trouble(Trouble),
}

#[derive(Clone, PartialEq, Eq)]
enum Selected {
    Run(RunKey),
    Trouble(PathBuf),
    /// The heading of the finished runs, which folds them.
    Fold,
}

impl Item {
    pub fn is_run(&self) -> bool {
        matches!(self, Item::Run(_))
    }

    fn as_selected(&self) -> Option<Selected> {
        match self {
            Item::Run(entry) => Some(Selected::Run(entry.run.key())),
            Item::Trouble(trouble) => Some(Selected::Trouble(trouble.path.clone())),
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
    /// What the person has typed, while they are filtering.
    pub filter: Option<String>,
    pub unfolded: bool,
    /// The versions of runs that look ready and that AGDF's gate check has turned down.
    pub held_back: BTreeSet<(Checkout, FilesDigest)>,
    pub preview: Option<Preview>,
    /// The rows name their project and branch.
    pub names_sites: bool,
    troubles: Vec<Trouble>,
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

    pub fn rebuild(&mut self, checkouts: &Checkouts) {
        self.entries = checkouts.entries();
        if self.listing == Listing::ReadyOnly {
            self.entries
                .retain(|entry| entry.run.situation.ready().is_some());
        }
        for entry in self
            .entries
            .iter_mut()
            .filter(|_| !self.held_back.is_empty())
        {
            if self.held_back.contains(&(
                entry.run.situation.checkout.clone(),
                entry.run.situation.version.clone(),
            )) {
                entry.group = Group::Blocked;
            }
        }
        // The sort is stable, so runs of the same second stay in the order of their ids.
        self.entries.sort_by_key(Entry::rank);
        self.troubles = checkouts.troubles();
        self.names_sites = checkouts.are_several();
        self.list();
    }

    /// The first gate that waits, other than this run's.
    pub fn next_waiting(&self, open: &RunKey) -> Option<&Entry> {
        let waiting = &self.entries[..self.waiting_count()];
        // From a gate that still waits it goes on round the list, so that every one is reached.
        let after = waiting
            .iter()
            .position(|entry| entry.run.key() == *open)
            .map_or(0, |at| at + 1);
        waiting[after..]
            .iter()
            .chain(&waiting[..after])
            .find(|entry| entry.run.key() != *open)
    }

    /// Returns the copy that is shown in place of `copy`, unless that is shown itself.
    pub fn stand_in_for(&self, copy: &Entry, facts: &CopyFacts) -> Option<&Entry> {
        let mut stand_in = None;
        for shown in &self.entries {
            if shown.run.situation.id != copy.run.situation.id
                || shown.site.origin != copy.site.origin
            {
                continue;
            }
            if shown.run.situation.checkout == copy.run.situation.checkout {
                return None;
            }
            if shown.run.situation.version == copy.run.situation.version
                || inbox::is_ahead(shown, copy, facts)
            {
                stand_in = stand_in.or(Some(shown));
            }
        }
        stand_in
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Makes the items from the entries, and finds the selection among them again.
    fn list(&mut self) {
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let shown: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| matches(entry, &filter, self.names_sites))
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
        if !self.troubles.is_empty() && filter.is_empty() {
            self.items.extend(self.items.first().map(|_| Item::Gap));
            self.items.push(Item::TroubleHeading(self.troubles.len()));
            self.items
                .extend(self.troubles.iter().cloned().map(Item::Trouble));
        }

        let found = match &self.selected {
            Some(selected) => self.position_of(selected),
            None => self.items.iter().position(Item::is_run),
        };
        self.select_at_or_after(found.unwrap_or(self.at));
    }

    /// A selection follows its run to the copy that is shown now.
    fn position_of(&self, selected: &Selected) -> Option<usize> {
        let same = self
            .items
            .iter()
            .position(|item| item.as_selected().as_ref() == Some(selected));
        let Selected::Run(key) = selected else {
            return same;
        };
        same.or_else(|| {
            self.items.iter().position(
                |item| matches!(item, Item::Run(entry) if entry.run.situation.id == key.id),
            )
        })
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

    pub fn select(&mut self, key: RunKey) {
        self.selected = Some(Selected::Run(key));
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

    /// The gates that the person has answered, and that wait in no other copy.
    pub fn sent_back(&self) -> Vec<(Checkout, RunId, Gate)> {
        let answered = self
            .entries
            .iter()
            .filter(|entry| matches!(entry.group, Group::SentBack | Group::Declined));
        let mut keys: Vec<_> = answered
            .filter_map(|entry| {
                Some((
                    entry.site.origin.clone(),
                    entry.run.id().clone(),
                    entry.run.situation.gate()?,
                ))
            })
            .collect();
        if !keys.is_empty() {
            let waiting = self.waiting();
            keys.retain(|key| !waiting.contains_key(key));
        }
        keys
    }

    /// The gates that wait for the person, by repository and run.
    pub fn waiting(&self) -> BTreeMap<(Checkout, RunId, Gate), Entry> {
        let mut waiting = BTreeMap::new();
        for entry in &self.entries[..self.waiting_count()] {
            if let Some(gate) = entry.run.situation.ready() {
                waiting.insert(
                    (entry.site.origin.clone(), entry.run.id().clone(), gate),
                    entry.clone(),
                );
            }
        }
        waiting
    }
}
