//! The sections of two versions of a document, and which of them are the same one.

use crate::{base::text::markdown::heading, diff::similarity::Similarity};
use std::{collections::HashMap, hash::Hash, ops::Range};

/// Two headings at the same place that are at least this alike are one heading, reworded.
const ALIKE_TITLES: f64 = 0.5;

/// A heading and the lines up to the next one. The first of a text has no heading, and may be empty.
pub struct Section<'a> {
    /// The heading's level, or 0 for the first section.
    level: usize,
    /// The titles from the outermost heading down to its own.
    titles: Vec<&'a str>,
    /// The section's lines, counted from 0.
    pub lines: Range<usize>,
}

impl<'a> Section<'a> {
    pub fn whole(lines: &[&str]) -> Section<'a> {
        Section {
            level: 0,
            titles: Vec::new(),
            lines: 0..lines.len(),
        }
    }

    fn title(&self) -> &'a str {
        self.titles.last().copied().unwrap_or_default()
    }
}

pub fn split<'a>(lines: &[&'a str]) -> Vec<Section<'a>> {
    let mut sections = vec![Section::whole(lines)];
    let mut outer: Vec<(usize, &str)> = Vec::new();
    let mut fence = None;
    for (at, line) in lines.iter().enumerate() {
        let mark = ["```", "~~~"]
            .into_iter()
            .find(|mark| line.trim_start().starts_with(mark));
        if fence.is_none() {
            fence = mark;
        } else if fence == mark {
            fence = None;
        }
        let (None, Some((level, title))) = (fence, heading(line)) else {
            continue;
        };
        outer.retain(|(outer_level, _)| *outer_level < level);
        outer.push((level, title));
        if let Some(last) = sections.last_mut() {
            last.lines.end = at;
        }
        let titles = outer.iter().map(|(_, title)| *title).collect();
        sections.push(Section {
            level,
            titles,
            lines: at..lines.len(),
        });
    }
    sections
}

/// Returns the end of each section's last subsection.
pub fn ends(sections: &[Section]) -> Vec<usize> {
    let mut ends = Vec::new();
    for (at, section) in sections.iter().enumerate() {
        let inner = sections[at + 1..]
            .iter()
            .take_while(|later| later.level > section.level);
        ends.push(inner.last().unwrap_or(section).lines.end);
    }
    ends
}

pub fn holding(sections: &[Section], line: usize) -> usize {
    sections
        .partition_point(|section| section.lines.start <= line)
        .saturating_sub(1)
}

/// Pairs old sections with new ones, by the surest evidence first.
pub struct Pairing<'a> {
    old: &'a [Section<'a>],
    new: &'a [Section<'a>],
    /// The new section that each old one is paired with.
    pub partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    pub fn new(old: &'a [Section<'a>], new: &'a [Section<'a>]) -> Pairing<'a> {
        let mut pairing = Pairing {
            old,
            new,
            partners: vec![None; old.len()],
            is_taken: vec![false; new.len()],
        };
        pairing.pair(0, 0);
        pairing
    }

    fn are_free(&self, old: usize, new: usize) -> bool {
        self.partners.get(old) == Some(&None) && self.is_taken.get(new) == Some(&false)
    }

    fn pair(&mut self, old: usize, new: usize) {
        if self.are_free(old, new) {
            self.partners[old] = Some(new);
            self.is_taken[new] = true;
        }
    }

    /// Pairs the sections that stand under the same titles with the same text, and then with any text.
    pub fn by_titles(&mut self, old_lines: &[&str], new_lines: &[&str]) {
        let with_text = |lines: &[&str], section: &Section| {
            let text = lines[section.lines.clone()].concat();
            (section.titles.join("\n"), text)
        };
        self.by_key(
            |section| with_text(old_lines, section),
            |section| with_text(new_lines, section),
        );
        let titles = |section: &Section| section.titles.join("\n");
        self.by_key(titles, titles);
    }

    fn by_key<K: Hash + Eq>(
        &mut self,
        old_key: impl Fn(&Section) -> K,
        new_key: impl Fn(&Section) -> K,
    ) {
        let old = (0..self.old.len()).filter(|&at| self.partners[at].is_none());
        let new = (0..self.new.len()).filter(|&at| !self.is_taken[at]);
        let pairs = super::unique_in_both(
            old.map(|at| (old_key(&self.old[at]), at)),
            new.map(|at| (new_key(&self.new[at]), at)),
        );
        for (old, new) in pairs {
            self.pair(old, new);
        }
    }

    /// Pairs the sections that share the most text in the lines that stand once in each version, headings apart.
    pub fn by_lines(&mut self, unique_lines: &[(usize, usize)], old_lines: &[&str]) {
        let mut votes: HashMap<(usize, usize), usize> = HashMap::new();
        for &(old_line, new_line) in unique_lines {
            let (old, new) = (holding(self.old, old_line), holding(self.new, new_line));
            if old_line != self.old[old].lines.start {
                *votes.entry((old, new)).or_default() += old_lines[old_line].len();
            }
        }
        let mut ranked: Vec<_> = votes.into_iter().collect();
        ranked.retain(|&(_, votes)| votes >= super::TELLING);
        ranked.sort_by_key(|&(pair, votes)| (std::cmp::Reverse(votes), pair));
        for ((old, new), _) in ranked {
            self.pair(old, new);
        }
    }

    /// Pairs the sections with like titles that follow a pair, and then those that precede one.
    pub fn by_neighbours(&mut self) {
        for old in 1..self.old.len() {
            if let Some(previous) = self.partners[old - 1] {
                self.pair_if_alike(old, previous + 1);
            }
        }
        for old in (1..self.old.len()).rev() {
            let next = self.partners.get(old + 1).copied();
            let next = next.unwrap_or(Some(self.new.len()));
            if let Some(new) = next.and_then(|next| next.checked_sub(1)) {
                self.pair_if_alike(old, new);
            }
        }
    }

    fn pair_if_alike(&mut self, old: usize, new: usize) {
        if self.are_free(old, new)
            && Similarity::of(self.old[old].title()).to(&Similarity::of(self.new[new].title()))
                >= ALIKE_TITLES
        {
            self.pair(old, new);
        }
    }
}
