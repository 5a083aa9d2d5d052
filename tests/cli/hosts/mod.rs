//! The four real hosts, offline against a scripted model. `.ci/hosts` runs these.

mod model;
mod stage;

use crate::{
    code::{commit, git},
    install::below_the_top,
    support::{RUN, Terminal, until},
};
use model::{Move, TASK};
use rustix::process::Signal;
use serde_json::json;
use stage::{Host, Stage};
use std::time::Duration;

const AT_GATE: &str = "The design is ready. Please answer with Approval: SD";
const NOTE: &str = "Delete them after a month";
const APPROVED: &str = "gate SD: approved";

fn console(stage: &Stage) -> Terminal {
    let console = stage.project.card(&[]);
    console.resize(100, 40);
    console
}

/// Revise, a real edit and approve. Every later request repeats the conversation, so counting in
/// the last one covers all.
#[track_caller]
fn play_the_loop(stage: &Stage, start: fn(&Stage) -> Terminal, name: &str) -> Terminal {
    let (console, host) = (console(stage), start(stage));
    let waiting = format!("An agent is waiting in {name}.");
    stage.turn(&host).say(AT_GATE);
    console
        .sees(&waiting)
        .send(&format!("2\r{NOTE}, <b>all</b>.\x13"))
        .sees("The waiting agent has been told");
    let turn = stage
        .turn(&host)
        .has(NOTE, 1)
        .has("&amp;lt;", 0)
        .has("not the person", 1);
    let turn = stage.edit(turn, &host);
    console.sees("open, delivered").send("+").loses(&waiting);
    turn.say(AT_GATE);
    console
        .sees(&waiting)
        .take_up()
        .approve("SD")
        .sees("Recorded");
    stage.turn(&host).has(APPROVED, 1).has(NOTE, 1).say("Done.");
    stage
        .project
        .gatecard(&["doctor"])
        .says(name)
        .says("It last ran here at");
    host
}

#[track_caller]
fn play_a_conversation(host: Host, id: &str, start: fn(&Stage) -> Terminal) {
    const QUESTION: &str = "Why is it one file";
    let stage = Stage::new(host);
    stage.install(&[id]);
    let (console, host) = (console(&stage), start(&stage));
    stage.turn(&host).say(AT_GATE);
    console
        .sees("An agent is waiting")
        .send(&format!("Q{QUESTION}?\x13"));
    stage
        .turn(&host)
        .has(QUESTION, 1)
        .say("N1: Auditors want one.");
    console
        .sees("agent N1: Auditors want one.")
        .sees("An agent is waiting")
        .send(&format!("2\r{NOTE}\x13"));
    stage
        .turn(&host)
        .has(NOTE, 1)
        .has(QUESTION, 1)
        .say("I changed nothing.\n\n- **N2:** The law wants ten years.");
    console
        .sees("agent The law wants ten years.")
        .send("\t")
        .sees("has only replied")
        .sees("An agent is waiting")
        .approve("SD");
    stage
        .turn(&host)
        .has(APPROVED, 1)
        .has(NOTE, 1)
        .has(QUESTION, 1)
        .say("Done.");
}

#[test]
#[ignore = "needs the real host"]
fn claude_code_answers_a_question_and_a_revise() {
    play_a_conversation(Host::Claude, "claude", Stage::run);
}

#[test]
#[ignore = "needs the real host"]
fn codex_answers_a_question_and_a_revise() {
    play_a_conversation(Host::Codex, "codex", Stage::run);
}

#[test]
#[ignore = "needs the real host"]
fn copilot_answers_a_question_and_a_revise() {
    play_a_conversation(Host::Copilot, "copilot", Stage::run);
}

#[test]
#[ignore = "needs the real host"]
fn opencode_answers_a_question_and_a_revise() {
    play_a_conversation(Host::OpenCode, "opencode", Stage::chat);
}

