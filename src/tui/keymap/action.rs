//! What a key can mean, and the keys that each meaning has unless they are changed.

use super::Key;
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
    Code,
    NextFile,
    PreviousFile,
    MoreContext,
    LessContext,
    SideBySide,
    Viewed,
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
    Quit,
}

const fn letter(character: char) -> Key {
    Key::Plain(KeyCode::Char(character))
}

/// An action's first key is the one that the screen names.
pub const DEFAULT_KEYS: &[(Action, &[Key])] = &[
    (Action::Move(Move::Up), &[Key::Plain(KeyCode::Up)]),
    (Action::Move(Move::Down), &[Key::Plain(KeyCode::Down)]),
    (Action::Move(Move::PageUp), &[Key::Plain(KeyCode::PageUp)]),
    (
        Action::Move(Move::PageDown),
        &[Key::Plain(KeyCode::PageDown)],
    ),
    (Action::Move(Move::Top), &[Key::Plain(KeyCode::Home)]),
    (Action::Move(Move::Bottom), &[Key::Plain(KeyCode::End)]),
    (Action::PagerMove(Move::Up), &[letter('k')]),
    (Action::PagerMove(Move::Down), &[letter('j')]),
    (
        Action::PagerMove(Move::PageUp),
        &[letter('b'), Key::Ctrl('b'), Key::Ctrl('u')],
    ),
    (
        Action::PagerMove(Move::PageDown),
        &[letter(' '), Key::Ctrl('f'), Key::Ctrl('d')],
    ),
    (Action::PagerMove(Move::Top), &[letter('g')]),
    (Action::PagerMove(Move::Bottom), &[letter('G')]),
    (Action::Highlight(Choice::Approve), &[letter('1')]),
    (Action::Highlight(Choice::Revise), &[letter('2')]),
    (Action::Highlight(Choice::Decline), &[letter('3')]),
    (Action::Highlight(Choice::Cancel), &[letter('4')]),
    (Action::Accept, &[Key::Plain(KeyCode::Enter)]),
    (Action::Record, &[Key::Plain(KeyCode::Enter)]),
    (Action::NewLine, &[Key::Plain(KeyCode::Enter)]),
    (Action::Back, &[Key::Plain(KeyCode::Esc)]),
    (
        Action::SwitchPane,
        &[Key::Plain(KeyCode::Tab), Key::Plain(KeyCode::BackTab)],
    ),
    (Action::Search, &[letter('/')]),
    (Action::NextMatch, &[letter('n')]),
    (Action::PreviousMatch, &[letter('N')]),
    (Action::Outline, &[letter('o')]),
    (Action::Documents, &[letter('f')]),
    (Action::Raw, &[letter('v')]),
    (Action::NextSection, &[letter(']')]),
    (Action::PreviousSection, &[letter('[')]),
    (Action::Wrap, &[letter('w')]),
    (Action::SlideLeft, &[Key::Plain(KeyCode::Left)]),
    (Action::SlideRight, &[Key::Plain(KeyCode::Right)]),
    (Action::Select, &[letter('V')]),
    (Action::CopyLines, &[letter('Y')]),
    (Action::Trace, &[letter('t')]),
    (Action::Code, &[letter('z')]),
    (Action::NextFile, &[letter('}')]),
    (Action::PreviousFile, &[letter('{')]),
    (Action::MoreContext, &[letter('>')]),
    (Action::LessContext, &[letter('<')]),
    (Action::SideBySide, &[letter('|')]),
    (Action::Viewed, &[letter('X')]),
    (Action::PickBase, &[letter('B')]),
    (Action::Editor, &[letter('e')]),
    (Action::Changes, &[letter('d')]),
    (Action::Details, &[letter('i')]),
    (Action::Deviations, &[letter('x')]),
    (
        Action::DeviationsFromConfirmation,
        &[Key::Plain(KeyCode::Tab)],
    ),
    (Action::PassOnReasons, &[letter('a')]),
    (Action::History, &[letter('h')]),
    (Action::Log, &[Key::Plain(KeyCode::Tab)]),
    (Action::AllProjects, &[letter('A')]),
    (Action::NextWaiting, &[letter('.')]),
    (Action::NextCopy, &[letter('W')]),
    (Action::NoteHere, &[letter('c')]),
    (Action::NoteGeneral, &[letter('C')]),
    (Action::NoteFile, &[letter('F')]),
    (Action::Suggest, &[letter('s')]),
    (Action::Notes, &[letter('l')]),
    (Action::Resolve, &[letter('+')]),
    (Action::Keep, &[letter('-')]),
    (Action::Withdraw, &[letter('D')]),
    (Action::ToPassage, &[letter('p')]),
    (Action::SendNotes, &[letter('S')]),
    (Action::TakeUp, &[letter('r')]),
    (Action::Copy, &[letter('y')]),
    (Action::Message, &[letter('m')]),
    (Action::KeepLesson, &[letter('K')]),
    (Action::Lessons, &[letter('L')]),
    (Action::Vote(Vote::Helpful), &[letter('+')]),
    (Action::Vote(Vote::Harmful), &[letter('-')]),
    (Action::Send, &[Key::Ctrl('s'), Key::Ctrl('d')]),
    // The second is the German "ja".
    (Action::PassNotesOn, &[letter('y'), letter('j')]),
    (Action::Yes, &[letter('y'), letter('j')]),
    (Action::No, &[letter('n')]),
    (Action::KeepNotes, &[letter('n')]),
    (Action::Help, &[letter('?')]),
    (Action::Quit, &[letter('q')]),
];
