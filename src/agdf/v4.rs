//! Runs kept as event records: version 4. The result is an approximation that AGDF's `gate-check` has the last word on.

use super::{
    Lifecycle, Run, SealStatus,
    meta::Meta,
    records::{self, Record, Section},
    replay::{State, replay},
    run::{Approval, Document, RecordedDecision},
    seal,
    sections::{Sections, field},
    v2::{WORK, is_done, qa_objection},
};
use crate::{
    base::{Phrase, files, say},
    gate::{ChangeRecord, Facts, Gate, Reason, Route, Standing, Status, Step, Verdict, evaluate},
};
use serde_json::{Value, json};
use std::{collections::BTreeSet, path::Path};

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

pub fn read(run: &mut Run, root: &Path, sections: &Sections, meta: &Meta) -> Result<(), Phrase> {
    meta.check(sections, run)?;
    let mode = meta.require(&run.file, "mode", &MODES.join(" | "), |mode| {
        MODES.contains(&mode).then_some(mode)
    })?;
    let old_field = ["current_gate", "next_allowed_action", "decision"]
        .into_iter()
        .find(|key| meta.get(key).is_some());
    if let Some(part) = old_field.or_else(|| {
        TABLE_SECTIONS
            .into_iter()
            .find(|name| sections.span(name).is_some())
    }) {
        return Err(say!("run-old-part", path = &run.file, part = part));
    }
    let mut section = |section| {
        let read = records::read(sections, &run.file, section);
        let verified = read.and_then(|found| {
            records::verify(found.as_deref().unwrap_or_default(), run).map(|()| found)
        });
        verified.inspect_err(|_| run.seal = SealStatus::Invalid)
    };
    let (operations, approvals) = (section(Section::Operations)?, section(Section::Approvals)?);
    let (bindings, revisions) = (
        section(Section::Bindings)?,
        section(Section::SourceRevisions)?.unwrap_or_default(),
    );
    let evidence = section(Section::Evidence)?.unwrap_or_default();
    let all = [&operations, &approvals, &bindings]
        .into_iter()
        .flatten()
        .flatten()
        .chain(&revisions)
        .collect();
    let state = replay(all, &evidence).map_err(|record| record.damaged(&run.file))?;

    let reports = state
        .evidence
        .values()
        .map(|binding| binding.text("/report/path"));
    let sealed: BTreeSet<_> = state
        .documents
        .iter()
        .map(|document| &*document.path)
        .chain(reports)
        .chain(state.snapshot)
        .filter(|path| !path.is_empty())
        .collect();
    run.documents.clone_from(&state.documents);
    for path in &sealed {
        run.sources.load(root, path, true);
        if !state
            .documents
            .iter()
            .any(|document| document.path == *path)
        {
            run.documents.push(Document {
                kind: super::EVIDENCE.to_owned(),
                path: (*path).to_owned(),
                status: String::new(),
            });
        }
    }
    run.approvals = state
        .approvals
        .iter()
        .map(|(&gate, record)| (gate, approval(record)))
        .collect();
    run.decisions = state
        .decisions
        .iter()
        .filter_map(|record| decision(run, record))
        .collect();
    let scope = sections.body("Mode/Slice Decision");
    let route = if field(scope, "scope_reason").is_empty() || field(scope, "evidence").is_empty() {
        "undecided"
    } else {
        mode
    };
    run.machine = overrule(evaluate(&facts(run, &state, &evidence, route)), run, &state);

    seal::judge(run, meta, |run| {
        let body = format!("{}\n", seal::body(sections).replace('\r', "\n").trim_end());
        let approvals = approvals
            .as_deref()
            .map(records::joined)
            .unwrap_or_default();
        (
            seal::content(
                "agdf-run-seal/2",
                &body,
                sealed.iter().map(|path| (*path, run.sources.digest(path))),
            ),
            files::digest([
                "agdf-approval-seal/4\n",
                &approvals,
                "\n",
                &records::joined(&revisions),
            ]),
        )
    });
    let lost = |path: &&str| !path.is_empty() && !root.join(path).exists();
    let lost_archive = revisions
        .iter()
        .map(|record| record.text("/archive/path"))
        .find(lost);
    if lost_archive.is_some() {
        run.seal = SealStatus::Invalid;
    }
    if lost_archive.is_some() || run.seal == SealStatus::Unsealed {
        let detail = say!("in-file", path = lost_archive.unwrap_or(&run.file));
        run.own_findings
            .push(super::run::Finding::block(Reason::SealInvalid, detail));
    } else {
        run.own_findings.extend(seal::finding(run, &state.digests));
    }
    Ok(())
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

fn status<'a>(run: &'a Run, kind: &str) -> &'a str {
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
            .map(|source| {
                (
                    text(source, "path").to_owned(),
                    text(source, "digest").to_owned(),
                )
            })
            .collect(),
    }
}

fn decision(run: &Run, record: &Record) -> Option<RecordedDecision> {
    let gate = Gate::parse(record.text("/effect/record/gate"))?;
    Some(RecordedDecision {
        gate,
        declined: record.text("/effect/record/action") == "reject",
        comment: record.text("/effect/record/comment").to_owned(),
        current: record.text("/effect/record/material_version") == material_version(run, gate),
    })
}

fn material(run: &Run, gate: Gate) -> Vec<Value> {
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

fn material_version(run: &Run, gate: Gate) -> String {
    let material = json!({"run_id": run.id, "gate": gate, "sources": material(run, gate)});
    files::digest([
        "agdf-decision-material/1\0",
        &records::canonical_json(material),
    ])
}

fn material_changed(run: &Run, gate: Gate, receipt: &Record) -> bool {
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
fn is_current(run: &Run, binding: &Record) -> bool {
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

fn facts(run: &Run, state: &State, evidence: &[Record], route: &str) -> Facts {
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
fn overrule(verdict: Verdict, run: &Run, state: &State) -> Verdict {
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
        _ if run.decisions.iter().any(|decision| {
            decision.current && verdict.step == Some(Step::Gate(decision.gate))
        }) =>
        {
            withdrawn.because(Reason::VersionDecided)
        }
        _ => verdict,
    }
}
