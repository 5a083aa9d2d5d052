//! Lists a project's runs and reads one of them.

use super::{
    Format, RUNS, RunState, SealStatus, Surroundings,
    config::{self, ControlLayout},
    control_folder,
    meta::{Flaw, Header, Meta},
    run_file,
    sections::Sections,
    state::{Body, Remarks},
    surroundings::{LEGACY_FILE, exists},
    title, v2, v4,
};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError, Stamp},
        say, text,
    },
    gate::{Reason, Verdict},
    model::{Checkout, Finding, ProjectPath, RunId, Situation},
    reading::{Contents, Reading},
};
use std::{collections::BTreeMap, fs, io, path::Path, time::Duration};

/// How long a lock or journal may exist before it stops passing for a write in progress.
const WRITE_GRACE: Duration = Duration::from_secs(1);
const LOOKS_IN_GRACE: u32 = 40;

pub struct Read {
    pub situation: Situation,
    pub state: RunState,
    pub contents: Contents,
}

/// Lists the ids of at most `limit` entries, valid or not.
pub fn ids(
    checkout: &Checkout,
    surroundings: &Surroundings,
    limit: usize,
) -> Result<Vec<RunId>, Phrase> {
    if surroundings.legacy {
        return Ok(vec![
            read(checkout, &RunId::default(), surroundings).situation.id,
        ]);
    }
    let unreadable = |error: io::Error| say!("file-unreadable", path = RUNS, cause = &error);
    let entries = match fs::read_dir(checkout.root().join(RUNS)) {
        Ok(entries) => entries,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => return Err(unreadable(error)),
    };
    let mut ids = Vec::new();
    for entry in entries {
        let name = entry.map_err(unreadable)?.file_name();
        if ids.len() == limit {
            break;
        } else if !name.as_encoded_bytes().starts_with(b".") {
            ids.push(RunId::from(&*name.to_string_lossy()));
        }
    }
    Ok(ids)
}

fn journal_path(id: &RunId, format: Format) -> ProjectPath {
    format!("{}/RUN_STEP_PENDING.json", control_folder(id, format)).into()
}

/// Whether reading the run might find an unfinished write.
pub fn has_journal(root: &Path, id: &RunId) -> bool {
    exists(root, &journal_path(id, Format::V2)) || exists(root, &journal_path(id, Format::V4))
}

/// Reads a run. One that cannot be read comes back invalid, with the cause as its finding.
pub fn read(checkout: &Checkout, id: &RunId, surroundings: &Surroundings) -> Read {
    let mut read = read_once(checkout, id, surroundings);
    for _ in 0..LOOKS_IN_GRACE {
        if !is_being_written(&read) {
            break;
        }
        tracing::info!(run = %id, "being written, looks again");
        std::thread::sleep(WRITE_GRACE / LOOKS_IN_GRACE);
        read = read_once(checkout, id, surroundings);
    }
    read
}

/// Whether the run only looks broken because AGDF is writing its files under a lock or journal.
fn is_being_written(read: &Read) -> bool {
    let (situation, state) = (&read.situation, &read.state);
    if state.pending_journal.is_none() && state.seal != SealStatus::ContentChanged {
        return false;
    }
    let root = situation.checkout.root();
    if let Some(journal) = &state.pending_journal {
        let stamp = Stamp::of(&root.join(journal));
        if stamp.modified.is_none() || is_fresh(stamp) {
            return true;
        }
    }
    is_fresh(Stamp::of(&root.join(format!("{}.lock", situation.file))))
}

fn is_fresh(stamp: Stamp) -> bool {
    matches!(stamp.modified.map(|time| time.elapsed()), Some(Ok(age)) if age < WRITE_GRACE)
}

fn read_once(checkout: &Checkout, id: &RunId, surroundings: &Surroundings) -> Read {
    let (id, file) = if surroundings.legacy {
        ("legacy".into(), LEGACY_FILE.into())
    } else {
        (id.clone(), run_file(id))
    };
    let mut reader = Reader {
        id,
        file,
        surroundings,
        reading: Reading::new(checkout),
    };
    match reader.run_file() {
        Ok(bytes) => reader.parse(&bytes),
        Err(cause) => reader.unreadable(Format::Unknown, SealStatus::None, cause.into()),
    }
}

