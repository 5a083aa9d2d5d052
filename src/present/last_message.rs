//! The agent's last message at a run. It is shown as it is written, since Markdown could dress it up.

use super::{document::Layout, log::local_time, notes::agents_words};
use crate::{
    base::{
        say,
        text::{Row, Tone, excerpt},
    },
    locale::Locale,
    review::Inspection,
};
use serde_json::{Value, json};

/// The start of a message is taken from at most this many of its characters.
const START: usize = 600;

pub fn page(review: &Inspection, locale: &Locale, columns: usize) -> Layout {
    let said = |phrase, tone: Tone| Row::new(&locale.say(&phrase), tone).wrapped(columns);
    let mut layout = Layout::default();
    let Some(message) = &review.last_message else {
        layout.push(said(say!("agent-said-nothing"), Tone::Muted));
        return layout;
    };
    layout.push(said(
        say!("agent-said-at", time = local_time(message.at)),
        Tone::Muted,
    ));
    if message.left_out > 0 {
        layout.push(said(
            say!("agent-said-more", count = message.left_out),
            Tone::Warning,
        ));
    }
    layout.gap();
    layout.push(agents_words(&message.text, locale, columns));
    layout
}

/// Returns the first rows of a message that is about the run as it stands, and whether there is more.
pub fn start(
    review: &Inspection,
    most_rows: usize,
    locale: &Locale,
    columns: usize,
) -> (Vec<Row>, bool) {
    let Some(message) = review.present_message() else {
        return Default::default();
    };
    let mut rows = agents_words(&excerpt(&message.text, START), locale, columns);
    let has_more = rows.len() > most_rows || message.text.len() > START;
    rows.truncate(most_rows);
    (rows, has_more)
}

/// Returns the report of `show --screen agent --json`.
pub fn json(review: &Inspection) -> Value {
    let message = review.last_message.as_ref();
    json!({
        "schema_version": 1,
        "text": message.map(|it| &it.text),
        "at": message.map(|it| it.at),
        "left_out": message.map_or(0, |it| it.left_out),
    })
}
