//! Random repositories, whose snapshot is held against what a real `git add -A` gives.

use super::{commit, git, give_git, make_executable, report, settle, try_git};
use crate::support::{Dice, Project, RUN};
use std::{collections::BTreeMap, fs, os::unix::fs::symlink};

pub const PATHS: [&str; 12] = [
    "a.rs",
    "b.txt",
    "build.bat",
    "id.c",
    "lib/c.rs",
    "lib/deep/d.txt",
    "lib/ü b\\x.md",
    "tools/run",
    "tool.ps1",
    "build.log",
    "model.bin",
    "lib/e.bin",
];

const ATTRIBUTES: [&str; 9] = [
    "* text=auto",
    "*.txt text",
    "*.bat eol=crlf",
    "*.rs text=auto eol=crlf",
    "lib/** -text",
    "*.md crlf=input",
    "*.c ident",
    "*.ps1 text working-tree-encoding=UTF-16LE",
    "*.bin filter=lfs -text",
];

const SETTINGS: [&str; 6] = [
    "core.autocrlf true",
    "core.autocrlf input",
    "core.eol crlf",
    "core.fileMode false",
    "core.symlinks false",
    "core.ignoreCase true",
];

/// A repository with random settings, attributes and files, and the dice that go on changing it.
pub struct RandomRepository {
    pub project: Project,
    pub dice: Dice,
    has_submodule: bool,
}

impl RandomRepository {
    /// Makes the first commits on `main` of `project`, which has no run yet.
    pub fn new(project: Project, seed: u64, with_lfs: bool) -> RandomRepository {
        let mut dice = Dice::new(seed);
        give_git(&project);
        git(&project, "init -b main");
        git(&project, "config core.safecrlf false");
        if with_lfs {
            git(&project, "lfs install --local");
        }
        let has_submodule = dice.one_in(3);
        let mut random = RandomRepository {
            project,
            dice,
            has_submodule,
        };
        if has_submodule {
            random.add_submodule();
        }
        for setting in SETTINGS {
            if random.dice.one_in(4) {
                git(&random.project, &format!("config {setting}"));
            }
        }
        // The files of the first commit are older than the attributes, and so not normalised.
        for (is_first, paths) in [(true, &PATHS[..3]), (false, &PATHS[3..])] {
            if !is_first {
                random.write_attributes();
            }
            for path in paths {
                random.write(path);
            }
            random.project.write(".gitignore", "*.log\n");
            commit(&random.project, ".");
        }
        if random.dice.one_in(2) {
            for path in PATHS.iter().filter(|path| !path.ends_with(".log")) {
                fs::remove_file(random.project.path(path)).unwrap();
            }
            git(&random.project, "checkout -- .");
        }
        random
    }

    fn add_submodule(&self) {
        let library = self.project.beside("library");
        library.write("lib.rs", "fn library() {}\n");
        git(&library, "init -b main");
        commit(&library, ".");
        git(
            &self.project,
            &format!("submodule add {} vendor", library.root.display()),
        );
    }

    fn write_attributes(&mut self) {
        let mut lines = String::new();
        for line in ATTRIBUTES {
            if self.dice.one_in(2) {
                lines += &format!("{line}\n");
            }
        }
        self.project.write(".gitattributes", lines);
    }

    /// Gives `path` a new content, with any kind of line ends.
    pub fn write(&mut self, path: &str) {
        let ends = self.dice.pick(&[
            ["\n", "\n"],
            ["\r\n", "\r\n"],
            ["\r\n", "\n"],
            ["\r", "\r\n"],
        ]);
        let number = self.dice.below(1_000_000);
        let mut text = String::new();
        for line in 0..8 {
            text += &format!("line {line} of {number} $Id: {line} ${}", ends[line % 2]);
        }
        let mut bytes = text.into_bytes();
        if path.ends_with(".ps1") {
            bytes = bytes.iter().flat_map(|&byte| [byte, 0]).collect();
        } else {
            bytes.extend(self.dice.pick(&[&b""[..], b"", b"\xE9", b"\0\x01\x02"]));
        }
        self.project.write(path, bytes);
    }