/// `.ci/hosts` runs this only when it is named.
#[test]
#[ignore = "needs the real hosts, and takes eleven minutes"]
fn claude_code_and_codex_outwait_their_usual_timeout() {
    let mut waiting = Vec::new();
    for (host, id) in [(Host::Claude, "claude"), (Host::Codex, "codex")] {
        let stage = Stage::new(host);
        stage.install(&[id]);
        let (console, host) = (console(&stage), stage.run());
        stage.turn(&host).say(AT_GATE);
        console.sees("An agent is waiting");
        waiting.push((console, host, stage));
    }
    std::thread::sleep(Duration::from_secs(630));
    for (console, host, stage) in &waiting {
        console
            .sees("An agent is waiting")
            .send("QStill there?\x13");
        stage.turn(host).has("Still there?", 1).say("N1: Yes.");
        console.sees("agent N1: Yes.").approve("SD");
        stage.turn(host).has(APPROVED, 1).say("Done.");
    }
}

#[track_caller]
fn assert_lesson_is_about_the_task(stage: &Stage) {
    let queue = std::fs::read_to_string(stage.project.state().join("candidates.json")).unwrap();
    let queue: serde_json::Value = serde_json::from_str(&queue).unwrap();
    let [candidate] = &queue["candidates"].as_array().unwrap()[..] else {
        panic!("{queue:#}");
    };
    assert_eq!(candidate["task"], TASK);
    assert!(
        candidate["verdict"]["reason"]
            .as_str()
            .unwrap()
            .contains("changed"),
        "{candidate:#}"
    );
}

#[test]
#[ignore = "needs the real host"]
fn claude_code_goes_through_the_loop_from_a_subfolder_and_its_transcript_is_read() {
    let stage = Stage::new(Host::Claude);
    stage.install(&["claude", "--local", "--lessons"]);
    play_the_loop(&stage, |stage| stage.run_in(".agdf"), "Claude Code").exits(0);
    assert_lesson_is_about_the_task(&stage);
}

#[test]
#[ignore = "needs the real host"]
fn codex_goes_through_the_loop_and_its_transcript_is_read() {
    let stage = Stage::new(Host::Codex);
    stage.install(&["codex", "--lessons"]);
    play_the_loop(&stage, Stage::run, "Codex").exits(0);
    assert_lesson_is_about_the_task(&stage);
}

#[test]
#[ignore = "needs the real host"]
fn copilot_goes_through_the_loop_with_its_own_hook_claudes_or_both() {
    let installs: [&[&[&str]]; 3] = [
        &[&["copilot", "--user", "--lessons"]],
        &[&["claude", "--lessons"]],
        &[&["claude"], &["copilot", "--lessons"]],
    ];
    for installs in installs {
        let stage = Stage::new(Host::Copilot);
        for arguments in installs {
            stage.install(arguments);
        }
        play_the_loop(&stage, Stage::run, "Copilot CLI").exits(0);
        assert_lesson_is_about_the_task(&stage);
    }
}

#[test]
#[ignore = "needs the real host"]
fn opencode_goes_through_the_loop() {
    let stage = Stage::new(Host::OpenCode);
    stage.install(&["opencode"]);
    play_the_loop(&stage, Stage::chat, "OpenCode").sees("Done.");
}

#[test]
#[ignore = "needs the real hosts"]
fn a_decision_made_meanwhile_reaches_each_host_once_at_its_start() {
    let cases: [(Host, &[&str]); 5] = [
        (Host::Claude, &["claude", "--user"]),
        (Host::Codex, &["codex", "--user"]),
        (Host::Copilot, &["copilot"]),
        (Host::Copilot, &["claude"]),
        (Host::OpenCode, &["opencode", "--user"]),
    ];
    for (host, arguments) in cases {
        let stage = Stage::new(host);
        stage.install(arguments).project.revise(RUN, NOTE);
        let host = stage.run();
        stage.turn(&host).has(NOTE, 1).say("Done.");
        host.exits(0);
    }
}

