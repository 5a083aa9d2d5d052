//! The threads that feed the loop: keys, files and signals.

use crate::{
    base::files::Stamp,
    project::watch::Feed,
    review::Decider,
    tui::{
        effects::Msg,
        input::{self, Filter, Input},
    },
};
use crossterm::event;
use ratatui::layout::Size;
use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
        mpsc::{self, Sender},
    },
    thread,
    time::Duration,
};

/// The number of SIGHUP, which a lost terminal counts as on every system.
pub const HANGUP: i32 = 1;

/// A paste can reach the terminal in pieces. No person types on this quickly after an Enter.
const REST_OF_PASTE: Duration = Duration::from_millis(30);

const LONGEST_PASTE: usize = 1 << 16;

pub enum Event {
    Msg(Msg),
    /// `question_number` is what had been drawn when they were read.
    Inputs {
        inputs: Vec<Input>,
        question_number: u64,
    },
    #[cfg_attr(not(unix), allow(dead_code))]
    Continued,
    Stop(i32),
}

#[derive(Default)]
pub struct Shared {
    /// The question_number on screen.
    pub drawn: AtomicU64,
    /// An editor has the terminal, and Ctrl-C is meant for it.
    pub lent: AtomicBool,
    /// A decision is being written.
    pub writing: AtomicBool,
    /// The confirmation is open, so an Enter may approve.
    pub confirming: AtomicBool,
}

/// A poll whose time is up looks at nothing, and a busy machine can use that time up. So one "no" does not end a batch.
fn queued_event() -> Option<event::Event> {
    (0..3)
        .any(|_| event::poll(Duration::from_micros(100)).unwrap_or(false))
        .then(event::read)?
        .ok()
}

/// The event `first` and those that are queued behind it.
fn batch(first: event::Event, filter: &mut Filter) -> Vec<Input> {
    let events = std::iter::once(first).chain(std::iter::from_fn(queued_event).take(4096));
    events.filter_map(|event| filter.pass(event)).collect()
}

/// After each batch the thread reads nothing until it is told to go on, so that an editor can have the terminal.
/// `true` tells it that the keys already queued are early.
pub fn read_input(events: &Sender<Event>, shared: &Arc<Shared>, drawn_at: Size) -> Sender<bool> {
    let (events, shared) = (events.clone(), Arc::clone(shared));
    let (resume, resumed) = mpsc::channel();
    thread::spawn(move || {
        // crossterm hears of resizes only from its first call on.
        let _ = event::poll(Duration::ZERO);
        let mut known = drawn_at;
        let mut new_size = || {
            super::size()
                .ok()
                .filter(|&size| std::mem::replace(&mut known, size) != size)
                .map(Input::Resize)
        };
        if let Some(input) = new_size() {
            let _ = events.send(Event::Msg(Msg::Input { input, early: true }));
        }
        let mut filter = Filter::default();
        let mut early = false;
        while let Ok(first) = event::read() {
            let question_number = if early {
                0
            } else {
                shared.drawn.load(Ordering::SeqCst)
            };
            let mut inputs = batch(first, &mut filter);
            while shared.confirming.load(Ordering::SeqCst)
                && inputs.iter().any(Input::ends_line)
                && inputs.len() < LONGEST_PASTE
                && event::poll(REST_OF_PASTE).unwrap_or(false)
                && let Ok(next) = event::read()
            {
                inputs.extend(batch(next, &mut filter));
                // A held Enter would keep this batch open for ever.
                if inputs.iter().all(Input::ends_line) {
                    break;
                }
            }
            let mut inputs = if cfg!(unix) {
                inputs
            } else {
                input::recognise_paste(inputs)
            };
            // Keys can overtake the news of a resize. They count as typed into the window as it is now.
            inputs.splice(..0, new_size());
            match events
                .send(Event::Inputs {
                    inputs,
                    question_number,
                })
                .ok()
                .and_then(|()| resumed.recv().ok())
            {
                Some(queued) => early = queued,
                None => return,
            }
        }
        let _ = events.send(Event::Stop(HANGUP));
    });
    resume
}

/// The journal, then the files of the lessons.
pub fn beside_the_runs(decider: &Decider) -> [std::path::PathBuf; 3] {
    [
        decider.store.journal_path(),
        decider.project.root().join(crate::playbook::FILE),
        decider.store.candidates_path(),
    ]
}

pub fn follow_files(events: &Sender<Event>, mut feed: Feed, decider: Arc<Decider>) {
    let events = events.clone();
    thread::spawn(move || -> Option<()> {
        let mut known = [Stamp::default(); 3];
        loop {
            feed.wait(None);
            let now = beside_the_runs(&decider).map(|path| Stamp::of(&path));
            let before = std::mem::replace(&mut known, now);
            let history =
                (before[0] != now[0]).then(|| Msg::History(Arc::new(decider.store.history())));
            let lessons = (before[1..] != now[1..]).then(|| Msg::lessons(&decider.store));
            for msg in history
                .into_iter()
                .chain([Msg::Project(feed.snapshot().clone())])
                .chain(lessons)
            {
                events.send(Event::Msg(msg)).ok()?;
            }
        }
    });
}

/// Signals are caught from now on. The result starts the threads that act on them, which can wait for the first frame.
#[cfg(unix)]
pub fn catch_signals(
    events: &Sender<Event>,
    shared: &Arc<Shared>,
) -> io::Result<impl FnOnce() + use<>> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    /// Asks the loop to end, and ends the process if it has not done so in time. The loop may be stuck in an
    /// editor or in a write to a terminal that is gone. Once the loop is over, the signal ends the process at once.
    fn stop(events: &Sender<Event>, signal: i32, shared: &Shared) {
        if events.send(Event::Stop(signal)).is_ok() {
            // While there is a terminal to tell it on, a write's result is worth the wait.
            while signal != HANGUP && shared.writing.load(Ordering::SeqCst) {
                thread::sleep(Duration::from_millis(50));
            }
            thread::sleep(Duration::from_millis(1400));
            thread::spawn(crate::tui::terminal::restore);
            thread::sleep(Duration::from_millis(100));
        }
        crate::base::process::exit(128 + signal);
    }

    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT])?;
    let (for_signals, for_hangup, shared) = (events.clone(), events.clone(), Arc::clone(shared));
    Ok(move || {
        thread::spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGINT | SIGQUIT | SIGCONT if shared.lent.load(Ordering::SeqCst) => {}
                    SIGCONT => _ = for_signals.send(Event::Continued),
                    _ => stop(&for_signals, signal, &shared),
                }
            }
        });
        thread::spawn(move || {
            crate::base::tty::wait_for_hangup();
            stop(&for_hangup, HANGUP, &Shared::default());
        });
    })
}

#[cfg(not(unix))]
pub fn catch_signals(_: &Sender<Event>, _: &Arc<Shared>) -> io::Result<impl FnOnce() + use<>> {
    Ok(|| {})
}

/// Does what the terminal does for Ctrl-Z outside raw mode. Returns after `fg`.
pub fn suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}
