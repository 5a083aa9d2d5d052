//! The changed lines of a run's documents, for printing under the card.

use crate::{
    base::say,
    locale::Locale,
    present::{
        card::{self, Inspection},
        document::diff::{Difference, Fate, Kind},
    },
};
use std::collections::BTreeSet;

/// How many changed lines of one document are printed.
const MOST: usize = 30;

/// Each document is compared once, with the first of its earlier texts that is known.
pub fn lines(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let mut lines = Vec::new();
    let mut compared = BTreeSet::new();
    for comparison in &shown.comparisons {
        let path = &comparison.path;
        let Some(old) = &comparison.old else { continue };
        if !compared.insert(path) {
            continue;
        }
        let changed = changed_lines(path, old, &shown.run.text(path).unwrap_or_default());
        let left_out = changed.len().saturating_sub(MOST);

        lines.push(locale.say(&say!("plain-changes", file = card::file_name(path))));
        lines.extend(changed.into_iter().take(MOST));
        if left_out > 0 {
            let more = locale.say(&say!("plain-more-changes", count = left_out));
            lines.push(format!("  {more}"));
        }
    }
    lines
}

/// The lines that were removed or added, without the blank ones and without context.
fn changed_lines(path: &str, old: &str, new: &str) -> Vec<String> {
    let old_lines: Vec<&str> = old.split_terminator('\n').collect();
    let new_lines: Vec<&str> = new.split_terminator('\n').collect();
    let mut lines = Vec::new();
    for change in Difference::new(old, new, Kind::of(path)).changes {
        let text = change.text(&old_lines, &new_lines);
        match change.fate {
            _ if text.is_empty() => {}
            Fate::Removed => lines.push(format!("  - {text}")),
            Fate::Added => lines.push(format!("  + {text}")),
            Fate::Kept => {}
        }
    }
    lines
}
