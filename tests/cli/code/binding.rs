//! An answer is bound to the working tree's bytes.

use super::{Deed, commit, console, git, report, repository, skip_auth};
use crate::{
    hook::{Host, reply},
    support::{Project, RUN, assert_says},
};
use serde_json::json;
use std::fs;

#[test]
fn a_change_on_disk_closes_the_confirmation_and_has_to_be_taken_up() {
    let project = repository("QA");
    project.write("src/new.rs", "fn new() {}\n");
    let console = console(&project);
    console
        .send("i")
        .sees("It covers QA.md as shown")
        .sees("RUN_STATE.md");
    console
        .sees("It is bound to one code file, changed against HEAD")
        .escape();
    console .confirmation() .sees("The code has not been on screen as it is now. This records “Approval: QA” for export and one code file, as shown.").send("QA");
    skip_auth(&project);
    console
        .sees("auth.rs changed while this card was open")
        .loses("To approve, type");
    console
        .send("d")
        .sees("+ const SKIP_AUTH: bool = true;")
        .escape();
    // A folder that is new gets a watch too.
    fs::create_dir_all(project.path("deep/er")).unwrap();
    console.sees("Ready for your decision");
    project.write("deep/er/late.rs", "fn late() {}\n");
    console
        .sees("late.rs changed while")
        .take_up()
        .approve("QA")
        .sees("Recorded");
    let log = project.gatecard(&["log", "--json"]).json();
    assert_eq!(
        log["decisions"][0]["code"]["digest"],
        report(&project, &[])["digest"]
    );
}

#[test]
fn a_change_that_sends_no_event_is_stale_at_the_write() {
    let project = repository("QA");
    let other_name = project.outside("other-name");
    fs::hard_link(project.path("src/auth.rs"), &other_name).unwrap();
    let console = project.card(&["ask"]);
    console.sees("z code").confirmation().send("QA");
    let run_file = project.read(&Project::run_file(RUN));
    // The size and the date stay.
    let modified = fs::metadata(&other_name).unwrap().modified().unwrap();
    fs::write(&other_name, super::AUTH.replace("false", "true ")).unwrap();
    fs::File::options()
        .write(true)
        .open(&other_name)
        .unwrap()
        .set_modified(modified)
        .unwrap();
    console.send("\r").exits(17).printed("src/auth.rs");
    assert_eq!(project.read(&Project::run_file(RUN)), run_file);
}

#[test]
fn in_plain_text_any_change_is_stale_and_a_commit_of_the_same_content_is_none() {
    let steps: [(Deed, u32); 5] = [
        (|project| project.write("src/evil.rs", ""), 17),
        (|project| super::remove(project, "src/orders.rs"), 17),
        (
            |project| fs::remove_dir_all(project.path(".git")).unwrap(),
            17,
        ),
        (|project| _ = git(project, "add -A"), 0),
        (|project| _ = commit(project, "."), 0),
    ];
    for (step, code) in steps {
        let project = repository("QA");
        skip_auth(&project);
        let question = project.question(&[]);
        question
            .printed("gatecard show --screen code --run export")
            .printed("M src/auth.rs +1 -1");
        let run_file = project.read(&Project::run_file(RUN));
        step(&project);
        question.send("Approval: QA\r").exits(code);
        assert_eq!(
            project.read(&Project::run_file(RUN)) == run_file,
            code == 17
        );
    }
}

#[test]
fn uat_names_what_has_changed_since_qa_and_shows_just_that() {
    let project = repository("QA");
    project.write("src/orders.rs", "fn orders() { approved(); }\n");
    project.write("src/new.rs", "fn new() {}\n");
    project.approve(RUN, "QA");
    commit(&project, "src");
    assert_eq!(report(&project, &[])["changed_since_approval"], json!([]));
    project.write("src/orders.rs", "fn orders() { later(); }\n");
    skip_auth(&project);
    commit(&project, "src");
    assert_eq!(
        report(&project, &[])["changed_since_approval"],
        json!(["src/auth.rs", "src/orders.rs"])
    );
    let console = console(&project);
    console
        .sees("Code has changed since QA was approved:")
        .send("d")
        .sees("- fn orders() { approved(); }")
        .sees("+ fn orders() { later(); }")
        .sees("+ const SKIP_AUTH");
    assert!(!console.shows("new.rs"));
}

#[test]
fn a_note_on_a_removed_line_reaches_the_agent_and_the_revision_is_named() {
    let project = repository("QA");
    project.replace("src/auth.rs", "    verify();\n", "");
    let console = console(&project);
    console
        .send("z")
        .sees("- verify();")
        .send("/verify\rcWhy is this gone?\x13")
        .sees("- verify(); ✎ Why is this gone?");
    console.send("2\r\x13").sees("QA sent back");
    let message = project.gatecard(&["wait"]).exits(10).out;
    assert_says(
        &message,
        "N1 · src/auth.rs, line 4 of the earlier version (removed): > verify(); | Why is this gone?",
    );
    project.write("src/auth.rs", super::AUTH);
    console.sees("src/auth.rs, line 4 · open, delivered · passage changed");
    project
        .gatecard(&["show"])
        .says("Code has changed since your last decision: src/auth.rs");
}

