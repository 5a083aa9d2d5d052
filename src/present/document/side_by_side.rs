//! A hunk of code in two columns: the old lines on the left, and the new ones on the right.

use super::{
    Line, Place, Room, Spot,
    changes::{banded, symbol},
    verbatim::{self, Breaks},
};
use crate::{
    base::text::{Row, Tone},
    diff::{self, Change, Fate},
};

type Changed<'a> = (&'a Change, Row);

pub fn lines(
    hunk: &[Changed],
    file: usize,
    digits: usize,
    columns: usize,
    has_bands: bool,
) -> Vec<Line> {
    // A hunk that is all new, or all gone, has nothing to face.
    let is_one_sided = hunk.iter().all(|(change, _)| change.old.is_none())
        || hunk.iter().all(|(change, _)| change.new.is_none());
    let half = if is_one_sided {
        columns
    } else {
        columns.saturating_sub(1) / 2
    };
    let mut lines = Vec::new();
    for (old, new) in pairs(hunk) {
        let old_number = old.and_then(|(change, _)| change.old);
        let new_number = new.and_then(|(change, _)| change.new);
        let left = column(old, old_number, digits, half, has_bands);
        let right = column(new, new_number, digits, half, has_bands);
        let place = Place::Text(Spot {
            file,
            old: old_number,
            new: new_number,
            more: 0,
        });
        if is_one_sided {
            for row in left.into_iter().chain(right) {
                lines.push(Line::new(row, place));
            }
            continue;
        }
        for at in 0..left.len().max(right.len()) {
            let left = left.get(at).cloned().unwrap_or_default();
            let mut row = left.padded(half).with("│", Tone::Muted);
            if let Some(right) = right.get(at) {
                row = row.then(right);
            }
            lines.push(Line::new(row, place));
        }
    }
    lines
}

/// Lets each removed line face its own new version.
fn pairs<'h, 'c>(
    hunk: &'h [Changed<'c>],
) -> Vec<(Option<&'h Changed<'c>>, Option<&'h Changed<'c>>)> {
    let mut pairs = Vec::new();
    for stretch in
        hunk.chunk_by(|(one, _), (next, _)| one.fate != Fate::Kept && next.fate != Fate::Kept)
    {
        let without = |fate| stretch.iter().filter(move |(line, _)| line.fate != fate);
        let old: Vec<_> = without(Fate::Added).collect();
        let new: Vec<_> = without(Fate::Removed).collect();
        let [old_texts, new_texts] =
            [&old, &new].map(|side| side.iter().map(|(_, row)| row.text()).collect::<Vec<_>>());
        for (from, to) in diff::pairs(&old_texts, &new_texts) {
            pairs.push((from.map(|at| old[at]), to.map(|at| new[at])));
        }
    }
    pairs
}

fn column(
    line: Option<&Changed>,
    number: Option<usize>,
    digits: usize,
    columns: usize,
    has_bands: bool,
) -> Vec<Row> {
    let (Some((change, text)), Some(number)) = (line, number) else {
        return Vec::new();
    };
    let lead = Row::new(&format!("{number:>digits$} "), Tone::Muted).then(&symbol(change.fate));
    let rest = Row::default().padded(digits + 1).then(&symbol(change.fate));
    let (leads, room) = ((lead, &rest), Room::wrapping(columns));
    let wrapped = verbatim::lines(text, leads, Place::Nowhere, room, Breaks::BeforeBlanks);
    let fate = if has_bands { change.fate } else { Fate::Kept };
    wrapped
        .into_iter()
        .map(|line| banded(line.row, fate, columns))
        .collect()
}
