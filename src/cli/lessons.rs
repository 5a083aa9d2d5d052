//! `lessons`: the playbook and its candidates at the command line.

use super::{
    Done, Stop, USAGE,
    args::{Lessons, LessonsCommand},
    warn,
};
use crate::{
    agent::{
        Event,
        judge::{self, Exchange},
    },
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    gate::Gate,
    plain,
    playbook::{self, Delta, Lesson, Playbook},
    review::Decider,
    store::{Candidate, MOST_CANDIDATES},
    tui::{Action, Keymap},
};
use serde_json::json;
use std::io::{self, IsTerminal};

struct Session<'a> {
    decider: &'a Decider,
    json: bool,
    gate: Option<Gate>,
}

pub fn lessons(decider: &Decider, options: &Lessons) -> Done {
    let gate = options.gate.as_deref().map(|name| {
        Gate::named(name).ok_or_else(|| Stop(USAGE, say!("lessons-no-gate", name = name)))
    });
    let session = Session {
        decider,
        json: options.json,
        gate: gate.transpose()?,
    };
    match options.command.clone().unwrap_or(LessonsCommand::List) {
        LessonsCommand::List => session.list(),
        LessonsCommand::Add { text } => session.change(&Delta::Add {
            gate: session.gate,
            text,
        }),
        LessonsCommand::Vote { id, vote } => session.change(&Delta::Vote {
            id,
            vote,
            instead_of: None,
        }),
        LessonsCommand::Reword { id, text } => session.change(&Delta::Reword { id, text }),
        LessonsCommand::Remove { id } => session.change(&Delta::Remove { id }),
        LessonsCommand::Merge { ids, wording } => match ids.try_into() {
            Ok(ids) => session.change(&Delta::Merge { ids, text: wording }),
            Err(_) => session.offer_merges(),
        },
        LessonsCommand::Review => session.review(),
        LessonsCommand::Accept { candidate, text } => {
            session.accept(&session.candidate(&candidate)?, text)
        }
        LessonsCommand::Drop { candidate } => session.drop(&session.candidate(&candidate)?),
        LessonsCommand::Judge { judge } => {
            let event = Event::read(io::stdin()).ok_or_else(|| say!("judge-no-event"))?;
            let exchange = Exchange::read(event.transcript(), event.prompt(), event.last_message());
            Ok(output::json(json!(judge::judge(
                &exchange,
                judge.as_deref(),
                &decider.locale
            )))?)
        }
    }
    .map(|()| 0)
}

type Step = Result<(), Stop>;

