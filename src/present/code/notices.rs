//! What the card and the confirmation say about the code.

use super::{CodeState, CodeView, base_reason, summary};
use crate::{
    base::{Phrase, say, text::Tone},
    code::{ChangedFile, Mode, Reason},
    gate::Gate,
    model::ProjectPath,
    present::card::{Notice, Since},
    project::Run,
};

/// How many files a notice names.
const NAMED: usize = 3;

/// For a run at a gate that binds code. The gravest first.
pub fn notices(run: &Run, code: &CodeState) -> Vec<Notice> {
    let warning = |phrase| Notice {
        tone: Tone::Warning,
        phrase,
    };
    let remark = |phrase| Notice {
        tone: Tone::Accent,
        phrase,
    };
    let view = match code {
        _ if !run.binds_code() => return Vec::new(),
        CodeState::Unread => return Vec::new(),
        CodeState::Unreadable(cause) => {
            return vec![warning(say!("code-unbound").and(cause.clone()))];
        }
        CodeState::Absent(cause) => return vec![remark(say!("code-unbound").and(cause.clone()))],
        CodeState::Read(view) => view,
    };
    let mut notices = Vec::new();
    for changed in &view.since {
        let files = changed
            .files
            .as_ref()
            .map(|files| names(files.iter().map(|file| &file.path)));
        notices.extend(match (&changed.since, files) {
            (_, Ok(None)) => None,
            (Since::Approval(gate), Ok(Some(files))) => Some(warning(say!(
                "code-since-approval",
                gate = *gate,
                files = files
            ))),
            (_, Ok(Some(files))) => Some(remark(say!("code-since-decision", files = files))),
            (_, Err(cause)) => Some(warning(say!("code-since-unknown").and(cause.clone()))),
        });
    }
    let ignore_lists = names(
        view.changes
            .files
            .iter()
            .filter(|file| file.is_ignore_list())
            .map(|file| &file.path),
    );
    notices.extend(ignore_lists.map(|files| warning(say!("code-ignore-list", files = files))));
    let is_repository = |file: &&ChangedFile| {
        file.new
            .as_ref()
            .is_some_and(|side| side.mode == Mode::Repository)
    };
    let repositories = names(
        view.changes
            .files
            .iter()
            .filter(is_repository)
            .map(|file| &file.path),
    );
    notices
        .extend(repositories.map(|files| warning(say!("code-inner-repositories", files = files))));
    if view.files().len() == 0 && view.changes.base.reason == Reason::Head {
        notices.push(warning(say!("code-maybe-committed")));
    }
    notices.extend(unaccounted(run, view).map(warning));
    notices.extend(view.changes.warnings.iter().cloned().map(warning));
    notices.push(remark(summary(view)));
    let knows_qa = view
        .since
        .iter()
        .any(|changed| matches!(changed.since, Since::Approval(_)));
    if run.ready() == Some(Gate::Uat) && !knows_qa {
        notices.push(remark(say!("code-qa-elsewhere")));
    }
    notices
}

fn unaccounted(run: &Run, view: &CodeView) -> Option<Phrase> {
    let files = names(
        view.files()
            .filter(|(_, details)| !details.is_accounted_for)
            .map(|(file, _)| &file.path),
    )?;
    Some(if run.is_swarm() {
        say!("code-unreported", files = files)
    } else {
        say!("code-unmentioned", files = files)
    })
}

/// `None` if there are none.
fn names<'a>(mut paths: impl Iterator<Item = &'a ProjectPath>) -> Option<Phrase> {
    let named = Vec::from_iter(paths.by_ref().take(NAMED).map(|path| &**path));
    (!named.is_empty()).then(|| say!("code-names", names = named.join(", "), more = paths.count()))
}

/// What of the code an approval will be bound to. If it cannot be read, a warning says so.
pub fn bound_summary(code: &CodeState) -> Option<Phrase> {
    if let CodeState::Absent(_) = code {
        return Some(say!("code-unbound"));
    }
    let view = code.view()?;
    Some(say!(
        "record-code",
        count = view.files().len(),
        base = base_reason(&view.changes.base)
    ))
}
