//! Finding a project, listing its runs and reading one of them.

use super::{
    Format, Run, SealStatus,
    config::{self, Config, ControlLayout},
    meta::{Meta, is_run_id},
    run::Finding,
    sections::Sections,
    swarm_run::{self, Ledger},
    title, v2, v4,
};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError, Stamp},
        say, text,
    },
    gate::{Reason, Verdict},
    swarm,
};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

/// gatecard's own files in a project: swarms and the playbook.
pub const OWN: &str = ".gatecard";
pub const CONTROL: &str = ".agdf/control";
pub const RUNS: &str = ".agdf/control/runs";
const LEGACY_FILE: &str = ".agdf/control/AGDF_RUN.md";
const REQUIRED: [&str; 4] = [
    "MASTER_BACKLOG.md",
    "SOT_REGISTRY.md",
    "CONTEXT_GRAPH.md",
    "AGENT_QUALITY_CONTRACTS.json",
];
const MAX_RUNS: usize = 100_000;
/// How long a lock or journal may exist before it stops passing for a write in progress.
const WRITE_GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Digests only, so that many runs fit in memory.
    Listed,
    /// With the bytes of the run file and its documents.
    Opened,
}

/// What the rest of the project means for each run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    pub config: Config,
    /// Files that AGDF's doctor requires and the project lacks.
    pub missing_files: Vec<&'static str>,
    /// The run of which `AGDF_RUN.md` is a faithful copy.
    pub projected: Option<String>,
    pub(super) drift: Option<Finding>,
    pub(super) pending: Option<Finding>,
    /// Some run has seals or presentations, so the project's AGDF no longer accepts unsealed runs.
    pub(super) upgraded: bool,
    legacy: bool,
    /// A link on the way to the runs; a write through it could land anywhere.
    link: Option<&'static str>,
}

impl Surroundings {
    pub fn chat_language(&self) -> &str {
        self.config.language.as_deref().unwrap_or("en")
    }

    /// Whether `AGDF_RUN.md` exists, as the run itself or as a copy of one.
    pub fn has_single_file(&self) -> bool {
        self.legacy || self.projected.is_some() || self.drift.is_some()
    }

    /// Whether run files read under `self` would be read the same way under `other`.
    pub fn reads_like(&self, other: &Surroundings) -> bool {
        let key = |of: &Surroundings| {
            (
                of.config.layout,
                of.config.layout_in_doubt,
                of.legacy,
                of.link,
            )
        };
        key(self) == key(other)
    }
}

#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    ledger: Option<Arc<dyn Ledger>>,
}

impl Project {
    /// The nearest folder at or above `start` that holds `.agdf`, else `.gatecard`; failing that, `start` itself.
    pub fn locate(start: &Path) -> Result<Project, Phrase> {
        let real = dunce::canonicalize(start).and_then(|real| fs::read_dir(&real).map(|_| real));
        let real = real.map_err(|error| say!("project-folder", path = start, cause = &error))?;
        let nearest = |name| real.ancestors().find(|folder| folder.join(name).is_dir());
        Ok(Project {
            root: nearest(".agdf")
                .or_else(|| nearest(OWN))
                .unwrap_or(&real)
                .to_owned(),
            ledger: None,
        })
    }

    /// Without a ledger, no swarm is known to be approved.
    pub fn with_ledger(self, ledger: impl Ledger + 'static) -> Project {
        Project {
            ledger: Some(Arc::new(ledger)),
            ..self
        }
    }

    pub(super) fn ledger(&self) -> Option<&dyn Ledger> {
        self.ledger.as_deref()
    }

    pub(super) fn nowhere() -> Project {
        Project {
            root: PathBuf::from("\0"),
            ledger: None,
        }
    }

