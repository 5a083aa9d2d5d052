//! Runs kept as event records: version 4. The result is an approximation that AGDF's `gate-check` has the last word on.

use super::{
    EVIDENCE, RecordedDecision, SealStatus,
    meta::{Flaw, Header, Meta},
    records::{self, Record, Section},
    replay::{State, replay},
    seal,
    sections::{self, Sections, field},
    state::{Body, Remarks},
    v2::{WORK, is_done, qa_objection},
};
use crate::{
    base::{Phrase, files, say},
    gate::{ChangeRecord, Facts, Gate, Reason, Route, Standing, Status, Step, Verdict, evaluate},
    model::{Approval, Document, Finding, Lifecycle, RunId, Sources},
    reading::Reading,
};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MODES: [&str; 6] = [
    "undecided",
    "quick_task",
    "verified_change",
    "structured_slice",
    "structured_delivery",
    "block",
];
const TABLE_SECTIONS: [&str; 6] = [
    "Current Control State",
    "Approvals",
    "Gate Checklist",
    "Artefacts",
    "Artefact Chain",
    "Evidence",
];
/// What a decision is about: the first four up to the gate, or all of them at QA and UAT.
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
/// These may be corrected after QA or UAT without undoing the approval.
const REVIEWS: [&str; 3] = ["TP Review", "Clean Implementation Review", "CR"];

/// The run's documents as they are now, which its records are held to.
struct Registered<'a> {
    id: &'a RunId,
    lifecycle: Option<Lifecycle>,
    documents: &'a [Document],
    sources: &'a Sources,
}

impl Registered<'_> {
    fn document(&self, kind: &str) -> Option<&Document> {
        self.documents
            .iter()
            .rfind(|document| document.kind == kind)
    }
}

pub fn read(
    header: &Header,
    reading: &mut Reading,
    sections: &Sections,
    meta: &Meta,
) -> Result<Body, Flaw> {
    let route = route(header, sections, meta)?;
    let operations = verified(sections, header, Section::Operations)?.unwrap_or_default();
    let approvals = verified(sections, header, Section::Approvals)?;
    let bindings = verified(sections, header, Section::Bindings)?.unwrap_or_default();
    let revisions = verified(sections, header, Section::SourceRevisions)?.unwrap_or_default();
    let evidence = verified(sections, header, Section::Evidence)?.unwrap_or_default();
    let all = operations
        .iter()
        .chain(approvals.iter().flatten())
        .chain(&bindings)
        .chain(&revisions);
    let state = replay(all.collect(), &evidence).map_err(|record| record.damaged(&header.file))?;

    let sealed = sealed_paths(&state);
    let mut documents = state.documents.clone();
    for path in &sealed {
        sections::load(reading, path, SealStatus::Valid);
        if !state
            .documents
            .iter()
            .any(|document| document.path == **path)
        {
            documents.push(Document::new(EVIDENCE, path, ""));
        }
    }
    let sources = &reading.sources;
    let run = Registered {
        id: &header.id,
        lifecycle: header.lifecycle,
        documents: &documents,
        sources,
    };
    let decisions: Vec<_> = state
        .decisions
        .iter()
        .filter_map(|record| decision(&run, record))
        .collect();
    let machine = overrule(
        evaluate(&facts(&run, &state, &evidence, route)),
        &run,
        &state,
        &decisions,
    );

    let mut seal = seal::judge(meta, || {
        let body = format!("{}\n", seal::body(sections).replace('\r', "\n").trim_end());
        let listed = sealed.iter().map(|path| (*path, sources.digest(path)));
        let approvals = approvals
            .as_deref()
            .map(records::joined)
            .unwrap_or_default();
        (
            seal::content("agdf-run-seal/2", &body, listed),
            files::digest([
                "agdf-approval-seal/4\n",
                &approvals,
                "\n",
                &records::joined(&revisions),
            ]),
        )
    });
    let mut archives = revisions.iter().map(|record| record.text("/archive/path"));
    let finding = if let Some(lost) =
        archives.find(|path| !path.is_empty() && !reading.root().join(path).exists())
    {
        seal = SealStatus::Invalid;
        Some(Finding::block(
            Reason::SealInvalid,
            say!("in-file", path = lost),
        ))
    } else if seal == SealStatus::Unsealed {
        Some(Finding::block(
            Reason::SealInvalid,
            say!("in-file", path = &header.file),
        ))
    } else {
        seal::finding(seal, &header.file, sources, &state.digests)
    };
    Ok(Body {
        approvals: state
            .approvals
            .iter()
            .map(|(&gate, record)| (gate, approval(record)))
            .collect(),
        documents,
        machine,
        seal,
        findings: finding.into_iter().collect(),
        remarks: Remarks {
            decisions,
            ..Remarks::default()
        },
    })
}

