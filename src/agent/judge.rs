//! Whether a finished exchange may hold a lesson. A rule can tell that something happened; a person has to word it.

use super::exchange::{Exchange, LONGEST_TASK};
use crate::{
    base::{
        Phrase,
        process::{self, Overdue},
        say,
        text::excerpt,
    },
    locale::Locale,
    model::{Judgement, LearningType},
};
use regex_lite::Regex;
use serde_json::{Value, json};
use std::{path::Path, process::Command, time::Duration};

/// The variable that is set for a judge, which may itself be an agent with gatecard's hook installed.
pub const JUDGING: &str = "GATECARD_JUDGING";
const SECONDS_TO_JUDGE: usize = 15;
const LONGEST_REASON: usize = 500;

const TRIVIAL_PROMPTS: [&str; 5] = [
    r"^(hi|hello|hey|thanks|thank you|ok|okay|yes|no|sure|check|status|version|help|info|plugin|hallo|danke|ja|nein)[\s.!]*$",
    r"^(list|show|display|print|view|see|ls|cat|head|tail|zeige?|liste)\s",
    r"^(what|how|why|where|when|can you|could you|would you|is|are|does|which|who|was|wie|warum|wo|wann|ist|sind|welche[rs]?|kannst du)\b[^\n]*\?$",
    r"\bgit\s+(status|log|diff|branch|show)$",
    r"(^|\s)/(plugin\b|ace[-:])|Caveat: The messages below were generated|<local-command-caveat>|<gatecard-",
];
const GREETING: &str = r"^\s*(hi|hello|hallo)\b";
/// A part of the name of every tool that comes from an MCP server.
const MCP_TOOL: &str = "mcp__";
/// Parts of the names of tools that can change something.
const ACTING_TOOLS: [&str; 9] = [
    "Edit",
    "Write",
    "Bash",
    "edit",
    "create",
    "bash",
    "apply_patch",
    "exec_command",
    MCP_TOOL,
];

/// The judgement of `program`, or of the rules. What cannot be told counts as a lesson.
pub fn judge(exchange: &Exchange, program: Option<&Path>, locale: &Locale) -> Judgement {
    let mut program_failure = None;
    if let Some(program) = program {
        match ask(program, exchange) {
            Ok(judgement) => return judgement,
            Err(cause) => program_failure = Some(cause),
        }
    }
    let no_lesson = |confidence, reason| Judgement {
        has_learning: false,
        confidence,
        reason: locale.say(&reason),
        learning_type: LearningType::Trivial,
    };
    let lesson = |confidence, reason| Judgement {
        has_learning: true,
        confidence,
        reason: locale.say(&reason),
        learning_type: learning_type(exchange),
    };

    if exchange.task_text().trim().is_empty() && exchange.reply.trim().is_empty() {
        no_lesson(1.0, say!("judge-empty"))
    } else if is_trivial(exchange) {
        no_lesson(0.9, say!("judge-trivial"))
    } else if let Some(cause) = program_failure {
        lesson(0.5, cause)
    } else if exchange.tools.is_none() {
        lesson(0.5, say!("judge-doubt"))
    } else if used_one_of(&ACTING_TOOLS, exchange) {
        lesson(0.8, say!("judge-worked"))
    } else {
        no_lesson(0.7, say!("judge-only-read"))
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(&format!("(?i){pattern}")).is_ok_and(|pattern| pattern.is_match(text))
}

fn is_trivial(exchange: &Exchange) -> bool {
    let task = exchange.task_text();
    if task.is_empty() {
        return matches(GREETING, &exchange.reply);
    }
    TRIVIAL_PROMPTS
        .iter()
        .any(|pattern| matches(pattern, task.trim()))
}

fn used_one_of(name_parts: &[&str], exchange: &Exchange) -> bool {
    let mut tools = exchange.tools.iter().flatten();
    tools.any(|tool| name_parts.iter().any(|part| tool.contains(part)))
}

fn learning_type(exchange: &Exchange) -> LearningType {
    let task = exchange.task_text();
    if exchange.a_tool_failed || matches(r"\b(fix|bug|debug|error|fail|crash|fehler|behebe)", task)
    {
        LearningType::Debugging
    } else if matches(r"\b(design|architect|refactor|entwurf)", task) {
        LearningType::Architecture
    } else if used_one_of(&[MCP_TOOL], exchange)
        || matches(r"\b(install|configur|set ?up|integrat|api\b)", task)
    {
        LearningType::Integration
    } else if matches(r"\b(plan|trade-?off|strateg|approach)", task) {
        LearningType::Strategy
    } else {
        LearningType::Implementation
    }
}

fn ask(program: &Path, exchange: &Exchange) -> Result<Judgement, Phrase> {
    let mut command = Command::new(program);
    command.env(JUDGING, "1");
    let input = trace(exchange).to_string();
    let limit = Duration::from_secs(SECONDS_TO_JUDGE as u64);
    let finished = process::run(command, input.as_bytes(), limit, Overdue::Kill)
        .map_err(|error| say!("program-not-started", path = program, cause = &error))?;
    let Some(finished) = finished else {
        let seconds = SECONDS_TO_JUDGE;
        return Err(say!("agdf-no-reply", path = program, seconds = seconds));
    };
    if finished.code == Some(0)
        && let Ok(mut judgement) = serde_json::from_str::<Judgement>(&finished.output)
        && (0.0..=1.0).contains(&judgement.confidence)
    {
        judgement.reason = excerpt(&judgement.reason, LONGEST_REASON);
        return Ok(judgement);
    }
    Err(say!("judge-no-verdict", path = program))
}

/// The exchange as a judge reads it.
fn trace(exchange: &Exchange) -> Value {
    let mut trajectory = Vec::new();
    for (index, tool) in exchange.tools.iter().flatten().enumerate() {
        trajectory.push(json!({"step": index + 1, "tool": tool}));
    }
    json!({
        "task": exchange.task.as_deref().map(|task| excerpt(task, LONGEST_TASK)),
        "trajectory": trajectory,
        "result": {
            "success": !exchange.a_tool_failed,
            "output": excerpt(&exchange.reply, LONGEST_TASK),
        },
    })
}
