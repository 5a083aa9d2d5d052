//! Lists, changes and merges the lessons in the playbook.

use super::Lessons;
use crate::{
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    cli::{
        exit::Abort,
        print::{self, OutputFormat},
    },
    gate::Gate,
    plain,
    playbook::{self, Delta, Lesson, Playbook},
    store::MOST_CANDIDATES,
    tui::{Action, Keymap},
};
use serde_json::json;
use std::collections::BTreeMap;

impl Lessons<'_> {
    pub(super) fn list(&self) -> Result<(), Abort> {
        self.decider.project.require()?;
        let playbook = self.read_playbook()?;
        let candidates = self.decider.store.candidates().unwrap_or_else(|problem| {
            print::warnings([problem], &self.decider.locale);
            Vec::new()
        });
        let lessons: Vec<_> = playbook.lessons().filter(|it| self.covers(it)).collect();
        let similar = self.similar_pairs(&playbook);
        if self.format == OutputFormat::Json {
            output::json(json!({
                "schema_version": 1,
                "lessons": lessons,
                "similar": similar,
                "candidates": candidates,
            }))?;
            return Ok(());
        }

        self.print_by_gate(&lessons)?;
        if lessons.is_empty() {
            let key = Keymap::default().name(Action::KeepLesson, &self.decider.locale);
            self.say(&say!("lessons-none", key = key))?;
        }
        if !similar.is_empty() {
            self.say(&say!("lessons-pairs", count = similar.len()))?;
        }
        if !candidates.is_empty() {
            self.say(&say!("lessons-candidates", count = candidates.len()))?;
        }
        if candidates.len() >= MOST_CANDIDATES {
            self.say(&say!("lessons-queue-full"))?;
        }
        Ok(())
    }

    fn print_by_gate(&self, lessons: &[&Lesson]) -> Result<(), Abort> {
        let mut by_gate: BTreeMap<Option<Gate>, Vec<String>> = BTreeMap::new();
        for lesson in lessons {
            let lines = by_gate.entry(lesson.gate).or_default();
            lines.push(self.line(lesson));
        }
        for (gate, lines) in by_gate {
            match gate {
                Some(gate) => self.say(&say!("lessons-title", gate = gate))?,
                None => self.say(&say!("lessons-every-gate"))?,
            }
            Stream::Output.lines(lines)?;
        }
        Ok(())
    }

    pub(super) fn add(&self, text: String) -> Result<(), Abort> {
        let gate = self.gate;
        self.change(&Delta::Add { gate, text })
    }

    pub(super) fn change(&self, delta: &Delta) -> Result<(), Abort> {
        self.decider.project.require()?;
        crate::cli::consent::before_writing(&self.decider.project, &self.decider.locale)?;
        let changed = self.decider.change_playbook(delta)?;
        if self.format == OutputFormat::Json {
            output::json(json!({
                "schema_version": 1,
                "lesson": changed.lesson,
                "similar": changed.similar,
            }))?;
            return Ok(());
        }
        match delta {
            Delta::Remove { .. } => self.say(&say!("lessons-removed", path = playbook::FILE))?,
            _ => self.say(&say!("lessons-written", path = playbook::FILE))?,
        }
        Stream::Output.lines([self.line(&changed.lesson)])?;
        if let Some(offer) = changed.offer() {
            self.say(&offer)?;
        }
        Ok(())
    }

    pub(super) fn offer_merges(&self) -> Result<(), Abort> {
        let similar = self.similar_pairs(&self.read_playbook()?);
        if self.format == OutputFormat::Json {
            output::json(json!({"schema_version": 1, "similar": similar}))?;
            return Ok(());
        }
        if similar.is_empty() {
            return self.say(&say!("lessons-no-pairs"));
        }
        let mut current = self.current_lines()?;
        for ids in similar {
            // An earlier merge may have changed or removed one of the two.
            let found = ids.iter().filter_map(|id| current.get(id));
            let lines: Vec<_> = found.flatten().collect();
            if lines.len() != ids.len() {
                continue;
            }
            Stream::Output.lines(lines)?;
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
                current = self.current_lines()?;
            }
        }
        Ok(())
    }

    /// The lines for the lessons that the playbook has now, by id.
    fn current_lines(&self) -> Result<BTreeMap<String, Vec<String>>, Phrase> {
        let mut lines: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for lesson in playbook::read(self.decider.project.root())?.lessons() {
            let of_id = lines.entry(lesson.id.clone()).or_default();
            of_id.push(self.line(lesson));
        }
        Ok(lines)
    }

    /// Reads the playbook, and warns of the lines that could not be read.
    fn read_playbook(&self) -> Result<Playbook, Phrase> {
        let playbook = playbook::read(self.decider.project.root())?;
        print::warnings(playbook.problems(), &self.decider.locale);
        Ok(playbook)
    }

    /// Whether `--gate` lets this lesson through.
    fn covers(&self, lesson: &Lesson) -> bool {
        self.gate.is_none_or(|gate| lesson.holds_at(gate))
    }

    fn similar_pairs(&self, playbook: &Playbook) -> Vec<[String; 2]> {
        let mut pairs = Vec::new();
        for [first, second] in playbook.near_duplicates() {
            if self.covers(first) {
                pairs.push([first.id.clone(), second.id.clone()]);
            }
        }
        pairs
    }

    fn line(&self, lesson: &Lesson) -> String {
        let locale = &self.decider.locale;
        let votes = say!(
            "lessons-votes",
            helpful = lesson.helpful.to_string(),
            harmful = lesson.harmful.to_string()
        );
        let line = format!("  {}  {} ({})", lesson.id, lesson.text, locale.say(&votes));
        if lesson.is_harmful() {
            format!("{line} {}", locale.get("lessons-left-out"))
        } else {
            line
        }
    }
}