/// The mode, once its reason and evidence are stated. Parts that only older versions may have are an error.
fn route<'a>(header: &Header, sections: &Sections, meta: &Meta<'a>) -> Result<&'a str, Phrase> {
    let mode = meta.require(&header.file, "mode", &MODES.join(" | "), |mode| {
        MODES.contains(&mode).then_some(mode)
    })?;
    let old_field = ["current_gate", "next_allowed_action", "decision"]
        .into_iter()
        .find(|key| meta.get(key).is_some());
    let old_section = TABLE_SECTIONS
        .into_iter()
        .find(|name| sections.span(name).is_some());
    if let Some(part) = old_field.or(old_section) {
        return Err(say!("run-old-part", path = &header.file, part = part));
    }
    let scope = sections.body("Mode/Slice Decision");
    if field(scope, "scope_reason").is_empty() || field(scope, "evidence").is_empty() {
        return Ok("undecided");
    }
    Ok(mode)
}

fn verified(
    sections: &Sections,
    header: &Header,
    section: Section,
) -> Result<Option<Vec<Record>>, Flaw> {
    let found = records::read(sections, &header.file, section).map_err(Flaw::in_records)?;
    records::verify(found.as_deref().unwrap_or_default(), header).map_err(Flaw::in_records)?;
    Ok(found)
}

fn sealed_paths<'a>(state: &'a State) -> BTreeSet<&'a str> {
    let mut paths = BTreeSet::from_iter(state.snapshot);
    paths.extend(state.documents.iter().map(|document| &*document.path));
    paths.extend(
        state
            .evidence
            .values()
            .map(|binding| binding.text("/report/path")),
    );
    paths.remove("");
    paths
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

fn status<'a>(run: &'a Registered, kind: &str) -> &'a str {
    run.document(kind).map_or("", |document| &document.status)
}

fn approval(record: &Record) -> Approval {
    let sources = record
        .list("/effect/material_sources")
        .iter()
        .filter(|source| !REVIEWS.contains(&text(source, "type")));
    Approval {
        mark: record.id.clone(),
        documents: sources
            .map(|source| (text(source, "path").into(), text(source, "digest").into()))
            .collect(),
    }
}

fn decision(run: &Registered, record: &Record) -> Option<RecordedDecision> {
    let gate = Gate::parse(record.text("/effect/record/gate"))?;
    Some(RecordedDecision {
        gate,
        declined: record.text("/effect/record/action") == "reject",
        comment: record.text("/effect/record/comment").to_owned(),
        current: record.text("/effect/record/material_version") == material_version(run, gate),
    })
}

fn material(run: &Registered, gate: Gate) -> Vec<Value> {
    let kinds = if Gate::DRAFTED.contains(&gate) {
        &MATERIAL[..=gate as usize]
    } else {
        &MATERIAL
    };
    let registered = kinds
        .iter()
        .filter_map(|kind| run.document(kind))
        .filter(|document| !document.path.is_empty());
    registered.map(|document| json!({"type": document.kind, "path": document.path, "digest": run.sources.digest(&document.path)})).collect()
}

