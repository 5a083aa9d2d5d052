//! The keys of the settings: what actions and keys are called there, and what may be bound.
//!
//! The key that submits an approval has no name here, and a key has one meaning. So no binding
//! saves a step on the way to an approval.

use super::{Action, Key, Keymap, Scope};
use crate::base::{Phrase, say};
use crossterm::event::KeyCode;

/// The actions that settings of 0.2.0 could not know, and whose keys they may use for others.
const NEWER_ACTIONS: &[Action] = &[
    Action::NextCopy,
    Action::Ask,
    Action::Reply,
    Action::AgentsMessage,
    Action::AgentsQuestions,
    Action::RunChecks,
    Action::Checks,
    Action::Actions,
    Action::PickScope,
    Action::NextUnviewed,
];

/// One line of `[keys]`.
pub struct Rebinding {
    action: Action,
    /// Each as it was written.
    keys: Vec<(Key, String)>,
}

impl Rebinding {
    pub fn parse(name: &str, written: &[&str]) -> Result<Rebinding, Phrase> {
        let Some(action) = Action::named(name) else {
            return Err(say!("settings-unknown-action", name = name));
        };
        if written.is_empty() {
            return Err(say!("settings-no-key", name = name));
        }
        let works_in_text = Scope::ALL
            .iter()
            .any(|scope| scope.takes_text() && scope.actions().contains(&action));
        let mut keys = Vec::new();
        for &word in written {
            let key = parse_key(word).ok_or(say!("settings-unknown-key", key = word))?;
            if works_in_text && matches!(key, Key::Plain(KeyCode::Char(_) | KeyCode::Backspace)) {
                return Err(say!("settings-key-is-text", name = name, key = word));
            }
            keys.push((key, word.to_owned()));
        }
        Ok(Rebinding { action, keys })
    }
}

fn parse_key(word: &str) -> Option<Key> {
    if let [character] = word.chars().collect::<Vec<_>>()[..] {
        return (!character.is_control()).then_some(Key::Plain(KeyCode::Char(character)));
    }
    let word = word.to_lowercase();
    if let Some(rest) = word.strip_prefix("ctrl-").or(word.strip_prefix("ctrl+")) {
        // Ctrl-C and Ctrl-Z keep their meaning, and the others arrive as Backspace, Tab or Enter.
        let letter: char = rest.parse().ok()?;
        return (letter.is_ascii_lowercase() && !"czhijm".contains(letter))
            .then_some(Key::Ctrl(letter));
    }
    Some(Key::Plain(match &*word {
        "enter" => KeyCode::Enter,
        "esc" => KeyCode::Esc,
        "tab" => KeyCode::Tab,
        "space" => KeyCode::Char(' '),
        "backspace" => KeyCode::Backspace,
        "delete" => KeyCode::Delete,
        "up" => KeyCode::Up,
        "down" => KeyCode::Down,
        "left" => KeyCode::Left,
        "right" => KeyCode::Right,
        "home" => KeyCode::Home,
        "end" => KeyCode::End,
        "pageup" => KeyCode::PageUp,
        "pagedown" => KeyCode::PageDown,
        _ => KeyCode::F(
            word.strip_prefix('f')?
                .parse()
                .ok()
                .filter(|number| (1..=12).contains(number))?,
        ),
    }))
}

impl Keymap {
    /// The usual keys with these changes. The error has the position of the change that is to blame.
    pub fn rebound(changes: &[Rebinding]) -> Result<Keymap, (usize, Phrase)> {
        let mut keymap = Keymap::default();
        for change in changes {
            keymap.bind(
                change.action,
                &change.keys.iter().map(|(key, _)| *key).collect::<Vec<_>>(),
            );
        }
        for action in NEWER_ACTIONS {
            if changes.iter().all(|change| change.action != *action) {
                keymap.move_to_free_key(*action);
            }
        }
        // Of two lines that clash, the later one is named.
        for (position, change) in changes.iter().enumerate().rev() {
            for (key, written) in &change.keys {
                if let Some(other) = keymap.rival(change.action, *key) {
                    let problem = match other.name() {
                        Some(name) => say!("settings-key-twice", key = written, name = name),
                        None => say!("settings-key-fixed", key = written),
                    };
                    return Err((position, problem));
                }
            }
        }
        Ok(keymap)
    }

    /// Settings that are older than `action` may use its key. It then takes a free function key.
    fn move_to_free_key(&mut self, action: Action) {
        let function_keys = (1..=12).map(|number| Key::Plain(KeyCode::F(number)));
        let mut keys = self.keys(action).iter().copied().chain(function_keys);
        if let Some(free) = keys.find(|&key| self.rival(action, key).is_none()) {
            self.bind(action, &[free]);
        }
    }

    /// Another action that `key` means somewhere where it means `action`.
    fn rival(&self, action: Action, key: Key) -> Option<Action> {
        let beside = Scope::ALL
            .into_iter()
            .map(Scope::actions)
            .filter(|actions| actions.contains(&action));
        let is_same_move = |other| matches!((action, other), (Action::PagerMove(one), Action::Move(two)) if one == two);
        beside.flatten().find(|&other| {
            other != action && !is_same_move(other) && self.keys(other).contains(&key)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{present::card::Choice, tui::keymap::action::ACTIONS};

    #[test]
    fn settings_that_already_use_the_key_for_copies_stay_valid() {
        let keymap = Keymap::rebound(&[Rebinding::parse("wrap", &["W"]).unwrap()]).unwrap();
        assert_eq!(keymap.keys(Action::NextCopy), [Key::Plain(KeyCode::F(1))]);
    }

    #[test]
    fn the_manual_names_every_action_with_its_usual_keys() {
        let manual = include_str!("../../../docs/settings.md");
        for (name, action, _) in ACTIONS.iter().filter(|it| !it.0.is_empty()) {
            let row = manual
                .lines()
                .find_map(|line| line.strip_prefix(&format!("| `{name}` | `")));
            let (keys, _) = row
                .and_then(|row| row.split_once("` |"))
                .unwrap_or_else(|| panic!("{name}"));
            let listed: Vec<_> = keys
                .replace("\\|", "|")
                .split("` `")
                .filter_map(parse_key)
                .collect();
            let mut usual = Keymap::default().keys(*action).to_vec();
            usual.retain(|key| *key != Key::Plain(KeyCode::BackTab));
            assert_eq!(listed, usual, "{name}");
        }
    }

    #[test]
    fn nothing_but_enter_can_come_to_submit_an_approval() {
        for (name, ..) in ACTIONS {
            for key in ["enter", "y", "f1", "ctrl-a", "tab"] {
                let Ok(change) = Rebinding::parse(name, &[key]) else {
                    continue;
                };
                let Ok(keymap) = Keymap::rebound(&[change]) else {
                    continue;
                };
                assert_eq!(keymap.keys(Action::Record), [Key::Plain(KeyCode::Enter)]);
                let choose = keymap.keys(Action::Accept);
                assert!(
                    keymap
                        .keys(Action::Highlight(Choice::Approve))
                        .iter()
                        .all(|key| !choose.contains(key))
                );
            }
        }
    }
}
