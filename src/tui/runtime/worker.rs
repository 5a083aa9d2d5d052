//! The threads that do work which the screen must not wait for.

use super::link::{Event, deliver};
use crate::{
    base::process::Abandon,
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

/// The thread for AGDF's `gate-check` and `run-present`. Only the newest request is wanted, so it
/// ends the one before, and one program runs at a time.
pub struct Asker {
    queue: Sender<(Work, Arc<Decider>, Abandon)>,
    newest: Abandon,
}

impl Asker {
    pub fn start(events: Sender<Event>) -> Asker {
        let (queue, queued) = mpsc::channel::<(Work, Arc<Decider>, Abandon)>();
        thread::spawn(move || {
            for (next, decider, abandon) in queued {
                deliver(
                    &events,
                    abandon
                        .unless(|| work::perform(next, &decider))
                        .unwrap_or_default(),
                );
            }
        });
        Asker {
            queue,
            newest: Abandon::default(),
        }
    }

    pub fn ask(&mut self, work: Work, decider: &Arc<Decider>) {
        std::mem::take(&mut self.newest).now();
        // The thread lives as long as the loop does: its panic would end the process.
        let _ = self
            .queue
            .send((work, Arc::clone(decider), self.newest.clone()));
    }
}

impl Drop for Asker {
    fn drop(&mut self) {
        self.newest.now();
    }
}
