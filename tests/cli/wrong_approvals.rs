//! Ways in which something other than a deliberate answer to what was shown could approve.

use crate::support::{GATECARD, Project, RUN, Terminal, until};
use std::{fs, time::SystemTime};

/// Shows that all keys sent so far have been handled, and that none of them has written.
#[track_caller]
fn wrote_nothing(project: &Project, terminal: &Terminal) {
    terminal.send("\x03").exits(0);
    assert_eq!(project.status(RUN)["missing_approval"], "Approval: SD");
}

#[test]
fn keys_typed_before_the_card_are_dropped() {
    let later =
        |arguments| format!("until [ -e ../go ]; do sleep 0.01; done; exec \"$0\" {arguments}");
    let project = Project::at("SD");
    let (full, plain) = (project.shell(&later("")), project.shell(&later("--plain")));
    full.send("1\rSD\r").sees("SD");
    plain.send("Approval: SD\r").sees("SD");
    project.write("../go", "");
    plain.prompted(1).send("\r").exits(15);
    full.sees("4 Cancel").send("\t").sees("kept for ever");
    wrote_nothing(&project, &full);
}

#[test]
fn keys_typed_ahead_of_a_card_or_its_confirmation_do_not_submit() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal
        .send("1\rSD\r")
        .sees("To approve, type")
        .escape()
        .loses("To approve, type")
        .escape()
        .sees("Inbox");
    terminal.send("\r1\rSD\r").sees("4 Cancel");
    wrote_nothing(&project, &terminal);
}

#[test]
fn a_held_enter_approves_nothing() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal.send("1");
    for _ in 0..40 {
        terminal.send("\r");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // On a busy machine all of those can arrive before the confirmation is drawn.
    until(
        || terminal.send("\r").shows("The field is empty"),
        || terminal.screen(),
    );
    wrote_nothing(&project, &terminal);
    project.question(&[]).send(&"\r".repeat(40)).exits(15);
}

#[test]
fn a_paste_never_submits() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal
        .paste("1\rSD\r")
        .confirmation()
        .paste("SD\r")
        .paste("\r\n")
        .paste("\rmore")
        .sees("more");
    wrote_nothing(&project, &terminal);
    project
        .question(&[])
        .send("Approval: SD\rand the rest of a chat\r")
        .exits(16);
    assert_eq!(project.status(RUN)["ready"], true);
}

#[test]
fn a_value_among_the_lines_of_an_unmarked_paste_is_turned_down() {
    let project = Project::at("SD");
    let long = format!("SD{}but wait", "\r".repeat(5000));
    for pasted in [
        "Approval: SD\rbut only once it is fixed\r",
        "SD\rbut",
        "\rSD\r",
        "SD\r\nno",
        "no\r\x15SD\r",
        &long,
    ] {
        let terminal = project.card(&[]);
        terminal
            .confirmation()
            .send(pasted)
            .sees("Several lines arrived at once");
        wrote_nothing(&project, terminal.send("\r").sees("The field is empty"));
    }
    project
        .card(&[])
        .confirmation()
        .send("Approval: SD\r\n")
        .sees("Recorded");
}

#[test]
fn key_releases_and_terminal_replies_are_no_keys() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    let replies = "\x1b]11;rgb:1111/2222/3333\x07\x1b[?62;1;4c\x1b[12;1R\x1bP>|term 1\x1b\\";
    terminal
        .send(replies)
        .send("\r\t")
        .sees("kept for ever")
        .send("\t")
        .sees("4 Cancel");
    assert!(!terminal.shows("›"));
    terminal
        .confirmation()
        .send("SD")
        .send("\x1b[13;1:3u\x1b[13;1:2u")
        .send(replies)
        .send("x")
        .sees("Approval: SDx");
    wrote_nothing(&project, &terminal);
    project
        .question(&[])
        .send(replies)
        .send("Approval: SD\r")
        .exits(16);
}

#[test]
fn a_window_that_is_too_small_takes_no_approval() {
    let project = Project::at("SD");
    let terminal = Terminal::start(&project, &[GATECARD], (44, 12));
    terminal
        .sees("Too small")
        .resize(80, 24)
        .sees("4 Cancel")
        .confirmation()
        .send("SD");
    terminal.resize(30, 8).sees("Too small").send("\r1\rSD\r");
    wrote_nothing(&project, &terminal);
}

#[test]
fn a_resize_and_keys_that_arrive_together_both_count_and_the_resize_comes_first() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    for _ in 0..20 {
        terminal.confirmation().send("SD").sees("Approval: SD");
        terminal.resize(30, 8).send("\r").sees("Too small");
        terminal.resize(80, 24).sees("4 Cancel");
    }
    wrote_nothing(&project, &terminal);
}

#[test]
fn no_part_of_a_long_burst_waits_for_the_next_key() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal
        .send(&format!("{}\t", "\x1b[A".repeat(1000)))
        .sees("kept for ever");
    wrote_nothing(&project, &terminal);
}

#[test]
fn a_change_that_keeps_size_and_time_and_sends_no_event_is_stale() {
    for (path, old, new) in [
        (Project::document(RUN, "PRD"), "ever", "EVER"),
        (Project::run_file(RUN), "Orders", "Others"),
    ] {
        let project = Project::at("SD");
        let (plain, full) = (project.question(&[]), project.card(&[]));
        fs::hard_link(project.path(&path), project.outside("alias")).unwrap();
        full.confirmation().send("SD").sees("Approval: SD");
        // Events go to the folder of the name that was written to, which nobody watches.
        let modified = fs::metadata(project.path(&path))
            .unwrap()
            .modified()
            .unwrap();
        fs::write(
            project.outside("alias"),
            project.read(&path).replacen(old, new, 1),
        )
        .unwrap();
        fs::File::open(project.outside("alias"))
            .unwrap()
            .set_modified(modified)
            .unwrap();
        full.send("\r").sees("press r");
        plain
            .send("Approval: SD\r")
            .exits(17)
            .printed(&format!("{path} has changed"));
        wrote_nothing(&project, &full);
    }
}

#[test]
fn reading_touching_or_saving_the_same_bytes_spoils_nothing() {
    let disturb = |project: &Project| {
        fs::File::open(project.path(&Project::run_file(RUN)))
            .unwrap()
            .set_modified(SystemTime::now())
            .unwrap();
        project.write(
            &Project::document(RUN, "SD"),
            project.read(&Project::document(RUN, "SD")),
        );
        project.add_run("another", "UR");
    };
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    terminal.confirmation().send("SD");
    disturb(&project);
    terminal.sees("2 waiting").send("\r").sees("Recorded");

    let project = Project::at("SD");
    let terminal = project.question(&[]);
    disturb(&project);
    terminal.send("Approval: SD\r").exits(0);
}
