//! The untracked files that Git passes over because of a rule that the base does not have.

use super::{
    Mode,
    folders::Folders,
    git::{self, Repository},
    listing::Tree,
    name::{self, Name},
    objects::Objects,
    records::Role,
    snapshot::Snapshot,
};
use crate::{
    base::{Phrase, files, text},
    model::ProjectPath,
};
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    env, fs,
    io::Write,
};

/// More files than this in one folder are named by their count.
const MOST_NAMED: usize = 10;

/// Untracked files that are kept out of Git and named together: one file, or those of a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptOut {
    /// The file, or the folder with a `/` at its end.
    pub path: ProjectPath,
    pub files: Vec<ProjectPath>,
    /// Whether the files lie in a folder that a tool fills for itself.
    pub is_cache: bool,
}

impl KeptOut {
    pub fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }
}

impl Repository {
    /// Lists the untracked files that are kept out of Git. `has_changed_list` says that a tracked `.gitignore`
    /// differs from the base's.
    pub(super) fn kept_out(
        &self,
        snapshot: &Snapshot,
        base: &Tree,
        has_changed_list: bool,
    ) -> Result<Vec<KeptOut>, Phrase> {
        let mut names = Vec::new();
        if has_changed_list || self.has_rules_of_its_own(snapshot) {
            let added: HashSet<&Name> = snapshot.untracked.names.iter().collect();
            names = self.untracked_by_the_rules_of(base, snapshot)?;
            names.retain(|name| !added.contains(name) && !self.is_own_worktree(name));
        }
        for submodule in &snapshot.absent_repositories {
            self.list_below(submodule, &mut names);
        }
        names.retain(|name| self.role_of(name, Mode::File) == Role::Code);
        Ok(self.group(names, snapshot))
    }

    /// Whether Git ignores by anything but the tracked `.gitignore` files and the person's list.
    fn has_rules_of_its_own(&self, snapshot: &Snapshot) -> bool {
        let excludes = match files::read(&self.folders.common.join("info/exclude")) {
            Ok(bytes) => rules_in(&text::canonical(&bytes)).next().is_some(),
            Err(error) => !matches!(error, files::ReadError::Missing),
        };
        excludes
            || snapshot.has_untracked_ignore_list
            || snapshot.settings.has_local_ignore_list
            || self.ignores_case_needlessly(snapshot)
    }

    /// Whether `core.ignoreCase` is on although `Auth.rs` and `auth.rs` can both exist. Git then overlooks one of
    /// them.
    fn ignores_case_needlessly(&self, snapshot: &Snapshot) -> bool {
        snapshot.settings.ignores_case && !self.folders.top.join(".GIT").exists()
    }

    /// Lists the untracked files that neither the base's `.gitignore` files nor the person's list ignore.
    fn untracked_by_the_rules_of(
        &self,
        base: &Tree,
        snapshot: &Snapshot,
    ) -> Result<Vec<Name>, Phrase> {
        let unwritable = |error| files::unwritable(&env::temp_dir(), &error);
        let mut rules = tempfile::NamedTempFile::new().map_err(unwritable)?;
        rules
            .write_all(self.rules_of(base)?.as_bytes())
            .map_err(unwritable)?;

        let mut listing = self.command(&[]);
        if self.ignores_case_needlessly(snapshot) {
            listing.args(["-c", "core.ignoreCase=false"]);
        }
        listing.args(["ls-files", "-z", "--others"]);
        if let Some(list) = &snapshot.settings.ignore_list
            && list.is_file()
        {
            listing.arg("--exclude-from").arg(list);
        }
        listing.arg("--exclude-from").arg(rules.path());
        Ok(self.untracked(listing)?.names)
    }

    /// Writes the rules of all `.gitignore` files of a tree as one list for the top.
    fn rules_of(&self, tree: &Tree) -> Result<String, Phrase> {
        let (mut lists, mut objects) = (BTreeMap::new(), Objects::default());
        for (name, entry) in tree.iter().filter(|(name, _)| name.is_ignore_list()) {
            // A folder sorts before those in it, whose rules therefore come later and win.
            lists.insert(name.folder(), entry);
            objects.want(entry);
        }
        let objects = objects.fetch(|arguments| self.command(arguments))?;
        let mut rules = String::new();
        for (folder, entry) in lists {
            let list = objects.side(entry)?.text().cloned().unwrap_or_default();
            for rule in rules_in(&text::canonical(list.as_bytes())) {
                rules += &rule_for_the_top(&String::from_utf8_lossy(&folder.0), rule);
                rules.push('\n');
            }
        }
        Ok(rules)
    }

