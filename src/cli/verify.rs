//! `verify`: whether each approval has a receipt that holds.

use super::{
    args::VerifyOptions,
    exit::{Code, CommandResult},
    print::OutputFormat,
    settings::Settings,
};
use crate::{
    base::{
        output::{self, Stream},
        say,
    },
    locale::Locale,
    present::signatures,
    review::Observer,
    signing::Verdict,
    verify::{Request, Verification},
};
use serde_json::{Value, json};

pub fn verify(observer: &Observer, settings: &Settings, options: &VerifyOptions) -> CommandResult {
    // A variable that an agent's shell has left must not narrow the check.
    let request = Request {
        run: settings.run_from_flag.as_ref(),
        since: options.since.as_deref(),
        signers: options.signers.as_deref(),
    };
    let verification =
        Verification::of(observer.project.checkout(), &request).unwrap_or_else(|problem| {
            Verification {
                problems: vec![problem],
                ..Verification::default()
            }
        });
    let lacks_code = options.require_code && !verification.uncovered_code.is_empty();
    let is_valid = verification.holds() && !lacks_code;
    match options.json.format() {
        OutputFormat::Text => {
            Stream::Output.lines(as_lines(&verification, lacks_code, observer.locale))?
        }
        OutputFormat::Json => output::json(as_json(&verification, is_valid, observer.locale))?,
    }
    Ok(if is_valid { Code::Success } else { Code::Error })
}

fn as_lines(verification: &Verification, lacks_code: bool, locale: &Locale) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in &verification.problems {
        lines.push(format!("✗ {}", locale.say(problem)));
    }
    let mut failures = 0;
    for check in &verification.approvals {
        let mut check = check.clone();
        // It stands once, at the top.
        check
            .cause
            .take_if(|cause| verification.problems.contains(cause));
        let is_signed = check.verdict == Verdict::Signed;
        let symbol = if is_signed { '✓' } else { '✗' };
        failures += usize::from(!is_signed);
        let finding = signatures::finding(&check).and_all(signatures::way_out(&check));
        let (run_id, gate, finding) = (&check.run_id, check.gate, locale.say(&finding));
        lines.push(format!("{symbol} {run_id} · {gate} · {finding}"));
    }

    if verification.changes_signers {
        let warning = say!("verify-changes-signers", path = crate::signing::SIGNERS);
        lines.push(format!("! {}", locale.say(&warning)));
    }
    let count = verification.uncovered_code.len();
    if count > 0 {
        let symbol = if lacks_code { '✗' } else { '!' };
        let warning = say!("verify-uncovered", count = count);
        lines.push(format!("{symbol} {}", locale.say(&warning)));
        for path in &verification.uncovered_code {
            lines.push(format!("    {path}"));
        }
    }
    let count = verification.approvals.len();
    match failures {
        0 if lacks_code => lines.push(locale.get("verify-lacks-code")),
        0 if verification.problems.is_empty() => {
            lines.push(locale.say(&say!("verify-all-hold", count = count)))
        }
        0 => {}
        _ => lines.push(locale.say(&say!("verify-failures", failures = failures, count = count))),
    }
    lines
}

fn as_json(verification: &Verification, is_valid: bool, locale: &Locale) -> Value {
    let mut approvals = Vec::new();
    for check in &verification.approvals {
        approvals.push(json!({
            "run_id": check.run_id,
            "gate": check.gate,
            "verdict": check.verdict,
            "approver": check.approver,
            "files": check.files,
            "receipt": check.receipt,
            "cause": check.cause.as_ref().map(|cause| locale.say(cause)),
        }));
    }
    json!({
        "schema_version": 1,
        "valid": is_valid,
        "approvals": approvals,
        "uncovered_code": verification.uncovered_code,
        "changes_signers": verification.changes_signers,
        "problems": verification.problems.iter().map(|problem| locale.say(problem)).collect::<Vec<_>>(),
    })
}
