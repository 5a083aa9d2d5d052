//! Running AGDF's command: arguments as a list, a clean environment, and no way for a write to be cut short.

use crate::base::{
    Phrase,
    process::{self, Finished, Overdue},
    say, text,
};
use serde_json::Value;
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

/// A run selected elsewhere would clash with `--run`; the others make AGDF's plugin wrapper distrust itself.
const UNSET: [&str; 5] = [
    "AGDF_RUN_ID",
    "PLUGIN_ROOT",
    "CLAUDE_PLUGIN_ROOT",
    "COPILOT_PLUGIN_DATA",
    "AGDF_SURFACE",
];

#[derive(Clone, Copy)]
pub enum Call {
    Probe,
    Read,
    Write,
}

pub fn is_inside(root: &Path, path: &Path) -> bool {
    let real = |path: &Path| dunce::canonicalize(path).is_ok_and(|real| real.starts_with(root));
    real(path) || path.parent().is_some_and(real)
}

/// `PATH` without the folders whose content the agent controls.
pub fn trusted_path(root: &Path) -> OsString {
    let path = env::var_os("PATH").unwrap_or_default();
    env::join_paths(
        env::split_paths(&path).filter(|folder| folder.is_absolute() && !is_inside(root, folder)),
    )
    .unwrap_or_default()
}

pub fn run(
    program: &Path,
    root: &Path,
    arguments: &[&str],
    call: Call,
) -> Result<Finished, Phrase> {
    let search = trusted_path(root);
    let mut command = if program
        .extension()
        .is_some_and(|ending| ending == "js" || ending == "mjs" || ending == "cjs")
    {
        let node = on_path("node", root)
            .next()
            .ok_or_else(|| say!("agdf-no-node", path = program))?;
        let mut command = Command::new(node);
        command.arg(program);
        command
    } else {
        // For npm's `.cmd` shims the standard library starts `cmd.exe` and quotes each argument for it.
        Command::new(program)
    };
    command
        .args(arguments)
        .current_dir(root)
        .env("PATH", search);
    for name in UNSET {
        command.env_remove(name);
    }
    let (seconds, overdue) = match call {
        Call::Probe => (15, Overdue::Kill),
        Call::Read => (60, Overdue::Kill),
        Call::Write => (120, Overdue::Leave),
    };
    match process::run(command, b"", Duration::from_secs(seconds as u64), overdue) {
        Ok(Some(finished)) => Ok(finished),
        Ok(None) => Err(say!(
            "agdf-no-reply",
            path = program,
            seconds = seconds as usize
        )),
        Err(error) => Err(say!("program-not-started", path = program, cause = &error)),
    }
}

/// Every program of that name on the trusted path. On Windows this goes by `PATHEXT` and so finds `agdf.cmd`.
pub fn on_path(name: &'static str, root: &Path) -> impl Iterator<Item = PathBuf> {
    let found: Vec<_> = which::which_in_all(name, Some(trusted_path(root)), root)
        .into_iter()
        .flatten()
        .collect();
    found.into_iter().filter(move |path| !is_inside(root, path))
}

/// The JSON object on standard output, whatever the exit code.
pub fn reply(program: &Path, root: &Path, arguments: &[&str], call: Call) -> Result<Value, Phrase> {
    let finished = run(program, root, arguments, call)?;
    serde_json::from_str(&finished.output)
        .ok()
        .filter(Value::is_object)
        .ok_or_else(|| {
            let said = [&finished.errors, &finished.output]
                .into_iter()
                .find(|said| !said.trim().is_empty());
            let ending = finished.code.map_or_else(
                || say!("agdf-killed"),
                |code| say!("agdf-exit", code = code.to_string()),
            );
            let problem = say!("agdf-not-json", ending = ending);
            said.map_or(problem.clone(), |said| {
                problem.and(say!("agdf-said", text = text::excerpt(said, 200)))
            })
        })
}
