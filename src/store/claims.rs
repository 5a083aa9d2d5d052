//! Which run belongs to which agent conversation.

use super::{Store, Stored};
use crate::{
    base::{Phrase, files},
    model::{RunId, Situation},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const FILE: &str = "claims.json";
const LOCK: &str = "claims";
/// Hosts do not say when a conversation has ended, so a claim lapses after this much silence.
const CLAIM_TIME: SignedDuration = SignedDuration::from_hours(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    WorksOrWaits,
    AtRest,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    conversation: String,
    at: Timestamp,
    /// The run's documents when its conversation came to rest; `None` while it works or waits.
    left: Option<String>,
    /// The conversations that have begun, or been asked about the run, since then.
    heirs: BTreeSet<String>,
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

    /// Makes the run this conversation's, and says whether it is. It is not if it is another's.
    pub fn claim(
        &self,
        conversation: &str,
        run: &Situation,
        activity: Activity,
    ) -> Result<bool, Phrase> {
        let _turn = self.lock(LOCK)?;
        let mut claims = self.unlapsed_claims();
        let documents = documents(run);
        if let Some(held) = claims.runs.get(&run.id)
            && !held.yields_to(conversation, &documents)
        {
            return Ok(false);
        }
        let claim = Claim {
            conversation: conversation.to_owned(),
            at: Timestamp::now(),
            left: (activity == Activity::AtRest).then_some(documents),
            heirs: BTreeSet::new(),
        };
        claims.runs.insert(run.id.clone(), claim);
        self.save(FILE, &claims)?;
        Ok(true)
    }

    /// Whether the run is another conversation's, and this one is no heir to it.
    pub fn is_anothers(&self, conversation: &str, run_id: &RunId) -> bool {
        match self.unlapsed_claims().runs.get(run_id) {
            Some(claim) => {
                claim.conversation != conversation && !claim.heirs.contains(conversation)
            }
            None => false,
        }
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
        conversation: &str,
        may_inherit: impl Fn(&RunId) -> bool,
    ) -> Result<(), Phrase> {
        if !self.folder.join(FILE).exists() {
            return Ok(());
        }
        let _turn = self.lock(LOCK)?;
        let mut claims = self.unlapsed_claims();
        let mut changed = false;
        for (run_id, claim) in &mut claims.runs {
            if claim.conversation == conversation {
                claim.at = Timestamp::now();
                claim.left = None;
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
