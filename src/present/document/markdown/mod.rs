//! Typesets Markdown so that the person sees the file's own characters.
//!
//! Only slices of the source are written. A mark disappears where a step skips it on purpose:
//! heading marks, bullets, fences, table bars, a code span's backticks, a link's brackets and `**`
//! around plain words. Whatever else lies between the parser's events is shown, muted.

mod blocks;
mod inline;

use super::{
    Code, Layout, Line, Place, Room, Spot, WIDEST_PROSE,
    table::Table,
    verbatim::{self, Breaks},
};
use crate::base::text::{LineIndex, Look, Row, Tone, markdown::Parsed};
use pulldown_cmark::Event;
use std::ops::Range;

/// Typesets `text`, or returns `None` if lists and quotes nest so deeply that they would take half the width.
pub fn typeset(text: &str, room: Room) -> Option<Layout> {
    let mut typesetter = Typesetter {
        text,
        index: LineIndex::new(text),
        room,
        layout: Layout::default(),
        containers: Vec::new(),
        indent: 0,
        quotes: 0,
        pending: Row::default(),
        looks: Vec::new(),
        closings: Vec::new(),
        leaf: None,
        table: None,
        cell: Vec::new(),
        task_box: 0..0,
        shown: 0,
    };
    let parsed = Parsed::new(text);
    typesetter.front_matter(parsed.body);
    for (event, range) in parsed.events() {
        typesetter.take(event, range);
        if typesetter.indent > room.columns.min(WIDEST_PROSE) / 2 {
            return None;
        }
    }
    typesetter.between_blocks(text.len());
    Some(typesetter.layout)
}

/// A list item, a quote or a code block: what stands before its first line and before the others.
struct Container {
    first: Option<Row>,
    rest: Row,
}

/// The kind of block whose text is being gathered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaf {
    Prose,
    Code,
    Html,
    Cell,
}

struct Typesetter<'a> {
    text: &'a str,
    index: LineIndex,
    room: Room,
    layout: Layout,
    containers: Vec<Container>,
    indent: usize,
    /// How many of the containers are quotes.
    quotes: usize,
    /// The text gathered for the next lines.
    pending: Row,
    /// One for each open heading, block or inline element.
    looks: Vec<Look>,
    closings: Vec<inline::Closing>,
    leaf: Option<Leaf>,
    table: Option<Table>,
    /// The finished lines of the open table cell.
    cell: Vec<Row>,
    /// The `[ ]` or `[x]` of the open list item.
    task_box: Range<usize>,
    /// All source before this offset has been shown or skipped.
    shown: usize,
}

impl<'a> Typesetter<'a> {
    fn take(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) if inline::is_inline(tag.to_end()) => self.start_inline(&tag, range),
            Event::End(tag) if inline::is_inline(tag) => self.end_inline(range),
            Event::Start(tag) => self.start_block(tag, range),
            Event::End(tag) => self.end_block(tag, range),
            Event::Rule => self.rule(range),
            Event::Text(_) | Event::Html(_)
                if matches!(self.leaf, Some(Leaf::Code | Leaf::Html)) =>
            {
                self.verbatim_lines(range);
            }
            other => self.inline(&other, range),
        }
    }

    fn look(&self) -> Look {
        self.looks.last().copied().unwrap_or_default()
    }

    /// The source from what has been shown up to `end`.
    fn ahead(&self, end: usize) -> &'a str {
        self.text.get(self.shown..end).unwrap_or_default()
    }

    fn skip_to(&mut self, offset: usize) {
        self.shown = self.shown.max(offset);
    }

    fn skip_while(&mut self, end: usize, is_structure: impl Fn(char) -> bool) {
        let ahead = self.ahead(end);
        self.shown += ahead.len() - ahead.trim_start_matches(is_structure).len();
    }

    /// Writes the source up to `end`, which lies on the present line.
    fn write_to(&mut self, end: usize, look: impl Into<Look>) {
        self.pending.push_source(self.ahead(end), self.shown, look);
        self.skip_to(end);
    }

    /// The leads of all containers, for the next line and for those after it.
    fn leads(&mut self) -> (Row, Row) {
        let (mut lead, mut rest) = (Row::default(), Row::default());
        for container in &mut self.containers {
            lead = lead.then(container.first.take().as_ref().unwrap_or(&container.rest));
            rest = rest.then(&container.rest);
        }
        (lead, rest)
    }

    fn place_of(&self, source: Range<usize>) -> Place {
        let last = source.end.saturating_sub(1);
        let (first, last) = (self.index.line_at(source.start), self.index.line_at(last));
        Place::Text(Spot::lines(first, last))
    }

    /// A row without any of the source stands for the line at the present offset.
    fn add_line(&mut self, row: Row) {
        let source = row.origins().span().unwrap_or(self.shown..self.shown);
        let place = self.place_of(source);
        self.layout.lines.push(Line::new(row, place));
    }

    fn prose_columns(&self) -> usize {
        let columns = self.room.columns.min(WIDEST_PROSE);
        columns.saturating_sub(self.indent)
    }

    /// Wraps the gathered prose into lines.
    fn flush(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        if pending.is_empty() {
            return;
        }

        for range in pending.breaks(self.prose_columns()) {
            let (lead, _) = self.leads();
            self.add_line(lead.then_part(&pending, range));
        }
    }

    /// Source whose line breaks and blanks stay.
    fn verbatim_lines(&mut self, range: Range<usize>) {
        self.skip_to(range.start);
        for line in self.ahead(range.end).split_inclusive('\n') {
            let start = self.shown;
            let mut row = Row::default();
            let written = line.trim_end_matches('\n');
            row.push_source(written, start, self.look());
            self.shown += line.len();

            let breaks = match (self.leaf, self.layout.code.last_mut()) {
                (Some(Leaf::Code), Some(code)) => {
                    code.lines.push(start..start + written.len());
                    Breaks::BeforeBlanks
                }
                _ => Breaks::AtWords,
            };
            let (lead, rest) = self.leads();
            let place = self.place_of(start..start);
            let lines = verbatim::lines(&row, (lead, &rest), place, self.room, breaks);
            self.layout.lines.extend(lines);
        }
    }

    fn open_code(&mut self, language: &str) {
        let bar = Row::new("│ ", Tone::Muted);
        self.enter(bar.clone(), bar);
        self.leaf = Some(Leaf::Code);
        self.looks.push(Look::default());
        self.layout.code.push(Code::new(language));
    }

    fn enter(&mut self, first: Row, rest: Row) {
        self.indent += rest.width();
        self.containers.push(Container {
            first: Some(first),
            rest,
        });
    }

    /// Closes the innermost container, which began at `start`.
    fn leave(&mut self, start: usize) {
        self.flush();
        // An empty item still shows its marker.
        let innermost = self.containers.last();
        if innermost.is_some_and(|container| container.first.is_some()) {
            let (lead, _) = self.leads();
            let place = self.place_of(start..start);
            self.layout.lines.push(Line::new(lead, place));
        }
        if let Some(container) = self.containers.pop() {
            self.indent -= container.rest.width();
        }
    }
}

/// What stands in front of a block's text on its lines.
fn is_prefix(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '>')
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}
