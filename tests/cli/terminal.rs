//! The terminal is given back as it was found.

use crate::support::{GATECARD, Project, Terminal};
use rustix::process::Signal;

#[test]
fn signals_restore_the_terminal() {
    let project = Project::at("SD");
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        project
            .card(&[])
            .confirmation()
            .signal(signal)
            .exits(128 + signal.as_raw().cast_unsigned())
            .is_restored();
    }
}

#[test]
fn ctrl_z_and_fg() {
    let project = Project::at("SD");
    let terminal = Terminal::start(
        &project,
        &[
            "bash",
            "-mc",
            "\"$0\"; echo at the shell; read line; fg",
            GATECARD,
        ],
        (80, 24),
    );
    terminal
        .sees("4 Cancel")
        .send("\x1a")
        .sees("at the shell")
        .is_restored();
    terminal
        .send("\r")
        .sees("4 Cancel")
        .send("\t")
        .sees("kept for ever")
        .send("q")
        .exits(0)
        .is_restored();
}

#[test]
fn the_process_ends_with_its_terminal_even_if_sighup_is_ignored() {
    let project = Project::at("SD");
    // The shell leads the session and outlives the hangup, so gatecard is sent no signal at all.
    for line in ["trap '' HUP; exec \"$0\"", "trap '' HUP; \"$0\"; exit $?"] {
        let mut terminal = project.shell(line);
        terminal.sees("4 Cancel");
        terminal.hang_up();
        terminal.exits(129);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::at("SD");
    for arguments in [
        &["status"][..],
        &["status", "--json"],
        &["show"],
        &["log"],
        &["man"],
        &["completions", "zsh"],
        &["--help"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(GATECARD);
        let output = command
            .args(arguments)
            .current_dir(&project.root)
            .envs(&project.env)
            .stdout(writer)
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments:?}: {output:?}"
        );
    }
}
