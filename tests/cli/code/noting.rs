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
