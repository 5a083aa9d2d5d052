//! The last step: AGDF's command records the approval, and the run is read again to see if it did.

use super::{client::Client, reply::Reply};
use crate::{
    agdf::{SealStatus, presentation::Presentation},
    approve::{Commands, Failure, FailureKind, Recorded, Revalidated},
    base::{Phrase, say},
    model::Refusal,
    project::{Project, Run},
};
use uuid::Uuid;

pub fn approve(
    project: &Project,
    commands: &Commands,
    approval: &Revalidated,
    presentation: &Presentation,
    operation: Uuid,
) -> Result<Recorded, Failure> {
    let run = approval.run();
    let gate = approval.gate();
    let client = Client::for_run(project, commands, run).map_err(Failure::no_writer)?;
    let reply = client.run_approve(gate, &presentation.id, operation);

    // Only the run itself is evidence, whatever the command said.
    let after = project.open(&run.id, &run.surroundings);
    if !has_sound_approvals(&after) {
        let cause = say!("agdf-left-unreadable", path = &run.file);
        return Err(unknown(approval, cause));
    }
    let Some(found) = after.approvals.get(&gate) else {
        return Err(not_approved(approval, reply));
    };
    if !is_ours(&found.mark, operation, &presentation.id) {
        let reason = Refusal::WrongGate.reason();
        let cause = say!("stale-approved", gate = gate);
        return Err(Failure::new(FailureKind::Stale, reason, cause));
    }
    Ok(Recorded {
        mark: found.mark.clone(),
        warnings: Vec::new(),
    })
}

/// Version 4 marks an approval with the operation, version 2 with the presentation.
pub fn is_ours(mark: &str, operation: Uuid, presentation: &str) -> bool {
    mark == operation.to_string() || mark.contains(&format!("presentation {presentation}"))
}

/// The agent may have gone on writing documents. That leaves the seal of the approvals whole.
fn has_sound_approvals(run: &Run) -> bool {
    run.is_valid() && matches!(run.seal(), SealStatus::Valid | SealStatus::ContentChanged)
}

/// The run does not show the approval. The reply tells whether it may still come.
fn not_approved(approval: &Revalidated, reply: Result<Reply, Phrase>) -> Failure {
    let reply = match reply {
        Ok(reply) => reply,
        Err(cause) => return unknown(approval, cause),
    };
    match reply.outcome() {
        "approved" | "accepted" | "already_applied" => {
            let cause = say!("agdf-claimed", path = &approval.run().file);
            Failure::not_recorded("approval_not_found", cause)
        }
        "rejected" | "retryable_failure" => reply.refusal(),
        _ => unknown(approval, reply.refusal().cause),
    }
}

fn unknown(approval: &Revalidated, cause: Phrase) -> Failure {
    let how_to_check = say!(
        "result-how-to-check",
        run = &approval.run().id,
        gate = approval.gate()
    );
    let cause = cause.and(how_to_check);
    Failure::new(FailureKind::Unknown, "effect_unknown", cause)
}
