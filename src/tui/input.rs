//! Terminal events become inputs. What no person typed is dropped here.

use super::keymap::{Action, Key, Keymap, Move, Scope};
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Size};
use std::time::{Duration, Instant};

const LONGEST_FIELD: usize = 200;
/// A reply that has not ended by then was a person pressing Alt and a key.
const REPLY_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    Paste(String),
    WheelUp,
    WheelDown,
    Click(Position),
    Resize(Size),
}

/// Whether the person could see what they were typing into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The input came before the present card or confirmation had been drawn.
    Early,
    InTime,
}

impl Input {
    pub fn key(&self) -> Option<Key> {
        match self {
            Input::Key(event) => Some(Key::from(*event)),
            _ => None,
        }
    }

    /// What the input means in `scope`. The wheel stands for the arrows.
    pub fn action(&self, keymap: &Keymap, scope: Scope) -> Option<Action> {
        match self {
            Input::WheelUp => Some(Action::Move(Move::Up)),
            Input::WheelDown => Some(Action::Move(Move::Down)),
            _ => keymap.action(scope, self.key()?),
        }
    }

    pub fn typed(&self) -> Option<char> {
        match self.key()? {
            Key::Plain(KeyCode::Char(character)) => Some(character),
            _ => None,
        }
    }

    fn is_enter(&self) -> bool {
        matches!(self, Input::Key(key) if key.code == KeyCode::Enter)
    }

    /// What a paste can consist of. Ctrl-C is always the person's own.
    pub fn is_text(&self) -> bool {
        match self {
            Input::Key(key) => *key != control('c'),
            Input::Paste(_) => true,
            _ => false,
        }
    }

    pub fn ends_line(&self) -> bool {
        self.is_enter() || self.key() == Some(Key::Ctrl('j'))
    }

    /// Applies the input to a one-line field. Says whether it was meant for one.
    pub fn edit(&self, field: &mut String) -> bool {
        let room = LONGEST_FIELD.saturating_sub(field.chars().count());
        if let Some(character) = self.typed() {
            if room > 0 {
                field.push(character);
            }
            return true;
        }
        match self {
            Input::Paste(text) => field.extend(text.trim_end_matches('\n').chars().take(room)),
            Input::Key(key) if key.code == KeyCode::Backspace || *key == control('h') => {
                field.pop();
            }
            Input::Key(key) if *key == control('u') || *key == control('w') => field.clear(),
            _ => return false,
        }
        true
    }
}

fn control(letter: char) -> KeyEvent {
    KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
}

fn is_alt_with(key: KeyEvent, any_of: &str) -> bool {
    key.modifiers.contains(KeyModifiers::ALT)
        && matches!(key.code, KeyCode::Char(character) if any_of.contains(character))
}

/// Windows reports AltGr as Ctrl and Alt together.
fn without_alt_gr(mut key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let is_sign =
        matches!(key.code, KeyCode::Char(character) if !character.is_ascii_alphanumeric());
    if key.modifiers.contains(alt_gr) && is_sign {
        key.modifiers -= alt_gr;
    }
    key
}

/// Lets through what a person did.
#[derive(Default)]
pub struct InputFilter {
    /// The terminal's reply that is being skipped, with when it began.
    reply: Option<(Reply, Instant)>,
    /// The time of an Esc that was the last thing to arrive.
    escape: Option<Instant>,
    /// The characters of the replies that have been skipped.
    skipped: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reply {
    /// A reply such as a colour, which ends with BEL or `ESC \\`.
    Text,
    /// A reply such as a position or a mouse report, which ends with a letter or `~`.
    Numbers,
}

fn character(event: &Event) -> Option<char> {
    match event {
        Event::Key(KeyEvent {
            code: KeyCode::Char(character),
            ..
        }) => Some(*character),
        _ => None,
    }
}

pub fn is_escape(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.code == KeyCode::Esc)
}

/// The reply that these events go on with, if an ESC came before them. No person types two keys at once.
fn rest_of_reply(events: &[Event]) -> Option<Reply> {
    let [first, second, ..] = events else {
        return None;
    };
    match (character(first)?, character(second)?) {
        (']', '0'..='9') | ('P', '0'..='9' | '>' | '!') | ('_', 'G') => Some(Reply::Text),
        ('[', '0'..='9' | '<'..='?' | 'A'..='D' | 'F' | 'H' | 'I' | 'O')
        | ('O', 'A'..='D' | 'P'..='S') => Some(Reply::Numbers),
        _ => None,
    }
}

