//! The thread that reads the terminal, and hands on together what arrived together.

use super::{
    link::{Event, HANGUP, Shared, deliver},
    terminal,
};
use crate::tui::{
    input::{self, Input, InputFilter, Timing},
    message::Msg,
};
use crossterm::event;
use ratatui::layout::Size;
use std::{
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

/// A paste can reach the terminal in pieces. No person types on this quickly after an Enter.
const REST_OF_PASTE: Duration = Duration::from_millis(30);
/// How long an Esc is held back in case it begins a terminal's reply, and how long where it would cancel.
const REST_OF_REPLY: Duration = Duration::from_millis(30);
const BEFORE_CANCEL: Duration = Duration::from_millis(400);
const LONGEST_PASTE: usize = 1 << 16;
const LONGEST_BATCH: usize = 4096;

/// After each batch the thread reads nothing until it is told to go on, so that an editor can have
/// the terminal.
pub struct Keyboard {
    go_on: Sender<()>,
}

impl Keyboard {
    /// Starts the thread. `size` is what the first frame was drawn at.
    pub fn start(events: Sender<Event>, shared: Arc<Shared>, size: Size) -> Keyboard {
        let (go_on, told_to_go_on) = mpsc::channel();
        let listener = Listener {
            shared,
            filter: InputFilter::default(),
            size,
        };
        thread::spawn(move || listener.run(&events, &told_to_go_on));
        Keyboard { go_on }
    }

    pub fn go_on(&self) {
        // The thread ends only with the terminal, and has then told the loop so.
        let _ = self.go_on.send(());
    }
}

struct Listener {
    shared: Arc<Shared>,
    filter: InputFilter,
    size: Size,
}

impl Listener {
    fn run(mut self, events: &Sender<Event>, told_to_go_on: &Receiver<()>) {
        // crossterm hears of resizes only from its first call on. A failure shows again at `read`.
        let _ = event::poll(Duration::ZERO);
        if let Some(resize) = self.resize() {
            deliver(events, vec![Msg::Input(resize, Timing::Early)]);
        }
        while let Ok(first) = event::read() {
            let question_number = self.shared.drawn.load(Ordering::SeqCst);
            let inputs = self.inputs_from(first);
            if let Some(colour) = self.filter.take_background() {
                // If the loop has ended, that shows at the batch below.
                let _ = events.send(Event::Background(colour));
            }
            let batch = Event::Inputs {
                inputs,
                question_number,
            };
            if events.send(batch).is_err() || told_to_go_on.recv().is_err() {
                return;
            }
        }
        // If the loop has ended first, there is nothing left to stop.
        let _ = events.send(Event::Stop(HANGUP));
    }

    fn inputs_from(&mut self, first: event::Event) -> Vec<Input> {
        let mut inputs = self.batch(first);
        self.add_rest_of_paste(&mut inputs);
        if !cfg!(unix) {
            inputs = input::recognise_paste(inputs);
        }
        // Keys can overtake the news of a resize. They count as typed into the window as it is now.
        if let Some(resize) = self.resize() {
            inputs.insert(0, resize);
        }
        inputs
    }

    /// The event `first` and those that are queued behind it.
    fn batch(&mut self, first: event::Event) -> Vec<Input> {
        let mut events = vec![first];
        while events.len() < LONGEST_BATCH {
            let timeout = match &events[..] {
                [.., last]
                    if input::is_escape(last)
                        && self.shared.escape_cancels.load(Ordering::SeqCst) =>
                {
                    BEFORE_CANCEL
                }
                [.., last] | [.., last, _] if input::is_escape(last) => REST_OF_REPLY,
                _ => Duration::ZERO,
            };

            let next = if timeout.is_zero() {
                queued_event()
            } else {
                event_within(timeout)
            };
            let Some(next) = next else { break };
            events.push(next);
        }
        self.filter.pass_all(&events)
    }

    /// An Enter that may approve is held back until it is clear that no more text follows.
    fn add_rest_of_paste(&mut self, inputs: &mut Vec<Input>) {
        let may_approve =
            self.shared.confirming.load(Ordering::SeqCst) && inputs.iter().any(Input::ends_line);
        if !may_approve {
            return;
        }
        while inputs.len() < LONGEST_PASTE {
            let Some(next) = event_within(REST_OF_PASTE) else {
                return;
            };
            inputs.extend(self.batch(next));
            // A held Enter would keep this batch open for ever.
            if inputs.iter().all(Input::ends_line) {
                return;
            }
        }
    }

    /// The window's size, if that has changed. A window that cannot be measured keeps the old one.
    fn resize(&mut self) -> Option<Input> {
        let size = terminal::size().ok()?;
        if size == self.size {
            return None;
        }
        self.size = size;
        Some(Input::Resize(size))
    }
}

/// A failure counts as silence here: it shows again at the next blocking read, which ends the loop.
fn event_within(time: Duration) -> Option<event::Event> {
    match event::poll(time) {
        Ok(true) => event::read().ok(),
        _ => None,
    }
}

/// A poll whose time is up looks at nothing, and a busy machine can use that time up. So one "no"
/// does not end a batch.
fn queued_event() -> Option<event::Event> {
    for _ in 0..3 {
        if let Some(event) = event_within(Duration::from_micros(100)) {
            return Some(event);
        }
    }
    None
}
