//! Choosing the commit that the snapshot is compared with. It may show too much, and never too little.

use super::{
    Mode,
    compare::differing,
    git::Repository,
    listing::Tree,
    position::{Position, is_empty_tree},
    records::Role,
};
use crate::{
    base::{Phrase, say},
    model::{ObjectId, ProjectPath},
};
use jiff::Timestamp;
use std::collections::BTreeSet;

const DEFAULT_NAMES: [&str; 4] = ["main", "master", "trunk", "develop"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Base {
    /// A commit, or the empty tree.
    pub id: ObjectId,
    pub reason: Reason,
}

impl Base {
    pub(super) fn new(id: ObjectId, reason: Reason) -> Base {
        Base { id, reason }
    }

    /// Returns the base if it is a commit of a default branch that the work has branched from.
    pub(super) fn fork(&self) -> Option<ObjectId> {
        let is_fork = matches!(self.reason, Reason::MergeBase(_) | Reason::BeforeOwnWork(_));
        is_fork.then(|| self.id.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Named(String),
    Picked,
    /// The merge base with this default branch.
    MergeBase(String),
    /// The last commit of this default branch before those that were made here.
    BeforeOwnWork(String),
    /// The commit that was checked out before TP was approved.
    PlanApproved,
    BeforeRun,
    /// HEAD, as nothing has been committed since the run began.
    Head,
    /// There is no commit, or none before the run.
    Empty,
    /// The base of an earlier decision.
    Recorded,
}

/// What there is to choose a base by.
pub struct BaseHints<'a> {
    pub named: Option<&'a str>,
    pub picked: Option<&'a ObjectId>,
    /// HEAD as it was last seen before TP was approved.
    pub start: Option<&'a ObjectId>,
    pub run_file: &'a ProjectPath,
    pub began: Timestamp,
}

pub struct Commit {
    pub id: ObjectId,
    pub subject: String,
}

/// The default branches that the repository has, local and remote.
#[derive(Default)]
pub(super) struct DefaultBranches {
    /// Each tip with its short name, such as `origin/main`. A remote's `HEAD` comes first.
    tips: Vec<(ObjectId, String)>,
    /// The names that a remote's `HEAD` has, without the remote.
    remote_heads: BTreeSet<String>,
}

/// Where HEAD has left the default branches.
#[derive(Default)]
pub(super) struct Forks {
    defaults: DefaultBranches,
    /// Each merge base once, with the first branch that has it.
    points: Vec<(ObjectId, String)>,
}

impl DefaultBranches {
    pub fn has_name(&self, branch: &str) -> bool {
        DEFAULT_NAMES.contains(&branch) || self.remote_heads.contains(branch)
    }
}

impl Repository {
    /// Returns the base that the person has named or picked, if there is one.
    pub(super) fn chosen_base(&self, hints: &BaseHints) -> Result<Option<Base>, Phrase> {
        if let Some(name) = hints.named {
            return self.named_base(name).map(Some);
        }
        // A commit that was picked may have been pruned or rebased since.
        let Some(picked) = hints.picked else {
            return Ok(None);
        };
        let (Some(picked), Some(head)) = (self.commit(picked)?, self.head()?) else {
            return Ok(None);
        };
        let id = self.merge_base(&picked, &head)?;
        Ok(id.map(|id| Base::new(id, Reason::Picked)))
    }

    /// Returns the merge base of HEAD and the commit `name`.
    pub fn named_base(&self, name: &str) -> Result<Base, Phrase> {
        let named = self.named_commit(name)?;
        let id = self.merge_base(&named, "HEAD")?;
        let id = id.ok_or(say!("code-no-merge-base", name = name))?;
        Ok(Base::new(id, Reason::Named(name.to_owned())))
    }

    pub(super) fn named_commit(&self, name: &str) -> Result<ObjectId, Phrase> {
        self.commit(name)?
            .ok_or(say!("code-unknown-base", name = name))
    }

    /// Returns the start on a default branch. On any other it returns the newest merge base with a
    /// default branch that has none of this checkout's commits behind it.
    pub(super) fn automatic_base(
        &self,
        position: &Position,
        forks: &Forks,
        hints: &BaseHints,
    ) -> Result<Base, Phrase> {
        let Some(head) = &position.head else {
            return Ok(position.empty_base());
        };
        let start = self.start(position, head, hints)?;
        let is_on_default = match &position.branch {
            Some(branch) => forks.defaults.has_name(branch),
            // A detached head on a default branch's own history is no other branch.
            None => forks.points.iter().any(|(id, _)| id == head),
        };
        let newest = if is_on_default {
            None
        } else {
            self.newest_of(forks)?
        };
        let Some((fork, branch)) = newest else {
            return start.ok_or(say!("code-shallow"));
        };
        let start_commit = start
            .as_ref()
            .map(|start| &start.id)
            .filter(|id| **id != position.empty_tree);
        let mut clean = Some(fork.clone());
        if start_commit != Some(fork) {
            clean =
                self.before_own_commits(fork, head, start_commit, hints.began, &forks.defaults)?;
        }
        choose_base(fork, branch, clean, start, position.empty_base()).ok_or(say!("code-shallow"))
    }

    /// Counts the changed files of which `chosen` leaves out what the automatic base would show.
    pub(super) fn count_left_out(
        &self,
        chosen: &ObjectId,
        automatic: &ObjectId,
    ) -> Result<usize, Phrase> {
        let mut common = None;
        if !is_empty_tree(automatic) {
            common = self.merge_base(chosen, automatic)?;
        }
        let common = match common {
            Some(id) if id == *chosen => return Ok(0),
            Some(id) => self.tree(&id)?,
            None => Tree::new(),
        };
        let chosen_tree = self.tree(chosen)?;
        let mut behind = differing(common.iter(), chosen_tree.iter());
        behind.retain(|name| self.role_of(name, Mode::File) == Role::Code);
        Ok(behind.len())
    }

    pub(super) fn commit(&self, name: &str) -> Result<Option<ObjectId>, Phrase> {
        // Before Git 2.30, nothing could keep `rev-parse` from taking it for an option.
        if name.starts_with('-') {
            return Ok(None);
        }
        let commit = format!("{name}^{{commit}}");
        self.object(&["rev-parse", "--quiet", "--verify", &commit])
    }

    pub(super) fn merge_base(
        &self,
        one: &ObjectId,
        other: &str,
    ) -> Result<Option<ObjectId>, Phrase> {
        if one == other {
            return Ok(Some(one.clone()));
        }
        self.object(&["merge-base", one, other])
    }

    fn default_branches(&self) -> Result<DefaultBranches, Phrase> {
        let format = "--format=%(objectname) %(refname) %(symref)";
        let mut command = self.command(&["for-each-ref", format, "refs/remotes/*/HEAD"]);
        for name in DEFAULT_NAMES {
            command.arg(format!("refs/heads/{name}"));
            command.arg(format!("refs/remotes/*/{name}"));
        }
        let answer = super::git::output(command, b"")?;
        let mut defaults = DefaultBranches::default();
        for line in String::from_utf8_lossy(&answer).lines() {
            let words: Vec<&str> = line.split(' ').collect();
            let [id, name, target] = words[..] else {
                continue;
            };
            let short = |name: &str| name.splitn(3, '/').last().unwrap_or_default().to_owned();
            if let Some((_, branch)) = short(target).split_once('/') {
                defaults.remote_heads.insert(branch.to_owned());
                defaults.tips.insert(0, (id.into(), short(target)));
            } else if name.starts_with("refs/remotes/") || DEFAULT_NAMES.contains(&&*short(name)) {
                // The pattern for `develop` also finds `develop/search`, which is no default branch.
                defaults.tips.push((id.into(), short(name)));
            }
        }
        Ok(defaults)
    }

    pub(super) fn forks(&self, position: &Position) -> Result<Forks, Phrase> {
        let Some(head) = &position.head else {
            return Ok(Forks::default());
        };
        let defaults = self.default_branches()?;
        let (mut points, mut asked) = (Vec::new(), BTreeSet::new());
        for (tip, branch) in defaults.tips.iter().filter(|(tip, _)| asked.insert(tip)) {
            if let Some(fork) = self.merge_base(tip, head)?
                && points.iter().all(|(known, _)| *known != fork)
            {
                points.push((fork, branch.clone()));
            }
        }
        Ok(Forks { defaults, points })
    }

    fn newest_of<'a>(&self, forks: &'a Forks) -> Result<Option<&'a (ObjectId, String)>, Phrase> {
        let mut newest = forks.points.first();
        for point in forks.points.iter().skip(1) {
            if let Some((known, _)) = newest
                && self.is_ancestor(known, &point.0)?
            {
                newest = Some(point);
            }
        }
        Ok(newest)
    }

    /// Lists the merge bases with default branches that lie between `base` and HEAD.
    pub(super) fn forks_after(
        &self,
        base: &ObjectId,
        forks: &Forks,
        position: &Position,
    ) -> Result<Vec<ObjectId>, Phrase> {
        let mut later = Vec::new();
        for (fork, _) in &forks.points {
            if *base == position.empty_tree || !self.is_ancestor(fork, base)? {
                later.push(fork.clone());
            }
        }
        Ok(later)
    }

    /// Whether `commit` is an ancestor of `of`. A commit counts as its own ancestor.
    pub(super) fn is_ancestor(&self, commit: &ObjectId, of: &ObjectId) -> Result<bool, Phrase> {
        Ok(self.merge_base(commit, of)?.as_ref() == Some(commit))
    }
}

