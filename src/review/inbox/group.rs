//! Tells whose turn it is in a run.

use crate::{
    gate::{Outcome, Reason, Status},
    model::Decision,
    project::Run,
};

/// The groups of the inbox, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Waiting,
    SentBack,
    Declined,
    Blocked,
    Working,
    Finished,
}

impl Group {
    /// Returns the run's group. `sent_back` is the revise or decline that the agent has not answered yet.
    pub fn of(run: &Run, sent_back: Option<&Decision>) -> Group {
        if run.situation.is_finished() {
            return Group::Finished;
        }
        let verdict = run.situation.verdict();
        match run.situation.ready() {
            Some(_) if sent_back.is_some_and(|decision| decision.outcome == Outcome::Decline) => {
                Group::Declined
            }
            Some(_) if sent_back.is_some() => Group::SentBack,
            Some(_) => Group::Waiting,
            None if verdict.status == Status::Blocked => Group::Blocked,
            None if verdict.reason == Some(Reason::VersionDecided) => {
                match run.recorded_decisions().last() {
                    Some(recorded) if recorded.declined => Group::Declined,
                    _ => Group::SentBack,
                }
            }
            None => Group::Working,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    Person,
    Agent,
    Nobody,
}

impl From<Group> for Turn {
    fn from(group: Group) -> Turn {
        match group {
            Group::Waiting => Turn::Person,
            Group::SentBack | Group::Blocked | Group::Working => Turn::Agent,
            Group::Declined | Group::Finished => Turn::Nobody,
        }
    }
}
