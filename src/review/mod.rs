//! What every front end does with a run: open it for review, ask AGDF about it, and settle an answer.

mod notes;
mod state;

pub use state::{Rebind, Review, WithNotes};

use crate::{
    agdf::{Catalog, Depth, Project, Run, Surroundings, Writer, presentation::Presentation},
    approve::{self, Accepted, Clearance, Commands, Failure, FailureKind, Recorded},
    base::{Phrase, say, text},
    gate::{Answer, Gate, Outcome},
    locale::Locale,
    model::{Decision, Note},
    playbook,
    present::card::{self, Comparison, Inspection, Since},
    store::{Handover, History, Store},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// How many lessons a review is given.
const LESSONS: usize = 7;

/// Reads a project and gatecard's state for it. It has no way to settle an answer, so the agent's side gets this.
pub struct Observer {
    pub project: Project,
    pub locale: Arc<Locale>,
    pub store: Store,
    /// Trouble with the set-up, such as a broken language pack, that a person should hear of once.
    pub warnings: Vec<Phrase>,
}

/// An [`Observer`] that can also settle a person's answer.
pub struct Decider {
    observer: Observer,
    pub commands: Commands,
}

impl std::ops::Deref for Decider {
    type Target = Observer;

    fn deref(&self) -> &Observer {
        &self.observer
    }
}

/// An answer with all that it is bound to.
#[derive(Clone, Debug)]
pub struct Submission {
    pub shown: Arc<Run>,
    pub presented: Option<Presentation>,
    pub answer: Answer,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub enum Ending {
    /// Approve, revise or decline. The warnings concern what went wrong around it.
    Decided(Box<Decision>, Vec<Phrase>),
    Undecided(Outcome),
    Failed(Failure),
}

impl Ending {
    pub fn nothing_to_decide(reason: &str, cause: Phrase) -> Ending {
        Ending::Failed(Failure::new(FailureKind::NothingToDecide, reason, cause))
    }

    /// What happened, for the person.
    pub fn sentence(&self) -> Phrase {
        match self {
            Ending::Decided(decision, warnings) => {
                let result = match decision.outcome {
                    Outcome::Approve => say!("result-approve", value = decision.gate.approval()),
                    Outcome::Decline if decision.gate == Gate::Swarm => say!("swarm-declined"),
                    Outcome::Decline => say!("result-decline", gate = decision.gate),
                    _ => say!(
                        "result-revise",
                        gate = decision.gate,
                        count = decision.notes.len()
                    ),
                };
                warnings.iter().cloned().fold(result, Phrase::and)
            }
            Ending::Undecided(Outcome::Empty) => say!("result-empty"),
            Ending::Undecided(Outcome::Invalid) => say!("result-invalid"),
            Ending::Undecided(Outcome::NoResponse) => say!("result-no-response"),
            Ending::Undecided(_) => say!("result-cancel"),
            Ending::Failed(failure) => failure.sentence(),
        }
    }
}

/// How one question ended.
#[derive(Clone, Debug)]
pub struct Asked {
    pub run_id: Option<String>,
    pub gate: Option<Gate>,
    pub ending: Ending,
}

impl Asked {
    pub fn about(run: Option<&Run>, ending: Ending) -> Asked {
        Asked {
            run_id: run.map(|run| run.id.clone()),
            gate: run.and_then(|run| run.subject().gate),
            ending,
        }
    }
}

impl Decider {
    /// `state` is the folder for all projects; `command` is AGDF's, if the person has named it.
    pub fn new(
        project: Project,
        (locale, warnings): (Locale, Vec<Phrase>),
        state: &Path,
        command: Option<PathBuf>,
    ) -> Decider {
        let store = Store::new(state, &project);
        let commands = Commands::new(&project, command);
        let project = project.with_ledger(store.clone());
        Decider {
            observer: Observer {
                project,
                locale: Arc::new(locale),
                store,
                warnings,
            },
            commands,
        }
    }

    /// Reads a run with its documents and finds what to compare them with. It writes nothing.
    pub fn open(
        &self,
        id: &str,
        surroundings: &Arc<Surroundings>,
        history: &History,
    ) -> Inspection {
        let run = self.project.read(id, surroundings, Depth::Opened);
        let clearance = match run.writer() {
            Writer::Command(_) if run.ready().is_none() => Clearance::NotAsked,
            Writer::Command(generation) if self.commands.candidates().is_empty() => {
                Clearance::NoCommand(self.commands.lacking(generation))
            }
            Writer::Command(_) => Clearance::Pending,
            _ => Clearance::NotAsked,
        };
        let playbook = playbook::read(&self.project);
        let context = |gate| {
            let document = run
                .document_for(gate)
                .and_then(|document| run.sources.content(&document.path));
            format!(
                "{} {}",
                run.title,
                document
                    .map(|content| text::excerpt(&content.text(), 50_000))
                    .unwrap_or_default()
            )
        };
        let lessons = playbook
            .iter()
            .zip(run.ready())
            .flat_map(|(playbook, gate)| playbook.relevant(gate, || context(gate)));
        Inspection {
            lessons: lessons.take(LESSONS).collect(),
            playbook_problem: playbook.map_or_else(Some, |playbook| playbook.problems().next()),
            flaws: card::flaws(&run),
            comparisons: self.comparisons(&run, history),
            clearance,
            run: Arc::new(run),
        }
    }

    fn comparisons(&self, run: &Run, history: &History) -> Vec<Comparison> {
        let seen = self.store.seen(&run.id);
        let approved = run.approvals.iter().flat_map(|(&gate, approval)| {
            // Where the run notes no digest, the journal may know what was approved, or gatecard has seen it since.
            let noted = run
                .document_for(gate)
                .filter(|_| approval.documents.is_empty())
                .and_then(|document| {
                    let here = history.of(&run.id).rfind(|decision| {
                        decision.gate == gate && decision.outcome == Outcome::Approve
                    });
                    let digest = here
                        .and_then(|decision| decision.documents.get(&document.path))
                        .or(seen.approved(gate, &approval.mark));
                    Some((document.path.clone(), digest?.clone()))
                });
            approval
                .documents
                .iter()
                .cloned()
                .chain(noted)
                .map(move |document| (document, Since::Approval(gate)))
        });
        let objection = history.objection(run).into_iter();
        let objected = objection.flat_map(|decision| {
            decision
                .documents
                .clone()
                .into_iter()
                .map(|document| (document, Since::Decision(history.notes_up_to(decision))))
        });
        let seen = seen
            .documents
            .clone()
            .into_iter()
            .map(|document| (document, Since::Seen));
        let mut known: Vec<(String, String)> = Vec::new();
        let mut comparisons = Vec::new();
        for ((path, digest), since) in approved.chain(objected).chain(seen) {
            let repeated = known
                .iter()
                .any(|(other, start)| *other == path && digest.starts_with(start));
            if !repeated
                && run.sources.get(&path).is_some()
                && !run.sources.digest(&path).starts_with(&digest)
            {
                comparisons.push(Comparison {
                    path: path.clone(),
                    since,
                    old: self.store.text(&digest),
                });
                known.push((path, digest));
            }
        }
        comparisons
    }

    pub fn change_playbook(&self, delta: &playbook::Delta) -> Result<playbook::Changed, Phrase> {
        let _turn = self.store.lock("playbook");
        playbook::change(&self.project, delta)
    }

    pub fn check(&self, run: &Run) -> Clearance {
        approve::check(&self.project, &self.commands, run)
    }

    pub fn present(&self, run: &Run) -> Result<Presentation, Failure> {
        approve::present(&self.project, &self.commands, run)
    }

    /// Enters the approvals that AGDF's command recorded after gatecard had stopped waiting for it.
    pub fn recover(&self) {
        for Handover {
            decision,
            presentation,
        } in self.store.handovers()
        {
            let run = self.project.read(
                &decision.run_id,
                &Catalog::empty(&self.project).surroundings,
                Depth::Listed,
            );
            let mark = run
                .approvals
                .get(&decision.gate)
                .map(|approval| approval.mark.clone());
            let settled =
                match mark.filter(|mark| approve::is_ours(mark, decision.id, &presentation)) {
                    Some(mark) => self
                        .store
                        .append(&Decision {
                            mark: Some(mark),
                            ..decision.clone()
                        })
                        .is_ok_and(|()| self.drop_drafts(&decision).is_ok()),
                    None => run.is_valid() && run.revision_id != decision.revision_id,
                };
            if settled {
                self.store.end_handover(&decision);
            }
        }
    }

    fn drop_drafts(&self, decision: &Decision) -> Result<(), Phrase> {
        decision
            .notes
            .iter()
            .try_for_each(|note| self.store.remove_draft(&decision.run_id, note))
    }

    /// The message for the agent, with the notes that it has been sent on this version before.
    pub fn message(&self, decision: &Decision) -> String {
        card::message(
            &decision.run_id,
            decision.gate,
            decision.outcome,
            &self.store.history().notes_up_to(decision),
            &self.locale,
        )
    }

    /// Revalidates, writes if the answer approves, and keeps the decision in the journal.
    pub fn settle(&self, submission: &Submission) -> Ending {
        let Submission {
            shown,
            presented,
            answer,
            notes,
        } = submission;
        let Some(gate) = shown.ready() else {
            return Ending::nothing_to_decide("not_ready", say!("plain-nothing-to-decide"));
        };
        let decision = Decision {
            id: uuid::Uuid::new_v4(),
            at: jiff::Timestamp::now(),
            who: whoami::username().unwrap_or_default(),
            run_id: shown.id.clone(),
            gate,
            outcome: answer.outcome(gate),
            revision: shown.revision,
            revision_id: shown.revision_id.clone(),
            content: shown.version.clone(),
            documents: shown
                .contents()
                .map(|(path, content)| (path.clone(), content.digest.clone()))
                .collect(),
            notes: notes.clone(),
            mark: None,
        };
        if let Some(presented) = presented
            .as_ref()
            .filter(|_| decision.outcome == Outcome::Approve)
        {
            let _ = self.store.begin_handover(&Handover {
                decision: decision.clone(),
                presentation: presented.id.clone(),
            });
        }
        // A swarm has no lock of its own, and two consoles must not both find it undecided.
        let _turn = shown.is_swarm().then(|| self.store.lock("swarms"));
        let ending = match approve::submit(
            &self.project,
            &self.commands,
            shown,
            presented.as_ref(),
            answer,
            decision.id,
        ) {
            Ok(Accepted::Recorded(Recorded { mark, warning })) => self.keep(
                shown,
                Decision {
                    mark: Some(mark),
                    ..decision.clone()
                },
                warning,
            ),
            Ok(Accepted::Untouched(Outcome::Revise | Outcome::Decline)) => {
                self.keep(shown, decision.clone(), None)
            }
            Ok(Accepted::Untouched(outcome)) => Ending::Undecided(outcome),
            Err(failure) => Ending::Failed(failure),
        };
        if presented.is_some()
            && !matches!(&ending, Ending::Failed(failure) if failure.kind == FailureKind::Unknown)
        {
            self.store.end_handover(&decision);
        }
        ending
    }

    fn keep(&self, shown: &Run, decision: Decision, warning: Option<Phrase>) -> Ending {
        let remembered = self.store.remember(shown, true);
        // The drafts go only once the journal has them.
        let kept = match self.store.append(&decision) {
            Ok(()) => self.drop_drafts(&decision).and(remembered),
            Err(cause) if shown.is_swarm() => {
                return Ending::Failed(Failure::new(
                    FailureKind::NotRecorded,
                    "write_failed",
                    cause,
                ));
            }
            Err(cause) => Err(say!("journal-not-written").and(cause)),
        };
        Ending::Decided(
            Box::new(decision),
            warning.into_iter().chain(kept.err()).collect(),
        )
    }
}
