//! The selected run beside the inbox: where it stands, and the start of its document. It offers no
//! decision.

use super::pieces::gate_symbol;
use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone, file_name},
    },
    present::{
        card,
        document::{Layout, Room},
    },
    review::inbox::{Entry, Group},
    tui::state::State,
};

pub fn rows(state: &State, entry: &Entry, columns: usize) -> Vec<Row> {
    let (run, locale) = (&entry.run, &state.locale);
    let mut rows = Row::new(&run.situation.steady_title, Tone::Plain.bold()).wrapped(columns);
    if state.inbox.names_sites {
        let path = format!("  {}", run.situation.checkout.root().display());
        rows.push(
            Row::new(&entry.site.label(), Tone::Code)
                .with(&path, Tone::Muted)
                .cut(columns),
        );
    }

    let mut progress = Row::default();
    for (gate, mark) in card::progress(run, run.situation.step()) {
        let (sign, look) = gate_symbol(mark);
        progress.push(&format!("{sign} {gate}  "), look);
    }
    rows.extend((!progress.is_empty()).then(|| progress.cut(columns)));
    rows.push(Row::default());

    let step = Row::new(
        &locale.say(&card::step_title(run.situation.step())),
        Tone::Accent.bold(),
    );
    rows.extend(
        step.with(" · ", Tone::Muted)
            .with(&locale.get(entry.group.title_id()), Tone::Plain)
            .wrapped(columns),
    );
    if let (Group::Blocked, Some(reason)) = (entry.group, run.situation.verdict().reason) {
        rows.extend(Row::new(&locale.say(&reason.why()), Tone::Warning).wrapped(columns));
    }
    let badges = badges(entry)
        .iter()
        .map(|mark| locale.say(mark))
        .collect::<Vec<_>>()
        .join(" · ");
    if !badges.is_empty() {
        rows.extend(Row::new(&badges, Tone::Accent).wrapped(columns));
    }

    let document = state
        .inbox
        .preview
        .as_ref()
        .and_then(|preview| preview.document.as_ref());
    let (name, page) = match (card::overview(run, locale, columns), document) {
        (Some(overview), _) => (run.situation.file.file_name(), overview),
        (None, Some((path, text))) => (
            file_name(path),
            Layout::rendered(path, text, Room::wrapping(columns)),
        ),
        (None, None) => return rows,
    };
    rows.push(Row::default());
    rows.push(Row::new(
        &format!("── {name} {}", "─".repeat(columns)),
        Tone::Muted,
    ));
    rows.extend(page.lines.into_iter().map(|line| line.row));
    rows
}

/// Lists what stands out about a run: a waiting agent, a later round, notes and drafts.
pub fn badges(entry: &Entry) -> Vec<Phrase> {
    let mut badges = Vec::new();
    if entry.lacks_writer {
        badges.push(say!("inbox-not-here"));
    }
    if entry.has_replied {
        badges.push(say!("inbox-replied"));
    }
    if entry.is_awaited {
        badges.push(say!("inbox-awaited"));
    }
    if entry.round > 1 {
        badges.push(say!("inbox-round", round = entry.round));
    }
    if entry.open_notes > 0 {
        badges.push(say!("inbox-notes", count = entry.open_notes));
    }
    if entry.drafts > 0 {
        badges.push(say!("inbox-drafts", count = entry.drafts));
    }
    badges
}
