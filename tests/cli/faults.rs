//! The write under competition, crashes and a failing disk.

use crate::support::{GATECARD, Project, RUN, Terminal, until};
use serde_json::json;
use std::{collections::BTreeMap, fs, io::Write};

const LOCK: &str = ".agdf/control/runs/export/RUN_STATE.md.lock";

fn lock_of(pid: u32) -> String {
    format!(
        "{}\n",
        json!({"schema_version": 1, "pid": pid, "token": "t", "started_at": "2020-01-01T00:00:00.000Z"})
    )
}

#[test]
fn only_a_dead_owners_lock_is_reclaimed() {
    let project = Project::at("SD");
    let holder = std::process::id();
    for (lock, cause) in [
        (
            lock_of(holder),
            format!("Process {holder} holds the lock {LOCK}"),
        ),
        (String::new(), format!("The lock {LOCK} names no owner")),
    ] {
        project.write(LOCK, lock);
        let before = project.bytes();
        project
            .question(&[])
            .send("Approval: SD\r")
            .exits(1)
            .printed(&format!("Not recorded. {cause}"));
        assert_eq!(project.bytes(), before);
    }
    let mut gone = project.start(&["--version"], "");
    gone.wait().unwrap();
    project.write(LOCK, lock_of(gone.id()));
    project.approve(RUN, "SD");
    assert!(!project.path(LOCK).exists());
}

/// Waits at the last key of an approval.
fn poised(project: &Project, full_screen: bool) -> Terminal {
    let terminal = if full_screen {
        project.card(&["ask"])
    } else {
        project.question(&[])
    };
    if full_screen {
        terminal.confirmation().send("SD")
    } else {
        terminal.send("Approval: SD")
    };
    terminal
}

