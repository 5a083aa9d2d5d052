//! Starting, finding and saving the person's notes.

use super::Update;
use crate::{
    base::say,
    model::{Anchor, Note, Passage},
    present::{card, document::Place},
    tui::{
        compose::pieces,
        message::Work,
        state::{Content, Dialog, OpenRun, Target},
    },
};
use uuid::Uuid;

impl Update<'_> {
    pub(super) fn write_general_note(&mut self) {
        let Some(open) = &self.state.open else { return };
        self.state.dialog = Some(Dialog::note(note_at(open, Anchor::Review, self.fresh_id)));
    }

    /// Where there is nothing to attach a note to, it is the general one.
    pub(super) fn write_note_at_cursor(&mut self) {
        let Some(open) = &self.state.open else { return };
        let note = match open.reader.content {
            Content::Overview => note_on_task(open, self.fresh_id),
            _ => note_on_line(open, self.fresh_id),
        };
        match note {
            Some(note) => self.state.dialog = Some(Dialog::note(note)),
            None => self.write_general_note(),
        }
    }

    pub(super) fn pick_note(&mut self) {
        let Some(open) = &self.state.open else { return };
        let mut items = Vec::new();
        for note in open.review.notes() {
            items.push((
                pieces::note_summary(&note, &self.state.locale),
                Target::Note(note),
            ));
        }
        self.pick(say!("pick-note"), items, 0);
    }

    pub(super) fn save_draft(&mut self, note: Note) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.keep_draft(note.clone());
        let run_id = open.review.run.id.clone();
        self.work(Work::SaveDraft { run_id, note });
    }
}

/// The draft at `anchor`, or an empty note there.
pub(super) fn note_at(open: &OpenRun, anchor: Anchor, fresh_id: Uuid) -> Note {
    match open
        .review
        .drafts()
        .iter()
        .find(|draft| draft.anchor == anchor)
    {
        Some(draft) => draft.clone(),
        None => Note {
            id: fresh_id,
            anchor,
            text: String::new(),
        },
    }
}

fn note_on_task(open: &OpenRun, fresh_id: Uuid) -> Option<Note> {
    let swarm = open.review.run.swarm()?;
    let Place::Task(position) = open.reader.line()?.place else {
        return None;
    };
    let task = swarm.tasks.get(position)?;
    Some(note_at(open, card::task_place(task), fresh_id))
}

fn note_on_line(open: &OpenRun, fresh_id: Uuid) -> Option<Note> {
    let (path, text) = open.file()?;
    let mut from_cursor = open.reader.layout.lines.iter().skip(open.reader.cursor);
    let line = from_cursor.find_map(|line| line.spot()?.new)?;
    // A draft follows its passage, so its own line number may be out of date.
    for draft in open.review.drafts() {
        if let Some(passage) = draft.anchor.passage()
            && passage.path == path
            && passage.find(&text) == Some(line)
        {
            return Some(draft.clone());
        }
    }
    let passage = Passage::at(path, &text, line)?;
    let anchor = if open.reader.on_heading() {
        Anchor::Section(passage)
    } else {
        Anchor::Line(passage)
    };
    Some(Note {
        id: fresh_id,
        anchor,
        text: String::new(),
    })
}
