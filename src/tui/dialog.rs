//! The dialogs, and what a key does while one is open.

pub use super::{answering::Confirm, note_editor::Editor};

use super::{
    app::App,
    effects::Work,
    input::Input,
    keys::{self, Binding, Intent, Key, Move},
    open::Pane,
    reader::Content,
    view,
};
use crate::{
    base::{Phrase, text::Row},
    gate::Answer,
    model::Note,
    playbook::{Delta, Lesson},
    project::OpenedRun,
    review::WithNotes,
};
use std::sync::Arc;

pub enum Dialog {
    Help {
        scroll: usize,
    },
    Log {
        scroll: usize,
    },
    Message {
        scroll: usize,
    },
    Problem {
        problem: Phrase,
        scroll: usize,
    },
    Pick {
        title: &'static str,
        items: Vec<(Row, Target)>,
        at: usize,
    },
    Lessons {
        lessons: Vec<Lesson>,
        at: usize,
    },
    Search(String),
    Note(Editor),
    /// Revise or decline, bound to the run as it was shown when the person chose to.
    SendBack {
        answer: Answer,
        shown: Arc<OpenedRun>,
        editor: Editor,
    },
    PassNotes,
    /// AGDF's command is checking or presenting.
    Preparing {
        with_notes: WithNotes,
    },
    Confirm(Confirm),
    Writing,
}

pub enum Target {
    Line(usize),
    Content(Content),
    Note(Note),
    Lesson(Delta),
}

impl Dialog {
    pub fn note(note: Note) -> Dialog {
        Dialog::Note(Editor::new(note))
    }

    pub fn bindings(&self, app: &App) -> Vec<&'static [Binding]> {
        let own: &[_] = match self {
            Dialog::Help { .. } | Dialog::Log { .. } | Dialog::Problem { .. } => &[keys::PAGE],
            Dialog::Message { .. } => &[keys::COPY, keys::PAGE],
            Dialog::Pick { .. } => &[keys::PICK],
            Dialog::Lessons { .. } => &[keys::VOTE],
            Dialog::Search(_) => &[keys::SEARCH],
            Dialog::Note(_) => &[keys::NOTE],
            Dialog::SendBack { .. } => &[keys::SEND_BACK],
            Dialog::PassNotes => &[keys::PASS_NOTES],
            Dialog::Preparing { .. } => &[keys::WAIT],
            Dialog::Confirm(_) => &[keys::CONFIRM],
            Dialog::Writing => &[],
        };
        let mut bindings = own.to_vec();
        if self.scroll().is_some() && view::dialog_scroll(app).0 > 1 {
            bindings.push(keys::SCROLL);
        }
        bindings
    }

    /// Letters are no text here, so the keys that work everywhere else work here too.
    fn takes_common_keys(&self) -> bool {
        matches!(
            self,
            Dialog::Help { .. }
                | Dialog::Log { .. }
                | Dialog::Message { .. }
                | Dialog::Problem { .. }
                | Dialog::Pick { .. }
                | Dialog::Writing
        )
    }

    pub fn scroll(&self) -> Option<usize> {
        match self {
            Dialog::Help { scroll }
            | Dialog::Log { scroll }
            | Dialog::Message { scroll }
            | Dialog::Problem { scroll, .. }
            | Dialog::Confirm(Confirm { scroll, .. }) => Some(*scroll),
            _ => None,
        }
    }

    fn go(&mut self, motion: Move, (positions, page): (usize, usize)) {
        match self {
            Dialog::Help { scroll }
            | Dialog::Log { scroll }
            | Dialog::Message { scroll }
            | Dialog::Problem { scroll, .. }
            | Dialog::Confirm(Confirm { scroll, .. }) => {
                *scroll = motion.apply(*scroll, positions, page)
            }
            Dialog::Lessons { lessons, at } => *at = motion.apply(*at, lessons.len(), page),
            Dialog::Pick { items, at, .. } => *at = motion.apply(*at, items.len(), page),
            _ => {}
        }
    }
}

