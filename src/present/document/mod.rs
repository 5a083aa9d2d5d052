//! Markdown becomes rows for a screen, and two texts become their difference. No I/O.

pub mod diff;
mod markdown;
mod table;

use crate::base::text::{Row, Tone};

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub row: Row,
    /// The line of the text that the row starts in, counted from 1; 0 for spacing and for rows without a source.
    pub source: usize,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: usize,
    pub title: String,
    /// Its place among the lines.
    pub at: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub lines: Vec<Line>,
    pub outline: Vec<Heading>,
}

impl Layout {
    /// Markdown nested too deeply for the width is shown raw, which hides nothing either.
    pub fn rendered(text: &str, columns: usize) -> Layout {
        markdown::layout(text, columns).unwrap_or_else(|| Layout::raw(text, columns))
    }

    /// Every character as it is written, with line numbers.
    pub fn raw(text: &str, columns: usize) -> Layout {
        let mut layout = Layout::default();
        let digits = text.split_terminator('\n').count().to_string().len();
        for (line, source) in text.split_terminator('\n').zip(1..) {
            let level = line.bytes().take_while(|&byte| byte == b'#').count();
            if (1..=6).contains(&level) && line[level..].starts_with(' ') {
                layout.outline.push(Heading {
                    level,
                    title: line[level..].trim().to_owned(),
                    at: layout.lines.len(),
                });
            }
            let number = Row::new(&format!("{source:>digits$} "), Tone::Muted);
            layout.lines.extend(
                Row::new(line, Tone::Plain)
                    .hanging(&number, columns)
                    .into_iter()
                    .map(|row| Line { row, source }),
            );
        }
        layout
    }

    pub fn push(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.lines
            .extend(rows.into_iter().map(|row| Line { row, source: 0 }));
    }

    /// One empty line, unless there is one already or nothing to set apart.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.row.is_empty()) {
            self.lines.push(Line::default());
        }
    }

    /// The first line from `start` on, in either direction and wrapping around, in which `query` begins.
    pub fn search(&self, query: &str, start: usize, forward: bool) -> Option<usize> {
        let query = query.to_lowercase();
        let count = self.lines.len();
        let begins_in = |&at: &usize| {
            let mut text = self.lines[at].row.text().to_lowercase();
            let own = text.len();
            // A phrase may run over the end of the line.
            if let Some(next) = self.lines.get(at + 1).filter(|_| query.contains(' ')) {
                text.extend([" ", &next.row.text().trim_start().to_lowercase()]);
            }
            text.find(&query).is_some_and(|found| found < own)
        };
        (0..count)
            .map(|step| {
                if forward {
                    (start + step) % count
                } else {
                    (start + count - step) % count
                }
            })
            .find(begins_in)
    }
}

/// How many characters get a stand-in, also where they are written as entities such as `&#x202E;`.
pub fn count_hidden(text: &str) -> usize {
    let entities = text.split('&').skip(1).filter_map(|rest| {
        Some(format!(
            "a&{};",
            &rest[..rest.bytes().take(24).position(|byte| byte == b';')?]
        ))
    });
    let hidden = |entity: &String| {
        pulldown_cmark::Parser::new(entity).any(
            |event| matches!(event, pulldown_cmark::Event::Text(text) if crate::base::text::count_hidden(&text) > 0),
        )
    };
    crate::base::text::count_hidden(text) + entities.filter(hidden).count()
}

/// The code spans of a line that look like paths, without a trailing `:line` or `#anchor`.
pub fn mentioned_paths(line: &str) -> Vec<String> {
    let spans = line.split('`').skip(1).step_by(2);
    let paths = spans
        .filter_map(|span| span.split([':', '#']).next())
        .map(|path| path.trim().trim_start_matches("./"));
    paths
        .filter(|path| path.contains(['.', '/']))
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests;
