//! The thread that reads the code, and reads it again when the working tree changes.

use super::link::{Event, deliver};
use crate::{
    base::Phrase,
    code::{Base, Changes, KeptOut, Section, TreeWatcher},
    model::{BoundCode, FileMark, ProjectPath},
    review::{CodeRequest, Decider},
    tui::{message::Msg, state::Ticket},
};
use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

/// Lets the steps of one save arrive together.
const DEBOUNCE: Duration = Duration::from_millis(30);
/// While files keep changing, a scan is followed by a pause this many times as long.
const BUSY_PAUSE: u32 = 10;
/// Where some folders have no watch and no event has come, the pause is this many times as long.
const BLIND_PAUSE: u32 = 1000;

/// After a failure the code is read again this soon at the earliest, since no watch may tell of the cure.
const RETRY: Duration = Duration::from_secs(2);

enum Signal {
    Request(Ticket, CodeRequest),
    End,
    Touched(Vec<PathBuf>),
}

pub struct CodeWatcher(Sender<Signal>);

impl CodeWatcher {
    pub fn start(events: Sender<Event>, decider: Arc<Decider>) -> CodeWatcher {
        let (sender, signals) = mpsc::channel();
        let own = sender.clone();
        thread::spawn(move || {
            let scanner = Scanner {
                decider,
                events,
                own,
                signals,
                request: None,
                tree_watcher: None,
                told: None,
                next_scan: None,
                scan_time: Duration::ZERO,
                last_scan: Instant::now(),
            };
            scanner.serve();
        });
        CodeWatcher(sender)
    }

    pub fn follow(&self, ticket: Ticket, request: CodeRequest) {
        self.send(Signal::Request(ticket, request));
    }

    fn send(&self, signal: Signal) {
        // The thread lives until it is told to end: its panic would end the process.
        let _ = self.0.send(signal);
    }
}

impl Drop for CodeWatcher {
    fn drop(&mut self) {
        self.send(Signal::End);
    }
}

/// What tells two scans apart on the screen.
#[derive(PartialEq)]
struct Gist {
    bound: BoundCode,
    base: Base,
    aside: Vec<(Section, ProjectPath, FileMark)>,
    kept_out: Vec<KeptOut>,
    changed_rules: Vec<ProjectPath>,
    warnings: Vec<Phrase>,
}

impl Gist {
    fn of(changes: &Changes) -> Gist {
        let mut aside = Vec::new();
        for version in &changes.aside {
            aside.push((
                version.section,
                version.file.path.clone(),
                version.file.mark.clone(),
            ));
        }
        Gist {
            bound: changes.bound.clone(),
            base: changes.base.clone(),
            aside,
            kept_out: changes.kept_out.clone(),
            changed_rules: changes.changed_rules.clone(),
            warnings: changes.warnings.clone(),
        }
    }
}

struct Scanner {
    decider: Arc<Decider>,
    events: Sender<Event>,
    own: Sender<Signal>,
    signals: Receiver<Signal>,
    request: Option<(Ticket, CodeRequest)>,
    tree_watcher: Option<TreeWatcher>,
    /// What the screen has been told for this request.
    told: Option<Result<Gist, Phrase>>,
    next_scan: Option<Instant>,
    last_scan: Instant,
    scan_time: Duration,
}

impl Scanner {
    fn serve(mut self) {
        loop {
            let timeout = self.next_scan.map_or(Duration::MAX, |at| {
                at.saturating_duration_since(Instant::now())
            });
            match self.signals.recv_timeout(timeout) {
                Ok(Signal::Request(ticket, request)) => {
                    self.request = Some((ticket, request));
                    self.told = None;
                    self.next_scan = Some(Instant::now());
                }
                Ok(Signal::Touched(paths)) => self.notice(&paths),
                Err(RecvTimeoutError::Timeout) => self.scan(),
                Ok(Signal::End) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn notice(&mut self, paths: &[PathBuf]) {
        let Some(tree_watcher) = &mut self.tree_watcher else {
            return;
        };
        let mut may_count = paths.is_empty();
        for path in paths {
            may_count |= tree_watcher.notice(path);
        }
        if may_count {
            self.scan_soon();
        }
    }

    fn scan_soon(&mut self) {
        let soon = (Instant::now() + DEBOUNCE).max(self.last_scan + self.scan_time * BUSY_PAUSE);
        self.next_scan = Some(self.next_scan.map_or(soon, |planned| planned.min(soon)));
    }

    fn scan(&mut self) {
        self.next_scan = None;
        let Some((ticket, request)) = &self.request else {
            return;
        };
        let started = Instant::now();
        let known = self.decider.store.known_digests();
        let scanned = self.decider.scan_code(request, &known);
        (self.last_scan, self.scan_time) = (Instant::now(), started.elapsed());
        tracing::info!(took = ?self.scan_time, is_read = scanned.is_ok(), "code scanned");
        let folders = scanned.as_ref().ok().map(|changes| changes.folders.clone());
        let gist = Some(scanned.as_ref().map(Gist::of).map_err(Phrase::clone));
        if gist != self.told {
            self.told = gist;
            let code = self.decider.view_code(request, scanned, &known);
            deliver(&self.events, vec![Msg::Code(*ticket, code)]);
        }
        match folders {
            Some(folders) => {
                self.decider.store.keep_digests(&known);
                self.watch(&folders);
            }
            None => {
                self.next_scan = Some(self.last_scan + RETRY.max(self.scan_time * BUSY_PAUSE * 10))
            }
        }
    }

    fn watch(&mut self, folders: &[PathBuf]) {
        let own = self.own.clone();
        let tree_watcher = self.tree_watcher.get_or_insert_with(|| {
            TreeWatcher::new(move |paths| drop(own.send(Signal::Touched(paths))))
        });
        let has_new_watch = tree_watcher.watch(folders);
        if !tree_watcher.is_complete() {
            self.next_scan = Some(self.last_scan + self.scan_time * BLIND_PAUSE);
        }
        if has_new_watch {
            self.scan_soon();
        }
    }
}
