//! Which run belongs to which agent conversation: to the one that last stopped at it or named it, until
//! that ends. One that is waiting keeps it.

use super::{Store, Stored};
use crate::{
    base::{Phrase, ancestry::Process},
    model::RunId,
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const FILE: &str = "claims.json";
const LOCK: &str = "claims";
/// How much silence counts as a conversation's end, which hosts do not always announce.
const CLAIM_TIME: SignedDuration = SignedDuration::from_hours(4);

pub struct Claimant<'a> {
    pub conversation: &'a str,
    /// The host's, if it is known.
    pub process: Option<Process>,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    conversation: String,
    at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    process: Option<Process>,
    /// The id of the hook's process. The conversation waits for as long as that holds a presence at the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waits_in: Option<u32>,
}

impl Claim {
    fn has_ended(&self) -> bool {
        Timestamp::now().duration_since(self.at) >= CLAIM_TIME
            || self.process.as_ref().is_some_and(Process::has_ended)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Claims {
    runs: BTreeMap<RunId, Claim>,
}

impl Stored for Claims {
    const VERSION: u32 = 1;
}

impl Store {
    /// The hook goes on without claims that cannot be read. The card tells of them, and the next
    /// claim sets them aside.
    fn claims(&self) -> Claims {
        self.load_readable(FILE).unwrap_or_default()
    }

    /// Makes the run this conversation's unless another waits at it, and says whether it is.
    pub fn claim(&self, claimant: &Claimant, run_id: &RunId) -> Result<bool, Phrase> {
        let _turn = self.lock(LOCK)?;
        let mut claims = self.claims();
        if let Some(held) = claims.runs.get(run_id)
            && held.conversation != claimant.conversation
            && let Some(pid) = held.waits_in
            && self.is_awaited_by(run_id, pid)
        {
            return Ok(false);
        }
        let claim = Claim {
            conversation: claimant.conversation.to_owned(),
            process: claimant.process.clone(),
            waits_in: Some(std::process::id()),
            at: Timestamp::now(),
        };
        claims.runs.insert(run_id.clone(), claim);
        self.save(FILE, &claims)?;
        Ok(true)
    }

    /// The runs that belong to other conversations.
    pub fn runs_of_others(&self, conversation: &str) -> BTreeSet<RunId> {
        let mut claims = self.claims().runs;
        claims.retain(|_, claim| claim.conversation != conversation && !claim.has_ended());
        claims.into_keys().collect()
    }

    /// The runs that a conversation has claimed.
    pub fn claimed(&self, conversation: &str) -> BTreeSet<RunId> {
        let mut claims = self.claims().runs;
        claims.retain(|_, claim| claim.conversation == conversation);
        claims.into_keys().collect()
    }

    /// Releases the claims of a conversation that is over.
    pub fn end_claims(&self, conversation: &str) -> Result<(), Phrase> {
        self.change_claims(conversation, |_| false)
    }

    /// Renews the claims of a conversation that has just been active.
    pub fn renew_claims(&self, claimant: &Claimant) -> Result<(), Phrase> {
        self.change_claims(claimant.conversation, |claim| {
            claim.at = Timestamp::now();
            claim.process.clone_from(&claimant.process);
            true
        })
    }

    /// Gives `change` each claim of the conversation, and keeps those for which it says so.
    fn change_claims(
        &self,
        conversation: &str,
        change: impl Fn(&mut Claim) -> bool,
    ) -> Result<(), Phrase> {
        if self.claimed(conversation).is_empty() {
            return Ok(());
        }
        let _turn = self.lock(LOCK)?;
        let mut claims = self.claims();
        claims
            .runs
            .retain(|_, claim| claim.conversation != conversation || change(claim));
        self.save(FILE, &claims)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Checkout;

    #[test]
    fn a_run_belongs_to_its_last_claimant_unless_another_waits_at_it() {
        for (first_waits, second, owner) in [
            (false, "two", "two"),
            (true, "two", "one"),
            (true, "one", "one"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::new(folder.path(), &Checkout::new("/shop".as_ref()));
            let run = RunId::from("export");
            let claim = |conversation| {
                store.claim(
                    &Claimant {
                        conversation,
                        process: None,
                    },
                    &run,
                )
            };
            assert_eq!(claim("one"), Ok(true));
            let _presence = first_waits.then(|| store.await_run(&run, None));
            assert_eq!(claim(second), Ok(second == owner));
            assert!(store.claimed(owner).contains(&run));
            assert!(store.runs_of_others(owner).is_empty());
            assert!(store.runs_of_others("three").contains(&run));
            store.end_claims(owner).unwrap();
            assert!(store.runs_of_others("three").is_empty());
        }
    }
}
