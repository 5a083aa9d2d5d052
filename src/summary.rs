//! A run in brief: what `status --json` prints and what the library offers.

use crate::{
    agdf::{EVIDENCE, SealStatus},
    approve::Commands,
    base::{Phrase, text::harmless},
    gate::{Gate, Reason, Step},
    locale::Locale,
    model::{History, Lifecycle, Situation},
    project::{Catalog, Project, Run, Writer},
    review::{
        ChangedSinceApproval, changed_since_approval,
        inbox::{Group, Turn},
    },
    store::{Store, state_folder},
};
use serde::Serialize;
use std::{collections::BTreeMap, path::Path};

/// The state of one run. Serialised, it is an element of `runs` in `gatecard status --json`.
#[derive(Clone, Debug, Serialize)]
pub struct RunSummary {
    run_id: String,
    title: String,
    format: &'static str,
    lifecycle: Option<Lifecycle>,
    status: &'static str,
    current_gate: &'static str,
    missing_approval: String,
    blocking_reason: String,
    seal_status: SealStatus,
    ready: bool,
    turn: Turn,
    approve_via: &'static str,
    artefacts: BTreeMap<String, Artefact>,
    changed_since_approval: Vec<ChangedSinceApproval>,
    #[serde(skip)]
    waits_at: Option<Gate>,
}

#[derive(Clone, Debug, Serialize)]
struct Artefact {
    path: String,
    status: String,
}

/// Whether a candidate for AGDF's command exists on disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AgdfCommand {
    Found,
    Absent,
}

impl AgdfCommand {
    /// Starts no program.
    pub(crate) fn look_for(commands: &Commands) -> AgdfCommand {
        if commands.candidates().is_empty() {
            AgdfCommand::Absent
        } else {
            AgdfCommand::Found
        }
    }
}

/// What JSON has in place of a gate, an approval, a reason or a writer that does not exist.
const NONE: &str = "none";

impl RunSummary {
    pub(crate) fn new(
        run: &Run,
        command: AgdfCommand,
        history: &History,
        store: &Store,
    ) -> RunSummary {
        let verdict = run.situation.verdict();
        let missing_approval = verdict.missing.map_or(NONE.to_owned(), Gate::approval);
        let blocking_reason = verdict.reason.as_ref().map_or(NONE, Reason::code);
        let waits_at = run.situation.ready();
        RunSummary {
            run_id: run.id().to_string(),
            title: run.situation.title.clone(),
            format: run.format_id(),
            lifecycle: run.situation.lifecycle,
            status: verdict.status.id(),
            current_gate: verdict.step.map_or(NONE, Step::id),
            missing_approval,
            blocking_reason: blocking_reason.to_owned(),
            seal_status: run.seal(),
            ready: waits_at.is_some(),
            turn: Group::of(run, history.sent_back(&run.situation)).into(),
            approve_via: approve_via(run, command),
            artefacts: artefacts(&run.situation),
            changed_since_approval: changed_since_approval(&run.situation, history, store),
            waits_at,
        }
    }

    /// The run's id, as `--run` takes it.
    pub fn id(&self) -> &str {
        &self.run_id
    }

    /// The run's title as AGDF gives it, with control and invisible characters replaced by visible stand-ins.
    pub fn title(&self) -> String {
        harmless(&self.title).into_owned()
    }

    /// The gate that the run's files say is ready for a decision, if one is.
    pub fn waits_at(&self) -> Option<Gate> {
        self.waits_at
    }
}

fn approve_via(run: &Run, command: AgdfCommand) -> &'static str {
    match run.writer() {
        Writer::Journal => "journal",
        Writer::Native if run.situation.is_valid() => "native",
        Writer::Command(_) if run.situation.is_valid() && command == AgdfCommand::Found => {
            "agdf_cli"
        }
        _ => NONE,
    }
}

fn artefacts(run: &Situation) -> BTreeMap<String, Artefact> {
    let mut artefacts = BTreeMap::new();
    for document in &run.documents {
        if document.kind == EVIDENCE {
            continue;
        }
        let artefact = Artefact {
            path: document.path.to_string(),
            status: document.status.clone(),
        };
        artefacts.insert(document.kind.clone(), artefact);
    }
    artefacts
}

/// Why a project could not be read. It displays as a sentence in English that names the file and the cause.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    sentence: String,
}

/// What kind of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The folder holds no project, and neither does one above it.
    NoProject,
    /// The folder, or the list of its runs, cannot be read.
    Unreadable,
}

impl Error {
    /// Returns the kind, for a caller that wants to act on it.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    fn because(self, problem: &Phrase) -> Error {
        Error {
            kind: self,
            sentence: Locale::english().say(problem),
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl std::error::Error for Error {}

/// Reads every run of the project at or above `folder`, in the order of their ids.
///
/// It writes nothing and starts no program. A broken run is part of the result, as a blocked one.
///
/// # Errors
///
/// Fails if there is no `.agdf` folder, or if its runs cannot be listed.
///
/// ```
/// let empty = tempfile::tempdir().unwrap();
/// let error = gatecard::runs(empty.path()).unwrap_err();
/// assert_eq!(error.kind(), gatecard::ErrorKind::NoProject);
/// ```
pub fn runs(folder: impl AsRef<Path>) -> Result<Vec<RunSummary>, Error> {
    let unreadable = |problem| ErrorKind::Unreadable.because(&problem);
    let project = Project::locate(folder.as_ref()).map_err(unreadable)?;
    if let Err(problem) = project.require() {
        return Err(ErrorKind::NoProject.because(&problem));
    }
    let catalog = Catalog::read(&project).map_err(unreadable)?;
    let catalog = catalog.only_agdf_runs();
    let command = AgdfCommand::look_for(&Commands::new(&project, None));
    let store = Store::new(&state_folder(), project.checkout());
    let history = store.history();
    let summary = |run: &Run| RunSummary::new(run, command, &history, &store);
    Ok(catalog.runs().map(|run| summary(run)).collect())
}
