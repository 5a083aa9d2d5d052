//! Pairs added lines with the removed lines that they have moved from, across files.

use super::{Compared, Counterpart, Fold, Folds};
use crate::diff::Fate;
use std::collections::{HashMap, VecDeque};

/// A move has at least this many lines in a row, with this many letters and digits in all.
const FEWEST_LINES: usize = 3;
const FEWEST_LETTERS: usize = 40;
/// Of the removed blocks that start alike, this many are tried. That keeps the search linear.
const MOST_TRIED: usize = 4;
/// A move goes on behind an edit of up to this many lines.
const LONGEST_EDIT: usize = 4;

/// A removed or added line that is not folded yet.
struct Line<'a> {
    file: usize,
    /// Its position among the file's changes.
    change: usize,
    number: usize,
    /// Lines in a row have the same number here.
    run: usize,
    /// The position of the unindented line that it stands under, or is.
    section: Option<usize>,
    text: &'a str,
    is_taken: bool,
}

/// The positions of a removed and an added line in their lists.
type Pair = (usize, usize);

pub fn fold(files: &[Compared], folds: &mut [Folds]) {
    let mut search = Search {
        removed: lines(files, folds, Fate::Removed),
        added: lines(files, folds, Fate::Added),
        files,
        folds,
    };
    let mut starts: HashMap<_, VecDeque<usize>> = HashMap::new();
    for at in 0..search.removed.len() {
        if let Some(key) = opening(&search.removed[at..]) {
            starts.entry(key).or_default().push_back(at);
        }
    }
    let mut ends = Vec::new();
    for to in 0..search.added.len() {
        let candidates = opening(&search.added[to..]).and_then(|key| starts.get_mut(&key));
        if let Some(candidates) = candidates {
            ends.extend(search.take_longest(candidates, to));
        }
    }
    for (first, last) in ends {
        search.go_past_edits(first, -1);
        search.go_past_edits(last, 1);
    }
}

fn lines<'a>(files: &'a [Compared], folds: &[Folds], fate: Fate) -> Vec<Line<'a>> {
    let (mut lines, mut run) = (Vec::new(), 0);
    for (position, (file, folds)) in files.iter().zip(folds).enumerate() {
        run += 1;
        let mut section = None;
        for (at, change) in file.difference.changes.iter().enumerate() {
            let text = change.text(&file.old.lines, &file.new.lines);
            let is_in_version = change.fate == fate || change.fate == Fate::Kept;
            if is_in_version && text.starts_with(|first: char| !first.is_whitespace()) {
                section = Some(at);
            }
            if change.fate == fate && folds.at(at).is_none() {
                lines.push(Line {
                    file: position,
                    change: at,
                    number: change.new.or(change.old).unwrap_or(1),
                    run,
                    section,
                    text,
                    is_taken: false,
                });
            } else if is_in_version {
                run += 1;
            }
        }
    }
    lines
}

fn unindented<'a>(line: &Line<'a>) -> &'a str {
    line.text.trim_start_matches([' ', '\t'])
}

fn letters(line: &Line) -> usize {
    line.text.chars().filter(|it| it.is_alphanumeric()).count()
}

/// Returns the first lines, if a move can start with them.
fn opening<'a>(lines: &[Line<'a>]) -> Option<[&'a str; FEWEST_LINES]> {
    let first: &[Line; FEWEST_LINES] = lines.first_chunk()?;
    let is_free = |line: &Line| line.run == first[0].run && !line.is_taken;
    let can_start = first.iter().all(is_free) && first[0].text.contains(char::is_alphanumeric);
    can_start.then(|| first.each_ref().map(unindented))
}

struct Search<'a, 'text> {
    files: &'a [Compared<'text>],
    folds: &'a mut [Folds],
    removed: Vec<Line<'a>>,
    added: Vec<Line<'a>>,
}

impl Search<'_, '_> {
    /// Folds the longest move that starts at the added line `to`, and returns its first and last pair.
    fn take_longest(&mut self, starts: &mut VecDeque<usize>, to: usize) -> Option<(Pair, Pair)> {
        while starts.front().is_some_and(|&at| self.removed[at].is_taken) {
            starts.pop_front();
        }
        let tried = starts.iter().take(MOST_TRIED).rev();
        let lengths = tried.map(|&from| (from, self.length((from, to))));
        let (from, length) = lengths.max_by_key(|(_, length)| *length)?;
        let weight: usize = self.added[to..to + length].iter().map(letters).sum();
        if length < FEWEST_LINES || weight < FEWEST_LETTERS {
            return None;
        }
        for step in 0..length {
            self.take((from + step, to + step));
        }
        Some(((from, to), (from + length - 1, to + length - 1)))
    }

    fn length(&self, start: Pair) -> usize {
        let is_pair = |&step: &isize| self.pair_at(start, step, step).is_some();
        (0..).take_while(is_pair).count()
    }

    /// Takes the equal lines before or behind a move, which are too few to count by themselves.
    fn go_past_edits(&mut self, mut end: Pair, direction: isize) {
        while let Some(next) = self.nearest_pair(end, direction) {
            self.take(next);
            end = next;
        }
    }

    fn nearest_pair(&self, end: Pair, direction: isize) -> Option<Pair> {
        let reach = LONGEST_EDIT as isize + 1;
        for distance in 2..=2 * reach {
            for old in (distance - reach).max(1)..=(distance - 1).min(reach) {
                let new = distance - old;
                // A bracket or an empty line is the same one only if it stands as far away.
                if let Some(pair) = self.pair_at(end, old * direction, new * direction)
                    && (old == new || letters(&self.added[pair.1]) > 0)
                {
                    return Some(pair);
                }
            }
        }
        None
    }

    /// Returns the two lines at these distances from `start`, if they are in its runs, free and the same.
    fn pair_at(&self, start: Pair, old: isize, new: isize) -> Option<Pair> {
        let from = start.0.checked_add_signed(old)?;
        let to = start.1.checked_add_signed(new)?;
        let (old, new) = (self.removed.get(from)?, self.added.get(to)?);
        let is_in_runs = old.run == self.removed[start.0].run && new.run == self.added[start.1].run;
        let is_free = !old.is_taken && !new.is_taken;
        (is_in_runs && is_free && self.mean_the_same(old, new)).then_some((from, to))
    }

    /// The indentation may differ only where it means nothing, and a comment is not the code in it.
    fn mean_the_same(&self, old: &Line, new: &Line) -> bool {
        let (from, to) = (&self.files[old.file], &self.files[new.file]);
        if unindented(old) != unindented(new) || ending(from.path) != ending(to.path) {
            return false;
        }
        // Within one function, the order of the lines is what they mean.
        if (old.file, old.section) == (new.file, new.section) {
            return false;
        }
        let (Some(before), Some(after)) = (from.old.tokens(from.path), to.new.tokens(to.path))
        else {
            return old.text == new.text;
        };
        let was_within = before.continues_a_token(old.number - 1);
        was_within == after.continues_a_token(new.number - 1)
            && (!was_within || old.text == new.text)
    }

    fn take(&mut self, (from, to): Pair) {
        let (old, new) = (&mut self.removed[from], &mut self.added[to]);
        (old.is_taken, new.is_taken) = (true, true);
        for (line, other) in [(&*old, &*new), (&*new, &*old)] {
            let counterpart = Counterpart {
                file: other.file,
                line: other.number,
            };
            self.folds[line.file].0[line.change] = Some(Fold::Moved(counterpart));
        }
    }
}

fn ending(path: &str) -> Option<&str> {
    Some(path.rsplit_once('.')?.1)
}
