//! The inbox, the reader, changes, notes and the history.

use crate::support::{GATECARD, Project, RUN, Terminal, assert_says, until};
use rustix::process::Signal;
use std::{fs, os::unix::fs::PermissionsExt};

/// From the card: a note on the line about storage.
fn note(terminal: &Terminal, text: &str) {
    terminal
        .send("/for ever\r")
        .sees("› 5 Files are kept")
        .send("c")
        .sees("SD.md, line 5")
        .send(text);
}

#[test]
fn the_whole_story() {
    let project = Project::at("SD");
    for id in ["blocked", "working"] {
        project.add_run(id, "PRD");
    }
    project.replace(
        &Project::run_file("blocked"),
        "## Closeout",
        "## Risks\n\n| Risk | Impact |\n|---|---|\n| Leak | block |\n\n## Closeout",
    );
    fs::remove_file(project.path(&Project::document("working", "PRD"))).unwrap();
    let before = project.bytes();

    let terminal = project.card(&[]);
    terminal
        .escape()
        .sees("Waiting for you (1)")
        .sees("Blocked (1)")
        .sees("Agent working (1)")
        .send("\r")
        .sees("SD of export");
    note(&terminal, "Delete them\rafter 30 days.\x13");
    terminal
        .sees("✎ Delete them after 30 days.")
        .send("2\r")
        .sees("Send SD back")
        .send("\x13")
        .sees("sent back with one note");
    terminal.send("y").sees("clipboard");
    let message = terminal.clipboard();
    assert_says(
        &message,
        "Run export, gate SD: not approved, revision requested. N1 · .agdf/control/artefacts/export/SD.md, line 5: > Files are kept for ever. | Delete them | after 30 days.",
    );
    terminal.escape().sees("Sent back, not yet revised (1)");
    assert_eq!(project.bytes(), before);

    project.replace(&Project::document(RUN, "SD"), "for ever", "for 30 days");
    let changed = project.bytes();
    terminal
        .sees("Waiting for you (1)")
        .sees("round 2 · 1 note")
        .send("\r")
        .sees("SD.md, line 5 · open, delivered · passage changed")
        .escape()
        .sees("SD.md has changed since your last decision");
    terminal.send("d").sees(
        "- Files are kept for ever. 5 + Files are kept for 30 days. ✎ Delete them after 30 days.",
    );
    let marked = terminal.with_screen(|screen| {
        let cells =
            (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
        cells
            .filter(|cell| cell.inverse())
            .map(|cell| cell.contents())
            .collect::<String>()
    });
    assert_eq!(marked, "ever30 days");
    terminal.confirmation().send("SD").sees("Approval: SD");
    assert_eq!(project.bytes(), changed);
    terminal
        .send("\r")
        .sees("Recorded")
        .escape()
        .sees("Agent working (2)")
        .sees("nothing waiting");
    assert_ne!(project.bytes(), changed);
}

#[test]
fn a_new_gate_rings_and_leaves_the_selection_alone() {
    for (arguments, rings) in [(&[][..], true), (&["--no-notify"], false)] {
        let project = Project::at("SD");
        project.add_run("wishlist", "UR");
        let terminal = project.terminal(arguments);
        terminal
            .sees("Waiting for you (2)")
            .send("export\x15")
            .sees("wishlist")
            .sees("export · Solution design");
        assert!(!terminal.raw().contains('\x07'));
        project.add_run("a-new-one", "PRD");
        terminal
            .sees("Waiting for you (3)")
            .sees("export · Solution design");
        for code in [
            "\x07",
            "\x1b]9;gatecard: PRD is ready",
            "\x1b]2;(3) gatecard",
        ] {
            assert_eq!(terminal.raw().contains(code), rings, "{code:?}");
        }
    }
}

#[test]
fn the_reader_reaches_every_document_and_the_paths_they_name() {
    let project = Project::at("UAT");
    project.write("src/orders.rs", "fn export_orders() {}\n");
    let filler = "A line.\n\n".repeat(40);
    project.write(
        &Project::document(RUN, "UAT Report"),
        format!("# Try it\n\n{filler}## Code\n\nSee **this**: `src/orders.rs:1`\n"),
    );
    let terminal = Terminal::start(&project, &[GATECARD], (140, 40));
    terminal
        .sees("4 Cancel")
        .sees("UAT_Report.md")
        .sees("Try it");
    terminal
        .send("\x1b[<65;100;10M")
        .loses("1 Try it")
        .send("o")
        .sees("Outline")
        .send("G\r")
        .sees("› 83 Code");
    terminal
        .send("j\r")
        .sees("fn export_orders")
        .escape()
        .sees("See this:")
        .send("v")
        .sees("See **this**:");
    terminal
        .send("f")
        .sees("Documents")
        .send("gj\r")
        .sees("PRD: Orders for export")
        .send("i")
        .sees("missing evidence");
}

#[test]
fn the_editor_gets_a_read_only_copy() {
    let project = Project::at("SD");
    let editor = project.script(
        "editor",
        "ls -l \"$2\"; cat \"$2\"; echo \"$1 $2\" >../edited; read answer",
    );
    let project = project.with("VISUAL", format!("{} --flag", editor.display()));
    let terminal = project.card(&[]);
    terminal
        .send("e")
        .sees("-r--")
        .sees("kept for ever")
        .is_restored()
        .send("\r")
        .sees("4 Cancel")
        .send("q")
        .exits(0)
        .is_restored();
    assert!(
        project
            .read("../edited")
            .starts_with(&format!("--flag {}", project.outside("tmp").display()))
    );
}

#[test]
fn drafts_survive_kill_and_a_changed_document() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    note(&terminal, "Größe @ € {half");
    terminal.sees("{half").signal(Signal::KILL).ends();
    project.replace(
        &Project::document(RUN, "SD"),
        "## Storage",
        "A new line.\n\n## Storage",
    );
    let terminal = project.card(&["ask", "--json"]);
    terminal
        .sees("one unsent note")
        .send("1\r")
        .sees("Pass it on")
        .send("y")
        .sees("Your note goes with it")
        .send("SD\r")
        .exits(0);
    terminal
        .printed("SD.md, line 7:")
        .printed("Größe @ € {half");
}

