//! The one loop: it waits for keys, file changes and finished work, runs the effects and draws.

mod checkouts;
mod code;
mod editor;
mod grid;
mod keyboard;
mod link;
mod signals;
pub(super) mod terminal;
mod watcher;
mod worker;

use super::{
    input::{self, Input, Timing},
    message::{Effect, Given, Msg, Work},
    state::{Mode, Screen, State},
    update::update,
    view, work,
};
use crate::{
    base::{output::Stream, palette::Colours, tty},
    model::{Checkout, RunId},
    project::{Run, watch::Focus},
    review::{Asked, Decider, Submission, Workspace},
    tui::{keymap::Keymap, message::Occasion},
};
use checkouts::Followers;
use jiff::Timestamp;
use keyboard::Keyboard;
use link::{Event, HANGUP, Shared, deliver};
use signals::Signals;
use std::{
    collections::BTreeMap,
    io,
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};
use terminal::Terminal;
use uuid::Uuid;
use worker::Worker;

const SPINNER: Duration = Duration::from_millis(120);
/// The inbox counts waiting times in steps of this length.
const CLOCK: Duration = Duration::from_secs(300);
/// How many more events may be handled before the next frame is drawn.
const EVENTS_PER_FRAME: usize = 64;

pub struct Options {
    pub mode: Mode,
    pub run: Option<RunId>,
    pub screen: Option<Screen>,
    pub stream: Stream,
    /// Bell, window title and notification.
    pub notify: bool,
    pub looks: Looks,
}

/// What the settings change about the console.
#[derive(Clone)]
pub struct Looks {
    pub keymap: Keymap,
    pub colours: Colours,
    pub mouse: bool,
}

impl Default for Looks {
    fn default() -> Looks {
        Looks {
            keymap: Keymap::default(),
            colours: Colours::default(),
            mouse: true,
        }
    }
}

pub enum Exit {
    Quit(Option<Asked>),
    /// Ended from outside, by this signal or as if by it.
    Signal(i32),
}

struct Runtime {
    /// That of the checkout that the person is in.
    decider: Arc<Decider>,
    followers: Arc<Followers>,
    state: State,
    terminal: Terminal,
    notify: bool,
    events: Sender<Event>,
    shared: Arc<Shared>,
    /// Reads runs once the first frame is out. Until then no screen has to stay responsive, and a
    /// run that opens by itself belongs in that frame.
    worker: Option<Worker>,
    /// Colours code, which must not hold up a reading.
    colourer: Option<Worker>,
    /// For the run on screen.
    asker: Option<worker::Asker>,
    code: BTreeMap<Checkout, code::CodeFollower>,
    /// Work that nothing on screen waits for, put off until the frame is out.
    after_frame: Vec<(Work, Arc<Decider>)>,
    exit: Option<Exit>,
}

/// Fails only if full screen cannot start, and then nothing has been asked.
pub fn run(workspace: &Arc<Workspace>, options: Options) -> io::Result<Exit> {
    let size = terminal::size()?;
    if size.width == 0 || size.height == 0 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let decider = &workspace.home;
    let (events, arrivals) = mpsc::channel();
    let (followers, home, first_news) = Followers::open(workspace, events.clone());
    let shared = Arc::new(Shared::default());
    let signals = Signals::catch()?;
    let terminal = match Terminal::open(
        options.stream,
        decider.project.root(),
        options.looks.mouse,
        options.looks.colours,
    ) {
        Ok(terminal) => terminal,
        Err(error) => {
            // Plain text follows, and Ctrl-C has to end that too.
            signals.act_on(&events, &shared);
            return Err(error);
        }
    };
    let mut runtime = Runtime {
        decider: Arc::clone(decider),
        state: State::new(decider, options.mode, options.run, size),
        terminal,
        notify: options.notify,
        events: events.clone(),
        shared: Arc::clone(&shared),
        followers: Arc::clone(&followers),
        worker: None,
        colourer: None,
        asker: None,
        code: BTreeMap::new(),
        after_frame: Vec::new(),
        exit: None,
    };
    runtime.state.start_at(options.screen);
    runtime.state.keymap = options.looks.keymap;
    for msg in first_news {
        runtime.handle(msg);
    }
    let first_frame = runtime.draw_first_frame();
    signals.act_on(&events, &shared);
    first_frame?;

    let keyboard = Keyboard::start(events, shared, size);
    followers.start(home);
    let exit = runtime.serve(&arrivals, &keyboard);
    runtime.finish();
    Ok(exit)
}

