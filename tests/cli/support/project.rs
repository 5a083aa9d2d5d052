//! A scratch project with a home and a state folder of its own.

use super::{Terminal, assert_says};
use serde_json::Value;
use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

pub const GATECARD: &str = env!("CARGO_BIN_EXE_gatecard");
/// The id that tests with one run give it.
pub const RUN: &str = "export";
pub const UNSEALED_GATES: [&str; 6] = ["UR", "PRD", "SD", "TP", "QA", "UAT"];

pub struct Project {
    scratch: std::sync::Arc<tempfile::TempDir>,
    pub root: PathBuf,
    /// The whole environment of the programs that are started.
    pub env: BTreeMap<&'static str, OsString>,
}

pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    pub fn of(child: Child) -> Output {
        let done = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            code: done.status.code().unwrap_or(-1),
            out: text(done.stdout),
            err: text(done.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Output {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Output {
        assert_says(&format!("{}\n{}", self.out, self.err), text);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }
}

impl Project {
    /// Without `.agdf`.
    pub fn bare() -> Project {
        let scratch = tempfile::tempdir().unwrap();
        let place = |name: &str| {
            fs::create_dir(scratch.path().join(name)).unwrap();
            scratch.path().join(name).canonicalize().unwrap()
        };
        // Neither an installed AGDF nor anything else of the developer's may take part.
        let tools = place("bin");
        for (name, path) in ["sh", "bash", "sleep", "cat", "stty", "ls", "strace"]
            .map(|name| (name, which::which(name)))
        {
            path.iter()
                .for_each(|path| std::os::unix::fs::symlink(path, tools.join(name)).unwrap());
        }
        let env = [
            ("PATH", tools.into()),
            ("HOME", place("home").into()),
            ("TMPDIR", place("tmp").into()),
            ("GATECARD_STATE_DIR", scratch.path().join("state").into()),
            ("TERM", "xterm-256color".into()),
            ("TZ", "UTC".into()),
        ];
        Project {
            root: place("shop"),
            env: env.into(),
            scratch: scratch.into(),
        }
    }

    /// Another folder of the same person, with the same state folder.
    pub fn beside(&self, name: &str) -> Project {
        Project {
            scratch: self.scratch.clone(),
            root: self.root.with_file_name(name),
            env: self.env.clone(),
        }
    }

    /// With AGDF's required files and no run.
    pub fn new() -> Project {
        let project = Project::bare();
        for name in [
            "MASTER_BACKLOG.md",
            "SOT_REGISTRY.md",
            "CONTEXT_GRAPH.md",
            "AGENT_QUALITY_CONTRACTS.json",
        ] {
            project.write(&format!(".agdf/control/{name}"), "{}\n");
        }
        project.write(".agdf/control/config.json", "{\"chat_language\": \"en\"}\n");
        project
    }

    /// With the one unsealed run [`RUN`], ready at `gate`.
    pub fn at(gate: &str) -> Project {
        let project = Project::new();
        project.add_run(RUN, gate);
        project
    }

    pub fn copy_of(folder: &Path) -> Project {
        let project = Project::bare();
        files(folder)
            .iter()
            .for_each(|(path, bytes)| project.write(path, bytes));
        project
    }

    pub fn with(mut self, name: &'static str, value: impl Into<OsString>) -> Project {
        self.env.insert(name, value.into());
        self
    }

    pub fn run_file(id: &str) -> String {
        format!(".agdf/control/runs/{id}/RUN_STATE.md")
    }

    pub fn document(id: &str, kind: &str) -> String {
        format!(".agdf/control/artefacts/{id}/{}.md", kind.replace(' ', "_"))
    }

    pub fn add_run(&self, id: &str, gate: &str) {
        let passed = UNSEALED_GATES
            .iter()
            .position(|known| *known == gate)
            .unwrap();
        let (mut approvals, mut artefacts, mut chain) =
            (String::new(), String::new(), String::new());
        let mut list = |kind: &str, status: &str| {
            let path = Project::document(id, kind);
            self.write(&path, format!("# {kind}: Orders for {id}\n\n## Storage\n\nFiles are kept for ever.\n\n## Format\n\nOne row for each order.\n"));
            artefacts += &format!("| {kind} | `{path}` | {status} | checked |\n");
        };
        let links = [
            "UR | approved_by | Approval: UR",
            "PRD | derived_from | UR",
            "SD | derived_from | PRD",
            "TP | derived_from | SD",
            "QA_REPORT | tests | TP",
        ];
        for (at, kind) in UNSEALED_GATES.into_iter().enumerate() {
            approvals += &if at < passed {
                format!("| {kind} | approved | in the chat |\n")
            } else {
                format!("| {kind} | missing |  |\n")
            };
            match kind {
                _ if at > passed => {}
                "QA" => ["Brownfield Analysis", "CD+Tests", "CR"]
                    .map(|step| (step, "done"))
                    .into_iter()
                    .chain([("QA", "pass")])
                    .for_each(|(kind, status)| list(kind, status)),
                "UAT" => list("UAT Report", "draft"),
                _ => list(kind, if at < passed { "approved" } else { "draft" }),
            }
            chain.extend(
                links
                    .get(at)
                    .filter(|_| passed > 0 && at <= passed)
                    .map(|link| format!("| {link} | compared |\n")),
            );
        }
        let mut route = "- decision:\n";
        if passed > 0 {
            list("Brownfield Review", "done");
            route =
                "- decision: structured_slice\n- scope_reason: one page\n- evidence: the review\n";
        }
        self.write(
            &Project::run_file(id),
            format!(
                "# AGDF Run State\n\n## Run Meta\n\n- control_state_version: 2\n- run_id: {id}\n- lifecycle: active\n\
                 - revision: 4\n- revision_id: 0b9d1c1e-52d4-4a53-9c35-7d1f0e6a2b41\n- current_gate: {gate}\n\n\
                 ## Objective\n\nOrders can be exported.\n\n\
                 ## Approvals\n\n| Gate | Status | Evidence |\n|---|---|---|\n{approvals}\n\
                 ## Artefacts\n\n| Type | Path | Status | Notes |\n|---|---|---|---|\n{artefacts}\n\
                 ## Mode/Slice Decision\n\n{route}\n\
                 ## Artefact Chain\n\n| From | Relationship | To | Evidence |\n|---|---|---|---|\n{chain}\n\
                 ## Closeout\n\n- next_allowed_action: Ask for the approval.\n"
            ),
        );
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// A place beside the project.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The one project folder in the state folder.
    pub fn state(&self) -> PathBuf {
        fs::read_dir(self.outside("state"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path()
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Saves by rename, as editors and agents do.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.outside("staged"), content).unwrap();
        fs::rename(self.outside("staged"), self.path(path)).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "{path} lacks {old:?}");
        self.write(path, self.read(path).replacen(old, new, 1));
    }

    /// A shell script outside the project.
    pub fn script(&self, name: &str, body: &str) -> PathBuf {
        // Written by a child: a file that this process holds open while another test forks cannot be executed.
        let path = self.outside(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let write = "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\" && chmod +x \"$0\"";
        assert!(
            Command::new("sh")
                .args(["-c", write])
                .arg(&path)
                .arg(body)
                .status()
                .unwrap()
                .success()
        );
        path
    }

    /// Every file under `.agdf`.
    pub fn bytes(&self) -> BTreeMap<String, Vec<u8>> {
        files(&self.path(".agdf"))
    }

    pub fn start(&self, arguments: &[&str], input: &str) -> Child {
        let mut command = Command::new(GATECARD);
        command
            .args(arguments)
            .current_dir(&self.root)
            .env_clear()
            .envs(&self.env);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // It may end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child
    }

    /// Runs gatecard without a terminal.
    pub fn gatecard(&self, arguments: &[&str]) -> Output {
        Output::of(self.start(arguments, ""))
    }

    #[track_caller]
    pub fn status(&self, id: &str) -> Value {
        self.gatecard(&["status", "--json", "--run", id])
            .exits(0)
            .json()["runs"][0]
            .take()
    }

    pub fn terminal(&self, arguments: &[&str]) -> Terminal {
        Terminal::start(self, &[&[GATECARD], arguments].concat(), (80, 24))
    }

    /// A shell command line at a terminal, in which `$0` is gatecard.
    pub fn shell(&self, line: &str) -> Terminal {
        Terminal::start(self, &["sh", "-c", line, GATECARD], (80, 24))
    }

    /// The full screen, with a ready card on it.
    #[track_caller]
    pub fn card(&self, arguments: &[&str]) -> Terminal {
        let terminal = self.terminal(arguments);
        terminal.sees("4 Cancel");
        terminal
    }

    /// Plain text, waiting for the answer.
    #[track_caller]
    pub fn question(&self, arguments: &[&str]) -> Terminal {
        let terminal = self.terminal(&[&["ask", "--plain"], arguments].concat());
        terminal.prompted(1);
        terminal
    }

    #[track_caller]
    pub fn approve(&self, id: &str, gate: &str) {
        self.question(&["--run", id])
            .send(&format!("Approval: {gate}\r"))
            .exits(0);
    }

    #[track_caller]
    pub fn revise(&self, id: &str, note: &str) {
        self.question(&["--run", id])
            .send("revise\r")
            .prompted(2)
            .send(&format!("{note}\r"))
            .exits(10);
    }

    /// Has an agent fetch the notes of a run that was sent back.
    pub fn hear(&self, id: &str) {
        self.gatecard(&["wait", "--run", id, "--timeout", "0"])
            .exits(10);
    }
}

/// The regular files below `folder`, by relative path.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, kind) = (
            entry.file_name().into_string().unwrap(),
            entry.file_type().unwrap(),
        );
        if kind.is_dir() {
            found.extend(
                files(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else if kind.is_file() {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}
