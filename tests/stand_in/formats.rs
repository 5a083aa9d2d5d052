//! Writes sealed version-2 runs and version-4 runs as their specifications describe them.
//!
//! It shares no code with gatecard, so that a misreading on one side shows as a disagreement.

#![allow(dead_code, reason = "the stand-in and the tests each use a part")]

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

pub const GATES: [&str; 6] = ["UR", "PRD", "SD", "TP", "QA", "UAT"];
/// The section with which a QA report that says `revise` can be approved after all.
pub const DEVIATIONS: &str = "## QA Deviation Acceptance\n\n```json\n\
    {\"deviations\": [{\"id\": \"DEV-1\", \"reason\": \"The export was not tried on Windows.\"}]}\n```\n";
const MATERIAL: [&str; 10] = [
    "UR",
    "PRD",
    "SD",
    "TP",
    "Brownfield Analysis",
    "CD+Tests",
    "TP Review",
    "Clean Implementation Review",
    "CR",
    "QA",
];

pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .fold("sha256:".to_owned(), |text, byte| {
            format!("{text}{byte:02x}")
        })
}

fn canonical(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    sorted.to_string()
}

fn uuid() -> String {
    uuid::Uuid::new_v4().to_string()
}

fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// A run file in memory. Nothing reaches the disk before [`RunFile::save`].
#[derive(Clone)]
pub struct RunFile {
    root: PathBuf,
    pub id: String,
    pub text: String,
}

impl RunFile {
    pub fn open(root: &Path, id: &str) -> Option<RunFile> {
        let mut run = RunFile {
            root: root.to_owned(),
            id: id.to_owned(),
            text: String::new(),
        };
        run.text = fs::read_to_string(run.folder().join("RUN_STATE.md")).ok()?;
        Some(run)
    }

