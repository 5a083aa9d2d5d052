//! The code of a checkout as a person is shown it: each file's difference, and what is notable about it.

mod facts;
mod gate_files;
mod lines;
mod notices;
mod options;
mod page;
mod preface;
mod tree;

use crate::{
    code::Section,
    model::CheckResult,
    review::{
        CodeView, Since,
        code::{CodeDiff, CodeScope},
    },
};
pub use facts::{base_reason, counts, entry, rebased, section_heading, summary, what_is_folded};
pub use lines::add_file_change;
pub use notices::{bound_summary, notices};
pub use options::{PageOptions, ScopeChoice, ShownCode};
pub use page::{Arrangement, LaidOutFiles, Page};
use serde_json::{Value, json};
pub use tree::{Node, NodeKind};

/// The report of `show --screen code --json`. `unavailable` is the sentence that says why there is no code.
pub fn json(code: Option<ShownCode>, unavailable: Option<String>, checks: &[CheckResult]) -> Value {
    let (view, diff) = code.map(|code| (&**code.view, &**code.diff)).unzip();
    let (scope, commit) = match diff
        .inspect(|diff| diff.find_folds())
        .map(|diff| &diff.scope)
    {
        Some(CodeScope::Commit { id, message }) => {
            ("commit", json!({"id": id, "message": message}))
        }
        Some(CodeScope::SinceReview) => ("since_review", Value::Null),
        Some(CodeScope::Whole) | None => ("whole", Value::Null),
    };
    let mut files = Vec::new();
    for (file, details) in diff.into_iter().flat_map(CodeDiff::files) {
        files.push(json!({
            "path": file.path,
            "status": file.status(),
            "added": details.added,
            "removed": details.removed,
            "to_read": details.counts().to_read,
            "renamed_from": file.renamed_from,
            "is_text": details.is_text,
            "accounted_for": details.is_accounted_for,
            "blob": file.new.as_ref().map(|side| &side.id),
            "mode": file.new.as_ref().map(|side| side.mode.octal()),
        }));
    }
    let (mut kept_out, mut other_versions) = (Vec::new(), Vec::new());
    if let Some(view) = view {
        kept_out.extend(view.changes.kept_out_paths());
        for aside in &view.changes.aside {
            let place = match aside.section {
                Section::TakenBack => "default_branch",
                Section::Committed => "head",
                Section::Staged => "index",
                Section::Snapshot | Section::KeptOut => continue,
            };
            let version = if aside.section == Section::TakenBack {
                &aside.file.old
            } else {
                &aside.file.new
            };
            let blob = version.as_ref().map(|side| &side.id);
            other_versions.push(json!({"path": aside.file.path, "in": place, "blob": blob}));
        }
    }
    let rebase = view.and_then(CodeView::rebase);
    let since = |is_meant: fn(&Since) -> bool| {
        view.map(|view| view.paths_since(is_meant))
            .unwrap_or_default()
    };
    json!({
        "schema_version": 1,
        "base": view.map(|view| &view.changes.base.id),
        "base_reason": view.map(|view| facts::reason_id(&view.changes.base.reason)),
        "digest": view.map(|view| &view.changes.bound.digest),
        "scope": scope,
        "commit": commit,
        "files": files,
        "kept_out": kept_out,
        "other_versions": other_versions,
        "changed_since_approval": since(|since| matches!(since, Since::Approval(_))),
        "changed_since_decision": since(|since| matches!(since, Since::Decision)),
        "rebased": rebase.map(|it| json!({"onto": it.onto, "files": it.files})),
        "checks": checks,
        "unavailable": unavailable,
    })
}
