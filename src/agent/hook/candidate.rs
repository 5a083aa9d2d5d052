//! When the agent stops: queues the exchange for the person if it may hold a lesson.

use super::{Hook, Learning};
use crate::{
    agent::{
        exchange::{Exchange, LONGEST_TASK},
        judge,
    },
    base::{files, text::excerpt},
    store::Candidate,
};
use jiff::Timestamp;

const LONGEST_REPLY: usize = 500;

impl Hook<'_> {
    pub(super) fn keep_candidate(&self, conversation_id: &str, last_message: &str) {
        let program = match &self.learning {
            Learning::Off => return,
            Learning::ByRules => None,
            Learning::ByJudge(program) => Some(program.as_path()),
        };
        let store = &self.observer.store;
        let prompt = store.conversation(conversation_id).prompt;
        let exchange = Exchange::read(
            self.protocol(),
            self.event.transcript(),
            prompt.as_deref(),
            last_message,
        );
        let judgement = judge::judge(&exchange, program, self.observer.locale);
        if !judgement.has_learning {
            return;
        }
        let task = excerpt(exchange.task_text(), LONGEST_TASK);
        let reply = excerpt(&exchange.reply, LONGEST_REPLY);
        let candidate = Candidate {
            id: candidate_id(conversation_id, &task, &reply),
            at: Timestamp::now(),
            task,
            reply,
            verdict: judgement,
        };
        self.or_report(store.queue(candidate));
    }
}

/// One exchange may stop several times, and is to be queued once.
fn candidate_id(conversation_id: &str, task: &str, reply: &str) -> String {
    let subject = if task.is_empty() { reply } else { task };
    let digest = files::digest([conversation_id, "\0", subject]);
    format!("{:.8}", files::hex(&digest))
}
