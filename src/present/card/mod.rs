//! A run becomes the Gate Transition Card: one localized value that the console, plain text and pictures all draw.

mod group;
mod inspection;
mod message;
mod notices;
mod overview;

pub use group::{Group, Mark, progress};
pub use inspection::{Comparison, Inspection, Since};
pub use message::{message, place_label};
pub use notices::{Notice, file_name, flaws, notices, project_warnings};
pub use overview::{overview, task_place};

use crate::{
    agdf::NoWriter,
    approve::Clearance,
    base::{Phrase, say, text::Tone},
    gate::{Gate, Reason, Status, Step, Verdict},
    locale::Locale,
    model::Lifecycle,
    model::ProjectPath,
    model::RunId,
    project::{Run, Writer},
};

#[derive(Clone, Debug)]
pub struct Card {
    pub step_title: String,
    pub run_title: String,
    pub run_id: RunId,
    pub links: Vec<Link>,
    pub state: String,
    pub tone: Tone,
    pub parts: Vec<Part>,
    /// At QA and UAT: the path of the report, which is not among the links.
    pub report: Option<ProjectPath>,
    pub question: Option<Question>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub label: String,
    /// `None` for a document that does not exist; the label says so.
    pub path: Option<ProjectPath>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub title: String,
    pub value: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Approve,
    Revise,
    Decline,
    Cancel,
}

impl Choice {
    pub const ALL: [Choice; 4] = [
        Choice::Approve,
        Choice::Revise,
        Choice::Decline,
        Choice::Cancel,
    ];
}

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    /// In the order of [`Choice::ALL`].
    pub options: [Offer; 4],
}

#[derive(Clone, Debug)]
pub enum Offer {
    Open {
        label: String,
        description: String,
    },
    /// The sentence that stands in the option's place.
    Withheld(String),
}

/// The ending that the ids of a gate's messages share: `title-sd`, `allows-sd`, `next-sd`.
fn gate_key(gate: Gate) -> String {
    gate.id().to_lowercase()
}

pub fn step_title(step: Option<Step>) -> Phrase {
    match step {
        None => say!("title-unreadable"),
        Some(Step::Gate(gate)) => Phrase::new(format!("title-{}", gate_key(gate))),
        Some(Step::BrownfieldReview) => say!("title-brownfield-review"),
        Some(Step::ScopeDecision) => say!("title-scope-decision"),
        Some(Step::QuickTask) => say!("title-quick-task"),
        Some(Step::VerifiedChange) => say!("title-verified-change"),
        Some(Step::BrownfieldAnalysis) => say!("title-brownfield-analysis"),
        Some(Step::Implementation) => say!("title-implementation"),
        Some(Step::CodeReview) => say!("title-code-review"),
        Some(Step::Report) => say!("title-report"),
    }
}

/// Why the approval of a ready run is not on offer, if it is not.
pub fn no_approval(review: &Inspection, gate: Gate) -> Option<Phrase> {
    let in_chat = || say!("writer-chat", value = gate.approval());
    match (review.run.writer(), &review.clearance) {
        (Writer::Nobody(NoWriter::Legacy), _) => {
            Some(say!("writer-legacy", value = gate.approval()))
        }
        (Writer::Nobody(NoWriter::Version3), _) => {
            Some(say!("writer-version-3", value = gate.approval()))
        }
        (Writer::Nobody(NoWriter::Upgraded), _) => Some(say!("writer-upgraded")),
        (Writer::Nobody(NoWriter::Doubt(cause)), _) => Some(cause),
        (_, Clearance::NoCommand(lacking)) => Some(lacking.clone().and(in_chat())),
        (_, Clearance::Failed(cause)) => Some(
            say!("writer-check-failed")
                .and(cause.clone())
                .and(in_chat()),
        ),
        _ => None,
    }
}

/// What an approval will put on record, and who writes it.
pub fn record_summary(run: &Run, gate: Gate) -> Vec<Phrase> {
    if run.is_swarm() {
        return vec![
            say!("swarm-record", value = gate.approval(), run = &run.id),
            say!("record-native"),
        ];
    }
    let record = say!(
        "record-what",
        value = gate.approval(),
        run = &run.id,
        revision = run.revision.unwrap_or(0).to_string()
    );
    let document = run.document_for(gate).map(|document| {
        say!(
            "record-document",
            file = file_name(&document.path),
            digest = format!("{:.23}", run.sources.digest(&document.path))
        )
    });
    let writer = if run.writer() == Writer::Native {
        say!("record-native")
    } else {
        say!("record-command")
    };
    [Some(record), document, Some(writer)]
        .into_iter()
        .flatten()
        .collect()
}

