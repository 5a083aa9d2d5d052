//! What is folded, and that it stays one key away.

use super::{console, prepared, printed, report};
use crate::support::Project;
use std::collections::BTreeMap;

fn to_read(project: &Project) -> BTreeMap<String, u64> {
    let report = report(project, &[]);
    let files = report["files"].as_array().unwrap().iter();
    let count = |file: &serde_json::Value| file["to_read"].as_u64().unwrap();
    files
        .map(|file| (file["path"].as_str().unwrap().into(), count(file)))
        .collect()
}

fn calls(gap: &str) -> String {
    let call = |number| format!("fn f{number}() {{\n    go({gap}a, b);\n}}\n\n");
    String::from_iter((0..20).map(call))
}

#[test]
fn a_constant_stands_out_from_a_formatters_work() {
    let project = prepared(|project| {
        project.write("src/a.rs", calls(""));
        project.write("src/b.rs", calls("") + "const LIMIT: u8 = 5;\n");
    });
    project.write("src/a.rs", calls("\n        "));
    project.write("src/b.rs", calls("\n        ") + "const LIMIT: u8 = 50;\n");
    let counts = to_read(&project);
    assert_eq!([counts["src/a.rs"], counts["src/b.rs"]], [0, 2]);
    printed(&project).says("+ go(").says("nothing to read");

    let console = console(&project);
    console
        .send("z")
        .sees("2 changed lines to read. Folded: 120 layout only.");
    console.sees("+ const LIMIT: u8 = 50;");
    assert!(!console.shows("go("));
    console.send("u").sees("Code › src/b.rs");
    console
        .send("j")
        .sees("Enter unfold")
        .send("\r")
        .sees("+ go(");
}

#[test]
fn moved_code_names_its_source_and_hidden_lines_open_in_place() {
    let block = "fn total(items: &[Item]) -> u64 {\n    let prices = items.iter().map(price);\n    prices.sum()\n}\n";
    let project = prepared(|project| project.write("src/a.rs", calls("") + block));
    project.write("src/a.rs", calls(""));
    project.write("src/b.rs", block);
    let console = console(&project);
    console
        .send("z")
        .sees("4 lines moved here from src/a.rs:81");
    console
        .sees("4 lines moved to src/b.rs:1")
        .sees("77 unchanged lines");
    console
        .send("}j\r")
        .sees("fn f0() {")
        .loses("77 unchanged lines");
}

#[test]
fn only_the_bases_attributes_make_a_file_generated() {
    let project =
        prepared(|project| project.write(".gitattributes", "made/* linguist-generated\n"));
    project.write(
        ".gitattributes",
        "made/* linguist-generated\nsrc/* linguist-generated\n",
    );
    project.write("made/table.rs", "one\ntwo\n");
    project.write("src/new.rs", "// @generated. DO NOT EDIT.\nevil();\n");
    super::git(&project, "mv src/auth.rs made/auth.rs");
    project.replace("made/auth.rs", "verify", "trust");
    let counts = to_read(&project);
    assert_eq!(
        ["made/table.rs", "src/new.rs", "made/auth.rs"].map(|it| counts[it]),
        [0, 2, 2]
    );
}

#[test]
fn a_minified_file_is_folded_unless_it_was_source_or_has_a_small_edit() {
    let minified = |word: &str| String::from_iter((0..400).map(|n| format!("{word}{n}();"))) + "\n";
    let project = prepared(|project| {
        project.write("rebuilt.js", minified("a"));
        project.write("edited.js", minified("a"));
        project.write("source.js", "check();\n");
    });
    project.write("rebuilt.js", minified("b"));
    project.write("edited.js", minified("a").replace("a300(", "steal("));
    project.write("source.js", minified("c"));
    project.write("padded.js", format!("steal();{}\n", " ".repeat(900)));
    let counts = to_read(&project);
    assert_eq!(
        ["rebuilt.js", "edited.js", "source.js"].map(|it| counts[it]),
        [0, 2, 2]
    );
    assert_eq!(counts["padded.js"], 1);
    project
        .gatecard(&["show"])
        .says("Minified, and so folded: rebuilt.js.");
    let console = console(&project);
    console.send("z").sees("steal(").sees("…]");
    assert!(!console.shows("a100("));
}
