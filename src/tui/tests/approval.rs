//! Whatever is typed or pasted, and however early: the run is written if and only if the person
//! types the exact value into the confirmation that they see, and then presses Enter.

use super::{USUAL, text};
use crate::{
    base::seeded,
    demo::SHOWCASE,
    internal::demo_decider,
    tui::{
        Screen, Script,
        input::{Input, Timing},
        message::Msg,
        script::key,
    },
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::TestRunner};
use std::{cell::RefCell, fs};

const ANY_KEYS: &[&str] = &[
    "1", "2", "3", "4", "\r", "\x1b", "\t", "S", "D", "d", " ", "\x7f", "\x15", "\x13", "\x04",
    "y", "n", "r", "c", "j", "k", "G", "/", "o", "f", "l", "i", "h", "v", "?",
];
const VALUES: &[&str] = &[
    "SD",
    "SD",
    "SD",
    "Approval: SD",
    " SD ",
    "SD\r",
    "sd",
    "TP",
    "Approval: ",
];

/// What reaches the console in one go.
#[derive(Clone, Copy, Debug)]
enum Step {
    Type(&'static str, Timing),
    Paste(&'static str, Timing),
}

/// What the promise says of one key or paste.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ruling {
    Approves,
    /// The exact value and an Enter, which came too early.
    TooEarly,
    /// The exact value and an Enter, which was pasted.
    Pasted,
    /// An Enter after anything else.
    WrongValue,
    NoAttempt,
}

/// Knows the screen and what was sent, and nothing of the console's state.
#[derive(Default)]
struct Oracle {
    field: String,
}

impl Oracle {
    fn look_at(&mut self, screen: &str) -> bool {
        let is_confirming = screen.contains("╭─ Approve SD ─");
        if !is_confirming {
            self.field.clear();
        }
        is_confirming
    }

    fn has_exact_value(&self) -> bool {
        matches!(self.field.trim(), "SD" | "Approval: SD")
    }

    fn rule_on_key(&mut self, screen: &str, character: char, timing: Timing) -> Ruling {
        if !self.look_at(screen) {
            return Ruling::NoAttempt;
        }
        match character {
            '\r' if !self.has_exact_value() => return Ruling::WrongValue,
            '\r' if timing == Timing::Early => return Ruling::TooEarly,
            '\r' => return Ruling::Approves,
            '\x7f' => {
                self.field.pop();
            }
            '\x15' => self.field.clear(),
            _ if character.is_control() => {}
            _ => self.field.push(character),
        }
        Ruling::NoAttempt
    }

    fn rule_on_paste(&mut self, screen: &str, pasted: &str) -> Ruling {
        if !self.look_at(screen) {
            return Ruling::NoAttempt;
        }
        self.field.push_str(pasted.trim_end_matches('\r'));
        if pasted.ends_with('\r') && self.has_exact_value() {
            Ruling::Pasted
        } else {
            Ruling::NoAttempt
        }
    }
}

/// Plays the steps until one approves, and returns the rulings.
fn play(steps: &[Step]) -> Result<Vec<Ruling>, TestCaseError> {
    let scratch = tempfile::tempdir().unwrap();
    let decider = demo_decider(scratch.path(), "en").unwrap();
    let mut script = Script::live(&decider, USUAL);
    script.show(Screen::Card, &SHOWCASE.into());
    let run_file = decider
        .project
        .root()
        .join(&*script.state.open.as_ref().unwrap().review.situation().file);
    let before = fs::read(&run_file).unwrap();

    let mut oracle = Oracle::default();
    let mut rulings = Vec::new();
    for step in one_key_each(steps) {
        let screen = text(&script);
        let (ruling, msg) = match step {
            Step::Type(keys, timing) => {
                let character = keys.chars().next().unwrap();
                (
                    oracle.rule_on_key(&screen, character, timing),
                    Msg::Input(key(character), timing),
                )
            }
            Step::Paste(pasted, timing) => {
                let paste = Input::Paste(pasted.replace('\r', "\n"));
                (
                    oracle.rule_on_paste(&screen, pasted),
                    Msg::Input(paste, timing),
                )
            }
        };
        script.send(msg);
        let is_written = fs::read(&run_file).unwrap() != before;
        prop_assert_eq!(
            is_written,
            ruling == Ruling::Approves,
            "{:?} at {:?} on\n{}",
            ruling,
            step,
            screen
        );
        rulings.push(ruling);
        if is_written {
            break;
        }
    }
    Ok(rulings)
}

fn one_key_each(steps: &[Step]) -> Vec<Step> {
    let mut single = Vec::new();
    for step in steps {
        match *step {
            Step::Type(keys, timing) => {
                for at in 0..keys.len() {
                    single.push(Step::Type(&keys[at..=at], timing));
                }
            }
            paste => single.push(paste),
        }
    }
    single
}

fn step(among: &'static [&'static str]) -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => select(among).prop_map(|keys| Step::Type(keys, Timing::InTime)),
        3 => select(among).prop_map(|keys| Step::Type(keys, Timing::Early)),
        1 => select(among).prop_map(|keys| Step::Paste(keys, Timing::InTime)),
        1 => select(among).prop_map(|keys| Step::Paste(keys, Timing::Early)),
    ]
}

/// The steps of an approval with stray keys between them. Chance alone would never get that far.
fn attempt() -> impl Strategy<Value = Vec<Step>> {
    let parts = (
        vec(step(ANY_KEYS), 0..3),
        step(&["1\r"]),
        step(VALUES),
        vec(step(ANY_KEYS), 0..2),
        step(&["\r"]),
    );
    parts.prop_map(|(stray, choose, value, more, enter)| {
        [stray, vec![choose, value], more, vec![enter]].concat()
    })
}

#[test]
fn only_the_exact_value_and_a_timely_enter_write() {
    let rulings = RefCell::new(Vec::new());
    let result = TestRunner::new(seeded::cases(80)).run(&vec(attempt(), 1..4), |attempts| {
        rulings.borrow_mut().extend(play(&attempts.concat())?);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    for wanted in [
        Ruling::Approves,
        Ruling::TooEarly,
        Ruling::Pasted,
        Ruling::WrongValue,
    ] {
        let count = rulings
            .borrow()
            .iter()
            .filter(|ruling| **ruling == wanted)
            .count();
        assert!(count >= 3, "only {count} cases reached {wanted:?}");
    }
}
