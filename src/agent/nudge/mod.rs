//! The delegation nudge: what the classifier finds in a prompt, held to the agent's settings and to
//! the run's gate.

mod classify;
mod subagents;

use super::wording;
use crate::{
    base::{Phrase, say},
    gate::{Gate, Step},
    model::{RunId, Situation},
    present::card,
    project::{Catalog, Selection},
    review::Observer,
};
use classify::Delegation;
pub use classify::Signals;
use std::path::Path;
use subagents::Subagents;

pub struct Prompt<'a> {
    pub text: &'a str,
    /// The folder that the agent works in.
    pub folder: Option<&'a Path>,
    /// The host, if it names itself.
    pub platform: Option<&'a str>,
}

pub struct Nudge {
    pub signals: Signals,
    /// The line for the agent, or why there is none.
    pub line: Result<String, Phrase>,
}

pub fn nudge(observer: &Observer, prompt: &Prompt, named_run: Option<&RunId>) -> Nudge {
    let signals = Signals::of(prompt.text);
    let line = line(observer, prompt, &signals, named_run);
    Nudge { signals, line }
}

fn line(
    observer: &Observer,
    prompt: &Prompt,
    signals: &Signals,
    named_run: Option<&RunId>,
) -> Result<String, Phrase> {
    if signals.synthetic {
        return Err(say!("nudge-synthetic"));
    }
    let Some((delegation, slices)) = signals.delegation() else {
        return Err(say!("nudge-no-slices"));
    };
    let subagents = Subagents::read(prompt.folder, observer.project.root())?;
    subagents.require_allowed(prompt.platform)?;
    if let Some(reason) = held_by_gate(observer, named_run) {
        return Err(reason);
    }
    let reason = match delegation {
        Delegation::Steps => say!("nudge-ordered"),
        Delegation::Parallel if signals.files > 0 => say!("nudge-files"),
        Delegation::Parallel if signals.repetition => say!("nudge-independent"),
        Delegation::Parallel => say!("nudge-counted", count = slices.to_string()),
    };
    let line = say!(
        "nudge-line",
        mode = delegation.id(),
        count = slices.to_string(),
        tier = subagents.tier(),
        reason = reason
    );
    Ok(wording::nudge(&observer.locale.say(&line)))
}

/// Returns why a gate rules the nudge out. Where no run is selected, the gate holds only if it holds
/// whichever active run is meant.
fn held_by_gate(observer: &Observer, named_run: Option<&RunId>) -> Option<Phrase> {
    // The nudge also serves folders that are no project, and these have no gate. If a project's
    // runs cannot be listed, `status` and `doctor` say so; a nudge approves nothing.
    let catalog = Catalog::read(observer.project).ok()?.only_agdf_runs();
    let meant = match catalog.select(named_run) {
        Selection::One(run) => vec![run],
        _ => catalog
            .runs()
            .filter(|run| run.situation.is_active())
            .collect(),
    };
    if !meant.iter().all(|it| forbids_implementation(&it.situation)) {
        return None;
    }
    let run = meant.first()?;
    let step = card::step_title(run.situation.step());
    Some(say!("nudge-gate", run = run.id(), step = step))
}

fn forbids_implementation(run: &Situation) -> bool {
    if run.is_finished() {
        return false;
    }
    match run.step() {
        // A run that cannot be read has allowed nothing.
        None => true,
        Some(Step::Gate(gate)) => Gate::DRAFTED.contains(&gate),
        Some(Step::BrownfieldReview | Step::ScopeDecision | Step::BrownfieldAnalysis) => true,
        Some(_) => false,
    }
}
