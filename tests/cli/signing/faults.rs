//! A crash or a failing call at each step from signing to publishing.

use super::{receipts, signing, verdicts};
use crate::support::{GATECARD, Project, RUN, Terminal, files};
use std::{collections::BTreeMap, fs};

/// Only gatecard's own calls: to it, a fault in `ssh-keygen` is a refused signature.
fn traced(project: &Project, options: &[&str]) -> Terminal {
    let command_line = [
        &["strace", "-qq", "-o", "../trace"],
        options,
        &[GATECARD, "ask", "--plain"],
    ]
    .concat();
    Terminal::start(project, &command_line, (80, 24))
}

/// Each call on files after the answer, with its number among the calls of that name.
fn steps(project: &Project) -> Vec<(String, usize)> {
    traced(project, &["-e", "trace=%file,%desc"])
        .prompted(1)
        .send("Approval: UR\r")
        .exits(0);
    let (mut counts, mut steps, mut answered) = (BTreeMap::new(), Vec::new(), false);
    for line in project.read("../trace").lines() {
        let Some((name, _)) = line
            .split_once('(')
            .filter(|_| !line.starts_with(['-', '+']))
        else {
            continue;
        };
        let count = counts
            .entry(name.to_owned())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if answered && !["readlink", "fcntl", "mmap"].contains(&name) {
            steps.push((name.to_owned(), *count));
        }
        answered |= line.starts_with("read(0,");
    }
    steps
}

/// Its own files and state, with the same key.
fn copy(template: &Project) -> Project {
    let mut project = Project::copy_of(&template.root);
    for variable in ["PATH", "GATECARD_SIGNING_KEY"] {
        project.env.insert(variable, template.env[variable].clone());
    }
    project
}

/// Says whether the approval was recorded.
fn try_fault(template: &Project, name: &str, fault: &str, number: usize) -> bool {
    let project = copy(template);
    let trial = format!("inject={name}:{fault}:when={number}");
    let terminal = traced(&project, &["-e", &format!("trace={name}"), "-e", &trial]);
    // A signal handler writes a varying number of times, so the first steps can come before the question.
    crate::support::until(
        || terminal.raw().contains("\n> ") || !terminal.is_running(),
        || terminal.raw(),
    );
    let code = terminal.send("Approval: UR\r").ends();

    let is_approved = project
        .read(&Project::run_file(RUN))
        .contains("| UR | approved");
    let said = terminal.raw();
    assert!(is_approved || receipts(&project).is_empty(), "{trial}");
    assert!(
        code.is_none_or(|code| (code == 0) == is_approved) && !said.contains("panicked"),
        "{trial}: {code:?}\n{said}"
    );

    project.gatecard(&["status"]).exits(0);
    assert_eq!(
        receipts(&project).len(),
        usize::from(is_approved),
        "{trial}"
    );
    if !is_approved {
        project.approve(RUN, "UR");
    }
    assert_eq!(verdicts(&project, &[]), ["UR signed"], "{trial}");
    assert_eq!(
        files(&project.path(".gatecard/approvals")).len(),
        3,
        "{trial}"
    );
    let held = fs::read_dir(project.state().join("receipts"))
        .unwrap()
        .flatten();
    assert!(
        held.into_iter()
            .all(|file| file.path().extension().unwrap() != "json"),
        "{trial}"
    );
    is_approved
}

#[test]
#[ignore = "slow, and needs strace"]
fn no_receipt_is_without_its_approval_and_no_approval_stays_without_its_receipt() {
    let template = signing(Project::at("UR"));
    let mut results = BTreeMap::new();
    for (name, number) in steps(&copy(&template)) {
        // A descriptor is gone after `close`, whatever it returns.
        for fault in ["signal=KILL", "error=ENOSPC"]
            .into_iter()
            .take(if name == "close" { 1 } else { 2 })
        {
            *results
                .entry((fault, try_fault(&template, &name, fault, number)))
                .or_insert(0) += 1;
        }
    }
    println!("{results:?}");
    assert!(
        results.len() == 4 && results.values().sum::<usize>() > 400,
        "{results:?}"
    );
}
