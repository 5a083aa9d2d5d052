//! The whole change, what is new since the last review, and one commit.

use super::{
    commit, console, git,
    rebases::{sent_back, upstream},
    report, try_git,
};
use crate::support::{Dice, RUN};
use serde_json::json;

#[test]
fn a_later_round_opens_on_what_is_new_and_looking_changes_nothing() {
    let project = sent_back();
    project.replace("b.txt", "b 9;", "second round;");
    git(&project, "mv c.txt d.txt");
    let id = commit(&project, "b.txt");
    project
        .gatecard(&["show", "--screen", "changes"])
        .says("Renamed from c.txt.");
    let whole = report(&project, &[]);
    for (options, scope) in [
        (&["--since-review"][..], "since_review"),
        (&["--commit", "HEAD"], "commit"),
    ] {
        let part = report(&project, options);
        assert_eq!(part["scope"], scope);
        assert_eq!(part["digest"], whole["digest"]);
        assert_eq!(part["files"].as_array().unwrap().len(), 2);
        assert_eq!(part["files"][1]["renamed_from"], "c.txt");
    }
    assert_eq!(
        report(&project, &["--commit", &id])["commit"],
        json!({"id": id, "message": "work"})
    );
    project.gatecard(&["show", "--commit", "nothing"]).exits(2);
    project
        .gatecard(&["show", "--since-review", "--screen", "trace"])
        .exits(2);

    let console = project.terminal(&["--screen", "code"]);
    console
        .resize(120, 44)
        .sees("2 files have changed since your last review")
        .sees("+ second round;");
    assert!(!console.shows("+ reviewed;"));
    console
        .send("Z")
        .sees("The whole change 3 files")
        .send("\r")
        .sees("+ reviewed;");
    console
        .send("ZG\r")
        .sees(&format!("Commit {}", &id[..7]))
        .sees("Its message:")
        .sees("!R d.txt work");
    console.send("X").sees("1 of 2 viewed");
    console.confirmation().sees("3 code files");
}

#[test]
fn viewed_marks_outlast_a_rebase_unless_the_change_is_another() {
    let project = sent_back();
    project.replace("b.txt", "b 9;", "own;");
    commit(&project, "b.txt");
    let first = project.terminal(&["--screen", "code"]);
    first
        .resize(120, 44)
        .sees("0 of 1 viewed")
        .send("Z\r")
        .sees("0 of 2 viewed");
    first.send("XX").sees("2 of 2 viewed").send("q").exits(0);
    let card = project.gatecard(&["show"]);
    assert!(!card.out.contains("no document of the run mentions"));

    upstream(
        &project,
        &[("a.txt", "a 20;", "x;"), ("b.txt", "b 20;", "y;")],
    );
    git(&project, "rebase main");
    project.replace("b.txt", "y;", "b 20;");
    project
        .gatecard(&["show"])
        .says("Changed, though no document of the run mentions it: b.txt.");
    console(&project).send("zZ\r").sees("1 of 2 viewed");
}

/// Others and the agent edit random lines, and the agent settles each conflict for one side.
#[test]
fn since_the_last_review_never_leaves_out_a_line_of_the_agents() {
    const FILES: [&str; 3] = ["a", "b", "c"];
    for seed in 0..Dice::rounds(20) {
        let (project, mut dice) = (sent_back(), Dice::new(seed));
        let mut theirs = Vec::new();
        let mut own = Vec::new();
        for step in 0..6 {
            let name = dice.pick(&FILES);
            let (path, line) = (
                format!("{name}.txt"),
                format!("{name} {};", 3 + dice.below(8)),
            );
            let text = project.read(&path);
            match dice.below(4) {
                0 => {
                    // A line of theirs that has arrived is taken back.
                    if let Some((path, new)) = theirs
                        .pop()
                        .filter(|(path, new): &(String, String)| project.read(path).contains(new))
                    {
                        project.replace(&path, &format!("{new}\n"), "");
                    }
                }
                1 => {
                    own.push(format!("own {step};"));
                    project.write(&path, text.replace(&line, &format!("own {step};")));
                }
                _ => {
                    upstream(&project, &[(&path, &line, &format!("theirs {step};"))]);
                    theirs.push((path, format!("theirs {step};")));
                    let command = format!(
                        "{} -X {} main",
                        dice.pick(&["rebase", "merge"]),
                        dice.pick(&["ours", "theirs"])
                    );
                    assert!(try_git(&project.root, &command).0, "seed {seed}");
                }
            }
            commit(&project, "a.txt b.txt c.txt");
        }
        let page = project
            .gatecard(&["show", "--run", RUN, "--since-review"])
            .exits(0)
            .out;
        let shows = |sign: &str, line: &str| {
            page.lines()
                .any(|row| row.ends_with(&format!("{sign} {line}")))
        };
        let present = FILES
            .map(|name| project.read(&format!("{name}.txt")))
            .concat();
        for line in own.iter().filter(|line| present.contains(*line)) {
            assert!(shows("+", line), "seed {seed}: {line}\n{page}");
        }
        let on_main = FILES
            .map(|name| git(&project, &format!("show main:{name}.txt")))
            .join("\n");
        for line in on_main.lines().chain(["reviewed;"]) {
            let is_news = line.starts_with("theirs") || line == "reviewed;";
            if is_news && !present.contains(line) {
                assert!(shows("-", line), "seed {seed}: {line}\n{page}");
            }
            assert!(
                !line.starts_with("theirs") || !shows("+", line) || page.contains("<<<<<<<"),
                "seed {seed}: {line}\n{page}"
            );
        }
    }
}

#[test]
fn the_committed_first_round_is_not_news_in_the_second() {
    let project = sent_back();
    project.replace("a.txt", "reviewed;", "mended;");
    project
        .gatecard(&["show", "--screen", "code"])
        .says("Other versions in the last commit");
    let page = project
        .gatecard(&["show", "--since-review"])
        .says("+ mended;");
    assert!(!page.out.contains("Other versions"));
}
