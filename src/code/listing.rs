//! The lists that Git gives: the base's files, the working tree's, the index's, and their contents.

use super::{
    Mode,
    git::{self, Repository},
};
use crate::{
    base::{Phrase, text},
    model::{ObjectId, ProjectPath},
};
use std::{collections::HashMap, path::PathBuf};

/// A path as Git has it: any bytes, with `/` between its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(pub Vec<u8>);

impl Name {
    /// A byte that is no UTF-8 is written as `\xE9`, and so a backslash as two.
    pub fn shown(&self) -> ProjectPath {
        let mut shown = String::new();
        for chunk in self.0.utf8_chunks() {
            shown += &chunk.valid().replace('\\', "\\\\");
            for byte in chunk.invalid() {
                shown += &format!("\\x{byte:02X}");
            }
        }
        shown.into()
    }

    pub fn path(&self) -> PathBuf {
        #[cfg(unix)]
        return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&self.0).into();
        #[cfg(not(unix))]
        String::from_utf8_lossy(&self.0).into_owned().into()
    }

    pub fn folder(&self) -> Option<Name> {
        Some(Name(
            self.0[..self.0.iter().rposition(|&byte| byte == b'/')?].to_vec(),
        ))
    }

    fn is_code(&self) -> bool {
        !matches!(
            self.0.split(|&byte| byte == b'/').next(),
            Some(b".agdf" | b".gatecard")
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mode: Mode,
    pub id: ObjectId,
}

pub type Tree = HashMap<Name, Entry>;

pub struct Indexed {
    pub entry: Entry,
    pub is_skipped: bool,
}

/// The settings that count. Only the last may come from the repository.
#[derive(Default)]
pub struct Settings {
    ignore_list: Option<PathBuf>,
    pub converts_line_ends: bool,
    pub is_sparse: bool,
}

pub struct Found {
    /// Another repository stands for all that is in it.
    pub names: Vec<Name>,
    /// What Git could not look into.
    pub complaint: String,
}

/// The words before the tab of each record, and the path after it.
fn records(output: &[u8]) -> impl Iterator<Item = (Vec<&str>, Name)> {
    output.split(|&byte| byte == 0).filter_map(|record| {
        let tab = record.iter().position(|&byte| byte == b'\t')?;
        let words = std::str::from_utf8(&record[..tab])
            .ok()?
            .split(' ')
            .collect();
        Some((words, Name(record[tab + 1..].to_vec())))
            .filter(|(_, name)| name.is_code() && is_plain(name))
    })
}

/// A tree that was made by hand can have any name in it.
fn is_plain(name: &Name) -> bool {
    name.0
        .split(|&byte| byte == b'/')
        .all(|part| !matches!(part, b"" | b"." | b".." | b".git"))
}

impl Repository {
    pub(super) fn tree(&self, base: &ObjectId) -> Result<Tree, Phrase> {
        let mut entries = HashMap::new();
        for (words, name) in
            records(&self.output(&["ls-tree", "-r", "-z", "--end-of-options", base], b"")?)
        {
            if let [mode, _, id] = words[..] {
                entries.insert(
                    name,
                    Entry {
                        mode: Mode::parse(mode),
                        id: id.into(),
                    },
                );
            }
        }
        Ok(entries)
    }

    /// It adds files that are tracked although they are ignored, and tells of a sparse checkout.
    pub(super) fn index(&self) -> Result<HashMap<Name, Indexed>, Phrase> {
        let mut entries = HashMap::new();
        for (words, name) in records(&self.output(&["ls-files", "-v", "-s", "-z"], b"")?) {
            if let [tag, mode, id, _] = words[..] {
                let entry = Entry {
                    mode: Mode::parse(mode),
                    id: id.into(),
                };
                entries.insert(
                    name,
                    Indexed {
                        entry,
                        is_skipped: matches!(tag, "S" | "s"),
                    },
                );
            }
        }
        Ok(entries)
    }

    pub(super) fn settings(&self) -> Result<Settings, Phrase> {
        let output = self.output(&["config", "--list", "--show-scope", "-z"], b"")?;
        let output = String::from_utf8_lossy(&output);
        let config_folder = std::env::var_os("XDG_CONFIG_HOME")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        let config_folder = config_folder.or(in_home("~/.config"));
        let mut settings = Settings {
            ignore_list: config_folder.map(|folder| folder.join("git/ignore")),
            ..Settings::default()
        };
        for pair in Vec::from_iter(output.split('\0')).chunks_exact(2) {
            let (key, value) = pair[1].split_once('\n').unwrap_or((pair[1], "true"));
            let is_on = matches!(&*value.to_lowercase(), "true" | "yes" | "on" | "1");
            match (pair[0], key) {
                ("system" | "global", "core.excludesfile") => settings.ignore_list = in_home(value),
                ("system" | "global", "core.autocrlf") => settings.converts_line_ends = is_on,
                (_, "core.sparsecheckout") => settings.is_sparse = is_on,
                _ => {}
            }
        }
        Ok(settings)
    }

    /// Every file of the working tree that no `.gitignore` and no list of the person's ignores.
    pub(super) fn working_tree(&self, settings: &Settings) -> Result<Found, Phrase> {
        // A `.gitignore` could ignore itself.
        let mut command = self.command(&[
            "ls-files",
            "-o",
            "-z",
            "--exclude-per-directory=.gitignore",
            "--exclude=!.gitignore",
        ]);
        if self.root == self.top {
            command.args(["--exclude=/.agdf", "--exclude=/.gatecard"]);
        }
        // A relative path would lead into the project.
        if let Some(list) = settings
            .ignore_list
            .as_ref()
            .filter(|list| list.is_absolute() && list.is_file())
        {
            command.arg("--exclude-from").arg(list);
        }
        // Without an index every file is untracked, so that no entry of it can cover one up.
        command.env("GIT_INDEX_FILE", git::no_file());
        let finished = self.run(command, b"")?;
        if finished.code != Some(0) {
            return Err(git::failed(&finished.errors));
        }
        let mut names = Vec::new();
        for record in finished.output.split(|&byte| byte == 0) {
            let name = Name(record.strip_suffix(b"/").unwrap_or(record).to_vec());
            if name.is_code() && is_plain(&name) {
                names.push(name);
            }
        }
        Ok(Found {
            names,
            complaint: finished.errors,
        })
    }

    /// The sizes of those objects that the repository has.
    pub(super) fn sizes(&self, ids: &[&ObjectId]) -> Result<HashMap<ObjectId, u64>, Phrase> {
        let mut sizes = HashMap::new();
        for line in text::canonical(&self.cat_file("--batch-check", ids)?).lines() {
            sizes.extend(header(line));
        }
        Ok(sizes)
    }

    pub(super) fn blobs(&self, ids: &[&ObjectId]) -> Result<HashMap<ObjectId, Vec<u8>>, Phrase> {
        let output = self.cat_file("--batch", ids)?;
        let mut blobs = HashMap::new();
        let mut rest = &output[..];
        while let Some(end) = rest.iter().position(|&byte| byte == b'\n') {
            let found = header(&String::from_utf8_lossy(&rest[..end]));
            rest = &rest[end + 1..];
            if let Some((id, size)) = found
                && let Some((bytes, after)) = rest.split_at_checked(size as usize)
            {
                blobs.insert(id, bytes.to_vec());
                rest = after;
            }
        }
        Ok(blobs)
    }

    fn cat_file(&self, form: &str, ids: &[&ObjectId]) -> Result<Vec<u8>, Phrase> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let input = String::from_iter(ids.iter().map(|id| format!("{id}\n")));
        self.output(&["cat-file", form, "--buffer"], input.as_bytes())
    }
}

fn header(line: &str) -> Option<(ObjectId, u64)> {
    let (id, size) = line.split_once(" blob ")?;
    Some((id.into(), size.parse().ok()?))
}

fn in_home(path: &str) -> Option<PathBuf> {
    match path.strip_prefix("~/") {
        Some(rest) => Some(dirs::home_dir()?.join(rest)),
        None => Some(path.into()),
    }
}

/// Parses `bytes` as Git's listings. No name in them may lead out of the working tree.
pub fn exercise(bytes: &[u8]) {
    for (_, name) in records(bytes) {
        let is_plain = |part| matches!(part, std::path::Component::Normal(_));
        assert!(name.path().components().all(is_plain), "{}", name.shown());
    }
    header(&String::from_utf8_lossy(bytes));
    super::Content::of(bytes, Mode::File);
}
