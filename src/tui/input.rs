//! Terminal events become inputs. What no person typed is dropped here.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::layout::Size;
use std::time::{Duration, Instant};

const LONGEST_FIELD: usize = 200;
/// A reply that has not ended by then was a person pressing Alt and a key.
const REPLY_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    Paste(String),
    /// -1 up, 1 down.
    Wheel(isize),
    Resize(Size),
}

impl Input {
    pub fn typed(&self) -> Option<char> {
        match self {
            Input::Key(KeyEvent {
                code: KeyCode::Char(c),
                modifiers,
                ..
            }) if !modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => Some(*c),
            _ => None,
        }
    }

    pub fn ends_line(&self) -> bool {
        matches!(self, Input::Key(key) if key.code == KeyCode::Enter || *key == control('j'))
    }

    /// Applies the input to a one-line field. Says whether it was meant for one.
    pub fn edit(&self, field: &mut String) -> bool {
        let room = LONGEST_FIELD.saturating_sub(field.chars().count());
        match (self, self.typed()) {
            (_, Some(c)) => field.extend(std::iter::once(c).take(room)),
            (Input::Paste(text), _) => field.extend(text.trim_end_matches('\n').chars().take(room)),
            (Input::Key(key), _) if key.code == KeyCode::Backspace || *key == control('h') => {
                _ = field.pop()
            }
            (Input::Key(key), _) if *key == control('u') || *key == control('w') => field.clear(),
            _ => return false,
        }
        true
    }
}

fn control(c: char) -> KeyEvent {
    KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL)
}

#[derive(Default)]
pub struct Filter {
    /// When the terminal's reply that is being skipped began.
    reply: Option<Instant>,
}

impl Filter {
    pub fn pass(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Key(key) => self.key(key).map(Input::Key),
            Event::Paste(text) => {
                Some(Input::Paste(text.replace("\r\n", "\n").replace('\r', "\n")))
            }
            Event::Resize(width, height) => Some(Input::Resize(Size::new(width, height))),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => Some(Input::Wheel(-1)),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => {
                Some(Input::Wheel(1))
            }
            _ => None,
        }
    }

    fn key(&mut self, mut key: KeyEvent) -> Option<KeyEvent> {
        if key.kind == KeyEventKind::Release
            || (key.kind == KeyEventKind::Repeat && key.code == KeyCode::Enter)
        {
            return None;
        }
        // Windows reports AltGr as Ctrl and Alt together.
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        if key.modifiers.contains(alt_gr)
            && matches!(key.code, KeyCode::Char(c) if !c.is_ascii_alphanumeric())
        {
            key.modifiers -= alt_gr;
        }
        // crossterm takes a late answer to another program's query, such as `ESC ] 11;rgb:… BEL`, for typing.
        let with_alt = |any: &str| {
            key.modifiers.contains(KeyModifiers::ALT)
                && matches!(key.code, KeyCode::Char(c) if any.contains(c))
        };
        if self.reply.is_some_and(|start| start.elapsed() < REPLY_TIME) {
            self.reply
                .take_if(|_| with_alt("\\") || key == control('g'));
            return None;
        }
        self.reply = with_alt("]P_^X").then(Instant::now);
        self.reply.is_none().then_some(key)
    }
}

/// Where the terminal does not mark pastes, as on Windows, text that arrives in one go with an Enter is one.
pub fn recognise_paste(inputs: Vec<Input>) -> Vec<Input> {
    let character = |input: &Input| {
        input.typed().or_else(|| {
            matches!(input, Input::Key(key) if key.code == KeyCode::Enter).then_some('\n')
        })
    };
    match inputs.iter().map(character).collect::<Option<String>>() {
        Some(text) if text.contains('\n') && !text.trim().is_empty() => vec![Input::Paste(text)],
        _ => inputs,
    }
}

/// Where the terminal does not mark pastes, several lines that arrive together are one. A person ends with Enter.
pub fn has_several_lines(inputs: &[Input]) -> bool {
    let Some(line_end) = inputs.iter().position(Input::ends_line) else {
        return false;
    };
    inputs[line_end..]
        .iter()
        .any(|input| !input.ends_line() && !matches!(input, Input::Resize(_) | Input::Wheel(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_gr_characters_are_text() {
        let event = Event::Key(KeyEvent::new(
            KeyCode::Char('@'),
            KeyModifiers::CONTROL | KeyModifiers::ALT,
        ));
        assert_eq!(Filter::default().pass(event).unwrap().typed(), Some('@'));
    }

    #[test]
    fn an_unmarked_paste_is_recognised_by_its_line_break() {
        let keys = |codes: &[KeyCode]| {
            codes
                .iter()
                .map(|&code| Input::Key(code.into()))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            recognise_paste(keys(&[
                KeyCode::Char('U'),
                KeyCode::Char('R'),
                KeyCode::Enter
            ])),
            [Input::Paste("UR\n".into())]
        );
        assert_eq!(
            recognise_paste(keys(&[KeyCode::Enter])),
            keys(&[KeyCode::Enter])
        );
    }
}
