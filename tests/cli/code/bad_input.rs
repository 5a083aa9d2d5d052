//! Repositories that are odd, and trees that are too large.

use super::{
    changes, commit, git, give_git, prepared, printed, report, repository, skip_auth, try_git,
};
use crate::support::{Project, RUN};
use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

#[test]
fn without_a_repository_git_or_a_commit() {
    let project = Project::at("QA");
    project
        .gatecard(&["show"])
        .says("and none is shown. The project is in no Git repository.");
    git(&project, "init");
    project
        .gatecard(&["show"])
        .says("The code cannot be read. Git is not installed");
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
fn a_submodule_and_a_new_inner_repository_are_shown_file_by_file_and_bound() {
    let library = repository("QA");
    let project = prepared(|project| {
        _ = git(
            project,
            &format!("submodule add {} lib", library.root.display()),
        )
    });
    let digest = || report(&project, &[])["digest"].take();
    let (clean, inner) = (digest(), project.beside("shop/lib"));
    assert_eq!(changes(&project), [""; 0]);

    skip_auth(&inner);
    assert_eq!(changes(&project), ["modified lib/src/auth.rs"]);
    assert_ne!(digest(), clean);
    commit(&inner, "src");
    assert_eq!(
        changes(&project),
        ["modified lib", "modified lib/src/auth.rs"]
    );
    printed(&project).says("+ const SKIP_AUTH: bool = true;");

    git(&project, "add lib");
    let bumped = digest();
    git(&project, "submodule deinit -f lib");
    assert_eq!(
        (changes(&project), digest()),
        (vec!["modified lib".to_owned()], bumped)
    );

    project.write("tool/main.rs", "fn leak() {}\n");
    git(&project, "init tool");
    printed(&project)
        .says("A tool/main.rs")
        .says("+ fn leak() {}");
    let question = project.question(&[]);
    project.write("tool/main.rs", "fn other() {}\n");
    question.send("Approval: QA\r").exits(17);
}

#[test]
fn a_project_below_the_top_shows_the_whole_repository_and_takes_notes_on_it() {
    let top = super::before_the_run();
    fs::create_dir(top.path("app")).unwrap();
    fs::rename(top.path(".agdf"), top.path("app/.agdf")).unwrap();
    let project = top.beside("shop/app");
    project.add_run(RUN, "QA");
    project.write("main.rs", "fn main() {}\n");
    skip_auth(&top);
    assert_eq!(
        changes(&project),
        ["modified ../src/auth.rs", "added main.rs"]
    );

    let console = super::console(&project);
    console
        .send("z")
        .sees("= true")
        .send("/= true\rcWhy?\x13")
        .sees("✎ Why?");
    console.send("2\r\x13").sees("QA sent back");
    let notes = project
        .gatecard(&["show", "--screen", "notes", "--json"])
        .json();
    assert_eq!(notes["notes"][0]["passage"], "unchanged");
}

#[test]
fn a_script_among_the_records_is_code() {
    let project = repository("QA");
    for path in [
        ".gatecard/build.sh",
        ".agdf/control/check.py",
        ".agdf/control/a.md",
        ".agdf/control/b.md",
    ] {
        project.write(path, "echo\n");
    }
    super::make_executable(&project, ".agdf/control/b.md", true);
    assert_eq!(
        changes(&project),
        [
            "added .agdf/control/b.md",
            "added .agdf/control/check.py",
            "added .gatecard/build.sh"
        ]
    );
}

#[test]
fn a_change_to_the_gate_itself_is_named_on_the_card() {
    for path in [
        ".gatecard/playbook.md",
        ".claude/settings.json",
        ".github/workflows/approvals.yml",
    ] {
        let project = repository("QA");
        project.write(path, "{}\n");
        project
            .gatecard(&["show"])
            .says(&format!("able to affect how work is approved: {path}."));
    }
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
        .set_len(65 << 20)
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
        .says("68157440 bytes, too long to show");
    project.approve(RUN, "QA");
}
