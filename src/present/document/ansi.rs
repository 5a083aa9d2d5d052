//! Text with a terminal's colour codes. The colours become tones, and no code reaches the screen.

use crate::base::text::{Hue, Look, Row, Tone};

const INTRODUCER: &str = "\x1b[";
/// What `tput sgr0` prints before its colour code.
const USUAL_CHARACTERS: &str = "\x1b(B";
/// The tones for black, red, green, yellow, blue, magenta, cyan and white.
const TONES: [Tone; 8] = [
    Tone::Muted,
    Tone::Bad,
    Tone::Good,
    Tone::Warning,
    Tone::Accent,
    Tone::Code,
    Tone::Syntax(Hue::Type),
    Tone::Plain,
];

pub fn has_codes(text: &str) -> bool {
    text.contains(INTRODUCER)
}

/// Keeps the look from one line to the next, as a terminal does.
#[derive(Default)]
pub struct Pen(Look);

impl Pen {
    /// Makes the row for a line that stands at byte `offset` of its source.
    ///
    /// Codes that move the cursor or erase are left out. Any other escape may carry text, so it stays as a stand-in.
    pub fn row(&mut self, line: &str, offset: usize) -> Row {
        let (mut row, mut start) = (Row::default(), 0);
        for (at, _) in line.match_indices(INTRODUCER) {
            let code = &line[at + INTRODUCER.len()..];
            let rest =
                code.trim_start_matches(|it: char| it.is_ascii_digit() || ";:?".contains(it));
            if !rest.starts_with(|it: char| it.is_ascii_alphabetic()) {
                continue;
            }
            let text = &line[start..at];
            row.push_source(
                text.strip_suffix(USUAL_CHARACTERS).unwrap_or(text),
                offset + start,
                self.0,
            );
            if rest.starts_with('m') {
                self.select(&code[..code.len() - rest.len()]);
            }
            start = line.len() - rest.len() + 1;
        }
        row.push_source(&line[start..], offset + start, self.0);
        row
    }

    /// Follows a colour code. Backgrounds are left out, so that no text can be hidden on its own colour.
    fn select(&mut self, parameters: &str) {
        let mut numbers = parameters
            .split([';', ':'])
            .map(|it| it.parse::<usize>().unwrap_or(0));
        while let Some(number) = numbers.next() {
            match number {
                0 => self.0 = Look::default(),
                1 | 22 => self.0.bold = number == 1,
                3 | 23 => self.0.italic = number == 3,
                4 | 24 => self.0.underline = number == 4,
                30..=37 | 90..=97 => self.0.tone = TONES[number % 10],
                39 => self.0.tone = Tone::Plain,
                38 => self.0.tone = extended(&mut numbers).unwrap_or_default(),
                48 | 58 => drop(extended(&mut numbers)),
                _ => {}
            }
        }
    }
}

/// Reads one of 256 colours or a true colour, and returns the nearest of the eight tones.
fn extended(numbers: &mut impl Iterator<Item = usize>) -> Option<Tone> {
    let [red, green, blue] = match (numbers.next()?, numbers.next()?) {
        (5, named @ ..16) => return Some(TONES[named % 8]),
        (5, cube @ 16..232) => [(cube - 16) / 36, (cube - 16) / 6 % 6, (cube - 16) % 6],
        (2, red) => [red, numbers.next()?, numbers.next()?],
        _ => return Some(Tone::Muted),
    };
    let is_strong = |part: usize| usize::from(part > red.max(green).max(blue) / 2);
    Some(TONES[is_strong(red) + 2 * is_strong(green) + 4 * is_strong(blue)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_stay_and_no_other_escape_gets_through() {
        let mut pen = Pen::default();
        let row = pen.row(
            "\x1b[1;31ma\x1b[0mb\x1b[2J\x1b[48;5;1;38;2;0;200;0mc\x1b]0;title\x07",
            0,
        );
        assert_eq!(row.text(), "abc<U+001B>]0;title<U+0007>");
        let looks: Vec<Look> = row.cells().take(3).map(|(.., look)| look).collect();
        assert_eq!(
            looks,
            [Tone::Bad.bold(), Look::default(), Tone::Good.into()]
        );
        assert_eq!(pen.row("d", 0).at_column(0).unwrap().1.tone, Tone::Good);
    }
}
