//! What keys do in the inbox, on the card and in the reader.

use super::{
    app::{App, Mode},
    dialog::{Dialog, Target},
    effects::{Effect, Work},
    input::Input,
    keys::{self, Binding, Intent, Key, Move},
    open::{OpenRun, Pane, main_content},
    pages,
    reader::{Content, Reader},
    view,
};
use crate::{
    approve::Clearance,
    base::{
        say,
        text::{Row, Tone},
    },
    gate::Outcome,
    model::{Anchor, Note},
    present::{
        card::{self, Choice},
        document,
    },
    review::{Asked, Ending},
};
use crossterm::event::KeyCode;
use std::sync::Arc;

const WHEEL_LINES: isize = 3;

impl App {
    pub(super) fn input(&mut self, input: Input, early: bool) {
        let key = match &input {
            Input::Resize(size) => {
                let was_too_small = view::too_small(self);
                self.size = *size;
                if view::too_small(self) {
                    self.close_approval();
                } else if was_too_small {
                    self.question_number += 1;
                }
                return;
            }
            Input::Key(event) => Some(Key::from(*event)),
            Input::Paste(_) | Input::Wheel(_) => None,
        };
        self.untouched = false;
        self.flash = None;
        match key {
            Some(Key::Ctrl('c')) => self.quit(),
            Some(Key::Ctrl('z')) if !self.is_writing() => self.request(Effect::Suspend),
            Some(Key::Plain(KeyCode::Char('q'))) if view::too_small(self) => self.quit(),
            // A screen that cannot be read takes no answer.
            _ if view::too_small(self) => {}
            _ if self.dialog.is_some() => self.dialog_input(&input, early),
            _ if self.open.is_some() => self.run_input(&input, key, early),
            _ => self.inbox_input(&input, key),
        }
    }

    pub(super) fn quit(&mut self) {
        if self.is_writing() {
            self.quit_after_write = true;
            return;
        }
        self.note_cancel();
        let asked = (self.mode == Mode::Ask).then(|| {
            Asked::about(
                self.run().map(|run| &***run),
                Ending::Undecided(Outcome::Cancel),
            )
        });
        self.request(Effect::Quit(asked));
    }

    /// Lets an agent that waits at this gate go.
    fn note_cancel(&mut self) {
        let Some(open) = &self.open else { return };
        if let Some(gate) = open.review.gate_to_cancel(&self.history) {
            let run_id = open.review.run.id.clone();
            self.work(Work::Cancel { run_id, gate });
        }
    }

    fn leave_run(&mut self) {
        if self.mode == Mode::Ask {
            return self.quit();
        }
        self.note_cancel();
        self.open = None;
        self.request(Effect::Focus(None));
    }

