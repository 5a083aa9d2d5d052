//! The console without a terminal: keys go in and frames come out. Pictures are made this way.

use super::{
    app::{App, Mode},
    effects::{Effect, Msg, Work},
    input::Input,
    view,
};
use crate::{model::RunId, project::watch::Feed, review::Decider};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use jiff::Timestamp;
use ratatui::{buffer::Buffer, layout::Size};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Screen {
    Card,
    Inbox,
    Reader,
    Changes,
}

pub struct Script<'a> {
    decider: &'a Decider,
    pub(super) app: App,
    /// Otherwise runs are only read: nothing is stored and no program is started.
    live: bool,
}

impl<'a> Script<'a> {
    /// Starts at the inbox. The clock stands at the project's last change, so the same files give the same frames.
    pub fn new(decider: &'a Decider, mode: Mode, size: Size, live: bool) -> Script<'a> {
        let mut script = Script {
            decider,
            app: App::new(decider, mode, None, size, Timestamp::UNIX_EPOCH),
            live,
        };
        script.app.untouched = false;
        script.reload();
        script
    }

    pub fn reload(&mut self) {
        let mut feed = Feed::new(&self.decider.project, Vec::new());
        feed.read_all();
        let newest = feed
            .snapshot()
            .catalog
            .runs()
            .filter_map(|run| run.sources.modified()?.try_into().ok())
            .max();
        self.app.now = newest.unwrap_or(Timestamp::UNIX_EPOCH);
        self.send(Msg::History(Arc::new(self.decider.store.history())));
        self.send(Msg::Project(feed.snapshot().clone()));
    }

    pub fn show(&mut self, screen: Screen, run_id: &RunId) {
        if screen == Screen::Inbox {
            return self.app.inbox.select(run_id);
        }
        self.app.read_run(run_id, true);
        self.send(Msg::Tick);
        while self.app.is_laying_out() {
            self.send(Msg::Tick);
        }
        self.press(match screen {
            Screen::Reader => "\t",
            Screen::Changes => "d",
            Screen::Card | Screen::Inbox => "",
        });
    }

    /// Each character is a key; control characters stand for themselves, as a terminal sends them.
    pub fn press(&mut self, keys: &str) {
        for c in keys.chars() {
            let key = match c {
                '\r' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '\x1b' => KeyCode::Esc.into(),
                '\x7f' => KeyCode::Backspace.into(),
                '\x01'..='\x1a' => KeyEvent::new(
                    KeyCode::Char(char::from(c as u8 + 0x60)),
                    KeyModifiers::CONTROL,
                ),
                _ => KeyCode::Char(c).into(),
            };
            self.send(Msg::Input {
                input: Input::Key(key),
                early: false,
            });
        }
    }

    pub(super) fn send(&mut self, msg: Msg) {
        for effect in self.app.update(msg) {
            match effect {
                Effect::Work(work) if self.live || matches!(work, Work::Open { .. }) => work
                    .perform(self.decider)
                    .into_iter()
                    .for_each(|msg| self.send(msg)),
                // Nobody is asked, so the picture shows gatecard's own verdict and no spinner.
                Effect::Work(Work::Check(run)) => self.send(Msg::Checked {
                    version: run.version.clone(),
                    clearance: crate::approve::Clearance::NotAsked,
                }),
                _ => {}
            }
        }
    }

    pub fn frame(&self) -> Buffer {
        let mut canvas = view::draw(&self.app);
        if let Some(cell) = canvas
            .cursor
            .and_then(|cursor| canvas.cells.cell_mut(cursor))
        {
            cell.set_char('_');
        }
        canvas.cells
    }
}
