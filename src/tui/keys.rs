//! Which key means what. The key bar, the help and the dispatch all read these lists.

use crate::{playbook::Vote, present::card::Choice};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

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
pub enum Intent {
    Move(Move),
    Highlight(Choice),
    Enter,
    Back,
    SwitchPane,
    Search,
    NextMatch,
    PreviousMatch,
    Outline,
    Documents,
    Raw,
    Editor,
    Changes,
    Details,
    History,
    NoteHere,
    NoteGeneral,
    Notes,
    TakeUp,
    Copy,
    Message,
    KeepLesson,
    Lessons,
    Vote(Vote),
    Send,
    Yes,
    No,
    Help,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Ctrl(char),
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        match event.code {
            _ if event.modifiers.contains(KeyModifiers::ALT) => Key::Plain(KeyCode::Null),
            KeyCode::Char(c) if event.modifiers.contains(KeyModifiers::CONTROL) => Key::Ctrl(c),
            code => Key::Plain(code),
        }
    }
}

pub struct Binding {
    /// How the keys are written on screen.
    pub shown: &'static str,
    pub label: &'static str,
    pub keys: &'static [(Key, Intent)],
}

pub fn intent(bindings: &[&[Binding]], key: Key) -> Option<Intent> {
    bindings
        .iter()
        .copied()
        .flatten()
        .flat_map(|binding| binding.keys)
        .find(|(bound, _)| *bound == key)
        .map(|(_, intent)| *intent)
}

const fn key(c: char) -> Key {
    Key::Plain(KeyCode::Char(c))
}

const fn bind(shown: &'static str, label: &'static str, keys: &'static [(Key, Intent)]) -> Binding {
    Binding { shown, label, keys }
}

const UP: (Key, Intent) = (Key::Plain(KeyCode::Up), Intent::Move(Move::Up));
const DOWN: (Key, Intent) = (Key::Plain(KeyCode::Down), Intent::Move(Move::Down));
const PAGE_UP: (Key, Intent) = (Key::Plain(KeyCode::PageUp), Intent::Move(Move::PageUp));
const PAGE_DOWN: (Key, Intent) = (Key::Plain(KeyCode::PageDown), Intent::Move(Move::PageDown));
const HOME: (Key, Intent) = (Key::Plain(KeyCode::Home), Intent::Move(Move::Top));
const END: (Key, Intent) = (Key::Plain(KeyCode::End), Intent::Move(Move::Bottom));
/// For places where letters are typed.
const ARROWS: &[(Key, Intent)] = &[UP, DOWN, PAGE_UP, PAGE_DOWN, HOME, END];
const LINES: &[(Key, Intent)] = &[UP, DOWN, (key('k'), UP.1), (key('j'), DOWN.1)];
const PAGES: &[(Key, Intent)] = &[
    PAGE_UP,
    PAGE_DOWN,
    (key('b'), PAGE_UP.1),
    (key(' '), PAGE_DOWN.1),
    (Key::Ctrl('b'), PAGE_UP.1),
    (Key::Ctrl('f'), PAGE_DOWN.1),
    (Key::Ctrl('u'), PAGE_UP.1),
    (Key::Ctrl('d'), PAGE_DOWN.1),
];
const ENDS: &[(Key, Intent)] = &[HOME, END, (key('g'), HOME.1), (key('G'), END.1)];
const ENTER: &[(Key, Intent)] = &[(Key::Plain(KeyCode::Enter), Intent::Enter)];
const ESCAPE: &[(Key, Intent)] = &[(Key::Plain(KeyCode::Esc), Intent::Back)];
const TAB: &[(Key, Intent)] = &[
    (Key::Plain(KeyCode::Tab), Intent::SwitchPane),
    (Key::Plain(KeyCode::BackTab), Intent::SwitchPane),
];
const SEND: &[(Key, Intent)] = &[
    (Key::Ctrl('s'), Intent::Send),
    (Key::Ctrl('d'), Intent::Send),
];
const DONE: &[(Key, Intent)] = &[SEND[0], SEND[1], ESCAPE[0]];
const DIGITS: &[(Key, Intent)] = &[
    (key('1'), Intent::Highlight(Choice::Approve)),
    (key('2'), Intent::Highlight(Choice::Revise)),
    (key('3'), Intent::Highlight(Choice::Decline)),
    (key('4'), Intent::Highlight(Choice::Cancel)),
];

pub const ALWAYS: &[Binding] = &[
    bind("?", "key-help", &[(key('?'), Intent::Help)]),
    bind("q", "key-quit", &[(key('q'), Intent::Quit)]),
];

pub const INBOX: &[Binding] = &[
    bind("↑↓", "key-move", ARROWS),
    bind("Enter", "key-open", ENTER),
    bind("/", "key-filter", &[(key('/'), Intent::Search)]),
    bind(
        "Tab",
        "key-history",
        &[(Key::Plain(KeyCode::Tab), Intent::History)],
    ),
];

