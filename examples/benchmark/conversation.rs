//! The agent's reply on its way to the screen, and what a waiting hook costs.

use crate::{Bench, percentile, projects, row, session};
use serde_json::json;
use std::{
    io::Write,
    process::{Child, Command, Stdio},
    time::Duration,
};

impl Bench {
    pub fn conversation(&self) {
        let project = self.project("talk", 100);
        let stop = |message: &str| -> Child {
            let mut hook = Command::new(&self.program)
                .arg("hook")
                .current_dir(&project.root)
                .env("GATECARD_STATE_DIR", self.scratch.path().join("state"))
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            let event = json!({"hook_event_name": "Stop", "session_id": "one", "last_assistant_message": message});
            hook.stdin
                .take()
                .unwrap()
                .write_all(event.to_string().as_bytes())
                .unwrap();
            hook
        };
        let mut console = self.console(
            &project.root,
            &["--run", &projects::id(0), "--screen", "notes"],
        );
        console.sees("no notes");
        let mut hook = stop(&format!("{} is ready.", projects::id(0)));
        // Each further question goes into the thread under the cursor.
        let mut times = Vec::new();
        for number in 1..=100 {
            console.press("QWhy?\x13");
            hook.wait().unwrap();
            console.rest(Duration::from_millis(100));
            console.press("G");
            console.begin();
            hook = stop(&format!("N1: Because <{number}>."));
            times.push(console.sees("The agent has replied"));
        }
        let slow = percentile(times, 99);
        row(
            "The hook's call to its reply on screen, 100 runs",
            format!("{slow:.1} ms at the 99th percentile"),
            "50 ms",
            slow < 50.0,
        );

        console.rest(Duration::from_secs(2));
        let (before, minute) = (session::processor_time(hook.id()), Duration::from_secs(60));
        console.rest(minute);
        let share = 100.0 * (session::processor_time(hook.id()) - before).as_secs_f64()
            / minute.as_secs_f64();
        assert!(hook.try_wait().unwrap().is_none());
        row(
            "A hook that waits for a minute there",
            format!("{share:.3} % of a core"),
            "0.1 %",
            share < 0.1,
        );
        drop(console);
        hook.wait().unwrap();
    }
}
