//! The little editing that a terminal gives a line: the keys go in, and what to echo comes out.

use crate::base::text::{self, harmless};
use unicode_segmentation::UnicodeSegmentation;

const CTRL_C: char = '\x03';
const CTRL_D: char = '\x04';
const CTRL_U: char = '\x15';
const CTRL_W: char = '\x17';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Interrupt,
    OfInput,
}

#[derive(Default)]
pub struct Field {
    pub text: String,
    pub end: Option<End>,
    /// The start of a character whose other bytes are yet to come.
    unfinished: Vec<u8>,
    is_after_return: bool,
}

impl Field {
    pub fn take(&mut self, bytes: &[u8]) -> String {
        self.unfinished.extend_from_slice(bytes);
        let whole = match std::str::from_utf8(&self.unfinished) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => self.unfinished.len(),
        };
        let arrived: Vec<u8> = self.unfinished.drain(..whole).collect();
        let mut echo = String::new();
        for character in String::from_utf8_lossy(&arrived).chars() {
            if self.end.is_none() {
                echo += &self.press(character);
            }
        }
        echo
    }

    fn press(&mut self, key: char) -> String {
        let follows_return = std::mem::replace(&mut self.is_after_return, key == '\r');
        match key {
            '\n' if follows_return => {}
            '\r' | '\n' => {
                self.text.push('\n');
                return "\n".to_owned();
            }
            CTRL_C => self.end = Some(End::Interrupt),
            CTRL_D => self.end = Some(End::OfInput),
            CTRL_U => return self.erase(self.line().len()),
            CTRL_W => {
                let line = self.line();
                let word_start = line.trim_end().rfind(' ').map_or(0, |blank| blank + 1);
                return self.erase(line.len() - word_start);
            }
            '\x7f' | '\x08' => {
                return self.erase(self.line().graphemes(true).next_back().map_or(0, str::len));
            }
            _ => {
                self.text.push(key);
                return harmless(&key.to_string()).into_owned();
            }
        }
        String::new()
    }

    fn line(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    fn erase(&mut self, bytes: usize) -> String {
        let erased = self.text.split_off(self.text.len() - bytes);
        "\x08 \x08".repeat(text::width(&harmless(&erased)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_edit_the_last_line_and_a_character_may_arrive_in_halves() {
        let mut field = Field::default();
        field.take(b"one\r\ntwo three\x17x\x7f\xc3");
        assert_eq!(field.take(b"\xa4"), "ä");
        assert_eq!(field.text, "one\ntwo ä");
        assert_eq!(field.take(b"\x15\x7f"), "\x08 \x08".repeat(5));
        field.take(b"\x03lost");
        assert_eq!((&*field.text, field.end), ("one\n", Some(End::Interrupt)));
    }
}