    pub(super) fn read_bytes(&self, id: &str, bytes: &[u8]) -> Run {
        let mut run = Run::blank(id, &run_file(id), &Arc::default());
        run.sources.add(
            &self.root,
            &run.file,
            Ok((bytes.to_vec(), Stamp::default())),
        );
        let _ = self.parse(&mut run, bytes);
        run
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn name(&self) -> String {
        self.root
            .file_name()
            .unwrap_or(self.root.as_os_str())
            .to_string_lossy()
            .into_owned()
    }

    pub fn require(&self) -> Result<(), Phrase> {
        if [".agdf", OWN]
            .iter()
            .any(|name| self.root.join(name).is_dir())
        {
            Ok(())
        } else {
            Err(say!("project-missing", path = self.root()))
        }
    }

    /// Refuses a file that gatecard is to write, if by any link it would land in `.agdf`.
    pub fn keep_out(&self, path: &Path) -> Result<(), Phrase> {
        let real = path
            .ancestors()
            .chain([Path::new(".")])
            .find_map(|part| dunce::canonicalize(part).ok());
        if real.is_some_and(|real| real.starts_with(self.root.join(".agdf"))) {
            Err(say!("file-in-agdf", path = path))
        } else {
            Ok(())
        }
    }

    pub fn config(&self) -> Config {
        Config::read(&self.root)
    }

    /// The files and folders whose change can alter the surroundings or the list of runs.
    pub fn landmarks() -> [&'static str; 5] {
        [CONTROL, RUNS, config::FILE, LEGACY_FILE, swarm::FOLDER]
    }

    /// The surroundings as far as they do not depend on the runs; a [`super::Catalog`] adds the rest.
    pub(super) fn surroundings(&self) -> Surroundings {
        let config = self.config();
        let entry = |path: &str| fs::symlink_metadata(self.root.join(path)).ok();
        let required = &REQUIRED
            [usize::from(config.layout != ControlLayout::Tables || config.layout_in_doubt)..];
        let mut surroundings = Surroundings {
            missing_files: required
                .iter()
                .copied()
                .filter(|name| entry(&format!("{CONTROL}/{name}")).is_none())
                .collect(),
            link: [".agdf", CONTROL, RUNS]
                .into_iter()
                .find(|path| entry(path).is_some_and(|entry| entry.is_symlink())),
            config,
            ..Surroundings::default()
        };
        if entry(LEGACY_FILE).is_some() {
            surroundings.legacy = entry(RUNS).is_none();
            surroundings.projected = self.projected();
            if !surroundings.legacy && surroundings.projected.is_none() {
                surroundings.drift = Some(Finding::block(
                    Reason::ProjectionDrift,
                    say!("in-file", path = LEGACY_FILE),
                ));
            }
        }
        surroundings
    }

    /// A projection is five comment lines, which name a run and its hash, and then a copy of that run.
    fn projected(&self) -> Option<String> {
        let (bytes, _) = files::read_inside(&self.root, LEGACY_FILE).ok()?;
        let projection = text::canonical(&bytes);
        let lines: Vec<_> = projection.splitn(6, '\n').collect();
        let (copy, header) = lines.split_last().filter(|(_, header)| header.len() == 5)?;
        let value = |key| {
            header.iter().find_map(|line| {
                Some(
                    line.strip_prefix("<!--")?
                        .trim()
                        .strip_suffix("-->")?
                        .strip_prefix(key)?
                        .trim_matches([':', ' ']),
                )
            })
        };
        let id = value("run_id").filter(|id| is_run_id(id))?;
        let (run, _) = files::read_inside(&self.root, &run_file(id)).ok()?;
        let faithful = value("sha256")? == files::hex(&files::digest([&run]))
            && copy.trim_start_matches('\n') == text::canonical(&run).trim_start_matches('\n');
        faithful.then(|| id.to_owned())
    }

    /// The ids of all entries, valid or not, in order.
    pub fn ids(&self, surroundings: &Arc<Surroundings>) -> Result<Vec<String>, Phrase> {
        let runs: Box<dyn Iterator<Item = String>> = match fs::read_dir(self.root.join(RUNS)) {
            _ if surroundings.legacy => Box::new(std::iter::once(
                self.read("", surroundings, Depth::Listed).id,
            )),
            Ok(entries) => Box::new(
                entries
                    .flatten()
                    .map(|entry| entry.file_name().to_string_lossy().into_owned()),
            ),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                Box::new(std::iter::empty())
            }
            Err(error) => return Err(say!("file-unreadable", path = RUNS, cause = &error)),
        };
        let runs = runs.filter(|name| !name.starts_with('.') && !name.starts_with(swarm::PREFIX));
        let mut ids: Vec<_> = runs
            .chain(swarm_run::ids(self))
            .take(MAX_RUNS + 1)
            .collect();
        if ids.len() > MAX_RUNS {
            return Err(say!("project-too-many", path = RUNS, limit = MAX_RUNS));
        }
        ids.sort();
        Ok(ids)
    }

