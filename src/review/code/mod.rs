//! The code under review: reading it, telling what has changed since a decision, and binding it.

mod binding;
mod copies;
mod diff;
mod generated;
mod line_ends;
mod mentions;
mod plan;
mod signed;
mod since;
mod start;
mod view;
mod viewed;

use super::Decider;
use crate::{
    base::{Phrase, say},
    code::{Changes, Commit, CommitChanges, GitError, KnownDigests, Repository},
    gate::{Gate, Outcome},
    model::{Decision, History, ObjectId, Situation},
    project::OpenedRun,
};
pub use diff::{CodeDiff, CodeScope, Details, Item, LineCounts};
pub use generated::Generated;
pub use line_ends::Comparable;
pub use plan::PlanTask;
use std::sync::Arc;
pub use view::{ChangedSince, CodeState, CodeView, FileChange, names, text_of};

/// What the command line says about the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CodeWish {
    #[default]
    Usual,
    Against(String),
    Off,
}

/// What the person has picked as the base.
#[derive(Clone, Debug, Default)]
pub enum BasePick {
    /// Nothing in this review, so the stored choice holds.
    #[default]
    Stored,
    Automatic,
    Commit(ObjectId),
}

#[derive(Clone)]
pub struct CodeRequest {
    pub run: Arc<OpenedRun>,
    pub history: Arc<History>,
    pub pick: BasePick,
}

impl Decider {
    /// Finds the repository, unless the person has done without the code. This starts no program.
    pub(super) fn repository(&self) -> Result<Repository, Phrase> {
        match self.code_wish {
            CodeWish::Off => Err(say!("code-switched-off")),
            _ => Ok(Repository::discover(self.project.root())?),
        }
    }

    /// Returns what is known of the code before it is read. This starts no program.
    pub(super) fn code_before_reading(&self, history: &History) -> CodeState {
        if self.code_wish == CodeWish::Off {
            return CodeState::Absent(say!("code-switched-off"));
        }
        let was_bound = |decision: &Decision| decision.code.is_some() || decision.head.is_some();
        match Repository::discover(self.project.root()) {
            Ok(_) => CodeState::Unread,
            Err(error @ GitError::NotInstalled) => CodeState::Unreadable(error.into()),
            Err(_) if self.store.was_in_git() || history.decisions.iter().any(was_bound) => {
                CodeState::Unreadable(say!("code-repository-gone"))
            }
            Err(error @ GitError::NoRepository) => CodeState::Absent(error.into()),
        }
    }

    /// A base that the person has named has to exist.
    pub fn check_code_wish(&self) -> Result<(), Phrase> {
        if let CodeWish::Against(name) = &self.code_wish {
            self.repository()?.named_base(name)?;
        }
        Ok(())
    }

    /// Reads the code once, for a front end that does not follow it. This writes nothing.
    pub fn read_code(&self, run: &Arc<OpenedRun>, history: &Arc<History>) -> CodeState {
        let request = CodeRequest {
            run: Arc::clone(run),
            history: Arc::clone(history),
            pick: BasePick::Stored,
        };
        let known = self.store.known_digests();
        self.view_code(&request, self.scan_code(&request, &known), &known)
    }

    pub fn scan_code(
        &self,
        request: &CodeRequest,
        known: &KnownDigests,
    ) -> Result<Changes, Phrase> {
        self.scan_code_in(&self.repository()?, request, known)
    }

    pub(super) fn scan_code_in(
        &self,
        repository: &Repository,
        request: &CodeRequest,
        known: &KnownDigests,
    ) -> Result<Changes, Phrase> {
        let CodeRequest { run, history, pick } = request;
        let stored = self.store.code_choices(run.id());
        let mut hints = start::hints(run.situation(), &stored, history);
        match (&self.code_wish, pick) {
            (_, BasePick::Commit(id)) => hints.picked = Some(id),
            (CodeWish::Against(name), _) => hints.named = Some(name),
            (_, BasePick::Stored) => hints.picked = stored.base.as_ref(),
            (_, BasePick::Automatic) => {}
        }
        repository.changes(&hints, known)
    }

    pub fn view_code(
        &self,
        request: &CodeRequest,
        scanned: Result<Changes, Phrase>,
        known: &KnownDigests,
    ) -> CodeState {
        match scanned {
            Ok(changes) => {
                let since =
                    self.changed_since(&request.run.listed, &request.history, &changes, known);
                let choices = self.store.code_choices(request.run.id());
                let view = CodeView::new(changes, &request.run, since, choices);
                CodeState::Read(Arc::new(view))
            }
            Err(cause) => match self.code_before_reading(&request.history) {
                CodeState::Unread => CodeState::Unreadable(cause),
                without_repository => without_repository,
            },
        }
    }

    pub fn recent_commits(&self) -> Result<Vec<Commit>, Phrase> {
        self.repository()?.recent_commits()
    }

    pub fn commits_since(&self, base: &ObjectId) -> Result<Vec<Commit>, Phrase> {
        self.repository()?.commits_since(base)
    }

    /// Compares one commit with its first parent.
    pub fn commit_diff(
        &self,
        name: &str,
        run: &OpenedRun,
        view: &CodeView,
    ) -> Result<CodeDiff, Phrase> {
        let CommitChanges { id, message, files } = self.repository()?.commit_changes(name)?;
        let scope = CodeScope::Commit { id, message };
        Ok(CodeDiff::new(
            scope,
            files,
            &view.changes,
            &mentions::Mentions::of(run),
        ))
    }

    /// Puts the commit from which the plan will be carried out on record with its approval.
    pub(super) fn note_head(&self, run: &Situation, decision: &mut Decision) {
        if decision.gate == Gate::Tp && decision.outcome == Outcome::Approve {
            // If either fails, an earlier commit serves as the start, which only shows more.
            let _ = self.observer().note_start(run);
            let head = self.repository().and_then(|repository| repository.head());
            decision.head = head.ok().flatten();
        }
    }
}
