//! Writes the cell grid as SVG. Borders are strokes and not glyphs, so they join in every font.

use super::{Theme, VisibleCell, visible_cells};
use crate::base::palette;
use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use std::collections::BTreeMap;

/// The size of one cell, in pixels.
const WIDTH: u32 = 9;
const HEIGHT: u32 = 19;
const BASELINE: u32 = 14;
const MARGIN: u32 = 12;

impl Theme {
    fn pick(self, dark: u32, light: u32) -> String {
        match self {
            Theme::Dark => format!("#{dark:06x}"),
            Theme::Light => format!("#{light:06x}"),
        }
    }

    fn background(self) -> String {
        self.pick(palette::DARK_BACKGROUND, palette::LIGHT_BACKGROUND)
    }

    fn colour(self, colour: Color) -> String {
        let paint = palette::behind(colour);
        self.pick(paint.dark, paint.light)
    }

    /// The colour of a cell's glyph and strokes.
    fn ink(self, cell: &Cell) -> String {
        if cell.modifier.contains(Modifier::REVERSED) {
            self.background()
        } else {
            self.colour(cell.fg)
        }
    }

    fn fill(self, cell: &Cell) -> Option<String> {
        if cell.modifier.contains(Modifier::REVERSED) {
            return Some(self.colour(cell.fg));
        }
        (cell.bg != Color::Reset).then(|| self.colour(cell.bg))
    }
}

pub fn picture(screen: &Buffer, theme: Theme) -> String {
    document(screen, theme, &frame(screen, theme))
}

/// Shows each screen for its number of milliseconds, in a loop. A viewer that cannot animate shows
/// the first.
pub fn animation(frames: &[(Buffer, u32)], theme: Theme) -> String {
    let Some((first_screen, _)) = frames.first() else {
        return String::new();
    };
    let total: u32 = frames.iter().map(|(_, duration)| duration).sum();
    let mut content = String::new();
    let mut start = 0;
    for (screen, duration) in frames {
        let visibility = if start == 0 { "visible" } else { "hidden" };
        let appears = f64::from(start) / f64::from(total);
        let vanishes = f64::from(start + duration) / f64::from(total);
        content += &format!(
            "<g visibility=\"{visibility}\">\n\
             <animate attributeName=\"visibility\" values=\"hidden;visible;hidden\" \
             keyTimes=\"0;{appears:.4};{vanishes:.4}\" calcMode=\"discrete\" dur=\"{total}ms\" \
             repeatCount=\"indefinite\"/>\n"
        );
        content += &frame(screen, theme);
        content += "</g>\n";
        start += duration;
    }
    document(first_screen, theme, &content)
}

fn document(screen: &Buffer, theme: Theme, content: &str) -> String {
    let width = u32::from(screen.area.width) * WIDTH + 2 * MARGIN;
    let height = u32::from(screen.area.height) * HEIGHT + 2 * MARGIN;
    let background = theme.background();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\" font-size=\"15\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{background}\"/>\n\
         {content}</svg>\n"
    )
}

fn frame(screen: &Buffer, theme: Theme) -> String {
    let mut drawing = Drawing {
        theme,
        fills: String::new(),
        strokes: BTreeMap::new(),
        texts: String::new(),
    };
    for line in 0..screen.area.height {
        let y = MARGIN + u32::from(line) * HEIGHT;
        let mut cells = visible_cells(screen, line);
        // Whole stretches are filled and underlined at once; cell by cell would leave seams.
        for stretch in stretches(&cells, |_| true) {
            drawing.decorate(&stretch, y);
        }
        for stretch in stretches(&cells, |symbol| symbol == "─") {
            if let Some(path) = border(&stretch.text, stretch.x, y, stretch.width) {
                drawing.stroke(stretch.first, &path);
            }
        }
        cells.retain(|visible| is_text(screen, line, visible));
        for stretch in stretches(&cells, is_latin) {
            drawing.write(&stretch, y);
        }
        drawing.texts.push('\n');
    }
    drawing.finish()
}

/// The elements of one frame, in the three layers in which they are painted.
struct Drawing {
    theme: Theme,
    fills: String,
    /// One path for all strokes that have the same attributes.
    strokes: BTreeMap<String, String>,
    texts: String,
}

