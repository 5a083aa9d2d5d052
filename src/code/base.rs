//! Choosing the commit that the working tree is compared with.

use super::git::{Position, Repository};
use crate::{
    base::{Phrase, say, text},
    model::{ObjectId, ProjectPath},
};

/// How many commits the person can pick from.
const RECENT: &str = "--max-count=50";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Base {
    /// A commit, or the empty tree.
    pub id: ObjectId,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Named(String),
    Picked,
    /// With this default branch.
    MergeBase(String),
    PlanApproved,
    BeforeRun,
    /// The run's file is uncommitted.
    Head,
    /// There is no commit, or none before the run's.
    Empty,
    /// That of an earlier decision.
    Recorded,
}

/// What there is to choose by, the weightiest first.
pub struct BaseHints<'a> {
    pub named: Option<&'a str>,
    pub picked: Option<&'a ObjectId>,
    pub at_plan_approval: Option<&'a ObjectId>,
    pub run_file: &'a ProjectPath,
}

pub struct Commit {
    pub id: ObjectId,
    pub subject: String,
}

impl Repository {
    pub fn choose_base(&self, hints: &BaseHints) -> Result<Base, Phrase> {
        if let Some(name) = hints.named {
            return self.named_base(name);
        }
        // A commit that was picked may have been pruned since.
        if let Some(picked) = hints.picked
            && let Some(id) = self.commit(picked)?
        {
            return Ok(Base {
                id,
                reason: Reason::Picked,
            });
        }
        let (position, default_branch) =
            super::scan::both(|| self.position(), || self.default_branch());
        let position = position?;
        let Some(head) = &position.head else {
            return Ok(Base {
                id: position.empty_tree,
                reason: Reason::Empty,
            });
        };
        if let Some(branch) = default_branch?
            && let Some(base) = self.fork_point(&position, head, branch)?
        {
            return Ok(base);
        }
        if let Some(id) = hints.at_plan_approval.and_then(|id| ObjectId::parse(id))
            && self.object(&["merge-base", &id, head])?.as_ref() == Some(&id)
        {
            return Ok(Base {
                id,
                reason: Reason::PlanApproved,
            });
        }
        self.before_run(&position, head, hints.run_file)
    }

    pub fn named_base(&self, name: &str) -> Result<Base, Phrase> {
        let id = self
            .commit(name)?
            .ok_or(say!("code-unknown-base", name = name))?;
        Ok(Base {
            id,
            reason: Reason::Named(name.to_owned()),
        })
    }

    fn commit(&self, name: &str) -> Result<Option<ObjectId>, Phrase> {
        self.object(&[
            "rev-parse",
            "--quiet",
            "--verify",
            "--end-of-options",
            &format!("{name}^{{commit}}"),
        ])
    }

    /// The remote's `HEAD`, else `main`, else `master`.
    fn default_branch(&self) -> Result<Option<Branch>, Phrase> {
        let question = [
            "for-each-ref",
            "--format=%(refname) %(symref)",
            "refs/remotes/*/HEAD",
            "refs/heads/main",
            "refs/heads/master",
            "refs/remotes/origin/main",
            "refs/remotes/origin/master",
        ];
        let answer = self.output(&question, b"")?;
        let answer = text::canonical(&answer);
        let mut found = Vec::from_iter(answer.lines().filter_map(|line| line.split_once(' ')));
        found
            .sort_by_key(|(name, target)| (target.is_empty(), *name != "refs/remotes/origin/HEAD"));
        Ok(found.first().map(|(name, target)| {
            Branch(if target.is_empty() { name } else { target }.to_string())
        }))
    }

    fn fork_point(
        &self,
        position: &Position,
        head: &ObjectId,
        default: Branch,
    ) -> Result<Option<Base>, Phrase> {
        if position.branch.as_deref() == Some(default.local_name()) {
            return Ok(None);
        }
        let found = self.object(&["merge-base", "--end-of-options", &default.0, head])?;
        // A detached head on the default branch's own history is no other branch.
        let found = found.filter(|id| position.branch.is_some() || id != head);
        Ok(found.map(|id| Base {
            id,
            reason: Reason::MergeBase(default.short_name().to_owned()),
        }))
    }

    fn before_run(
        &self,
        position: &Position,
        head: &ObjectId,
        run_file: &str,
    ) -> Result<Base, Phrase> {
        let Some(first) = self.object(&["rev-list", head, "--", run_file])? else {
            return Ok(Base {
                id: head.clone(),
                reason: Reason::Head,
            });
        };
        match self.commit(&format!("{first}^"))? {
            Some(id) => Ok(Base {
                id,
                reason: Reason::BeforeRun,
            }),
            None if position.is_shallow => Err(say!("code-shallow")),
            None => Ok(Base {
                id: position.empty_tree.clone(),
                reason: Reason::Empty,
            }),
        }
    }

    /// The newest first.
    pub fn recent_commits(&self) -> Result<Vec<Commit>, Phrase> {
        let answer = self.output(
            &[
                "rev-list",
                RECENT,
                "--ignore-missing",
                "--format=%H %s",
                "HEAD",
                "--",
            ],
            b"",
        )?;
        let mut commits = Vec::new();
        for line in text::canonical(&answer).lines() {
            if let Some((id, subject)) = line.split_once(' ')
                && let Some(id) = ObjectId::parse(id)
            {
                commits.push(Commit {
                    id,
                    subject: subject.to_owned(),
                });
            }
        }
        Ok(commits)
    }
}

/// By its full name.
struct Branch(String);

impl Branch {
    /// `main` or `origin/main`.
    fn short_name(&self) -> &str {
        self.0.splitn(3, '/').last().unwrap_or_default()
    }

    fn local_name(&self) -> &str {
        let parts = if self.0.starts_with("refs/remotes/") {
            4
        } else {
            3
        };
        self.0.splitn(parts, '/').last().unwrap_or_default()
    }
}
