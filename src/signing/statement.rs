//! What a receipt says: an in-toto Statement. Its fields are a format: see `docs/state.md`.

use crate::{
    base::{Phrase, files, say},
    gate::Gate,
    model::{
        Binding, CheckResult, FileMark, FileVersion, ObjectId, ProjectPath, RevisionId, RunId,
        Situation, TextDigest, Transition,
    },
};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const TYPE: &str = "https://in-toto.io/Statement/v1";
const FIRST_VERSION: &str = "urn:gatecard:approval:v1";
const SECOND_VERSION: &str = "urn:gatecard:approval:v2";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub subject: BTreeMap<ProjectPath, TextDigest>,
    pub run_id: RunId,
    pub gate: Gate,
    pub revision_id: RevisionId,
    pub approver: String,
    pub at: Timestamp,
    pub code: Option<SignedCode>,
    pub checks: Vec<CheckResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignedCode {
    pub base: ObjectId,
    pub files: SignedFiles,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SignedFiles {
    /// Version 1 has only the changed files' bytes on the signer's disk.
    OnDisk(BTreeMap<ProjectPath, FileMark>),
    InGit {
        /// The commit that was checked out, or `None` before the first commit.
        head: Option<ObjectId>,
        changed: BTreeMap<ProjectPath, Transition>,
        /// The paths that an earlier receipt names, and that are as in the base again.
        unchanged: BTreeSet<ProjectPath>,
    },
}

/// Why a file is no statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Broken(Phrase),
    /// A later gatecard may have written it, and it may supersede any other.
    UnknownVersion(Phrase),
}

impl Unreadable {
    pub fn cause(&self) -> &Phrase {
        let (Unreadable::Broken(cause) | Unreadable::UnknownVersion(cause)) = self;
        cause
    }
}

impl SignedFiles {
    /// Lists every path that it says something about.
    pub fn paths(&self) -> Vec<&ProjectPath> {
        match self {
            SignedFiles::OnDisk(marks) => marks.keys().collect(),
            SignedFiles::InGit {
                changed, unchanged, ..
            } => changed.keys().chain(unchanged).collect(),
        }
    }
}

/// Returns the documents of `gate` and of the gates before it. Of a swarm, all but its running notes.
pub fn subject_of(run: &Situation, gate: Gate) -> BTreeMap<ProjectPath, TextDigest> {
    let gates = Gate::ALL.into_iter().filter(|earlier| *earlier <= gate);
    let of_gates: Vec<_> = gates
        .filter_map(|gate| Some(&run.document_for(gate)?.path))
        .collect();
    let counts = |path: &ProjectPath| {
        if run.id.kind().has_gate_documents() {
            of_gates.contains(&path)
        } else {
            Some(path) != run.running_notes.as_ref()
        }
    };
    let documents = run.digests().filter(|(path, _)| counts(path));
    documents
        .map(|(path, digest)| (path.clone(), digest.clone()))
        .collect()
}

impl Statement {
    /// Makes the statement of an approval. `binding` is that of `run`, which only says which of its documents
    /// belong to which gate.
    pub fn new(
        binding: &Binding,
        run: &Situation,
        code: Option<SignedCode>,
        approver: &str,
        at: Timestamp,
    ) -> Statement {
        let of_gates = subject_of(run, binding.gate);
        let mut subject = binding.documents.clone();
        subject.retain(|path, _| of_gates.contains_key(path));
        Statement {
            subject,
            run_id: binding.run.id.clone(),
            gate: binding.gate,
            revision_id: binding.revision_id.clone(),
            approver: approver.to_owned(),
            at,
            code,
            checks: Vec::new(),
        }
    }

    /// Writes the statement in version 2. The text has no line end, so no checkout can convert one.
    pub fn to_line(&self) -> String {
        let mut subject = Vec::new();
        for (path, digest) in &self.subject {
            subject.push(json!({"name": path, "digest": {"sha256": files::hex(digest)}}));
        }
        let mut predicate = json!({
            "run_id": self.run_id,
            "gate": self.gate,
            "revision_id": self.revision_id,
            "approver": self.approver,
            "at": self.at,
        });
        if let Some(SignedCode { base, files }) = &self.code
            && let SignedFiles::InGit {
                head,
                changed,
                unchanged,
            } = files
        {
            let files: Value = changed
                .iter()
                .map(|(path, it)| file_as_json(path, it))
                .collect();
            predicate["code"] =
                json!({"base": base, "head": head, "files": files, "unchanged": unchanged});
        }
        if !self.checks.is_empty() {
            predicate["checks"] = json!(self.checks);
        }
        json!({"_type": TYPE, "subject": subject, "predicateType": SECOND_VERSION, "predicate": predicate}).to_string()
    }

