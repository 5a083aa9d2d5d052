//! What has changed in the code since the person approved it, or sent it back.

use super::{ChangedSince, FileChange, text_of};
use crate::{
    base::{Phrase, files::ReadError, text},
    code::{Changes, KnownDigests, Repository},
    model::{BoundCode, History, ProjectPath, Purpose},
    project::Run,
    review::{Decider, Observer, Since},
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
        let gates = run.situation.approvals.keys().rev();
        let mut approvals = gates.filter_map(|&gate| history.approval(&run.situation, gate));
        let approval = approvals.find(|decision| decision.code.is_some());
        let mut changed = Vec::new();
        let objection = history.objection(&run.situation);
        for decision in approval.into_iter().chain(objection) {
            if let Some(then) = &decision.code {
                let since = if decision.sends_back() {
                    Since::Decision
                } else {
                    Since::Approval(decision.gate)
                };
                let files = self.changes_from(then, now, known);
                changed.push(ChangedSince { since, files });
            }
        }
        changed
    }

    /// Lists the files that have changed since `then`. Only readings against the same base can be compared.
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
            let path = path.clone();
            changes.push(FileChange { path, old, new });
        }
        Ok(changes)
    }

    /// Reads the text of a file that differs from the base no longer, and so is not among the changes.
    fn text_as_in_base(&self, path: &ProjectPath) -> Option<Arc<String>> {
        match self.project.read_code_file(path) {
            Ok(bytes) => text::utf8(&bytes).map(|text| Arc::new(text.to_owned())),
            Err(ReadError::Missing) => Some(Arc::default()),
            Err(_) => None,
        }
    }
}

impl Observer<'_> {
    /// Says whether the code differs from that of an earlier decision.
    pub fn has_other_code_than(&self, then: &BoundCode) -> Result<bool, Phrase> {
        let repository = Repository::discover(self.project.root())?;
        let now = repository.changes_since(&then.base, &self.store.known_digests())?;
        Ok(!repository.changed_since(then, &now)?.is_empty())
    }
}
