//! What stands above the changed files: the scope, its size, and how much of it is folded.

use super::{Arrangement, Page, ShownCode, facts, page::MOST_LISTED_ABOVE, summary};
use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    model::ObjectId,
    review::code::{CodeScope, LineCounts},
};

/// A commit's message is cut after this many lines.
const MOST_MESSAGE_LINES: usize = 200;

pub(super) fn rows(page: &Page, code: ShownCode) -> Vec<Row> {
    let said = |phrase: &Phrase, tone: Tone| {
        Row::new(&page.locale.say(phrase), tone).wrapped(page.room.columns)
    };
    let (count, whole) = (code.diff.files().len(), code.view.files().len());
    let mut remark = say!("code-part-of-whole", count = whole);
    let mut rows = match &code.diff.scope {
        CodeScope::Whole => {
            remark = say!("code-whole-checkout");
            said(&summary(code.view), Tone::Plain)
        }
        CodeScope::SinceReview => said(&say!("code-since-review", count = count), Tone::Plain),
        CodeScope::Commit { id, message } => commit_rows(page, id, message, count),
    };
    if !page.review.binds_code() {
        remark = match code.diff.scope {
            CodeScope::Whole => remark.and(say!("code-not-at-gate")),
            _ => say!("code-not-at-gate"),
        };
    }
    rows.extend(said(&remark, Tone::Muted));
    if page.arrangement == Arrangement::Above && count > MOST_LISTED_ABOVE {
        rows.push(code.totals(page.locale));
    }
    if let (Some(rebase), CodeScope::Whole | CodeScope::SinceReview) =
        (code.view.rebase(), &code.diff.scope)
    {
        rows.extend(said(&facts::rebased(rebase), Tone::Accent));
    }
    if let Some(phrase) = folded_lines(code.diff.counts()) {
        rows.extend(said(&phrase, Tone::Accent));
    }
    for warning in &code.view.changes.warnings {
        rows.extend(said(warning, Tone::Warning));
    }
    rows
}

/// A message is its author's word, so each of its rows stands behind a bar.
fn commit_rows(page: &Page, id: &ObjectId, message: &str, count: usize) -> Vec<Row> {
    let columns = page.room.columns;
    let title = say!("code-one-commit", id = id.short(), count = count);
    let mut rows = Row::new(&page.locale.say(&title), Tone::Plain).wrapped(columns);
    for line in message.lines().take(MOST_MESSAGE_LINES) {
        for row in Row::new(line, Tone::Plain).wrapped(columns.saturating_sub(2)) {
            rows.push(Row::new("▎ ", Tone::Code).then(&row));
        }
    }
    if let Some(count @ 1..) = message.lines().count().checked_sub(MOST_MESSAGE_LINES) {
        rows.push(Row::new(
            &page.locale.say(&say!("notes-more", count = count)),
            Tone::Muted,
        ));
    }
    rows
}

/// Counts the lines to read and each kind of folded ones, if any are folded.
fn folded_lines(counts: LineCounts) -> Option<Phrase> {
    let kinds = [
        (
            counts.layout,
            say!("fold-count-layout", count = counts.layout),
        ),
        (counts.moved, say!("fold-count-moved", count = counts.moved)),
        (
            counts.generated,
            say!("fold-count-generated", count = counts.generated),
        ),
    ];
    let present = kinds.into_iter().filter(|(count, _)| *count > 0);
    let folded = present
        .map(|(_, phrase)| phrase)
        .reduce(|one, other| say!("fold-count-both", one = one, other = other))?;
    Some(say!("fold-counts", count = counts.to_read, folded = folded))
}
