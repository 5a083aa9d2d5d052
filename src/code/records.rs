//! Telling a run's records from code. Only records are left out of the snapshot.

use super::{Mode, git::Repository, name::Name};

/// The endings of documents, data and pictures, and of the files that a write leaves for a moment.
const RECORD_ENDINGS: [&str; 16] = [
    "md", "json", "jsonl", "txt", "log", "document", "sig", "png", "jpg", "jpeg", "gif", "webp",
    "pdf", "lock", "reclaim", "pending",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Code,
    Record,
    /// The list of signers or the playbook: a record whose change the card names.
    Rules,
}

impl Repository {
    pub(super) fn role_of(&self, name: &Name, mode: Mode) -> Role {
        if mode != Mode::File {
            return Role::Code;
        }
        let outer_name;
        let name = if self.place.is_top() {
            name
        } else {
            outer_name = self.place.join(&name.0);
            &outer_name
        };
        match name.below(&self.project) {
            Some(path) if path.starts_with(b".") => role_in_project(&String::from_utf8_lossy(path)),
            _ => Role::Code,
        }
    }
}

fn role_in_project(path: &str) -> Role {
    // A file that is about to replace another is named after it.
    let (path, is_temporary) = match path.rsplit_once(".tmp-") {
        Some((target, rest)) if !rest.contains(['.', '/']) => (target, true),
        _ => (path, false),
    };
    let ending = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let holds_records = [
        ".agdf/control/",
        ".gatecard/approvals/",
        ".gatecard/swarms/",
    ]
    .iter()
    .any(|folder| path.starts_with(folder));
    match path {
        ".gatecard/allowed_signers" | ".gatecard/playbook.md" if !is_temporary => Role::Rules,
        ".gatecard/allowed_signers" | ".gatecard/playbook.md" => Role::Record,
        ".gatecard/approvals/.gitattributes" => Role::Record,
        _ if holds_records && RECORD_ENDINGS.contains(&&*ending) => Role::Record,
        _ => Role::Code,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_code_wherever_it_lies() {
        for record in [
            ".agdf/control/runs/a/RUN_STATE.md",
            ".agdf/control/runs/a/RUN_STATE.md.lock",
            ".agdf/control/runs/a/RUN_STATE.md.tmp-12-ab",
            ".gatecard/approvals/a/QA-1.json.sig",
            ".gatecard/swarms/a/results/b.json",
        ] {
            assert!(role_in_project(record) == Role::Record, "{record}");
        }
        for code in [
            ".agdf/notes.md",
            ".agdf/control/runs/a/evidence/check.py",
            ".agdf/control/Makefile",
            ".agdf/control/a.md.tmp-1.sh",
            ".gatecard/build.sh",
            ".gatecard/data.json",
            ".gatecard/swarms/a/run.js",
        ] {
            assert!(role_in_project(code) == Role::Code, "{code}");
        }
    }
}
