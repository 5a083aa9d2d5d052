//! What the card says about a run that cannot be decided.

use crate::{
    base::{Phrase, say, text::Tone},
    gate::{Gate, Reason, Status, Step, Verdict},
    model::{Lifecycle, Situation},
    review::{Clearance, Inspection},
};

pub struct NotReady {
    pub tone: Tone,
    pub state: Phrase,
    /// The one thing that would move the run on.
    pub what_helps: Phrase,
}

impl NotReady {
    pub fn of(review: &Inspection) -> NotReady {
        if let Some(handover) = &review.interrupted {
            return NotReady {
                tone: Tone::Warning,
                state: say!("repeat-state", gate = handover.decision.gate),
                what_helps: say!("repeat-helps"),
            };
        }
        let verdict = review.verdict();
        if let Some(finished) = finished(review.situation(), &verdict) {
            return finished;
        }
        if let Some(held_up) = held_up(&verdict) {
            return held_up.explained(detail(review));
        }
        match verdict.step {
            Some(Step::Gate(gate)) => without_document(review, gate),
            Some(Step::Report) => NotReady::needing_nothing(Tone::Accent, say!("card-reporting")),
            _ => NotReady {
                tone: Tone::Accent,
                state: say!("card-internal"),
                what_helps: say!("card-internal-next"),
            },
        }
    }

    fn needing_nothing(tone: Tone, state: Phrase) -> NotReady {
        NotReady {
            tone,
            state,
            what_helps: say!("card-nothing-needed"),
        }
    }

    fn explained(mut self, detail: Option<Phrase>) -> NotReady {
        if let Some(detail) = detail {
            self.state = self.state.and(detail);
        }
        self
    }
}

fn finished(run: &Situation, verdict: &Verdict) -> Option<NotReady> {
    if !run.is_finished() {
        return None;
    }
    let (tone, state) = match run.lifecycle? {
        Lifecycle::Superseded => (Tone::Muted, say!("card-superseded")),
        Lifecycle::Abandoned => (Tone::Muted, say!("card-abandoned")),
        // What blocks a run matters more than that it calls itself completed.
        _ if verdict.status == Status::Blocked => return None,
        _ => (Tone::Good, say!(run.id.kind().wording().completed)),
    };
    Some(NotReady::needing_nothing(tone, state))
}

fn held_up(verdict: &Verdict) -> Option<NotReady> {
    let is_blocked = verdict.status == Status::Blocked;
    let reason = match &verdict.reason {
        Some(reason) if *reason != Reason::ChangeEscalated => reason.clone(),
        _ if is_blocked => Reason::Other(String::new()),
        _ => return None,
    };
    Some(NotReady {
        tone: if is_blocked { Tone::Bad } else { Tone::Warning },
        state: reason.why(),
        what_helps: reason.fix(),
    })
}

/// The run is at a gate whose document cannot be read, or is not done.
fn without_document(review: &Inspection, gate: Gate) -> NotReady {
    if let Some(document) = review.situation().document(gate.id())
        && let Some(error) = review.situation().sources.error(&document.path)
    {
        return NotReady {
            tone: Tone::Warning,
            state: say!("card-unreadable", gate = gate).and(error.phrase(&document.path)),
            what_helps: say!("card-unreadable-next"),
        };
    }
    let drafting = NotReady {
        tone: Tone::Accent,
        state: say!("card-drafting", gate = gate),
        what_helps: say!("card-drafting-next"),
    };
    drafting.explained(detail(review))
}

/// AGDF's advice where it has withheld the question, else what gatecard has found in the files.
fn detail(review: &Inspection) -> Option<Phrase> {
    match &review.clearance {
        // The open items stand under the card, and say more.
        Clearance::Withheld { open_items, .. } if !open_items.is_empty() => None,
        Clearance::Withheld { advice, .. } if advice.is_empty() => None,
        Clearance::Withheld { advice, .. } => Some(say!("agdf-said", text = advice)),
        _ => Some(review.situation().obstacle()?.detail.clone()),
    }
}
