//! The colour of each tone: at a terminal, and in the two themes of a picture.

use super::text::{Band, Hue, Tone};
use ratatui::style::Color;

pub struct Paint {
    /// The colour on the terminal's own background, which may be dark or light.
    pub terminal: Color,
    /// The colour on a band, which is dark at every terminal.
    pub on_band: Color,
    pub dark: u32,
    pub light: u32,
}

const fn paint(terminal: Color, on_band: u8, dark: u32, light: u32) -> Paint {
    Paint {
        terminal,
        on_band: Color::Indexed(on_band),
        dark,
        light,
    }
}

pub const TONES: [Tone; 13] = [
    Tone::Plain,
    Tone::Muted,
    Tone::Accent,
    Tone::Good,
    Tone::Warning,
    Tone::Bad,
    Tone::Code,
    Tone::Syntax(Hue::Comment),
    Tone::Syntax(Hue::Keyword),
    Tone::Syntax(Hue::Text),
    Tone::Syntax(Hue::Constant),
    Tone::Syntax(Hue::Function),
    Tone::Syntax(Hue::Type),
];

pub const BANDS: [Band; 3] = [Band::Cursor, Band::Added, Band::Removed];
/// Only plain text stands on these.
pub const WORD_BANDS: [Band; 2] = [Band::AddedWords, Band::RemovedWords];

/// The console's own tones are mid-tones of the 256 colours, which keep a contrast of 3.5 or more on
/// black and on white. Code takes the named colours, and so looks as it does in the person's editor.
pub fn ink(tone: Tone) -> Paint {
    match tone {
        Tone::Plain => paint(Color::Reset, 255, 0xe4e4e4, 0x1c1e21),
        Tone::Muted | Tone::Syntax(Hue::Comment) => {
            paint(Color::Indexed(244), 251, 0x9da5b0, 0x575f69)
        }
        Tone::Accent => paint(Color::Indexed(32), 117, 0x5cb0ff, 0x0a58b8),
        Tone::Good => paint(Color::Indexed(29), 121, 0x56c98a, 0x12663a),
        Tone::Warning => paint(Color::Indexed(166), 215, 0xf5a352, 0x964100),
        Tone::Bad => paint(Color::Indexed(167), 217, 0xff8b85, 0xb02126),
        Tone::Code => paint(Color::Indexed(133), 183, 0xd9a0f0, 0x8432a8),
        Tone::Syntax(Hue::Keyword) => paint(Color::Magenta, 219, 0xf397d6, 0xa01f78),
        Tone::Syntax(Hue::Text) => paint(Color::Green, 193, 0xa5d97f, 0x33660f),
        Tone::Syntax(Hue::Constant) => paint(Color::LightRed, 223, 0xffb38a, 0xa03812),
        Tone::Syntax(Hue::Function) => paint(Color::LightBlue, 153, 0x8fbcff, 0x2a4fc2),
        Tone::Syntax(Hue::Type) => paint(Color::Cyan, 123, 0x62d2d9, 0x06636e),
    }
}

pub fn band(band: Band) -> Paint {
    match band {
        Band::Cursor => paint(Color::Indexed(237), 237, 0x2a303a, 0xe4eaf3),
        Band::Added => paint(Color::Indexed(22), 22, 0x13301e, 0xe2f6e6),
        Band::Removed => paint(Color::Indexed(52), 52, 0x3b1a1d, 0xfdeaea),
        Band::AddedWords => paint(Color::Indexed(28), 28, 0x1f6238, 0xa6e9b5),
        Band::RemovedWords => paint(Color::Indexed(88), 88, 0x822c32, 0xf9b9b9),
    }
}

/// The paint that a drawn cell's colour comes from.
pub fn behind(colour: Color) -> Paint {
    let mut all = TONES.map(ink).into_iter().chain(all_bands());
    all.find(|paint| paint.terminal == colour || paint.on_band == colour)
        .unwrap_or(ink(Tone::Plain))
}

fn all_bands() -> impl Iterator<Item = Paint> {
    BANDS.into_iter().chain(WORD_BANDS).map(band)
}

/// What a terminal has told of itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backdrop {
    pub has_true_colour: bool,
    /// Its background, once it has answered.
    pub background: Option<[u8; 3]>,
}

