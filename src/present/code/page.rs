//! The page of code: one continuous difference, file by file.

use super::{PageOptions, ShownCode, counts, entry, facts, lines::FileLines, preface};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    code::{ChangedFile, KeptOut, Section},
    diff::Wanted,
    locale::Locale,
    model::{NoteState, ProjectPath},
    present::{
        answers::Labels,
        document::{Gutter, Layout, Place, Room, notation::Notation},
    },
    review::{
        CodeState, Inspection,
        code::{CodeDiff, CodeScope, Comparable, Details, Item},
    },
};
use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

/// The fewest columns in which two versions side by side can be read.
const NARROWEST_PAIR: usize = 72;
/// How many of a folder's files that are kept out of Git are named once it is unfolded.
const MOST_KEPT_OUT: usize = 2000;
/// A longer list of files would push the first difference off a small screen.
pub(super) const MOST_LISTED_ABOVE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// The list of files stands beside the page.
    Beside,
    /// A short list stands at the page's top.
    Above,
    /// The list stands at the top, and nothing is folded, since no key could unfold it.
    Printed,
}

/// The differences that have been laid out, so that folding one file leaves the others' work done.
#[derive(Default)]
pub struct LaidOutFiles {
    /// The files that they were made from.
    diff: Weak<CodeDiff>,
    /// The room and the gutter that they hold for, and whether the folds had been found.
    made_for: Option<(Room, Gutter, bool)>,
    by_position: BTreeMap<usize, ((Wanted, Labels), Layout)>,
}

pub struct Page<'a> {
    pub review: &'a Inspection,
    pub options: &'a PageOptions,
    pub arrangement: Arrangement,
    pub locale: &'a Locale,
    pub room: Room,
}

