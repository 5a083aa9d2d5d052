//! What is said in a line about the changes, and about each file.

use super::{CodeView, Details};
use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    code::{Base, ChangedFile, Content, LineEnds, Mode, Reason, Side, Status},
};

pub fn summary(view: &CodeView) -> Phrase {
    say!(
        "code-summary",
        count = view.files().len(),
        base = base_reason(&view.changes.base)
    )
}

/// The base, and why it is that one.
pub fn base_reason(base: &Base) -> Phrase {
    let id = base.id.short();
    match &base.reason {
        Reason::Named(name) => say!("base-named", id = id, name = name),
        Reason::Picked => say!("base-picked", id = id),
        Reason::MergeBase(branch) => say!("base-merge", id = id, branch = branch),
        Reason::PlanApproved => say!("base-plan", id = id),
        Reason::BeforeRun => say!("base-before-run", id = id),
        Reason::Head => say!("base-head", id = id),
        Reason::Empty => say!("base-empty"),
        Reason::Recorded => say!("base-recorded", id = id),
    }
}

pub(super) fn reason_id(reason: &Reason) -> &'static str {
    match reason {
        Reason::Named(_) => "named",
        Reason::Picked => "picked",
        Reason::MergeBase(_) => "merge_base",
        Reason::PlanApproved => "tp_approval",
        Reason::BeforeRun => "before_run",
        Reason::Head => "head",
        Reason::Empty => "empty_tree",
        Reason::Recorded => "recorded",
    }
}

/// Git's letter for its status, and a blank.
pub fn entry(file: &ChangedFile) -> Row {
    let (letter, tone) = match file.status() {
        Status::Added => ("A ", Tone::Good),
        Status::Modified => ("M ", Tone::Accent),
        Status::Deleted => ("D ", Tone::Bad),
        Status::Renamed => ("R ", Tone::Code),
    };
    Row::new(letter, tone.bold())
}

/// Each with a blank in front. Empty if no line has changed.
pub fn counts(details: &Details) -> Row {
    let mut row = Row::default();
    for (sign, count, tone) in [
        ('+', details.added, Tone::Good),
        ('-', details.removed, Tone::Bad),
    ] {
        if count > 0 {
            row.push(&format!(" {sign}{count}"), tone);
        }
    }
    row
}

/// All that has changed about a file and is not in its lines.
pub(super) fn beside_the_lines(file: &ChangedFile, details: &Details) -> Vec<Phrase> {
    let mut facts = Vec::new();
    if let Some(from) = &file.renamed_from {
        facts.push(say!("code-renamed", from = from));
    }
    let is_executable = |side: &Option<Side>| {
        side.as_ref()
            .is_some_and(|side| side.mode == Mode::Executable)
    };
    match (is_executable(&file.old), is_executable(&file.new)) {
        (false, true) => facts.push(say!("code-executable")),
        (true, false) if file.new.is_some() => facts.push(say!("code-not-executable")),
        _ => {}
    }
    if let Some(what) = file.old.as_ref().and_then(|side| kind(&side.content)) {
        facts.push(say!("code-was", what = what));
    }
    if let Some(what) = file.new.as_ref().and_then(|side| kind(&side.content)) {
        facts.push(say!("code-is", what = what));
    }
    let has_changed_lines = details.added + details.removed > 0;
    match (&file.old, &file.new) {
        (Some(old), Some(new)) => facts.extend(between_texts(old, new, has_changed_lines)),
        _ if facts.is_empty() && !has_changed_lines => facts.push(say!("code-empty")),
        _ => {}
    }
    facts
}

fn between_texts(old: &Side, new: &Side, has_changed_lines: bool) -> Vec<Phrase> {
    let (Content::Text(old_text, old_ends), Content::Text(new_text, new_ends)) =
        (&old.content, &new.content)
    else {
        return Vec::new();
    };
    let mut facts = Vec::new();
    if old_ends != new_ends {
        facts.push(say!(
            "code-line-ends",
            old = name(*old_ends),
            new = name(*new_ends)
        ));
    }
    match (old_text.ends_with('\n'), new_text.ends_with('\n')) {
        _ if old_text.is_empty() || new_text.is_empty() => {}
        (true, false) => facts.push(say!("code-last-end-removed")),
        (false, true) => facts.push(say!("code-last-end-added")),
        _ => {}
    }
    if facts.is_empty() && !has_changed_lines && !old.has_the_bytes_of(new) {
        facts.push(say!("code-unseen-bytes"));
    }
    facts
}

fn name(ends: LineEnds) -> &'static str {
    match ends {
        LineEnds::Lf => "LF",
        LineEnds::CrLf => "CRLF",
        LineEnds::Mixed => "LF+CRLF",
    }
}

/// `None` for a text.
fn kind(content: &Content) -> Option<Phrase> {
    Some(match content {
        Content::Text(..) => return None,
        Content::Binary { bytes } => say!("code-binary", bytes = bytes.to_string()),
        Content::TooLong { bytes } => say!("code-too-long", bytes = bytes.to_string()),
        Content::Huge { bytes } => say!("code-huge", bytes = bytes.to_string()),
        Content::Link(target) => say!("code-link", target = target),
        Content::Repository {
            commit: Some(commit),
            changed,
        } => say!("code-repository", id = commit.short(), count = *changed),
        Content::Repository {
            commit: None,
            changed,
        } => say!("code-new-repository", count = *changed),
        Content::Unreadable(cause) => cause.clone(),
    })
}