    pub fn parse(path: &str, bytes: &[u8]) -> Result<Statement, Unreadable> {
        let kind: Kind = files::json(path, bytes).map_err(Unreadable::Broken)?;
        let is_first_version = kind.predicate_type == FIRST_VERSION;
        if kind.kind != TYPE || !(is_first_version || kind.predicate_type == SECOND_VERSION) {
            let cause = say!("receipt-other-type", path = path);
            return Err(Unreadable::UnknownVersion(cause));
        }
        let Written { subject, predicate } =
            files::json(path, bytes).map_err(Unreadable::Broken)?;
        let mut documents = BTreeMap::new();
        for Subject { name, digest } in subject {
            let digits = digest.sha256.unwrap_or_default();
            documents.insert(name, format!("sha256:{digits}").into());
        }
        let code = match predicate.code {
            Some(code) => {
                let broken = || Unreadable::Broken(say!("receipt-broken-code", path = path));
                Some(code.read(is_first_version).ok_or_else(broken)?)
            }
            None => None,
        };
        Ok(Statement {
            subject: documents,
            run_id: predicate.run_id,
            gate: predicate.gate,
            revision_id: predicate.revision_id,
            approver: predicate.approver,
            at: predicate.at,
            code,
            checks: predicate.checks,
        })
    }
}

fn file_as_json(path: &ProjectPath, transition: &Transition) -> Value {
    let version = |version: &Option<FileVersion>| match version.as_ref().map(FileVersion::parts) {
        Some((mode @ "160000", id)) => json!({"mode": mode, "digest": {"gitCommit": id}}),
        Some((mode, id)) => json!({"mode": mode, "digest": {"gitBlob": id}}),
        None => json!({"mode": null, "digest": null}),
    };
    let mut after = version(&transition.after);
    if let Some(mark) = &transition.mark
        && let Some((_, sha256)) = mark.split_once(' ')
    {
        after["digest"]["sha256"] = sha256.into();
    }
    json!({"path": path, "mode": after["mode"], "digest": after["digest"], "before": version(&transition.before)})
}

#[derive(Deserialize)]
struct Kind {
    #[serde(rename = "_type")]
    kind: String,
    #[serde(rename = "predicateType")]
    predicate_type: String,
}

#[derive(Deserialize)]
struct Written {
    subject: Vec<Subject>,
    predicate: Predicate,
}

#[derive(Deserialize)]
struct Subject {
    name: ProjectPath,
    digest: Digest,
}

#[derive(Deserialize)]
struct Digest {
    sha256: Option<String>,
    #[serde(rename = "gitBlob", alias = "gitCommit")]
    in_git: Option<String>,
}

#[derive(Deserialize)]
struct Predicate {
    run_id: RunId,
    gate: Gate,
    revision_id: RevisionId,
    approver: String,
    at: Timestamp,
    code: Option<Code>,
    #[serde(default)]
    checks: Vec<CheckResult>,
}

#[derive(Deserialize)]
struct Code {
    base: String,
    head: Option<String>,
    files: Vec<File>,
    #[serde(default)]
    unchanged: BTreeSet<ProjectPath>,
}

#[derive(Deserialize)]
struct File {
    path: ProjectPath,
    #[serde(flatten)]
    after: Version,
    before: Option<Version>,
}

#[derive(Deserialize)]
struct Version {
    mode: Option<String>,
    digest: Option<Digest>,
}

impl Code {
    /// Returns the signed code, or `None` if a part is missing, or an id is none. Only an id may reach Git.
    fn read(self, is_first_version: bool) -> Option<SignedCode> {
        let base = ObjectId::parse(&self.base)?;
        if is_first_version {
            let mut marks = BTreeMap::new();
            for File { path, after, .. } in self.files {
                marks.insert(path, after.mark().unwrap_or_else(FileMark::deletion));
            }
            let files = SignedFiles::OnDisk(marks);
            return Some(SignedCode { base, files });
        }
        let mut changed = BTreeMap::new();
        for file in self.files {
            let transition = Transition {
                before: file.before?.read()?,
                after: file.after.read()?,
                mark: file.after.mark(),
            };
            changed.insert(file.path, transition);
        }
        let head = match self.head {
            Some(head) => Some(ObjectId::parse(&head)?),
            None => None,
        };
        let files = SignedFiles::InGit {
            head,
            changed,
            unchanged: self.unchanged,
        };
        Some(SignedCode { base, files })
    }
}

impl Version {
    fn mark(&self) -> Option<FileMark> {
        let sha256 = self.digest.as_ref()?.sha256.as_ref()?;
        Some(format!("{} {sha256}", self.mode.as_ref()?).into())
    }

    /// Returns the version, or `None` if it is malformed. The inner `None` is a file that is not there.
    fn read(&self) -> Option<Option<FileVersion>> {
        match (&self.mode, &self.digest) {
            (None, None) => Some(None),
            (Some(mode), Some(digest)) if mode.bytes().all(|byte| byte.is_ascii_digit()) => {
                let id = ObjectId::parse(digest.in_git.as_ref()?)?;
                Some(Some(FileVersion::new(mode, &id)))
            }
            _ => None,
        }
    }
}
