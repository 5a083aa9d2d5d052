//! Finds what makes a file of a run other than it seems.

use crate::{
    base::{
        Phrase, say,
        text::{self, file_name},
    },
    model::{ProjectPath, Purpose, Situation},
    project::OpenedRun,
};

/// Files that are no text, hold hidden characters or a merge's markers, and an empty document at the gate.
pub fn flaws(run: &OpenedRun, purpose: Purpose) -> Vec<Phrase> {
    let decided = purpose
        .gate(run.situation())
        .and_then(|gate| run.situation().document_for(gate));
    let mut flaws = Vec::new();
    for (path, bytes) in run.contents.iter() {
        let is_decided = decided.is_some_and(|document| document.path == *path);
        match flaw(run.situation(), path, bytes, is_decided) {
            // A flaw of the document to decide on is the gravest.
            Some(flaw) if is_decided => flaws.insert(0, flaw),
            other => flaws.extend(other),
        }
    }
    flaws
}

fn flaw(run: &Situation, path: &ProjectPath, bytes: &[u8], is_decided: bool) -> Option<Phrase> {
    let file = file_name(path);
    if text::utf8(bytes).is_none() {
        // Evidence may be a picture, which is not meant to be text.
        let is_markdown = path.to_lowercase().ends_with(".md");
        return is_markdown.then_some(say!("file-not-utf8", path = file));
    }
    let text = text::canonical(bytes);
    let hidden = text::markdown::count_hidden(&text);
    if hidden > 0 {
        Some(say!("notice-hidden", file = file, count = hidden))
    } else if *path != run.file && text::has_conflict(&text) {
        Some(say!("file-conflict", path = file))
    } else if text.trim().is_empty() && is_decided {
        Some(say!("notice-empty", file = file))
    } else {
        None
    }
}
