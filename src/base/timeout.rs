//! Asking a disk that may never answer.

use std::{sync::mpsc, thread, time::Duration};

/// How long a folder may take before it counts as lying on a dead mount.
pub const FOR_A_FOLDER: Duration = Duration::from_secs(1);

/// Runs `work` on a thread and returns its result, or `None` if `work` has not ended in time. Its thread is
/// then left behind.
pub fn within<T: Send + 'static>(
    limit: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, result) = mpsc::channel();
    thread::spawn(move || done.send(work()));
    result.recv_timeout(limit).ok()
}
