//! Headings, lists, quotes, code blocks and tables.

use super::{Leaf, Typesetter, is_blank, is_prefix};
use crate::{
    base::text::{Look, Row, Tone},
    present::document::{Line, table::Table},
};
use pulldown_cmark::{BlockQuoteKind, CodeBlockKind, HeadingLevel, Tag, TagEnd};
use std::ops::Range;

impl Typesetter<'_> {
    /// Shows the front matter. Its rules stay, so that it is not taken for code.
    pub(super) fn front_matter(&mut self, end: usize) {
        if end > 0 {
            self.open_code("yaml");
            self.verbatim_lines(0..end);
            self.close_verbatim(0);
        }
    }

    /// Link definitions give no event; they are what lies between blocks.
    pub(super) fn between_blocks(&mut self, end: usize) {
        self.flush();
        self.leaf = None;
        let mut is_first = true;
        for line in self.ahead(end).split_inclusive('\n') {
            let (start, end) = (self.shown, self.shown + line.len());
            self.skip_while(end, is_prefix);
            if self.shown < end {
                if is_first {
                    self.set_apart();
                    is_first = false;
                }
                self.write_to(start + line.trim_end_matches('\n').len(), Tone::Muted);
                self.flush();
            }
            self.skip_to(end);
        }
    }

    /// An empty line, unless the block opens or continues a list item or a quote.
    fn set_apart(&mut self) {
        if self.containers.is_empty() {
            self.layout.gap();
        }
    }

    pub(super) fn rule(&mut self, range: Range<usize>) {
        self.between_blocks(range.start);
        self.set_apart();
        let columns = self.prose_columns();
        let (lead, _) = self.leads();
        self.add_line(lead.with(&"─".repeat(columns), Tone::Muted));
        self.skip_to(range.end);
    }

    pub(super) fn start_block(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::TableHead | Tag::TableRow => return self.start_table_row(range),
            Tag::TableCell => {
                self.skip_to(range.start);
                self.skip_while(range.end, is_blank);
                self.leaf = Some(Leaf::Cell);
                return;
            }
            _ => self.between_blocks(range.start),
        }
        if tag != Tag::Item {
            self.set_apart();
        }
        match tag {
            Tag::Item => self.start_item(range),
            Tag::BlockQuote(alert) => self.start_quote(alert, range),
            Tag::Heading { level, .. } => self.start_heading(level, range),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => self.start_fence(&info, range),
            Tag::CodeBlock(CodeBlockKind::Indented) => self.open_code(""),
            Tag::HtmlBlock => {
                let bar = Row::new("│ ", Tone::Muted);
                self.enter(bar.clone(), bar);
                self.leaf = Some(Leaf::Html);
                self.looks.push(Tone::Warning.into());
            }
            Tag::Table(alignments) => self.table = Some(Table::aligned(alignments)),
            _ => {}
        }
    }

    pub(super) fn end_block(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Heading(_) => self.end_heading(range),
            TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                self.skip_to(range.end);
                self.close_verbatim(range.start);
            }
            TagEnd::TableCell => self.end_cell(range),
            TagEnd::TableHead | TagEnd::TableRow => self.end_table_row(range),
            TagEnd::Table => self.end_table(range),
            TagEnd::Item => {
                self.between_blocks(range.end);
                self.leave(range.start);
            }
            TagEnd::BlockQuote(_) => {
                self.between_blocks(range.end);
                self.leave(range.start);
                self.quotes -= 1;
            }
            TagEnd::Paragraph => {
                self.reach_end_of_text(range.end);
                self.between_blocks(range.end);
            }
            _ => self.between_blocks(range.end),
        }
    }

    /// Shows the marks that are left before `end`, but no blanks behind them.
    fn reach_end_of_text(&mut self, end: usize) {
        let rest = self.ahead(end).trim_end_matches([' ', '\t', '\n']);
        self.reach(self.shown + rest.len());
    }

    fn close_verbatim(&mut self, start: usize) {
        self.leaf = None;
        self.looks.pop();
        self.leave(start);
    }

    fn start_item(&mut self, range: Range<usize>) {
        self.skip_while(range.end, is_prefix);
        let ahead = self.ahead(range.end);
        let digits = ahead.bytes().take_while(u8::is_ascii_digit).count();
        let mut marker = Row::default();
        if ahead.starts_with(['-', '+', '*']) {
            marker.push("•", Tone::Accent);
            self.shown += 1;
        } else if let Some(number) = ahead.get(..=digits) {
            marker.push_source(number, self.shown, Tone::Accent);
            self.shown += number.len();
        }
        marker.push(" ", Tone::Plain);
        let rest = Row::default().padded(marker.width());
        self.enter(marker, rest);

        let ahead = self.ahead(range.end);
        let text = ahead.trim_start_matches(is_blank);
        if matches!(text.get(..4), Some("[ ] " | "[x] " | "[X] ")) {
            let start = self.shown + ahead.len() - text.len();
            self.task_box = start..start + 3;
        }
    }

    fn start_quote(&mut self, alert: Option<BlockQuoteKind>, range: Range<usize>) {
        let tone = match alert {
            None => Tone::Muted,
            Some(BlockQuoteKind::Note) => Tone::Accent,
            Some(BlockQuoteKind::Tip) => Tone::Good,
            Some(BlockQuoteKind::Important) => Tone::Code,
            Some(BlockQuoteKind::Warning) => Tone::Warning,
            Some(BlockQuoteKind::Caution) => Tone::Bad,
        };
        self.enter(Row::new("▎ ", tone), Row::new("▎ ", tone));
        self.quotes += 1;
        if alert.is_some() {
            self.skip_while(range.end, is_prefix);
            let label = self.ahead(range.end).split('\n').next().unwrap_or_default();
            self.write_to(self.shown + label.len(), tone.bold());
            self.flush();
        }
    }

    fn start_heading(&mut self, level: HeadingLevel, range: Range<usize>) {
        // A heading of two lines is underlined, and a `#` in it is text.
        if !self.ahead(range.end).trim_end_matches('\n').contains('\n') {
            self.skip_while(range.end, is_blank);
            self.skip_while(range.end, |character| character == '#');
        }
        let level = level as usize;
        let tone = if level <= 2 {
            Tone::Accent
        } else {
            Tone::Plain
        };
        self.looks.push(Look {
            underline: level == 1,
            ..tone.bold()
        });
        self.layout.begin_section(level, String::new());
    }

    fn end_heading(&mut self, range: Range<usize>) {
        let is_mark = |character| is_prefix(character) || matches!(character, '#' | '=' | '-');
        let text = self.ahead(range.end).trim_end_matches(is_mark);
        self.reach(self.shown + text.len());
        if let Some(heading) = self.layout.outline.last_mut() {
            self.pending.text().clone_into(&mut heading.title);
        }
        if self.pending.is_empty() {
            self.pending.push("#", Tone::Muted);
        }
        self.flush();
        self.looks.pop();
        self.leaf = None;
        self.skip_to(range.end);
    }

    fn start_fence(&mut self, info: &str, range: Range<usize>) {
        self.open_code(info.split([' ', ',', '{']).next().unwrap_or_default());
        self.skip_while(range.end, is_blank);
        let fence = self.ahead(range.end).chars().next();
        self.skip_while(range.end, |character| Some(character) == fence);
        self.skip_while(range.end, is_blank);
        let written = self.ahead(range.end).split('\n').next().unwrap_or_default();
        self.write_to(self.shown + written.len(), Tone::Muted);
        self.flush();
    }

    fn start_table_row(&mut self, range: Range<usize>) {
        self.skip_to(range.start);
        let place = self.place_of(range.start..range.start);
        if let Some(table) = &mut self.table {
            table.add_row(place);
        }
    }

    fn end_cell(&mut self, range: Range<usize>) {
        self.reach_end_of_text(range.end);
        self.add_cell();
    }

    fn add_cell(&mut self) {
        let mut cell = std::mem::take(&mut self.cell);
        cell.push(std::mem::take(&mut self.pending));
        if let Some(table) = &mut self.table {
            table.add_cell(cell);
        }
    }

    /// The parser drops the cells that the header has no column for.
    fn end_table_row(&mut self, range: Range<usize>) {
        const EDGE: [char; 4] = ['|', ' ', '\t', '\n'];
        self.skip_while(range.end, |character| EDGE.contains(&character));
        let surplus = self.ahead(range.end).trim_end_matches(EDGE);
        if !surplus.is_empty() {
            self.write_to(self.shown + surplus.len(), Tone::Warning);
            self.add_cell();
        }
        self.skip_to(range.end);
    }

    fn end_table(&mut self, range: Range<usize>) {
        self.leaf = None;
        self.skip_to(range.end);
        let table = self.table.take().unwrap_or_default();
        for mut line in table.lines(self.room.columns.saturating_sub(self.indent)) {
            if !self.containers.is_empty() {
                let (lead, _) = self.leads();
                line = Line::new(lead.then(&line.row), line.place);
            }
            self.layout.lines.push(line);
        }
    }
}
