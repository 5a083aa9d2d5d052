//! The parts of one note, as rows.

use crate::{
    base::{
        Phrase, PhraseValue, say,
        text::{Look, Row, Tone, excerpt},
    },
    locale::Locale,
    model::{Anchor, Note, NoteKind, NoteState, PassageState, TrackedNote},
};

/// How much of a note stands in a list of one line each, in characters.
const SUMMARY: usize = 200;
/// Between the lines of a file, a reply takes at most this many rows.
const REPLY_IN_MARGIN: usize = 8;

/// Where a note is. AGDF's own documents go by their file names.
pub fn place_label(anchor: &Anchor) -> Phrase {
    match anchor.path() {
        Some(path) if path.starts_with(".agdf/") => place_label_in(anchor, path.file_name().into()),
        Some(path) => place_label_in(anchor, path.into()),
        None => place_label_in(anchor, "".into()),
    }
}

/// The lines of a passage that is gone are those that it had.
pub fn label(note: &Note) -> Phrase {
    let place = place_label(&note.anchor);
    if note.is_on_removal() {
        say!("note-on-removed", place = place)
    } else if note.is_gone() {
        say!("note-formerly", place = place)
    } else {
        place
    }
}

/// Says where a note is, with `file` as the name of its file.
pub fn place_label_in(anchor: &Anchor, file: PhraseValue) -> Phrase {
    match anchor {
        Anchor::Lines(passage) if passage.line == passage.end_line => {
            say!("note-on-line", path = file, line = passage.line)
        }
        Anchor::Lines(passage) => say!(
            "note-on-lines",
            path = file,
            line = passage.line,
            last = passage.end_line
        ),
        Anchor::Section(passage) => say!("note-on-section", path = file, line = passage.line),
        Anchor::File { .. } => say!("note-on-file", path = file),
        Anchor::Task { id, .. } => say!("note-on-task", id = id),
        Anchor::Review => say!("note-general"),
    }
}

/// Returns a note's number, if it has one yet, and its place.
pub fn numbered_label(note: &Note, locale: &Locale) -> String {
    let label = locale.say(&label(note));
    match note.number {
        Some(number) => format!("{number} · {label}"),
        None => label,
    }
}

/// Sums up a note on one line, however long.
pub fn summary(note: &Note, locale: &Locale) -> Row {
    let words = match &note.suggestion {
        Some(suggestion) if note.text.trim().is_empty() => format!("→ {suggestion}"),
        _ => note.text.clone(),
    };
    Row::new(&numbered_label(note, locale), Tone::Muted)
        .with(": ", Tone::Muted)
        .with(&excerpt(&words, SUMMARY), Tone::Plain)
}

pub fn quote_rows(anchor: &Anchor, columns: usize) -> Vec<Row> {
    let bar = Row::new("▎ ", Tone::Muted);
    let mut rows = Vec::new();
    for line in anchor.quote().unwrap_or_default().lines() {
        rows.extend(Row::new(line, Tone::Muted).hanging(&bar, columns));
    }
    rows
}

/// The person's text, and the wording that they suggest.
pub(super) fn words(tracked: &TrackedNote, locale: &Locale, columns: usize) -> Vec<Row> {
    let tone = if tracked.state == NoteState::Resolved {
        Tone::Muted
    } else {
        Tone::Accent
    };
    let mut italic = Look::from(tone);
    italic.italic = true;
    let symbol = if tracked.note.kind == NoteKind::Question {
        "? "
    } else {
        "✎ "
    };
    let mut rows = behind_symbol(symbol, tracked.note.text.trim(), italic, columns);
    if let Some(wording) = &tracked.note.suggestion {
        let removal = locale.get("note-suggests-removal");
        let wording = match wording.trim_end() {
            "" => &removal,
            wording => wording,
        };
        rows.extend(behind_symbol("→ ", wording, tone.into(), columns));
    }
    rows
}

