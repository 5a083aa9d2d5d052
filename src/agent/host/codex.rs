//! Codex.

use super::{
    Adapter, Channel, Entry, Event, EventKind, Protocol, folder_in_home,
    install::{Form, Scope},
    transcript::text_in,
};
use crate::{
    agent::exchange::Exchange,
    base::{Phrase, git_folders::GitFolders, say},
};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub struct Codex;

/// How the messages begin that it files under the user and writes itself.
const OWN_MESSAGES: [&str; 8] = [
    "<hook_prompt",
    "<environment_context",
    "<user_instructions",
    "<subagent_notification",
    "<turn_aborted>",
    "<user_shell_command>",
    "<skill>",
    "# AGENTS.md",
];

impl Protocol for Codex {
    /// Falls back on the transcript, because the event's last message can be null.
    fn last_message(&self, event: &Event) -> String {
        if event.last_message().is_empty() {
            return Exchange::read(self, event.transcript(), None, "").reply;
        }
        event.last_message().to_owned()
    }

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
        let field = |name: &str| item[name].as_str();
        let is_own = OWN_MESSAGES.iter().any(|start| text.starts_with(start));
        match (field("type"), field("role"), field("name")) {
            (Some("message"), Some("user"), _) if !is_own => Entry::prompt(text),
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

    /// Returns the folder whose hooks apply. In a linked worktree, Codex loads the hooks of the main checkout.
    fn project_folder(&self, root: &Path) -> PathBuf {
        in_main_checkout(root).unwrap_or(root.to_owned())
    }

    /// Returns a linked worktree's own `.codex`. Codex loads the main checkout's hooks only if the worktree
    /// has a `.codex` folder too.
    fn required_folder(&self, root: &Path) -> Option<PathBuf> {
        in_main_checkout(root).map(|_| root.join(".codex"))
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

/// Returns the folder of the main checkout that corresponds to `root`, if that is in a linked worktree.
fn in_main_checkout(root: &Path) -> Option<PathBuf> {
    let git = GitFolders::discover(root)?;
    // The agent can write a `.git` file that names any folder, so the repository has to know this worktree.
    if git.own == git.common || !git.tops().contains(&git.top) {
        return None;
    }
    let mut folder = dunce::canonicalize(git.main_top()?).ok()?;
    folder.extend(root.strip_prefix(&git.top).ok()?);
    Some(folder)
}
