//! What a host puts on a hook's standard input. None of it proves that a person said anything.

use crate::base::text;
use serde_json::Value;
use std::{io::Read, path::Path};

const LONGEST: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    SessionStart,
    Prompt,
    Stop,
}

impl EventKind {
    pub const ALL: [EventKind; 3] = [EventKind::SessionStart, EventKind::Prompt, EventKind::Stop];

    pub fn name(self) -> &'static str {
        match self {
            EventKind::SessionStart => "SessionStart",
            EventKind::Prompt => "UserPromptSubmit",
            EventKind::Stop => "Stop",
        }
    }
}

pub struct Event(Value);

impl Event {
    /// `None` unless the input is a JSON object. Whether that is worth a message is the caller's to say.
    pub fn read(input: impl Read) -> Option<Event> {
        let mut bytes = Vec::new();
        input.take(LONGEST).read_to_end(&mut bytes).ok()?;
        match serde_json::from_str(&text::canonical(&bytes)) {
            Ok(fields @ Value::Object(_)) => Some(Event(fields)),
            _ => None,
        }
    }

    /// The first of these fields that has text. The nudge's own envelope wraps the host's fields in `payload`.
    fn text(&self, names: &[&str]) -> Option<&str> {
        for fields in [&self.0["payload"], &self.0] {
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

    /// `None` for the events that gatecard has nothing to say to.
    pub fn kind(&self) -> Option<EventKind> {
        match self.text(&["hook_event_name", "event"]) {
            None | Some("user_prompt_submit") => Some(EventKind::Prompt),
            Some(name) => EventKind::ALL.into_iter().find(|kind| kind.name() == name),
        }
    }

    pub fn conversation_id(&self) -> Option<&str> {
        self.text(&["session_id"])
    }

    /// A SessionStart that belongs to a conversation which was there before.
    pub fn is_continued(&self) -> bool {
        matches!(self.text(&["source"]), Some("resume" | "compact"))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.text(&["workspace_root", "cwd"]).map(Path::new)
    }

    pub fn platform(&self) -> Option<&str> {
        self.text(&["platform"])
    }

    pub fn prompt(&self) -> Option<&str> {
        self.text(&["prompt", "userPrompt", "user_prompt", "message", "text"])
    }

    pub fn last_message(&self) -> &str {
        self.text(&["last_assistant_message"]).unwrap_or_default()
    }

    pub fn transcript(&self) -> Option<&Path> {
        self.text(&["transcript_path"]).map(Path::new)
    }
}
