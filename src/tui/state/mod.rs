//! Everything that the console knows, as plain data. Only `update` changes it.

mod announced;
mod checkouts;
mod copies;
mod dialog;
mod inbox;
mod note_editor;
mod open;
mod reader;
mod seen;
mod tickets;

use super::{
    input::{Input, Timing},
    keymap::{Action, Keymap, Scope},
};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    locale::Locale,
    model::{Hearing, RunId, RunKey},
    present::message::Message,
    review::{Decider, inbox::Entry},
    signing::Check,
};
pub use checkouts::Checkouts;
pub use dialog::{Confirm, Deed, Dialog, Finder, Found, Leaving, SendBack, Target, Text, Write};
use inbox::{Inbox, Listing};
pub use inbox::{Item, Preview};
use jiff::Timestamp;
pub use note_editor::{NoteEditor, Part};
pub use open::{LookedAt, OpenRun, Pane};
use ratatui::layout::Size;
pub use reader::{Match, Places, Reader, Search};
use std::{collections::BTreeMap, sync::Arc};
pub use tickets::{Subject, Ticket, Tickets};

const MOST_NAMED_COPIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Stays open.
    Console,
    /// Ends with the first decision.
    Ask,
    /// A console that starts at the inbox and says that its agent is simulated.
    Demo,
}

/// What the console can be asked to start at, and `show` to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Screen {
    Card,
    Inbox,
    Reader,
    Changes,
    Trace,
    Notes,
    Code,
    Agent,
}

/// A sentence above the key bar, until the next key.
pub struct Flash {
    pub tone: Tone,
    pub phrase: Phrase,
}

/// A run that the person has opened or taken up, and that is still being read.
pub struct Opening {
    pub run_id: RunId,
    /// The reading has taken long enough for the screen to say so.
    pub is_slow: bool,
}

/// An input that needs what is still being read, with the question that was on screen when it came.
pub struct Held {
    pub input: Input,
    pub question_number: u64,
}

pub struct Checking {
    pub checkout: crate::model::Checkout,
    pub running: crate::present::checks::Running,
}

pub struct State {
    pub locale: Arc<Locale>,
    pub keymap: Keymap,
    pub mode: Mode,
    /// The run that the command line named.
    pub wanted: Option<RunId>,
    /// The screen that it named, until a run has opened there.
    pub first_screen: Option<Screen>,
    /// The person's places in files while no run is open. The reader has them otherwise.
    pub places: Places,
    pub size: Size,
    pub now: Timestamp,
    pub ticks: usize,
    pub checkouts: Checkouts,
    pub inbox: Inbox,
    pub announced: announced::Announced,
    /// The history of all runs and the width that it was made for, while it is on screen and true.
    pub log: Option<(Vec<Row>, usize)>,
    pub tickets: Tickets,
    pub held: Vec<Held>,
    /// The run has changed again while it was being read. One such reading is under way at a time.
    pub has_changed_again: bool,
    /// The signatures for the history of all runs, as of when that was last opened.
    pub signatures: BTreeMap<RunKey, Vec<Check>>,
    pub opening: Option<Opening>,
    pub open: Option<OpenRun>,
    pub dialog: Option<Dialog>,
    pub flash: Option<Flash>,
    /// Counts the cards and confirmations that have come up. Keys that were read under an earlier
    /// count are early.
    pub question_number: u64,
    /// The project's file that the watcher has been told of.
    pub followed_file: Option<String>,
    pub quit_after_write: bool,
    /// The Verified Changes that the person has agreed to disturb.
    pub disturbed: Vec<RunKey>,
    /// The checks that are running. They go on when the person leaves their run.
    pub checking: Option<Checking>,
    /// Until the person touches a key, the only run to decide opens by itself.
    pub untouched: bool,
    /// What the window was last called.
    pub title: String,
}