fn material_version(run: &Registered, gate: Gate) -> String {
    let material = json!({"run_id": run.id, "gate": gate, "sources": material(run, gate)});
    files::digest([
        "agdf-decision-material/1\0",
        &records::canonical_json(material),
    ])
}

fn material_changed(run: &Registered, gate: Gate, receipt: &Record) -> bool {
    let essential = |sources: &[Value]| {
        sources
            .iter()
            .filter(|source| !REVIEWS.contains(&text(source, "type")))
            .cloned()
            .collect::<Vec<_>>()
    };
    let only_reviews = || {
        gate >= Gate::Qa
            && essential(receipt.list("/effect/material_sources"))
                == essential(&material(run, gate))
    };
    receipt.text("/effect/material_version") != material_version(run, gate) && !only_reviews()
}

/// Whether the report of an evidence binding, and all that it was made from, are still what they were.
fn is_current(run: &Registered, binding: &Record) -> bool {
    let unchanged = |source: &Value| match run.document(text(source, "type")) {
        None => text(source, "path").is_empty(),
        Some(now) => {
            source["path"] == *now.path
                && source["status"] == *now.status
                && source["digest"] == run.sources.digest(&now.path)
        }
    };
    run.sources.digest(binding.text("/report/path")) == binding.text("/report/digest")
        && binding.list("/sources").iter().all(unchanged)
}

fn facts(run: &Registered, state: &State, evidence: &[Record], route: &str) -> Facts {
    let backed = |kind: &str| {
        evidence
            .iter()
            .rfind(|binding| binding.text("/step") == kind)
            .is_none_or(|binding| is_current(run, binding))
    };
    let reviewed = REVIEWS[..2]
        .iter()
        .all(|kind| status(run, kind) == "done" && backed(kind));
    let route = Route::parse(route, || {
        ChangeRecord::parse(status(run, "Verified Change"))
    });
    let deviations_accepted = state
        .approvals
        .get(&Gate::Qa)
        .is_some_and(|receipt| !receipt.value["effect"]["qa_acceptance"].is_null());
    Facts {
        gates: Gate::ALL.map(|gate| {
            if state.approvals.contains_key(&gate) {
                Standing::Approved
            } else {
                Standing::Open
            }
        }),
        done: WORK
            .into_iter()
            .filter(|&step| is_done(step, status(run, step.id())) && backed(step.id()))
            .collect(),
        route,
        closed_out: run.lifecycle == Some(Lifecycle::Completed) && status(run, "OR") == "done",
        qa_objection: qa_objection(status(run, "QA")).filter(|_| !deviations_accepted),
        qa_reviews_pending: route == Route::Structured
            && !(reviewed
                && state
                    .evidence
                    .get("QA")
                    .is_none_or(|binding| is_current(run, binding))),
    }
}

/// The conditions that end a run or withdraw its question, whatever the gate.
fn overrule(
    verdict: Verdict,
    run: &Registered,
    state: &State,
    decisions: &[RecordedDecision],
) -> Verdict {
    let withdrawn = Verdict {
        missing: None,
        ..verdict.clone()
    };
    match run.lifecycle {
        Some(Lifecycle::Superseded | Lifecycle::Abandoned) => Verdict {
            status: Status::Closed,
            reason: None,
            ..withdrawn
        },
        _ if state
            .approvals
            .iter()
            .any(|(&gate, receipt)| material_changed(run, gate, receipt)) =>
        {
            withdrawn.blocked(Reason::MaterialChanged)
        }
        Some(Lifecycle::Completed)
            if verdict.step == Some(Step::Report) && status(run, "OR") == "done" =>
        {
            Verdict {
                status: Status::Pass,
                reason: None,
                ..withdrawn
            }
        }
        Some(Lifecycle::Completed) => withdrawn.blocked(Reason::ObligationsUnconfirmed),
        _ if decisions.iter().any(|decision| {
            decision.current && verdict.step == Some(Step::Gate(decision.gate))
        }) =>
        {
            withdrawn.because(Reason::VersionDecided)
        }
        _ => verdict,
    }
}
