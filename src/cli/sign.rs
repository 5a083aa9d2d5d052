//! `sign`: listing a key, and signing approvals that were given elsewhere.

use super::{
    args::{SignCommand, SignOptions},
    ask,
    exit::{Abort, Code, CommandResult},
    print::OutputFormat,
    settings::Settings,
    status,
};
use crate::{
    base::{output::Stream, say, text::shell_word},
    gate::Gate,
    model::{Purpose, RunId},
    project::Catalog,
    review::Decider,
    signing::{self, Added, SIGNERS, Verdict},
};
use std::{path::Path, sync::Arc};

pub fn sign(decider: &Decider, settings: &Settings, options: &SignOptions) -> CommandResult {
    decider.project.require()?;
    if let Some(SignCommand::Add { key, name }) = &options.command {
        return add(decider, key, name);
    }
    if !signing::is_used_in(decider.project.root()) {
        return Err(say!("verify-no-signers", path = SIGNERS).into());
    }
    decider.signer()?;
    let approvals = approvals_to_sign(decider, settings, options)?;
    let Some(((run_id, gate), further)) = approvals.split_first() else {
        return Err(Abort::nothing_to_decide(say!("sign-nothing")));
    };
    let mut signer = decider.at(decider.project.checkout());
    signer.purpose = Purpose::Sign(*gate);
    let signer = Arc::new(signer);
    let code = ask::ask_about(&signer, settings, Some(run_id), OutputFormat::Text)?;
    if code == Code::Success && !further.is_empty() {
        let gates: Vec<_> = further.iter().map(|(_, gate)| gate.id()).collect();
        let gates = gates.join(", ");
        Stream::Output.text(&decider.locale.say(&say!("sign-further", gates = gates)))?;
    }
    Ok(code)
}

fn add(decider: &Decider, key: &Path, name: &str) -> CommandResult {
    super::consent::before_writing(&decider.project, &decider.locale)?;
    let (fingerprint, added) = signing::add_signer(decider.project.root(), key, name)?;
    let said = match added {
        Added::NewLine => say!(
            "signers-added",
            name = name,
            key = fingerprint,
            path = SIGNERS
        ),
        Added::Namespace => say!("signers-mended", name = name, path = SIGNERS),
        Added::Nothing => say!("signers-known", name = name, path = SIGNERS),
    };
    let said = said.and_all(decider.signer().err());
    Stream::Output.text(&decider.locale.say(&said))?;
    Ok(Code::Success)
}

/// The one that is named, or else those of one run that have no receipt that holds.
fn approvals_to_sign(
    decider: &Decider,
    settings: &Settings,
    options: &SignOptions,
) -> Result<Vec<(RunId, Gate)>, Abort> {
    let gate = match &options.gate {
        Some(name) => {
            Some(Gate::named(name).ok_or(Abort::usage(say!("sign-unknown-gate", name = name)))?)
        }
        None => None,
    };
    let catalog = Catalog::read(&decider.project)?;
    let runs = status::named_or_all(&catalog, settings).map_err(Abort::nothing_to_decide)?;
    let mut approvals = Vec::new();
    for check in decider.observer().signatures(&runs) {
        let is_wanted = gate.map_or(check.verdict != Verdict::Signed, |gate| gate == check.gate);
        if is_wanted {
            approvals.push((check.run_id, check.gate));
        }
    }

    let mut run_ids: Vec<_> = approvals.iter().map(|(run_id, _)| run_id).collect();
    run_ids.dedup();
    match (&run_ids[..], gate) {
        ([_], _) | ([], None) => Ok(approvals),
        ([], Some(gate)) => Err(Abort::nothing_to_decide(say!(
            "sign-not-approved",
            gate = gate
        ))),

        _ => {
            let command = |id: &RunId| format!("  gatecard sign --run {}", shell_word(id));
            Stream::Output.lines(run_ids.into_iter().map(command))?;
            Err(Abort::nothing_to_decide(say!("sign-several")))
        }
    }
}
