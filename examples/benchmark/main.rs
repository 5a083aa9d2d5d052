//! Measures the release build against its baselines, side by side. Linux only; it needs `node` and `sha256sum`.
//!
//! `cargo build --release && cargo run --release --example benchmark [-- PROJECT RUN DOCUMENT QA_PROJECT]`
//!
//! `PROJECT` and `RUN` name the run for the first row, and `DOCUMENT` the one beside the peers; without them it is the sample.
//! `QA_PROJECT` has one run that waits at QA. See `docs/speed.md`.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    reason = "a measurement that cannot be made should stop"
)]

mod checkouts;
mod conversation;
mod evidence;
mod folds;
mod peers;
mod projects;
mod session;
mod signing;
mod strain;

use projects::Project;
use session::Session;
use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const ROUNDS: usize = 51;

/// In milliseconds.
fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn percentile(mut samples: Vec<f64>, percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() * percent).div_ceil(100) - 1]
}

/// The medians of measurements that take turns, so that a busy moment hits all alike.
fn medians<const N: usize>(rounds: usize, measures: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let all: Vec<_> = (0..rounds)
        .map(|_| measures.map(|measure| measure()))
        .collect();
    std::array::from_fn(|at| percentile(all.iter().map(|round| round[at]).collect(), 50))
}

fn finishes(command: &mut Command, input: &str) -> f64 {
    timed(|| {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the program is installed");
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
    })
}

fn row(work: &str, measured: String, target: &str, met: bool) {
    println!(
        "| {work} | {measured} | {target} | {} |",
        if met { "yes" } else { "**no**" }
    );
}

/// A time against a multiple of another.
fn relative(work: &str, time: f64, (name, baseline): (&str, f64), limit: (&str, f64)) {
    let measured = format!(
        "{time:.1} ms, {:.2}× {name} ({baseline:.1} ms)",
        time / baseline
    );
    row(work, measured, limit.0, time <= baseline * limit.1);
}

struct Bench {
    program: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    fn console(&self, project: &Path, arguments: &[&str]) -> Session {
        Session::start(
            &self.program,
            project,
            arguments,
            &self.scratch.path().join("state"),
        )
    }

    fn start(&self, project: &Path, arguments: &[&str], text: &str) -> f64 {
        self.console(project, arguments).sees(text)
    }

    fn command(&self, project: &Path, arguments: &[&str], input: &str) -> f64 {
        let mut command = Command::new(&self.program);
        finishes(
            command
                .args(arguments)
                .current_dir(project)
                .env("GATECARD_STATE_DIR", self.scratch.path().join("state")),
            input,
        )
    }

    fn project(&self, name: &str, runs: usize) -> Project {
        Project::new(self.scratch.path().join(name), runs)
    }

    fn first_card(&self, project: &Path, run: &str) {
        let [card, node] = medians(
            ROUNDS,
            [
                &|| self.start(project, &["--run", run], "Approval: "),
                &node,
            ],
        );
        relative(
            "Start to a drawn card",
            card,
            ("node", node),
            ("1/6", 1.0 / 6.0),
        );
        let mut console = self.console(project, &["--run", run]);
        console.sees("Approval: ");
        console.rest(Duration::from_millis(500));
        row(
            "Peak memory there",
            format!("{:.1} MiB", console.peak_mebibytes()),
            "12 MiB",
            console.peak_mebibytes() <= 12.0,
        );
    }

    fn many_runs(&self) {
        let (thousand, more) = (self.project("thousand", 1000), self.project("more", 10_000));
        let [inbox, node] = medians(
            ROUNDS,
            [
                &|| self.start(&thousand.root, &[], "Waiting for you"),
                &node,
            ],
        );
        relative(
            "Start to the inbox's first rows, 1,000 runs",
            inbox,
            ("node", node),
            ("1×", 1.0),
        );

        let status = |project: &Project| self.command(&project.root, &["status", "--json"], "");
        let hash = || {
            finishes(
                Command::new("sha256sum")
                    .args(&thousand.files)
                    .current_dir(&thousand.root),
                "",
            )
        };
        let [small, hash, large] = medians(9, [&|| status(&thousand), &hash, &|| status(&more)]);
        relative(
            "`status --json`, 1,000 runs",
            small,
            ("`sha256sum`", hash),
            ("1.5×", 1.5),
        );
        relative(
            "`status --json`, 10,000 runs",
            large,
            ("1,000 runs", small),
            ("11×", 11.0),
        );

        let mut console = self.console(&thousand.root, &[]);
        console.sees("1000 waiting");
        let change = |number| {
            console.rest(Duration::from_millis(60));
            let title = format!("Changed {number}.");
            console.begin();
            thousand.retitle(500, &title);
            console.sees(&title)
        };
        let slow = percentile((0..100).map(change).collect(), 99);
        row(
            "File change to screen, 1,000 runs",
            format!("{slow:.1} ms at the 99th percentile"),
            "50 ms",
            slow < 50.0,
        );
    }

