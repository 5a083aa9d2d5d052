//! What the seals of all versions share: the content digest, the status, and naming the file that broke it.

use super::{
    Run, SealStatus,
    meta::Meta,
    run::Finding,
    sections::{Sections, key_value},
};
use crate::{
    base::{Phrase, files, say},
    gate::Reason,
};
use std::collections::BTreeMap;

/// The run file without the four lines that change with every revision.
pub fn body(sections: &Sections) -> String {
    let meta = sections.meta_span();
    let volatile = |line| {
        matches!(
            key_value(line),
            Some((
                "revision" | "revision_id" | "content_seal" | "approval_seal",
                _
            ))
        )
    };
    let kept = sections
        .lines
        .iter()
        .enumerate()
        .filter(|(at, line)| !(meta.contains(at) && volatile(line)));
    kept.map(|(_, line)| *line).collect::<Vec<_>>().join("\n")
}

pub fn content<'a>(
    domain: &'a str,
    body: &'a str,
    listed: impl Iterator<Item = (&'a str, &'a str)>,
) -> String {
    files::digest(
        [domain, "\n", body, "\n\0artefacts"]
            .into_iter()
            .chain(listed.flat_map(|(path, digest)| ["\n", path, "\t", digest])),
    )
}

/// Compares the stored seals with the `computed` content and approval seals.
pub fn judge(run: &mut Run, meta: &Meta, computed: impl FnOnce(&Run) -> (String, String)) {
    run.seal = meta.seals().map_or_else(
        |status| status,
        |(content, approval)| {
            run.content_seal = content.to_owned();
            match computed(run) {
                (_, actual) if actual != approval => SealStatus::ApprovalsChanged,
                (actual, _) if actual != content => SealStatus::ContentChanged,
                _ => SealStatus::Valid,
            }
        },
    );
}

/// `recorded` holds, by path, the digest (or its start) that the run last noted for a file.
pub fn finding(run: &Run, recorded: &BTreeMap<String, String>) -> Option<Finding> {
    let in_run_file = say!("in-file", path = &run.file);
    match run.seal {
        SealStatus::Invalid => Some(Finding::block(Reason::SealInvalid, in_run_file)),
        SealStatus::ApprovalsChanged => {
            Some(Finding::block(Reason::ApprovalsUnrecorded, in_run_file))
        }
        SealStatus::ContentChanged => {
            Some(Finding::block(Reason::SealMismatch, culprit(run, recorded)))
        }
        SealStatus::None | SealStatus::Unsealed | SealStatus::Valid => None,
    }
}

fn culprit(run: &Run, recorded: &BTreeMap<String, String>) -> Phrase {
    let differs = |path: &&String| {
        recorded
            .get(*path)
            .is_some_and(|digest| !run.sources.digest(path).starts_with(digest))
    };
    let changed: Vec<_> = run
        .sources
        .iter()
        .map(|(path, _)| path)
        .filter(differs)
        .map(String::as_str)
        .collect();
    if let [first, rest @ ..] = changed.as_slice() {
        return say!("seal-file-changed", path = *first, more = rest.len());
    }
    // A version-2 run notes no digest for a draft. Among the files that remain, the newest is the best lead.
    let unproven: Vec<_> = run
        .sources
        .iter()
        .filter(|(path, _)| !recorded.contains_key(*path))
        .collect();
    let lead = unproven
        .iter()
        .max_by_key(|(_, source)| (!source.stamp.exists(), source.stamp.modified));
    match lead {
        Some((path, _)) if unproven.len() > 1 => say!("seal-file-probably", path = *path),
        _ => say!("seal-file-changed", path = &run.file, more = 0),
    }
}
