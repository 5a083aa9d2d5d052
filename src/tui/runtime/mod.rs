//! The one loop: it waits for keys, file changes and finished work, runs the effects and draws.

mod editor;
mod threads;

use super::{
    app::{App, Mode},
    effects::{Effect, Msg, Work},
    input::{self, Input},
    terminal::Terminal,
    view,
};
use crate::{
    base::{output::Stream, tty},
    model::RunId,
    project::watch::{Feed, Focus},
    review::{Asked, Decider},
};
use jiff::Timestamp;
use ratatui::layout::Size;
use std::{
    collections::VecDeque,
    io,
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{self, Sender},
    },
    time::Duration,
};
use threads::{Event, Shared};

const SPINNER: Duration = Duration::from_millis(120);
/// The inbox counts waiting times in steps of this length.
const CLOCK: Duration = Duration::from_secs(300);

pub struct Options {
    pub mode: Mode,
    pub run: Option<RunId>,
    pub stream: Stream,
    /// Bell, window title and notification.
    pub notify: bool,
}

pub enum Exit {
    Quit(Option<Asked>),
    /// Ended from outside, by this signal or as if by it.
    Signal(i32),
}

struct Runtime {
    decider: Arc<Decider>,
    app: App,
    terminal: Terminal,
    notify: bool,
    events: Sender<Event>,
    shared: Arc<Shared>,
    focus: Focus,
    /// Work that nothing on screen waits for, put off until the frame is out.
    after_frame: Vec<Work>,
    exit: Option<Exit>,
}

fn size() -> io::Result<Size> {
    tty::size().map(|(width, height)| Size::new(width, height))
}

/// Fails only if full screen cannot start, and then nothing has been asked.
pub fn run(decider: &Arc<Decider>, options: Options) -> io::Result<Exit> {
    let size = size()
        .ok()
        .filter(|size| size.width > 0 && size.height > 0)
        .ok_or(io::ErrorKind::Unsupported)?;
    let _presence = decider.store.attend();
    let feed = Feed::new(&decider.project, threads::beside_the_runs(decider).into());
    let (events, inbox) = mpsc::channel();
    let shared = Arc::new(Shared::default());
    let listen_for_signals = threads::catch_signals(&events, &shared)?;
    let terminal = match Terminal::open(options.stream, decider.project.root()) {
        Ok(terminal) => terminal,
        Err(error) => {
            // Plain text follows, and Ctrl-C has to end that too.
            listen_for_signals();
            return Err(error);
        }
    };
    let mut runtime = Runtime {
        app: App::new(decider, options.mode, options.run, size, Timestamp::now()),
        terminal,
        decider: Arc::clone(decider),
        notify: options.notify,
        focus: feed.focus(),
        events,
        shared,
        after_frame: Vec::new(),
        exit: None,
    };
    runtime.handle(Msg::History(Arc::new(decider.store.history())));
    runtime.handle(Msg::lessons(&decider.store));
    runtime.handle(Msg::Project(feed.snapshot().clone()));
    let first_frame = runtime.draw(tty::discard_input);
    listen_for_signals();
    first_frame?;
    let resume = threads::read_input(&runtime.events, &runtime.shared, size);
    threads::follow_files(&runtime.events, feed, Arc::clone(decider));

    loop {
        let pause = match &runtime.app {
            app if app.is_laying_out() => Duration::ZERO,
            app if app.is_busy() => SPINNER,
            _ => CLOCK,
        };
        let first = inbox.recv_timeout(pause).unwrap_or(Event::Msg(Msg::Tick));
        let mut reader_waits = false;
        for event in std::iter::once(first).chain(inbox.try_iter().take(64)) {
            reader_waits |= matches!(event, Event::Inputs { .. });
            runtime.receive(event);
        }
        if let Some(exit) = runtime.exit.take() {
            return Ok(exit);
        }
        let was_drawn = runtime.shared.drawn.load(Ordering::SeqCst) == runtime.app.question_number;
        let drawn = runtime.draw(|| {
            // Keys that are queued now were typed before a new card or confirmation could be seen.
            if reader_waits {
                let _ = resume.send(!was_drawn && tty::has_input());
            }
        });
        if drawn.is_err() {
            return Ok(Exit::Signal(threads::HANGUP));
        }
    }
}