    fn large_documents(&self) {
        let (one, ten) = (self.project("one", 1), self.project("ten", 1));
        one.write_design(0, "Large", 1_000_000);
        ten.write_design(0, "Large", 10_000_000);
        let first = |project: &Project| self.start(&project.root, &[], "Part 0");
        let [small, node, large] = medians(ROUNDS, [&|| first(&one), &node, &|| first(&ten)]);
        relative(
            "Start to the first screen of a 1 MB document",
            small,
            ("node", node),
            ("1×", 1.0),
        );
        relative("The same with 10 MB", large, ("1 MB", small), ("11×", 11.0));

        let mut console = self.console(&one.root, &[]);
        console.sees("Part 0");
        console.press("\t");
        let slow = slowest_key(&mut console, &["j", "j", " ", "k", " ", "G", "b", "g"]);
        row(
            "Key to frame, 1 MB document",
            format!("{slow:.1} ms at the 99th percentile"),
            "8 ms",
            slow < 8.0,
        );
    }

    fn many_notes(&self) {
        let project = self.project("noted", 1);
        project.write_design(0, "Large", 1_000_000);
        let mut console = self.console(&project.root, &[]);
        console.sees("Part 0");
        console.press("\t");
        for number in 0..1000 {
            let way = if number % 2 == 0 { "]j" } else { "jjjjj" };
            console.press(&format!(
                "{way}cNote {number}: say what happens if this fails.\x13"
            ));
            console.sees(&format!("✎ Note {number}:"));
        }
        console.press("2\r\x13");
        console.sees("with 1000 notes");
        project.write_design(0, "Revised", 1_000_000);
        console.sees("This is round 2");
        let walk = ["]", "-", "+", "j", " ", "b"];
        let in_list = slowest_key(&mut console, &walk);
        console.press("p");
        console.sees("SD.md › Part");
        let reading = ["j", " ", "G", "b", "g", "]", "c", "x", "y", "\x13"];
        let in_reader = slowest_key(&mut console, &reading);
        row(
            "The same with 1,000 notes: reading and writing, and in their list",
            format!("{in_reader:.1} and {in_list:.1} ms"),
            "8 ms",
            in_reader.max(in_list) < 8.0,
        );
    }

    fn code(&self) {
        let (small, large) = (self.project("code", 1), self.project("more-code", 1));
        small.add_code(5000);
        large.add_code(50_000);
        let read = |project: &Project| {
            self.command(&project.root, &["show", "--screen", "code", "--json"], "")
        };
        let by_git = || {
            finishes(&mut small.git("diff HEAD"), "")
                + finishes(&mut small.git("ls-files -o --exclude-standard"), "")
        };
        let [few, git, many] = medians(21, [&|| read(&small), &by_git, &|| read(&large)]);
        relative(
            "All of the code for the first time, 200 changed files among 5,000",
            few,
            ("Git", git),
            ("2.5×", 2.5),
        );
        relative(
            "The same with ten times as many",
            many,
            ("that", few),
            ("11×", 11.0),
        );

        for project in [&small, &large] {
            let mut console = self.console(&project.root, &["--screen", "code"]);
            console.sees("code files have changed");
            console.rest(Duration::from_secs(2));
        }
        let first = || self.start(&small.root, &["--screen", "code"], "saturating_add");
        let [few, git, many, screen] =
            medians(21, [&|| read(&small), &by_git, &|| read(&large), &first]);
        relative(
            "All of it once the console has had the checkout open",
            few,
            ("Git", git),
            ("1×", 1.0),
        );
        relative(
            "The same with ten times as many",
            many,
            ("that", few),
            ("11×", 11.0),
        );
        println!("| Start to the first screen of that code | {screen:.1} ms | | |");
        self.large_file();

        let mut console = self.console(&small.root, &["--screen", "code"]);
        console.sees("200 code files have changed");
        let slow = slowest_key(
            &mut console,
            &["j", "}", " ", "]", "k", "G", "b", "g", "}", "X"],
        );
        row(
            "Key to frame in that code",
            format!("{slow:.1} ms at the 99th percentile"),
            "8 ms",
            slow < 8.0,
        );
        idle("Idle for a minute in that code", &mut console);
    }

