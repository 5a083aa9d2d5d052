//! `--all`, and projects that cannot be read.

use super::{inbox, listed};
use crate::support::{GATECARD, Project, Terminal};
use std::fs;

fn name_projects(project: &Project, names: &[&str]) {
    let paths = Vec::from_iter(names.iter().map(|name| project.outside(name)));
    project.beside("home").write(
        ".config/gatecard/config.toml",
        format!("projects = {paths:?}"),
    );
}

fn second_project(project: &Project, name: &str) -> Project {
    let other = project.beside(name);
    for (path, bytes) in Project::new().bytes() {
        other.write(&format!(".agdf/{path}"), bytes);
    }
    other.add_run("comments", "UR");
    other
}

#[test]
fn outside_any_project_all_of_them_are_offered() {
    let shop = Project::at("SD");
    shop.gatecard(&["log"]).exits(0);
    let nowhere = shop.beside("tmp");
    nowhere.gatecard(&[]).exits(1).says("gatecard --all");
    assert_eq!(listed(&nowhere), ["shop - export SD"]);

    let console = nowhere.terminal(&[]);
    console
        .sees("Press A to see all your projects")
        .send("A")
        .sees("Orders for export");
    second_project(&shop, "blog").gatecard(&["log"]).exits(0);
    console.sees("Orders for comments");
}

#[test]
fn a_project_that_is_missing_or_unreadable_is_one_row() {
    let shop = Project::at("SD");
    second_project(&shop, "blog");
    second_project(&shop, "used").gatecard(&["log"]).exits(0);
    fs::remove_dir_all(shop.outside("used")).unwrap();
    fs::write(shop.outside("file"), "").unwrap();
    name_projects(&shop, &["blog", "later", "file"]);

    assert_eq!(listed(&shop), ["blog - comments UR", "shop - export SD"]);
    let report = shop.gatecard(&["status", "--all", "--json"]).json();
    assert_eq!(report["unavailable"].as_array().unwrap().len(), 3);
    shop.gatecard(&["status", "--all"]).says("used is missing");

    let console = inbox(&shop, &["--all"]);
    console
        .sees("Projects that cannot be read (3)")
        .sees("2 waiting for you");
    second_project(&shop, "later");
    console
        .sees("Projects that cannot be read (2)")
        .sees("3 waiting for you");
}

#[test]
fn commands_for_one_checkout_refuse_all() {
    for command in ["ask", "wait", "log"] {
        Project::at("SD")
            .gatecard(&[command, "--all"])
            .exits(2)
            .says("--dir");
    }
}

#[test]
#[ignore = "needs strace"]
fn a_project_that_does_not_answer_holds_up_nothing() {
    let shop = Project::at("SD");
    let dead = second_project(&shop, "dead");
    name_projects(&shop, &["dead"]);
    let stall = [
        "strace",
        "-f",
        "-o",
        "/dev/null",
        "-e",
        "inject=%file:delay_enter=60s",
        "-P",
    ];
    let command_line = [
        &stall[..],
        &[dead.root.to_str().unwrap(), GATECARD, "--all"],
    ]
    .concat();
    let console = Terminal::start(&shop, &command_line, (140, 30));
    console
        .sees("does not answer")
        .send("\r")
        .sees("4 Cancel")
        .approve("SD")
        .sees("Recorded");
}
