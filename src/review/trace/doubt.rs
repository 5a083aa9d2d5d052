//! Tells whether a result, as an agent words it, admits a failure or a skip.

const ADMISSIONS: [&str; 24] = [
    "fail",
    "fails",
    "failed",
    "failing",
    "failure",
    "failures",
    "skip",
    "skips",
    "skipped",
    "partial",
    "partially",
    "partially_done",
    "not_done",
    "not_run",
    "not_fulfilled",
    "unfulfilled",
    "blocked",
    "untested",
    "unverified",
    "fehlgeschlagen",
    "übersprungen",
    "teilweise",
    "blockiert",
    "ungetestet",
];
const SUCCESSES: [&str; 10] = [
    "pass",
    "passed",
    "run",
    "done",
    "tested",
    "fulfilled",
    "executed",
    "bestanden",
    "ausgeführt",
    "erfüllt",
];
const NONE: [&str; 6] = ["0", "no", "none", "zero", "without", "keine"];

/// Says whether `result` admits a failure or a skip. "0 failed" and "failed: 0" admit none.
pub fn admits_failure(result: &str) -> bool {
    let result = result.to_lowercase();
    result
        .split([',', ';', '(', ')', '/'])
        .any(clause_admits_failure)
}

fn clause_admits_failure(clause: &str) -> bool {
    let words = clause
        .split([' ', '=', ':'])
        .map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    // Some test runners print "pass 114 fail 2", and others "114 pass 2 fail".
    let counts_follow = matches!(words[..], [.., status, last]
        if (ADMISSIONS.contains(&status) || SUCCESSES.contains(&status)) && last.parse::<u64>().is_ok());
    for (at, word) in words.iter().enumerate() {
        let before = &words[at.saturating_sub(2)..at];
        if SUCCESSES.contains(word) && matches!(before.last(), Some(&"not" | &"nicht")) {
            return true;
        }
        let count = match before {
            _ if counts_follow => words.get(at + 1),
            [count, "test" | "tests"] | [.., count] => Some(count),
            [] => None,
        };
        if ADMISSIONS.contains(word) && !count.is_some_and(|count| NONE.contains(count)) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::admits_failure;

    #[test]
    fn a_failure_or_a_skip_counts_unless_there_are_none() {
        for result in [
            "114 pass, 2 fail",
            "pass (1 skipped)",
            "tests 116 pass 114 fail 2",
            "**FAILED**",
            "not run",
            "partially_done",
            "10 failed",
            "0 failed, 3 skipped",
            "2 übersprungen",
            "nicht ausgeführt",
        ] {
            assert!(admits_failure(result), "{result}");
        }
        for result in [
            "pass, 0 failed",
            "tests 114 pass 114 fail 0",
            "failed: 0",
            "12 passed 0 failed 0 skipped",
            "no failures",
            "0 tests failed",
            "`fail_fast` passes",
            "fulfilled",
            "",
        ] {
            assert!(!admits_failure(result), "{result}");
        }
    }
}
