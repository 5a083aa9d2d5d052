//! What a host puts on a hook's standard input. None of it proves that a person said anything.

use crate::{agent::wording, base::text};
use serde_json::Value;
use std::{io::Read, path::Path};

const LONGEST: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum EventKind {
    SessionStart,
    Prompt,
    Stop,
    SessionEnd,
}

impl EventKind {
    pub const ALL: [EventKind; 4] = [
        EventKind::SessionStart,
        EventKind::Prompt,
        EventKind::Stop,
        EventKind::SessionEnd,
    ];

    /// Returns the event's name as Claude Code and Codex spell it.
    pub fn name(self) -> &'static str {
        match self {
            EventKind::SessionStart => "SessionStart",
            EventKind::Prompt => "UserPromptSubmit",
            EventKind::Stop => "Stop",
            EventKind::SessionEnd => "SessionEnd",
        }
    }

    /// Returns the event's name as `--event` takes it.
    pub fn id(self) -> &'static str {
        match self {
            EventKind::SessionStart => "session-start",
            EventKind::Prompt => "prompt",
            EventKind::Stop => "stop",
            EventKind::SessionEnd => "session-end",
        }
    }
}

pub struct Event {
    fields: Value,
    /// The kind that `--event` names, for a host whose input does not say.
    named_kind: Option<EventKind>,
}

impl Event {
    /// Reads an event, or returns `None` unless the input is a JSON object. Whether that is worth a message
    /// is the caller's to say.
    pub fn read(input: impl Read, named_kind: Option<EventKind>) -> Option<Event> {
        let mut bytes = Vec::new();
        input.take(LONGEST).read_to_end(&mut bytes).ok()?;
        match serde_json::from_str(&text::canonical(&bytes)) {
            Ok(fields @ Value::Object(_)) => Some(Event { fields, named_kind }),
            _ => None,
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        !self.fields[name].is_null()
    }

    /// Whether a subagent sent the event. A subagent may send its parent's conversation id, and get the reply
    /// for itself alone.
    pub fn is_a_subagents(&self) -> bool {
        self.text(&["agent_id", "agentId", "parent_agent_id", "parentAgentId"])
            .is_some()
    }

    /// A SessionStart after which the agent has only a summary of the conversation.
    pub fn follows_compaction(&self) -> bool {
        self.kind() == Some(EventKind::SessionStart) && self.text(&["source"]) == Some("compact")
    }

    /// The first of these fields that has text. The nudge's own envelope wraps the host's fields in `payload`.
    fn text(&self, names: &[&str]) -> Option<&str> {
        for fields in [&self.fields["payload"], &self.fields] {
            for name in names {
                if let Some(text) = fields[name].as_str()
                    && !text.trim().is_empty()
                {
                    return Some(text);
                }
            }
        }
        None
    }

    /// Returns the kind, or `None` for the events that gatecard has nothing to say to.
    pub fn kind(&self) -> Option<EventKind> {
        match self.text(&["hook_event_name", "event"]) {
            _ if self.named_kind.is_some() => self.named_kind,
            None | Some("user_prompt_submit") => Some(EventKind::Prompt),
            Some(name) => EventKind::ALL.into_iter().find(|kind| kind.name() == name),
        }
    }

    pub fn conversation_id(&self) -> Option<&str> {
        self.text(&["session_id", "sessionId"])
    }

    pub fn folder(&self) -> Option<&Path> {
        self.text(&["workspace_root", "cwd"]).map(Path::new)
    }

    pub fn platform(&self) -> Option<&str> {
        self.text(&["platform"])
    }

    /// Returns the person's prompt. Some hosts send the hook's own reply back as a prompt.
    pub fn prompt(&self) -> Option<&str> {
        self.text(&["prompt", "userPrompt", "user_prompt", "message", "text"])
            .filter(|prompt| !wording::is_own(prompt))
    }

    pub fn last_message(&self) -> &str {
        self.text(&["last_assistant_message"]).unwrap_or_default()
    }

    pub fn transcript(&self) -> Option<&Path> {
        self.text(&["transcript_path", "transcriptPath"])
            .map(Path::new)
    }
}
