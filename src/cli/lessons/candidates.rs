//! Judges exchanges, and lets the person turn the candidates among them into lessons or drop them.

use super::Lessons;
use crate::{
    agent::{
        exchange::Exchange,
        host::{Event, Host},
        judge,
    },
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    cli::{exit::Abort, print::OutputFormat},
    gate::Gate,
    plain,
    store::Candidate,
};
use serde_json::json;
use std::{io, path::Path};

impl Lessons<'_> {
    /// Prints the judgement on the Stop event that standard input holds.
    pub(super) fn judge_event(&self, program: Option<&Path>) -> Result<(), Abort> {
        let Some(event) = Event::read(io::stdin(), None) else {
            return Err(say!("judge-no-event").into());
        };
        let exchange = Exchange::read(
            Host::protocol(Host::of(&event, None)),
            event.transcript(),
            event.prompt(),
            event.last_message(),
        );
        let judgement = judge::judge(&exchange, program, &self.decider.locale);
        output::json(json!(judgement))?;
        Ok(())
    }

    pub(super) fn find_candidate(&self, id: &str) -> Result<Candidate, Phrase> {
        let mut candidates = self.decider.store.candidates()?.into_iter();
        let found = candidates.find(|candidate| candidate.id == id);
        found.ok_or_else(|| say!("lessons-no-candidate", id = id))
    }

    /// Adds a lesson for a candidate. The candidate leaves the queue only once the playbook has the lesson.
    pub(super) fn accept(&self, candidate: &Candidate, text: String) -> Result<(), Abort> {
        self.add(text)?;
        self.decider.store.dequeue(&candidate.id)?;
        Ok(())
    }

    pub(super) fn discard(&self, candidate: &Candidate) -> Result<(), Abort> {
        self.decider.store.dequeue(&candidate.id)?;
        match self.format {
            OutputFormat::Text => self.say(&say!("lessons-dropped", id = &candidate.id))?,
            OutputFormat::Json => output::json(json!({"schema_version": 1, "dropped": candidate}))?,
        }
        Ok(())
    }

    pub(super) fn review(&self) -> Result<(), Abort> {
        let candidates = self.decider.store.candidates()?;
        if self.format == OutputFormat::Json {
            output::json(json!({"schema_version": 1, "candidates": candidates}))?;
            return Ok(());
        }
        if candidates.is_empty() {
            return self.say(&say!("lessons-no-candidates"));
        }
        if !self.is_attended() {
            for candidate in &candidates {
                self.say(&describe(candidate))?;
            }
            return self.say(&say!("lessons-how-to-accept"));
        }
        for candidate in &candidates {
            self.say(&describe(candidate))?;
            self.say(&say!("lessons-ask-wording"))?;
            let Some(answer) = plain::read_line(Stream::Output)? else {
                break;
            };
            match answer.as_str() {
                "" => {}
                "-" => self.discard(candidate)?,
                wording => self.accept_wording(candidate, wording)?,
            }
            Stream::Output.lines([""])?;
        }
        Ok(())
    }

    /// Accepts a candidate with a typed wording. A wording may begin with its gate, as in `SD: Say how long
    /// data is kept.`
    fn accept_wording(&self, candidate: &Candidate, wording: &str) -> Result<(), Abort> {
        if let Some((name, text)) = wording.split_once(':')
            && let Some(gate) = Gate::named(name)
        {
            let for_gate = Lessons {
                gate: Some(gate),
                ..*self
            };
            return for_gate.accept(candidate, text.to_owned());
        }
        self.accept(candidate, wording.to_owned())
    }
}

fn describe(candidate: &Candidate) -> Phrase {
    say!(
        "lessons-candidate",
        id = &candidate.id,
        task = &candidate.task,
        reply = &candidate.reply,
        reason = &candidate.verdict.reason
    )
}
