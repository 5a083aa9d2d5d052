//! The page of code: one continuous difference, file by file.

use super::{counts, entry, facts, summary};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    code::{ChangedFile, KeptOut, Section},
    diff::{Difference, Kind},
    locale::Locale,
    model::{FileMark, ProjectPath},
    present::document::{Gutter, Layout, Place, Room, ShownFile, notation::Notation},
    review::{
        CodeState, CodeView, Inspection,
        code::{Comparable, Details, FileChange, Item},
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Weak},
};

const USUAL_CONTEXT: usize = 3;
/// The fewest columns in which two versions side by side can be read.
const NARROWEST_PAIR: usize = 72;
/// How many of a folder's files that are kept out of Git are named once it is unfolded.
const MOST_KEPT_OUT: usize = 2000;
/// The names of lock files, which are written by programs and so start folded.
const LOCK_FILES: [&str; 6] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "packages.lock.json",
    "go.sum",
    "gradle.lockfile",
];

/// How the person has set the page.
#[derive(Clone, Debug, PartialEq)]
pub struct PageOptions {
    /// How many unchanged lines stand around a change.
    pub context: usize,
    pub side_by_side: bool,
    /// Each file as it was when it was marked.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
    /// The files that have been folded or unfolded by hand.
    pub flipped: BTreeSet<(Section, ProjectPath)>,
}

impl Default for PageOptions {
    fn default() -> PageOptions {
        PageOptions {
            context: USUAL_CONTEXT,
            side_by_side: false,
            viewed: BTreeMap::new(),
            flipped: BTreeSet::new(),
        }
    }
}

impl PageOptions {
    /// Returns whether this version of the file is marked as viewed. Only a file of the snapshot can be marked.
    pub fn has_viewed(&self, item: Item) -> bool {
        let Item::Difference(Section::Snapshot, file, _) = item else {
            return false;
        };
        self.viewed.get(&file.path) == Some(&file.mark)
    }

    pub fn count_viewed(&self, view: &CodeView) -> usize {
        view.items().filter(|item| self.has_viewed(*item)).count()
    }

    pub fn flip(&mut self, item: Item) {
        let key = (item.section(), item.path().clone());
        if !self.flipped.remove(&key) {
            self.flipped.insert(key);
        }
    }

