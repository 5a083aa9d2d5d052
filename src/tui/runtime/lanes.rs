//! The one way off the screen's thread.
//!
//! Each checkout has its own lanes, so a dead disk holds up no other. A lane has a thread only
//! while it has work.

use crate::{base::sync::lock, model::Checkout, tui::message::Lane};
use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex, mpsc},
    thread,
};

type Task = Box<dyn FnOnce() + Send>;
type Queues = Mutex<BTreeMap<(Checkout, Lane), VecDeque<Task>>>;

#[derive(Default)]
pub struct Lanes(Arc<Queues>);

impl Lanes {
    pub fn add(&self, checkout: &Checkout, lane: Lane, task: impl FnOnce() + Send + 'static) {
        let key = (checkout.clone(), lane);
        let mut queues = lock(&self.0);
        let has_thread = queues.contains_key(&key);
        let queue = queues.entry(key.clone()).or_default();
        queue.push_back(Box::new(task));
        if !has_thread {
            let queues = Arc::clone(&self.0);
            thread::spawn(move || {
                while let Some(task) = next_task(&queues, &key) {
                    task();
                }
            });
        }
    }

    /// Returns a channel that closes once the writes that are queued now are done: those in one
    /// checkout, or those in all.
    pub fn after_writes(&self, only_in: Option<&Checkout>) -> mpsc::Receiver<()> {
        let (open, closed) = mpsc::channel();
        for ((checkout, lane), queue) in lock(&self.0).iter_mut() {
            if *lane == Lane::Write && only_in.is_none_or(|only| only == checkout) {
                let open = open.clone();
                queue.push_back(Box::new(move || drop(open)));
            }
        }
        closed
    }
}

/// Takes a lane's next task, or removes the lane if it has none.
fn next_task(queues: &Queues, key: &(Checkout, Lane)) -> Option<Task> {
    let mut queues = lock(queues);
    let task = queues.get_mut(key)?.pop_front();
    if task.is_none() {
        queues.remove(key);
    }
    task
}