    /// A new version-4 run on the structured route. AGDF makes one only in a Git repository.
    pub fn create(root: &Path, id: &str) -> RunFile {
        for folder in [".git/objects", ".git/refs"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        fs::write(root.join(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
        let text = format!(
            "# AGDF Run State\n\n## Run Meta\n\n- control_state_version: 4\n- run_id: {id}\n- lifecycle: active\n\
             - revision: 0\n- revision_id: none\n- mode: structured_slice\n\n## Objective\n\nOrders can be exported.\n\n\
             ## Mode/Slice Decision\n\n- scope_reason: one page\n- evidence: the review\n"
        );
        let mut run = RunFile {
            root: root.to_owned(),
            id: id.to_owned(),
            text,
        };
        run.operate("run.create", json!({"title": "Orders can be exported."}));
        run
    }

    pub fn folder(&self) -> PathBuf {
        self.root.join(".agdf/control/runs").join(&self.id)
    }

    pub fn get(&self, key: &str) -> &str {
        self.text
            .lines()
            .find_map(|line| line.strip_prefix(&format!("- {key}: ")))
            .unwrap_or_default()
    }

    pub fn set(&mut self, key: &str, value: &str) {
        let (old, new) = (
            format!("- {key}: {}\n", self.get(key)),
            format!("- {key}: {value}\n"),
        );
        self.text = if self.text.contains(&old) {
            self.text.replacen(&old, &new, 1)
        } else {
            self.text
                .replacen("- revision:", &format!("{new}- revision:"), 1)
        };
    }

    pub fn has_records(&self) -> bool {
        self.get("control_state_version") == "4"
    }

    fn digest(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).map_or("missing".to_owned(), |text| {
            hash(text.replace("\r\n", "\n"))
        })
    }

    /// The cells of a section's table, without its header.
    fn rows(&self, section: &str) -> Vec<Vec<String>> {
        let lines = self
            .text
            .lines()
            .skip_while(|line| *line != format!("## {section}"))
            .skip(1);
        let table = lines
            .take_while(|line| !line.starts_with("## "))
            .filter(|line| line.starts_with('|'))
            .skip(2);
        table
            .map(|line| {
                line.split('|')
                    .skip(1)
                    .map(|cell| cell.trim().to_owned())
                    .collect()
            })
            .collect()
    }

    fn records(&self, section: &str) -> Vec<Value> {
        let decode = |row: Vec<String>| {
            serde_json::from_slice(&URL_SAFE_NO_PAD.decode(&row[row.len() - 2]).unwrap()).unwrap()
        };
        self.rows(section).into_iter().map(decode).collect()
    }

    fn append(&mut self, section: &str, record: &Value) {
        let receipt = |domain: &str| hash(format!("{domain}\0{}", canonical(record))) + " | ";
        let (key, header, middle) = match section {
            "Artefact Bindings" => (
                "binding_id",
                "receipt_digest | receipt",
                receipt("agdf-artefact-binding/1"),
            ),
            "Source Revisions" => (
                "operation_id",
                "receipt_digest | receipt",
                receipt("agdf-source-revision/1"),
            ),
            "Evidence Bindings" => ("operation_id", "binding", String::new()),
            _ => (
                "operation_id",
                "request_digest | receipt",
                string(&record["request_digest"]) + " | ",
            ),
        };
        let heading = format!("\n## {section}\n");
        if !self.text.contains(&heading) {
            let rule = "---|".repeat(2 + header.matches('|').count());
            self.text +=
                &format!("{heading}\n- schema_version: 1\n\n| {key} | {header} |\n|{rule}\n");
        }
        let start = self.text.find(&heading).unwrap() + heading.len();
        let end = self.text[start..]
            .find("\n## ")
            .map_or(self.text.len(), |length| start + length);
        let row = format!(
            "\n| {} | {middle}{} |",
            string(&record[key]),
            URL_SAFE_NO_PAD.encode(canonical(record))
        );
        self.text
            .insert_str(self.text[..end].trim_end().len(), &row);
    }

    fn next_revision(&mut self) -> Value {
        let (revision, id) = (self.get("revision").parse::<u64>().unwrap() + 1, uuid());
        self.set("revision", &revision.to_string());
        self.set("revision_id", &id);
        json!({"revision": revision, "resulting_revision_id": id})
    }

    pub fn operate(&mut self, kind: &str, record: Value) -> &mut RunFile {
        let mut effect = self.next_revision();
        effect["record"] = record;
        let record = json!({"kind": kind, "operation_id": uuid(), "run_id": self.id, "request_digest": hash(kind), "effect": effect});
        self.append("Run Operations", &record);
        self
    }

    /// Writes the document of this type and registers it.
    pub fn register(&mut self, kind: &str, status: &str) -> &mut RunFile {
        self.register_with(kind, status, "")
    }

    /// The same, with `more` at the end of the document.
    pub fn register_with(&mut self, kind: &str, status: &str, more: &str) -> &mut RunFile {
        let path = format!(
            ".agdf/control/runs/{}/documents/{}.md",
            self.id,
            kind.replace(' ', "_")
        );
        fs::create_dir_all(self.folder().join("documents")).unwrap();
        fs::write(
            self.root.join(&path),
            format!(
                "# {kind}: Orders\n\nWritten at revision {}.\n{more}",
                self.get("revision")
            ),
        )
        .unwrap();
        let digest = self.digest(&path);
        if matches!(kind, "PRD" | "SD" | "TP" | "QA") {
            let kind = if kind == "QA" { "QA_REPORT" } else { kind };
            let destination =
                json!({"type": kind, "path": path, "digest": digest, "status": status});
            let record = json!({"binding_id": uuid(), "operation": self.next_revision(), "destination": destination});
            self.append("Artefact Bindings", &record);
            return self;
        }
        let step = [
            ("UR", "ur"),
            ("Brownfield Review", "route"),
            ("CR", "review"),
        ]
        .into_iter()
        .find(|pair| pair.0 == kind);
        let (id, step) = (uuid(), step.map_or(kind, |pair| pair.1));
        self.append(
            "Evidence Bindings",
            &json!({"operation_id": id, "step": step, "report": {"path": path, "digest": digest}, "sources": []}),
        );
        self.operate(
            "step.record",
            json!({"evidence_binding_id": id, "status": status}),
        )
    }

    /// Records tests or a review, as `run-step` does. It refuses while the QA report says `pass`.
    pub fn record_step(&mut self, kind: &str) -> Result<&mut RunFile, &'static str> {
        if self.qa_status() == "pass" {
            return Err("internal_step_not_ready");
        }
        Ok(self.register(kind, "done"))
    }

    /// Reopens `gate` and keeps the Brownfield Review.
    pub fn revise_source(&mut self, gate: &str) -> &mut RunFile {
        self.revise_source_and_review(gate, "retain")
    }

    /// Reopens `gate`. The Brownfield Review's disposition is `retain` or `reassess`.
    pub fn revise_source_and_review(&mut self, gate: &str, disposition: &str) -> &mut RunFile {
        let mut record = self.next_revision();
        record["operation_id"] = uuid().into();
        record["source_gate"] = gate.into();
        record["analyses"] = json!([{"type": "Brownfield Review", "disposition": disposition}]);
        self.append("Source Revisions", &record);
        self
    }

    /// A revise (`request_change`) or decline (`reject`) as AGDF records it.
    pub fn send_back(&mut self, gate: &str, action: &str, comment: &str) -> &mut RunFile {
        let record = json!({"gate": gate, "action": action, "comment": comment, "material_version": self.material(gate).1});
        self.operate("presentation_decision.record", record)
    }

    /// The approved gates, and the path of each type of document.
    fn replay(&self) -> (BTreeSet<String>, BTreeMap<String, String>) {
        let (mut approved, mut paths) = (BTreeSet::new(), BTreeMap::new());
        let sections = [
            "Run Operations",
            "Approval Operations",
            "Artefact Bindings",
            "Source Revisions",
        ];
        let mut records: Vec<_> = sections
            .iter()
            .flat_map(|section| self.records(section))
            .collect();
        records.sort_by_key(|record| {
            [&record["effect"], &record["operation"], record]
                .iter()
                .find_map(|part| part["revision"].as_u64())
        });
        let evidence = self.records("Evidence Bindings");
        for record in records {
            let bound = evidence.iter().find(|binding| {
                binding["operation_id"] == record["effect"]["record"]["evidence_binding_id"]
            });
            if let Some(binding) = bound {
                let kind = match binding["step"].as_str().unwrap() {
                    "ur" => "UR",
                    "route" => "Brownfield Review",
                    "review" => "CR",
                    other => other,
                };
                paths.insert(kind.to_owned(), string(&binding["report"]["path"]));
            } else if let Some(kind) = record["destination"]["type"].as_str() {
                paths.insert(
                    kind.replace("_REPORT", ""),
                    string(&record["destination"]["path"]),
                );
            } else if let Some(source) = record["source_gate"].as_str() {
                let earlier = |kind: &str| {
                    GATES
                        .iter()
                        .take_while(|gate| **gate != source)
                        .any(|gate| *gate == kind)
                };
                approved.retain(|gate: &String| earlier(gate));
                let retained = record["analyses"][0]["disposition"] == "retain";
                paths.retain(|kind, _| earlier(kind) || (retained && kind == "Brownfield Review"));
            } else if let Some(gate) = record["binding"]["gate"]
                .as_str()
                .filter(|_| record["kind"].is_null())
            {
                approved.insert(gate.to_owned());
            }
        }
        (approved, paths)
    }

    fn material(&self, gate: &str) -> (Vec<Value>, String) {
        let (paths, count) = (
            self.replay().1,
            GATES[..4]
                .iter()
                .position(|known| *known == gate)
                .map_or(10, |at| at + 1),
        );
        let source = |kind: &&str| {
            Some(
                json!({"type": kind, "path": paths.get(*kind)?, "digest": self.digest(paths.get(*kind)?)}),
            )
        };
        let sources: Vec<_> = MATERIAL[..count].iter().filter_map(source).collect();
        let material = canonical(&json!({"run_id": self.id, "gate": gate, "sources": sources}));
        (
            sources,
            hash(format!("agdf-decision-material/1\0{material}")),
        )
    }

    /// The first gate that is not approved.
    pub fn gate(&self) -> &'static str {
        let tabled = self
            .rows("Approvals")
            .into_iter()
            .filter(|row| row[1] == "approved")
            .map(|row| row[0].clone());
        let approved: BTreeSet<_> = tabled.chain(self.replay().0).collect();
        GATES
            .into_iter()
            .find(|gate| !approved.contains(*gate))
            .unwrap_or("OR")
    }

