//! Texts and their differences become rows for a screen. No I/O.

pub mod ansi;
mod changes;
pub mod colours;
mod layout;
pub mod links;
mod markdown;
pub mod notation;
pub mod picture;
pub mod search;
mod side_by_side;
pub mod table;
mod verbatim;

pub use changes::HunkWriter;
pub use layout::{Code, Gutter, Heading, Layout, Line, Place, ShownFile, Side, Spot};
pub use verbatim::LongLines;

/// The room that a text is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// The width, including the gutter.
    pub columns: usize,
    pub long_lines: LongLines,
}

impl Room {
    pub fn wrapping(columns: usize) -> Room {
        Room {
            columns,
            long_lines: LongLines::Wrap,
        }
    }

    fn less(self, columns: usize) -> Room {
        Room {
            columns: self.columns.saturating_sub(columns).max(1),
            ..self
        }
    }
}

/// Prose gets hard to read beyond this.
pub const WIDEST_PROSE: usize = 100;

#[cfg(test)]
mod tests;