impl Runtime {
    fn receive(&mut self, event: Event) {
        match event {
            Event::Msg(msg) => self.handle(msg),
            Event::Inputs {
                mut inputs,
                question_number,
            } => {
                if self.app.is_confirming() && input::has_several_lines(&inputs) {
                    inputs.retain(|input| matches!(input, Input::Resize(_)));
                    self.handle(Msg::SeveralLines);
                }
                for input in inputs {
                    if matches!(input, Input::Resize(_)) {
                        self.terminal.forget();
                    }
                    self.handle(Msg::Input {
                        input,
                        early: question_number != self.app.question_number,
                    });
                }
            }
            Event::Continued => self.reenter(),
            Event::Stop(signal) => {
                self.app.quit_after_write = true;
                if !self.app.is_writing() {
                    self.exit = Some(Exit::Signal(signal));
                }
            }
        }
    }

    fn handle(&mut self, msg: Msg) {
        let mut queue = VecDeque::from([msg]);
        while let Some(msg) = queue.pop_front().filter(|_| self.exit.is_none()) {
            self.app.now = Timestamp::now();
            for effect in self.app.update(msg) {
                queue.extend(self.perform(effect));
            }
            self.shared
                .writing
                .store(self.app.is_writing(), Ordering::SeqCst);
            self.shared
                .confirming
                .store(self.app.is_confirming(), Ordering::SeqCst);
        }
    }

    /// A terminal that cannot be written to is noticed at the next frame.
    fn perform(&mut self, effect: Effect) -> Vec<Msg> {
        match effect {
            Effect::Work(work) if work.is_slow() => {
                let (decider, events) = (Arc::clone(&self.decider), self.events.clone());
                std::thread::spawn(move || {
                    work.perform(&decider)
                        .into_iter()
                        .try_for_each(|msg| events.send(Event::Msg(msg)).ok())
                });
            }
            Effect::Work(work @ Work::Remember { .. }) => self.after_frame.push(work),
            Effect::Work(work) => return work.perform(&self.decider),
            Effect::Focus(id) => self.focus.set(id.as_ref()),
            Effect::Title(title) if self.notify => _ = self.terminal.set_title(&title),
            Effect::Alert(text) if self.notify => _ = self.terminal.alert(&text),
            Effect::Title(_) | Effect::Alert(_) => {}
            Effect::Copy(text) => _ = self.terminal.copy(&text),
            Effect::Edit { name, text } => {
                self.shared.lent.store(true, Ordering::SeqCst);
                let result = editor::show(&name, &text, super::terminal::restore);
                self.reenter();
                self.shared.lent.store(false, Ordering::SeqCst);
                return result.err().map(Msg::Problem).into_iter().collect();
            }
            Effect::Suspend => {
                super::terminal::restore();
                threads::suspend();
                self.reenter();
            }
            Effect::Quit(asked) => self.exit = Some(Exit::Quit(asked)),
        }
        Vec::new()
    }

    /// Takes the terminal back after another program had it. What was typed there is not an answer.
    fn reenter(&mut self) {
        if self.terminal.enter().is_err() {
            self.exit = Some(Exit::Signal(threads::HANGUP));
        }
        self.app.question_number += 1;
        self.app.title.clear();
        if let Ok(size) = size() {
            self.handle(Msg::Input {
                input: Input::Resize(size),
                early: true,
            });
        }
    }

    /// `just_before` runs when the frame is ready and has not been sent.
    fn draw(&mut self, just_before: impl FnOnce()) -> io::Result<()> {
        let frame = self.terminal.frame(view::draw(&self.app))?;
        self.shared
            .drawn
            .store(self.app.question_number, Ordering::SeqCst);
        just_before();
        self.terminal.write(&frame)?;
        for msg in self
            .after_frame
            .drain(..)
            .flat_map(|work| work.perform(&self.decider))
        {
            let _ = self.events.send(Event::Msg(msg));
        }
        Ok(())
    }
}