impl State {
    pub fn new(decider: &Decider, mode: Mode, wanted: Option<RunId>, size: Size) -> State {
        let listing = match mode {
            Mode::Ask => Listing::ReadyOnly,
            Mode::Console | Mode::Demo => Listing::All,
        };
        let warnings = decider.warnings.iter().cloned().reduce(Phrase::and);
        State {
            locale: Arc::clone(&decider.locale),
            keymap: Keymap::default(),

            mode,
            untouched: mode != Mode::Demo || wanted.is_some(),
            wanted,
            first_screen: None,
            places: Places::new(),
            size,
            now: Timestamp::UNIX_EPOCH,
            ticks: 0,
            checkouts: Checkouts::new(decider.project.checkout()),
            inbox: Inbox::new(listing),
            announced: announced::Announced::default(),
            log: None,
            tickets: Tickets::default(),
            held: Vec::new(),
            has_changed_again: false,
            signatures: BTreeMap::new(),
            opening: None,
            open: None,
            dialog: None,
            flash: warnings.map(|phrase| Flash {
                tone: Tone::Warning,
                phrase,
            }),
            question_number: 1,

            followed_file: None,
            quit_after_write: false,
            disturbed: Vec::new(),
            checking: None,
            title: String::new(),
        }
    }

    pub fn start_at(&mut self, screen: Option<Screen>) {
        self.first_screen = screen;
        self.untouched &= screen != Some(Screen::Inbox);
    }

    /// Where keys go.
    pub fn scope(&self) -> Scope {
        match (&self.dialog, &self.open, &self.inbox.filter) {
            (Some(dialog), _, _) => dialog.scope(),
            (None, Some(_), _) => Scope::Run,
            (None, None, Some(_)) => Scope::Filter,
            (None, None, None) => Scope::Inbox,
        }
    }

    /// Words a phrase in the person's language, as a row.
    pub fn said(&self, phrase: &Phrase, look: impl Into<Look>) -> Row {
        Row::new(&self.locale.say(phrase), look)
    }

    /// The name of the key for `action`, as a value for a message.
    pub fn key(&self, action: Action) -> String {
        self.keymap.name(action, &self.locale)
    }

    /// Returns the timing of input that was read while the question with this number was on screen.
    pub fn timing_of(&self, question_number: u64) -> Timing {
        if question_number == self.question_number {
            Timing::InTime
        } else {
            Timing::Early
        }
    }

    /// Something is under way that the screen shows progress for.
    pub fn is_busy(&self) -> bool {
        let has_answer_under_way =
            matches!(self.dialog, Some(Dialog::Preparing(_) | Dialog::Writing));
        has_answer_under_way
            || self.opening.is_some()
            || self.is_checking()
            || self.checkouts.awaits_a_place()
    }

    /// Says whether the keys that act on the run have to wait, since what they would act on is not there yet.
    pub fn holds_keys(&self) -> bool {
        let awaits_rows = self.open.as_ref().is_some_and(OpenRun::awaits_rows);
        let awaits = |subject| self.tickets.waits_for(subject);
        awaits_rows || self.opening.is_some() || awaits(Subject::Notes) || awaits(Subject::Scope)
    }

    /// Says whether the person's last key has started work whose result belongs in its frame.
    pub fn awaits_quick_work(&self) -> bool {
        let has_first_rows = matches!(&self.open, Some(open) if !open.reader.is_whole);
        self.holds_keys() && !has_first_rows || self.tickets.waits_for_a_draft()
    }

    pub fn visits_nothing(&self) -> bool {
        self.open.is_none() && self.opening.is_none() && self.dialog.is_none()
    }

    pub fn escape_cancels(&self) -> bool {
        let is_reading = matches!(&self.open, Some(open) if open.pane == Pane::Reader);
        self.mode == Mode::Ask && self.dialog.is_none() && !is_reading
    }

    pub fn is_checking(&self) -> bool {
        matches!(&self.open, Some(open) if open.review.is_checking())
    }

    /// Says whether rows are being made, and none of them has come yet.
    pub fn awaits_first_rows(&self) -> bool {
        let has_them = matches!(&self.open, Some(open) if !open.reader.is_whole);
        self.tickets.waits_for(Subject::Layout) && !has_them
    }

