//! The settings of Git that decide what `git add` makes of a file.

use super::{
    content::Algorithm,
    git::{self, Git, Repository},
};
use crate::base::Phrase;
use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    path::{Path, PathBuf},
    process::Command,
};

#[derive(Default)]
pub(super) struct Settings {
    pub algorithm: Algorithm,
    /// `core.autocrlf` is `true` or `input`. The two differ only when files are checked out.
    pub converts_line_ends: bool,
    /// `core.fileMode` is off.
    pub ignores_modes: bool,
    /// `core.symlinks` is off.
    pub lacks_links: bool,
    pub ignores_case: bool,
    pub is_sparse: bool,
    pub attributes_file: Option<PathBuf>,
    /// The person's own list of files to ignore, from outside the repository.
    pub ignore_list: Option<PathBuf>,
    /// The repository names a list of its own.
    pub has_local_ignore_list: bool,
    /// The filters that have a program for `git add` to run.
    pub filters: BTreeSet<String>,
}

impl Repository {
    pub(super) fn settings(&self) -> Result<Settings, Phrase> {
        let mut settings = Settings {
            attributes_file: in_config_folder("git/attributes"),
            ignore_list: in_config_folder("git/ignore"),
            ..Settings::default()
        };
        for setting in list(self.command(&[]))? {
            settings.take(setting.is_the_persons, &setting.key, &setting.value);
        }
        Ok(settings)
    }
}

struct Setting {
    /// Whether it comes from the system's or the person's own files, and not from the repository.
    is_the_persons: bool,
    key: String,
    value: String,
}

fn list(mut git: Command) -> Result<Vec<Setting>, Phrase> {
    git.args(["config", "--list", "--show-scope", "-z"]);
    let output = git::output(git, b"")?;
    let output = String::from_utf8_lossy(&output);
    let fields: Vec<&str> = output.split('\0').collect();
    let mut settings = Vec::new();
    for [scope, setting] in fields.as_chunks().0 {
        let (key, value) = setting.split_once('\n').unwrap_or((setting, "true"));
        settings.push(Setting {
            is_the_persons: matches!(*scope, "system" | "global"),
            key: key.to_owned(),
            value: value.to_owned(),
        });
    }
    Ok(settings)
}

/// Returns the person's own Git settings by their keys in lower case, without any of the repository's.
/// Without Git there are none.
pub fn personal_settings(root: &Path) -> Result<BTreeMap<String, String>, Phrase> {
    let git = match (Repository::discover(root), Git::discover(root)) {
        (Ok(repository), _) => repository.command(&[]),
        (_, Ok(git)) => git.command(),
        _ => return Ok(BTreeMap::new()),
    };
    let mut settings = list(git)?;
    settings.retain(|setting| setting.is_the_persons);
    Ok(settings.into_iter().map(|it| (it.key, it.value)).collect())
}

impl Settings {
    fn take(&mut self, is_the_persons: bool, key: &str, value: &str) {
        let is_on = !matches!(&*value.to_lowercase(), "false" | "no" | "off" | "0" | "");
        match key {
            "extensions.objectformat" if value == "sha256" => self.algorithm = Algorithm::Sha256,
            "core.autocrlf" => self.converts_line_ends = is_on,
            "core.filemode" => self.ignores_modes = !is_on,
            "core.symlinks" => self.lacks_links = !is_on,
            "core.ignorecase" => self.ignores_case = is_on,
            "core.sparsecheckout" => self.is_sparse = is_on,
            "core.attributesfile" => self.attributes_file = in_home(value),
            // A relative path leads into the repository.
            "core.excludesfile" => match in_home(value) {
                Some(path) if is_the_persons && path.is_absolute() => self.ignore_list = Some(path),
                _ => self.has_local_ignore_list = true,
            },
            _ => {
                if let Some(rest) = key.strip_prefix("filter.")
                    && let Some((name, "clean" | "process")) = rest.rsplit_once('.')
                    && !value.is_empty()
                {
                    self.filters.insert(name.to_owned());
                }
            }
        }
    }
}

fn in_config_folder(name: &str) -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
    let folder = chosen.map(PathBuf::from).or(in_home("~/.config"))?;
    Some(folder.join(name))
}

fn in_home(path: &str) -> Option<PathBuf> {
    match path.strip_prefix("~/") {
        Some(rest) => Some(dirs::home_dir()?.join(rest)),
        None => Some(path.into()),
    }
}
