//! Which actions apply where, and what the key bar and the help call them. No key is named here.

use super::{
    Action,
    Move::{Bottom, Down, PageDown, PageUp, Top, Up},
};
use crate::{playbook::Vote, present::card::Choice};

/// One entry of the key bar or the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The id of the message that says what the keys do.
    pub label: &'static str,
    /// The actions whose keys stand in front of the label.
    pub named: &'static [Action],
    /// Actions that go without saying.
    implied: &'static [Action],
}

impl Hint {
    const fn new(label: &'static str, named: &'static [Action]) -> Hint {
        Hint {
            label,
            named,
            implied: &[],
        }
    }

    const fn implying(self, implied: &'static [Action]) -> Hint {
        Hint { implied, ..self }
    }

    pub fn actions(self) -> impl Iterator<Item = Action> {
        self.named.iter().chain(self.implied).copied()
    }
}

/// The condition under which a hint has a place in the key bar. Its keys work either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Always,
    Never,
    /// The hint stands at the right end, where it never has to give way.
    Pinned,
    OnCard,
    OnConsoleCard,
    /// The card is that of `ask`.
    OnOnlyCard,
    InReader,
    IfAsking,
    IfInterrupted,
    IfChangedWhileOpen,
    /// The key calls up another page, which has something to show.
    IfWorthCalling,
    /// The page in the reader names the action among its hints.
    IfPageOffers,
    IfJustDecided,
    IfAnotherWaits,
    IfEqualCopies,
    IfOutsideProject,
    IfJustSentNotes,
    IfHeldByAgdf,
    IfLessons,
    IfSendable,
    /// The cursor is on a note that has been sent.
    IfOnNote,
    /// The cursor is on a note that can still be edited.
    IfOnOwnNote,
    IfOnAnsweredNote,
    IfAgentWaits,
    IfQuestions,
    IfDeviations,
    IfReasons,
    IfScrolling,
    IfHunks,
    IfCode,
    IfSliding,
    IfSelecting,
    IfSearching,
    IfFollowable,
    IfOnHiddenLines,
    IfTasks,
    /// The reader shows a file, and no page of gatecard's own.
    IfFile,
    /// The reader has the keys, and a page with headings that is not the code.
    IfOutline,
}

/// A part of the console in which each key has one meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Inbox,
    Filter,
    /// The card and the reader.
    Run,
    /// A dialog that is only read.
    Text,
    Message,
    Pick,
    /// The list of changed files.
    Files,
    /// A list while its filter is typed.
    Find,
    Lessons,
    Search,
    Note,
    SendBack,
    Sure,
    PassNotes,
    Preparing,
    Confirm,
    Writing,
}

impl Scope {
    pub const ALL: [Scope; 17] = [
        Scope::Inbox,
        Scope::Filter,
        Scope::Run,
        Scope::Text,
        Scope::Message,
        Scope::Pick,
        Scope::Files,
        Scope::Find,
        Scope::Lessons,
        Scope::Search,
        Scope::Note,
        Scope::SendBack,
        Scope::Sure,
        Scope::PassNotes,
        Scope::Preparing,
        Scope::Confirm,
        Scope::Writing,
    ];

    pub fn actions(self) -> Vec<Action> {
        self.hints()
            .iter()
            .flat_map(|(hint, _)| hint.actions())
            .collect()
    }

    pub fn takes_text(self) -> bool {
        matches!(
            self,
            Scope::Filter
                | Scope::Find
                | Scope::Search
                | Scope::Note
                | Scope::SendBack
                | Scope::Confirm
        )
    }

