//! How a difference of code writes what the eye cannot tell apart: tabs, blanks at a line's end, other
//! kinds of blanks, line ends, stray bytes and invisible characters.
//!
//! A file's changed lines use stand-ins only if they need any, and then a legend names them. Only in such
//! a file are characters that look like a stand-in spelled out, so every line can be read back exactly.

use crate::{
    base::{
        Phrase, say,
        text::{self, Look, Row, Tone},
    },
    diff::{Difference, Fate, Kind},
};
use std::{collections::BTreeSet, ops::Range};

/// The fewest zero bytes in a row that are counted and not written one by one.
const ZERO_RUN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum StandIn {
    Tab,
    TrailingBlank,
    CarriageReturn,
    Byte,
    Character,
}

#[derive(Clone, Debug, Default)]
pub struct Notation {
    /// Every changed line is indented with tabs alone, so those are drawn as blanks and said once.
    is_indented_with_tabs: bool,
    used: BTreeSet<StandIn>,
}

impl Notation {
    /// Chooses how the changed lines of a difference are written. Prose has no stand-ins of its own.
    pub fn new(difference: &Difference, old: &str, new: &str) -> Notation {
        let old: Vec<&str> = old.split_terminator('\n').collect();
        let new: Vec<&str> = new.split_terminator('\n').collect();
        let mut changed_lines = Vec::new();
        for change in &difference.changes {
            if difference.kind == Kind::Code && change.fate != Fate::Kept {
                changed_lines.push(change.text(&old, &new));
            }
        }
        Notation::of(&changed_lines)
    }

    fn of(changed_lines: &[&str]) -> Notation {
        let (mut has_tabs, mut has_blanks) = (false, false);
        for line in changed_lines {
            let indentation = &line[..Margins::of(line).indented];
            has_tabs |= indentation.contains('\t');
            has_blanks |= indentation.contains(' ');
        }
        let mut notation = Notation {
            is_indented_with_tabs: has_tabs && !has_blanks,
            used: BTreeSet::new(),
        };
        for line in changed_lines.iter().filter(|line| !is_ordinary(line)) {
            let margins = Margins::of(line);
            for (at, character) in line.char_indices() {
                let needed = notation.needed(line, margins, at, character);
                notation.used.extend(needed);
            }
        }
        notation
    }

    /// Returns the sentences that it takes to read the changed lines exactly.
    pub fn legend(&self) -> Vec<Phrase> {
        let mut legend = Vec::new();
        if self.is_indented_with_tabs {
            legend.push(say!("notation-indented"));
        }
        for stand_in in &self.used {
            legend.push(match stand_in {
                StandIn::Tab => say!("notation-tab"),
                StandIn::TrailingBlank => say!("notation-trailing"),
                StandIn::CarriageReturn => say!("notation-return"),
                StandIn::Byte => say!("notation-byte"),
                StandIn::Character => say!("notation-character"),
            });
        }
        legend
    }

    /// Appends the bytes `part` of a changed line, which starts at `offset` of the page's source.
    pub fn push(&self, row: &mut Row, line: &str, part: Range<usize>, offset: usize, look: Look) {
        let mut done = part.start;
        if !self.used.is_empty() {
            let margins = Margins::of(line);
            for (within, character) in line[part.clone()].char_indices() {
                let at = part.start + within;
                if at < done {
                    continue;
                }
                let Some((spelling, length)) =
                    self.spelling(line, margins, at..part.end, character)
                else {
                    continue;
                };
                row.push_source(&line[done..at], offset + done, look);
                done = at + length;
                let tone = if look.inverse { look.tone } else { Tone::Muted };
                row.push_stand_in(&spelling, offset + at..offset + done, Look { tone, ..look });
            }
        }
        row.push_source(&line[done..part.end], offset + done, look);
    }

    fn needed(&self, line: &str, margins: Margins, at: usize, character: char) -> Option<StandIn> {
        match character {
            '\t' if self.is_indented_with_tabs && at < margins.indented => None,
            '\t' => Some(StandIn::Tab),
            ' ' if at >= margins.trailing => Some(StandIn::TrailingBlank),
            ' '..='~' => None,
            '\r' => Some(StandIn::CarriageReturn),
            _ if text::stray_byte(character).is_some() => Some(StandIn::Byte),
            _ if character.is_whitespace() || text::hides(line, at, character) => {
                Some(StandIn::Character)
            }
            _ => None,
        }
    }

