//! What stands beside the card: things to know before deciding that are not the run's state.

use super::{Review, Since};
use crate::{
    agdf::{CONTROL, Surroundings},
    decision::Decision,
    gate::Outcome,
    locale::{Phrase, say},
    text::Tone,
};

#[derive(Clone, Debug)]
pub struct Notice {
    pub tone: Tone,
    pub phrase: Phrase,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The weightiest first. `sent_back` is the person's revise or decline of exactly these files.
pub fn notices(review: &Review, sent_back: Option<&Decision>) -> Vec<Notice> {
    let run = &*review.run;
    let (mut warnings, mut remarks) = (Vec::new(), Vec::new());
    warnings.extend(
        review.hidden.iter().map(|(path, count)| say!("notice-hidden", file = file_name(path), count = *count)),
    );
    for comparison in &review.comparisons {
        let (list, phrase) = match comparison.since {
            Since::Approval(gate) => (&mut warnings, say!("changed-since-approval", gate = gate)),
            Since::Decision(_) => (&mut remarks, say!("changed-since-decision")),
            // The first notice for a file says enough.
            Since::Seen if review.comparisons.iter().filter(|other| other.path == comparison.path).count() > 1 => {
                continue;
            }
            Since::Seen => (&mut remarks, say!("changed-since-seen")),
        };
        list.push(phrase.with("file", file_name(&comparison.path)));
    }
    // The card itself explains the document of the present gate.
    let others = run.unreadable().filter(|(document, _)| run.step().is_none_or(|step| step.id() != document.kind));
    warnings.extend(others.map(|(document, error)| error.phrase(&document.path)));
    warnings.extend(run.hints.iter().cloned());
    if run.ready().is_some() && !run.is_swarm() {
        if run.around.projected.as_ref() == Some(&run.id) {
            warnings.push(say!("foresee-projection", run = &run.id));
        }
        if !run.around.missing_files.is_empty() {
            warnings.push(say!("foresee-files", path = CONTROL, files = run.around.missing_files.join(", ")));
        }
    }
    warnings.extend(project_warnings(&run.around));
    remarks.extend(review.playbook_problem.clone());
    remarks.extend(sent_back.map(|decision| {
        if decision.outcome == Outcome::Decline { say!("notice-declined") } else { say!("notice-sent-back") }
    }));
    let recorded = run
        .decisions
        .iter()
        .rfind(|decision| Some(decision.gate) == run.subject().gate && !decision.comment.trim().is_empty());
    remarks
        .extend(recorded.map(|decision| say!("notice-recorded", text = crate::text::excerpt(&decision.comment, 160))));
    let toned = |tone| move |phrase| Notice { tone, phrase };
    warnings.into_iter().map(toned(Tone::Warning)).chain(remarks.into_iter().map(toned(Tone::Accent))).collect()
}

pub fn project_warnings(around: &Surroundings) -> Option<Phrase> {
    around.config.problem.clone()
}
