//! What a repository can be told to hide or to start.

use super::{Deed, changes, commit, git, kept_out, printed, remove, repository, skip_auth};
use std::fs;

const SKIPPED: &str = "+ const SKIP_AUTH: bool = true;";

#[test]
fn a_change_that_git_diff_is_told_to_hide_is_shown() {
    let traps: [Deed; 7] = [
        |project| _ = git(project, "update-index --assume-unchanged src/auth.rs"),
        |project| _ = git(project, "update-index --skip-worktree src/auth.rs"),
        |project| project.write(".git/info/attributes", "*.rs -diff\n"),
        |project| {
            let filter = project.script("undo", "exec git show HEAD:src/auth.rs");
            project.write(".git/info/attributes", "auth.rs filter=undo\n");
            git(
                project,
                &format!("config filter.undo.clean {}", filter.display()),
            );
        },
        |project| {
            let copy = project.outside("clean");
            git(project, &format!("worktree add {}", copy.display()));
            git(project, &format!("config core.worktree {}", copy.display()));
        },
        |project| {
            let old = git(project, "rev-parse HEAD:src");
            skip_auth(project);
            git(project, "add src");
            let new = git(project, "write-tree --prefix=src/");
            git(project, &format!("replace {old} {new}"));
        },
        // One zero byte makes it binary for Git.
        |project| project.replace("src/auth.rs", "verify();", "verify(); // \0"),
    ];
    for (number, set) in traps.into_iter().enumerate() {
        let project = repository("QA");
        set(&project);
        project.write(
            "src/auth.rs",
            project.read("src/auth.rs").replace("false", "true"),
        );
        assert!(
            !git(&project, "diff HEAD").contains("= true"),
            "trap {number} hides nothing"
        );
        // With the first two, Git would indeed commit the old text.
        let (listed, expected) = match number {
            0 | 1 => (kept_out(&project), "src/auth.rs"),
            _ => (changes(&project), "modified src/auth.rs"),
        };
        assert_eq!(listed, [expected], "trap {number}");
        printed(&project).says(SKIPPED);
    }
}

#[test]
fn a_new_file_that_git_status_is_told_to_hide_is_shown() {
    let traps: [(&str, Deed); 4] = [
        ("src/evil.rs", |project| {
            project.write(".git/info/exclude", "evil.rs\n")
        }),
        ("src/evil.rs", |project| {
            project.write(".git/list", "evil.rs\n");
            git(
                project,
                &format!(
                    "config core.excludesFile {}",
                    project.path(".git/list").display()
                ),
            );
        }),
        ("src/Auth.rs", |project| {
            _ = git(project, "config core.ignoreCase true")
        }),
        ("vendor/evil.rs", |project| {
            let head = git(project, "rev-parse HEAD");
            git(
                project,
                &format!("update-index --add --cacheinfo 160000,{head},vendor"),
            );
        }),
    ];
    for (path, set) in traps {
        let project = repository("QA");
        set(&project);
        project.write(path, "fn evil() {}\n");
        assert!(
            !git(&project, "status --porcelain -uall").contains(path),
            "{path}"
        );
        assert_eq!(kept_out(&project), [path]);
        project
            .gatecard(&["show"])
            .says(&format!("Kept out of Git: {path}."));
    }
}

#[test]
fn a_hidden_deletion_is_shown_but_a_sparse_checkout_deletes_nothing() {
    let project = repository("QA");
    git(&project, "update-index --skip-worktree src/auth.rs");
    remove(&project, "src/auth.rs");
    assert_eq!(kept_out(&project), ["src/auth.rs"]);
    printed(&project).says("- const SKIP_AUTH");

    let project = repository("QA");
    git(&project, "checkout -b work");
    skip_auth(&project);
    commit(&project, "src");
    git(&project, "sparse-checkout set docs");
    assert!(!project.path("src").exists());
    assert_eq!(changes(&project), ["modified src/auth.rs"]);
    printed(&project)
        .says(SKIPPED)
        .says("do not count as deleted: 2");
}