impl Runtime {
    fn serve(&mut self, arrivals: &Receiver<Event>, keyboard: &Keyboard) -> Exit {
        loop {
            let first = arrivals
                .recv_timeout(self.time_to_next_tick())
                .unwrap_or(Event::Msg(Msg::Tick));
            let mut keyboard_waits = false;
            for event in std::iter::once(first).chain(arrivals.try_iter().take(EVENTS_PER_FRAME)) {
                keyboard_waits |= matches!(event, Event::Inputs { .. });
                self.receive(event);
            }
            if let Some(exit) = self.exit.take() {
                return exit;
            }
            // Drawing "reading runs" again would only take time from the reading.
            if !keyboard_waits
                && self.state.checkouts.is_starting
                && self.state.inbox.items.is_empty()
                && self.state.visits_nothing()
            {
                continue;
            }
            let Ok(frame) = self.terminal.codes_for(view::draw(&self.state)) else {
                return Exit::Signal(HANGUP);
            };
            // Keys that are queued now were typed before this frame could be seen. They are read
            // under the old number, and the frame that follows them gets here again.
            if !tty::has_input() {
                self.take_answers();
            }
            if keyboard_waits {
                keyboard.go_on();
            }
            if self.send(&frame).is_err() {
                return Exit::Signal(HANGUP);
            }
        }
    }

    /// Saves what was waiting for a frame that will not come. A failure is printed once the
    /// terminal is restored.
    fn finish(self) {
        let mut problems = Vec::new();
        for (task, decider) in self.after_frame {
            if !matches!(task, Work::Remember(..) | Work::KeepViewed(..)) {
                continue;
            }
            for msg in work::perform(task, &decider) {
                if let Msg::Problem(problem) = msg {
                    problems.push(decider.locale.say(&problem));
                }
            }
        }
        drop(self.terminal);
        if !problems.is_empty() {
            // There is nowhere else to report it if this stream is gone too.
            let _ = Stream::Error.lines(problems);
        }
    }

    fn time_to_next_tick(&self) -> Duration {
        if self.state.is_laying_out() {
            Duration::ZERO
        } else if self.state.is_busy() || self.state.checkouts.copies.is_waiting() {
            SPINNER
        } else {
            CLOCK
        }
    }

    fn draw_first_frame(&mut self) -> io::Result<()> {
        let frame = self.terminal.codes_for(view::draw(&self.state))?;
        tty::discard_input();
        self.take_answers();
        self.send(&frame)
    }

    /// Keys that are read from now on count as answers to the present question.
    fn take_answers(&self) {
        self.shared
            .drawn
            .store(self.state.question_number, Ordering::SeqCst);
    }

    fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        self.terminal.write(frame)?;
        if self.worker.is_none() {
            self.worker = Some(Worker::start(
                self.events.clone(),
                Arc::clone(&self.decider),
            ));
        }
        for (put_off, decider) in self.after_frame.drain(..) {
            if let Work::Colour(_) = put_off {
                let start = || Worker::start(self.events.clone(), Arc::clone(&self.decider));
                self.colourer.get_or_insert_with(start).add(put_off);
            } else if let (Work::Read(_), Some(worker)) = (&put_off, &self.worker) {
                worker.add(put_off);
            } else if let Work::PruneTexts | Work::NoteStart(_) = put_off {
                worker::do_apart(put_off, self.events.clone(), decider);
            } else {
                deliver(&self.events, work::perform(put_off, &decider));
            }
        }
        Ok(())
    }

    fn receive(&mut self, event: Event) {
        match event {
            Event::Msg(msg) => self.handle(msg),
            Event::Inputs {
                inputs,
                question_number,
            } => self.receive_inputs(inputs, question_number),
            Event::Continued => self.reenter(),
            Event::Stop(_) if self.state.is_writing() => self.handle(Msg::QuitAfterWrite),
            Event::Stop(signal) => self.exit = Some(Exit::Signal(signal)),
        }
    }

    fn receive_inputs(&mut self, mut inputs: Vec<Input>, question_number: u64) {
        if self.state.is_confirming() && input::has_several_lines(&inputs) {
            inputs.retain(|input| !input.is_text());
            self.handle(Msg::SeveralLines);
        }
        for input in inputs {
            if matches!(input, Input::Resize(_)) {
                self.terminal.forget();
            }
            // One of these inputs may bring up a new question, which makes the rest early.
            let timing = self.state.timing_of(question_number);
            self.handle(Msg::Input(input, timing));
        }
    }

    fn handle(&mut self, msg: Msg) {
        if self.exit.is_some() {
            return;
        }
        let given = Given {
            now: Timestamp::now(),
            fresh_id: Uuid::new_v4(),
        };
        let mut answers = Vec::new();
        for effect in update(&mut self.state, msg, given) {
            answers.extend(self.perform(effect));
        }
        self.shared
            .writing
            .store(self.state.is_writing(), Ordering::SeqCst);
        self.shared
            .confirming
            .store(self.state.is_confirming(), Ordering::SeqCst);
        self.shared
            .escape_cancels
            .store(self.state.escape_cancels(), Ordering::SeqCst);
        for answer in answers {
            self.handle(answer);
        }
    }

    /// Returns the messages that the effect gives at once.
    fn perform(&mut self, effect: Effect) -> Vec<Msg> {
        match effect {
            Effect::Work(Work::Settle(submission)) if submission.signer().is_some() => {
                self.lend_for_signing(submission)
            }
            Effect::Work(work) => return self.start(work),
            Effect::Edit { name, text, line } => return self.lend_to_editor(&name, &text, line),
            Effect::Replay(inputs) => return Msg::replayed(inputs),
            Effect::Visit(checkout) => self.visit(&checkout),
            Effect::CheckSignatures(runs) => self.check_signatures(runs),
            Effect::CompareCopies(questions) => {
                let workspace = Arc::clone(&self.followers.workspace);
                let events = self.events.clone();
                thread::spawn(move || {
                    deliver(&events, vec![Msg::Copies(workspace.ask_git(questions))])
                });
            }
            Effect::Widen => self.followers.widen(),
            Effect::Preview(run) => return self.preview(run),
            Effect::FocusFile(path) => self
                .focus()
                .iter()
                .for_each(|focus| focus.set_file(path.clone())),
            Effect::FollowCode(None)
                if !self.code.contains_key(self.decider.project.checkout()) => {}
            Effect::FollowCode(request) => {
                let start =
                    || code::CodeFollower::start(self.events.clone(), Arc::clone(&self.decider));
                self.code
                    .entry(self.decider.project.checkout().clone())
                    .or_insert_with(start)
                    .follow(request);
            }
            Effect::Focus(id) => {
                self.asker.take_if(|_| id.is_none());
                self.focus().iter().for_each(|focus| focus.set(id.as_ref()));
            }
            // A terminal that cannot be written to is noticed at the next frame.
            Effect::Copy(text) => _ = self.terminal.copy(&text),
            Effect::Title(title) if self.notify => _ = self.terminal.set_title(&title),
            Effect::Alert(text) if self.notify => _ = self.terminal.alert(&text),
            Effect::Title(_) | Effect::Alert(_) => {}
            Effect::Suspend => {
                signals::suspend();
            }
            Effect::Quit(asked) => self.exit = Some(Exit::Quit(asked)),
        }
        Vec::new()
    }

    /// `None` once the checkout is gone.
    fn focus(&self) -> Option<Focus> {
        self.followers.focus(self.decider.project.checkout())
    }

    fn visit(&mut self, checkout: &Checkout) {
        self.decider = self.followers.workspace.decider(checkout);
        self.terminal.root = checkout.root().to_owned();
        // The last one may be stuck on a disk that no longer answers.
        self.worker = Some(Worker::start(
            self.events.clone(),
            Arc::clone(&self.decider),
        ));
    }

    fn preview(&self, run: Arc<Run>) -> Vec<Msg> {
        let (decider, events) = (
            self.followers.workspace.decider(&run.checkout),
            self.events.clone(),
        );
        if self.worker.is_none() {
            return vec![work::preview(run, &decider)];
        }
        thread::spawn(move || deliver(&events, vec![work::preview(run, &decider)]));
        Vec::new()
    }

    /// Picks the thread and the moment for `task`.
    fn start(&mut self, task: Work) -> Vec<Msg> {
        match (&task, &self.worker) {
            (
                Work::Read(_) | Work::ReadFiles(..) | Work::ReadFileAgain(_) | Work::ListCommits,
                Some(worker),
            ) => worker.add(task),
            (Work::Check(_) | Work::Present(_), _) => {
                let start = || worker::Asker::start(self.events.clone());
                self.asker
                    .get_or_insert_with(start)
                    .ask(task, &self.decider);
            }
            (Work::Settle(_) | Work::Repeat(..), _) => {
                worker::do_apart(task, self.events.clone(), Arc::clone(&self.decider));
            }
            (Work::Read(request), None) if matches!(request.occasion, Occasion::Change) => {
                self.after_frame.push((task, Arc::clone(&self.decider)))
            }
            (
                Work::Remember(..)
                | Work::KeepViewed(..)
                | Work::Colour(_)
                | Work::PruneTexts
                | Work::NoteStart(_),
                _,
            ) => self.after_frame.push((task, Arc::clone(&self.decider))),
            // A draft that is on screen has to be on disk, whatever ends the process next.
            _ => return work::perform(task, &self.decider),
        }
        Vec::new()
    }

    fn check_signatures(&self, runs: Vec<Arc<Run>>) {
        let (workspace, events) = (Arc::clone(&self.followers.workspace), self.events.clone());
        thread::spawn(move || {
            let of_run = |run: Arc<Run>| {
                (
                    run.key(),
                    workspace.decider(&run.checkout).signatures(&[&run]),
                )
            };
            let signed = BTreeMap::from_iter(
                runs.into_iter()
                    .map(of_run)
                    .filter(|(_, checks)| !checks.is_empty()),
            );
            if !signed.is_empty() {
                deliver(&events, vec![Msg::Signatures(signed)]);
            }
        });
    }

    /// `ssh-keygen` may ask for a passphrase or a touch. Nothing has been written until it is done.
    fn lend_for_signing(&mut self, mut submission: Box<Submission>) {
        self.shared.lent.store(true, Ordering::SeqCst);
        terminal::restore();
        self.decider.sign(&mut submission, self.terminal.stream);
        self.reenter();
        self.shared.lent.store(false, Ordering::SeqCst);
        if self.exit.is_none() {
            self.start(Work::Settle(submission));
        }
    }

    fn lend_to_editor(&mut self, name: &str, text: &str, line: usize) -> Vec<Msg> {
        self.shared.lent.store(true, Ordering::SeqCst);
        let result = editor::show(name, text, line);
        self.reenter();
        self.shared.lent.store(false, Ordering::SeqCst);
        work::report(result)
    }

    /// Takes the terminal back after another program had it.
    fn reenter(&mut self) {
        if self.terminal.enter().is_err() {
            self.exit = Some(Exit::Signal(HANGUP));
        }
        self.handle(Msg::Returned);
        // A window that cannot be measured keeps its size.
        if let Ok(size) = terminal::size() {
            self.handle(Msg::Input(Input::Resize(size), Timing::Early));
        }
    }
}