    pub fn run_stamp(&self, id: &str) -> Stamp {
        let path = id
            .strip_prefix(swarm::PREFIX)
            .map_or_else(|| run_file(id), |name| format!("{}/{name}", swarm::FOLDER));
        Stamp::of(&self.root.join(path))
    }

    /// Never fails: a run that cannot be read comes back invalid, with the cause as its finding.
    pub fn read(&self, id: &str, surroundings: &Arc<Surroundings>, depth: Depth) -> Run {
        let mut run = self.read_once(id, surroundings);
        // AGDF writes several files under a lock or journal. What looks broken meanwhile is only half written.
        for _ in 0..40 {
            let in_flight = || {
                run.pending_journal
                    .iter()
                    .cloned()
                    .chain([format!("{}.lock", run.file)])
                    .any(|path| self.is_fresh(&path))
            };
            if (run.pending_journal.is_none() && run.seal != SealStatus::ContentChanged)
                || !in_flight()
            {
                break;
            }
            std::thread::sleep(WRITE_GRACE / 40);
            run = self.read_once(id, surroundings);
        }
        if depth == Depth::Listed {
            run.sources.drop_bytes();
        }
        run
    }

    /// Gone already, if it is a journal, or created a moment ago.
    fn is_fresh(&self, path: &str) -> bool {
        let modified = Stamp::of(&self.root.join(path)).modified;
        modified.map_or(path.ends_with(".json"), |time| {
            time.elapsed().is_ok_and(|age| age < WRITE_GRACE)
        })
    }

    fn read_once(&self, id: &str, surroundings: &Arc<Surroundings>) -> Run {
        if let Some(name) = id.strip_prefix(swarm::PREFIX) {
            return swarm_run::read(self, name, surroundings);
        }
        let file = if surroundings.legacy {
            LEGACY_FILE.to_owned()
        } else {
            run_file(id)
        };
        let mut run = Run::blank(
            if surroundings.legacy { "legacy" } else { id },
            &file,
            surroundings,
        );
        if let Err(cause) = self.fill(&mut run) {
            run.machine = Verdict::unreadable();
            run.own_findings = vec![Finding::block(Reason::NotSelectable, cause)];
            run.title = title::of(&run, &[]);
        }
        if let Some(journal) = &run.pending_journal {
            run.own_findings.insert(
                0,
                Finding::block(Reason::RecoveryRequired, say!("in-file", path = journal)),
            );
        }
        run.version = run.sources.version();
        run
    }

