//! Whether a finished exchange may hold a lesson. A rule can tell that something happened; a person has to word it.

use crate::{
    base::{
        Phrase, files,
        process::{self, Overdue},
        say,
        text::excerpt,
    },
    locale::Locale,
    model::{Judgement, LearningType},
};
use regex_lite::Regex;
use serde_json::{Value, json};
use std::{
    io::{Read, Seek, SeekFrom},
    path::Path,
    process::Command,
    time::Duration,
};

/// Set for a judge, which may itself be an agent with gatecard's hook installed.
pub const JUDGING: &str = "GATECARD_JUDGING";
pub const LONGEST_TASK: usize = 2000;
const TIME_TO_JUDGE: Duration = Duration::from_secs(15);
/// Only the end of a transcript is read.
const TAIL: u64 = 4 << 20;

/// The person's last prompt and what the agent did about it.
#[derive(Default)]
pub struct Exchange {
    pub task: Option<String>,
    pub reply: String,
    /// `None` if the transcript does not tell.
    tools: Option<Vec<String>>,
    failed: bool,
}

impl Exchange {
    /// `prompt` is the one that the hook was last given. It stands in if the transcript is absent or lags behind.
    pub fn read(transcript: Option<&Path>, prompt: Option<&str>, reply: &str) -> Exchange {
        let mut exchange = Exchange::default();
        let tail = transcript.and_then(tail).unwrap_or_default();
        let lines = tail
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<Value>(line).ok());
        lines
            .filter(|line| line["isMeta"] != true)
            .for_each(|line| exchange.take(&line["message"]));
        let same =
            |task: &String, prompt: &str| task.contains(excerpt(prompt, 60).trim_end_matches('…'));
        if let Some(prompt) = prompt.filter(|prompt| {
            !exchange
                .task
                .as_ref()
                .is_some_and(|task| same(&excerpt(task, usize::MAX), prompt))
        }) {
            exchange = Exchange {
                task: Some(prompt.to_owned()),
                ..Exchange::default()
            };
        }
        if !reply.trim().is_empty() {
            reply.clone_into(&mut exchange.reply);
        }
        exchange
    }

    fn take(&mut self, message: &Value) {
        let blocks = |kind: &'static str| {
            message["content"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(move |block| block["type"] == kind)
        };
        let text = message["content"]
            .as_str()
            .into_iter()
            .chain(blocks("text").filter_map(|block| block["text"].as_str()));
        let text = text.collect::<Vec<_>>().join("\n");
        match message["role"].as_str() {
            Some("user") if blocks("tool_result").next().is_some() => {
                self.failed |= blocks("tool_result").any(|block| block["is_error"] == true)
            }
            Some("user") if !text.trim().is_empty() => {
                *self = Exchange {
                    task: Some(text),
                    tools: Some(Vec::new()),
                    ..Exchange::default()
                }
            }
            Some("assistant") => {
                let used = blocks("tool_use")
                    .filter_map(|block| block["name"].as_str().map(str::to_owned));
                if let Some(tools) = &mut self.tools {
                    tools.extend(used);
                }
                if !text.is_empty() {
                    self.reply = text;
                }
            }
            _ => {}
        }
    }
}

fn tail(path: &Path) -> Option<Vec<u8>> {
    let ((mut file, metadata), mut bytes) = (files::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(metadata.len().saturating_sub(TAIL)))
        .and_then(|_| file.take(TAIL).read_to_end(&mut bytes))
        .ok()?;
    Some(bytes)
}

fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(&format!("(?i){pattern}")).is_ok_and(|pattern| pattern.is_match(text))
}

fn is_trivial(prompt: &str) -> bool {
    [
        r"^(hi|hello|hey|thanks|thank you|ok|okay|yes|no|sure|check|status|version|help|info|plugin|hallo|danke|ja|nein)[\s.!]*$",
        r"^(list|show|display|print|view|see|ls|cat|head|tail|zeige?|liste)\s",
        r"^(what|how|why|where|when|can you|could you|would you|is|are|does|which|who|was|wie|warum|wo|wann|ist|sind|welche[rs]?|kannst du)\b[^\n]*\?$",
        r"\bgit\s+(status|log|diff|branch|show)$",
        r"(^|\s)/(plugin\b|ace[-:])|Caveat: The messages below were generated|<local-command-caveat>|<gatecard-",
    ]
    .iter()
    .any(|pattern| matches(pattern, prompt.trim()))
}

