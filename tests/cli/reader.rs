//! Getting about in the reader: places, search, links, copying, the mouse and plain text's pager.

use crate::support::{GATECARD, Project, RUN, Terminal, until};

fn with_design(text: &str) -> Project {
    let project = Project::at("SD");
    project.write(&Project::document(RUN, "SD"), text);
    project
}

fn long_text() -> String {
    (1..=60)
        .map(|number| format!("## Part {number}\n\nText {number}.\n\n"))
        .collect()
}

#[test]
fn a_document_keeps_its_place_across_a_visit_and_a_rewrite() {
    let project = with_design(&long_text());
    let terminal = project.card(&[]);
    terminal
        .send("/Text 40\r")
        .sees("›159 Text 40.")
        .sees("SD.md › Part 40");
    terminal
        .send("fg\r")
        .sees("UR: Orders")
        .send("fjj\r")
        .sees("›159 Text 40.");
    project.write(&Project::document(RUN, "SD"), "");
    terminal.sees("This file is empty.");
    project.write(
        &Project::document(RUN, "SD"),
        format!("New.\n\n{}", long_text()),
    );
    terminal
        .sees("›161 Text 40.")
        .send("]")
        .sees("›163 Part 41")
        .send("[[")
        .sees("›155 Part 39");
}

#[test]
fn the_search_counts_its_matches_and_sees_through_wrapping() {
    let quote = format!("> {} needle in hay\n", "word ".repeat(12));
    let project = with_design(&format!("{quote}\nneedle\nin hay, needle in hay\n"));
    let terminal = project.card(&[]);
    terminal
        .send("/needle in hay\r")
        .sees("1 of 3")
        .send("nn")
        .sees("3 of 3")
        .send("n")
        .sees("1 of 3");
    terminal.send("N").sees("3 of 3");
}

#[test]
fn links_lead_to_their_line_and_never_out_of_the_project() {
    let project = with_design(
        "[code](../../../../src/a.rs#L70)\n\nsee src/a.rs:20-22.\n\n[secret](../../../../../x.md)\n\n\
         [site](https://a.example)\n\n`escape/x.md`\n",
    );
    project.write(
        "src/a.rs",
        (1..99)
            .map(|line| format!("call_{line}();\n"))
            .collect::<String>(),
    );
    project.write("../x.md", "hidden words");
    std::os::unix::fs::symlink(project.outside(""), project.path("escape")).unwrap();
    let terminal = project.card(&[]);
    terminal
        .send("\t\r")
        .sees("› 70 call_70();")
        .escape()
        .sees("› 1 code");
    terminal
        .send("j\r")
        .sees("› 20 call_20();")
        .escape()
        .sees("› 3 see");
    terminal
        .send("j\r")
        .sees("x.md is not a plain path inside the project");
    terminal.send("j\r").sees("clipboard: https://a.example");
    terminal
        .send("j\r")
        .sees("escape/x.md is not a plain path inside the project");
    assert!(!terminal.raw().contains("hidden"));
}

#[test]
fn long_code_wraps_with_a_mark_or_slides_and_is_coloured() {
    let project = with_design(&format!(
        "```rust\nlet a = 1; // {} the_end\n```\n",
        "long ".repeat(13)
    ));
    let terminal = project.card(&[]);
    terminal.send("\t").sees("↪").sees("the_end");
    let keyword = || terminal.with_screen(|screen| screen.cell(4, 9).unwrap().fgcolor());
    until(
        || keyword() == vt100::Color::Idx(5),
        || format!("{:?}", keyword()),
    );
    terminal
        .send("w")
        .loses("↪")
        .loses("the_end")
        .send("\x1b[C\x1b[C")
        .sees("the_end");
}

