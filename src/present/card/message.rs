//! The short message that tells the agent about a decision.

use super::gate_key;
use crate::{
    base::{Phrase, say, text::harmless},
    gate::{Gate, Outcome},
    locale::Locale,
    model::RunId,
    model::{Anchor, Note},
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
    let (opening, closing) = match outcome {
        Outcome::Approve if gate == Gate::Swarm => {
            (say!("message-approve-swarm"), say!("message-next-swarm"))
        }
        Outcome::Revise if gate == Gate::Swarm && !notes.is_empty() => {
            (say!("message-revise"), say!("message-revise-swarm"))
        }
        Outcome::Decline if gate == Gate::Swarm => {
            (say!("message-decline"), say!("message-decline-swarm"))
        }
        Outcome::Timeout => (say!("message-timeout"), say!("message-timeout-next")),
        Outcome::Approve => (
            say!("message-approve"),
            Phrase::new(format!("message-next-{}", gate_key(gate))),
        ),
        Outcome::Revise if notes.is_empty() => (say!("message-revise"), say!("message-revise-ask")),
        Outcome::Revise => (say!("message-revise"), say!("message-revise-next")),
        Outcome::Decline => (say!("message-decline"), say!("message-decline-next")),
        _ => (say!("message-cancel"), say!("message-cancel-next")),
    };
    let subject = match run_id.swarm_name() {
        Some(name) => say!("message-swarm", name = name),
        None => say!("message-run", run = run_id, gate = gate),
    };
    let mut paragraphs = vec![locale.say(&opening.with("subject", subject))];
    for (note, number) in notes.iter().zip(1..) {
        let mut lines = vec![format!(
            "{number}. {}",
            locale.say(&place_label(&note.anchor))
        )];
        lines.extend(
            note.anchor
                .quote()
                .into_iter()
                .map(|quote| format!("   > {}", harmless(quote))),
        );
        lines.extend(
            note.text
                .trim()
                .lines()
                .map(|line| format!("   | {}", harmless(line))),
        );
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.push(locale.say(&closing));
    paragraphs.join(if notes.is_empty() { " " } else { "\n\n" })
}