    /// The most needed first: a narrow key bar drops the last ones.
    pub fn hints(self) -> &'static [(Hint, Shown)] {
        match self {
            Scope::Inbox => &[
                (ALL_PROJECTS, Shown::IfOutsideProject),
                (MOVE_BY_ARROWS, Shown::Always),
                (LINES, Shown::Never),
                (ENDS, Shown::Never),
                (OPEN, Shown::Always),
                (FILTER, Shown::Always),
                (LOG, Shown::Always),
                (BACK, Shown::Never),
                (HELP, Shown::Pinned),
                (QUIT, Shown::Pinned),
            ],
            Scope::Filter => &[
                (MOVE_BY_ARROWS, Shown::Always),
                (OPEN, Shown::Always),
                (CLEAR_FILTER, Shown::Always),
            ],
            Scope::Run => RUN,
            Scope::Text => &[
                (CLOSE, Shown::Always),
                (SCROLL, Shown::IfScrolling),
                (LINES, Shown::Never),
                (PAGES, Shown::Never),
                (ENDS, Shown::Never),
                (QUIT, Shown::Never),
            ],
            Scope::Message => &[
                (COPY, Shown::Always),
                (CLOSE, Shown::Always),
                (SCROLL, Shown::IfScrolling),
                (LINES, Shown::Never),
                (PAGES, Shown::Never),
                (ENDS, Shown::Never),
                (QUIT, Shown::Never),
            ],
            Scope::Pick => &[
                (MOVE_IN_LIST, Shown::Always),
                (OPEN, Shown::Always),
                (BACK, Shown::Always),
                (PAGES, Shown::Never),
                (ENDS, Shown::Never),
                (QUIT, Shown::Never),
            ],
            Scope::Files => &[
                (MOVE_IN_LIST, Shown::Always),
                (OPEN_OR_FOLD, Shown::Always),
                (FILTER, Shown::Always),
                (GROUP, Shown::IfTasks),
                (BACK, Shown::Always),
                (PAGES, Shown::Never),
                (ENDS, Shown::Never),
                (QUIT, Shown::Never),
            ],
            Scope::Find => &[
                (MOVE_BY_ARROWS, Shown::Always),
                (CHOOSE, Shown::Always),
                (BACK, Shown::Always),
            ],
            Scope::Lessons => &[
                (MOVE_IN_LIST, Shown::Always),
                (HELPFUL, Shown::Always),
                (HARMFUL, Shown::Always),
                (BACK, Shown::Always),
            ],
            Scope::Search => &[(START_SEARCH, Shown::Always), (BACK, Shown::Always)],
            Scope::Note => &[(DONE, Shown::Always), (NEW_LINE, Shown::Always)],
            Scope::SendBack => &[
                (SEND, Shown::Always),
                (NEW_LINE, Shown::Always),
                (KEEP_DRAFT, Shown::Always),
            ],
            Scope::PassNotes => &[
                (PASS_NOTES_ON, Shown::Always),
                (KEEP_NOTES, Shown::Always),
                (BACK, Shown::Always),
            ],
            Scope::Sure => &[(YES, Shown::Always), (NO, Shown::Always)],
            Scope::Preparing => &[(BACK, Shown::Always)],
            Scope::Confirm => &[
                (RECORD, Shown::Always),
                (BACK, Shown::Always),
                (DEVIATIONS_FROM_CONFIRMATION, Shown::IfDeviations),
                (SCROLL, Shown::IfScrolling),
            ],
            Scope::Writing => &[(QUIT, Shown::Never)],
        }
    }
}

const RUN: &[(Hint, Shown)] = &[
    (UNFOLD, Shown::IfOnHiddenLines),
    (RESOLVE, Shown::IfOnNote),
    (KEEP, Shown::IfOnNote),
    (REPLY, Shown::IfOnAnsweredNote),
    (EDIT, Shown::IfOnOwnNote),
    (WITHDRAW, Shown::IfOnOwnNote),
    (TO_PASSAGE, Shown::IfPageOffers),
    (SEND_NOTES, Shown::IfSendable),
    (TAKE_UP, Shown::IfChangedWhileOpen),
    (CHANGES, Shown::IfWorthCalling),
    (NEXT_WAITING, Shown::IfAnotherWaits),
    (COPY, Shown::IfJustDecided),
    (KEEP_LESSON, Shown::IfJustSentNotes),
    (REPEAT, Shown::IfInterrupted),
    (QUESTIONS, Shown::IfQuestions),
    (PASS_ON_REASONS, Shown::IfReasons),
    (HIGHLIGHT, Shown::IfAsking),
    (CHOOSE, Shown::IfAsking),
    (CODE, Shown::IfWorthCalling),
    (RUN_CHECKS, Shown::IfPageOffers),
    (TO_READER, Shown::OnCard),
    (NEXT_COPY, Shown::IfEqualCopies),
    (TO_INBOX, Shown::OnConsoleCard),
    (LEAVE, Shown::OnOnlyCard),
    (TO_CARD, Shown::InReader),
    (NOTE_HERE, Shown::IfPageOffers),
    (ASK, Shown::IfAgentWaits),
    (VIEWED, Shown::IfPageOffers),
    (FILE_LIST, Shown::IfPageOffers),
    (PICK_SCOPE, Shown::IfPageOffers),
    (UNVIEWED, Shown::IfPageOffers),
    (FILES, Shown::IfPageOffers),
    (NOTES, Shown::IfWorthCalling),
    (KEEP_LESSON, Shown::IfPageOffers),
    (AGENT, Shown::IfWorthCalling),
    (COPY_LINES, Shown::IfSelecting),
    (MATCHES, Shown::IfSearching),
    (SLIDE, Shown::IfSliding),
    (HUNKS, Shown::IfHunks),
    (CONTEXT, Shown::IfPageOffers),
    (SIDE_BY_SIDE, Shown::IfPageOffers),
    (PICK_BASE, Shown::IfPageOffers),
    (FOLLOW, Shown::IfFollowable),
    (SEARCH, Shown::InReader),
    (OUTLINE, Shown::IfOutline),
    (RECHECK, Shown::IfHeldByAgdf),
    (DEVIATIONS, Shown::IfDeviations),
    (LESSONS, Shown::IfLessons),
    (CHECKS, Shown::IfWorthCalling),
    (TRACE, Shown::IfWorthCalling),
    (WRAP, Shown::IfCode),
    (SUGGEST, Shown::IfPageOffers),
    (DOCUMENTS, Shown::Always),
    (DETAILS, Shown::Always),
    (HISTORY, Shown::Always),
    (NOTE_GENERAL, Shown::Always),
    (RAW, Shown::IfFile),
    (EDITOR, Shown::Always),
    (MESSAGE, Shown::Always),
    (LINES, Shown::Never),
    (PAGES, Shown::Never),
    (ENDS, Shown::Never),
    (SELECT, Shown::Never),
    (NOTE_FILE, Shown::Never),
    (BACK, Shown::Never),
    (ACTIONS, Shown::Pinned),
    (HELP, Shown::Pinned),
    (QUIT, Shown::Pinned),
];

