//! Files that Git passes over are named apart, and are neither bound nor stored.

use super::{changes, console, git, kept_out, prepared, printed, repository, skip_auth};
use crate::support::{Project, RUN, files};
use std::fs;

#[track_caller]
fn assert_not_stored(project: &Project, secret: &str) {
    for (path, bytes) in files(&project.outside("state")) {
        assert!(!String::from_utf8_lossy(&bytes).contains(secret), "{path}");
    }
}

#[test]
fn only_the_rules_of_the_base_and_the_persons_list_ignore_without_a_word() {
    let project = prepared(|project| {
        project.write(".gitignore", "*.log\n");
        project.write("web/.gitignore", "/dist\n!kept.log\n");
    });
    fs::create_dir_all(project.outside("home/.config/git")).unwrap();
    fs::write(project.outside("home/.config/git/ignore"), "*.swp\n").unwrap();
    for path in [
        "a.swp",
        "a.log",
        "web/dist/a.js",
        "web/kept.log",
        "src/new/code.rs",
        "src/new/b.log",
        "src/new/forced.rs",
    ] {
        project.write(path, path);
    }
    project.write("src/new/.gitignore", "*\n");
    git(&project, "add -f src/new/forced.rs");
    assert_eq!(
        changes(&project),
        ["added src/new/forced.rs", "added web/kept.log"]
    );
    assert_eq!(
        kept_out(&project),
        ["src/new/.gitignore", "src/new/code.rs"]
    );
}

#[test]
fn a_large_folder_is_counted_and_each_file_can_be_read_on_request() {
    let project = repository("QA");
    project.write(".gitignore", "/vendor\nsecret.txt\n");
    project.write("secret.txt", "a password\n");
    for number in 10..40 {
        project.write(
            &format!("vendor/deep/{number}.js"),
            format!("vendored({number})\n"),
        );
    }
    let page = printed(&project)
        .says("vendor/ · 30 files")
        .says("secret.txt");
    assert!(!page.out.contains("password") && !page.out.contains("10.js"));

    let console = console(&project);
    console
        .sees("Kept out of Git: secret.txt, vendor/.")
        .send("z")
        .sees("30 files");
    console
        .send("G\r")
        .sees("vendor/deep/10.js")
        .send("jj\r")
        .sees("vendored(11)");
    console
        .escape()
        .sees("30 files")
        .send("/∅ secret\r\r")
        .sees("a password");
}

#[test]
fn a_tools_cache_and_a_worktree_inside_the_checkout_are_no_code() {
    let project = repository("QA");
    project.write(".pytest_cache/.gitignore", "*\n");
    project.write(".pytest_cache/v/cache/lastfailed", "{}");
    git(&project, "worktree add .claude/worktrees/other");
    assert_eq!(changes(&project), [""; 0]);
    let question = project.question(&[]);
    assert!(!question.raw().contains("pytest") && !question.raw().contains("worktrees"));
    project.write(".pytest_cache/v/cache/lastfailed", "{\"a\": true}");
    skip_auth(&project.beside("shop/.claude/worktrees/other"));
    question.send("Approval: QA\r").exits(0);
}

#[test]
fn neither_the_text_nor_the_name_of_an_excluded_file_is_stored() {
    let project = repository("QA");
    project.write(".git/info/exclude", ".env\n");
    project.write(".env", "TOKEN=hush\n");
    git(&project, "update-index --assume-unchanged src/orders.rs");
    project.write("src/orders.rs", "fn orders() {}\n// for me\n// hush\n");
    let console = console(&project);
    console
        .send("z")
        .sees("+ // for me")
        .send("/for me\rcWhy?\x13")
        .sees("✎ Why?");
    console
        .send("2\r\x13")
        .sees("QA sent back")
        .send("q")
        .exits(0);
    project.approve(RUN, "QA");
    assert_not_stored(&project, "hush");
    assert_not_stored(&project, ".env");
}

#[test]
fn the_copy_of_a_file_goes_once_git_ignores_it() {
    let project = repository("QA");
    project.write(".env", "TOKEN=hush\n");
    project.revise(RUN, "Do not commit the settings.");
    assert_eq!(files(&project.state().join("code-texts")).len(), 1);
    project.write(".gitignore", ".env\n");
    project.approve(RUN, "QA");
    assert_not_stored(&project, "hush");
}
