//! Outside text stays text.

use crate::support::{GATECARD, Project, RUN, Terminal, flat, until};

const HOSTILE: &str = "a\x1b]0;owned\x07\u{9b}2J\u{202e}b\u{200b}\u{e0041}";
const SHOWN: &str = "a<U+001B>]0;owned<U+0007><U+009B>2J<U+202E>b<U+200B><U+E0041>";

fn hostile_project() -> Project {
    let project = Project::at("SD");
    let path = format!("docs/{}.md", HOSTILE.replace(';', ""));
    project.write(&path, format!("# {HOSTILE}\n\nBody &#x202E; &#27;[2J\n"));
    project.replace(
        &Project::run_file(RUN),
        &Project::document(RUN, "SD"),
        &path,
    );
    project.write(
        &format!(".agdf/control/runs/{HOSTILE}/RUN_STATE.md"),
        HOSTILE,
    );
    project
}

#[track_caller]
fn is_harmless(output: &str) {
    assert!(
        !output.contains(['\x07', '\u{9b}', '\u{202e}', '\u{200b}', '\u{e0041}'])
            && !output.contains("\x1b]0"),
        "{output:?}"
    );
}

#[test]
fn every_printed_output_shows_stand_ins() {
    let project = hostile_project();
    project
        .card(&["ask"])
        .send("2\r")
        .sees("Send SD back")
        .paste(HOSTILE)
        .send("\x13")
        .exits(10)
        .printed(SHOWN);
    let commands: [&[&str]; 9] = [
        &["status"],
        &["status", "--json"],
        &["show"],
        &["ask"],
        &["log"],
        &["log", "--json"],
        &["doctor"],
        &["show", "--screen", "reader"],
        &["show", "--run", HOSTILE],
    ];
    for arguments in commands {
        let output = project.gatecard(arguments).says(SHOWN);
        is_harmless(&output.out);
        assert!(
            !(output.out + &output.err).contains('\x1b'),
            "{arguments:?}"
        );
    }
    is_harmless(&project.gatecard(&[HOSTILE]).exits(2).err);
    project.gatecard(&["show", "--output", "card.svg"]).exits(0);
    is_harmless(&project.read("card.svg"));
}

#[test]
fn the_full_screen_shows_stand_ins_and_flags_the_document() {
    let project = hostile_project();
    let terminal = Terminal::start(&project, &[GATECARD], (200, 40));
    terminal
        .sees(SHOWN)
        .sees("Body &#x202E; &#27;[2J")
        .confirmation()
        .sees(".md holds 8 invisible");
    terminal
        .escape()
        .loses("To approve, type")
        .send("i")
        .sees("What blocks the run")
        .escape()
        .escape()
        .sees("Inbox")
        .sees(SHOWN);
    is_harmless(&terminal.raw());
    project
        .question(&[])
        .printed("holds 8 invisible or control characters");
}

#[test]
fn emoji_right_to_left_and_wide_text_stay_and_keep_the_frame() {
    let project = Project::at("SD");
    let table =
        "| 名前 | b |\n|---|---|\n| 日本語 🙂 | x |\n| e\u{301}e\u{301} | y |\n| שלום | z |\n";
    project.write(
        &Project::document(RUN, "SD"),
        format!("# 設計\n\n{table}\n{}\n", "長い文章".repeat(30)),
    );
    let terminal = project.card(&[]);
    assert!(!terminal.shows("invisible"));
    terminal
        .send("\t")
        .sees("日本語 🙂")
        .sees("שלום")
        .with_screen(|screen| {
            let bars = |row| {
                (0..80)
                    .filter(|&column| screen.cell(row, column).unwrap().contents() == "│")
                    .collect::<Vec<_>>()
            };
            assert!(
                (3..22).all(|row| bars(row).last() == Some(&79)),
                "{}",
                screen.contents()
            );
            assert_eq!([bars(5), bars(7), bars(8), bars(9)], [[0, 17, 79]; 4]);
        });
}

/// The pointer and the number of the line after so many steps down.
fn cursor_at(step: usize) -> String {
    format!("› {}", step + 1)
}

/// A document with `character` at another place in each line.
fn scrolled_document(project: &Project, character: &str) {
    let mut text = String::new();
    for number in 0..60 {
        text += &format!(
            "- {number} {} {character} Keep 30 days, never 90\n",
            "x".repeat(number % 7 + 1)
        );
    }
    project.write(&Project::document(RUN, "SD"), text);
}

