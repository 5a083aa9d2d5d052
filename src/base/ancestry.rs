//! Other processes, as far as the system has `/proc` to tell of them.

use serde::{Deserialize, Serialize};
use std::{fs, path::PathBuf};

/// The identity of a process. Its number alone could be given to another one later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Process {
    pid: u32,
    started: u64,
    /// A number means nothing outside of it.
    namespace: PathBuf,
}

struct Status {
    name: String,
    has_ended: bool,
    parent: u32,
    started: u64,
}

fn status(pid: u32) -> Option<Status> {
    let line = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let (name, rest) = line.split_once(" (")?.1.rsplit_once(") ")?;
    let fields: Vec<_> = rest.split(' ').collect();
    Some(Status {
        name: name.to_owned(),
        has_ended: matches!(*fields.first()?, "Z" | "X"),
        parent: fields.get(1)?.parse().ok()?,
        started: fields.get(19)?.parse().ok()?,
    })
}

fn own_namespace() -> Option<PathBuf> {
    fs::read_link("/proc/self/ns/pid").ok()
}

impl Process {
    fn with(pid: u32) -> Option<Process> {
        Some(Process {
            pid,
            started: status(pid)?.started,
            namespace: own_namespace()?,
        })
    }

    pub fn own() -> Option<Process> {
        Process::with(std::process::id())
    }

    pub fn parent(&self) -> Option<Process> {
        Process::with(status(self.pid)?.parent)
    }

    pub fn name(&self) -> Option<String> {
        Some(status(self.pid)?.name)
    }

    /// Whether the process has ended, as far as that can be told from here.
    pub fn has_ended(&self) -> bool {
        let is_running =
            status(self.pid).is_some_and(|now| now.started == self.started && !now.has_ended);
        !is_running && own_namespace().as_ref() == Some(&self.namespace)
    }
}
