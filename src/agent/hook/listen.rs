//! When the agent stops: keeps its last message, and puts its replies under their notes.

use super::Hook;
use crate::{
    agent::replies::replies_in,
    gate::Outcome,
    model::{History, NoteState, RunId, SentNote, Situation, Stopped},
    store::{Conversation, LastMessage},
};
use std::collections::BTreeMap;
use tracing::info;
use uuid::Uuid;

/// The agent's replies in each run, by the ids of their notes.
pub type Replies = BTreeMap<RunId, BTreeMap<Uuid, String>>;

/// Finds the note that each reply in `message` is to, among the notes of these runs.
///
/// Each run counts from N1. If several have the number, the note that waits for a reply is meant, and
/// else that of a run which the message has `named`. In doubt none is, and the reply stays in the message.
pub fn match_replies(message: &str, runs: &[RunId], named: &[RunId], history: &History) -> Replies {
    let mut replies = Replies::new();
    for (number, text) in replies_in(message) {
        let mut notes: Vec<(&RunId, &SentNote)> = Vec::new();
        for run_id in runs {
            let sent = history.numbered_note(run_id, number);
            // The person may have resolved a note while the agent was working on it.
            let may_be_meant = |it: &&SentNote| {
                it.state == NoteState::Open
                    || it.heard
                        && !it.has_reply
                        && it.sending.last_decision == history.last_decision_id(run_id)
            };
            notes.extend(sent.filter(may_be_meant).map(|sent| (run_id, sent)));
        }
        if notes.len() > 1 {
            notes.retain(|(_, sent)| !sent.is_due && !sent.has_reply);
        }
        if notes.len() > 1 {
            notes.retain(|(run_id, _)| named.contains(run_id));
        }
        let [(run_id, sent)] = notes[..] else {
            info!(%number, "a reply is to no single note");
            continue;
        };
        // A hook that is installed twice gets each message twice.
        let is_repeated =
            sent.has_reply && sent.note.replies.last().is_some_and(|it| it.text == text);
        let of_run = replies.entry(run_id.clone()).or_default();
        if !is_repeated {
            of_run.insert(sent.note.id, text);
        }
    }
    replies
}

impl Hook<'_> {
    /// Puts on record what the agent has said at this run, and that the turn is the person's again.
    pub(super) fn listen(
        &self,
        run: &Situation,
        message: &str,
        replies: BTreeMap<Uuid, String>,
        conversation: &Conversation,
    ) {
        let store = self.observer.store;
        let history = store.history();
        let after = history.last_decision_id(&run.id);
        if !message.trim().is_empty() {
            let last = LastMessage::new(message, run.gate(), after);
            self.or_report(store.keep_last_message(&run.id, &last));
        }
        let stopped = self.how_stopped(run, &history, conversation);
        if stopped.is_some() || !replies.is_empty() {
            info!(run = %run.id, replies = replies.len(), ?stopped, "the agent has replied");
            self.or_report(store.enter_replies(&run.id, after, replies, stopped));
        }
        self.or_report((self.notify)(run));
    }

    /// Says how the agent ends a revise that it has heard, if the run's files and the history do not tell.
    fn how_stopped(
        &self,
        run: &Situation,
        history: &History,
        conversation: &Conversation,
    ) -> Option<Stopped> {
        let revise = history
            .objection(run)
            .filter(|it| it.outcome == Outcome::Revise)?;
        let has_heard = conversation.heard.get(&run.id) == Some(&revise.id);
        if !has_heard || history.has_new_version(revise, run) {
            return None;
        }
        let has_other_code = revise.code.as_ref().is_some_and(|then| {
            self.or_report(self.observer.has_other_code_than(then)) == Some(true)
        });
        let stopped = if has_other_code {
            Stopped::WithOtherCode
        } else {
            Stopped::Unchanged
        };
        (history.stop_after(revise) != Some(stopped)).then_some(stopped)
    }
}