#[test]
fn a_change_to_an_approved_document_is_shown() {
    let project = Project::at("SD");
    project.approve(RUN, "SD");
    project.replace(&Project::document(RUN, "SD"), "One row", "Two rows");
    project
        .terminal(&[])
        .sees("SD.md has changed since SD was approved")
        .send("d")
        .sees("+ Two rows for each order.");
}

#[test]
fn the_log_tells_gatecards_approvals_from_others() {
    let project = Project::at("PRD");
    project.revise(RUN, "Shorter, please.");
    project.approve(RUN, "PRD");
    let log = project.gatecard(&["log", "--json"]).exits(0).json();
    let (revise, approvals) = (&log["decisions"][0], &log["approvals"]);
    assert_eq!(
        [
            &revise["outcome"],
            &revise["gate"],
            &revise["notes"][0]["text"]
        ],
        ["revise", "PRD", "Shorter, please."]
    );
    assert_eq!(
        revise["documents"][Project::document(RUN, "PRD")],
        crate::support::formats::hash(project.read(&Project::document(RUN, "PRD")))
    );
    assert_eq!(
        [&approvals[0]["made_in"], &approvals[1]["made_in"]],
        ["elsewhere", "gatecard"]
    );
    project
        .gatecard(&["log"])
        .says("PRD approved in gatecard")
        .says("recorded some other way export · UR");
    project
        .terminal(&[])
        .sees("Solution design")
        .send("h")
        .sees("PRD sent back")
        .sees("Shorter, please.");
    for path in [project.state(), project.state().join("journal.jsonl")] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn a_damaged_or_unwritable_journal_stops_no_decision() {
    let project = Project::at("PRD");
    project.revise(RUN, "First.");
    let journal = project.state().join("journal.jsonl");
    fs::write(
        &journal,
        fs::read_to_string(&journal).unwrap() + "{\"version\":1,\"id\":\"tor",
    )
    .unwrap();
    project
        .question(&[])
        .printed("Line 2 of the history")
        .send("decline\rSecond.\r")
        .exits(11);
    project
        .gatecard(&["log"])
        .exits(0)
        .says("First.")
        .says("Second.")
        .says("The rest is kept");

    let project = project.with("GATECARD_STATE_DIR", journal.join("below-a-file"));
    project
        .question(&[])
        .send("Approval: PRD\r")
        .exits(0)
        .printed("The history does not have it");
}

/// What version 1 of the state folder looks like. Every later gatecard has to read these lines.
#[test]
fn the_first_stored_format_opens() {
    let project = Project::at("SD");
    project.revise(RUN, "Creates the folder.");
    let place = r#"{"path":".agdf/control/artefacts/export/SD.md","line":5,"quote":"Files are kept for ever.","section":false}"#;
    let note = format!(
        r#""id":"6f1b0a52-0c53-4d0e-8d43-3a1d5b7f9e10","place":{place},"text":"How long?""#
    );
    let decision = format!(
        r#"{{"version":1,"id":"1c6a7c3e-8b0f-4f7a-a2d9-54e0c1b2a3f4","at":"2026-12-01T09:30:00Z","who":"dev","run_id":"export","gate":"SD","outcome":"revise","revision":4,"revision_id":"0b9d1c1e-52d4-4a53-9c35-7d1f0e6a2b41","content":"sha256:00","documents":{{}},"notes":[{{{note}}}],"mark":null}}"#
    );
    fs::write(project.state().join("journal.jsonl"), decision + "\n").unwrap();
    fs::write(
        project
            .state()
            .join("drafts/export/6f1b0a52-0c53-4d0e-8d43-3a1d5b7f9e10.json"),
        format!("{{\"version\":1,{note}}}"),
    )
    .unwrap();
    project.gatecard(&["log"]).says(
        "2026-12-01 09:30 SD sent back · export · revision 4 · dev SD.md, line 5: > Files are kept for ever. How long?",
    );
    project
        .question(&[])
        .printed("SD.md, line 5 · open, not delivered yet")
        .printed("✎ How long?");
}

#[test]
fn consoles_that_decide_at_once_lose_no_line() {
    let project = Project::at("SD");
    let terminals: Vec<_> = (0..6).map(|_| project.question(&[])).collect();
    terminals
        .iter()
        .for_each(|terminal| _ = terminal.send("decline\r\r"));
    until(|| !terminals.iter().any(Terminal::is_running), String::new);
    let log = project.gatecard(&["log", "--json"]).json();
    assert_eq!(
        (
            log["decisions"].as_array().unwrap().len(),
            log["damaged"].as_bool()
        ),
        (6, Some(false))
    );
}

#[test]
fn a_long_document_is_there_to_its_end() {
    let project = Project::at("SD");
    project.write(
        &Project::document(RUN, "PRD"),
        format!("{}The last line.\n", "Ä line of prose.\n\n".repeat(20_000)),
    );
    project
        .card(&[])
        .send("fgj\rG")
        .sees("›40001 The last line.");
}

#[test]
fn a_second_revise_keeps_the_notes_of_the_first() {
    let project = Project::at("SD");
    project.revise(RUN, "First.");
    project
        .question(&[])
        .send("revise\rSecond.\r")
        .exits(10)
        .printed("| First.")
        .printed("| Second.");
    project.hear(RUN);
    project.replace(&Project::document(RUN, "SD"), "for ever", "briefly");
    project
        .terminal(&[])
        .sees("✎ First. ● N2 · General note · open, delivered ✎ Second.")
        .send("m")
        .sees("| First.");
    project
        .gatecard(&["show"])
        .says("- Files are kept for ever. + Files are kept briefly.");
}

#[test]
fn a_change_to_a_document_that_was_approved_elsewhere_is_shown_too() {
    let project = Project::at("SD");
    project.question(&[]).send("cancel\r").exits(12);
    project.replace(&Project::document(RUN, "UR"), "One row", "Two rows");
    project
        .card(&[])
        .sees("UR.md has changed since UR was approved")
        .send("d")
        .sees("+ Two rows")
        .send("q")
        .exits(0);
    project
        .gatecard(&["show"])
        .says("UR.md has changed since UR was approved");
}

#[test]
fn plain_text_sends_a_moved_note_with_the_line_that_it_has_now() {
    for (answer, next_line, code) in [("revise\r", "\r", 10), ("Approval: SD\r", "yes\r", 0)] {
        let project = Project::at("SD");
        let terminal = project.card(&[]);
        note(&terminal, "Delete them.\x13");
        terminal.sees("✎ Delete them.").send("q").exits(0);
        let document = Project::document(RUN, "SD");
        project.replace(&document, "## Storage", "A new paragraph.\n\n## Storage");

        let terminal = project.question(&[]);
        terminal
            .send(answer)
            .prompted(2)
            .send(next_line)
            .exits(code);
        assert_says(
            &terminal.raw(),
            "N1 · .agdf/control/artefacts/export/SD.md, line 7: > Files are kept for ever.",
        );
        assert!(!terminal.raw().contains("line 5"), "{}", terminal.raw());
    }
}
