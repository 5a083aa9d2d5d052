//! When the agent stops at a gate: waits for the decision, and sets the agent to work on it.

use super::{Hook, unheard, words};
use crate::{
    agent::{
        GateResult,
        wait::{Baseline, Wait, WithoutConsole},
        wording,
    },
    base::say,
    gate::Outcome,
    model::RunId,
    project::Run,
    review::Observer,
    store::{Activity, Conversation},
};

impl Hook<'_> {
    /// `None` lets the agent stop.
    pub(super) fn reason_to_continue(&self, conversation_id: &str) -> Option<String> {
        self.keep_candidate(conversation_id);
        if let Some(result) = self.await_result(conversation_id)
            && matches!(result.outcome, Outcome::Approve | Outcome::Revise)
        {
            let parts = self.tell_once(conversation_id, |conversation| {
                self.tell(&result, conversation)
            });
            if !parts.is_empty() {
                return Some(parts.join("\n"));
            }
        }
        self.come_to_rest(conversation_id);
        None
    }

    /// Empty if another call of the hook has told it in the meantime.
    fn tell(&self, result: &GateResult, conversation: &mut Conversation) -> Vec<String> {
        if let Some(decision_id) = result.decision_id {
            let last_heard = conversation
                .heard
                .insert(result.run.id.clone(), decision_id);
            if last_heard == Some(decision_id) {
                return Vec::new();
            }
        }
        let locale = &self.observer.locale;
        let message = wording::message(result, locale);
        let mut parts = vec![wording::decisions(
            &say!("hook-continue"),
            &[message],
            locale,
        )];
        let project = &self.observer.project;
        let run = project.open(&result.run.id, &project.surroundings());
        parts.extend(self.lessons_after_decision(&run, conversation));
        parts
    }

    /// From now on, a change to this conversation's runs is somebody else's work.
    fn come_to_rest(&self, conversation_id: &str) {
        let Observer { project, store, .. } = self.observer;
        let claimed = store.claimed(conversation_id);
        if claimed.is_empty() {
            return;
        }
        let surroundings = project.surroundings();
        for run_id in claimed {
            let run = project.open(&run_id, &surroundings);
            self.or_report(store.claim(conversation_id, &run, Activity::AtRest));
        }
    }

    /// The result at the gate of the one run for which this conversation has stopped.
    fn await_result(&self, conversation_id: &str) -> Option<GateResult> {
        let Observer { project, store, .. } = self.observer;
        let run_ids = self.identified_runs();
        if run_ids.is_empty() {
            return None;
        }
        let baseline = Baseline::now(self.observer);
        self.report_damage(&baseline.history);
        let conversation = store.conversation(conversation_id);
        let surroundings = project.surroundings();
        let mut at_gate = Vec::new();
        for run_id in &run_ids {
            let run = project.open(run_id, &surroundings);
            // The person may have been quicker than the agent's last message.
            let early_result = unheard(&baseline.history, &run, &conversation);
            if early_result.is_some() || run.ready().is_some() {
                at_gate.push((run, early_result));
            }
        }
        // With several, there is no telling which one is meant.
        if at_gate.len() > 1 {
            return None;
        }
        let (run, early_result) = at_gate.pop()?;
        let is_own = self.or_report(store.claim(conversation_id, &run, Activity::WorksOrWaits))?;
        if !is_own || !store.is_attended() {
            return None;
        }
        match early_result {
            Some(result) => Some(result),
            None => self.wait_at_gate(&run, &baseline),
        }
    }

    fn wait_at_gate(&self, run: &Run, baseline: &Baseline) -> Option<GateResult> {
        // Having heard a revise and changed nothing, the agent has a question for the chat.
        if baseline.history.sent_back(run).is_some() {
            return None;
        }
        let wait = Wait {
            observer: self.observer,
            baseline,
            run,
            gate: run.ready()?,
            limit: Some(self.wait_limit),
            without_console: WithoutConsole::Cancel,
        };
        wait.until_decided()
    }

    /// The named run, else those whose id stands as a word in the agent's last message. Swarms go by their names.
    fn identified_runs(&self) -> Vec<RunId> {
        let words = words(self.event.last_message());
        let mut identified = Vec::new();
        for id in self.run_ids() {
            let is_mentioned = match id.swarm_name() {
                Some(name) => words.contains(name),
                None => self.named_run.is_none() && words.contains(&*id),
            };
            if is_mentioned || self.named_run == Some(&id) {
                identified.push(id);
            }
        }
        identified
    }
}
