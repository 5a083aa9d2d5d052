//! Getting about in the code.

use super::{console, git, prepared, printed, repository, skip_auth};
use crate::support::{Project, RUN};
use std::fs;

#[test]
fn files_are_folded_viewed_and_shown_side_by_side_or_with_more_context() {
    let long = String::from_iter((1..=30).map(|number| format!("line {number};\n")));
    let project = prepared(|project| project.write("src/long.rs", &long));
    project.write("src/long.rs", long.replace("line 15;", "line fifteen;"));
    project.write("Cargo.lock", "checksum\n");
    skip_auth(&project);
    let console = console(&project);
    console
        .send("z")
        .sees("▸ A Cargo.lock +1")
        .sees("0 of 3 viewed");
    assert!(!console.shows("checksum") && !console.shows("11 line 11;"));
    console
        .send("}\r")
        .sees("+ checksum")
        .send(">")
        .sees("11 line 11;");
    console
        .send("|")
        .sees("15 - line 15; 15 + line fifteen;")
        .send("|");
    console
        .send("g}}X")
        .sees("1 of 3 viewed")
        .loses("SKIP_AUTH")
        .send("q")
        .exits(0);

    let console = super::console(&project);
    console
        .send("z")
        .sees("1 of 3 viewed")
        .confirmation()
        .sees("marked 1 of the 3 code files")
        .escape()
        .send("\t");
    project.replace("src/auth.rs", "verify", "trust");
    console.sees("0 of 3 viewed").sees("+ trust();");
    console.click("src/long.rs").sees("Code › src/long.rs");
}

#[test]
fn a_viewed_mark_made_just_before_quitting_is_saved() {
    let project = repository("QA");
    skip_auth(&project);
    let first = console(&project);
    first.send("z").sees("0 of 1 viewed").send("Xq").exits(0);
    console(&project).send("z").sees("1 of 1 viewed");
}

#[test]
fn what_is_not_in_the_lines_gets_a_line_of_its_own() {
    let project = prepared(|project| {
        project.write("cover.png", [0, 1, 2, 0]);
        project.write("last.txt", "end\n");
    });
    project.write("cover.png", [0, 1, 2, 3, 0]);
    project.write("last.txt", "end");
    project.write("src/auth.rs", super::AUTH.replace('\n', "\r\n"));
    git(&project, "mv src/orders.rs src/sales.rs");
    fs::write(project.outside("secret"), "the secret").unwrap();
    std::os::unix::fs::symlink("../secret", project.path("out")).unwrap();
    let page = printed(&project)
        .says("Now: a binary file of 5 bytes (")
        .says("The last line has lost its line end.")
        .says("The line ends have changed from LF to CRLF.")
        .says("Renamed from src/orders.rs.")
        .says("Now: a link to ../secret");
    assert!(!page.out.contains("the secret") && !page.out.contains("verify"));
}

#[test]
fn only_files_that_no_document_mentions_are_marked() {
    let project = repository("QA");
    project.replace(
        &Project::document(RUN, "QA"),
        "for ever.",
        "in `orders.rs:1`, and in other/auth.rs.",
    );
    skip_auth(&project);
    project.write("src/orders.rs", "");
    project
        .gatecard(&["show"])
        .says("Changed, though no document of the run mentions it: src/auth.rs.");
}

#[test]
fn a_file_that_the_reader_has_opened_follows_the_disk_also_without_git() {
    let project = Project::at("SD");
    project.write("src/orders.rs", "fn old() {}\n");
    project.replace(
        &Project::document(RUN, "SD"),
        "for ever",
        "in `src/orders.rs`",
    );
    let console = project.card(&[]);
    console.send("/orders.rs\r\r").sees("fn old");
    project.write("src/orders.rs", "fn new() {}\n");
    console.sees("fn new").sees("has changed on disk");
    console
        .send("z")
        .sees("The project is in no Git repository");
}