/// A heading of the help, with the hints of `scope` that stand under it.
pub struct Topic {
    pub title: &'static str,
    pub scope: Scope,
    pub hints: &'static [Hint],
}

pub const TOPICS: &[Topic] = &[
    Topic {
        title: "help-card",
        scope: Scope::Run,
        hints: &[
            HIGHLIGHT,
            CHOOSE,
            TO_READER,
            TO_INBOX,
            NEXT_WAITING,
            NEXT_COPY,
            TAKE_UP,
            COPY,
            LESSONS,
            DEVIATIONS,
            PASS_ON_REASONS,
        ],
    },
    Topic {
        title: "help-reader",
        scope: Scope::Run,
        hints: &[
            LINES, PAGES, ENDS, TO_CARD, SEARCH, OUTLINE, MATCHES, HUNKS, FOLLOW, BACK, SELECT,
            COPY_LINES, WRAP, SLIDE,
        ],
    },
    Topic {
        title: "page-notes",
        scope: Scope::Run,
        hints: &[
            NOTE_HERE,
            ASK,
            REPLY,
            QUESTIONS,
            SUGGEST,
            NOTE_FILE,
            NOTE_GENERAL,
            NOTES,
            SEND_NOTES,
            RESOLVE,
            KEEP,
            EDIT,
            WITHDRAW,
            TO_PASSAGE,
            KEEP_LESSON,
        ],
    },
    Topic {
        title: "page-code",
        scope: Scope::Run,
        hints: &[
            CODE,
            PICK_SCOPE,
            FILE_LIST,
            FILES,
            VIEWED,
            UNVIEWED,
            CONTEXT,
            SIDE_BY_SIDE,
            PICK_BASE,
        ],
    },
    Topic {
        title: "help-run",
        scope: Scope::Run,
        hints: &[
            CHANGES, AGENT, TRACE, CHECKS, RUN_CHECKS, DOCUMENTS, DETAILS, HISTORY, RAW, EDITOR,
            MESSAGE, ACTIONS, HELP, QUIT,
        ],
    },
    Topic {
        title: "inbox-title",
        scope: Scope::Inbox,
        hints: &[LINES, OPEN, FILTER, LOG, ALL_PROJECTS],
    },
];

// Moving.
const UP_DOWN: &[Action] = &[Action::Move(Up), Action::Move(Down)];
const FURTHER: &[Action] = &[
    Action::Move(PageUp),
    Action::Move(PageDown),
    Action::Move(Top),
    Action::Move(Bottom),
];
const MOVE_BY_ARROWS: Hint = Hint::new("key-move", UP_DOWN).implying(FURTHER);
const SCROLL: Hint = Hint::new("key-scroll", UP_DOWN).implying(FURTHER);
const MOVE_IN_LIST: Hint =
    Hint::new("key-move", UP_DOWN).implying(&[Action::PagerMove(Up), Action::PagerMove(Down)]);
