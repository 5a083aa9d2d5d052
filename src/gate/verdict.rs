//! What the evaluation of a run comes to, in AGDF's vocabulary.

use super::{Gate, Step};
use crate::base::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Blocked,
    Pass,
    Closed,
}

impl Status {
    pub fn id(self) -> &'static str {
        match self {
            Status::Open => "open",
            Status::Blocked => "blocked",
            Status::Pass => "pass",
            Status::Closed => "closed",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    /// The step, or `None` for a run that could not be read.
    pub step: Option<Step>,
    pub missing: Option<Gate>,
    pub reason: Option<Reason>,
}

impl Verdict {
    pub fn at(step: Step) -> Verdict {
        Verdict {
            status: Status::Open,
            step: Some(step),
            missing: None,
            reason: None,
        }
    }

    pub fn awaiting(gate: Gate) -> Verdict {
        Verdict {
            missing: Some(gate),
            ..Verdict::at(Step::Gate(gate))
        }
    }

    pub fn unreadable() -> Verdict {
        Verdict {
            status: Status::Blocked,
            step: None,
            missing: None,
            reason: Some(Reason::NotSelectable),
        }
    }

    pub fn because(self, reason: Reason) -> Verdict {
        Verdict {
            reason: Some(reason),
            ..self
        }
    }

    pub fn blocked(self, reason: Reason) -> Verdict {
        Verdict {
            status: Status::Blocked,
            ..self.because(reason)
        }
    }

    /// The gate whose approval is all that the run lacks, its document aside.
    pub fn awaited(&self) -> Option<Gate> {
        self.missing
            .filter(|&gate| self.status == Status::Open && self.step == Some(Step::Gate(gate)))
    }
}

macro_rules! reasons {
    ($($name:ident $code:literal $key:literal,)*) => {
        /// Why a run cannot move on.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($name,)*
            /// A code from AGDF's command that gatecard has no sentence of its own for.
            Other(String),
        }

        impl Reason {
            #[cfg(test)]
            pub const KNOWN: &[Reason] = &[$(Reason::$name,)*];

            /// AGDF's `blocking_reason`.
            pub fn code(&self) -> &str {
                match self {
                    $(Reason::$name => $code,)*
                    Reason::Other(code) => code,
                }
            }

            pub fn parse(code: &str) -> Reason {
                match code {
                    $($code => Reason::$name,)*
                    _ => Reason::Other(code.to_owned()),
                }
            }

            /// Names the messages `why-<key>` and `fix-<key>` of a language pack.
            pub fn key(&self) -> &'static str {
                match self {
                    $(Reason::$name => $key,)*
                    Reason::Other(_) => "other",
                }
            }
        }
    };
}

reasons! {
    UrNotDurable "missing_durable_ur_artefact" "not-durable",
    PrdNotDurable "missing_durable_prd_artefact" "not-durable",
    SdNotDurable "missing_durable_sd_artefact" "not-durable",
    TpNotDurable "missing_durable_tp_artefact" "not-durable",
    QaNotDurable "missing_durable_qa_artefact" "not-durable",
    ScopeBlocked "mode_slice_decision_blocked" "scope-blocked",
    ChangeEscalated "verified_change_escalated" "change-escalated",
    ChangeRecordRequired "verified_change_record_required" "change-record",
    QaRevise "qa_revise_required" "qa-revise",
    QaBlocked "qa_blocked" "qa-blocked",
    MaterialChanged "approved_material_sources_changed" "material-changed",
    ObligationsUnconfirmed "completed_run_obligations_unconfirmed" "obligations",
    VersionDecided "presentation_version_decided" "version-decided",
    NotSelectable "AGDF_RUN_NOT_SELECTABLE" "invalid",
    RecoveryRequired "AGDF_RUN_STEP_RECOVERY_REQUIRED" "recovery",
    ProjectionDrift "AGDF_LEGACY_PROJECTION_DRIFT" "projection",
    ControlFileMissing "AGDF_CONTROL_FILE_MISSING" "control-file",
    CurrentGateMissing "AGDF_CURRENT_GATE_MISSING" "field-missing",
    NextActionMissing "AGDF_NEXT_ALLOWED_ACTION_MISSING" "field-missing",
    ApprovalsUnrecorded "AGDF_RUN_APPROVALS_UNRECORDED" "approvals-changed",
    SealMismatch "AGDF_RUN_SEAL_MISMATCH" "content-changed",
    SealInvalid "AGDF_RUN_SEAL_INVALID" "seal-invalid",
    RowDuplicate "AGDF_ARTEFACT_ROW_DUPLICATE" "row-duplicate",
    StatusInconsistent "AGDF_GATE_ARTEFACT_STATUS_INCONSISTENT" "not-durable",
    PathFormatInvalid "AGDF_ARTEFACT_PATH_FORMAT_INVALID" "path-format",
    PathInvalid "AGDF_ARTEFACT_PATH_INVALID" "path-invalid",
    RoleAlias "AGDF_ARTEFACT_ROLE_ALIAS_INVALID" "role-alias",
    ChainRowMissing "AGDF_DELIVERY_RELATIONSHIP_MISSING" "chain-row",
    ChainEvidenceMissing "AGDF_DELIVERY_RELATIONSHIP_EVIDENCE_MISSING" "chain-evidence",
    EvidenceMissing "AGDF_MISSING_EVIDENCE_DECLARED" "evidence",
    RiskDeclared "AGDF_RISK_DECLARED" "risk",
    ContextGraph "AGDF_CONTEXT_GRAPH_GATE_EFFECT" "context-graph",
    ScopeAmbiguous "AGDF_SCOPE_AMBIGUOUS" "scope-ambiguous",
    BranchConflict "AGDF_BRANCH_NOT_SCOPE_PROOF" "branch",
    UrIncomplete "AGDF_UR_REQUIREMENTS_INCOMPLETE" "incomplete",
    ContentIncomplete "AGDF_DECISION_CONTENT_INCOMPLETE" "incomplete",
    PrdDecisionsOpen "AGDF_PRD_DECISIONS_OPEN" "decisions-open",
    SdDecisionsOpen "AGDF_SD_DECISIONS_OPEN" "decisions-open",
    SdTraceability "AGDF_SD_TRACEABILITY_INCOMPLETE" "traceability",
    TpTraceability "AGDF_TP_TRACEABILITY_INCOMPLETE" "traceability",
    NotPresentable "approval_presentation_unavailable" "not-presentable",
    WorkersPending "swarm_results_missing" "workers-pending",
    SwarmMalformed "swarm_malformed" "swarm-malformed",
}

impl Reason {
    /// The sentence that says what is in the way.
    pub fn why(&self) -> Phrase {
        Phrase::new(format!("why-{}", self.key()))
    }

    /// The sentence that says what helps.
    pub fn fix(&self) -> Phrase {
        Phrase::new(format!("fix-{}", self.key()))
    }
}
