//! Repositories that are odd, and trees that are too large.

use super::{changes, commit, git, give_git, printed, report, repository, skip_auth, try_git};
use crate::support::{Project, RUN};
use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

#[test]
fn without_a_repository_git_or_a_commit() {
    let project = Project::at("QA");
    project
        .gatecard(&["show"])
        .says("neither shown nor bound. The project is in no Git repository.");
    git(&project, "init");
    project.gatecard(&["show"]).says("Git is not installed");
    give_git(&project);
    project.write("a.rs", "a\n");
    assert_eq!(changes(&project), ["added a.rs"]);
    assert_eq!(report(&project, &[])["base_reason"], "empty_tree");
}

#[test]
fn an_unknown_base_is_refused_by_name() {
    let project = repository("QA");
    for command in ["show", "ask"] {
        project
            .gatecard(&[command, "--base=--output=x"])
            .exits(2)
            .says("Git knows no commit “--output=x”");
    }
}

#[test]
fn a_shallow_clone_says_what_it_lacks() {
    let project = repository("QA");
    let head = commit(&project, ".agdf");
    project.write(".git/shallow", head + "\n");
    project.gatecard(&["show"]).says("too shallow");
    assert_eq!(
        report(&project, &["--base", "HEAD"])["files"],
        serde_json::json!([])
    );
}

#[test]
fn a_merge_or_a_rebase_is_told_of_and_its_conflict_shown() {
    for command in ["merge", "rebase"] {
        let project = repository("QA");
        git(&project, "branch work");
        skip_auth(&project);
        commit(&project, "src");
        git(&project, "checkout work");
        project.replace("src/auth.rs", "false", "maybe");
        commit(&project, "src");
        assert!(!try_git(&project.root, &format!("{command} main")).0);
        printed(&project)
            .says(&format!("A {command} is under way"))
            .says("+ <<<<<<< HEAD");
    }
}

#[test]
fn a_submodule_is_one_line_and_what_is_in_it_is_bound() {
    let (project, library) = (repository("QA"), repository("QA"));
    git(
        &project,
        &format!("submodule add {} lib", library.root.display()),
    );
    commit(&project, "lib");
    assert_eq!(changes(&project), [""; 0]);
    project.write("lib/src/auth.rs", "one");
    printed(&project).says("Changed files in it, not shown here: 1.");
    let digest = report(&project, &[])["digest"].clone();
    project.write("lib/src/auth.rs", "two");
    assert_ne!(report(&project, &[])["digest"], digest);
    git(&project, "submodule deinit -f lib");
    assert_eq!(changes(&project), [""; 0]);
}

#[test]
fn a_project_below_the_top_has_its_own_changes_under_its_own_paths() {
    let project = Project::at("QA");
    give_git(&project);
    let top = project.root.parent().unwrap();
    project.write("src/auth.rs", super::AUTH);
    for line in ["init", "add shop/src", "commit -m first"] {
        assert!(try_git(top, line).0);
    }
    skip_auth(&project);
    assert_eq!(changes(&project), ["modified src/auth.rs"]);
    printed(&project).says("changes outside this project are not among them");
}

#[test]
fn odd_names_a_link_in_place_of_a_folder_and_a_huge_file() {
    let project = repository("QA");
    fs::write(
        project.root.join(OsStr::from_bytes(b"caf\xe9\n.rs")),
        "odd\n",
    )
    .unwrap();
    fs::rename(project.path("src"), project.outside("moved")).unwrap();
    std::os::unix::fs::symlink(project.outside("moved"), project.path("src")).unwrap();
    fs::File::create(project.path("huge"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    assert_eq!(
        changes(&project),
        [
            "added caf\\xE9\n.rs",
            "added huge",
            "added src",
            "deleted src/auth.rs",
            "deleted src/orders.rs"
        ]
    );
    printed(&project)
        .says("+ odd")
        .says("1073741824 bytes, too large to read");
    project.approve(RUN, "QA");
}

#[test]
fn too_many_new_files_give_the_limit_and_leave_the_gate_open() {
    let project = repository("QA");
    fs::create_dir(project.path("many")).unwrap();
    for number in 0..10_001 {
        fs::hard_link(
            project.path("src/auth.rs"),
            project.path(&format!("many/{number}")),
        )
        .unwrap();
    }
    project
        .question(&[])
        .printed("files are new or changed, and the limit is")
        .send("Approval: QA\r")
        .exits(0);
}
