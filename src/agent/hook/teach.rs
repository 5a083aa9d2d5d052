//! Gives the agent the lessons for a document before it drafts that document.

use super::Hook;
use crate::{
    agent::wording,
    base::{
        Phrase,
        files::{self, Stamp},
        say,
        text::excerpt,
    },
    gate::{Gate, Step},
    model::RunKind,
    playbook::{self, Playbook},
    project::OpenedRun,
    store::Conversation,
};
use std::cmp::Reverse;

const MOST_PER_DRAFT: usize = 8;
/// How many runs are searched for drafts. Where no run is named, the agent's is among those that changed last.
const RECENT_RUNS: usize = 5;
/// How many characters of each document the lessons are matched against.
const CONTEXT: usize = 50_000;

/// A document that the agent may be about to write.
struct Draft<'a> {
    /// The document's run, or `None` for work that has no folder yet.
    run: Option<&'a OpenedRun>,
    gate: Gate,
}

impl<'a> Draft<'a> {
    fn next_in(run: &'a OpenedRun) -> Option<Draft<'a>> {
        if !run.situation().is_active() {
            return None;
        }
        let gate = match run.situation().step()? {
            Step::Gate(gate) => gate,
            Step::BrownfieldReview | Step::ScopeDecision => Gate::Prd,
            Step::CodeReview | Step::Implementation => Gate::Qa,
            _ => return None,
        };
        Some(Draft {
            run: Some(run),
            gate,
        })
    }

    fn of_new_work(gate: Gate) -> Draft<'a> {
        Draft { run: None, gate }
    }

    fn title(&self) -> Phrase {
        match self.run {
            Some(run) => say!("hook-lessons", run = run.id(), gate = self.gate),
            None => say!("hook-lessons-new", gate = self.gate),
        }
    }

    fn context(&self) -> String {
        let mut context = String::new();
        if let Some(run) = self.run {
            for (path, _) in run.situation().digests() {
                context += &excerpt(&run.text(path).unwrap_or_default(), CONTEXT);
            }
        }
        context
    }

    /// What a conversation remembers of having had this lesson for this draft.
    fn memory_of(&self, lesson_id: &str) -> String {
        let run_id: &str = self.run.map_or("", |run| run.id());
        format!("{run_id} {} {lesson_id}", self.gate)
    }
}

impl Hook<'_> {
    /// The lessons for the run whose decision sets the agent to work.
    pub(super) fn lessons_after_decision(
        &self,
        run: &OpenedRun,
        conversation: &mut Conversation,
    ) -> Option<String> {
        let playbook = self.playbook_with_lessons()?;
        self.teach(&playbook, &[Draft::next_in(run)?], conversation)
    }

    /// The lessons for the `decided` runs, of which the conversation is hearing now, for the recent
    /// runs that are not waiting for the person, and for new work.
    pub(super) fn lessons_at_prompt(
        &self,
        decided: &[OpenedRun],
        conversation: &mut Conversation,
    ) -> Option<String> {
        let playbook = self.playbook_with_lessons()?;
        let recent = self.recent_runs_if_changed(conversation);
        let mut drafts: Vec<Draft> = decided.iter().filter_map(Draft::next_in).collect();
        if let Some(recent) = &recent {
            for run in recent {
                if run.situation().ready().is_none() {
                    drafts.extend(Draft::next_in(run));
                }
            }
            // A run begins with its UR and a swarm with its briefs, before there is a folder to tell by.
            for kind in RunKind::ALL {
                let first = kind.gates()[0];
                let is_under_way = recent
                    .iter()
                    .any(|run| run.situation().is_active() && run.id().kind() == kind);
                if (kind == RunKind::Agdf && !is_under_way) || has_lesson_for(first, &playbook) {
                    drafts.push(Draft::of_new_work(first));
                }
            }
        }
        self.teach(&playbook, &drafts, conversation)
    }

    fn playbook_with_lessons(&self) -> Option<Playbook> {
        let playbook = self.or_report(playbook::read(self.observer.project.root()))?;
        (playbook.lessons().count() > 0).then_some(playbook)
    }

    /// The runs in which a document may be drafted after this prompt; `None` if neither they nor the playbook have
    /// changed since the conversation's last one.
    fn recent_runs_if_changed(&self, conversation: &mut Conversation) -> Option<Vec<OpenedRun>> {
        let project = &self.observer.project;
        let mut recent = Vec::new();
        for id in self.run_ids() {
            if self.named_run.is_none() || self.named_run == Some(&id) {
                recent.push((project.run_stamp(&id), id));
            }
        }
        recent.sort_by_key(|(stamp, _)| Reverse(stamp.modified));
        recent.truncate(RECENT_RUNS);

        let mut stamps: Vec<Stamp> = recent.iter().map(|(stamp, _)| *stamp).collect();
        stamps.push(Stamp::of(&project.root().join(playbook::FILE)));
        let fingerprint = files::digest(stamps.iter().map(|stamp| format!("{stamp:?}")));
        if fingerprint == conversation.looked_at {
            return None;
        }
        conversation.looked_at = fingerprint;

        let surroundings = project.surroundings();
        let runs = recent.iter().map(|(_, id)| project.open(id, &surroundings));
        Some(runs.collect())
    }

    /// The lessons that the conversation has not had for these drafts.
    fn teach(
        &self,
        playbook: &Playbook,
        drafts: &[Draft],
        conversation: &mut Conversation,
    ) -> Option<String> {
        let mut lines = Vec::new();
        let mut room = wording::ROOM_FOR_LESSONS;
        for draft in drafts {
            let relevant = playbook.relevant(draft.gate, || draft.context());
            let mut new_lines = Vec::new();
            for lesson in relevant.iter().take(MOST_PER_DRAFT) {
                let line = format!("- [{}] {}", lesson.id, lesson.text);
                let length = wording::room_of(&line, self.channel());
                if length > room {
                    continue;
                }
                // Those given earlier take their room too, or each prompt would bring the next few.
                room -= length;
                let is_new = conversation.taught.insert(draft.memory_of(&lesson.id));
                if is_new && !lines.contains(&line) {
                    new_lines.push(line);
                }
            }
            if !new_lines.is_empty() {
                lines.push(self.observer.locale.say(&draft.title()));
                lines.extend(new_lines);
            }
        }
        if lines.is_empty() {
            return None;
        }
        tracing::info!("speaks: lessons");
        Some(wording::lessons(&lines, self.channel()))
    }
}

/// A lesson for every gate does not count.
fn has_lesson_for(gate: Gate, playbook: &Playbook) -> bool {
    playbook.lessons().any(|lesson| lesson.gate == Some(gate))
}