#[test]
fn a_hundred_and_twenty_moved_files_with_one_edit_each_are_as_many_renames() {
    let text = |number, end| {
        format!(
            "{}fn part_{number}() {{}}\n{end}\n",
            "// The same in all.\n".repeat(9)
        )
    };
    let project = prepared(|project| {
        for number in 0..120 {
            project.write(&format!("old/a{number}.rs"), text(number, "one"));
        }
    });
    fs::remove_dir_all(project.path("old")).unwrap();
    for number in 0..120 {
        project.write(&format!("new/b{number}.rs"), text(number, "two"));
    }
    let files = super::report(&project, &[])["files"].take();
    assert_eq!(files.as_array().unwrap().len(), 120);
    for file in files.as_array().unwrap() {
        let from = file["path"].as_str().unwrap().replace("new/b", "old/a");
        assert_eq!(file["renamed_from"], from);
        assert_eq!([&file["added"], &file["removed"]], [1, 1]);
    }
}

#[test]
fn the_list_of_files_folds_filters_and_goes_by_task() {
    let project = repository("QA");
    let tasks = "\n| task_id | Task |\n|---|---|\n| T-1 | Sign with `src/signing/` |\n";
    let plan = Project::document(RUN, "TP");
    project.write(&plan, project.read(&plan) + tasks);
    for path in ["src/signing/key.rs", "src/signing/ring.rs", "src/stray.rs"] {
        project.write(path, format!("// In {path}\n"));
    }
    let console = console(&project);
    console.send("z").sees("3 files +3 -0").sees("▾ signing/");
    console
        .send("oj\r")
        .sees("▸ signing/ 2")
        .escape()
        .loses("// In src/signing/key.rs");
    console
        .send("o/ring.RS\r")
        .sees("Code › src/signing/ring.rs");
    console.send("o\t").sees("T-1 Sign with").sees("In no task");
}

#[test]
fn the_list_of_actions_finds_what_applies_and_has_no_way_to_an_approval() {
    let project = repository("QA");
    skip_auth(&project);
    let console = console(&project);
    console
        .send(":")
        .sees("Send it back")
        .send("viewed")
        .sees("Nothing matches");
    console
        .send("\x15approv")
        .sees("/ approv")
        .sees("Nothing matches");
    console.send("\x15changed code\r").sees("+ const SKIP_AUTH");
    console.send(":mark viewed\r").sees("1 of 1 viewed");
    console
        .send("?")
        .sees("only an approval changes the run. Code z code");
}

#[test]
fn tints_suit_the_terminals_background_and_a_new_file_has_none() {
    use vt100::Color::{Default, Rgb};
    let project = repository("QA").with("COLORTERM", "truecolor");
    skip_auth(&project);
    project.write("src/new.rs", "fresh();\n");
    let console = console(&project);
    console.send("z").sees("+ fresh();");
    let behind = |text: &str| {
        console.with_screen(|screen| {
            let mut rows = screen.rows(0, 120).zip(0..);
            let (row, y) = rows.find(|(row, _)| row.contains(text)).unwrap();
            let x = row[..row.find(text).unwrap()].chars().count();
            screen.cell(y, x as u16).unwrap().bgcolor()
        })
    };
    assert!(console.raw().contains("\x1b]11;?"));
    assert_eq!(
        [behind("+ const"), behind("+ fresh")],
        [Rgb(0x13, 0x30, 0x1e), Default]
    );
    console.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\");
    crate::support::until(
        || behind("+ const") == Rgb(0xe2, 0xf6, 0xe6),
        || console.screen(),
    );
    assert_eq!(behind("true;"), Rgb(0xa6, 0xe9, 0xb5));
}

#[test]
fn the_editor_opens_code_in_its_place_and_an_edit_there_is_a_change() {
    let project = repository("QA");
    skip_auth(&project);
    let editor = project.script("editor", "echo 'edited();' >> \"$1\"");
    let project = project.with("EDITOR", editor);
    let console = console(&project);
    console
        .send("z")
        .sees("+ const SKIP_AUTH")
        .send("e")
        .sees("+ edited();");
    console.sees("auth.rs changed while this card was open");
    assert!(project.read("src/auth.rs").ends_with("edited();\n"));
}
