//! The dialogs, and the way from a chosen option to a submitted answer.

use super::{
    actions::general_note,
    app::App,
    effects::Work,
    input::Input,
    keys::{self, Binding, Intent, Key, Move},
    open::Pane,
    reader::Content,
    view,
};
use crate::{
    agdf::{Run, presentation::Presentation},
    approve::Clearance,
    base::{
        Phrase, say,
        text::{Row, harmless, harmless_lines},
    },
    gate::{APPROVAL_PREFIX, Answer, Outcome},
    model::Note,
    playbook::{Delta, Lesson},
    present::card::Choice,
    review::Submission,
};
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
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
        shown: Arc<Run>,
        editor: Editor,
    },
    PassNotes,
    /// AGDF's command is checking or presenting.
    Preparing {
        with_notes: bool,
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

pub struct Editor {
    pub note: Note,
    pub area: Box<TextArea<'static>>,
}

impl Editor {
    fn new(note: Note) -> Editor {
        let mut area = TextArea::new(
            harmless_lines(&note.text)
                .split('\n')
                .map(str::to_owned)
                .collect(),
        );
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::default());
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        Editor {
            note,
            area: Box::new(area),
        }
    }

    /// Says whether the text has changed. The widget draws its own text, so only harmless text gets in.
    fn take(&mut self, input: &Input) -> bool {
        let changed = match (input, input.typed()) {
            (Input::Paste(text), _) => self.area.insert_str(harmless_lines(text)),
            // An emoji arrives one code point at a time, and its joiners mean nothing alone.
            (_, Some(c @ ('\u{200C}' | '\u{200D}' | '\u{FE0F}'))) => {
                self.area.insert_str(c.to_string())
            }
            (_, Some(c)) => self.area.insert_str(harmless(&c.to_string())),
            (Input::Key(key), _) if Key::from(*key) == Key::Ctrl('j') => self.area.insert_str("\n"),
            (Input::Key(key), _) => self.area.input(*key),
            _ => false,
        };
        self.note.text = self.area.lines().join("\n");
        changed
    }
}

pub struct Confirm {
    pub typed: String,
    pub complaint: Option<Phrase>,
    pub presented: Option<Presentation>,
    pub with_notes: bool,
    pub scroll: usize,
}

impl Confirm {
    /// The field completes `Approval: `, unless the person has typed that too.
    pub fn value(&self) -> String {
        let typed = self.typed.trim_start();
        if typed.starts_with(APPROVAL_PREFIX.trim_end()) {
            typed.to_owned()
        } else {
            format!("{APPROVAL_PREFIX}{typed}")
        }
    }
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
        let scrolls = self.scroll().is_some() && view::dialog_scroll(app).0 > 1;
        own.iter()
            .copied()
            .chain(scrolls.then_some(keys::SCROLL))
            .collect()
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
    pub(super) fn choose(&mut self, choice: Choice) {
        let Some(open) = &self.open else { return };
        let send_back = |answer| {
            Some(Dialog::SendBack {
                answer,
                shown: Arc::clone(&open.review.run),
                editor: Editor::new(general_note(open)),
            })
        };
        match choice {
            Choice::Approve if open.withheld().is_some() => {}
            Choice::Approve if open.notes().is_empty() => self.prepare(false),
            Choice::Approve => self.dialog = Some(Dialog::PassNotes),
            Choice::Revise => self.dialog = send_back(Answer::Revise),
            Choice::Decline => self.dialog = send_back(Answer::Decline),
            Choice::Cancel => {}
        }
    }

    /// AGDF's order is check, present, answer. A check that is still running asks for the presentation when it ends.
    fn prepare(&mut self, with_notes: bool) {
        let Some(open) = &self.open else { return };
        self.dialog = Some(Dialog::Preparing { with_notes });
        match open.review.clearance {
            Clearance::NotAsked => self.confirm(None),
            Clearance::Granted => self.work(Work::Present(Arc::clone(&open.bound))),
            _ => {}
        }
    }

    pub(super) fn confirm(&mut self, presented: Option<Presentation>) {
        if let Some(Dialog::Preparing { with_notes }) = self.dialog {
            self.dialog = Some(Dialog::Confirm(Confirm {
                typed: String::new(),
                complaint: None,
                presented,
                with_notes,
                scroll: 0,
            }));
            self.question_number += 1;
        }
    }

    /// An answer with more text around it is no answer, and none of it stays for a later Enter to submit.
    pub(super) fn refuse_lines(&mut self) {
        if let Some(Dialog::Confirm(confirm)) = &mut self.dialog {
            confirm.typed.clear();
            confirm.complaint = Some(say!("confirm-several-lines"));
        }
    }

