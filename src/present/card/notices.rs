//! What stands beside the card: things to know before deciding that are not the run's state.

use crate::{
    agdf::{CONTROL, Surroundings, is_objection},
    base::{
        Phrase, say,
        text::{self, Tone, file_name},
    },
    gate::Gate,
    model::{ProjectPath, TrackedNote},
    present::{answers, checks, code, signatures, trace},
    project::Run,
    review::{
        Inspection, Since,
        agents_questions::AgentsQuestion,
        report::{Claim, says_none},
    },
};

/// How much of a comment that AGDF has recorded is quoted, in characters.
const COMMENT_LIMIT: usize = 160;
/// How much of an entry under Missing Evidence is quoted, in characters.
const EVIDENCE_LIMIT: usize = 80;
/// How much of one of AGDF's reasons is quoted, in characters.
const REASON_LIMIT: usize = 400;
/// How much of a limit, a risk or a finding is quoted, in characters.
const CLAIM_LIMIT: usize = 130;

#[derive(Clone, Debug)]
pub struct Notice {
    pub tone: Tone,
    pub phrase: Phrase,
}

impl Notice {
    pub fn warning(phrase: Phrase) -> Notice {
        let tone = Tone::Warning;
        Notice { tone, phrase }
    }

    pub fn remark(phrase: Phrase) -> Notice {
        let tone = Tone::Accent;
        Notice { tone, phrase }
    }
}

/// The warnings, the gravest first, and then the remarks.
pub fn notices(review: &Inspection) -> Vec<Notice> {
    let (code_warnings, code_remarks): (Vec<_>, Vec<_>) = code::notices(review)
        .into_iter()
        .partition(|notice| notice.tone == Tone::Warning);
    let mut warnings = agdf_reasons(review);
    warnings.extend(checks::warnings(review));
    warnings.extend(content_warnings(review));
    warnings.extend(code_warnings.into_iter().map(|notice| notice.phrase));
    warnings.extend(signatures::warnings(&review.signing, &review.signatures));
    warnings.extend(procedure_warnings(&review.run.listed));
    warnings.extend(project_warnings(&review.run.listed.surroundings));
    warnings.extend(review.state_problems.iter().cloned());
    let mut notices: Vec<_> = warnings.into_iter().map(Notice::warning).collect();
    notices.extend(conversation_notices(review));
    let report = &review.report;
    let limits = quoted_at_last_gates(review, &report.limits)
        .map(|(text, more)| say!("report-limits", text = text, more = more));
    let risks = quoted_at_last_gates(review, &report.risks)
        .map(|(text, more)| say!("report-risks", text = text, more = more));
    notices.extend(limits.into_iter().chain(risks).map(Notice::remark));
    notices.extend(signatures::remark(&review.signatures));
    notices.extend(code_remarks);
    notices.extend(remarks(review).into_iter().map(Notice::remark));
    notices
}

/// Returns the start of the first claim, and how many more there are. The details have them whole.
fn quoted_at_last_gates(review: &Inspection, claims: &[Claim]) -> Option<(String, usize)> {
    let is_wanted = matches!(review.gate(), Some(Gate::Qa | Gate::Uat));
    let (first, others) = claims.split_first().filter(|_| is_wanted)?;
    Some((
        text::excerpt(&first.text.replace('`', ""), CLAIM_LIMIT),
        others.len(),
    ))
}

/// Says where the person and the agent stand with each other.
pub fn conversation_notices(review: &Inspection) -> Vec<Notice> {
    let mut notices = question_notices(review);
    notices.extend(note_notices(review));
    notices.extend(waiting_notice(review));
    notices
}

/// Counts the agent's questions that have no answer yet, and points to a section of them.
fn question_notices(review: &Inspection) -> Vec<Notice> {
    let file = review
        .questioned_document()
        .map_or("", |path| path.file_name());
    let (mut count, mut sections) = (0, Vec::new());
    for question in review.unanswered_questions() {
        match question {
            AgentsQuestion::Section(line, title) => {
                let title = text::excerpt(&title, EVIDENCE_LIMIT);
                sections.push(say!(
                    "notice-question-section",
                    file = file,
                    title = title,
                    line = line
                ));
            }
            _ => count += 1,
        }
    }
    let counted = (count > 0).then(|| say!("notice-questions", count = count));
    counted
        .into_iter()
        .chain(sections.into_iter().take(1))
        .map(Notice::remark)
        .collect()
}

pub fn waiting_notice(review: &Inspection) -> Option<Notice> {
    review.ready()?;
    if review.has_agent_left() {
        return Some(Notice::remark(say!("notice-not-waiting")));
    }
    if review.waiter.is_none() && review.notes.iter().any(TrackedNote::is_being_answered) {
        return Some(Notice::remark(say!("notice-answering")));
    }
    let phrase = match &review.waiter.as_ref()?.host {
        Some(host) => say!("notice-waiting-in", host = host),
        None => say!("notice-waiting"),
    };
    Some(Notice::remark(phrase))
}

/// How many notes are open, unheard and unsent.
pub fn note_notices(review: &Inspection) -> Vec<Notice> {
    let mut notices = Vec::new();
    let open = review.open_notes().count();
    let unheard = review.notes.iter().filter(|it| it.is_unheard()).count();
    let mut sentences = Vec::new();
    match (review.round(), open) {
        (..=1, 0) => {}
        (..=1, count) => sentences.push(say!("notice-open", count = count)),
        (round, count) => sentences.push(say!("notice-round", round = round, count = count)),
    }
    if unheard > 0 && unheard == open {
        sentences.push(say!("notice-none-heard", count = open));
    } else if unheard > 0 {
        sentences.push(say!("notice-unheard", count = unheard));
    }
    if let Some(phrase) = sentences.into_iter().reduce(Phrase::and) {
        // A new version that was written without them is easily taken for their answer.
        let is_misleading = unheard > 0 && review.revision().is_some();
        if is_misleading {
            notices.push(Notice::warning(phrase));
        } else {
            notices.push(Notice::remark(phrase));
        }
    }
    notices.extend(answers::summary(review).map(Notice::remark));
    let drafts = review.drafts().count();
    if drafts > 0 {
        notices.push(Notice::remark(say!("notice-drafts", count = drafts)));
    }
    notices
}

