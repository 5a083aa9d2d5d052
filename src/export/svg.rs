//! Writes the cell grid as SVG. Borders are strokes and not glyphs, so they join in every font.

use super::{Theme, visible};
use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use std::{collections::BTreeMap, fmt::Write};

const WIDTH: u32 = 9;
const HEIGHT: u32 = 19;
const BASELINE: u32 = 14;
const MARGIN: u32 = 12;

impl Theme {
    fn ink_and_paper(self) -> (&'static str, &'static str) {
        match self {
            Theme::Dark => ("#e4e4e4", "#121417"),
            Theme::Light => ("#1c1e21", "#ffffff"),
        }
    }

    /// xterm's colour cube and grey ramp, from which the console takes its colours.
    fn colour(self, colour: Color) -> String {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        match colour {
            Color::Indexed(index @ 232..) => {
                format!("#{0:02x}{0:02x}{0:02x}", 8 + 10 * (index - 232))
            }
            Color::Indexed(index @ 16..) => format!(
                "#{:02x}{:02x}{:02x}",
                level((index - 16) / 36),
                level((index - 16) / 6 % 6),
                level((index - 16) % 6)
            ),
            _ => self.ink_and_paper().0.to_owned(),
        }
    }
}

pub fn picture(screen: &Buffer, theme: Theme) -> String {
    document(screen, theme, &frame(screen, theme))
}

/// Shows each screen for its number of milliseconds, in a loop. A viewer that cannot animate shows the first.
pub fn animation(frames: &[(Buffer, u32)], theme: Theme) -> String {
    let total: u32 = frames.iter().map(|(_, duration)| duration).sum();
    let (mut content, mut start) = (String::new(), 0);
    for (screen, duration) in frames {
        let share = |time: u32| f64::from(time) / f64::from(total);
        let times = format!("0;{:.4};{:.4}", share(start), share(start + duration));
        let _ = writeln!(
            content,
            "<g visibility=\"{}\">",
            if start == 0 { "visible" } else { "hidden" }
        );
        let _ = writeln!(
            content,
            "<animate attributeName=\"visibility\" values=\"hidden;visible;hidden\" keyTimes=\"{times}\" calcMode=\"discrete\" dur=\"{total}ms\" repeatCount=\"indefinite\"/>"
        );
        content += &frame(screen, theme);
        content += "</g>\n";
        start += duration;
    }
    frames
        .first()
        .map(|(screen, _)| document(screen, theme, &content))
        .unwrap_or_default()
}

fn document(screen: &Buffer, theme: Theme, content: &str) -> String {
    let (width, height) = (
        u32::from(screen.area.width) * WIDTH + 2 * MARGIN,
        u32::from(screen.area.height) * HEIGHT + 2 * MARGIN,
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\" font-size=\"15\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{}\"/>\n{content}</svg>\n",
        theme.ink_and_paper().1
    )
}

/// Neighbouring cells of one style.
struct Stretch<'a> {
    x: u32,
    width: u32,
    text: String,
    style: &'a Cell,
}

/// `joins` says whether a symbol may share a stretch with others.
fn stretches<'a>(
    cells: impl Iterator<Item = (u16, u16, &'a Cell)>,
    joins: impl Fn(&str) -> bool,
) -> Vec<Stretch<'a>> {
    let mut all: Vec<Stretch> = Vec::new();
    for (column, columns, cell) in cells {
        let (x, width) = (
            MARGIN + u32::from(column) * WIDTH,
            u32::from(columns) * WIDTH,
        );
        let alike = |last: &Stretch| {
            last.x + last.width == x
                && (last.style.fg, last.style.modifier) == (cell.fg, cell.modifier)
        };
        match all
            .last_mut()
            .filter(|last| alike(last) && joins(last.style.symbol()) && joins(cell.symbol()))
        {
            Some(last) => {
                last.width += width;
                last.text.push_str(cell.symbol());
            }
            None => all.push(Stretch {
                x,
                width,
                text: cell.symbol().to_owned(),
                style: cell,
            }),
        }
    }
    all
}

