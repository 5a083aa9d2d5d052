//! What the card and the confirmation say about the code.

use super::{base_reason, facts::rebased, gate_files::is_part_of_the_gate, summary};
use crate::{
    base::{Phrase, say},
    code::{Changes, Content, Section},
    gate::Gate,
    model::ProjectPath,
    present::card::Notice,
    review::{
        CodeState, CodeView, Inspection, Since,
        code::{Generated, names},
    },
};
use std::collections::BTreeSet;

/// Returns the notices about the code, the gravest first. A gate that binds no code has none.
pub fn notices(review: &Inspection) -> Vec<Notice> {
    let (warning, remark) = (Notice::warning, Notice::remark);
    let view = match &review.code {
        _ if !review.binds_code() => return Vec::new(),
        // The first option says why it is withheld.
        CodeState::Unread | CodeState::Unreadable(_) => return Vec::new(),
        CodeState::Absent(cause) => return vec![remark(say!("code-unbound").and(cause.clone()))],
        CodeState::Read(view) => view,
    };
    let mut notices = Vec::new();
    for changed in &view.since {
        let files = changed.files.as_ref();
        let files = files.map(|files| names(files.iter().map(|file| &file.path)));
        notices.extend(match (&changed.since, files) {
            (Since::Signature, Ok(None)) => Some(remark(say!("code-as-signed"))),
            (Since::Signature, Ok(Some(files))) => {
                Some(warning(say!("code-since-signed", files = files)))
            }
            (_, Ok(None)) => None,
            (Since::Approval(gate), Ok(Some(files))) => Some(warning(say!(
                "code-since-approval",
                gate = *gate,
                files = files
            ))),
            (_, Ok(Some(files))) => Some(remark(say!("code-since-decision", files = files))),
            (_, Err(cause)) => Some(warning(say!("code-since-unknown").and(cause.clone()))),
        });
    }
    notices.extend(view.changes.warnings.iter().cloned().map(warning));
    notices.extend(out_of_the_ordinary(&view.changes).into_iter().map(warning));
    notices.extend(view.unfiltered().map(warning));
    notices.extend(unaccounted(review, view).map(warning));
    notices.extend(view.rebase().map(rebased).map(remark));
    notices.push(remark(summary(view)));
    notices.extend(minified(view).map(remark));
    let knows_qa = view
        .since
        .iter()
        .any(|changed| matches!(changed.since, Since::Approval(_) | Since::Signature));
    if review.gate() == Some(Gate::Uat) && !knows_qa {
        notices.push(remark(say!("code-qa-elsewhere")));
    }
    notices
}

/// Names the changes that reach beyond their own lines, the gravest first.
fn out_of_the_ordinary(changes: &Changes) -> Vec<Phrase> {
    let mut of_the_gate: BTreeSet<&ProjectPath> = changes.changed_rules.iter().collect();
    let (mut other_versions, mut kept_out, mut taken_back) =
        (BTreeSet::new(), Vec::new(), Vec::new());
    let (mut ruling, mut not_shown) = (Vec::new(), Vec::new());
    for aside in &changes.aside {
        match aside.section {
            Section::TakenBack => taken_back.push(&aside.file.path),
            Section::KeptOut => kept_out.push(&aside.file.path),
            _ => {
                other_versions.insert(&aside.file.path);
            }
        }
    }
    let untracked = changes.kept_out.iter().filter(|group| !group.is_cache);
    kept_out.extend(untracked.map(|group| &group.path));
    let set_aside = changes.aside.iter().map(|aside| &aside.file);
    for file in changes.files.iter().chain(set_aside) {
        let paths = file.renamed_from.iter().chain([&file.path]);
        of_the_gate.extend(paths.filter(|path| is_part_of_the_gate(path)));
    }
    for file in &changes.files {
        if file.rules_other_files() {
            ruling.push(&file.path);
        }
        let Some(new) = &file.new else { continue };
        let was_text = file.old.as_ref().is_some_and(|old| old.text().is_some());
        match new.content {
            Content::TooLong { .. } => not_shown.push(&file.path),
            Content::Binary { .. } if was_text => not_shown.push(&file.path),
            _ => {}
        }
    }
    let mut phrases = Vec::new();
    phrases.extend(names(of_the_gate).map(|files| say!("code-of-the-gate", files = files)));
    phrases.extend(names(taken_back).map(|files| say!("code-taken-back", files = files)));
    phrases.extend(names(other_versions).map(|files| say!("code-other-versions", files = files)));
    phrases.extend(names(ruling).map(|files| say!("code-ignore-list", files = files)));
    phrases.extend(names(kept_out).map(|files| say!("code-kept-out", files = files)));
    phrases.extend(names(not_shown).map(|files| say!("code-not-shown", files = files)));
    phrases
}

/// Names the files that the run does not account for, and that the person has not viewed.
fn unaccounted(review: &Inspection, view: &CodeView) -> Option<Phrase> {
    let mut paths = Vec::new();
    for (file, details) in view.files() {
        if !details.is_accounted_for && !details.is_as_signed && !review.has_viewed(file) {
            paths.push(&file.path);
        }
    }
    let message = review.run_id().kind().wording().unaccounted_files;
    Some(say!(message, files = names(paths)?))
}

/// Names the minified files. Unlike an attribute of the base, nobody but the change vouches for them.
fn minified(view: &CodeView) -> Option<Phrase> {
    let files = view
        .files()
        .filter(|(_, it)| it.generated == Some(Generated::Minified));
    Some(say!(
        "code-minified",
        files = names(files.map(|(file, _)| &file.path))?
    ))
}

/// What of the code an approval will be bound to.
pub fn bound_summary(code: &CodeState) -> Option<Phrase> {
    if let CodeState::Absent(_) = code {
        return Some(say!("code-unbound"));
    }
    let view = code.view()?;
    let (count, base) = (view.files().len(), base_reason(&view.changes.base));
    Some(say!("record-code", count = count, base = base))
}
