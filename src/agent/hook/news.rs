//! At the start of a conversation and at each prompt: the decisions and lessons that it has not heard.
//!
//! This runs at every prompt, so with nothing new it reads neither the journal nor a run.

use super::{Hook, Learning, Told, Unheard, is_fresh};
use crate::{
    agent::{
        exchange::LONGEST_TASK,
        host::{Channel, EventKind},
        wording::{self, room_of},
    },
    base::say,
    model::{Hearing, History, Note, Situation},
    present::message::Message,
    project::OpenedRun,
    review::{About, Observer},
    store::Conversation,
};
use tracing::info;

/// The decisions for one reply.
#[derive(Default)]
struct Decisions {
    messages: Vec<String>,
    /// The runs that the messages are about.
    runs: Vec<OpenedRun>,
    /// The ids of the notes in them.
    notes: Vec<uuid::Uuid>,
    hearings: Vec<Hearing>,
    room_used: usize,
    /// Whether a message has found no room. The rest waits for the next prompt.
    is_full: bool,
}

impl Decisions {
    /// The first message always has room: it has been cut to fit. Says whether it has been added.
    fn add(&mut self, run: OpenedRun, message: String, channel: Channel) -> bool {
        let room = room_of(&message, channel);
        if !self.messages.is_empty() && self.room_used + room > wording::ROOM_FOR_DECISIONS {
            self.is_full = true;
            return false;
        }
        self.room_used += room;
        self.messages.push(message);
        self.runs.push(run);
        true
    }
}

impl Hook<'_> {
    pub(super) fn news(&self, conversation_id: &str, kind: EventKind) -> Vec<String> {
        self.tell_once(conversation_id, |conversation| {
            self.claim_runs_named_in(conversation_id, self.event.prompt());
            if kind == EventKind::SessionStart {
                self.observer.store.forget_old_conversations();
            } else if self.event.prompt().is_some() {
                conversation.prompt = self.prompt_to_keep();
                conversation.continuations = 0;
                conversation.continued = None;
            }

            let mut decisions = self.catch_up(conversation_id, conversation);
            if self.event.follows_compaction() {
                self.repeat_open_notes(conversation_id, conversation, &mut decisions);
            }
            let mut parts = Vec::new();
            if !decisions.notes.is_empty() {
                conversation.told_notes_of =
                    decisions.runs.iter().map(|run| run.id().clone()).collect();
            }
            if !decisions.messages.is_empty() {
                info!(runs = decisions.runs.len(), "speaks: decisions or notes");
                let (opening, messages) = (say!("hook-news"), &decisions.messages);
                let (channel, locale) = (self.channel(), self.observer.locale);
                parts.push(wording::decisions(&opening, messages, channel, locale));
            }
            parts.extend(self.lessons_at_prompt(&decisions.runs, conversation));
            Told {
                parts,
                hearings: decisions.hearings,
            }
        })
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
        let anothers = self.observer.store.runs_of_others(conversation_id);
        let mut more_to_come = false;
        for run_id in history.run_ids().filter(|id| self.may_concern(id)) {
            if decisions.is_full {
                break;
            }
            let latest = history
                .since(run_id, conversation.heard.get(run_id).copied())
                .pop();
            if latest.is_none() && !history.may_have_due_notes(run_id) {
                continue;
            }
            if anothers.contains(run_id) {
                info!(run = %run_id, "held back: the run is another conversation's");
                more_to_come = true;
                continue;
            }
            let run = project.open(run_id, &surroundings);
            if self.is_away(run.situation(), &history) {
                info!(run = %run_id, "held back: the run is away");
                more_to_come = true;
                continue;
            }
            if let Some(unheard) = super::unheard(&history, &run.listed, conversation)
                && !self.add(&unheard, run, &mut decisions)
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
    fn add(&self, unheard: &Unheard, run: OpenedRun, decisions: &mut Decisions) -> bool {
        let delivery = unheard.delivery(self.observer);
        let message = Message::of(&delivery);
        let fitted = wording::fitted(&message, self.channel(), self.observer.locale);
        let is_added = decisions.add(run, fitted.text, self.channel());
        if is_added {
            decisions.notes.extend(fitted.notes.iter().map(|it| it.id));
            decisions.hearings.extend(delivery.hearing(&fitted.notes));
        }
        is_added
    }

    /// Repeats the open notes, which a summary may have lost. They are those of the runs that the
    /// conversation has heard of or stopped at.
    fn repeat_open_notes(
        &self,
        conversation_id: &str,
        conversation: &Conversation,
        decisions: &mut Decisions,
    ) {
        let Observer { project, store, .. } = self.observer;
        let locale = self.observer.locale;
        let history = store.history();
        let claimed = store.claimed(conversation_id);
        let anothers = store.runs_of_others(conversation_id);
        let surroundings = project.surroundings();
        for run_id in history.run_ids().filter(|id| self.may_concern(id)) {
            let is_known = claimed.contains(run_id) || conversation.heard.contains_key(run_id);
            if !is_known || history.sent_notes(run_id).is_empty() || anothers.contains(run_id) {
                continue;
            }
            let run = project.open(run_id, &surroundings);
            let is_untold = |note: &Note| !decisions.notes.contains(&note.id);
            let sent = history.open_notes(run.situation());
            let open: Vec<_> = sent.map(|it| it.note.clone()).filter(is_untold).collect();
            if open.is_empty() || !run.situation().is_active() {
                continue;
            }
            let about = match history.sent_back(run.situation()) {
                Some(decision) => About::Answer(decision.gate, decision.outcome),
                None => About::OpenNotes,
            };
            let mut delivery = self.observer.delivery(&run.listed, about, &open);
            delivery.notes.retain(is_untold);
            let fitted = wording::fitted(&Message::of(&delivery), self.channel(), locale);
            decisions.add(run, fitted.text, self.channel());
        }
    }

    /// Whether the run is unreadable, missing or at an earlier revision, as during a `git stash`, and may be
    /// back at the next prompt. One that has been removed is given up after a day, unless notes wait.
    fn is_away(&self, run: &Situation, history: &History) -> bool {
        if !run.is_valid() && self.observer.project.run_stamp(&run.id).exists() {
            return true;
        }
        let has_waiting_notes = history
            .open_notes(run)
            .any(|sent| sent.is_due && (!run.is_valid() || run.is_behind(sent.sending.revision)));
        let last = history.of(&run.id).next_back();
        let has_waiting_decision = last.is_some_and(|decision| {
            is_fresh(decision) && (!run.is_valid() || run.is_behind(decision.revision))
        });
        has_waiting_notes || has_waiting_decision
    }
}
