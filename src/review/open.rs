//! Opening a run for review: its documents, what to compare them with, its lessons, and what AGDF
//! has to say before the question is put.

use super::{
    Decider, Inspection, agents_questions, compare, flaws::flaws, report::Report, trace::Trace,
};
use crate::{
    agdf::{Surroundings, presentation::Presentation},
    approve::{Clearance, Failure, handover},
    base::text,
    gate::{Gate, Step},
    model::{History, Purpose, RunId},
    playbook::{self, Lesson, Playbook},
    project::{OpenedRun, Run, Writer},
    store::Presented,
};
use std::sync::Arc;

/// How many lessons a review is given.
const LESSONS: usize = 7;
/// How much of a document is compared with the lessons, in characters.
const LESSON_CONTEXT: usize = 50_000;
/// Fewer bytes are gone through sooner than threads start.
const THREADS_FROM: usize = 300_000;

impl Decider {
    /// Reads a run with all that a person needs to judge it. It writes nothing, and starts programs only in a
    /// project that signs.
    pub fn open(
        &self,
        id: &RunId,
        surroundings: &Arc<Surroundings>,
        history: &History,
    ) -> Inspection {
        let run = self.project.open_for_review(id, surroundings);
        let id = run.id();
        let gate = self.purpose.gate(run.situation());
        let step = self.purpose.step(run.situation());
        let drafted = step
            .and_then(Step::gate)
            .filter(|_| self.purpose == Purpose::Decide);
        // These go through every document, and the first frame waits for them.
        let trace = || Trace::new(&run, step.and_then(Step::gate));
        let the_rest = || {
            (
                flaws(&run, self.purpose),
                agents_questions::in_document(&run, drafted),
            )
        };
        let bytes: usize = run.contents.iter().map(|(_, bytes)| bytes.len()).sum();
        let (trace, (flaws, document_questions)) = if bytes < THREADS_FROM {
            (trace(), the_rest())
        } else {
            rayon::join(trace, the_rest)
        };
        let decides = self.purpose == Purpose::Decide;
        let (lessons, playbook_problem) = match playbook::read(self.project.root()) {
            Ok(playbook) => (
                lessons_for(&run, gate, &playbook),
                playbook.problems().next(),
            ),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        let objection = history.objection(run.situation());
        let sent_back_with = objection.into_iter().flat_map(|decision| &decision.notes);
        let (drafts, damaged_draft) = self.store.drafts(id);
        let mut state_problems = self.store.problems_for(id);
        state_problems.extend(damaged_draft);
        let checks = self.known_checks(&mut state_problems);
        let clearance = self.clearance_before_check(&run);
        Inspection {
            notes: self.observer().notes(&run, history, drafts),
            purpose: self.purpose,
            round: if decides {
                history.round(run.situation())
            } else {
                1
            },
            waiter: self.store.waiter(id),
            unrevised: compare::unrevised(run.situation(), history).filter(|_| decides),
            last_message: self.store.last_message(id).map(Arc::new),
            last_decision: history.last_decision_id(id),
            last_reply: history.last_reply(id),
            code: self.code_before_reading(history),
            viewed: Default::default(),
            revision: compare::revision(run.situation(), history, &self.store).filter(|_| decides),
            lessons,
            signing: self.signing(run.situation()),
            signatures: self.observer().signatures(&[&run.listed]),
            playbook_problem,
            state_problems: state_problems.into(),
            report: Arc::new(Report::of(&run, &trace)),
            trace: Arc::new(trace),
            checks,
            evidence_files: super::evidence::files(run.situation()),
            document_questions,
            flaws,
            comparisons: compare::comparisons(&run, history, &self.store),
            sent_back_with: Arc::new(sent_back_with.map(|note| (note.id, note.clone())).collect()),
            agdf_language: matches!(clearance, Clearance::Pending)
                .then(|| run.listed.presentation_language()),
            clearance,
            recovery: None,
            interrupted: self.interrupted(&run.listed).map(Box::new),
            run: Arc::new(run),
        }
    }

    fn clearance_before_check(&self, run: &OpenedRun) -> Clearance {
        let (Writer::Command(generation), Some(_)) =
            (run.listed.writer_for(self.purpose), run.situation().ready())
        else {
            return Clearance::NotAsked;
        };
        if self.commands.candidates().is_empty() {
            Clearance::NoCommand(self.commands.lacking(generation))
        } else {
            Clearance::Pending
        }
    }

    /// Asks AGDF's command about a run whose clearance is pending. It may take seconds.
    pub fn check(&self, run: &Run) -> Clearance {
        handover::check(&self.project, &self.commands, run)
    }

    /// Has AGDF's command present a run that it has cleared. It may take seconds.
    pub fn present(&self, run: &OpenedRun) -> Result<Presentation, Failure> {
        let earlier = self.store.presented(run.id());
        let earlier =
            earlier.map(|Presented { id, text, language }| Presentation { id, text, language });
        let presentation = handover::present(&self.project, &self.commands, run, earlier)?;
        let Presentation { id, text, language } = presentation.clone();
        // If it cannot be kept, AGDF presents again the next time. The card says if the state cannot be written.
        let _ = self
            .store
            .keep_presented(run.id(), &Presented { id, text, language });
        Ok(presentation)
    }
}

/// The lessons for the gate that is ready, the most relevant first.
fn lessons_for(run: &OpenedRun, ready: Option<Gate>, playbook: &Playbook) -> Vec<Lesson> {
    let Some(gate) = ready else {
        return Vec::new();
    };
    let context = || {
        let mut context = format!("{} ", run.situation().title);
        if let Some(document) = run.situation().document_for(gate)
            && let Some(written) = run.text(&document.path)
        {
            context += &text::excerpt(&written, LESSON_CONTEXT);
        }
        context
    };
    let relevant = playbook.relevant(gate, context);
    relevant.into_iter().take(LESSONS).collect()
}
