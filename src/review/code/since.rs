//! What has changed in the code since the person approved it, or sent it back.

use super::{ChangedSince, FileChange, view::Reviewed};
use crate::{
    base::Phrase,
    code::{self, Changes, KnownDigests, Repository},
    model::{BoundCode, FileMark, History, Purpose, Situation},
    project::Run,
    review::{Decider, Observer, Since},
};

impl Decider {
    /// Returns what has changed since each decision that bears on the run, and the files for the last of them.
    pub(super) fn changed_since<'a>(
        &self,
        run: &Run,
        history: &'a History,
        now: &Changes,
        known: &KnownDigests,
    ) -> (Vec<ChangedSince>, Option<Reviewed<'a>>) {
        if self.purpose != Purpose::Decide
            && let Some(files) = self.changes_from_signed(run, now)
        {
            let since = ChangedSince {
                since: Since::Signature,
                files: Ok(files),
                rebase: None,
            };
            return (vec![since], None);
        }
        let gates = run.situation.approvals.keys().rev();
        let mut approvals = gates.filter_map(|&gate| history.approval(&run.situation, gate));
        let approval = approvals.find(|decision| decision.code.is_some());
        let (mut changed, mut reviewed) = (Vec::new(), None);
        let objection = history.objection(&run.situation);
        for decision in approval.into_iter().chain(objection) {
            if let Some(then) = &decision.code {
                let since = if decision.sends_back() {
                    Since::Decision
                } else {
                    Since::Approval(decision.gate)
                };
                let kept = |mark: &FileMark| self.store.code_text(mark);
                let found = self
                    .repository()
                    .and_then(|it| it.interdiff(then, now, known, &kept));
                let found = found.map(|mut interdiff| {
                    // A rename that is not paired shows as a deletion and an addition, which is only more.
                    code::arrange(&mut interdiff.files);
                    interdiff
                });
                reviewed = found.as_ref().ok().map(|it| (then, it.files.clone()));
                changed.push(ChangedSince {
                    since,
                    rebase: found.as_ref().ok().and_then(|it| it.rebase.clone()),
                    files: found.map(|it| {
                        it.files
                            .iter()
                            .map(|file| FileChange::since(file, &decision.notes))
                            .collect()
                    }),
                });
            }
        }
        (changed, reviewed)
    }
}

impl Observer<'_> {
    /// Reads the code against its automatic base.
    pub(in crate::review) fn changes_of(
        &self,
        run: &Situation,
        history: &History,
    ) -> Result<Changes, Phrase> {
        let stored = self.store.code_choices(&run.id);
        let hints = super::start::hints(run, &stored, history);
        Repository::discover(self.project.root())?.changes(&hints, &self.store.known_digests())
    }

    /// Says whether the code differs from that of an earlier decision.
    pub fn has_other_code_than(&self, then: &BoundCode) -> Result<bool, Phrase> {
        let repository = Repository::discover(self.project.root())?;
        let now = repository.changes_since(&then.base, &self.store.known_digests())?;
        Ok(!repository.changed_since(then, &now)?.is_empty())
    }
}
