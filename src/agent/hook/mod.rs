//! One reply to one event of an agent's host. How a host spells events and replies is in
//! [`super::host`].

mod candidate;
mod listen;
mod news;
mod stop;
mod teach;

use super::{
    GateResult, Unheard,
    host::{Channel, Event, EventKind, Host, Protocol, Reply, host_process},
    nudge::{self, Prompt},
};
use crate::{
    base::{Phrase, output},
    model::{Decision, Hearing, History, RunId, RunKind, Situation},
    project::Run,
    review::Observer,
    store::{Claimant, Conversation},
};
use jiff::{SignedDuration, Timestamp};
use std::{collections::BTreeSet, path::PathBuf, time::Duration};
use tracing::info;

/// How long a decision on a finished run is news. Nothing in a swarm's folder shows that it has been acted on.
const NEWS_OF_FINISHED_RUNS: SignedDuration = SignedDuration::from_hours(24);

/// Whether finished exchanges are judged for lessons, and by what.
#[derive(PartialEq, Eq)]
pub enum Learning {
    Off,
    ByRules,
    ByJudge(PathBuf),
}

pub struct Hook<'a> {
    pub observer: &'a Observer<'a>,
    pub event: &'a Event,
    /// The host, or `None` if neither the event nor the hook's line tells.
    pub host: Option<Host>,
    /// The run that `AGDF_RUN_ID` or an option names.
    pub named_run: Option<&'a RunId>,
    pub nudge: bool,
    pub learning: Learning,
    /// How long a Stop may wait for a decision.
    pub wait_limit: Duration,
    /// Tells the person what has begun to wait in a run, if they have a command for that.
    pub notify: &'a dyn Fn(&Situation) -> Result<(), Phrase>,
    /// Receives whatever goes wrong. The hook carries on as far as it can.
    pub report: &'a dyn Fn(Phrase),
}

/// The parts of a reply, and the notes that the agent has heard once it is out.
#[derive(Default)]
struct Told {
    parts: Vec<String>,
    hearings: Vec<Hearing>,
}

