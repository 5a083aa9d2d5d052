//! What stands beside the card: things to know before deciding that are not the run's state.

use super::{Inspection, Since};
use crate::{
    agdf::{CONTROL, Surroundings},
    base::{
        Phrase, say,
        text::{self, Tone},
    },
    gate::Outcome,
    model::Decision,
    present::document,
    project::OpenedRun,
};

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
    let decided = run
        .ready()
        .and_then(|gate| run.document_for(gate))
        .map(|document| &document.path);
    let flaw = |(path, bytes): (&crate::model::ProjectPath, &[u8])| {
        let (file, text) = (file_name(path), text::canonical(bytes));
        match document::count_hidden(&text) {
            // Evidence may be a picture, which is not meant to be text.
            _ if text::utf8(bytes).is_none() => path
                .to_lowercase()
                .ends_with(".md")
                .then(|| say!("file-not-utf8", path = file)),
            count @ 1.. => Some(say!("notice-hidden", file = file, count = count)),
            _ if *path != run.file && text::has_conflict(&text) => {
                Some(say!("file-conflict", path = file))
            }
            _ => (decided == Some(path) && text.trim().is_empty())
                .then(|| say!("notice-empty", file = file)),
        }
    };
    run.contents.iter().filter_map(flaw).collect()
}

/// The weightiest first. `sent_back` is the person's revise or decline of exactly these files.
pub fn notices(review: &Inspection, sent_back: Option<&Decision>) -> Vec<Notice> {
    let run = &*review.run;
    let (mut warnings, mut remarks) = (Vec::new(), Vec::new());
    warnings.extend(review.flaws.iter().cloned());
    for comparison in &review.comparisons {
        let (list, phrase) = match comparison.since {
            Since::Approval(gate) => (&mut warnings, say!("changed-since-approval", gate = gate)),
            Since::Decision(_) => (&mut remarks, say!("changed-since-decision")),
            // The first notice for a file says enough.
            Since::Seen
                if review
                    .comparisons
                    .iter()
                    .filter(|other| other.path == comparison.path)
                    .count()
                    > 1 =>
            {
                continue;
            }
            Since::Seen => (&mut remarks, say!("changed-since-seen")),
        };
        list.push(phrase.with("file", file_name(&comparison.path)));
    }
    // The card itself explains the document of the present gate.
    let others = run
        .unreadable()
        .filter(|(document, _)| run.step().is_none_or(|step| step.id() != document.kind));
    warnings.extend(others.map(|(document, error)| error.phrase(&document.path)));
    warnings.extend(run.hints.iter().cloned());
    // What concerns the whole project stands on every card, so it comes last.
    let mut general = Vec::new();
    if run.ready().is_some() && !run.is_swarm() {
        if run.surroundings.projected.as_ref() == Some(&run.id) {
            warnings.push(say!("foresee-projection", run = &run.id));
        }
        if !run.surroundings.missing_files.is_empty() {
            general.push(say!(
                "foresee-files",
                path = CONTROL,
                files = run.surroundings.missing_files.join(", ")
            ));
        }
    }
    general.extend(project_warnings(&run.surroundings));
    remarks.extend(review.playbook_problem.clone());
    remarks.extend(sent_back.map(|decision| {
        if decision.outcome == Outcome::Decline {
            say!("notice-declined")
        } else {
            say!("notice-sent-back")
        }
    }));
    let recorded = run
        .recorded_decisions()
        .iter()
        .rfind(|decision| Some(decision.gate) == run.gate() && !decision.comment.trim().is_empty());
    remarks.extend(recorded.map(|decision| {
        say!(
            "notice-recorded",
            text = crate::base::text::excerpt(&decision.comment, 160)
        )
    }));
    let toned = |tone| move |phrase| Notice { tone, phrase };
    warnings
        .into_iter()
        .map(toned(Tone::Warning))
        .chain(remarks.into_iter().map(toned(Tone::Accent)))
        .chain(general.into_iter().map(toned(Tone::Warning)))
        .collect()
}

pub fn project_warnings(surroundings: &Surroundings) -> Option<Phrase> {
    surroundings.config.problem.clone()
}