    pub fn is_confirming(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Confirm(_)))
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Writing))
    }

    /// Returns the name for the title line and the window's title.
    pub fn project_name(&self) -> String {
        if self.open.is_some() {
            self.checkouts
                .label()
                .unwrap_or(self.checkouts.checkout().name())
        } else if self.checkouts.span_projects() {
            self.locale.get("console-all-projects")
        } else if self.checkouts.are_several() {
            self.checkouts.home().overview.site.origin.name()
        } else {
            self.checkouts.own.name()
        }
    }

    /// The gate that one key leads on to from the open run.
    pub fn next_waiting(&self) -> Option<&Entry> {
        self.inbox
            .next_waiting(&self.open.as_ref()?.review.situation().key())
    }

    /// Lists the other checkouts that have the open run's files, and may have other code. The list
    /// begins after the open copy, so that one key leads round all of them.
    pub fn equal_copies(&self) -> Vec<&Entry> {
        let open = self
            .open
            .as_ref()
            .filter(|open| open.review.shown.binds_code());
        let Some(run) = open.map(|open| &open.review.shown.run) else {
            return Vec::new();
        };
        let mut copies = self.checkouts.copies_of(run.id());
        copies.retain(|copy| copy.run.situation.version == run.situation().version);
        let facts = &self.checkouts.copies.facts;
        copies.sort_by_key(|copy| !facts.of(copy).is_some_and(|facts| facts.has_code));
        let is_open = |copy: &&Entry| copy.run.situation.checkout == run.situation().checkout;
        let before = copies.iter().position(is_open).unwrap_or_default();
        copies.rotate_left(before);
        copies.retain(|copy| !is_open(copy));
        copies
    }

    /// Names the first few of the open run's equal copies, and the key that leads to them.
    pub fn equal_copies_notice(&self) -> Option<Phrase> {
        let copies = self.equal_copies();
        let mut names = Vec::new();
        for Entry { site, .. } in copies.iter().take(MOST_NAMED_COPIES) {
            names.push(site.branch.clone().unwrap_or(site.checkout.name()));
        }
        let more = copies.len() - names.len();
        let (sites, key) = (names.join(", "), self.key(Action::NextCopy));
        match copies.len() {
            0 => None,
            1..=MOST_NAMED_COPIES => Some(say!("copies-equal", sites = sites, key = key)),
            _ => Some(say!(
                "copies-equal-more",
                sites = sites,
                count = more,
                key = key
            )),
        }
    }

    /// Says so if the inbox shows another copy in place of the open run.
    pub fn superseded(&self) -> Option<Phrase> {
        let run = &self.open.as_ref()?.review.shown.run;
        let copies = self.checkouts.copies_of(run.id());
        let open = copies
            .iter()
            .find(|it| it.run.situation.checkout == run.situation().checkout)?;
        let shown = self
            .inbox
            .stand_in_for(open, &self.checkouts.copies.facts)?;
        let site = shown.site.label();
        if shown.is_awaited {
            return Some(say!("copy-awaited", site = site));
        }
        (shown.run.situation.version != run.situation().version)
            .then(|| say!("copy-further", site = site))
    }

    /// Why the open run's card does not offer approval.
    pub fn withheld(&self) -> Option<Phrase> {
        let review = &self.open.as_ref()?.review;
        if review.needs_taking_up() {
            return Some(say!(
                "changed-take-up",
                changes = self.key(Action::Changes),
                key = self.key(Action::TakeUp)
            ));
        }
        review.withheld()
    }

    /// The message for the agent about the open run, with what to record once it is copied; or why
    /// there is none.
    pub fn message(&self) -> Result<(String, Option<Hearing>), Phrase> {
        let open = self.open.as_ref().ok_or(say!("console-no-message"))?;
        let delivery = open.review.delivery(self.checkouts.history())?;
        let text = Message::of(&delivery).text(&self.locale);
        Ok((text, delivery.hearing(&delivery.notes)))
    }
}
