//! The commits between the base and HEAD, and what one commit changes.

use super::{
    ChangedFile, Commit, Repository,
    compare::differing,
    git, limits,
    listing::{Entry, Tree},
    objects::Objects,
    position::is_empty_tree,
    records::Role,
    renames,
};
use crate::{
    base::Phrase,
    model::{FileMark, ObjectId},
};

/// How many commits the person can pick a base from, and how many they can pick to look at.
const RECENT: &str = "--max-count=50";
const SINCE_THE_BASE: &str = "--max-count=500";

/// A commit against its first parent.
pub struct CommitChanges {
    pub id: ObjectId,
    pub message: String,
    pub files: Vec<ChangedFile>,
}

impl Repository {
    /// Lists the commits that the person can pick a base from, the newest first.
    pub fn recent_commits(&self) -> Result<Vec<Commit>, Phrase> {
        self.list_commits(&[RECENT])
    }

    /// Lists the commits that HEAD has and `base` has not, the oldest first.
    pub fn commits_since(&self, base: &ObjectId) -> Result<Vec<Commit>, Phrase> {
        let not_base = format!("^{base}");
        let mut limits = vec![SINCE_THE_BASE, "--reverse"];
        limits.extend((!is_empty_tree(base)).then_some(&*not_base));
        self.list_commits(&limits)
    }

    fn list_commits(&self, limits: &[&str]) -> Result<Vec<Commit>, Phrase> {
        let question = ["rev-list", "--ignore-missing", "--format=%H %s"];
        let listing = self.text(&[&question, limits, &["HEAD", "--"]].concat())?;
        let mut commits = Vec::new();
        for line in listing.lines() {
            if let Some((id, subject)) = line.split_once(' ')
                && let Some(id) = ObjectId::parse(id)
            {
                let subject = subject.to_owned();
                commits.push(Commit { id, subject });
            }
        }
        Ok(commits)
    }

    pub fn commit_changes(&self, name: &str) -> Result<CommitChanges, Phrase> {
        let id = self.named_commit(name)?;
        let object = self.text(&["cat-file", "commit", &id])?;
        let (header, message) = object.split_once("\n\n").unwrap_or((&object, ""));
        let parent = header
            .lines()
            .find_map(|line| ObjectId::parse(line.strip_prefix("parent ")?));
        let (before, after) = git::both(
            || parent.map_or(Ok(Tree::new()), |parent| self.tree(&parent)),
            || self.tree(&id),
        );
        let mut files = self.between(&before?, &after?)?;
        renames::arrange(&mut files);
        let message = message.trim_end().to_owned();
        Ok(CommitChanges { id, message, files })
    }

    fn between(&self, before: &Tree, after: &Tree) -> Result<Vec<ChangedFile>, Phrase> {
        let mut names = differing(before.iter(), after.iter());
        names.retain(|&name| {
            let mut entries = before.get(name).into_iter().chain(after.get(name));
            entries.any(|entry| self.role_of(name, entry.mode) == Role::Code)
        });
        limits::check_changed(names.len())?;
        let mut objects = Objects::default();
        for &name in &names {
            if let Some(entry) = before.get(name) {
                objects.want(entry);
            }
            if let Some(entry) = after.get(name) {
                objects.want_marked(entry);
            }
        }
        let objects = objects.fetch(|arguments| self.command(arguments))?;
        let side = |entry: Option<&Entry>| self.stored_side(entry, &objects);
        let mut files = Vec::new();
        for name in names {
            let mark = after
                .get(name)
                .map(|entry| objects.mark(entry))
                .transpose()?;
            files.push(ChangedFile {
                path: self.shown(name),
                renamed_from: None,
                old: side(before.get(name))?,
                new: side(after.get(name))?,
                mark: mark.unwrap_or_else(FileMark::deletion),
            });
        }
        Ok(files)
    }
}
