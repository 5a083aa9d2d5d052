//! The runs at a pull request's merge base, read from that commit's own files.

use crate::{
    agdf::CONTROL,
    base::{Phrase, files},
    code::CommitFiles,
    gate::{Gate, Route},
    model::{Checkout, Digests, ProjectPath, RunId},
    project::{OpenedRun, Project, Run},
    signing,
};
use std::{collections::BTreeMap, env, fs, path::Path};

/// What the merge base has of a run.
pub enum Earlier {
    Absent,
    Same,
    Other(Box<OpenedRun>),
}

impl Earlier {
    /// Whether it had this approval, for the same documents.
    pub fn has_approval(&self, run: &Run, gate: Gate) -> bool {
        let mark = |run: &Run| Some(run.situation.approvals.get(&gate)?.mark.clone());
        match self {
            Earlier::Absent => false,
            Earlier::Same => true,
            Earlier::Other(earlier) => {
                mark(&earlier.listed) == mark(run)
                    && signing::subject_of(earlier.situation(), gate)
                        == signing::subject_of(&run.situation, gate)
            }
        }
    }

    /// Lists the gates of a structured run that are marked as not applicable now, and were not then.
    pub fn newly_skipped(&self, run: &Run, has_signed_qa: bool) -> Vec<Gate> {
        let earlier = match self {
            Earlier::Same => return Vec::new(),
            Earlier::Absent => None,
            Earlier::Other(earlier) => earlier.listed.agdf(),
        };
        let Some(now) = run.agdf() else {
            return Vec::new();
        };
        let mut gates = now.remarks.skipped.clone();
        gates.retain(|gate| earlier.is_none_or(|earlier| !earlier.remarks.skipped.contains(gate)));
        let was_structured =
            earlier.is_some_and(|earlier| earlier.remarks.route == Route::Structured);
        gates.retain(|_| has_signed_qa || was_structured || now.remarks.route == Route::Structured);
        gates
    }
}

pub fn read(runs: &[&Run], commit: &CommitFiles) -> Result<BTreeMap<RunId, Earlier>, Phrase> {
    let paths = runs
        .iter()
        .flat_map(|run| run.situation.sources.iter().map(|(path, _)| &**path));
    let stored = commit.read(paths)?;
    // A run that has changed is read from a copy of its old files.
    let scratch =
        tempfile::tempdir().map_err(|error| files::unwritable(&env::temp_dir(), &error))?;
    let root = dunce::canonicalize(scratch.path())
        .map_err(|error| files::unwritable(scratch.path(), &error))?;
    copy(commit, &[format!("{CONTROL}/config.json").into()], &root)?;

    let mut earlier = BTreeMap::new();
    for run in runs {
        let digest_then = |path| stored.get(path).map(|bytes| Digests::of(bytes).text);
        let mut sources = run.situation.sources.iter();
        let is_same = sources
            .all(|(path, _)| digest_then(path).as_ref() == run.situation.sources.text_digest(path));
        let own_files = commit.paths_below(run.situation.folder());
        let then = match (own_files.is_empty(), is_same) {
            (true, _) => Earlier::Absent,
            (false, true) => Earlier::Same,
            (false, false) => Earlier::Other(Box::new(open(run.id(), commit, &own_files, &root)?)),
        };
        earlier.insert(run.id().clone(), then);
    }
    Ok(earlier)
}

/// Copies a run's own folder, and then the documents elsewhere that its old run file names.
fn open(
    id: &RunId,
    commit: &CommitFiles,
    own_files: &[ProjectPath],
    root: &Path,
) -> Result<OpenedRun, Phrase> {
    let project = Project::at(Checkout::new(root));
    copy(commit, own_files, root)?;
    let without_documents = project.open(id, &project.surroundings());
    let sources = &without_documents.situation().sources;
    let named: Vec<ProjectPath> = sources.iter().map(|(path, _)| path.clone()).collect();
    copy(commit, &named, root)?;
    Ok(project.open(id, &project.surroundings()))
}

fn copy(commit: &CommitFiles, paths: &[ProjectPath], root: &Path) -> Result<(), Phrase> {
    let plain = paths
        .iter()
        .map(|path| &**path)
        .filter(|path| ProjectPath::is_plain(path));
    for (path, bytes) in commit.read(plain)? {
        let copy = root.join(path);
        let written =
            fs::create_dir_all(files::folder_of(&copy)).and_then(|()| fs::write(&copy, bytes));
        written.map_err(|error| files::unwritable(&copy, &error))?;
    }
    Ok(())
}
