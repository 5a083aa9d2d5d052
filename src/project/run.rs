//! A run as everything above this module sees it: listed by its digests, or opened with its bytes.

use crate::{
    agdf::{
        Generation, NoWriter, RecordedDecision, RunState, SealStatus, Surroundings,
        presentation::Presentations,
    },
    base::{Phrase, files::ReadError},
    gate::{ChangeRecord, Gate, Route, Step},
    model::{Purpose, RunId, RunKey, Situation},
    reading::Contents,
    swarm::{Swarm, Task},
};
use std::{borrow::Cow, sync::Arc};

/// What a run has beside its situation, depending on its kind.
#[derive(Clone, Debug)]
pub(super) enum Specifics {
    Agdf(Box<RunState>),
    /// The swarm, or `None` if its folder cannot be read.
    Swarm(Option<Arc<Swarm>>),
}

/// Who may write an approval of this run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    Native,
    Command(Generation),
    /// The journal, which is a swarm's record.
    Journal,
    /// The approval is on record already, and only gets its receipt.
    Receipt,
    Nobody(NoWriter),
}

/// A listed run. It holds digests and no bytes, so that many fit in memory.
#[derive(Clone, Debug)]
pub struct Run {
    pub situation: Situation,
    pub(super) specifics: Specifics,
    pub surroundings: Arc<Surroundings>,
}

impl Run {
    /// Takes in what has been learnt from the other runs since this one was read.
    pub(super) fn surround(&mut self, surroundings: &Arc<Surroundings>) {
        if let Specifics::Agdf(state) = &self.specifics
            && self.situation.is_valid()
        {
            self.situation.project_findings = surroundings.findings(state.format);
        }
        self.surroundings = Arc::clone(surroundings);
    }

    pub fn id(&self) -> &RunId {
        &self.situation.id
    }

    pub fn key(&self) -> RunKey {
        self.situation.key()
    }

    pub fn agdf(&self) -> Option<&RunState> {
        match &self.specifics {
            Specifics::Agdf(state) => Some(state),
            Specifics::Swarm(_) => None,
        }
    }

    pub fn swarm(&self) -> Option<&Swarm> {
        match &self.specifics {
            Specifics::Agdf(_) => None,
            Specifics::Swarm(swarm) => swarm.as_deref(),
        }
    }

    /// Returns the tasks of the run's workers, if it has workers.
    pub fn tasks(&self) -> Option<&[Task]> {
        Some(&self.swarm()?.tasks)
    }

    /// The `format` of `status --json`.
    pub fn format_id(&self) -> &'static str {
        match &self.specifics {
            Specifics::Agdf(state) => state.format.id(),
            Specifics::Swarm(_) => "swarm",
        }
    }

    pub fn seal(&self) -> SealStatus {
        self.agdf().map_or(SealStatus::None, |state| state.seal)
    }

    pub fn generation(&self) -> Option<Generation> {
        self.agdf()?.generation()
    }

    pub fn has_dispatcher(&self) -> bool {
        self.agdf().is_some_and(RunState::has_dispatcher)
    }

    pub fn route(&self) -> Route {
        self.agdf()
            .map_or(Route::Undecided, |state| state.remarks.route)
    }

    /// Says whether AGDF holds the checkout to a baseline for this run, so that any other new file sends it to PRD.
    pub fn is_verified_change_under_way(&self) -> bool {
        let is_between_gates = matches!(
            self.situation.step(),
            Some(Step::VerifiedChange | Step::Report)
        );
        matches!(self.route(), Route::VerifiedChange(record) if record != ChangeRecord::Escalated)
            && is_between_gates
            && self.situation.is_active()
    }

    /// Says whether a revise given now can only be met by undoing earlier approvals.
    pub fn revise_undoes_approvals(&self) -> bool {
        self.has_dispatcher() && self.situation.gate() == Some(Gate::Uat)
    }

    /// The revises and declines that AGDF itself has recorded.
    pub fn recorded_decisions(&self) -> &[RecordedDecision] {
        self.agdf().map_or(&[], |state| &state.remarks.decisions)
    }

    pub fn presentations(&self) -> Option<Presentations<'_>> {
        Some(Presentations {
            run: &self.situation,
            state: self.agdf()?,
            gate: self.situation.ready()?,
        })
    }

    /// Returns the language of the run's presentations, else the project's. Whether a gate is ready depends on it.
    pub fn presentation_language(&self) -> String {
        match self.presentations().and_then(|all| all.language()) {
            Some(language) => language,
            None => self.surroundings.chat_language().to_owned(),
        }
    }

    pub fn writer(&self) -> Writer {
        if let Some(doubt) = self.doubt() {
            return Writer::Nobody(NoWriter::Doubt(doubt));
        }
        let Specifics::Agdf(state) = &self.specifics else {
            return Writer::Journal;
        };
        if let Some(generation) = state.generation() {
            return Writer::Command(generation);
        }
        state
            .bars_native_write(&self.situation.file, &self.surroundings)
            .map_or(Writer::Native, Writer::Nobody)
    }

    /// Returns who writes what the person is asked for. A receipt needs none of AGDF's writers.
    pub fn writer_for(&self, purpose: Purpose) -> Writer {
        match purpose {
            Purpose::Sign(_) if self.doubt().is_none() => Writer::Receipt,
            Purpose::Sign(_) | Purpose::Decide => self.writer(),
        }
    }

    fn doubt(&self) -> Option<Phrase> {
        if let Some(doubt) = self.agdf().and_then(|state| state.doubt.as_ref()) {
            return Some(doubt.clone());
        }
        // A decision cannot be bound to bytes that were not read. Agents do list folders and outside paths among
        // their lesser artefacts; those have no bytes to bind.
        for (document, error) in self.situation.unreadable() {
            let has_no_bytes = matches!(error, ReadError::NotRegular | ReadError::Outside);
            if Gate::parse(&document.kind).is_some() || !has_no_bytes {
                return Some(error.phrase(&document.path));
            }
        }
        None
    }
}

/// A run with the very bytes that it was judged by.
#[derive(Clone, Debug)]
pub struct OpenedRun {
    pub listed: Run,
    pub contents: Contents,
}

impl OpenedRun {
    pub fn situation(&self) -> &Situation {
        &self.listed.situation
    }

    pub fn id(&self) -> &RunId {
        self.listed.id()
    }

    pub fn text(&self, path: &str) -> Option<Cow<'_, str>> {
        self.contents.text(path)
    }
}
