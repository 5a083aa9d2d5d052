//! The line rules of a run file: sections, fields and tables. They are AGDF's own and not CommonMark.

use super::SealStatus;
use crate::{base::files::ReadError, model::ProjectPath, reading::Reading};
use std::ops::Range;

pub struct Sections<'a> {
    pub lines: Vec<&'a str>,
    /// The lines that end a section.
    headings: Vec<usize>,
}

impl<'a> Sections<'a> {
    pub fn new(text: &'a str) -> Sections<'a> {
        Sections::of(text.split('\n').collect())
    }

    pub fn of(lines: Vec<&'a str>) -> Sections<'a> {
        let mut headings = Vec::new();
        for (at, line) in lines.iter().enumerate() {
            if line.starts_with("## ") || line.starts_with("# ") {
                headings.push(at);
            }
        }
        Sections { lines, headings }
    }

    pub fn headings_named(&self, name: &str) -> impl Iterator<Item = usize> {
        self.headings
            .iter()
            .copied()
            .filter(move |&at| self.lines[at].trim_end().strip_prefix("## ") == Some(name))
    }

    /// Returns where the section ends that `line` is in.
    fn end_after(&self, line: usize) -> usize {
        let next = self.headings.partition_point(|&at| at <= line);
        self.headings.get(next).copied().unwrap_or(self.lines.len())
    }

    /// Returns the lines under the first `## name`.
    pub fn span(&self, name: &str) -> Option<Range<usize>> {
        let heading = self.headings_named(name).next()?;
        Some(heading + 1..self.end_after(heading))
    }

    /// Returns the lines of Run Meta, the only section that reaches past a `# ` heading.
    pub fn meta_span(&self) -> Range<usize> {
        let Some(Range { start, .. }) = self.span("Run Meta") else {
            return 0..0;
        };
        for at in start..self.lines.len() {
            if self.lines[at].starts_with("## ") {
                return start..at;
            }
        }
        start..self.lines.len()
    }

    pub fn body(&self, name: &str) -> &[&'a str] {
        &self.lines[self.span(name).unwrap_or_default()]
    }

    /// Returns a section as AGDF reads it: an empty one takes the next section for its body. The seals depend on
    /// that.
    pub fn section(&self, name: &str) -> &[&'a str] {
        let Some(span) = self.span(name) else {
            return &[];
        };
        for at in span.start..self.lines.len() {
            if !self.lines[at].trim().is_empty() {
                return &self.lines[at..self.end_after(at)];
            }
        }
        &[]
    }

    pub fn rows(&self, name: &str) -> Vec<Cells<'a>> {
        let mut rows = Vec::new();
        for line in self.section(name) {
            if let Some(row) = Cells::parse(line)
                && !row.is_rule()
            {
                rows.push(row);
            }
        }
        rows
    }
}

#[derive(Clone, Debug)]
pub struct Cells<'a>(pub Vec<&'a str>);

impl<'a> Cells<'a> {
    /// Parses a table row. Every pipe splits; neither a backslash nor a code span protects one.
    pub fn parse(line: &'a str) -> Option<Cells<'a>> {
        let rest = line.trim().strip_prefix('|')?;
        let mut cells: Vec<_> = rest.split('|').map(str::trim).collect();
        // What follows the last pipe is no cell.
        cells.pop();
        Some(Cells(cells))
    }

    pub fn is_rule(&self) -> bool {
        self.0
            .iter()
            .all(|cell| !cell.is_empty() && cell.bytes().all(|byte| matches!(byte, b'-' | b':')))
    }

    pub fn raw(&self, column: usize) -> &'a str {
        self.0.get(column).copied().unwrap_or_default()
    }

    pub fn clean(&self, column: usize) -> &'a str {
        clean(self.raw(column))
    }
}

/// Writes `cells` as a table row.
pub fn row(cells: &[&str]) -> String {
    format!("| {} |", cells.join(" | "))
}

/// Splits a `- key: value` line.
pub fn key_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix("- ")?.split_once(':')?;
    if key.is_empty() || !key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_')) {
        return None;
    }
    Some((key, value.trim()))
}

/// Returns the value of the first `- key:` line; empty if there is none.
pub fn field<'a>(lines: &[&'a str], key: &str) -> &'a str {
    for line in lines {
        if let Some((name, value)) = key_value(line)
            && name == key
        {
            return value;
        }
    }
    ""
}

/// Strips one backtick from either end.
pub fn clean(value: &str) -> &str {
    let value = value.strip_prefix('`').unwrap_or(value);
    value.strip_suffix('`').unwrap_or(value).trim()
}

/// Whether a value is neither empty nor a template's list of options.
pub fn is_filled(value: &str) -> bool {
    let lists_options = value.starts_with('`') && value.contains('|');
    !value.is_empty() && !lists_options
}

/// Returns the path in a cell that is plain text or one code span; `None` for any other use of backticks.
pub fn path_in(cell: &str) -> Option<&str> {
    let inner = match cell.strip_prefix('`') {
        Some(rest) => rest.strip_suffix('`')?,
        None => cell,
    };
    if inner.contains('`') {
        return None;
    }
    Some(inner.trim())
}

/// Whether AGDF accepts this path. The releases that seal runs are stricter about paths.
pub fn is_safe_path(path: &str, seal: SealStatus) -> bool {
    ProjectPath::is_plain(path) && !(seal.is_sealed() && path.contains([':', '\0']))
}

/// Reads a document that the run names, if AGDF would.
pub fn load(reading: &mut Reading, path: &str, seal: SealStatus) {
    if path.is_empty() || is_safe_path(path, seal) {
        reading.load(path);
    } else {
        reading.refuse(path, ReadError::Outside);
    }
}
