//! Two consoles, and a state folder that cannot be written.

use super::{listed, revise, write};
use crate::support::Project;
use serde_json::json;
use std::fs;

#[test]
fn two_consoles_show_the_same_notes_and_neither_undoes_the_other() {
    let project = Project::at("SD");
    let (one, other) = (project.card(&[]), project.card(&[]));
    one.send("CFirst");
    other
        .sees("one unsent note")
        .send("C")
        .sees("First")
        .send(", second");
    one.sees("First, second").send(", third\x13");
    other.sees("First, second, third").send("\x13");
    revise(&one);
    other.sees("One note is open").loses("unsent");
    other
        .send("3\r")
        .sees("Decline SD")
        .send("\x13")
        .sees("declined");
    let log = project.gatecard(&["log", "--json"]).json();
    assert_eq!(log["decisions"][1]["notes"], json!([]));
    assert_eq!(
        listed(&project, &["text", "state"]),
        json!([["First, second, third", "open"]])
    );
}

#[test]
fn plain_text_with_an_older_copy_sends_the_newer_words() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    console.send("COld").sees("Old");
    let question = project.question(&[]);
    console.send(" and new\x13").loses("saved as you type");
    question
        .send("revise\r")
        .prompted(2)
        .send("More.\r")
        .exits(10);
    assert_eq!(
        listed(&project, &["text", "state"]),
        json!([["Old and new\nMore.", "open"]])
    );
}

#[test]
fn words_that_a_console_has_not_seen_are_kept_beside_its_own() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    console.send("CMine").sees("Mine");
    let draft = fs::read_dir(project.state().join("drafts/export"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    // As a console does that gives no sign of its change.
    fs::write(
        &draft,
        fs::read_to_string(&draft)
            .unwrap()
            .replace("Mine", "Theirs"),
    )
    .unwrap();
    console.send("!\x13").sees("2 unsent notes");
    let texts = listed(&project, &["text"]).to_string();
    assert!(
        texts.contains("Mine!") && texts.contains("Theirs"),
        "{texts}"
    );
}

#[test]
fn a_note_that_cannot_be_saved_stays_is_asked_about_and_can_be_sent() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    fs::write(project.state().join("drafts"), "").unwrap();
    write(&console, "for ever", "How long?");
    console
        .escape()
        .sees("4 Cancel")
        .escape()
        .sees("One note could not be saved")
        .escape()
        .loses("leave anyway");
    console
        .send("q")
        .sees("leave anyway")
        .send("n")
        .loses("leave anyway");
    revise(&console);
    project.gatecard(&["wait"]).exits(10).says("| How long?");

    let console = project.card(&[]);
    console
        .send("CLost.\x03")
        .sees("leave anyway")
        .send("y")
        .exits(0);
}

#[test]
fn an_approval_takes_no_note_along_that_it_has_not_listed() {
    let project = Project::at("SD");
    let (one, other) = (project.card(&[]), project.card(&[]));
    one.send("CListed.\x131\ry").sees("Your note goes with it");
    other.sees("one unsent note");
    let question = project.question(&[]);
    write(&other, "for ever", "Later.");
    one.sees("2 unsent notes").loses("To approve, type");
    question
        .send("Approval: SD\r")
        .prompted(2)
        .send("yes\r")
        .exits(0);
    assert_eq!(
        listed(&project, &["text", "state"]),
        json!([["Later.", "draft"], ["Listed.", "open"]])
    );
}
