//! What is said in a line about the changes, and about each file.

use crate::{
    base::{
        Phrase, say,
        text::{self, Encoding, Row, Tone},
    },
    code::{Base, ChangedFile, Content, Mode, Reason, Rebase, Section, Side, Status, Storage},
    review::{
        CodeView,
        code::{Details, Generated, Item},
    },
};

pub fn summary(view: &CodeView) -> Phrase {
    let (count, base) = (view.files().len(), base_reason(&view.changes.base));
    let added: usize = view.files().map(|(_, details)| details.added).sum();
    let removed: usize = view.files().map(|(_, details)| details.removed).sum();
    let summary = say!("code-summary", count = count, base = base);
    summary.and_all((count > 0).then(|| say!("code-size", added = added, removed = removed)))
}

pub fn rebased(rebase: &Rebase) -> Phrase {
    say!(
        "code-rebased",
        id = rebase.onto.short(),
        count = rebase.files
    )
}

/// The base, and why it is that one.
pub fn base_reason(base: &Base) -> Phrase {
    let id = base.id.short();
    match &base.reason {
        Reason::Named(name) => say!("base-named", id = id, name = name),
        Reason::Picked => say!("base-picked", id = id),
        Reason::MergeBase(branch) => say!("base-merge", id = id, branch = branch),
        Reason::BeforeOwnWork(branch) => say!("base-before-own", id = id, branch = branch),
        Reason::PlanApproved => say!("base-plan", id = id),
        Reason::BeforeRun => say!("base-before-run", id = id),
        Reason::Head => say!("base-head", id = id),
        Reason::Empty => say!("base-empty"),
        Reason::Recorded => say!("base-recorded", id = id),
    }
}

pub(super) fn reason_id(reason: &Reason) -> &'static str {
    match reason {
        Reason::Named(_) => "named",
        Reason::Picked => "picked",
        Reason::MergeBase(_) => "merge_base",
        Reason::BeforeOwnWork(_) => "before_own_work",
        Reason::PlanApproved => "tp_approval",
        Reason::BeforeRun => "before_run",
        Reason::Head => "head",
        Reason::Empty => "empty_tree",
        Reason::Recorded => "recorded",
    }
}

/// Returns Git's letter for its status, or a symbol for its section, and a blank.
pub fn entry(item: Item) -> Row {
    let (letter, tone) = match item {
        Item::Difference(Section::Snapshot, file, _) => match file.status() {
            Status::Added => ("A ", Tone::Good),
            Status::Modified => ("M ", Tone::Accent),
            Status::Deleted => ("D ", Tone::Bad),
            Status::Renamed => ("R ", Tone::Code),
        },
        Item::Difference(Section::TakenBack, ..) => ("< ", Tone::Warning),
        Item::Difference(Section::Committed | Section::Staged, ..) => ("≠ ", Tone::Warning),
        Item::Difference(Section::KeptOut, ..) | Item::Untracked(_) => ("∅ ", Tone::Muted),
    };
    Row::new(letter, tone.bold())
}

/// Returns the heading of a section, and the sentence under it. The snapshot has neither.
pub fn section_heading(section: Section) -> Option<(Phrase, Phrase)> {
    match section {
        Section::Snapshot => None,
        Section::TakenBack => Some((say!("code-taken-back-title"), say!("code-taken-back-about"))),
        Section::Committed => Some((say!("code-committed-title"), say!("code-committed-about"))),
        Section::Staged => Some((say!("code-staged-title"), say!("code-staged-about"))),
        Section::KeptOut => Some((say!("code-kept-out-title"), say!("code-kept-out-about"))),
    }
}

/// Returns the counts of added and removed lines, each behind a blank. A count of 0 is left out.
pub fn counts(item: Item) -> Row {
    let mut row = Row::default();
    let Item::Difference(_, _, details) = item else {
        return row;
    };
    if details.added > 0 {
        row.push(&format!(" +{}", details.added), Tone::Good);
    }
    if details.removed > 0 {
        row.push(&format!(" -{}", details.removed), Tone::Bad);
    }
    row
}

