//! Lists the gates that wait for a decision: `cargo run --example waiting -- examples/sample`.

use std::process::ExitCode;

fn main() -> ExitCode {
    match gatecard::runs(std::env::args_os().nth(1).unwrap_or_else(|| ".".into())) {
        Ok(runs) => {
            for (run, gate) in runs.iter().filter_map(|run| Some((run, run.waits_at()?))) {
                println!("{gate:<6}{:<24}{}", run.id(), run.title());
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
