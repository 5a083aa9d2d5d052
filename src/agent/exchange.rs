//! The person's last prompt and what the agent did about it, read from a host's transcript.

use super::host::{Entry, Protocol};
use crate::base::{files, text::excerpt};
use serde_json::Value;
use std::{
    io::{Read, Seek, SeekFrom},
    path::Path,
};

/// How many characters of a prompt are kept or passed on.
pub const LONGEST_TASK: usize = 2000;
/// How many bytes are read from the end of a transcript.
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
    /// Reads the last exchange. `prompt` is the one that the hook was last given. It stands in if the
    /// transcript is absent or lags behind.
    pub fn read(
        protocol: &dyn Protocol,
        transcript: Option<&Path>,
        prompt: Option<&str>,
        reply: &str,
    ) -> Exchange {
        let mut exchange = match transcript.and_then(tail) {
            Some(lines) => Exchange::last_in(&lines, protocol),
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

    fn last_in(transcript: &[u8], protocol: &dyn Protocol) -> Exchange {
        let mut exchange = Exchange::default();
        for line in transcript.split(|&byte| byte == b'\n') {
            // The first line of a tail is cut off, and the last may be half written.
            let Ok(line) = serde_json::from_slice::<Value>(line) else {
                continue;
            };
            for entry in protocol.entries(&line) {
                exchange.take(entry);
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

    fn take(&mut self, entry: Entry) {
        match entry {
            Entry::Prompt(task) => {
                *self = Exchange {
                    task: Some(task),
                    tools: Some(Vec::new()),
                    ..Exchange::default()
                }
            }
            Entry::Answer(text) if text.is_empty() => {}
            Entry::Answer(text) => self.reply = text,
            Entry::Tool(name) => {
                if let Some(tools) = &mut self.tools {
                    tools.push(name);
                }
            }
            Entry::ToolFailed => self.a_tool_failed = true,
        }
    }
}

/// Reads the end of a transcript. A transcript that cannot be read is not reported here: the judgement on the
/// exchange says that it could not tell what was done, and keeps it.
fn tail(path: &Path) -> Option<Vec<u8>> {
    let (mut file, metadata) = files::open(path).ok()?;
    let start = metadata.len().saturating_sub(TAIL);
    file.seek(SeekFrom::Start(start)).ok()?;
    let mut bytes = Vec::new();
    file.take(TAIL).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
