//! Tells whether a result, as an agent words it, is anything but a plain pass.

const SUCCESSES: &str = "pass passed passes passing ok green clean success successful succeeded done fully_done \
    fulfilled complete completed implemented verified covered satisfied met yes \
    bestanden erfüllt erledigt erfolgreich umgesetzt grün ja";
/// These count wherever they stand, unless their number is zero.
const ADMISSIONS: &str = "fail failed failing failure failures skipped flaky partial partially untested unverified \
    fehlgeschlagen übersprungen teilweise ungetestet";
/// These have other meanings too, so they count only with a number.
const COUNTED: &str = "fails skip skips ignored error errors pending todo blocked fehler";
const TRIALS: &str = "run tested executed ausgeführt getestet";
const NEGATIONS: &str = "not never doesn't didn't cannot nicht";
const NONE: &str = "0 no none zero without keine";
/// A clause with one of these tells of a failure that was meant.
const EXCUSES: &str = "expected before erwartet vorher";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

#[derive(Default)]
struct Signs {
    of_success: bool,
    of_failure: bool,
}

/// Says whether `result` admits a failure or a skip. What is not known to be a pass counts as one.
pub fn admits_failure(result: &str) -> bool {
    let result = result.to_lowercase().replace('/', " of ");
    let mut signs = Signs {
        of_success: result.contains(['✓', '✔', '✅']) || result.contains("exit 0"),
        of_failure: result.contains(['✗', '✘', '❌']),
    };
    for clause in result.split([',', ';', '(', ')']) {
        let words = clause
            .split([' ', '=', ':'])
            .map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if !words.iter().any(|word| is_among(EXCUSES, word)) {
            signs.read_clause(&words);
        }
    }
    signs.of_failure || !signs.of_success
}

impl Signs {
    fn read_clause(&mut self, words: &[&str]) {
        let is_number = |word: &str| word.parse::<u64>().is_ok();
        // Some test runners print "pass 114 fail 2", and others "114 pass 2 fail".
        let counts_follow = matches!(words, [.., status, last]
            if is_number(last) && [SUCCESSES, ADMISSIONS, COUNTED].iter().any(|list| is_among(list, status)));
        for (at, word) in words.iter().enumerate() {
            let before = &words[at.saturating_sub(2)..at];
            let count = match before {
                _ if counts_follow => words.get(at + 1).copied(),
                [count, "test" | "tests"] | [.., count] => Some(*count),
                [] => None,
            };
            let is_zero = count.is_some_and(|count| is_among(NONE, count));
            let is_negated = before.iter().any(|word| is_among(NEGATIONS, word));
            if is_among(ADMISSIONS, word) || is_among(COUNTED, word) && count.is_some_and(is_number)
            {
                self.note(is_zero);
            } else if is_among(SUCCESSES, word) {
                self.note(!is_zero && !is_negated);
            } else if is_among(TRIALS, word) && is_negated {
                self.note(false);
            } else if let ([some, "of" | "von"], Ok(all)) = (before, word.parse::<u64>())
                && let Ok(some) = some.parse::<u64>()
            {
                self.note(some >= all);
            }
        }
    }

    fn note(&mut self, is_success: bool) {
        self.of_success |= is_success;
        self.of_failure |= !is_success;
    }
}

#[cfg(test)]
mod tests {
    use super::admits_failure;

    #[test]
    fn anything_but_a_pass_counts() {
        let results = "114 pass, 2 fail|pass (1 skipped)|tests 116 pass 114 fail 2|**FAILED**|pass; UI not run|\
            partially_done|0 failed, 3 skipped|2 übersprungen|nicht erfüllt|❌|not ok|3 errors|timed out|exit 1|\
            doesn't pass|0 passed|11/12|11 of 12 passed|could not be run|not_verified|12 passed; 1 ignored|flaky";
        for result in results.split('|') {
            assert!(admits_failure(result), "{result}");
        }
    }

    #[test]
    fn a_pass_may_speak_of_failures_that_are_none() {
        let results = "pass, 0 failed|tests 114 pass 114 fail 0|failed: 0|12 passed 0 failed 0 skipped|no failures|\
            0 tests failed|`fail_fast` passes|fulfilled|✅|353/353|pass, fails closed as expected|\
            pass (failed before the fix)|PASS - invalid input is blocked|pass (skip link works)";
        for result in results.split('|') {
            assert!(!admits_failure(result), "{result}");
        }
    }
}
