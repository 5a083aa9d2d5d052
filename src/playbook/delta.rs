//! The changes that can be made to a playbook, one lesson at a time. No I/O.

use super::{Lesson, Playbook, Vote};
use crate::{
    base::{
        Phrase, say,
        text::{excerpt, harmless},
    },
    gate::Gate,
};

/// The most characters in a lesson.
const LONGEST_LESSON: usize = 1000;

#[derive(Clone, Debug)]
pub enum Delta {
    Add {
        gate: Option<Gate>,
        text: String,
    },
    /// Counts a vote. `instead_of` takes back a vote from the same review.
    Vote {
        id: String,
        vote: Vote,
        instead_of: Option<Vote>,
    },
    Reword {
        id: String,
        text: String,
    },
    Remove {
        id: String,
    },
    /// The earlier entry keeps its id, its place and, without a new `text`, its wording. The votes
    /// are added up.
    Merge {
        ids: [String; 2],
        text: Option<String>,
    },
}

impl Playbook {
    /// Returns the lesson that the delta was about. After an error nothing has changed.
    pub fn apply(&mut self, delta: &Delta) -> Result<Lesson, Phrase> {
        match delta {
            Delta::Add { gate, text } => self.add(*gate, text),
            Delta::Vote {
                id,
                vote,
                instead_of,
            } => self.vote(id, *vote, *instead_of),
            Delta::Reword { id, text } => self.reword(id, text),
            Delta::Remove { id } => self.remove(id),
            Delta::Merge { ids, text } => self.merge(ids, text.as_deref()),
        }
    }

    /// The very same lesson is not added twice.
    fn add(&mut self, gate: Option<Gate>, text: &str) -> Result<Lesson, Phrase> {
        let text = one_line(text)?;
        for known in self.lessons() {
            if known.gate == gate && known.text == text {
                return Ok(known.clone());
            }
        }
        let lesson = Lesson::new(self.next_id(gate), gate, text);
        self.insert(&lesson);
        Ok(lesson)
    }

    /// Returns the id for a new lesson. The numbers run through the whole playbook, not through each section.
    fn next_id(&self, gate: Option<Gate>) -> String {
        let prefix = gate.map_or("misc", Gate::id).to_lowercase();
        let highest = self.highest_number();
        format!("{prefix}-{:05}", u64::from(highest) + 1)
    }

    fn vote(&mut self, id: &str, vote: Vote, instead_of: Option<Vote>) -> Result<Lesson, Phrase> {
        let (at, mut lesson) = self.find(id)?;
        let counter = lesson.counter(vote);
        *counter = counter.saturating_add(1);
        if let Some(taken_back) = instead_of {
            let counter = lesson.counter(taken_back);
            *counter = counter.saturating_sub(1);
        }
        self.replace_line(at, &lesson);
        Ok(lesson)
    }

    fn reword(&mut self, id: &str, text: &str) -> Result<Lesson, Phrase> {
        let (at, mut lesson) = self.find(id)?;
        lesson.reword(one_line(text)?);
        self.replace_line(at, &lesson);
        Ok(lesson)
    }

    fn remove(&mut self, id: &str) -> Result<Lesson, Phrase> {
        let (at, lesson) = self.find(id)?;
        self.retire(at, &lesson);
        Ok(lesson)
    }

    fn merge(&mut self, [one, other]: &[String; 2], text: Option<&str>) -> Result<Lesson, Phrase> {
        if one == other {
            return Err(say!("lessons-merge-same"));
        }
        let mut pair = [self.find(one)?, self.find(other)?];
        pair.sort_by_key(|(at, _)| *at);
        let [(kept_at, mut kept), (dropped_at, dropped)] = pair;
        if kept.gate != dropped.gate {
            return Err(say!("lessons-merge-gates"));
        }
        if let Some(text) = text {
            kept.reword(one_line(text)?);
        }
        kept.helpful = kept.helpful.saturating_add(dropped.helpful);
        kept.harmful = kept.harmful.saturating_add(dropped.harmful);
        self.replace_line(kept_at, &kept);
        self.retire(dropped_at, &dropped);
        Ok(kept)
    }
}

/// A lesson's text as it can stand in the playbook.
fn one_line(text: &str) -> Result<String, Phrase> {
    let joined = excerpt(text, usize::MAX);
    let line = harmless(&joined).trim().to_owned();
    if line.is_empty() {
        return Err(say!("lessons-empty-text"));
    }
    if line.chars().count() > LONGEST_LESSON {
        return Err(say!("lessons-too-long", limit = LONGEST_LESSON));
    }
    Ok(line)
}
