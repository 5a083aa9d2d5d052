//! Claude Code.

use super::{
    Adapter, Channel, Entry, Event, EventKind, Protocol, Reply, folder_in_home,
    install::{Form, Scope},
    reply::nested_context,
    transcript::text_in,
};
use serde_json::Value;
use std::path::PathBuf;

pub struct Claude;

impl Protocol for Claude {
    fn channel(&self, _kind: EventKind) -> Channel {
        Channel::Characters
    }

    fn max_idle_continuations(&self) -> u32 {
        8
    }

    fn reply(&self, reply: &Reply) -> Value {
        match reply {
            Reply::Context { kind, text } => nested_context(*kind, text),
            // It shows `decision: block` as a problem, and gives the model its reason twice.
            Reply::Continue { reason } => nested_context(EventKind::Stop, reason),
        }
    }

    fn entries(&self, line: &Value) -> Vec<Entry> {
        // Other lines repeat whole requests, with the same roles.
        let is_conversation = matches!(line["type"].as_str(), None | Some("user" | "assistant"));
        if !is_conversation || line["isMeta"] == true || line["isSidechain"] == true {
            return Vec::new();
        }
        let content = &line["message"]["content"];
        let blocks = |kind: &'static str| {
            let all = content.as_array().into_iter().flatten();
            all.filter(move |block| block["type"] == kind)
        };
        match line["message"]["role"].as_str() {
            // The results of tools are filed under the user too.
            Some("user") if blocks("tool_result").next().is_some() => blocks("tool_result")
                .filter(|result| result["is_error"] == true)
                .map(|_| Entry::ToolFailed)
                .collect(),
            Some("user") => Entry::prompt(text_in(content)),
            Some("assistant") => {
                let tools = blocks("tool_use").filter_map(|block| block["name"].as_str());
                tools
                    .map(|name| Entry::Tool(name.to_owned()))
                    .chain([Entry::Answer(text_in(content))])
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Adapter for Claude {
    fn name(&self) -> &'static str {
        "Claude Code"
    }

    fn id(&self) -> &'static str {
        "claude"
    }

    fn has_sent(&self, event: &Event) -> bool {
        event.has("prompt_id")
    }

    fn own_folder(&self) -> Option<PathBuf> {
        folder_in_home("CLAUDE_CONFIG_DIR", ".claude")
    }

    fn file(&self, scope: Scope) -> Option<&'static str> {
        Some(match scope {
            Scope::Project => ".claude/settings.json",
            Scope::Local => ".claude/settings.local.json",
            Scope::User => "settings.json",
        })
    }

    fn form(&self) -> Form {
        Form::Settings
    }
}
