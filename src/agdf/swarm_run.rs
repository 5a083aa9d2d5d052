//! A swarm as a [`Run`] with one gate, so that all that is built for runs serves it too.

use super::{
    Document, Format, Lifecycle, Project, Run, Surroundings,
    run::{Approval, Finding},
    title,
};
use crate::{
    base::{
        Phrase,
        files::{ReadError, Stamp},
        say,
    },
    gate::{Gate, Reason, Status, Step, Verdict},
    swarm::{self, Swarm, Weight},
};
use std::{fs, path::PathBuf, sync::Arc};

/// Where the approvals of swarms are on record. Their own folders are the agents' to write.
pub trait Ledger: std::fmt::Debug + Send + Sync {
    fn path(&self) -> PathBuf;
    /// The mark of the approval that covers the swarm's requests and results as they are.
    fn approval(&self, swarm: &Run) -> Option<String>;
}

pub fn ids(project: &Project) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(project.root().join(swarm::FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()));
    let names = folders.map(|entry| entry.file_name().to_string_lossy().into_owned());
    names
        .filter(|name| !name.starts_with('.'))
        .map(|name| format!("{}{name}", swarm::PREFIX))
}

pub fn read(project: &Project, name: &str, surroundings: &Arc<Surroundings>) -> Run {
    let mut run = Run::blank(
        &format!("{}{name}", swarm::PREFIX),
        &format!("{}/{name}", swarm::FOLDER),
        surroundings,
    );
    (run.format, run.lifecycle) = (Format::Swarm, Some(Lifecycle::Active));
    run.machine = Verdict::at(Step::Gate(Gate::Swarm));
    if let Err(cause) = fill(project, name, &mut run) {
        run.own_findings
            .push(Finding::block(Reason::SwarmMalformed, cause));
    }
    run.title = title::of_swarm(&run, name);
    run.version = run.sources.version();
    if let Some(ledger) = project.ledger() {
        run.folders.push((
            ledger.path().to_string_lossy().into_owned(),
            Stamp::of(&ledger.path()),
        ));
        if let Some(mark) = ledger.approval(&run) {
            run.approvals.insert(
                Gate::Swarm,
                Approval {
                    mark,
                    documents: Vec::new(),
                },
            );
            run.lifecycle = Some(Lifecycle::Completed);
            run.machine = Verdict {
                status: Status::Pass,
                ..Verdict::at(Step::Gate(Gate::Swarm))
            };
        }
    }
    run
}

fn fill(project: &Project, name: &str, run: &mut Run) -> Result<(), Phrase> {
    let (root, folder) = (project.root(), project.root().join(&run.file));
    run.folders.push((run.file.clone(), Stamp::of(&folder)));
    if !super::meta::is_run_id(&name.to_ascii_lowercase()) {
        return Err(say!("swarm-name", path = &run.file));
    } else if let Some(link) = folder
        .ancestors()
        .take(3)
        .find(|folder| folder.is_symlink())
    {
        return Err(ReadError::Symlink.phrase(link.strip_prefix(root).unwrap_or(link)));
    }
    let listing = swarm::list(&folder).map_err(|error| error.phrase(&run.file))?;
    run.folders.extend(listing.folders.iter().map(|inner| {
        (
            format!("{}/{inner}", run.file),
            Stamp::of(&folder.join(inner)),
        )
    }));
    for name in listing.files {
        let path = format!("{}/{name}", run.file);
        run.sources.load(root, &path, false);
        run.documents.push(Document {
            kind: name,
            path,
            status: String::new(),
        });
    }
    let files = run.documents.iter().filter_map(|document| {
        Some((
            &*document.kind,
            run.sources
                .get(&document.path)?
                .content
                .as_ref()
                .map(|content| content.bytes()),
        ))
    });
    let swarm = Swarm::read(files, swarm::workspace(root).as_deref(), true);

    let malformed = swarm
        .problems
        .iter()
        .filter(|problem| problem.weight == Weight::Malformed);
    run.own_findings
        .extend(malformed.map(|problem| Finding::block(Reason::SwarmMalformed, problem.phrase())));
    run.machine = if swarm.tasks.is_empty() || swarm.missing().next().is_some() {
        Verdict::at(Step::Gate(Gate::Swarm)).because(Reason::WorkersPending)
    } else {
        Verdict::awaiting(Gate::Swarm)
    };
    let plan = run
        .existing(swarm::PLAN)
        .and_then(|plan| run.sources.content(&plan.path))
        .map(|plan| plan.text().to_lowercase());
    let ticked = plan.is_some_and(|plan| {
        plan.split_once("## human gate")
            .is_some_and(|(_, status)| status.contains("[x]"))
    });
    let (unfinished, errors) = (swarm.unfinished().count(), swarm.errors().count());
    let hints = [
        (unfinished > 0).then(|| say!("swarm-unfinished", count = unfinished)),
        (errors > 0 && run.own_findings.is_empty())
            .then(|| say!("swarm-has-errors", count = errors)),
        ticked.then(|| say!("swarm-ticked")),
    ];
    run.hints.extend(hints.into_iter().flatten());
    run.swarm = Some(Arc::new(swarm));
    Ok(())
}
