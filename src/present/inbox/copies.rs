//! One run lies in many checkouts. These rules say which of its copies are shown.

use super::Entry;
use crate::{model::Checkout, present::card::Group, project::Run};
use std::cmp::Ordering;

/// The entries that no other copy of their run stands for, in the order of their ids.
pub fn without_copies<'a>(entries: impl Iterator<Item = &'a Entry>, own: &Checkout) -> Vec<Entry> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_by(|one, other| one.run.id.cmp(&other.run.id));

    let mut shown = Vec::new();
    for namesakes in entries.chunk_by(|one, next| one.run.id == next.run.id) {
        let shown_before = shown.len();
        for (at, entry) in namesakes.iter().enumerate() {
            let mut others = namesakes
                .iter()
                .enumerate()
                .filter(|(other_at, _)| *other_at != at);
            if !others.any(|(other_at, other)| other.stands_for(entry, own, other_at < at)) {
                shown.push(Entry::clone(entry));
            }
        }
        // Each stood for another, so none is known to be the furthest.
        if shown.len() == shown_before {
            shown.extend(namesakes.iter().copied().cloned());
        }
    }
    shown
}

impl Entry {
    /// A copy at which an agent waits is always shown, or that agent would wait for nobody.
    fn stands_for(&self, other: &Entry, own: &Checkout, wins_a_tie: bool) -> bool {
        if other.is_awaited || self.site.origin != other.site.origin {
            return false;
        }
        if self.run.version != other.run.version {
            return self.is_further_than(other);
        }
        match self.claim(own).cmp(&other.claim(own)) {
            Ordering::Equal => wins_a_tie,
            ordering => ordering.is_gt(),
        }
    }

    /// What counts among equal copies, the weightiest first.
    fn claim(&self, own: &Checkout) -> [bool; 5] {
        [
            // A swarm's approval leaves its files as they are.
            self.group == Group::Finished,
            self.is_awaited,
            matches!(self.group, Group::SentBack | Group::Declined),
            self.open_notes + self.drafts > 0,
            self.run.checkout == *own,
        ]
    }

    fn is_further_than(&self, other: &Entry) -> bool {
        let (run, earlier) = (&*self.run, &*other.run);
        if !run.is_valid() || !earlier.is_valid() || !has_approvals_of(run, earlier) {
            return false;
        }
        if progress(run) == progress(earlier) {
            return match (self.has_sent_back(earlier), other.has_sent_back(run)) {
                (true, false) => true,
                (false, true) => false,
                _ => self.is_edited() && !other.is_edited(),
            };
        }
        let is_ahead = progress(run)
            .iter()
            .zip(progress(earlier))
            .all(|(own, other)| *own >= other);
        let is_edited_since =
            other.is_edited() && earlier.sources.modified() > run.sources.modified();
        let has_gone_its_own_way = is_edited_since || other.has_sent_back_what_is_kept_in(run);
        is_ahead && !has_gone_its_own_way
    }

    /// Whether the person has turned down, in this checkout, the documents that `copy` has.
    fn has_sent_back(&self, copy: &Run) -> bool {
        let mut decisions = self.history.of(&copy.id);
        decisions.any(|decision| decision.sends_back() && copy.digests().eq(&decision.documents))
    }

    /// The person has answered the same text in two ways.
    fn has_sent_back_what_is_kept_in(&self, copy: &Run) -> bool {
        let Some(decision) = self.history.sent_back(&self.run) else {
            return false;
        };
        decision
            .documents
            .iter()
            .all(|(path, digest)| copy.sources.text_digest(path) == Some(digest))
    }

    /// Whether its files have been written since Git last committed or checked out there.
    fn is_edited(&self) -> bool {
        self.site.moved_at.is_some() && self.run.sources.modified() > self.site.moved_at
    }
}

fn progress(run: &Run) -> [u64; 3] {
    [
        run.revision.unwrap_or(0),
        run.approvals.len() as u64,
        run.is_finished().into(),
    ]
}

fn has_approvals_of(run: &Run, earlier: &Run) -> bool {
    let mut approvals = earlier.approvals.iter();
    approvals.all(|(gate, approval)| {
        run.approvals
            .get(gate)
            .is_some_and(|own| own.mark == approval.mark)
    })
}
