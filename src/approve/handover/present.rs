//! The second step: AGDF's presentation of the gate, which is shown before the answer is taken.

use super::{
    client::Client,
    reply::{AGDF_FAILED, Reply},
};
use crate::{
    agdf::presentation::Presentation,
    approve::{Commands, Failure, revalidate},
    base::say,
    gate::Answer,
    model::{Purpose, Refusal},
    project::{OpenedRun, Project},
};
use uuid::Uuid;

/// Has AGDF present the gate, unless gatecard's own `earlier` presentation still holds.
/// The agent's cannot serve, because AGDF refuses a presentation that another command worded.
pub fn present(
    project: &Project,
    commands: &Commands,
    run: &OpenedRun,
    earlier: Option<Presentation>,
) -> Result<Presentation, Failure> {
    // There is no answer yet. This only makes sure that AGDF presents what has been shown.
    revalidate(project, run, Purpose::Decide, None, &Answer::None)?;
    let Some(gate) = run.situation().ready() else {
        return Err(Failure::stale_project(Refusal::NotReady));
    };
    let client = Client::for_run(project, commands, &run.listed).map_err(Failure::no_writer)?;

    let operation = Uuid::new_v4();
    let language = run.listed.presentation_language();
    let is_in_run = |id| {
        run.listed
            .presentations()
            .is_some_and(|all| all.has_current(id))
    };
    if let Some(earlier) = &earlier
        && earlier.language == language
        && is_in_run(&earlier.id)
    {
        return Ok(earlier.clone());
    }
    let replied = match client.run_present(gate, &language, operation) {
        Ok(reply) => presentation_in(&reply, operation, language)?,
        Err(cause) => return Err(Failure::not_recorded(AGDF_FAILED, cause)),
    };
    if Uuid::try_parse(&replied.id).is_err() || replied.text.trim().is_empty() {
        let cause = say!("agdf-no-presentation");
        return Err(Failure::not_recorded(AGDF_FAILED, cause));
    }
    Ok(replied)
}

/// Reads the presentation in a reply. 0.20 gives a presentation an id of its own. Later versions know it by the
/// operation.
fn presentation_in(
    reply: &Reply,
    operation: Uuid,
    language: String,
) -> Result<Presentation, Failure> {
    let (id, pointer) = match reply.outcome() {
        "prepared" => (reply.text("/presentation_id").to_owned(), "/text"),
        "accepted" | "already_applied" => (operation.to_string(), "/family_result/text"),
        _ => return Err(reply.refusal()),
    };
    let text = reply.text(pointer).to_owned();
    Ok(Presentation { id, text, language })
}
