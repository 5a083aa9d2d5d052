//! The Run Meta section, and the rules that make a run file valid.

use super::{
    SealStatus,
    sections::{Sections, clean, key_value},
};
use crate::{
    base::{Phrase, say},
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
    /// For the legacy file, which has no revision, and for a run that cannot be read.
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
    /// The records are part of what is sealed.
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
        Meta(
            sections.lines[sections.meta_span()]
                .iter()
                .filter_map(|line| key_value(line))
                .map(|(key, value)| (key, clean(value)))
                .collect(),
        )
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| *value)
    }

    /// The content and approval seals, or the status of a run that has no usable pair.
    pub fn seals(&self) -> Result<(&'a str, &'a str), SealStatus> {
        let is_digest = |seal: &str| {
            seal.strip_prefix("sha256:").is_some_and(|hex| {
                hex.len() == 64
                    && hex
                        .bytes()
                        .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
            })
        };
        match (self.get("content_seal"), self.get("approval_seal")) {
            (None, None) => Err(SealStatus::Unsealed),
            (Some(content), Some(approval)) if is_digest(content) && is_digest(approval) => {
                Ok((content, approval))
            }
            _ => Err(SealStatus::Invalid),
        }
    }

    /// The value of `key` as `parse` understands it; the error names the key and what it `needs`.
    pub fn require<T>(
        &self,
        path: &str,
        key: &str,
        needs: &str,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> Result<T, Phrase> {
        let value = self
            .get(key)
            .ok_or_else(|| say!("run-field-missing", path = path, key = key))?;
        parse(value).ok_or_else(|| {
            say!(
                "run-field-invalid",
                path = path,
                key = key,
                value = crate::base::text::excerpt(value, 60),
                needs = needs
            )
        })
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
        let lifecycle = Some(self.require(
            file,
            "lifecycle",
            "active | completed | superseded | abandoned",
            lifecycle,
        )?);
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
            self.require(path, "updated_at", "YYYY-MM-DDTHH:MM:SSZ", |time| {
                is_time(time).then_some(())
            })?;
        }
        let id = self.require(path, "revision_id", "UUID", |id| is_uuid(id).then_some(id))?;
        Ok((revision, id.into()))
    }

    fn check_shape(&self, sections: &Sections, path: &str) -> Result<(), Phrase> {
        let mut seen = BTreeSet::new();
        if let Some((key, _)) = self.0.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(say!("run-field-twice", path = path, key = *key));
        }
        if let Some(at) = sections
            .lines
            .iter()
            .map(|line| line.trim())
            .position(|line| line.starts_with('|') && !line.ends_with('|'))
        {
            return Err(say!("run-table-open", path = path, line = at + 1));
        }
        // The releases that write unsealed runs take the next line for an empty value, and then miss its field.
        if self.seals() == Err(SealStatus::Unsealed)
            && let Some(pair) = self
                .0
                .windows(2)
                .find(|pair| pair[0].1.is_empty() && REQUIRED.contains(&pair[1].0))
        {
            return Err(say!(
                "run-field-swallows",
                path = path,
                key = pair[0].0,
                next = pair[1].0
            ));
        }
        Ok(())
    }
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

fn is_time(text: &str) -> bool {
    matches!(text.len(), 20 | 24)
        && text.ends_with('Z')
        && text.contains('T')
        && text.parse::<jiff::Timestamp>().is_ok()
}

pub fn is_uuid(text: &str) -> bool {
    text.len() == 36 && uuid::Uuid::try_parse(text).is_ok()
}
