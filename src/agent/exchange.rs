//! The person's last prompt and what the agent did about it, read from a host's transcript.

use crate::base::{files, text::excerpt};
use serde_json::Value;
use std::{
    io::{Read, Seek, SeekFrom},
    path::Path,
};

/// In characters: how much of a prompt is kept or passed on.
pub const LONGEST_TASK: usize = 2000;
/// Only the end of a transcript is read.
const TAIL: u64 = 4 << 20;

#[derive(Default)]
pub struct Exchange {
    pub task: Option<String>,
    pub reply: String,
    /// The names of the tools used; `None` if the transcript does not tell.
    pub(super) tools: Option<Vec<String>>,
    pub(super) a_tool_failed: bool,
}

impl Exchange {
    /// `prompt` is the one that the hook was last given. It stands in if the transcript is absent or lags behind.
    pub fn read(transcript: Option<&Path>, prompt: Option<&str>, reply: &str) -> Exchange {
        let mut exchange = match transcript.and_then(tail) {
            Some(lines) => Exchange::last_in(&lines),
            None => Exchange::default(),
        };
        if let Some(prompt) = prompt
            && !exchange.is_about(prompt)
        {
            exchange = Exchange {
                task: Some(prompt.to_owned()),
                ..Exchange::default()
            };
        }
        if !reply.trim().is_empty() {
            exchange.reply = reply.to_owned();
        }
        exchange
    }

    /// The task, or nothing if it is not known.
    pub fn task_text(&self) -> &str {
        self.task.as_deref().unwrap_or_default()
    }

    fn last_in(transcript: &[u8]) -> Exchange {
        let mut exchange = Exchange::default();
        for line in transcript.split(|&byte| byte == b'\n') {
            // The first line of a tail is cut off, and the last may be half written.
            let Ok(line) = serde_json::from_slice::<Value>(line) else {
                continue;
            };
            if line["isMeta"] == true {
                continue;
            }
            let message = &line["message"];
            match message["role"].as_str() {
                Some("user") => exchange.take_from_user(message),
                Some("assistant") => exchange.take_from_agent(message),
                _ => {}
            }
        }
        exchange
    }

    fn is_about(&self, prompt: &str) -> bool {
        let Some(task) = &self.task else {
            return false;
        };
        let start_of_prompt = excerpt(prompt, 60);
        excerpt(task, usize::MAX).contains(start_of_prompt.trim_end_matches('…'))
    }

    /// Hosts file the results of tools under the user too.
    fn take_from_user(&mut self, message: &Value) {
        let results = blocks(message, "tool_result");
        for result in &results {
            if result["is_error"] == true {
                self.a_tool_failed = true;
            }
        }
        let text = text_of(message);
        if results.is_empty() && !text.trim().is_empty() {
            *self = Exchange {
                task: Some(text),
                tools: Some(Vec::new()),
                ..Exchange::default()
            };
        }
    }

    fn take_from_agent(&mut self, message: &Value) {
        if let Some(tools) = &mut self.tools {
            for block in blocks(message, "tool_use") {
                tools.extend(block["name"].as_str().map(str::to_owned));
            }
        }
        let text = text_of(message);
        if !text.is_empty() {
            self.reply = text;
        }
    }
}

fn blocks<'a>(message: &'a Value, kind: &str) -> Vec<&'a Value> {
    match message["content"].as_array() {
        Some(blocks) => blocks
            .iter()
            .filter(|block| block["type"] == kind)
            .collect(),
        None => Vec::new(),
    }
}

fn text_of(message: &Value) -> String {
    if let Some(text) = message["content"].as_str() {
        return text.to_owned();
    }
    let mut texts = Vec::new();
    for block in blocks(message, "text") {
        texts.extend(block["text"].as_str());
    }
    texts.join("\n")
}

/// A transcript that cannot be read is not reported here: the judgement on the exchange says that
/// it could not tell what was done, and keeps it.
fn tail(path: &Path) -> Option<Vec<u8>> {
    let (mut file, metadata) = files::open(path).ok()?;
    let start = metadata.len().saturating_sub(TAIL);
    file.seek(SeekFrom::Start(start)).ok()?;
    let mut bytes = Vec::new();
    file.take(TAIL).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
