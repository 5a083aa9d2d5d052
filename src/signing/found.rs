//! The receipts that a project holds, sorted by the approval that each is named for or speaks of.

use super::{RECEIPTS, Statement, check::Rejected, receipts::folder_of, statement::Unreadable};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        text,
    },
    gate::Gate,
    model::{ProjectPath, RunId},
};
use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
    sync::OnceLock,
};

/// A file that is named like a receipt. Nothing in it counts until its signature has been checked.
pub struct Found {
    pub path: ProjectPath,
    pub statement: Result<Statement, Unreadable>,
    /// Whether the merge base of a pull request has it.
    pub is_old: bool,
    pub(super) bytes: Vec<u8>,
    pub(super) signature: Result<Vec<u8>, Phrase>,
    pub(super) authenticity: OnceLock<Result<(), Rejected>>,
}

impl Found {
    fn new(
        path: ProjectPath,
        bytes: Result<Vec<u8>, Phrase>,
        signature: Result<Vec<u8>, Phrase>,
    ) -> Found {
        let statement = match &bytes {
            Ok(bytes) => Statement::parse(&path, bytes),
            Err(cause) => Err(Unreadable::Broken(cause.clone())),
        };
        Found {
            path,
            statement,
            is_old: false,
            bytes: bytes.unwrap_or_default(),
            signature,
            authenticity: OnceLock::new(),
        }
    }

    /// Returns what was signed, however the file has been saved since.
    fn signed_text(&self) -> String {
        text::canonical(&self.bytes).trim_end().to_owned()
    }

    /// Returns the folder and the gate that its path names.
    fn named_for(&self) -> Option<(String, Gate)> {
        let (folder, name) = self.path.rsplit_once('/')?;
        Some((folder.to_owned(), Gate::named(name.split_once('-')?.0)?))
    }
}

#[derive(Default)]
pub struct Receipts {
    all: Vec<Found>,
    /// The positions of those for one gate, by the folder of its run.
    by_approval: BTreeMap<(String, Gate), Vec<usize>>,
    /// The folders that could not be listed.
    pub problems: Vec<Phrase>,
}

impl Receipts {
    /// Reads the receipts in the folders of these runs.
    pub fn of_runs<'a>(root: &Path, run_ids: impl IntoIterator<Item = &'a RunId>) -> Receipts {
        let mut receipts = Receipts::default();
        for run_id in run_ids {
            receipts.read_folder(root, &folder_of(run_id));
        }
        receipts
    }

    /// Reads every receipt of the project, in whichever folder it lies.
    pub fn of_project(root: &Path) -> Receipts {
        let mut receipts = Receipts::default();
        receipts.read_folder(root, RECEIPTS);
        receipts
    }

    /// Takes in the files of a merge base's receipts. One that the project has too is old, under whatever
    /// name, and one that the project has lost still counts.
    pub fn add_old(&mut self, mut files: BTreeMap<ProjectPath, Vec<u8>>) {
        let mut paths: Vec<ProjectPath> = files.keys().cloned().collect();
        paths.retain(|path| is_statement(path));
        let mut present: HashMap<String, Vec<usize>> = HashMap::new();
        for (position, found) in self.all.iter().enumerate() {
            let positions = present.entry(found.signed_text()).or_default();
            positions.push(position);
        }
        for path in paths {
            let mut take = |path: &str| files.remove(path).ok_or(ReadError::Missing.phrase(path));
            let (bytes, signature) = (take(&path), take(&format!("{path}.sig")));
            let old = Found {
                is_old: true,
                ..Found::new(path, bytes, signature)
            };
            let mut is_still_there = false;
            for &position in present.get(&old.signed_text()).into_iter().flatten() {
                let copy = &mut self.all[position];
                copy.is_old = true;
                is_still_there |= copy.signature == old.signature;
            }
            if !is_still_there {
                self.add(old);
            }
        }
    }

    pub fn all(&self) -> &[Found] {
        &self.all
    }

    /// Lists the receipts for one approval, those that claim to be the newest first.
    pub fn of(&self, run_id: &RunId, gate: Gate) -> Vec<&Found> {
        let positions = self.by_approval.get(&(folder_of(run_id), gate));
        let positions = positions.into_iter().flatten();
        let mut found: Vec<&Found> = positions.map(|&at| &self.all[at]).collect();
        found.sort_by_key(|found| std::cmp::Reverse(found.statement.as_ref().ok().map(|it| it.at)));
        found
    }

    fn add(&mut self, found: Found) {
        let statement = found.statement.as_ref().ok();
        let spoken_of = statement.map(|it| (folder_of(&it.run_id), it.gate));
        let named_for = found
            .named_for()
            .filter(|named| Some(named) != spoken_of.as_ref());
        for approval in spoken_of.into_iter().chain(named_for) {
            let positions = self.by_approval.entry(approval).or_default();
            positions.push(self.all.len());
        }
        self.all.push(found);
    }

    fn read_folder(&mut self, root: &Path, folder: &str) {
        let listed = fs::read_dir(root.join(folder)).and_then(Iterator::collect);
        let mut entries: Vec<fs::DirEntry> = match listed.map_err(ReadError::from) {
            Ok(entries) => entries,
            Err(ReadError::Missing) => return,
            Err(error) => return self.problems.push(error.phrase(folder)),
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        let read = |path: &str| match files::read_inside(root, path) {
            Ok((bytes, _)) => Ok(bytes),
            Err(error) => Err(error.phrase(path)),
        };
        for entry in entries {
            let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.read_folder(root, &path);
            } else if is_statement(&path) {
                let (bytes, signature) = (read(&path), read(&format!("{path}.sig")));
                self.add(Found::new(path.into(), bytes, signature));
            }
        }
    }
}

fn is_statement(path: &str) -> bool {
    path.ends_with(".json")
}
