//! The short message that tells the agent about a decision.

use super::gate_key;
use crate::{
    base::{Phrase, say, text::harmless},
    gate::{Gate, Outcome},
    locale::Locale,
    model::{Anchor, Note, RunId},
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

/// Passages and notes are quoted line by line, so neither can pass for the message's own words.
pub fn message(
    run_id: &RunId,
    gate: Gate,
    outcome: Outcome,
    notes: &[Note],
    locale: &Locale,
) -> String {
    let subject = match run_id.swarm_name() {
        Some(name) => say!("message-swarm", name = name),
        None => say!("message-run", run = run_id, gate = gate),
    };
    let mut paragraphs = vec![locale.say(&opening(gate, outcome, subject))];
    for (index, note) in notes.iter().enumerate() {
        paragraphs.push(quoted(index + 1, note, locale));
    }
    paragraphs.push(locale.say(&closing(gate, outcome, notes)));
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

/// What the agent is to do next.
fn closing(gate: Gate, outcome: Outcome, notes: &[Note]) -> Phrase {
    match outcome {
        Outcome::Approve if gate == Gate::Swarm => say!("message-next-swarm"),
        Outcome::Approve => Phrase::new(format!("message-next-{}", gate_key(gate))),
        Outcome::Revise if notes.is_empty() => say!("message-revise-ask"),
        Outcome::Revise if gate == Gate::Swarm => say!("message-revise-swarm"),
        Outcome::Revise => say!("message-revise-next"),
        Outcome::Decline if gate == Gate::Swarm => say!("message-decline-swarm"),
        Outcome::Decline => say!("message-decline-next"),
        Outcome::Timeout => say!("message-timeout-next"),
        _ => say!("message-cancel-next"),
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
