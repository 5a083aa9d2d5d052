//! The code under review: reading it, telling what has changed since a decision, and binding it.

mod binding;
mod since;

use super::Decider;
use crate::{
    base::{Phrase, say},
    code::{Base, BaseHints, Changes, Commit, Repository, Unchanged},
    gate::{Gate, Outcome},
    model::{Decision, History},
    present::code::{CodeState, CodeView},
    project::OpenedRun,
};
use std::sync::Arc;

/// What the command line says about the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CodeWish {
    #[default]
    Usual,
    Against(String),
    Off,
}

#[derive(Clone)]
pub struct CodeRequest {
    pub run: Arc<OpenedRun>,
    pub history: Arc<History>,
    /// A review keeps the base that it has found, or a commit would take changes out of sight.
    pub base: Option<Base>,
    /// The person is looking at the page already.
    pub is_awaited: bool,
}

impl Decider {
    /// It starts no program.
    pub(super) fn repository(&self) -> Result<Repository, Phrase> {
        match self.code_wish {
            CodeWish::Off => Err(say!("code-switched-off")),
            _ => Repository::find(self.project.root()),
        }
    }

    /// A base that the person has named has to exist.
    pub fn check_code_wish(&self) -> Result<(), Phrase> {
        if let CodeWish::Against(name) = &self.code_wish {
            self.repository()?.named_base(name)?;
        }
        Ok(())
    }

    /// For a front end that reads it once.
    pub fn read_code(&self, run: &Arc<OpenedRun>, history: &Arc<History>) -> CodeState {
        let request = CodeRequest {
            run: Arc::clone(run),
            history: Arc::clone(history),
            base: None,
            is_awaited: false,
        };
        self.view_code(
            &request,
            self.scan_code(&request, &mut Unchanged::default()),
        )
    }

    pub fn scan_code(
        &self,
        request: &CodeRequest,
        unchanged: &mut Unchanged,
    ) -> Result<Changes, Phrase> {
        let repository = self.repository()?;
        repository.scan(self.base_for(&repository, request)?, unchanged)
    }

    /// Something to read while the scan goes on. A failure is left for that to tell.
    pub fn preview_code(&self, request: &CodeRequest) -> Option<Arc<CodeView>> {
        let repository = self.repository().ok()?;
        let changes = repository
            .first_changes(self.base_for(&repository, request).ok()?)
            .ok()?;
        let choices = self.store.code_choices(&request.run.id);
        Some(Arc::new(CodeView::new(
            changes,
            &request.run,
            Vec::new(),
            choices,
        )))
    }

    fn base_for(&self, repository: &Repository, request: &CodeRequest) -> Result<Base, Phrase> {
        match &request.base {
            Some(base) => Ok(base.clone()),
            None => self.choose_base(repository, &request.run, &request.history),
        }
    }

    fn choose_base(
        &self,
        repository: &Repository,
        run: &OpenedRun,
        history: &History,
    ) -> Result<Base, Phrase> {
        let plan_approval = history
            .approvals_of(&run.id)
            .rfind(|decision| decision.gate == Gate::Tp && decision.outcome == Outcome::Approve);
        repository.choose_base(&BaseHints {
            named: match &self.code_wish {
                CodeWish::Against(name) => Some(name),
                _ => None,
            },
            picked: self.store.code_choices(&run.id).base.as_ref(),
            at_plan_approval: plan_approval.and_then(|decision| decision.head.as_ref()),
            run_file: &run.file,
        })
    }

    pub fn view_code(&self, request: &CodeRequest, scanned: Result<Changes, Phrase>) -> CodeState {
        match scanned {
            Ok(changes) => {
                let since = self.changed_since(&request.run, &request.history, &changes);
                let choices = self.store.code_choices(&request.run.id);
                CodeState::Read(Arc::new(CodeView::new(
                    changes,
                    &request.run,
                    since,
                    choices,
                )))
            }
            Err(cause) if self.repository().is_err() => CodeState::Absent(cause),
            Err(cause) => CodeState::Unreadable(cause),
        }
    }

    pub fn recent_commits(&self) -> Result<Vec<Commit>, Phrase> {
        self.repository()?.recent_commits()
    }

    /// The commit from which the plan will be carried out. Without it, a later rule finds the base.
    pub(super) fn note_head(&self, decision: &mut Decision) {
        if decision.gate == Gate::Tp && decision.outcome == Outcome::Approve {
            decision.head = self
                .repository()
                .and_then(|repository| repository.head())
                .ok()
                .flatten();
        }
    }

    /// So that a later change to these files can be shown as a difference.
    pub(super) fn keep_code(&self, view: &CodeView) -> Result<(), Phrase> {
        let mut texts = Vec::new();
        for (file, _) in view.files() {
            if let (Some(mark), Some(text)) = (
                view.mark(&file.path),
                file.new.as_ref().and_then(|side| side.text()),
            ) {
                texts.push((mark, text.as_str()));
            }
        }
        self.store.keep_code_texts(&texts)
    }
}
