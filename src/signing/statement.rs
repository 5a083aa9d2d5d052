//! What a receipt says: an in-toto Statement. Its fields are a format: see `docs/signing.md`.

use crate::{
    base::{Phrase, files, say},
    gate::Gate,
    model::{
        Binding, BoundCode, FileMark, ObjectId, ProjectPath, RevisionId, RunId, Situation,
        TextDigest,
    },
};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const TYPE: &str = "https://in-toto.io/Statement/v1";
const PREDICATE_TYPE: &str = "urn:gatecard:approval:v1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub subject: BTreeMap<ProjectPath, TextDigest>,
    pub run_id: RunId,
    pub gate: Gate,
    pub revision_id: RevisionId,
    pub approver: String,
    pub at: Timestamp,
    pub code: Option<SignedCode>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignedCode {
    pub base: ObjectId,
    pub files: BTreeMap<ProjectPath, FileMark>,
}

/// The documents of `gate` and of the gates before it. Of a swarm, all but its running notes.
pub fn subject_of(run: &Situation, gate: Gate) -> BTreeMap<ProjectPath, TextDigest> {
    let gates = Gate::ALL.into_iter().filter(|earlier| *earlier <= gate);
    let of_gates = Vec::from_iter(gates.filter_map(|gate| Some(&run.document_for(gate)?.path)));
    let counts = |path: &ProjectPath| match gate {
        Gate::Swarm => Some(path) != run.running_notes.as_ref(),
        _ => of_gates.contains(&path),
    };
    let documents = run.digests().filter(|(path, _)| counts(path));
    documents
        .map(|(path, digest)| (path.clone(), digest.clone()))
        .collect()
}

impl Statement {
    /// `binding` is that of `run`, which only says which of its documents belong to which gate.
    pub fn new(binding: &Binding, run: &Situation, approver: &str, at: Timestamp) -> Statement {
        let of_gates = subject_of(run, binding.gate);
        let mut subject = binding.documents.clone();
        subject.retain(|path, _| of_gates.contains_key(path));
        let signed = |code: &BoundCode| SignedCode {
            base: code.base.clone(),
            files: code.files.clone(),
        };
        Statement {
            subject,
            run_id: binding.run.id.clone(),
            gate: binding.gate,
            revision_id: binding.revision_id.clone(),
            approver: approver.to_owned(),
            at,
            code: binding.code.as_ref().map(signed),
        }
    }

    /// It has no line end, so no checkout can convert one.
    pub fn to_line(&self) -> String {
        let subject = self
            .subject
            .iter()
            .map(|(path, digest)| json!({"name": path, "digest": {"sha256": files::hex(digest)}}));
        let mut predicate = json!({
            "run_id": self.run_id,
            "gate": self.gate,
            "revision_id": self.revision_id,
            "approver": self.approver,
            "at": self.at,
        });
        if let Some(code) = &self.code {
            let files = Value::from_iter(
                code.files
                    .iter()
                    .map(|(path, mark)| file_as_json(path, mark)),
            );
            predicate["code"] = json!({"base": code.base, "files": files});
        }
        let subject = Value::from_iter(subject);
        json!({"_type": TYPE, "subject": subject, "predicateType": PREDICATE_TYPE, "predicate": predicate}).to_string()
    }

    pub fn parse(path: &str, bytes: &[u8]) -> Result<Statement, Phrase> {
        let written: Written = files::json(path, bytes)?;
        if written.kind != TYPE || written.predicate_type != PREDICATE_TYPE {
            return Err(say!("receipt-other-type", path = path));
        }
        let Predicate {
            run_id,
            gate,
            revision_id,
            approver,
            at,
            code,
        } = written.predicate;
        let subject = written
            .subject
            .into_iter()
            .map(|it| (it.name, format!("sha256:{}", it.digest.sha256).into()));
        let code = code.map(|code| SignedCode {
            base: code.base,
            files: code.files.into_iter().map(File::marked).collect(),
        });
        Ok(Statement {
            subject: subject.collect(),
            run_id,
            gate,
            revision_id,
            approver,
            at,
            code,
        })
    }
}

fn file_as_json(path: &ProjectPath, mark: &FileMark) -> Value {
    match mark.split_once(' ') {
        Some((mode, digest)) => json!({"path": path, "mode": mode, "digest": {"sha256": digest}}),
        None => json!({"path": path, "mode": null, "digest": null}),
    }
}

#[derive(Deserialize)]
struct Written {
    #[serde(rename = "_type")]
    kind: String,
    subject: Vec<Subject>,
    #[serde(rename = "predicateType")]
    predicate_type: String,
    predicate: Predicate,
}

#[derive(Deserialize)]
struct Subject {
    name: ProjectPath,
    digest: Digest,
}

#[derive(Deserialize)]
struct Digest {
    sha256: String,
}

#[derive(Deserialize)]
struct Predicate {
    run_id: RunId,
    gate: Gate,
    revision_id: RevisionId,
    approver: String,
    at: Timestamp,
    code: Option<Code>,
}

#[derive(Deserialize)]
struct Code {
    base: ObjectId,
    files: Vec<File>,
}

#[derive(Deserialize)]
struct File {
    path: ProjectPath,
    mode: Option<String>,
    digest: Option<Digest>,
}

impl File {
    fn marked(self) -> (ProjectPath, FileMark) {
        match (self.mode, self.digest) {
            (Some(mode), Some(digest)) => (self.path, format!("{mode} {}", digest.sha256).into()),
            _ => (self.path, FileMark::deletion()),
        }
    }
}
