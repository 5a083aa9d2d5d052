//! Lays a page out, away from the screen's thread.

use super::{Page, code::CodePage, notes::Walk};
use crate::{
    base::{
        Phrase,
        text::{Look, Row, Tone},
    },
    diff::Moves,
    gate::Gate,
    locale::Locale,
    model::{FileMark, FilesDigest, History, ProjectPath, TextDigest, TrackedNote},
    present::{
        checks::Running,
        code::PageOptions,
        document::{Layout, Room, WIDEST_PROSE},
    },
    review::{CodeState, Inspection, Review},
    tui::{
        compose::{geometry, margin, reading},
        state::{OpenRun, State},
    },
};
use std::{collections::BTreeMap, sync::Arc};

/// Stands for all that a page shows of the run, apart from the notes.
#[derive(Clone, PartialEq)]
pub enum Facts {
    Document(TextDigest),
    Text(Arc<String>),
    Bytes(Arc<Vec<u8>>),
    /// Anything that the review knows, by its edition.
    Review(u64),
    /// The same, with the check that is running.
    Checks(u64, Option<Running>),
    /// The run's files, its gate and its round.
    Run(FilesDigest, Option<Gate>, usize),
    Code(
        CodeState,
        FilesDigest,
        PageOptions,
        BTreeMap<ProjectPath, FileMark>,
    ),
}

impl Facts {
    pub fn of_run(review: &Inspection) -> Facts {
        Facts::Run(
            review.situation().version.clone(),
            review.ready(),
            review.round(),
        )
    }
}

/// What a layout is made from. The same basis and the same notes give the same rows.
#[derive(Clone, PartialEq)]
pub struct Basis {
    pub room: Room,
    pub is_raw: bool,
    pub has_file_list: bool,
    facts: Facts,
}

impl Basis {
    pub fn of(state: &State, open: &OpenRun) -> Basis {
        let beside = reading::file_list_columns(state, open);
        let columns = geometry::reader_page(state.size, open.pane).width - beside;
        Basis {
            room: Room {
                columns: columns.into(),
                long_lines: open.reader.long_lines,
            },
            is_raw: open.reader.raw,
            has_file_list: beside > 0,
            facts: open.reader.page.kind().facts(open),
        }
    }

    /// Says whether keys can go on in the rows of this basis until those of `next` have come.
    ///
    /// They can if only a text has changed. Rows that point into the run or the code by position
    /// would lead a key to something else than what they show.
    pub fn serves_until(&self, next: &Basis) -> bool {
        let has_own_text = matches!(
            next.facts,
            Facts::Document(_) | Facts::Text(_) | Facts::Review(_) | Facts::Checks(..)
        );
        let with_next_facts = Basis {
            facts: next.facts.clone(),
            ..*self
        };
        with_next_facts == *next && (has_own_text || self.facts == next.facts)
    }
}

/// A copy of all that is needed to lay a page out.
pub struct Sheet {
    page: Page,
    pub basis: Basis,
    pub review: Review,
    pub history: Arc<History>,
    pub locale: Arc<Locale>,
    pub withheld: Option<Phrase>,
    pub code: CodePage,
    pub walk: Walk,
    pub running_check: Option<Running>,
    /// If the person starts at the top, this many rows will do until the rest has come.
    pub first_rows: Option<usize>,
    /// The texts in which the person's place may be marked.
    marked_sources: Vec<Arc<String>>,
}

pub struct LaidOut {
    pub layout: Layout,
    pub is_whole: bool,
    pub columns: usize,
    /// The run's notes as they were when the rows were made.
    pub notes: Vec<TrackedNote>,
    /// Where the lines of each earlier text have gone.
    pub moves: Vec<(Arc<String>, Moves)>,
}

impl Sheet {
    pub fn new(state: &State, open: &OpenRun, basis: Basis) -> Sheet {
        let starts_at_top = open.reader.starts_at_top();
        Sheet {
            page: open.reader.page.clone(),
            basis,
            review: open.review.clone(),
            history: Arc::clone(state.checkouts.history()),
            locale: Arc::clone(&state.locale),
            withheld: state.withheld(),
            code: open.code.clone(),
            walk: open.walk.clone(),
            running_check: open.running_check.clone(),
            first_rows: starts_at_top.then_some(state.size.height.into()),
            marked_sources: open.reader.marked_sources(),
        }
    }

    pub fn lay_out(self) -> LaidOut {
        let columns = self.basis.room.columns;
        let mut page = Composer {
            sheet: &self,
            columns: columns.min(WIDEST_PROSE),
            layout: Layout::default(),
            is_whole: true,
        };
        self.page.kind().lay_out(&mut page);
        let (mut layout, is_whole) = (page.layout, page.is_whole);
        let notes = self.review.shown.notes.clone();
        layout.insert(margin::notes(
            &layout,
            &self.review.shown,
            &notes,
            &self.locale,
            columns,
        ));

        let mut moves = Vec::new();
        for earlier in self.marked_sources {
            if earlier != layout.source {
                let lines = Moves::new(&earlier, &layout.source);
                moves.push((earlier, lines));
            }
        }
        LaidOut {
            layout,
            is_whole,
            columns,
            notes,
            moves,
        }
    }
}

/// A page in the making.
pub struct Composer<'a> {
    pub sheet: &'a Sheet,
    /// The width for prose.
    pub columns: usize,
    pub layout: Layout,
    /// A page that stops after the sheet's first rows clears this.
    pub is_whole: bool,
}

impl Composer<'_> {
    pub fn said(&self, phrase: &Phrase, look: impl Into<Look>) -> Row {
        Row::new(&self.sheet.locale.say(phrase), look)
    }

    pub fn say(&mut self, phrase: &Phrase, look: impl Into<Look>) {
        let gutter = self.layout.gutter.columns();
        let columns = self.sheet.basis.room.columns.saturating_sub(gutter);
        let rows = self.said(phrase, look).wrapped(columns.min(WIDEST_PROSE));
        self.layout.push(rows);
    }

    pub fn heading(&mut self, phrase: &Phrase) {
        self.layout.gap();
        self.layout.begin_section(1, self.sheet.locale.say(phrase));
        self.say(phrase, Tone::Accent.bold());
    }
}