#[test]
#[ignore = "needs the real host"]
fn in_codex_a_subagent_takes_no_decision_from_the_main_agent() {
    let stage = Stage::new(Host::Codex);
    stage.install(&["codex", "--nudge"]);
    let (console, host) = (console(&stage), stage.run());
    let turn = stage.turn(&host);
    console.send(&format!("2\r{NOTE}\x13")).sees("sent back");
    turn.answer(Move::Call(
        "spawn_agent",
        json!({"message": "Look through a.rs, b.rs, c.rs and d.rs"}),
    ));
    let turn = stage.turn(&host);
    let others = || stage.model.others.lock().unwrap().concat();
    until(|| others().contains("Look through"), || host.screen());
    assert!(!others().contains(NOTE) && !others().contains("delegation-nudge"));
    turn.say("The run export waits.");
    let mut turn = stage.turn(&host);
    // The subagent's end may bring a turn of its own.
    if !turn.text.contains(NOTE) {
        turn.say("The run export waits.");
        turn = stage.turn(&host);
    }
    turn.has(NOTE, 1).say("Done.");
}

#[test]
#[ignore = "needs the real host"]
fn claudes_chat_explains_the_wait_reports_no_problem_and_frees_the_run_on_escape() {
    let stage = Stage::new(Host::Claude);
    stage.install(&["claude"]);
    let (console, chat) = (console(&stage), stage.chat());
    stage.turn(&chat).say(AT_GATE);
    chat.sees("Waiting for your decision in gatecard");
    console
        .sees("An agent is waiting")
        .send(&format!("2\r{NOTE}\x13"));
    let turn = stage.turn(&chat).has(NOTE, 1);
    stage.project.replace(
        &crate::support::Project::document(RUN, "SD"),
        "for ever",
        "briefly",
    );
    console
        .sees("open, delivered")
        .send("+")
        .loses("An agent is waiting");
    turn.say(AT_GATE);
    console.sees("An agent is waiting");
    assert!(
        !chat.sees("gatecard reports").shows("problem"),
        "{}",
        chat.screen()
    );
    chat.escape();
    console.loses("An agent is waiting");

    let second = stage.run();
    stage.turn(&second).say(AT_GATE);
    console.sees("An agent is waiting").take_up().approve("SD");
    stage.turn(&second).has(APPROVED, 1).say("Done.");
}

#[test]
#[ignore = "needs the real hosts"]
fn a_host_that_is_killed_during_the_wait_leaves_the_run_to_the_next() {
    for (host, name) in [(Host::Claude, "claude"), (Host::Codex, "codex")] {
        let stage = Stage::new(host);
        stage.install(&[name]);
        let (console, first) = (console(&stage), stage.run());
        stage.turn(&first).say(AT_GATE);
        console.sees("An agent is waiting");
        first.signal(Signal::KILL);
        console.loses("An agent is waiting");

        let second = stage.run();
        stage.turn(&second).say(AT_GATE);
        console.sees("An agent is waiting").approve("SD");
        stage.turn(&second).has(APPROVED, 1).say("Done.");
    }
}

#[test]
#[ignore = "needs the real host"]
fn doctor_reads_claude_codes_version() {
    let stage = Stage::new(Host::Claude);
    stage.install(&["claude"]);
    let asked = stage.project.outside("asked");
    let launcher = format!(": > {}; exec {} \"$@\"", asked.display(), stage.program());
    stage.project.script("bin/claude", &launcher);
    let tools = stage.project.outside("bin");
    let project = stage.project.with("PATH", tools);
    let report = project.gatecard(&["doctor"]).out;
    assert!(asked.exists() && !report.contains("2.1.163"), "{report}");
}

