//! The three commands, and the shapes of their replies in each of AGDF's generations.

use crate::{
    Options,
    formats::{RunFile, hash},
    readiness, reply,
};
use serde_json::{Value, json};
use std::{fs, path::Path, process::abort};

const MOST_PRESENTATIONS: usize = 256;

pub struct Request<'a> {
    pub run: RunFile,
    pub options: Options<'a>,
    pub fault: &'a str,
}

impl Request<'_> {
    pub fn check(&self) -> ! {
        let report = self.report(&self.language());
        reply(if report["status"] == "blocked" { 2 } else { 0 }, report)
    }

    pub fn present(&self) -> ! {
        let language = self.language();
        self.require_ready(&language);
        if self.run.count_presentations() >= MOST_PRESENTATIONS {
            refuse(&self.run, "presentation_catalog_invalid", "");
        }
        let id = match self.options.get("--operation") {
            Some(operation) => (*operation).to_owned(),
            None => uuid::Uuid::new_v4().to_string(),
        };
        let text = self.wording(&language);
        self.run.present(&id, &language, &text);
        let prepared = json!({"schema_version": "1", "outcome": "prepared", "presentation_id": id, "text": text});
        if self.run.has_records() {
            self.succeed("accepted", prepared);
        }
        reply(0, prepared)
    }

    /// Three faults end the process with no reply: `interrupt` before the run is replaced and
    /// `interrupt-late` after it, which both leave the journal, and `die` when all is written.
    pub fn approve(mut self) -> ! {
        let operation = self.options.get("--operation").copied().unwrap_or_default();
        let journal = self.run.journal();
        let command = json!(self.options).to_string();
        let resumes = fs::read_to_string(&journal).is_ok_and(|begun| begun == command);
        if resumes {
            fs::remove_file(&journal).unwrap();
            self.fault = "";
        }
        if let Some(receipt) = self.run.receipt(operation) {
            if receipt["binding"]["presentation_id"] != self.options["--presentation"] {
                refuse(&self.run, "operation_payload_conflict", "Use a new id.");
            }
            self.succeed("already_applied", json!({"outcome": "approved"}));
        }
        self.require_presented_answer(operation);

        fs::create_dir_all(journal.parent().unwrap()).unwrap();
        if self.fault.starts_with("interrupt") {
            fs::write(&journal, command).unwrap();
        }
        if self.fault == "interrupt" {
            abort();
        }
        self.run
            .approve(operation, self.options["--presentation"])
            .save();
        if matches!(self.fault, "die" | "interrupt-late") {
            abort();
        }
        let approved = json!({"schema_version": "1", "outcome": "approved", "revision_id": self.run.get("revision_id")});
        if operation.is_empty() {
            reply(0, approved);
        }
        self.succeed("accepted", approved)
    }

    fn require_presented_answer(&self, operation: &str) {
        let run = &self.run;
        let id = self.options["--presentation"];
        let Ok(envelope) = fs::read(run.presentation(id)) else {
            refuse(run, "presentation_missing", "Present the gate.");
        };
        let record = &serde_json::from_slice::<Value>(&envelope).unwrap()["record"];
        let presented_in = record["presentation_language"].as_str().unwrap();
        self.require_ready(presented_in);
        // The text is rendered again, so what another command has worded is refused every time.
        if record["revision_id"] != run.get("revision_id")
            || record["presentation_digest"] != hash(self.wording(presented_in))
        {
            refuse(run, "presentation_state_changed", "Present the gate again.");
        }
        if self.options["--response"].trim() != format!("Approval: {}", run.gate()) {
            refuse(run, "wrong_or_non_approval_response", "Ask again.");
        }
        if operation == id {
            refuse(run, "operation_payload_conflict", "Use a new id.");
        }
        if operation.is_empty() && run.qa_acceptance().is_some() {
            refuse(run, "gate_not_ready", "Deviations need an operation id.");
        }
    }

    fn require_ready(&self, language: &str) {
        let run = &self.run;
        if run.journal().exists() {
            let inner = json!({"recovery": "Repeat the original command with its operation id."});
            fail(
                run,
                "recovery_required",
                "run_step_recovery_required",
                inner,
            );
        }
        if !run.is_intact() {
            let inner = json!({"recovery": "Restore the edited file."});
            fail(run, "recovery_required", "seal_invalid", inner);
        }
        if self.options["--revision"] != run.get("revision_id") {
            refuse(run, "stale_revision", "Read the run again.");
        }
        let report = self.report(language);
        let missing = format!("Approval: {}", self.options["--gate"]);
        if report["status"] != "open" || report["missing_approval"] != missing {
            let inner = json!({
                "status": report["status"], "current_gate": report["current_gate"],
                "missing_approval": report["missing_approval"], "blocking_reason": report["blocking_reason"],
                "recovery": report["next_allowed_action"],
            });
            let is_blocked =
                report["status"] == "blocked" && !self.options.contains_key("--response");
            let reason = report["blocking_reason"].as_str().filter(|_| is_blocked);
            fail(run, "rejected", reason.unwrap_or("gate_not_ready"), inner);
        }
        if report["approval_presentation"].is_null() {
            let advice = &report["presentation_diagnostics"]["approval_presentation_recovery"];
            let advice = advice.as_str().unwrap_or("Register the document.");
            refuse(run, "approval_presentation_unavailable", advice);
        }
    }

    fn report(&self, language: &str) -> Value {
        readiness::report(&self.run, language, &self.configured("artifact_language"))
    }

    fn language(&self) -> String {
        match self.options.get("--language") {
            Some(language) => (*language).to_owned(),
            None => self.configured("chat_language"),
        }
    }

    fn configured(&self, key: &str) -> String {
        let file = Path::new(self.options["--dir"]).join(".agdf/control/config.json");
        let config: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        config[key].as_str().unwrap_or("en").to_owned()
    }

    fn wording(&self, language: &str) -> String {
        format!("The stand-in presents {} in {language}.", self.run.gate())
    }

    /// The reply to a command that has an operation id.
    fn succeed(&self, outcome: &str, inner: Value) -> ! {
        let operation = self.options["--operation"];
        let mut outer = json!({
            "schema_version": "1", "outcome": outcome, "reason": null, "operation_id": operation,
            "binding": {"run_id": self.run.id, "expected_revision_id": self.options["--revision"]},
            "effect": self.run.receipt(operation).unwrap_or_default()["effect"],
            "current": {"available": true, "revision_id": self.run.get("revision_id"), "gate": self.run.gate()},
            "recovery": null, "authorizes": false,
        });
        if self.run.has_records() {
            outer["family_result"] = inner;
        }
        reply(0, outer)
    }
}

pub fn refuse(run: &RunFile, reason: &str, recovery: &str) -> ! {
    fail(run, "rejected", reason, json!({"recovery": recovery}))
}

/// 0.20 answers with the inner result itself. Later versions wrap it, and leave the outer
/// `recovery` null.
fn fail(run: &RunFile, outcome: &str, reason: &str, mut inner: Value) -> ! {
    inner["outcome"] = outcome.into();
    inner["reason"] = reason.into();
    if !run.has_records() {
        reply(2, inner);
    }
    let current =
        json!({"available": true, "gate": run.gate(), "blocking_reason": inner["blocking_reason"]});
    reply(
        2,
        json!({
            "outcome": outcome, "reason": reason, "current": current, "family_result": inner,
            "recovery": null, "authorizes": false,
        }),
    )
}
