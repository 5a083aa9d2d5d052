//! `verify --since` on a pull request, in a fresh clone without state or key.

use super::{PLAIN, add_key, report, sign_again, signing, verdicts};
use crate::{
    code::{commit, git, give_git},
    support::{Project, RUN},
};
use serde_json::json;

pub const SINCE: &[&str] = &["--since", "origin/main", "--require-code"];

/// `main` has the run at QA with its earlier approvals unsigned. The branch has the code, and QA and UAT signed.
pub fn honest() -> Project {
    let project = signing(Project::new());
    give_git(&project);
    git(&project, "init -b main");
    for file in ["auth", "orders", "old"] {
        project.write(&format!("src/{file}.rs"), format!("fn {file}() {{\n}}\n"));
    }
    commit(&project, ".");
    project.add_run(RUN, "QA");
    commit(&project, ".");
    // The run's work starts from here.
    project.add_run(RUN, "TP");
    project.question(&[]).send("cancel\r").exits(12);
    project.add_run(RUN, "QA");
    git(&project, "switch -c feature");
    project.write("src/orders.rs", "fn orders() {\n    export();\n}\n");
    project.write("src/export.rs", "fn export() {\n}\n");
    git(&project, "rm src/old.rs");
    project.approve(RUN, "QA");
    project.approve(RUN, "UAT");
    project
}

pub fn clone_of(project: &Project, options: &str) -> Project {
    let _ = std::fs::remove_dir_all(project.beside("clone").root);
    commit(project, ".");
    git(project, &format!("clone {options} . ../clone"));
    let mut clone = project
        .beside("clone")
        .with("GATECARD_STATE_DIR", "/nonexistent/state");
    clone.env.remove("GATECARD_SIGNING_KEY");
    clone
}

#[test]
fn an_honest_one_passes_also_with_crlf() {
    for options in ["-q", "-c core.autocrlf=true"] {
        let clone = clone_of(&honest(), options);
        assert_eq!(clone.read("src/export.rs").contains('\r'), options != "-q");
        assert_eq!(verdicts(&clone, SINCE), ["QA signed", "UAT signed"]);
        clone
            .gatecard(&[&["verify"], SINCE].concat())
            .exits(0)
            .says("All 2 approvals are signed");
        assert_eq!(verdicts(&clone, &[])[0], "UR unsigned");
    }
}

#[test]
fn a_hand_written_approval_is_unsigned() {
    let project = honest();
    project.add_run("search", "UR");
    project.replace(
        &Project::run_file("search"),
        "| UR | missing |",
        "| UR | approved |",
    );
    assert_eq!(
        verdicts(&clone_of(&project, "-q"), SINCE),
        ["UR unsigned", "QA signed", "UAT signed"]
    );
}

#[test]
fn an_edited_document_is_named_and_brings_older_approvals_into_the_check() {
    let project = honest();
    let plan = Project::document(RUN, "TP");
    project.replace(&plan, "for ever", "for a day");
    let clone = clone_of(&project, "-q");
    assert_eq!(
        verdicts(&clone, SINCE),
        [
            "TP unsigned",
            "QA documents_changed",
            "UAT documents_changed"
        ]
    );
    assert_eq!(
        report(&clone, SINCE)["approvals"][2]["files"],
        json!([plan])
    );
}

#[test]
fn code_that_changes_after_uat_is_named_until_it_is_signed_again() {
    let changes: [(&str, super::Deed); 4] = [
        ("src/export.rs", |it| {
            it.write("src/export.rs", "fn leak() {}\n")
        }),
        ("src/orders.rs", |it| {
            _ = git(it, "checkout main -- src/orders.rs")
        }),
        ("src/old.rs", |it| {
            _ = git(it, "checkout main -- src/old.rs")
        }),
        ("src/export.rs", |it| {
            let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            std::fs::set_permissions(it.path("src/export.rs"), executable).unwrap();
        }),
    ];
    for (path, change) in changes {
        let project = honest();
        change(&project);
        let clone = clone_of(&project, "-q");
        assert_eq!(
            verdicts(&clone, SINCE),
            ["UAT code_changed", "QA signed"],
            "{path}"
        );
        assert_eq!(
            report(&clone, SINCE)["approvals"][0]["files"],
            json!([path])
        );
        sign_again(&project, "UAT");
        assert_eq!(
            report(&project, &["--since", "main", "--require-code"])["valid"],
            true
        );
    }
}

#[test]
fn code_without_a_receipt_is_listed_and_fails_only_on_request() {
    let project = honest();
    project.write("src/auth.rs", "fn skip() {}\n");
    let clone = clone_of(&project, "-q");
    let lenient = report(&clone, &SINCE[..2]);
    assert_eq!(
        (&lenient["valid"], &lenient["uncovered_code"]),
        (&json!(true), &json!(["src/auth.rs"]))
    );
    clone
        .gatecard(&[&["verify"], SINCE].concat())
        .exits(1)
        .says("src/auth.rs");
}

#[test]
fn a_change_cannot_admit_its_own_key() {
    let project = honest();
    let key = add_key(&project, "newcomer", PLAIN);
    let project = project.with("GATECARD_SIGNING_KEY", key);
    project.add_run("search", "UR");
    project.approve("search", "UR");
    let clone = clone_of(&project, "-q");
    assert_eq!(
        verdicts(&clone, SINCE),
        ["UR unknown_signer", "QA signed", "UAT signed"]
    );
    assert_eq!(report(&clone, SINCE)["changes_signers"], true);
    let trusting = [SINCE, &["--signers", super::SIGNERS]].concat();
    assert_eq!(report(&clone, &trusting)["valid"], true);
}

#[test]
fn git_is_read_without_starting_what_the_repository_names() {
    let clone = clone_of(&honest(), "-q");
    let trap = clone.script(
        "trap",
        &format!(": > {}", clone.outside("sprung").display()),
    );
    for key in [
        "core.fsmonitor",
        "filter.x.clean",
        "diff.external",
        "core.pager",
    ] {
        git(&clone, &format!("config {key} {}", trap.display()));
    }
    clone.write(".git/info/attributes", "* filter=x\n");
    assert_eq!(report(&clone, SINCE)["valid"], true);
    assert!(!clone.outside("sprung").exists());
    clone
        .gatecard(&["verify", "--since=--output=x"])
        .exits(1)
        .says("--output=x");
}
