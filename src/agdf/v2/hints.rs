//! What blocks nothing yet but will surprise: a block right after the approval, or a word that
//! AGDF does not count.

use super::{
    Tables,
    findings::{KNOWN_TYPES, chain_gap},
};
use crate::{
    agdf::sections::{Sections, row},
    base::{Phrase, say},
    gate::Gate,
    model::Situation,
};

const MAX_HINTS: usize = 8;
const APPROVAL_STATUSES: [&str; 4] = ["approved", "not_applicable", "pass", "passed"];
const ARTEFACT_STATUSES: [&str; 7] = [
    "approved",
    "done",
    "not_applicable",
    "pass",
    "passed",
    "revise",
    "block",
];
const HEADINGS: [&str; 6] = [
    "## Approvals",
    "## Gate Checklist",
    "## Artefacts",
    "## Artefact Chain",
    "## Risks",
    "## Missing Evidence",
];

pub fn hints(sections: &Sections, run: &Situation) -> Vec<Phrase> {
    let tables = Tables::of(sections);
    let mut hints = Vec::new();
    hints.extend(coming_chain_gap(&tables, run));

    let gates = &KNOWN_TYPES[..Gate::ALL.len()];
    for row in &tables.approvals {
        hints.extend(misspelling(run, row.raw(0), gates));
        hints.extend(misspelling(run, row.clean(1), &APPROVAL_STATUSES));
    }
    for row in &tables.artefacts {
        hints.extend(misspelling(run, row.raw(0), &KNOWN_TYPES));
        hints.extend(misspelling(run, row.clean(2), &ARTEFACT_STATUSES));
    }
    for line in &sections.lines {
        if line.trim_start().starts_with("##") {
            hints.extend(misspelling(run, line.trim_end(), &HEADINGS));
        }
    }
    hints.dedup();
    hints.truncate(MAX_HINTS);
    hints
}

fn coming_chain_gap(tables: &Tables, run: &Situation) -> Option<Phrase> {
    let gate = run.ready()?;
    // Approving the UR writes its chain row.
    if gate == Gate::Ur {
        return None;
    }
    let (_, link) = chain_gap(tables, gate)?;
    Some(say!("foresee-chain", row = row(&link)))
}

/// Returns a hint if `written` is nearly, but not exactly, one of `words`.
fn misspelling(run: &Situation, written: &str, words: &[&str]) -> Option<Phrase> {
    if words.contains(&written) {
        return None;
    }
    let bare = written
        .trim_matches(['`', '*', ' '])
        .replace("rtifact", "rtefact");
    let word = words.iter().find(|word| bare.eq_ignore_ascii_case(word))?;
    Some(say!(
        "hint-spelling",
        path = &run.file,
        written = written,
        word = *word
    ))
}
