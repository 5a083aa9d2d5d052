//! A run in brief: what `status --json` prints and what the library offers.

use crate::{
    agdf::{EVIDENCE, SealStatus},
    gate::Gate,
    locale::Locale,
    model::{Document, Lifecycle},
    project::{Catalog, Project, Run, Writer},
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
    approve_via: &'static str,
    artefacts: BTreeMap<String, Artefact>,
    #[serde(skip)]
    waits_at: Option<Gate>,
}

#[derive(Clone, Debug, Serialize)]
struct Artefact {
    path: String,
    status: String,
}

impl RunSummary {
    /// `has_command`: a candidate for AGDF's command exists on disk.
    pub(crate) fn new(run: &Run, has_command: bool) -> RunSummary {
        let verdict = run.verdict();
        let waits_at = run.ready();
        let artefact = |document: &Document| {
            (
                document.kind.clone(),
                Artefact {
                    path: document.path.to_string(),
                    status: document.status.clone(),
                },
            )
        };
        RunSummary {
            run_id: run.id.to_string(),
            title: run.title.clone(),
            format: run.format_id(),
            lifecycle: run.lifecycle,
            status: verdict.status.id(),
            current_gate: verdict.step.map_or("none", |step| step.id()),
            missing_approval: verdict
                .missing
                .map_or_else(|| "none".to_owned(), Gate::approval),
            blocking_reason: verdict
                .reason
                .as_ref()
                .map_or("none", |reason| reason.code())
                .to_owned(),
            seal_status: run.seal(),
            ready: waits_at.is_some(),
            approve_via: match run.writer() {
                Writer::Native if run.is_valid() => "native",
                Writer::Journal => "journal",
                Writer::Command(_) if run.is_valid() && has_command => "agdf_cli",
                _ => "none",
            },
            artefacts: run
                .documents
                .iter()
                .filter(|document| document.kind != EVIDENCE)
                .map(artefact)
                .collect(),
            waits_at,
        }
    }

    /// The run's id, as `--run` takes it.
    pub fn id(&self) -> &str {
        &self.run_id
    }

    /// The title on the run's card, with control and invisible characters replaced by visible stand-ins.
    pub fn title(&self) -> String {
        crate::base::text::harmless(&self.title).into_owned()
    }

    /// The gate that the run's files say is ready for a decision, if one is.
    pub fn waits_at(&self) -> Option<Gate> {
        self.waits_at
    }
}

/// Why a project could not be read. It displays as a sentence in English that names the file and the cause.
#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Reads every run of the project at or above `folder`, in the order of their ids.
///
/// It writes nothing and starts no program. A broken run is part of the result, as a blocked one.
///
/// # Errors
///
/// If there is no `.agdf` folder, or its runs cannot be listed.
pub fn runs(folder: impl AsRef<Path>) -> Result<Vec<RunSummary>, Error> {
    let english = |problem| Error(Locale::english().say(&problem));
    let project = Project::locate(folder.as_ref()).map_err(english)?;
    let has_command = !crate::approve::Commands::new(&project, None)
        .candidates()
        .is_empty();
    Ok(Catalog::read(&project)
        .map_err(english)?
        .without_swarms()
        .runs()
        .map(|run| RunSummary::new(run, has_command))
        .collect())
}
