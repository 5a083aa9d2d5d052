//! The replies under a note, and the agent's words wherever they stand.

use super::rows::behind_symbol;
use crate::{
    base::{
        say,
        text::{Look, Row, Tone},
    },
    locale::Locale,
    model::{Author, NoteKind, PassageState, TrackedNote},
    present::document::WIDEST_PROSE,
};

const NARROW_TERMINAL: usize = 76;

/// Lays out text of the agent's. Every row starts with the agent's label, so that none can pass for
/// gatecard's or the person's, whatever it says and wherever it wraps.
pub fn agents_words(text: &str, locale: &Locale, columns: usize) -> Vec<Row> {
    let label = Row::new(&locale.get("agent-label"), Tone::Code).with(" │ ", Tone::Code);
    // Plain text leaves wrapping to the terminal, which would start a row without the label.
    let columns = if columns > WIDEST_PROSE {
        NARROW_TERMINAL
    } else {
        columns
    };
    let room = columns.saturating_sub(label.width()).max(1);
    let mut rows = Vec::new();
    for line in text.lines() {
        for row in Row::new(line, Tone::Plain).wrapped(room) {
            rows.push(label.clone().then(&row));
        }
    }
    rows
}

/// Lays out a note's replies, each in at most `most_rows` rows, and then what the files say to the last.
pub(super) fn replies(
    tracked: &TrackedNote,
    most_rows: usize,
    locale: &Locale,
    columns: usize,
) -> Vec<Row> {
    let note = &tracked.note;
    let said = |phrase, tone: Tone| Row::new(&locale.say(&phrase), tone).wrapped(columns);
    let mut rows = Vec::new();
    for reply in &note.replies {
        let mut own = match reply.from {
            Author::Agent => agents_words(&reply.text, locale, columns),
            Author::Person { kind, .. } => {
                let symbol = if kind == NoteKind::Question {
                    "? "
                } else {
                    "✎ "
                };
                let look = Look {
                    italic: true,
                    ..Tone::Accent.into()
                };
                behind_symbol(symbol, reply.text.trim(), look, columns)
            }
        };
        if own.len() > most_rows {
            let count = own.len() + 1 - most_rows;
            own.truncate(most_rows - 1);
            own.extend(said(say!("reply-more", count = count), Tone::Muted));
        }
        rows.extend(own);
        if matches!(
            reply.from,
            Author::Person {
                is_heard: false,
                ..
            }
        ) {
            rows.extend(said(say!("reply-unheard"), Tone::Warning));
        }
    }
    let is_untouched = note.passage == Some(PassageState::Unchanged);
    if tracked.is_open() && note.is_answered() && !note.asks() && is_untouched {
        let mut remark = say!("reply-passage-unchanged");
        if tracked.has_changed_file {
            remark = remark.and(say!("reply-changed-elsewhere"));
        }
        rows.extend(said(remark, Tone::Warning));
    }
    rows
}

/// Lays out a note's own words and all of its replies.
pub fn whole_thread(tracked: &TrackedNote, locale: &Locale, columns: usize) -> Vec<Row> {
    let mut rows = super::rows::words(tracked, locale, columns);
    rows.extend(replies(tracked, usize::MAX, locale, columns));
    rows
}