pub(super) fn from_bytes(checkout: &Checkout, id: &RunId, bytes: &[u8]) -> Read {
    let surroundings = &Surroundings::default();
    let mut reader = Reader {
        id: id.clone(),
        file: run_file(id),
        surroundings,
        reading: Reading::new(checkout),
    };
    let _cannot_fail = reader
        .reading
        .add(&reader.file, Ok((bytes.to_vec(), Stamp::default())));
    reader.parse(bytes)
}

struct Reader<'a> {
    id: RunId,
    file: ProjectPath,
    surroundings: &'a Surroundings,
    reading: Reading<'a>,
}

impl Reader<'_> {
    fn folder(&self) -> String {
        format!("{RUNS}/{}", self.id)
    }

    fn run_file(&mut self) -> Result<std::sync::Arc<Vec<u8>>, Phrase> {
        let (root, folder) = (self.reading.root(), self.folder());
        if !RunId::is_well_formed(&self.id) {
            return Err(say!("run-name", path = folder));
        }
        self.reading.watch(&folder);
        if let Some(link) = self.surroundings.link {
            return Err(ReadError::Symlink.phrase(link));
        }
        for path in [&*folder, &*self.file] {
            if root.join(path).is_symlink() {
                return Err(ReadError::Symlink.phrase(path));
            }
        }
        let read = files::read_stamped(&root.join(&self.file));
        self.reading
            .add(&self.file, read)
            .map_err(|error| error.phrase(&self.file))
    }

    fn parse(mut self, bytes: &[u8]) -> Read {
        let text = text::canonical(bytes);
        let sections = Sections::new(&text);
        if sections.span("Run Meta").is_none() {
            let cause = self.without_meta(bytes, &text);
            return self.unreadable(Format::Unknown, SealStatus::None, cause.into());
        }
        let meta = Meta::of(&sections);
        // Until they are checked, seals are only known to be there.
        let unchecked = meta.seals().err().unwrap_or(SealStatus::Invalid);
        let format = match self.format(&meta) {
            Ok(format) => format,
            Err(cause) => return self.unreadable(Format::Unknown, unchecked, cause.into()),
        };
        if format == Format::Legacy
            && let Some(id) = meta.get("run_id")
            && RunId::is_well_formed(id)
        {
            self.id = id.into();
        }
        let (header, body) = match self.header_and_body(format, &sections, &meta) {
            Ok(parts) => parts,
            Err(flaw) => return self.unreadable(format, unchecked, flaw),
        };
        let doubt = self.doubt(format, body.seal, bytes, &text);
        let mut read = self.finish(format, header, body);
        read.state.doubt = doubt;
        read.state.content_seal = meta.seals().unwrap_or_default().0.to_owned();
        let (run, objective) = (&mut read.situation, sections.body("Objective"));
        run.title = title::of(run, &read.contents, objective);
        run.steady_title = title::steady(run, &read.contents, objective);
        if format != Format::V4 {
            run.hints = v2::hints(&sections, run);
        }
        read
    }

    fn header_and_body(
        &mut self,
        format: Format,
        sections: &Sections,
        meta: &Meta,
    ) -> Result<(Header, Body), Flaw> {
        let header = match format {
            Format::Legacy => Header::unchecked(&self.id, &self.file, None),
            _ => meta.header(sections, &self.id, &self.file)?,
        };
        let read = match format {
            Format::V4 => v4::read,
            _ => v2::read,
        };
        match read(&header, &mut self.reading, sections, meta) {
            Ok(body) => Ok((header, body)),
            Err(flaw) => Err(Flaw {
                lifecycle: header.lifecycle,
                ..flaw
            }),
        }
    }

    fn without_meta(&self, bytes: &[u8], text: &str) -> Phrase {
        if text::utf8(bytes).is_none() {
            say!("file-not-utf8", path = &self.file)
        } else if text.contains('\r') {
            say!("run-line-ends", path = &self.file)
        } else {
            say!("run-no-meta", path = &self.file)
        }
    }

    fn format(&self, meta: &Meta) -> Result<Format, Phrase> {
        let layout = self.surroundings.config.layout;
        if self.surroundings.legacy && layout == ControlLayout::Tables {
            return Ok(Format::Legacy);
        }
        let version = meta.require(&self.file, "control_state_version", "2 | 3 | 4", Some)?;
        match (layout, version) {
            (ControlLayout::Tables, "2") => Ok(Format::V2),
            (ControlLayout::Tables, "3") | (ControlLayout::PlannedUrs, "2" | "3") => Ok(Format::V3),
            (ControlLayout::Tables | ControlLayout::RunFolders, "4") => Ok(Format::V4),
            _ => Err(say!("run-newer-format", path = &self.file)),
        }
    }

    fn doubt(&self, format: Format, seal: SealStatus, bytes: &[u8], text: &str) -> Option<Phrase> {
        let config = &self.surroundings.config;
        if format == Format::V4 && config.layout != ControlLayout::RunFolders {
            Some(say!("run-layout-missing", path = config::FILE))
        } else if config.layout_in_doubt {
            config.problem.clone()
        } else if text::has_conflict(text) {
            Some(say!("file-conflict", path = &self.file))
        } else if format == Format::V2 && !seal.is_sealed() && text::utf8(bytes).is_none() {
            // Rewriting the file would destroy the bytes that are not text.
            Some(say!("file-not-utf8", path = &self.file))
        } else {
            None
        }
    }

    fn unreadable(self, format: Format, seal: SealStatus, flaw: Flaw) -> Read {
        let header = Header::unchecked(&self.id, &self.file, flaw.lifecycle);
        let body = Body {
            documents: Vec::new(),
            approvals: BTreeMap::new(),
            deviations: None,
            machine: Verdict::unreadable(),
            seal: flaw.seal.unwrap_or(seal),
            findings: vec![Finding::block(Reason::NotSelectable, flaw.cause)],
            remarks: Remarks::default(),
        };
        self.finish(format, header, body)
    }

    fn finish(mut self, format: Format, header: Header, mut body: Body) -> Read {
        let (root, folder) = (self.reading.root(), self.folder());
        if format == Format::V4 {
            self.reading.watch(control_folder(&self.id, format));
        }
        // Asked last, so that a write that began while the files were being read is still noticed.
        let journal = journal_path(&self.id, format);
        let is_pending = self.reading.sources.was_read(&self.file) && exists(root, &journal);
        if is_pending {
            let finding =
                Finding::block(Reason::RecoveryRequired, say!("in-file", path = &journal));
            body.findings.insert(0, finding);
        }
        let is_valid = body.machine.step.is_some();
        let situation = Situation {
            checkout: self.reading.checkout.clone(),
            title: crate::model::title::in_words(&header.id),
            steady_title: crate::model::title::in_words(&header.id),
            id: header.id,
            file: header.file,
            lifecycle: header.lifecycle,
            revision: header.revision,
            revision_id: header.revision_id,
            documents: body.documents,
            running_notes: None,
            approvals: body.approvals,
            approvals_in_doubt: matches!(
                body.seal,
                SealStatus::Invalid | SealStatus::ApprovalsChanged
            ),
            deviations: body.deviations,
            hints: Vec::new(),
            version: self.reading.sources.version(),
            sources: self.reading.sources,
            machine: body.machine,
            project_findings: if is_valid {
                self.surroundings.findings(format)
            } else {
                Vec::new()
            },
            own_findings: body.findings,
        };
        let state = RunState {
            format,
            seal: body.seal,
            content_seal: String::new(),
            remarks: body.remarks,
            pending_journal: is_pending.then_some(journal),
            has_presentations: body.seal == SealStatus::Unsealed
                && exists(root, &format!("{folder}/presentations")),
            doubt: None,
        };
        Read {
            situation,
            state,
            contents: self.reading.contents,
        }
    }
}
