//! Every writer signs, and so does `gatecard sign`.

use super::{SIGNERS, receipts, report, sign_again, signing, verdicts};
use crate::{
    handover::{in_both_generations, with_fault},
    support::{Project, RUN},
    swarms::with_swarm,
};
use std::fs;

#[test]
fn agdfs_command_and_a_swarm_are_signed_in_both_front_ends() {
    for is_plain in [true, false] {
        let [one, other] = in_both_generations("");
        for project in [one, other, with_swarm(Project::new())].map(signing) {
            let status = project.gatecard(&["status", "--json"]).json();
            let gate = status["runs"][0]["current_gate"]
                .as_str()
                .unwrap_or("Swarm");
            if is_plain {
                project
                    .question(&[])
                    .printed("signed as owner")
                    .send(&format!("Approval: {gate}\r"))
                    .exits(0);
            } else {
                project
                    .card(&["ask"])
                    .loses("Asking AGDF")
                    .approve(gate)
                    .exits(0);
            }
            assert_eq!(
                verdicts(&project, &[]).last(),
                Some(&format!("{gate} signed"))
            );
            assert_eq!(receipts(&project).len(), 1);
        }
    }
}

#[test]
fn an_approval_that_agdf_refuses_gets_no_receipt() {
    let project = signing(with_fault("run-approve:refuse"));
    assert_ne!(
        project.question(&[]).send("Approval: PRD\r").ends(),
        Some(0)
    );
    project.gatecard(&["log"]).exits(0);
    assert_eq!(receipts(&project), [""; 0]);
}

#[test]
fn a_receipt_waits_for_a_hand_over_that_was_interrupted() {
    let project = signing(with_fault("run-approve:interrupt"));
    project.question(&[]).send("Approval: PRD\r").exits(1);
    project.gatecard(&["log"]).exits(0);
    assert_eq!(receipts(&project), [""; 0]);
    project.approve(RUN, "PRD");
    assert_eq!(verdicts(&project, &[]), ["UR unsigned", "PRD signed"]);
}

#[test]
fn approvals_from_elsewhere_are_signed_after_the_same_review() {
    let project = signing(Project::at("SD"));
    let before = project.bytes();
    project.gatecard(&["show"]).says("UR, PRD not signed");
    project.gatecard(&["sign"]).exits(13);
    project
        .gatecard(&["sign", "--gate", "SD"])
        .exits(3)
        .says("no approval of SD");
    for (answer, code) in [("yes", 16), ("revise", 12), ("Approval: SD", 16)] {
        project
            .terminal(&["sign", "--plain"])
            .prompted(1)
            .send(&format!("{answer}\r"))
            .exits(code);
    }
    assert_eq!(receipts(&project), [""; 0]);

    let console = project.card(&["sign"]);
    console
        .sees("Do you sign the approval of UR")
        .approve("UR")
        .exits(0)
        .sees("Still to be signed: PRD");
    project
        .card(&["sign"])
        .sees("Do you sign the approval of PRD")
        .approve("PRD")
        .exits(0)
        .is_restored();
    assert_eq!(verdicts(&project, &[]), ["UR signed", "PRD signed"]);
    assert_eq!(project.bytes(), before);
    project
        .gatecard(&["sign"])
        .exits(3)
        .says("No approval lacks");

    project.replace(&Project::document(RUN, "PRD"), "for ever", "for a day");
    project
        .gatecard(&["show"])
        .says("does not hold for PRD. Changed since owner signed");
    sign_again(&project, "PRD");
    assert_eq!(report(&project, &[])["valid"], true);
}

#[test]
fn any_clone_names_the_signer_on_the_card_in_the_history_and_in_the_log() {
    let project = signing(Project::at("UR"));
    project.add_run("search", "UR");
    project.approve(RUN, "UR");
    let mut clone = project
        .beside("shop")
        .with("GATECARD_STATE_DIR", project.outside("other-state"));
    clone.env.remove("GATECARD_SIGNING_KEY");
    clone
        .gatecard(&["show", "--run", RUN])
        .says("UR signed by owner");
    clone.gatecard(&["log"]).says("export · UR signed by owner");
    assert_eq!(
        clone.gatecard(&["log", "--json"]).json()["approvals"][0]["signer"],
        "owner"
    );
    clone
        .terminal(&["--screen", "inbox"])
        .sees("Inbox")
        .send("\t")
        .sees("export · UR signed by owner");
}

#[test]
fn a_list_of_signers_that_vanishes_or_appears_is_noticed() {
    let project = signing(Project::at("UR"));
    project.add_run("search", "UR");
    project.approve(RUN, "UR");
    let list = project.read(SIGNERS);
    let console = project.card(&["--run", "search"]);
    console.confirmation();
    fs::remove_file(project.path(SIGNERS)).unwrap();
    console
        .loses("To approve, type")
        .sees("allowed_signers is gone");

    let question = project.question(&["--run", "search"]);
    project.write(SIGNERS, list);
    question.send("Approval: UR\r").exits(17);
}

#[test]
fn a_project_without_signers_starts_nothing_and_shows_nothing_of_it() {
    let project = Project::at("SD");
    project.script(
        "bin/ssh-keygen",
        &format!(": > {}", project.outside("started").display()),
    );
    let question = project.question(&[]);
    question.send("Approval: SD\r").exits(0);
    for said in [
        question.raw(),
        project.gatecard(&["log"]).out,
        project.gatecard(&["doctor"]).out,
    ] {
        assert!(
            !said.to_lowercase().replace("design", "").contains("sign"),
            "{said}"
        );
    }
    assert!(!project.outside("started").exists() && !project.path(".gatecard").exists());
}

#[test]
fn a_swarm_can_be_signed_again_in_a_clone() {
    let project = signing(with_swarm(Project::new()));
    project.question(&[]).send("Approval: Swarm\r").exits(0);
    let clone = project
        .beside("shop")
        .with("GATECARD_STATE_DIR", project.outside("other-state"));
    clone
        .terminal(&["sign", "--plain", "--gate", "Swarm"])
        .prompted(1)
        .send("Approval: Swarm\r")
        .exits(0);
    assert_eq!(receipts(&project).len(), 2);
}
