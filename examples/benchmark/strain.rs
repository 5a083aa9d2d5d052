//! Ten times the work, and files that never stop changing.

use crate::{
    Bench, medians, percentile,
    projects::{self, Project},
    relative, row, signing, slowest_key,
};
use serde_json::json;
use std::{
    fs,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

/// Linear, with room for the caches that ten times the work no longer fits.
const LINEAR: (&str, f64) = ("15×", 15.0);

impl Bench {
    fn state_of(&self, project: &Project) -> PathBuf {
        self.command(&project.root, &["lessons"], "");
        let start = format!("{}-", project.root.file_name().unwrap().display());
        let folders = fs::read_dir(self.scratch.path().join("state"))
            .unwrap()
            .map(|entry| entry.unwrap());
        folders
            .into_iter()
            .find(|entry| entry.file_name().to_string_lossy().starts_with(&start))
            .unwrap()
            .path()
    }

    /// Ten revises a run, each with a note that the agent has yet to hear.
    fn with_history(&self, name: &str, runs: usize) -> Project {
        let project = self.project(name, runs);
        let mut journal = String::new();
        for number in 0..10 * runs {
            let id = |kind: u128| uuid::Uuid::from_u128(kind << 64 | number as u128);
            let decision = json!({
                "version": 1, "id": id(1), "at": "2026-01-01T00:00:00Z", "who": "bench", "run_id": projects::id(number % runs),
                "gate": "SD", "outcome": "revise", "revision": 4, "revision_id": "", "content": "", "documents": {},
                "notes": [{"id": id(2), "text": "Say how long files are kept.", "place": null}], "mark": null, "closed_notes": [],
            });
            journal += &format!("{decision}\n");
        }
        fs::write(self.state_of(&project).join("journal.jsonl"), journal).unwrap();
        project
    }

    fn grows(&self, work: &str, [small, large]: [&dyn Fn() -> f64; 2]) {
        let [small, large] = medians(3, [small, large]);
        relative(work, large, ("a tenth of it", small), LINEAR);
    }

    pub fn long_histories(&self) {
        let (small, large) = (
            self.with_history("ten-thousand", 1000),
            self.with_history("lakh", 10_000),
        );
        let hook = |project: &Project| {
            let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": uuid::Uuid::new_v4(), "prompt": "Go on."});
            self.command(&project.root, &["hook"], &event.to_string())
        };
        self.grows(
            "First hook call, 10,000 runs and 100,000 decisions",
            [&|| hook(&small), &|| hook(&large)],
        );
        let log = |project: &Project| self.command(&project.root, &["log"], "");
        self.grows("`log` there", [&|| log(&small), &|| log(&large)]);

        let mut console = self.console(&large.root, &[]);
        console.sees("10000 waiting");
        console.press("\t");
        let slow = slowest_key(&mut console, &["j", " ", "G", "k", "g"]);
        row(
            "Key to frame in that history",
            format!("{slow:.1} ms at the 99th percentile"),
            "8 ms",
            slow < 8.0,
        );
        drop(console);

        let status = || self.command(&large.root, &["status", "--json"], "");
        let [without] = medians(3, [&status]);
        for swarm in 0..20 {
            let folder = large.root.join(format!(".gatecard/swarms/swarm-{swarm}"));
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("task.md"), "# Swarm\n").unwrap();
        }
        let [with] = medians(3, [&status]);
        relative(
            "`status` there, with 20 swarms",
            with,
            ("without", without),
            ("1.5×", 1.5),
        );
    }

    pub fn many_lessons(&self) {
        let with_lessons = |count: usize| {
            let project = self.project(&format!("lessons-{count}"), 1);
            let word = |number: usize| format!("w{}", number.wrapping_mul(2_654_435_761) % 3001);
            let mut playbook = "## SD\n".to_owned();
            for lesson in 0..count {
                // Each has one twin.
                let words =
                    Vec::from_iter((0..8).map(|at| word((lesson / 2 + 1) * (at * at + 7) + at)));
                playbook += &format!(
                    "[sd-{lesson:05}] helpful=0 harmful=0 :: Name the {}\n",
                    words.join(" ")
                );
            }
            fs::create_dir_all(project.root.join(".gatecard")).unwrap();
            fs::write(project.root.join(".gatecard/playbook.md"), playbook).unwrap();
            project
        };
        let (small, large) = (with_lessons(500), with_lessons(5000));
        for arguments in [&["lessons"][..], &["lessons", "merge"]] {
            let run = |project: &Project| self.command(&project.root, arguments, "");
            self.grows(
                &format!("`{}`, 5,000 lessons", arguments.join(" ")),
                [&|| run(&small), &|| run(&large)],
            );
        }
    }

    pub fn restless_document(&self) {
        let project = self.project("restless", 1);
        let body = projects::document("Restless", 5_000_000);
        project.replace_design(&body);
        let mut console = self.console(&project.root, &[]);
        console.sees("Part 0");
        console.types("\tjjjjc", "saved as you type");

        let is_done = AtomicBool::new(false);
        let times = thread::scope(|scope| {
            scope.spawn(|| {
                for version in (0..).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                    project.replace_design(&format!("Version {version}\n\n{body}{version}\n"));
                    thread::sleep(Duration::from_millis(100));
                }
            });
            let type_one = |number| {
                console.rest(Duration::from_millis(70));
                console.types(&format!("\r<{number}>"), &format!("<{number}>"))
            };
            let times = Vec::from_iter((0..200).map(type_one));
            is_done.store(true, Ordering::Relaxed);
            times
        });
        let (usual, slow) = (percentile(times.clone(), 50), percentile(times, 99));
        let kept = fs::read_dir(self.state_of(&project).join("texts/v1"))
            .unwrap()
            .count();
        let measured =
            format!("{usual:.1} ms, and {slow:.1} ms at the 99th percentile; {kept} texts kept");
        row(
            "Typing while 5 MB are saved 10 times a second",
            measured,
            "100 ms",
            slow < 100.0,
        );
    }

    /// The caller sets the caps: see `docs/speed.md`.
    pub fn tenfold(&self) {
        self.much_evidence();
        let code = self.project("tenfold-code", 1);
        code.add_code(50_000);
        let mut console = self.console(&code.root, &["--screen", "code"]);
        within_caps(
            "2,000 changed files among 50,000, all read",
            console.sees("2000 code files"),
            console.peak_mebibytes(),
        );

        let noted = self.project("tenfold-notes", 1);
        noted.write_design(0, "Large", 1_000_000);
        let drafts = self.state_of(&noted).join("drafts").join(projects::id(0));
        fs::create_dir_all(&drafts).unwrap();
        for number in 0..10_000 {
            let (id, part) = (uuid::Uuid::from_u128(number), number % 900);
            let place = json!({"path": ".agdf/control/artefacts/run-00000/SD.md", "line": 3 + 15 * part, "quote": format!("## Part {part}"), "section": true});
            let note =
                json!({"version": 1, "id": id, "text": format!("Note {number}."), "place": place});
            fs::write(drafts.join(format!("{id}.json")), note.to_string()).unwrap();
        }
        console = self.console(&noted.root, &["--screen", "notes"]);
        within_caps(
            "10,000 notes on 1 MB, listed",
            console.sees("Note 0."),
            console.peak_mebibytes(),
        );

        let main = self.project("tenfold-checkouts", 100);
        main.add_worktrees(199);
        console = self.console(&main.root, &[]);
        within_caps(
            "200 checkouts of 100 runs, all read",
            console.sees("100 waiting"),
            console.peak_mebibytes(),
        );
        drop(console);

        let signed = self.project("tenfold-signed", 3000);
        signing::sign_all(self, &signed, 3000);
        let time = self.command(&signed.root, &["verify"], "");
        println!("| `verify`, 6,000 approvals | {:.1} s | | |", time / 1000.0);
    }
}

pub fn within_caps(work: &str, time: f64, memory: f64) {
    row(
        work,
        format!("{:.1} s, {memory:.0} MiB", time / 1000.0),
        "30 s, 1 GiB",
        time < 30_000.0 && memory < 1024.0,
    );
}