const LINES: Hint = Hint::new(
    "key-move",
    &[
        Action::Move(Up),
        Action::Move(Down),
        Action::PagerMove(Up),
        Action::PagerMove(Down),
    ],
);
const PAGES: Hint = Hint::new("key-page", &[Action::Move(PageUp), Action::Move(PageDown)])
    .implying(&[Action::PagerMove(PageUp), Action::PagerMove(PageDown)]);
const ENDS: Hint = Hint::new(
    "key-ends",
    &[Action::PagerMove(Top), Action::PagerMove(Bottom)],
)
.implying(&[Action::Move(Top), Action::Move(Bottom)]);

// In several scopes.
const ACTIONS: Hint = Hint::new("key-actions", &[Action::Actions]);
const HELP: Hint = Hint::new("key-help", &[Action::Help]);
const QUIT: Hint = Hint::new("key-quit", &[Action::Quit]);
const BACK: Hint = Hint::new("key-back", &[Action::Back]);
const OPEN: Hint = Hint::new("key-open", &[Action::Accept]);
const COPY: Hint = Hint::new("key-copy", &[Action::Copy]);

// The inbox.
const ALL_PROJECTS: Hint = Hint::new("key-all-projects", &[Action::AllProjects]);
const FILTER: Hint = Hint::new("key-filter", &[Action::Search]);
const CLEAR_FILTER: Hint = Hint::new("key-clear", &[Action::Back]);
const LOG: Hint = Hint::new("key-history", &[Action::Log]);

// The card.
const HIGHLIGHT: Hint = Hint::new(
    "key-highlight",
    &[
        Action::Highlight(Choice::Approve),
        Action::Highlight(Choice::Revise),
        Action::Highlight(Choice::Decline),
        Action::Highlight(Choice::Cancel),
    ],
);
const CHOOSE: Hint = Hint::new("key-choose", &[Action::Accept]);
const REPEAT: Hint = Hint::new("key-repeat", &[Action::Accept]);
const TO_READER: Hint = Hint::new("key-read", &[Action::SwitchPane]);
const TO_INBOX: Hint = Hint::new("key-inbox", &[Action::Back]);
const LEAVE: Hint = Hint::new("key-cancel", &[Action::Back]);
const NEXT_WAITING: Hint = Hint::new("key-next-waiting", &[Action::NextWaiting]);
const NEXT_COPY: Hint = Hint::new("key-next-copy", &[Action::NextCopy]);
const TAKE_UP: Hint = Hint::new("key-take-up", &[Action::TakeUp]);
const RECHECK: Hint = Hint::new("key-recheck", &[Action::TakeUp]);
const KEEP_LESSON: Hint = Hint::new("key-keep-lesson", &[Action::KeepLesson]);
const LESSONS: Hint = Hint::new("key-lessons", &[Action::Lessons]);
const DEVIATIONS: Hint = Hint::new("key-deviations", &[Action::Deviations]);
const PASS_ON_REASONS: Hint = Hint::new("key-reasons", &[Action::PassOnReasons]);

// The reader.
const TO_CARD: Hint = Hint::new("key-card", &[Action::SwitchPane]);
const NOTE_HERE: Hint = Hint::new("key-note", &[Action::NoteHere]);
const SEARCH: Hint = Hint::new("key-search", &[Action::Search]);
const OUTLINE: Hint = Hint::new("key-outline", &[Action::Outline]);
const MATCHES: Hint = Hint::new("key-matches", &[Action::NextMatch, Action::PreviousMatch]);
const FOLLOW: Hint = Hint::new("key-follow", &[Action::Accept]);
const HUNKS: Hint = Hint::new("key-hunks", &[Action::NextSection, Action::PreviousSection]);
const WRAP: Hint = Hint::new("key-wrap", &[Action::Wrap]);
const SLIDE: Hint = Hint::new("key-slide", &[Action::SlideLeft, Action::SlideRight]);
const SELECT: Hint = Hint::new("key-select", &[Action::Select]);
const COPY_LINES: Hint = Hint::new("key-copy-lines", &[Action::CopyLines]);

