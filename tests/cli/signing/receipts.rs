//! A receipt's format, and receipts that do not hold.

use super::{SIGNERS, keygen, receipts, report, signing, verdicts};
use crate::support::{Project, RUN, formats::hash};
use serde_json::{Value, json};
use std::{fs, process::Command};

fn signed() -> (Project, String) {
    let project = signing(Project::at("UR"));
    project.approve(RUN, "UR");
    let receipt = receipts(&project).remove(0);
    (project, receipt)
}

#[test]
fn a_receipt_is_an_in_toto_statement_that_openssh_checks_by_itself() {
    let (project, receipt) = signed();
    let id = project.gatecard(&["log", "--json"]).json()["decisions"][0]["id"].take();
    assert_eq!(
        receipt,
        format!(
            ".gatecard/approvals/export/UR-{}.json",
            id.as_str().unwrap()
        )
    );

    let mut statement: Value = serde_json::from_str(&project.read(&receipt)).unwrap();
    statement["predicate"]["at"]
        .take()
        .as_str()
        .unwrap()
        .parse::<jiff::Timestamp>()
        .unwrap();
    let document = Project::document(RUN, "UR");
    let expected = json!({
        "_type": "https://in-toto.io/Statement/v1",
        "subject": [{"name": document, "digest": {"sha256": hash(project.read(&document)).strip_prefix("sha256:")}}],
        "predicateType": "urn:gatecard:approval:v2",
        "predicate": {"run_id": RUN, "gate": "UR", "revision_id": "0b9d1c1e-52d4-4a53-9c35-7d1f0e6a2b41", "approver": "owner", "at": null},
    });
    assert_eq!(statement, expected);

    let mut by_hand = Command::new("ssh-keygen");
    by_hand.args([
        "-Y",
        "verify",
        "-f",
        SIGNERS,
        "-I",
        "owner",
        "-n",
        "gatecard",
        "-s",
        &format!("{receipt}.sig"),
    ]);
    by_hand
        .current_dir(&project.root)
        .stdin(fs::File::open(project.path(&receipt)).unwrap());
    assert!(by_hand.output().unwrap().status.success());
}

#[test]
fn files_as_people_save_them_still_hold() {
    let (project, receipt) = signed();
    for path in [
        SIGNERS,
        &receipt,
        &format!("{receipt}.sig"),
        &Project::document(RUN, "UR"),
    ] {
        project.write(
            path,
            format!("\u{feff}{}", project.read(path).replace('\n', "\r\n")),
        );
    }
    project.write(&receipt, project.read(&receipt) + " \r\n");
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}

fn sign_for_git(project: &Project, receipt: &str) {
    fs::remove_file(project.path(&format!("{receipt}.sig"))).unwrap();
    keygen(
        project,
        &[
            "-Y",
            "sign",
            "-n",
            "git",
            "-f",
            "owner",
            project.path(receipt).to_str().unwrap(),
        ],
    );
}

#[test]
fn each_fault_has_its_verdict_its_cause_and_its_way_out() {
    type Fault = fn(&Project, &str);
    let faults: [(Fault, &str, &str); 10] = [
        (
            |it, receipt| it.replace(receipt, "0b9d", "0b9e"),
            "bad_signature",
            "was altered",
        ),
        (
            |it, receipt| it.write(receipt, "{"),
            "bad_signature",
            ".json",
        ),
        (
            |it, receipt| it.replace(receipt, "approval:v2", "approval:v3"),
            "bad_signature",
            "this version",
        ),
        (
            |it, receipt| it.write(&format!("{receipt}.sig"), "x"),
            "bad_signature",
            "ssh-keygen says",
        ),
        (
            |it, receipt| fs::remove_file(it.path(&format!("{receipt}.sig"))).unwrap(),
            "bad_signature",
            ".sig",
        ),
        (sign_for_git, "bad_signature", "namespace"),
        (
            |it, _| it.replace(SIGNERS, "owner", "other"),
            "unknown_signer",
            "this key for owner",
        ),
        (
            |it, _| {
                it.replace(
                    SIGNERS,
                    "namespaces=",
                    "valid-before=\"20200101\",namespaces=",
                )
            },
            "unknown_signer",
            "expired",
        ),
        (
            |it, _| it.replace(&Project::document(RUN, "UR"), "ever", "a day"),
            "documents_changed",
            "UR.md",
        ),
        (
            |it, receipt| fs::remove_file(it.path(receipt)).unwrap(),
            "unsigned",
            "Not signed",
        ),
    ];
    for (spoil, verdict, cause) in faults {
        let (project, receipt) = signed();
        spoil(&project, &receipt);
        assert_eq!(
            verdicts(&project, &[]),
            [format!("UR {verdict}")],
            "{cause}"
        );
        project
            .gatecard(&["verify"])
            .exits(1)
            .says(cause)
            .says("gatecard sign --run export --gate UR");
    }
}

#[test]
fn a_receipt_from_another_run_or_gate_is_none_and_failures_come_first() {
    let (project, receipt) = signed();
    project.add_run("search", "SD");
    for copy in ["search/UR-1.json", "search/PRD-1.json"] {
        for ending in ["", ".sig"] {
            project.write(
                &format!(".gatecard/approvals/{copy}{ending}"),
                project.read(&format!("{receipt}{ending}")),
            );
        }
    }
    assert_eq!(
        verdicts(&project, &[]),
        ["UR unsigned", "PRD unsigned", "UR signed"]
    );
    let said = project
        .gatecard(&["verify"])
        .says("belongs to UR in export")
        .out;
    assert_eq!(
        String::from_iter(said.lines().filter_map(|line| line.chars().next())),
        "✗✗✓A"
    );
}

#[test]
fn a_run_that_cannot_be_read_fails_the_check() {
    let (project, _) = signed();
    project.write(&Project::run_file("broken"), "nothing");
    let report = report(&project, &[]);
    assert!(report["valid"] == false && report["problems"][0].as_str().unwrap().contains("broken"));
}

#[test]
fn no_receipt_is_written_through_a_link_and_it_waits_for_the_next_start() {
    let project = signing(Project::at("UR"));
    std::os::unix::fs::symlink(project.path(".agdf"), project.path(".gatecard/approvals")).unwrap();
    let files_before = project.bytes().len();
    project
        .question(&[])
        .send("Approval: UR\r")
        .exits(0)
        .sees("receipt is held back");
    assert_eq!(project.bytes().len(), files_before);
    fs::remove_file(project.path(".gatecard/approvals")).unwrap();
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}

#[test]
fn a_failed_check_warns_and_goes_into_the_journal_and_the_receipt() {
    let project = signing(crate::checks::checked("exit 3", ""));
    project.gatecard(&["check"]).exits(1);
    let question = project.question(&[]);
    question
        .printed("Warning: The check “tests” has failed")
        .printed("Checks: tests failed");
    question.send("Approval: QA\r").exits(0);
    let failed = serde_json::json!([{"name": "tests", "state": "failed"}]);
    let receipt: serde_json::Value =
        serde_json::from_str(&project.read(&receipts(&project)[0])).unwrap();
    assert_eq!(receipt["predicate"]["checks"], failed);
    assert_eq!(
        project.gatecard(&["log", "--json"]).json()["decisions"][0]["checks"],
        failed
    );
    project.gatecard(&["log"]).says("Checks: tests failed");
}
