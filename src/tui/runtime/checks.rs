//! Runs the person's checks beside the console, and passes their output on.

use super::link::{Event, deliver};
use crate::{
    base::{process::Abandon, text},
    present::checks::Running,
    review::{Decider, checks::Check},
    tui::message::Msg,
};
use std::sync::{Arc, mpsc::Sender};

/// The screen gets this many of the last bytes.
const LIVE_BYTES: usize = 8 << 10;

pub fn run(checks: &[Check], decider: &Decider, stop: &Abandon, events: &Sender<Event>) {
    for check in checks.iter().take_while(|_| !stop.has_happened()) {
        let tell = |bytes: &[u8]| {
            let output = Arc::new(
                text::canonical(&bytes[bytes.len().saturating_sub(LIVE_BYTES)..]).into_owned(),
            );
            deliver(
                events,
                vec![Msg::Checking(Some(Running {
                    name: check.name.clone(),
                    output,
                }))],
            );
        };
        tell(b"");
        if let Err(problem) = decider.run_check(check, stop, |tail| tell(&tail.bytes)) {
            deliver(events, vec![Msg::Problem(problem)]);
            break;
        }
    }
    deliver(events, vec![Msg::Checking(None)]);
}
