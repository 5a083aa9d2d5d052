//! Starting, saving and sending the person's notes.

use super::Update;
use crate::{
    base::{say, text::LineIndex},
    model::{Anchor, Note, NoteState},
    present::{
        card::{self, Choice},
        document::{Line, Place, Side},
    },
    review::{Draft, NoteAct, Noting, code::text_of},
    tui::{
        keymap::Action,
        message::Work,
        pages::Page,
        state::{Deed, Dialog, NoteEditor, OpenRun, Pane, Part, Subject},
    },
};
use std::{ops::RangeInclusive, sync::Arc};
use uuid::Uuid;

/// Lines of a file that the reader has selected, or has its cursor on.
struct Selected {
    file: Noting,
    lines: RangeInclusive<usize>,
    /// The byte of the first line at which the first row starts.
    start: usize,
    side: Side,
}

impl Selected {
    fn anchor(&self) -> Anchor {
        match self.side {
            Side::New => self.file.on_lines(&self.lines, self.start),
            Side::Old => self.file.on_removed_lines(&self.lines, self.start),
        }
    }
}

impl Update<'_> {
    pub fn general_editor(&self, open: &OpenRun) -> NoteEditor {
        NoteEditor::new(
            open.review.note_at(Anchor::Review, self.fresh_id).into(),
            Part::Text,
        )
    }

    pub fn write_general_note(&mut self) {
        let Some(open) = &self.state.open else { return };
        self.state.dialog = Some(Dialog::Note(self.general_editor(open)));
    }

    /// Starts a note at the cursor. Where there is nothing to attach it to, it is the general one.
    pub fn write_note_at_cursor(&mut self) {
        let Some(open) = &self.state.open else { return };
        if let Some(tracked) = open.note_at_cursor() {
            // A note that the agent has heard gets another beside it.
            let note = if tracked.is_the_persons_own() {
                tracked.note.clone()
            } else {
                open.review
                    .note_at(tracked.note.anchor.clone(), self.fresh_id)
            };
            return self.edit(note.into(), Part::Text);
        }
        if let Some(Place::Id(position)) = open.reader.line().map(|line| line.place)
            && let Some(traced) = open.review.shown.trace.ids.get(position)
        {
            // What is missing has no passage, so the general note names it.
            let mut note = open.review.note_at(Anchor::Review, self.fresh_id);
            note.text = format!("{}\n{}: ", note.text, traced.id)
                .trim_start()
                .to_owned();
            return self.edit(note.into(), Part::Text);
        }
        if let Some(task) = task_at_cursor(open) {
            return self.edit(open.review.note_at(task, self.fresh_id).into(), Part::Text);
        }
        if matches!(open.reader.line(), Some(line) if matches!(line.place, Place::File(_) | Place::Listed(_)))
        {
            return self.write_note_on_file();
        }
        let Some(selected) = selected(open) else {
            return self.write_general_note();
        };
        let is_heading =
            open.reader.selecting.is_none() && open.file().is_some() && open.reader.on_heading();
        let anchor = if is_heading {
            selected.file.on_section(*selected.lines.start())
        } else {
            selected.anchor()
        };
        self.write_on(selected.file, anchor, Part::Text);
    }

    pub fn write_note_on_file(&mut self) {
        let Some(open) = &self.state.open else { return };
        let Some(file) = file_at_cursor(open) else {
            return self.tell(say!(
                "reader-no-file",
                key = self.state.key(Action::Documents)
            ));
        };
        let anchor = file.on_file();
        self.write_on(file, anchor, Part::Text);
    }

    pub fn suggest_wording(&mut self) {
        let Some(open) = &self.state.open else { return };
        if let Some(tracked) = open.note_at_cursor() {
            let text = tracked
                .note
                .anchor
                .path()
                .and_then(|path| open.text_of(path));
            let (Some(text), Some(lines), true) =
                (text, tracked.lines(), tracked.is_the_persons_own())
            else {
                return self.tell(say!("notes-suggest-where"));
            };
            let passage = text[LineIndex::new(&text).span(*lines.start(), *lines.end())].to_owned();
            return self.edit(tracked.note.clone().into(), Part::Suggestion { passage });
        }
        let Some(selected) = selected(open).filter(|_| open.pane == Pane::Reader) else {
            return self.tell(say!("notes-suggest-where"));
        };
        let part = Part::Suggestion {
            passage: selected.file.written(&selected.lines).to_owned(),
        };
        let anchor = selected.anchor();
        self.write_on(selected.file, anchor, part);
    }

    pub fn write_on(&mut self, file: Noting, anchor: Anchor, part: Part) {
        let Some(open) = &self.state.open else { return };
        let note = open.review.note_at(anchor, self.fresh_id);
        // Of a file that is kept out of Git, only the quote is stored.
        let code = self
            .state
            .open
            .as_ref()
            .and_then(|open| open.review.shown.code.view());
        let is_kept_out =
            code.is_some_and(|view| view.changes.kept_out_paths().any(|path| *path == file.path));
        let written_on = (note.id == self.fresh_id && !is_kept_out).then_some(file);
        self.edit(Draft { note, written_on }, part);
    }

    pub fn edit(&mut self, draft: Draft, part: Part) {
        self.state.dialog = Some(Dialog::Note(NoteEditor::new(draft, part)));
    }

    pub fn save_draft(&mut self, draft: Draft) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let before = open.review.keep_draft(&draft).map(Box::new);
        let run_id = open.review.run_id().clone();
        self.work(Work::SaveDraft {
            run_id,
            draft: Box::new(draft),
            before,
        });
    }

    /// The person may have been asked about this note while it was on its way to the disk.
    pub fn draft_saved(&mut self, id: Uuid) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.review.saved(id);
        let is_leaving = matches!(
            self.state.dialog,
            Some(Dialog::Sure(Deed::Quit | Deed::LeaveRun(_)))
        );
        if is_leaving && open.review.unsaved().is_empty() {
            self.accept_dialog();
        }
    }

    /// New words for a note that is on its way take the place of the old ones.
    pub fn finish_editing(&mut self, note: &Note) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.reader.selecting = None;
        open.reader.to_reveal = Some(note.id);
        open.reader.just_written = Some(note.id).filter(|_| open.reader.page != Page::Notes);
        let sent = self
            .state
            .checkouts
            .history()
            .sent_note(open.review.run_id(), note.id);
        match sent.filter(|sent| !sent.note.says_the_same_as(note)) {
            Some(_) if note.is_empty() => self.act_on_notes(NoteAct::Withdraw(note.clone())),
            Some(_) => self.act_on_notes(NoteAct::SendNow(note.clone())),
            // While this console was writing, it took every change to the drafts for its own.
            None => self.read_again(),
        }
    }

    pub fn withdraw(&mut self, note: Note) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let is_unsaved = open.review.unsaved().iter().any(|it| it.id == note.id);
        if is_unsaved && !self.state.tickets.waits_for(Subject::Draft(note.id)) {
            return self.notes_moved(&[note.id], NoteState::Withdrawn);
        }
        self.act_on_notes(NoteAct::Withdraw(note));
    }

    /// Opens the dialog that sends the drafts. At a gate that is ready, they go with a revise.
    pub fn start_sending_notes(&mut self) {
        let Some(open) = &self.state.open else { return };
        if open.review.ready().is_some() {
            let key = self.state.key(Action::Highlight(Choice::Revise));
            return self.tell(say!("notes-go-with-revise", key = key));
        }
        self.state.dialog = Some(Dialog::SendNotes(self.general_editor(open)));
    }

    pub fn act_on_notes(&mut self, act: NoteAct) {
        let Some(open) = &self.state.open else { return };
        self.work(Work::ActOnNotes(
            Arc::clone(&open.review.shown.run),
            Arc::clone(self.state.checkouts.history()),
            act,
        ));
    }
}

