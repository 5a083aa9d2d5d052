//! Switching the scope of the code, and finding its folds.

use crate::{Bench, medians, percentile, projects::Project, relative, row};
use std::{fs, time::Duration};

/// Lays every changed file out anew, and moves its first half into the next one.
fn reformat_and_move(project: &Project, files: usize) {
    let path = |file: usize| {
        project
            .root
            .join(format!("src/part_{}/file_{file}.rs", file / 50))
    };
    let mut carried = String::new();
    for file in (0..files).step_by(25) {
        let text = fs::read_to_string(path(file)).unwrap();
        let (first, rest) = text.split_at(text.find("/// Part 10 ").unwrap());
        let rest = rest.replace("(items: &[Item])", "(\n    items: &[Item],\n)");
        fs::write(path(file), rest + &carried).unwrap();
        carried = first.to_owned();
    }
}

impl Bench {
    pub fn scopes_and_folds(&self) {
        let (small, large) = (self.project("folds", 1), self.project("more-folds", 1));
        small.add_code(5000);
        small.advance_to_qa();
        let mut console = self.console(&small.root, &["--screen", "code"]);
        console.sees("200 code files have changed");
        console.press("2\rAgain.\x13");
        console.sees("sent back");
        reformat_and_move(&small, 5000);
        small.run_git(&["add src", crate::projects::COMMIT]);
        console.press("z");
        console.sees("since your last review");
        let mut times = Vec::new();
        let scopes = [
            ("g", "200 code files"),
            ("gj", "since your last"),
            ("G", "Its message"),
        ];
        for (keys, text) in scopes.iter().cycle().take(60) {
            console.rest(Duration::from_millis(400));
            console.types("Z", "Look at");
            console.rest(Duration::from_millis(50));
            times.push(console.types(&format!("{keys}\r"), text));
        }
        let slow = percentile(times, 95);
        row(
            "Switching the scope of that code",
            format!("{slow:.1} ms at the 95th percentile"),
            "50 ms",
            slow < 50.0,
        );
        drop(console);

        large.add_code(50_000);
        reformat_and_move(&large, 50_000);
        let read = |project: &Project| {
            self.command(&project.root, &["show", "--screen", "code", "--json"], "")
        };
        let [few, many] = medians(5, [&|| read(&small), &|| read(&large)]);
        relative(
            "All of 2,000 reformatted and moved files, with their folds",
            many,
            ("200", few),
            ("11×", 11.0),
        );
    }
}
