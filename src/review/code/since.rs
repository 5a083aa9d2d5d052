//! What has changed in the code since the person approved it, or sent it back.

use super::{ChangedSince, FileChange, text_of};
use crate::{
    base::{Phrase, files::ReadError, text},
    code::{Changes, KnownDigests},
    model::{BoundCode, Decision, History, ProjectPath, Purpose},
    project::Run,
    review::{Decider, Since},
};
use std::sync::Arc;

impl Decider {
    pub(super) fn changed_since(
        &self,
        run: &Run,
        history: &History,
        now: &Changes,
        known: &KnownDigests,
    ) -> Vec<ChangedSince> {
        if self.purpose != Purpose::Decide
            && let Some(files) = self.changes_from_signed(run, now)
        {
            return vec![ChangedSince {
                since: Since::Signature,
                files: Ok(files),
            }];
        }
        let mut approvals = run
            .situation
            .approvals
            .keys()
            .rev()
            .filter_map(|&gate| history.approval(&run.situation, gate));
        let approval = approvals.find(|decision| decision.code.is_some());
        let mut changed = Vec::new();
        for decision in [approval, history.objection(&run.situation)]
            .into_iter()
            .flatten()
        {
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
                    files: self.changes_from(then, now, known),
                });
            }
        }
        changed
    }

    /// Only readings against the same base can be compared.
    fn changes_from(
        &self,
        then: &BoundCode,
        now: &Changes,
        known: &KnownDigests,
    ) -> Result<Vec<FileChange>, Phrase> {
        let repository = self.repository()?;
        let against_its_base;
        let now = if then.base == now.base.id {
            now
        } else {
            against_its_base = repository.changes_since(&then.base, known)?;
            &against_its_base
        };
        let mut changes = Vec::new();
        for path in repository.changed_since(then, now)? {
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
        match self.project.read_code_file(path) {
            Ok(bytes) => text::utf8(&bytes).map(|text| Arc::new(text.to_owned())),
            Err(ReadError::Missing) => Some(Arc::default()),
            Err(_) => None,
        }
    }
}
