//! The page of code: one continuous difference, file by file.

use super::{CodeState, CodeView, Details, FileChange, counts, entry, facts, summary, text_of};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    code::ChangedFile,
    locale::Locale,
    model::{CodeDigest, FileMark, ObjectId, ProjectPath},
    present::document::{
        Gutter, Layout, Place, Room, ShownFile,
        diff::{Difference, Kind},
    },
    project::Run,
};
use std::collections::{BTreeMap, BTreeSet};

const USUAL_CONTEXT: usize = 3;
/// In fewer columns, two versions side by side cannot be read.
const NARROWEST_PAIR: usize = 72;
/// They are written by programs, and so start folded.
const LOCK_FILES: [&str; 6] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "packages.lock.json",
    "go.sum",
    "gradle.lockfile",
];

/// How the person has set the page.
#[derive(Clone, Debug)]
pub struct PageOptions {
    /// How many unchanged lines stand around a change.
    pub context: usize,
    pub side_by_side: bool,
    /// Each file as it was when it was marked.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
    /// The files that have been folded or unfolded by hand.
    pub flipped: BTreeSet<ProjectPath>,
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
    pub fn has_viewed(&self, view: &CodeView, path: &ProjectPath) -> bool {
        self.viewed
            .get(path)
            .is_some_and(|mark| Some(mark) == view.mark(path))
    }

    pub fn count_viewed(&self, view: &CodeView) -> usize {
        view.files()
            .filter(|(file, _)| self.has_viewed(view, &file.path))
            .count()
    }

    fn is_folded(&self, view: &CodeView, path: &ProjectPath) -> bool {
        let is_lock_file = path.ends_with(".lock") || LOCK_FILES.contains(&path.file_name());
        (is_lock_file || self.has_viewed(view, path)) != self.flipped.contains(path)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// The list of files stands beside the page.
    Beside,
    /// It stands at the page's top.
    Above,
    /// The same, and nothing is folded, since no key could unfold it.
    Printed,
}

/// The differences that have been laid out, so that folding one file leaves the others' work done.
#[derive(Default)]
pub struct LaidOutFiles {
    /// The code, the room, the gutter and the context that they hold for.
    made_for: Option<(CodeDigest, ObjectId, Room, Gutter, usize)>,
    by_position: BTreeMap<usize, Layout>,
}

pub struct Page<'a> {
    pub code: &'a CodeState,
    /// The code is only the first of the changes.
    pub is_preview: bool,
    pub run: &'a Run,
    pub options: &'a PageOptions,
    pub arrangement: Arrangement,
    pub locale: &'a Locale,
    pub room: Room,
}

