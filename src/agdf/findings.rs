//! What AGDF's doctor finds in the tables of a run, in the order in which it reports it.

use super::{
    SealStatus,
    sections::{Cells, Sections, clean, field, is_filled, is_safe_path, path_in},
    v2::Tables,
};
use crate::{
    base::{Phrase, say, text::excerpt},
    gate::{Gate, Reason, Standing},
    model::{Finding, ProjectPath, Severity, Situation},
};
use std::collections::BTreeSet;

const KNOWN_TYPES: [&str; 17] = [
    "UR",
    "PRD",
    "SD",
    "TP",
    "QA",
    "UAT",
    "Brownfield Review",
    "Verified Change",
    "Brownfield Analysis",
    "CD+Tests",
    "CR",
    "Code Review",
    "TP Review",
    "Clean Implementation Review",
    "Clean Review",
    "OR",
    "UX Intent Definition",
];

const CHAIN: [(Gate, [&str; 3]); 5] = [
    (Gate::Ur, ["UR", "approved_by", "Approval: UR"]),
    (Gate::Prd, ["PRD", "derived_from", "UR"]),
    (Gate::Sd, ["SD", "derived_from", "PRD"]),
    (Gate::Tp, ["TP", "derived_from", "SD"]),
    (Gate::Qa, ["QA_REPORT", "tests", "TP"]),
];

/// A finding with the line of the run file that it is about.
type Found = (Severity, Reason, String);

pub fn all(
    tables: &Tables,
    file: &ProjectPath,
    seal: SealStatus,
    broken_seal: Option<Finding>,
) -> Vec<Finding> {
    let located = |(severity, reason, line): Found| Finding {
        severity,
        reason,
        detail: say!("in-row", path = file, row = excerpt(&line, 120)),
    };
    let fields = [
        ("current_gate", Reason::CurrentGateMissing),
        ("next_allowed_action", Reason::NextActionMissing),
    ];
    let fields = fields
        .into_iter()
        .filter(|(key, _)| !is_filled(field(&tables.sections.lines, key)));
    let fields = fields.map(|(key, reason)| (Severity::Revise, reason, format!("- {key}:")));
    let approved = Gate::ALL
        .into_iter()
        .filter(|&gate| tables.standing(gate) == Standing::Approved);
    let rest = artefacts(tables, seal)
        .into_iter()
        .chain(approved.filter_map(|gate| chain_gap(tables, gate)))
        .chain(declared(tables));
    fields
        .map(located)
        .chain(broken_seal)
        .chain(rest.map(located))
        .collect()
}

fn shown(cells: &[&str]) -> String {
    format!("| {} |", cells[..cells.len().min(3)].join(" | "))
}

fn artefacts(tables: &Tables, seal: SealStatus) -> Vec<Found> {
    let sealed = seal.is_sealed();
    let mut found = Vec::new();
    let mut kinds = BTreeSet::new();
    if sealed
        && let Some(again) = tables
            .artefacts
            .iter()
            .find(|row| !kinds.insert(row.raw(0)))
    {
        found.push((Severity::Block, Reason::RowDuplicate, shown(&again.0)));
    }
    for gate in Gate::ALL
        .into_iter()
        .filter(|&gate| tables.standing(gate) == Standing::NotDurable)
    {
        if let Some(row) = tables
            .artefact(gate.id())
            .filter(|row| !tables.path(gate.id()).is_empty() && !row.clean(2).is_empty())
        {
            found.push((Severity::Revise, Reason::StatusInconsistent, shown(&row.0)));
        }
    }
    let known = if sealed {
        &KNOWN_TYPES[..]
    } else {
        &KNOWN_TYPES[..KNOWN_TYPES.len() - 1]
    };
    let rows: Vec<&Cells> = known
        .iter()
        .filter_map(|kind| tables.artefact(kind))
        .collect();
    for row in &rows {
        match path_in(row.raw(1)) {
            None => found.push((Severity::Block, Reason::PathFormatInvalid, shown(&row.0))),
            Some(path) if !path.is_empty() && !is_safe_path(path, seal) => {
                found.push((Severity::Block, Reason::PathInvalid, shown(&row.0)))
            }
            Some(_) => {}
        }
    }
    let may_share = |one: &Cells, other: &Cells| {
        let both_in = |kinds: &[&str]| kinds.contains(&one.raw(0)) && kinds.contains(&other.raw(0));
        let one_review = both_in(&["CR", "Code Review"])
            || both_in(&["Clean Implementation Review", "Clean Review"]);
        (both_in(&["Brownfield Review", "Verified Change", "OR"])
            && tables.mode() == "verified_change")
            || (sealed && one_review && one.clean(2) == other.clean(2))
    };
    for (at, row) in rows.iter().enumerate() {
        let path = path_in(row.raw(1)).filter(|path| !path.is_empty());
        if path.is_some()
            && rows[..at]
                .iter()
                .any(|earlier| path_in(earlier.raw(1)) == path && !may_share(earlier, row))
        {
            found.push((Severity::Block, Reason::RoleAlias, shown(&row.0)));
        }
    }
    found
}

