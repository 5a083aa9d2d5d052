//! A drawn screen becomes text, an SVG or a PNG. The same cells always give the same bytes.

#[cfg(feature = "png")]
mod png;
mod svg;

pub use svg::{animation, picture};

use crate::base::{Phrase, say, text::width};
use ratatui::buffer::{Buffer, Cell};
use std::{io, path::Path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Svg,
    #[cfg(feature = "png")]
    Png,
}

impl PictureFormat {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<PictureFormat, Phrase> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(PictureFormat::Svg),
            #[cfg(feature = "png")]
            Some("png") => Ok(PictureFormat::Png),
            #[cfg(not(feature = "png"))]
            Some("png") => Err(say!("show-no-png", path = path)),
            _ => Err(say!("show-extension", path = path)),
        }
    }

    pub fn render(self, screen: &Buffer, theme: Theme) -> io::Result<Vec<u8>> {
        let svg = picture(screen, theme);
        match self {
            PictureFormat::Svg => Ok(svg.into_bytes()),
            #[cfg(feature = "png")]
            PictureFormat::Png => png::from_svg(&svg),
        }
    }
}

/// A cell that shows, with its place in the line.
#[derive(Clone, Copy)]
struct VisibleCell<'a> {
    column: u16,
    columns: u16,
    cell: &'a Cell,
}

/// A wide character hides the cell after it.
fn visible_cells(screen: &Buffer, line: u16) -> Vec<VisibleCell<'_>> {
    let mut cells = Vec::new();
    let mut column = 0;
    while let Some(cell) = screen.cell((column, line)) {
        let columns = width(cell.symbol()).max(1) as u16;
        cells.push(VisibleCell {
            column,
            columns,
            cell,
        });
        column += columns;
    }
    cells
}

pub fn text(screen: &Buffer) -> Vec<String> {
    let mut lines = Vec::new();
    for line in 0..screen.area.height {
        let mut text = String::new();
        for visible in visible_cells(screen, line) {
            text.push_str(visible.cell.symbol());
        }
        lines.push(text.trim_end().to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn png_is_known_or_refused_by_the_feature() {
        let format = PictureFormat::of(Path::new("card.PNG"));
        #[cfg(feature = "png")]
        assert_eq!(format, Ok(PictureFormat::Png));
        #[cfg(not(feature = "png"))]
        assert_eq!(format, Err(say!("show-no-png", path = "card.PNG")));
        let format = PictureFormat::of(Path::new("card.svg"));
        assert_eq!(format, Ok(PictureFormat::Svg));
    }
}
