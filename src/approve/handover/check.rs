//! The first step: AGDF's `gate-check` says whether the gate is open. It writes nothing.

use super::{client::Client, reply::Reply};
use crate::{
    approve::Commands,
    base::{Phrase, say, text::excerpt},
    gate::{APPROVAL_PREFIX, Gate, Reason, Status, Step, Verdict},
    model::Situation,
    project::{Project, Run},
};
use serde_json::Value;

/// The lists in which AGDF says why a document is not ready.
const READINESS: [&str; 4] = [
    "/ur_readiness/open_items",
    "/prd_readiness/open_decisions",
    "/sd_readiness/open_decisions",
    "/traceability_readiness/open_items",
];
const PRESENTATION_RECOVERY: &str = "/presentation_diagnostics/approval_presentation_recovery";

/// What AGDF's own `gate-check` has to say.
#[derive(Clone, Debug)]
pub enum Clearance {
    /// The run is not one for AGDF's command, or not ready.
    NotAsked,
    Pending,
    Granted,
    Withheld {
        verdict: Verdict,
        advice: String,
        /// What the document lacks, in AGDF's words.
        open_items: Vec<String>,
        /// What AGDF wants to know of the person, each with the id of its finding.
        clarifications: Vec<(String, String)>,
    },
    NoCommand(Phrase),
    Failed(Phrase),
    /// AGDF has refused to present or approve, and would do so again.
    Refused(Phrase),
}

/// Asks about a run that looks ready.
pub fn check(project: &Project, commands: &Commands, run: &Run) -> Clearance {
    let client = match Client::for_run(project, commands, run) {
        Ok(client) => client,
        Err(lacking) => return Clearance::NoCommand(lacking),
    };
    match client.gate_check() {
        Ok(reply) => clearance(&reply, &run.situation),
        Err(cause) => Clearance::Failed(cause),
    }
}

fn clearance(reply: &Reply, run: &Situation) -> Clearance {
    let Some(verdict) = verdict(reply, run) else {
        return Clearance::Failed(reply.refusal().cause);
    };
    let same_gate_is_open = verdict.awaited().is_some() && verdict.awaited() == run.ready();
    if !same_gate_is_open {
        return withheld(verdict, reply);
    }
    if let Some(revision) = reply.get("/approval_presentation/revision_id")
        && *revision != *run.revision_id
    {
        return Clearance::Failed(say!("stale-file", path = &run.file));
    }
    match reply.get("/approval_presentation") {
        None | Some(Value::Null) => withheld(verdict.blocked(Reason::NotPresentable), reply),
        Some(_) => Clearance::Granted,
    }
}

/// Reads the verdict, or returns `None` if the reply has no status, and so is no verdict.
fn verdict(reply: &Reply, run: &Situation) -> Option<Verdict> {
    let statuses = [Status::Open, Status::Blocked, Status::Pass, Status::Closed];
    let status = statuses
        .into_iter()
        .find(|status| status.id() == reply.text("/status"))?;
    let missing = reply.text("/missing_approval");
    let reason = match reply.text("/blocking_reason") {
        "" | "none" => None,
        code => Some(Reason::parse(code)),
    };
    Some(Verdict {
        status,
        step: Step::parse(reply.text("/current_gate")).or(run.step()),
        missing: missing.strip_prefix(APPROVAL_PREFIX).and_then(Gate::parse),
        reason,
    })
}

fn withheld(verdict: Verdict, reply: &Reply) -> Clearance {
    let advice = match blocking_finding(reply) {
        Some(finding) => {
            let message = finding["message"].as_str().unwrap_or_default();
            let next_step = finding["next_step"].as_str().unwrap_or_default();
            format!("{message} {next_step}")
        }
        None => reply.text("/next_allowed_action").to_owned(),
    };
    Clearance::Withheld {
        verdict,
        advice: excerpt(&advice, 300),
        open_items: open_items(reply),
        clarifications: clarifications(reply),
    }
}

fn clarifications(reply: &Reply) -> Vec<(String, String)> {
    let listed = reply
        .get("/next_operation/clarifications")
        .and_then(Value::as_array);
    let mut found = Vec::new();
    for (item, number) in listed.into_iter().flatten().zip(1..) {
        let id = item["finding_id"]
            .as_str()
            .map_or(format!("#{number}"), |id| excerpt(id, 60));
        let parts =
            ["question", "required_answer"].map(|name| item[name].as_str().unwrap_or_default());
        found.push((id, excerpt(&parts.join(" "), 600)));
    }
    found
}

fn open_items(reply: &Reply) -> Vec<String> {
    let mut found = Vec::new();
    for pointer in READINESS {
        if let Some(Value::Array(items)) = reply.get(pointer) {
            found.extend(items);
        }
    }
    found.extend(reply.get(PRESENTATION_RECOVERY));

    let mut items = Vec::new();
    for item in found {
        match item {
            Value::Null => {}
            Value::String(text) if text.trim().is_empty() => {}
            Value::String(text) => items.push(text.clone()),
            // AGDF does not publish the shape of an item, and none may go unshown.
            other => items.push(other.to_string()),
        }
    }
    items
}

/// Returns the finding of AGDF's doctor that the gate is blocked by.
fn blocking_finding(reply: &Reply) -> Option<&Value> {
    let code = reply.get("/blocking_reason")?;
    let findings = reply.get("/doctor_report/findings")?.as_array()?;
    findings.iter().find(|finding| finding["code"] == *code)
}
