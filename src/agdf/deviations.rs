//! A QA report that asks for changes may propose to accept its findings as deviations instead.
//!
//! Only the proposal's frame is read here. Whether its content holds is for `gate-check` to say.

use super::{records::Record, sections::Sections};
use crate::{model::Deviations, reading::Contents};

const HEADING: &str = "QA Deviation Acceptance";

/// Returns the proposal in the QA report at `path`, which the run lists with `status`.
pub fn proposed(path: &str, status: &str, contents: &Contents) -> Option<Deviations> {
    if status != "revise" {
        return None;
    }
    let text = contents.text(path)?;
    let report = Sections::new(&text);
    let span = report.span(HEADING)?;
    let body = &report.lines[span.clone()];
    if !body.iter().any(|line| line.trim() == "```json") {
        return None;
    }
    Some(Deviations {
        report: path.into(),
        // The body's index is the heading's number, since that counts from 1.
        lines: span.start..=span.end,
    })
}

/// Whether this approval of QA accepts deviations.
pub fn accepted_by(receipt: &Record) -> bool {
    !receipt.value["effect"]["qa_acceptance"].is_null()
}