// Notes.
const ASK: Hint = Hint::new("key-ask", &[Action::Ask]);
const QUESTIONS: Hint = Hint::new("key-questions", &[Action::AgentsQuestions]);
const REPLY: Hint = Hint::new("key-reply", &[Action::Reply]);
const SUGGEST: Hint = Hint::new("key-suggest", &[Action::Suggest]);
const NOTE_FILE: Hint = Hint::new("key-note-file", &[Action::NoteFile]);
const SEND_NOTES: Hint = Hint::new("key-send-notes", &[Action::SendNotes]);
const RESOLVE: Hint = Hint::new("key-resolve", &[Action::Resolve]);
const KEEP: Hint = Hint::new("key-keep-open", &[Action::Keep]);
const EDIT: Hint = Hint::new("key-edit", &[Action::Accept]);
const WITHDRAW: Hint = Hint::new("key-withdraw", &[Action::Withdraw]);
const TO_PASSAGE: Hint = Hint::new("key-passage", &[Action::ToPassage]);

// The code.
const CODE: Hint = Hint::new("key-code", &[Action::Code]);
const FILES: Hint = Hint::new("key-files", &[Action::NextFile, Action::PreviousFile]);
const VIEWED: Hint = Hint::new("key-viewed", &[Action::Viewed]);
const FILE_LIST: Hint = Hint::new("key-file-list", &[Action::Outline]);
const UNVIEWED: Hint = Hint::new("key-unviewed", &[Action::NextUnviewed]);
const PICK_SCOPE: Hint = Hint::new("key-scope", &[Action::PickScope]);
const UNFOLD: Hint = Hint::new("key-unfold", &[Action::Accept]);
const CONTEXT: Hint = Hint::new("key-context", &[Action::MoreContext, Action::LessContext]);
const SIDE_BY_SIDE: Hint = Hint::new("key-side-by-side", &[Action::SideBySide]);
const PICK_BASE: Hint = Hint::new("key-base", &[Action::PickBase]);

// Both.
const AGENT: Hint = Hint::new("key-agent", &[Action::AgentsMessage]);
const TRACE: Hint = Hint::new("key-trace", &[Action::Trace]);
const CHECKS: Hint = Hint::new("key-checks", &[Action::Checks]);
const RUN_CHECKS: Hint = Hint::new("key-run-checks", &[Action::RunChecks]);
const CHANGES: Hint = Hint::new("key-changes", &[Action::Changes]);
const DOCUMENTS: Hint = Hint::new("key-documents", &[Action::Documents]);
const DETAILS: Hint = Hint::new("key-details", &[Action::Details]);
const HISTORY: Hint = Hint::new("key-history", &[Action::History]);
const NOTE_GENERAL: Hint = Hint::new("key-note-general", &[Action::NoteGeneral]);
const NOTES: Hint = Hint::new("key-notes", &[Action::Notes]);
const RAW: Hint = Hint::new("key-raw", &[Action::Raw]);
const EDITOR: Hint = Hint::new("key-editor", &[Action::Editor]);
const MESSAGE: Hint = Hint::new("key-message", &[Action::Message]);

// Dialogs.
/// The key that opens the help also closes it.
const CLOSE: Hint = BACK.implying(&[Action::Help]);
const OPEN_OR_FOLD: Hint = Hint::new("key-open-or-fold", &[Action::Accept]);
const GROUP: Hint = Hint::new("key-group", &[Action::SwitchPane]);
const HELPFUL: Hint = Hint::new("key-helpful", &[Action::Vote(Vote::Helpful)]);
const HARMFUL: Hint = Hint::new("key-harmful", &[Action::Vote(Vote::Harmful)]);
const START_SEARCH: Hint = Hint::new("key-search", &[Action::Accept]);
const DONE: Hint = Hint::new("key-done", &[Action::Send, Action::Back]);
const NEW_LINE: Hint = Hint::new("key-new-line", &[Action::NewLine]);
const SEND: Hint = Hint::new("key-send", &[Action::Send]);
const KEEP_DRAFT: Hint = Hint::new("key-keep-draft", &[Action::Back]);
const PASS_NOTES_ON: Hint = Hint::new("key-pass-on", &[Action::PassNotesOn]);
const KEEP_NOTES: Hint = Hint::new("key-keep-notes", &[Action::KeepNotes]);
const DEVIATIONS_FROM_CONFIRMATION: Hint =
    Hint::new("key-deviations", &[Action::DeviationsFromConfirmation]);
const RECORD: Hint = Hint::new("key-record", &[Action::Record]);
const YES: Hint = Hint::new("key-yes", &[Action::Yes]);
const NO: Hint = BACK.implying(&[Action::No]);
