//! Finding quotes and sections in one version of a text. It is gone through once, however many notes ask.

use super::sections;
use crate::{
    base::text::{self, LineIndex},
    model::Passage,
};
use std::{cell::OnceCell, collections::BTreeMap, ops::RangeInclusive, sync::Arc};

/// All lines count from 1.
pub struct Lookup {
    text: Arc<String>,
    lines: LineIndex,
    /// The last line of each section that is not blank, by the line of its heading.
    section_ends: OnceCell<BTreeMap<usize, usize>>,
}

impl Lookup {
    pub fn new(text: Arc<String>) -> Lookup {
        Lookup {
            lines: LineIndex::new(&text),
            text,
            section_ends: OnceCell::new(),
        }
    }

    /// An underlined or quoted heading starts no section here, and stands for itself.
    pub fn section_lines(&self, heading: usize) -> RangeInclusive<usize> {
        let ends = self.section_ends.get_or_init(|| section_ends(&self.text));
        heading..=ends.get(&heading).copied().unwrap_or(heading)
    }

    /// Finds a passage whose earlier text is not known: its own line if that still holds the quote, else
    /// the only line that does.
    pub fn line_by_quote(&self, passage: &Passage) -> Option<usize> {
        let quote = passage.quote.lines().next()?.trim_start().trim_matches('…');
        let first_word = quote.split(' ').next()?;
        let holds_quote = |line: &str| {
            let bare = || text::excerpt(line, usize::MAX);
            line.contains(first_word)
                && (bare() == quote || (passage.quotes_a_part() && bare().contains(quote)))
        };
        if holds_quote(&self.text[self.lines.bytes(passage.line)]) {
            return Some(passage.line);
        }
        let lines = self.text.split_terminator('\n').zip(1..);
        let mut found = lines.filter(|(line, _)| holds_quote(line));
        match (found.next(), found.next()) {
            (Some((_, only)), None) => Some(only),
            _ => None,
        }
    }
}

fn section_ends(text: &str) -> BTreeMap<usize, usize> {
    let lines: Vec<_> = text.split_terminator('\n').collect();
    let all = sections::split(&lines);
    let mut ends = BTreeMap::new();
    // The first is what stands before any heading.
    for (section, end) in all.iter().zip(sections::ends(&all)).skip(1) {
        let heading = section.lines.start + 1;
        let last = lines[..end]
            .iter()
            .rposition(|line| !line.trim().is_empty());
        ends.insert(heading, last.map_or(heading, |last| last + 1));
    }
    ends
}
