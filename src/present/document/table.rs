//! Tables: a grid while the columns stay readable, stacked records when they would not.

use super::{Line, Place};
use crate::base::text::{Look, Row, Tone};
use pulldown_cmark::Alignment;

const SEPARATOR: &str = " │ ";
/// A column that has to wrap needs this much to stay readable.
const NARROWEST: usize = 22;
const LONGEST_LABEL: usize = 22;

/// A cell's lines, before they are wrapped.
type Cell = Vec<Row>;

#[derive(Default)]
pub struct Table {
    /// The first is the header.
    rows: Vec<(Place, Vec<Cell>)>,
    alignments: Vec<Alignment>,
}

impl Table {
    pub(super) fn aligned(alignments: Vec<Alignment>) -> Table {
        Table {
            rows: Vec::new(),
            alignments,
        }
    }

    pub fn add_row(&mut self, place: Place) {
        self.rows.push((place, Vec::new()));
    }

    pub fn add_cell(&mut self, mut cell: Cell) {
        if self.rows.len() == 1 {
            let bold = |row: Row| row.restyled(|look| Look { bold: true, ..look });
            cell = cell.into_iter().map(bold).collect();
        }
        if let Some((_, cells)) = self.rows.last_mut() {
            cells.push(cell);
        }
    }

    pub fn lines(&self, columns: usize) -> Vec<Line> {
        match self.widths(columns) {
            Some(widths) => self.grid(&widths),
            None => self.records(columns),
        }
    }

    /// Narrow columns keep their width and the wide ones share the rest, if that leaves them enough.
    fn widths(&self, columns: usize) -> Option<Vec<usize>> {
        let mut widths = vec![1; self.rows.iter().map(|(_, cells)| cells.len()).max()?];
        let room = columns.checked_sub(widths.len().checked_sub(1)? * SEPARATOR.chars().count())?;
        for (_, cells) in &self.rows {
            for (width, cell) in widths.iter_mut().zip(cells) {
                *width = cell_width(cell).max(*width);
            }
        }
        let widest = widths.iter().max()?.min(&room).max(&NARROWEST);
        let fits = |cap: &usize| widths.iter().map(|width| width.min(cap)).sum::<usize>() <= room;
        let cap = (NARROWEST..=*widest).take_while(fits).last()?;
        Some(widths.iter().map(|&width| width.min(cap)).collect())
    }

    fn grid(&self, widths: &[usize]) -> Vec<Line> {
        let dashes: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
        let rule = Line::new(Row::new(&dashes.join("─┼─"), Tone::Muted), Place::Nowhere);
        let mut groups = Vec::new();
        for (place, cells) in &self.rows {
            groups.push(self.grid_row(*place, cells, widths));
        }
        let wraps = groups.iter().any(|group| group.len() > 1);
        let mut lines = Vec::new();
        for (number, group) in groups.into_iter().enumerate() {
            if number == 1 || (wraps && number > 1) {
                lines.push(rule.clone());
            }
            lines.extend(group);
        }
        lines
    }

    fn grid_row(&self, place: Place, cells: &[Cell], widths: &[usize]) -> Vec<Line> {
        let mut wrapped: Vec<Cell> = vec![Vec::new(); widths.len()];
        for (column, cell) in cells.iter().enumerate() {
            for row in cell {
                wrapped[column].extend(row.wrapped(widths[column]));
            }
        }
        let empty = Row::default();
        let mut lines = Vec::new();
        for depth in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            let mut row = Row::default();
            for (column, &width) in widths.iter().enumerate() {
                let part = wrapped[column].get(depth).unwrap_or(&empty);
                let spare = width.saturating_sub(part.width());
                let before = match self.alignments.get(column) {
                    Some(Alignment::Right) => spare,
                    Some(Alignment::Center) => spare / 2,
                    _ => 0,
                };
                row = row.with(&" ".repeat(before), Tone::Plain).then(part);
                if column + 1 < widths.len() {
                    row.push(&" ".repeat(spare - before), Tone::Plain);
                    row.push(SEPARATOR, Tone::Muted);
                }
            }
            lines.push(Line::new(row, place));
        }
        lines
    }

    /// The header stands once in full, because the labels may be cut.
    fn records(&self, columns: usize) -> Vec<Line> {
        let Some(((top, header), body)) = self.rows.split_first() else {
            return Vec::new();
        };
        let mut whole_header = Row::default();
        for part in header.iter().flatten() {
            if !whole_header.is_empty() {
                whole_header.push(SEPARATOR, Tone::Muted);
            }
            whole_header = whole_header.then(part);
        }
        let mut lines = Vec::new();
        for row in whole_header.wrapped(columns) {
            lines.push(Line::new(row, *top));
        }

        let widest = header.iter().map(cell_width).max().unwrap_or(0);
        let room = widest.min(LONGEST_LABEL).min(columns / 3);
        let label = |text: &str| Row::new(text, Tone::Muted).cut(room).padded(room + 2);
        let labels: Vec<Row> = header
            .iter()
            .map(|cell| label(cell.first().map_or("", Row::text)))
            .collect();
        let (surplus, none) = (label("+"), label(""));
        let rule = Line::new(Row::new(&"─".repeat(columns), Tone::Muted), Place::Nowhere);
        for (place, cells) in body {
            lines.push(rule.clone());
            for (column, cell) in cells.iter().enumerate() {
                let mut lead = labels.get(column).unwrap_or(&surplus);
                for part in cell.iter().filter(|part| !part.is_empty()) {
                    for row in part.hanging(lead, columns) {
                        lines.push(Line::new(row, *place));
                    }
                    lead = &none;
                }
            }
        }
        lines.push(rule);
        lines
    }
}

fn cell_width(cell: &Cell) -> usize {
    cell.iter().map(Row::width).max().unwrap_or(0)
}
