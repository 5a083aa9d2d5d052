//! Files that keep changing, programs that hang or flood, and a terminal that stutters.

use crate::{
    handover::{stand_in, with_fault},
    hook::{Host, reply},
    support::{Project, RUN, Terminal, assert_says, files, until},
};
use rustix::process::{Pid, Signal};
use std::{fs, time::Duration};

fn kept_texts(project: &Project) -> Vec<String> {
    let texts = files(&project.state().join("texts/v1")).into_values();
    texts
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .filter(|text| text.contains("Version"))
        .collect()
}

#[test]
fn only_the_texts_that_something_refers_to_are_kept() {
    let project = Project::at("SD");
    let save = |number: usize| {
        project.write(
            &Project::document(RUN, "SD"),
            format!("Version {number}.\n"),
        )
    };
    save(0);
    let console = project.card(&[]);
    console.resize(140, 40);
    for number in 1..=12 {
        save(number);
        console.sees(&format!("Version {number}."));
        match number {
            3 => _ = console.send("\tcNoted\x13").sees("✎ Noted"),
            6 => {
                _ = console
                    .send("2\r\x13")
                    .sees("sent back")
                    .send("\t")
                    .sees("Tab card")
            }
            9 => {
                _ = console
                    .send("d")
                    .sees("Changes")
                    .escape()
                    .loses("─ Changes")
            }
            _ => {}
        }
    }
    console.send("q").exits(0);
    // As version 0.1 left them.
    fs::write(
        project.state().join("texts/v1/0123456789abcdef"),
        "Version 99.\n",
    )
    .unwrap();

    project.question(&[]).send("cancel\r").exits(12);
    let mut kept = kept_texts(&project);
    kept.sort();
    assert_eq!(
        kept,
        [12, 3, 6, 9].map(|number| format!("Version {number}.\n"))
    );
}

#[test]
fn no_text_is_removed_while_a_record_is_damaged() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    fs::write(
        project.state().join("texts/v1/0123456789abcdef"),
        "Version 99.\n",
    )
    .unwrap();
    fs::write(project.state().join("notes.jsonl"), "{\n").unwrap();
    project.question(&[]).send("cancel\r").exits(12);
    assert_eq!(kept_texts(&project).len(), 1);
}

#[test]
fn a_long_document_that_changes_is_shown_anew_at_the_same_place() {
    let project = Project::at("SD");
    let body =
        String::from_iter((0..9000).map(|line| format!("Sentence {line} of a long design.\n\n")));
    let save = |start: &str, end: &str| {
        project.write(
            &Project::document(RUN, "SD"),
            format!("{start}\n\n{}{end}", body.replace("7001 of", end)),
        )
    };
    save("First.", "one");
    let console = project.card(&[]);
    console.send("\t/Sentence 7000\r").sees("7000 of");
    save(&"More.\n\n".repeat(50), "two");
    console.sees("Sentence two").sees("7000 of");
}

/// AGDF's command, with this script in place of its `gate-check`.
fn with_check(script: &str) -> Project {
    let project = with_fault("");
    let body = format!(
        "[ \"$1\" = gate-check ] || exec '{}' \"$@\"\n{script}",
        stand_in().display()
    );
    let program = project.script("agdf", &body);
    project.with("GATECARD_AGDF_CLI", program)
}

/// It notes the id of a child that never ends.
const HANGS: &str = "sleep 600 & echo $! >> ../children; wait";

fn children(project: &Project) -> Vec<bool> {
    let is_running = |id: &str| {
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", id])
            .output()
            .unwrap()
            .stdout;
        !state.is_empty() && !state.trim_ascii().starts_with(b"Z")
    };
    fs::read_to_string(project.outside("children"))
        .unwrap_or_default()
        .lines()
        .map(is_running)
        .collect()
}

#[track_caller]
fn comes_to(project: &Project, expected: &[bool]) {
    until(
        || children(project) == expected,
        || format!("{:?}", children(project)),
    );
}

#[test]
fn a_hanging_check_runs_once_at_a_time_and_ends_when_its_card_is_left() {
    let project = with_check(HANGS);
    let console = project.terminal(&[]);
    comes_to(&project, &[true]);
    console.sees("Asking AGDF").send("r");
    comes_to(&project, &[false, true]);
    console.escape().sees("Inbox");
    comes_to(&project, &[false, false]);
}

