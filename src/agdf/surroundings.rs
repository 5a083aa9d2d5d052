//! AGDF's files beside the runs, and what they and the other runs mean for each run.

use super::{
    CONTROL, Format, RUNS,
    config::{self, Config, ControlLayout},
    run_file,
};
use crate::{
    base::{files, say, text},
    gate::Reason,
    model::{Finding, ProjectPath, RunId},
};
use std::{fs, path::Path};

pub const LEGACY_FILE: &str = ".agdf/control/AGDF_RUN.md";
/// The files and folders whose change can alter the surroundings or the list of runs.
pub const LANDMARKS: [&str; 4] = [CONTROL, RUNS, config::FILE, LEGACY_FILE];
/// The files that AGDF's doctor requires. Only the layout with tables needs the first.
const REQUIRED: [&str; 4] = [
    "MASTER_BACKLOG.md",
    "SOT_REGISTRY.md",
    "CONTEXT_GRAPH.md",
    "AGENT_QUALITY_CONTRACTS.json",
];

/// Whether some run has seals or presentations, after which the project's AGDF accepts no unsealed run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seals {
    /// Not every run has been read yet. Until then gatecard writes none.
    #[default]
    NotSurveyed,
    Absent,
    Present,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    pub config: Config,
    /// Files that AGDF's doctor requires and the project lacks.
    pub missing_files: Vec<&'static str>,
    /// The run of which `AGDF_RUN.md` is a faithful copy.
    pub projected: Option<RunId>,
    /// The first journal of an unfinished write in any run.
    pub pending_journal: Option<ProjectPath>,
    pub seals: Seals,
    /// `AGDF_RUN.md` stands beside the runs and is a copy of none.
    drifted: bool,
    /// `AGDF_RUN.md` is the one run.
    pub legacy: bool,
    /// A link on the way to the runs; a write through it could land anywhere.
    pub(super) link: Option<&'static str>,
}

pub(super) fn exists(root: &Path, path: &str) -> bool {
    fs::symlink_metadata(root.join(path)).is_ok()
}

impl Surroundings {
    /// Reads all that does not depend on the runs.
    pub fn read(root: &Path) -> Surroundings {
        let config = Config::read(root);
        let has_tables = config.layout == ControlLayout::Tables && !config.layout_in_doubt;
        let mut missing_files = if has_tables {
            REQUIRED.to_vec()
        } else {
            REQUIRED[1..].to_vec()
        };
        missing_files.retain(|name| !exists(root, &format!("{CONTROL}/{name}")));
        let has_single_file = exists(root, LEGACY_FILE);
        let legacy = has_single_file && !exists(root, RUNS);
        let projected = if has_single_file {
            projected(root)
        } else {
            None
        };
        Surroundings {
            config,
            missing_files,
            drifted: has_single_file && !legacy && projected.is_none(),
            projected,
            pending_journal: None,
            seals: Seals::NotSurveyed,
            legacy,
            link: [".agdf", CONTROL, RUNS]
                .into_iter()
                .find(|path| root.join(path).is_symlink()),
        }
    }

    pub fn chat_language(&self) -> &str {
        self.config.language.as_deref().unwrap_or("en")
    }

    /// Whether `AGDF_RUN.md` exists, as the run itself or as a copy of one.
    pub fn has_single_file(&self) -> bool {
        self.legacy || self.projected.is_some() || self.drifted
    }

    /// Whether run files read under `self` would be read the same way under `other`.
    pub fn reads_like(&self, other: &Surroundings) -> bool {
        self.config.layout == other.config.layout
            && self.config.layout_in_doubt == other.config.layout_in_doubt
            && self.legacy == other.legacy
            && self.link == other.link
    }

    /// Returns what the surroundings hold against every readable run of this format.
    pub fn findings(&self, format: Format) -> Vec<Finding> {
        let mut findings = Vec::new();
        // Version 4 keeps runs apart: another run's journal is no obstacle.
        if format == Format::V4 {
            return findings;
        }
        if let Some(journal) = &self.pending_journal {
            let place = say!("in-file", path = journal);
            findings.push(Finding::block(Reason::RecoveryRequired, place));
        }
        if self.drifted {
            let place = say!("in-file", path = LEGACY_FILE);
            findings.push(Finding::block(Reason::ProjectionDrift, place));
        }
        findings
    }
}

/// Returns the run of which `AGDF_RUN.md` is a faithful copy. A projection is five comment lines, which name a run
/// and its hash, and then a copy of that run. One that cannot be read is no faithful copy, which blocks the runs
/// and is reported there.
fn projected(root: &Path) -> Option<RunId> {
    let (bytes, _) = files::read_inside(root, LEGACY_FILE).ok()?;
    let projection = text::canonical(&bytes);
    let lines: Vec<_> = projection.splitn(6, '\n').collect();
    let (header, copy) = (lines.get(..5)?, lines.get(5)?);
    let value_of = |key| header.iter().find_map(|line| comment_value(line, key));
    let (id, hash) = (value_of("run_id")?, value_of("sha256")?);
    if !RunId::is_well_formed(id) {
        return None;
    }
    let (run, _) = files::read_inside(root, &run_file(id)).ok()?;
    let faithful = hash == files::hex(&files::digest([&run]))
        && copy.trim_start_matches('\n') == text::canonical(&run).trim_start_matches('\n');
    faithful.then(|| id.into())
}

fn comment_value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let comment = line.strip_prefix("<!--")?.trim().strip_suffix("-->")?;
    Some(comment.strip_prefix(key)?.trim_matches([':', ' ']))
}
