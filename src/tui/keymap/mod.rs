//! Which key means what. The dispatch, the key bar, the help and every message that names a key ask
//! one [`Keymap`], so an action that is bound anew changes in all four.
//!
//! Ctrl-C and Ctrl-Z are not in it: they mean what they mean in every terminal program.

mod action;
mod rebinding;
mod scope;

pub use action::{Action, Move};
pub use rebinding::Rebinding;
pub use scope::{Hint, Scope, Shown, TOPICS, Topic};

use crate::locale::Locale;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Ctrl(char),
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        if event.modifiers.contains(KeyModifiers::ALT) {
            return Key::Plain(KeyCode::Null);
        }
        match event.code {
            KeyCode::Char(letter) if event.modifiers.contains(KeyModifiers::CONTROL) => {
                Key::Ctrl(letter)
            }
            code => Key::Plain(code),
        }
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> KeyEvent {
        match key {
            Key::Plain(code) => code.into(),
            Key::Ctrl(letter) => KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL),
        }
    }
}

impl Key {
    fn name(self, locale: &Locale) -> String {
        let code = match self {
            Key::Plain(code) => code,
            Key::Ctrl(letter) => {
                return format!("{}-{}", locale.get("key-ctrl"), letter.to_uppercase());
            }
        };
        match code {
            KeyCode::Up => "↑".to_owned(),
            KeyCode::Down => "↓".to_owned(),
            KeyCode::Left => "←".to_owned(),
            KeyCode::Right => "→".to_owned(),
            KeyCode::PageUp => "PgUp".to_owned(),
            KeyCode::PageDown => "PgDn".to_owned(),
            // crossterm calls it Return on macOS.
            KeyCode::Enter => "Enter".to_owned(),
            other => other.to_string(),
        }
    }

    fn is_arrow(self) -> bool {
        matches!(
            self,
            Key::Plain(KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right)
        )
    }

    fn digit(self) -> Option<u32> {
        match self {
            Key::Plain(KeyCode::Char(character)) => character.to_digit(10),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Keymap {
    keys: Vec<(Action, Vec<Key>)>,
}

impl Default for Keymap {
    fn default() -> Keymap {
        let mut keymap = Keymap { keys: Vec::new() };
        for (_, action, keys) in action::ACTIONS {
            keymap.bind(*action, keys);
        }
        keymap
    }
}

impl Keymap {
    /// Gives `action` these keys instead of those that it had.
    pub fn bind(&mut self, action: Action, keys: &[Key]) {
        self.keys.retain(|(bound, _)| *bound != action);
        self.keys.push((action, keys.to_vec()));
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        match self.keys.iter().find(|(bound, _)| *bound == action) {
            Some((_, keys)) => keys,
            None => &[],
        }
    }

    /// What `key` means in `scope`.
    pub fn action(&self, scope: Scope, key: Key) -> Option<Action> {
        for (hint, _) in scope.hints() {
            for action in hint.actions() {
                if self.keys(action).contains(&key) {
                    return Some(action);
                }
            }
        }
        None
    }

    /// How a message names the key of `action`.
    pub fn name(&self, action: Action, locale: &Locale) -> String {
        match self.keys(action).first() {
            Some(key) => key.name(locale),
            None => String::new(),
        }
    }

    /// How the key bar and the help name the keys of `hint`: `n N`, `↑↓` or `1-4`.
    pub fn caption(&self, hint: Hint, locale: &Locale) -> String {
        let mut keys = Vec::new();
        for action in hint.named {
            keys.extend(self.keys(*action).first());
        }
        if let Some(range) = as_range(&keys) {
            return range;
        }
        let mut caption = String::new();
        let mut previous: Option<Key> = None;
        for key in keys {
            if let Some(previous) = previous
                && !(previous.is_arrow() && key.is_arrow())
            {
                caption.push(' ');
            }
            caption.push_str(&key.name(locale));
            previous = Some(key);
        }
        caption
    }
}

/// Returns `1-4` or the like, if the keys are three or more digits that count up.
fn as_range(keys: &[Key]) -> Option<String> {
    let [first, _, .., last] = keys else {
        return None;
    };
    for (key, expected) in keys.iter().zip(first.digit()?..) {
        if key.digit() != Some(expected) {
            return None;
        }
    }
    Some(format!("{}-{}", first.digit()?, last.digit()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_a_key_and_no_key_has_two_meanings_in_a_scope() {
        let keymap = Keymap::default();
        for scope in Scope::ALL {
            for action in scope.actions() {
                assert!(!keymap.keys(action).is_empty(), "{action:?}");
                for key in keymap.keys(action) {
                    assert_eq!(keymap.action(scope, *key), Some(action), "{scope:?}");
                }
            }
        }
    }

    #[test]
    fn the_help_lists_what_works_and_leaves_nothing_out() {
        let mut listed = Vec::new();
        for topic in TOPICS {
            for action in topic.hints.iter().flat_map(|hint| hint.actions()) {
                assert!(topic.scope.actions().contains(&action), "{action:?}");
                listed.push(action);
            }
        }
        for action in [Scope::Inbox.actions(), Scope::Run.actions()].concat() {
            assert!(listed.contains(&action), "{action:?}");
        }
    }
}
