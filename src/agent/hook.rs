//! One reply to one event of an agent's host.

use super::{
    event::{Event, Kind},
    nudge, read_run, teach,
    wait::{Before, Wait, Word},
};
use crate::{
    agent::judge::{self, Exchange},
    base::{files, say, text::excerpt},
    gate::Outcome,
    model::RunId,
    model::{Decision, History},
    project::Run,
    review::Observer,
    store::Activity,
    store::{Candidate, Conversation},
};
use serde_json::{Value, json};
use std::{collections::BTreeSet, fs, path::Path, time::Duration};

/// Hosts cut a string at 10,000 characters. The rest is left for lessons and the nudge.
const ROOM: usize = 6500;

pub struct Hook<'a> {
    pub observer: &'a Observer,
    pub event: &'a Event,
    /// The run that `AGDF_RUN_ID` or an option names.
    pub named: Option<&'a RunId>,
    pub nudge: bool,
    pub lessons: bool,
    pub judge: Option<&'a Path>,
    pub wait: Duration,
}

impl Hook<'_> {
    /// `None` if there is nothing concrete to say.
    pub fn reply(&self) -> Option<Value> {
        let kind = self.event.kind()?;
        let id = self
            .event
            .conversation()
            .filter(|_| self.observer.project.require().is_ok());
        if kind == Kind::Stop {
            return self
                .stop(id?)
                .map(|reason| json!({"decision": "block", "reason": reason}));
        }
        let news =
            id.and_then(|id| self.once(id, |conversation| self.news(id, kind, conversation)));
        let prompt = self
            .event
            .prompt()
            .filter(|_| self.nudge && kind == Kind::Prompt);
        let nudge = prompt.and_then(|prompt| {
            nudge::nudge(
                self.observer,
                prompt,
                self.event.folder(),
                self.event.platform(),
                self.named,
            )
            .line
            .ok()
        });
        let context = paragraphs([news, nudge])?;
        Some(
            json!({"hookSpecificOutput": {"hookEventName": kind.name(), "additionalContext": context}}),
        )
    }

    /// What cannot be remembered as told is not told, or it would be told for ever.
    fn once(
        &self,
        id: &str,
        tell: impl FnOnce(&mut Conversation) -> Option<String>,
    ) -> Option<String> {
        let store = &self.observer.store;
        let _turn = store.folder().exists().then(|| store.lock("conversations"));
        let before = store.conversation(id);
        let mut conversation = before.clone();
        let told = tell(&mut conversation);
        if conversation != before {
            store.save_conversation(id, &conversation).ok()?;
        }
        told
    }

    fn news(&self, id: &str, kind: Kind, conversation: &mut Conversation) -> Option<String> {
        let store = &self.observer.store;
        let (fresh, asked) = (
            kind == Kind::SessionStart && !self.event.is_continued(),
            words(self.event.prompt().unwrap_or_default()),
        );
        store.renew_claims(id, |run_id| {
            fresh || asked.contains(run_id.swarm_name().unwrap_or(run_id))
        });
        if kind == Kind::SessionStart {
            store.forget_old_conversations();
        } else {
            conversation.prompt = self
                .event
                .prompt()
                .filter(|_| self.lessons)
                .map(|prompt| prompt.chars().take(judge::LONGEST_TASK).collect());
        }
        let length = fs::metadata(store.journal_path()).map_or(0, |file| file.len());
        let (mut messages, mut told) = (Vec::new(), Vec::new());
        if length != conversation.caught_up_at {
            let (history, mut room, mut complete) = (store.history(), ROOM, true);
            let ids: BTreeSet<_> = history
                .decisions
                .iter()
                .map(|decision| &decision.run_id)
                .collect();
            for run_id in ids.into_iter().filter(|id| {
                self.named.is_none_or(|named| named == *id) || id.swarm_name().is_some()
            }) {
                let Some(last) = history
                    .since(run_id, conversation.heard.get(run_id).copied())
                    .pop()
                else {
                    continue;
                };
                let run = read_run(self.observer, run_id);
                let message = unheard(&history, &run, conversation).map(|word| self.message(&word));
                let length = message
                    .as_ref()
                    .map_or(0, |message| super::escaped(message).chars().count() + 2);
                // A run that cannot be read now may be whole again at the next prompt.
                if (length > room && !messages.is_empty())
                    || (!run.is_valid() && self.observer.project.run_stamp(run_id).exists())
                {
                    complete = false;
                    continue;
                }
                room = room.saturating_sub(length);
                conversation.heard.insert(run_id.to_owned(), last.id);
                told.extend(message.is_some().then_some(run));
                messages.extend(message);
            }
            conversation.caught_up_at = if complete { length } else { 0 };
        }
        let decisions = (!messages.is_empty()).then(|| self.decisions("hook-news", &messages));
        paragraphs([
            decisions,
            teach::lessons(self.observer, &told, Some(self.named), conversation),
        ])
    }

    fn message(&self, word: &Word) -> String {
        let message = word.message(&self.observer.locale);
        let mut used = 0;
        let end = message.char_indices().find(|&(_, c)| {
            used += if c == '<' {
                "&lt;".len()
            } else {
                c.len_utf16()
            };
            used > ROOM
        });
        end.map_or(message.clone(), |(end, _)| {
            format!(
                "{}…\n\n{}",
                &message[..end],
                self.observer.locale.say(&say!(
                    "hook-cut",
                    run = crate::base::text::shell_word(&word.run_id)
                ))
            )
        })
    }

    fn decisions(&self, opening: &str, messages: &[String]) -> String {
        let (locale, messages) = (&self.observer.locale, messages.join("\n\n"));
        let legend = if messages.contains("\n   | ") {
            format!(" {}", locale.get("hook-legend"))
        } else {
            String::new()
        };
        super::tagged(
            "gatecard-decisions",
            &format!("{}{legend}\n\n{messages}", locale.get(opening)),
        )
    }

    fn stop(&self, id: &str) -> Option<String> {
        let store = &self.observer.store;
        if self.lessons {
            self.keep_candidate(id);
        }
        let reason = self
            .decision(id)
            .filter(|word| matches!(word.outcome, Outcome::Approve | Outcome::Revise))
            .and_then(|word| {
                self.once(id, |conversation| {
                    if let Some(decision) = word.decision
                        && conversation.heard.insert(word.run_id.clone(), decision)
                            == Some(decision)
                    {
                        return None;
                    }
                    let lessons = teach::lessons(
                        self.observer,
                        &[read_run(self.observer, &word.run_id)],
                        None,
                        conversation,
                    );
                    paragraphs([
                        Some(self.decisions("hook-continue", &[self.message(&word)])),
                        lessons,
                    ])
                })
            });
        if reason.is_none() {
            store.claimed(id).iter().for_each(|run_id| {
                _ = store.claim(id, &read_run(self.observer, run_id), Activity::AtRest)
            });
        }
        reason
    }

    /// The decision on the one run at whose gate this conversation has stopped.
    fn decision(&self, id: &str) -> Option<Word> {
        let (store, ids) = (&self.observer.store, self.identified());
        let before = (!ids.is_empty()).then(|| Before::now(self.observer))?;
        let conversation = store.conversation(id);
        // The person may have been quicker than the agent's last message.
        let runs = ids
            .iter()
            .map(|id| read_run(self.observer, id))
            .map(|run| (unheard(&before.history, &run, &conversation), run));
        let waiting: Vec<_> = runs
            .filter(|(word, run)| word.is_some() || run.ready().is_some())
            .collect();
        let [(word, run)] = <[_; 1]>::try_from(waiting).ok()?;
        if !store.claim(id, &run, Activity::WorksOrWaits) || !store.is_attended() {
            return None;
        }
        // Having heard a revise and changed nothing, the agent has a question for the chat.
        let gate = run
            .ready()
            .filter(|_| before.history.sent_back(&run).is_none());
        word.or_else(|| {
            Wait {
                observer: self.observer,
                before: &before,
                run: &run,
                gate: gate?,
                limit: Some(self.wait),
                needs_console: true,
            }
            .until_decided()
        })
    }

    /// The named run, else those whose id stands as a word in the agent's last message. Swarms go by their names.
    fn identified(&self) -> Vec<RunId> {
        let words = words(self.event.last_message());
        let mut ids = self.observer.project.ids().unwrap_or_default();
        ids.retain(|id| match (id.swarm_name(), self.named) {
            (_, Some(named)) if named == id => true,
            (Some(name), _) => words.contains(name),
            (None, named) => named.is_none() && words.contains(&**id),
        });
        ids
    }

    fn keep_candidate(&self, id: &str) {
        let prompt = self.observer.store.conversation(id).prompt;
        let exchange = Exchange::read(
            self.event.transcript(),
            prompt.as_deref(),
            self.event.last_message(),
        );
        let verdict = judge::judge(&exchange, self.judge, &self.observer.locale);
        if verdict.has_learning {
            let (task, reply) = (
                excerpt(
                    exchange.task.as_deref().unwrap_or_default(),
                    judge::LONGEST_TASK,
                ),
                excerpt(&exchange.reply, 500),
            );
            // One exchange may stop several times.
            let digest = files::digest([id, "\0", if task.is_empty() { &reply } else { &task }]);
            let id = format!("{:.8}", files::hex(&digest));
            let _ = self.observer.store.queue(Candidate {
                id,
                at: jiff::Timestamp::now(),
                task,
                reply,
                verdict,
            });
        }
    }
}

/// The decisions on a run that still apply and that the conversation has not heard.
fn unheard(history: &History, run: &Run, conversation: &Conversation) -> Option<Word> {
    let mut new = history.since(&run.id, conversation.heard.get(&run.id).copied());
    let standing = history.standing(run);
    // Nothing in a swarm's folder shows that its approval has been acted on, so that is news for a day only.
    let is_old = |decision: &Decision| {
        run.is_finished()
            && jiff::Timestamp::now()
                .duration_since(decision.at)
                .as_hours()
                >= 24
    };
    new.retain(|decision| standing.contains(decision) && !is_old(decision));
    Word::of(&new)
}

/// The words of a text, with the characters that ids can have.
fn words(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c))
        .flat_map(|word| [word, word.trim_matches(['.', '_', '-'])])
        .collect()
}

fn paragraphs(parts: [Option<String>; 2]) -> Option<String> {
    parts
        .into_iter()
        .flatten()
        .reduce(|text, more| format!("{text}\n{more}"))
}
