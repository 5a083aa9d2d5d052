//! The changed lines of a run's documents, for printing under the card.

use crate::{
    base::{say, text::file_name},
    diff::{Difference, Fate, Kind},
    locale::Locale,
    review::{Inspection, Since},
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
        lines.extend(under_its_name(file_name(path), changed, locale));
    }
    lines
}

/// Returns the lines of code that differ from those signed, for an approval that is signed again.
pub fn since_signed(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let mut lines = Vec::new();
    let all_since = shown.code.view().into_iter().flat_map(|view| &view.since);
    for since in all_since.filter(|since| matches!(since.since, Since::Signature)) {
        for file in since.files.iter().flatten().take(MOST) {
            if let (Some(old), Some(new)) = (&file.old, &file.new) {
                let changed = changed_lines(&file.path, old, new);
                lines.extend(under_its_name(&file.path, changed, locale));
            }
        }
    }
    lines
}

fn under_its_name(file: &str, mut changed: Vec<String>, locale: &Locale) -> Vec<String> {
    let left_out = changed.len().saturating_sub(MOST);
    changed.truncate(MOST);
    changed.insert(0, locale.say(&say!("plain-changes", file = file)));
    if left_out > 0 {
        let more = locale.say(&say!("plain-more-changes", count = left_out));
        changed.push(format!("  {more}"));
    }
    changed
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