    /// Adds the files in a folder that Git does not look into. One that cannot be read is named itself.
    fn list_below(&self, folder: &Name, names: &mut Vec<Name>) {
        let Ok(entries) = fs::read_dir(self.path_of(folder)) else {
            return names.push(folder.clone());
        };
        for entry in entries.flatten() {
            let name = folder.join(entry.file_name().as_encoded_bytes());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.list_below(&name, names);
            } else {
                names.push(name);
            }
        }
    }

    /// Gathers each file under the highest folder that holds nothing of Git's, or else under its own.
    fn group(&self, names: Vec<Name>, snapshot: &Snapshot) -> Vec<KeptOut> {
        let mut by_folder: BTreeMap<Name, Vec<ProjectPath>> = BTreeMap::new();
        for name in names {
            let mut folder = name.folder();
            while !snapshot.folders.has(&folder) && !snapshot.folders.has(&folder.folder()) {
                folder = folder.folder();
            }
            by_folder.entry(folder).or_default().push(self.shown(&name));
        }
        let mut groups = Vec::new();
        for (folder, files) in by_folder {
            let is_cache = !snapshot.folders.has(&folder) && self.is_cache(&folder);
            if is_cache || files.len() > MOST_NAMED {
                let path = self.shown(&Name([&folder.0[..], b"/"].concat()));
                let is_project = folder.is_top() || path.is_empty();
                let path = if is_project { "./".into() } else { path };
                groups.push(KeptOut {
                    path,
                    files,
                    is_cache,
                });
                continue;
            }
            for path in files {
                groups.push(KeptOut {
                    files: vec![path.clone()],
                    path,
                    is_cache,
                });
            }
        }
        groups
    }

    fn is_cache(&self, folder: &Name) -> bool {
        let name = String::from_utf8_lossy(folder.file_name());
        let has = |marker: &str| self.path_of(folder).join(marker).exists();
        let is_hidden_cache = name.starts_with(['.', '_']) && name.contains("cache");
        is_hidden_cache || name == "node_modules" || has("CACHEDIR.TAG") || has("pyvenv.cfg")
    }

    /// Returns those of these files, there or not, that Git does not track and would not add.
    pub fn ignored(&self, paths: &BTreeSet<&ProjectPath>) -> Result<BTreeSet<ProjectPath>, Phrase> {
        let mut by_name = BTreeMap::new();
        for &path in paths {
            // Git refuses a path in another repository or behind a link.
            if let Some(name) = self.name_of(path)
                && Folders::default().lead_to(&self.folders.top, &name)
            {
                by_name.insert(Name([b"./", &name.0[..]].concat()), path.clone());
            }
        }
        if by_name.is_empty() {
            return Ok(BTreeSet::new());
        }
        let check = self.command(&["check-ignore", "--no-index", "-z", "--stdin"]);
        let finished = git::run(check, &name::as_input(by_name.keys()))?;
        if !matches!(finished.code, Some(0 | 1)) {
            return Err(git::failed(&finished.errors));
        }
        let mut ignored = BTreeSet::new();
        if !finished.output.is_empty() {
            let index = self.index()?;
            for listed in finished.output.split(|&byte| byte == 0) {
                let name = Name(listed.strip_prefix(b"./").unwrap_or(listed).to_vec());
                if !index.contains_key(&name) {
                    ignored.extend(by_name.remove(&Name(listed.to_vec())));
                }
            }
        }
        Ok(ignored)
    }
}

fn rules_in(list: &str) -> impl Iterator<Item = &str> {
    list.lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
}

/// Rewrites a rule of the `.gitignore` in `folder` so that it means the same in a list for the top.
fn rule_for_the_top(folder: &str, rule: &str) -> String {
    if folder.is_empty() {
        return rule.to_owned();
    }
    let (mut written, pattern) = match rule.strip_prefix('!') {
        Some(pattern) => ("!/".to_owned(), pattern),
        None => ("/".to_owned(), rule),
    };
    for character in folder.chars() {
        match character {
            '\n' => written.push('?'),
            '*' | '?' | '[' | '\\' => written.extend(['\\', character]),
            _ => written.push(character),
        }
    }
    let is_anchored = pattern.trim_end().trim_end_matches('/').contains('/');
    written += if is_anchored { "/" } else { "/**/" };
    written + pattern.strip_prefix('/').unwrap_or(pattern)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_keeps_to_its_folder() {
        for (rule, for_the_top) in [
            ("*.log", "/web\\[1]/**/*.log"),
            ("dist/", "/web\\[1]/**/dist/"),
            ("/build", "/web\\[1]/build"),
            ("!docs/a.log", "!/web\\[1]/docs/a.log"),
        ] {
            assert_eq!(rule_for_the_top("web[1]", rule), for_the_top);
        }
    }
}
