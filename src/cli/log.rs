//! `log`: the decisions made in gatecard, and the approvals that the runs show.

use super::{
    exit::{Code, CommandResult},
    print::{self, OutputFormat},
    settings::Settings,
    status::named_or_all,
};
use crate::{
    base::output::{self, Stream},
    model::{Decision, History},
    present::{log, notes::note_json},
    project::{Catalog, Run},
    review::Observer,
    signing::Check,
};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn log(observer: &Observer, settings: &Settings, format: OutputFormat) -> CommandResult {
    let catalog = Catalog::read(observer.project)?;
    let history = observer.store.history();
    let named = settings.run.as_ref();
    let decisions: Vec<&Decision> = match named {
        Some(id) => history.of(id).collect(),
        None => history.decisions.iter().collect(),
    };
    let runs = match named_or_all(&catalog, settings) {
        Ok(runs) => runs,
        // A run that has been removed still has its history.
        Err(_) if !decisions.is_empty() => Vec::new(),
        Err(unknown_run) => return Err(unknown_run.into()),
    };
    let signatures = observer.signatures(&runs);
    match format {
        OutputFormat::Text => {
            let unwrapped = usize::MAX;
            let rows = log::rows(
                runs.into_iter(),
                &history,
                &signatures,
                named,
                observer.locale,
                unwrapped,
            );
            Stream::Output.lines(rows.iter().map(|row| row.text()))?;
        }
        OutputFormat::Json => {
            print::warnings(history.problem.clone(), observer.locale);
            output::json(json!({
                "schema_version": 1,
                "decisions": decisions_json(&decisions, &history),
                "approvals": approvals(&runs, &history, &signatures),
                "damaged": history.problem.is_some(),
            }))?;
        }
    }
    Ok(Code::Success)
}

fn approvals(runs: &[&Run], history: &History, signatures: &[Check]) -> Vec<Value> {
    let mut signers = BTreeMap::new();
    for check in signatures {
        signers.insert((&check.run_id, check.gate), check.signer());
    }
    let mut approvals = Vec::new();
    for run in runs {
        for &gate in run.situation.approvals.keys() {
            let (made_in, decision_id) = match history.approval(&run.situation, gate) {
                Some(decision) => ("gatecard", Some(decision.id)),
                None => ("elsewhere", None),
            };
            approvals.push(json!({
                "run_id": run.situation.id,
                "gate": gate,
                "made_in": made_in,
                "decision_id": decision_id,
            "signer": signers.get(&(run.id(), gate)),
            }));
        }
    }
    approvals
}

/// Returns the decisions as they are stored, each note with its number and its thread as of now.
fn decisions_json(decisions: &[&Decision], history: &History) -> Vec<Value> {
    let mut all = Vec::new();
    for decision in decisions {
        let mut json = json!(decision);
        for (position, mut note) in decision.notes.iter().cloned().enumerate() {
            if let Some(sent) = history.sent_note(&decision.run_id, note.id) {
                note.number = sent.note.number;
                note.replies.clone_from(&sent.note.replies);
            }
            json["notes"][position] = note_json(&note);
        }
        all.push(json);
    }
    all
}
