//! At the start of a conversation and at each prompt: the decisions and lessons that it has not heard.
//!
//! This runs at every prompt, so with nothing new it reads neither the journal nor a run.

use super::{Hook, Learning, unheard, words};
use crate::{
    agent::{exchange::LONGEST_TASK, host::EventKind, wording},
    base::say,
    model::{History, RunId},
    project::OpenedRun,
    store::Conversation,
};
use std::collections::BTreeSet;

/// The decisions for one reply.
#[derive(Default)]
struct Decisions {
    messages: Vec<String>,
    /// The runs that the messages are about.
    runs: Vec<OpenedRun>,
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

fn room_of(message: &str) -> usize {
    wording::length(message) + "\n\n".len()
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

            let decisions = self.catch_up(conversation);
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
            parts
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

    /// Collects what the journal holds for this conversation, and notes it there as heard.
    fn catch_up(&self, conversation: &mut Conversation) -> Decisions {
        let mut decisions = Decisions::default();
        let journal_length = self.observer.store.journal_length();
        if journal_length == conversation.caught_up_at {
            return decisions;
        }
        let history = self.observer.store.history();
        self.report_damage(&history);
        let project = &self.observer.project;
        let surroundings = project.surroundings();
        let mut more_to_come = false;
        for run_id in self.decided_runs(&history) {
            let last_heard = conversation.heard.get(run_id).copied();
            let Some(latest) = history.since(run_id, last_heard).pop() else {
                continue;
            };
            let run = project.open(run_id, &surroundings);
            // A run that cannot be read now may be whole again at the next prompt.
            if !run.is_valid() && project.run_stamp(run_id).exists() {
                more_to_come = true;
                continue;
            }
            if let Some(result) = unheard(&history, &run, conversation) {
                let message = wording::message(&result, &self.observer.locale);
                if !decisions.has_room_for(&message) {
                    more_to_come = true;
                    continue;
                }
                decisions.add(run, message);
            }
            conversation.heard.insert(run_id.clone(), latest.id);
        }
        conversation.caught_up_at = if more_to_come { 0 } else { journal_length };
        decisions
    }

    /// The runs in the journal that may be this conversation's. Naming a run does not rule out a swarm.
    fn decided_runs<'h>(&self, history: &'h History) -> BTreeSet<&'h RunId> {
        let mut ids = BTreeSet::new();
        for decision in &history.decisions {
            let id = &decision.run_id;
            if self.named_run.is_none() || self.named_run == Some(id) || id.swarm_name().is_some() {
                ids.insert(id);
            }
        }
        ids
    }
}
