//! Puts rows into cells.

use crate::base::{
    palette,
    text::{self, Band, Look, Row, Tone},
};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Modifier, Style},
};
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// A cell with this symbol shows one pixel in its ink, and another behind it.
const PIXELS: &str = "▀";

pub struct Canvas {
    pub cells: Buffer,
    /// What [`Look::link`] counts through.
    pub targets: Vec<LinkTarget>,
    /// The cells that are part of a link. The escape codes are added last, and only for a terminal.
    pub links: BTreeMap<(u16, u16), u8>,
    pub cursor: Option<Position>,
}

pub enum LinkTarget {
    /// A path in the project.
    File(String),
    Web(String),
}

fn style(look: Look) -> Style {
    let mut modifier = Modifier::empty();
    modifier.set(Modifier::BOLD, look.bold);
    modifier.set(Modifier::ITALIC, look.italic);
    modifier.set(Modifier::UNDERLINED, look.underline);
    modifier.set(Modifier::REVERSED, look.inverse);
    let style = Style::new().add_modifier(modifier);
    let ink = palette::ink(look.tone);
    match look.band {
        Some(band @ (Band::AddedWords | Band::RemovedWords)) => {
            let style = Style::new().add_modifier(modifier - Modifier::REVERSED);
            style
                .fg(palette::ink(Tone::Plain).on_band)
                .bg(palette::band(band).terminal)
        }
        Some(band) => style.fg(ink.on_band).bg(palette::band(band).terminal),
        None => style.fg(ink.terminal),
    }
}

impl Canvas {
    pub fn new(area: Rect) -> Canvas {
        Canvas {
            cells: Buffer::empty(area),
            targets: Vec::new(),
            links: BTreeMap::new(),
            cursor: None,
        }
    }

    /// Draws `row` in line `line` of `area`, as far as it fits.
    pub fn row(&mut self, area: Rect, line: usize, row: &Row) {
        self.restyled_row(area, line, row, |_, look| look);
    }

    /// Draws `row` with the look of each character chosen by its byte in the row and its own look.
    pub fn restyled_row(
        &mut self,
        area: Rect,
        line: usize,
        row: &Row,
        restyle: impl Fn(usize, Look) -> Look,
    ) {
        let area = area.intersection(self.cells.area);
        if line >= usize::from(area.height) {
            return;
        }
        let y = area.y + line as u16;
        let width = row.width().min(area.width.into()) as u16;
        self.clear(Rect::new(area.x, y, width, 1));

        let mut x = area.x;
        for (at, cluster, columns, look) in row.cells() {
            if usize::from(x) + columns > usize::from(area.right()) {
                break;
            }
            let cell = &mut self.cells[(x, y)];
            // A combining mark with nothing to combine with gets a blank to sit on.
            if !cluster.is_ascii() && cluster.width() == 0 {
                cell.set_symbol(&format!(" {cluster}"));
            } else {
                cell.set_symbol(cluster);
            }
            let look = restyle(at, look);
            cell.set_style(style(look));
            if let Some(link) = look.link {
                self.links.insert((x, y), link);
            }
            x += columns as u16;
        }
    }

    pub fn rows<'a>(&mut self, area: Rect, rows: impl IntoIterator<Item = &'a Row>) {
        for (line, row) in rows.into_iter().take(area.height.into()).enumerate() {
            self.row(area, line, row);
        }
    }

    /// Draws the pair of pixel rows with this position into the first line of `area`.
    pub fn pixels(&mut self, area: Rect, picture: &image::RgbImage, pair: u32) {
        let line = Rect { height: 1, ..area }.intersection(self.cells.area);
        for (position, x) in line.positions().zip(0..picture.width()) {
            let colour = |y| match picture.get_pixel_checked(x, y) {
                Some(image::Rgb([red, green, blue])) => Color::Rgb(*red, *green, *blue),
                None => Color::Reset,
            };
            self.cells[position]
                .set_symbol(PIXELS)
                .set_fg(colour(2 * pair))
                .set_bg(colour(2 * pair + 1));
        }
    }

    /// The sign in front of the selected `line` of `area`, in the column to its left.
    pub fn pointer(&mut self, area: Rect, line: usize) {
        let margin = Rect {
            x: area.x.saturating_sub(1),
            width: 1,
            ..area
        };
        self.row(margin, line, &Row::new("›", Tone::Accent.bold()));
    }

    pub fn clear(&mut self, area: Rect) {
        for Position { x, y } in area.intersection(self.cells.area).positions() {
            // Half of a wide character cannot stay.
            if x == area.x && x > 0 && text::width(self.cells[(x - 1, y)].symbol()) > 1 {
                self.cells[(x - 1, y)].reset();
            }
            self.cells[(x, y)].reset();
            self.links.remove(&(x, y));
        }
    }

    /// Lets everything drawn so far recede behind a dialog.
    pub fn fade(&mut self) {
        self.links.clear();
        self.cursor = None;
        for cell in &mut self.cells.content {
            if matches!(cell.fg, Color::Rgb(..)) {
                cell.set_symbol(" ");
            }
            (cell.fg, cell.bg) = (palette::ink(Tone::Muted).terminal, Color::Reset);
            cell.modifier = Modifier::DIM;
        }
    }

    /// A rounded frame with a caption in its top and bottom edge.
    pub fn frame(&mut self, area: Rect, tone: Tone, top: Row, bottom: Row) {
        let width = usize::from(area.width);
        let last_line = usize::from(area.height).saturating_sub(1);
        let last_column = Rect {
            x: area.right().saturating_sub(1),
            width: 1,
            ..area
        };
        let side = Row::new("│", tone);
        self.row(area, 0, &edge("╭", "╮", top, width, tone));
        for line in 1..last_line {
            self.row(area, line, &side);
            self.row(last_column, line, &side);
        }
        self.row(area, last_line, &edge("╰", "╯", bottom, width, tone));
    }
}

fn edge(left: &str, right: &str, caption: Row, width: usize, tone: Tone) -> Row {
    let mut row = Row::new(left, tone);
    if !caption.is_empty() {
        let caption = caption.cut(width.saturating_sub(6));
        row = row.with("─ ", tone).then(&caption).with(" ", tone);
    }
    let rest = width.saturating_sub(row.width() + 1);
    row.with(&"─".repeat(rest), tone).with(right, tone)
}