impl Page<'_> {
    /// Stops at the first file after `enough` lines of differences, and says whether it is whole.
    pub fn lay_out(&self, enough: usize, known: &mut LaidOutFiles) -> (Layout, bool) {
        if let Some(code) = ShownCode::new(self.review, self.options) {
            return self.lay_out_code(code, enough, known);
        }
        let (phrase, tone) = match &self.review.code {
            CodeState::Unreadable(cause) => {
                (say!("code-withheld").and(cause.clone()), Tone::Warning)
            }
            CodeState::Absent(cause) => (say!("code-unbound").and(cause.clone()), Tone::Warning),
            CodeState::Unread | CodeState::Read(_) => (say!("code-reading"), Tone::Muted),
        };
        let mut layout = Layout::default();
        self.say(&mut layout, Place::Preface, &phrase, tone);
        (layout, true)
    }

    fn lay_out_code(
        &self,
        code: ShownCode,
        enough: usize,
        known: &mut LaidOutFiles,
    ) -> (Layout, bool) {
        // The first rows of a large change do not wait for its folds.
        let has_folds = enough == usize::MAX || code.diff.is_quick_to_fold();
        if has_folds {
            code.diff.find_folds();
        }
        let mut layout = Layout {
            gutter: self.gutter(code.diff),
            ..Layout::default()
        };
        let made_for = Some((self.room, layout.gutter, has_folds));
        if known.made_for != made_for || known.diff.as_ptr() != Arc::as_ptr(code.diff) {
            *known = LaidOutFiles {
                diff: Arc::downgrade(code.diff),
                made_for,
                ..LaidOutFiles::default()
            };
        }
        let lengths = known
            .by_position
            .values()
            .map(|(_, part)| part.lines.len() + 2);
        layout.lines.reserve(lengths.sum());
        layout.push_at(Place::Preface, preface::rows(self, code));
        self.list_files(&mut layout, code);
        let mut section = Section::Snapshot;
        for (position, item) in code.diff.items().enumerate() {
            if layout.lines.len() > enough && !layout.files.is_empty() {
                return (layout, false);
            }
            if item.section() != section {
                section = item.section();
                self.begin_section(&mut layout, section);
            }
            self.add_item(&mut layout, code, (position, item), known);
        }
        (layout, has_folds)
    }

    fn gutter(&self, diff: &CodeDiff) -> Gutter {
        let mut longest = 0;
        for item in diff.items() {
            if let Item::Difference(_, _, details) = item {
                longest = longest.max(details.difference.changes.len());
            }
        }
        if self.options.side_by_side && self.room.columns >= NARROWEST_PAIR {
            Gutter::SideBySide(Gutter::digits(longest))
        } else {
            Gutter::OldAndNew(Gutter::digits(longest))
        }
    }

    fn say(&self, layout: &mut Layout, place: Place, phrase: &Phrase, tone: Tone) {
        let lead = Row::new(if place == Place::Preface { "" } else { "    " }, tone);
        let row = Row::new(&self.locale.say(phrase), tone);
        layout.push_at(place, row.hanging(&lead, self.room.columns));
    }

    fn list_files(&self, layout: &mut Layout, code: ShownCode) {
        let count = code.diff.files().len();
        let most = match self.arrangement {
            Arrangement::Beside => 0,
            Arrangement::Above => MOST_LISTED_ABOVE,
            Arrangement::Printed => usize::MAX,
        };
        if !(2..=most).contains(&count) {
            return;
        }
        layout.gap();
        for (position, item) in code.diff.items().enumerate().take(count) {
            let lead = Row::new("  ", Tone::Plain).then(&entry(item));
            let title = self.title(code, item, Tone::Plain.into());
            layout.push_at(
                Place::Listed(position),
                title.hanging(&lead, self.room.columns),
            );
        }
    }

    fn begin_section(&self, layout: &mut Layout, section: Section) {
        let Some((title, about)) = facts::section_heading(section) else {
            return;
        };
        layout.gap();
        let title =
            Row::new("━━ ", Tone::Accent).with(&self.locale.say(&title), Tone::Accent.bold());
        layout.push_at(Place::Preface, title.wrapped(self.room.columns));
        self.say(layout, Place::Preface, &about, Tone::Muted);
    }

    fn title(&self, code: ShownCode, item: Item, look: Look) -> Row {
        let mut row = Row::new(item.path(), look).then(&counts(item));
        let mut remark = |phrase: Phrase, tone| {
            row.push(" · ", Tone::Muted);
            row.push(&self.locale.say(&phrase), tone);
        };
        match item {
            _ if item.is_as_signed() => remark(say!("code-mark-signed"), Tone::Good),
            _ if code.has_viewed(item) => remark(say!("code-mark-viewed"), Tone::Good),
            Item::Difference(Section::Snapshot, _, details) if !details.is_accounted_for => {
                let wording = self.review.run_id().kind().wording();
                remark(say!(wording.unaccounted_mark), Tone::Warning);
            }
            Item::Untracked(kept_out) if kept_out.is_folder() => {
                let count = kept_out.files.len();
                remark(say!("code-file-count", count = count), Tone::Muted);
            }
            _ => {}
        }
        if let Some(phrase) = facts::what_is_folded(item) {
            remark(phrase, Tone::Accent);
        }
        row
    }

    fn add_item(
        &self,
        layout: &mut Layout,
        code: ShownCode,
        (position, item): (usize, Item),
        known: &mut LaidOutFiles,
    ) {
        let place = Place::File(position);
        let is_folded = match self.arrangement {
            Arrangement::Printed => matches!(item, Item::Untracked(_)),
            Arrangement::Beside | Arrangement::Above => code.is_folded(item),
        };
        let lead = Row::new(if is_folded { "▸ " } else { "▾ " }, Tone::Muted).then(&entry(item));
        // Headings without lines stand together.
        let follows_heading =
            matches!(layout.lines.last(), Some(line) if matches!(line.place, Place::File(_)));
        if !is_folded || !follows_heading {
            layout.gap();
        }
        layout.begin_section(1, item.path().to_string());
        let title = self.title(code, item, Tone::Plain.bold());
        layout.push_at(place, title.hanging(&lead, self.room.columns));
        match item {
            Item::Untracked(_) if is_folded => {}
            Item::Untracked(kept_out) => self.name_files(layout, position, kept_out),
            Item::Difference(_, file, details) => {
                for fact in facts::beside_the_lines(file, details) {
                    self.say(layout, place, &fact, Tone::Accent);
                }
                if !is_folded {
                    self.add_lines(layout, code.diff, (position, file, details), known);
                }
            }
        }
    }

    fn add_lines(
        &self,
        layout: &mut Layout,
        diff: &CodeDiff,
        (position, file, details): (usize, &ChangedFile, &Details),
        known: &mut LaidOutFiles,
    ) {
        let wanted = Wanted {
            context: self.options.context,
            opened: self
                .options
                .opened
                .get(&position)
                .cloned()
                .unwrap_or_default(),
            noted: self.noted_lines(&file.path),
        };
        let labels = match diff.scope {
            CodeScope::SinceReview if position < diff.files().len() => {
                Labels::new(self.review, &file.path, &details.difference)
            }
            _ => Labels::default(),
        };
        let needs = (wanted, labels);
        if known
            .by_position
            .get(&position)
            .is_none_or(|(made_for, _)| *made_for != needs)
        {
            let mut part = Layout::default();
            let Comparable { old, new, .. } = &details.texts;
            let legend = Notation::new(&details.difference, old, new).legend();
            if let Some(legend) = legend.into_iter().reduce(Phrase::and) {
                self.say(&mut part, Place::File(position), &legend, Tone::Muted);
            }
            let lines = FileLines {
                diff,
                file,
                details,
                labels: &needs.1,
                locale: self.locale,
                can_unfold: self.arrangement != Arrangement::Printed,
            };
            part.gutter = layout.gutter;
            lines.add_to(&mut part, &needs.0, self.room);
            known.by_position.insert(position, (needs, part));
        }
        layout.append(&known.by_position[&position].1);
    }

    /// Lists the lines under which a note stands, so that none is hidden with its line.
    fn noted_lines(&self, path: &ProjectPath) -> Vec<usize> {
        let mut lines = Vec::new();
        for tracked in &self.review.notes {
            if tracked.state != NoteState::Resolved && tracked.note.anchor.path() == Some(path) {
                lines.extend(tracked.stands_after.or(tracked.lines().map(|it| *it.end())));
            }
        }
        lines
    }

    fn name_files(&self, layout: &mut Layout, position: usize, kept_out: &KeptOut) {
        let lead = Row::new("    ", Tone::Plain);
        for (at, path) in kept_out.files.iter().enumerate().take(MOST_KEPT_OUT) {
            let rows = Row::new(path, Tone::Plain).hanging(&lead, self.room.columns);
            layout.push_at(Place::KeptOut(position, at), rows);
        }
        if let Some(count @ 1..) = kept_out.files.len().checked_sub(MOST_KEPT_OUT) {
            let more = say!("notes-more", count = count);
            self.say(layout, Place::File(position), &more, Tone::Muted);
        }
    }
}
