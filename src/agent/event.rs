//! What a host puts on a hook's standard input. None of it proves that a person said anything.

use serde_json::Value;
use std::{io::Read, path::Path};

const LONGEST: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    SessionStart,
    Prompt,
    Stop,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::SessionStart => "SessionStart",
            Kind::Prompt => "UserPromptSubmit",
            Kind::Stop => "Stop",
        }
    }
}

pub struct Event(Value);

impl Event {
    pub fn read(input: impl Read) -> Option<Event> {
        let mut bytes = Vec::new();
        input.take(LONGEST).read_to_end(&mut bytes).ok()?;
        serde_json::from_str(&crate::base::text::canonical(&bytes))
            .ok()
            .filter(Value::is_object)
            .map(Event)
    }

    /// The first of these fields that has text. The nudge's own envelope wraps the host's fields in `payload`.
    fn text(&self, names: &[&str]) -> Option<&str> {
        let mut values = [&self.0["payload"], &self.0]
            .into_iter()
            .flat_map(|fields| names.iter().map(move |name| &fields[name]));
        values.find_map(|value| value.as_str().filter(|text| !text.trim().is_empty()))
    }

    pub fn kind(&self) -> Option<Kind> {
        match self.text(&["hook_event_name", "event"]) {
            None | Some("user_prompt_submit") => Some(Kind::Prompt),
            Some(name) => [Kind::SessionStart, Kind::Prompt, Kind::Stop]
                .into_iter()
                .find(|kind| kind.name() == name),
        }
    }

    pub fn conversation(&self) -> Option<&str> {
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
