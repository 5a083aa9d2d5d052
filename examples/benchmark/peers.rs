//! The first screen beside other reviewers, where those are on `PATH`.

use crate::{Bench, medians, relative, row, session::Session};
use std::{fs, path::Path, time::Duration};

impl Bench {
    fn peer(&self, name: &str, folder: &Path, arguments: &[&str], text: &str) -> f64 {
        Session::start(
            &which::which(name).unwrap(),
            folder,
            arguments,
            &self.scratch.path().join("state"),
        )
        .shows(text)
    }

    /// `document` is a real one of about 16 KB.
    pub fn peers(&self, document: &Path) {
        fs::create_dir_all(self.scratch.path().join("home")).unwrap();
        if is_installed("plannotator-tui") {
            let text = fs::read_to_string(document).unwrap();
            let project = self.project("beside", 1);
            let file = ".agdf/control/artefacts/run-00000/SD.md";
            for (size, copies, rounds, limit) in [
                ("16 KB", 1, 51, ("1/5", 0.2)),
                ("1 MB", 1_000_000 / text.len(), 11, ("1/40", 0.025)),
            ] {
                project.replace_design(&format!("Landmark\n\n{}", text.repeat(copies)));
                let own = || self.console(&project.root, &[]).shows("Landmark");
                let [own, peer] = medians(
                    rounds,
                    [&own, &|| {
                        self.peer("plannotator-tui", &project.root, &[file], "Landmark")
                    }],
                );
                relative(
                    &format!("First screen of a real document, {size}"),
                    own,
                    ("plannotator-tui", peer),
                    limit,
                );
                if copies == 1 {
                    let mut console = self.console(&project.root, &[]);
                    console.sees("Landmark");
                    console.rest(Duration::from_millis(500));
                    let peak = console.peak_mebibytes();
                    row(
                        "Peak memory there",
                        format!("{peak:.1} MiB"),
                        "12 MiB",
                        peak <= 12.0,
                    );
                }
            }
        }
        if is_installed("tuicr") {
            let project = self.project("code-beside", 1);
            project.add_code(5000);
            fs::write(project.root.join(".git/info/exclude"), ".agdf\n").unwrap();
            let own = || {
                self.console(&project.root, &["--screen", "code"])
                    .shows("saturating_add")
            };
            let [own, peer] = medians(
                21,
                [&own, &|| {
                    self.peer(
                        "tuicr",
                        &project.root,
                        &["-w", "--no-update-check"],
                        "saturating_add",
                    )
                }],
            );
            relative(
                "First screen of that code",
                own,
                ("tuicr", peer),
                ("1/2", 0.5),
            );
        }
    }
}

fn is_installed(name: &str) -> bool {
    let is_there = which::which(name).is_ok();
    if !is_there {
        println!("| Beside {name} | It is not on `PATH` | | |");
    }
    is_there
}
