//! The panels in which notes are written, sent and given up.

use super::{Composer, Field, Panel, Viewpoint};
use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    gate::Answer,
    model::{Note, NoteKind, TrackedNote},
    present::{card, notes},
    review::Inspection,
    tui::{
        keymap::Action,
        state::{Deed, NoteEditor, Part, SendBack},
    },
};

/// A panel is composed anew at every key.
const MOST_LISTED: usize = 40;

impl<'a> Composer<'a> {
    /// One line each.
    fn list<'n>(&self, mut listed: impl Iterator<Item = &'n Note>) -> Vec<Row> {
        let mut rows = Vec::new();
        for note in listed.by_ref().take(MOST_LISTED) {
            rows.push(
                Row::new("✎ ", Tone::Accent)
                    .then(&notes::summary(note, &self.state.locale))
                    .cut(self.columns),
            );
        }
        let more = listed.count();
        if more > 0 {
            rows.extend(self.said(&say!("notes-more", count = more), Tone::Muted));
        }
        rows
    }

    fn add_editor(&self, panel: &mut Panel<'a>, prompt: &Phrase, editor: &'a NoteEditor) {
        if !panel.body.is_empty() {
            panel.foot.push(Row::default());
        }
        panel.foot.extend(self.said(prompt, Tone::Plain));
        panel.foot.push(self.rule());
        panel.field = Field::Editor(editor);
    }

    fn prompt_for(&self, note: &Note) -> Phrase {
        match (note.kind, note.reply_to) {
            (NoteKind::Question, _) => say!("question-prompt", key = self.state.key(Action::Send)),
            (NoteKind::Change, Some(_)) => say!("reply-prompt"),
            (NoteKind::Change, None) => say!("note-prompt"),
        }
    }

    pub(super) fn note(&self, editor: &'a NoteEditor) -> Panel<'a> {
        let note = &editor.draft.note;
        let mut body = notes::quote_rows(&note.anchor, self.columns);
        let (other_part, sign, prompt) = match editor.part {
            Part::Text => (
                note.suggestion.as_deref().unwrap_or_default(),
                "→ ",
                self.prompt_for(note),
            ),
            Part::Suggestion { .. } => (&*note.text, "✎ ", say!("note-suggestion-prompt")),
        };
        for line in other_part.lines() {
            body.extend(
                Row::new(line, Tone::Accent).hanging(&Row::new(sign, Tone::Accent), self.columns),
            );
        }
        let open = self.state.open.as_ref();
        let answered = open
            .zip(note.reply_to)
            .and_then(|(open, id)| open.review.shown.note(id));
        if let Some(answered) = answered {
            body.extend(notes::whole_thread(
                answered,
                &self.state.locale,
                self.columns,
            ));
        }
        let mut panel = self.titled(&notes::label(note), body);
        if answered.is_some() {
            panel.view = Viewpoint::From(usize::MAX);
        }
        self.add_editor(&mut panel, &prompt, editor);
        panel
    }

    pub(super) fn send_back(&self, send_back: &'a SendBack) -> Option<Panel<'a>> {
        let SendBack {
            answer,
            shown,
            code,
            editor,
        } = send_back;
        let review = &self.state.open.as_ref()?.review;
        let gate = shown.situation().ready()?;
        let key = self.state.key(Action::Send);
        let (title, prompt) = match answer {
            Answer::Decline => (
                say!("decline-title", gate = gate),
                say!("decline-prompt", key = key),
            ),
            _ => (
                say!("revise-title", gate = gate),
                say!("revise-prompt", key = key),
            ),
        };
        let about = match answer {
            Answer::Decline => say!(shown.id().kind().wording().before_declining),
            _ => say!("revise-about"),
        };
        let mut body = if shown.situation().version == review.situation().version
            && (code.bound().is_none() || code.bound() == review.shown.code.bound())
        {
            self.said(&about, Tone::Plain)
        } else {
            let outdated = say!("revise-outdated", key = self.state.key(Action::Back));
            self.said(&outdated, Tone::Warning)
        };
        if *answer == Answer::Revise && shown.listed.revise_undoes_approvals() {
            body.splice(0..0, self.said(&say!("revise-undoes"), Tone::Warning));
        }
        let is_carried = |tracked: &&TrackedNote| {
            tracked.is_draft() || (tracked.goes_with_revise() && *answer == Answer::Revise)
        };
        let carried = review
            .shown
            .notes
            .iter()
            .filter(is_carried)
            .map(|tracked| &tracked.note);
        body.extend(self.list(carried.filter(|note| note.id != editor.draft.note.id)));
        let mut panel = self.titled(&title, body);
        self.add_editor(&mut panel, &prompt, editor);
        Some(panel)
    }

    pub(super) fn send_notes(&self, editor: &'a NoteEditor) -> Option<Panel<'a>> {
        let review = &self.state.open.as_ref()?.review;
        let mut body = self.said(&say!("notes-send-about"), Tone::Plain);
        body.extend(
            self.list(
                review
                    .shown
                    .drafts()
                    .filter(|note| note.id != editor.draft.note.id),
            ),
        );
        let mut panel = self.titled(&say!("notes-send-title"), body);
        self.add_editor(
            &mut panel,
            &say!("notes-send-prompt", key = self.state.key(Action::Send)),
            editor,
        );
        Some(panel)
    }

    pub(super) fn pass_notes(&self) -> Option<Panel<'a>> {
        let review = &self.state.open.as_ref()?.review;
        let mut body = self.said(
            &say!("pass-question", count = review.shown.drafts().count()),
            Tone::Plain,
        );
        if !review.unsaved().is_empty() {
            body.extend(self.said(&say!("notes-unsaved-pass"), Tone::Warning));
        }
        body.push(Row::default());
        body.extend(self.list(review.shown.drafts()));
        let mut panel = self.titled(&say!("pass-title"), body);
        let (yes, no) = (
            self.state.key(Action::PassNotesOn),
            self.state.key(Action::KeepNotes),
        );
        panel.foot.push(Row::default());
        panel
            .foot
            .extend(self.said(&say!("pass-keys", yes = yes, no = no), Tone::Muted));
        Some(panel)
    }

    pub(super) fn sure(&self, deed: &Deed) -> Option<Panel<'a>> {
        let (yes, no) = (self.state.key(Action::Yes), self.state.key(Action::Back));
        let (title, body, keys) = match deed {
            Deed::Withdraw(note) => (
                say!("notes-withdraw-title"),
                self.list([&**note].into_iter()),
                say!("notes-withdraw-keys", yes = yes, no = no),
            ),
            Deed::Quit | Deed::LeaveRun(_) => {
                let unsaved = self.state.open.as_ref()?.review.unsaved();
                (
                    say!("notes-unsaved-title", count = unsaved.len()),
                    self.list(unsaved.iter()),
                    say!("notes-unsaved-keys", yes = yes, no = no),
                )
            }
            Deed::Disturb(run, _) => (
                say!("fragile-title"),
                self.said(&card::disturbance(run), Tone::Plain),
                say!("fragile-keys", yes = yes, no = no),
            ),
        };
        let mut panel = self.titled(&title, body);
        panel.tone = Tone::Warning;
        panel.foot.push(Row::default());
        panel.foot.extend(self.said(&keys, Tone::Plain));
        Some(panel)
    }

    /// Lists the open notes for the top of the confirmation.
    pub(super) fn notes_to_close(&self, review: &Inspection) -> Vec<Row> {
        let count = review.open_notes().count();
        if count == 0 {
            return Vec::new();
        }
        let warning = self.state.said(
            &say!("notes-approval-closes", count = count),
            Tone::Warning.bold(),
        );
        let mut rows = warning.wrapped(self.columns);
        rows.extend(self.list(review.open_notes()));
        rows
    }
}
