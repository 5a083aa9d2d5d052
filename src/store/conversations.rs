//! What each agent conversation has been told, and which run is whose.

use super::{Store, Stored, file_name};
use crate::{
    base::{Phrase, files},
    model::{RunId, Situation},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    time::Duration,
};
use uuid::Uuid;

const CLAIMS: &str = "claims.json";
/// Hosts do not say when a conversation has ended, so a claim lapses after this much silence.
const CLAIM_TIME: SignedDuration = SignedDuration::from_hours(4);
const MEMORY: Duration = Duration::from_secs(60 * 24 * 3600);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    /// For each run, the decision up to which there is nothing more to tell.
    pub heard: BTreeMap<RunId, Uuid>,
    /// The journal's length when nothing in it was left to tell.
    pub caught_up_at: u64,
    /// The lessons it has been given, each with the run and gate.
    pub taught: BTreeSet<String>,
    /// Stands for the playbook and the newest runs as they were when lessons were last chosen.
    pub looked_at: String,
    /// The last prompt, kept only for judging lessons.
    pub prompt: Option<String>,
}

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
struct Claims {
    runs: BTreeMap<RunId, Claim>,
}

fn conversation_file(id: &str) -> String {
    format!("conversations/{}.json", file_name(id))
}

fn documents(run: &Situation) -> String {
    files::digest(
        run.digests()
            .flat_map(|(path, digest)| [&**path, &**digest]),
    )
}

impl Stored for Conversation {
    const VERSION: u32 = 1;
}

impl Stored for Claims {
    const VERSION: u32 = 1;
}

impl Store {
    /// One that cannot be read starts afresh, and may hear a standing decision again.
    pub fn conversation(&self, id: &str) -> Conversation {
        self.load(&conversation_file(id))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    pub fn save_conversation(&self, id: &str, conversation: &Conversation) -> Result<(), Phrase> {
        self.save(&conversation_file(id), conversation)
    }

    pub fn forget_old_conversations(&self) {
        for name in self.list("conversations") {
            let modified = fs::metadata(self.folder.join(&name)).and_then(|file| file.modified());
            if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > MEMORY)) {
                let _ = self.remove(&name);
            }
        }
    }

    /// `change` says whether it has changed anything. The result says whether that is on disk.
    fn change_claims(&self, change: impl FnOnce(&mut BTreeMap<RunId, Claim>) -> bool) -> bool {
        let Ok(_turn) = self.lock("claims") else {
            return false;
        };
        let mut claims: Claims = self.load(CLAIMS).ok().flatten().unwrap_or_default();
        claims
            .runs
            .retain(|_, claim| Timestamp::now().duration_since(claim.at) < CLAIM_TIME);
        change(&mut claims.runs) && self.save(CLAIMS, &claims).is_ok()
    }

    /// Makes the run this conversation's, unless it is another's. A run passes to an heir once its documents have
    /// changed while its owner was at rest: then the heir has taken up the work.
    pub fn claim(&self, conversation: &str, run: &Situation, activity: Activity) -> bool {
        self.change_claims(|claims| {
            let now = documents(run);
            let free = claims.get(&run.id).is_none_or(|claim| {
                claim.conversation == conversation
                    || (claim.heirs.contains(conversation)
                        && claim.left.as_ref().is_some_and(|left| *left != now))
            });
            if free {
                let claim = Claim {
                    conversation: conversation.to_owned(),
                    at: Timestamp::now(),
                    left: (activity == Activity::AtRest).then_some(now),
                    heirs: BTreeSet::new(),
                };
                claims.insert(run.id.clone(), claim);
            }
            free
        })
    }

    /// The runs that a conversation has claimed.
    pub fn claimed(&self, conversation: &str) -> Vec<RunId> {
        let claims: Claims = self.load(CLAIMS).ok().flatten().unwrap_or_default();
        claims
            .runs
            .into_iter()
            .filter(|(_, claim)| claim.conversation == conversation)
            .map(|(id, _)| id)
            .collect()
    }

    /// The conversation is at work, so changes to its runs are its own. It becomes an heir to the resting runs of
    /// others for which it `may_inherit`.
    pub fn renew_claims(&self, conversation: &str, may_inherit: impl Fn(&RunId) -> bool) {
        if !self.folder.join(CLAIMS).exists() {
            return;
        }
        self.change_claims(|claims| {
            let mut changed = false;
            for (run_id, claim) in claims {
                if claim.conversation == conversation {
                    (claim.at, claim.left, changed) = (Timestamp::now(), None, true);
                } else if claim.left.is_some() && may_inherit(run_id) {
                    changed |= claim.heirs.insert(conversation.to_owned());
                }
            }
            changed
        });
    }
}
