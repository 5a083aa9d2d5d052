//! Outside text stays text.

use crate::support::{GATECARD, Project, RUN, Terminal};

const HOSTILE: &str = "a\x1b]0;owned\x07\u{9b}2J\u{202e}b\u{200b}\u{e0041}";
const SHOWN: &str = "a<U+001B>]0;owned<U+0007><U+009B>2J<U+202E>b<U+200B><U+E0041>";

fn hostile_project() -> Project {
    let project = Project::at("SD");
    let path = format!("docs/{}.md", HOSTILE.replace(';', ""));
    project.write(&path, format!("# {HOSTILE}\n\nBody &#x202E; &#27;[2J\n"));
    project.replace(&Project::run_file(RUN), &Project::document(RUN, "SD"), &path);
    project.write(&format!(".agdf/control/runs/{HOSTILE}/RUN_STATE.md"), HOSTILE);
    project
}

#[track_caller]
fn is_harmless(output: &str) {
    assert!(
        !output.contains(['\x07', '\u{9b}', '\u{202e}', '\u{200b}', '\u{e0041}']) && !output.contains("\x1b]0"),
        "{output:?}"
    );
}

#[test]
fn every_printed_output_shows_stand_ins() {
    let project = hostile_project();
    project.card(&["ask"]).send("2\r").sees("Send SD back").paste(HOSTILE).send("\x13").exits(10).printed(SHOWN);
    let commands: [&[&str]; 9] = [
        &["status"],
        &["status", "--json"],
        &["show"],
        &["ask"],
        &["log"],
        &["log", "--json"],
        &["doctor"],
        &["show", "--screen", "reader"],
        &["show", "--run", HOSTILE],
    ];
    for arguments in commands {
        let output = project.gatecard(arguments).says(SHOWN);
        is_harmless(&output.out);
        assert!(!(output.out + &output.err).contains('\x1b'), "{arguments:?}");
    }
    is_harmless(&project.gatecard(&[HOSTILE]).exits(2).err);
    project.gatecard(&["show", "--output", "card.svg"]).exits(0);
    is_harmless(&project.read("card.svg"));
}

#[test]
fn the_full_screen_shows_stand_ins_and_flags_the_document() {
    let project = hostile_project();
    let terminal = Terminal::start(&project, &[GATECARD], (200, 40));
    terminal.sees(SHOWN).sees("Body <U+202E> <U+001B>[2J").confirmation().sees(".md holds 8 invisible");
    terminal.escape().loses("to complete").send("i").sees("Findings").escape().escape().sees("Inbox").sees(SHOWN);
    is_harmless(&terminal.raw());
    project.question(&[]).printed("holds 8 invisible or control characters");
}

#[test]
fn emoji_right_to_left_and_wide_text_stay_and_keep_the_frame() {
    let project = Project::at("SD");
    let table = "| 名前 | b |\n|---|---|\n| 日本語 🙂 | x |\n| e\u{301}e\u{301} | y |\n| שלום | z |\n";
    project.write(&Project::document(RUN, "SD"), format!("# 設計\n\n{table}\n{}\n", "長い文章".repeat(30)));
    let terminal = project.card(&[]);
    assert!(!terminal.shows("invisible"));
    terminal.send("\t").sees("日本語 🙂").sees("שלום").with_screen(|screen| {
        let bars =
            |row| (0..80).filter(|&column| screen.cell(row, column).unwrap().contents() == "│").collect::<Vec<_>>();
        assert!((2..22).all(|row| bars(row).last() == Some(&79)), "{}", screen.contents());
        assert_eq!([bars(4), bars(6), bars(7), bars(8)], [[0, 12, 79]; 4]);
    });
}
