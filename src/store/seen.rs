//! The documents as a person saw them, kept under their digests so that later versions can be compared.

use super::{Store, VERSION, file_name};
use crate::{
    agdf::Run,
    base::{Phrase, files, text},
    gate::Gate,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    /// The digests of a run's documents, by path, when the person last looked at them.
    pub documents: BTreeMap<String, String>,
    /// For each approved gate, the approval's mark and its document's digest when both were first seen together.
    approved: BTreeMap<Gate, (String, String)>,
}

impl Seen {
    /// The digest of a gate's document at the latest since the approval with this mark.
    pub fn approved(&self, gate: Gate, mark: &str) -> Option<&String> {
        self.approved
            .get(&gate)
            .filter(|(known, _)| known == mark)
            .map(|(_, digest)| digest)
    }
}

fn seen_file(run_id: &str) -> String {
    format!("seen/{}.json", file_name(run_id))
}

/// The evidence cell of a run holds only 16 digits of a digest, so those are the name.
fn text_file(digest: &str) -> String {
    format!("texts/v{VERSION}/{:.16}", file_name(files::hex(digest)))
}

impl Store {
    pub fn seen(&self, run_id: &str) -> Seen {
        self.load(&seen_file(run_id))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    /// Keeps the documents of an opened run. Unless the person has `caught_up` with the changes, a document that
    /// was seen before keeps its old version as the one to compare with.
    pub fn remember(&self, run: &Run, caught_up: bool) -> Result<(), Phrase> {
        let before = self.seen(&run.id);
        let mut documents = before.documents.clone();
        for (path, content) in run.contents() {
            let name = text_file(&content.digest);
            if !fs::exists(self.folder.join(&name)).unwrap_or(false) {
                self.put(&name, content.bytes())?;
            }
            if caught_up || !documents.contains_key(path) {
                documents.insert(path.clone(), content.digest.clone());
            }
        }
        let approved = run.approvals.iter().filter_map(|(&gate, approval)| {
            let now = run.sources.digest(&run.existing(gate.id())?.path);
            Some((
                gate,
                (
                    approval.mark.clone(),
                    before
                        .approved(gate, &approval.mark)
                        .map_or(now, String::as_str)
                        .to_owned(),
                ),
            ))
        });
        let seen = Seen {
            documents,
            approved: approved.collect(),
        };
        if seen == before {
            Ok(())
        } else {
            self.save(&seen_file(&run.id), &seen)
        }
    }

    /// The text with this digest, whole or its start.
    pub fn text(&self, digest: &str) -> Option<String> {
        let text =
            text::canonical(&files::read(&self.folder.join(text_file(digest))).ok()?).into_owned();
        files::digest([&text]).starts_with(digest).then_some(text)
    }
}
