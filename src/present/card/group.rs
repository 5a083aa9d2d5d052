//! A run at a glance: whose turn it is, and how far it has come.

use crate::{
    gate::{Gate, Reason, Status, Step},
    project::Run,
};

/// In the order of the inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Waiting,
    SentBack,
    Blocked,
    Working,
    Finished,
}

impl Group {
    /// `sent_back`: the person has revised or declined exactly these files.
    pub fn of(run: &Run, sent_back: bool) -> Group {
        let verdict = run.verdict();
        match run.ready() {
            _ if run.is_finished() => Group::Finished,
            Some(_) if sent_back => Group::SentBack,
            Some(_) => Group::Waiting,
            None if verdict.status == Status::Blocked => Group::Blocked,
            None if verdict.reason == Some(Reason::VersionDecided) => Group::SentBack,
            None => Group::Working,
        }
    }

    pub fn title_id(self) -> &'static str {
        match self {
            Group::Waiting => "group-waiting",
            Group::SentBack => "group-sent-back",
            Group::Blocked => "group-blocked",
            Group::Working => "group-working",
            Group::Finished => "group-finished",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Passed,
    Skipped,
    Current,
    Ahead,
}

pub fn progress(run: &Run) -> Vec<(Gate, Mark)> {
    let mark = |gate| match gate {
        _ if run.step() == Some(Step::Gate(gate)) => Mark::Current,
        _ if run.approvals.contains_key(&gate) => Mark::Passed,
        _ if run
            .agdf()
            .is_some_and(|state| state.remarks.skipped.contains(&gate))
            || run.is_finished() =>
        {
            Mark::Skipped
        }
        _ => Mark::Ahead,
    };
    Gate::ALL
        .into_iter()
        .filter(|_| run.is_valid() && !run.is_swarm())
        .map(|gate| (gate, mark(gate)))
        .collect()
}
