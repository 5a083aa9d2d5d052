//! The history of all runs, one project after the other.

use crate::{
    base::text::{Row, Tone},
    model::History,
    present::log,
    tui::state::State,
};
use std::collections::BTreeMap;

pub fn rows(state: &State, columns: usize) -> Vec<Row> {
    let mut histories: BTreeMap<_, Vec<&History>> = BTreeMap::new();
    for known in state
        .checkouts
        .all()
        .filter(|known| known.is_project || !state.checkouts.are_several())
    {
        histories
            .entry(&known.overview.site.origin)
            .or_default()
            .push(&known.overview.history);
    }
    let entries = state.checkouts.entries();

    let mut rows = Vec::new();
    for (origin, of_checkouts) in histories {
        if state.checkouts.span_projects() {
            rows.extend(rows.first().map(|_| Row::default()));
            rows.push(Row::new(&origin.name(), Tone::Code.bold()));
        }
        let active = entries
            .iter()
            .filter(|entry| entry.site.origin == *origin && entry.run.situation.is_active());
        let history = History::merged(&of_checkouts);
        let signed = active
            .clone()
            .filter_map(|entry| state.signatures.get(&entry.run.key()));
        let signatures: Vec<_> = signed.flatten().cloned().collect();
        rows.extend(log::rows(
            active.map(|entry| &*entry.run),
            &history,
            &signatures,
            None,
            &state.locale,
            columns,
        ));
    }
    rows
}
