//! Finds the changed lines whose tokens are the same as before.

use super::{
    Compared,
    lexer::{self, Language, is_comment, is_name},
};
use crate::{base::text::LineIndex, diff::Block};
use std::ops::Range;

/// A line that happens to stay can cut one rewrapped statement into this many blocks.
const MOST_BLOCKS: usize = 4;

/// The tokens of a text that carry meaning.
pub struct Tokens<'a> {
    text: &'a str,
    lines: LineIndex,
    tokens: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, path: &str) -> Option<Tokens<'a>> {
        let language = Language::of(path)?;
        let mut tokens = lexer::tokens(text, language)?;
        if matches!(language, Language::Script | Language::Go) {
            tokens = with_line_ends(text, &tokens);
        }
        Some(Tokens {
            text,
            lines: LineIndex::new(text),
            tokens: without_trailing_commas(text, tokens, language),
        })
    }

    /// Says whether a line, counted from 0, starts within a string or a comment.
    pub fn continues_a_token(&self, line: usize) -> bool {
        let start = self.start_of(line);
        let next = self.tokens.partition_point(|token| token.end <= start);
        self.tokens.get(next).is_some_and(|it| it.start < start)
    }

    fn start_of(&self, line: usize) -> usize {
        match line {
            0 => 0,
            _ => self.lines.bytes(line).end + 1,
        }
    }

    /// Lists the tokens of some lines, unless a token reaches across their edge.
    fn within(&self, lines: &Range<usize>) -> Option<Vec<&'a str>> {
        if self.continues_a_token(lines.start) || self.continues_a_token(lines.end) {
            return None;
        }
        let [first, end] = [lines.start, lines.end].map(|line| {
            let start = self.start_of(line);
            self.tokens.partition_point(|token| token.start < start)
        });
        let tokens = self.tokens[first..end].iter();
        Some(tokens.map(|token| &self.text[token.clone()]).collect())
    }
}

/// Returns the positions of the changes that differ in layout alone.
pub fn find(file: &Compared) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if Language::of(file.path).is_none() {
        return found;
    }
    let blocks = file.difference.blocks();
    let mut at = 0;
    while at < blocks.len() {
        let mut taken = 1;
        for (last, count) in blocks[at..].iter().zip(1..=MOST_BLOCKS) {
            let joined = blocks[at].up_to(last);
            if has_same_tokens(file, &joined) {
                found.push(joined.changes);
                taken = count;
                break;
            }
        }
        at += taken;
    }
    found
}

fn has_same_tokens(file: &Compared, block: &Block) -> bool {
    // This spares most files the lexing.
    let old = visible_bytes(&file.old.lines[block.old.clone()]);
    if !old.eq(visible_bytes(&file.new.lines[block.new.clone()])) {
        return false;
    }
    let (Some(old), Some(new)) = (file.old.tokens(file.path), file.new.tokens(file.path)) else {
        return false;
    };
    let old = old.within(&block.old);
    old.is_some() && old == new.within(&block.new)
}

fn visible_bytes(lines: &[&str]) -> impl Iterator<Item = u8> {
    let bytes = lines.iter().flat_map(|line| line.bytes());
    bytes.filter(|byte| !b" \t,".contains(byte))
}

/// Adds, as tokens, the line ends that may end a statement.
fn with_line_ends(text: &str, tokens: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut all = Vec::new();
    let (mut previous, mut end) = (";", 0);
    for token in tokens {
        if let Some(within) = text[end..token.start].find('\n')
            && !needs_more(previous)
            && !continues(&text[token.start..])
        {
            all.push(end + within..end + within + 1);
        }
        all.push(token.clone());
        end = token.end;
        if !is_comment(&text[token.clone()]) {
            previous = &text[token.clone()];
        }
    }
    all
}

/// Says whether no statement can end with this token.
fn needs_more(token: &str) -> bool {
    let all = "( [ { , ; : . ? = := => += + | && || ?? == != === !==";
    all.split(' ').any(|it| it == token)
}

/// Says whether no statement can start with this text.
fn continues(rest: &str) -> bool {
    match rest.as_bytes() {
        [b'.', next, ..] => next.is_ascii_alphabetic(),
        [b'&', b'&', ..] | [b'|', b'|', ..] => true,
        [first, ..] => b")]},?:".contains(first),
        [] => false,
    }
}

/// What is known of a pair of brackets that is still open.
#[derive(Default)]
struct Brackets {
    follows_name: bool,
    /// A macro can tell a last comma from none.
    is_of_macro: bool,
    commas: usize,
    /// A comma in it may belong to a type or a closure, and then parts no items.
    has_inner_lists: bool,
}

fn without_trailing_commas(
    text: &str,
    tokens: Vec<Range<usize>>,
    language: Language,
) -> Vec<Range<usize>> {
    let word = |token: &Range<usize>| &text[token.clone()];
    let mut kept: Vec<Range<usize>> = Vec::with_capacity(tokens.len());
    let mut open: Vec<Brackets> = Vec::new();
    for token in tokens {
        match (word(&token), open.last_mut()) {
            ("(" | "[" | "{", _) => {
                let mut before = kept.iter().rev().map(word);
                let (last, second_last) = (before.next().unwrap_or("("), before.next());
                open.push(Brackets {
                    follows_name: is_name(last),
                    is_of_macro: last == "!" && second_last != Some("vec"),
                    ..Brackets::default()
                });
            }
            (closer @ (")" | "]" | "}"), _) => {
                let brackets = open.pop().unwrap_or_default();
                if let [.., item, comma] = &kept[..]
                    && word(comma) == ","
                    && !matches!(word(item), "," | "(" | "[" | "{")
                    && !is_comment(word(item))
                    && brackets.ignore_a_last_comma(closer, language)
                {
                    kept.pop();
                }
            }
            (",", Some(brackets)) => brackets.commas += 1,
            (other, Some(brackets)) if !other.ends_with('"') => {
                brackets.has_inner_lists |= other.contains(['<', '|']);
            }
            _ => {}
        }
        kept.push(token);
    }
    kept
}

impl Brackets {
    fn ignore_a_last_comma(&self, closer: &str, language: Language) -> bool {
        match language {
            Language::Json => false,
            Language::Rust if self.is_of_macro => false,
            Language::C | Language::Java => closer == "}",
            // The comma is what makes a tuple of one.
            Language::Rust if closer == ")" => {
                self.follows_name || self.commas > 1 && !self.has_inner_lists
            }
            Language::Rust | Language::Go | Language::Script => true,
        }
    }
}