impl Hook<'_> {
    /// Returns the reply to the event, or `None` if there is nothing concrete to say.
    pub fn reply(&self) -> Option<Reply> {
        let kind = self.event.kind()?;
        self.note_that_it_ran();
        if self.event.is_a_subagents() {
            info!("silent: the event is a subagent's");
            return None;
        }
        if self.conversation_id().is_none() {
            info!("silent about runs: no project here, or no conversation id");
        }
        if kind == EventKind::SessionEnd {
            self.or_report(self.observer.store.end_claims(self.conversation_id()?));
            return None;
        }
        if kind == EventKind::Stop {
            let reason = self.reason_to_continue(self.conversation_id()?)?;
            return Some(Reply::Continue { reason });
        }
        let mut parts = Vec::new();
        if let Some(conversation_id) = self.conversation_id() {
            parts.extend(self.news(conversation_id, kind));
        }
        if self.nudge && kind == EventKind::Prompt {
            parts.extend(self.nudge_line().inspect(|_| info!("speaks: the nudge")));
        }
        if parts.is_empty() {
            info!("silent: nothing to tell");
            return None;
        }

        let text = parts.join("\n");
        Some(Reply::Context { kind, text })
    }

    fn protocol(&self) -> &'static dyn Protocol {
        Host::protocol(self.host)
    }

    fn channel(&self) -> Channel {
        self.protocol()
            .channel(self.event.kind().unwrap_or(EventKind::Prompt))
    }

    /// Records for `doctor` that the hook ran, because hosts skip a hook that they do not trust without a word.
    fn note_that_it_ran(&self) {
        if let (Some(host), Some(_)) = (self.host, self.conversation_id()) {
            self.or_report(self.observer.store.note_hook_run(host.adapter().id()));
        }
    }

    fn claimant<'c>(&self, conversation: &'c str) -> Claimant<'c> {
        Claimant {
            conversation,
            process: self.host.and_then(host_process),
        }
    }

    /// Returns the conversation's id. It is `None` outside a project, where nothing is remembered about a
    /// conversation.
    fn conversation_id(&self) -> Option<&str> {
        if self.observer.project.require().is_err() {
            return None;
        }
        self.event.conversation_id()
    }

    fn nudge_line(&self) -> Option<String> {
        let prompt = Prompt {
            text: self.event.prompt()?,
            folder: self.event.folder(),
            platform: self.event.platform(),
        };
        // Most prompts call for none. `hook explain` says why.
        nudge::nudge(self.observer, &prompt, self.named_run)
            .line
            .ok()
    }

    /// Lets `tell` choose the parts of a reply from what the conversation has heard, and note them there.
    ///
    /// What cannot be remembered as told is not told, or it would be told for ever.
    fn tell_once(
        &self,
        conversation_id: &str,
        tell: impl FnOnce(&mut Conversation) -> Told,
    ) -> Vec<String> {
        // The host has gone, so nobody would hear it.
        if output::has_lost_its_reader() {
            return Vec::new();
        }
        let store = &self.observer.store;
        // Without its turn, the worst that can happen is that something is told twice.
        let _turn = self.or_report(store.lock_conversations());
        let before = store.conversation(conversation_id);
        let mut conversation = before.clone();
        let told = tell(&mut conversation);
        if conversation != before
            && let Err(problem) = store.save_conversation(conversation_id, &conversation)
        {
            (self.report)(problem);
            return Vec::new();
        }
        for hearing in &told.hearings {
            if self.or_report(store.mark_heard(hearing)).is_none() && conversation == before {
                return Vec::new();
            }
        }
        told.parts
    }

    fn run_ids(&self) -> Vec<RunId> {
        self.or_report(self.observer.project.ids())
            .unwrap_or_default()
    }

    /// Renews the conversation's claims, and adds the runs that a prompt or a last message names. Returns those.
    fn claim_runs_named_in(&self, conversation_id: &str, text: Option<&str>) -> Vec<RunId> {
        let (store, claimant) = (&self.observer.store, self.claimant(conversation_id));
        self.or_report(store.renew_claims(&claimant));
        let Some(text) = text else {
            return Vec::new();
        };
        let named = self.runs_named_in(&words(text));
        for run_id in &named {
            self.or_report(store.claim(&claimant, run_id));
        }
        named
    }

    /// The run that `AGDF_RUN_ID` names, else those whose ids are among these words; and such swarms.
    fn runs_named_in(&self, words: &BTreeSet<&str>) -> Vec<RunId> {
        let mut named = self.run_ids();
        named.retain(|id| {
            self.named_run == Some(id) || (self.may_concern(id) && words.contains(id.name()))
        });
        named
    }

    /// Whether the hook may speak of this run. `AGDF_RUN_ID` rules out only AGDF's other runs.
    fn may_concern(&self, id: &RunId) -> bool {
        id.kind() != RunKind::Agdf || self.named_run.is_none_or(|named| named == id)
    }

    fn or_report<T>(&self, result: Result<T, Phrase>) -> Option<T> {
        result.map_err(self.report).ok()
    }

    /// A line of the journal that cannot be read may be a decision that the agent will not hear.
    fn report_damage(&self, history: &History) {
        if let Some(problem) = &history.problem {
            (self.report)(problem.clone());
        }
    }
}

/// The decisions on a run that still apply and that the conversation has not heard.
fn unheard_result(history: &History, run: &Run, conversation: &Conversation) -> Option<GateResult> {
    let standing = history.standing(&run.situation);
    let standing: BTreeSet<_> = standing.iter().map(|decision| decision.id).collect();
    let mut unheard = Vec::new();
    for decision in history.since(run.id(), conversation.heard.get(run.id()).copied()) {
        let is_old = run.situation.is_finished() && !is_fresh(decision);
        if standing.contains(&decision.id) && !is_old {
            unheard.push(decision);
        }
    }
    GateResult::of(run, &unheard)
}

fn is_fresh(decision: &Decision) -> bool {
    Timestamp::now().duration_since(decision.at) < NEWS_OF_FINISHED_RUNS
}

/// The words of a text that could be the id of a run.
fn words(text: &str) -> BTreeSet<&str> {
    const MARKS_IN_IDS: [char; 3] = ['.', '_', '-'];
    let mut words = BTreeSet::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && !MARKS_IN_IDS.contains(&c)) {
        words.insert(word);
        // The same marks end a sentence or stress a word.
        words.insert(word.trim_matches(MARKS_IN_IDS));
    }
    words
}

/// Returns what a conversation has yet to hear about a run.
fn unheard(history: &History, run: &Run, conversation: &Conversation) -> Option<Unheard> {
    match unheard_result(history, run, conversation) {
        Some(result) => Some(Unheard::Result(Box::new(result))),
        None => Unheard::notes(history, run),
    }
}
