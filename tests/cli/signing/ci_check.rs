//! The CI check passes honest branches in ordinary repositories, and no others.

use super::{
    Deed, SIGNERS,
    pull_request::{SINCE, clone_of, honest},
    receipts, report, sign_again, signing, verdicts,
};
use crate::{
    code::{commit, git, give_git},
    support::{Project, RUN, assert_says, files},
};
use serde_json::json;
use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

#[track_caller]
fn assert_passes(project: &Project) {
    clone_of(project, "-q")
        .gatecard(&[&["verify"], SINCE].concat())
        .exits(0);
}

#[track_caller]
fn assert_fails(project: &Project, cause: &str) {
    clone_of(project, "-q")
        .gatecard(&[&["verify"], SINCE].concat())
        .exits(1)
        .says(cause);
}

/// Has a colleague commit a file to `main`, which `project` has not checked out.
pub fn push_to_main(project: &Project, path: &str, content: &str) {
    let colleague = project.beside("colleague");
    let _ = fs::remove_dir_all(&colleague.root);
    git(project, "clone -b main . ../colleague");
    colleague.write(path, content);
    commit(&colleague, path);
    git(project, "fetch ../colleague main:main");
}

fn merge_and_branch_again(project: &Project) {
    commit(project, ".");
    for line in ["switch main", "merge feature", "switch -c next"] {
        git(project, line);
    }
}

#[test]
fn a_receipt_that_the_merge_base_has_covers_nothing_under_any_name() {
    let revivals: [Deed; 3] = [
        |it| {
            it.replace(
                &Project::run_file(RUN),
                "| QA | approved | ",
                "| QA | approved | x",
            )
        },
        |it| {
            for receipt in receipts(it) {
                let copy = receipt.replace(".json", "-copy.json");
                it.write(&copy, it.read(&receipt) + "\r\n");
                it.write(&format!("{copy}.sig"), it.read(&format!("{receipt}.sig")));
            }
        },
        |it| {
            for receipt in receipts(it) {
                it.write(&receipt, format!("\u{feff}{}", it.read(&receipt)));
            }
        },
    ];
    for revive in revivals {
        let project = honest();
        merge_and_branch_again(&project);
        git(&project, "switch main");
        git(&project, "checkout feature~ -- src/orders.rs");
        commit(&project, ".");
        git(&project, "switch -c again");
        git(&project, "checkout feature -- src/orders.rs");
        revive(&project);
        assert_fails(&project, "no receipt covers (1)");
    }
}

#[test]
fn a_rebase_keeps_the_approval_unless_it_touches_a_signed_file_and_then_shows_only_that() {
    let project = honest();
    commit(&project, ".");
    push_to_main(&project, "src/auth.rs", "fn theirs() {}\n");
    git(&project, "rebase main");
    assert_passes(&project);

    push_to_main(&project, "src/orders.rs", "// Licence\nfn orders() {\n}\n");
    git(&project, "rebase main");
    assert_fails(&project, "Code changed since owner signed: src/orders.rs.");
    let question = project.terminal(&["sign", "--plain", "--gate", "UAT"]);
    question.prompted(1);
    assert_says(
        &question.raw(),
        "differs from what was signed, and the rest does not: src/orders.rs.",
    );
    assert_says(&question.raw(), "+ // Licence");
    assert!(!question.raw().contains("export.rs") && !question.raw().contains("auth.rs"));
    question.send("Approval: UAT\r").exits(0);
    assert_passes(&project);

    let console = project.card(&["sign", "--gate", "UAT"]);
    console
        .resize(120, 44)
        .sees("The code is as it was signed.")
        .send("z")
        .sees("▸ A src/export.rs +2 · as signed");
}

#[test]
fn a_merge_that_drops_a_line_of_main_from_a_signed_file_fails() {
    let project = honest();
    commit(&project, ".");
    push_to_main(
        &project,
        "src/orders.rs",
        "fn orders() {\n    check();\n}\n",
    );
    git(&project, "merge -X ours --no-edit main");
    assert!(!project.read("src/orders.rs").contains("check"));
    assert_fails(
        &project,
        "another version than the one that the signer started from",
    );
}

