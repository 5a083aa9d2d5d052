//! What the code is compared with.

use super::{
    Deed, before_the_run, changes, commit, console, git, report, repository, skip_auth, try_git,
};
use crate::{
    hook::Host,
    support::{Dice, Project, RUN},
};

#[track_caller]
fn assert_base(project: &Project, reason: &str, id: &str) {
    let report = report(project, &[]);
    assert_eq!([&report["base_reason"], &report["base"]], [reason, id]);
}

/// Another clone of a bare `origin`, to which both push.
struct Colleague(Project);

impl Colleague {
    fn of(project: &Project) -> Colleague {
        git(project, "clone --bare . ../origin.git");
        git(project, "remote add origin ../origin.git");
        git(project, "fetch origin");
        git(project, "clone ../origin.git ../colleague");
        Colleague(project.beside("colleague"))
    }

    /// Pushes a new file to `main`, and returns the commit.
    fn push(&self, path: &str) -> String {
        git(&self.0, "pull --ff-only origin main");
        self.0.write(path, path);
        let id = commit(&self.0, ".");
        git(&self.0, "push origin main");
        id
    }
}

#[test]
fn without_a_record_the_start_is_the_last_commit_before_the_run() {
    let project = repository("QA");
    let before = git(&project, "rev-parse HEAD");
    assert_base(&project, "head", &before);
    skip_auth(&project);
    commit(&project, "src");
    assert_base(&project, "before_run", &before);
    let with_run = commit(&project, ".agdf");
    assert_base(&project, "before_run", &before);

    // In a clone the run's folder is new, and only its first commit tells.
    git(&project, "clone . ../clone");
    assert_base(
        &project.beside("clone"),
        "before_run",
        &git(&project, &format!("rev-parse {with_run}^")),
    );
}

#[test]
fn the_start_is_head_as_the_console_or_the_hook_last_saw_it_before_tp_was_approved() {
    let witnesses: [Deed; 4] = [
        |project| project.approve(RUN, "TP"),
        |project| _ = project.question(&[]).send("cancel\r").exits(12),
        |project| {
            _ = Host::new(project, "one")
                .stop("The run export waits for you.")
                .wait_with_output()
        },
        |project| {
            let _console = project.card(&[]);
            let is_noted = || {
                project.outside("state").exists()
                    && project.state().join("code/export.json").exists()
            };
            crate::support::until(is_noted, || "no start was noted".to_owned());
        },
    ];
    for see in witnesses {
        let project = repository("TP");
        project.write("unrelated.rs", "fn earlier() {}\n");
        let start = commit(&project, ".");
        see(&project);
        project.add_run(RUN, "QA");
        skip_auth(&project);
        commit(&project, ".");
        assert_base(&project, "tp_approval", &start);

        // A revise at UAT takes TP back, and the work stays the run's.
        project.question(&[]).send("cancel\r").exits(12);
        project.add_run(RUN, "TP");
        project.approve(RUN, "TP");
        assert_base(&project, "tp_approval", &start);
    }
}

#[test]
fn work_that_a_default_branch_has_got_is_still_shown() {
    let moves: [&[&str]; 4] = [
        &["commit -am work", "checkout -b pr"],
        &["checkout -b pr", "commit -am work", "branch -f main HEAD"],
        &[
            "checkout -b pr",
            "commit -am work",
            "update-ref refs/remotes/fork/develop HEAD",
        ],
        &[
            "commit -am work",
            "reflog expire --expire=now --all",
            "checkout -b pr",
        ],
    ];
    for lines in moves {
        let project = repository("QA");
        skip_auth(&project);
        for line in lines {
            git(&project, line);
        }
        assert_eq!(changes(&project), ["modified src/auth.rs"], "{lines:?}");
    }
}

#[test]
fn other_peoples_commits_on_a_default_branch_are_behind_the_base_which_follows_a_rebase() {
    let project = repository("QA");
    let colleague = Colleague::of(&project);
    let theirs = colleague.push("theirs.rs");
    git(&project, "fetch origin");
    git(&project, "checkout -b work origin/main");
    skip_auth(&project);
    commit(&project, "src");
    assert_base(&project, "merge_base", &theirs);
    assert_eq!(changes(&project), ["modified src/auth.rs"]);

    let console = console(&project);
    let later = colleague.push("later.rs");
    git(&project, "pull --rebase origin main");
    console.sees(&format!(
        "One code file has changed against {}, the merge base with origin/main",
        &later[..8]
    ));
    git(&project, "branch -f main HEAD");
    assert_base(&project, "before_own_work", &later);
}

