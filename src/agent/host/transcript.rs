//! What the hosts' transcripts have in common.

use serde_json::Value;

pub enum Entry {
    /// What the person has asked, which starts an exchange.
    Prompt(String),
    Answer(String),
    Tool(String),
    ToolFailed,
}

impl Entry {
    /// Returns the entry for a prompt, or nothing for an empty text, or for one that gatecard has put there itself.
    pub(super) fn prompt(text: String) -> Vec<Entry> {
        if text.trim().is_empty() || crate::agent::wording::is_own(&text) {
            return Vec::new();
        }
        vec![Entry::Prompt(text)]
    }
}

/// Returns the text of `content`, which is a text, or a list of blocks of which some have one.
pub(super) fn text_in(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(blocks) => {
            let texts: Vec<_> = blocks.iter().filter_map(|it| it["text"].as_str()).collect();
            texts.join("\n")
        }
        _ => String::new(),
    }
}