impl Drawing {
    /// The background and the underline.
    fn decorate(&mut self, stretch: &Stretch, y: u32) {
        let (x, width, cell) = (stretch.x, stretch.width, stretch.first);
        if let Some(fill) = self.theme.fill(cell) {
            self.fills += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{HEIGHT}\" \
                 fill=\"{fill}\"/>\n"
            );
        }
        if cell.modifier.contains(Modifier::UNDERLINED) {
            self.stroke(cell, &format!("M{x} {}.5h{width}", y + BASELINE + 2));
        }
    }

    fn stroke(&mut self, cell: &Cell, path: &str) {
        let attributes = format!("stroke=\"{}\"", self.theme.ink(cell));
        self.strokes.entry(attributes).or_default().push_str(path);
    }

    fn write(&mut self, stretch: &Stretch, y: u32) {
        let (x, width, cell) = (stretch.x, stretch.width, stretch.first);
        let mut attributes = if stretch.text.chars().count() > 1 && is_latin(cell.symbol()) {
            format!("x=\"{x}\" textLength=\"{width}\"")
        } else {
            let middle = f64::from(2 * x + width) / 2.0;
            format!("x=\"{middle}\" text-anchor=\"middle\"")
        };
        attributes += &format!(" y=\"{}\" fill=\"{}\"", y + BASELINE, self.theme.ink(cell));
        if cell.modifier.contains(Modifier::BOLD) {
            attributes += " font-weight=\"bold\"";
        }
        if cell.modifier.contains(Modifier::ITALIC) {
            attributes += " font-style=\"italic\"";
        }
        self.texts += &format!("<text {attributes}>{}</text>", escape(&stretch.text));
    }

    fn finish(self) -> String {
        let mut svg = self.fills;
        for (attributes, path) in self.strokes {
            svg += &format!("<path fill=\"none\" {attributes} d=\"{path}\"/>\n");
        }
        svg + &self.texts
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Neighbouring cells of one style, measured in pixels.
struct Stretch<'a> {
    x: u32,
    width: u32,
    text: String,
    first: &'a Cell,
}

/// Groups the cells into stretches. `joins` says whether a symbol may share a stretch with others.
fn stretches<'a>(cells: &[VisibleCell<'a>], joins: fn(&str) -> bool) -> Vec<Stretch<'a>> {
    let mut all: Vec<Stretch> = Vec::new();
    for visible in cells {
        let cell = visible.cell;
        let x = MARGIN + u32::from(visible.column) * WIDTH;
        let width = u32::from(visible.columns) * WIDTH;
        if let Some(last) = all.last_mut()
            && last.x + last.width == x
            && (last.first.fg, last.first.bg) == (cell.fg, cell.bg)
            && last.first.modifier == cell.modifier
            && joins(last.first.symbol())
            && joins(cell.symbol())
        {
            last.width += width;
            last.text.push_str(cell.symbol());
        } else {
            all.push(Stretch {
                x,
                width,
                text: cell.symbol().to_owned(),
                first: cell,
            });
        }
    }
    all
}

/// Latin letters have the font's own advance. Anything else is placed by itself, and so keeps its
/// columns.
fn is_latin(symbol: &str) -> bool {
    symbol.chars().count() == 1 && symbol < "\u{250}"
}

/// SVG drops blanks at the ends of a text and merges the others, so only single ones between words
/// count as text.
fn is_text(screen: &Buffer, line: u16, visible: &VisibleCell) -> bool {
    let cell = visible.cell;
    if cell.symbol() != " " {
        return border(cell.symbol(), 0, 0, 0).is_none();
    }
    if visible.column == 0 {
        return false;
    }
    let left = screen.cell((visible.column - 1, line));
    let right = screen.cell((visible.column + 1, line));
    is_word_beside(cell, left) && is_word_beside(cell, right)
}

fn is_word_beside(blank: &Cell, neighbour: Option<&Cell>) -> bool {
    let Some(neighbour) = neighbour else {
        return false;
    };
    neighbour.symbol() != " " && is_latin(neighbour.symbol()) && neighbour.style() == blank.style()
}

/// The strokes of a box-drawing character, through the middle of its cell.
fn border(symbol: &str, x: u32, y: u32, width: u32) -> Option<String> {
    let middle_x = format!("{}.5", x + WIDTH / 2);
    let middle_y = format!("{}.5", y + HEIGHT / 2);
    let across = format!("M{x} {middle_y}h{width}");
    let down = format!("M{middle_x} {y}v{HEIGHT}");
    let corner = |from_x: u32, bend_y: u32, to_y: u32| {
        format!("M{from_x} {middle_y}Q{middle_x} {middle_y} {middle_x} {bend_y}V{to_y}")
    };
    let above = y + HEIGHT / 2 - 4;
    let below = y + HEIGHT / 2 + 5;
    match symbol.chars().next()? {
        '─' => Some(across),
        '│' => Some(down),
        '┼' => Some(across + &down),
        '▎' => Some(format!("M{x}.5 {y}v{HEIGHT}M{}.5 {y}v{HEIGHT}", x + 1)),
        '╭' => Some(corner(x + WIDTH, below, y + HEIGHT)),
        '╮' => Some(corner(x, below, y + HEIGHT)),
        '╰' => Some(corner(x + WIDTH, above, y)),
        '╯' => Some(corner(x, above, y)),
        _ => None,
    }
}
