//! The changed lines of a run's documents, for printing under the card.

use crate::{
    base::say,
    locale::Locale,
    present::{
        card::{self, Inspection},
        document::diff,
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
        let changed = match shown.run.text(path) {
            Some(content) => changed_lines(old, &content),
            None => changed_lines(old, ""),
        };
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
fn changed_lines(old: &str, new: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for change in diff::hunks(old, new).into_iter().flatten() {
        let is_context = change.old.is_some() && change.new.is_some();
        if !is_context && !change.row.is_empty() {
            lines.push(format!("  {}{}", change.sign.text(), change.row.text()));
        }
    }
    lines
}
