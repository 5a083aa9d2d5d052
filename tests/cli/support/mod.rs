//! What the tests share: scratch projects, a pseudo-terminal, and AGDF's sealed formats.

mod dice;
#[path = "../../stand_in/formats.rs"]
pub mod formats;
mod project;
mod terminal;

pub use dice::Dice;
pub use project::{GATECARD, Output, Project, RUN, UNSEALED_GATES, files};
pub use terminal::Terminal;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

/// Waits for something that has to happen. The limit only keeps a failing test from hanging.
#[track_caller]
pub fn until(mut done: impl FnMut() -> bool, failure: impl FnOnce() -> String) {
    let start = Instant::now();
    while !done() {
        if start.elapsed() > Duration::from_secs(30) {
            panic!("{}", failure());
        }
        std::thread::sleep(Duration::from_millis(3));
    }
}

/// The folder with AGDF's vectors and the companion cases, which are not part of this repository.
pub fn reference(path: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("GATECARD_REFERENCE")
            .expect("GATECARD_REFERENCE names the reference data"),
    )
    .join(path)
}

pub fn reference_json(path: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(reference(path)).unwrap()).unwrap()
}

/// Text without its wrapping and frames.
pub fn flat(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || "│▎".contains(c))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
pub fn assert_says(text: &str, expected: &str) {
    assert!(
        flat(text).contains(expected),
        "expected {expected:?} in:\n{text}"
    );
}
