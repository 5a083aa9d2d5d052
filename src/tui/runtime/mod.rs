//! The one loop: it waits for keys, file changes and finished work, runs the effects and draws.

mod checkouts;
mod checks;
mod code;
mod editor;
mod effects;
mod grid;
mod keyboard;
mod lanes;
mod link;
mod signals;
pub(super) mod terminal;
mod watcher;

use super::{
    input::{self, Input},
    message::{Given, Job, Msg},
    state::{Mode, Screen, State, Subject, Ticket},
    update::update,
    view,
};
use crate::{
    base::{output::Stream, palette::Colours, process::Abandon, tty},
    model::RunId,
    review::{Asked, Workspace},
    tui::keymap::Keymap,
};
use checkouts::Supervisor;
use jiff::Timestamp;
use keyboard::Keyboard;
use link::{Event, HANGUP, Shared};
use signals::Signals;
use std::{
    io,
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};
use terminal::Terminal;
use uuid::Uuid;

const SPINNER: Duration = Duration::from_millis(120);
/// The inbox counts waiting times in steps of this length.
const CLOCK: Duration = Duration::from_secs(300);
/// How many more events may be handled before the next frame is drawn.
const EVENTS_PER_FRAME: usize = 64;

/// A frame waits this long for quick work, so that a key and its result appear together.
const GRACE: Duration = Duration::from_millis(50);
/// A run that opens by itself belongs in the first frame, and no screen has to respond yet.
const FIRST_GRACE: Duration = Duration::from_secs(2);
/// At its end the console waits this long for the writes that are under way.
const LAST_WRITES: Duration = Duration::from_secs(10);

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
    supervisor: Arc<Supervisor>,
    state: State,
    terminal: Terminal,
    notify: bool,
    events: Sender<Event>,
    arrivals: Receiver<Event>,
    shared: Arc<Shared>,
    lanes: lanes::Lanes,
    /// The work that can be abandoned, with its tickets.
    under_way: Vec<(Ticket, Abandon)>,
    visited: Option<effects::Visited>,
    stop_checks: Abandon,
    /// The work that has been asked for before the first frame, until that is drawn.
    before_first_frame: Option<Vec<Job>>,
    /// The time since which quick work has been awaited without a break.
    awaited_since: Option<Instant>,
    /// The keyboard's thread has handed over a batch, and reads no more until it is told to.
    keyboard_waits: bool,
    exit: Option<Exit>,
    /// What has failed after the last frame.
    last_problems: Vec<String>,
}

/// Fails only if full screen cannot start, and then nothing has been asked.
pub fn run(workspace: &Arc<Workspace>, options: Options) -> io::Result<Exit> {
    let size = terminal::size()?;
    if size.width == 0 || size.height == 0 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let decider = &workspace.home;
    let (events, arrivals) = mpsc::channel();
    let (supervisor, home, first_news) = Supervisor::open(workspace, events.clone());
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
        state: State::new(decider, options.mode, options.run, size),
        terminal,
        notify: options.notify,
        events: events.clone(),
        shared: Arc::clone(&shared),
        supervisor: Arc::clone(&supervisor),
        arrivals,
        lanes: lanes::Lanes::default(),
        under_way: Vec::new(),
        visited: None,
        stop_checks: Abandon::default(),
        before_first_frame: Some(Vec::new()),
        awaited_since: None,
        keyboard_waits: false,
        exit: None,
        last_problems: Vec::new(),
    };
    runtime.state.start_at(options.screen);
    runtime.state.keymap = options.looks.keymap;
    for msg in first_news {
        runtime.handle(msg);
    }
    runtime.prepare_first_frame();
    let first_frame = runtime.draw_first_frame();
    runtime.start_held_work();
    signals.act_on(&events, &shared);
    first_frame?;

    let keyboard = Keyboard::start(events, shared, size);
    supervisor.start(home);
    let exit = runtime.serve(&keyboard);
    runtime.finish();
    Ok(exit)
}

impl Runtime {
    fn serve(&mut self, keyboard: &Keyboard) -> Exit {
        loop {
            let first = self.arrivals.recv_timeout(self.time_to_next_tick());
            self.receive(first.unwrap_or(Event::Msg(Msg::Tick)));
            for _ in 0..EVENTS_PER_FRAME {
                let Ok(event) = self.arrivals.try_recv() else {
                    break;
                };
                self.receive(event);
            }
            self.await_work(Instant::now() + GRACE, |runtime| {
                !runtime.keyboard_waits && runtime.state.awaits_first_rows()
            });
            let keyboard_waits = std::mem::take(&mut self.keyboard_waits);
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
            if self.terminal.write(&frame).is_err() {
                return Exit::Signal(HANGUP);
            }
        }
    }

