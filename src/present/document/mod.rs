//! Texts and their differences become rows for a screen. No I/O.

mod changes;
pub mod colours;
pub mod diff;
mod layout;
pub mod links;
mod markdown;
mod notation;
pub mod search;
mod side_by_side;
pub mod table;
mod verbatim;

pub use layout::{Code, Gutter, Layout, Line, Place, ShownFile, Side, Spot};
pub use verbatim::{LongLines, heading};

use crate::base::text;

/// The room that a text is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// With the gutter.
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

pub fn is_markdown(path: &str) -> bool {
    path.to_lowercase().ends_with(".md")
}

/// How many characters get a stand-in, also where they are written as entities such as `&#x202E;`.
pub fn count_hidden(written: &str) -> usize {
    const LONGEST_ENTITY: usize = 24;
    let mut count = text::count_hidden(written);
    for rest in written.split('&').skip(1) {
        let Some(end) = rest
            .bytes()
            .take(LONGEST_ENTITY)
            .position(|byte| byte == b';')
        else {
            continue;
        };
        for event in pulldown_cmark::Parser::new(&format!("a&{};", &rest[..end])) {
            if let pulldown_cmark::Event::Text(decoded) = event {
                count += text::count_hidden(&decoded);
            }
        }
    }
    count
}

#[cfg(test)]
mod tests;
