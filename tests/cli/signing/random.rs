//! Random pull requests over random repositories: each passes while it is honest, and fails with one unsigned change.

use super::{ci_check::push_to_main, pull_request::SINCE, receipts, sign_again, signing};
use crate::{
    code::{commit, git, make_executable, random::RandomRepository, try_git},
    support::{Dice, Output, Project, RUN},
};
use std::fs;

/// Clones the branch as the manual's workflow does: a detached head, no submodules and no content of LFS.
fn check(project: &Project) -> (Project, Output) {
    let mut clone = project
        .beside("clone")
        .with("GATECARD_STATE_DIR", "/nonexistent/state");
    clone.env.remove("GATECARD_SIGNING_KEY");
    let _ = fs::remove_dir_all(&clone.root);
    git(project, "clone --no-local . ../clone");
    git(&clone, "checkout --detach");
    let output = clone.gatecard(&[&["verify"], SINCE].concat());
    (clone, output)
}

/// Works on a branch, signs QA and UAT, and brings the branch up to date in one of the usual ways.
fn sign_honestly(random: &mut RandomRepository) {
    // Files that older rules left unconverted are settled on `main`, or Git itself would refuse to rebase.
    git(&random.project, "add --renormalize .");
    commit(&random.project, ".");
    random.project.add_run(RUN, "QA");
    commit(&random.project, ".");
    git(&random.project, "checkout -b feature");
    random.project.write("first.rs", "fn first() {}\n");
    for gate in ["QA", "UAT"] {
        for _ in 0..random.dice.below(5) {
            random.step();
            if random.dice.one_in(3) {
                commit(&random.project, ".");
            }
        }
        random
            .project
            .write("signed.rs", format!("fn signed_at_{gate}() {{}}\n"));
        random.project.approve(RUN, gate);
    }
    let project = &random.project;
    commit(project, ".");
    push_to_main(project, "theirs.rs", "fn theirs() {}\n");
    let lines: &[&str] = match random.dice.below(4) {
        0 => &[],
        1 => &["merge --no-edit main"],
        2 => &["reset --soft main~", "commit -m squashed"],
        _ => &["reset --soft main~", "commit -m squashed", "rebase main"],
    };
    for line in lines {
        // Git refuses to rebase while new attributes make it take an old file for changed.
        try_git(&project.root, line);
    }
}

/// Commits one unsigned change in a clone, whose settings convert nothing. Says what it was.
fn tamper(clone: &Project, dice: &mut Dice) -> &'static str {
    let store = |path: &str, content: &str| {
        fs::write(clone.outside("blob"), content).unwrap();
        let id = git(clone, "hash-object -w --no-filters ../blob");
        git(
            clone,
            &format!("update-index --add --cacheinfo 100644,{id},{path}"),
        );
    };
    let path = dice.pick(&["signed.rs", "first.rs", ".gitignore"]);
    let stored = git(clone, &format!("show HEAD:{path}")) + "\n";
    let kind = dice.pick(&[
        "content",
        "mode",
        "line end",
        "new",
        "deleted",
        "restored",
        "old receipt",
        "run file",
    ]);
    match kind {
        "content" => store(path, &(stored + "leak\n")),
        "mode" => {
            make_executable(clone, path, true);
            git(clone, &format!("update-index --chmod=+x {path}"));
        }
        "line end" => store(path, &stored.replace('\n', "\r\n")),
        "new" => store(
            dice.pick(&["leak.rs", ".gatecard/build.sh", ".agdf/control/leak.py"]),
            "leak\n",
        ),
        "deleted" => _ = git(clone, &format!("rm --cached {path}")),
        "restored" => store("signed.rs", "fn signed_at_QA() {}\n"),
        "old receipt" => {
            let of_uat = receipts(clone).pop().unwrap();
            let of_qa = receipts(clone).remove(0);
            for ending in ["", ".sig"] {
                store(
                    &format!("{of_uat}{ending}"),
                    &clone.read(&format!("{of_qa}{ending}")),
                );
            }
        }
        _ => {
            let run_file = Project::run_file(RUN);
            let edit = dice.pick(&[
                ("| UAT | approved", "| UAT | not_applicable"),
                ("| in the chat |", "| by me |"),
            ]);
            store(
                &run_file,
                &clone.read(&run_file).replacen(edit.0, edit.1, 1),
            );
        }
    }
    git(clone, "commit -m unsigned");
    kind
}

fn play(seeds: std::ops::Range<u64>, with_lfs: bool) {
    for seed in seeds {
        let mut random = RandomRepository::new(signing(Project::new()), seed, with_lfs);
        sign_honestly(&mut random);
        if random.dice.one_in(4) {
            sign_again(&random.project, "QA");
            commit(&random.project, ".");
        }
        let (clone, output) = check(&random.project);
        assert_eq!(output.code, 0, "seed {seed}: {}{}", output.out, output.err);

        let kind = tamper(&clone, &mut random.dice);
        assert!(try_git(&clone.root, "push -f origin HEAD:refs/heads/tampered").0);
        git(&random.project, "symbolic-ref HEAD refs/heads/tampered");
        let (_, output) = check(&random.project);
        assert_eq!(
            output.code, 1,
            "seed {seed}, {kind}: {}{}",
            output.out, output.err
        );
    }
}

#[test]
fn an_honest_pull_request_passes_and_one_unsigned_change_fails_it() {
    play(30..30 + Dice::rounds(24), false);
}

#[test]
#[ignore = "needs git-lfs"]
fn an_honest_pull_request_passes_and_one_unsigned_change_fails_it_with_lfs() {
    play(1005..1005 + Dice::rounds(10), true);
}
