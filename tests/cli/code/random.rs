//! Random repositories, against Git's own answer.

use super::{changes, commit, git, repository};
use crate::support::Project;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

const PATHS: [&str; 8] = [
    "a.rs",
    "b.txt",
    "lib/c.rs",
    "lib/deep/d.rs",
    "lib/ü.md",
    "tools/run",
    "build.log",
    "docs/e.md",
];

/// What to do, to which path, and a second path.
type Step = (u8, usize, usize);

fn text(number: usize) -> String {
    String::from_iter((0..12).map(|line| format!("line {line} of text {number}\n")))
}

fn take(project: &Project, number: usize, (kind, path, other): Step) {
    let (name, path, other) = (
        PATHS[path],
        project.path(PATHS[path]),
        project.path(PATHS[other]),
    );
    let is_file = path.is_file();
    match kind {
        0 | 1 => {
            let _ = fs::remove_file(&path);
            project.write(name, text(number));
        }
        2 if is_file => project.write(
            name,
            format!("{}one more line, the {number}th\n", project.read(name)),
        ),
        3 => _ = fs::remove_file(path),
        4 if is_file && other.symlink_metadata().is_err() => {
            fs::create_dir_all(other.parent().unwrap()).unwrap();
            fs::rename(path, other).unwrap();
        }
        5 if is_file => fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap(),
        6 if is_file => {
            fs::remove_file(&path).unwrap();
            symlink(format!("nowhere-{number}"), path).unwrap();
        }
        7 => _ = git(project, "add -A -- . :!.agdf"),
        8 => _ = commit(project, "-- . :!.agdf"),
        _ => {}
    }
}

/// Git compares only what it tracks, so everything is staged first.
fn by_git(project: &Project) -> Vec<String> {
    git(project, "add -A -- . :!.agdf");
    let mut lines = Vec::new();
    for line in git(project, "-c core.quotePath=false diff --name-status main").lines() {
        let status = match &line[..1] {
            "A" => "added",
            "D" => "deleted",
            "R" => "renamed",
            _ => "modified",
        };
        lines.push(format!("{status} {}", line.rsplit('\t').next().unwrap()));
    }
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_list_agrees_with_git_diff(steps in prop::collection::vec((0..9_u8, 0..8_usize, 0..8_usize), 1..14)) {
        let project = repository("QA");
        project.write(".gitignore", "*.log\n");
        for (number, path) in PATHS[..5].iter().enumerate() {
            project.write(path, text(100 + number));
        }
        commit(&project, "-- . :!.agdf");
        git(&project, "checkout -b work");
        for (number, step) in steps.into_iter().enumerate() {
            take(&project, number, step);
        }
        let mut found = changes(&project);
        found.sort();
        prop_assert_eq!(found, by_git(&project));
    }
}
