//! The simulated agent. It works through the project's real files, with documents written in advance.
//!
//! Each of its steps says whether it has changed a file.

use super::{prepared, revision_id, save, work};
use crate::{
    agdf::CONTROL,
    base::{Phrase, files, say, text::excerpt},
    gate::Outcome,
    locale::Locale,
    model::{Decision, History, RunKind},
    project::{OWN, OpenedRun, Project},
    store::Store,
};
use std::{collections::BTreeMap, io};

pub struct Agent<'a> {
    project: &'a Project,
    locale: &'a Locale,
}

impl<'a> Agent<'a> {
    pub fn new(project: &'a Project, locale: &'a Locale) -> Agent<'a> {
        Agent { project, locale }
    }

    /// Takes one step in each run that the person has decided on. Says whether there was any to take.
    pub fn answer(&self, store: &Store) -> Result<bool, Phrase> {
        let history = &store.history();
        let surroundings = self.project.surroundings();
        let mut worked = false;
        for id in self.project.ids()? {
            if history.of(&id).next().is_none() && history.sent_notes(&id).is_empty() {
                continue;
            }
            let run = self.project.open(&id, &surroundings);
            if let Some(hearing) =
                history.hearing(&id, &history.notes_to_tell(run.situation(), &[]))
            {
                store.mark_heard(&hearing)?;
            }
            let revise = history
                .sent_back(run.situation())
                .filter(|it| it.outcome == Outcome::Revise);
            worked |= self
                .take_step(&run, history)
                .map_err(|error| files::unwritable(self.project.root(), &error))?;
            worked |= self.reply(&run, revise, store)?;
        }
        Ok(worked)
    }

    /// Answers the questions, and the notes of a `revise` that it has just worked on. Like a real agent,
    /// it calls one note done that it has ignored.
    fn reply(
        &self,
        before: &OpenedRun,
        revise: Option<&Decision>,
        store: &Store,
    ) -> Result<bool, Phrase> {
        let (history, id) = (store.history(), before.id());
        let now = self.project.open(id, &self.project.surroundings());
        let (mut replies, mut has_claimed) = (BTreeMap::new(), false);
        for sent in history
            .open_notes(now.situation())
            .filter(|it| !it.has_reply && !it.is_due)
        {
            let note = &sent.note;
            let text = note.anchor.path().and_then(|path| now.text(path));
            let is_changed = text.zip(note.anchor.quote()).is_some_and(|(text, quote)| {
                quote
                    .lines()
                    .any(|line| !excerpt(&text, usize::MAX).contains(line.trim_matches('…')))
            });
            let reply = match revise {
                _ if note.asks() => say!("demo-reply-answer"),
                None => continue,
                Some(_) if is_changed => say!("demo-reply-changed"),
                Some(_) if note.is_general() || std::mem::replace(&mut has_claimed, true) => {
                    say!("demo-reply-reason")
                }
                Some(_) => say!("demo-reply-done"),
            };
            replies.insert(note.id, self.locale.say(&reply));
        }
        if replies.is_empty() {
            return Ok(false);
        }
        let after = history.last_decision_id(id);
        store.enter_replies(id, after, replies, None)?;
        Ok(true)
    }

    fn take_step(&self, run: &OpenedRun, history: &History) -> io::Result<bool> {
        match history.sent_back(run.situation()) {
            None => self.advance(run),
            Some(decision) if decision.outcome == Outcome::Decline => self.abandon(run),
            Some(_) if run.id().kind() == RunKind::Swarm => self.revise_swarm(run),
            Some(decision) => self.revise_document(run, decision),
        }
    }

    /// Does the work of the run's present step, unless that is to wait for the person.
    pub(super) fn advance(&self, run: &OpenedRun) -> io::Result<bool> {
        let Some(step) = run.situation().step() else {
            return Ok(false);
        };
        if !run.situation().is_active() || run.situation().document(step.id()).is_some() {
            return Ok(false);
        }
        let mut rows = String::new();
        for deliverable in work::deliverables(run.id(), step) {
            let name = format!("{}/{}", run.situation().id, deliverable.file_name);
            let Some(text) = prepared::translated(&name, self.locale) else {
                continue;
            };
            let path = format!("{CONTROL}/artefacts/{name}");
            save(self.project.root(), &path, text)?;
            rows += &format!(
                "| {} | `{path}` | {} |  |\n",
                deliverable.kind, deliverable.status
            );
        }
        if rows.is_empty() {
            return Ok(false);
        }
        self.update_run_file(run, |text| work::enter(text, run.id(), step, &rows))
    }

    fn abandon(&self, run: &OpenedRun) -> io::Result<bool> {
        self.update_run_file(run, |text| {
            text.replace("lifecycle: active", "lifecycle: abandoned")
        })
    }

    /// Saves the changed run file as the next revision.
    fn update_run_file(
        &self,
        run: &OpenedRun,
        change: impl FnOnce(&str) -> String,
    ) -> io::Result<bool> {
        if !run.situation().is_active() {
            return Ok(false);
        }
        let situation = run.situation();
        let (Some(old), Some(revision)) = (run.text(&situation.file), situation.revision) else {
            return Ok(false);
        };
        let next = revision + 1;
        let text = change(&old)
            .replace(
                &format!("- revision: {revision}\n"),
                &format!("- revision: {next}\n"),
            )
            .replace(&*run.situation().revision_id, &revision_id(run.id(), next));
        save(self.project.root(), &run.situation().file, &text)?;
        Ok(true)
    }

    /// Writes the first of the swarm's revised files that is not there yet.
    fn revise_swarm(&self, run: &OpenedRun) -> io::Result<bool> {
        for (path, text) in prepared::translated_below("companions-revised", self.locale) {
            let path = format!("{OWN}/{path}");
            if run.text(&path).as_deref() != Some(text) {
                save(self.project.root(), &path, text)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Revises the document that was sent back.
    /// It cannot understand a note. Of the improvements prepared for the document it makes those
    /// in the passages that are noted, or all if there are none such, and says so.
    fn revise_document(&self, run: &OpenedRun, decision: &Decision) -> io::Result<bool> {
        let Some(document) = run.situation().document_for(decision.gate) else {
            return Ok(false);
        };
        let Some(old) = run.text(&document.path) else {
            return Ok(false);
        };
        if run.situation().id == super::code::RUN {
            super::code::take_back_unmentioned(self.project.root())?;
        }
        let mut text = old.into_owned();
        let edits = prepared::translated("edits.tsv", self.locale).unwrap_or_default();
        let mut improvements = Vec::new();
        for edit in edits.lines() {
            let fields: Vec<&str> = edit.split('\t').collect();
            if let [file, from, to] = fields[..]
                && document.path.ends_with(file)
                && text.contains(from)
            {
                improvements.push((from, to));
            }
        }
        let is_noted = |from: &str| {
            let mut quotes = decision.notes.iter().filter_map(|note| note.anchor.quote());
            quotes.any(|quote| quote.contains(from))
        };
        if improvements.iter().any(|(from, _)| is_noted(from)) {
            improvements.retain(|(from, _)| is_noted(from));
        }
        for (from, to) in improvements {
            text = text.replacen(from, to, 1);
        }
        let remark = say!("demo-revised", count = decision.notes.len());
        text += &format!("\n{}\n", self.locale.say(&remark));
        save(self.project.root(), &document.path, &text)?;
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agdf::RUNS;
    use std::{fs, time::SystemTime};

    #[test]
    fn a_failure_is_not_taken_for_having_nothing_to_do() {
        let folder = tempfile::tempdir().unwrap();
        let locale = Locale::english();
        let project = crate::demo::create(folder.path(), &locale, SystemTime::now()).unwrap();
        let agent = Agent::new(&project, &locale);
        let store = Store::new(&folder.path().join("state"), project.checkout());
        assert_eq!(agent.answer(&store), Ok(false));

        fs::remove_dir_all(folder.path().join(RUNS)).unwrap();
        fs::write(folder.path().join(RUNS), "").unwrap();
        let problem = agent.answer(&store).unwrap_err();
        assert!(locale.say(&problem).contains(RUNS));
    }
}
