//! The short message that tells the agent about a decision.

use super::gate_key;
use crate::{
    base::{Phrase, say, text::harmless},
    gate::{Gate, Outcome},
    locale::Locale,
    model::{Anchor, Decision, Note},
    project::Run,
};

pub fn place_label(anchor: &Anchor) -> Phrase {
    match anchor {
        Anchor::Task { id, .. } => say!("note-on-task", id = id),
        Anchor::Section(passage) => say!(
            "note-on-section",
            path = passage.path.file_name(),
            line = passage.line
        ),
        Anchor::Line(passage) => say!(
            "note-on-line",
            path = passage.path.file_name(),
            line = passage.line
        ),
        Anchor::Review => say!("note-general"),
    }
}

/// The journal outlives a change of branch. The error says why a message about `decision` would
/// mislead the agent of the run as it stands.
pub fn check_still_holds(decision: &Decision, run: &Run) -> Result<(), Phrase> {
    let gate = decision.gate;
    if decision.sends_back() {
        if run.gate() != Some(gate) {
            return Err(say!("message-gate-left", gate = gate));
        }
        return Ok(());
    }
    let shown_mark = run.approvals.get(&gate).map(|approval| &approval.mark);
    if !run.shows_approval(gate) || shown_mark != decision.mark.as_ref() {
        return Err(say!("message-approval-gone", gate = gate));
    }
    Ok(())
}

/// Passages and notes are quoted line by line, so neither can pass for the message's own words.
pub fn message(run: &Run, gate: Gate, outcome: Outcome, notes: &[Note], locale: &Locale) -> String {
    let subject = match run.id.swarm_name() {
        Some(name) => say!("message-swarm", name = name),
        None => say!("message-run", run = &run.id, gate = gate),
    };
    let mut paragraphs = vec![locale.say(&opening(gate, outcome, subject))];
    for (index, note) in notes.iter().enumerate() {
        paragraphs.push(quoted(index + 1, note, locale));
    }
    paragraphs.push(locale.say(&instruction(run, gate, outcome, notes)));
    paragraphs.join(if notes.is_empty() { " " } else { "\n\n" })
}

/// What has been decided.
fn opening(gate: Gate, outcome: Outcome, subject: Phrase) -> Phrase {
    match outcome {
        Outcome::Approve if gate == Gate::Swarm => say!("message-approve-swarm", subject = subject),
        Outcome::Approve => say!("message-approve", subject = subject),
        Outcome::Revise => say!("message-revise", subject = subject),
        Outcome::Decline => say!("message-decline", subject = subject),
        Outcome::Timeout => say!("message-timeout", subject = subject),
        _ => say!("message-cancel", subject = subject),
    }
}

/// What the agent is to do next. The message ends with it.
pub fn instruction(run: &Run, gate: Gate, outcome: Outcome, notes: &[Note]) -> Phrase {
    match outcome {
        Outcome::Approve if gate == Gate::Swarm => say!("message-next-swarm"),
        Outcome::Approve if run.has_dispatcher() => continuation(run, gate),
        Outcome::Approve => Phrase::new(format!("message-next-{}", gate_key(gate))),
        Outcome::Revise => revision(run, gate, notes),
        Outcome::Decline if gate == Gate::Swarm => say!("message-decline-swarm"),
        Outcome::Decline => say!("message-decline-next"),
        Outcome::Timeout => say!("message-timeout-next"),
        _ => say!("message-cancel-next"),
    }
}

/// A plain gate check would have the agent print a status card and stop. The steps that follow are
/// left to AGDF, which alone knows the route.
fn continuation(run: &Run, gate: Gate) -> Phrase {
    let go_on = say!("message-continue", run = &run.id);
    match gate {
        Gate::Uat => go_on.and(say!("message-no-release")),
        _ => go_on,
    }
}

fn revision(run: &Run, gate: Gate, notes: &[Note]) -> Phrase {
    if run.has_dispatcher() {
        let route = revision_route(run, gate);
        if notes.is_empty() {
            return say!("message-revise-ask").and(route);
        }
        return route;
    }
    match gate {
        _ if notes.is_empty() => say!("message-revise-ask"),
        Gate::Swarm => say!("message-revise-swarm"),
        Gate::Qa => say!("message-revise-qa"),
        Gate::Uat => say!("message-revise-uat"),
        _ => say!("message-revise-next"),
    }
}

/// A continuation would present the same draft again, and an edit by hand breaks the seal. AGDF
/// takes only the run's present revision, which may be later than the one that was sent back.
fn revision_route(run: &Run, gate: Gate) -> Phrase {
    let revision = &*run.revision_id;
    match gate {
        Gate::Qa => say!("message-route-qa", run = &run.id, revision = revision),
        Gate::Uat => say!("message-route-uat", run = &run.id, revision = revision),
        _ => say!(
            "message-route-draft",
            gate = gate,
            run = &run.id,
            revision = revision,
            action = format!("{}_action", gate_key(gate))
        ),
    }
}

fn quoted(number: usize, note: &Note, locale: &Locale) -> String {
    let label = locale.say(&place_label(&note.anchor));
    let mut lines = vec![format!("{number}. {label}")];
    if let Some(quote) = note.anchor.quote() {
        lines.push(format!("   > {}", harmless(quote)));
    }
    for line in note.text.trim().lines() {
        lines.push(format!("   | {}", harmless(line)));
    }
    lines.join("\n")
}
