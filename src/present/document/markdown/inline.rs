//! The text within a block: emphasis, code spans, links and line breaks.

use super::{Leaf, Typesetter, is_blank, is_prefix};
use crate::base::text::{Look, Tone, is_wide};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};
use std::ops::Range;

/// A source line at least this long was probably wrapped by its author, and flows into the next.
const WRAPPED_FROM: usize = 60;

/// What becomes of the marks that end an inline element.
pub enum Closing {
    Shown,
    HiddenStars,
    HiddenBracket,
}

pub fn is_inline(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image
    )
}

impl Typesetter<'_> {
    /// Shows the marks between what has been shown and `offset`.
    pub(super) fn reach(&mut self, offset: usize) {
        if self.leaf.is_none() {
            // The text of a tight list item opens no paragraph.
            self.between_blocks(offset);
            self.leaf = Some(Leaf::Prose);
        }
        if self.text[..self.shown].ends_with('\n') {
            self.skip_prefix(offset);
        }
        self.write_across_lines(offset, Tone::Muted.into());
    }

    fn skip_prefix(&mut self, end: usize) {
        for _ in 0..self.quotes {
            self.skip_while(end, is_blank);
            if self.ahead(end).starts_with('>') {
                self.shown += 1;
            }
        }
        self.skip_while(end, is_blank);
    }

    /// Each line break becomes a blank.
    fn write_across_lines(&mut self, end: usize, look: Look) {
        while let Some(length) = self.ahead(end).find('\n') {
            self.write_to(self.shown + length, look);
            self.pending.push_source(" ", self.shown, look);
            self.shown += 1;
            self.skip_prefix(end);
        }
        self.write_to(end, look);
    }

    pub(super) fn inline(&mut self, event: &Event, range: Range<usize>) {
        if matches!(event, Event::SoftBreak | Event::HardBreak) {
            return self.line_break(event, range);
        }
        self.reach(range.start);
        let written = self.ahead(range.end);
        let look = self.look();
        match event {
            Event::Code(_) => self.code_span(range.end),
            Event::InlineHtml(_) if self.leaf == Some(Leaf::Cell) && is_break_tag(written) => {
                self.cell.push(std::mem::take(&mut self.pending));
                self.skip_to(range.end);
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                self.write_across_lines(range.end, Tone::Warning.into())
            }
            Event::Text(_) if self.task_box.contains(&range.start) => {
                let is_open = self.text.get(self.task_box.clone()) == Some("[ ]");
                let tone = if is_open { Tone::Accent } else { Tone::Good };
                self.write_to(range.end.min(self.task_box.end), tone.bold());
                self.write_across_lines(range.end, look);
            }
            Event::Text(decoded) if written.starts_with('&') && **decoded != *written => {
                self.write_across_lines(range.end, Tone::Muted.into());
            }
            _ => self.write_across_lines(range.end, look),
        }
    }

    fn line_break(&mut self, event: &Event, range: Range<usize>) {
        // A backslash that breaks the line stays.
        let marks = self.ahead(range.end).trim_end_matches([' ', '\t', '\n']);
        self.reach(self.shown + marks.len());
        let last = self.pending.text().chars().next_back();
        let next = self.text[range.end..]
            .trim_start_matches(is_prefix)
            .chars()
            .next();
        if *event == Event::HardBreak || !self.flows_on(&range) {
            self.flush();
        } else if !(last.is_some_and(is_wide) && next.is_some_and(is_wide)) {
            self.pending.push_source(" ", range.end - 1, self.look());
        }
        self.skip_to(range.end);
    }

    /// Short lines, and the `Status: draft` lines that AGDF's documents open with, keep their breaks.
    fn flows_on(&self, line_break: &Range<usize>) -> bool {
        const LONGEST_LABEL: usize = 32;
        let after = &self.text[line_break.end..];
        let opening = after.bytes().take(LONGEST_LABEL);
        let label = opening
            .take_while(|byte| byte.is_ascii_alphabetic() || *byte == b' ')
            .count();
        let is_labelled = after.starts_with(|first: char| first.is_ascii_uppercase())
            && after[label..].starts_with(": ");
        let line = self.index.bytes(self.index.line_at(line_break.start));
        line.len() >= WRAPPED_FROM && !is_labelled
    }

    fn code_span(&mut self, end: usize) {
        let look = Look {
            tone: Tone::Code,
            ..self.look()
        };
        let written = self.ahead(end);
        let inside = written.trim_start_matches('`');
        // Without its backticks, a span of blanks would not show at all.
        let ticks = if inside.trim_end_matches('`').trim().is_empty() {
            0
        } else {
            written.len() - inside.len()
        };
        self.shown += ticks;
        self.write_across_lines(end - ticks, look);
        self.skip_to(end);
    }

    pub(super) fn start_inline(&mut self, tag: &Tag, range: Range<usize>) {
        self.reach(range.start);
        let before = self.text[..range.start].chars().next_back().unwrap_or(' ');
        let after = self.text[range.end..].chars().next().unwrap_or(' ');
        let written = self.ahead(range.end);
        let mut look = self.look();
        let mut closing = Closing::Shown;
        match tag {
            Tag::Emphasis => look.italic = true,
            Tag::Strong => {
                look.bold = true;
                if opens_word(before) && closes_word(after) && holds_plain_words(written) {
                    self.shown += 2;
                    closing = Closing::HiddenStars;
                }
            }
            // `rows[0](x)` is more likely code than a link.
            Tag::Link {
                link_type: LinkType::Inline,
                ..
            } if opens_word(before) || before == '*' => {
                look.underline = true;
                self.shown += 1;
                closing = Closing::HiddenBracket;
            }
            _ => look.underline = true,
        }
        self.looks.push(look);
        self.closings.push(closing);
    }

    pub(super) fn end_inline(&mut self, range: Range<usize>) {
        self.looks.pop();
        match self.closings.pop() {
            Some(Closing::HiddenStars) => {
                self.reach(range.end - 2);
                self.skip_to(range.end);
            }
            Some(Closing::HiddenBracket) => {
                if let Some(length) = self.ahead(range.end).find("](") {
                    self.reach(self.shown + length);
                    self.pending.push_source(" ", self.shown, Tone::Muted);
                    self.shown += 1;
                }
                self.reach(range.end);
            }
            Some(Closing::Shown) | None => self.reach(range.end),
        }
    }
}

fn is_break_tag(html: &str) -> bool {
    ["<br>", "<br/>", "<br />"]
        .iter()
        .any(|tag| html.eq_ignore_ascii_case(tag))
}

fn opens_word(before: char) -> bool {
    before.is_whitespace() || is_wide(before) || "([|>\"„“‘".contains(before)
}

fn closes_word(after: char) -> bool {
    after.is_whitespace() || is_wide(after) || ".,:;!?)]|<\"“”’–—".contains(after)
}

/// Returns whether the stars enclose words. `**/dist/**` and `**.min.js**` are patterns, not bold words.
fn holds_plain_words(strong: &str) -> bool {
    let Some(inside) = strong
        .strip_prefix("**")
        .and_then(|rest| rest.strip_suffix("**"))
    else {
        return false;
    };
    !inside.starts_with(['/', '\\', '.', '*', '_']) && !inside.ends_with(['/', '\\', '*', '_'])
}
