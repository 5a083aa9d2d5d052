//! What keys do while a run is open, and on its card in particular.

use super::Update;
use crate::{
    base::{say, text::Tone},
    present::card::Choice,
    tui::{
        input::{Input, Timing},
        keymap::{Action, Move},
        message::{Effect, Work},
        pages::Page,
        state::{Dialog, Leaving, Match, Mode, OpenRun, Pane, Text},
    },
};

const WHEEL_LINES: isize = 3;

impl Update<'_> {
    pub fn run_input(&mut self, action: Option<Action>, input: &Input, timing: Timing) {
        let (Some(open), Some(action)) = (&mut self.state.open, action) else {
            return;
        };
        // The wheel moves the text wherever the keys are, and never the highlight.
        match input {
            Input::WheelUp => return open.reader.scroll(-WHEEL_LINES),
            Input::WheelDown => return open.reader.scroll(WHEEL_LINES),
            _ => {}
        }
        if timing == Timing::Early && needs_the_card_seen(action, open.pane) {
            return;
        }
        if open.pane == Pane::Card && moves_to_reader(action) {
            // The reader's rows depend on its width, which may grow with the focus.
            open.pane = Pane::Reader;
            self.ask_for_layout();
            return self.input(input.clone(), timing);
        }
        let is_taken = action == Action::Accept
            && (open.pane == Pane::Card || open.note_at_cursor().is_some());
        if !is_taken && open.reader.page.clone().kind().act(action, self) {
            return;
        }
        let Some(open) = &mut self.state.open else {
            return;
        };
        match (action, open.pane) {
            (Action::Move(motion) | Action::PagerMove(motion), Pane::Card) => {
                move_on_card(open, motion)
            }
            (Action::Move(motion) | Action::PagerMove(motion), Pane::Reader) => {
                open.reader.go(motion)
            }
            (Action::Accept, Pane::Card) => self.choose_highlighted(),
            (Action::Accept, Pane::Reader) if open.note_at_cursor().is_some() => self.edit_note(),
            (Action::Accept, Pane::Reader) => self.follow_row(),
            (Action::Back, Pane::Card) => self.leave_run(Leaving::ToLookAround),
            (Action::Back, Pane::Reader) => open.step_back(),
            (Action::NextSection, _) if open.reader.step_section(Move::Down) => {}
            (Action::PreviousSection, _) if open.reader.step_section(Move::Up) => {}
            (Action::NextSection | Action::PreviousSection, _) => {
                self.tell(say!("reader-no-further"))
            }
            (Action::SlideLeft, _) => open.reader.slide_left(),
            (Action::SlideRight, _) => open.reader.slide_right(),
            (Action::Wrap, _) => open.reader.toggle_wrapping(),
            (Action::Raw, _) => open.reader.raw = !open.reader.raw,
            (Action::Select, _) => {
                open.reader.selecting = open.reader.selecting.xor(Some(open.reader.cursor))
            }
            (Action::SwitchPane, Pane::Card) => open.pane = Pane::Reader,
            (Action::SwitchPane, Pane::Reader) => open.pane = Pane::Card,
            (Action::NoteHere, Pane::Card) => self.write_general_note(),
            (Action::NoteHere, Pane::Reader) => self.write_note_at_cursor(),
            (Action::TakeUp, _) => {
                let run_id = open.review.run_id().clone();
                self.take_up(run_id);
                self.read_code_again();
            }
            _ => self.act_in_either_pane(action),
        }
    }

    fn act_in_either_pane(&mut self, action: Action) {
        match action {
            _ if let Some(page) = Page::called_by(action) => self.call_page(page),
            Action::Highlight(choice) => self.highlight(choice),
            Action::NextWaiting if self.state.mode != Mode::Ask => self.open_next_waiting(),
            Action::NextCopy => self.open_next_copy(),

            Action::RunChecks => self.run_or_stop_checks(),
            Action::Deviations => self.show_deviations(),
            Action::PassOnReasons => self.pass_on_reasons(),

            Action::NextFile
            | Action::PreviousFile
            | Action::MoreContext
            | Action::LessContext
            | Action::SideBySide
            | Action::Viewed
            | Action::NextUnviewed
            | Action::PickScope
            | Action::PickBase => {
                self.tell(say!("code-only-here", key = self.state.key(Action::Code)))
            }

            Action::CopyLines => self.copy_lines(),

            Action::Search => {
                self.focus(Pane::Reader);
                self.state.dialog = Some(Dialog::Search(String::new()));
            }
            Action::NextMatch => self.go_to_match(Match::Next),
            Action::PreviousMatch => self.go_to_match(Match::Previous),
            Action::Outline => self.pick_heading(),
            Action::Documents => self.pick_document(),
            Action::Editor => self.show_in_editor(),
            Action::AgentsQuestions => self.answer_next_question(),
            Action::Ask => self.start_question(),
            Action::Reply => self.start_reply(),
            Action::NoteGeneral => self.write_general_note(),
            Action::NoteFile => self.write_note_on_file(),
            Action::Suggest => self.suggest_wording(),

            Action::Resolve => self.resolve_note(),
            Action::Keep => self.keep_note(),
            Action::Withdraw => self.ask_to_withdraw(),
            Action::ToPassage => self.show_passage(),
            Action::SendNotes => self.start_sending_notes(),
            Action::Copy => self.copy_message(),
            Action::Message => self.show_message(),
            Action::KeepLesson => self.keep_lesson(),
            Action::Lessons => self.show_lessons(),
            Action::Actions => self.show_actions(),
            Action::Help => self.show_text(Text::Help),
            Action::Quit => self.quit(),
            _ => {}
        }
    }

    pub fn highlight(&mut self, choice: Choice) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        if open.review.ready().is_none() {
            return;
        }
        open.pane = Pane::Card;
        self.take_up_what_was_looked_at();
        let Some(open) = &mut self.state.open else {
            return;
        };
        if choice == Choice::Approve && !open.takes_approval() {
            open.highlight = None;
            self.flash(
                Tone::Warning,
                say!("console-withheld").and_all(self.state.withheld()),
            );
        } else {
            open.highlight = Some(choice);
        }
    }

    pub fn copy_message(&mut self) {
        let (message, hearing) = match self.state.message() {
            Ok(message) => message,
            Err(why_not) => return self.tell(why_not),
        };
        self.request(Effect::Copy(message));
        if let Some(hearing) = hearing {
            self.work(Work::MarkHeard(hearing));
        }
        self.tell(say!(
            "console-copied",
            key = self.state.key(Action::Message)
        ));
    }

    fn show_message(&mut self) {
        match self.state.message() {
            Ok(_) => self.show_text(Text::Message),
            Err(why_not) => self.tell(why_not),
        }
    }
}

