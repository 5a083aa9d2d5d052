//! A run becomes the Gate Transition Card: one localized value that the console, plain text and pictures all draw.

mod deviations;
mod group;
mod not_ready;
mod notes_page;
mod notices;
mod overview;
mod question;
mod readiness;

use crate::{
    base::{Phrase, say, text::Tone},
    gate::{Gate, Step},
    locale::Locale,
    model::{History, ProjectPath, RunId, Situation},
    review::Inspection,
};
pub use deviations::deviation_section;
pub use group::{Progress, progress};
use not_ready::NotReady;
pub use notes_page::{notes_in_order, notes_page};
pub use notices::{
    Notice, changed_since_approval, conversation_notices, disturbance, note_notices, notices,
    project_warnings, waiting_notice,
};
pub use overview::{overview, reported, task_place, task_warnings};
pub use question::{Choice, Offer, Question, record_in_brief, record_site, record_summary};
pub use readiness::Hold;
use readiness::{Readiness, sent_back_state};

#[derive(Clone, Debug)]
pub struct Card {
    pub step_title: String,
    pub run_title: String,
    pub run_id: RunId,
    /// The project and branch, where there is more than one.
    pub site: Option<String>,
    pub links: Vec<Link>,
    pub state: String,
    pub tone: Tone,
    pub parts: Vec<Part>,
    /// The path of the report at QA and UAT, which is not among the links.
    pub report: Option<ProjectPath>,
    pub question: Option<Question>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub label: String,
    /// The document's path, or `None` if it does not exist; the label says so.
    pub path: Option<ProjectPath>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub title: String,
    pub value: Option<String>,
    pub text: String,
}

/// The ending that the ids of a gate's messages share: `title-sd`, `allows-sd`, `next-sd`.
pub(super) fn gate_key(gate: Gate) -> String {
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
    pub fn new(
        review: &Inspection,
        history: &History,
        hold: Option<Hold>,
        locale: &Locale,
    ) -> Card {
        let run = review.situation();
        let step = review.verdict().step;
        let sent_back = history
            .sent_back(run)
            .filter(|_| run.is_active() && !review.only_signs() && !review.is_answered_in_code());
        let mut sentences = Vec::new();
        if let Some(decision) = sent_back {
            sentences.push(sent_back_state(run, decision));
        } else if review.replied_revise().is_some() && review.ready().is_some() {
            sentences.push(say!("card-replied"));
        }
        let (tone, parts, question) = match review.ready() {
            Some(gate) => {
                let readiness = Readiness::of(review, gate, hold, sent_back);
                sentences.extend(readiness.state());
                let question = Question::new(review, gate, readiness.withheld(), locale);
                let parts = readiness.parts(review, gate, locale);
                (readiness.tone(), parts, Some(question))
            }
            None => {
                let not_ready = NotReady::of(review);
                let what_helps = Part {
                    title: locale.get("card-what-helps"),
                    value: None,
                    text: locale.say(&not_ready.what_helps),
                };
                sentences.push(not_ready.state);
                (not_ready.tone, vec![what_helps], None)
            }
        };
        let state: Vec<String> = sentences.iter().map(|it| locale.say(it)).collect();
        Card {
            step_title: locale.say(&step_title(step)),
            run_title: run.steady_title.clone(),
            site: None,
            run_id: run.id.clone(),
            links: links(run, locale),
            state: state.join(" "),
            tone,
            parts,
            report: report(run, step),
            question,
        }
    }
}

fn links(run: &Situation, locale: &Locale) -> Vec<Link> {
    let mut links = Vec::new();
    if run.is_valid() && run.id.kind().has_gate_documents() {
        for gate in Gate::DRAFTED {
            links.push(link(run, gate, locale));
        }
    }
    links
}

fn link(run: &Situation, gate: Gate, locale: &Locale) -> Link {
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

fn report(run: &Situation, step: Option<Step>) -> Option<ProjectPath> {
    let gate = step?.gate()?;
    if !matches!(gate, Gate::Qa | Gate::Uat) {
        return None;
    }
    Some(run.document_for(gate)?.path.clone())
}