impl InputFilter {
    /// Filters events that arrived together. A slow line can cut a reply in two right after its ESC,
    /// which crossterm then takes for the key.
    pub fn pass_all(&mut self, events: &[Event]) -> Vec<Input> {
        let mut follows_escape = self
            .escape
            .take()
            .is_some_and(|at| at.elapsed() < REPLY_TIME);
        let mut inputs = Vec::new();
        for (at, event) in events.iter().enumerate() {
            if follows_escape && let Some(reply) = rest_of_reply(&events[at..]) {
                self.reply = Some((reply, Instant::now()));
            } else if follows_escape && self.reply.is_some() && character(event) == Some('\\') {
                self.reply = None;
            } else if !is_escape(event) || rest_of_reply(&events[at + 1..]).is_none() {
                inputs.extend(self.pass(event.clone()));
            }
            follows_escape = is_escape(event);
        }
        self.escape = follows_escape.then(Instant::now);
        inputs
    }

    /// Returns the background that a finished reply such as `11;rgb:1212/1414/1717` has told.
    pub fn take_background(&mut self) -> Option<[u8; 3]> {
        if self.reply.is_some() {
            return None;
        }
        let skipped = std::mem::take(&mut self.skipped);
        let mut channels = skipped.split_once("11;rgb:")?.1.split('/');
        let mut channel = || u8::from_str_radix(channels.next()?.get(..2)?, 16).ok();
        Some([channel()?, channel()?, channel()?])
    }

    fn pass(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Key(key) => self.pass_key(key),
            Event::Paste(text) => {
                Some(Input::Paste(text.replace("\r\n", "\n").replace('\r', "\n")))
            }
            Event::Resize(width, height) => Some(Input::Resize(Size::new(width, height))),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => Some(Input::WheelUp),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => {
                Some(Input::WheelDown)
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click(Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }

    fn pass_key(&mut self, key: KeyEvent) -> Option<Input> {
        let is_held_enter = key.kind == KeyEventKind::Repeat && key.code == KeyCode::Enter;
        if key.kind == KeyEventKind::Release || is_held_enter {
            return None;
        }
        let key = without_alt_gr(key);
        if self.belongs_to_reply(key) {
            return None;
        }
        Some(Input::Key(key))
    }

    /// crossterm takes a late answer to another program's query, such as `ESC ] 11;rgb:… BEL`, for
    /// typing.
    fn belongs_to_reply(&mut self, key: KeyEvent) -> bool {
        if let Some((reply, start)) = self.reply
            && start.elapsed() < REPLY_TIME
        {
            let is_end = match reply {
                Reply::Text => is_alt_with(key, "\\") || key == control('g'),
                Reply::Numbers => !matches!(key.code, KeyCode::Char(' '..='?')),
            };
            if is_end {
                self.reply = None;
            } else if let KeyCode::Char(character) = key.code
                && self.skipped.len() < LONGEST_FIELD
            {
                self.skipped.push(character);
            }
            return true;
        }
        self.reply = is_alt_with(key, "]P_^X").then(|| (Reply::Text, Instant::now()));
        self.reply.is_some()
    }
}

/// Where the terminal does not mark pastes, as on Windows, text that arrives in one go with an
/// Enter is one.
pub fn recognise_paste(inputs: Vec<Input>) -> Vec<Input> {
    let mut text = String::new();
    for input in &inputs {
        match input.typed() {
            Some(character) => text.push(character),
            None if input.is_enter() => text.push('\n'),
            None => return inputs,
        }
    }
    if text.contains('\n') && !text.trim().is_empty() {
        vec![Input::Paste(text)]
    } else {
        inputs
    }
}

/// Where the terminal does not mark pastes, several lines that arrive together are one. A person
/// ends with Enter.
pub fn has_several_lines(inputs: &[Input]) -> bool {
    let mut line_has_ended = false;
    for input in inputs {
        if input.ends_line() {
            line_has_ended = true;
        } else if line_has_ended && input.is_text() {
            return true;
        }
    }
    false
}

/// Feeds the filter for the fuzzer. Each byte is a key, with Alt if its top bit is set, and a zero ends a batch.
pub fn exercise(bytes: &[u8]) {
    let key = |byte: &u8| {
        let code = match byte & 0x7f {
            0x1b => KeyCode::Esc,
            b'\r' => KeyCode::Enter,
            other => KeyCode::Char(other.into()),
        };
        let modifiers = if byte.is_ascii() {
            KeyModifiers::NONE
        } else {
            KeyModifiers::ALT
        };
        Event::Key(KeyEvent::new(code, modifiers))
    };
    let mut filter = InputFilter::default();
    for batch in bytes.split(|&byte| byte == 0) {
        let events: Vec<_> = batch.iter().map(key).collect();
        let mut arrived = events.iter();
        // It may leave keys out, but neither invents nor reorders any.
        for input in filter.pass_all(&events) {
            assert!(
                arrived.any(|event| matches!(event, Event::Key(key) if input == Input::Key(*key)))
            );
        }
    }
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
        assert_eq!(
            InputFilter::default().pass(event).unwrap().typed(),
            Some('@')
        );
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