#[test]
fn an_early_base_does_not_hide_that_a_colleagues_work_is_taken_back() {
    let project = repository("QA");
    let colleague = Colleague::of(&project);
    colleague.push("guard.rs");
    git(&project, "pull --ff-only origin main");
    git(&project, "rm guard.rs");
    git(&project, "commit -m tidy");
    assert_eq!(changes(&project), [""; 0]);
    super::printed(&project)
        .says("Taken back")
        .says("- guard.rs");
    project
        .gatecard(&["show"])
        .says("that a default branch has: guard.rs.");
}

#[test]
fn a_named_base_is_the_fork_point_and_says_what_it_leaves_out() {
    let project = repository("QA");
    let fork = git(&project, "rev-parse HEAD");
    git(&project, "checkout -b release");
    project.write("theirs.rs", "fn theirs() {}\n");
    commit(&project, "theirs.rs");
    git(&project, "checkout -b work main");
    skip_auth(&project);
    commit(&project, "src");
    let named = report(&project, &["--base", "release"]);
    assert_eq!([&named["base_reason"], &named["base"]], ["named", &fork]);
    assert!(
        !project
            .gatecard(&["show", "--base", "release"])
            .out
            .contains("leaves out")
    );

    let console = project.card(&["--base", "HEAD"]);
    let warning = "This base leaves out changes to one file.";
    console
        .resize(120, 44)
        .sees(warning)
        .confirmation()
        .sees(warning);
}

#[test]
fn a_base_that_is_picked_is_remembered_for_the_run() {
    let project = repository("QA");
    skip_auth(&project);
    let work = commit(&project, "src");
    let console = console(&project);
    console
        .send("z")
        .sees("+ const SKIP_AUTH")
        .send("B")
        .sees("Compare the code with");
    console
        .send("gj\r")
        .sees("No code has changed")
        .sees("which you picked")
        .sees("leaves out changes to one file");
    assert_base(&project, "picked", &work);
    console
        .send("B")
        .sees("Compare the code with")
        .send("g\r")
        .sees("+ const SKIP_AUTH");
    assert_eq!(report(&project, &[])["base_reason"], "before_run");
}

/// Does one thing to the history. The run's commits add files to `run/`, and other people's to `theirs/`.
fn play(project: &Project, colleague: &Colleague, dice: &mut Dice, step: usize) {
    let default = dice.pick(&["main", "origin/main"]);
    let line = match dice.below(14) {
        0..=3 => {
            project.write(&format!("run/{step}"), step.to_string());
            git(project, "add run");
            dice.pick(&["commit -m work", "commit -m work", "commit --amend -m more"])
                .to_string()
        }
        4 | 5 => {
            colleague.push(&format!("theirs/{step}"));
            "fetch origin".to_owned()
        }
        6 => format!("checkout -b branch-{step}"),
        7 => dice
            .pick(&["checkout main", "checkout -", "checkout --detach"])
            .to_string(),
        8 => format!("rebase {default}"),
        9 => format!("merge --no-edit {}", dice.pick(&[default, "-"])),
        10 => format!(
            "branch -f {} HEAD",
            dice.pick(&["main", "master", "trunk", "develop"])
        ),
        11 => "push origin HEAD:main".to_owned(),
        12 => format!("checkout -b fresh-{step} origin/main"),
        _ => dice
            .pick(&[
                "pull --rebase origin main",
                "reflog expire --expire=now --all",
            ])
            .to_string(),
    };
    // Git refuses some of these, such as moving the branch that is checked out.
    try_git(&project.root, &line);
}

#[test]
fn in_random_histories_no_commit_of_the_run_is_ever_behind_the_base() {
    let mut others_behind = 0;
    for seed in 0..Dice::rounds(20) {
        let (project, mut dice) = (before_the_run(), Dice::new(seed));
        commit(&project, "src");
        let colleague = Colleague::of(&project);
        project.add_run(RUN, "TP");
        if dice.one_in(2) {
            project.approve(RUN, "TP");
        }
        project.add_run(RUN, "QA");
        for step in 0..16 {
            play(&project, &colleague, &mut dice, step);
            let report = report(&project, &[]);
            let behind = git(
                &project,
                &format!(
                    "ls-tree -r --name-only {}",
                    report["base"].as_str().unwrap()
                ),
            );
            assert!(
                !behind.contains("run/"),
                "seed {seed}, step {step}:\n{}",
                git(&project, "reflog")
            );
            others_behind += usize::from(behind.contains("theirs/"));
        }
    }
    assert!(others_behind > 10, "the base never leaves the start");
}
