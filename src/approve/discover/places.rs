//! Where AGDF's command may be. Nothing is started here.

use super::version::Version;
use crate::{
    approve::command,
    base::{Phrase, say},
};
use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

const PROGRAMS: [&str; 2] = ["agdf", "create-agdf"];
/// The hosts that keep a folder for each version of a plugin.
const VERSIONED_HOSTS: [&str; 2] = [".claude", ".codex"];
const PLUGIN_SCRIPT: &str = "runtime/agdf-local.js";

/// The full path of what the person named: a program, or a script that need not be executable.
pub fn resolve_named(named: &Path) -> Result<PathBuf, Phrase> {
    if let Ok(program) = which::which(named) {
        return Ok(program);
    }
    match std::path::absolute(named) {
        Ok(script) if script.is_file() => Ok(script),
        _ => Err(say!("agdf-named-missing", path = named)),
    }
}

/// The installations outside the project at `root`: those on the path, then the hosts' plugins.
pub fn installed(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for name in PROGRAMS {
        found.extend(command::on_path(name, root));
    }
    for script in plugin_scripts() {
        if script.is_file() && !command::is_inside(root, &script) {
            found.push(script);
        }
    }
    found
}

/// Where agent hosts put AGDF's plugin, whether or not it is there.
fn plugin_scripts() -> Vec<PathBuf> {
    let Some(home) = dirs::home_dir() else {
        return Vec::new();
    };
    let mut scripts = Vec::new();
    for folder in versioned_plugins(&home) {
        scripts.push(folder.join(PLUGIN_SCRIPT));
    }
    let copilot = home.join(".copilot/installed-plugins/agdf/agdf");
    scripts.push(copilot.join(PLUGIN_SCRIPT));
    scripts.push(opencode_folder(&home).join("agdf/bin/agdf-local.js"));
    scripts
}

/// The plugin's folders in all hosts, the newest version first.
fn versioned_plugins(home: &Path) -> Vec<PathBuf> {
    let mut plugins = Vec::new();
    for host in VERSIONED_HOSTS {
        // Most people have only one of the hosts.
        let Ok(entries) = fs::read_dir(home.join(host).join("plugins/cache/agdf/agdf")) else {
            continue;
        };
        plugins.extend(entries.flatten());
    }
    plugins.sort_by_key(|entry| Reverse(Version::parse(&entry.file_name().to_string_lossy())));
    plugins.iter().map(fs::DirEntry::path).collect()
}

fn opencode_folder(home: &Path) -> PathBuf {
    if let Some(folder) = folder_in_variable("OPENCODE_CONFIG_DIR") {
        return folder;
    }
    match folder_in_variable("XDG_CONFIG_HOME") {
        Some(config) => config.join("opencode"),
        None => home.join(".config").join("opencode"),
    }
}

/// A relative path does not count: it would lead into the project.
fn folder_in_variable(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os(name)?);
    folder.is_absolute().then_some(folder)
}