impl Backdrop {
    /// Lists the colours that this terminal shows in place of the usual ones.
    pub fn colours(self) -> Colours {
        let is_light = self.background.is_some_and(|[red, green, blue]| {
            3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1280
        });
        let of_theme = |dark, light| rgb(if is_light { light } else { dark });
        let in_picture = of_theme(DARK_BACKGROUND, LIGHT_BACKGROUND);
        let mut colours = Colours::default();
        for paint in all_bands() {
            // A tint stands as far from this background as it does from the picture's.
            let (tint, own) = (
                of_theme(paint.dark, paint.light),
                self.background.unwrap_or(in_picture),
            );
            let shifted = [0, 1, 2].map(|at| {
                let shift = i16::from(own[at]) - i16::from(in_picture[at]);
                (i16::from(tint[at]) + shift).clamp(0, 255) as u8
            });
            if self.has_true_colour {
                colours.replace(paint.terminal, true_colour(shifted));
            }
        }
        if is_light && !self.has_true_colour {
            for (paint, pale) in all_bands().zip([254, 194, 224, 157, 217]) {
                colours.replace(paint.terminal, Color::Indexed(pale));
            }
        }
        for paint in TONES.map(ink) {
            let exact = true_colour(of_theme(paint.dark, paint.light));
            if self.has_true_colour {
                colours.replace(paint.on_band, exact);
            } else if is_light {
                colours.replace(paint.on_band, paint.terminal);
            }
            if self.has_true_colour && self.background.is_some() && paint.terminal != Color::Reset {
                colours.replace(paint.terminal, exact);
            }
        }
        colours
    }
}

/// Returns the nearest of the 256 colours, for a picture's pixel.
pub fn among_256(pixel: [u8; 3]) -> Color {
    let [red, green, blue] = pixel;
    let is_grey =
        red.abs_diff(green) < 12 && green.abs_diff(blue) < 12 && (4..244).contains(&green);
    if is_grey {
        return Color::Indexed(232 + (green - 4) / 10);
    }
    // The levels of the colour cube are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = pixel.map(|part| {
        if part < 48 {
            0
        } else {
            ((part - 35) / 40).max(1)
        }
    });
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}

/// Returns the character that stands for a pixel where there are no colours.
pub fn shade(pixel: [u8; 3]) -> char {
    let brightness: usize = pixel.map(usize::from).iter().sum();
    [' ', '░', '▒', '▓', '█'][brightness * 5 / 766]
}

fn rgb(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

fn true_colour([red, green, blue]: [u8; 3]) -> Color {
    Color::Rgb(red, green, blue)
}

/// Colours, each with the usual one that it replaces at a terminal.
#[derive(Clone, Debug, Default)]
pub struct Colours(Vec<(Color, Color)>);

impl Colours {
    /// The usual colour of what the settings call `name`.
    pub fn usual(name: &str) -> Option<Color> {
        let paint = match name {
            "muted" => ink(Tone::Muted),
            "accent" => ink(Tone::Accent),
            "good" => ink(Tone::Good),
            "warning" => ink(Tone::Warning),
            "bad" => ink(Tone::Bad),
            "code" => ink(Tone::Code),
            "cursor" => band(Band::Cursor),
            "added" => band(Band::Added),
            "removed" => band(Band::Removed),
            _ => return None,
        };
        Some(paint.terminal)
    }

    pub fn replace(&mut self, usual: Color, own: Color) {
        self.0.push((usual, own));
    }

    /// Adds the colours of `other` where this has none.
    pub fn or(mut self, other: Colours) -> Colours {
        self.0.extend(other.0);
        self
    }

    pub fn in_place_of(&self, colour: Color) -> Color {
        let replaced = self.0.iter().find(|(usual, _)| *usual == colour);
        replaced.map_or(colour, |(_, own)| *own)
    }
}

pub const DARK_BACKGROUND: u32 = 0x121417;
pub const LIGHT_BACKGROUND: u32 = 0xffffff;

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the luminance as WCAG 2 defines it.
    fn luminance(rgb: u32) -> f64 {
        let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| {
            let share = f64::from(byte) / 255.0;
            if share <= 0.04045 {
                share / 12.92
            } else {
                ((share + 0.055) / 1.055).powf(2.4)
            }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(one: u32, other: u32) -> f64 {
        let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
        one.max(other) / one.min(other)
    }

    #[test]
    fn all_text_in_a_picture_has_a_contrast_of_four_and_a_half() {
        let plain = ink(Tone::Plain);
        for paint in WORD_BANDS.map(band) {
            assert!(
                contrast(plain.dark, paint.dark).min(contrast(plain.light, paint.light)) >= 4.5
            );
        }
        let mut backgrounds = vec![(DARK_BACKGROUND, LIGHT_BACKGROUND)];
        backgrounds.extend(BANDS.map(band).map(|paint| (paint.dark, paint.light)));
        for tone in TONES {
            for colour in [ink(tone).terminal, ink(tone).on_band] {
                let paint = behind(colour);
                assert_eq!(paint.dark, ink(tone).dark, "{tone:?}");
                for &(dark, light) in &backgrounds {
                    assert!(contrast(paint.dark, dark) >= 4.5, "{tone:?} on {dark:x}");
                    assert!(contrast(paint.light, light) >= 4.5, "{tone:?} on {light:x}");
                }
            }
        }
    }
}
