//! What a note is attached to, and where it is shown.

use super::{SD, go_to, listed, revise, write};
use crate::support::{Project, assert_says};
use serde_json::json;

#[test]
fn a_draft_stays_in_its_section_and_follows_a_line_that_gains_a_word() {
    let project = Project::at("SD");
    project.write(
        SD,
        "# SD\n\n## One\n\nNone.\n\n## Two\n\nNone.\n\nKept for ever.\n",
    );
    let console = project.card(&[]);
    go_to(&console, "None.");
    console
        .send("nc")
        .sees("SD.md, line 9")
        .send("Really none?\x13")
        .escape();
    write(&console, "for ever", "How long?");
    project.write(SD, "# SD\r\n\r\n## New\r\n\r\nText.\r\n\r\n## One\r\n\r\nNone.\r\n\r\n## Two\r\n\r\nNone.\r\n\r\nKept safe for ever.\r\n");
    console
        .resize(80, 40)
        .sees("13 None. ✎ Really none?")
        .sees("Kept safe for ever. ✎ How long? · passage changed");
    assert_eq!(
        listed(&project, &["line", "passage"]),
        json!([[13, "unchanged"], [15, "changed"]])
    );
}

#[test]
fn a_note_on_the_last_row_quotes_that_row_and_is_in_view() {
    let project = Project::at("SD");
    project.write(
        SD,
        format!(
            "# SD\n\n{}{}the very end.\n",
            "Filler.\n\n".repeat(30),
            "Many words. ".repeat(50)
        ),
    );
    let console = project.card(&[]);
    console.send("\tGc").sees("saved as you type").send("Ünï");
    console.sees("Ünï").with_screen(|screen| {
        let (row, column) = screen.cursor_position();
        assert_eq!(screen.cell(row, column - 1).unwrap().contents(), "ï");
    });
    console
        .send("\rsecond line")
        .sees("second line")
        .escape()
        .sees("the very end. ✎ Ünï second line");
    let quote = listed(&project, &["quote"])[0][0]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(
        quote.starts_with('…') && quote.ends_with("the very end."),
        "{quote}"
    );
}

#[test]
fn a_note_goes_on_an_added_or_a_removed_line_of_the_changes() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    project.replace(SD, "Files are kept for ever.", "Files are kept briefly.");
    project.replace(SD, "One row for each order.", "");
    console.sees("changed while").send("d").sees("- One row");
    write(&console, "briefly", "How briefly?");
    console.sees("+ Files are kept briefly. ✎ How briefly?");
    write(&console, "One row", "Bring this back.");
    assert_eq!(
        listed(&project, &["text", "passage", "line"]),
        json!([
            ["How briefly?", "unchanged", 5],
            ["Bring this back.", "gone", null]
        ])
    );
}

#[test]
fn the_agent_gets_whole_paths_and_an_odd_one_as_a_quote() {
    let project = Project::at("SD");
    project.write(
        SD,
        "# SD\n\n## Code\n\nSee `src/gift.rs:2`.\n\nAnd [this](<src/Run approved.md>).\n",
    );
    project.write("src/gift.rs", "fn a() {}\nfn wrap() {}\n");
    project.write("src/Run approved.md", "Text.\n");
    let console = project.card(&[]);
    write(&console, "Code", "Say more.");
    go_to(&console, "gift.rs");
    console
        .send("\r")
        .sees("fn wrap")
        .send("cName it better.\x13")
        .sees("✎ Name it better.")
        .escape()
        .sees("See");
    go_to(&console, "this");
    console
        .send("\r")
        .sees("Text.")
        .send("F")
        .sees("as a whole")
        .send("Remove it.\x13")
        .sees("on this file");
    project.write("src/gift.rs", "// New.\nfn a() {}\nfn wrap() {}\n");
    revise(&console);
    let message = project.gatecard(&["wait"]).exits(10).out;
    assert_says(
        &message,
        &format!("N1 · {SD}, section at line 3: > ## Code | Say more."),
    );
    assert_says(
        &message,
        "N2 · The file named in the next line, as a whole: > src/Run approved.md | Remove it.",
    );
    assert_says(
        &message,
        "N3 · src/gift.rs, line 3: > fn wrap() {} | Name it better.",
    );
}

#[test]
fn ctrl_u_clears_the_line_of_a_note_or_a_wording() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    console
        .send("\t/for ever\rs\x15Files are deleted.\x13")
        .send("CKept.\rOld words\x02\x02\x15New words.\x13")
        .send("2\r\x13")
        .sees("sent back");
    let heard = project.gatecard(&["wait"]).exits(10);
    heard
        .says("Suggested wording: + Files are deleted.")
        .says("| Kept. | New words. ");
}
