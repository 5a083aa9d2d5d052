//! Shows a document in the person's editor. It gets a read-only copy: one save of the original would break a seal.

use crate::base::{Phrase, files, say};
use std::{env, fs, path::Path, process::Command};

/// `release` gives up the terminal; it is called only if there is an editor to start.
pub fn show(name: &str, text: &str, release: impl FnOnce()) -> Result<(), Phrase> {
    let setting = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|value| !value.trim().is_empty()));
    let setting = setting.ok_or_else(|| say!("editor-unset"))?;
    let words = if Path::new(&setting).is_file() {
        vec![setting.clone()]
    } else {
        shell_words::split(&setting).unwrap_or_default()
    };
    let (program, arguments) = words.split_first().ok_or_else(|| say!("editor-unset"))?;

    let folder = tempfile::Builder::new()
        .prefix("gatecard-")
        .tempdir()
        .map_err(|error| files::unwritable(&env::temp_dir(), &error))?;
    let plain_name: String = name
        .chars()
        .map(|c| {
            if c.is_alphanumeric() || matches!(c, '.' | '-') {
                c
            } else {
                '_'
            }
        })
        .collect();
    let copy = folder.path().join(plain_name);
    let write = || {
        fs::write(&copy, text)?;
        let mut permissions = fs::metadata(&copy)?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&copy, permissions)
    };
    write().map_err(|error| files::unwritable(&copy, &error))?;
    release();
    let started = std::time::Instant::now();
    let ended = Command::new(which::which(program).unwrap_or_else(|_| program.into()))
        .args(arguments)
        .arg(&copy)
        .status();
    // An editor with a window of its own returns at once and reads the copy afterwards.
    if ended.is_ok() && started.elapsed().as_secs() < 2 {
        let _ = folder.keep();
    }
    ended
        .map(drop)
        .map_err(|error| say!("program-not-started", path = program, cause = &error))
}
