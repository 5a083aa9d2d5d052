//! Ends the programs that only read when gatecard ends, however it does. A killed process can do
//! nothing itself, so a shell waits for the end of a pipe that only gatecard holds.

use crate::base::sync::lock;
use std::{
    io::Write,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
};

/// The shell's script. Each line that it reads lists the process groups that are running.
const SCRIPT: &str = r#"while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done"#;

struct Reaper {
    shell: Option<Child>,
    groups: Vec<u32>,
}

fn reaper() -> MutexGuard<'static, Reaper> {
    static REAPER: Mutex<Reaper> = Mutex::new(Reaper {
        shell: None,
        groups: Vec::new(),
    });
    lock(&REAPER)
}

impl Reaper {
    /// Sends the running groups to the shell. Without a shell, a program is still ended when its time is up.
    fn tell(&mut self) {
        if self.shell.is_none() {
            let mut command = Command::new("/bin/sh");
            command
                .args(["-c", SCRIPT])
                .env_clear()
                .current_dir("/")
                .process_group(0);
            self.shell = command
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .ok();
        }
        if let Some(pipe) = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            let line: String = self.groups.iter().map(|id| format!("{id} ")).collect();
            let _ = pipe.write_all((line + "\n").as_bytes());
        }
    }
}

/// A guard that makes the child's group end with gatecard.
pub struct Leash(u32);

impl Leash {
    pub fn on(group: u32) -> Leash {
        let mut reaper = reaper();
        reaper.groups.push(group);
        reaper.tell();
        Leash(group)
    }
}

impl Drop for Leash {
    fn drop(&mut self) {
        let mut reaper = reaper();
        reaper.groups.retain(|group| *group != self.0);
        reaper.tell();
    }
}