    /// The keys for the key bar, the most needed first.
    pub fn bindings(&self) -> Vec<&'static [Binding]> {
        if let Some(dialog) = &self.dialog {
            return dialog.bindings(self);
        }
        let Some(open) = &self.open else {
            return vec![if self.inbox.filter.is_some() {
                keys::FILTER
            } else {
                keys::INBOX
            }];
        };
        let on_card = open.pane == Pane::Card;
        let held_by_agdf = matches!(
            open.review.clearance,
            Clearance::Withheld { .. } | Clearance::NoCommand(_) | Clearance::Failed(_)
        );
        let applicable = [
            (!open.review.changed().is_empty(), keys::TAKE_UP),
            (
                open.review.has_changes() && open.reader.content != Content::Changes,
                keys::CHANGES,
            ),
            (
                open.review.last_decision().is_some()
                    && open.review.changed().is_empty()
                    && on_card
                    && self.flash.is_some(),
                keys::COPY,
            ),
            (
                self.flash.is_some()
                    && self
                        .history
                        .sent_back(&open.review.run)
                        .is_some_and(|last| !last.notes.is_empty()),
                keys::KEEP_LESSON,
            ),
            (on_card && open.review.ready().is_some(), keys::OPTIONS),
            (true, if on_card { keys::CARD } else { keys::READER }),
            (
                open.review.changed().is_empty() && held_by_agdf,
                keys::RECHECK,
            ),
            (!open.review.lessons.is_empty(), keys::LESSONS),
            (true, keys::RUN),
        ];
        applicable
            .into_iter()
            .filter_map(|(applies, bindings)| applies.then_some(bindings))
            .collect()
    }

    /// Letters are text, so `q` and `?` do not apply.
    pub fn is_typing(&self) -> bool {
        self.dialog.is_some() || (self.open.is_none() && self.inbox.filter.is_some())
    }

    fn inbox_input(&mut self, input: &Input, key: Option<Key>) {
        let bindings: &[_] = if self.inbox.filter.is_some() {
            &[keys::FILTER]
        } else {
            &[keys::INBOX, keys::ALWAYS, keys::WAIT]
        };
        let page = view::inbox_rows(self);
        match (key.and_then(|key| keys::intent(bindings, key)), input) {
            (Some(Intent::Move(motion)), _) => self.inbox.go(motion, page),
            (_, Input::Wheel(direction)) => self
                .inbox
                .go(if *direction < 0 { Move::Up } else { Move::Down }, page),
            (Some(Intent::Enter), _) => {
                match self.inbox.selection().map(|entry| entry.run.id.clone()) {
                    Some(id) => self.read_run(&id, true),
                    None => self.inbox.toggle_fold(),
                }
            }
            (Some(Intent::Search), _) => self.inbox.set_filter(Some(String::new())),
            (Some(Intent::Back), _) if self.inbox.filter.is_none() && self.mode == Mode::Ask => {
                self.quit()
            }
            (Some(Intent::Back), _) => self.inbox.set_filter(None),
            (Some(Intent::History), _) => self.dialog = Some(Dialog::Log { scroll: 0 }),
            (Some(Intent::Help), _) => self.dialog = Some(Dialog::Help { scroll: 0 }),
            (Some(Intent::Quit), _) => self.quit(),
            _ => {
                let mut filter = self.inbox.filter.clone().unwrap_or_default();
                if input.edit(&mut filter) {
                    self.inbox
                        .set_filter(Some(filter).filter(|filter| !filter.is_empty()));
                }
            }
        }
    }

    fn run_input(&mut self, input: &Input, key: Option<Key>, early: bool) {
        let Some(open) = &mut self.open else { return };
        if let Input::Wheel(direction) = input {
            return open.reader.scroll(direction * WHEEL_LINES);
        }
        let all = [
            keys::ALWAYS,
            keys::OPTIONS,
            keys::READER,
            keys::READER_MORE,
            keys::RUN,
            keys::MOTION,
            keys::TAKE_UP,
            keys::CHANGES,
            keys::COPY,
            keys::KEEP_LESSON,
            keys::LESSONS,
        ];
        let Some(intent) = key.and_then(|key| keys::intent(&all, key)) else {
            return;
        };
        let on_card = open.pane == Pane::Card;
        let asking = open.review.ready().is_some();
        match intent {
            // Nothing typed ahead of a card reaches its options, or takes up a version that has not been drawn.
            Intent::Highlight(_) | Intent::TakeUp if early => {}
            Intent::Enter | Intent::Move(Move::Up | Move::Down) if early && on_card => {}
            Intent::Highlight(choice) if asking => {
                open.pane = Pane::Card;
                open.highlight = Some(choice).filter(|&choice| {
                    choice != Choice::Approve || open.review.withheld().is_none()
                });
                if open.highlight.is_none() {
                    self.flash = Some((Tone::Warning, say!("console-withheld")));
                }
            }
            Intent::Move(motion @ (Move::Up | Move::Down)) if on_card && asking => {
                step_highlight(open, motion)
            }
            Intent::Move(Move::Up) if on_card => open.reader.scroll(-1),
            Intent::Move(Move::Down) if on_card => open.reader.scroll(1),
            Intent::Move(motion) => open.reader.go(motion),
            Intent::Enter if on_card => match open.highlight.filter(|_| asking) {
                Some(Choice::Cancel) => self.leave_run(),
                Some(choice) => self.choose(choice),
                None => {}
            },
            Intent::Back if on_card => self.leave_run(),
            Intent::Back => step_back(open),
            Intent::SwitchPane => open.pane = if on_card { Pane::Reader } else { Pane::Card },
            Intent::TakeUp => {
                let id = open.review.run.id.clone();
                self.read_run(&id, true);
            }
            Intent::Copy | Intent::Message => match self.message() {
                Some(message) if intent == Intent::Copy => self.copy(message),
                Some(_) => self.dialog = Some(Dialog::Message { scroll: 0 }),
                None => self.tell(say!("console-no-message")),
            },
            Intent::KeepLesson => self.keep_lesson(),
            Intent::Lessons => self.show_lessons(),
            Intent::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Intent::Quit => self.quit(),
            _ => self.read(intent),
        }
    }

    pub(super) fn copy(&mut self, message: String) {
        self.request(Effect::Copy(message));
        self.tell(say!("console-copied"));
    }

    /// The intents that concern the reader and the notes.
    fn read(&mut self, intent: Intent) {
        let Some(open) = &mut self.open else { return };
        match intent {
            Intent::Changes => {
                let run = Arc::clone(&open.review.run);
                self.visit(Content::Changes);
                self.work(Work::Remember {
                    run,
                    caught_up: true,
                });
            }
            Intent::Details => self.visit(Content::Details),
            Intent::History => self.visit(Content::History),
            Intent::Raw => {
                (open.reader.raw, open.reader.outdated, open.pane) =
                    (!open.reader.raw, true, Pane::Reader)
            }
            Intent::Search => {
                (open.pane, self.dialog) = (Pane::Reader, Some(Dialog::Search(String::new())))
            }
            Intent::NextMatch => self.find(1),
            Intent::PreviousMatch => self.find(-1),
            Intent::Outline => {
                let outline = &open.reader.layout.outline;
                let at = outline
                    .iter()
                    .rposition(|heading| heading.at <= open.reader.cursor)
                    .unwrap_or(0);
                let item = |heading: &document::Heading| {
                    (
                        Row::default()
                            .padded(2 * (heading.level - 1))
                            .with(&heading.title, Tone::Plain),
                        Target::Line(heading.at),
                    )
                };
                let items = outline.iter().map(item).collect();
                self.pick("pick-outline", items, at);
            }
            Intent::Documents => {
                let items = pages::documents(&open.review, &self.locale);
                let at = items
                    .iter()
                    .position(|(_, content)| *content == open.reader.content)
                    .unwrap_or(0);
                self.pick(
                    "pick-document",
                    items
                        .into_iter()
                        .map(|(row, content)| (row, Target::Content(content)))
                        .collect(),
                    at,
                );
            }
            Intent::Notes => {
                let items = open
                    .review
                    .notes()
                    .into_iter()
                    .map(|note| (pages::note_summary(&note, &self.locale), Target::Note(note)))
                    .collect();
                self.pick("pick-note", items, 0);
            }
            Intent::Enter => self.follow_paths(),
            Intent::Editor => match open.file().map(|(path, text)| Effect::Edit {
                name: card::file_name(path).to_owned(),
                text: text.into_owned(),
            }) {
                Some(edit) => self.request(edit),
                None => self.tell(say!("reader-no-file")),
            },
            Intent::NoteHere | Intent::NoteGeneral => {
                let placed = note_at_cursor(open)
                    .filter(|_| intent == Intent::NoteHere && open.pane == Pane::Reader);
                self.dialog = Some(Dialog::note(
                    placed.unwrap_or_else(|| open.review.general_note()),
                ));
            }
            _ => {}
        }
    }

    pub(super) fn visit(&mut self, content: Content) {
        if let Some(open) = &mut self.open {
            open.reader.visit(content);
            open.pane = Pane::Reader;
        }
    }

    pub(super) fn find(&mut self, skip: isize) {
        if let Some(reader) = self
            .open
            .as_mut()
            .map(|open| &mut open.reader)
            .filter(|reader| !reader.query.is_empty())
            && !reader.find(skip)
        {
            self.flash = Some((
                Tone::Warning,
                say!("reader-no-match", query = &reader.query),
            ));
        }
    }

    fn pick(&mut self, title: &'static str, items: Vec<(Row, Target)>, at: usize) {
        if items.is_empty() {
            self.tell(say!("pick-nothing"))
        } else {
            self.dialog = Some(Dialog::Pick { title, items, at })
        }
    }

    /// Opens what the line under the cursor names in backticks: one of the run's documents, or a file of the project.
    fn follow_paths(&mut self) {
        let Some(open) = &self.open else { return };
        let (lines, run) = (&open.reader.layout.lines, &open.review.run);
        // A row of a flowing paragraph may reach into the next source line.
        let next = lines
            .get(open.reader.cursor + 1)
            .map_or(0, |line| line.source);
        let shown = lines
            .get(open.reader.cursor)
            .map_or("", |line| line.row.text());
        if let (Content::Overview, Some(swarm)) = (&open.reader.content, run.swarm()) {
            let report = open
                .reader
                .source()
                .and_then(|number| swarm.tasks.get(number - 1)?.report.as_ref());
            return self.work(Work::ReadFiles(
                report
                    .map(|report| report.files.clone())
                    .unwrap_or_default(),
            ));
        }
        let mentioned = open
            .file()
            .zip(open.reader.source())
            .map(|((_, text), source)| {
                let mut from = text
                    .split('\n')
                    .skip(source - 1)
                    .map(document::mentioned_paths);
                let own = from.next().unwrap_or_default();
                own.into_iter()
                    .chain(
                        from.take(next.saturating_sub(source))
                            .flatten()
                            .filter(|path| shown.contains(path)),
                    )
                    .collect::<Vec<_>>()
            });
        let in_run = |path: String| {
            run.documents
                .iter()
                .find(|document| card::file_name(&document.path) == path)
                .map_or(path, |document| document.path.to_string())
        };
        let mut paths: Vec<_> = mentioned
            .unwrap_or_default()
            .into_iter()
            .map(in_run)
            .collect();
        paths.dedup();
        self.work(Work::ReadFiles(paths));
    }

    pub(super) fn offer_files(&mut self, files: Vec<(String, String)>) {
        let own = |path: &str| self.run().is_some_and(|run| run.sources.was_read(path));
        let item = |(path, text): (String, String)| {
            (
                Row::new(&path, Tone::Plain),
                if own(&path) {
                    Content::Document(path)
                } else {
                    Content::File { path, text }
                },
            )
        };
        match <[_; 1]>::try_from(files.into_iter().map(item).collect::<Vec<_>>()) {
            Ok([(_, content)]) => self.visit(content),
            Err(items) => self.pick(
                "pick-document",
                items
                    .into_iter()
                    .map(|(row, content)| (row, Target::Content(content)))
                    .collect(),
                0,
            ),
        }
    }
}