    fn large_file(&self) {
        let project = self.project("large-file", 1);
        project.add_code(25);
        let mut file = std::fs::File::create(project.root.join("data.bin")).unwrap();
        let block: Vec<u8> = (0..=255).cycle().take(1_000_000).collect();
        for _ in 0..1000 {
            file.write_all(&block).unwrap();
        }
        let mut console = self.console(&project.root, &["--screen", "code"]);
        let seconds = console.sees("2 code files have changed") / 1000.0;
        let memory = console.peak_mebibytes();
        row(
            "Hashing a file of 1 GB",
            format!("{seconds:.1} s, {memory:.0} MiB"),
            "64 MiB",
            memory < 64.0,
        );
    }

    fn hook_and_idle(&self) {
        let project = self.project("hundred", 100);
        // A project in use: it has a history and a playbook, and the conversation has heard both.
        for run in 0..20 {
            let mut console = self.console(&project.root, &["--run", &projects::id(run)]);
            console.sees("Approval: ");
            console.press("2\rSay how long files are kept.\x13");
            console.sees("sent back");
            console.press("K");
        }
        let event = r#"{"hook_event_name": "UserPromptSubmit", "session_id": "one", "prompt": "Tidy the export, please."}"#;
        let hook = || self.command(&project.root, &["hook", "--nudge"], event);
        hook();
        let [hook, node] = medians(ROUNDS, [&hook, &node]);
        relative(
            "A silent hook call, 100 runs",
            hook,
            ("node", node),
            ("1/6", 1.0 / 6.0),
        );

        let mut console = self.console(&project.root, &[]);
        console.sees("80 waiting");
        idle("Idle for a minute, 100 runs", &mut console);
    }
}

fn idle(work: &str, console: &mut Session) {
    console.rest(Duration::from_secs(2));
    let (before, minute) = (console.processor_time(), Duration::from_secs(60));
    let written = console.rest(minute);
    let share = 100.0 * (console.processor_time() - before).as_secs_f64() / minute.as_secs_f64();
    row(
        work,
        format!("{share:.3} % of a core, {written} bytes drawn"),
        "0.2 %, none",
        share < 0.2 && written == 0,
    );
}

/// The 99th percentile of 1,000 keys, pressed in turn.
fn slowest_key(console: &mut Session, keys: &[&str]) -> f64 {
    console.rest(Duration::from_millis(500));
    let mut times = Vec::new();
    for key in keys.iter().cycle().take(1000) {
        times.push(console.press(key));
        // A frame that follows from this key must not pass for the next one's.
        console.rest(Duration::from_millis(30));
    }
    percentile(times, 99)
}

/// Started at a pseudo-terminal, as the console is.
fn node() -> f64 {
    Session::start(
        &which::which("node").expect("node is installed"),
        ".".as_ref(),
        &["-e", "0"],
        ".".as_ref(),
    )
    .ends()
}

fn main() {
    let program = env::current_exe()
        .unwrap()
        .parent()
        .unwrap()
        .with_file_name("gatecard");
    assert!(
        program.exists() && !cfg!(debug_assertions),
        "run `cargo build --release` first, and this with --release"
    );
    let bench = Bench {
        program,
        scratch: tempfile::tempdir().unwrap(),
    };
    let project = env::args()
        .nth(1)
        .unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample").to_owned());
    let run = env::args().nth(2).unwrap_or_else(|| "wishlist".to_owned());
    let document = env::args()
        .nth(3)
        .unwrap_or_else(|| format!("{project}/.agdf/control/artefacts/{run}/UR.md"));
    let parts: &[(&str, &dyn Fn())] = &[
        ("card", &|| bench.first_card(project.as_ref(), &run)),
        ("qa", &|| match env::args().nth(4) {
            Some(project) => bench.qa_card(project.as_ref()),
            None => println!("| A real run at QA | None was named | | |"),
        }),
        ("runs", &|| bench.many_runs()),
        ("documents", &|| bench.large_documents()),
        ("notes", &|| bench.many_notes()),
        ("code", &|| bench.code()),
        ("folds", &|| bench.scopes_and_folds()),
        ("hook", &|| bench.hook_and_idle()),
        ("conversation", &|| bench.conversation()),
        ("checkouts", &|| bench.checkouts()),
        ("worktrees", &|| bench.worktrees()),
        ("verify", &|| bench.verify()),
        ("peers", &|| bench.peers(document.as_ref())),
        ("histories", &|| bench.long_histories()),
        ("lessons", &|| bench.many_lessons()),
        ("restless", &|| bench.restless_document()),
        ("tenfold", &|| bench.tenfold()),
    ];

    println!("| Work | Measured | Target | Met |\n|---|---|---|---|");
    let wanted = env::var("BENCHMARK").ok();
    for (name, measure) in parts {
        if wanted
            .as_ref()
            .is_none_or(|wanted| wanted.split(',').any(|part| part == *name))
        {
            measure();
        }
    }
}
