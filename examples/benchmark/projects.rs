//! Generated projects. Each run waits at SD, with a run file of 10 KB and three documents of 5 KB.

use std::{fs, path::PathBuf};

pub const COMMIT: &str =
    "-c user.name=bench -c user.email=bench@example.invalid -c gc.auto=0 commit -qm first";

pub struct Project {
    pub root: PathBuf,
    /// The run files and their documents.
    pub files: Vec<String>,
}

pub fn id(number: usize) -> String {
    format!("run-{number:05}")
}

/// Headings, prose, lists and tables in about the mix of a real design.
pub fn document(title: &str, bytes: usize) -> String {
    let mut text = format!("# {title}\n");
    for part in 0.. {
        if text.len() >= bytes {
            break;
        }
        text += &format!("\n## Part {part}\n\n");
        text +=
            &"Orders are read **page by page** from `src/orders.rs` and streamed to the browser – never held whole. "
                .repeat(4);
        text += "\n\n";
        text += &"- Amounts stay in whole cents until they are written.\n".repeat(3);
        text += "\n| Id | Task | Test | Owner |\n|---|---|---|---|\n";
        text +=
            &"| T1 | Continue after the last order id | A year of orders needs no more memory than a day | agent |\n"
                .repeat(4);
    }
    text
}

fn run_file(id: &str) -> String {
    let mut text = format!(
        "## Run Meta\n\n- control_state_version: 2\n- run_id: {id}\n- lifecycle: active\n- revision: 4\n\
         - revision_id: 0b9d1c1e-52d4-4a53-9c35-7d1f0e6a2b41\n- current_gate: SD\n- next_allowed_action: Ask.\n\n\
         ## Approvals\n\n| Gate | Status | Evidence |\n|---|---|---|\n| UR | approved | chat |\n| PRD | approved | chat |\n\n\
         ## Artefact Chain\n\n| UR | approved_by | Approval: UR | chat |\n| PRD | derived_from | UR | compared |\n\
         | SD | derived_from | PRD | compared |\n\n## Artefacts\n\n"
    );
    for (kind, status) in [("UR", "approved"), ("PRD", "approved"), ("SD", "draft")] {
        text += &format!("| {kind} | `.agdf/control/artefacts/{id}/{kind}.md` | {status} |\n");
    }
    text += "\n## Evidence\n\n";
    while text.len() < 10_000 {
        text += "| The export was run against a year of orders | test log | streaming, memory and totals | direct |\n";
    }
    text
}

impl Project {
    pub fn new(root: PathBuf, runs: usize) -> Project {
        let mut project = Project {
            root,
            files: Vec::new(),
        };
        for id in (0..runs).map(id) {
            let documents = ["UR", "PRD", "SD"].map(|kind| {
                (
                    format!("artefacts/{id}/{kind}.md"),
                    document(&format!("{kind} of {id}"), 5000),
                )
            });
            for (path, text) in documents
                .into_iter()
                .chain([(format!("runs/{id}/RUN_STATE.md"), run_file(&id))])
            {
                project.files.push(project.write(&path, &text));
            }
        }
        project
    }

    fn write(&self, path: &str, text: &str) -> String {
        let path = format!(".agdf/control/{path}");
        fs::create_dir_all(self.root.join(&path).parent().unwrap()).unwrap();
        fs::write(self.root.join(&path), text).unwrap();
        path
    }

