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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Steps,
    Parallel,
}

impl Mode {
    pub fn id(self) -> &'static str {
        match self {
            Mode::Steps => "do-in-steps",
            Mode::Parallel => "do-in-parallel",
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
        let prompt = prompt.replace('\r', "\n").replace(
            |c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{feff}'),
            " ",
        );
        let (file, list_end) = (pattern(FILE), pattern(LIST_END));
        let dotted = prompt
            .split(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c))
            .filter(|word| word.contains('.'));
        let files: BTreeSet<_> = dotted
            .flat_map(|word| file.find_iter(word))
            .map(|name| name.as_str().to_lowercase())
            .collect();
        let list = prompt
            .split(['.', '!', '?', '\n'])
            .map(|piece| piece.split(',').collect::<Vec<_>>())
            .find(|parts| {
                parts.len() > 2 && parts.last().is_some_and(|last| list_end.is_match(last))
            });
        Signals {
            synthetic: pattern(SYNTHETIC).is_match(&prompt),
            step_words: pattern(STEP).find_iter(&prompt).count(),
            numbered_lines: pattern(NUMBERED).find_iter(&prompt).count(),
            files: if files.len() < 3 { 0 } else { files.len() },
            stated_count: pattern(COUNT)
                .captures(&prompt)
                .map_or(0, |found| found[1].parse().unwrap_or(usize::MAX)),
            comma_list: list.map_or(0, |parts| parts.len()),
            repetition: pattern(EACH).is_match(&prompt),
        }
    }

    /// The mode and the number of slices.
    pub fn verdict(&self) -> Option<(Mode, usize)> {
        let most = self.files.max(self.stated_count).max(self.comma_list);
        if self.synthetic {
            None
        } else if self.step_words >= 2 || self.numbered_lines >= 3 {
            Some((Mode::Steps, self.step_words.max(self.numbered_lines)))
        } else if most >= 2 {
            Some((Mode::Parallel, most))
        } else {
            self.repetition
                .then_some((Mode::Parallel, if self.stated_count == 1 { 1 } else { 2 }))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Mode::*, *};

    #[test]
    fn the_first_rule_that_matches_decides() {
        for (prompt, verdict) in [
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
            assert_eq!(Signals::of(prompt).verdict(), verdict, "{prompt}");
        }
    }
}
