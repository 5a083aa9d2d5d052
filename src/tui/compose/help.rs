//! The help: every key of the inbox, the card and the reader, in columns.

use crate::{
    base::text::{Row, Tone},
    tui::{
        keymap::{Hint, Scope, TOPICS, Topic},
        pages::Page,
        state::{Pane, State},
    },
};

const NARROWEST_COLUMN: usize = 34;
const KEY_COLUMNS: usize = 11;

pub fn rows(state: &State, columns: usize) -> Vec<Row> {
    let here = match state.open {
        Some(_) => Scope::Run,
        None => Scope::Inbox,
    };
    let page = state
        .open
        .as_ref()
        .map(|open| match (open.pane, &open.reader.page) {
            (Pane::Card, _) => "help-card",
            (Pane::Reader, Page::Code) => "page-code",
            (Pane::Reader, Page::Notes) => "page-notes",
            (Pane::Reader, _) => "help-reader",
        });
    // The keys of the page behind the help come first.
    let mut topics: Vec<&Topic> = TOPICS.iter().collect();
    topics.sort_by_key(|topic| (Some(topic.title) != page, topic.scope != here));

    let across = (columns / NARROWEST_COLUMN).max(1);
    let width = columns / across;
    let mut rows = Row::new(&state.locale.get("help-promise"), Tone::Plain).wrapped(columns);
    for topic in topics {
        rows.push(Row::default());
        rows.push(Row::new(&state.locale.get(topic.title), Tone::Plain.bold()));
        for hints in topic.hints.chunks(across) {
            let mut row = Row::default();
            for hint in hints {
                row = row.then(&entry(state, *hint).cut(width).padded(width));
            }
            rows.push(row);
        }
    }
    rows
}

fn entry(state: &State, hint: Hint) -> Row {
    Row::new(
        &state.keymap.caption(hint, &state.locale),
        Tone::Accent.bold(),
    )
    .padded(KEY_COLUMNS)
    .with(&state.locale.get(hint.label), Tone::Plain)
}
