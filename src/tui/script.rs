//! The console without a terminal: keys go in and frames come out. Pictures are made this way.

use super::{
    input::{Input, Timing},
    message::{Effect, Given, Job, Msg, Work},
    state::{Held, Mode, Screen, State},
    update::update,
    view, work,
};
use crate::{
    approve::Clearance,
    model::{RunId, RunKey},
    present::code::ScopeChoice,
    project::{Site, watch::Feed},
    review::{
        CopyAnswers, Decider, Inspection, Survey,
        inbox::{self, Overview},
    },
    tui::{
        keymap::{Keymap, Move},
        message::News,
        pages::Page,
    },
};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use jiff::Timestamp;
use ratatui::{buffer::Buffer, layout::Size};
use uuid::Uuid;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Live,
    ReadOnly,
}

/// A script starts at the inbox. Its clock stands at the project's last change, so the same files give
/// the same frames.
pub struct Script<'a> {
    decider: &'a Decider,
    pub(super) state: State,
    access: Access,
    /// What Git has said about the checkouts that were added.
    copies: CopyAnswers,
}

impl<'a> Script<'a> {
    /// Does all that the console does.
    pub fn live(decider: &'a Decider, size: Size) -> Script<'a> {
        Script::new(decider, size, Access::Live)
    }

    /// Stores nothing, and starts no program but Git.
    pub fn read_only(decider: &'a Decider, size: Size) -> Script<'a> {
        Script::new(decider, size, Access::ReadOnly)
    }

    fn new(decider: &'a Decider, size: Size, access: Access) -> Script<'a> {
        let mut state = State::new(decider, Mode::Console, None, size);
        state.untouched = false;
        let mut script = Script {
            decider,
            state,
            access,
            copies: CopyAnswers::default(),
        };
        script.reload();
        script
    }

    pub fn use_keys(&mut self, keymap: Keymap) {
        self.state.keymap = keymap;
    }

    pub fn reload(&mut self) {
        let mut feed = Feed::new(&self.decider.project, Vec::new());
        feed.read_all();
        let project = feed.snapshot().clone();
        let newest = project
            .catalog
            .runs()
            .filter_map(|run| inbox::modified(&run.situation))
            .max();
        self.state.now = newest.unwrap_or(Timestamp::UNIX_EPOCH);
        self.send(work::read_history(self.decider));
        self.send(work::news(
            self.decider,
            News::Activity(self.decider.activity(&project.catalog)),
        ));
        self.send(work::project_news(self.decider, &project));
    }

    /// Adds other checkouts to the inbox. Their runs are not opened here.
    pub fn add(&mut self, survey: Survey) {
        self.copies = survey.copies;
        for Overview {
            site,
            project,
            history,
            activity,
        } in survey.overviews
        {
            let newest = project
                .catalog
                .runs()
                .filter_map(|run| inbox::modified(&run.situation))
                .max();
            self.state.now = self.state.now.max(newest.unwrap_or(self.state.now));
            let project = News::Project {
                site: Site::clone(&site),
                snapshot: project,
                is_project: true,
            };
            for news in [News::History(history), News::Activity(activity), project] {
                self.send(Msg::Checkout(site.checkout.clone(), news));
            }
        }
        for trouble in survey.troubles {
            self.send(Msg::Answered(trouble.path.clone(), Some(trouble)));
        }
        self.state.inbox.go(Move::Top, 0);
    }

    pub fn show(&mut self, screen: Screen, run_id: &RunId) {
        let key = RunKey {
            checkout: self.decider.project.checkout().clone(),
            id: run_id.clone(),
        };
        if screen == Screen::Inbox {
            self.state.inbox.select(key);
            return self.send(Msg::Tick);
        }
        self.state.first_screen = Some(screen);
        self.send(Msg::Open(key));
    }

    pub fn inspection(&self) -> Option<&Inspection> {
        Some(&self.state.open.as_ref()?.review.shown)
    }

    /// Sets the scope of the page of code.
    pub fn look_at(&mut self, scope: ScopeChoice) {
        if let Some(open) = &mut self.state.open {
            open.code.options.scope = scope;
            open.reader.restart(Page::Code);
        }
        self.send(Msg::Tick);
    }

    /// Each character is a key.
    pub fn press(&mut self, keys: &str) {
        for character in keys.chars() {
            self.send(Msg::Input(key(character), Timing::InTime));
        }
    }

    pub(super) fn send(&mut self, msg: Msg) {
        let given = Given {
            now: self.state.now,
            fresh_id: Uuid::new_v4(),
        };
        for effect in update(&mut self.state, msg, given) {
            for answer in self.perform(effect) {
                self.send(answer);
            }
        }
    }

    pub(super) fn perform(&self, effect: Effect) -> Vec<Msg> {
        match effect {
            Effect::Work(job) => self.work(job),
            Effect::CompareCopies(_) => vec![Msg::Copies(self.copies.clone())],
            Effect::Replay(inputs) => {
                let replayed =
                    |held: Held| Msg::Input(held.input, self.state.timing_of(held.question_number));
                inputs.into_iter().map(replayed).collect()
            }
            Effect::FollowCode(ticket, request) => {
                let known = self.decider.store.known_digests();
                let scanned = self.decider.scan_code(&request, &known);
                vec![Msg::Code(
                    ticket,
                    self.decider.view_code(&request, scanned, &known),
                )]
            }
            _ => Vec::new(),
        }
    }

    fn work(&self, job: Job) -> Vec<Msg> {
        let answers = match (&job.work, self.access) {
            (Work::Preview(_), _) => {
                let decider = self.decider.at(&job.checkout);
                return work::perform(job, &decider);
            }
            (_, Access::Live) | (Work::Read(_) | Work::LayOut(_) | Work::Colour(_), _) => {
                return work::perform(job, self.decider);
            }
            // Nobody is asked, so the picture shows gatecard's own verdict and no spinner.
            (Work::Check(_), _) => vec![Msg::Checked(Clearance::NotAsked)],
            _ => Vec::new(),
        };
        job.ticket
            .map(|it| Msg::Finished(it, answers))
            .into_iter()
            .collect()
    }

    pub fn frame(&self) -> Buffer {
        let mut canvas = view::draw(&self.state);
        if let Some(cursor) = canvas.cursor
            && let Some(cell) = canvas.cells.cell_mut(cursor)
        {
            cell.set_char('_');
        }
        canvas.cells
    }
}

/// The key for which a terminal sends `character`.
pub(super) fn key(character: char) -> Input {
    Input::Key(match character {
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\x7f' => KeyCode::Backspace.into(),
        '\x01'..='\x1a' => {
            let letter = char::from(b'a' + character as u8 - 1);
            KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
        }
        _ => KeyCode::Char(character).into(),
    })
}
