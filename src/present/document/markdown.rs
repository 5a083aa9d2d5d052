//! Lays Markdown out so that nothing the agent can read is hidden from the person.
//!
//! A browser drops comments, link targets, definitions, front matter and surplus table cells. Here they all show.

use super::{Heading, Layout, Line, table::Table};
use crate::base::text::{Look, Row, Tone};
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use std::ops::Range;

/// A source line at least this long was probably wrapped by its author, and flows into the next.
const WRAPPED_FROM: usize = 60;

/// `None` if lists and quotes nest so deeply that they would take half the width.
pub fn layout(text: &str, columns: usize) -> Option<Layout> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut typesetter = Typesetter {
        text,
        columns,
        line: (0, 1),
        ..Typesetter::default()
    };
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        typesetter.take(event, range);
        if typesetter.indent > columns / 2 {
            return None;
        }
    }
    typesetter.flush();
    typesetter.definitions(text.len());
    Some(typesetter.layout)
}

/// A list item or a quote: what stands before its first line and before the others.
struct Container {
    first: Option<Row>,
    rest: Row,
}

#[derive(Default)]
struct Typesetter<'a> {
    text: &'a str,
    columns: usize,
    layout: Layout,
    containers: Vec<Container>,
    indent: usize,
    /// The text gathered for the next lines, and the source line at each of its offsets.
    pending: Row,
    sources: Vec<(usize, usize)>,
    /// One entry for each open leaf block or inline element: its look, and what to show when it closes.
    open: Vec<(Look, String)>,
    verbatim: bool,
    table: Option<Table>,
    /// All source before this offset has been shown.
    shown: usize,
    /// An offset with its line number; counting goes on from there.
    line: (usize, usize),
}