    /// Changes the working tree or the index in one way. It makes no commit.
    pub fn step(&mut self) {
        let (path, other) = (self.dice.pick(&PATHS), self.dice.pick(&PATHS[..8]));
        let project = &self.project;
        let is_file = project
            .path(path)
            .symlink_metadata()
            .is_ok_and(|it| it.is_file());
        match self.dice.below(12) {
            0..=2 => self.write(path),
            3 if is_file => project.write(path, fs::read(project.path(path)).unwrap()),
            4 => _ = fs::remove_file(project.path(path)),
            5 if is_file => fs::rename(project.path(path), project.path(other)).unwrap_or(()),
            6 if is_file => make_executable(project, path, true),
            7 if is_file && !path.ends_with(".ps1") => {
                fs::remove_file(project.path(path)).unwrap();
                symlink("nowhere", project.path(path)).unwrap();
            }
            8 => _ = git(project, "add -A"),
            9 => self.write_attributes(),
            10 if self.has_submodule => {
                let inner = project.beside(&format!(
                    "{}/vendor",
                    project.root.file_name().unwrap().display()
                ));
                inner.write(
                    "lib.rs",
                    format!("fn library_{}() {{}}\n", self.dice.below(1000)),
                );
                commit(&inner, ".");
            }
            _ => self.write(&format!("new/{}", other.replace('/', "-"))),
        }
    }

    /// Tells Git to pass over one file.
    fn hide(&mut self) {
        let path = self.dice.pick(&["a.rs", "b.txt", "lib/c.rs"]);
        let line = self.dice.pick(&[
            "update-index --assume-unchanged",
            "update-index --skip-worktree",
            "rm --cached -f",
        ]);
        // Git refuses a file that it does not track.
        try_git(&self.project.root, &format!("{line} {path}"));
        self.project.write(
            ".git/info/exclude",
            format!("{}\n", self.dice.pick(&["*.rs", "new", "*.txt"])),
        );
    }
}

/// Each file's mode and blob id, by its path as gatecard writes it.
type Files = BTreeMap<String, (String, String)>;

fn listed_by_git(project: &Project, tree: &str) -> Files {
    let mut files = Files::new();
    for record in git(project, &format!("ls-tree -r -z {tree}")).split_terminator('\0') {
        let (about, path) = record.split_once('\t').unwrap();
        let words: Vec<&str> = about.split(' ').collect();
        if !path.starts_with(".agdf/") {
            files.insert(
                path.replace('\\', "\\\\"),
                (words[0].to_owned(), words[2].to_owned()),
            );
        }
    }
    files
}

/// Rebuilds the snapshot from the base and the changes that gatecard reports.
fn snapshot(project: &Project, base: &str) -> Files {
    let report = report(project, &["--base", base]);
    assert_eq!(report["unavailable"], serde_json::Value::Null);
    let mut files = listed_by_git(project, base);
    let changed = report["files"].as_array().unwrap();
    for from in changed
        .iter()
        .filter_map(|file| file["renamed_from"].as_str())
    {
        files.remove(from).unwrap();
    }
    for file in changed {
        let path = file["path"].as_str().unwrap().to_owned();
        match (file["mode"].as_str(), file["blob"].as_str()) {
            _ if path.starts_with("vendor/") => {}
            (Some(mode), Some(blob)) => {
                let version = (mode.to_owned(), blob.to_owned());
                assert_ne!(files.insert(path, version.clone()), Some(version), "{file}");
            }
            _ => _ = files.remove(&path).unwrap(),
        }
    }
    files
}

fn agree_with_git(seeds: std::ops::Range<u64>, with_lfs: bool) {
    for seed in seeds {
        let mut random = RandomRepository::new(Project::new(), seed, with_lfs);
        let base = git(&random.project, "rev-parse HEAD");
        random.project.add_run(RUN, "QA");
        for _ in 0..random.dice.below(12) {
            match random.dice.below(10) {
                0 => random.hide(),
                1 => _ = commit(&random.project, "."),
                _ => random.step(),
            }
        }
        let project = &random.project;
        if random.dice.one_in(2) {
            settle(project);
        }
        let found = snapshot(project, &base);
        git(project, "add -A");
        let by_git = listed_by_git(project, &git(project, "write-tree"));
        for path in found.keys().chain(by_git.keys()) {
            assert_eq!(found.get(path), by_git.get(path), "seed {seed}: {path}");
        }
    }
}

#[test]
fn the_snapshot_is_what_git_add_gives() {
    agree_with_git(0..Dice::rounds(60), false);
}

#[test]
#[ignore = "needs git-lfs"]
fn the_snapshot_is_what_git_add_gives_with_lfs() {
    agree_with_git(1000..1000 + Dice::rounds(25), true);
}