pub const FILTER: &[Binding] = &[
    bind("↑↓", "key-move", ARROWS),
    bind("Enter", "key-open", ENTER),
    bind("Esc", "key-clear", ESCAPE),
];

/// Offered only while they apply, ahead of the others.
pub const TAKE_UP: &[Binding] = &[bind("r", "key-take-up", &[(key('r'), Intent::TakeUp)])];
pub const RECHECK: &[Binding] = &[bind("r", "key-recheck", &[(key('r'), Intent::TakeUp)])];
pub const CHANGES: &[Binding] = &[bind("d", "key-changes", &[(key('d'), Intent::Changes)])];
pub const COPY: &[Binding] = &[bind("y", "key-copy", &[(key('y'), Intent::Copy)])];
pub const KEEP_LESSON: &[Binding] = &[bind(
    "K",
    "key-keep-lesson",
    &[(key('K'), Intent::KeepLesson)],
)];
pub const LESSONS: &[Binding] = &[bind("L", "key-lessons", &[(key('L'), Intent::Lessons)])];
pub const OPTIONS: &[Binding] = &[
    bind("1-4", "key-highlight", DIGITS),
    bind("Enter", "key-choose", ENTER),
];

pub const CARD: &[Binding] = &[
    bind("Tab", "key-read", TAB),
    bind("Esc", "key-inbox", ESCAPE),
];

pub const READER: &[Binding] = &[
    bind("Tab", "key-card", TAB),
    bind("c", "key-note", &[(key('c'), Intent::NoteHere)]),
    bind("/", "key-search", &[(key('/'), Intent::Search)]),
    bind("o", "key-outline", &[(key('o'), Intent::Outline)]),
];

pub const RUN: &[Binding] = &[
    bind("f", "key-documents", &[(key('f'), Intent::Documents)]),
    bind("i", "key-details", &[(key('i'), Intent::Details)]),
    bind("h", "key-history", &[(key('h'), Intent::History)]),
    bind("C", "key-note-general", &[(key('C'), Intent::NoteGeneral)]),
    bind("l", "key-notes", &[(key('l'), Intent::Notes)]),
    bind("v", "key-raw", &[(key('v'), Intent::Raw)]),
    bind("e", "key-editor", &[(key('e'), Intent::Editor)]),
    bind("m", "key-message", &[(key('m'), Intent::Message)]),
];

/// In the help, but not worth a place in the key bar.
pub const MOTION: &[Binding] = &[
    bind("↑↓ k j", "key-move", LINES),
    bind("PgUp PgDn", "key-page", PAGES),
    bind("g G", "key-ends", ENDS),
];
pub const READER_MORE: &[Binding] = &[
    bind(
        "n N",
        "key-matches",
        &[
            (key('n'), Intent::NextMatch),
            (key('N'), Intent::PreviousMatch),
        ],
    ),
    bind("Enter", "key-follow", ENTER),
    bind("Esc", "key-back", ESCAPE),
];

pub const CONFIRM: &[Binding] = &[
    bind("Enter", "key-record", ENTER),
    bind("Esc", "key-back", ESCAPE),
];
pub const SCROLL: &[Binding] = &[bind("↑↓", "key-scroll", ARROWS)];
pub const SEND_BACK: &[Binding] = &[
    bind("Ctrl-S", "key-send", SEND),
    bind("Enter", "key-new-line", &[]),
    bind("Esc", "key-keep-draft", ESCAPE),
];
pub const NOTE: &[Binding] = &[
    bind("Ctrl-S Esc", "key-done", DONE),
    bind("Enter", "key-new-line", &[]),
];
pub const PASS_NOTES: &[Binding] = &[
    bind(
        "y",
        "key-pass-on",
        &[(key('y'), Intent::Yes), (key('j'), Intent::Yes)],
    ),
    bind("n", "key-keep-notes", &[(key('n'), Intent::No)]),
    bind("Esc", "key-back", ESCAPE),
];
pub const PICK: &[Binding] = &[
    bind("↑↓", "key-move", LINES),
    bind("Enter", "key-open", ENTER),
    bind("Esc", "key-back", ESCAPE),
];
pub const VOTE: &[Binding] = &[
    bind("↑↓", "key-move", LINES),
    bind(
        "+",
        "key-helpful",
        &[(key('+'), Intent::Vote(Vote::Helpful))],
    ),
    bind(
        "-",
        "key-harmful",
        &[(key('-'), Intent::Vote(Vote::Harmful))],
    ),
    bind("Esc", "key-back", ESCAPE),
];
pub const PAGE: &[Binding] = &[bind(
    "Esc",
    "key-back",
    &[
        (Key::Plain(KeyCode::Esc), Intent::Back),
        (key('?'), Intent::Back),
    ],
)];
pub const SEARCH: &[Binding] = &[
    bind("Enter", "key-search", ENTER),
    bind("Esc", "key-back", ESCAPE),
];
pub const WAIT: &[Binding] = &[bind("Esc", "key-back", ESCAPE)];