    fn fill(&self, run: &mut Run) -> Result<(), Phrase> {
        let entry = |path: &str| fs::symlink_metadata(self.root.join(path)).ok();
        let folder = format!("{RUNS}/{}", run.id);
        if !is_run_id(&run.id) {
            return Err(say!("run-name", path = folder));
        }
        run.folders
            .push((folder.clone(), Stamp::of(&self.root.join(&folder))));
        if let Some(link) = run.surroundings.link.or_else(|| {
            [&*folder, &run.file]
                .into_iter()
                .find(|path| entry(path).is_some_and(|entry| entry.is_symlink()))
        }) {
            return Err(ReadError::Symlink.phrase(link));
        }
        run.sources.add(
            &self.root,
            &run.file,
            files::read_stamped(&self.root.join(&run.file)),
        );
        let content = run.sources.content(&run.file).cloned();
        let content = content.ok_or_else(|| {
            run.sources
                .error(&run.file)
                .unwrap_or(&ReadError::Missing)
                .phrase(&run.file)
        })?;
        let outcome = self.parse(run, content.bytes());
        // Asked last, so that a write that began while the files were being read is still noticed.
        let journal = format!(
            "{folder}/{}RUN_STEP_PENDING.json",
            if run.format == Format::V4 {
                "control/"
            } else {
                ""
            }
        );
        if run.format == Format::V4 {
            let control = format!("{folder}/control");
            run.folders
                .push((control.clone(), Stamp::of(&self.root.join(control))));
        }
        run.pending_journal = entry(&journal).map(|_| journal);
        run.has_presentations =
            run.seal == SealStatus::Unsealed && entry(&format!("{folder}/presentations")).is_some();
        outcome
    }

    fn parse(&self, run: &mut Run, bytes: &[u8]) -> Result<(), Phrase> {
        let text = text::canonical(bytes);
        let not_utf8 = text::utf8(bytes)
            .is_none()
            .then(|| say!("file-not-utf8", path = &run.file));
        let sections = Sections::new(&text);
        if sections.span("Run Meta").is_none() {
            let cause = if text.contains('\r') {
                say!("run-line-ends")
            } else {
                say!("run-no-meta")
            };
            return Err(not_utf8.unwrap_or_else(|| cause.with("path", &run.file)));
        }
        let meta = Meta::of(&sections);
        // Until they are checked, seals are only known to be there.
        run.seal = meta.seals().err().unwrap_or(SealStatus::Invalid);
        run.format = format(run, &meta)?;
        if run.format == Format::Legacy {
            meta.get("run_id")
                .filter(|id| is_run_id(id))
                .unwrap_or("legacy")
                .clone_into(&mut run.id);
        }
        let read = if run.format == Format::V4 {
            v4::read
        } else {
            v2::read
        };
        read(run, &self.root, &sections, &meta)?;
        run.title = title::of(run, sections.body("Objective"));
        run.doubt = match run.format {
            Format::V4 if run.surroundings.config.layout != ControlLayout::RunFolders => {
                Some(say!("run-layout-missing", path = config::FILE))
            }
            _ if run.surroundings.config.layout_in_doubt => run.surroundings.config.problem.clone(),
            _ if text::has_conflict(&text) => Some(say!("file-conflict", path = &run.file)),
            // Rewriting the file would destroy the bytes that are not text.
            Format::V2 if !run.is_sealed() => not_utf8,
            _ => None,
        };
        Ok(())
    }
}

fn run_file(id: &str) -> String {
    format!("{RUNS}/{id}/RUN_STATE.md")
}

fn format(run: &Run, meta: &Meta) -> Result<Format, Phrase> {
    let layout = run.surroundings.config.layout;
    if run.surroundings.legacy && layout == ControlLayout::Tables {
        return Ok(Format::Legacy);
    }
    match (
        layout,
        meta.require(&run.file, "control_state_version", "2 | 3 | 4", Some)?,
    ) {
        (ControlLayout::Tables, "2") => Ok(Format::V2),
        (ControlLayout::Tables, "3") | (ControlLayout::PlannedUrs, "2" | "3") => Ok(Format::V3),
        (ControlLayout::Tables | ControlLayout::RunFolders, "4") => Ok(Format::V4),
        _ => Err(say!("run-newer-format", path = &run.file)),
    }
}
