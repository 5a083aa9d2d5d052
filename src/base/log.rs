//! The log that `GATECARD_LOG` asks for, to be quoted in a bug report.
//!
//! Its lines hold ids, paths, programs, timings and reasons, and never the text of a document, a
//! note or a prompt. A problem is logged by the id of its message, since its values may be such text.

use super::{Phrase, files};
use std::{fs::File, path::Path, sync::Arc};

/// Appends this process's events to the file at `path`, which only its owner can read if it is new.
pub fn start(path: &Path) -> Result<(), Phrase> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.append(true).create(true).open(path);
    let file = file.map_err(|error| files::unwritable(path, &error))?;
    tracing_subscriber::fmt()
        .with_writer(Arc::new(file))
        .log_internal_errors(false)
        .init();
    Ok(())
}
