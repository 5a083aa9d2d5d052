//! One console for several checkouts.

use super::{inbox, repository, worktree};
use crate::{
    code::{commit, git},
    hook::{Host, reply},
    support::{Project, RUN, assert_says},
};

const AT_SD: &str = "Run `export` needs Approval: SD";

#[test]
fn one_console_decides_for_two_agents_and_each_hears_only_its_own() {
    let main = repository("SD");
    let [one, two, three] = ["one", "two", "three"].map(|branch| worktree(&main, branch));
    let blog = main.beside("blog");
    for (path, bytes) in main.bytes() {
        blog.write(&format!(".agdf/{path}"), bytes);
    }
    git(&blog, "init -b trunk");
    commit(&blog, ".");
    assert_eq!(Host::new(&blog, "b").prompt("Hello"), "");
    let untouched = main.bytes();

    let console = inbox(&main, &["--all"]);
    console
        .sees("2 waiting for you")
        .sees("shop · main")
        .sees("blog · trunk");
    let first = Host::new(&one, "first").stop(AT_SD);
    console.sees("shop · one agent waits").loses("shop · main");
    let second = Host::new(&two, "second").stop(AT_SD);
    console
        .sees("shop · two agent waits")
        .sees("3 waiting for you");

    console
        .send("/one\r")
        .sees("4 Cancel")
        .sees("gatecard · shop · one");
    console
        .confirmation()
        .sees("It is written only in shop · one")
        .send("SD\r");
    console.sees("The waiting agent has been told");
    assert_says(&reply(first), "gate SD: approved");

    console
        .sees("next gate")
        .send(".")
        .sees("gatecard · shop · two")
        .sees("4 Cancel");
    console
        .send("2\rDelete them sooner.\x13")
        .sees("The waiting agent has been told");
    let heard = reply(second);
    assert_says(&heard, "Delete them sooner.");
    assert!(!heard.contains("gate SD: approved"), "{heard}");

    assert_ne!(one.bytes(), untouched);
    for other in [&main, &two, &three, &blog] {
        assert_eq!(other.bytes(), untouched);
    }
    for bystander in [&main, &three, &blog] {
        assert_eq!(Host::new(bystander, "third").prompt("Any news?"), "");
    }
    assert!(!Host::new(&one, "first").prompt("Go on").contains("sooner"));
}

#[test]
fn worktrees_come_and_go_and_leave_their_notes() {
    let main = repository("SD");
    let console = inbox(&main, &[]);
    assert!(!console.shows("shop · main"));

    let feature = worktree(&main, "feature");
    feature.add_run("search", "UR");
    console
        .sees("Orders for search shop · feature")
        .sees("shop · main");
    feature.revise(RUN, "Shorter.");
    console.sees("Sent back");
    git(&feature, "switch -c renamed");
    console.sees("shop · renamed");

    git(&main, "worktree remove --force ../feature");
    console
        .loses("Orders for search")
        .loses("shop · main")
        .sees("1 note");
    worktree(&main, "again").add_run("again", "UR");
    console
        .sees("Orders for again")
        .send("/for again\r")
        .sees("4 Cancel");
    git(&main, "worktree move ../again ../moved");
    console
        .sees("has been removed or moved")
        .sees("Orders for again shop · again");
}

#[test]
fn the_run_option_finds_a_run_in_another_worktree() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.add_run("search", "UR");
    feature.add_run("cart", "UR");
    main.card(&["--run", "search"])
        .approve("UR")
        .sees("Recorded");
    let plain = main.terminal(&["--plain", "--run", "cart"]);
    plain
        .prompted(1)
        .printed("It is written only in shop · feature")
        .send("Approval: UR\r")
        .exits(0);
    for id in ["search", "cart"] {
        assert_eq!(feature.status(id)["ready"], false);
    }
    main.gatecard(&["ask", "--run", "cart"]).exits(3);
}

#[test]
fn no_program_of_one_checkout_is_started_for_another() {
    let main = repository("QA");
    worktree(&main, "feature").add_run("search", "QA");
    let trap = main.script(
        "shop/tools/git",
        &format!(": > {}", main.outside("sprung").display()),
    );
    let path = std::env::join_paths([trap.parent().unwrap(), &main.outside("bin")]).unwrap();
    let main = main.with("PATH", path);
    main.card(&["--run", "search"])
        .resize(120, 44)
        .sees("z code");
    assert!(!main.outside("sprung").exists());
}

#[test]
fn a_wide_inbox_has_a_preview_marks_and_one_title_a_run() {
    let project = Project::at("SD");
    project.replace(
        &Project::document(RUN, "SD"),
        "Orders for export",
        "Another heading",
    );
    for id in ["search", "cart"] {
        project.add_run(id, "UR");
    }
    project.replace(&Project::document("search", "UR"), "One row", "One hit");
    project
        .question(&["--run", "cart"])
        .send("decline\r")
        .prompted(2)
        .send("\r")
        .exits(11);
    project
        .card(&["ask", "--run", RUN])
        .send("CA draft")
        .sees("A draft")
        .send("\x03")
        .ends();

    let console = inbox(&project, &[]);
    console
        .sees("Declined (1)")
        .sees("Orders for export 1 unsent");
    assert!(!console.shows("Another heading"));
    console
        .resize(200, 50)
        .send("/export")
        .sees("Another heading")
        .escape();
    console
        .send("/search")
        .sees("One hit for each order")
        .escape()
        .sees("Declined");
    console
        .send("jj")
        .sees("cart · ")
        .send("k")
        .loses("cart · ");
}

#[test]
fn approvals_made_elsewhere_take_one_line_a_run() {
    let project = Project::at("TP");
    project.add_run("search", "PRD");
    let log = project.gatecard(&["log"]).exits(0).out;
    assert!(
        log.ends_with("some other way\n  export · UR, PRD, SD\n  search · UR\n"),
        "{log}"
    );
}