#[test]
fn a_hanging_check_ends_with_gatecard_however_that_ends() {
    type End = fn(&Terminal);
    let endings: [(&[&str], End); 4] = [
        (&[], |it| _ = it.sees("Asking AGDF").send("q")),
        (&[], |it| _ = it.signal(Signal::KILL)),
        (&["--plain"], |it| _ = it.send("\x03")),
        (&["--plain"], |it| _ = it.signal(Signal::TERM)),
    ];
    for (options, end) in endings {
        let project = with_check(&format!("sleep 0.2; {HANGS}"));
        let terminal = project.terminal(options);
        comes_to(&project, &[true]);
        end(&terminal);
        comes_to(&project, &[false]);
    }
}

#[test]
fn a_check_that_floods_or_leaves_a_child_is_cut_off() {
    let project = with_check("sleep 600 & echo $! >> ../children; cat /dev/zero");
    project.terminal(&[]).sees("too much output");
    comes_to(&project, &[false]);

    let project = with_check(&format!(
        "sleep 600 & echo $! >> ../children; exec '{}' \"$@\"",
        stand_in().display()
    ));
    let console = project.card(&[]);
    console.sees("Ready for your decision");
    comes_to(&project, &[false]);
}

#[test]
fn a_reply_that_is_split_after_its_escape_is_no_key() {
    let project = Project::at("SD");
    let question = project.card(&["ask"]);
    for rest in [
        "]11;rgb:1c1c/1c1c/1c1c\x07",
        "[?62;4c",
        "[<0;10;2M",
        "P>|tmux 3.6\x1b\\",
        "[12;1R",
    ] {
        question.send("\x1b");
        std::thread::sleep(Duration::from_millis(20));
        question.send(rest);
    }
    question.send("?").sees("only by typing");
    question.escape().loses("only by typing").sees("4 Cancel");
    assert!(!question.shows("›"), "{}", question.screen());
    question.send("\x1b").exits(12);
}

#[test]
fn escape_leaves_the_card_and_the_agent_goes_on_waiting() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    let hook = Host::new(&project, "one").stop("`export` needs Approval: SD");
    console
        .sees("An agent is waiting")
        .escape()
        .sees("agent waits");
    console
        .send("\r")
        .sees("4 Cancel")
        .approve("SD")
        .sees("The waiting agent has been told");
    assert_says(&reply(hook), "approved");
}

#[test]
fn a_stop_from_outside_gives_the_shell_its_terminal_back() {
    let project = Project::at("SD");
    let shell = Terminal::start(&project, &["bash", "--norc", "--noediting", "-i"], (80, 24));
    shell
        .send(&format!("{}\r", crate::support::GATECARD))
        .sees("4 Cancel");
    let sign = fs::read_dir(project.state().join("consoles"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let pid = Pid::from_raw(sign.file_name().to_str().unwrap().parse().unwrap()).unwrap();
    rustix::process::kill_process(pid, Signal::TSTP).unwrap();
    shell.sees("Stopped").is_restored();
    shell
        .send("fg\r")
        .sees("4 Cancel")
        .approve("SD")
        .sees("Recorded")
        .send("q")
        .loses("Recorded");
}

#[test]
fn a_save_that_empties_the_file_first_keeps_the_place_and_rings_no_bell() {
    let project = Project::at("SD");
    let design = Project::document(RUN, "SD");
    project.write(
        &design,
        String::from_iter((0..200).map(|line| format!("Sentence {line}.\n\n"))),
    );
    let console = project.card(&[]);
    console
        .send("\t/Sentence 150\r")
        .sees("Sentence 150.")
        .escape();
    for path in [design, Project::run_file(RUN)] {
        let text = project.read(&path);
        fs::write(project.path(&path), "").unwrap();
        console.loses("Sentence 150.");
        fs::write(project.path(&path), text).unwrap();
        console.sees("Sentence 150.").sees("1 waiting");
    }
    project.add_run("search", "UR");
    console.printed("UR is ready").sees("2 waiting");
    assert_eq!(
        console.raw().matches("is ready for your decision:").count(),
        1
    );
}

#[test]
fn a_long_document_is_read_through_before_it_is_confirmed() {
    let project = Project::at("SD");
    project.write(
        &Project::document(RUN, "SD"),
        "A long line.\n\n".repeat(40_000) + "A hidden \u{202e} one.\n",
    );
    let console = project.card(&[]);
    console.confirmation();
    assert!(
        console.shows("invisible or control character"),
        "{}",
        console.screen()
    );
}
