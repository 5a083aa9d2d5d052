//! The thread that reads the code, and reads it again when the working tree changes.

use super::link::{Event, deliver};
use crate::{
    base::Phrase,
    code::{Changes, Lookout, Unchanged},
    model::CodeDigest,
    review::{CodeRequest, Decider},
    tui::message::Msg,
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
const SETTLE: Duration = Duration::from_millis(30);
/// While files keep changing, a scan is followed by a pause this many times as long.
const BUSY_PAUSE: u32 = 10;
/// The same where some folders have no watch, and no event has come.
const BLIND_PAUSE: u32 = 1000;

enum Signal {
    Request(Option<(CodeRequest, u64)>),
    Touched(Vec<PathBuf>),
}

pub struct CodeFollower(Sender<Signal>);

impl CodeFollower {
    pub fn start(events: Sender<Event>, decider: Arc<Decider>) -> CodeFollower {
        let (sender, signals) = mpsc::channel();
        let own = sender.clone();
        thread::spawn(move || {
            let following = Following {
                decider,
                events,
                own,
                signals,
                request: None,
                lookout: None,
                unchanged: Unchanged::default(),
                told: None,
                next_scan: None,
                scan_time: Duration::ZERO,
                last_scan: Instant::now(),
            };
            following.serve();
        });
        CodeFollower(sender)
    }

    pub fn follow(&self, request: Option<(CodeRequest, u64)>) {
        // The thread lives as long as the loop does: its panic would end the process.
        let _ = self.0.send(Signal::Request(request));
    }
}

/// What tells two scans apart.
type Gist = Result<(CodeDigest, Vec<Phrase>), Phrase>;

fn gist(scanned: &Result<Changes, Phrase>) -> Gist {
    scanned
        .as_ref()
        .map(|changes| (changes.bound.digest.clone(), changes.warnings.clone()))
        .map_err(Phrase::clone)
}

struct Following {
    decider: Arc<Decider>,
    events: Sender<Event>,
    own: Sender<Signal>,
    signals: Receiver<Signal>,
    request: Option<(CodeRequest, u64)>,
    lookout: Option<Lookout>,
    unchanged: Unchanged,
    /// What the screen has been told for this request.
    told: Option<Gist>,
    next_scan: Option<Instant>,
    last_scan: Instant,
    scan_time: Duration,
}

impl Following {
    fn serve(mut self) {
        loop {
            let patience = self.next_scan.map_or(Duration::MAX, |at| {
                at.saturating_duration_since(Instant::now())
            });
            match self.signals.recv_timeout(patience) {
                Ok(signal) => self.take(signal),
                Err(RecvTimeoutError::Timeout) => self.scan(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn take(&mut self, signal: Signal) {
        match signal {
            Signal::Request(None) => {
                (self.request, self.lookout, self.next_scan) = (None, None, None)
            }
            Signal::Request(request) => {
                (self.request, self.told, self.next_scan) = (request, None, Some(Instant::now()))
            }
            Signal::Touched(paths) => {
                if let Some(lookout) = &mut self.lookout {
                    for path in &paths {
                        lookout.notice(path);
                    }
                    self.scan_soon();
                }
            }
        }
    }

    fn scan_soon(&mut self) {
        let soon = (Instant::now() + SETTLE).max(self.last_scan + self.scan_time * BUSY_PAUSE);
        self.next_scan = Some(self.next_scan.map_or(soon, |planned| planned.min(soon)));
    }

    fn scan(&mut self) {
        self.next_scan = None;
        let Some((request, number)) = &mut self.request else {
            return;
        };
        if std::mem::take(&mut request.is_awaited)
            && let Some(first) = self.decider.preview_code(request)
        {
            request.base = Some(first.changes.base.clone());
            deliver(&self.events, vec![Msg::CodePreview(first, *number)]);
        }
        let started = Instant::now();
        let scanned = self.decider.scan_code(request, &mut self.unchanged);
        (self.last_scan, self.scan_time) = (Instant::now(), started.elapsed());
        let mut folders = None;
        if let Ok(changes) = &scanned {
            request.base = Some(changes.base.clone());
            folders = Some(changes.folders.clone());
        }
        let gist = Some(gist(&scanned));
        if gist != self.told {
            self.told = gist;
            deliver(
                &self.events,
                vec![Msg::Code(self.decider.view_code(request, scanned), *number)],
            );
        }
        // After a failure the watches stay as they are, and a new request tries again.
        if let Some(folders) = folders {
            self.watch(&folders);
        }
    }

    fn watch(&mut self, folders: &[PathBuf]) {
        let own = self.own.clone();
        let lookout = self
            .lookout
            .get_or_insert_with(|| Lookout::new(move |paths| _ = own.send(Signal::Touched(paths))));
        let has_new_watch = lookout.watch(folders);
        if !lookout.is_complete() {
            self.next_scan = Some(self.last_scan + self.scan_time * BLIND_PAUSE);
        }
        if has_new_watch {
            self.scan_soon();
        }
    }
}