fn step_highlight(open: &mut OpenRun, motion: Move) {
    let choices = &Choice::ALL[usize::from(open.review.withheld().is_some())..];
    let at = match choices
        .iter()
        .position(|&choice| Some(choice) == open.highlight)
    {
        Some(at) => motion.apply(at, choices.len(), 0),
        None if motion == Move::Up => choices.len() - 1,
        None => 0,
    };
    open.highlight = choices.get(at).copied();
}

/// Esc in the reader: end the search, else go back along the trail, else to the card.
fn step_back(open: &mut OpenRun) {
    let on_page = open.file().is_none();
    if !open.reader.query.is_empty() {
        return open.reader.query.clear();
    }
    let went_back = open.reader.go_back();
    if on_page && !went_back {
        open.reader = Reader::new(main_content(&open.review.run));
    }
    if on_page || !went_back {
        open.pane = Pane::Card;
    }
}

fn note_at_cursor(open: &OpenRun) -> Option<Note> {
    if let (Content::Overview, Some(swarm)) = (&open.reader.content, open.review.run.swarm()) {
        let source = open.reader.layout.lines.get(open.reader.cursor)?.source;
        let place = card::task_place(swarm.tasks.get(source.checked_sub(1)?)?);
        return Some(
            open.review
                .drafts()
                .iter()
                .find(|note| note.anchor == place)
                .cloned()
                .unwrap_or_else(|| Note::new(place, "")),
        );
    }
    let ((path, text), line) = open.file().zip(open.reader.source())?;
    let here = |note: &&Note| {
        note.anchor
            .passage()
            .is_some_and(|place| place.path == path && place.find(&text) == Some(line))
    };
    let place = crate::model::Passage::at(path, &text, line)?;
    let place = if open.reader.on_heading() {
        Anchor::Section(place)
    } else {
        Anchor::Line(place)
    };
    Some(
        open.review
            .drafts()
            .iter()
            .find(here)
            .cloned()
            .unwrap_or_else(|| Note::new(place, "")),
    )
}
