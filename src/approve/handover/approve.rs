//! The last step: AGDF's command records the approval, and the run is read again to see if it did.

use super::{client::Client, reply::Reply};
use crate::{
    agdf::{SealStatus, unfinished},
    approve::{Commands, Failure, FailureKind, Recorded, Revalidated},
    base::{Phrase, say},
    model::{Refusal, Situation},
    project::{Project, Run},
    store::Handover,
};

const EFFECT_UNKNOWN: &str = "effect_unknown";

/// Has AGDF's command record the approval. This also repeats a hand-over that was interrupted.
pub fn approve(
    project: &Project,
    commands: &Commands,
    approval: &Revalidated,
    handover: &Handover,
) -> Result<Recorded, Failure> {
    let run = approval.run();
    let gate = handover.decision.gate;
    let client = Client::for_run(project, commands, &run.listed).map_err(Failure::no_writer)?;
    let reply = client.run_approve(handover);

    // Only the run itself is evidence, whatever the command said.
    let after = project.open(run.id(), &run.listed.surroundings);
    if is_unfinished(&after.listed, handover) {
        return Err(interrupted(run.situation(), reply));
    }
    if !has_sound_approvals(&after.listed) {
        let cause = say!("agdf-left-unreadable", path = &run.situation().file);
        return Err(unknown(handover, cause));
    }
    let Some(found) = after.situation().approvals.get(&gate) else {
        return Err(not_approved(run.situation(), handover, reply));
    };
    if !is_ours(&found.mark, handover) {
        let cause = say!("stale-approved", gate = gate);
        return Err(Failure::stale(Refusal::WrongGate, cause));
    }
    Ok(Recorded {
        mark: found.mark.clone(),
        warnings: Vec::new(),
    })
}

/// Whether AGDF has begun to write this hand-over and has not ended.
pub fn is_unfinished(run: &Run, handover: &Handover) -> bool {
    let Some(state) = run.agdf() else {
        return false;
    };
    let operation = handover.decision.id.to_string();
    unfinished::names(run.situation.checkout.root(), state, &operation)
}

/// Whether an approval stems from this hand-over. Version 4 marks an approval with the operation, version 2 with
/// the presentation.
pub fn is_ours(mark: &str, handover: &Handover) -> bool {
    mark == handover.decision.id.to_string()
        || mark.contains(&format!("presentation {}", handover.presentation))
}

/// Whether the seal of the approvals is whole, even if the agent has gone on writing documents.
fn has_sound_approvals(run: &Run) -> bool {
    run.situation.is_valid() && matches!(run.seal(), SealStatus::Valid | SealStatus::ContentChanged)
}

/// Explains why the run does not show the approval. The reply tells whether it may still come.
fn not_approved(run: &Situation, handover: &Handover, reply: Result<Reply, Phrase>) -> Failure {
    let reply = match reply {
        Ok(reply) => reply,
        Err(cause) => return unknown(handover, cause),
    };
    match reply.outcome() {
        "approved" | "accepted" | "already_applied" => {
            let cause = say!("agdf-claimed", path = &run.file);
            Failure::not_recorded("approval_not_found", cause)
        }
        _ if reply.has_written_nothing() => reply.refusal(),
        _ => unknown(handover, reply.refusal().cause),
    }
}

fn interrupted(run: &Situation, reply: Result<Reply, Phrase>) -> Failure {
    let cause = match reply {
        Ok(reply) => reply.refusal().cause,
        Err(cause) => cause,
    };
    let cause = cause.and(say!("repeat-how", run = &run.id));
    Failure::new(FailureKind::Unknown, EFFECT_UNKNOWN, cause)
}

fn unknown(handover: &Handover, cause: Phrase) -> Failure {
    let how_to_check = say!(
        "result-how-to-check",
        run = &handover.decision.run_id,
        gate = handover.decision.gate
    );
    let cause = cause.and(how_to_check);
    Failure::new(FailureKind::Unknown, EFFECT_UNKNOWN, cause)
}
