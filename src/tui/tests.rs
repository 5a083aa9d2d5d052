use super::{Mode, Screen, Script, effects::Msg, input::Input};
use crate::{
    demo::{Agent, SHOWCASE},
    export,
    internal::demo_decider,
    project::Catalog,
    review::Decider,
};
use proptest::{collection::vec, prelude::*, sample::select};
use ratatui::layout::Size;

fn text(script: &Script) -> String {
    export::text(&script.frame()).join("\n") + "\n\n"
}

/// Visits every screen and dialog of a review, and hands each to `look`.
fn tour(decider: &Decider, size: Size, mut look: impl FnMut(&mut Script)) {
    let mut script = Script::new(decider, Mode::Console, size, true);
    look(&mut script);
    for id in ["gift-cards", "search-typos", "cover-images", SHOWCASE] {
        script.show(Screen::Card, &id.into());
        look(&mut script);
    }
    for keys in [
        "?",
        "\x1b1\rsd\r",
        "\x1b\t",
        "o",
        "G\rcWhy?",
        "\x13f",
        "\x1bi",
        "1\r",
        "\x1b2\r",
        "\x13m",
    ] {
        script.press(keys);
        look(&mut script);
    }
    Agent::new(&decider.project, &decider.locale).answer(&decider.store.history());
    script.reload();
    for keys in ["\x1b", "d"] {
        script.press(keys);
        look(&mut script);
    }
}

#[test]
fn screens() {
    for (language, width, height) in [
        ("en", 80, 24),
        ("de", 80, 24),
        ("en", 140, 40),
        ("de", 140, 40),
    ] {
        let (scratch, mut frames) = (tempfile::tempdir().unwrap(), String::new());
        tour(
            &demo_decider(scratch.path(), language).unwrap(),
            Size::new(width, height),
            |script| frames += &text(script),
        );
        insta::assert_snapshot!(format!("{language}-{width}x{height}"), frames);
    }
}

#[test]
fn the_card_of_every_gate() {
    for language in ["en", "de"] {
        let (scratch, mut frames) = (tempfile::tempdir().unwrap(), String::new());
        let decider = demo_decider(scratch.path(), language).unwrap();
        let mut script = Script::new(&decider, Mode::Console, Size::new(80, 24), true);
        for gate in crate::Gate::ALL {
            script.show(Screen::Card, &"wishlist".into());
            frames += &text(&script);
            script.press(&format!("1\r{gate}\r\x1b"));
            while Agent::new(&decider.project, &decider.locale).answer(&decider.store.history()) {}
        }
        insta::assert_snapshot!(format!("gates-{language}"), frames);
    }
}

#[test]
fn no_size_panics() {
    let (scratch, usual) = (tempfile::tempdir().unwrap(), Size::new(80, 24));
    tour(
        &demo_decider(scratch.path(), "de").unwrap(),
        usual,
        |script| {
            // The size is set directly, because a real resize would close the dialogs that are to be drawn.
            for size in [0, 1, 2, 39, 40, 41, 57, 116]
                .into_iter()
                .flat_map(|width| [0, 1, 11, 12, 13, 19, 26].map(|height| Size::new(width, height)))
            {
                script.app.size = size;
                script.send(Msg::Tick);
                assert_eq!(script.frame().area.as_size(), size);
            }
            script.app.size = usual;
            script.send(Msg::Tick);
        },
    );
}

/// No `D`: without it, no order of these spells the value.
const KEYS: &[&str] = &[
    "1",
    "1\r",
    "1\r",
    "\r",
    "\r",
    "2",
    "3",
    "4",
    "\x1b",
    "\t",
    "S",
    "sd",
    "d",
    "Approval: ",
    "UR",
    "TP",
    "\x7f",
    "\x13",
    "\x04",
    "y",
    "n",
    "r",
    "c",
    "j",
    "k",
    "G",
    "/",
    "o",
    "f",
    "l",
    "i",
    "h",
    "v",
    "?",
];

proptest! {
    #![proptest_config(crate::base::seeded::cases(60))]

    #[test]
    fn no_keys_without_the_exact_value_write(steps in vec((select(KEYS), any::<bool>(), 0..10), 0..50)) {
        let scratch = tempfile::tempdir().unwrap();
        let decider = demo_decider(scratch.path(), "en").unwrap();
        let version = || Catalog::read(&decider.project).unwrap().get(&SHOWCASE.into()).unwrap().version.clone();
        let (before, mut script) = (version(), Script::new(&decider, Mode::Console, Size::new(80, 24), true));
        script.show(Screen::Card, &SHOWCASE.into());
        for (keys, early, kind) in steps {
            if kind == 0 {
                script.send(Msg::Input { input: Input::Paste(keys.replace('\r', "\n")), early });
            } else {
                script.press(keys);
            }
            script.frame();
        }
        prop_assert_eq!(version(), before);
    }
}

/// Runs itself again at a pseudo-terminal, where it enters full screen and panics in another thread.
#[cfg(unix)]
#[test]
fn a_panic_restores_the_terminal() {
    if std::env::var_os("PANIC_IN_FULL_SCREEN").is_some() {
        let _terminal =
            super::terminal::Terminal::open(crate::base::output::Stream::Output, ".".as_ref())
                .unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        return;
    }
    let pair = portable_pty::native_pty_system()
        .openpty(portable_pty::PtySize::default())
        .unwrap();
    let modes = || format!("{:?}", pair.master.get_termios().unwrap().local_flags);
    let (before, mut command) = (
        modes(),
        portable_pty::CommandBuilder::new(std::env::current_exe().unwrap()),
    );
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env("PANIC_IN_FULL_SCREEN", "1");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut output = String::new();
    let _ =
        std::io::Read::read_to_string(&mut pair.master.try_clone_reader().unwrap(), &mut output);
    assert_eq!((child.wait().unwrap().exit_code(), modes()), (1, before));
    assert!(
        output
            .split_once("\x1b[?1049l")
            .unwrap()
            .1
            .contains("on purpose"),
        "{output:?}"
    );
}