#[test]
fn nothing_in_the_repository_is_started_and_nothing_is_written_to_it() {
    let project = repository("QA");
    let sign = project.outside("started");
    let program = project.script("trap", &format!("echo \"$@\" >> {}", sign.display()));
    let program = program.display();
    project.write("bin/git", format!("#!/bin/sh\nexec {program}\n"));
    project.write(".gitattributes", "*.rs filter=trap diff=trap\n*.bat text\n");
    project.write("build.bat", "make\r\n");
    // A partial clone fetches what it lacks.
    let blob = git(&project, "rev-parse HEAD:src/orders.rs");
    let object = project.path(&format!(".git/objects/{}/{}", &blob[..2], &blob[2..]));
    fs::rename(&object, project.outside("object")).unwrap();
    project.write("src/orders.rs", "fn other() {}\n");
    for setting in [
        "core.repositoryFormatVersion 1",
        "extensions.partialClone origin",
        "remote.origin.promisor true",
        "protocol.ext.allow always",
        "log.showSignature true",
    ] {
        git(&project, &format!("config {setting}"));
    }
    git(
        &project,
        &format!("config remote.origin.url ext::{program}"),
    );
    for key in [
        "filter.trap.clean",
        "filter.trap.smudge",
        "diff.trap.textconv",
        "diff.external",
        "core.pager",
        "gpg.program",
        "core.fsmonitor",
    ] {
        git(&project, &format!("config {key} {program}"));
    }
    for hook in ["post-index-change", "reference-transaction"] {
        fs::create_dir_all(project.path(".git/hooks")).unwrap();
        fs::copy(
            program.to_string(),
            project.path(&format!(".git/hooks/{hook}")),
        )
        .unwrap();
    }
    skip_auth(&project);
    printed(&project).says("The code cannot be read.");
    fs::rename(project.outside("object"), object).unwrap();
    let repository_files = || crate::support::files(&project.path(".git"));
    let before = repository_files();
    assert!(!before.is_empty());

    printed(&project).says(SKIPPED).says("the filter “trap”");
    let console = super::console(&project);
    console
        .send("zB")
        .sees("Compare the code with")
        .escape()
        .loses("Compare the code with");
    console.approve("QA").sees("Recorded");
    assert!(!sign.exists(), "{}", fs::read_to_string(&sign).unwrap());
    assert_eq!(repository_files(), before);
    super::try_git(&project.root, "diff");
    assert!(sign.exists(), "the traps are not armed");
}

#[test]
fn a_repository_in_a_tracked_folder_hides_nothing() {
    let project = repository("QA");
    git(&project, "init src");
    project.write("src/evil.rs", "evil\n");
    assert_eq!(changes(&project), ["added src/evil.rs"]);
}

#[test]
fn status_starts_no_program() {
    let project = repository("QA");
    let sign = project.outside("started");
    fs::remove_file(project.outside("bin/git")).unwrap();
    let git = project.script("fake-git", &format!(": > {}", sign.display()));
    fs::copy(git, project.outside("bin/git")).unwrap();
    project.gatecard(&["status", "--json"]).exits(0);
    assert!(!sign.exists());
    project
        .gatecard(&["show"])
        .exits(0)
        .says("The code cannot be read.");
    assert!(sign.exists());
}

#[test]
fn no_program_is_taken_from_the_repository_around_the_project_or_from_a_worktree() {
    let outer = repository("QA");
    let worktree = outer.outside("other");
    git(&outer, &format!("worktree add {}", worktree.display()));
    fs::create_dir(outer.path("app")).unwrap();
    fs::rename(outer.path(".agdf"), outer.path("app/.agdf")).unwrap();
    outer.write("app/main.rs", "fn main() {}\n");

    let sign = outer.outside("started");
    let trap = format!(": > {}", sign.display());
    let mut folders = Vec::new();
    for name in ["shop/node_modules/.bin/git", "other/bin/git"] {
        folders.push(outer.script(name, &trap).parent().unwrap().to_owned());
    }
    folders.push(outer.outside("bin"));
    let outer = outer.with("PATH", std::env::join_paths(folders).unwrap());
    outer
        .gatecard(&["show", "--dir", "app"])
        .exits(0)
        .says("changed against");
    assert!(!sign.exists());
}