impl Card {
    /// `withheld` is a front end's own reason not to offer the approval.
    pub fn new(review: &Inspection, withheld: Option<Phrase>, locale: &Locale) -> Card {
        let run = &*review.run;
        let link = |gate: Gate| match (
            run.existing(gate.id()),
            run.unreadable()
                .any(|(document, _)| document.kind == gate.id()),
        ) {
            (Some(document), _) => Link {
                label: gate.to_string(),
                path: Some(document.path.clone()),
            },
            (None, true) => Link {
                label: locale.say(&say!("link-refused", gate = gate)),
                path: None,
            },
            (None, false) => Link {
                label: locale.say(&say!("link-missing", gate = gate)),
                path: None,
            },
        };
        let part = |title: &str, value, text: Phrase| Part {
            title: locale.get(title),
            value,
            text: locale.say(&text),
        };
        let verdict = review.verdict();
        let (tone, state, parts) = match review.ready() {
            Some(gate) => {
                let about = |part| Phrase::new(format!("{part}-{}", gate_key(gate)));
                (
                    Tone::Good,
                    say!("card-ready"),
                    vec![
                        part("card-approve", Some(gate.approval()), about("allows")),
                        part("card-next", None, about("next")),
                    ],
                )
            }
            None => {
                let (tone, state, next) = standstill(review, &verdict);
                (tone, state, vec![part("card-what-helps", None, next)])
            }
        };
        let report = verdict
            .step
            .and_then(Step::gate)
            .filter(|gate| matches!(gate, Gate::Qa | Gate::Uat))
            .and_then(|gate| run.document_for(gate));
        Card {
            step_title: locale.say(&step_title(verdict.step)),
            run_title: run.title.clone(),
            run_id: run.id.clone(),
            links: Gate::DRAFTED
                .into_iter()
                .filter(|_| run.is_valid() && !run.is_swarm())
                .map(link)
                .collect(),
            state: locale.say(&state),
            tone,
            parts,
            report: report.map(|document| document.path.clone()),
            question: review
                .ready()
                .map(|gate| question(run, gate, no_approval(review, gate).or(withheld), locale)),
        }
    }
}

fn question(run: &Run, gate: Gate, withheld: Option<Phrase>, locale: &Locale) -> Question {
    let open = |label, description| Offer::Open {
        label,
        description: locale.get(description),
    };
    let approve = withheld.map_or_else(
        || {
            open(
                gate.approval(),
                if run.is_swarm() {
                    "about-keep"
                } else {
                    "about-approve"
                },
            )
        },
        |cause| Offer::Withheld(locale.say(&cause)),
    );
    Question {
        text: locale.say(&say!(
            if run.is_swarm() {
                "swarm-question"
            } else {
                "card-question"
            },
            gate = gate,
            run = &run.id
        )),
        options: [
            approve,
            open(locale.get("label-revise"), "about-revise"),
            open(
                locale.get("label-decline"),
                if run.is_swarm() {
                    "about-discard"
                } else {
                    "about-decline"
                },
            ),
            open(locale.get("label-cancel"), "about-cancel"),
        ],
    }
}

/// For a run that cannot be decided: its state, and the one thing that would move it on.
fn standstill(review: &Inspection, verdict: &Verdict) -> (Tone, Phrase, Phrase) {
    let run = &*review.run;
    match run.lifecycle.filter(|_| run.is_finished()) {
        Some(Lifecycle::Superseded) => {
            return (
                Tone::Muted,
                say!("card-superseded"),
                say!("card-nothing-needed"),
            );
        }
        Some(Lifecycle::Abandoned) => {
            return (
                Tone::Muted,
                say!("card-abandoned"),
                say!("card-nothing-needed"),
            );
        }
        Some(_) if run.is_swarm() => {
            return (
                Tone::Good,
                say!("swarm-approved"),
                say!("card-nothing-needed"),
            );
        }
        Some(_) if verdict.status != Status::Blocked => {
            return (
                Tone::Good,
                say!("card-completed"),
                say!("card-nothing-needed"),
            );
        }
        _ => {}
    }
    let detail = match &review.clearance {
        Clearance::Withheld { advice, .. } => {
            (!advice.is_empty()).then(|| say!("agdf-said", text = advice))
        }
        _ => run.obstacle().map(|finding| finding.detail.clone()),
    };
    let gate = verdict.step.and_then(Step::gate);
    let document = gate.and_then(|gate| run.document(gate.id()));
    let unreadable = document
        .and_then(|document| Some(run.sources.error(&document.path)?.phrase(&document.path)));
    let explained =
        |first: Phrase, detail: Option<Phrase>| detail.into_iter().fold(first, Phrase::and);
    match (&verdict.reason, gate) {
        (Some(reason), _) if *reason != Reason::ChangeEscalated => {
            let tone = if verdict.status == Status::Blocked {
                Tone::Bad
            } else {
                Tone::Warning
            };
            (tone, explained(reason.why(), detail), reason.fix())
        }
        _ if verdict.status == Status::Blocked => {
            let unnamed = Reason::Other(String::new());
            (Tone::Bad, explained(unnamed.why(), detail), unnamed.fix())
        }
        (_, Some(gate)) if unreadable.is_some() => (
            Tone::Warning,
            explained(say!("card-unreadable", gate = gate), unreadable),
            say!("card-unreadable-next"),
        ),
        (_, Some(gate)) => (
            Tone::Accent,
            explained(say!("card-drafting", gate = gate), detail),
            say!("card-drafting-next"),
        ),
        (_, None) if verdict.step == Some(Step::Report) => (
            Tone::Accent,
            say!("card-reporting"),
            say!("card-nothing-needed"),
        ),
        (_, None) => (
            Tone::Accent,
            say!("card-internal"),
            say!("card-internal-next"),
        ),
    }
}
