//! Puts rows into cells. The only code that knows colours.

use crate::base::text::{Look, Row, Tone};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Modifier, Style},
};
use std::collections::BTreeMap;

pub struct Canvas {
    pub cells: Buffer,
    /// The project paths that [`Look::link`] counts through.
    pub targets: Vec<String>,
    /// The cells that are part of a link. The escape codes are added last, and only for a terminal.
    pub links: BTreeMap<(u16, u16), u8>,
    pub cursor: Option<Position>,
}

/// Mid-tones of the 256-colour palette, which keep a contrast of 3.5 or more on black and on white. The sixteen
/// named colours do not: yellow and cyan vanish on many light themes.
fn colour(tone: Tone) -> Color {
    match tone {
        Tone::Plain => Color::Reset,
        Tone::Muted => Color::Indexed(244),
        Tone::Accent => Color::Indexed(32),
        Tone::Good => Color::Indexed(29),
        Tone::Warning => Color::Indexed(166),
        Tone::Bad => Color::Indexed(167),
        Tone::Code => Color::Indexed(133),
    }
}

fn style(look: Look) -> Style {
    let flags = [
        (look.bold, Modifier::BOLD),
        (look.italic, Modifier::ITALIC),
        (look.underline, Modifier::UNDERLINED),
        (look.struck, Modifier::CROSSED_OUT),
        (look.inverse, Modifier::REVERSED),
    ];
    flags
        .into_iter()
        .filter(|(set, _)| *set)
        .fold(Style::new().fg(colour(look.tone)), |style, (_, flag)| {
            style.add_modifier(flag)
        })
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
        self.marked_row(area, line, row, |_| false);
    }

    /// The same, with the bytes for which `marked` holds standing out.
    pub fn marked_row(
        &mut self,
        area: Rect,
        line: usize,
        row: &Row,
        marked: impl Fn(usize) -> bool,
    ) {
        let area = area.intersection(self.cells.area);
        let Some(y) = u16::try_from(line)
            .ok()
            .filter(|&line| line < area.height)
            .map(|line| area.y + line)
        else {
            return;
        };
        self.clear(Rect {
            y,
            height: 1,
            width: row.width().min(area.width.into()) as u16,
            ..area
        });
        let mut x = area.x;
        for (at, cluster, columns, look) in row.cells() {
            let Some(end) = u16::try_from(usize::from(x) + columns)
                .ok()
                .filter(|&end| end <= area.right())
            else {
                break;
            };

            let cell = &mut self.cells[(x, y)];
            // A combining mark with nothing to combine with gets a blank to sit on.
            if !cluster.is_ascii() && unicode_width::UnicodeWidthStr::width(cluster) == 0 {
                cell.set_symbol(&format!(" {cluster}"))
            } else {
                cell.set_symbol(cluster)
            };
            cell.set_style(style(if marked(at) {
                Look {
                    inverse: true,
                    ..Tone::Warning.into()
                }
            } else {
                look
            }));
            self.links.extend(look.link.map(|link| ((x, y), link)));
            x = end;
        }
    }

    pub fn rows<'a>(&mut self, area: Rect, rows: impl IntoIterator<Item = &'a Row>) {
        for (line, row) in rows.into_iter().take(area.height.into()).enumerate() {
            self.row(area, line, row);
        }
    }

    pub fn clear(&mut self, area: Rect) {
        for Position { x, y } in area.intersection(self.cells.area).positions() {
            // Half of a wide character cannot stay.
            if x == area.x && x > 0 && crate::base::text::width(self.cells[(x - 1, y)].symbol()) > 1
            {
                self.cells[(x - 1, y)].reset();
            }
            self.cells[(x, y)].reset();
            self.links.remove(&(x, y));
        }
    }

    /// Lets everything drawn so far recede behind a dialog.
    pub fn fade(&mut self) {
        self.links.clear();
        for cell in &mut self.cells.content {
            (cell.fg, cell.modifier) = (colour(Tone::Muted), Modifier::DIM);
        }
    }

    /// A rounded frame with a caption in its top and bottom edge.
    pub fn frame(&mut self, area: Rect, tone: Tone, top: Row, bottom: Row) {
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        self.row(area, 0, &edge("╭", "╮", top, width, tone));
        for line in 1..height.saturating_sub(1) {
            self.row(area, line, &Row::new("│", tone));
            self.row(
                Rect {
                    x: area.right().saturating_sub(1),
                    width: 1,
                    ..area
                },
                line,
                &Row::new("│", tone),
            );
        }
        self.row(
            area,
            height.saturating_sub(1),
            &edge("╰", "╯", bottom, width, tone),
        );
    }
}

fn edge(left: &str, right: &str, caption: Row, width: usize, tone: Tone) -> Row {
    let mut row = Row::new(left, tone);
    if !caption.is_empty() {
        row = row
            .with("─ ", tone)
            .then(&caption.cut(width.saturating_sub(6)))
            .with(" ", tone);
    }
    let rest = width.saturating_sub(row.width() + 1);
    row.with(&"─".repeat(rest), tone).with(right, tone)
}
