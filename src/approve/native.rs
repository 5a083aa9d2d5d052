//! The one write that gatecard makes under `.agdf`: an approval in an unsealed run, for which AGDF has no command.

use super::{
    Failure, FailureKind, Recorded,
    lock::{Lock, LockError},
    revalidate::{Revalidated, Validated, revalidate, stale},
};
use crate::{
    agdf::{Project, edit},
    base::{files, say},
    gate::{Answer, Refusal},
};
use std::{fs, io, path::Path};

pub fn approve(
    project: &Project,
    unlocked: &Revalidated,
    answer: &Answer,
) -> Result<Recorded, Failure> {
    let file = &unlocked.run().file;
    let (target, folder) = (project.root().join(file), files::folder_of(Path::new(file)));
    // Root could write there all the same, but whoever took the permission away meant it.
    if cfg!(unix)
        && fs::metadata(project.root().join(folder))
            .is_ok_and(|folder| folder.permissions().readonly())
    {
        return Err(unwritable(folder, &io::ErrorKind::PermissionDenied.into()));
    }
    let _lock = Lock::acquire(&target).map_err(|error| match error {
        LockError::Io(error) => unwritable(folder, &error),
        LockError::Held { path, owner } => {
            let cause = owner.map_or_else(
                || say!("lock-unknown"),
                |pid| say!("lock-held", pid = pid.to_string()),
            );
            Failure::new(
                FailureKind::NotRecorded,
                "run_write_locked",
                cause.with("path", path.strip_prefix(project.root()).unwrap_or(&path)),
            )
        }
    })?;
    match revalidate(project, unlocked.run(), answer)? {
        Validated::Approval(approval) => write(project, &approval),
        Validated::Other(_) => Err(stale(Refusal::NotReady, None)),
    }
}

fn write(project: &Project, approval: &Revalidated) -> Result<Recorded, Failure> {
    let run = approval.run();
    let target = project.root().join(&run.file);
    let date = jiff::Timestamp::now().strftime("%Y-%m-%d").to_string();
    let edited = edit::approve(
        run,
        approval.gate(),
        &date,
        &uuid::Uuid::new_v4().to_string(),
    );
    let edited = edited
        .map_err(|cause| Failure::new(FailureKind::NotRecorded, "run_state_invalid", cause))?;
    let staged = files::stage(&target, edited.text.as_bytes())
        .map_err(|error| unwritable(Path::new(&run.file), &error))?;

    // Agents edit unsealed runs without the lock, and the sync above can take long. Look once more.
    for (path, source) in run.sources.iter() {
        if let Ok(content) = &source.content
            && !files::read_inside(project.root(), path)
                .is_ok_and(|(bytes, _)| bytes == content.bytes())
        {
            return Err(stale(Refusal::ContentChanged, Some(path)));
        }
    }
    staged
        .persist(&target)
        .map_err(|failed| unwritable(Path::new(&run.file), &failed.error))?;

    // From here on the approval stands, whatever else fails.
    let synced = if cfg!(unix) {
        fs::File::open(files::folder_of(&target)).and_then(|folder| folder.sync_all())
    } else {
        Ok(())
    };
    Ok(Recorded {
        mark: edited.evidence,
        warning: synced
            .err()
            .map(|error| say!("write-unsynced", path = &run.file, cause = &error)),
    })
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(
        FailureKind::NotRecorded,
        "write_failed",
        files::unwritable(path, error),
    )
}