fn chain_gap(tables: &Tables, gate: Gate) -> Option<Found> {
    let (_, link) = CHAIN.iter().find(|(of, _)| *of == gate)?;
    let reason = match tables
        .sections
        .rows("Artefact Chain")
        .iter()
        .find(|row| [row.raw(0), row.clean(1), row.clean(2)] == *link)
    {
        None => Reason::ChainRowMissing,
        Some(row) if !is_filled(row.raw(3)) => Reason::ChainEvidenceMissing,
        Some(_) => return None,
    };
    Some((Severity::Revise, reason, shown(link)))
}

/// What the agent itself has declared to stand in the way.
fn declared(tables: &Tables) -> Vec<Found> {
    let severity = |word: &str| match word {
        "block" => Some(Severity::Block),
        "revise" => Some(Severity::Revise),
        _ => None,
    };
    let mut found = Vec::new();
    for (name, reason) in [
        ("Missing Evidence", Reason::EvidenceMissing),
        ("Risks", Reason::RiskDeclared),
    ] {
        let rows = tables.sections.rows(name);
        found.extend(
            rows.iter()
                .filter_map(|row| Some((severity(row.clean(1))?, reason.clone(), shown(&row.0)))),
        );
    }
    let scope = tables.sections.section("Source And Scope State");
    for (lines, key, word, severity, reason) in [
        (
            &tables.sections.lines[..],
            "context_graph_gate_effect",
            "block",
            Severity::Block,
            Reason::ContextGraph,
        ),
        (
            &tables.sections.lines[..],
            "context_graph_gate_effect",
            "revise",
            Severity::Revise,
            Reason::ContextGraph,
        ),
        (
            scope,
            "multi_scope_state",
            "blocked",
            Severity::Block,
            Reason::ScopeAmbiguous,
        ),
        (
            scope,
            "multi_scope_state",
            "ambiguous",
            Severity::Revise,
            Reason::ScopeAmbiguous,
        ),
        (
            scope,
            "branch_workspace_scope_effect",
            "conflicts",
            Severity::Revise,
            Reason::BranchConflict,
        ),
    ] {
        if clean(field(lines, key)) == word {
            found.push((severity, reason, format!("- {key}: {word}")));
        }
    }
    found
}

/// What blocks nothing yet but will surprise: a block right after the approval, or a word that AGDF does not count.
pub fn hints(sections: &Sections, run: &Situation) -> Vec<Phrase> {
    let tables = &Tables::of(sections);
    let mut hints = Vec::new();
    // Approving the UR writes its chain row.
    if let Some((_, _, row)) = run
        .ready()
        .filter(|&gate| gate != Gate::Ur)
        .and_then(|gate| chain_gap(tables, gate))
    {
        hints.push(say!("foresee-chain", row = row));
    }
    let mut near_miss = |written: &str, words: &[&str]| {
        let bare = written
            .trim_matches(['`', '*', ' '])
            .replace("rtifact", "rtefact");
        if let Some(word) = words
            .iter()
            .find(|word| bare.eq_ignore_ascii_case(word) && !words.contains(&written))
        {
            hints.push(say!(
                "hint-spelling",
                path = &run.file,
                written = written,
                word = *word
            ));
        }
    };
    for row in &tables.approvals {
        near_miss(row.raw(0), &KNOWN_TYPES[..Gate::ALL.len()]);
        near_miss(
            row.clean(1),
            &["approved", "not_applicable", "pass", "passed"],
        );
    }
    for row in &tables.artefacts {
        near_miss(row.raw(0), &KNOWN_TYPES);
        near_miss(
            row.clean(2),
            &[
                "approved",
                "done",
                "not_applicable",
                "pass",
                "passed",
                "revise",
                "block",
            ],
        );
    }
    for line in tables
        .sections
        .lines
        .iter()
        .filter(|line| line.trim_start().starts_with("##"))
    {
        near_miss(
            line.trim_end(),
            &[
                "## Approvals",
                "## Gate Checklist",
                "## Artefacts",
                "## Artefact Chain",
                "## Risks",
                "## Missing Evidence",
            ],
        );
    }
    hints.dedup();
    hints.truncate(8);
    hints
}
