//! GitHub's Copilot CLI. It runs its own hooks, and those in Claude Code's settings with that host's field names.

use super::{
    Adapter, Entry, Event, EventKind, Protocol, Reply, folder_in_home,
    install::{Form, HookLine, Scope, System},
    transcript::text_in,
};
use crate::{
    agent::exchange::Exchange,
    base::{Phrase, git_folders::GitFolders, say},
};
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

pub struct Copilot;

/// The wait for the transcript. Copilot writes the last message to its transcript a moment after it has
/// started the hook.
const TRANSCRIPT_LAG: Duration = Duration::from_millis(300);

const EVENTS: [(&str, EventKind); 4] = [
    ("sessionStart", EventKind::SessionStart),
    ("userPromptSubmitted", EventKind::Prompt),
    ("agentStop", EventKind::Stop),
    ("sessionEnd", EventKind::SessionEnd),
];

impl Protocol for Copilot {
    fn last_message(&self, event: &Event) -> String {
        std::thread::sleep(TRANSCRIPT_LAG);
        Exchange::read(self, event.transcript(), None, event.last_message()).reply
    }

    /// Returns the limit for one turn. Copilot ends the turn after this many, and drops the next reply
    /// without a word.
    fn max_continuations(&self) -> u32 {
        8
    }

    fn reply(&self, reply: &Reply) -> Value {
        match reply {
            // It drops the nested form.
            Reply::Context { text, .. } => json!({"additionalContext": text}),
            Reply::Continue { .. } => reply.in_common_form(),
        }
    }

    fn entries(&self, line: &Value) -> Vec<Entry> {
        let data = &line["data"];
        match (line["type"].as_str(), data["toolName"].as_str()) {
            (Some("user.message"), _) => Entry::prompt(text_in(&data["content"])),
            (Some("assistant.message"), _) => vec![Entry::Answer(text_in(&data["content"]))],
            (Some("tool.execution_start"), Some(name)) => vec![Entry::Tool(name.to_owned())],
            (Some("tool.execution_complete"), _) if data["success"] == false => {
                vec![Entry::ToolFailed]
            }
            _ => Vec::new(),
        }
    }
}

impl Adapter for Copilot {
    fn name(&self) -> &'static str {
        "Copilot CLI"
    }

    fn id(&self) -> &'static str {
        "copilot"
    }

    fn has_sent(&self, event: &Event) -> bool {
        event.has("timestamp") && !event.has("prompt_id") && !event.has("turn_id")
    }

    fn own_folder(&self) -> Option<PathBuf> {
        folder_in_home("COPILOT_HOME", ".copilot")
    }

    /// Returns the repository's top. Copilot reads `.github/hooks` only at the top of the repository.
    fn project_folder(&self, root: &Path) -> PathBuf {
        GitFolders::discover(root).map_or(root.to_owned(), |git| git.top)
    }

    fn file(&self, scope: Scope) -> Option<&'static str> {
        match scope {
            Scope::Project => Some(".github/hooks/gatecard.json"),
            Scope::Local => None,
            Scope::User => Some("hooks/gatecard.json"),
        }
    }

    fn form(&self) -> Form {
        Form::OwnFile(hooks_file)
    }

    fn trust(&self) -> Option<Phrase> {
        Some(say!("trust-copilot"))
    }
}

/// Returns the text of the hooks file. Copilot's input does not name the event, so each line does.
fn hooks_file(line: &HookLine) -> String {
    let mut hooks = serde_json::Map::new();
    for (name, kind) in EVENTS {
        let command = format!("{} --event {}", line.command(), kind.id());
        let mut hook =
            json!({"type": "command", "bash": command, "timeoutSec": line.timeout(kind)});
        if line.system != System::Posix {
            hook["powershell"] = format!("{} --event {}", line.for_powershell(), kind.id()).into();
        }
        hooks.insert(name.to_owned(), json!([hook]));
    }
    format!("{:#}\n", json!({"version": 1, "hooks": hooks}))
}
