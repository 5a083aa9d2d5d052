//! Finding an installation of AGDF's command that fits a run's format.

use super::command::{self, Call};
use crate::{
    agdf::{Generation, Project},
    base::{Phrase, say},
};
use serde_json::Value;
use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

const FIRST_WITH_RECORDS: [u64; 3] = [0, 30, 0];

#[derive(Clone, Debug)]
pub struct Installed {
    pub path: PathBuf,
    /// 0.20 cannot tell its version.
    pub version: Option<String>,
    pub generation: Generation,
}

pub struct Commands {
    root: PathBuf,
    named: Option<PathBuf>,
    /// Probing takes a start of Node, so what has answered is remembered.
    known: Mutex<Vec<Installed>>,
}

impl Commands {
    /// `named` is the person's own choice, and the only program inside the project that may run.
    pub fn new(project: &Project, named: Option<PathBuf>) -> Commands {
        Commands {
            root: project.root().to_owned(),
            named,
            known: Mutex::default(),
        }
    }

    /// The person's choice as a full path, or why it is of no use.
    pub fn named(&self) -> Option<Result<PathBuf, Phrase>> {
        let named = self.named.as_deref()?;
        let script = || {
            std::path::absolute(named)
                .ok()
                .filter(|path| path.is_file())
        };
        Some(
            which::which(named)
                .ok()
                .or_else(script)
                .ok_or_else(|| say!("agdf-named-missing", path = named)),
        )
    }

    /// What exists on disk, in the order of preference. Nothing is started.
    pub fn candidates(&self) -> Vec<PathBuf> {
        let installed = ["agdf", "create-agdf"]
            .into_iter()
            .flat_map(|name| command::on_path(name, &self.root));
        let plugins = plugin_scripts()
            .into_iter()
            .filter(|path| path.is_file() && !command::is_inside(&self.root, path));
        let mut found = Vec::new();
        for path in self
            .named()
            .and_then(Result::ok)
            .into_iter()
            .chain(installed)
            .chain(plugins)
        {
            if !found.contains(&path) {
                found.push(path);
            }
        }
        found
    }

    pub fn probe(&self, path: &Path) -> Result<Installed, Phrase> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(installed) = known().iter().find(|installed| installed.path == path) {
            return Ok(installed.clone());
        }
        let said = command::run(path, &self.root, &["--version", "--json"], Call::Probe)?;
        let version = serde_json::from_str::<Value>(&said.output)
            .ok()
            .and_then(|reply| Some(reply["version"].as_str()?.to_owned()));
        let generation = if version
            .as_deref()
            .is_some_and(|version| numbers(version) >= FIRST_WITH_RECORDS)
        {
            Generation::Records
        } else {
            let help = command::run(path, &self.root, &["--help"], Call::Probe)?;
            if !help.output.contains("run-approve") {
                let unfit = say!("agdf-cannot-approve", path = path);
                let complaint = Some(help.errors.trim()).filter(|text| !text.is_empty());
                return Err(complaint.map_or(unfit.clone(), |text| {
                    unfit.and(say!(
                        "agdf-said",
                        text = crate::base::text::excerpt(text, 160)
                    ))
                }));
            }
            Generation::Sealed
        };
        let installed = Installed {
            path: path.to_owned(),
            version,
            generation,
        };
        known().push(installed.clone());
        Ok(installed)
    }

    /// The first candidate that can approve such runs. The error says what to install.
    pub fn fitting(&self, generation: Generation) -> Result<Installed, Phrase> {
        let fits = |path: &PathBuf| {
            self.probe(path)
                .ok()
                .filter(|installed| installed.generation == generation)
        };
        let candidates = self.candidates();
        candidates.iter().find_map(fits).ok_or_else(|| {
            let broken = candidates.iter().find_map(|path| self.probe(path).err());
            broken
                .into_iter()
                .fold(self.lacking(generation), |lacking, broken| {
                    broken.and(lacking)
                })
        })
    }

    pub fn lacking(&self, generation: Generation) -> Phrase {
        let install = match generation {
            Generation::Sealed => say!("agdf-install-sealed"),
            Generation::Records => say!("agdf-install-records"),
        };
        match self.named() {
            Some(Err(missing)) => missing.and(install),
            _ => match which::which("agdf")
                .ok()
                .filter(|path| command::is_inside(&self.root, path))
            {
                Some(inside) if self.named.is_none() => {
                    say!("agdf-inside", path = inside.as_path()).and(install)
                }
                _ => install,
            },
        }
    }
}

fn numbers(version: &str) -> [u64; 3] {
    let mut parts = version
        .split(['.', '+', '-'])
        .map(|part| part.parse().unwrap_or(0));
    std::array::from_fn(|_| parts.next().unwrap_or(0))
}

/// Where agent hosts put AGDF's plugin, newest version first.
fn plugin_scripts() -> Vec<PathBuf> {
    let Some(home) = dirs::home_dir() else {
        return Vec::new();
    };
    let caches = [".claude", ".codex"].map(|host| home.join(host).join("plugins/cache/agdf/agdf"));
    let mut versions: Vec<_> = caches
        .iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten()
        .collect();
    versions.sort_by_key(|entry| std::cmp::Reverse(numbers(&entry.file_name().to_string_lossy())));
    let folders = versions
        .iter()
        .map(fs::DirEntry::path)
        .chain([home.join(".copilot/installed-plugins/agdf/agdf")]);
    let variable = |name| {
        env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let opencode = variable("OPENCODE_CONFIG_DIR").unwrap_or_else(|| {
        variable("XDG_CONFIG_HOME")
            .unwrap_or_else(|| home.join(".config"))
            .join("opencode")
    });
    folders
        .map(|folder| folder.join("runtime/agdf-local.js"))
        .chain([opencode.join("agdf/bin/agdf-local.js")])
        .collect()
}
