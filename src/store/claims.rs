//! Which run belongs to which agent conversation.

use super::{Store, Stored};
use crate::{
    base::{Phrase, ancestry::Process, files},
    model::{RunId, Situation},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const FILE: &str = "claims.json";
const LOCK: &str = "claims";
/// Hosts do not always say when a conversation has ended, so a claim also lapses after this much silence.
const CLAIM_TIME: SignedDuration = SignedDuration::from_hours(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Works,
    /// In a hook that holds a sign of it. The claim ends if the sign does.
    Waits,
    AtRest,
}

pub struct Claimant<'a> {
    pub conversation: &'a str,
    /// The host's, if it is known.
    pub process: Option<Process>,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    conversation: String,
    at: Timestamp,
    /// The run's documents when its conversation came to rest; `None` while it works or waits.
    left: Option<String>,
    /// The conversations that have begun, or been asked about the run, since then.
    heirs: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    process: Option<Process>,
    /// The process id of the hook in which it waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waits_in: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Claims {
    runs: BTreeMap<RunId, Claim>,
}

impl Stored for Claims {
    const VERSION: u32 = 1;
}

impl Claim {
    /// A run passes to an heir once its documents have changed while its owner was at rest: then
    /// the heir has taken up the work.
    fn yields_to(&self, conversation: &str, documents: &str) -> bool {
        if self.conversation == conversation {
            return true;
        }
        match &self.left {
            Some(left) => left != documents && self.heirs.contains(conversation),
            None => false,
        }
    }
}

/// One digest for all documents of a run.
fn documents(run: &Situation) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for (path, digest) in run.digests() {
        parts.push(path);
        parts.push(digest);
    }
    files::digest(parts)
}

impl Store {
    /// The hook goes on without claims that cannot be read. The card tells of them, and the next
    /// claim sets them aside.
    fn claims(&self) -> Claims {
        match self.load(FILE) {
            Ok(Some(claims)) => claims,
            Ok(None) | Err(_) => Claims::default(),
        }
    }

    fn unlapsed_claims(&self) -> Claims {
        let mut claims = self.claims();
        let now = Timestamp::now();
        claims
            .runs
            .retain(|_, claim| now.duration_since(claim.at) < CLAIM_TIME);
        claims
    }

    /// Its host has ended, or has ended the hook while that waited. It binds nobody else, but its
    /// conversation can take it up again.
    fn is_abandoned(&self, run_id: &RunId, claim: &Claim) -> bool {
        claim.process.as_ref().is_some_and(Process::has_ended)
            || claim
                .waits_in
                .is_some_and(|pid| !self.is_awaited_by(run_id, pid))
    }

    /// Makes the run this conversation's, and says whether it is. It is not if it is another's.
    pub fn claim(
        &self,
        claimant: &Claimant,
        run: &Situation,
        activity: Activity,
    ) -> Result<bool, Phrase> {
        let _turn = self.lock(LOCK)?;
        let mut claims = self.unlapsed_claims();
        let documents = documents(run);
        if let Some(held) = claims.runs.get(&run.id)
            && !held.yields_to(claimant.conversation, &documents)
            && !self.is_abandoned(&run.id, held)
        {
            return Ok(false);
        }
        let claim = Claim {
            conversation: claimant.conversation.to_owned(),
            process: claimant.process.clone(),
            waits_in: (activity == Activity::Waits).then(std::process::id),
            at: Timestamp::now(),
            left: (activity == Activity::AtRest).then_some(documents),
            heirs: BTreeSet::new(),
        };
        claims.runs.insert(run.id.clone(), claim);
        self.save(FILE, &claims)?;
        Ok(true)
    }

    /// The runs of other conversations to which this one is no heir.
    pub fn runs_of_others(&self, conversation: &str) -> BTreeSet<RunId> {
        let mut claims = self.unlapsed_claims().runs;
        claims.retain(|run_id, claim| {
            claim.conversation != conversation
                && !claim.heirs.contains(conversation)
                && !self.is_abandoned(run_id, claim)
        });
        claims.into_keys().collect()
    }

    /// The conversation is over.
    pub fn end_claims(&self, conversation: &str) -> Result<(), Phrase> {
        if self.claimed(conversation).is_empty() {
            return Ok(());
        }
        let _turn = self.lock(LOCK)?;
        let mut claims = self.unlapsed_claims();
        claims
            .runs
            .retain(|_, claim| claim.conversation != conversation);
        self.save(FILE, &claims)
    }

    /// The runs that a conversation has claimed.
    pub fn claimed(&self, conversation: &str) -> Vec<RunId> {
        let mut ids = Vec::new();
        for (id, claim) in self.claims().runs {
            if claim.conversation == conversation {
                ids.push(id);
            }
        }
        ids
    }

    /// The conversation is at work, so changes to its runs are its own. It becomes an heir to the resting runs of
    /// others for which it `may_inherit`.
    pub fn renew_claims(
        &self,
        claimant: &Claimant,
        may_inherit: impl Fn(&RunId) -> bool,
    ) -> Result<(), Phrase> {
        if !self.folder.join(FILE).exists() {
            return Ok(());
        }
        let _turn = self.lock(LOCK)?;
        let mut claims = self.unlapsed_claims();
        let (conversation, mut changed) = (claimant.conversation, false);
        for (run_id, claim) in &mut claims.runs {
            if claim.conversation == conversation {
                claim.at = Timestamp::now();
                (claim.left, claim.waits_in) = (None, None);
                claim.process.clone_from(&claimant.process);
                changed = true;
            } else if claim.left.is_some() && may_inherit(run_id) {
                changed |= claim.heirs.insert(conversation.to_owned());
            }
        }
        if changed {
            self.save(FILE, &claims)?;
        }
        Ok(())
    }
}
