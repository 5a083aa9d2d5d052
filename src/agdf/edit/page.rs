//! A run file as lines that can be changed one by one, while all others keep every byte.

use crate::agdf::sections::{Cells, Sections, key_value, row};
use std::ops::Range;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Page<'a> {
    /// The byte-order mark, or nothing.
    mark: &'a str,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    text: String,
    /// The line end, which is empty for a last line that has none.
    end: &'a str,
}

/// A table that a row may have to be added to.
pub struct Table<'a> {
    pub section: &'a str,
    pub header: &'a [&'a str],
    /// The sections that a missing one is made ahead of: the first that exists, or else it comes last.
    pub ahead_of: &'a [&'a str],
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str) -> Page<'a> {
        let rest = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let mark = &text[..text.len() - rest.len()];
        let mut lines = Vec::new();
        for line in rest.split_inclusive('\n') {
            let text = match line.strip_suffix('\n') {
                Some(text) => text.strip_suffix('\r').unwrap_or(text),
                None => line,
            };
            lines.push(Line {
                text: text.to_owned(),
                end: &line[text.len()..],
            });
        }
        Page { mark, lines }
    }

    pub fn text(&self) -> String {
        let mut text = self.mark.to_owned();
        for line in &self.lines {
            text.push_str(&line.text);
            text.push_str(line.end);
        }
        text
    }

    pub fn sections(&self) -> Sections<'_> {
        Sections::of(self.lines.iter().map(|line| line.text.as_str()).collect())
    }

    /// Replaces the rows of a section for which `change` has a new one, and counts them.
    pub fn replace_rows(
        &mut self,
        section: &str,
        change: impl Fn(&Cells) -> Option<String>,
    ) -> usize {
        let span = self.sections().span(section).unwrap_or_default();
        let mut replaced = 0;
        for line in &mut self.lines[span] {
            if let Some(cells) = Cells::parse(&line.text)
                && let Some(new) = change(&cells)
            {
                line.text = new;
                replaced += 1;
            }
        }
        replaced
    }

    /// Adds a row, and makes its table or its section if need be.
    pub fn append_row(&mut self, table: &Table, cells: &[&str]) {
        let Some(span) = self.sections().span(table.section) else {
            self.add_section(table, cells);
            return;
        };
        let body = &self.lines[span.clone()];
        if let Some(last_row) = body
            .iter()
            .rposition(|line| Cells::parse(&line.text).is_some())
        {
            self.insert(span.start + last_row + 1, vec![row(cells)]);
            return;
        }
        let last_text = body.iter().rposition(|line| !line.text.trim().is_empty());
        let after_text = last_text.map_or(0, |at| at + 1);
        self.insert(span.start + after_text, table.lines_with(cells));
    }

    fn add_section(&mut self, table: &Table, cells: &[&str]) {
        let mut lines = vec![format!("## {}", table.section)];
        lines.extend(table.lines_with(cells));
        let sections = self.sections();
        match table.ahead_of.iter().find_map(|name| sections.span(name)) {
            Some(next_section) => {
                let its_heading = next_section.start - 1;
                lines.push(String::new());
                self.insert(its_heading, lines);
            }
            None => {
                lines.insert(0, String::new());
                self.insert(self.lines.len(), lines);
            }
        }
    }

    /// Inserts lines, which end as the nearest line above them does.
    fn insert(&mut self, at: usize, texts: Vec<String>) {
        let above = &mut self.lines[..at];
        let nearest = above.iter().rfind(|line| !line.end.is_empty());
        let end = nearest.map_or("\n", |line| line.end);
        if let Some(previous) = above.last_mut()
            && previous.end.is_empty()
        {
            previous.end = end;
        }
        let new_lines = texts.into_iter().map(|text| Line { text, end });
        self.lines.splice(at..at, new_lines);
    }

    /// Sets the first field of that name in the file, if there is one.
    pub fn set_field(&mut self, key: &str, value: &str) {
        self.set_field_within(0..self.lines.len(), key, value);
    }

    pub fn set_meta_field(&mut self, key: &str, value: &str) {
        self.set_field_within(self.sections().meta_span(), key, value);
    }

    fn set_field_within(&mut self, span: Range<usize>, key: &str, value: &str) {
        for line in &mut self.lines[span] {
            if let Some((name, old)) = key_value(&line.text)
                && name == key
            {
                line.text = if is_code_span(old) {
                    format!("- {key}: `{value}`")
                } else {
                    format!("- {key}: {value}")
                };
                return;
            }
        }
    }
}

impl Table<'_> {
    /// Returns a blank line, and the table with `cells` as its only row.
    fn lines_with(&self, cells: &[&str]) -> Vec<String> {
        let rule = format!("|{}", "---|".repeat(self.header.len()));
        vec![String::new(), row(self.header), rule, row(cells)]
    }
}

fn is_code_span(value: &str) -> bool {
    value.starts_with('`') && value.ends_with('`') && value.matches('`').count() == 2
}