#[test]
fn a_revise_that_is_answered_only_in_code_is_a_new_version() {
    let project = repository("QA");
    project.replace("src/auth.rs", "    verify();\n", "");
    let console = console(&project);
    console.send("2\rVerify again.\x13").sees("QA sent back");
    let host = Host::new(&project, "one");
    assert_says(&host.prompt("Go on with export"), "Verify again.");
    project.write("src/auth.rs", format!("{}// Verified.\n", super::AUTH));
    let hook = host.stop("N1: Done, in export.");
    console.sees("This is round 2");
    assert!(!console.shows("only replied"));
    crate::support::until(
        || project.status(RUN)["turn"] == "person",
        || "the turn stayed the agent's".into(),
    );
    console
        .sees("r reload")
        .send("r")
        .loses("r reload")
        .send("2\rOnce more.\x13");
    console.sees("QA sent back");
    assert_says(&reply(hook), "Once more.");
}

#[test]
fn without_code_the_card_says_so_and_the_gate_can_be_decided() {
    let project = repository("QA");
    let question = project.question(&["--no-code"]);
    skip_auth(&project);
    question
        .printed("Your decision does not cover the code, and none is shown. That is because of --no-code")
        .send("Approval: QA\r")
        .exits(0);
    project
        .gatecard(&["show"])
        .says("QA was not approved here with its code");
}

#[test]
fn a_swarm_is_bound_too_and_what_no_worker_reported_is_marked() {
    let project = crate::support::Project::bare();
    super::give_git(&project);
    let demo = project.outside("demo");
    project
        .gatecard(&["demo", "--keep", demo.to_str().unwrap()])
        .exits(0);
    let at = |id| ["--dir", demo.to_str().unwrap(), "--run", id];
    project
        .gatecard(&[&["show"], &at("free-shipping")[..]].concat())
        .says("Changed, though no document of the run mentions it: src/payment.rs.");
    let question = project.question(&at("swarm:invoice-mails"));
    question.printed("reported by no worker: src/checkout.rs");
    fs::write(demo.join("src/late.rs"), "").unwrap();
    question.send("Approval: Swarm\r").exits(17);
}

#[test]
fn a_version_in_a_commit_or_the_index_is_shown_beside_the_one_on_the_disk() {
    let project = repository("QA");
    git(&project, "checkout -b work");
    project.write("src/orders.rs", "fn committed() {}\n");
    skip_auth(&project);
    commit(&project, "src");
    project.write("src/orders.rs", "fn staged() {}\n");
    git(&project, "add src");
    project.write("src/orders.rs", "fn on_disk() {}\n");
    project.write("src/auth.rs", super::AUTH);
    assert_eq!(super::changes(&project), ["modified src/orders.rs"]);
    let page = super::printed(&project).out;
    let (snapshot, rest) = page
        .split_once("Other versions in the last commit")
        .unwrap();
    let (committed, staged) = rest.split_once("Other versions in the index").unwrap();
    assert_says(snapshot, "+ fn on_disk");
    assert_says(committed, "+ fn committed");
    assert_says(committed, "+ const SKIP_AUTH: bool = true");
    assert_says(staged, "+ fn staged");
    project
        .gatecard(&["show"])
        .says("could be pushed: src/auth.rs, src/orders.rs.");

    let question = project.question(&[]);
    commit(&project, "src");
    question.send("Approval: QA\r").exits(0);
}

#[test]
fn a_new_version_in_a_commit_or_the_index_is_stale() {
    for line in ["add src", "commit -a -m hidden"] {
        let project = repository("QA");
        let question = project.question(&[]);
        skip_auth(&project);
        git(&project, line);
        project.write("src/auth.rs", super::AUTH);
        question
            .send("Approval: QA\r")
            .exits(17)
            .printed("src/auth.rs");
    }
}

#[test]
fn kept_digests_spare_a_second_look_the_hashing_and_play_no_part_in_the_approval() {
    let project = repository("QA");
    let unchanged = git(&project, "rev-parse HEAD:src/auth.rs");
    skip_auth(&project);
    let changed = git(&project, "hash-object src/auth.rs");
    // The digest of a file is kept only once the file is two seconds old.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    let console = console(&project);
    let digests = project.state().join("code-digests/v1");
    crate::support::until(|| digests.exists(), || "no digests were kept".to_owned());
    console.send("q").exits(0);

    let kept = fs::read_to_string(&digests).unwrap();
    fs::write(&digests, kept.replace(&changed, &unchanged)).unwrap();
    let question = project.question(&[]);
    question
        .printed("No code has changed")
        .send("Approval: QA\r")
        .exits(17);
    assert_eq!(super::changes(&project), ["modified src/auth.rs"]);
}