#[test]
#[ignore = "needs the real host"]
fn opencode_continues_with_the_model_and_effort_that_the_person_chose() {
    let stage = Stage::new(Host::OpenCode);
    stage.install(&["opencode"]);
    let choice = json!({"variant": {"mock/chosen": "high"}}).to_string();
    stage
        .project
        .write("../home/.local/state/opencode/model.json", choice);
    let console = console(&stage);
    let chat = stage.start_with(&["--model", "mock/chosen", "--prompt", TASK]);
    let turn_as_chosen = || {
        let turn = stage.turn(&chat);
        assert_eq!(turn.request["model"], "chosen");
        assert_eq!(turn.request["reasoning_effort"], "high");
        turn
    };
    turn_as_chosen().say(AT_GATE);
    console.sees("An agent is waiting").approve("SD");
    turn_as_chosen().has(APPROVED, 1).say("Done.");
}

#[test]
#[ignore = "needs the real host"]
fn opencode_is_not_continued_after_an_error() {
    let mut stage = Stage::new(Host::OpenCode);
    stage.project = stage.project.with("AGDF_RUN_ID", RUN);
    stage.install(&["opencode"]);
    let (console, chat) = (console(&stage), stage.chat());
    let turn = stage.turn(&chat);
    console.send(&format!("2\r{NOTE}\x13")).sees("sent back");
    turn.fail();
    assert!(stage.model.is_left_alone_for(Duration::from_secs(5)));
    chat.send("Try again").sees("Try again").send("\r");
    stage.turn(&chat).has(NOTE, 1).say("Done.");
}

#[test]
#[ignore = "needs the real host"]
fn codex_runs_the_hook_that_was_installed_from_a_linked_worktree() {
    let mut stage = Stage::new(Host::Codex);
    commit(&stage.project, ".");
    git(&stage.project, "worktree add ../linked");
    stage.project = stage.project.beside("linked");
    stage.install(&["codex"]).project.revise(RUN, NOTE);
    let host = stage.run();
    stage.turn(&host).has(NOTE, 1).say("Done.");
}

#[test]
#[ignore = "needs the real host"]
fn copilot_runs_the_hook_of_a_project_below_the_repositorys_top() {
    let mut stage = Stage::new(Host::Copilot);
    stage.project = below_the_top(&stage.project);
    stage.install(&["copilot"]).project.revise(RUN, NOTE);
    let host = stage.run();
    stage.turn(&host).has(NOTE, 1).say("Done.");
}

/// Installs the hook twice, each line with a judge of its own, and expects only the project's to be asked.
#[track_caller]
fn assert_only_the_projects_line_answers(host: Host, name: &str, start: fn(&Stage) -> Terminal) {
    let stage = Stage::new(host);
    let log = stage.project.outside("judged");
    for (line, scope) in [("project", &[][..]), ("user", &["--user"])] {
        let judge = stage
            .project
            .script(line, &format!("echo {line} >> {}", log.display()));
        stage.install(&[&[name, "--judge", judge.to_str().unwrap()], scope].concat());
    }
    let (console, host) = (console(&stage), start(&stage));
    stage.turn(&host).say(AT_GATE);
    console.sees("An agent is waiting").approve("SD");
    let _turn = stage.turn(&host).has(APPROVED, 1);
    assert_eq!(std::fs::read_to_string(log).unwrap(), "project\n");
}

#[test]
#[ignore = "needs the real host"]
fn a_hook_that_is_installed_twice_answers_once_in_claude() {
    assert_only_the_projects_line_answers(Host::Claude, "claude", Stage::run);
}

#[test]
#[ignore = "needs the real host"]
fn a_hook_that_is_installed_twice_answers_once_in_codex() {
    assert_only_the_projects_line_answers(Host::Codex, "codex", Stage::run);
}

#[test]
#[ignore = "needs the real host"]
fn a_hook_that_is_installed_twice_answers_once_in_copilot() {
    assert_only_the_projects_line_answers(Host::Copilot, "copilot", Stage::run);
}

#[test]
#[ignore = "needs the real host"]
fn a_hook_that_is_installed_twice_answers_once_in_opencode() {
    assert_only_the_projects_line_answers(Host::OpenCode, "opencode", Stage::chat);
}
