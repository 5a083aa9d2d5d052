//! What stands beside the card: things to know before deciding that are not the run's state.

use super::{Inspection, Since};
use crate::{
    agdf::{CONTROL, Surroundings},
    base::{
        Phrase, say,
        text::{self, Tone},
    },
    gate::Outcome,
    model::{Decision, ProjectPath},
    present::document,
    project::{OpenedRun, Run},
};

/// How much of a comment that AGDF has recorded is quoted, in characters.
const COMMENT_LIMIT: usize = 160;

#[derive(Clone, Debug)]
pub struct Notice {
    pub tone: Tone,
    pub phrase: Phrase,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Files that are no text, hold hidden characters or a merge's markers, and an empty document at the gate.
pub fn flaws(run: &OpenedRun) -> Vec<Phrase> {
    let mut flaws = Vec::new();
    for (path, bytes) in run.contents.iter() {
        flaws.extend(flaw(run, path, bytes));
    }
    flaws
}

fn flaw(run: &Run, path: &ProjectPath, bytes: &[u8]) -> Option<Phrase> {
    let file = file_name(path);
    if text::utf8(bytes).is_none() {
        // Evidence may be a picture, which is not meant to be text.
        let is_markdown = path.to_lowercase().ends_with(".md");
        return is_markdown.then_some(say!("file-not-utf8", path = file));
    }
    let text = text::canonical(bytes);
    let hidden = document::count_hidden(&text);
    if hidden > 0 {
        Some(say!("notice-hidden", file = file, count = hidden))
    } else if *path != run.file && text::has_conflict(&text) {
        Some(say!("file-conflict", path = file))
    } else if text.trim().is_empty() && path_to_decide(run) == Some(path) {
        Some(say!("notice-empty", file = file))
    } else {
        None
    }
}

fn path_to_decide(run: &Run) -> Option<&ProjectPath> {
    Some(&run.document_for(run.ready()?)?.path)
}

/// The weightiest first. `sent_back` is the person's revise or decline that still stands.
pub fn notices(review: &Inspection, sent_back: Option<&Decision>) -> Vec<Notice> {
    let sections = [
        (Tone::Warning, run_warnings(review)),
        (Tone::Accent, remarks(review, sent_back)),
        // What concerns the whole project stands on every card, so it comes last.
        (Tone::Warning, general_warnings(review)),
    ];
    let mut notices = Vec::new();
    for (tone, phrases) in sections {
        for phrase in phrases {
            notices.push(Notice { tone, phrase });
        }
    }
    notices
}

fn run_warnings(review: &Inspection) -> Vec<Phrase> {
    let run = &*review.run;
    let mut warnings = review.flaws.clone();
    for comparison in &review.comparisons {
        if let Since::Approval(gate) = comparison.since {
            let file = file_name(&comparison.path);
            warnings.push(say!("changed-since-approval", gate = gate, file = file));
        }
    }
    for (document, error) in run.unreadable() {
        // The card itself explains the document of the present gate.
        let is_explained = run.step().is_some_and(|step| step.id() == document.kind);
        if !is_explained {
            warnings.push(error.phrase(&document.path));
        }
    }
    warnings.extend(run.hints.iter().cloned());
    if is_at_agdf_gate(run) && run.surroundings.projected.as_ref() == Some(&run.id) {
        warnings.push(say!("foresee-projection", run = &run.id));
    }
    warnings
}

fn remarks(review: &Inspection, sent_back: Option<&Decision>) -> Vec<Phrase> {
    let mut remarks = Vec::new();
    for comparison in &review.comparisons {
        let file = file_name(&comparison.path);
        match comparison.since {
            Since::Decision(_) => remarks.push(say!("changed-since-decision", file = file)),
            // Any other notice about the file says enough.
            Since::Seen if count_comparisons(review, &comparison.path) == 1 => {
                remarks.push(say!("changed-since-seen", file = file));
            }
            Since::Seen | Since::Approval(_) => {}
        }
    }
    remarks.extend(review.playbook_problem.clone());
    if let Some(decision) = sent_back {
        remarks.push(match decision.outcome {
            Outcome::Decline => say!("notice-declined"),
            _ => say!("notice-sent-back"),
        });
    }
    remarks.extend(recorded_comment(&review.run));
    remarks
}

fn count_comparisons(review: &Inspection, path: &ProjectPath) -> usize {
    let all = review.comparisons.iter();
    all.filter(|comparison| comparison.path == *path).count()
}

/// The last comment that AGDF itself has recorded at the present gate.
fn recorded_comment(run: &Run) -> Option<Phrase> {
    for decision in run.recorded_decisions().iter().rev() {
        if Some(decision.gate) == run.gate() && !decision.comment.trim().is_empty() {
            let comment = text::excerpt(&decision.comment, COMMENT_LIMIT);
            return Some(say!("notice-recorded", text = comment));
        }
    }
    None
}

fn general_warnings(review: &Inspection) -> Vec<Phrase> {
    let surroundings = &review.run.surroundings;
    let mut warnings = Vec::new();
    if is_at_agdf_gate(&review.run) && !surroundings.missing_files.is_empty() {
        let files = surroundings.missing_files.join(", ");
        warnings.push(say!("foresee-files", path = CONTROL, files = files));
    }
    warnings.extend(project_warnings(surroundings));
    warnings.extend(review.state_problems.iter().cloned());
    warnings
}

fn is_at_agdf_gate(run: &Run) -> bool {
    run.ready().is_some() && !run.is_swarm()
}

pub fn project_warnings(surroundings: &Surroundings) -> Option<Phrase> {
    surroundings.config.problem.clone()
}
