//! Starting AGDF's command: arguments as a list, a clean environment, no program that the agent
//! could have put there, and no way for a write to be cut short.

use crate::base::{
    Phrase,
    process::{self, Finished, Overdue},
    programs::{on_path, trusted_path},
    say,
    text::excerpt,
};
use std::{path::Path, process::Command, time::Duration};

/// The variables that the command does not get. A run selected elsewhere would clash with `--run`; the others make
/// AGDF's plugin wrapper distrust itself.
const UNSET: [&str; 5] = [
    "AGDF_RUN_ID",
    "PLUGIN_ROOT",
    "CLAUDE_PLUGIN_ROOT",
    "COPILOT_PLUGIN_DATA",
    "AGDF_SURFACE",
];

/// What the command is started for.
#[derive(Clone, Copy)]
pub enum Call {
    Probe,
    Read,
    Write,
}

impl Call {
    fn seconds(self) -> u16 {
        match self {
            Call::Probe => 15,
            Call::Read => 60,
            Call::Write => 120,
        }
    }

    fn when_overdue(self) -> Overdue {
        match self {
            Call::Probe | Call::Read => Overdue::Kill,
            Call::Write => Overdue::Leave,
        }
    }
}

/// Runs `program` in the project at `root`.
pub fn run(
    program: &Path,
    root: &Path,
    arguments: &[&str],
    call: Call,
) -> Result<Finished, Phrase> {
    let mut command = launcher(program, root)?;
    command
        .args(arguments)
        .current_dir(root)
        .env("PATH", trusted_path(root));
    for name in UNSET {
        command.env_remove(name);
    }
    let limit = Duration::from_secs(call.seconds().into());
    match process::run(command, b"", limit, call.when_overdue()) {
        Ok(Some(finished)) => Ok(finished),
        Ok(None) => Err(say!(
            "agdf-no-reply",
            path = program,
            seconds = usize::from(call.seconds())
        )),
        Err(error) => Err(say!("program-not-started", path = program, cause = &error)),
    }
}

/// Prepares a call of the program itself, or of Node for a script.
fn launcher(program: &Path, root: &Path) -> Result<Command, Phrase> {
    let ending = program.extension().unwrap_or_default();
    if !matches!(ending.to_str(), Some("js" | "mjs" | "cjs")) {
        // For npm's `.cmd` shims the standard library starts `cmd.exe` and quotes each argument.
        return Ok(Command::new(program));
    }
    let Some(node) = on_path("node", root).into_iter().next() else {
        return Err(say!("agdf-no-node", path = program));
    };
    let mut command = Command::new(node);
    command.arg(program);
    Ok(command)
}

/// Returns `problem`, followed by the start of what the command itself `said`, if it said anything.
pub fn quoting(problem: Phrase, said: &str, limit: usize) -> Phrase {
    if said.trim().is_empty() {
        return problem;
    }
    let text = excerpt(said, limit);
    problem.and(say!("agdf-said", text = text))
}