    fn is_folded(&self, item: Item) -> bool {
        let path = item.path();
        let is_lock_file = path.ends_with(".lock") || LOCK_FILES.contains(&path.file_name());
        let starts_folded = is_lock_file
            || item.is_as_signed()
            || self.has_viewed(item)
            || matches!(item, Item::Untracked(_));
        starts_folded != self.flipped.contains(&(item.section(), path.clone()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// The list of files stands beside the page.
    Beside,
    /// The list stands at the page's top.
    Above,
    /// The list stands at the top, and nothing is folded, since no key could unfold it.
    Printed,
}

/// The differences that have been laid out, so that folding one file leaves the others' work done.
#[derive(Default)]
pub struct LaidOutFiles {
    /// The reading of the code that they were made from.
    view: Weak<CodeView>,
    /// The room, the gutter and the context that they hold for.
    made_for: Option<(Room, Gutter, usize)>,
    by_position: BTreeMap<usize, Layout>,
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
        let mut layout = Layout::default();
        let (phrase, tone) = match &self.review.code {
            CodeState::Read(view) => return self.lay_out_view(view, enough, known),
            CodeState::Unread => (say!("code-reading"), Tone::Muted),
            CodeState::Unreadable(cause) => {
                (say!("code-withheld").and(cause.clone()), Tone::Warning)
            }
            CodeState::Absent(cause) => (say!("code-unbound").and(cause.clone()), Tone::Warning),
        };
        self.say(&mut layout, Place::Preface, &phrase, tone);
        (layout, true)
    }

    fn lay_out_view(
        &self,
        view: &Arc<CodeView>,
        enough: usize,
        known: &mut LaidOutFiles,
    ) -> (Layout, bool) {
        let mut layout = Layout::default();
        let differences = view.details.iter().map(|details| &details.difference);
        let longest = differences.map(|it| it.changes.len()).max();
        let digits = Gutter::digits(longest.unwrap_or(0));
        layout.gutter = if self.options.side_by_side && self.room.columns >= NARROWEST_PAIR {
            Gutter::SideBySide(digits)
        } else {
            Gutter::OldAndNew(digits)
        };
        let made_for = Some((self.room, layout.gutter, self.options.context));
        if known.made_for != made_for || known.view.as_ptr() != Arc::as_ptr(view) {
            *known = LaidOutFiles {
                view: Arc::downgrade(view),
                made_for,
                ..LaidOutFiles::default()
            };
        }
        let lengths = known.by_position.values().map(|part| part.lines.len() + 2);
        layout.lines.reserve(lengths.sum());
        self.introduce(&mut layout, view);
        let mut section = Section::Snapshot;
        for (position, item) in view.items().enumerate() {
            if layout.lines.len() > enough && !layout.files.is_empty() {
                return (layout, false);
            }
            if item.section() != section {
                section = item.section();
                self.begin_section(&mut layout, section);
            }
            self.add_item(&mut layout, position, item, known);
        }
        (layout, true)
    }

    fn say(&self, layout: &mut Layout, place: Place, phrase: &Phrase, tone: Tone) {
        let lead = Row::new(if place == Place::Preface { "" } else { "    " }, tone);
        let row = Row::new(&self.locale.say(phrase), tone);
        layout.push_at(place, row.hanging(&lead, self.room.columns));
    }

    fn introduce(&self, layout: &mut Layout, view: &CodeView) {
        let changes = &view.changes;
        self.say(layout, Place::Preface, &summary(view), Tone::Plain);
        let mut remark = say!("code-whole-checkout");
        if !self.review.binds_code() {
            remark = remark.and(say!("code-not-at-gate"));
        }
        self.say(layout, Place::Preface, &remark, Tone::Muted);
        for warning in &changes.warnings {
            self.say(layout, Place::Preface, warning, Tone::Warning);
        }
        if self.arrangement != Arrangement::Beside && changes.files.len() > 1 {
            layout.gap();
            for (position, item) in view.items().enumerate().take(changes.files.len()) {
                let lead = Row::new("  ", Tone::Plain).then(&entry(item));
                let title = self.title(item, Tone::Plain.into());
                let rows = title.hanging(&lead, self.room.columns);
                layout.push_at(Place::Listed(position), rows);
            }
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

    fn title(&self, item: Item, look: Look) -> Row {
        let mut row = Row::new(item.path(), look).then(&counts(item));
        let mut remark = |phrase: Phrase, tone| {
            row.push(" · ", Tone::Muted);
            row.push(&self.locale.say(&phrase), tone);
        };
        match item {
            _ if item.is_as_signed() => remark(say!("code-mark-signed"), Tone::Good),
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
        if self.options.has_viewed(item) {
            remark(say!("code-mark-viewed"), Tone::Good);
        }
        row
    }

    fn add_item(&self, layout: &mut Layout, position: usize, item: Item, known: &mut LaidOutFiles) {
        let place = Place::File(position);
        let is_untracked = matches!(item, Item::Untracked(_));
        let is_folded = match self.arrangement {
            Arrangement::Printed => is_untracked,
            Arrangement::Beside | Arrangement::Above => self.options.is_folded(item),
        };
        let lead = Row::new(if is_folded { "▸ " } else { "▾ " }, Tone::Muted).then(&entry(item));
        // Untracked files have no lines, and so stand together.
        if !is_untracked
            || !matches!(layout.lines.last(), Some(line) if matches!(line.place, Place::File(_)))
        {
            layout.gap();
        }
        layout.begin_section(1, item.path().to_string());
        let title = self.title(item, Tone::Plain.bold());
        layout.push_at(place, title.hanging(&lead, self.room.columns));
        let (file, details) = match item {
            Item::Difference(_, file, details) => (file, details),
            Item::Untracked(kept_out) if !is_folded => {
                return self.name_files(layout, position, kept_out);
            }
            Item::Untracked(_) => return,
        };
        for fact in facts::beside_the_lines(file, details) {
            self.say(layout, place, &fact, Tone::Accent);
        }
        if !is_folded {
            let Comparable { old, new, .. } = &details.texts;
            let legend = Notation::new(&details.difference, old, new).legend();
            if let Some(legend) = legend.into_iter().reduce(Phrase::and) {
                self.say(layout, place, &legend, Tone::Muted);
            }
            let gutter = layout.gutter;
            let lines = known.by_position.entry(position);
            layout.append(lines.or_insert_with(|| self.difference(file, details, gutter)));
        }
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

    fn difference(&self, file: &ChangedFile, details: &Details, gutter: Gutter) -> Layout {
        let mut layout = Layout {
            gutter,
            ..Layout::default()
        };
        let shown = ShownFile {
            path: file.path.clone(),
            old: Arc::clone(&details.texts.old),
            new: Arc::clone(&details.texts.new),
        };
        layout.add_difference(shown, &details.difference, self.options.context, self.room);
        layout
    }
}

/// Adds one file's difference to the changes view.
pub fn add_file_change(layout: &mut Layout, change: &FileChange, locale: &Locale, room: Room) {
    layout.gap();
    layout.begin_section(2, change.path.to_string());
    let columns = room.columns.saturating_sub(layout.gutter.columns());
    layout.push(Row::new(&change.path, Tone::Plain.bold()).wrapped(columns));
    let mut remark = |phrase: &Phrase| {
        layout.push(Row::new(&locale.say(phrase), Tone::Muted).wrapped(columns));
    };
    let (Some(old), Some(new)) = (&change.old, &change.new) else {
        return remark(&say!("code-no-texts"));
    };
    if old == new {
        return remark(&say!("code-same-lines"));
    }
    let Comparable { old, new, facts } = Comparable::new(old, new);
    let difference = Difference::new(&old, &new, Kind::Code);
    let legend = Notation::new(&difference, &old, &new).legend();
    for fact in facts.iter().chain(&legend) {
        remark(fact);
    }
    let path = change.path.clone();
    let file = ShownFile { path, old, new };
    layout.add_difference(file, &difference, USUAL_CONTEXT, room);
}
