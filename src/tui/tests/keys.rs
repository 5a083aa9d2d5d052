//! A key that is bound anew changes everywhere at once.

use super::{USUAL, assert_shows, text};
use crate::{
    demo::SHOWCASE,
    internal::demo_decider,
    present::card::Choice,
    tui::{Action, Screen, Script, keymap::Key},
};
use crossterm::event::KeyCode;

#[test]
fn dispatch_key_bar_help_and_messages_follow_the_keymap() {
    let scratch = tempfile::tempdir().unwrap();
    let decider = demo_decider(scratch.path(), "en").unwrap();
    let mut script = Script::live(&decider, USUAL);
    let keymap = &mut script.state.keymap;
    keymap.bind(
        Action::Highlight(Choice::Revise),
        &[Key::Plain(KeyCode::Char('x'))],
    );
    keymap.bind(Action::Send, &[Key::Ctrl('o')]);
    keymap.bind(Action::Copy, &[Key::Plain(KeyCode::Char('Y'))]);
    script.show(Screen::Card, &SHOWCASE.into());
    assert_shows(&script, "1 x 3 4 select");

    script.press("2");
    assert!(!text(&script).contains('›'));
    script.press("x");
    assert_shows(&script, "› x Revise");
    script.press("\r\x13");
    assert_shows(&script, "What should change? Ctrl-O sends.");
    assert_shows(&script, "Ctrl-O send ");
    script.press("\x0f");
    assert_shows(&script, "Press Y");
    assert_shows(&script, "Y copy message");
    script.press("?");
    assert_shows(&script, "Y          copy message");
}
