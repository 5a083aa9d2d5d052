//! What has changed in the code since the person approved it, or sent it back.

use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        text,
    },
    code::{Base, Changes, Reason},
    model::{BoundCode, Decision, History, ProjectPath},
    present::{
        card::Since,
        code::{ChangedSince, FileChange, text_of},
    },
    project::Run,
    review::Decider,
};
use std::sync::Arc;

impl Decider {
    pub(super) fn changed_since(
        &self,
        run: &Run,
        history: &History,
        now: &Changes,
    ) -> Vec<ChangedSince> {
        let mut approvals = run
            .approvals
            .keys()
            .rev()
            .filter_map(|&gate| history.approval(run, gate));
        let approval = approvals.find(|decision| decision.code.is_some());
        let mut changed = Vec::new();
        for decision in [approval, history.objection(run)].into_iter().flatten() {
            if let Decision {
                code: Some(then),
                gate,
                ..
            } = decision
            {
                let since = if decision.sends_back() {
                    Since::Decision
                } else {
                    Since::Approval(*gate)
                };
                changed.push(ChangedSince {
                    since,
                    files: self.changes_from(then, now),
                });
            }
        }
        changed
    }

    /// Only readings against the same base can be compared.
    fn changes_from(&self, then: &BoundCode, now: &Changes) -> Result<Vec<FileChange>, Phrase> {
        let against_its_base;
        let now = if then.base == now.base.id {
            now
        } else {
            against_its_base = self.repository()?.scan_afresh(Base {
                id: then.base.clone(),
                reason: Reason::Recorded,
            })?;
            &against_its_base
        };
        let mut changes = Vec::new();
        for path in then.differing(&now.bound) {
            let sides = now.sides_at(path);
            let old = match then.files.get(path) {
                Some(mark) if mark.is_deletion() => Some(Arc::default()),
                Some(mark) => self.store.code_text(mark).map(Arc::new),
                None => sides.and_then(|(in_base, _)| text_of(in_base)),
            };
            let new = match sides {
                Some((_, new)) => text_of(new),
                None => self.text_as_in_base(path),
            };
            changes.push(FileChange {
                path: path.clone(),
                old,
                new,
            });
        }
        Ok(changes)
    }

    /// Of a file that differs from the base no longer, and so is not among the changes.
    fn text_as_in_base(&self, path: &ProjectPath) -> Option<Arc<String>> {
        match files::read_inside(self.project.root(), path) {
            Ok((bytes, _)) => {
                text::utf8(&bytes).map(|_| Arc::new(text::canonical(&bytes).into_owned()))
            }
            Err(ReadError::Missing) => Some(Arc::default()),
            Err(_) => None,
        }
    }
}
