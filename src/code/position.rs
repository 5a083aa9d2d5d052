//! Where a checkout stands: its commit, its branch, and what Git is in the middle of.

use super::{
    Base, Reason,
    git::{self, Repository},
};
use crate::{
    base::{Phrase, say, text},
    model::ObjectId,
};

const EMPTY_TREE: &str = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const EMPTY_TREE_SHA256: &str = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";

pub(super) fn is_empty_tree(id: &ObjectId) -> bool {
    *id == EMPTY_TREE || *id == EMPTY_TREE_SHA256
}

pub(super) struct Position {
    pub is_shallow: bool,
    pub empty_tree: ObjectId,
    /// The commit that is checked out, or `None` before the first commit.
    pub head: Option<ObjectId>,
    /// The branch, or `None` for a detached head, and before the first commit.
    pub branch: Option<String>,
}

impl Position {
    pub fn empty_base(&self) -> Base {
        Base::new(self.empty_tree.clone(), Reason::Empty)
    }
}

impl Repository {
    pub(super) fn position(&self) -> Result<Position, Phrase> {
        let question = [
            "rev-parse",
            "--is-shallow-repository",
            "--show-object-format",
            "HEAD",
            "--symbolic-full-name",
            "HEAD",
            "--",
        ];
        let finished = git::run(self.command(&question), b"")?;
        let answer = text::canonical(&finished.output);
        let lines: Vec<&str> = answer.lines().collect();
        let [shallow, format, rest @ ..] = &lines[..] else {
            return Err(git::failed(&finished.errors));
        };
        // Before the first commit, Git fails after two lines. So it does for a broken branch, which
        // this second question tells apart.
        if finished.code != Some(0) {
            self.output(&["symbolic-ref", "HEAD"], b"")?;
        }
        let empty_tree = match *format {
            "sha256" => EMPTY_TREE_SHA256,
            _ => EMPTY_TREE,
        };
        let branch = rest
            .get(1)
            .and_then(|name| name.strip_prefix("refs/heads/"));
        Ok(Position {
            is_shallow: *shallow == "true",
            empty_tree: empty_tree.into(),
            head: rest.first().and_then(|line| ObjectId::parse(line)),
            branch: branch.map(str::to_owned),
        })
    }

    /// Returns the commit that is checked out, if there is one.
    pub fn head(&self) -> Result<Option<ObjectId>, Phrase> {
        Ok(self.position()?.head)
    }

    /// Says so if a merge, a rebase or the like has stopped half-way.
    pub(super) fn under_way(&self) -> Option<Phrase> {
        let markers = [
            ("rebase-merge", "rebase"),
            ("rebase-apply", "rebase"),
            ("MERGE_HEAD", "merge"),
            ("CHERRY_PICK_HEAD", "cherry-pick"),
            ("REVERT_HEAD", "revert"),
        ];
        let (_, command) = markers
            .into_iter()
            .find(|(marker, _)| self.folders.own.join(marker).exists())?;
        Some(say!("code-under-way", command = command))
    }
}
