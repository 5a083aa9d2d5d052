//! The gates that the bell has rung for.

use crate::{
    gate::Gate,
    model::{Checkout, RunId},
    review::inbox::Entry,
};
use jiff::{SignedDuration, Timestamp};
use std::collections::BTreeMap;

/// A save that empties or removes a file first takes a gate away for a moment. It is no new one then.
const A_MOMENT: SignedDuration = SignedDuration::from_secs(10);

/// A gate is known by its repository, since the copy that is shown may change.
pub type GateKey = (Checkout, RunId, Gate);

/// The announced gates, each with the time at which it ceased to wait, if it has.
#[derive(Default)]
pub struct Announced(BTreeMap<GateKey, Option<Timestamp>>);

impl Announced {
    /// Returns those of the `waiting` gates that are new.
    pub fn take_news(
        &mut self,
        mut waiting: BTreeMap<GateKey, Entry>,
        now: Timestamp,
    ) -> BTreeMap<GateKey, Entry> {
        self.0.retain(|key, left| {
            let was_away_for_long = left.is_some_and(|left| now.duration_since(left) > A_MOMENT);
            *left = if waiting.contains_key(key) {
                None
            } else {
                left.or(Some(now))
            };
            !was_away_for_long
        });
        waiting.retain(|key, _| self.0.insert(key.clone(), None).is_none());
        waiting
    }

    /// The agent's next version of these is news, however soon it comes.
    pub fn forget_answered(&mut self, sent_back: Vec<GateKey>) {
        for key in sent_back {
            self.0.remove(&key);
        }
    }
}