impl App {
    pub(super) fn dialog_input(&mut self, input: &Input, early: bool) {
        match self.dialog_intent(input) {
            Some(Intent::Quit) => self.quit(),
            Some(Intent::Move(motion)) => self.move_in_dialog(motion),
            // An Enter that was typed before the confirmation was drawn never submits it.
            Some(Intent::Enter) if early && self.is_confirming() => {}
            Some(Intent::Copy) => {
                if let Some(message) = self.message() {
                    self.copy(message);
                }
            }
            Some(Intent::Vote(vote)) => self.vote(vote),
            Some(Intent::Yes) => self.prepare(WithNotes::Yes),
            Some(Intent::No) => self.prepare(WithNotes::No),
            Some(Intent::Enter | Intent::Send) => self.accept(),
            Some(Intent::Back) => self.close_dialog(),
            // AGDF wants an answer that was given after its presentation.
            _ if early && self.shows_presentation() => {}
            _ => self.type_into_dialog(input),
        }
    }

    fn dialog_intent(&self, input: &Input) -> Option<Intent> {
        let dialog = self.dialog.as_ref()?;
        match input {
            Input::Key(key) => {
                let mut bindings = dialog.bindings(self);
                if dialog.takes_common_keys() {
                    bindings.extend([keys::MOTION, keys::ALWAYS]);
                }
                keys::intent(&bindings, Key::from(*key))
            }
            Input::Wheel(direction) if *direction < 0 => Some(Intent::Move(Move::Up)),
            Input::Wheel(_) => Some(Intent::Move(Move::Down)),
            _ => None,
        }
    }

    fn shows_presentation(&self) -> bool {
        matches!(&self.dialog, Some(Dialog::Confirm(confirm)) if confirm.presented.is_some())
    }

    fn move_in_dialog(&mut self, motion: Move) {
        let extent = view::dialog_scroll(self);
        if let Some(dialog) = &mut self.dialog {
            dialog.go(motion, extent);
        }
    }

    fn close_dialog(&mut self) {
        let closed = self.dialog.take();
        // The reader shows each note beside its passage.
        if let Some(Dialog::Note(_) | Dialog::SendBack { .. }) = closed
            && let Some(open) = &mut self.open
        {
            open.reader.outdated = true;
        }
    }

    fn type_into_dialog(&mut self, input: &Input) {
        match &mut self.dialog {
            Some(Dialog::Search(query)) => {
                input.edit(query);
            }
            Some(Dialog::Confirm(confirm)) => {
                let edited = input.edit(&mut confirm.typed);
                if edited {
                    confirm.complaint = None;
                }
            }
            Some(Dialog::Note(editor) | Dialog::SendBack { editor, .. }) => {
                let edited = editor.take(input);
                if edited {
                    let note = editor.note.clone();
                    self.save_draft(note);
                }
            }
            _ => {}
        }
    }

    fn save_draft(&mut self, note: Note) {
        let Some(open) = &mut self.open else { return };
        open.review.keep_draft(note.clone());
        let run_id = open.review.run.id.clone();
        self.work(Work::SaveDraft { run_id, note });
    }

    /// Closes the dialog and does what it was opened for.
    fn accept(&mut self) {
        let dialog = self.dialog.take();
        let Some(open) = &mut self.open else { return };
        match dialog {
            Some(Dialog::Note(_)) => open.reader.outdated = true,
            Some(Dialog::Search(query)) => {
                open.reader.query = query;
                self.find(0);
            }
            Some(Dialog::Pick { items, at, .. }) => {
                if let Some((_, target)) = items.into_iter().nth(at) {
                    self.go_to_picked(target);
                }
            }
            Some(Dialog::SendBack { answer, shown, .. }) => self.send_back(answer, shown),
            Some(Dialog::Confirm(confirm)) => self.submit_confirmation(confirm),
            _ => {}
        }
    }

    fn go_to_picked(&mut self, target: Target) {
        let Some(open) = &mut self.open else { return };
        match target {
            Target::Line(line) => {
                open.reader.jump(line);
                open.pane = Pane::Reader;
            }
            Target::Content(content) => self.visit(content),
            Target::Lesson(delta) => self.work(Work::Learn(delta)),
            Target::Note(note) => self.dialog = Some(Dialog::note(note)),
        }
    }
}
