//! The start of a run: the last commit of HEAD's history that holds none of the run's work.

use super::{
    Base, BaseHints, Reason,
    git::{self, Repository},
    position::Position,
};
use crate::{
    base::{Phrase, files::Stamp},
    model::ObjectId,
};
use jiff::Timestamp;

impl Repository {
    /// Finds the start of the run, or returns `None` if the clone is too shallow to hold it.
    pub(super) fn start(
        &self,
        position: &Position,
        head: &ObjectId,
        hints: &BaseHints,
    ) -> Result<Option<Base>, Phrase> {
        // A commit that has been amended or rebased since still tells where its history parts from HEAD's.
        if let Some(seen) = hints.start
            && (seen == head || self.commit(seen)?.is_some())
            && let Some(id) = self.merge_base(seen, head)?
        {
            return Ok(Some(Base::new(id, Reason::PlanApproved)));
        }
        let (by_time, first) = git::both(
            || self.last_commit_before(head, hints.began),
            || self.first_commit_of(head, hints.run_file),
        );
        let mut start = by_time?;
        if let (Some(first), Some(by_time)) = (first?, &start) {
            start = match self.commit(&format!("{first}^"))? {
                Some(parent) => self.merge_base(&parent, by_time)?,
                None => None,
            };
        }
        Ok(match start {
            Some(id) if id == *head => Some(Base::new(id, Reason::Head)),
            Some(id) => Some(Base::new(id, Reason::BeforeRun)),
            None if position.is_shallow => None,
            None => Some(position.empty_base()),
        })
    }

    fn first_commit_of(&self, head: &ObjectId, run_file: &str) -> Result<Option<ObjectId>, Phrase> {
        let run_file = self.project.join(run_file.as_bytes());
        let pathspec = format!(":(literal){}", String::from_utf8_lossy(&run_file.0));
        let commits = self.text(&["rev-list", head, "--", &pathspec])?;
        Ok(commits.lines().next_back().and_then(ObjectId::parse))
    }

    fn last_commit_before(
        &self,
        head: &ObjectId,
        time: Timestamp,
    ) -> Result<Option<ObjectId>, Phrase> {
        let not_after = format!("--min-age={}", time.as_second());
        let question = [
            "rev-list",
            "--first-parent",
            "--timestamp",
            "--max-count=100",
            &not_after,
            head,
            "--",
        ];
        for line in self.text(&question)?.lines() {
            let Some((second, id)) = line.split_once(' ') else {
                continue;
            };
            let is_earlier = second
                .parse()
                .is_ok_and(|second: i64| second < time.as_second());
            if let Some(id) = ObjectId::parse(id)
                && (is_earlier || self.was_written_by(&id, time))
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Whether the file of a commit's object was written by `time`. The commit's own date has only whole seconds.
    fn was_written_by(&self, commit: &ObjectId, time: Timestamp) -> bool {
        let (folder, file) = commit.split_at(2);
        let object = self.folders.common.join("objects").join(folder).join(file);
        Stamp::of(&object).modified.is_some_and(|written| {
            Timestamp::try_from(written).is_ok_and(|written| written <= time)
        })
    }
}