#[test]
#[ignore = "slow"]
fn of_two_consoles_exactly_one_approves() {
    for race in 0..220 {
        let project = Project::at("SD");
        let rivals = [poised(&project, race % 4 == 0), poised(&project, false)];
        rivals
            .iter()
            .cycle()
            .skip(race / 4 % 2)
            .take(2)
            .for_each(|rival| _ = rival.send("\r"));
        // A full screen that sees the other's approval first closes its confirmation and stays.
        until(
            || !rivals[0].is_running() || rivals[0].shows("Task and test plan"),
            || rivals[0].screen(),
        );
        rivals[0].send("q");
        let mut codes = rivals.each_ref().map(|rival| rival.ends().unwrap());
        codes.sort();
        assert!(matches!(codes, [0, 12 | 17]), "race {race}: {codes:?}");
        assert!(
            project
                .read(&Project::run_file(RUN))
                .contains("- revision: 5\n")
        );
        assert_eq!(
            project.gatecard(&["log", "--json"]).json()["decisions"]
                .as_array()
                .unwrap()
                .len(),
            1
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_writer_that_takes_the_lock_loses_no_edit() {
    let (file, mut endings) = (Project::run_file(RUN), BTreeMap::new());
    for race in 0..220 {
        let project = Project::at("SD");
        let terminal = poised(&project, false);
        terminal.send("\r");
        // The first and the last race are decided, so both results are certain to be checked.
        if race == 219 {
            terminal.ends();
        }
        std::thread::sleep(std::time::Duration::from_micros(race * race));
        let taken = || {
            fs::File::create_new(project.path(LOCK))
                .and_then(|mut lock| lock.write_all(lock_of(std::process::id()).as_bytes()))
        };
        until(
            || taken().is_ok(),
            || "the lock was never released".to_owned(),
        );
        let text = project.read(&file);
        std::thread::sleep(std::time::Duration::from_millis(2));
        project.write(&file, text + "\nThe other writer's line.\n");
        fs::remove_file(project.path(LOCK)).unwrap();

        let (code, text) = (terminal.ends().unwrap(), project.read(&file));
        assert!(text.contains("The other writer's line."), "race {race}");
        assert_eq!(
            code,
            if text.contains("| SD | approved") {
                0
            } else {
                17
            },
            "race {race}"
        );
        *endings.entry(code).or_insert(0) += 1;
    }
    assert_eq!(endings.len(), 2, "{endings:?}");
}

fn traced(project: &Project, options: &[&str], arguments: &[&str]) -> Terminal {
    Terminal::start(
        project,
        &[
            &["strace", "-f", "-qq", "-o", "../trace"],
            options,
            &[GATECARD],
            arguments,
        ]
        .concat(),
        (80, 24),
    )
}

/// Each system call on files that an approval makes after its answer, with its number among the calls of that name.
fn steps(project: &Project) -> Vec<(String, usize)> {
    traced(project, &["-e", "trace=%file,%desc"], &["--plain"])
        .prompted(1)
        .send("Approval: SD\r")
        .exits(0);
    let (trace, mut counts, mut answered) = (project.read("../trace"), BTreeMap::new(), false);
    let mut steps = Vec::new();
    for line in trace.lines() {
        let name = line
            .split_whitespace()
            .nth(1)
            .unwrap()
            .split('(')
            .next()
            .unwrap();
        let count = counts
            .entry(name)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        steps.extend(
            (answered && !["readlink", "fcntl", "mmap"].contains(&name))
                .then(|| (name.to_owned(), *count)),
        );
        answered |= line.contains("read(0,");
    }
    steps
}

#[test]
#[ignore = "slow, and needs strace"]
fn a_crash_or_a_failing_call_at_any_step_leaves_the_old_run_or_the_new() {
    let (file, mut results) = (Project::run_file(RUN), BTreeMap::new());
    for (name, number) in steps(&Project::at("SD")) {
        // A descriptor is gone after `close`, whatever it returns.
        for fault in ["signal=KILL", "error=ENOSPC", "error=EIO"]
            .into_iter()
            .take(if name == "close" { 1 } else { 3 })
        {
            let (project, trial) = (
                Project::at("SD"),
                format!("inject={name}:{fault}:when={number}"),
            );
            let old = project.read(&file);
            let terminal = traced(
                &project,
                &["-e", &format!("trace={name}"), "-e", &trial],
                &["--plain"],
            );
            let code = terminal.prompted(1).send("Approval: SD\r").ends();
            let (now, said) = (project.read(&file), terminal.raw());
            let written = now != old;
            assert!(
                code.is_none_or(|code| (code == 0) == written),
                "{trial}: exit {code:?}\n{said}"
            );
            assert!(
                !said.contains(if written { "Not recorded" } else { "Recorded:" })
                    && !said.contains("panicked"),
                "{trial}\n{said}"
            );
            if !written {
                project.approve(RUN, "SD");
                assert_eq!(
                    fs::read_dir(project.path(&file).parent().unwrap())
                        .unwrap()
                        .count(),
                    1,
                    "{trial}"
                );
            }
            let whole = project.read(&file);
            assert!(
                whole.contains("- revision: 5\n")
                    && whole.ends_with("Prepare TP and ask for its approval.\n"),
                "{trial}"
            );
            project
                .gatecard(&["show"])
                .exits(0)
                .says("Task and test plan");
            *results.entry((fault, written)).or_insert(0) += 1;
        }
    }
    println!("{results:?}");
    assert!(
        results.len() == 6 && results.values().sum::<usize>() > 500,
        "{results:?}"
    );
}

#[test]
#[ignore = "needs strace"]
fn the_full_screen_tells_the_truth_about_a_failing_disk() {
    let endings = [
        (
            "inject=fsync:error=ENOSPC:when=2",
            "Not recorded. .agdf/control/runs/export/RUN_STATE.md cannot be written: the disk is full",
            "SD",
        ),
        (
            "inject=fsync:error=EIO:when=3",
            "Recorded: Approval: SD. The disk did not confirm it",
            "TP",
        ),
    ];
    for (fault, sentence, gate) in endings {
        let project = Project::at("SD");
        traced(&project, &["-e", fault], &[])
            .sees("4 Cancel")
            .approve("SD")
            .sees(sentence)
            .send("\x03")
            .exits(0);
        assert_eq!(project.status(RUN)["current_gate"], gate);
    }
}

#[test]
#[ignore = "needs strace"]
fn changes_are_seen_at_the_systems_watch_limit() {
    let project = Project::at("SD");
    project.add_run("wishlist", "UR");
    let terminal = traced(
        &project,
        &["-e", "inject=inotify_add_watch:error=ENOSPC"],
        &[],
    );
    terminal.sees("looking for changes every second");
    project.add_run("a-new-one", "UR");
    project.replace(&Project::document(RUN, "UR"), "Orders", "Invoices");
    terminal
        .sees("Waiting for you (3)")
        .sees("Invoices")
        .send("q")
        .exits(0);
}

#[test]
#[ignore = "needs strace"]
fn a_change_reads_only_the_run_that_changed() {
    let project = Project::at("SD");
    project.add_run("wishlist", "UR");
    let terminal = traced(&project, &["-e", "trace=openat,openat2"], &[]);
    for title in ["Invoices", "Receipts"] {
        let (_, known) = (
            terminal.sees("Waiting for you (2)"),
            project.read("../trace").len(),
        );
        project.write(&Project::document(RUN, "UR"), format!("# {title}\n"));
        terminal.sees(title);
        let opened = project.read("../trace").split_off(known);
        assert!(
            opened.contains("export/SD.md") && !opened.contains("wishlist/RUN_STATE.md"),
            "{opened}"
        );
    }
    terminal.send("q").exits(0);
}
