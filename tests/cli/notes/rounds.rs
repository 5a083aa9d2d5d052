//! Three rounds with five notes.

use super::{SD, go_to, listed, revise, write};
use crate::{
    hook::Host,
    support::{Project, assert_says},
};
use serde_json::json;

const DESIGN: &str = "\
# SD: Orders

## Storage

- Files are kept for ever.
- Anyone may read them.

## Steps

1. Pick the days.
2. Send the header.
3. Stream the rows.

## Failures

- A failed export is logged.
- A nightly job could retry.
";

const FIELDS: &[&str] = &["state", "passage", "heard", "line", "end_line"];

#[test]
fn three_rounds_on_the_screen_in_json_and_for_the_agent() {
    let project = Project::at("SD");
    project.write(SD, DESIGN);
    let (host, console) = (Host::new(&project, "one"), project.card(&[]));
    console.resize(110, 44);

    // Round 1: five notes, of which one is withdrawn before the agent hears it.
    go_to(&console, "for ever");
    console
        .send("s")
        .sees("Change this copy")
        .send(&"\x7f".repeat(5))
        .send("30 days.\x13");
    console.sees("→ - Files are kept for 30 days.").escape();
    write(&console, "Anyone", "Only accounting.");
    go_to(&console, "Pick the days");
    console
        .send("Vjjc")
        .sees("SD.md, lines 10-12")
        .send("Check the role first.\x13")
        .escape();
    write(&console, "is logged", "A second thought.");
    write(&console, "nightly", "Why at night?");
    assert_eq!(
        listed(&project, &["state", "path"]),
        json!(vec![["draft", SD]; 5])
    );
    revise(&console);
    console.sees("5 notes are open. The agent has not received them yet.");
    console
        .send("l]]]D")
        .sees("Withdraw this note?")
        .sees("A second thought.")
        .send("y");
    console
        .sees("4 notes are open")
        .loses("A second thought.")
        .escape();

    let news = host.prompt("Go on.");
    assert_says(
        &news,
        &format!(
            "N1 · {SD}, line 5: > - Files are kept for ever. Suggested wording: + - Files are kept for 30 days."
        ),
    );
    assert_says(
        &news,
        &format!(
            "N3 · {SD}, lines 10-12: > 1. Pick the days. > 2. Send the header. > 3. Stream the rows. | Check the role first."
        ),
    );
    assert!(!news.contains("second thought"), "{news}");
    console.loses("has not heard");
    assert_eq!(
        listed(&project, FIELDS),
        json!([
            ["open", "unchanged", true, 5, 5],
            ["open", "unchanged", true, 6, 6],
            ["open", "unchanged", true, 10, 12],
            ["open", "unchanged", true, 17, 17],
        ])
    );

    // Round 2: the agent addresses two, ignores one and deletes a passage.
    let second = DESIGN
        .replace("## Storage", "## Scope\n\nOrders only.\n\n## Storage")
        .replace("for ever", "for 30 days")
        .replace("2. Send", "2. Check the role.\n2. Send")
        .replace("- A nightly job could retry.\n", "");
    project.write(SD, &second);
    console
        .sees("The revision is here.")
        .sees("This is round 2, and 4 notes are open.")
        .sees("SD.md, line 9 · open, delivered · passage changed - - Files are kept for ever. + - Files are kept for 30 days.")
        .sees("SD.md, line 10 · open, delivered · passage unchanged - Anyone may read them. ✎ Only accounting.")
        .sees("SD.md, lines 14-17 · open, delivered · passage changed 1. Pick the days. 2. Send the header. 3. Stream the rows. + 2. Check the role.")
        .sees("passage gone - - A nightly job could retry. ✎ Why at night?");
    console
        .send("+-+-")
        .sees("2 notes stay open")
        .sees("press r");
    console.send("1").sees("You cannot approve this now");
    assert_eq!(
        listed(&project, FIELDS),
        json!([
            ["resolved", "changed", true, 9, 9],
            ["open", "unchanged", true, 10, 10],
            ["resolved", "changed", true, 14, 17],
            ["open", "gone", true, null, null],
        ])
    );
    revise(&console);
    let heard = project.gatecard(&["wait", "--json"]).exits(10).json();
    let message = heard["message"].as_str().unwrap();
    assert_says(
        message,
        &format!("N2 · {SD}, line 10: > - Anyone may read them. | Only accounting."),
    );
    assert_says(
        message,
        &format!(
            "N5 · {SD}, line 17 (as it was; the passage is gone): > - A nightly job could retry."
        ),
    );
    assert_eq!(heard["notes"].as_array().unwrap().len(), 2);
    assert_eq!(heard["notes"][0]["place"]["line"], 10);

    // Round 3: one more is addressed, and the approval closes the last.
    project.write(SD, second.replace("Anyone", "Only accounting"));
    console
        .sees("This is round 3, and 2 notes are open.")
        .send("+")
        .sees("and one note is open.");
    console.take_up().confirmation().sees(
        "One note is still open. Approving closes it: ✎ N5 · Formerly SD.md, line 17: Why at night?",
    );
    console.send("SD\r").sees("Recorded");
    assert_eq!(listed(&project, &["state"]), json!(vec![["resolved"]; 4]));
    let news = host.prompt("Go on.");
    assert_says(&news, "gate SD: approved.");
    assert!(!news.contains("night"), "{news}");
}

#[test]
fn a_resolved_note_can_be_reopened_and_a_note_becomes_a_lesson_from_the_list() {
    let project = Project::at("SD");
    project.revise("export", "Say how long files are kept.");
    project.hear("export");
    let console = project.card(&[]);
    console
        .send("l")
        .sees("open, delivered")
        .send("+")
        .sees("General note · resolved");
    console
        .send("-")
        .sees("General note · open, delivered")
        .send("D")
        .sees("The agent has received this note");
    console.send("K").sees("Kept as a lesson for SD");
    assert_eq!(
        listed(&project, &["state", "passage", "path", "line"]),
        json!([["open", null, null, null]])
    );
    project
        .gatecard(&["lessons", "list"])
        .says("Say how long files are kept.");
}
