//! OpenCode. It has plugins in place of hooks, so gatecard brings one that speaks the common form.

use super::{
    Adapter, Entry, Event, Protocol, folder_in_home,
    install::{Form, HookLine, Scope},
};
use serde_json::{Value, json};
use std::path::PathBuf;

pub struct OpenCode;

impl Protocol for OpenCode {
    /// The plugin passes no transcript on.
    fn entries(&self, _line: &Value) -> Vec<Entry> {
        Vec::new()
    }
}

impl Adapter for OpenCode {
    fn name(&self) -> &'static str {
        "OpenCode"
    }

    fn id(&self) -> &'static str {
        "opencode"
    }

    /// The plugin always names its host.
    fn has_sent(&self, _event: &Event) -> bool {
        false
    }

    fn own_folder(&self) -> Option<PathBuf> {
        Some(folder_in_home("XDG_CONFIG_HOME", ".config")?.join("opencode"))
    }

    fn file(&self, scope: Scope) -> Option<&'static str> {
        match scope {
            Scope::Project => Some(".opencode/plugins/gatecard.js"),
            Scope::Local => None,
            Scope::User => Some("plugins/gatecard.js"),
        }
    }

    fn form(&self) -> Form {
        Form::OwnFile(plugin)
    }
}

fn plugin(line: &HookLine) -> String {
    include_str!("opencode.js").replace("[/* the command */]", &json!(line.words).to_string())
}
