//! Asking a program which line of AGDF's command it is.

use super::version::Version;
use crate::{
    agdf::Generation,
    approve::command::{self, Call},
    base::{Phrase, say},
};
use serde_json::Value;
use std::path::{Path, PathBuf};

const FIRST_WITH_RECORDS: Version = Version([0, 30, 0]);

#[derive(Clone, Debug)]
pub struct Installed {
    pub path: PathBuf,
    /// The version that it gives. 0.20 cannot tell its own.
    pub version: Option<String>,
    pub generation: Generation,
}

/// Starts `program` in the project at `root`. The error says why it cannot approve anything.
pub fn probe(program: &Path, root: &Path) -> Result<Installed, Phrase> {
    let version = ask_version(program, root)?;
    let generation = match &version {
        Some(version) if Version::parse(version) >= FIRST_WITH_RECORDS => Generation::Records,
        _ => {
            check_can_approve(program, root)?;
            Generation::Sealed
        }
    };
    Ok(Installed {
        path: program.to_owned(),
        version,
        generation,
    })
}

fn ask_version(program: &Path, root: &Path) -> Result<Option<String>, Phrase> {
    let said = command::run(program, root, &["--version", "--json"], Call::Probe)?;
    let Ok(reply) = serde_json::from_str::<Value>(&said.output) else {
        // 0.20 does not know the flag.
        return Ok(None);
    };
    Ok(reply["version"].as_str().map(str::to_owned))
}

fn check_can_approve(program: &Path, root: &Path) -> Result<(), Phrase> {
    let help = command::run(program, root, &["--help"], Call::Probe)?;
    if help.output.contains("run-approve") {
        return Ok(());
    }
    let unfit = say!("agdf-cannot-approve", path = program);
    Err(command::quoting(unfit, help.errors.trim(), 160))
}
