//! The console without a terminal. Here: every screen, as snapshots.

mod approval;
mod keys;
mod opening;
#[cfg(unix)]
mod terminal;

use super::{Screen, Script, message::Msg};
use crate::{
    demo::{Agent, SHOWCASE},
    export,
    gate::Gate,
    internal::demo_decider,
    review::Decider,
};
use ratatui::layout::Size;

const USUAL: Size = Size::new(80, 24);

fn text(script: &Script) -> String {
    export::text(&script.frame()).join("\n") + "\n\n"
}

#[track_caller]
fn assert_shows(script: &Script, expected: &str) {
    let screen = text(script);
    assert!(screen.contains(expected), "no {expected:?} in:\n{screen}");
}

/// Says whether the demo's agent had anything to do.
fn agent_answers(decider: &Decider) -> bool {
    Agent::new(&decider.project, &decider.locale)
        .answer(&decider.store)
        .unwrap()
}

/// Visits every screen and dialog of a review, and hands each to `look`.
fn tour(decider: &Decider, size: Size, mut look: impl FnMut(&mut Script)) {
    let mut script = Script::live(decider, size);
    look(&mut script);
    for id in ["gift-cards", "search-typos", "cover-images", SHOWCASE] {
        script.show(Screen::Card, &id.into());
        look(&mut script);
    }
    for keys in [
        "?",
        "\x1b1\rsd\r",
        "\x1b\t",
        "o",
        "G\rcWhy?",
        "\x13f",
        "\x1bi",
        "1\r",
        "\x1b2\r",
        "\x13m",
    ] {
        script.press(keys);
        look(&mut script);
    }
    agent_answers(decider);
    script.reload();
    for keys in ["\x1b", "d"] {
        script.press(keys);
        look(&mut script);
    }
}

#[test]
fn screens() {
    for language in ["en", "de"] {
        for (width, height) in [(80, 24), (140, 40)] {
            let scratch = tempfile::tempdir().unwrap();
            let decider = demo_decider(scratch.path(), language).unwrap();
            let mut frames = String::new();
            tour(&decider, Size::new(width, height), |script| {
                frames += &text(script)
            });
            insta::assert_snapshot!(format!("{language}-{width}x{height}"), frames);
        }
    }
}

#[test]
fn the_card_of_every_gate() {
    for language in ["en", "de"] {
        let scratch = tempfile::tempdir().unwrap();
        let decider = demo_decider(scratch.path(), language).unwrap();
        let mut script = Script::live(&decider, USUAL);
        let mut frames = String::new();
        for gate in Gate::ALL {
            script.show(Screen::Card, &"wishlist".into());
            frames += &text(&script);
            script.press(&format!("1\r{gate}\r\x1b"));
            while agent_answers(&decider) {}
        }
        insta::assert_snapshot!(format!("gates-{language}"), frames);
    }
}

/// The size is set directly, because a real resize would close the dialogs that are to be drawn.
fn draw_at_every_size(script: &mut Script) {
    for width in [0, 1, 2, 39, 40, 41, 57, 116] {
        for height in [0, 1, 11, 12, 13, 19, 26] {
            script.state.size = Size::new(width, height);
            script.send(Msg::Tick);
            assert_eq!(script.frame().area.as_size(), script.state.size);
        }
    }
    script.state.size = USUAL;
    script.send(Msg::Tick);
}

#[test]
fn no_size_panics() {
    let scratch = tempfile::tempdir().unwrap();
    let decider = demo_decider(scratch.path(), "de").unwrap();
    tour(&decider, USUAL, draw_at_every_size);
}