#[test]
fn a_signed_document_that_is_deleted_fails_with_or_without_its_run() {
    let deletions: [Deed; 2] = [
        |it| {
            let plan = Project::document(RUN, "TP");
            it.replace(
                &Project::run_file(RUN),
                &format!("| TP | `{plan}` | approved | checked |\n"),
                "",
            );
            fs::remove_file(it.path(&plan)).unwrap();
        },
        |it| {
            for folder in [
                ".agdf/control/runs",
                ".agdf/control/artefacts",
                ".gatecard/approvals",
            ] {
                fs::remove_dir_all(it.path(folder).join(RUN)).unwrap();
            }
        },
    ];
    for delete in deletions {
        let project = honest();
        merge_and_branch_again(&project);
        assert_passes(&project);
        delete(&project);
        assert_fails(&project, "TP.md");
    }
}

#[test]
fn a_gate_of_a_structured_run_cannot_be_marked_as_not_applicable() {
    let project = honest();
    git(&project, "add -A");
    git(&project, "reset --hard");
    for gate in ["QA", "UAT"] {
        project.replace(
            &Project::run_file(RUN),
            &format!("| {gate} | missing"),
            &format!("| {gate} | not_applicable"),
        );
    }
    assert_fails(&project, "newly marked as not applicable");
    assert_eq!(
        verdicts(&project, &["--since", "main"]),
        ["QA unsigned", "UAT unsigned"]
    );
}

#[test]
fn other_line_ends_are_other_code() {
    let project = honest();
    project.write(
        "src/export.rs",
        project.read("src/export.rs").replace('\n', "\r\n"),
    );
    assert_fails(&project, "Code changed since owner signed: src/export.rs.");
}

#[test]
fn a_receipt_has_each_version_as_git_has_it_and_nothing_of_a_private_file() {
    let project = honest();
    project.write(".git/info/exclude", ".env\n");
    project.write(".env", "TOKEN=hush\n");
    project.write(".pytest_cache/.gitignore", "*\n");
    for name in [&b"back\\slash.rs"[..], b"caf\xE9.rs", b"caf\\xE9.rs"] {
        fs::write(project.root.join(OsStr::from_bytes(name)), name).unwrap();
    }
    sign_again(&project, "UAT");
    let head = git(&project, "rev-parse HEAD");
    assert_passes(&project);

    let texts = files(&project.path(".gatecard/approvals")).into_values();
    let newest = texts
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .find(|text| text.contains("slash"))
        .unwrap();
    assert!(!newest.contains(".env") && !newest.contains("pytest"));
    let code =
        serde_json::from_str::<serde_json::Value>(&newest).unwrap()["predicate"]["code"].take();
    assert_eq!([&code["base"], &code["head"]], [&head, &head]);
    let orders = code["files"].as_array().unwrap().last().unwrap();
    let blob = |commit| git(&project, &format!("rev-parse {commit}:src/orders.rs"));
    assert_eq!(
        orders["before"],
        json!({"mode": "100644", "digest": {"gitBlob": blob("main")}})
    );
    assert_eq!(orders["digest"]["gitBlob"], blob("HEAD"));

    fs::write(project.root.join(OsStr::from_bytes(b"caf\xE9.rs")), "other").unwrap();
    assert_fails(&project, "signed: caf\\xE9.rs.");
}

#[test]
fn a_later_run_supersedes_an_earlier_one_path_by_path() {
    let project = honest();
    project.write("src/orders.rs", "fn orders() {\n    search();\n}\n");
    fs::rename(project.path("src/export.rs"), project.outside("export.rs")).unwrap();
    project.add_run("search", "QA");
    for gate in ["UR", "PRD", "SD", "TP"] {
        let question = project.terminal(&["sign", "--plain", "--run", "search", "--gate", gate]);
        question
            .prompted(1)
            .send(&format!("Approval: {gate}\r"))
            .exits(0);
    }
    project.approve("search", "QA");
    assert_passes(&project);

    fs::rename(project.outside("export.rs"), project.path("src/export.rs")).unwrap();
    assert_fails(&project, "no receipt covers (1)");
}

#[test]
fn neither_junk_nor_a_run_file_decides_which_receipt_counts() {
    let project = honest();
    let signed_first = project.read("src/export.rs");
    project.write("src/export.rs", "fn mended() {}\n");
    sign_again(&project, "UAT");
    project.write("src/export.rs", signed_first);
    for number in 0..110 {
        project.write(
            &format!(".gatecard/approvals/export/UAT-0000{number}.json"),
            "{}",
        );
    }
    assert_fails(&project, "Code changed since owner signed: src/export.rs.");
    project.replace(
        &Project::run_file(RUN),
        "| UAT | approved",
        "| UAT | missing",
    );
    assert_fails(&project, "Code changed since owner signed: src/export.rs.");
}

