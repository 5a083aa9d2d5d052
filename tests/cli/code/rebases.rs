//! What came with a newer base is not the agent's.

use super::{commit, git, prepared, report, try_git};
use crate::support::{Project, RUN};
use serde_json::json;

pub fn numbered(name: &str) -> String {
    String::from_iter((1..=30).map(|number| format!("{name} {number};\n")))
}

/// A run on the branch `work`, whose change to `a.txt` has been sent back.
pub fn sent_back() -> Project {
    let project = prepared(|project| {
        for name in ["a", "b", "c"] {
            project.write(&format!("{name}.txt"), numbered(name));
        }
    });
    git(&project, "checkout -b work");
    project.replace("a.txt", "a 5;", "reviewed;");
    commit(&project, "a.txt");
    project.revise(RUN, "Go on.");
    project
}

/// Lets somebody else commit to `main`, in a worktree of their own.
pub fn upstream(project: &Project, edits: &[(&str, &str, &str)]) {
    let other = project.outside("other");
    if !other.exists() {
        git(project, "worktree add ../other main");
    }
    for (path, old, new) in edits {
        let text = std::fs::read_to_string(other.join(path)).unwrap();
        std::fs::write(other.join(path), text.replace(old, new)).unwrap();
    }
    assert!(try_git(&other, "commit --allow-empty -am theirs").0);
}

#[test]
fn a_pure_rebase_or_merge_changes_nothing_and_is_named() {
    for command in ["rebase main", "merge main"] {
        let project = sent_back();
        upstream(
            &project,
            &[("a.txt", "a 20;", "x;"), ("b.txt", "b 1;", "y;")],
        );
        git(&project, command);
        let found = report(&project, &[]);
        assert_eq!(found["changed_since_decision"], json!([]));
        let onto = git(&project, "rev-parse main");
        assert_eq!(found["rebased"], json!({"onto": onto, "files": 2}));
        let card = project.gatecard(&["show"]).says("with 2 files from there.");
        assert!(!card.out.contains("since your last decision"));
    }
}

#[test]
fn undoing_a_line_of_the_new_base_is_the_agents_change() {
    let project = sent_back();
    upstream(
        &project,
        &[("a.txt", "a 20;", "x;"), ("b.txt", "b 1;", "y;")],
    );
    git(&project, "rebase main");
    project.replace("a.txt", "x;", "a 20;");
    project.replace("b.txt", "y;", "b 1;");
    let found = report(&project, &[]);
    assert_eq!(found["changed_since_decision"], json!(["a.txt", "b.txt"]));
}

#[test]
fn the_agents_own_commit_is_no_rebase_under_a_later_base_or_a_moved_main() {
    let project = sent_back();
    project.replace("c.txt", "c 1;", "own;");
    commit(&project, "c.txt");
    git(&project, "branch -f main HEAD");
    for options in [&[][..], &["--base", "HEAD"]] {
        let found = report(&project, options);
        assert_eq!(found["changed_since_decision"], json!(["c.txt"]));
        assert_eq!(found["rebased"], json!(null));
    }
}

#[test]
fn a_rebase_under_the_open_card_is_called_one() {
    let project = sent_back();
    let console = super::console(&project);
    upstream(
        &project,
        &[("a.txt", "a 20;", "x;"), ("b.txt", "b 1;", "y;")],
    );
    git(&project, "rebase main");
    console
        .sees("The change itself is the same.")
        .send("d")
        .sees("Rebased onto");
    assert!(!console.shows("+ x;") && !console.shows("b.txt"));
}

#[test]
fn a_rename_on_the_default_branch_takes_the_reviewed_change_along() {
    let project = sent_back();
    upstream(&project, &[("a.txt", "a 20;", "x;")]);
    assert!(try_git(&project.outside("other"), "mv a.txt renamed.txt").0);
    upstream(&project, &[]);
    git(&project, "merge main");
    let found = report(&project, &[]);
    assert_eq!(found["changed_since_decision"], json!([]));
    assert_eq!(found["rebased"]["files"], 1);
    project.replace("renamed.txt", "reviewed;", "a 5;");
    assert_eq!(
        report(&project, &[])["changed_since_decision"],
        json!(["renamed.txt"])
    );
}