/// Chooses the base of a branch that left the default branch `branch` at `fork`.
///
/// `clean` is the newest commit at or behind the fork that holds no work of this checkout, and `start` is the
/// run's start. Returns `None` if there is neither, which means that the clone is too shallow.
fn choose_base(
    fork: &ObjectId,
    branch: &str,
    clean: Option<ObjectId>,
    start: Option<Base>,
    empty: Base,
) -> Option<Base> {
    match (clean, start) {
        (Some(id), _) if id == *fork => Some(Base::new(id, Reason::MergeBase(branch.to_owned()))),
        (Some(id), Some(start)) if id == start.id => Some(start),
        (Some(id), _) => Some(Base::new(id, Reason::BeforeOwnWork(branch.to_owned()))),
        (None, Some(_)) => Some(empty),
        (None, None) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_base_is_the_newest_commit_without_own_work() {
        let base = |id: &str, reason| Some(Base::new(id.into(), reason));
        let at_fork = base("fork", Reason::MergeBase("main".into()));
        let before_own = base("older", Reason::BeforeOwnWork("main".into()));
        let empty = Base::new("empty".into(), Reason::Empty);
        for (clean, start, expected) in [
            (Some("fork"), Some("start"), at_fork.clone()),
            (Some("fork"), Some("fork"), at_fork.clone()),
            (Some("fork"), None, at_fork),
            (
                Some("start"),
                Some("start"),
                base("start", Reason::BeforeRun),
            ),
            (Some("older"), Some("start"), before_own.clone()),
            (Some("older"), None, before_own),
            (None, Some("start"), Some(empty.clone())),
            (None, None, None),
        ] {
            let case = format!("clean {clean:?}, start {start:?}");
            let clean = clean.map(ObjectId::from);
            let start = start.and_then(|id| base(id, Reason::BeforeRun));
            let chosen = choose_base(&"fork".into(), "main", clean, start, empty.clone());
            assert_eq!(chosen, expected, "{case}");
        }
    }
}
