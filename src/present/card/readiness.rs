//! What the card says about a gate that puts its question: whether it can be approved, and
//! whether the person has sent it back.

use super::{Part, gate_key};
use crate::{
    base::{Phrase, say, text::Tone},
    gate::{ChangeRecord, Gate, Outcome, Route},
    locale::Locale,
    model::{Decision, Situation},
    project::Run,
    review::Inspection,
};

/// What only a front end knows to stand between the person and an approval.
#[derive(Clone, Debug)]
pub enum Hold {
    /// AGDF has been asked about the gate and has yet to answer.
    Checking,
    ReadingCode,
    /// The run changed while the card was open. The phrase says how to go on.
    Changed(Phrase),
    /// The run changed while the card was open, as the person had asked.
    Revised(Phrase),
}

pub enum Readiness {
    Approvable,
    /// The gate can be approved, but the person's revise or decline stands.
    SentBack,
    Held(Hold),
    /// The gate cannot be approved here, for this cause.
    NotHere(Phrase),
}

impl Readiness {
    pub fn of(
        review: &Inspection,
        gate: Gate,
        hold: Option<Hold>,
        sent_back: Option<&Decision>,
    ) -> Readiness {
        if let Some(cause) = review.no_approval(gate) {
            return Readiness::NotHere(cause);
        }
        match (hold, sent_back) {
            (Some(hold), _) => Readiness::Held(hold),
            (None, Some(_)) => Readiness::SentBack,
            (None, None) => Readiness::Approvable,
        }
    }

    pub fn tone(&self) -> Tone {
        match self {
            Readiness::Approvable | Readiness::Held(Hold::Revised(_)) => Tone::Good,
            Readiness::SentBack | Readiness::Held(Hold::Checking | Hold::ReadingCode) => {
                Tone::Accent
            }
            Readiness::Held(Hold::Changed(_)) | Readiness::NotHere(_) => Tone::Warning,
        }
    }

    /// Returns the sentence about the gate's state, or `None` where [`sent_back_state`] says it all.
    pub fn state(&self) -> Option<Phrase> {
        match self {
            Readiness::Approvable => Some(say!("card-ready")),
            Readiness::SentBack => None,
            Readiness::Held(Hold::Checking) => Some(say!("card-checking")),
            Readiness::Held(Hold::ReadingCode) => Some(say!("code-reading")),
            Readiness::Held(Hold::Changed(_)) => Some(say!("card-changed")),
            Readiness::Held(Hold::Revised(_)) => Some(say!("card-revised")),
            Readiness::NotHere(_) => Some(say!("card-not-here")),
        }
    }

    /// The sentence that takes the place of the first option.
    pub fn withheld(&self) -> Option<Phrase> {
        match self {
            Readiness::Held(Hold::Changed(cause) | Hold::Revised(cause))
            | Readiness::NotHere(cause) => Some(cause.clone()),
            _ => None,
        }
    }

    /// What an approval allows, and what follows it.
    pub fn parts(&self, review: &Inspection, gate: Gate, locale: &Locale) -> Vec<Part> {
        let (allows_title, next_title) = match self {
            Readiness::Approvable => (say!("card-approve"), say!("card-next")),
            Readiness::SentBack => (say!("card-approve-anyway"), say!("card-after-that")),
            _ => (say!("card-once-approved"), say!("card-after-that")),
        };
        let (mut effect, next) = effects(&review.run.listed, gate);
        if review.situation().accepts_deviations_at(gate) {
            effect = say!("deviations-allows").and(effect);
        }
        if review.only_signs() {
            let value = self.withheld().is_none().then(|| gate.approval());
            return vec![Part {
                title: locale.get("sign-title"),
                value,
                text: locale.get("sign-effect"),
            }];
        }
        let allows = Part {
            title: locale.say(&allows_title),
            value: self.withheld().is_none().then(|| gate.approval()),
            text: locale.say(&effect),
        };
        let next = Part {
            title: locale.say(&next_title),
            value: None,
            text: locale.say(&next),
        };
        vec![allows, next]
    }
}

/// Returns what an approval of `gate` allows, and what follows it.
fn effects(run: &Run, gate: Gate) -> (Phrase, Phrase) {
    match (gate, run.route()) {
        (Gate::Ur, Route::QuickTask) => (say!("allows-quick-task"), say!("next-short-route")),
        (Gate::Ur, Route::VerifiedChange(record)) if record != ChangeRecord::Escalated => {
            (say!("allows-verified-change"), say!("next-short-route"))
        }
        (Gate::Qa, _) if run.has_dispatcher() => (
            say!("allows-qa").and(say!("qa-later-change")),
            say!("next-qa"),
        ),
        _ => {
            let key = gate_key(gate);
            (
                Phrase::new(format!("allows-{key}")),
                Phrase::new(format!("next-{key}")),
            )
        }
    }
}

/// The person's revise or decline, and how much of the run is as it was then.
pub fn sent_back_state(run: &Situation, decision: &Decision) -> Phrase {
    let answer = match decision.outcome {
        Outcome::Decline => say!("card-declined"),
        _ => say!("card-sent-back"),
    };
    // A swarm's running notes may have changed, and have a notice of their own.
    let since = if !run.id.kind().has_run_file() {
        say!("card-same-results")
    } else if decision.content == run.version {
        say!("card-same-run")
    } else {
        say!("card-same-documents")
    };
    answer.and(since)
}
