//! While the snapshot cannot be had, approving is withheld, with the cause and the way out.

use super::{Deed, commit, git, prepared, repository, skip_auth};
use crate::support::{Project, RUN, assert_says};
use std::fs;

#[track_caller]
pub fn assert_withheld(project: &Project, cause: &str) {
    let before = project.bytes();
    let question = project.question(&[]);
    assert_says(&question.raw(), cause);
    assert_says(&question.raw(), "start gatecard with --no-code");
    assert!(!question.raw().contains("Ready for your decision"));
    assert_ne!(question.send("Approval: QA\r").ends(), Some(0));
    assert_eq!(project.bytes(), before);
}

fn object_path(project: &Project, name: &str) -> String {
    let id = git(project, &format!("rev-parse {name}"));
    format!(".git/objects/{}/{}", &id[..2], &id[2..])
}

#[test]
fn a_broken_repository_is_never_taken_for_an_unchanged_one() {
    let faults: [(&str, Deed); 7] = [
        ("Git has failed", |it| it.write(".git/index", "junk")),
        ("Git has failed", |it| {
            it.write(".git/refs/heads/main", "junk\n")
        }),
        ("Git has failed", |it| it.write(".git/config", "[core\n")),
        ("Git has failed", |it| {
            super::remove(it, &object_path(it, "HEAD:src"))
        }),
        ("This clone lacks the object", |it| {
            super::remove(it, &object_path(it, "HEAD:src/auth.rs"))
        }),
        ("does not hold what its id says", |it| {
            let other = fs::read(it.path(&object_path(it, "HEAD:src/orders.rs"))).unwrap();
            it.write(&object_path(it, "HEAD:src/auth.rs"), other);
        }),
        ("Git is not installed", |it| {
            fs::remove_file(it.outside("bin/git")).unwrap()
        }),
    ];
    for (cause, fault) in faults {
        let project = repository("QA");
        skip_auth(&project);
        fault(&project);
        assert_withheld(&project, cause);
        project
            .question(&["--no-code"])
            .send("Approval: QA\r")
            .exits(0);
    }
}

#[test]
fn a_repository_that_has_gone_is_missed() {
    let project = repository("QA");
    project.question(&[]).send("cancel\r").exits(12);
    fs::remove_dir_all(project.path(".git")).unwrap();
    assert_withheld(
        &project,
        "The project was in a Git repository, which is gone.",
    );
}

#[test]
fn each_limit_is_named() {
    let limits: [(&str, Deed); 4] = [
        ("10001 files are new or changed", |it| {
            fs::create_dir(it.path("many")).unwrap();
            for number in 0..10_001 {
                fs::hard_link(it.path("src/auth.rs"), it.path(&format!("many/{number}"))).unwrap();
            }
        }),
        ("With disk.img, the files take more than 32 GiB", |it| {
            fs::File::create(it.path("disk.img"))
                .unwrap()
                .set_len(33 << 30)
                .unwrap();
        }),
        ("The changed texts take more than 128 MiB", |it| {
            it.write("logs/0", "a".repeat(2 << 20));
            for number in 1..66 {
                fs::hard_link(it.path("logs/0"), it.path(&format!("logs/{number}"))).unwrap();
            }
        }),
        (
            "a/a/a/a/a/a lies within more than 5 other repositories",
            |it| {
                for depth in 1..7 {
                    git(it, &format!("init {}", "a/".repeat(depth)));
                }
            },
        ),
    ];
    for (cause, exceed) in limits {
        let project = repository("QA");
        exceed(&project);
        assert_withheld(&project, cause);
    }
}

#[test]
fn a_clone_that_lacks_the_base_is_withheld() {
    let project = prepared(|it| _ = git(it, "config uploadpack.allowFilter true"));
    commit(&project, ".agdf");
    skip_auth(&project);
    commit(&project, "src");
    for (name, option, cause) in [
        ("shallow", "--depth=1", "too shallow"),
        ("treeless", "--filter=tree:0", "Git has failed"),
    ] {
        git(
            &project,
            &format!("clone {option} file://{} ../{name}", project.root.display()),
        );
        assert_withheld(&project.beside(name), cause);
    }
}

#[test]
fn the_console_withholds_the_approval_until_the_repository_is_mended() {
    let project = repository("QA");
    let index = fs::read(project.path(".git/index")).unwrap();
    project.write(".git/index", "junk");
    let console = project.card(&[]);
    console
        .resize(120, 44)
        .sees("The code cannot be read. Git has failed");
    project.write(".git/index", index);
    console.take_up().approve("QA").sees("Recorded");
    assert_eq!(project.status(RUN)["current_gate"], "UAT");
}

#[test]
fn a_git_that_is_too_old_is_named_by_the_card_and_by_doctor() {
    let project = repository("QA");
    project.gatecard(&["doctor"]).exits(0).says("Git 2.");
    fs::remove_file(project.outside("bin/git")).unwrap();
    let body = "case \"$*\" in *version) echo 'git version 2.25.1';; *) exit 129;; esac";
    project.script("bin/git", body);
    assert_withheld(&project, "Git 2.25.1 is too old. Install 2.26 or later.");
    project
        .gatecard(&["doctor"])
        .exits(1)
        .says("Git 2.25.1 is too old.");
}
