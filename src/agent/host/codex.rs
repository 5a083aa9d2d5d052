//! Codex.

use super::{
    Adapter, Channel, Entry, Event, EventKind, Protocol, folder_in_home,
    install::{Form, Scope},
    transcript::text_in,
};
use crate::base::{Phrase, say};
use serde_json::Value;
use std::path::PathBuf;

pub struct Codex;

/// How the messages begin that it files under the user and writes itself.
const OWN_MESSAGES: [&str; 5] = [
    "<hook_prompt",
    "<environment_context",
    "<user_instructions",
    "<subagent_notification",
    "# AGENTS.md",
];

impl Protocol for Codex {
    fn channel(&self, kind: EventKind) -> Channel {
        match kind {
            EventKind::Stop => Channel::EscapedBytes,
            _ => Channel::Bytes,
        }
    }

    fn entries(&self, line: &Value) -> Vec<Entry> {
        let item = &line["payload"];
        if line["type"] != "response_item" {
            return Vec::new();
        }
        let text = text_in(&item["content"]);
        match (
            item["type"].as_str(),
            item["role"].as_str(),
            item["name"].as_str(),
        ) {
            (Some("message"), Some("user"), _)
                if !OWN_MESSAGES.iter().any(|start| text.starts_with(start)) =>
            {
                Entry::prompt(text)
            }
            (Some("message"), Some("assistant"), _) => vec![Entry::Answer(text)],
            (Some("function_call" | "custom_tool_call"), _, Some(name)) => {
                vec![Entry::Tool(name.to_owned())]
            }
            _ => Vec::new(),
        }
    }
}

impl Adapter for Codex {
    fn name(&self) -> &'static str {
        "Codex"
    }

    fn id(&self) -> &'static str {
        "codex"
    }

    fn has_sent(&self, event: &Event) -> bool {
        event.has("turn_id")
    }

    fn own_folder(&self) -> Option<PathBuf> {
        folder_in_home("CODEX_HOME", ".codex")
    }

    fn file(&self, scope: Scope) -> Option<&'static str> {
        match scope {
            Scope::Project => Some(".codex/hooks.json"),
            Scope::Local => None,
            Scope::User => Some("hooks.json"),
        }
    }

    fn form(&self) -> Form {
        Form::Settings
    }

    fn trust(&self) -> Option<Phrase> {
        Some(say!("trust-codex"))
    }
}