    pub fn is_confirming(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Confirm(_)))
    }

    fn submit(&mut self, submission: Submission) {
        self.dialog = Some(Dialog::Writing);
        self.work(Work::Settle(submission));
    }

    pub(super) fn dialog_input(&mut self, input: &Input, early: bool) {
        let Some(dialog) = &self.dialog else { return };
        let mut bindings = dialog.bindings(self);
        if matches!(
            dialog,
            Dialog::Help { .. }
                | Dialog::Log { .. }
                | Dialog::Message { .. }
                | Dialog::Problem { .. }
                | Dialog::Pick { .. }
                | Dialog::Writing
        ) {
            bindings.extend([keys::MOTION, keys::ALWAYS]);
        }
        let intent = match input {
            Input::Key(key) => keys::intent(&bindings, Key::from(*key)),
            Input::Wheel(direction) => Some(Intent::Move(if *direction < 0 {
                Move::Up
            } else {
                Move::Down
            })),
            _ => None,
        };
        match intent {
            Some(Intent::Quit) => self.quit(),
            Some(Intent::Move(motion)) => {
                let extent = view::dialog_scroll(self);
                self.dialog
                    .iter_mut()
                    .for_each(|dialog| dialog.go(motion, extent));
            }
            // An Enter that was typed before the confirmation was drawn never submits it.
            Some(Intent::Enter) if early && matches!(dialog, Dialog::Confirm(_)) => {}
            Some(Intent::Copy) => self
                .message()
                .into_iter()
                .for_each(|message| self.copy(message)),
            Some(Intent::Vote(vote)) => self.vote(vote),
            Some(Intent::Yes | Intent::No) => self.prepare(intent == Some(Intent::Yes)),
            Some(Intent::Enter | Intent::Send) => self.accept(),
            Some(Intent::Back) => self.close_dialog(),
            _ => self.type_into_dialog(input, early),
        }
    }

    fn close_dialog(&mut self) {
        let edited = matches!(
            self.dialog.take(),
            Some(Dialog::Note(_) | Dialog::SendBack { .. })
        );
        self.open
            .iter_mut()
            .for_each(|open| open.reader.outdated |= edited);
    }

    fn type_into_dialog(&mut self, input: &Input, early: bool) {
        match (&mut self.dialog, &mut self.open) {
            (Some(Dialog::Search(query)), _) => _ = input.edit(query),
            // AGDF wants an answer given after its presentation.
            (Some(Dialog::Confirm(confirm)), _) if !(early && confirm.presented.is_some()) => {
                let edited = input.edit(&mut confirm.typed);
                confirm.complaint.take_if(|_| edited);
            }
            (Some(Dialog::Note(editor) | Dialog::SendBack { editor, .. }), Some(open)) => {
                let Some(note) = editor.take(input).then(|| editor.note.clone()) else {
                    return;
                };
                open.keep_draft(note.clone());
                let save = Work::SaveDraft {
                    run_id: open.review.run.id.clone(),
                    note,
                };
                self.work(save);
            }
            _ => {}
        }
    }

    fn accept(&mut self) {
        let Some(open) = &mut self.open else {
            return self.close_dialog();
        };
        open.reader.outdated |= matches!(self.dialog, Some(Dialog::Note(_)));
        match self.dialog.take() {
            Some(Dialog::Search(query)) => {
                open.reader.query = query;
                self.find(0);
            }
            Some(Dialog::Pick { items, at, .. }) => match items.into_iter().nth(at) {
                Some((_, Target::Line(line))) => {
                    open.reader.jump(line);
                    open.pane = Pane::Reader;
                }
                Some((_, Target::Content(content))) => self.visit(content),
                Some((_, Target::Lesson(delta))) => self.work(Work::Learn(delta)),
                Some((_, Target::Note(note))) => self.dialog = Some(Dialog::note(note)),
                None => {}
            },
            Some(Dialog::SendBack { answer, shown, .. }) => {
                let notes = open.notes();
                self.submit(Submission {
                    shown,
                    presented: None,
                    answer,
                    notes,
                });
            }
            Some(Dialog::Confirm(confirm)) => {
                let Some(gate) = open.bound.ready() else {
                    return;
                };
                let answer = Answer::Typed(if confirm.typed.trim().is_empty() {
                    String::new()
                } else {
                    confirm.value()
                });
                let complaint = match answer.outcome(gate) {
                    Outcome::Approve => {
                        let (shown, notes) = (
                            Arc::clone(&open.bound),
                            if confirm.with_notes {
                                open.notes()
                            } else {
                                Vec::new()
                            },
                        );
                        return self.submit(Submission {
                            shown,
                            presented: confirm.presented,
                            answer,
                            notes,
                        });
                    }
                    Outcome::Empty => say!("confirm-empty", gate = gate),
                    _ => say!("confirm-wrong", gate = gate),
                };
                self.dialog = Some(Dialog::Confirm(Confirm {
                    complaint: Some(complaint),
                    ..confirm
                }));
            }
            _ => {}
        }
    }
}
