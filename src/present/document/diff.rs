//! The difference between two texts, by line and, within changed lines, by word.

use crate::base::text::{Look, Row, Tone};
use similar::{ChangeTag, TextDiff};
use std::time::{Duration, Instant};

const CONTEXT: usize = 2;
/// How many bytes of a long unchanged stretch stay at each of its ends.
const AROUND: usize = 60;
/// Past this the result is coarser, but still complete.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Change {
    /// The line's number in the old text, counted from 1, if it stood there.
    pub old: Option<usize>,
    /// The same for the new text.
    pub new: Option<usize>,
    pub sign: Row,
    pub row: Row,
}

/// The changed stretches, each with a little context.
pub fn hunks(old: &str, new: &str) -> Vec<Vec<Change>> {
    let deadline = Instant::now() + PATIENCE;
    let (old, new): (Vec<_>, Vec<_>) = (
        old.split_inclusive('\n').collect(),
        new.split_inclusive('\n').collect(),
    );
    let diff = TextDiff::configure()
        .deadline(deadline)
        .diff_slices(&old, &new);
    let change = |change: similar::InlineChange<str>| {
        let (sign, tone) = match change.tag() {
            ChangeTag::Equal => ("  ", Tone::Muted),
            ChangeTag::Delete => ("- ", Tone::Bad),
            ChangeTag::Insert => ("+ ", Tone::Good),
        };
        let mut row = Row::default();
        let parts = change.values();
        // A line that differs throughout is marked by its sign alone.
        let partly = parts
            .iter()
            .any(|(differs, words)| !differs && !words.trim().is_empty());
        for (at, &(differs, words)) in parts.iter().enumerate() {
            let between = words.trim().is_empty() && at > 0 && at + 1 < parts.len();
            let words = words.trim_end_matches('\n');
            // A line that is new as a whole comes as one part that is not marked.
            let unchanged = change.tag() == ChangeTag::Equal || (!differs && parts.len() > 1);
            row.push(
                &if unchanged {
                    shortened(words)
                } else {
                    words.to_owned()
                },
                Look {
                    inverse: partly && (differs || between),
                    ..tone.into()
                },
            );
        }
        Change {
            old: change.old_index().map(|at| at + 1),
            new: change.new_index().map(|at| at + 1),
            sign: Row::new(sign, tone.bold()),
            row,
        }
    };
    let hunk = |steps: &Vec<similar::DiffOp>| {
        steps
            .iter()
            .flat_map(|step| diff.iter_inline_changes_deadline(step, Some(deadline)))
            .map(change)
            .collect()
    };
    diff.grouped_ops(CONTEXT).iter().map(hunk).collect()
}

/// A long stretch that has not changed, without its middle.
fn shortened(text: &str) -> String {
    if text.len() <= 3 * AROUND {
        return text.to_owned();
    }
    format!(
        "{} […] {}",
        &text[..text.floor_char_boundary(AROUND)],
        &text[text.ceil_char_boundary(text.len() - AROUND)..]
    )
}
