//! Brings what earlier versions have stored into today's terms as it is loaded. No file is changed.

use super::Store;
use crate::{
    base::files,
    gate::Outcome,
    model::{FileMark, NoteChange, NoteEvent, Record},
};
use std::collections::{BTreeMap, BTreeSet};
use uuid::Uuid;

impl Store {
    /// Completes the journal lines of 0.1.0, which have no `closed_notes`. That version kept no
    /// record of notes: an approval closed those of its gate, and only a conversation knew what it
    /// had been told.
    pub(super) fn migrate(&self, record: &mut Record) {
        let mut old_notes: BTreeMap<_, BTreeSet<Uuid>> = BTreeMap::new();
        let mut conversations = None;
        // The decisions of each run that no conversation is known to have got past.
        let mut untold: BTreeMap<_, Vec<NoteEvent>> = BTreeMap::new();
        for decision in &mut record.decisions {
            let of_gate = old_notes
                .entry((decision.run_id.clone(), decision.gate))
                .or_default();
            let is_old = decision.closed_notes.is_none();
            if decision.outcome == Outcome::Approve && !of_gate.is_empty() {
                decision
                    .closed_notes
                    .get_or_insert_default()
                    .extend(std::mem::take(of_gate));
            }
            decision.notes_close_with_gate = is_old;
            let ids = decision.notes.iter().map(|note| note.id);
            if is_old && !decision.notes.is_empty() {
                of_gate.extend(ids.clone());
                untold
                    .entry(decision.run_id.clone())
                    .or_default()
                    .push(NoteEvent {
                        id: Uuid::new_v4(),
                        at: decision.at,
                        run_id: decision.run_id.clone(),
                        after: Some(decision.id),
                        change: NoteChange::Heard {
                            sendings: ids.map(|note| (note, decision.id)).collect(),
                        },
                    });
            }
            if let Some(hearings) = untold.get_mut(&decision.run_id)
                && conversations
                    .get_or_insert_with(|| self.last_told())
                    .contains(&decision.id)
            {
                record.events.append(hearings);
            }
        }
    }
}

/// Gives a text back its CRLF and its byte-order mark, which version 0.2.0 did not store. The digest
/// in the mark tells which it had.
pub(super) fn with_its_line_ends(stored: String, mark: &FileMark) -> String {
    let with_crlf = stored.replace('\n', "\r\n");
    for text in [&stored, &with_crlf] {
        for start in ["", "\u{feff}"] {
            if mark.ends_with(files::hex(&files::digest([start, text]))) {
                return format!("{start}{text}");
            }
        }
    }
    stored
}
