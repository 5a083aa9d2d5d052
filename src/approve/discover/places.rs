//! Where AGDF's command may be. Nothing is started here.

use super::version::Version;
use crate::base::{Phrase, programs, say};
use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

const PROGRAMS: [&str; 2] = ["agdf", "create-agdf"];
/// The hosts that keep a folder for each version of a plugin: the variable that moves the host's
/// folder, and its usual name.
const VERSIONED_HOSTS: [(&str, &str); 2] =
    [("CLAUDE_CONFIG_DIR", ".claude"), ("CODEX_HOME", ".codex")];
/// The plugin's place within the folder of AGDF's installer.
const INSTALLED_PLUGIN: &str = "marketplaces/agdf/plugins/agdf";
const PLUGIN_SCRIPT: &str = "runtime/agdf-local.js";

/// Returns the full path of what the person named: a program, or a script that need not be executable.
pub fn resolve_named(named: &Path) -> Result<PathBuf, Phrase> {
    if let Ok(program) = which::which(named) {
        return Ok(program);
    }
    match std::path::absolute(named) {
        Ok(script) if script.is_file() => Ok(script),
        _ => Err(say!("agdf-named-missing", path = named)),
    }
}

/// Lists the installations outside the project at `root`: those on the path, then the plugins.
pub fn installed(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for name in PROGRAMS {
        found.extend(programs::on_path(name, root));
    }
    for script in plugin_scripts() {
        if script.is_file() && !passes_through(root, &script) {
            found.push(script);
        }
    }
    found
}

/// Whether a folder on the way to `script` is the project's. The agent could make it a link, and so
/// choose the program.
fn passes_through(root: &Path, script: &Path) -> bool {
    script
        .ancestors()
        .any(|part| programs::is_inside(root, part))
}

/// Lists where AGDF's installer and the agent hosts put the plugin, whether or not it is there.
fn plugin_scripts() -> Vec<PathBuf> {
    let mut scripts = Vec::new();
    if let Some(data) = data_folder() {
        scripts.push(data.join(INSTALLED_PLUGIN).join(PLUGIN_SCRIPT));
    }
    for folder in versioned_plugins() {
        scripts.push(folder.join(PLUGIN_SCRIPT));
    }
    if let Some(copilot) = in_home(".copilot/installed-plugins/agdf/agdf") {
        scripts.push(copilot.join(PLUGIN_SCRIPT));
    }
    // AGDF takes no notice of `XDG_CONFIG_HOME` here.
    if let Some(opencode) = host_folder("OPENCODE_CONFIG_DIR", ".config/opencode") {
        scripts.push(opencode.join("agdf/bin/agdf-local.js"));
    }
    scripts
}

/// Returns the folder of AGDF's own installer.
fn data_folder() -> Option<PathBuf> {
    match folder_in_variable("AGDF_DATA_DIR") {
        Some(folder) => Some(folder),
        None => Some(dirs::data_local_dir()?.join("agdf")),
    }
}

/// Lists the plugin's folders in all hosts, the newest version first.
fn versioned_plugins() -> Vec<PathBuf> {
    let mut plugins = Vec::new();
    for (variable, usual) in VERSIONED_HOSTS {
        // Most people have only one of the hosts.
        if let Some(host) = host_folder(variable, usual)
            && let Ok(entries) = fs::read_dir(host.join("plugins/cache/agdf/agdf"))
        {
            plugins.extend(entries.flatten());
        }
    }
    plugins.sort_by_key(|entry| Reverse(Version::parse(&entry.file_name().to_string_lossy())));
    plugins.iter().map(fs::DirEntry::path).collect()
}

/// Returns the folder that `variable` names, else the `usual` one in the home folder.
fn host_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    folder_in_variable(variable).or(in_home(usual))
}

fn in_home(path: &str) -> Option<PathBuf> {
    Some(dirs::home_dir()?.join(path))
}

/// Returns the folder that a variable names. A relative path does not count: it would lead into the project.
fn folder_in_variable(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os(name)?);
    folder.is_absolute().then_some(folder)
}
