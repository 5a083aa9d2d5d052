//! Approving through AGDF's command, in its order: check, present, take the answer, approve, read the run again.
//!
//! Revise and decline never come here: AGDF would bar that version of the document for good.

use super::{
    Commands, Failure, FailureKind, Recorded,
    command::{self, Call},
    revalidate::{Revalidated, revalidate, stale},
};
use crate::{
    agdf::{
        Depth, Generation, Project, Run, SealStatus, Writer,
        presentation::{self, Presentation},
    },
    base::{Phrase, say, text::excerpt},
    gate::{APPROVAL_PREFIX, Answer, Gate, Reason, Refusal, Status, Step, Verdict},
};
use serde_json::Value;
use std::{path::PathBuf, time::Duration};
use uuid::Uuid;

const BUSY: [&str; 3] = [
    "run_write_locked",
    "write_not_committed",
    "AGDF_RUN_WRITE_LOCKED",
];
const OUTDATED: [&str; 5] = [
    "stale_revision",
    "presentation_binding_invalid",
    "presentation_missing",
    "presentation_state_changed",
    "presentation_version_decided",
];
const RETRIES: usize = 5;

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
    },
    NoCommand(Phrase),
    Failed(Phrase),
}

/// AGDF's command, aimed at one run.
struct Agdf<'a> {
    program: PathBuf,
    generation: Generation,
    project: &'a Project,
    run: &'a Run,
}

impl<'a> Agdf<'a> {
    fn for_run(
        project: &'a Project,
        commands: &Commands,
        run: &'a Run,
    ) -> Result<Agdf<'a>, Phrase> {
        let Writer::Command(generation) = run.writer() else {
            return Err(say!("write-no-writer"));
        };
        Ok(Agdf {
            program: commands.fitting(generation)?.path,
            generation,
            project,
            run,
        })
    }

    fn call(&self, name: &str, more: &[&str], call: Call) -> Result<Value, Phrase> {
        let root = self.project.root();
        let folder = root.to_string_lossy();
        let mut arguments = [&[name, "--dir", &folder, "--run", &self.run.id], more].concat();
        // 0.20 takes a language only for presenting; its approval finds it in the presentation.
        if self.generation == Generation::Records || name == "run-present" {
            arguments.extend(["--language", self.run.surroundings.chat_language()]);
        }
        command::reply(&self.program, root, &arguments, call)
    }

    /// AGDF does not wait for its own lock, so the identical request is repeated for a moment.
    fn write(&self, name: &str, gate: Gate, more: &[&str]) -> Result<Value, Phrase> {
        let arguments = [
            &["--revision", &self.run.revision_id, "--gate", gate.id()],
            more,
        ]
        .concat();
        for _ in 0..RETRIES {
            match self.call(name, &arguments, Call::Write) {
                Ok(reply) if is_busy(&reply) => std::thread::sleep(Duration::from_millis(300)),
                done => return done,
            }
        }
        self.call(name, &arguments, Call::Write)
    }
}

fn text<'a>(reply: &'a Value, pointer: &str) -> &'a str {
    reply
        .pointer(pointer)
        .and_then(Value::as_str)
        .unwrap_or_default()
}

fn is_busy(reply: &Value) -> bool {
    reply["outcome"] == "retryable_failure" || BUSY.contains(&text(reply, "/reason"))
}

fn unavailable(cause: Phrase) -> Failure {
    Failure::new(FailureKind::Unavailable, "no_writer", cause)
}

/// Asks `gate-check` about a run that looks ready. It writes nothing.
pub fn check(project: &Project, commands: &Commands, run: &Run) -> Clearance {
    let agdf = match Agdf::for_run(project, commands, run) {
        Ok(agdf) => agdf,
        Err(lacking) => return Clearance::NoCommand(lacking),
    };
    let reply = match agdf.call("gate-check", &["--json"], Call::Read) {
        Ok(reply) => reply,
        Err(cause) => return Clearance::Failed(cause),
    };
    let status = [Status::Open, Status::Blocked, Status::Pass, Status::Closed]
        .into_iter()
        .find(|status| reply["status"] == status.id());
    let Some(status) = status else {
        return Clearance::Failed(refusal(&reply).cause);
    };
    let mut verdict = Verdict {
        status,
        step: Step::parse(text(&reply, "/current_gate")).or(run.step()),
        missing: text(&reply, "/missing_approval")
            .strip_prefix(APPROVAL_PREFIX)
            .and_then(Gate::parse),
        reason: Some(text(&reply, "/blocking_reason"))
            .filter(|code| !matches!(*code, "" | "none"))
            .map(Reason::parse),
    };
    if verdict.awaited().is_some() && verdict.awaited() == run.ready() {
        let revision = reply.pointer("/approval_presentation/revision_id");
        if revision.is_some_and(|id| *id != *run.revision_id) {
            return Clearance::Failed(say!("stale-file", path = &run.file));
        } else if !reply["approval_presentation"].is_null() {
            return Clearance::Granted;
        }
        verdict = verdict.blocked(Reason::NotPresentable);
    }
    let findings = reply
        .pointer("/doctor_report/findings")
        .and_then(Value::as_array);
    let finding = findings
        .into_iter()
        .flatten()
        .find(|finding| finding["code"] == reply["blocking_reason"]);
    let advice = finding
        .into_iter()
        .flat_map(|finding| [text(finding, "/message"), text(finding, "/next_step")]);
    let advice = advice
        .chain(
            finding
                .is_none()
                .then(|| text(&reply, "/next_allowed_action")),
        )
        .collect::<Vec<_>>()
        .join(" ");
    Clearance::Withheld {
        verdict,
        advice: excerpt(&advice, 300),
    }
}

