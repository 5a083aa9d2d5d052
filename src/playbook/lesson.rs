//! One entry of the playbook: `[sd-00002] helpful=1 harmful=0 :: Name the rollback step`.

use super::words::{self, Words};
use crate::gate::Gate;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lesson {
    pub id: String,
    /// The gate that its section's heading names. Without one it holds at every gate.
    pub gate: Option<Gate>,
    pub helpful: u64,
    pub harmful: u64,
    pub text: String,
    #[serde(skip)]
    pub(super) words: Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Vote {
    Helpful,
    Harmful,
}

impl Lesson {
    pub(super) fn new(id: String, gate: Option<Gate>, text: String) -> Lesson {
        Lesson {
            id,
            gate,
            helpful: 0,
            harmful: 0,
            words: words::of(&text),
            text,
        }
    }

    /// Parses an entry, or returns `None` for any other line. `Playbook::problems` reports those that only just fail.
    pub(super) fn parse(line: &str, gate: Option<Gate>) -> Option<Lesson> {
        let (id, rest) = line.strip_prefix('[')?.split_once(']')?;
        let (counters, text) = rest.split_once("::")?;
        let counters = counters.trim().strip_prefix("helpful=")?;
        let (helpful, harmful) = counters.split_once("harmful=")?;
        let mut lesson = Lesson::new(id.to_owned(), gate, text.trim().to_owned());
        lesson.helpful = helpful.trim().parse().ok()?;
        lesson.harmful = harmful.parse().ok()?;
        Some(lesson)
    }

    pub fn line(&self) -> String {
        format!(
            "[{}] helpful={} harmful={} :: {}",
            self.id, self.helpful, self.harmful, self.text
        )
    }

    pub fn is_harmful(&self) -> bool {
        self.harmful > 0 && self.harmful >= self.helpful
    }

    pub fn holds_at(&self, gate: Gate) -> bool {
        self.gate.is_none() || self.gate == Some(gate)
    }

    pub fn resembles(&self, other: &Lesson) -> bool {
        self.gate == other.gate && words::are_alike(&self.words, &other.words)
    }

    /// The number that ends the id. Whoever writes an entry by hand may leave it out.
    pub(super) fn number(&self) -> Option<u32> {
        self.id.rsplit('-').next()?.parse().ok()
    }

    pub(super) fn reword(&mut self, text: String) {
        self.words = words::of(&text);
        self.text = text;
    }

    pub(super) fn counter(&mut self, vote: Vote) -> &mut u64 {
        match vote {
            Vote::Helpful => &mut self.helpful,
            Vote::Harmful => &mut self.harmful,
        }
    }
}
