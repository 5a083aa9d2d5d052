//! Tables: a grid while the columns stay readable, stacked records when they would not.

use super::Line;
use crate::base::text::{Look, Row, Tone};

const SEPARATOR: &str = " │ ";
/// A column that has to wrap needs this much to stay readable.
const NARROWEST: usize = 22;
const LONGEST_LABEL: usize = 22;

#[derive(Default)]
pub struct Table {
    /// Each row with its source line. The first is the header.
    rows: Vec<(usize, Vec<Row>)>,
}

impl Table {
    pub fn add_row(&mut self, source: usize) {
        self.rows.push((source, Vec::new()));
    }

    pub fn add_cell(&mut self, cell: Row) {
        let bold = self.rows.len() == 1;
        if let Some((_, cells)) = self.rows.last_mut() {
            cells.push(if bold {
                cell.restyled(|look| Look { bold, ..look })
            } else {
                cell
            });
        }
    }

    pub fn lines(&self, columns: usize) -> Vec<Line> {
        self.widths(columns)
            .map_or_else(|| self.records(columns), |widths| self.grid(&widths))
    }

    /// Narrow columns keep their width and the wide ones share the rest, if that leaves them enough.
    fn widths(&self, columns: usize) -> Option<Vec<usize>> {
        let mut widths = vec![1; self.rows.iter().map(|(_, cells)| cells.len()).max()?];
        for (_, cells) in &self.rows {
            widths
                .iter_mut()
                .zip(cells)
                .for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        let room = columns.checked_sub(widths.len().checked_sub(1)? * SEPARATOR.chars().count())?;
        let fits = |cap: &usize| widths.iter().map(|width| width.min(cap)).sum::<usize>() <= room;
        let cap = (NARROWEST..=room.max(NARROWEST)).take_while(fits).last()?;
        Some(widths.iter().map(|&width| width.min(cap)).collect())
    }

    fn grid(&self, widths: &[usize]) -> Vec<Line> {
        let rule = widths
            .iter()
            .map(|&width| "─".repeat(width))
            .collect::<Vec<_>>()
            .join("─┼─");
        let empty = Row::default();
        let breaks = |cells: &[Row]| {
            widths
                .iter()
                .zip(cells)
                .map(|(&width, cell)| cell.breaks(width))
                .collect::<Vec<_>>()
        };
        let rows: Vec<_> = self
            .rows
            .iter()
            .map(|(source, cells)| (*source, cells, breaks(cells)))
            .collect();
        let wraps = rows
            .iter()
            .any(|(.., breaks)| breaks.iter().any(|parts| parts.len() > 1));
        let mut lines = Vec::new();
        for (number, (source, cells, breaks)) in rows.into_iter().enumerate() {
            if number == 1 || (wraps && number > 1) {
                lines.push(Line {
                    row: Row::new(&rule, Tone::Muted),
                    source: 0,
                });
            }
            for depth in 0..breaks.iter().map(Vec::len).max().unwrap_or(0) {
                let mut row = Row::default();
                for (column, &width) in widths.iter().enumerate() {
                    let part = breaks
                        .get(column)
                        .and_then(|parts| parts.get(depth))
                        .cloned()
                        .unwrap_or_default();
                    let cell = cells.get(column).unwrap_or(&empty);
                    let missing =
                        width.saturating_sub(crate::base::text::width(&cell.text()[part.clone()]));
                    row = row.then_part(cell, part);
                    if column + 1 < widths.len() {
                        row = row
                            .with(&" ".repeat(missing), Tone::Plain)
                            .with(SEPARATOR, Tone::Muted);
                    }
                }
                lines.push(Line { row, source });
            }
        }
        lines
    }

    fn records(&self, columns: usize) -> Vec<Line> {
        let Some(((top, header), body)) = self.rows.split_first() else {
            return Vec::new();
        };
        let widest = header.iter().map(Row::width).max().unwrap_or(0);
        let room = widest.min(LONGEST_LABEL).min(columns / 3);
        let label = |cell: &Row| {
            Row::new(cell.text(), Tone::Muted)
                .cut(room)
                .padded(room + 2)
        };
        let labels: Vec<_> = header.iter().map(label).collect();
        let unlabelled = label(&Row::new("+", Tone::Muted));
        let mut lines = Vec::new();
        // Labels that are cut, or that no record uses, stand once in full.
        let used = |column: usize| {
            body.iter()
                .any(|(_, cells)| cells.get(column).is_some_and(|cell| !cell.is_empty()))
        };
        if widest > room || !(0..header.len()).all(used) {
            let all = header.iter().fold(Row::default(), |all, cell| {
                if all.is_empty() {
                    all
                } else {
                    all.with(SEPARATOR, Tone::Muted)
                }
                .then(cell)
            });
            lines.extend(
                all.wrapped(columns)
                    .into_iter()
                    .map(|row| Line { row, source: *top }),
            );
        }
        let rule = Row::new(&"─".repeat(columns), Tone::Muted);
        for (source, cells) in body {
            lines.push(Line {
                row: rule.clone(),
                source: 0,
            });
            for (column, cell) in cells
                .iter()
                .enumerate()
                .filter(|(_, cell)| !cell.is_empty())
            {
                let rows = cell.hanging(labels.get(column).unwrap_or(&unlabelled), columns);
                lines.extend(rows.into_iter().map(|row| Line {
                    row,
                    source: *source,
                }));
            }
        }
        lines.push(Line {
            row: rule,
            source: 0,
        });
        lines
    }
}