/// Nothing typed ahead of a card reaches its options, takes up a version that was not drawn, or
/// resolves a note beside a change that was not. Nor does it run the agent's code.
fn needs_the_card_seen(action: Action, pane: Pane) -> bool {
    match action {
        Action::Highlight(_) | Action::TakeUp | Action::Resolve | Action::RunChecks => true,
        Action::Accept => pane == Pane::Card,
        Action::Move(motion) | Action::PagerMove(motion) => {
            pane == Pane::Card && matches!(motion, Move::Up | Move::Down)
        }
        _ => false,
    }
}

/// Up and down go through the options if there are any. Everything else moves the document.
fn move_on_card(open: &mut OpenRun, motion: Move) {
    match motion {
        Move::Up | Move::Down if open.review.ready().is_some() => step_highlight(open, motion),
        Move::Up => open.reader.scroll(-1),
        Move::Down => open.reader.scroll(1),
        _ => open.reader.go(motion),
    }
}

fn step_highlight(open: &mut OpenRun, motion: Move) {
    let mut choices = Choice::ALL.to_vec();
    if !open.takes_approval() {
        choices.retain(|choice| *choice != Choice::Approve);
    }
    let at = match choices
        .iter()
        .position(|choice| Some(*choice) == open.highlight)
    {
        Some(at) => motion.apply(at, choices.len(), 0),
        None if motion == Move::Up => choices.len() - 1,
        None => 0,
    };
    open.highlight = choices.get(at).copied();
}

/// These keys act on the reader's rows, also when they are pressed on the card.
fn moves_to_reader(action: Action) -> bool {
    use Action::{CopyLines, NextSection, Outline, PreviousSection, Raw, Select, Wrap};
    [
        Outline,
        NextSection,
        PreviousSection,
        Select,
        CopyLines,
        Raw,
        Wrap,
    ]
    .contains(&action)
}
