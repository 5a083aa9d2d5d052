//! The codes that turn one screenful of cells into the next.
//!
//! Terminals disagree on the width of emoji and of many other characters. So no position is ever
//! counted on from such a character, and a row that holds one is written whole.

use crate::base::text::width;
use crossterm::{queue, terminal};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::{Buffer, Cell},
    layout::{Position, Size},
};
use std::{borrow::Cow, collections::BTreeMap, io};

#[derive(PartialEq)]
pub struct Grid {
    cells: Buffer,
    /// The code that opens the link of a cell.
    links: BTreeMap<(u16, u16), String>,
}

/// A stroke has at most this many cells. A longer one would only take fresh memory.
const LONGEST_STROKE: usize = 200;

/// Latin letters and the pieces of a frame take one cell everywhere.
fn has_certain_width(symbol: &str) -> bool {
    let mut characters = symbol.chars();
    matches!(
        (characters.next(), characters.next()),
        (Some(..'\u{250}' | '\u{2500}'..='\u{2580}'), None)
    )
}

/// Cells on their way to the terminal, which positions the first of them and counts on from there.
#[derive(Default)]
struct Stroke<'a>(Vec<(u16, u16, Cow<'a, Cell>)>);

impl Stroke<'_> {
    fn finish(&mut self, codes: &mut Vec<u8>) -> io::Result<()> {
        CrosstermBackend::new(codes).draw(self.0.iter().map(|(x, y, cell)| (*x, *y, &**cell)))?;
        self.0.clear();
        Ok(())
    }
}

impl Grid {
    pub fn new(cells: Buffer) -> Grid {
        Grid {
            cells,
            links: BTreeMap::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.cells.area.as_size()
    }

    pub fn link(&mut self, Position { x, y }: Position, number: u8, url: String) {
        self.links
            .insert((x, y), format!("\x1b]8;id=doc{number};{url}\x1b\\"));
    }

    fn row(&self, y: u16) -> &[Cell] {
        let columns = usize::from(self.cells.area.width);
        &self.cells.content[usize::from(y) * columns..][..columns]
    }

    fn linked(&self, x: u16, y: u16) -> Cow<'_, Cell> {
        let mut cell = Cow::Borrowed(&self.cells[(x, y)]);
        if let Some(opening) = self.links.get(&(x, y)) {
            let symbol = format!("{opening}{}\x1b]8;;\x1b\\", cell.symbol());
            cell.to_mut().set_symbol(&symbol);
        }
        cell
    }

    fn changed_columns(&self, before: Option<&Grid>, y: u16) -> Vec<u16> {
        let cells = (0..).zip(self.row(y));
        let Some(old) = before else {
            return cells
                .filter(|(_, cell)| **cell != Cell::EMPTY)
                .map(|(x, _)| x)
                .collect();
        };
        let has_links = !self.links.is_empty() || !old.links.is_empty();
        let differs = |x: u16, cell, old_cell| {
            cell != old_cell || (has_links && old.links.get(&(x, y)) != self.links.get(&(x, y)))
        };
        cells
            .zip(old.row(y))
            .filter(|((x, cell), old_cell)| differs(*x, *cell, *old_cell))
            .map(|((x, _), _)| x)
            .collect()
    }

    fn has_certain_widths(&self, y: u16) -> bool {
        self.row(y)
            .iter()
            .all(|cell| has_certain_width(cell.symbol()))
    }

    /// Writes the codes that turn `before`, of the same size, into this grid. Without it the screen is cleared.
    pub fn paint(&self, before: Option<&Grid>, codes: &mut Vec<u8>) -> io::Result<()> {
        if before.is_none() {
            queue!(codes, terminal::Clear(terminal::ClearType::All))?;
        }
        let mut stroke = Stroke::default();
        for y in 0..self.size().height {
            let changed = self.changed_columns(before, y);
            if changed.is_empty() {
                continue;
            }
            let was_certain = before.is_none_or(|old| old.has_certain_widths(y));
            if was_certain && self.has_certain_widths(y) {
                for x in changed {
                    stroke.0.push((x, y, self.linked(x, y)));
                }
            } else {
                self.paint_whole_row(y, &mut stroke, codes)?;
            }
            if stroke.0.len() > LONGEST_STROKE {
                stroke.finish(codes)?;
            }
        }
        stroke.finish(codes)
    }

    fn paint_whole_row<'a>(
        &'a self,
        y: u16,
        stroke: &mut Stroke<'a>,
        codes: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut x = 0;
        while x < self.size().width {
            let cell = &self.cells[(x, y)];
            let columns = width(cell.symbol()).max(1) as u16;
            // Blanks go under a wide character first, in case the terminal draws it narrower.
            for covered in x + 1..(x + columns).min(self.size().width) {
                let mut blank = cell.clone();
                blank.set_symbol(" ");
                stroke.0.push((covered, y, Cow::Owned(blank)));
            }
            stroke.0.push((x, y, self.linked(x, y)));
            if !has_certain_width(cell.symbol()) {
                stroke.finish(codes)?;
            }
            x += columns;
        }
        Ok(())
    }
}
