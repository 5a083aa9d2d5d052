//! The one write that gatecard makes under `.agdf`: an approval in an unsealed run, for which AGDF
//! has no command.

use super::{
    Failure, Recorded, Revalidated,
    lock::{Lock, LockError},
};
use crate::{
    agdf::edit,
    base::{files, say},
    model::Refusal,
    project::{OpenedRun, Project},
};
use std::{fs, io, path::Path};

pub fn approve(project: &Project, approval: &Revalidated) -> Result<Recorded, Failure> {
    let _lock = lock(project.root(), Path::new(&*approval.run().situation().file))?;
    let under_lock = approval.again(project)?;
    write(project.root(), &under_lock)
}

fn lock(root: &Path, run_file: &Path) -> Result<Lock, Failure> {
    let folder = files::folder_of(run_file);
    // Root could write there all the same, but whoever took the permission away meant it.
    if is_read_only(&root.join(folder)) {
        return Err(unwritable(folder, &io::ErrorKind::PermissionDenied.into()));
    }
    match Lock::acquire(&root.join(run_file)) {
        Ok(lock) => Ok(lock),
        Err(LockError::Io(error)) => Err(unwritable(folder, &error)),
        Err(LockError::Held { path, owner }) => {
            let path = path.strip_prefix(root).unwrap_or(&path);
            let cause = match owner {
                Some(pid) => say!("lock-held", pid = pid.to_string(), path = path),
                None => say!("lock-unknown", path = path),
            };
            Err(Failure::not_recorded("run_write_locked", cause))
        }
    }
}

/// Whether a folder is read-only. On Windows the attribute says nothing about writing into a folder.
fn is_read_only(folder: &Path) -> bool {
    cfg!(unix) && fs::metadata(folder).is_ok_and(|folder| folder.permissions().readonly())
}

fn write(root: &Path, approval: &Revalidated) -> Result<Recorded, Failure> {
    let run = approval.run();
    let run_file = Path::new(&*run.situation().file);
    let target = root.join(run_file);

    let date = jiff::Timestamp::now().strftime("%Y-%m-%d").to_string();
    let revision_id = uuid::Uuid::new_v4().to_string();
    let gate = approval.gate();
    let edited = edit::approve(run.situation(), &run.contents, gate, &date, &revision_id)
        .map_err(|cause| Failure::not_recorded("run_state_invalid", cause))?;
    let staged = files::stage(&target, edited.text.as_bytes())
        .map_err(|error| unwritable(run_file, &error))?;
    // Agents edit unsealed runs without the lock, and staging waits for the disk. Look once more.
    let mut looked = Ok(());
    let is_unchanged = || {
        looked = check_unchanged(root, run);
        looked.is_ok()
    };
    files::persist_if(staged, &target, is_unchanged)
        .map_err(|error| unwritable(run_file, &error))?;
    looked?;

    // From here on the approval stands, whatever else fails.
    let mut warnings = Vec::new();
    if let Err(error) = files::sync_folder(files::folder_of(&target)) {
        warnings.push(say!("write-unsynced", path = run_file, cause = &error));
    }
    Ok(Recorded {
        mark: edited.evidence,
        warnings,
    })
}

fn check_unchanged(root: &Path, run: &OpenedRun) -> Result<(), Failure> {
    for (path, shown) in run.contents.iter() {
        match files::read_inside(root, path) {
            Ok((bytes, _)) if bytes == shown => {}
            _ => return Err(Failure::stale_file(Refusal::ContentChanged, path)),
        }
    }
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::write_failed(files::unwritable(path, error))
}