    /// The text of the registered document of this type.
    pub fn document(&self, kind: &str) -> Option<String> {
        let path = if self.has_records() {
            self.replay().1.remove(kind)?
        } else {
            self.artefact_row(kind)?[1].replace('`', "")
        };
        fs::read_to_string(self.root.join(path)).ok()
    }

    fn artefact_row(&self, kind: &str) -> Option<Vec<String>> {
        let mut rows = self.rows("Artefacts").into_iter();
        rows.find(|row| row[0] == kind)
    }

    /// `pass`, `revise` or `block`; empty while there is no report.
    pub fn qa_status(&self) -> String {
        if let Some(row) = self.artefact_row("QA") {
            return row[2].clone();
        }
        let mut bindings = self.records("Artefact Bindings").into_iter();
        let newest = bindings.rfind(|binding| binding["destination"]["type"] == "QA_REPORT");
        string(&newest.unwrap_or_default()["destination"]["status"])
    }

    /// What an approval of the current gate would accept, if that is a QA report with deviations.
    pub fn qa_acceptance(&self) -> Option<Value> {
        if self.gate() != "QA" || self.qa_status() != "revise" {
            return None;
        }
        let report = self.document("QA")?;
        let (_, section) = report.split_once("## QA Deviation Acceptance\n")?;
        let (_, block) = section.split_once("```json")?;
        let contract: Value = serde_json::from_str(block.split_once("```")?.0).ok()?;
        Some(json!({"digest": hash(canonical(&contract)), "contract": contract}))
    }