impl Session<'_> {
    fn say(&self, phrase: &Phrase) -> Step {
        Ok(Stream::Output.text(&self.decider.locale.say(phrase))?)
    }

    fn is_attended(&self) -> bool {
        !self.json && io::stdin().is_terminal() && Stream::Output.is_terminal()
    }

    fn playbook(&self) -> Result<Playbook, Phrase> {
        playbook::read(self.decider.project.root())
            .inspect(|playbook| warn(playbook.problems(), &self.decider.locale))
    }

    fn line(&self, lesson: &Lesson) -> String {
        let votes = say!(
            "lessons-votes",
            helpful = lesson.helpful.to_string(),
            harmful = lesson.harmful.to_string()
        );
        let left_out = lesson
            .is_harmful()
            .then(|| format!(" {}", self.decider.locale.get("lessons-left-out")));
        format!(
            "  {}  {} ({}){}",
            lesson.id,
            lesson.text,
            self.decider.locale.say(&votes),
            left_out.unwrap_or_default()
        )
    }

    fn list(&self) -> Step {
        self.decider.project.require()?;
        let playbook = self.playbook()?;
        let candidates = self
            .decider
            .store
            .candidates()
            .inspect_err(|problem| warn([problem.clone()], &self.decider.locale))
            .unwrap_or_default();
        let mut lessons: Vec<_> = playbook
            .lessons()
            .filter(|lesson| self.gate.is_none_or(|gate| lesson.holds_at(gate)))
            .collect();
        if self.json {
            return Ok(output::json(
                json!({"schema_version": 1, "lessons": lessons, "similar": pairs(&playbook, self.gate), "candidates": candidates}),
            )?);
        }
        lessons.sort_by_key(|lesson| lesson.gate);
        for group in lessons.chunk_by(|one, next| one.gate == next.gate) {
            self.say(&group[0].gate.map_or_else(
                || say!("lessons-every-gate"),
                |gate| say!("lessons-title", gate = gate),
            ))?;
            Stream::Output.lines(group.iter().map(|lesson| self.line(lesson)))?;
        }
        let similar = pairs(&playbook, self.gate).len();
        let key = Keymap::default().name(Action::KeepLesson, &self.decider.locale);
        let remarks = [
            lessons.is_empty().then(|| say!("lessons-none", key = key)),
            (similar > 0).then(|| say!("lessons-pairs", count = similar)),
            (!candidates.is_empty()).then(|| say!("lessons-candidates", count = candidates.len())),
            (candidates.len() >= MOST_CANDIDATES).then(|| say!("lessons-queue-full")),
        ];
        remarks
            .iter()
            .flatten()
            .try_for_each(|remark| self.say(remark))
    }

    fn change(&self, delta: &Delta) -> Step {
        self.decider.project.require()?;
        let changed = self.decider.change_playbook(delta)?;
        if self.json {
            return Ok(output::json(
                json!({"schema_version": 1, "lesson": changed.lesson, "similar": changed.similar}),
            )?);
        }
        let done = if matches!(delta, Delta::Remove { .. }) {
            say!("lessons-removed")
        } else {
            say!("lessons-written")
        };
        self.say(&done.with("path", playbook::FILE))?;
        Stream::Output.lines([self.line(&changed.lesson)])?;
        changed.offer().iter().try_for_each(|offer| self.say(offer))
    }

    fn offer_merges(&self) -> Step {
        let playbook = self.playbook()?;
        if self.json {
            return Ok(output::json(
                json!({"schema_version": 1, "similar": pairs(&playbook, self.gate)}),
            )?);
        } else if pairs(&playbook, self.gate).is_empty() {
            return self.say(&say!("lessons-no-pairs"));
        }
        for ids in pairs(&playbook, self.gate) {
            // An earlier merge may have changed or removed one of the two.
            let now = playbook::read(self.decider.project.root())?;
            let pair: Vec<_> = now
                .lessons()
                .filter(|lesson| ids.contains(&lesson.id))
                .map(|lesson| self.line(lesson))
                .collect();
            if pair.len() != 2 {
                continue;
            }
            Stream::Output.lines(pair)?;
            if !self.is_attended() {
                self.say(&playbook::suggest_merge(&ids[0], &ids[1]))?;
                continue;
            }
            self.say(&say!("lessons-ask-merge", word = say!("plain-yes")))?;
            let Some(answer) = plain::read_line(Stream::Output)? else {
                break;
            };
            if plain::is_yes(&answer, &self.decider.locale) {
                self.change(&Delta::Merge { ids, text: None })?;
            }
        }
        Ok(())
    }

    fn candidate(&self, id: &str) -> Result<Candidate, Phrase> {
        self.decider
            .store
            .candidates()?
            .into_iter()
            .find(|candidate| candidate.id == id)
            .ok_or_else(|| say!("lessons-no-candidate", id = id))
    }

    /// The candidate leaves the queue only once the playbook has the lesson.
    fn accept(&self, candidate: &Candidate, text: String) -> Step {
        self.change(&Delta::Add {
            gate: self.gate,
            text,
        })?;
        Ok(self.decider.store.dequeue(&candidate.id)?)
    }

    fn drop(&self, candidate: &Candidate) -> Step {
        self.decider.store.dequeue(&candidate.id)?;
        if self.json {
            Ok(output::json(
                json!({"schema_version": 1, "dropped": candidate}),
            )?)
        } else {
            self.say(&say!("lessons-dropped", id = &candidate.id))
        }
    }

    fn review(&self) -> Step {
        let (candidates, locale) = (self.decider.store.candidates()?, &self.decider.locale);
        if self.json {
            return Ok(output::json(
                json!({"schema_version": 1, "candidates": candidates}),
            )?);
        } else if candidates.is_empty() {
            return self.say(&say!("lessons-no-candidates"));
        }
        for candidate in &candidates {
            let Candidate {
                id,
                task,
                reply,
                verdict,
                ..
            } = candidate;
            self.say(&say!(
                "lessons-candidate",
                id = id,
                task = task,
                reply = reply,
                reason = &verdict.reason
            ))?;
            if !self.is_attended() {
                continue;
            }
            self.say(&say!("lessons-ask-wording"))?;
            match plain::read_line(Stream::Output)? {
                None => break,
                Some(answer) if answer.is_empty() => {}
                Some(answer) if answer == "-" => self.drop(candidate)?,
                Some(answer) => {
                    match answer
                        .split_once(':')
                        .and_then(|(gate, text)| Some((Gate::named(gate)?, text)))
                    {
                        Some((gate, text)) => Session {
                            gate: Some(gate),
                            ..*self
                        }
                        .accept(candidate, text.to_owned())?,
                        None => self.accept(candidate, answer)?,
                    }
                }
            }
            Stream::Output.lines([""])?;
        }
        if self.is_attended() {
            Ok(())
        } else {
            Ok(Stream::Output.text(&locale.get("lessons-how-to-accept"))?)
        }
    }
}

fn pairs(playbook: &Playbook, gate: Option<Gate>) -> Vec<[String; 2]> {
    playbook
        .near_duplicates()
        .into_iter()
        .filter(|[first, _]| gate.is_none_or(|gate| first.holds_at(gate)))
        .map(|pair| pair.map(|lesson| lesson.id.clone()))
        .collect()
}