/// Says why a file is folded, or how many of its lines are left to read.
pub fn what_is_folded(item: Item) -> Option<Phrase> {
    let Item::Difference(_, _, details) = item else {
        return None;
    };
    let count = details.counts().to_read;
    match details.generated {
        Some(Generated::ByAttribute) => Some(say!("code-mark-generated")),
        Some(Generated::LockFile) => Some(say!("code-mark-lock-file")),
        Some(Generated::Minified) => Some(say!("code-mark-minified")),
        None if count == 0 && details.counts().moved > 0 => Some(say!("code-mark-moved")),
        None if count < details.added + details.removed => {
            Some(say!("code-mark-to-read", count = count))
        }
        None => None,
    }
}

/// All that has changed about a file and is not in its lines.
pub(super) fn beside_the_lines(file: &ChangedFile, details: &Details) -> Vec<Phrase> {
    let mut facts = Vec::new();
    if let Some(from) = &file.renamed_from {
        facts.push(say!("code-renamed", from = from));
    }
    for path in file.renamed_from.iter().chain([&file.path]) {
        // Blanks that are doubled, or of another kind, would read like one.
        let is_odd = |word: &str| word.is_empty() || word.contains(char::is_whitespace);
        if path.split(' ').any(is_odd) || text::harmless(path) != **path {
            facts.push(say!("code-exact-name", name = format!("{:?}", &**path)));
        }
    }
    let is_executable = |side: &Option<Side>| {
        side.as_ref()
            .is_some_and(|side| side.mode == Mode::Executable)
    };
    match (is_executable(&file.old), is_executable(&file.new)) {
        (false, true) => facts.push(say!("code-executable")),
        (true, false) if file.new.is_some() => facts.push(say!("code-not-executable")),
        _ => {}
    }
    if let Some(what) = file.old.as_ref().and_then(kind) {
        facts.push(say!("code-was", what = what));
    }
    if let Some(what) = file.new.as_ref().and_then(kind) {
        facts.push(say!("code-is", what = what));
    }
    let stored = |side: &Option<Side>| side.as_ref().and_then(storage);
    match (stored(&file.old), stored(&file.new)) {
        (Some(old), Some(new)) if old == new => facts.push(say!("code-both", what = new)),
        (old, new) => {
            facts.extend(old.map(|what| say!("code-was", what = what)));
            facts.extend(new.map(|what| say!("code-is", what = what)));
        }
    }
    match (encoding(&file.old), encoding(&file.new)) {
        (Some(old), Some(new)) if old != new => {
            let (old, new) = (name(old), name(new));
            facts.push(say!("code-encoding-changed", old = old, new = new));
        }
        (None, Some(new)) if new != Encoding::Utf8 => {
            facts.push(say!("code-encoding", name = name(new)));
        }
        _ => {}
    }
    facts.extend_from_slice(&details.texts.facts);
    let is_text = |side: &Option<Side>| encoding(side).is_some();
    let is_all_new_or_gone = is_text(&file.old) != is_text(&file.new);
    if is_all_new_or_gone && details.added + details.removed == 0 {
        facts.push(say!("code-empty"));
    }
    facts
}

/// Says how Git stores a version, unless it stores what is shown.
fn storage(side: &Side) -> Option<Phrase> {
    match &side.storage {
        Storage::AsShown => None,
        Storage::Lfs => Some(say!("code-lfs")),
        Storage::LfsPointer => Some(say!("code-lfs-pointer")),
        Storage::Filtered(filter) => Some(say!("code-filtered", filter = filter)),
    }
}

fn encoding(side: &Option<Side>) -> Option<Encoding> {
    match side.as_ref()?.content {
        Content::Text(_, encoding) => Some(encoding),
        _ => None,
    }
}

fn name(encoding: Encoding) -> &'static str {
    match encoding {
        Encoding::Utf8 => "UTF-8",
        Encoding::Utf16Le => "UTF-16LE",
        Encoding::Utf16Be => "UTF-16BE",
    }
}

/// Says what a version is, unless it is a text. Its id tells it from any other.
fn kind(side: &Side) -> Option<Phrase> {
    let id = side.id.get(..12).unwrap_or(&side.id);
    Some(match &side.content {
        Content::Text(..) => return None,
        Content::Binary { bytes } => say!("code-binary", bytes = bytes.to_string(), id = id),
        Content::TooLong { bytes } => say!("code-too-long", bytes = bytes.to_string(), id = id),
        Content::Link(target) => say!("code-link", target = target, id = id),
        Content::Repository => say!("code-repository", id = id),
        Content::NotKept => say!("code-not-kept"),
    })
}
