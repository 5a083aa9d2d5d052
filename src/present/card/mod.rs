//! A run becomes the Gate Transition Card: one localized value that the console, plain text and pictures all draw.

mod group;
mod inspection;
mod message;
mod notices;
mod overview;
mod question;
mod standstill;

pub use group::{Group, Mark, progress};
pub use inspection::{Comparison, Inspection, Since};
pub use message::{check_still_holds, instruction, message, place_label};
pub use notices::{Notice, file_name, flaws, notices, project_warnings};
pub use overview::{overview, task_place};
pub use question::{Choice, Offer, Question, no_approval, record_summary};

use crate::{
    base::{Phrase, say, text::Tone},
    gate::{Gate, Step},
    locale::Locale,
    model::{ProjectPath, RunId},
    project::Run,
};
use standstill::Standstill;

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

impl Card {
    /// `withheld` is a front end's own reason not to offer the approval.
    pub fn new(review: &Inspection, withheld: Option<Phrase>, locale: &Locale) -> Card {
        let run = &*review.run;
        let step = review.verdict().step;
        let (tone, state, parts, question) = match review.ready() {
            Some(gate) => {
                let withheld = no_approval(review, gate).or(withheld);
                let question = Question::new(run, gate, withheld, locale);
                let parts = ready_parts(gate, locale);
                (Tone::Good, say!("card-ready"), parts, Some(question))
            }
            None => {
                let standstill = Standstill::of(review);
                let what_helps = Part {
                    title: locale.get("card-what-helps"),
                    value: None,
                    text: locale.say(&standstill.what_helps),
                };
                (standstill.tone, standstill.state, vec![what_helps], None)
            }
        };
        Card {
            step_title: locale.say(&step_title(step)),
            run_title: run.title.clone(),
            run_id: run.id.clone(),
            links: links(run, locale),
            state: locale.say(&state),
            tone,
            parts,
            report: report(run, step),
            question,
        }
    }
}

/// What an approval allows, and what follows it.
fn ready_parts(gate: Gate, locale: &Locale) -> Vec<Part> {
    let key = gate_key(gate);
    let allows = Part {
        title: locale.get("card-approve"),
        value: Some(gate.approval()),
        text: locale.say(&Phrase::new(format!("allows-{key}"))),
    };
    let next = Part {
        title: locale.get("card-next"),
        value: None,
        text: locale.say(&Phrase::new(format!("next-{key}"))),
    };
    vec![allows, next]
}

fn links(run: &Run, locale: &Locale) -> Vec<Link> {
    let mut links = Vec::new();
    if run.is_valid() && !run.is_swarm() {
        for gate in Gate::DRAFTED {
            links.push(link(run, gate, locale));
        }
    }
    links
}

fn link(run: &Run, gate: Gate, locale: &Locale) -> Link {
    if let Some(document) = run.existing(gate.id()) {
        return Link {
            label: gate.to_string(),
            path: Some(document.path.clone()),
        };
    }
    let is_unreadable = run
        .unreadable()
        .any(|(document, _)| document.kind == gate.id());
    let label = if is_unreadable {
        say!("link-refused", gate = gate)
    } else {
        say!("link-missing", gate = gate)
    };
    Link {
        label: locale.say(&label),
        path: None,
    }
}

fn report(run: &Run, step: Option<Step>) -> Option<ProjectPath> {
    let gate = step?.gate()?;
    if !matches!(gate, Gate::Qa | Gate::Uat) {
        return None;
    }
    Some(run.document_for(gate)?.path.clone())
}
