//! Which words differ between some removed lines and the lines that replace them.

use super::{Change, Kind, steps::Budget, units};
use crate::base::text::is_wide;
use similar::Algorithm;
use std::ops::Range;

/// Lines that share less than this part of their text are marked by their symbol alone.
const LEAST_SHARED: f64 = 0.3;

/// A word, a symbol, or a run of blanks.
struct Token<'a> {
    text: &'a str,
    /// The index of its line among the lines of its side.
    line: usize,
    bytes: Range<usize>,
}

/// The lines of one side, each with whether it continues a paragraph.
pub struct Block<'a> {
    pub lines: &'a [&'a str],
    pub continues: &'a [bool],
    pub changes: &'a mut [Change],
}

pub fn mark(mut old: Block, mut new: Block, kind: Kind, budget: &mut Budget) {
    let (old_tokens, new_tokens) = (old.tokens(kind), new.tokens(kind));
    let old_texts: Vec<&str> = old_tokens.iter().map(|token| token.text).collect();
    let new_texts: Vec<&str> = new_tokens.iter().map(|token| token.text).collect();
    let steps = budget.steps(Algorithm::Myers, &old_texts, &new_texts);
    let mut shared = 0;
    for step in &steps {
        if step.is_same {
            shared += weight(&old_texts[step.old.clone()]);
        }
    }
    if (shared as f64) < LEAST_SHARED * weight(&old_texts).min(weight(&new_texts)) as f64 {
        return;
    }
    for step in steps.iter().filter(|step| !step.is_same) {
        old.mark(&old_tokens[step.old.clone()]);
        new.mark(&new_tokens[step.new.clone()]);
    }
    old.unmark_whole_lines();
    new.unmark_whole_lines();
}

fn weight(tokens: &[&str]) -> usize {
    tokens.iter().map(|token| token.trim().len()).sum()
}

impl<'a> Block<'a> {
    fn tokens(&self, kind: Kind) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let mut start = 0;
            if self.continues[at] {
                start = line.len() - units::without_prefix(line).len();
            }
            while let Some(length) = token_length(&line[start..]) {
                let bytes = start..start + length;
                start = bytes.end;
                let text = &line[bytes.clone()];
                // In prose, a blank and a line break mean the same.
                if kind == Kind::Code || text != " " {
                    tokens.push(Token {
                        text,
                        line: at,
                        bytes,
                    });
                }
            }
        }
        tokens
    }

    fn mark(&mut self, tokens: &[Token]) {
        for token in tokens {
            let marks = &mut self.changes[token.line].marks;
            let line = self.lines[token.line];
            if let Some(last) = marks.last_mut()
                && matches!(&line[last.end..token.bytes.start], "" | " ")
            {
                last.end = token.bytes.end;
            } else {
                marks.push(token.bytes.clone());
            }
        }
    }

    /// A line that differs throughout needs no more than its symbol.
    fn unmark_whole_lines(&mut self) {
        for (change, line) in self.changes.iter_mut().zip(self.lines) {
            if let [only] = change.marks.as_slice()
                && !line.trim().is_empty()
                && line[only.clone()].trim() == line.trim()
            {
                change.marks.clear();
            }
        }
    }
}

/// Scripts without blanks go by character.
fn token_length(rest: &str) -> Option<usize> {
    let in_word =
        |character: char| (character.is_alphanumeric() || character == '_') && !is_wide(character);
    let first = rest.chars().next()?;
    let after = if in_word(first) {
        rest.trim_start_matches(in_word)
    } else if first == ' ' {
        rest.trim_start_matches(' ')
    } else {
        &rest[first.len_utf8()..]
    };
    Some(rest.len() - after.len())
}
