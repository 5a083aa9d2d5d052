//! A drawn screen becomes text, an SVG or a PNG. The same cells always give the same bytes.

mod svg;

pub use svg::{animation, picture};

use ratatui::buffer::{Buffer, Cell};
use resvg::{tiny_skia, usvg};
use std::{io, path::Path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    Dark,
    Light,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Svg,
    Png,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Kind> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Kind::Svg),
            "png" => Some(Kind::Png),
            _ => None,
        }
    }

    pub fn render(self, screen: &Buffer, theme: Theme) -> io::Result<Vec<u8>> {
        let svg = picture(screen, theme);
        match self {
            Kind::Svg => Ok(svg.into_bytes()),
            Kind::Png => png(&svg),
        }
    }
}

/// The cells of one line that show, each with its column and width. A wide character hides the cell after it.
fn visible(screen: &Buffer, y: u16) -> impl Iterator<Item = (u16, u16, &Cell)> {
    let mut x = 0;
    std::iter::from_fn(move || {
        let cell = screen.cell((x, y))?;
        let columns = crate::base::text::width(cell.symbol()).max(1) as u16;
        x += columns;
        Some((x - columns, columns, cell))
    })
}

pub fn text(screen: &Buffer) -> Vec<String> {
    (0..screen.area.height)
        .map(|y| {
            visible(screen, y)
                .map(|(.., cell)| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
        })
        .collect()
}

/// Only the embedded font is consulted, so the result does not depend on the machine.
fn png(svg: &str) -> io::Result<Vec<u8>> {
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        for face in [
            dejavu::sans_mono::regular(),
            dejavu::sans_mono::bold(),
            dejavu::sans_mono::oblique(),
        ] {
            fonts.load_font_data(face.to_vec());
        }
        fonts
    });
    let resolvers = usvg::Resolvers {
        font: &font,
        ..usvg::Resolvers::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(io::Error::other)?;
    // Twice the size is sharp on dense displays, but too much memory for the largest screens.
    let scale = if tree.size().width() * tree.size().height() > 3e6 {
        1
    } else {
        2
    };
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width() * scale, size.height() * scale)
        .ok_or(io::ErrorKind::OutOfMemory)?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale as f32, scale as f32),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(io::Error::other)
}
