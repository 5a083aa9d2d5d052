//! The text of an unsealed run after an approval. Lines that the approval does not concern keep
//! every byte.

mod page;

use super::{
    meta::Meta,
    sections::{Cells, Sections, row},
    v2::{APPROVAL_SECTIONS, EVIDENCE_DIGITS, Tables},
};
use crate::{
    base::{Phrase, say, text},
    gate::{Gate, Standing, Step, evaluate},
    model::Situation,
    reading::Contents,
};
use page::{Page, Table};

const CHAIN: Table = Table {
    section: "Artefact Chain",
    header: &["From", "Relationship", "To", "Evidence"],
    ahead_of: &["Evidence", "Closeout"],
};

pub struct Edited {
    pub text: String,
    /// The evidence cell that was written.
    pub evidence: String,
}

/// Records the approval of `gate` in an opened run, on `date` (UTC), as the revision `revision_id`.
pub fn approve(
    run: &Situation,
    contents: &Contents,
    gate: Gate,
    date: &str,
    revision_id: &str,
) -> Result<Edited, Phrase> {
    let (Some(bytes), Some(revision)) = (contents.bytes(&run.file), run.revision) else {
        return Err(refusal(run));
    };
    let Ok(old) = std::str::from_utf8(bytes) else {
        return Err(refusal(run));
    };
    let evidence = evidence(run, gate, date, revision);

    let mut page = Page::new(old);
    record_approval(&mut page, gate, &evidence);
    if Gate::DRAFTED.contains(&gate) {
        mark_document_approved(&mut page, gate);
    }
    if gate == Gate::Ur {
        link_ur_to_its_approval(&mut page, &evidence);
    }

    let facts = Tables::of(&page.sections()).facts(run.lifecycle, contents);
    let Some(next) = evaluate(&facts).step else {
        return Err(refusal(run));
    };
    page.set_field("current_gate", next.id());
    page.set_field("next_allowed_action", &next_action(next));
    page.set_meta_field("revision", &(revision + 1).to_string());
    page.set_meta_field("revision_id", revision_id);

    let text = page.text();
    check_that_it_counts(&text, run, gate, revision_id)?;
    Ok(Edited { text, evidence })
}

fn refusal(run: &Situation) -> Phrase {
    say!("write-would-not-count", path = &run.file)
}

/// Whether gatecard has written this evidence cell, for an approval of `gate` at `revision`.
pub fn is_evidence_of(cell: &str, gate: Gate, revision: u64) -> bool {
    let mut parts = cell.split(" · ").map(|part| part.trim_matches('`'));
    parts.next() == Some(&gate.approval()) && parts.nth(1) == Some(&format!("revision {revision}"))
}

fn evidence(run: &Situation, gate: Gate, date: &str, revision: u64) -> String {
    let mut evidence = format!("`{}` · {date} · revision {revision}", gate.approval());
    if gate != Gate::Uat
        && let Some(document) = run.document(gate.id())
    {
        let digest = run.sources.digest(&document.path);
        let length = "sha256:".len() + EVIDENCE_DIGITS;
        let start: String = digest.chars().take(length).collect();
        evidence += &format!(" · `{}` {start}", document.path);
    }
    evidence
}

fn record_approval(page: &mut Page, gate: Gate, evidence: &str) {
    let approved = [gate.id(), "approved", evidence];
    let mut replaced = 0;
    for section in APPROVAL_SECTIONS {
        replaced += page.replace_rows(section, |old| {
            if old.raw(0) != gate.id() {
                return None;
            }
            Some(with_first_cells(old, &approved))
        });
    }
    if replaced > 0 {
        return;
    }
    let sections = page.sections();
    let existing = APPROVAL_SECTIONS
        .into_iter()
        .find(|name| sections.span(name).is_some());
    let table = Table {
        section: existing.unwrap_or("Approvals"),
        header: &["Gate", "Status", "Evidence"],
        ahead_of: &["Artefacts", "Evidence", "Closeout"],
    };
    page.append_row(&table, &approved);
}

fn mark_document_approved(page: &mut Page, gate: Gate) {
    page.replace_rows("Artefacts", |old| {
        let path = old.raw(1);
        if old.raw(0) != gate.id() || path.is_empty() {
            return None;
        }
        Some(with_first_cells(old, &[gate.id(), path, "approved"]))
    });
}

fn link_ur_to_its_approval(page: &mut Page, evidence: &str) {
    let link = ["UR", "approved_by", "Approval: UR", evidence];
    let replaced = page.replace_rows(CHAIN.section, |old| {
        if old.raw(0) != "UR" || old.clean(1) != "approved_by" {
            return None;
        }
        Some(row(&link))
    });
    if replaced == 0 {
        page.append_row(&CHAIN, &link);
    }
}

/// Writes a row with new first cells, and keeps the columns that the agent has added after them.
fn with_first_cells(old: &Cells, first: &[&str]) -> String {
    let rest = old.0.get(first.len()..).unwrap_or_default();
    row(&[first, rest].concat())
}

/// Returns the next action, which `gate-check` repeats to the agent. Run files are in English whatever the chat's
/// language.
fn next_action(step: Step) -> String {
    match step {
        Step::Gate(gate) => format!("Prepare {gate} and ask for its approval."),
        step => format!("Continue with {}.", step.id()),
    }
}

/// Checks that AGDF will see the approval. It reads sections by other rules than it edits them.
fn check_that_it_counts(
    edited: &str,
    run: &Situation,
    gate: Gate,
    revision_id: &str,
) -> Result<(), Phrase> {
    let canonical = text::canonical(edited.as_bytes());
    let sections = Sections::new(&canonical);
    let header = Meta::of(&sections)
        .header(&sections, &run.id, &run.file)
        .map_err(|flaw| flaw.cause)?;
    let is_approved = Tables::of(&sections).standing(gate) == Standing::Approved;
    if !is_approved || header.revision_id != *revision_id {
        return Err(refusal(run));
    }
    Ok(())
}
