//! Lists a project's swarms, and reads one as a run with a single gate.

use super::{Extent, FOLDER, PLAN, Swarm, Weight};
use crate::{
    base::{Phrase, files::ReadError, say},
    gate::{Gate, Reason, Step, Verdict},
    model::{
        Checkout, Document, Finding, Lifecycle, ProjectPath, RevisionId, RunId, RunKind, Situation,
        title,
    },
    reading::{Contents, Reading},
};
use std::{collections::BTreeMap, fs, io, path::Path};

pub struct Read {
    pub situation: Situation,
    /// The swarm, or `None` if its folder cannot be read.
    pub swarm: Option<Swarm>,
    pub contents: Contents,
}

/// Lists the ids of at most `limit` swarms.
pub fn ids(root: &Path, limit: usize) -> io::Result<Vec<RunId>> {
    let mut ids = Vec::new();
    if !root.join(FOLDER).is_dir() {
        return Ok(ids);
    }
    for entry in fs::read_dir(root.join(FOLDER))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if ids.len() == limit {
            break;
        } else if !name.starts_with('.') && !entry.file_type()?.is_file() {
            ids.push(RunKind::Swarm.id(&name));
        }
    }
    Ok(ids)
}

/// Reads a swarm. One that cannot be read comes back blocked, with the cause as its finding.
pub fn read(checkout: &Checkout, name: &str) -> Read {
    let folder = ProjectPath::from(format!("{FOLDER}/{name}"));
    let mut reading = Reading::new(checkout);
    let (documents, swarm, own_findings) = match load(&mut reading, name, &folder) {
        Ok(documents) => {
            let swarm = parse(&reading, &documents);
            let findings = malformed(&swarm);
            (documents, Some(swarm), findings)
        }
        Err(cause) => (
            Vec::new(),
            None,
            vec![Finding::block(Reason::SwarmMalformed, cause)],
        ),
    };
    let plan_path = ProjectPath::from(format!("{folder}/{PLAN}"));
    let plan = reading.contents.text(&plan_path).unwrap_or_default();
    let at_gate = Verdict::at(Step::Gate(Gate::Swarm));
    let (machine, hints) = match &swarm {
        None => (at_gate, Vec::new()),
        Some(swarm) if swarm.tasks.is_empty() || swarm.missing().next().is_some() => {
            (at_gate.because(Reason::WorkersPending), hints(swarm, &plan))
        }
        Some(swarm) => (Verdict::awaiting(Gate::Swarm), hints(swarm, &plan)),
    };
    let situation = Situation {
        checkout: checkout.clone(),
        id: RunKind::Swarm.id(name),
        title: title_of(name, &plan),
        steady_title: title_of(name, &plan),
        file: folder,
        lifecycle: Some(Lifecycle::Active),
        revision: None,
        revision_id: RevisionId::default(),
        documents,
        running_notes: Some(plan_path),
        approvals: BTreeMap::new(),
        approvals_in_doubt: false,
        deviations: None,
        hints,
        version: reading.sources.version(),
        sources: reading.sources,
        machine,
        project_findings: Vec::new(),
        own_findings,
    };
    Read {
        situation,
        swarm,
        contents: reading.contents,
    }
}

fn load(reading: &mut Reading, name: &str, folder: &ProjectPath) -> Result<Vec<Document>, Phrase> {
    let root = reading.root();
    reading.watch(&**folder);
    if !RunId::is_well_formed(&name.to_ascii_lowercase()) {
        return Err(say!("swarm-name", path = folder));
    }
    for place in Path::new(&**folder).ancestors().take(3) {
        if root.join(place).is_symlink() {
            return Err(ReadError::Symlink.phrase(place));
        }
    }
    let listing = super::list(&root.join(folder)).map_err(|error| error.phrase(folder))?;
    for inner in &listing.folders {
        reading.watch(format!("{folder}/{inner}"));
    }
    let mut documents = Vec::new();
    for name in &listing.files {
        let path = format!("{folder}/{name}");
        reading.load(&path);
        documents.push(Document::new(name, &path, ""));
    }
    Ok(documents)
}

fn parse(reading: &Reading, documents: &[Document]) -> Swarm {
    let mut files = Vec::new();
    for Document { kind, path, .. } in documents {
        let bytes = match reading.sources.error(path) {
            Some(error) => Err(error),
            None => Ok(reading.contents.bytes(path).unwrap_or_default()),
        };
        files.push((&**kind, bytes));
    }
    let workspace = super::workspace(reading.root());
    Swarm::read(files, workspace.as_deref(), Extent::WholeFolder)
}

fn malformed(swarm: &Swarm) -> Vec<Finding> {
    let mut findings = Vec::new();
    for problem in &swarm.problems {
        if problem.weight == Weight::Malformed {
            findings.push(Finding::block(Reason::SwarmMalformed, problem.phrase()));
        }
    }
    findings
}

fn hints(swarm: &Swarm, plan: &str) -> Vec<Phrase> {
    let mut hints = Vec::new();
    let (unfinished, errors) = (swarm.unfinished().count(), swarm.errors().count());
    if unfinished > 0 {
        hints.push(say!("swarm-unfinished", count = unfinished));
    }
    if errors > 0 && malformed(swarm).is_empty() {
        hints.push(say!("swarm-has-errors", count = errors));
    }
    if let Some((_, status)) = plan.to_lowercase().split_once("## human gate")
        && status.contains("[x]")
    {
        hints.push(say!("swarm-ticked"));
    }
    hints
}

fn title_of(name: &str, plan: &str) -> String {
    let heading = title::heading(plan).unwrap_or_default();
    let stated = heading.trim_start_matches("Swarm Session:").trim();
    if stated.is_empty() || stated == name {
        title::in_words(name)
    } else {
        stated.to_owned()
    }
}
