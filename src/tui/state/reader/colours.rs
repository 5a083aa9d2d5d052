//! The colours of the code on a page. They arrive after the text, block by block.

use crate::{
    base::text::Hue,
    present::document::{Layout, colours::Snippet},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

/// A longer block is coloured in parts, so that its end need not wait for its start.
const LINES_AT_ONCE: usize = 1500;

#[derive(Default)]
pub struct Colours {
    /// The end and hue of each coloured stretch of the source, by its start.
    stretches: BTreeMap<usize, (usize, Hue)>,
    /// Where the parts start that have been asked for.
    asked: BTreeSet<usize>,
}

impl Colours {
    /// The code within the bytes `shown` that has not been asked for yet.
    pub fn ask(&mut self, layout: &Layout, shown: &Range<usize>) -> Vec<Snippet> {
        let mut snippets = Vec::new();
        for code in layout.code.iter().filter(|code| !code.language.is_empty()) {
            for part in code.lines.chunks(LINES_AT_ONCE) {
                let (start, end) = (part[0].start, part[part.len() - 1].end);
                if start <= shown.end && shown.start <= end && self.asked.insert(start) {
                    let lines = part
                        .iter()
                        .map(|line| (line.start, layout.source[line.clone()].to_owned()));
                    snippets.push(Snippet {
                        language: code.language.clone(),
                        lines: lines.collect(),
                    });
                }
            }
        }
        snippets
    }

    /// Colours for a text that is no longer shown are dropped.
    pub fn take(&mut self, snippet: &Snippet, colours: Vec<(Range<usize>, Hue)>, source: &str) {
        let is_shown = |(offset, line): &(usize, String)| {
            source.get(*offset..offset + line.len()) == Some(line)
        };
        if snippet.lines.iter().all(is_shown) {
            for (range, hue) in colours {
                self.stretches.insert(range.start, (range.end, hue));
            }
        }
    }

    pub fn at(&self, offset: usize) -> Option<Hue> {
        let (_, &(end, hue)) = self.stretches.range(..=offset).next_back()?;
        (offset < end).then_some(hue)
    }
}