#[test]
fn selected_lines_are_copied_as_written_with_their_place() {
    let terminal_project = with_design("# A\n\n- **one**\n- two\x07\n");
    let terminal = terminal_project.card(&[]);
    terminal.send("\tjVjY").sees("clipboard");
    let path = Project::document(RUN, "SD");
    assert_eq!(
        terminal.clipboard(),
        format!("{path}:3-4\n- **one**\n- two<U+0007>\n")
    );
}

#[test]
fn the_editor_opens_at_the_cursor() {
    let project = Project::at("SD");
    let editor = project.script("nvim", "echo \"at $1\"; read answer");
    let project = project.with("VISUAL", editor);
    project.card(&[]).send("/for ever\re").sees("at +5");
}

#[test]
fn a_click_selects_and_follows_but_never_submits() {
    let project = with_design("First.\n\nSee [the needs](UR.md).\n");
    project.add_run("other", "UR");
    let before = project.bytes();
    let terminal = Terminal::start(&project, &[GATECARD], (140, 40));
    terminal
        .click("Orders for other")
        .send("\r")
        .sees("UR of other")
        .escape();
    terminal
        .click("Orders for export")
        .send("\r")
        .sees("SD of export");
    terminal
        .click("1 Approval")
        .sees("› 1 Approval")
        .click("1 Approval");
    // An open confirmation would take this key as text.
    terminal.send("2").sees("› 2 Revise");

    terminal
        .click("See")
        .sees("› 3 See")
        .click("the needs")
        .sees("UR.md ─");
    assert_eq!(project.bytes(), before);
}

#[test]
fn the_confirmation_says_how_much_has_been_on_screen() {
    let project = with_design("One.\n\nTwo.\n");
    let terminal = project.card(&[]);
    terminal
        .confirmation()
        .sees("SD.md has not been on screen")
        .escape();
    terminal.send("\t").sees("Two.").send("\t").confirmation();
    assert!(!terminal.shows("on screen"));

    let project = with_design(&long_text());
    let terminal = project.card(&[]);
    terminal
        .send("\t")
        .sees("Text 1.")
        .send("\t")
        .confirmation();
    terminal
        .sees("Only part of SD.md has been on screen")
        .send("SD\r")
        .sees("Recorded");
}

#[test]
fn without_colours_the_cursor_row_and_changed_words_are_inverse() {
    let project = Project::at("SD").with("NO_COLOR", "1");
    let terminal = project.card(&[]);
    project.replace(&Project::document(RUN, "SD"), "for ever", "for days");
    terminal
        .sees("press r")
        .send("d")
        .sees("5 + Files are kept for days.")
        .sees("── Storage");
    let inverse = terminal.with_screen(|screen| {
        let cells =
            (3..22).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
        cells
            .filter(|cell| cell.inverse())
            .map(|cell| cell.contents())
            .collect::<String>()
    });
    assert!(
        inverse.contains("SD.md has changed") && inverse.ends_with("everdays"),
        "{inverse}"
    );
}

#[test]
fn plain_text_pages_through_the_document_and_asks_again() {
    let project = with_design(&long_text());
    let terminal = project.question(&[]);
    terminal
        .send("read\r")
        .prompted(2)
        .sees("3| Text 1.")
        .sees("Line 22 of 240");
    terminal
        .send("\r")
        .prompted(3)
        .sees("Line 44 of 240")
        .send("q\r")
        .prompted(4);
    terminal
        .send("\r")
        .prompted(5)
        .send("Approval: SD\r")
        .exits(0);
}

#[test]
fn huge_tables_lines_and_lists_are_shown_to_their_end() {
    let table = format!("|a|b|\n|-|-|\n{}", "|AC-1|`x|y`|\n".repeat(20_000));
    for body in [
        table,
        "*a [b](c) `d` ".repeat(30_000),
        "- AC-1 to AC-9: item\n".repeat(20_000),
    ] {
        with_design(&format!("{body}\n\nThe end.\n"))
            .card(&[])
            .send("\tG")
            .sees("The end.");
    }
}
