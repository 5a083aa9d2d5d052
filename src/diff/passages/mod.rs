//! Follows passages from the version of a file that they were noted in to a later one. No I/O.
//!
//! Sections are paired first, and lines only within a pair, so that a line which a document
//! repeats is never taken for its twin elsewhere.

mod lines;
mod lookup;
mod sections;
#[cfg(test)]
mod tests;

pub use lookup::Lookup;

use super::Kind;
use crate::{
    base::text::LineIndex,
    model::{Anchor, PassageState, Rewording, TrackedNote},
};
use lines::{Matcher, Trail, words};
use sections::{Pairing, Section};
use std::{collections::HashMap, hash::Hash, ops::Range, sync::Arc};

/// Less text than this many bytes, such as "None.", may well stand in another section by chance.
const TELLING: usize = 20;

/// What has become of a file's lines between two versions.
pub struct Trails {
    old: Version,
    new: Version,
    kind: Kind,
    /// The trail of each old line.
    trails: Vec<Trail>,
    /// The trail of each old section, in their order.
    sections: Vec<SectionTrail>,
}

struct Version {
    text: Arc<String>,
    index: LineIndex,
}

/// Lines count from 0, and a section's reach over its subsections.
struct SectionTrail {
    old: Range<usize>,
    new: Option<Range<usize>>,
}

impl Version {
    fn new(text: Arc<String>) -> Version {
        Version {
            index: LineIndex::new(&text),
            text,
        }
    }

    fn slice(&self, lines: &Range<usize>) -> &str {
        self.text[self.index.span(lines.start + 1, lines.end)].trim_end()
    }
}

impl Trails {
    pub fn new(path: &str, old: Arc<String>, new: Arc<String>) -> Trails {
        let kind = Kind::of(path);
        let old_lines: Vec<_> = old.split_terminator('\n').map(str::trim_end).collect();
        let new_lines: Vec<_> = new.split_terminator('\n').map(str::trim_end).collect();
        let (old_sections, new_sections) = match kind {
            Kind::Prose => (sections::split(&old_lines), sections::split(&new_lines)),
            Kind::Code => (
                vec![Section::whole(&old_lines)],
                vec![Section::whole(&new_lines)],
            ),
        };
        let mut unique_lines = unique_in_both(old_lines.iter().zip(0..), new_lines.iter().zip(0..));
        unique_lines.retain(|&(old, _)| !old_lines[old].is_empty());

        let mut pairing = Pairing::new(&old_sections, &new_sections);
        pairing.by_titles(&old_lines, &new_lines);
        pairing.by_lines(&unique_lines, &old_lines);
        pairing.by_neighbours();

        let mut matcher = Matcher::new(&old_lines, &new_lines, kind);
        let (old_ends, new_ends) = (sections::ends(&old_sections), sections::ends(&new_sections));
        let mut sections = Vec::new();
        for (at, section) in old_sections.iter().enumerate() {
            let partner = pairing.partners[at];
            if let Some(partner) = partner {
                matcher.compare(section.lines.clone(), new_sections[partner].lines.clone());
            }
            sections.push(SectionTrail {
                old: section.lines.start..old_ends[at],
                new: partner.map(|partner| new_sections[partner].lines.start..new_ends[partner]),
            });
        }
        unique_lines.retain(|&(old, _)| old_lines[old].len() >= TELLING);
        matcher.follow_moves(&unique_lines);
        let trails = matcher.finish();
        Trails {
            old: Version::new(old),
            new: Version::new(new),
            kind,
            trails,
            sections,
        }
    }

