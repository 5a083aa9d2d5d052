//! At the start of a conversation and at each prompt: the decisions and lessons that it has not heard.
//!
//! This runs at every prompt, so with nothing new it reads neither the journal nor a run.

use super::{Hook, Learning, Told, Unheard, is_fresh, words};
use crate::{
    agent::{
        exchange::LONGEST_TASK,
        host::EventKind,
        wording::{self, room_of},
    },
    base::say,
    model::{Hearing, History, RunId},
    project::{OpenedRun, Run},
    store::Conversation,
};

/// The decisions for one reply.
#[derive(Default)]
struct Decisions {
    messages: Vec<String>,
    /// The runs that the messages are about.
    runs: Vec<OpenedRun>,
    hearings: Vec<Hearing>,
    room_used: usize,
}

impl Decisions {
    /// The first message always has room: it has been cut to fit.
    fn has_room_for(&self, message: &str) -> bool {
        self.messages.is_empty() || self.room_used + room_of(message) <= wording::ROOM_FOR_DECISIONS
    }

    fn add(&mut self, run: OpenedRun, message: String) {
        self.room_used += room_of(&message);
        self.messages.push(message);
        self.runs.push(run);
    }
}

impl Hook<'_> {
    pub(super) fn news(&self, conversation_id: &str, kind: EventKind) -> Vec<String> {
        self.tell_once(conversation_id, |conversation| {
            self.renew_claims(conversation_id, kind);
            if kind == EventKind::SessionStart {
                self.observer.store.forget_old_conversations();
            } else {
                conversation.prompt = self.prompt_to_keep();
            }

            let decisions = self.catch_up(conversation_id, conversation);
            let mut parts = Vec::new();
            if !decisions.messages.is_empty() {
                let locale = &self.observer.locale;
                parts.push(wording::decisions(
                    &say!("hook-news"),
                    &decisions.messages,
                    locale,
                ));
            }
            parts.extend(self.lessons_at_prompt(&decisions.runs, conversation));
            Told {
                parts,
                hearings: decisions.hearings,
            }
        })
    }

    /// A new conversation may take over any run; an older one only those that it is asked about.
    fn renew_claims(&self, conversation_id: &str, kind: EventKind) {
        let is_new = kind == EventKind::SessionStart && !self.event.is_continued();
        let asked_about = words(self.event.prompt().unwrap_or_default());
        let renewed = self.observer.store.renew_claims(conversation_id, |run_id| {
            is_new || asked_about.contains(run_id.swarm_name().unwrap_or(run_id))
        });
        self.or_report(renewed);
    }

    fn prompt_to_keep(&self) -> Option<String> {
        if self.learning == Learning::Off {
            return None;
        }
        Some(self.event.prompt()?.chars().take(LONGEST_TASK).collect())
    }

    /// Collects what the history holds for this conversation, and notes it there as heard.
    fn catch_up(&self, conversation_id: &str, conversation: &mut Conversation) -> Decisions {
        let mut decisions = Decisions::default();
        let length = self.observer.store.history_length();
        if length == conversation.caught_up_at {
            return decisions;
        }
        let history = self.observer.store.history();
        self.report_damage(&history);
        let project = &self.observer.project;
        let surroundings = project.surroundings();
        let mut more_to_come = false;
        for run_id in history.run_ids().filter(|id| self.may_concern(id)) {
            let latest = history
                .since(run_id, conversation.heard.get(run_id).copied())
                .pop();
            if latest.is_none() && !history.may_have_due_notes(run_id) {
                continue;
            }
            let run = project.open(run_id, &surroundings);
            if self.is_away(&run, &history) {
                more_to_come = true;
                continue;
            }
            if let Some(unheard) = Unheard::of(&history, &run, conversation)
                && !self.add(&unheard, run, conversation_id, &mut decisions)
            {
                more_to_come = true;
                continue;
            }
            if let Some(latest) = latest {
                conversation.heard.insert(run_id.clone(), latest.id);
            }
        }
        conversation.caught_up_at = if more_to_come { 0 } else { length };
        decisions
    }

    /// Says whether it is told now.
    fn add(
        &self,
        unheard: &Unheard,
        run: OpenedRun,
        conversation_id: &str,
        decisions: &mut Decisions,
    ) -> bool {
        // Every conversation hears of a decision, but the notes are kept for the one that does the work.
        let is_anothers = self.observer.store.is_anothers(conversation_id, &run.id);
        if is_anothers && matches!(unheard, Unheard::Notes(..)) {
            return false;
        }
        let delivery = unheard.delivery(self.observer);
        let fitted = wording::fitted(&delivery.message(), &self.observer.locale);
        if !decisions.has_room_for(&fitted.text) {
            return false;
        }
        if !is_anothers {
            decisions.hearings.extend(delivery.hearing(&fitted.notes));
        }
        decisions.add(run, fitted.text);
        true
    }

    /// The run is unreadable, missing or at an earlier revision, as during a `git stash`, and may be
    /// back at the next prompt. One that has been removed is given up after a day, unless notes wait.
    fn is_away(&self, run: &Run, history: &History) -> bool {
        if !run.is_valid() && self.observer.project.run_stamp(&run.id).exists() {
            return true;
        }
        let has_waiting_notes = history.open_notes(run).any(|sent| {
            sent.is_due
                && !sent.closes_with_gate
                && (!run.is_valid() || run.is_behind(sent.sending.revision))
        });
        let last = history.of(&run.id).next_back();
        let has_waiting_decision = last.is_some_and(|decision| {
            is_fresh(decision) && (!run.is_valid() || run.is_behind(decision.revision))
        });
        has_waiting_notes || has_waiting_decision
    }

    /// Naming a run does not rule out a swarm.
    fn may_concern(&self, id: &RunId) -> bool {
        self.named_run.is_none() || self.named_run == Some(id) || id.swarm_name().is_some()
    }
}
