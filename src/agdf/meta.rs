//! The Run Meta section, and the rules that make a run file valid.

use super::{
    SealStatus,
    sections::{Sections, clean, key_value},
};
use crate::{
    base::{Phrase, say, text::excerpt},
    model::{Lifecycle, ProjectPath, RevisionId, RunId},
};
use std::collections::BTreeSet;

const REQUIRED: [&str; 5] = [
    "control_state_version",
    "run_id",
    "lifecycle",
    "revision",
    "revision_id",
];

/// What every version states about a run.
pub struct Header {
    pub id: RunId,
    pub file: ProjectPath,
    pub lifecycle: Option<Lifecycle>,
    pub revision: Option<u64>,
    pub revision_id: RevisionId,
}

impl Header {
    /// Returns a header without a revision, for the legacy file and for a run that cannot
    /// be read.
    pub fn unchecked(id: &RunId, file: &ProjectPath, lifecycle: Option<Lifecycle>) -> Header {
        Header {
            id: id.clone(),
            file: file.clone(),
            lifecycle,
            revision: None,
            revision_id: RevisionId::default(),
        }
    }
}

/// Why a run is invalid, with what had been learnt about it by then.
pub struct Flaw {
    pub cause: Phrase,
    pub lifecycle: Option<Lifecycle>,
    pub seal: Option<SealStatus>,
}

impl Flaw {
    /// Returns the flaw of a damaged record, which breaks the seal too.
    pub fn in_records(cause: Phrase) -> Flaw {
        Flaw {
            seal: Some(SealStatus::Invalid),
            ..cause.into()
        }
    }
}

impl From<Phrase> for Flaw {
    fn from(cause: Phrase) -> Flaw {
        Flaw {
            cause,
            lifecycle: None,
            seal: None,
        }
    }
}

pub struct Meta<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Meta<'a> {
    pub fn of(sections: &Sections<'a>) -> Meta<'a> {
        let mut fields = Vec::new();
        for line in &sections.lines[sections.meta_span()] {
            if let Some((key, value)) = key_value(line) {
                fields.push((key, clean(value)));
            }
        }
        Meta(fields)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        let (_, value) = self.0.iter().find(|(name, _)| *name == key)?;
        Some(value)
    }

    /// Returns the content and approval seals, or the status of a run that has no usable pair.
    pub fn seals(&self) -> Result<(&'a str, &'a str), SealStatus> {
        match (self.get("content_seal"), self.get("approval_seal")) {
            (None, None) => Err(SealStatus::Unsealed),
            (Some(content), Some(approval)) if is_digest(content) && is_digest(approval) => {
                Ok((content, approval))
            }
            _ => Err(SealStatus::Invalid),
        }
    }

    /// Returns the value of `key` as `parse` understands it; the error names the key and what it `needs`.
    pub fn require<T>(
        &self,
        path: &str,
        key: &str,
        needs: &str,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> Result<T, Phrase> {
        let Some(value) = self.get(key) else {
            return Err(say!("run-field-missing", path = path, key = key));
        };
        match parse(value) {
            Some(parsed) => Ok(parsed),
            None => Err(say!(
                "run-field-invalid",
                path = path,
                key = key,
                value = excerpt(value, 60),
                needs = needs
            )),
        }
    }

    /// Checks what all versions require.
    pub fn header(
        &self,
        sections: &Sections,
        id: &RunId,
        file: &ProjectPath,
    ) -> Result<Header, Flaw> {
        self.check_shape(sections, file)?;
        self.require(file, "run_id", id, |written| (id == written).then_some(()))?;
        let lifecycles = "active | completed | superseded | abandoned";
        let lifecycle = Some(self.require(file, "lifecycle", lifecycles, lifecycle)?);
        match self.revision(file) {
            Ok((revision, revision_id)) => Ok(Header {
                revision: Some(revision),
                revision_id,
                ..Header::unchecked(id, file, lifecycle)
            }),
            Err(cause) => Err(Flaw {
                lifecycle,
                ..cause.into()
            }),
        }
    }

    fn revision(&self, path: &str) -> Result<(u64, RevisionId), Phrase> {
        let revision = self.require(path, "revision", "1, 2, 3, …", revision_number)?;
        let is_dated = !self.get("updated_at").unwrap_or_default().is_empty();
        if is_dated && self.seals() != Err(SealStatus::Unsealed) {
            self.require(path, "updated_at", "YYYY-MM-DDTHH:MM:SSZ", timestamp)?;
        }
        let id = self.require(path, "revision_id", "UUID", |id| is_uuid(id).then_some(id))?;
        Ok((revision, id.into()))
    }

    fn check_shape(&self, sections: &Sections, path: &str) -> Result<(), Phrase> {
        let mut seen = BTreeSet::new();
        for &(key, _) in &self.0 {
            if !seen.insert(key) {
                return Err(say!("run-field-twice", path = path, key = key));
            }
        }
        for (at, line) in sections.lines.iter().enumerate() {
            let line = line.trim();
            if line.starts_with('|') && !line.ends_with('|') {
                return Err(say!("run-table-open", path = path, line = at + 1));
            }
        }
        if self.seals() == Err(SealStatus::Unsealed) {
            self.check_that_no_field_is_swallowed(path)?;
        }
        Ok(())
    }

    /// Refuses an empty field ahead of a required one. The releases that write unsealed runs take the next line for
    /// an empty value, and then miss its field.
    fn check_that_no_field_is_swallowed(&self, path: &str) -> Result<(), Phrase> {
        for pair in self.0.windows(2) {
            let (key, value) = pair[0];
            let (next, _) = pair[1];
            if value.is_empty() && REQUIRED.contains(&next) {
                return Err(say!(
                    "run-field-swallows",
                    path = path,
                    key = key,
                    next = next
                ));
            }
        }
        Ok(())
    }
}

fn is_digest(seal: &str) -> bool {
    let Some(digits) = seal.strip_prefix("sha256:") else {
        return false;
    };
    let is_lower_hex = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    digits.len() == 64 && digits.bytes().all(is_lower_hex)
}

fn revision_number(text: &str) -> Option<u64> {
    match text.parse() {
        Ok(number) if number < u64::MAX && !text.starts_with(['0', '+']) => Some(number),
        _ => None,
    }
}

fn lifecycle(word: &str) -> Option<Lifecycle> {
    match word {
        "active" => Some(Lifecycle::Active),
        "completed" => Some(Lifecycle::Completed),
        "superseded" => Some(Lifecycle::Superseded),
        "abandoned" => Some(Lifecycle::Abandoned),
        _ => None,
    }
}

/// Parses a time in UTC, to the second or the millisecond.
fn timestamp(text: &str) -> Option<jiff::Timestamp> {
    let has_the_form = matches!(text.len(), 20 | 24) && text.ends_with('Z') && text.contains('T');
    if !has_the_form {
        return None;
    }
    // The caller's error names the value and the form that it needs.
    text.parse().ok()
}

pub fn is_uuid(text: &str) -> bool {
    text.len() == 36 && uuid::Uuid::try_parse(text).is_ok()
}
