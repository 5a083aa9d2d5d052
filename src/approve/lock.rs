//! AGDF's write lock, `RUN_STATE.md.lock`.
//!
//! It is written beside its place and then moved there without replacing anything, because AGDF can never reclaim
//! the empty lock that a crash between creating and filling it would leave.

use crate::base::files;
use serde_json::{Value, json};
use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// Long enough for another writer to finish, so that the loser of a race learns `stale` and not "locked".
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Lock {
    path: PathBuf,
    content: Vec<u8>,
}

pub enum LockError {
    Held { path: PathBuf, owner: Option<i32> },
    Io(io::Error),
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Lock {
    pub fn acquire(run_file: &Path) -> Result<Lock, LockError> {
        let path = with_suffix(run_file, ".lock");
        let start = Instant::now();
        loop {
            if let Some(lock) = Lock::publish(&path).map_err(LockError::Io)? {
                remove_leftovers(run_file);
                return Ok(lock);
            }
            if start.elapsed() > PATIENCE {
                return Err(LockError::Held {
                    owner: owner(&path),
                    path,
                });
            }
            if !reclaim(&path).map_err(LockError::Io)? {
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    }

    /// `None` if the place is taken.
    fn publish(path: &Path) -> io::Result<Option<Lock>> {
        let started_at = format!("{:.3}", jiff::Timestamp::now());
        let owner = json!({"schema_version": 1, "pid": std::process::id(), "token": uuid::Uuid::new_v4(), "started_at": started_at});
        let content = format!("{owner}\n").into_bytes();
        match files::stage_new(path, &content)?.persist_noclobber(path) {
            Ok(_) => Ok(Some(Lock {
                path: path.to_owned(),
                content,
            })),
            Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => Ok(None),
            Err(failed) => Err(failed.error),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If this fails, the lock has a dead owner as soon as this process ends.
        if files::read(&self.path).is_ok_and(|content| content == self.content) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn owner(path: &Path) -> Option<i32> {
    let lock: Value = serde_json::from_slice(&files::read(path).ok()?).ok()?;
    let complete = lock["schema_version"] == 1 && lock["token"].is_string();
    lock["pid"]
        .as_i64()
        .filter(|&pid| complete && pid > 0)?
        .try_into()
        .ok()
}

/// Removes the lock if its owner is dead, under AGDF's guard. Age never counts.
fn reclaim(path: &Path) -> io::Result<bool> {
    let abandoned = |path: &Path| owner(path).is_some_and(is_dead);
    if !abandoned(path) {
        return Ok(false);
    }
    // A guard can be orphaned too. Only gatecard removes one, and the system's lock on the folder, which dies with
    // its holder, keeps two gatecards from doing so at once.
    let folder = fs::File::open(files::folder_of(path))?;
    let guard = with_suffix(path, ".reclaim");
    if folder.try_lock().is_ok() && abandoned(&guard) {
        fs::remove_file(&guard)?;
    }
    match Lock::publish(&guard)? {
        Some(_guard) if abandoned(path) => fs::remove_file(path).map(|()| true),
        _ => Ok(false),
    }
}

/// Clears away the staged files of writers that were killed.
fn remove_leftovers(run_file: &Path) {
    for entry in fs::read_dir(files::folder_of(run_file))
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        let writer = name
            .strip_prefix("RUN_STATE.md")
            .and_then(|rest| rest.split_once(".tmp-")?.1.split_once('-')?.0.parse().ok());
        if writer.is_some_and(is_dead) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(unix)]
fn is_dead(pid: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    Pid::from_raw(pid.max(0))
        .is_some_and(|pid| test_kill_process(pid) == Err(rustix::io::Errno::SRCH))
}

/// Without signals there is no safe test, so every owner counts as alive.
#[cfg(not(unix))]
fn is_dead(_: i32) -> bool {
    false
}