pub(super) fn behind_symbol(symbol: &str, text: &str, look: Look, columns: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in text.lines() {
        let lead = if rows.is_empty() { symbol } else { "  " };
        let lead = Row::new(lead, look.tone.bold());
        rows.extend(Row::new(line, look).hanging(&lead, columns));
    }
    rows
}

/// How far the note has got.
pub(super) fn progress(tracked: &TrackedNote) -> (Phrase, Tone) {
    match tracked.state {
        NoteState::Draft if tracked.note.reply_to.is_some() => {
            (say!("reply-is-draft"), Tone::Muted)
        }
        NoteState::Draft => (say!("note-is-draft"), Tone::Muted),
        NoteState::Open if tracked.note.is_answered() => (say!("note-is-answered"), Tone::Muted),
        NoteState::Open if tracked.heard => (say!("note-is-heard"), Tone::Muted),
        NoteState::Open => (say!("note-is-unheard"), Tone::Warning),
        NoteState::Resolved | NoteState::Withdrawn => (say!("note-is-resolved"), Tone::Good),
    }
}

/// What has become of its passage. That an open note's is untouched is worth a warning.
pub(super) fn passage_remark(tracked: &TrackedNote) -> Option<(Phrase, Tone)> {
    match tracked.note.passage? {
        // Under a reply it has a sentence of its own, and a question asks for no change.
        PassageState::Unchanged if tracked.note.is_answered() || tracked.note.asks() => None,
        PassageState::Unchanged if tracked.is_open() && tracked.has_changed_file => {
            Some((say!("note-changed-elsewhere"), Tone::Warning))
        }
        PassageState::Unchanged if tracked.is_open() && tracked.heard => {
            Some((say!("note-passage-unchanged"), Tone::Warning))
        }
        PassageState::Unchanged => None,
        PassageState::Changed => Some((say!("note-passage-changed"), Tone::Good)),
        PassageState::Gone if tracked.note.is_on_removal() => None,
        PassageState::Gone => Some((say!("note-passage-gone"), Tone::Accent)),
    }
}

/// A note under its passage. A draft on one line that is as it was needs no remark.
pub fn in_margin(
    tracked: &TrackedNote,
    shows_passage: bool,
    locale: &Locale,
    columns: usize,
) -> Vec<Row> {
    let mut rows = Vec::new();
    if !shows_passage {
        rows = quote_rows(&tracked.note.anchor, columns);
    }
    rows.extend(words(tracked, locale, columns));
    let mut remarks = Vec::new();
    if let Some(number) = tracked.note.number {
        remarks.push((
            say!("note-number", number = number.to_string()),
            Tone::Muted,
        ));
    }
    if let Some(reach) = reach(&tracked.note) {
        remarks.push((reach, Tone::Muted));
    }
    if !tracked.is_draft() || tracked.note.reply_to.is_some() || tracked.note.asks() {
        remarks.push(progress(tracked));
    }
    remarks.extend(passage_remark(tracked));
    let mut tail = Row::default();
    for (phrase, tone) in remarks {
        tail.push(" · ", Tone::Muted);
        tail.push(&locale.say(&phrase), tone);
    }
    match rows.pop_if(|last| last.width() + tail.width() <= columns) {
        Some(last) => rows.push(last.then(&tail)),
        None if tail.is_empty() => {}
        None => rows.extend(tail.hanging(&Row::new(" ", Tone::Plain), columns)),
    }
    rows.extend(super::thread::replies(
        tracked,
        REPLY_IN_MARGIN,
        locale,
        columns,
    ));
    rows
}

/// Says how far a note reaches, if it is about more than the line above it.
fn reach(note: &Note) -> Option<Phrase> {
    match &note.anchor {
        Anchor::Lines(passage) if passage.end_line > passage.line && !note.is_gone() => Some(say!(
            "note-reach-lines",
            line = passage.line,
            last = passage.end_line
        )),
        Anchor::Section(_) => Some(say!("note-reach-section")),
        Anchor::File { .. } => Some(say!("note-reach-file")),
        _ => None,
    }
}
