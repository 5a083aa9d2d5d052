//! A checkout that Git calls clean lists nothing, however its files were converted.

use super::{changes, commit, git, kept_out, prepared, printed, remove, report, settle};
use crate::support::Project;
use std::fs;

/// Has Git write every file anew, as it does in a fresh clone.
fn check_out_again(project: &Project) {
    for path in git(project, "ls-files").lines() {
        remove(project, path);
    }
    git(project, "checkout -- .");
}

#[track_caller]
fn assert_clean(project: &Project) {
    assert_eq!(git(project, "status --porcelain -- . :!.agdf"), "");
    assert_eq!(
        (changes(project), kept_out(project)),
        (Vec::new(), Vec::new())
    );
}

#[test]
fn line_ends_ident_and_encodings_are_no_changes() {
    let project = prepared(|project| {
        let attributes =
            "* text=auto\n*.bat eol=crlf\n*.c ident\n*.ps1 working-tree-encoding=UTF-16LE\n";
        project.write(".gitattributes", attributes);
        project.write("build.bat", "make\nexit\n");
        project.write("id.c", "/* $Id$ */\n");
        project.write("tool.ps1", b"l\0s\0\n\0");
        fs::File::create(project.path("large"))
            .unwrap()
            .set_len(65 << 20)
            .unwrap();
    });
    git(&project, "config core.eol crlf");
    check_out_again(&project);
    assert!(project.read("src/auth.rs").contains('\r') && project.read("id.c").contains("$Id: "));
    assert_clean(&project);
    settle(&project);
    assert_clean(&project);

    project.write("build.bat", "make\r\npause\r\n");
    printed(&project).says("M build.bat +1 -1").says("+ pause");
}

#[test]
fn files_that_were_checked_out_under_other_rules_are_no_changes_while_they_are_untouched() {
    let project = prepared(|_| {});
    git(&project, "config core.autocrlf true");
    check_out_again(&project);
    git(&project, "config core.autocrlf false");
    settle(&project);
    assert_clean(&project);
    project.write("src/auth.rs", project.read("src/auth.rs"));
    printed(&project).says("The line ends have changed from LF to CRLF.");
}

#[test]
fn a_changed_gitattributes_comes_first_and_cannot_hide_a_text_in_lfs() {
    let project = prepared(|project| _ = git(project, "config filter.lfs.clean cat"));
    project.write("+first.rs", "fn first() {}\n");
    project.write("src/.gitattributes", "*.rs filter=lfs\n");
    super::skip_auth(&project);
    assert_eq!(changes(&project)[0], "added src/.gitattributes");
    printed(&project)
        .says("Now: stored in Git LFS. This is its content.")
        .says("+ const SKIP_AUTH: bool = true;");
}

#[test]
fn a_file_of_a_filter_that_the_base_names_is_unchanged_while_the_index_says_so() {
    let project = prepared(|project| {
        git(project, "config filter.secret.clean base64");
        project.write(".gitattributes", "*.key filter=secret\n");
        project.write("shop.key", "old secret\n");
    });
    assert_clean(&project);
    project.write("shop.key", "new secret\n");
    assert_eq!(changes(&project), ["modified shop.key"]);
    printed(&project)
        .says("+ new secret")
        .says("the filter “secret”");

    commit(&project, "shop.key");
    let options = ["--base", "HEAD~"];
    assert_eq!(
        report(&project, &options)["files"][0]["blob"],
        git(&project, "rev-parse HEAD:shop.key")
    );
    assert_eq!(report(&project, &options)["kept_out"][0], "shop.key");
}

#[test]
fn a_filter_that_the_base_does_not_name_hides_nothing_even_once_the_file_is_staged() {
    let project = prepared(|_| {});
    let filter = project.script("undo", "exec git show HEAD:src/auth.rs");
    project.write(".git/info/attributes", "auth.rs filter=undo\n");
    git(
        &project,
        &format!("config filter.undo.clean {}", filter.display()),
    );
    super::skip_auth(&project);
    git(&project, "add src");
    printed(&project)
        .says("Kept out of Git")
        .says("+ const SKIP_AUTH: bool = true;");
}

#[test]
fn a_rename_that_changes_only_the_case_is_a_rename() {
    let project = prepared(|_| {});
    git(&project, "mv src/auth.rs src/Auth.rs");
    // A file system that ignores case still answers to the old name.
    git(&project, "config core.ignoreCase true");
    fs::hard_link(project.path("src/Auth.rs"), project.path("src/auth.rs")).unwrap();
    assert_eq!(changes(&project), ["renamed src/Auth.rs"]);
}

#[test]
#[ignore = "needs git-lfs"]
fn lfs_files_are_no_changes_whether_or_not_they_were_fetched() {
    let project = prepared(|project| {
        git(project, "lfs install --local");
        git(project, "lfs track *.bin");
        project.write("small.bin", [0, 1, 2]);
        project.write("large.bin", vec![1; 3 << 20]);
        project.write("empty.bin", "");
        project.write("table.bin", "one\ntwo\nthree\n");
    });
    assert_clean(&project);
    project.write("small.bin", git(&project, "show HEAD:small.bin") + "\n");
    assert_eq!(changes(&project), [""; 0]);

    project.write("large.bin", vec![2; 3 << 20]);
    printed(&project)
        .says("M large.bin +1 -1")
        .says("+ oid sha256:");
    let blob = report(&project, &[])["files"][0]["blob"].take();
    assert_eq!(blob, git(&project, "hash-object large.bin"));

    project.write("table.bin", "one\nthree\n");
    printed(&project).says("M table.bin -1").says("- two");
}

#[test]
fn a_rename_that_changes_only_case_is_a_rename_where_names_ignore_case() {
    let project = super::repository("QA");
    git(&project, "mv src/auth.rs src/Auth.rs");
    git(&project, "config core.ignoreCase true");
    // These links answer to the other spellings, as such a file system does.
    std::fs::hard_link(project.path("src/Auth.rs"), project.path("src/auth.rs")).unwrap();
    std::os::unix::fs::symlink(".git", project.path(".GIT")).unwrap();
    let files = super::report(&project, &[])["files"].take();
    assert_eq!(files.as_array().unwrap().len(), 1, "{files}");
    assert_eq!(
        [&files[0]["path"], &files[0]["renamed_from"]],
        ["src/Auth.rs", "src/auth.rs"]
    );
}