#[test]
fn a_receipt_of_an_unknown_version_is_never_passed_over() {
    let project = honest();
    let later = project
        .read(&receipts(&project)[1])
        .replace("approval:v2", "approval:v3");
    project.write(".gatecard/approvals/export/UAT-later.json", later);
    assert_fails(
        &project,
        "UAT-later.json is no receipt that this version of gatecard knows",
    );
    assert_eq!(
        verdicts(&project, &["--since", "main"]),
        ["UAT bad_signature", "QA signed"]
    );
}

#[test]
fn a_base_that_the_clone_lacks_matters_only_where_the_start_differs() {
    let project = honest();
    for (content, is_covered) in [
        ("fn orders() {\n}\n", true),
        ("fn rewritten() {\n}\n", false),
    ] {
        commit(&project, ".");
        let signed = git(&project, "rev-parse HEAD");
        // The history of `main` is replaced by a single commit.
        git(&project, "checkout --orphan rewritten main");
        project.write("src/orders.rs", content);
        commit(&project, ".");
        for line in [
            "branch -M main",
            "checkout -B feature",
            &format!("read-tree -u --reset {signed}"),
        ] {
            git(&project, line);
        }
        let clone = clone_of(&project, "--no-local");
        assert_eq!(report(&clone, SINCE)["valid"], is_covered);
        let cause = if is_covered {
            "are signed"
        } else {
            "which this clone lacks"
        };
        clone.gatecard(&[&["verify"], SINCE].concat()).says(cause);
    }
}

#[test]
fn a_key_has_to_be_valid_when_it_signed_and_for_a_pull_request_now_too() {
    let project = honest();
    let listed = project.read(SIGNERS);
    let verdict = |option: &str, since: &[&str]| {
        fs::write(
            project.outside("signers"),
            listed.replace("namespaces=", &format!("{option},namespaces=")),
        )
        .unwrap();
        let signers = project.outside("signers").display().to_string();
        let verdicts = verdicts(&project, &[&["--signers", &signers], since].concat());
        verdicts
            .into_iter()
            .find(|line| line.starts_with("UAT"))
            .unwrap()
    };
    // The key expires, or begins, between the signature and now.
    std::thread::sleep(std::time::Duration::from_secs(1));
    let between = jiff::Timestamp::now()
        .strftime("\"%Y%m%d%H%M%S\"")
        .to_string();
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(
        verdict(&format!("valid-before={between}"), &[]),
        "UAT signed"
    );
    assert_eq!(
        verdict(&format!("valid-before={between}"), &["--since", "main"]),
        "UAT unknown_signer"
    );
    assert_eq!(
        verdict(&format!("valid-after={between}"), &[]),
        "UAT unknown_signer"
    );
}

#[test]
fn a_file_that_a_filter_will_change_is_signed_only_once_it_is_staged() {
    let project = signing(Project::new());
    give_git(&project);
    git(&project, "init -b main");
    git(&project, "config filter.secret.clean base64");
    project.write(".gitattributes", "*.key filter=secret\n");
    commit(&project, ".");
    project.add_run(RUN, "QA");
    commit(&project, ".");
    git(&project, "switch -c feature");
    project.write("shop.key", "hush\n");
    assert_ne!(
        project
            .question(&[])
            .printed("Stage them")
            .send("Approval: QA\r")
            .ends(),
        Some(0)
    );
    git(&project, "add shop.key");
    project.approve(RUN, "QA");
    assert_passes(&project);
}

#[test]
fn a_merged_receipt_cannot_be_taken_away_to_come_back_as_new() {
    let removals: [Deed; 2] = [
        |it| fs::remove_file(it.root.join(&receipts(it)[0])).unwrap(),
        |it| it.write(&receipts(it)[0], "{}"),
    ];
    for remove in removals {
        let project = honest();
        merge_and_branch_again(&project);
        remove(&project);
        assert_fails(&project, "has been removed or altered");
    }
}

#[test]
fn a_run_with_a_signed_qa_gate_stays_structured_whatever_it_is_called() {
    let project = honest();
    let run_file = Project::run_file(RUN);
    let relabelled = project
        .read(&run_file)
        .replace("| UAT | approved", "| UAT | not_applicable")
        .replace("structured_delivery", "quick_task")
        .replace("structured_slice", "quick_task");
    commit(&project, ".");
    git(&project, "switch main");
    git(&project, &format!("rm -q {run_file}"));
    commit(&project, ".");
    git(&project, "switch feature");
    git(&project, "merge -s ours main");
    project.write(&run_file, relabelled);
    assert_fails(&project, "newly marked as not applicable");
}