fn kind(task: &str, tools: &[String], failed: bool) -> LearningType {
    match () {
        () if failed || matches(r"\b(fix|bug|debug|error|fail|crash|fehler|behebe)", task) => {
            LearningType::Debugging
        }
        () if matches(r"\b(design|architect|refactor|entwurf)", task) => LearningType::Architecture,
        () if tools.iter().any(|tool| tool.contains("mcp__"))
            || matches(r"\b(install|configur|set ?up|integrat|api\b)", task) =>
        {
            LearningType::Integration
        }
        () if matches(r"\b(plan|trade-?off|strateg|approach)", task) => LearningType::Strategy,
        () => LearningType::Implementation,
    }
}

/// The verdict of `judge`, or of the rules. What cannot be told counts as a lesson.
pub fn judge(exchange: &Exchange, judge: Option<&Path>, locale: &Locale) -> Judgement {
    let doubt = match judge.map(|program| ask(program, exchange)) {
        Some(Ok(verdict)) => return verdict,
        Some(Err(cause)) => Some(cause),
        None => None,
    };
    let task = exchange.task.as_deref().unwrap_or_default();
    let acts = |tool: &String| {
        ["Edit", "Write", "Bash", "mcp__"]
            .iter()
            .any(|part| tool.contains(part))
    };
    let (has_learning, confidence, reason) = match (&exchange.tools, doubt) {
        _ if task.trim().is_empty() && exchange.reply.trim().is_empty() => {
            (false, 1.0, say!("judge-empty"))
        }
        _ if is_trivial(task)
            || (task.is_empty() && matches(r"^\s*(hi|hello|hallo)\b", &exchange.reply)) =>
        {
            (false, 0.9, say!("judge-trivial"))
        }
        (_, Some(cause)) => (true, 0.5, cause),
        (None, _) => (true, 0.5, say!("judge-doubt")),
        (Some(tools), _) if tools.iter().any(acts) => (true, 0.8, say!("judge-worked")),
        (Some(_), _) => (false, 0.7, say!("judge-only-read")),
    };
    let tools = exchange.tools.as_deref().unwrap_or_default();
    let learning_type = if has_learning {
        kind(task, tools, exchange.failed)
    } else {
        LearningType::Trivial
    };
    Judgement {
        has_learning,
        confidence,
        reason: locale.say(&reason),
        learning_type,
    }
}

fn ask(program: &Path, exchange: &Exchange) -> Result<Judgement, Phrase> {
    let trajectory: Vec<_> = exchange
        .tools
        .iter()
        .flatten()
        .zip(1..)
        .map(|(tool, step): (_, usize)| json!({"step": step, "tool": tool}))
        .collect();
    let trace = json!({
        "task": exchange.task.as_deref().map(|task| excerpt(task, LONGEST_TASK)),
        "trajectory": trajectory,
        "result": {"success": !exchange.failed, "output": excerpt(&exchange.reply, LONGEST_TASK)},
    });
    let mut command = Command::new(program);
    command.env(JUDGING, "1");
    let finished = process::run(
        command,
        trace.to_string().as_bytes(),
        TIME_TO_JUDGE,
        Overdue::Kill,
    )
    .map_err(|error| say!("program-not-started", path = program, cause = &error))?
    .ok_or_else(|| {
        say!(
            "agdf-no-reply",
            path = program,
            seconds = TIME_TO_JUDGE.as_secs() as usize
        )
    })?;
    let verdict = serde_json::from_str::<Judgement>(&finished.output).ok();
    let verdict = verdict
        .filter(|verdict| finished.code == Some(0) && (0.0..=1.0).contains(&verdict.confidence));
    verdict
        .map(|verdict| Judgement {
            reason: excerpt(&verdict.reason, 500),
            ..verdict
        })
        .ok_or_else(|| say!("judge-no-verdict", path = program))
}