    /// The receipt of the approval that was made under this operation id.
    pub fn receipt(&self, operation: &str) -> Option<Value> {
        let mut receipts = self.records("Approval Operations").into_iter();
        receipts.find(|receipt| receipt["operation_id"] == operation)
    }

    /// The journal of a write that has begun and not ended.
    pub fn journal(&self) -> PathBuf {
        let control = if self.has_records() { "control" } else { "" };
        self.folder().join(control).join("RUN_STEP_PENDING.json")
    }

    /// Approves the current gate. In version 2, an empty `operation` leaves no receipt.
    pub fn approve(&mut self, operation: &str, presentation: &str) -> &mut RunFile {
        let (gate, acceptance) = (self.gate(), self.qa_acceptance());
        let binding = json!({
            "run_id": self.id, "gate": gate, "presentation_id": presentation,
            "expected_revision_id": self.get("revision_id"),
        });
        let mut effect = self.next_revision();
        let mut evidence = format!(
            "`Approval: {gate}` · presentation {presentation} {}",
            hash(presentation)
        );
        if let Some(acceptance) = acceptance {
            evidence += &format!(" · deviations {}", string(&acceptance["digest"]));
            effect["qa_acceptance"] = acceptance;
        }
        if self.has_records() {
            let (sources, version) = self.material(gate);
            (effect["material_sources"], effect["material_version"]) =
                (sources.into(), version.into());
        }
        if self.has_records() || !operation.is_empty() {
            let record = json!({"operation_id": operation, "request_digest": hash(operation), "binding": binding, "effect": effect});
            self.append("Approval Operations", &record);
        }
        if !self.has_records() {
            self.text = self.text.replace(
                &format!("| {gate} | missing |  |"),
                &format!("| {gate} | approved | {evidence} |"),
            );
            self.text = self.text.replace(
                &format!("/{gate}.md` | draft |"),
                &format!("/{gate}.md` | approved |"),
            );
        }
        self
    }