    /// Takes the first run on to QA, where its code is bound.
    pub fn advance_to_qa(&self) {
        let id = id(0);
        let mut rows = String::new();
        let steps = [
            ("TP", "approved"),
            ("Brownfield Analysis", "done"),
            ("CD+Tests", "done"),
            ("CR", "done"),
            ("QA", "pass"),
        ];
        for (kind, status) in steps {
            let name = kind.replace([' ', '+'], "_");
            let path = self.write(&format!("artefacts/{id}/{name}.md"), &document(kind, 500));
            rows += &format!("| {kind} | `{path}` | {status} |\n");
        }
        let text = run_file(&id)
            .replace("current_gate: SD", "current_gate: QA")
            .replace("| draft |\n", &format!("| approved |\n{rows}"))
            .replace("\n## Artefact Chain\n\n", "| SD | approved | chat |\n| TP | approved | chat |\n\n## Artefact Chain\n\n")
            .replace("\n## Artefacts", "| TP | derived_from | SD | compared |\n| QA_REPORT | tests | TP | compared |\n\n## Artefacts");
        self.write(&format!("runs/{id}/RUN_STATE.md"), &text);
    }

    /// By rename, as editors do.
    pub fn replace_design(&self, text: &str) {
        let staged = self.write("staged", text);
        fs::rename(
            self.root.join(staged),
            self.root
                .join(format!(".agdf/control/artefacts/{}/SD.md", id(0))),
        )
        .unwrap();
    }

    pub fn retitle(&self, run: usize, title: &str) {
        self.write(
            &format!("artefacts/{}/UR.md", id(run)),
            &document(title, 5000),
        );
    }

    /// Commits the runs, and returns that many further worktrees.
    pub fn add_worktrees(&self, count: usize) -> Vec<Project> {
        self.run_git(&["init -q", "add .", COMMIT]);
        let name = self.root.file_name().unwrap().display();
        let mut worktrees = Vec::new();
        for number in 0..count {
            self.run_git(&[&format!("worktree add -q ../{name}-{number}")]);
            let root = self.root.with_file_name(format!("{name}-{number}"));
            worktrees.push(Project {
                root,
                files: Vec::new(),
            });
        }
        worktrees
    }

    pub fn run_git(&self, lines: &[&str]) {
        for line in lines {
            assert!(self.git(line).status().unwrap().success());
        }
    }

    pub fn write_design(&self, run: usize, title: &str, bytes: usize) {
        self.write(
            &format!("artefacts/{}/SD.md", id(run)),
            &document(title, bytes),
        );
    }
}

fn source(file: usize, is_changed: bool) -> String {
    let mut text = String::new();
    for function in 0..20 {
        let step = if is_changed && function % 7 == 3 {
            "saturating_add"
        } else {
            "wrapping_add"
        };
        text += &format!(
            "/// Part {function} of file {file}.\npub fn total_{function}(items: &[Item]) -> u64 {{\n    let mut sum = 0_u64;\n"
        );
        text += &format!(
            "    for item in items {{\n        sum = sum.{step}(item.cents);\n    }}\n    sum\n}}\n\n"
        );
    }
    text
}

impl Project {
    /// A repository with files of 180 lines in folders of 50, of which one in 25 has three changes.
    pub fn add_code(&self, files: usize) {
        let write = |file: usize, is_changed| {
            let path = self
                .root
                .join(format!("src/part_{}/file_{file}.rs", file / 50));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, source(file, is_changed)).unwrap();
        };
        (0..files).for_each(|file| write(file, false));
        // Git reads a file again for as long as it is as new as its index.
        std::thread::sleep(std::time::Duration::from_secs(2));
        self.run_git(&[
            "init -q -b main",
            "add src",
            COMMIT,
            "gc -q",
            "checkout -q -b work",
        ]);
        // The runs begin after that commit.
        std::thread::sleep(std::time::Duration::from_secs(1));
        for path in &self.files {
            let (path, text) = (
                self.root.join(path),
                fs::read(self.root.join(path)).unwrap(),
            );
            if path.ends_with("RUN_STATE.md") {
                fs::remove_dir_all(path.parent().unwrap()).unwrap();
                fs::create_dir(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
        }
        (0..files).step_by(25).for_each(|file| write(file, true));
        // gatecard keeps the digest of a file only once that is two seconds old.
        std::thread::sleep(std::time::Duration::from_secs(2));
    }

    pub fn git(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new("git");
        command.args(line.split(' ')).current_dir(&self.root);
        command
    }
}
