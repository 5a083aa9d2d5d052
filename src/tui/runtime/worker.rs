//! The threads that do work which the screen must not wait for.

use super::link::{Event, deliver};
use crate::{
    review::Decider,
    tui::{message::Work, work},
};
use std::{
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
};

/// One thread that does its work in the order given, so that no result overtakes another.
pub struct Worker {
    queue: Sender<Work>,
}

impl Worker {
    pub fn start(events: Sender<Event>, decider: Arc<Decider>) -> Worker {
        let (queue, queued) = mpsc::channel();
        thread::spawn(move || {
            for next in queued {
                if !deliver(&events, work::perform(next, &decider)) {
                    return;
                }
            }
        });
        Worker { queue }
    }

    pub fn add(&self, work: Work) {
        // The thread lives as long as the loop does: its panic would end the process.
        let _ = self.queue.send(work);
    }
}

/// For work that may take seconds, and so must not hold up the [`Worker`].
pub fn do_apart(slow: Work, events: Sender<Event>, decider: Arc<Decider>) {
    thread::spawn(move || deliver(&events, work::perform(slow, &decider)));
}