    /// The content seal and the approval seal.
    fn seals(&self) -> [String; 2] {
        let volatile = [
            "- revision:",
            "- revision_id:",
            "- content_seal:",
            "- approval_seal:",
        ];
        let kept = self
            .text
            .split_inclusive('\n')
            .filter(|line| !volatile.iter().any(|key| line.starts_with(key)));
        let body: String = kept.collect();
        let list = |section| canonical(&self.records(section).into());
        let approvals = Some(list("Approval Operations"))
            .filter(|list| list != "[]")
            .unwrap_or_default();
        let (head, paths, approvals): (_, Vec<_>, _) = if self.has_records() {
            (
                format!("agdf-run-seal/2\n{}\n", body.trim_end()),
                self.replay()
                    .1
                    .into_values()
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect(),
                format!(
                    "agdf-approval-seal/4\n{approvals}\n{}",
                    list("Source Revisions")
                ),
            )
        } else {
            let record: Vec<_> = self
                .rows("Approvals")
                .iter()
                .map(|row| row[..3].join("\t"))
                .collect();
            (
                format!("agdf-run-seal/1\n{body}"),
                self.rows("Artefacts")
                    .iter()
                    .map(|row| row[1].replace('`', ""))
                    .filter(|path| !path.is_empty())
                    .collect(),
                if approvals.is_empty() {
                    format!("agdf-approval-seal/1\n{}", record.join("\n"))
                } else {
                    format!("agdf-approval-seal/2\n{}\n{approvals}", record.join("\n"))
                },
            )
        };
        let listed: String = paths
            .iter()
            .map(|path| format!("\n{path}\t{}", self.digest(path)))
            .collect();
        [
            hash(format!("{head}\n\0artefacts{listed}")),
            hash(approvals),
        ]
    }

    pub fn is_intact(&self) -> bool {
        self.seals() == [self.get("content_seal"), self.get("approval_seal")]
    }

    /// Seals the run and replaces its file.
    pub fn save(&mut self) {
        let [content, approval] = self.seals();
        self.set("content_seal", &content);
        self.set("approval_seal", &approval);
        fs::create_dir_all(self.folder()).unwrap();
        fs::write(self.folder().join("RUN_STATE.md.tmp-stand-in"), &self.text).unwrap();
        fs::rename(
            self.folder().join("RUN_STATE.md.tmp-stand-in"),
            self.folder().join("RUN_STATE.md"),
        )
        .unwrap();
    }

    pub fn presentation(&self, id: &str) -> PathBuf {
        self.folder()
            .join(if self.has_records() {
                "control/presentations"
            } else {
                "presentations"
            })
            .join(format!("{id}.json"))
    }

    pub fn count_presentations(&self) -> usize {
        let files = fs::read_dir(self.presentation("any").parent().unwrap());
        files.map_or(0, |files| files.count() / 2)
    }

    /// Writes a presentation of the current gate. Beside the record, version 4 keeps the text and
    /// version 2 a copy of the gate's document.
    pub fn present(&self, id: &str, language: &str, text: &str) {
        let path = self.presentation(id);
        let mut record = json!({
            "presentation_id": id, "run_id": self.id, "gate": self.gate(), "revision_id": self.get("revision_id"),
            "content_digest": self.get("content_seal"), "presentation_language": language,
            "presentation_digest": hash(text), "created_at": jiff::Timestamp::now().to_string(),
        });
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let kept = if self.has_records() {
            text.to_owned()
        } else {
            self.document(self.gate()).unwrap_or_default()
        };
        record["document_digest"] = hash(&kept).into();
        fs::write(path.with_extension("document"), kept).unwrap();
        fs::write(
            path,
            format!(
                "{:#}\n",
                json!({"digest": hash(record.to_string()), "record": record})
            ),
        )
        .unwrap();
    }
}
