//! Turns the SVG of a screen into pixels.

use resvg::{tiny_skia, usvg};
use std::io;

/// Twice the size is sharp on dense displays, but too much memory beyond this many pixels.
const LARGEST_DOUBLED: f32 = 3e6;

pub fn from_svg(svg: &str) -> io::Result<Vec<u8>> {
    let font = usvg::FontdbResolver::new(embedded_fonts);
    let resolvers = usvg::Resolvers {
        font: &font,
        ..usvg::Resolvers::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(io::Error::other)?;

    let area = tree.size().width() * tree.size().height();
    let scale = if area > LARGEST_DOUBLED { 1 } else { 2 };
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width() * scale, size.height() * scale)
        .ok_or(io::ErrorKind::OutOfMemory)?;
    let enlarged = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, enlarged, &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}

/// No other font is consulted, so the result does not depend on the machine.
fn embedded_fonts() -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(dejavu::sans_mono::regular().to_vec());
    fonts.load_font_data(dejavu::sans_mono::bold().to_vec());
    fonts.load_font_data(dejavu::sans_mono::oblique().to_vec());
    fonts
}