impl Page<'_> {
    /// Stops at the first file after `enough` lines of differences, and says whether it is whole.
    pub fn lay_out(&self, enough: usize, known: &mut LaidOutFiles) -> (Layout, bool) {
        let mut layout = Layout::default();
        match self.code {
            CodeState::Unread => self.say(
                &mut layout,
                Place::Preface,
                &say!("code-reading"),
                Tone::Muted,
            ),
            CodeState::Absent(cause) | CodeState::Unreadable(cause) => self.say(
                &mut layout,
                Place::Preface,
                &say!("code-unbound").and(cause.clone()),
                Tone::Warning,
            ),
            CodeState::Read(view) => {
                let longest = view
                    .files()
                    .filter_map(|(_, details)| Some(details.difference.as_ref()?.changes.len()))
                    .max();
                let digits = Gutter::digits(longest.unwrap_or(0));
                layout.gutter = if self.options.side_by_side && self.room.columns >= NARROWEST_PAIR
                {
                    Gutter::SideBySide(digits)
                } else {
                    Gutter::OldAndNew(digits)
                };
                let bound = &view.changes.bound;
                let made_for = Some((
                    bound.digest.clone(),
                    bound.base.clone(),
                    self.room,
                    layout.gutter,
                    self.options.context,
                ));
                if known.made_for != made_for {
                    *known = LaidOutFiles {
                        made_for,
                        ..LaidOutFiles::default()
                    };
                }
                layout.lines.reserve(
                    known
                        .by_position
                        .values()
                        .map(|part| part.lines.len() + 2)
                        .sum(),
                );
                self.introduce(&mut layout, view);
                for position in 0..view.files().len() {
                    if layout.lines.len() > enough && !layout.files.is_empty() {
                        return (layout, false);
                    }
                    self.add_file(&mut layout, view, position, known);
                }
            }
        }
        (layout, true)
    }

    fn say(&self, layout: &mut Layout, place: Place, phrase: &Phrase, tone: Tone) {
        let lead = Row::new(if place == Place::Preface { "" } else { "    " }, tone);
        layout.push_at(
            place,
            Row::new(&self.locale.say(phrase), tone).hanging(&lead, self.room.columns),
        );
    }

    fn introduce(&self, layout: &mut Layout, view: &CodeView) {
        let changes = &view.changes;
        let summary = if self.is_preview {
            say!("code-reading")
        } else {
            summary(view)
        };
        self.say(layout, Place::Preface, &summary, Tone::Plain);
        let mut remark = say!("code-whole-checkout");
        if !self.run.binds_code() {
            remark = remark.and(say!("code-not-at-gate"));
        }
        self.say(
            layout,
            Place::Preface,
            &changes.remarks.iter().cloned().fold(remark, Phrase::and),
            Tone::Muted,
        );
        for warning in &changes.warnings {
            self.say(layout, Place::Preface, warning, Tone::Warning);
        }
        if self.arrangement != Arrangement::Beside && changes.files.len() > 1 {
            layout.gap();
            for (position, (file, details)) in view.files().enumerate() {
                let lead = Row::new("  ", Tone::Plain).then(&entry(file));
                layout.push_at(
                    Place::Listed(position),
                    self.title(view, file, details, Tone::Plain.into())
                        .hanging(&lead, self.room.columns),
                );
            }
        }
    }

    fn title(&self, view: &CodeView, file: &ChangedFile, details: &Details, look: Look) -> Row {
        let mut row = Row::new(&file.path, look).then(&counts(details));
        if !details.is_accounted_for {
            let mark = if self.run.is_swarm() {
                say!("code-mark-unreported")
            } else {
                say!("code-mark-unmentioned")
            };
            row = row
                .with(" · ", Tone::Muted)
                .with(&self.locale.say(&mark), Tone::Warning);
        }
        if self.options.has_viewed(view, &file.path) {
            row = row
                .with(" · ", Tone::Muted)
                .with(&self.locale.get("code-mark-viewed"), Tone::Good);
        }
        row
    }

    fn add_file(
        &self,
        layout: &mut Layout,
        view: &CodeView,
        position: usize,
        known: &mut LaidOutFiles,
    ) {
        let (file, details) = (&view.changes.files[position], &view.details[position]);
        let place = Place::File(position);
        let is_folded =
            self.arrangement != Arrangement::Printed && self.options.is_folded(view, &file.path);
        let lead = Row::new(if is_folded { "▸ " } else { "▾ " }, Tone::Muted).then(&entry(file));
        layout.gap();
        layout.begin_section(1, file.path.to_string());
        layout.push_at(
            place,
            self.title(view, file, details, Tone::Plain.bold())
                .hanging(&lead, self.room.columns),
        );
        for fact in facts::beside_the_lines(file, details) {
            self.say(layout, place, &fact, Tone::Accent);
        }
        if !is_folded {
            let gutter = layout.gutter;
            layout.append(
                known
                    .by_position
                    .entry(position)
                    .or_insert_with(|| self.difference(file, details, gutter)),
            );
        }
    }

    fn difference(&self, file: &ChangedFile, details: &Details, gutter: Gutter) -> Layout {
        let mut layout = Layout {
            gutter,
            ..Layout::default()
        };
        let (old, new) = (text_of(file.old.as_ref()), text_of(file.new.as_ref()));
        // A text that has taken the place of something else, or given way to it, is shown whole.
        let shown = ShownFile {
            path: file.path.clone(),
            old: old.unwrap_or_default(),
            new: new.unwrap_or_default(),
        };
        let whole = details
            .difference
            .is_none()
            .then(|| Difference::new(&shown.old, &shown.new, Kind::Code));
        if let Some(difference) = details.difference.as_ref().or(whole.as_ref()) {
            layout.add_difference(shown, difference, self.options.context, self.room);
        }
        layout
    }
}

/// For the changes view.
pub fn add_file_change(layout: &mut Layout, change: &FileChange, locale: &Locale, room: Room) {
    layout.gap();
    layout.begin_section(2, change.path.to_string());
    let columns = room.columns.saturating_sub(layout.gutter.columns());
    layout.push(Row::new(&change.path, Tone::Plain.bold()).wrapped(columns));
    let remark = match (&change.old, &change.new) {
        (Some(old), Some(new)) if old != new => {
            let shown = ShownFile {
                path: change.path.clone(),
                old: old.clone(),
                new: new.clone(),
            };
            if layout.add_difference(
                shown,
                &Difference::new(old, new, Kind::Code),
                USUAL_CONTEXT,
                room,
            ) {
                return;
            }
            say!("code-same-lines")
        }
        (Some(_), Some(_)) => say!("code-same-lines"),
        _ => say!("code-no-texts"),
    };
    layout.push(Row::new(&locale.say(&remark), Tone::Muted).wrapped(columns));
}
