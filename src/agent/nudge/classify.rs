//! Finds independent or ordered slices in a prompt, in English and German, without a model. No I/O.

use regex_lite::Regex;
use serde::Serialize;
use std::collections::BTreeSet;

const SYNTHETIC: &str = r"^\s*(<task-notification>|<system-reminder>|<local-command-caveat>|<agent-message\b|\[SYSTEM NOTIFICATION\b)";
const STEP: &str = r"(?i)\b(step|schritt)\s*\d+\b";
const NUMBERED: &str = r"(?m)^[ \t]*\d+[.)][ \t]+\S";
const FILE: &str = r"(?i)\b\w[\w.-]{0,80}\.(tsx?|jsx?|mjs|cjs|py|php|rb|go|rs|java|kt|swift|mdx?|json|ya?ml|s?css|less|html|vue|svelte|sql|sh|bash|c|cpp|h|hpp|cs|toml|xml)\b";
const COUNT: &str = r"(?i)\b(\d+)\s+((file|module|component|endpoint|script|skill|rule|ticket|test|screen|page|repo|service|function|method|slice|task|item|target|route|controller)s?|classes?|Dateien|Komponenten|Skripte|Regeln|Aufgaben|Klassen|Funktionen|Endpunkte)\b";
const LIST_END: &str = r"(?i)^\s*(and|und)\b";
const EACH: &str =
    r"(?i)\b(for\s+each|for\s+every|each\s+of\s+the|every\s+one\s+of|allen?|jede[rsn]?|jeweils)\b";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Signals {
    /// The host, and no person, wrote this turn.
    pub synthetic: bool,
    pub step_words: usize,
    pub numbered_lines: usize,
    pub files: usize,
    pub stated_count: usize,
    pub comma_list: usize,
    pub repetition: bool,
}

/// How the slices are to be handed to subagents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delegation {
    Steps,
    Parallel,
}

impl Delegation {
    pub fn id(self) -> &'static str {
        match self {
            Delegation::Steps => "do-in-steps",
            Delegation::Parallel => "do-in-parallel",
        }
    }
}

fn pattern(source: &str) -> Regex {
    #[expect(
        clippy::expect_used,
        reason = "the patterns are constants, and every test of the nudge builds them all"
    )]
    Regex::new(source).expect("a valid pattern")
}

impl Signals {
    pub fn of(prompt: &str) -> Signals {
        // The patterns' word edges are ASCII on purpose; their blanks are not meant to be.
        let prompt = prompt.replace('\r', "\n").replace(is_unusual_blank, " ");
        Signals {
            synthetic: pattern(SYNTHETIC).is_match(&prompt),
            step_words: pattern(STEP).find_iter(&prompt).count(),
            numbered_lines: pattern(NUMBERED).find_iter(&prompt).count(),
            files: file_count(&prompt),
            stated_count: stated_count(&prompt),
            comma_list: comma_list_length(&prompt),
            repetition: pattern(EACH).is_match(&prompt),
        }
    }

    /// How to delegate, and the number of slices.
    pub fn delegation(&self) -> Option<(Delegation, usize)> {
        let most = self.files.max(self.stated_count).max(self.comma_list);
        if self.synthetic {
            None
        } else if self.step_words >= 2 || self.numbered_lines >= 3 {
            Some((Delegation::Steps, self.step_words.max(self.numbered_lines)))
        } else if most >= 2 {
            Some((Delegation::Parallel, most))
        } else if self.repetition && self.stated_count == 1 {
            Some((Delegation::Parallel, 1))
        } else if self.repetition {
            Some((Delegation::Parallel, 2))
        } else {
            None
        }
    }
}

fn is_unusual_blank(c: char) -> bool {
    !c.is_ascii() && (c.is_whitespace() || c == '\u{feff}')
}

/// The number of different file names, or 0 if they are too few to count as slices.
fn file_count(prompt: &str) -> usize {
    let file = pattern(FILE);
    let mut names = BTreeSet::new();
    for word in prompt.split(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c)) {
        // The pattern is slow on a long prompt, and few words have a dot.
        if !word.contains('.') {
            continue;
        }
        for name in file.find_iter(word) {
            names.insert(name.as_str().to_lowercase());
        }
    }
    if names.len() < 3 { 0 } else { names.len() }
}

/// The first number of things that the prompt states, as in "5 screens".
fn stated_count(prompt: &str) -> usize {
    match pattern(COUNT).captures(prompt) {
        // Digits fail to parse only if there are too many of them.
        Some(found) => found[1].parse().unwrap_or(usize::MAX),
        None => 0,
    }
}

/// The number of items in the first sentence that reads "this, that, and the other".
fn comma_list_length(prompt: &str) -> usize {
    let list_end = pattern(LIST_END);
    for sentence in prompt.split(['.', '!', '?', '\n']) {
        let items: Vec<&str> = sentence.split(',').collect();
        if let [_, _, .., last] = items[..]
            && list_end.is_match(last)
        {
            return items.len();
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::{Delegation::*, *};

    #[test]
    fn the_first_rule_that_matches_decides() {
        for (prompt, expected) in [
            (
                "Schritt 1: a.rs, b.rs, c.rs prüfen. SCHRITT2: melden.",
                Some((Steps, 2)),
            ),
            (" 1) back up\r\n 2) migrate\r\n 3) verify", Some((Steps, 3))),
            (
                "Tidy cart.test.tsx, Cart.css and docs/cart.md",
                Some((Parallel, 3)),
            ),
            ("Tidy a/mod.rs and b/mod.rs and c/MOD.rs", None),
            ("Port 5\u{a0}screens, then 9 pages", Some((Parallel, 5))),
            ("Build it, sign it, and ship it", Some((Parallel, 3))),
            ("Add 1 test for\nevery rule", Some((Parallel, 1))),
            ("Der Ballen ist 3 Meter hoch", None),
            ("  [SYSTEM NOTIFICATION] 4 files changed", None),
            (
                "[SYSTEM NOTIFICATIONS] 4 files changed",
                Some((Parallel, 4)),
            ),
        ] {
            assert_eq!(Signals::of(prompt).delegation(), expected, "{prompt}");
        }
    }
}
