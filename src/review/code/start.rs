//! Where a run's work starts: noting HEAD until TP is approved, and finding it again.

use crate::{
    base::{Phrase, files::Stamp},
    code::{BaseHints, Repository},
    gate::Gate,
    model::{History, ObjectId, Situation},
    review::Observer,
    store::CodeChoices,
};
use jiff::Timestamp;

impl Observer<'_> {
    /// Notes the commit that is checked out, for a run whose TP has never been approved. It stays
    /// as it is from then on, also if a revise takes that approval back.
    pub fn note_start(&self, run: &Situation) -> Result<(), Phrase> {
        if self.project.worktrees().is_none() {
            return Ok(());
        }
        self.store.note_that_it_is_in_git()?;
        let stored = self.store.code_choices(&run.id);
        let has_plan_gate = run.id.kind().gates().contains(&Gate::Tp);
        if stored.is_planned || !has_plan_gate || !run.is_active() {
            return Ok(());
        }
        let has_plan = run.approvals.keys().any(|gate| *gate >= Gate::Tp);
        if has_plan || first_plan_approval(run, &self.store.history()).is_some() {
            return self
                .store
                .change_code_choices(&run.id, |choices| choices.is_planned = true);
        }
        // The card tells at QA if Git is missing or fails. Until then the earlier start will do.
        let root = self.project.root();
        let Ok(Ok(Some(head))) = Repository::discover(root).map(|repository| repository.head())
        else {
            return Ok(());
        };
        // TP may have been approved, and work committed, since the run was read.
        let read_as = run.sources.get(&run.file).and_then(|source| source.stamp);
        if stored.start.as_ref() == Some(&head) || read_as != Some(Stamp::of(&root.join(&run.file)))
        {
            return Ok(());
        }
        self.store.change_code_choices(&run.id, |choices| {
            if !choices.is_planned {
                choices.start = Some(head);
            }
        })
    }
}

/// Returns what the automatic base is found by.
pub(super) fn hints<'a>(
    run: &'a Situation,
    stored: &'a CodeChoices,
    history: &'a History,
) -> BaseHints<'a> {
    BaseHints {
        named: None,
        picked: None,
        start: recorded(run, stored, history),
        began: began(run, history),
        run_file: &run.file,
    }
}

/// Returns HEAD as it was last seen before TP was approved.
pub(super) fn recorded<'a>(
    run: &Situation,
    stored: &'a CodeChoices,
    history: &'a History,
) -> Option<&'a ObjectId> {
    stored
        .start
        .as_ref()
        .or_else(|| first_plan_approval(run, history)?.as_ref())
}

/// Returns the commit that the first approval of TP has on record, if there is such an approval.
fn first_plan_approval<'a>(run: &Situation, history: &'a History) -> Option<&'a Option<ObjectId>> {
    let mut approvals = history.approvals_of(&run.id);
    let first = approvals.find(|decision| decision.gate == Gate::Tp && !decision.sends_back())?;
    Some(&first.head)
}

/// Returns the earliest trace of the run here: the creation of its folder, or a decision on it.
pub(super) fn began(run: &Situation, history: &History) -> Timestamp {
    // A run file is replaced at each step, and its folder stays.
    let folder = run.checkout.root().join(run.folder());
    let created = folder
        .metadata()
        .and_then(|it| it.created().or_else(|_| it.modified()));
    let created = created.ok().and_then(|time| Timestamp::try_from(time).ok());
    let decided = history.of(&run.id).map(|decision| decision.at);
    decided.fold(created.unwrap_or(Timestamp::UNIX_EPOCH), Timestamp::min)
}
