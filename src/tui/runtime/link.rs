//! What the loop and the threads that feed it have in common.

use crate::tui::{input::Input, message::Msg, state::State};
use std::sync::{
    atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    mpsc::Sender,
};

/// The number of SIGHUP, which a lost terminal counts as on every system.
pub const HANGUP: i32 = 1;

pub enum Event {
    Msg(Msg),
    /// Inputs have come, while the question with this number was on screen.
    Inputs {
        inputs: Vec<Input>,
        question_number: u64,
    },
    /// The process goes on after it was stopped from outside.
    #[cfg_attr(not(unix), allow(dead_code))]
    Continued,
    /// The terminal has told the colour of its background.
    Background([u8; 3]),
    /// The signal with this number asks the console to end.
    Stop(i32),
}

/// What the threads need to know of the state.
#[derive(Default)]
pub struct Shared {
    /// The number of the question that a key typed now is an answer to.
    pub drawn: AtomicU64,
    /// An editor has the terminal, and Ctrl-C is meant for it.
    pub lent: AtomicBool,
    /// A decision is being written.
    pub writing: AtomicBool,
    /// The confirmation is open, so an Enter may approve.
    pub confirming: AtomicBool,
    /// Esc would end the question.
    pub escape_cancels: AtomicBool,
}

impl Shared {
    pub fn follow(&self, state: &State) {
        self.writing.store(state.is_writing(), SeqCst);
        self.confirming.store(state.is_confirming(), SeqCst);
        self.escape_cancels.store(state.escape_cancels(), SeqCst);
    }
}

/// Hands `messages` to the loop, in order. Says whether the loop is still there to take them.
pub fn deliver(events: &Sender<Event>, messages: Vec<Msg>) -> bool {
    for msg in messages {
        if events.send(Event::Msg(msg)).is_err() {
            return false;
        }
    }
    true
}