    /// Waits for the writes that are under way. A failure is printed once the terminal is restored.
    fn finish(mut self) {
        self.state.tickets.cancel_for_run();
        self.abandon_late_work();
        self.stop_checks.now();
        // A stopped check ends its daemons, which the end of this process would not.
        self.await_checks();
        let writes = self.lanes.after_writes(None);
        if writes.recv_timeout(LAST_WRITES) == Err(RecvTimeoutError::Timeout) {
            self.last_problems
                .push(self.state.locale.get("console-writes-unfinished"));
        }
        while let Ok(event) = self.arrivals.try_recv() {
            if let Event::Msg(msg) = event {
                self.keep_problems(msg);
            }
        }
        drop(self.terminal);
        if !self.last_problems.is_empty() {
            // There is nowhere else to report it if this stream is gone too.
            let _ = Stream::Error.lines(self.last_problems);
        }
    }

    fn await_checks(&mut self) {
        while self.state.checking.is_some()
            && let Ok(event) = self.arrivals.recv_timeout(LAST_WRITES)
        {
            if let Event::Msg(msg) = event {
                self.keep_problems(msg);
            }
        }
    }

    fn keep_problems(&mut self, msg: Msg) {
        match msg {
            Msg::Problem(problem) => self.last_problems.push(self.state.locale.say(&problem)),
            Msg::Checking(None) => self.state.checking = None,
            Msg::Finished(_, answers) => {
                for answer in answers {
                    self.keep_problems(answer);
                }
            }
            _ => {}
        }
    }

    /// Takes in events for as long as work is awaited, but not past `deadline`.
    fn await_work(&mut self, deadline: Instant, is_awaited: fn(&Runtime) -> bool) {
        while is_awaited(self)
            && self.exit.is_none()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.arrivals.recv_timeout(left)
        {
            self.receive(event);
        }
    }

    fn time_to_next_tick(&self) -> Duration {
        if self.state.is_busy() || self.state.checkouts.copies.is_waiting() {
            SPINNER
        } else {
            CLOCK
        }
    }

    /// Does what the first frame shows on this thread, since that takes less time than starting others.
    fn prepare_first_frame(&mut self) {
        let is_awaited = |runtime: &Runtime| {
            runtime.state.awaits_quick_work() || runtime.state.tickets.waits_for(Subject::Preview)
        };
        while is_awaited(self) && self.do_held_reading() {}
        if is_awaited(self) {
            self.start_held_work();
            self.await_work(Instant::now() + FIRST_GRACE, is_awaited);
        }
    }

    fn draw_first_frame(&mut self) -> io::Result<()> {
        let frame = self.terminal.codes_for(view::draw(&self.state))?;
        tty::discard_input();
        self.take_answers();
        self.terminal.write(&frame)?;
        self.terminal.ask_for_background()
    }

    /// Keys that are read from now on count as answers to the present question.
    fn take_answers(&self) {
        self.shared
            .drawn
            .store(self.state.question_number, Ordering::SeqCst);
    }

    fn receive(&mut self, event: Event) {
        match event {
            Event::Msg(msg) => self.handle(msg),
            Event::Inputs {
                inputs,
                question_number,
            } => self.receive_inputs(inputs, question_number),
            Event::Background(colour) => self.terminal.set_background(Some(colour)),
            Event::Continued => self.reenter(),
            Event::Stop(_) if self.state.is_writing() => self.handle(Msg::QuitAfterWrite),
            Event::Stop(signal) => self.exit = Some(Exit::Signal(signal)),
        }
    }

    fn receive_inputs(&mut self, mut inputs: Vec<Input>, question_number: u64) {
        self.keyboard_waits = true;
        if self.state.is_confirming() && input::has_several_lines(&inputs) {
            inputs.retain(|input| !input.is_text());
            self.handle(Msg::SeveralLines);
        }
        for input in inputs {
            self.receive_input(input, question_number);
            // Work that has used up its grace holds up no further key.
            if self.state.awaits_quick_work() {
                let since = *self.awaited_since.get_or_insert(Instant::now());
                self.await_work(since + GRACE, |runtime| runtime.state.awaits_quick_work());
            }
        }
    }

    fn receive_input(&mut self, input: Input, question_number: u64) {
        if matches!(input, Input::Resize(_)) {
            self.terminal.forget();
        }
        // An earlier input may have brought up a new question, which makes this one early.
        let timing = self.state.timing_of(question_number);
        self.handle(Msg::Input(input, timing));
    }

    fn handle(&mut self, msg: Msg) {
        if self.exit.is_some() {
            return self.keep_problems(msg);
        }
        let given = Given {
            now: Timestamp::now(),
            fresh_id: Uuid::new_v4(),
        };
        let effects = update(&mut self.state, msg, given);
        self.shared.follow(&self.state);
        self.abandon_late_work();
        if !self.state.awaits_quick_work() {
            self.awaited_since = None;
        }
        for effect in effects {
            self.perform(effect);
        }
    }
}