impl Typesetter<'_> {
    fn line_at(&mut self, offset: usize) -> usize {
        let (from, line) = self.line;
        let breaks = |range: Range<usize>| {
            self.text
                .as_bytes()
                .get(range)
                .unwrap_or_default()
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count()
        };
        self.line = (
            offset,
            (line + breaks(from..offset)).saturating_sub(breaks(offset..from)),
        );
        self.line.1
    }

    fn look(&self) -> Look {
        self.open.last().map(|(look, _)| *look).unwrap_or_default()
    }

    fn write(&mut self, text: &str, look: impl Into<Look>, offset: usize) {
        let line = self.line_at(offset);
        if self.sources.last().is_none_or(|&(_, last)| last != line) {
            self.sources.push((self.pending.text().len(), line));
        }
        self.pending.push(text, look);
    }

    /// Writes text whose line breaks stay.
    fn write_lines(&mut self, text: &str, look: impl Into<Look> + Copy, mut offset: usize) {
        for line in text.split_inclusive('\n') {
            self.write(line.strip_suffix('\n').unwrap_or(line), look, offset);
            if line.ends_with('\n') {
                self.flush();
            }
            offset += line.len();
        }
    }

    fn lead(&mut self) -> Row {
        self.containers
            .iter_mut()
            .fold(Row::default(), |lead, container| {
                lead.then(container.first.take().as_ref().unwrap_or(&container.rest))
            })
    }

    fn flush(&mut self) {
        let (pending, sources) = (
            std::mem::take(&mut self.pending),
            std::mem::take(&mut self.sources),
        );
        if sources.is_empty() {
            return;
        }
        for range in pending.breaks(self.columns.saturating_sub(self.indent)) {
            let source = sources[sources
                .partition_point(|&(at, _)| at <= range.start)
                .saturating_sub(1)]
            .1;
            let row = self.lead().then_part(&pending, range);
            self.layout.lines.push(Line { row, source });
        }
    }

    /// Starts a block: on a new line, after an empty one unless it opens or continues a list item.
    fn begin_block(&mut self) {
        self.flush();
        if self.containers.is_empty() {
            self.layout.gap();
        }
    }

    fn enter(&mut self, first: Row, rest: Row) {
        self.indent += rest.width();
        self.containers.push(Container {
            first: Some(first),
            rest,
        });
    }

    fn leave(&mut self, offset: usize) {
        // An empty item still shows its marker.
        if self
            .containers
            .last()
            .is_some_and(|container| container.first.is_some())
        {
            self.write("", Tone::Plain, offset);
        }
        self.flush();
        self.indent -= self
            .containers
            .pop()
            .map_or(0, |container| container.rest.width());
    }

    /// Link definitions give no event; they are what lies between blocks.
    fn definitions(&mut self, until: usize) {
        let between = self.text.get(self.shown..until).unwrap_or_default();
        if let Some(start) = between.find('[') {
            self.begin_block();
            self.write_lines(between[start..].trim_end(), Tone::Muted, self.shown + start);
            self.flush();
        }
        self.shown = self.shown.max(until);
    }

    fn take(&mut self, event: Event, range: Range<usize>) {
        if self.open.is_empty() {
            self.definitions(if matches!(event, Event::End(_)) {
                range.end
            } else {
                range.start
            });
        }
        let look = self.look();
        match event {
            Event::Start(tag) => return self.start(tag, range),
            Event::End(tag) => self.end(tag, &range),
            Event::Text(text) | Event::Html(text) if self.verbatim => {
                self.write_lines(&text, look, range.start)
            }
            Event::Code(code) => self.write(
                &code,
                Look {
                    tone: Tone::Code,
                    ..look
                },
                range.start,
            ),
            Event::Html(html) | Event::InlineHtml(html) => {
                self.write(&html.replace('\n', " "), Tone::Warning, range.start)
            }
            Event::SoftBreak if self.flows_on(&range) => self.write(" ", look, range.start),
            Event::SoftBreak | Event::HardBreak => self.flush(),
            Event::Rule => {
                self.begin_block();
                self.write(
                    &"─".repeat(self.columns.saturating_sub(self.indent)),
                    Tone::Muted,
                    range.start,
                );
                self.flush();
            }
            Event::Text(text) => self.write(&text, look, range.start),
            _ => self.write(
                self.text.get(range.clone()).unwrap_or_default(),
                look,
                range.start,
            ),
        }
        self.shown = self.shown.max(range.end);
    }

    /// Short lines, and the `Status: draft` lines that AGDF's documents open with, keep their breaks.
    fn flows_on(&self, line_break: &Range<usize>) -> bool {
        let before = self.text.get(..line_break.start).unwrap_or_default();
        let after = self.text.get(line_break.end..).unwrap_or_default();
        let opening = after
            .bytes()
            .take(32)
            .take_while(|byte| byte.is_ascii_alphabetic() || *byte == b' ')
            .count();
        let labelled = after.starts_with(|c: char| c.is_ascii_uppercase())
            && after[opening..].starts_with(": ");
        before.len() - before.rfind('\n').map_or(0, |at| at + 1) >= WRAPPED_FROM && !labelled
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        let mut look = self.look();
        let mut closing = String::new();
        match tag {
            Tag::List(_) => return self.begin_block(),
            Tag::Item => {
                self.flush();
                let written = self
                    .text
                    .get(range)
                    .unwrap_or_default()
                    .split_ascii_whitespace()
                    .find(|word| *word != ">")
                    .unwrap_or_default();
                let marker = Row::new(
                    if written.starts_with(|c: char| c.is_ascii_digit()) {
                        written
                    } else {
                        "•"
                    },
                    Tone::Accent,
                )
                .with(" ", Tone::Plain);
                let rest = Row::default().padded(marker.width());
                return self.enter(marker, rest);
            }
            Tag::BlockQuote(_) => {
                self.begin_block();
                return self.enter(Row::new("▎ ", Tone::Muted), Row::new("▎ ", Tone::Muted));
            }
            Tag::Paragraph => self.begin_block(),
            Tag::Heading { level, .. } => {
                self.begin_block();
                look = Look {
                    underline: level as usize == 1,
                    ..if level as usize <= 2 {
                        Tone::Accent
                    } else {
                        Tone::Plain
                    }
                    .bold()
                };
                self.layout.outline.push(Heading {
                    level: level as usize,
                    title: String::new(),
                    at: self.layout.lines.len(),
                });
            }
            Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::HtmlBlock => {
                self.begin_block();
                self.enter(Row::new("│ ", Tone::Muted), Row::new("│ ", Tone::Muted));
                if let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = &tag
                    && !info.is_empty()
                {
                    self.write(info, Tone::Muted, range.start);
                    self.flush();
                }
                (self.verbatim, look) = (
                    true,
                    if tag == Tag::HtmlBlock {
                        Tone::Warning
                    } else {
                        Tone::Code
                    }
                    .into(),
                );
            }
            Tag::Table(_) => {
                self.begin_block();
                self.table = Some(Table::default());
            }
            Tag::TableHead | Tag::TableRow => {
                let source = self.line_at(range.start);
                self.table
                    .iter_mut()
                    .for_each(|table| table.add_row(source));
            }
            Tag::Emphasis => look.italic = true,
            Tag::Strong => look.bold = true,
            Tag::Strikethrough => {
                // Not every terminal can strike through, and without it the text would read as valid.
                self.write("~~", Tone::Muted, range.start);
                (look.struck, closing) = (true, "~~".to_owned());
            }
            Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            } => look.underline = true,
            Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }
            | Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            } => {
                let label = if link_type == LinkType::Reference {
                    format!(" [{id}]")
                } else {
                    String::new()
                };
                let title = if title.is_empty() {
                    String::new()
                } else {
                    format!(" \"{}\"", title.replace('\n', " "))
                };
                (look.underline, closing) = (true, format!("{label} ({dest_url}{title})"));
            }
            _ => {}
        }
        self.open.push((look, closing));
    }

    fn end(&mut self, tag: TagEnd, range: &Range<usize>) {
        match tag {
            TagEnd::List(_) => return,
            TagEnd::Item | TagEnd::BlockQuote(_) => return self.leave(range.start),
            TagEnd::Heading(_) => {
                if let Some(heading) = self.layout.outline.last_mut() {
                    self.pending.text().clone_into(&mut heading.title);
                }
                self.flush();
            }
            TagEnd::Paragraph => self.flush(),
            TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::HtmlBlock => {
                self.verbatim = false;
                self.leave(range.start);
            }
            TagEnd::TableCell => self.end_cell(),
            TagEnd::TableHead | TagEnd::TableRow => {
                let surplus = self
                    .text
                    .get(self.shown..range.end)
                    .unwrap_or_default()
                    .trim_matches(['|', ' ', '\t', '\n']);
                if !surplus.is_empty() {
                    self.write(surplus, Tone::Warning, range.start);
                    self.end_cell();
                }
            }
            TagEnd::Table => {
                for line in self
                    .table
                    .take()
                    .unwrap_or_default()
                    .lines(self.columns.saturating_sub(self.indent))
                {
                    let row = if self.containers.is_empty() {
                        line.row
                    } else {
                        self.lead().then(&line.row)
                    };
                    self.layout.lines.push(Line { row, ..line });
                }
            }
            _ => {}
        }
        if let Some((_, closing)) = self.open.pop().filter(|(_, closing)| !closing.is_empty()) {
            self.write(&closing, Tone::Muted, range.end.saturating_sub(1));
        }
    }

    fn end_cell(&mut self) {
        self.sources.clear();
        if let Some(table) = &mut self.table {
            table.add_cell(std::mem::take(&mut self.pending));
        }
    }
}
