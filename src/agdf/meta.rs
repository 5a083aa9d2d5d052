//! The Run Meta section, and the rules that make a run file valid.

use super::{
    Lifecycle, Run, SealStatus,
    sections::{Sections, clean, key_value},
};
use crate::base::{Phrase, say};
use std::collections::BTreeSet;

const REQUIRED: [&str; 5] = [
    "control_state_version",
    "run_id",
    "lifecycle",
    "revision",
    "revision_id",
];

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

    /// Checks what all versions require, and takes the lifecycle and the revision into `run`.
    pub fn check(&self, sections: &Sections, run: &mut Run) -> Result<(), Phrase> {
        let path = run.file.as_str();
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
        self.require(path, "run_id", &run.id, |id| (id == run.id).then_some(()))?;
        run.lifecycle = Some(self.require(
            path,
            "lifecycle",
            "active | completed | superseded | abandoned",
            lifecycle,
        )?);
        let number = |text: &str| {
            text.parse::<u64>()
                .ok()
                .filter(|&n| n < u64::MAX && !text.starts_with(['0', '+']))
        };
        run.revision = Some(self.require(path, "revision", "1, 2, 3, …", number)?);
        if self.get("updated_at").is_some_and(|time| !time.is_empty())
            && self.seals() != Err(SealStatus::Unsealed)
        {
            self.require(path, "updated_at", "YYYY-MM-DDTHH:MM:SSZ", |time| {
                is_time(time).then_some(())
            })?;
        }
        run.revision_id = self.require(path, "revision_id", "UUID", |id| {
            is_uuid(id).then(|| id.to_owned())
        })?;
        Ok(())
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

pub fn is_run_id(id: &str) -> bool {
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-');
    id.len() <= 128
        && id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id.bytes().all(allowed)
}
