//! AGDF's write lock, `RUN_STATE.md.lock`.
//!
//! It is written beside its place and then moved there without replacing anything, because AGDF can
//! never reclaim the empty lock that a crash between creating and filling it would leave.

use crate::base::files;
use serde_json::{Value, json};
use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// The wait for a lock, long enough for another writer to finish: the loser of a race learns `stale`, not "locked".
const TIMEOUT: Duration = Duration::from_secs(1);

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
            if start.elapsed() > TIMEOUT {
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

    /// Creates the lock, or returns `None` if the place is taken.
    fn publish(path: &Path) -> io::Result<Option<Lock>> {
        let started_at = format!("{:.3}", jiff::Timestamp::now());
        let owner = json!({
            "schema_version": 1,
            "pid": std::process::id(),
            "token": uuid::Uuid::new_v4(),
            "started_at": started_at,
        });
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
        let still_ours = matches!(files::read(&self.path), Ok(content) if content == self.content);
        if still_ours {
            // A lock that stays has a dead owner once this process ends, and is reclaimed then.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Returns the owner's process id, or `None` if the lock cannot be read or is incomplete. The person is told that
/// it names nobody.
fn owner(path: &Path) -> Option<i32> {
    let bytes = files::read(path).ok()?;
    let lock: Value = serde_json::from_slice(&bytes).ok()?;
    let pid = i32::try_from(lock["pid"].as_i64()?).ok()?;
    let complete = lock["schema_version"] == 1 && lock["token"].is_string() && pid > 0;
    complete.then_some(pid)
}

fn is_abandoned(path: &Path) -> bool {
    owner(path).is_some_and(is_dead)
}

/// Removes the lock if its owner is dead, under AGDF's guard, and says whether it did. Age never
/// counts.
fn reclaim(path: &Path) -> io::Result<bool> {
    if !is_abandoned(path) {
        return Ok(false);
    }
    // A guard can be orphaned too. Only gatecard removes one, and the system's lock on the folder,
    // which dies with its holder, keeps two gatecards from doing so at once.
    let folder = fs::File::open(files::folder_of(path))?;
    let guard_path = with_suffix(path, ".reclaim");
    if folder.try_lock().is_ok() && is_abandoned(&guard_path) {
        fs::remove_file(&guard_path)?;
    }
    let Some(_guard) = Lock::publish(&guard_path)? else {
        return Ok(false);
    };
    // Somebody else may have reclaimed it, and taken the lock, before the guard was ours.
    if !is_abandoned(path) {
        return Ok(false);
    }
    fs::remove_file(path)?;
    Ok(true)
}

/// Clears away the staged files of writers that were killed. AGDF ignores them, so one that cannot
/// be listed or removed harms nothing.
fn remove_leftovers(run_file: &Path) {
    let Ok(entries) = fs::read_dir(files::folder_of(run_file)) else {
        return;
    };
    for entry in entries.flatten() {
        if staged_by(&entry.file_name().to_string_lossy()).is_some_and(is_dead) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Returns the process in a name of the form `RUN_STATE.md….tmp-<pid>-<random>`.
fn staged_by(name: &str) -> Option<i32> {
    let (_, ending) = name.strip_prefix("RUN_STATE.md")?.split_once(".tmp-")?;
    let (pid, _) = ending.split_once('-')?;
    pid.parse().ok()
}

#[cfg(unix)]
fn is_dead(pid: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    match Pid::from_raw(pid.max(0)) {
        Some(pid) => test_kill_process(pid) == Err(rustix::io::Errno::SRCH),
        None => false,
    }
}

/// Counts every owner as alive, because there is no safe test without signals.
#[cfg(not(unix))]
fn is_dead(_: i32) -> bool {
    false
}