    /// Returns the stand-in for the character that `rest` starts with, and how many bytes it covers.
    fn spelling(
        &self,
        line: &str,
        margins: Margins,
        rest: Range<usize>,
        character: char,
    ) -> Option<(String, usize)> {
        let by_number = || format!("<U+{:04X}>", u32::from(character));
        let zeros = || {
            line[rest.clone()]
                .bytes()
                .take_while(|&byte| byte == 0)
                .count()
        };
        let spelling = match self.needed(line, margins, rest.start, character) {
            Some(StandIn::Tab) => "→   ".to_owned(),
            Some(StandIn::TrailingBlank) => "·".to_owned(),
            Some(StandIn::CarriageReturn) => "␍".to_owned(),
            Some(StandIn::Byte) => text::harmless(&character.to_string()).into_owned(),
            Some(StandIn::Character) if zeros() >= ZERO_RUN => {
                return Some((format!("<U+0000×{}>", zeros()), zeros()));
            }
            Some(StandIn::Character) => by_number(),
            None if self.looks_like_a_stand_in(&line[rest.start..]) => by_number(),
            None => return None,
        };
        Some((spelling, character.len_utf8()))
    }

    fn looks_like_a_stand_in(&self, rest: &str) -> bool {
        let is_like = |stand_in: &StandIn| match stand_in {
            StandIn::Tab => rest.starts_with('→'),
            StandIn::TrailingBlank => rest.starts_with('·'),
            StandIn::CarriageReturn => rest.starts_with('␍'),
            StandIn::Byte => rest.starts_with("\\x"),
            StandIn::Character => false,
        };
        rest.starts_with("<U+") || self.used.iter().any(is_like)
    }
}

/// Whether the line is printable ASCII that ends in no blank.
fn is_ordinary(line: &str) -> bool {
    text::is_plain(line) && !line.ends_with(' ')
}

/// Where a line's indentation ends and its trailing blanks begin. A blank line is all trailing.
#[derive(Clone, Copy)]
struct Margins {
    indented: usize,
    trailing: usize,
}

impl Margins {
    fn of(line: &str) -> Margins {
        let kept = line.trim_end_matches([' ', '\t', '\r']);
        Margins {
            indented: kept.len() - kept.trim_start_matches([' ', '\t']).len(),
            trailing: kept.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(lines: &[&str]) -> Vec<String> {
        let notation = Notation::of(lines);
        let mut rows = Vec::new();
        for line in lines {
            let mut row = Row::default();
            notation.push(&mut row, line, 0..line.len(), 0, Look::default());
            rows.push(row.text().to_owned());
        }
        rows
    }

    #[test]
    fn ordinary_code_is_written_as_it_is() {
        let lines = ["    print(\"\\xE9 → a · b <U+200B>\")", ""];
        assert_eq!(written(&lines), lines);
        assert!(Notation::of(&lines).legend().is_empty());
    }

    #[test]
    fn tabs_are_drawn_only_where_blanks_could_be_taken_for_them() {
        assert_eq!(
            written(&["\tgo()", "\t\ton()"]),
            ["    go()", "        on()"]
        );
        assert_eq!(
            Notation::of(&["\tgo()"]).legend(),
            [say!("notation-indented")]
        );
        assert_eq!(
            written(&["\tcc a.c", "    cc a.c"]),
            ["→   cc a.c", "    cc a.c"]
        );
    }

    #[test]
    fn what_looks_like_a_stand_in_beside_a_real_one_is_spelled_out() {
        assert_eq!(
            written(&["a ·  ", "b\u{A0}\r"]),
            ["a <U+00B7>··", "b<U+00A0>␍"]
        );
        assert_eq!(
            written(&["<U+0000>\0\0\0\0\0"]),
            ["<U+003C>U+0000><U+0000×5>"]
        );
    }
}