pub fn changed_since_approval(gate: Gate, path: &ProjectPath) -> Phrase {
    let file = file_name(path);
    say!("changed-since-approval", gate = gate, file = file)
}

/// Says what a write in the checkout would do to this Verified Change.
pub fn disturbance(run: &Run) -> Phrase {
    say!(
        "fragile-run",
        title = &run.situation.steady_title,
        run = run.id()
    )
}

fn agdf_reasons(review: &Inspection) -> Vec<Phrase> {
    let mut reasons = Vec::new();
    for reason in review.agdf_reasons() {
        let text = text::excerpt(reason, REASON_LIMIT);
        reasons.push(say!("agdf-said", text = text));
    }
    reasons
}

/// What speaks against approving.
fn content_warnings(review: &Inspection) -> Vec<Phrase> {
    let run = &*review.run;
    let mut warnings = Vec::new();
    for comparison in &review.comparisons {
        if let Since::Approval(gate) = comparison.since {
            warnings.push(changed_since_approval(gate, &comparison.path));
        }
    }
    warnings.extend(own_objection(review));
    warnings.extend(review.flaws.iter().cloned());
    for (document, error) in run.situation().unreadable() {
        // The card itself explains the document of the present gate.
        let is_explained = review.step().is_some_and(|step| step.id() == document.kind);
        if !is_explained {
            warnings.push(error.phrase(&document.path));
        }
    }
    warnings.extend(
        quoted_at_last_gates(review, &review.report.open_findings)
            .map(|(text, more)| say!("report-findings", text = text, more = more)),
    );
    warnings.extend(missing_evidence(review));
    if review.ready().is_some() {
        warnings.extend(trace::warnings(&review.trace));
    }
    warnings
}

/// The run puts the question, yet gives the gate or its document a status that speaks against it.
fn own_objection(review: &Inspection) -> Option<Phrase> {
    let (run, gate) = (&review.run, review.purpose.gate(review.situation())?);
    // The card itself says so.
    if run.situation().accepts_deviations_at(gate) {
        return None;
    }
    if let Some(document) = run.situation().document_for(gate)
        && is_objection(&document.status)
    {
        let (file, status) = (file_name(&document.path), &*document.status);
        return Some(say!("notice-marked", what = file, status = status));
    }
    let objections = &run.listed.agdf()?.remarks.objections;
    let status = objections.get(&gate)?;
    Some(say!("notice-marked", what = gate, status = &**status))
}

fn missing_evidence(review: &Inspection) -> Option<Phrase> {
    review.purpose.gate(review.situation())?;
    let mut gaps = Vec::new();
    for entry in &review.run.listed.agdf()?.remarks.missing_evidence {
        if !says_none(&entry.text) {
            gaps.push(&entry.text);
        }
    }
    let first = text::excerpt(gaps.first()?, EVIDENCE_LIMIT);
    Some(say!("notice-evidence", text = first, more = gaps.len() - 1))
}

/// What will hold the run up, or does not count as its author meant.
fn procedure_warnings(run: &Run) -> Vec<Phrase> {
    let mut warnings = Vec::new();
    let surroundings = &run.surroundings;
    if is_at_agdf_gate(run) && surroundings.projected.as_ref() == Some(run.id()) {
        warnings.push(say!("foresee-projection", run = run.id()));
    }
    warnings.extend(run.situation.hints.iter().cloned());
    if is_at_agdf_gate(run) && !surroundings.missing_files.is_empty() {
        let files = surroundings.missing_files.join(", ");
        warnings.push(say!("foresee-files", path = CONTROL, files = files));
    }
    warnings
}

fn remarks(review: &Inspection) -> Vec<Phrase> {
    let mut remarks = Vec::new();
    for comparison in &review.comparisons {
        let file = file_name(&comparison.path);
        match comparison.since {
            Since::Decision => remarks.push(say!("changed-since-decision", file = file)),
            // Any other notice about the file says enough.
            Since::Seen if count_comparisons(review, &comparison.path) == 1 => {
                remarks.push(say!("changed-since-seen", file = file));
            }
            Since::Seen | Since::Approval(_) | Since::Signature => {}
        }
    }
    remarks.extend(review.playbook_problem.clone());
    remarks.extend(recorded_comment(review));
    remarks
}

fn count_comparisons(review: &Inspection, path: &ProjectPath) -> usize {
    let all = review.comparisons.iter();
    all.filter(|comparison| comparison.path == *path).count()
}

/// The last comment that AGDF itself has recorded at the present gate.
fn recorded_comment(review: &Inspection) -> Option<Phrase> {
    for decision in review.run.listed.recorded_decisions().iter().rev() {
        if Some(decision.gate) == review.gate() && !decision.comment.trim().is_empty() {
            let comment = text::excerpt(&decision.comment, COMMENT_LIMIT);
            return Some(say!("notice-recorded", text = comment));
        }
    }
    None
}

fn is_at_agdf_gate(run: &Run) -> bool {
    run.situation.ready().is_some() && run.agdf().is_some()
}

pub fn project_warnings(surroundings: &Surroundings) -> Option<Phrase> {
    surroundings.config.problem.clone()
}
