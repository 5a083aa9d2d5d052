//! Chooses which copies of a run the inbox shows.
//!
//! A copy is left out if another has the same files, or has gone on from the commit that holds
//! them. It stays if an agent, a decision or a note waits there.

use super::{Entry, Group};
use crate::{
    code::Lineage,
    model::{Checkout, FilesDigest, Purpose, RunKey},
    project::Run,
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// What Git has said about one version of a run in one checkout.
#[derive(Clone)]
pub struct GitFacts {
    pub version: FilesDigest,
    pub branch: Option<String>,
    pub lineage: Option<Arc<Lineage>>,
    pub has_code: bool,
}

/// A copy of which nothing is known counts as having gone its own way.
#[derive(Clone, Default)]
pub struct CopyFacts(pub BTreeMap<RunKey, GitFacts>);

impl CopyFacts {
    pub fn of(&self, entry: &Entry) -> Option<&GitFacts> {
        let facts = self.0.get(&entry.run.key())?;
        (facts.version == entry.run.situation.version && facts.branch == entry.site.branch)
            .then_some(facts)
    }
}

/// Groups the entries into the copies of each run of a repository, in the order of their ids.
pub fn by_run<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Vec<&'a Entry>> {
    let mut runs: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        let key = (entry.run.id(), &entry.site.origin);
        runs.entry(key).or_default().push(entry);
    }
    runs.into_values().collect()
}

/// Whether the choice among the copies of one run depends on Git.
pub fn needs_git(copies: &[&Entry]) -> bool {
    copies.len() > 1 && (differ(copies) || copies.iter().any(|copy| copy.binds_code()))
}

pub fn differ(copies: &[&Entry]) -> bool {
    let is_change =
        |pair: &[&Entry]| pair[0].run.situation.version != pair[1].run.situation.version;
    copies.windows(2).any(is_change)
}

/// Returns the entries to show, in the order of their ids.
pub fn without_copies<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    own: &Checkout,
    facts: &CopyFacts,
) -> Vec<Entry> {
    let mut shown = Vec::new();
    for mut copies in by_run(entries) {
        // The paths break a tie, so that the order in which the checkouts were read plays no part.
        copies.sort_by_key(|copy| &copy.run.situation.checkout);
        copies.sort_by_cached_key(|copy| Reverse(claim(copy, own, facts)));
        let traced: Vec<_> = copies.iter().filter_map(|it| trace(it, facts)).collect();
        let mut versions = BTreeSet::new();
        for copy in copies {
            let is_behind = trace(copy, facts)
                .is_some_and(|older| traced.iter().any(|&newer| has_gone_on(newer, older)));
            if copy.holds_something() {
                versions.insert(&copy.run.situation.version);
                shown.push(copy.clone());
            } else if !is_behind && versions.insert(&copy.run.situation.version) {
                shown.push(copy.clone());
            }
        }
    }
    shown
}

/// Whether `newer` has gone on from the commit that holds the files of `older`.
pub fn is_ahead(newer: &Entry, older: &Entry, facts: &CopyFacts) -> bool {
    match (trace(newer, facts), trace(older, facts)) {
        (Some(newer), Some(older)) => has_gone_on(newer, older),
        _ => false,
    }
}

type Traced<'a> = (&'a Run, &'a Lineage);

fn trace<'a>(copy: &'a Entry, facts: &'a CopyFacts) -> Option<Traced<'a>> {
    Some((&copy.run, facts.of(copy)?.lineage.as_deref()?))
}

fn has_gone_on((newer, ahead): Traced, (older, behind): Traced) -> bool {
    // Copies that differ only in their line ends contain each other.
    newer.situation.is_valid()
        && newer.situation.version != older.situation.version
        && behind.is_contained_in(ahead)
        && !ahead.is_contained_in(behind)
}

/// Says what counts among equal copies, the weightiest first.
fn claim(copy: &Entry, own: &Checkout, facts: &CopyFacts) -> [bool; 4] {
    [
        // A swarm's approval leaves its files as they are.
        copy.group == Group::Finished,
        facts.of(copy).is_some_and(|facts| facts.has_code),
        copy.holds_something(),
        copy.run.situation.checkout == *own,
    ]
}

impl Entry {
    pub fn binds_code(&self) -> bool {
        Purpose::Decide.binds_code(&self.run.situation)
    }

    /// Whether an agent, a decision or a note waits in this very checkout.
    pub fn holds_something(&self) -> bool {
        let is_answered = matches!(self.group, Group::SentBack | Group::Declined);
        self.is_awaited || is_answered || self.has_own_notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{demo, gate::Gate, locale::Locale, model::Situation, review::inbox::Overview};
    use std::time::SystemTime;

    #[test]
    fn a_copy_is_shown_if_it_differs_or_holds_something() {
        // Only a project can make a run, so the demo lends one.
        let folder = tempfile::tempdir().unwrap();
        let project = demo::create(folder.path(), &Locale::english(), SystemTime::now()).unwrap();
        let template = project.open(&demo::SHOWCASE.into(), &project.surroundings());
        let repository = Overview::empty(project.checkout());
        let copy = |checkout: &str, text| {
            let mut run = Run::clone(&template.listed);
            run.situation = Situation::example(Gate::Ur, &[("UR.md", text)]);
            run.situation.checkout = Checkout::new(checkout.as_ref());
            repository.entry(&Arc::new(run))
        };
        let own = Checkout::new("/own".as_ref());
        let shown = |copies: &[&Entry]| -> Vec<String> {
            let entries = without_copies(copies.iter().copied(), &own, &CopyFacts::default());
            let checkouts = entries.iter().map(|entry| &entry.run.situation.checkout);
            checkouts.map(|it| it.name().to_string()).collect()
        };

        let (a, mut b, mut here) = (copy("/a", "one"), copy("/b", "one"), copy("/own", "one"));
        assert_eq!(shown(&[&b, &a]), ["a"]);
        assert_eq!(shown(&[&a, &here, &b]), ["own"]);
        assert_eq!(shown(&[&copy("/a", "two"), &here]), ["own", "a"]);
        b.is_awaited = true;
        assert_eq!(shown(&[&a, &b, &here]), ["b"]);
        here.has_own_notes = true;
        assert_eq!(shown(&[&a, &b, &here]), ["own", "b"]);
    }
}
