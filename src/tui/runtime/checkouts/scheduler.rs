//! Runs the steps of many tasks, a few at a time, in the order in which they fall due.
//!
//! A task has a thread only during a step. A step that is stuck, as on a dead mount, makes room for others.

use crate::project::watch::{DEBOUNCE, Wake};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

const STEPS_AT_ONCE: usize = 4;
const STUCK_AFTER: Duration = Duration::from_millis(250);

/// Takes one step and returns the time of the next, or `None` at its end.
type Task = Box<dyn FnMut() -> Option<Instant> + Send>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId(u64);

enum Request {
    /// A task is new, or is back from a step.
    Schedule(TaskId, Task, Instant),
    End(TaskId),
    Wake(TaskId),
}

pub struct Scheduler {
    requests: Sender<Request>,
    next_id: AtomicU64,
}

impl Scheduler {
    /// Makes a scheduler and its queue. Nothing runs until the queue is started.
    pub fn new() -> (Scheduler, Queue) {
        let (sender, requests) = mpsc::channel();
        let scheduler = Scheduler {
            requests: sender.clone(),
            next_id: AtomicU64::new(0),
        };
        let queue = Queue {
            sender,
            requests,
            waiting: BTreeMap::new(),
            order: BTreeSet::new(),
            running: BTreeMap::new(),
        };
        (scheduler, queue)
    }

    /// Returns the id for a new task, and a function that brings its next step forward.
    pub fn reserve(&self) -> (TaskId, Wake) {
        let id = TaskId(self.next_id.fetch_add(1, Ordering::Relaxed));
        let requests = self.requests.clone();
        (id, Arc::new(move || send(&requests, Request::Wake(id))))
    }

    pub fn add(&self, id: TaskId, task: impl FnMut() -> Option<Instant> + Send + 'static) {
        let request = Request::Schedule(id, Box::new(task), Instant::now());
        send(&self.requests, request);
    }
}

fn send(requests: &Sender<Request>, request: Request) {
    // Sending fails only if the console has ended before it started the queue.
    let _ = requests.send(request);
}

pub struct Queue {
    sender: Sender<Request>,
    requests: Receiver<Request>,
    waiting: BTreeMap<TaskId, (Instant, Task)>,
    /// The waiting tasks by the time of their next step.
    order: BTreeSet<(Instant, TaskId)>,
    running: BTreeMap<TaskId, Step>,
}

struct Step {
    stuck_at: Instant,
    is_woken: bool,
}

impl Queue {
    pub fn start(mut self) {
        thread::spawn(move || {
            loop {
                let timeout = self.start_due_steps();
                if let Ok(request) = self.requests.recv_timeout(timeout) {
                    self.take(request);
                }
            }
        });
    }

    fn take(&mut self, request: Request) {
        let soon = Instant::now() + DEBOUNCE;
        match request {
            Request::Schedule(id, task, due) => {
                let is_woken = self.running.remove(&id).is_some_and(|step| step.is_woken);
                self.insert(id, task, if is_woken { due.min(soon) } else { due });
            }
            Request::End(id) => {
                self.running.remove(&id);
            }
            Request::Wake(id) => {
                if let Some(step) = self.running.get_mut(&id) {
                    step.is_woken = true;
                } else if let Some((due, task)) = self.waiting.remove(&id) {
                    self.order.remove(&(due, id));
                    self.insert(id, task, due.min(soon));
                }
            }
        }
    }

    fn insert(&mut self, id: TaskId, task: Task, due: Instant) {
        self.order.insert((due, id));
        self.waiting.insert(id, (due, task));
    }

    /// Returns how long it is until another step may be started.
    fn start_due_steps(&mut self) -> Duration {
        while let Some(&(due, id)) = self.order.first() {
            let now = Instant::now();
            if due > now {
                return due - now;
            }
            // Each stuck step makes room for two, so that many checkouts on one dead mount are soon passed.
            let stuck = self.running.values().filter(|step| step.stuck_at <= now);
            if self.running.len() >= STEPS_AT_ONCE + 2 * stuck.count() {
                return STUCK_AFTER / 4;
            }
            self.order.pop_first();
            if let Some((_, task)) = self.waiting.remove(&id) {
                self.start_step(id, task);
            }
        }
        Duration::MAX
    }

    fn start_step(&mut self, id: TaskId, mut task: Task) {
        let step = Step {
            stuck_at: Instant::now() + STUCK_AFTER,
            is_woken: false,
        };
        self.running.insert(id, step);
        let requests = self.sender.clone();
        thread::spawn(move || match task() {
            Some(due) => send(&requests, Request::Schedule(id, task, due)),
            None => send(&requests, Request::End(id)),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn stuck_tasks_hold_up_no_other() {
        let (scheduler, queue) = Scheduler::new();
        let count = 3 * STEPS_AT_ONCE;
        let all_have_begun = Arc::new(Barrier::new(count));
        let (sender, ended) = mpsc::channel();
        for _ in 0..count {
            let (all_have_begun, sender) = (Arc::clone(&all_have_begun), sender.clone());
            scheduler.add(scheduler.reserve().0, move || {
                all_have_begun.wait();
                sender.send(()).ok();
                None
            });
        }
        queue.start();
        ended.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
