//! What a key can mean, and the keys that each meaning has unless they are changed.

use super::Key::{self, Ctrl, Plain};
use crate::{playbook::Vote, present::card::Choice};
use crossterm::event::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    PageUp,
    PageDown,
    Top,
    Bottom,
}

impl Move {
    /// The new position among `count` things, of which `page` are on screen.
    pub fn apply(self, at: usize, count: usize, page: usize) -> usize {
        let step = page.saturating_sub(2).max(1);
        let target = match self {
            Move::Up => at.saturating_sub(1),
            Move::Down => at.saturating_add(1),
            Move::PageUp => at.saturating_sub(step),
            Move::PageDown => at.saturating_add(step),
            Move::Top => 0,
            Move::Bottom => count,
        };
        target.min(count.saturating_sub(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Moves by the arrows and their neighbours, which work wherever there is something to move.
    Move(Move),
    /// Moves by a pager's letters, which work only where no text is typed.
    PagerMove(Move),
    Highlight(Choice),
    /// Opens or chooses what is selected.
    Accept,
    /// Submits the confirmation. It has to stay on Enter: the guard against a paste of several
    /// lines looks for line ends.
    Record,
    /// Starts a new line. The text field does that itself, and knows the key as Enter.
    NewLine,
    Back,
    SwitchPane,
    Search,
    NextMatch,
    PreviousMatch,
    Outline,
    Documents,
    Raw,
    /// The next heading, or the next hunk.
    NextSection,
    PreviousSection,
    /// Switches between wrapping long lines of code and sliding them.
    Wrap,
    SlideLeft,
    SlideRight,
    Select,
    CopyLines,
    Trace,
    Checks,
    RunChecks,
    Code,
    NextFile,
    PreviousFile,
    MoreContext,
    LessContext,
    SideBySide,
    Viewed,
    NextUnviewed,
    PickScope,
    PickBase,
    Editor,
    Changes,
    Details,
    /// The QA report's section on deviations.
    Deviations,
    /// Opens that section from the confirmation, where letters are text.
    DeviationsFromConfirmation,
    /// Turns AGDF's reasons into a note for the agent.
    PassOnReasons,
    /// The history of the open run.
    History,
    /// The history of all runs.
    Log,
    AllProjects,
    NextWaiting,
    NextCopy,
    NoteHere,
    NoteGeneral,
    NoteFile,
    /// A wording in place of the passage.
    Suggest,
    /// Sends a question at once, and decides nothing.
    Ask,
    Reply,
    AgentsMessage,
    AgentsQuestions,
    Notes,
    Resolve,
    /// Leaves a note open, or opens it again.
    Keep,
    Withdraw,
    ToPassage,
    /// Sends the drafts without a decision.
    SendNotes,
    Yes,
    No,
    TakeUp,
    Copy,
    Message,
    KeepLesson,
    Lessons,
    Vote(Vote),
    Send,
    PassNotesOn,
    KeepNotes,
    Help,
    Actions,
    Quit,
}

impl Action {
    /// Returns the action that the settings call `name`.
    pub fn named(name: &str) -> Option<Action> {
        let mut actions = ACTIONS.iter().map(|(_, action, _)| *action);
        actions.find(|action| action.name() == Some(name))
    }

    pub fn name(self) -> Option<&'static str> {
        let (name, ..) = ACTIONS.iter().find(|(_, action, _)| *action == self)?;
        (!name.is_empty()).then_some(name)
    }
}

const fn letter(character: char) -> Key {
    Plain(KeyCode::Char(character))
}

/// Each action with its name in the settings and its usual keys, the first of which the screen names.
/// An action without a name cannot be bound anew.
pub const ACTIONS: &[(&str, Action, &[Key])] = &[
    ("", Action::Move(Move::Up), &[Plain(KeyCode::Up)]),
    ("", Action::Move(Move::Down), &[Plain(KeyCode::Down)]),
    ("", Action::Move(Move::PageUp), &[Plain(KeyCode::PageUp)]),
    (
        "",
        Action::Move(Move::PageDown),
        &[Plain(KeyCode::PageDown)],
    ),
    ("", Action::Move(Move::Top), &[Plain(KeyCode::Home)]),
    ("", Action::Move(Move::Bottom), &[Plain(KeyCode::End)]),
    ("up", Action::PagerMove(Move::Up), &[letter('k')]),
    ("down", Action::PagerMove(Move::Down), &[letter('j')]),
    (
        "page_up",
        Action::PagerMove(Move::PageUp),
        &[letter('b'), Ctrl('b'), Ctrl('u')],
    ),
    (
        "page_down",
        Action::PagerMove(Move::PageDown),
        &[letter(' '), Ctrl('f'), Ctrl('d')],
    ),
    ("top", Action::PagerMove(Move::Top), &[letter('g')]),
    ("bottom", Action::PagerMove(Move::Bottom), &[letter('G')]),
    (
        "approve",
        Action::Highlight(Choice::Approve),
        &[letter('1')],
    ),
    ("revise", Action::Highlight(Choice::Revise), &[letter('2')]),
    (
        "decline",
        Action::Highlight(Choice::Decline),
        &[letter('3')],
    ),
    ("cancel", Action::Highlight(Choice::Cancel), &[letter('4')]),
    ("open", Action::Accept, &[Plain(KeyCode::Enter)]),
    ("", Action::Record, &[Plain(KeyCode::Enter)]),
    ("", Action::NewLine, &[Plain(KeyCode::Enter)]),
    ("back", Action::Back, &[Plain(KeyCode::Esc)]),
    (
        "switch_pane",
        Action::SwitchPane,
        &[Plain(KeyCode::Tab), Plain(KeyCode::BackTab)],
    ),
    ("search", Action::Search, &[letter('/')]),
    ("next_match", Action::NextMatch, &[letter('n')]),
    ("previous_match", Action::PreviousMatch, &[letter('N')]),
    ("outline", Action::Outline, &[letter('o')]),
    ("documents", Action::Documents, &[letter('f')]),
    ("raw", Action::Raw, &[letter('v')]),
    ("next_section", Action::NextSection, &[letter(']')]),
    ("previous_section", Action::PreviousSection, &[letter('[')]),
    ("wrap", Action::Wrap, &[letter('w')]),
    ("left", Action::SlideLeft, &[Plain(KeyCode::Left)]),
    ("right", Action::SlideRight, &[Plain(KeyCode::Right)]),
    ("select", Action::Select, &[letter('V')]),
    ("copy_lines", Action::CopyLines, &[letter('Y')]),
    ("trace", Action::Trace, &[letter('t')]),
    ("checks", Action::Checks, &[letter('T')]),
    ("run_checks", Action::RunChecks, &[letter('!')]),
    ("code", Action::Code, &[letter('z')]),
    ("next_file", Action::NextFile, &[letter('}')]),
    ("previous_file", Action::PreviousFile, &[letter('{')]),
    ("more_context", Action::MoreContext, &[letter('>')]),
    ("less_context", Action::LessContext, &[letter('<')]),
    ("side_by_side", Action::SideBySide, &[letter('|')]),
    ("viewed", Action::Viewed, &[letter('X')]),
    ("next_unviewed", Action::NextUnviewed, &[letter('u')]),
    ("scope", Action::PickScope, &[letter('Z')]),
    ("base", Action::PickBase, &[letter('B')]),
    ("editor", Action::Editor, &[letter('e')]),
    ("changes", Action::Changes, &[letter('d')]),
    ("details", Action::Details, &[letter('i')]),
    ("deviations", Action::Deviations, &[letter('x')]),
    (
        "",
        Action::DeviationsFromConfirmation,
        &[Plain(KeyCode::Tab)],
    ),
    ("pass_on_reasons", Action::PassOnReasons, &[letter('a')]),
    ("history", Action::History, &[letter('h')]),
    ("all_history", Action::Log, &[Plain(KeyCode::Tab)]),
    ("all_projects", Action::AllProjects, &[letter('A')]),
    ("next_waiting", Action::NextWaiting, &[letter('.')]),
    ("next_copy", Action::NextCopy, &[letter('W')]),
    ("note", Action::NoteHere, &[letter('c')]),
    ("general_note", Action::NoteGeneral, &[letter('C')]),
    ("file_note", Action::NoteFile, &[letter('F')]),
    ("suggest", Action::Suggest, &[letter('s')]),
    ("question", Action::Ask, &[letter('Q')]),
    ("reply", Action::Reply, &[letter('R')]),
    ("agents_message", Action::AgentsMessage, &[letter('M')]),
    ("agents_questions", Action::AgentsQuestions, &[letter('O')]),
    ("notes", Action::Notes, &[letter('l')]),
    ("resolve", Action::Resolve, &[letter('+')]),
    ("keep_open", Action::Keep, &[letter('-')]),
    ("withdraw", Action::Withdraw, &[letter('D')]),
    ("passage", Action::ToPassage, &[letter('p')]),
    ("send_notes", Action::SendNotes, &[letter('S')]),
    ("take_up", Action::TakeUp, &[letter('r')]),
    ("copy_message", Action::Copy, &[letter('y')]),
    ("message", Action::Message, &[letter('m')]),
    ("keep_lesson", Action::KeepLesson, &[letter('K')]),
    ("lessons", Action::Lessons, &[letter('L')]),
    ("", Action::Vote(Vote::Helpful), &[letter('+')]),
    ("", Action::Vote(Vote::Harmful), &[letter('-')]),
    ("send", Action::Send, &[Ctrl('s'), Ctrl('d')]),
    // The second key is the German "ja".
    ("", Action::PassNotesOn, &[letter('y'), letter('j')]),
    ("", Action::Yes, &[letter('y'), letter('j')]),
    ("", Action::No, &[letter('n')]),
    ("", Action::KeepNotes, &[letter('n')]),
    ("help", Action::Help, &[letter('?')]),
    ("actions", Action::Actions, &[letter(':')]),
    ("quit", Action::Quit, &[letter('q')]),
];
