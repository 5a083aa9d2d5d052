//! The full screen: the card, its four answers, and `ask`.

use crate::support::{Project, RUN};

#[test]
fn an_approval_is_recorded_and_the_console_moves_on() {
    let project = Project::at("UR");
    let terminal = project.card(&[]);
    terminal
        .approve("UR")
        .sees("Recorded: Approval: UR.")
        .sees("Review of the existing code ·")
        .loses("4 Cancel");
    terminal.send("q").exits(0).is_restored();
    assert_eq!(project.status(RUN)["current_gate"], "Brownfield Review");
}

#[test]
fn the_console_stays_after_every_other_answer_and_writes_nothing() {
    let project = Project::at("SD");
    let before = project.bytes();
    let terminal = project.card(&[]);
    terminal
        .confirmation()
        .send("\r")
        .sees("The field is empty")
        .send("sd\r")
        .sees("Type exactly");
    terminal.escape().loses("exact value");
    terminal
        .send("2\r")
        .sees("Send SD back")
        .send("\x13")
        .sees("SD sent back for revision");
    terminal
        .send("3\r")
        .sees("Decline SD")
        .send("Not needed.\x13")
        .sees("SD declined");
    terminal
        .send("4\r")
        .sees("Inbox")
        .send("\r")
        .sees("You declined this")
        .escape()
        .sees("Inbox");
    terminal.send("\x03").exits(0).is_restored();
    assert_eq!(project.bytes(), before);
}

#[test]
fn ask_exits_with_each_outcome() {
    let project = Project::at("PRD");
    let before = project.bytes();
    for (keys, code) in [
        ("2\r\x13", 10),
        ("3\r\x13", 11),
        ("4\r", 12),
        ("\x1b", 12),
        ("q", 12),
        ("\x03", 12),
    ] {
        project.card(&["ask"]).send(keys).exits(code).is_restored();
        assert_eq!(project.bytes(), before, "{keys:?}");
    }
    let terminal = project.card(&["ask", "--json"]);
    terminal
        .confirmation()
        .paste("Approval: PRD")
        .send("\r")
        .exits(0);
    terminal.printed(r#""outcome":"approve","reason":"accepted","presentation":"presented","run_id":"export","gate":"PRD","recorded":true"#);
}

#[test]
fn nothing_is_highlighted_until_the_person_moves() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal
        .send("\r\r?")
        .sees("You approve only by typing the gate's name")
        .escape()
        .sees("4 Cancel");
    assert!(!terminal.shows("›") && !terminal.raw().contains("complete"));
    terminal.send("\x1b[B\x1b[B").sees("› 2 Revise");
}

#[test]
fn the_only_run_to_decide_is_in_the_first_frame() {
    let raw = Project::at("SD").card(&[]).raw();
    let (first_frame, _) = raw.split_once("\x1b[?2026l").unwrap();
    assert!(first_frame.contains("Cancel"), "{first_frame:?}");
}

#[test]
fn existing_documents_are_links() {
    let project = Project::at("PRD");
    let raw = project.card(&[]).raw();
    let linked = |kind| {
        raw.contains(&format!(
            "file://{}\x1b\\",
            project.path(&Project::document(RUN, kind)).display()
        ))
    };
    assert_eq!(
        ["UR", "PRD", "SD", "TP"].map(linked),
        [true, true, false, false]
    );
}

#[test]
fn no_color_leaves_only_the_terminals_own_colour() {
    assert!(Project::at("SD").card(&[]).raw().contains("38;5;"));
    assert!(
        !Project::at("SD")
            .with("NO_COLOR", "1")
            .card(&[])
            .send("1")
            .sees("› 1")
            .raw()
            .contains("38;5;")
    );
}

#[test]
fn a_change_closes_the_confirmation_and_has_to_be_taken_up() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal.confirmation().send("SD");
    project.replace(&Project::document(RUN, "SD"), "for ever", "for a week");
    let changed = project.bytes();
    terminal
        .sees("SD.md changed while this card was open")
        .sees("press r")
        .loses("To approve, type");
    terminal
        .send("\r1\rSD\r\t")
        .sees("kept for a week")
        .send("\t")
        .sees("press r");
    assert_eq!(project.bytes(), changed);
    terminal.take_up().approve("SD").sees("Recorded");
}

#[test]
fn ask_lists_the_ready_runs() {
    let project = Project::at("SD");
    project.add_run("wishlist", "UR");
    let terminal = project.terminal(&["ask"]);
    terminal
        .sees("Which run do you want to decide?")
        .send("wish")
        .loses("export")
        .send("\r")
        .sees("UR of wishlist");
    terminal.approve("UR").exits(0);
    assert_eq!(project.status(RUN)["ready"], true);
}
