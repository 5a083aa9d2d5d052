//! When the agent stops at a gate: waits for the decision, and sets the agent to work on it.

use super::{
    Hook, Told, Unheard,
    listen::{Replies, match_replies},
    words,
};
use crate::{
    agent::{
        wait::{Baseline, Wait, WakesFor, WithoutConsole},
        wording,
    },
    base::{output, say},
    gate::{APPROVAL_PREFIX, Outcome},
    model::{RunId, Situation},
    present::message::Message,
    project::{Catalog, Run},
    review::{About, Observer},
    store::{Continued, Conversation, Presence},
};
use std::collections::BTreeSet;
use tracing::info;

/// The digits of a UUID.
const SHORTEST_REVISION_ID: usize = 32;

impl Hook<'_> {
    /// Returns why the agent is to continue. `None` lets the agent stop.
    pub(super) fn reason_to_continue(&self, conversation_id: &str) -> Option<String> {
        let message = self.protocol().last_message(self.event);
        self.keep_candidate(conversation_id, &message);
        let store = &self.observer.store;
        let conversation = store.conversation(conversation_id);
        if let Some(unheard) = self.await_result(conversation_id, &conversation, &message)
            && calls_for_work(&unheard)
        {
            let parts = self.tell_once(conversation_id, |conversation| {
                self.tell(&unheard, conversation)
            });
            if !parts.is_empty() {
                info!("speaks: the agent continues");
                return Some(parts.join("\n"));
            }
        }
        self.expect_no_reply(conversation_id, &conversation);
        if output::has_lost_its_reader() {
            self.or_report(store.end_claims(conversation_id));
        }
        None
    }

    /// Notes that the agent has had its say on the run for which it was continued, so that its next stop
    /// may be about another.
    fn expect_no_reply(&self, conversation_id: &str, at_start: &Conversation) {
        if !at_start
            .continued
            .as_ref()
            .is_some_and(|it| it.expects_reply)
        {
            return;
        }
        self.tell_once(conversation_id, |conversation| {
            // Another call of the hook may have continued the agent in the meantime.
            if conversation.continuations == at_start.continuations
                && let Some(continued) = &mut conversation.continued
            {
                continued.expects_reply = false;
            }
            Told::default()
        });
    }

    /// Words what is unheard and notes it as heard. The result is empty if another call of the hook has told
    /// it in the meantime.
    fn tell(&self, unheard: &Unheard, conversation: &mut Conversation) -> Told {
        let delivery = unheard.delivery(self.observer);
        let is_told_already = match unheard {
            Unheard::Result(result) => result.decision_id.is_some_and(|id| {
                conversation.heard.insert(result.run.id().clone(), id) == Some(id)
            }),
            Unheard::Notes(run, _) => {
                if let Some(last) = delivery.last_decision_id() {
                    conversation.heard.insert(run.id().clone(), last);
                }
                delivery.notes.is_empty()
            }
        };
        if is_told_already {
            return Told::default();
        }
        conversation.continuations = conversation.continuations.saturating_add(1);
        let opening = match unheard {
            Unheard::Result(_) => say!("hook-continue"),
            Unheard::Notes(..) => say!("hook-continue-notes"),
        };
        let (channel, locale) = (self.channel(), self.observer.locale);
        let fitted = wording::fitted(&Message::of(&delivery), channel, locale);
        let text = wording::decisions(&opening, &[fitted.text], channel, locale);
        let mut parts = vec![text];
        let project = &self.observer.project;
        let run = project.open(delivery.run.id(), &project.surroundings());
        parts.extend(self.lessons_after_decision(&run, conversation));
        if !fitted.notes.is_empty() {
            conversation.told_notes_of = [run.id().clone()].into();
        }
        conversation.continued = Some(Continued {
            unchanged: unchanged_continuations(conversation, run.situation()) + 1,
            run: run.id().clone(),
            version: run.situation().version.clone(),
            expects_reply: !matches!(delivery.about, About::Answer(_, Outcome::Approve)),
        });
        let hearings = delivery.hearing(&fitted.notes).into_iter().collect();
        Told { parts, hearings }
    }

    /// Listens to the agent's last message, and returns the result at the gate for which it has stopped.
    fn await_result(
        &self,
        conversation_id: &str,
        conversation: &Conversation,
        message: &str,
    ) -> Option<Unheard> {
        let Observer { project, store, .. } = self.observer;
        let (run_ids, mut replies) = self.runs_spoken_of(conversation_id, conversation, message);
        if run_ids.is_empty() {
            info!("silent: the last message names no run");
            return None;
        }
        let baseline = Baseline::now(self.observer);
        self.report_damage(&baseline.history);
        let surroundings = project.surroundings();
        let runs: Vec<_> = run_ids
            .iter()
            .map(|id| project.open(id, &surroundings))
            .collect();

        let mut at_gate = Vec::new();
        for run in &runs {
            self.or_report(self.observer.note_start(run.situation()));
            // The person may have been quicker than the agent's last message.
            let early_result = super::unheard(&baseline.history, &run.listed, conversation);
            if early_result.is_some() || run.situation().ready().is_some() {
                at_gate.push((run, early_result));
            }
        }
        // With several, there is no telling which one is meant.
        if at_gate.len() != 1 {
            info!(named = ?run_ids, at_gate = at_gate.len(), "silent: not one run at a gate");
            at_gate.clear();
        }
        // The presence comes first, so that no card says that the agent has stopped waiting.
        let presence = at_gate.first().and_then(|(run, _)| {
            self.begin_to_wait(conversation_id, conversation, run.situation())
        });
        let anothers = store.runs_of_others(conversation_id);
        for run in runs.iter().filter(|run| !anothers.contains(run.id())) {
            let replies = replies.remove(run.id()).unwrap_or_default();
            self.listen(run.situation(), message, replies, conversation);
        }

        let (_presence, (run, early_result)) = presence.zip(at_gate.pop())?;
        if !store.is_attended() {
            info!(run = %run.id(), "silent: no console is open");
            return None;
        }
        early_result.or_else(|| self.wait_at_gate(&run.listed, &baseline))
    }

    /// Returns the runs that the agent's last message is about, and its replies to their notes.
    ///
    /// Those are the run for which the hook has continued it and the runs whose notes it replies to.
    /// Without any, they are the runs that it names.
    fn runs_spoken_of(
        &self,
        conversation_id: &str,
        conversation: &Conversation,
        message: &str,
    ) -> (Vec<RunId>, Replies) {
        let store = self.observer.store;
        let named = self.claim_runs_named_in(conversation_id, Some(message));
        let named = self.identified_runs(conversation_id, message, named);
        let mut candidates = conversation.told_notes_of.clone();
        candidates.extend(named.iter().cloned());
        let continued = conversation
            .continued
            .as_ref()
            .filter(|it| it.expects_reply);
        let mut own: BTreeSet<RunId> = continued.iter().map(|it| it.run.clone()).collect();
        if candidates.is_empty() && own.is_empty() {
            return Default::default();
        }
        let anothers = store.runs_of_others(conversation_id);
        let candidates: Vec<_> = candidates.difference(&anothers).cloned().collect();
        let replies = match_replies(message, &candidates, &named, &store.history());
        own.extend(replies.keys().cloned());
        own.retain(|id| !anothers.contains(id));
        let run_ids = if own.is_empty() {
            named
        } else {
            own.into_iter().collect()
        };
        (run_ids, replies)
    }

    /// Claims the run and shows that an agent waits at it, unless this conversation may not wait.
    fn begin_to_wait(
        &self,
        conversation_id: &str,
        conversation: &Conversation,
        run: &Situation,
    ) -> Option<Presence> {
        let (store, protocol) = (self.observer.store, self.protocol());
        let is_own = self.or_report(store.claim(&self.claimant(conversation_id), &run.id))?;
        let is_turn_over = conversation.continuations >= protocol.max_continuations()
            || unchanged_continuations(conversation, run) >= protocol.max_idle_continuations();
        if !is_own || is_turn_over {
            info!(run = %run.id, is_own, is_turn_over, "silent: may not wait");
            return None;
        }
        let presence = store.await_run(&run.id, self.host.map(|host| host.adapter().name()));
        // Another conversation may have claimed the run just before the presence was taken.
        if !store.claimed(conversation_id).contains(&run.id) {
            info!(run = %run.id, "silent: the run is another conversation's");
            return None;
        }
        presence
    }

    fn wait_at_gate(&self, run: &Run, baseline: &Baseline) -> Option<Unheard> {
        // A decline stands, and so does a revise that this conversation is not to hear.
        let history = self.observer.store.history();
        let sent_back = history.sent_back(&run.situation);
        if sent_back.is_some_and(|it| Some(it.id) == baseline.history.last_decision_id(run.id())) {
            info!(run = %run.id(), "silent: it has been sent back");
            return None;
        }
        let wait = Wait {
            observer: self.observer,
            baseline,
            run,
            gate: run.situation.ready()?,
            limit: Some(self.wait_limit),
            without_console: WithoutConsole::Cancel,
            wakes_for: WakesFor::AllNotes,
        };
        info!(run = %run.id(), gate = %wait.gate, limit = ?self.wait_limit, "waits");
        let result = wait.until_decided();
        match &result {
            Some(Unheard::Result(result)) => info!(outcome = ?result.outcome, "has waited"),
            Some(Unheard::Notes(..)) => info!("has waited for notes"),
            None => info!("silent: the run has left its gate"),
        }
        result
    }

    /// Returns the named run, and those that the agent's last message names: by their ids, or else by a
    /// revision id, or else by asking for the one approval that a free run waits for.
    fn identified_runs(
        &self,
        conversation_id: &str,
        message: &str,
        mut identified: Vec<RunId>,
    ) -> Vec<RunId> {
        let words = words(message);
        // Most messages have neither, and are spared the reading of all runs.
        let may_name_one = message.contains(APPROVAL_PREFIX)
            || words.iter().any(|word| word.len() >= SHORTEST_REVISION_ID);
        if !identified.is_empty() || self.named_run.is_some() || !may_name_one {
            return identified;
        }
        let Some(catalog) = self.or_report(Catalog::read(self.observer.project)) else {
            return Vec::new();
        };
        let lower_case = message.to_lowercase();
        let by_revision = catalog.runs().filter(|run| {
            run.situation.revision_id.len() >= SHORTEST_REVISION_ID
                && lower_case.contains(&run.situation.revision_id.to_lowercase())
        });
        identified.extend(by_revision.map(|run| run.id().clone()));
        if identified.is_empty() {
            let anothers = self.observer.store.runs_of_others(conversation_id);
            for run in catalog.runs() {
                if let Some(gate) = run.situation.ready()
                    && message.contains(&gate.approval())
                    && !anothers.contains(run.id())
                {
                    identified.push(run.id().clone());
                }
            }
        }
        identified
    }
}

/// Whether the agent is to continue. After a decline, a cancel or a timeout the agent stays stopped, and
/// notes wait for the next prompt.
fn calls_for_work(unheard: &Unheard) -> bool {
    let outcome = match unheard {
        Unheard::Result(result) => result.outcome,
        Unheard::Notes(_, About::Answer(_, outcome)) => *outcome,
        Unheard::Notes(_, About::Notes | About::Questions | About::OpenNotes) => return true,
    };
    matches!(outcome, Outcome::Approve | Outcome::Revise)
}

/// Counts the continuations in a row after which the run's files have stayed the same.
fn unchanged_continuations(conversation: &Conversation, run: &Situation) -> u32 {
    match &conversation.continued {
        Some(last) if last.run == run.id && last.version == run.version => last.unchanged,
        _ => 0,
    }
}
