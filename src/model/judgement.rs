//! Whether an exchange with the agent may hold a lesson. It is stored, so its fields are a format.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LearningType {
    Implementation,
    Debugging,
    Architecture,
    Integration,
    Strategy,
    Trivial,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub has_learning: bool,
    pub confidence: f64,
    pub reason: String,
    pub learning_type: LearningType,
}