#[track_caller]
fn rows_are_whole(screen: &str) {
    let rows: Vec<_> = screen.lines().filter(|row| row.contains('•')).collect();
    assert!(rows.len() > 10, "{screen}");
    for row in rows {
        let text = row.trim_end_matches([' ', '│']);
        assert!(
            text.ends_with(" Keep 30 days, never 90") && row.ends_with('│'),
            "{screen}"
        );
    }
}

#[test]
fn rows_are_right_however_wide_the_terminal_draws_a_character() {
    for character in ["⚠️", "🙂", "👩‍💻", "1️⃣", "→"] {
        let project = Project::at("SD");
        scrolled_document(&project, character);
        let terminal = project.card(&[]);
        terminal.send("\t").sees("0 x");
        for step in 1..30 {
            terminal
                .send("j")
                .sees(&format!("{} • {step} x", cursor_at(step)));
        }
        for drawn_as in ["n", "界"] {
            let mut other = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
            other.process(terminal.raw().replace(character, drawn_as).as_bytes());
            rows_are_whole(&other.screen().rows(0, 80).collect::<Vec<_>>().join("\n"));
        }
    }
}

#[test]
#[ignore = "needs tmux; from 3.6 on it draws ⚠️ two cells wide"]
fn rows_are_right_in_tmux() {
    let project = Project::at("SD");
    scrolled_document(&project, "⚠️");
    let program = which::which("tmux").unwrap();
    let tmux = |arguments: &[&str]| {
        let mut command = std::process::Command::new(&program);
        command
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(project.outside("socket"))
            .args(arguments);
        command
            .current_dir(&project.root)
            .env_clear()
            .envs(&project.env)
            .env("LANG", "C.UTF-8");
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    let screen = || tmux(&["capture-pane", "-p"]);
    tmux(&["new-session", "-d", "-x", "80", "-y", "24", GATECARD, "ask"]);
    until(|| screen().contains("4 Cancel"), screen);
    tmux(&["send-keys", "Tab"]);
    for step in 1..30 {
        tmux(&["send-keys", "j"]);
        until(
            || flat(&screen()).contains(&format!("{} • {step} x", cursor_at(step))),
            screen,
        );
    }
    let last = screen();
    tmux(&["kill-server"]);
    rows_are_whole(&last);
}

/// Runs the commands that `output` suggests with an `echo` for gatecard, and returns their words.
fn pasted(project: &Project, output: &str, command: &str) -> String {
    let mut words = String::new();
    for line in output.lines() {
        let Some(start) = line.find(command) else {
            continue;
        };
        assert!(
            !line.contains('#'),
            "zsh takes no comments at its prompt: {line}"
        );
        let script = format!("gatecard() {{ printf '<%s>' \"$@\"; }}; {}", &line[start..]);
        let mut shell = std::process::Command::new("bash");
        let ran = shell
            .args(["-c", &script])
            .current_dir(&project.root)
            .output()
            .unwrap();
        words += &String::from_utf8(ran.stdout).unwrap();
    }
    words
}

#[test]
fn a_suggested_command_carries_outside_text_only_as_quoted_words() {
    let project = Project::at("SD");
    project.add_run("wishlist", "UR");
    project.write(&Project::document(RUN, "UR"), "# Export; touch ran\n");
    for command in ["ask", "wait", "show"] {
        let output = project
            .gatecard(&[command])
            .exits(3)
            .says("Export; touch ran");
        let words = pasted(
            &project,
            &(output.out + &output.err),
            &format!("gatecard {command} "),
        );
        assert_eq!(
            words,
            format!("<{command}><--run><export><{command}><--run><wishlist>")
        );
    }

    let lesson = "helpful=0 harmful=0 :: Name the rollback step";
    project.write(
        ".gatecard/playbook.md",
        format!("[a; touch ran] {lesson}\n[{{b,c}}\\'!] {lesson}s\n"),
    );
    let words = pasted(
        &project,
        &project.gatecard(&["lessons", "merge"]).out,
        "gatecard lessons merge ",
    );
    assert_eq!(words, "<lessons><merge><a; touch ran><{b,c}\\'!>");

    let kept = project.gatecard(&["demo", "--keep", "{a,b}"]).exits(0);
    assert_eq!(
        pasted(&project, &kept.out, "gatecard --dir"),
        "<--dir><{a,b}>"
    );
    assert!(!project.path("ran").exists());
}
