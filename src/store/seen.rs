//! The documents as a person saw them, kept under their digests so that later versions can be compared.

use super::{Store, Stored, file_name};
use crate::{
    base::{Phrase, files, text},
    gate::Gate,
    model::{ProjectPath, RunId, Situation, TextDigest},
    reading::Contents,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const FOLDER: &str = "seen";
/// The folder of the kept texts. It carries the version, for which a text has no room.
pub const TEXTS: &str = "texts/v1";
/// The lock that is held while a text is kept together with what refers to it, and while texts are removed.
pub const TEXTS_LOCK: &str = "texts";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    /// A run's documents when the person last looked at them.
    pub documents: BTreeMap<ProjectPath, TextDigest>,
    /// Each approved gate's mark, and its document's digest when both were first seen together.
    approved: BTreeMap<Gate, (String, TextDigest)>,
    /// The documents when the person last opened the run. An approval in the chat may be of these.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    opened: BTreeMap<ProjectPath, TextDigest>,
}

impl Stored for Seen {
    const VERSION: u32 = 1;
}

impl Seen {
    /// The digest of a gate's document at the latest since the approval with this mark.
    pub fn approved(&self, gate: Gate, mark: &str) -> Option<&TextDigest> {
        let (known, digest) = self.approved.get(&gate)?;
        (known == mark).then_some(digest)
    }

    /// What the person has seen once they have `looked` at this run.
    fn after(&self, run: &Situation, looked: Looked) -> Seen {
        let mut documents = self.documents.clone();
        for (path, digest) in run.digests() {
            if looked == Looked::AtChanges || !documents.contains_key(path) {
                documents.insert(path.clone(), digest.clone());
            }
        }
        let mut approved = BTreeMap::new();
        for (&gate, approval) in &run.approvals {
            if let Some(document) = run.existing(gate.id())
                && let Some(now) = run.sources.text_digest(&document.path)
            {
                let first_seen = self.approved(gate, &approval.mark).unwrap_or(now);
                approved.insert(gate, (approval.mark.clone(), first_seen.clone()));
            }
        }
        let opened = match looked {
            Looked::InPassing => self.opened.clone(),
            _ => run.owned_digests(),
        };
        Seen {
            documents,
            approved,
            opened,
        }
    }

    pub(super) fn digests(&self) -> impl Iterator<Item = &TextDigest> {
        let approved = self.approved.values().map(|(_, digest)| digest);
        let shown = self.documents.values().chain(self.opened.values());
        shown.chain(approved)
    }
}

/// How closely the person has looked at a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looked {
    /// The run has changed under the open card. Only what is new to it is kept.
    InPassing,
    /// A document that was seen before keeps its old version as the one to compare with.
    AtCard,
    /// The present versions are the ones to compare with from now on.
    AtChanges,
}

pub fn seen_file(id: &RunId) -> String {
    format!("{FOLDER}/{}.json", file_name(id))
}

/// The evidence cell of a run holds only 16 digits of a digest, so those are the name.
pub fn text_file(digest: &TextDigest) -> String {
    format!("{TEXTS}/{:.16}", file_name(files::hex(digest)))
}

impl Store {
    /// Returns what the person has seen of a run. It is empty if its file cannot be read, which the card tells.
    pub fn seen(&self, id: &RunId) -> Seen {
        let mut seen = Seen::default();
        // What was seen here is the last to be laid over the rest.
        for store in self.with_inherited().iter().rev() {
            if let Ok(Some(there)) = store.load::<Seen>(&seen_file(id)) {
                seen.documents.extend(there.documents);
                seen.approved.extend(there.approved);
                seen.opened.extend(there.opened);
            }
        }
        seen
    }

    /// Keeps the documents of an opened run.
    pub fn remember(
        &self,
        run: &Situation,
        contents: &Contents,
        looked: Looked,
    ) -> Result<(), Phrase> {
        let _turn = self.lock(TEXTS_LOCK)?;
        let seen = self.seen(&run.id).after(run, looked);
        let wanted: BTreeSet<_> = seen.digests().collect();
        for (path, digest) in run.digests().filter(|(_, digest)| wanted.contains(digest)) {
            let name = text_file(digest);
            if let Some(bytes) = contents.bytes(path)
                && !self.folder.join(&name).exists()
            {
                self.put(&name, bytes)?;
            }
        }
        let Ok(before) = self.load::<Seen>(&seen_file(&run.id)) else {
            // The file stays as it is, and the card tells of it. It may be all that shows a
            // document to have changed since its approval.
            return Ok(());
        };
        if seen == before.unwrap_or_default() {
            return Ok(());
        }
        self.save(&seen_file(&run.id), &seen)
    }

    /// Keeps the text that a note is written on.
    pub fn keep_text(&self, digest: &TextDigest, text: &str) -> Result<(), Phrase> {
        let _turn = self.lock(TEXTS_LOCK)?;
        let name = text_file(digest);
        if self.folder.join(&name).exists() {
            return Ok(());
        }
        self.put(&name, text.as_bytes())
    }

    pub fn remove_text(&self, digest: &TextDigest) -> Result<(), Phrase> {
        let _turn = self.lock(TEXTS_LOCK)?;
        self.remove(&text_file(digest))
    }

    /// The text with this digest, whole or its start. Texts may be deleted, and the changes view says when one is gone.
    pub fn text(&self, digest: &TextDigest) -> Option<String> {
        let bytes = self.read_anywhere(&text_file(digest))?;
        let text = text::canonical(&bytes).into_owned();
        TextDigest::of(&text).matches(digest).then_some(text)
    }
}
