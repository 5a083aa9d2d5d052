//! A temporary repository in which Git converts the checkout's files. It has the checkout's attributes
//! and none of its programs, so no filter can run.

use super::{
    attributes::Attributes,
    content::Algorithm,
    git::{self, Repository},
    listing::{self, Entry, Index, Tree},
    name::{self, Name},
    settings::Settings,
};
use crate::base::{
    Phrase,
    files::{self, ReadError},
};
use std::{collections::HashMap, env, ffi::OsString, fs, io, process::Command};
use tempfile::TempDir;

pub(super) struct Scratch {
    folder: TempDir,
    repository: Repository,
    settings: Vec<OsString>,
}

impl Scratch {
    pub fn new(repository: &Repository, settings: &Settings) -> Result<Scratch, Phrase> {
        let folder = create(repository, settings.algorithm);
        Ok(Scratch {
            folder: folder.map_err(|error| files::unwritable(&env::temp_dir(), &error))?,
            repository: repository.clone(),
            settings: vec![format!("core.ignoreCase={}", settings.ignores_case).into()],
        })
    }

    /// Makes files convert here as they do in the checkout.
    pub fn with_conversions(mut self, settings: &Settings) -> Result<Scratch, Phrase> {
        let autocrlf = format!("core.autocrlf={}", settings.converts_line_ends);
        self.settings.push(autocrlf.into());
        if let Some(path) = &settings.attributes_file {
            let mut setting = OsString::from("core.attributesFile=");
            setting.push(path);
            self.settings.push(setting);
        }
        let own = self.repository.folders.common.join("info/attributes");
        let copy = self.folder.path().join("info/attributes");
        match files::read(&own) {
            Ok(bytes) => {
                fs::write(&copy, bytes).map_err(|error| files::unwritable(&copy, &error))?
            }
            Err(ReadError::Missing) => {}
            Err(error) => return Err(error.phrase(&own)),
        }
        Ok(self)
    }

    /// Prepares a call of Git that sees the checkout's files and objects, and no configuration file.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let (folder, top) = (self.folder.path(), &self.repository.folders.top);
        let mut command = self.repository.git.command();
        command.env("GIT_DIR", folder).env("GIT_WORK_TREE", top);
        command.env("HOME", folder).env("XDG_CONFIG_HOME", folder);
        command
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env_remove("GIT_CONFIG_GLOBAL");
        for setting in &self.settings {
            command.arg("-c").arg(setting);
        }
        command.args(arguments).current_dir(top);
        command
    }

    /// Enters these versions in the scratch index, without their times.
    pub fn stage<'a>(
        &self,
        entries: impl IntoIterator<Item = (&'a Name, &'a Entry)>,
    ) -> Result<(), Phrase> {
        let mut input = Vec::new();
        for (name, entry) in entries {
            input.extend(format!("{} {}\t", entry.mode.octal(), entry.id).bytes());
            input.extend(name::as_input([name]));
        }
        let stage = self.command(&["update-index", "-z", "--index-info"]);
        git::output(stage, &input)?;
        Ok(())
    }

    /// Adds these files from the disk, and returns the scratch index.
    pub fn add<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> Result<Index, Phrase> {
        let add = self.command(&["update-index", "--add", "--replace", "-z", "--stdin"]);
        git::output(add, &name::as_input(names))?;
        let listing = git::output(self.command(&["ls-files", "-z", "--stage", "--debug"]), b"")?;
        listing::parse_index(&listing, 0)
    }
}

impl Repository {
    /// Looks up these files in the `.gitattributes` files of one commit alone.
    pub(super) fn attributes_in<'a>(
        &self,
        commit: &Tree,
        settings: &Settings,
        names: impl IntoIterator<Item = &'a Name>,
    ) -> Result<HashMap<Name, Attributes>, Phrase> {
        let is_list = |(name, _): &(&Name, &Entry)| name.file_name() == b".gitattributes";
        if !commit.iter().any(|file| is_list(&file)) {
            return Ok(HashMap::new());
        }
        let scratch = Scratch::new(self, settings)?;
        scratch.stage(commit.iter().filter(is_list))?;
        Attributes::of(names, scratch.command(&["check-attr", "--cached"]))
    }
}

fn create(repository: &Repository, algorithm: Algorithm) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let scratch = builder.prefix("gatecard-").tempdir()?;
    let folder = scratch.path();
    for inner in ["refs", "info", "objects/info"] {
        fs::create_dir_all(folder.join(inner))?;
    }
    fs::write(folder.join("HEAD"), "ref: refs/heads/main\n")?;
    let mut config = "[core]\ncompression = 0\nsafecrlf = false\n".to_owned();
    if algorithm == Algorithm::Sha256 {
        config += "repositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n";
    }
    fs::write(folder.join("config"), config)?;
    let objects = repository.folders.common.join("objects").into_os_string();
    let alternates = folder.join("objects/info/alternates");
    fs::write(alternates, objects.as_encoded_bytes())?;
    Ok(scratch)
}
