//! Notes on code, and the changes that answer them.

use super::{AUTH, console, git, repository};
use crate::support::{Project, RUN};
use serde_json::{Value, json};

fn page(project: &Project, screen: &str) -> Value {
    let arguments = ["show", "--run", RUN, "--screen", screen, "--json"];
    project.gatecard(&arguments).exits(0).json()
}

#[test]
fn notes_follow_a_renamed_file_and_keep_their_indentation() {
    for path in ["src/auth.rs", "src/new.rs"] {
        let project = repository("QA");
        project.write(path, AUTH.replace("verify();", "verify_all();"));
        let console = console(&project);
        console.send("z/verify_all\rcWhich?\x13").sees("✎ Which?");
        console
            .send("jcAnd here.\x13")
            .sees("✎ And here.")
            .sees("✎ Which?");
        console.send("2\r\x13").sees("with 2 notes");
        git(&project, "add src");
        git(&project, &format!("mv {path} src/gate.rs"));
        project.replace("src/gate.rs", "false", "true");
        let note = page(&project, "notes")["notes"][0].take();
        assert_eq!(note["path"], "src/gate.rs");
        assert_eq!(note["quote"], "    verify_all();");
        assert_eq!(
            [&note["passage"], &note["line"]],
            [&json!("unchanged"), &json!(4)]
        );
        project
            .gatecard(&["show", "--screen", "notes"])
            .says("file changed elsewhere");
    }
}

#[test]
fn changes_that_no_note_asked_for_are_labelled_and_counted() {
    let project = repository("QA");
    project.write("src/auth.rs", AUTH.replace("verify();", "trust();"));
    let console = console(&project);
    console
        .send("z/trust\rs\x15    verify_all();\x13")
        .sees("→ verify_all();");
    console.send("2\r\x13").sees("sent back").send("q").exits(0);

    project.replace("src/auth.rs", "trust", "verify_all");
    project
        .gatecard(&["show"])
        .says("exactly the old one with your suggested wordings");
    project.replace("src/auth.rs", "false", "true");
    project.replace(&Project::document(RUN, "QA"), "for ever", "for a day");
    project
        .gatecard(&["show"])
        .says("Changes that no note asked for: 2 of 3.");
    let hunks = page(&project, "changes")["hunks"].take();
    assert_eq!(hunks[0]["path"], Project::document(RUN, "QA"));
    assert_eq!(
        hunks[1],
        json!({"path": "src/auth.rs", "line": 1, "notes": []})
    );
    assert_eq!(
        hunks[2],
        json!({"path": "src/auth.rs", "line": 4, "notes": [1]})
    );
    project
        .gatecard(&["show", "--since-review"])
        .says("N1 · and more that no note asked for");
    project
        .gatecard(&["show", "--screen", "changes", "--size", "100x50"])
        .says("· no note asked for this");
}