/// Returns the file at the cursor in its present version, also if the cursor is on a removed line.
fn file_at_cursor(open: &OpenRun) -> Option<Noting> {
    let (path, text) = match open.changed_file_at_cursor() {
        Some(file) => (
            file.path.clone(),
            text_of(file.new.as_ref()).unwrap_or_default(),
        ),
        None => {
            let layout = &open.reader.layout;
            let shown = layout.files.get(
                layout
                    .lines
                    .iter()
                    .skip(open.reader.cursor)
                    .find_map(Line::spot)?
                    .file,
            )?;
            (shown.path.clone(), Arc::clone(&shown.new))
        }
    };
    Some(Noting::new(path, text, &open.review.shown.run))
}

fn task_at_cursor(open: &OpenRun) -> Option<Anchor> {
    let Place::Task(position) = open.reader.line()?.place else {
        return None;
    };
    Some(card::task_place(
        open.review.shown.run.listed.tasks()?.get(position)?,
    ))
}

/// Returns the selected lines. From a row that shows no text, the next one that does is meant.
fn selected(open: &OpenRun) -> Option<Selected> {
    let layout = &open.reader.layout;
    let mut rows = open.reader.selection();
    if layout.excerpt(rows.clone()).is_none() {
        let next =
            (*rows.end()..layout.lines.len()).find(|&at| layout.lines[at].spot().is_some())?;
        rows = next..=next;
    }
    let excerpt = layout.excerpt(rows.clone())?;
    let first_row = layout.lines[rows]
        .iter()
        .filter(|line| line.spot().is_some())
        .find_map(|line| line.row.origins().span());
    // A difference counts in a source of its own, but there too each line is a line.
    let start = first_row.map_or(0, |row| {
        row.start
            - layout.source[..row.start]
                .rfind('\n')
                .map_or(0, |end| end + 1)
    });
    let file = Noting::new(
        excerpt.file.path.clone(),
        Arc::clone(excerpt.whole_text()),
        &open.review.shown.run,
    );
    Some(Selected {
        file,
        side: excerpt.side,
        lines: excerpt.lines,
        start,
    })
}
