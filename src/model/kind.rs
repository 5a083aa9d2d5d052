//! What differs between an AGDF run and a swarm. Other code asks here, and does not name the kinds.

use super::RunId;
use crate::gate::Gate;

/// The start of a swarm's id. No AGDF run's id can start with it.
const SWARM_PREFIX: &str = "swarm:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    Agdf,
    Swarm,
}

/// The names of a kind for programs, and the ids of the messages that differ with it.
pub struct Wording {
    pub flag: &'static str,
    pub json_list: &'static str,
    pub question: &'static str,
    pub about_approve: &'static str,
    pub about_decline: &'static str,
    pub before_declining: &'static str,
    pub declined: &'static str,
    pub completed: &'static str,
    pub unaccounted_files: &'static str,
    pub unaccounted_mark: &'static str,
}

impl RunKind {
    pub const ALL: [RunKind; 2] = [RunKind::Agdf, RunKind::Swarm];

    /// Returns the id of the run whose folder has this name.
    pub fn id(self, name: &str) -> RunId {
        match self {
            RunKind::Agdf => name.into(),
            RunKind::Swarm => format!("{SWARM_PREFIX}{name}").into(),
        }
    }

    /// Returns the gates of such a run, in their order.
    pub fn gates(self) -> &'static [Gate] {
        match self {
            RunKind::Agdf => &Gate::ALL,
            RunKind::Swarm => &[Gate::Swarm],
        }
    }

    /// Returns whether the agent writes a document for each gate, and not results to be summed up.
    pub fn has_gate_documents(self) -> bool {
        match self {
            RunKind::Agdf => true,
            RunKind::Swarm => false,
        }
    }

    /// Returns whether a run file records the approvals. Otherwise only the journal does.
    pub fn has_run_file(self) -> bool {
        match self {
            RunKind::Agdf => true,
            RunKind::Swarm => false,
        }
    }

    pub fn wording(self) -> Wording {
        match self {
            RunKind::Agdf => Wording {
                flag: "--run",
                json_list: "runs",
                question: "card-question",
                about_approve: "about-approve",
                about_decline: "about-decline",
                before_declining: "decline-about",
                declined: "result-decline",
                completed: "card-completed",
                unaccounted_files: "code-unmentioned",
                unaccounted_mark: "code-mark-unmentioned",
            },
            RunKind::Swarm => Wording {
                flag: "--swarm",
                json_list: "swarms",
                question: "swarm-question",
                about_approve: "about-keep",
                about_decline: "about-discard",
                before_declining: "swarm-decline-about",
                declined: "swarm-declined",
                completed: "swarm-approved",
                unaccounted_files: "code-unreported",
                unaccounted_mark: "code-mark-unreported",
            },
        }
    }
}

impl Gate {
    /// Returns whether a person approves code at this gate.
    pub(crate) fn binds_code(self) -> bool {
        matches!(self, Gate::Qa | Gate::Uat | Gate::Swarm)
    }

    /// Returns whether the gate can be decided only once its document exists.
    pub(crate) fn needs_document(self) -> bool {
        !matches!(self, Gate::Uat | Gate::Swarm)
    }
}

impl RunId {
    pub fn kind(&self) -> RunKind {
        if self.starts_with(SWARM_PREFIX) {
            RunKind::Swarm
        } else {
            RunKind::Agdf
        }
    }

    /// Returns the name of the run's folder.
    pub fn name(&self) -> &str {
        self.strip_prefix(SWARM_PREFIX).unwrap_or(self)
    }
}
