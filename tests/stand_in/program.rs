//! A stand-in for AGDF's command, written from the descriptions of its formats and its command line.
//!
//! It turns down wrong arguments and really updates the run. Of AGDF's document checks it
//! has only the few in `readiness`.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `STAND_IN_VERSION` | `0.20` for sealed version-2 runs; otherwise it is 0.32.0 |
//! | `STAND_IN_LOG` | A file that gets one JSON line with the arguments of each call |
//! | `STAND_IN_FAULT` | `<command>:<fault>`, as in `run-approve:lie`; see `misbehave` and `Request::approve` |

#![allow(
    clippy::unwrap_used,
    reason = "a test program, whose panic fails the test"
)]

mod formats;
mod readiness;
mod request;

use formats::RunFile;
use request::Request;
use serde_json::{Value, json};
use std::{collections::BTreeMap, env, fs, io::Write, path::Path, process::exit, time::Duration};

type Options<'a> = BTreeMap<&'a str, &'a str>;

fn usage(problem: &str) -> ! {
    eprintln!("usage: {problem}");
    exit(1)
}

fn reply(code: i32, value: Value) -> ! {
    println!("{value:#}");
    exit(code)
}

fn reject(reason: &str) -> ! {
    reply(2, json!({"outcome": "rejected", "reason": reason}))
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    if let Some(log) = env::var_os("STAND_IN_LOG") {
        let mut log = fs::File::options()
            .append(true)
            .create(true)
            .open(log)
            .unwrap();
        log.write_all(format!("{}\n", json!(arguments)).as_bytes())
            .unwrap();
    }
    let inherited = [
        "AGDF_RUN_ID",
        "PLUGIN_ROOT",
        "CLAUDE_PLUGIN_ROOT",
        "COPILOT_PLUGIN_DATA",
        "AGDF_SURFACE",
    ];
    if let Some(name) = inherited
        .into_iter()
        .find(|name| env::var_os(name).is_some())
    {
        usage(name);
    }
    let records = env::var("STAND_IN_VERSION").as_deref() != Ok("0.20");
    let (command, options) = match arguments.as_slice() {
        ["--version", "--json"] if records => {
            reply(0, json!({"name": "create-agdf", "version": "0.32.0"}))
        }
        ["--help"] => return println!("Commands: gate-check, run-present, run-approve"),
        [command, rest @ ..] => (*command, options(command, rest, records)),
        [] => usage("no command"),
    };
    let root = Path::new(options["--dir"]);
    if records && command != "gate-check" {
        require_repository(root);
    }
    let run = RunFile::open(root, options["--run"]).unwrap_or_else(|| reject("run_missing"));
    if run.has_records() != records {
        reject("run_state_invalid");
    }
    let fault = env::var("STAND_IN_FAULT").unwrap_or_default();
    let fault = fault
        .strip_prefix(command)
        .unwrap_or_default()
        .trim_start_matches(':');
    misbehave(fault, &run);
    let request = Request {
        run,
        options,
        fault,
    };
    match command {
        "gate-check" => request.check(),
        "run-present" => request.present(),
        _ => request.approve(),
    }
}

/// Version 4 is written only from the top of a Git repository. The refusal is one bare word.
fn require_repository(root: &Path) {
    match root.ancestors().find(|folder| folder.join(".git").exists()) {
        Some(top) if top == root => return,
        Some(_) => eprintln!("target_binding_mismatch"),
        None => eprintln!("target_unresolved"),
    }
    exit(2)
}

fn options<'a>(command: &str, rest: &[&'a str], records: bool) -> Options<'a> {
    let (required, optional): (&[&str], &[&str]) = match (command, records) {
        ("gate-check", _) => (&[], &["--language"]),
        ("run-present", true) => (&["--revision", "--gate", "--operation"], &["--language"]),
        ("run-present", false) => (&["--revision", "--gate", "--language"], &[]),
        ("run-approve", true) => (
            &[
                "--revision",
                "--gate",
                "--presentation",
                "--response",
                "--operation",
            ],
            &["--language"],
        ),
        ("run-approve", false) => (
            &["--revision", "--gate", "--presentation", "--response"],
            &["--operation"],
        ),
        _ => usage("unknown command"),
    };
    let pairs: Vec<_> = rest
        .iter()
        .copied()
        .filter(|word| *word != "--json")
        .collect();
    let options: Options = pairs
        .chunks_exact(2)
        .map(|pair| (pair[0], pair[1]))
        .collect();
    let required = [required, &["--dir", "--run"]].concat();
    let is_uuid =
        |id: &&str| uuid::Uuid::try_parse(id).is_ok_and(|parsed| parsed.to_string() == *id);
    let right = options.len() * 2 == pairs.len()
        && required.iter().all(|name| options.contains_key(name))
        && options
            .keys()
            .all(|name| required.contains(name) || optional.contains(name))
        && (command != "gate-check" || rest.contains(&"--json"))
        && Path::new(options["--dir"]).is_absolute()
        && options.get("--operation").is_none_or(is_uuid);
    if right {
        options
    } else {
        usage("wrong arguments")
    }
}

fn misbehave(fault: &str, run: &RunFile) {
    let log = || std::path::PathBuf::from(env::var_os("STAND_IN_LOG").unwrap());
    match fault {
        "lie" => reply(0, json!({"outcome": "accepted"})),
        "crash" => std::process::abort(),
        "garbage" => usage("something \x1b[2J broke \u{202e}"),
        "refuse" => request::refuse(run, "moon_phase", "Wait\x1b[2J for it."),
        "unsure" => reply(
            2,
            json!({"outcome": "effect_unknown", "reason": "journal_lost"}),
        ),
        "unconfirmed" => reply(
            2,
            json!({"outcome": "recovery_required", "reason": "lock_owner_unconfirmed"}),
        ),
        "input" => {
            eprintln!("run_reference_invalid");
            exit(2)
        }
        "locked" => reject("run_write_locked"),
        "locked-twice"
            if fs::read_to_string(log())
                .unwrap()
                .matches("run-approve")
                .count()
                <= 2 =>
        {
            reject("run_write_locked")
        }
        "blocked" => reply(
            2,
            json!({
                "status": "blocked", "current_gate": run.gate(), "missing_approval": "none", "approval_presentation": null,
                "blocking_reason": "AGDF_PRD_DECISIONS_OPEN",
                "doctor_report": {"findings": [{"code": "AGDF_PRD_DECISIONS_OPEN", "next_step": "Settle decision 3."}]},
            }),
        ),
        "unclear" => reply(
            2,
            json!({
                "status": "blocked", "current_gate": run.gate(), "missing_approval": "none", "approval_presentation": null,
                "blocking_reason": "AGDF_PRD_DECISIONS_OPEN",
                "next_operation": {"clarifications": [
                    {"finding_id": "F-2", "question": "Which archive?", "required_answer": "Name one."},
                ]},
            }),
        ),
        // Until the test creates the file `go` beside the log, or is over.
        "slow" => {
            while log().exists() && !log().with_file_name("go").exists() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        _ => {}
    }
}
