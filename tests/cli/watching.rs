//! The console follows the files.

use crate::support::{Project, RUN};
use std::fs;

#[test]
fn a_project_may_appear_later() {
    let project = Project::bare();
    let terminal = project.terminal(&[]);
    terminal.sees("There is no .agdf folder");
    project.add_run(RUN, "UR");
    terminal.sees("UR of export");
}

#[test]
fn folders_may_be_removed_and_made_again() {
    for folder in [
        ".agdf",
        ".agdf/control",
        ".agdf/control/runs",
        ".agdf/control/runs/export",
        ".agdf/control/artefacts",
    ] {
        let project = Project::at("SD");
        let terminal = project.card(&[]);
        terminal.escape().sees("Waiting for you (1)");
        fs::remove_dir_all(project.path(folder)).unwrap();
        terminal.sees("nothing waiting");
        project.add_run(RUN, "PRD");
        terminal.sees("export · Product requirements");
        fs::write(
            project.path(&Project::document(RUN, "UR")),
            "# Written in place\n",
        )
        .unwrap();
        terminal.sees("Written in place");
    }
}

#[test]
fn a_change_without_any_event_is_seen() {
    let project = Project::at("SD");
    fs::hard_link(
        project.path(&Project::document(RUN, "UR")),
        project.outside("alias"),
    )
    .unwrap();
    let terminal = project.card(&[]);
    terminal.escape().sees("Inbox");
    fs::write(project.outside("alias"), "# Changed unheard\n").unwrap();
    terminal.sees("Changed unheard");
}

#[test]
fn a_gate_that_becomes_ready_does_not_take_the_focus() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal.send("CHalf a").sees("Half a");
    project.add_run("wishlist", "UR");
    terminal
        .sees("2 waiting")
        .send(" thought")
        .sees("Half a thought");
}

#[test]
fn runs_that_load_late_leave_the_selection_at_the_top() {
    let project = Project::new();
    (0..200).for_each(|number| project.add_run(&format!("run-{number:03}"), "UR"));
    project.terminal(&[]).sees("Waiting for you (200) ›");
}
