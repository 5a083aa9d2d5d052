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
        let is_heading = |&at: &usize| lines[at].starts_with("## ") || lines[at].starts_with("# ");
        Sections {
            headings: (0..lines.len()).filter(is_heading).collect(),
            lines,
        }
    }

    pub fn headings_named(&self, name: &str) -> impl Iterator<Item = usize> {
        self.headings
            .iter()
            .copied()
            .filter(move |&at| self.lines[at].trim_end().strip_prefix("## ") == Some(name))
    }

    fn end_after(&self, line: usize) -> usize {
        self.headings
            .get(self.headings.partition_point(|&at| at <= line))
            .copied()
            .unwrap_or(self.lines.len())
    }

    /// The lines under the first `## name`.
    pub fn span(&self, name: &str) -> Option<Range<usize>> {
        self.headings_named(name)
            .next()
            .map(|at| at + 1..self.end_after(at))
    }

    /// Run Meta alone reaches past a `# ` heading.
    pub fn meta_span(&self) -> Range<usize> {
        let Some(Range { start, .. }) = self.span("Run Meta") else {
            return 0..0;
        };
        start
            ..(start..self.lines.len())
                .find(|&at| self.lines[at].starts_with("## "))
                .unwrap_or(self.lines.len())
    }

    pub fn body(&self, name: &str) -> &[&'a str] {
        self.span(name).map_or(&[], |span| &self.lines[span])
    }

    /// A section as AGDF reads it: an empty one takes the next section for its body. The seals depend on that.
    pub fn section(&self, name: &str) -> &[&'a str] {
        let first = self.span(name).and_then(|span| {
            (span.start..self.lines.len()).find(|&at| !self.lines[at].trim().is_empty())
        });
        first.map_or(&[], |first| &self.lines[first..self.end_after(first)])
    }

    pub fn rows(&self, name: &str) -> Vec<Cells<'a>> {
        self.section(name)
            .iter()
            .filter_map(|line| Cells::parse(line))
            .filter(|row| !row.is_rule())
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Cells<'a>(pub Vec<&'a str>);

impl<'a> Cells<'a> {
    /// Every pipe splits; neither a backslash nor a code span protects one.
    pub fn parse(line: &'a str) -> Option<Cells<'a>> {
        let mut cells: Vec<_> = line
            .trim()
            .strip_prefix('|')?
            .split('|')
            .map(str::trim)
            .collect();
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

/// A `- key: value` line.
pub fn key_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix("- ")?.split_once(':')?;
    (!key.is_empty() && key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_')))
        .then(|| (key, value.trim()))
}

/// The value of the first `- key:` line; empty if there is none.
pub fn field<'a>(lines: &[&'a str], key: &str) -> &'a str {
    lines
        .iter()
        .filter_map(|line| key_value(line))
        .find(|(name, _)| *name == key)
        .map_or("", |(_, value)| value)
}

pub fn clean(value: &str) -> &str {
    let value = value.strip_prefix('`').unwrap_or(value);
    value.strip_suffix('`').unwrap_or(value).trim()
}

/// Neither empty nor a template's list of options.
pub fn is_filled(value: &str) -> bool {
    !(value.is_empty() || value.starts_with('`') && value.contains('|'))
}

/// The path in a cell that is plain text or one code span; `None` for any other use of backticks.
pub fn path_in(cell: &str) -> Option<&str> {
    let inner = cell
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'))
        .unwrap_or(cell);
    (!inner.contains('`')).then(|| inner.trim())
}

/// The releases that seal runs are stricter about paths.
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