/// The presentation to show before the answer is taken. Unless one is current, AGDF writes its files now.
pub fn present(project: &Project, commands: &Commands, run: &Run) -> Result<Presentation, Failure> {
    revalidate(project, run, &Answer::None)?;
    let gate = run.ready().ok_or_else(|| stale(Refusal::NotReady, None))?;
    let agdf = Agdf::for_run(project, commands, run).map_err(unavailable)?;
    if let Some(current) = presentation::current(project, run, gate) {
        return Ok(current);
    }
    let operation = Uuid::new_v4().to_string();
    let with_operation = ["--operation", &operation];
    let more = if agdf.generation == Generation::Records {
        &with_operation[..]
    } else {
        &[]
    };
    let reply = agdf
        .write("run-present", gate, more)
        .map_err(|cause| Failure::new(FailureKind::NotRecorded, "agdf_failed", cause))?;
    let (id, summary) = match text(&reply, "/outcome") {
        "prepared" => (text(&reply, "/presentation_id"), text(&reply, "/text")),
        "accepted" | "already_applied" => (operation.as_str(), text(&reply, "/family_result/text")),
        _ => return Err(refusal(&reply)),
    };
    let replied =
        (Uuid::try_parse(id).is_ok() && !summary.trim().is_empty()).then(|| Presentation {
            id: id.to_owned(),
            text: summary.to_owned(),
        });
    presentation::named(project, run, gate, id)
        .or(replied)
        .ok_or_else(|| {
            Failure::new(
                FailureKind::NotRecorded,
                "agdf_failed",
                say!("agdf-no-presentation"),
            )
        })
}

pub fn approve(
    project: &Project,
    commands: &Commands,
    approval: &Revalidated,
    presentation: &Presentation,
    operation: Uuid,
) -> Result<Recorded, Failure> {
    let (run, gate) = (approval.run(), approval.gate());
    let agdf = Agdf::for_run(project, commands, run).map_err(unavailable)?;
    let reply = agdf.write(
        "run-approve",
        gate,
        &[
            "--presentation",
            &presentation.id,
            "--response",
            &gate.approval(),
            "--operation",
            &operation.to_string(),
        ],
    );

    // Only the run itself is evidence, whatever the command said.
    let after = project.read(&run.id, &run.surroundings, Depth::Listed);
    let unknown = |cause: Phrase| {
        Failure::new(
            FailureKind::Unknown,
            "effect_unknown",
            cause.and(say!("result-how-to-check", run = &run.id, gate = gate)),
        )
    };
    if !after.is_valid() || !matches!(after.seal, SealStatus::Valid | SealStatus::ContentChanged) {
        return Err(unknown(say!("agdf-left-unreadable", path = &run.file)));
    }
    if let Some(found) = after.approvals.get(&gate) {
        return if is_ours(&found.mark, operation, &presentation.id) {
            Ok(Recorded {
                mark: found.mark.clone(),
                warning: None,
            })
        } else {
            Err(Failure::new(
                FailureKind::Stale,
                Refusal::WrongGate.reason(),
                say!("stale-approved", gate = gate),
            ))
        };
    }
    let reply = reply.map_err(unknown)?;
    match text(&reply, "/outcome") {
        "approved" | "accepted" | "already_applied" => Err(Failure::new(
            FailureKind::NotRecorded,
            "approval_not_found",
            say!("agdf-claimed", path = &run.file),
        )),
        "rejected" | "retryable_failure" => Err(refusal(&reply)),
        _ => Err(unknown(refusal(&reply).cause)),
    }
}

/// Version 4 marks an approval with the operation, version 2 with the presentation.
pub fn is_ours(mark: &str, operation: Uuid, presentation: &str) -> bool {
    mark == operation.to_string() || mark.contains(&format!("presentation {presentation}"))
}

fn refusal(reply: &Value) -> Failure {
    let code = [
        text(reply, "/reason"),
        text(reply, "/outcome"),
        "agdf_failed",
    ]
    .into_iter()
    .find(|code| !code.is_empty())
    .unwrap_or_default();
    let held_back = Reason::parse(
        [
            text(reply, "/blocking_reason"),
            text(reply, "/current/blocking_reason"),
        ]
        .into_iter()
        .find(|inner| code == "gate_not_ready" && !inner.is_empty())
        .unwrap_or(code),
    );
    let (kind, cause) = match (code, &held_back) {
        _ if OUTDATED.contains(&code) => (FailureKind::Stale, say!("stale-project")),
        _ if is_busy(reply) => (FailureKind::NotRecorded, say!("agdf-busy")),
        ("target_not_in_repository" | "target_binding_mismatch", _) => {
            (FailureKind::NotRecorded, say!("agdf-needs-git"))
        }
        (_, Reason::Other(_)) => {
            let refused = say!("agdf-refused", code = excerpt(code, 80));
            let advice = Some(text(reply, "/recovery")).filter(|advice| !advice.is_empty());
            (
                FailureKind::NotRecorded,
                advice.map_or(refused.clone(), |advice| {
                    refused.and(say!("agdf-said", text = excerpt(advice, 200)))
                }),
            )
        }
        _ => (
            FailureKind::Unavailable,
            held_back.why().and(held_back.fix()),
        ),
    };
    Failure::new(kind, code, cause)
}
