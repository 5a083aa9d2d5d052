//! One console for many worktrees.

use crate::{Bench, idle, medians, node, percentile, relative, row};
use std::time::Duration;

impl Bench {
    pub fn checkouts(&self) {
        let main = self.project("repository", 100);
        let worktrees = main.add_worktrees(19);
        let start = |text| self.start(&main.root, &[], text);
        start("100 waiting");
        let [first, node, all] = medians(
            21,
            [&|| start("Waiting for you"), &node, &|| {
                start("100 waiting")
            }],
        );
        relative(
            "Start to the inbox's first rows, 20 checkouts of 100 runs",
            first,
            ("node", node),
            ("1×", 1.0),
        );
        println!("| All of them read | {all:.1} ms | | |");

        let mut console = self.console(&main.root, &[]);
        console.sees("100 waiting");
        console.rest(Duration::from_secs(1));
        let change = |number: usize| {
            console.rest(Duration::from_millis(60));
            let title = format!("Changed {number}.");
            console.begin();
            worktrees[number % worktrees.len()].retitle(50, &title);
            console.sees(&title)
        };
        let slow = percentile((0..100).map(change).collect(), 99);
        row(
            "File change to screen there",
            format!("{slow:.1} ms at the 99th percentile"),
            "50 ms",
            slow < 50.0,
        );
        idle("Idle for a minute there", &mut console);
    }

    pub fn worktrees(&self) {
        let [few, many] = [20, 200].map(|count| self.processor_time_for(count));
        relative(
            "Processor time to read 200 checkouts of 20 runs",
            many,
            ("20 checkouts", few),
            ("12×", 12.0),
        );
    }

    /// Returns the milliseconds that a console's second start takes, with its later looks at the worktrees.
    fn processor_time_for(&self, checkouts: usize) -> f64 {
        let main = self.project(&format!("of-{checkouts}"), 20);
        main.add_worktrees(checkouts - 1);
        let start = || {
            let mut console = self.console(&main.root, &[]);
            console.sees("20 waiting");
            console.rest(Duration::from_secs(5));
            console.processor_time().as_secs_f64() * 1000.0
        };
        start();
        start()
    }
}
