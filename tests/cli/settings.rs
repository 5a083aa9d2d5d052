//! The settings file.

use crate::support::{Project, RUN};

fn with_settings(text: &str) -> Project {
    let project = Project::at("SD");
    project
        .beside("home")
        .write(".config/gatecard/config.toml", text);
    project
}

#[test]
fn the_manuals_example_is_loaded_however_it_is_saved() {
    let manual = include_str!("../../docs/settings.md");
    let example = manual
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    for saved in [
        example.to_owned(),
        format!("\u{feff}{}", example.replace('\n', " \r\n")),
    ] {
        let project = with_settings(&saved);
        project
            .gatecard(&["doctor"])
            .exits(0)
            .says("Datei:")
            .says("config.toml");
        project
            .gatecard(&["status", "--all"])
            .says("home/work/shop");
        let console = project.terminal(&[]);
        console
            .sees("4 Abbrechen")
            .printed("\x1b[38;5;5")
            .send("\x0e")
            .sees("kein anderes Gate");
        for unwanted in ["\x1b[?1000h", "\x1b]2;", "38;5;32"] {
            assert!(!console.raw().contains(unwanted), "{unwanted:?}");
        }
        console.send("\x11").exits(0);
    }
}

#[test]
fn a_flag_beats_a_variable_that_the_file_and_that_the_project() {
    let project = with_settings("lang = 'de'");
    project.gatecard(&["show"]).says("Jetzt freigeben");
    let project = project.with("GATECARD_LANG", "en");
    project.gatecard(&["show"]).says("Approve now");
    project
        .gatecard(&["show", "--lang", "de"])
        .says("Jetzt freigeben");
}

#[test]
fn a_fault_gives_its_line_and_the_defaults() {
    for (rest, line, cause) in [
        ("notify = ", 2, "not valid TOML"),
        ("lang = 'en'", 2, "twice"),
        ("\nauto_approve = true", 3, "no setting “auto_approve”"),
        ("mouse = 'no'", 2, "true or false"),
        ("projects = [\n1]", 3, "text in quotes"),
        ("keys = 1", 2, "table"),
        ("[keys]\nrecord = 'y'", 3, "no action “record”"),
        ("[keys]\nquit = 'meta-q'", 3, "no key"),
        ("[keys]\nquit = []", 3, "at least one"),
        ("[keys]\nquit = 'u'\nhelp = 'u'", 4, "bound twice"),
        ("[keys]\napprove = 'enter'", 3, "bound twice"),
        ("[keys]\nback = 'enter'", 3, "bound twice"),
        ("[keys]\nback = 'u'", 3, "while you type"),
        ("[colors]\ngood = 'nice'", 3, "no colour"),
    ] {
        let project = with_settings(&format!("lang = 'de'\n{rest}"));
        let place = format!("config.toml, line {line}:");
        project
            .gatecard(&["status"])
            .exits(0)
            .says(&place)
            .says(cause)
            .says("Waiting for you");
        project.gatecard(&["doctor"]).exits(1).says(&place);
    }
    with_settings("x")
        .card(&[])
        .sees("The default settings are used");
}

#[test]
fn settings_are_never_read_from_a_project() {
    let project = Project::at("SD");
    project.write("gatecard/config.toml", "lang = 'de'");
    let link = project.outside("link.toml");
    std::os::unix::fs::symlink(project.path("gatecard/config.toml"), &link).unwrap();
    for (name, value) in [
        ("GATECARD_CONFIG", "gatecard/config.toml".into()),
        ("GATECARD_CONFIG", link),
        ("XDG_CONFIG_HOME", project.root.clone()),
    ] {
        let shown = project.beside("shop").with(name, value).gatecard(&["show"]);
        shown.says("lies in a project").says("Approve now");
    }
}

#[test]
fn a_rebound_key_works_and_is_named_on_screen() {
    let project = with_settings("[keys]\napprove = 'A'\ntake_up = 'f5'");
    let console = project.card(&[]);
    project.replace(&Project::document(RUN, "SD"), "for ever", "for a day");
    console.sees("press F5").send("\x1b[15~").loses("press F5");
    console
        .send("A\r")
        .sees("To approve, type")
        .send("SD\r")
        .sees("Recorded");
}

#[test]
#[ignore = "needs tmux"]
fn a_notification_passes_through_tmux() {
    let project = Project::new().with("LANG", "C.UTF-8");
    let (tmux, socket) = (which::which("tmux").unwrap(), project.outside("socket"));
    let line = format!(
        "exec {} -S {} -f /dev/null set -g allow-passthrough on \\; set -g destroy-unattached on \\; new-session \"$0\"",
        tmux.display(),
        socket.display()
    );
    let outer = project.shell(&line);
    outer.sees("nothing waiting");
    project.add_run(RUN, "UR");
    outer
        .printed("\x1b]9;gatecard: UR is ready")
        .sees("4 Cancel")
        .send("q")
        .ends();
}

#[test]
fn a_mouse_that_was_never_taken_is_not_given_back() {
    let project = with_settings("mouse = false");
    let terminal = project.card(&[]);
    terminal.send("q").exits(0);
    assert!(terminal.raw().contains("\x1b[?1049l") && !terminal.raw().contains("\x1b[?1000l"));
}
