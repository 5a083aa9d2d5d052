//! A picture as cells of two pixels each, which any terminal with colours can draw.

use super::{Layout, Line, Place};
use crate::base::{
    Phrase, say,
    text::{self, Row},
};
use image::{ImageError, ImageReader, Limits, RgbImage};
use std::{io::Cursor, sync::Arc};

const ENDINGS: [&str; 5] = [".png", ".jpg", ".jpeg", ".gif", ".webp"];
const MOST_MEBIBYTES: usize = 128;
/// A picture is at most this many times as high as its room is wide.
const TALLEST: u32 = 8;
/// What shows through a transparent pixel. Both black and white ink can be seen on it.
const BACKDROP: u32 = 0xb0;

/// Says whether a file must not be put on the screen as text.
pub fn is_no_text(path: &str, bytes: &[u8]) -> bool {
    let is_utf16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let is_binary = bytes.contains(&0) && !is_utf16;
    // A stray zero in a document is shown as a stand-in, since its text is what is approved.
    is_named_as_picture(path) || is_binary && !text::markdown::is_markdown(path)
}

fn is_named_as_picture(path: &str) -> bool {
    let path = path.to_lowercase();
    ENDINGS.iter().any(|ending| path.ends_with(ending))
}

/// Adds the picture in `bytes` to a layout, at most `columns` wide. Returns a sentence about it, or why there is none.
pub fn draw(
    layout: &mut Layout,
    path: &str,
    bytes: &[u8],
    columns: usize,
) -> Result<Phrase, Phrase> {
    let broken = |error: ImageError| match error {
        ImageError::Limits(_) => say!("picture-too-large", path = path, limit = MOST_MEBIBYTES),
        ImageError::Unsupported(_) if !is_named_as_picture(path) => {
            say!("picture-binary", path = path, bytes = bytes.len())
        }
        _ => say!("picture-broken", path = path),
    };
    let mut reader = ImageReader::new(Cursor::new(bytes));
    reader.set_format(image::guess_format(bytes).map_err(broken)?);
    let mut limits = Limits::default();
    limits.max_alloc = Some((MOST_MEBIBYTES as u64) << 20);
    reader.limits(limits);
    let whole = reader.decode().map_err(broken)?;
    let (width, height) = (whole.width(), whole.height());
    if width == 0 || height == 0 {
        return Err(say!("picture-broken", path = path));
    }
    let columns = columns as u32;
    let fitted = whole
        .thumbnail(width.min(columns), height.min(columns * TALLEST))
        .into_rgba8();
    let pixels = RgbImage::from_fn(fitted.width(), fitted.height(), |x, y| {
        let [red, green, blue, alpha] = fitted.get_pixel(x, y).0.map(u32::from);
        [red, green, blue]
            .map(|part| ((part * alpha + BACKDROP * (255 - alpha)) / 255) as u8)
            .into()
    });
    for row in 0..pixels.height().div_ceil(2) {
        layout
            .lines
            .push(Line::new(Row::default(), Place::Pixels(row)));
    }
    layout.picture = Some(Arc::new(pixels));
    Ok(say!(
        "picture-size",
        width = width.to_string(),
        height = height.to_string()
    ))
}