fn frame(screen: &Buffer, theme: Theme) -> String {
    let (mut fills, mut texts) = (String::new(), String::new());
    let mut strokes: BTreeMap<String, String> = BTreeMap::new();
    let faded = |cell: &Cell| {
        if cell.modifier.contains(Modifier::DIM) {
            " opacity=\".5\""
        } else {
            ""
        }
    };
    for line in 0..screen.area.height {
        let y = MARGIN + u32::from(line) * HEIGHT;
        let ink = |cell: &Cell| {
            if cell.modifier.contains(Modifier::REVERSED) {
                theme.ink_and_paper().1.to_owned()
            } else {
                theme.colour(cell.fg)
            }
        };
        let mut stroke = |cell: &Cell, path: String| {
            *strokes
                .entry(format!("stroke=\"{}\"{}", ink(cell), faded(cell)))
                .or_default() += &path
        };
        // Whole stretches are filled and underlined at once; cell by cell would leave seams.
        for Stretch {
            x, width, style, ..
        } in stretches(visible(screen, line), |_| true)
        {
            if style.modifier.contains(Modifier::REVERSED) {
                let _ = writeln!(
                    fills,
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{HEIGHT}\" fill=\"{}\"/>",
                    theme.colour(style.fg)
                );
            }
            for (modifier, offset) in [
                (Modifier::UNDERLINED, BASELINE + 2),
                (Modifier::CROSSED_OUT, HEIGHT / 2),
            ] {
                if style.modifier.contains(modifier) {
                    stroke(style, format!("M{x} {}.5h{width}", y + offset));
                }
            }
        }
        for Stretch {
            x,
            width,
            style,
            text,
        } in stretches(visible(screen, line), |symbol| symbol == "─")
        {
            border(&text, x, y, width)
                .into_iter()
                .for_each(|path| stroke(style, path));
        }
        // Latin letters have the font's own advance. Anything else is placed by itself, and so keeps its columns.
        let is_latin = |symbol: &str| symbol.chars().count() == 1 && symbol < "\u{250}";
        // SVG drops blanks at the ends of a text and merges the others, so only single ones between words stay.
        let is_text = |x: u16, cell: &Cell| {
            let word = |x: Option<u16>| {
                x.and_then(|x| screen.cell((x, line))).is_some_and(|next| {
                    next.symbol() != " " && is_latin(next.symbol()) && next.style() == cell.style()
                })
            };
            if cell.symbol() == " " {
                word(x.checked_sub(1)) && word(Some(x + 1))
            } else {
                border(cell.symbol(), 0, 0, 0).is_none()
            }
        };
        let glyphs = visible(screen, line).filter(|&(x, _, cell)| is_text(x, cell));
        for Stretch {
            x,
            width,
            style,
            text,
        } in stretches(glyphs, is_latin)
        {
            let place = if text.chars().count() > 1 && is_latin(style.symbol()) {
                format!("x=\"{x}\" textLength=\"{width}\"")
            } else {
                format!(
                    "x=\"{}\" text-anchor=\"middle\"",
                    f64::from(2 * x + width) / 2.0
                )
            };
            let weight = if style.modifier.contains(Modifier::BOLD) {
                " font-weight=\"bold\""
            } else {
                ""
            };
            let slant = if style.modifier.contains(Modifier::ITALIC) {
                " font-style=\"italic\""
            } else {
                ""
            };
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            let _ = write!(
                texts,
                "<text {place} y=\"{}\" fill=\"{}\"{weight}{slant}{}>{text}</text>",
                y + BASELINE,
                ink(style),
                faded(style)
            );
        }
        texts.push('\n');
    }
    let paths: String = strokes
        .iter()
        .map(|(paint, path)| format!("<path fill=\"none\" {paint} d=\"{path}\"/>\n"))
        .collect();
    fills + &paths + &texts
}

/// The strokes of a box-drawing character, through the middle of its cell.
fn border(symbol: &str, x: u32, y: u32, width: u32) -> Option<String> {
    let (middle_x, middle_y) = (
        format!("{}.5", x + WIDTH / 2),
        format!("{}.5", y + HEIGHT / 2),
    );
    let (across, down) = (
        format!("M{x} {middle_y}h{width}"),
        format!("M{middle_x} {y}v{HEIGHT}"),
    );
    let corner = |from_x: u32, bend_y: u32, to_y: u32| {
        format!("M{from_x} {middle_y}Q{middle_x} {middle_y} {middle_x} {bend_y}V{to_y}")
    };
    let (above, below) = (y + HEIGHT / 2 - 4, y + HEIGHT / 2 + 5);
    Some(match symbol.chars().next()? {
        '─' => across,
        '│' => down,
        '┼' => across + &down,
        '▎' => format!("M{x}.5 {y}v{HEIGHT}M{}.5 {y}v{HEIGHT}", x + 1),
        '╭' => corner(x + WIDTH, below, y + HEIGHT),
        '╮' => corner(x, below, y + HEIGHT),
        '╰' => corner(x + WIDTH, above, y),
        '╯' => corner(x, above, y),
        _ => return None,
    })
}
