//! The card of a real run at QA, and evidence far beyond its usual size.

use crate::{Bench, ROUNDS, medians, node, projects, relative, strain::within_caps};
use std::{fs, path::Path};

impl Bench {
    pub fn qa_card(&self, project: &Path) {
        let [card, node] = medians(
            ROUNDS,
            [&|| self.start(project, &[], "QA_REPORT.md"), &node],
        );
        relative(
            "Start to the card of a real run at QA",
            card,
            ("node", node),
            ("0.2×", 0.2),
        );
    }

    pub fn much_evidence(&self) {
        let project = self.project("evidence", 1);
        project.add_code(25);
        project.advance_to_qa();
        let rows = |row: fn(usize) -> String| (0..10_000).map(row).collect::<String>();
        let folder = project
            .root
            .join(".agdf/control/artefacts")
            .join(projects::id(0));
        let criteria = rows(|at| format!("- AC-{at}: It works.\n"));
        let plan = rows(|at| format!("| AC-{at} | SCN-{at} | It holds. |\n"));
        let results = rows(|at| format!("| SCN-{at} | pass |\n"));
        for (name, text) in [
            ("PRD.md", format!("## Acceptance Criteria\n\n{criteria}")),
            (
                "TP.md",
                format!("| criterion_id | scenario_id | expected_result |\n|-|-|-|\n{plan}"),
            ),
            (
                "QA.md",
                format!("![Picture](large.png)\n\n| scenario_id | Result |\n|-|-|\n{results}"),
            ),
        ] {
            fs::write(folder.join(name), text).unwrap();
        }
        image::RgbImage::new(8000, 5000)
            .save(folder.join("large.png"))
            .unwrap();
        let settings = self
            .scratch
            .path()
            .join("home/.config/gatecard/config.toml");
        fs::create_dir_all(settings.parent().unwrap()).unwrap();
        fs::write(
            &settings,
            format!(
                "[[checks]]\nproject = {:?}\nname = 'flood'\nrun = ['yes']",
                project.root
            ),
        )
        .unwrap();

        let mut console = self.console(&project.root, &["--screen", "trace"]);
        within_caps(
            "The trace of 10,000 scenarios",
            console.sees("Scenarios: 10000"),
            console.peak_mebibytes(),
        );
        console = self.console(&project.root, &["--screen", "reader"]);
        console.sees("Picture");
        within_caps(
            "A picture of 40 million pixels",
            console.types("\r", "▀"),
            console.peak_mebibytes(),
        );
        console = self.console(&project.root, &[]);
        console.sees("flood not run");
        within_caps(
            "A check that prints 1 GiB",
            console.types("!", "1 GiB"),
            console.peak_mebibytes(),
        );
        fs::remove_file(settings).unwrap();
    }
}
