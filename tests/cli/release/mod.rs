//! What version 0.1.0 wrote and answered, kept in `tests/release`, holds for every later version.
//!
//! Each later release has a module of its own, which shares the helpers here.

pub mod v0_2_0;

use crate::{
    hook::Host,
    support::{GATECARD, Output, Project, formats::hash},
    waiting::waiting,
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const UNSEALED: &str = "unsealed";
const VERSION_4: &str = "version-4";

/// What the release answered.
#[derive(Deserialize)]
struct Answer {
    code: i32,
    /// Standard output was empty.
    #[serde(default)]
    silent: bool,
    json: Option<Value>,
    /// The strings that may be reworded, by JSON pointer, and what each has to keep.
    #[serde(default)]
    sentences: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct RecordedCommand {
    line: String,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Deserialize)]
struct RecordedEvent {
    /// The file that holds the hook's line.
    settings: String,
    /// A console was open.
    console: bool,
    event: Value,
    #[serde(flatten)]
    answer: Answer,
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/release")
        .join(name)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            // Not `fs::copy`, which may keep the file's age: an idle conversation is forgotten.
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

/// Gives the folder in which the releases keep this checkout's state.
pub fn state_of(checkout: &Project) -> PathBuf {
    let name = checkout.root.file_name().unwrap().to_str().unwrap();
    let digest = hash(checkout.root.to_str().unwrap());
    let digits = &digest.strip_prefix("sha256:").unwrap()[..16];
    checkout.outside("state").join(format!("{name}-{digits}"))
}

/// A scratch copy of a project, with its state where the release would have put it and gatecard on `PATH`.
fn restored(name: &str) -> Project {
    let project = Project::copy_of(&fixture(name).join("project"));
    copy_folder(&fixture(name).join("state"), &state_of(&project));
    std::os::unix::fs::symlink(GATECARD, project.outside("bin/gatecard")).unwrap();
    project
}

fn run_line(project: &Project, line: &str, input: &str) -> Output {
    let input_file = project.outside("input");
    fs::write(&input_file, input).unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line])
        .current_dir(&project.root)
        .env_clear()
        .envs(&project.env);
    shell
        .stdin(fs::File::open(input_file).unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    Output::of(shell.spawn().unwrap())
}

/// The sign that a console of the release gives while it is open.
fn released_console(project: &Project) -> fs::File {
    let folder = state_of(project).join("consoles");
    fs::create_dir_all(&folder).unwrap();
    let sign = fs::File::create(folder.join("4711")).unwrap();
    sign.lock_shared().unwrap();
    sign
}

impl Answer {
    fn assert_kept(&self, output: &Output, case: &str) {
        assert_eq!(
            output.code, self.code,
            "{case}: {}{}",
            output.out, output.err
        );
        assert_eq!(
            output.out.is_empty(),
            self.silent,
            "{case}: {}{}",
            output.out,
            output.err
        );
        if let Some(recorded) = &self.json {
            self.assert_value_kept(recorded, &output.json(), "", case);
        }
    }

    /// Objects may have gained fields and sentences may have been reworded. All else is equal.
    fn assert_value_kept(&self, recorded: &Value, now: &Value, pointer: &str, case: &str) {
        if let Some(parts) = self.sentences.get(pointer) {
            let sentence = now.as_str().unwrap_or_default();
            assert!(!sentence.is_empty(), "{case}: {pointer} is {now}");
            for part in parts {
                assert!(
                    sentence.contains(part),
                    "{case}: {pointer} lacks {part:?}:\n{sentence}"
                );
            }
            return;
        }
        match (recorded, now) {
            (Value::Object(recorded), Value::Object(now)) => {
                for (key, value) in recorded {
                    let Some(value_now) = now.get(key) else {
                        panic!("{case}: {pointer}/{key} is gone")
                    };
                    self.assert_value_kept(value, value_now, &format!("{pointer}/{key}"), case);
                }
            }
            // Notes that nobody is known to have heard ride along with a timeout.
            (Value::Array(recorded), Value::Array(_)) if pointer == "/notes" && self.code == 14 => {
                assert!(recorded.is_empty())
            }
            (Value::Array(recorded), Value::Array(now)) => {
                assert_eq!(now.len(), recorded.len(), "{case}: the length of {pointer}");
                for (index, value) in recorded.iter().enumerate() {
                    self.assert_value_kept(value, &now[index], &format!("{pointer}/{index}"), case);
                }
            }
            _ => assert_eq!(now, recorded, "{case}: {pointer}"),
        }
    }
}

#[test]
fn commands_answer_as_they_did() {
    for name in [UNSEALED, VERSION_4] {
        let commands: Vec<RecordedCommand> = read_json(&fixture(name).join("commands.json"));
        assert!(!commands.is_empty());
        for command in commands {
            let output = run_line(&restored(name), &command.line, "");
            command
                .answer
                .assert_kept(&output, &format!("{name}: {}", command.line));
        }
    }
}

#[test]
fn the_installed_hook_lines_answer_as_they_did() {
    let events: Vec<RecordedEvent> = read_json(&fixture(UNSEALED).join("hooks.json"));
    assert!(!events.is_empty());
    for RecordedEvent {
        settings,
        console,
        mut event,
        answer,
    } in events
    {
        let project = restored(UNSEALED);
        let _console = console.then(|| released_console(&project));
        let installed: Value = read_json(&project.path(&settings));
        let event_name = event["hook_event_name"].as_str().unwrap();
        let line = installed["hooks"][event_name][0]["hooks"][0]["command"]
            .as_str()
            .unwrap();
        event["cwd"] = json!(project.root);
        let output = run_line(&project, line, &event.to_string());
        answer.assert_kept(&output, &format!("{settings}: {event}"));
    }
}

#[test]
fn uninstall_recognises_the_installed_hook_lines() {
    for (host, settings) in [
        ("claude", ".claude/settings.json"),
        ("codex", ".codex/hooks.json"),
    ] {
        let project = restored(UNSEALED);
        assert_eq!(project.read(settings).matches("gatecard hook").count(), 3);
        project.gatecard(&["hook", "uninstall", host]).exits(0);
        let is_gone = !project.path(settings).exists();
        assert!(
            is_gone || !project.read(settings).contains("gatecard"),
            "{}",
            project.read(settings)
        );
    }
}

#[test]
fn a_draft_is_shown_and_sent_into_the_old_journal() {
    let project = restored(UNSEALED);
    let before = project.gatecard(&["log", "--json"]).json();
    project
        .question(&["--run", "pickup"])
        .printed("Which clerks exactly?")
        .send("revise\r\r")
        .exits(10);

    let after = project.gatecard(&["log", "--json"]).json();
    let (new, old) = after["decisions"].as_array().unwrap().split_last().unwrap();
    assert_eq!(old, before["decisions"].as_array().unwrap());
    assert_eq!(after["damaged"], false);
    assert_eq!(new["notes"][0]["text"], "Which clerks exactly?");
    assert_eq!(
        new["notes"][0]["place"]["quote"],
        "Every clerk may read them."
    );
}

#[test]
fn old_notes_are_open_unless_their_gate_has_been_approved_since() {
    let project = restored(UNSEALED);
    let first_note = || {
        let report = project
            .gatecard(&["show", "--screen", "notes", "--json", "--run", "returns"])
            .json();
        let notes = report["notes"].as_array().unwrap();
        let mut numbers = Vec::from_iter(notes.iter().filter_map(|note| note["number"].as_u64()));
        numbers.sort();
        assert_eq!((notes.len(), numbers), (3, vec![1, 2, 3]));
        json!(["state", "passage", "line"].map(|field| &report["notes"][0][field]))
    };
    assert_eq!(first_note(), json!(["open", "unchanged", 5]));
    project.replace(
        &Project::document("returns", "SD"),
        "Records are kept for ever",
        "New.\n\nRecords are kept briefly",
    );
    assert_eq!(first_note(), json!(["open", "changed", 7]));

    // As if it had been approved in the agent's chat.
    let journal = project.state().join("journal.jsonl");
    let released = fs::read(&journal).unwrap();
    project.approve("returns", "SD");
    fs::write(journal, released).unwrap();
    assert_eq!(first_note(), json!(["resolved", "changed", 7]));
}

#[test]
fn old_texts_give_a_difference() {
    let project = restored(UNSEALED);
    // The journal names the old text of the first run, and only `seen` that of the second.
    let sent_back = project.gatecard(&["show", "--screen", "changes", "--run", "stock"]);
    sent_back
        .says("- Records are kept for ever.")
        .says("+ Records are kept for two years.");
    let only_seen = project.gatecard(&["show", "--screen", "changes", "--run", "tracking"]);
    only_seen
        .says("- Every clerk may read them.")
        .says("+ Only the sender may read them.");
}

#[test]
fn a_hand_over_reaches_the_history() {
    let project = restored(VERSION_4);
    assert!(!project.state().join("journal.jsonl").exists());
    let log = project.gatecard(&["log", "--json"]).exits(0).json();
    assert_eq!(
        log["decisions"][0]["notes"][0]["text"],
        "Number them without gaps."
    );
    assert_eq!(log["approvals"][1]["made_in"], "gatecard");
    assert_eq!(
        log["approvals"][1]["decision_id"],
        log["decisions"][0]["id"]
    );
}

#[test]
fn a_conversation_hears_only_what_is_new_to_it() {
    let project = restored(UNSEALED);
    let news = Host::new(&project, "earlier").prompt("Go on.");
    assert!(news.contains("Not before spring."), "{news}");
    for heard in [
        "Add a sketch.",
        "Mind the expiry date.",
        "Take one from the archive.",
    ] {
        assert!(!news.contains(heard), "{news}");
    }

    // The person sees which notes that conversation had been told before the upgrade.
    let project = restored(UNSEALED);
    let report = project.gatecard(&["show", "--screen", "notes", "--json", "--run", "returns"]);
    assert_eq!(report.json()["notes"][0]["heard"], true);

    // Of this run it has had the decision and the lessons.
    let project = restored(UNSEALED).with("AGDF_RUN_ID", "returns");
    assert_eq!(Host::new(&project, "earlier").prompt("Go on."), "");
}

/// What a second conversation is told if the fixture's conversation claimed a run `age` ago.
fn reply_to_a_bystander(age: SignedDuration) -> String {
    let project = restored(UNSEALED);
    let path = project.state().join("claims.json");
    let mut claims: Value = read_json(&path);
    claims["runs"]["returns"]["at"] = json!(Timestamp::now() - age);
    fs::write(&path, claims.to_string()).unwrap();
    Host::new(&project, "bystander").prompt("Fix the typo.")
}

#[test]
fn a_claim_holds_until_it_lapses() {
    assert!(!reply_to_a_bystander(SignedDuration::from_mins(1)).contains("Add a sketch."));
    assert!(reply_to_a_bystander(SignedDuration::from_hours(24)).contains("Add a sketch."));
}

#[test]
fn a_cancel_ends_a_wait_only_if_it_is_new() {
    let project = restored(UNSEALED);
    project
        .gatecard(&["wait", "--run", "pickup", "--timeout", "0"])
        .exits(14);

    let (cancel, aside) = (
        project.state().join("cancel.json"),
        project.outside("cancel.json"),
    );
    fs::rename(&cancel, &aside).unwrap();
    let wait = waiting(&project, &["--run", "pickup", "--timeout", "30"]);
    fs::rename(&aside, &cancel).unwrap();
    Output::of(wait).exits(12);
}
