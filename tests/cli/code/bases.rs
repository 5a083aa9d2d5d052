//! What the code is compared with.

use super::{changes, commit, console, git, report, repository, skip_auth};
use crate::support::{Project, RUN};

#[track_caller]
fn assert_base(project: &Project, reason: &str, id: &str) {
    let report = report(project, &[]);
    assert_eq!([&report["base_reason"], &report["base"]], [reason, id]);
}

#[test]
fn each_rule_gives_way_to_the_one_before_it() {
    let project = repository("TP");
    let first = git(&project, "rev-parse HEAD");
    assert_base(&project, "head", &first);
    commit(&project, ".agdf");
    let at_plan = commit(&project, "src");
    assert_base(&project, "before_run", &first);

    project.approve(RUN, "TP");
    skip_auth(&project);
    let on_main = commit(&project, ".");
    assert_base(&project, "tp_approval", &at_plan);
    assert_eq!(changes(&project), ["modified src/auth.rs"]);

    git(&project, "checkout -b work");
    commit(&project, ".");
    assert_base(&project, "merge_base", &on_main);
    git(&project, "checkout --detach");
    assert_base(&project, "merge_base", &on_main);
    git(
        &project,
        &format!("update-ref refs/remotes/origin/trunk {at_plan}"),
    );
    git(
        &project,
        "symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk",
    );
    assert_base(&project, "merge_base", &at_plan);

    let named = report(&project, &["--base", "main~3"]);
    assert_eq!([&named["base_reason"], &named["base"]], ["named", &first]);
}

#[test]
fn the_commit_at_the_plans_approval_counts_only_while_it_is_an_ancestor() {
    let project = repository("TP");
    project.approve(RUN, "TP");
    git(&project, "commit --amend -m other");
    assert_base(&project, "head", &git(&project, "rev-parse HEAD"));
}

#[test]
fn a_base_that_is_picked_is_remembered_for_the_run() {
    let project = repository("QA");
    let first = git(&project, "rev-parse HEAD");
    skip_auth(&project);
    commit(&project, "src");
    let console = console(&project);
    console
        .send("z")
        .sees("No code has changed against HEAD")
        .send("B")
        .sees("Compare the code with");
    console
        .send("G\r")
        .sees("which you picked")
        .sees("+ const SKIP_AUTH: bool = true;")
        .sees("Ready for your decision");
    assert_base(&project, "picked", &first);
    console
        .send("B")
        .sees("Compare the code with")
        .send("g\r")
        .sees("No code has changed");
    assert_eq!(report(&project, &[])["base_reason"], "head");
}