    /// Puts a note whose origin counts in the old version where its passage is in the new one.
    pub fn follow(&self, tracked: &mut TrackedNote) {
        let is_section = matches!(tracked.note.anchor, Anchor::Section(_));
        let Some(passage) = tracked.note.anchor.passage_mut() else {
            return;
        };
        let Some(origin) = &passage.origin else {
            return;
        };
        // A stored origin may be anything.
        let end = origin.end_line.min(self.trails.len());
        let mut old = origin.line.saturating_sub(1).min(end)..end;
        let (mut new, mut state) = match self.section_at(old.start).filter(|_| is_section) {
            Some(section) => {
                old = section.old.clone();
                let state = self.compare(&old, section.new.as_ref());
                (section.new.clone(), state)
            }
            None => self.follow_lines(&old),
        };
        let mut before = self.old.slice(&old);
        // A note on a removal has its answer once the lines are back.
        if origin.removed && state == PassageState::Unchanged {
            (state, before) = (PassageState::Changed, "");
        } else if origin.removed {
            (state, new) = (PassageState::Gone, None);
        }
        tracked.note.passage = Some(state);
        tracked.stands_after = None;
        let mut after = "";
        match &new {
            Some(new) => {
                after = self.new.slice(new);
                passage.line = new.start + 1;
                passage.end_line = passage.line + after.matches('\n').count();
            }
            None => tracked.stands_after = Some(self.last_kept_before(old.start)),
        }
        tracked.rewording = (state != PassageState::Unchanged).then(|| Rewording {
            before: before.to_owned(),
            after: after.to_owned(),
        });
    }

    fn section_at(&self, heading: usize) -> Option<&SectionTrail> {
        let headed = self.sections.get(1..)?;
        let at = headed
            .binary_search_by_key(&heading, |section| section.old.start)
            .ok()?;
        headed.get(at)
    }

    fn follow_lines(&self, old: &Range<usize>) -> (Option<Range<usize>>, PassageState) {
        if self.old.slice(old).is_empty() {
            let next = self.last_kept_before(old.start);
            return (Some(next..next + 1), PassageState::Unchanged);
        }
        let trails = &self.trails[old.clone()];
        // A line that has left the others does not drag the passage along.
        let stayed = trails
            .iter()
            .filter(|trail| !matches!(trail, Trail::Moved(_)));
        let new = span(stayed).or(span(trails.iter()));
        // After rewrapping, the new lines may also hold words of the neighbours.
        if let Some(new) = &new
            && trails.iter().all(|trail| matches!(trail, Trail::Kept(_)))
            && words(self.new.slice(new)).contains(&words(self.old.slice(old)))
        {
            return (Some(new.clone()), PassageState::Unchanged);
        }
        let state = self.compare(old, new.as_ref());
        (new, state)
    }

    fn compare(&self, old: &Range<usize>, new: Option<&Range<usize>>) -> PassageState {
        let Some(new) = new else {
            return PassageState::Gone;
        };
        let (old, new) = (self.old.slice(old), self.new.slice(new));
        if old == new || (self.kind == Kind::Prose && words(old) == words(new)) {
            PassageState::Unchanged
        } else {
            PassageState::Changed
        }
    }

    /// The new number, counted from 1, of the last line before `old` that has stayed in its place.
    fn last_kept_before(&self, old: usize) -> usize {
        for trail in self.trails[..old].iter().rev() {
            if let Trail::Kept(lines) | Trail::Rewritten(lines) = trail {
                return lines.end;
            }
        }
        0
    }
}

fn span<'a>(trails: impl Iterator<Item = &'a Trail>) -> Option<Range<usize>> {
    trails
        .filter_map(Trail::lines)
        .reduce(|all, lines| all.start.min(lines.start)..all.end.max(lines.end))
}

/// The values of each key that stands exactly once on both sides, in the order of the old side.
fn unique_in_both<K: Hash + Eq, V>(
    old: impl IntoIterator<Item = (K, V)>,
    new: impl IntoIterator<Item = (K, V)>,
) -> Vec<(V, V)> {
    let mut new = once_only(new);
    let mut pairs = Vec::new();
    for (key, old) in once_only(old) {
        if let (Some((position, old)), Some(Some((_, new)))) = (old, new.remove(&key)) {
            pairs.push((position, (old, new)));
        }
    }
    pairs.sort_by_key(|(position, _)| *position);
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

/// Each key with its position and value, or with `None` if it is repeated.
fn once_only<K: Hash + Eq, V>(
    entries: impl IntoIterator<Item = (K, V)>,
) -> HashMap<K, Option<(usize, V)>> {
    let mut found = HashMap::new();
    for (position, (key, value)) in entries.into_iter().enumerate() {
        found
            .entry(key)
            .and_modify(|first| *first = None)
            .or_insert(Some((position, value)));
    }
    found
}
