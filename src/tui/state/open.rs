//! The run on screen: its review, and the person's place in it.

use super::{
    Search,
    reader::{Places, Reader},
    seen::SeenLines,
};
use crate::{
    base::{Phrase, text},
    gate::Gate,
    model::{BoundCode, FilesDigest, TrackedNote},
    playbook::Vote,
    present::{
        card::Choice,
        document::{Place, Side},
    },
    review::{
        FollowedChanges, Inspection, Rebind, Review,
        agents_questions::AgentsQuestion,
        trace::{self, Traced},
    },
    tui::pages::{Document, Page, code::CodePage, main_page, notes::Walk},
};
use std::{borrow::Cow, collections::BTreeMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Card,
    Reader,
}

pub struct OpenRun {
    pub review: Review,
    pub pane: Pane,
    /// Where the keys were when a page such as the trace was called up. Leaving it leads back there.
    pub pane_before_page: Pane,
    pub highlight: Option<Choice>,
    pub reader: Reader,
    pub seen: SeenLines,
    /// The lessons that are ticked on this screen, by gate and lesson.
    pub votes: BTreeMap<(Gate, String), Vote>,
    pub walk: Walk,
    /// The question of the agent's that was last put to the person.
    pub last_question: Option<AgentsQuestion>,
    pub code: CodePage,
    /// The check that is running in this checkout.
    pub running_check: Option<crate::present::checks::Running>,
    /// The versions whose changes the person has had before them.
    pub looked_at: LookedAt,
    /// The card has come up by itself, and the person has not touched a key since.
    pub is_arriving: bool,
}

#[derive(Default)]
pub struct LookedAt {
    pub files: Option<FilesDigest>,
    pub code: Option<BoundCode>,
    /// The person has called the page up since the last change. One that arrives later may lie out of sight.
    pub is_called: bool,
}

impl OpenRun {
    pub fn new(reading: Inspection, places: Places) -> OpenRun {
        OpenRun {
            reader: Reader::new(main_page(reading.situation(), reading.step()), places),
            seen: SeenLines::default(),
            review: Review::new(reading),
            pane: Pane::Card,
            pane_before_page: Pane::Card,
            highlight: None,
            votes: BTreeMap::new(),
            walk: Walk::default(),
            last_question: None,
            code: CodePage::default(),
            running_check: None,
            looked_at: LookedAt::default(),
            is_arriving: false,
        }
    }

    /// Passes a new reading to the review, and has the reader follow.
    pub fn refresh(&mut self, reading: Inspection, own_changes: FollowedChanges, rebind: Rebind) {
        // The reader moves on to the next gate's document, unless the person is reading.
        let main = main_page(reading.situation(), reading.step());
        if self.pane == Pane::Card && main != self.main_page() {
            self.reader.restart(main);
        }
        if reading.situation().version != self.review.situation().version {
            (self.looked_at.files, self.looked_at.is_called) = (None, false);
        }
        self.review.refresh(reading, own_changes, rebind);
    }

    /// Notes that the person has the changes to the run's own files before them.
    pub fn look_at_files(&mut self) {
        self.looked_at.files = Some(self.review.situation().version.clone());
    }

    pub fn look_at_code(&mut self) {
        let code = self.review.shown.code.bound();
        if self.looked_at.code.as_ref() != code {
            self.looked_at.code = code.cloned();
        }
    }

    /// Says whether the person has looked at all that has changed under the open card.
    pub fn has_looked_at_changes(&self) -> bool {
        let (review, run) = (&self.review, self.review.situation());
        let knows_files = [
            Some(&review.bound().situation().version),
            self.looked_at.files.as_ref(),
        ]
        .contains(&Some(&run.version));
        let knows_code = [review.bound_code().bound(), self.looked_at.code.as_ref()]
            .contains(&review.shown.code.bound());
        let has_looked = self.looked_at.files.is_some() || self.looked_at.code.is_some();
        has_looked && knows_files && (knows_code || !review.shown.binds_code())
    }

    pub fn awaits_rows(&self) -> bool {
        let is_loading = self.pane == Pane::Reader && self.reader.page.kind().is_loading(self);
        self.reader.awaits_rows || is_loading
    }

    /// Shows a line of one of the run's documents. One step back leads to where the person was.
    pub fn show_line(&mut self, path: &str, line: usize) {
        self.reader.follow(Page::document(path), Some(line));
        self.pane = Pane::Reader;
    }

    pub fn main_page(&self) -> Page {
        main_page(self.review.situation(), self.review.shown.step())
    }

    pub fn show_main_page(&mut self) {
        self.reader.restart(self.main_page());
    }

    /// Ends the selection or the search, else goes back along the trail, else to the card.
    pub fn step_back(&mut self) {
        if self.reader.selecting.take().is_some() {
            return;
        }
        if !self.reader.search.query.is_empty() {
            self.reader.search = Search::default();
            return;
        }
        let was_on_page = self.file().is_none();
        let went_back = self.reader.go_back();
        if was_on_page && !went_back {
            self.show_main_page();
        }
        if !went_back {
            self.pane = Pane::Card;
        } else if was_on_page {
            self.pane = self.pane_before_page;
        }
    }

    /// One of the run's files, a changed one, or the one that the reader shows.
    pub fn text_of(&self, path: &str) -> Option<Cow<'_, str>> {
        match self.file() {
            Some((shown, text)) if shown == path => Some(text),
            _ if let Some(text) = self.review.shown.run.text(path) => Some(text),
            _ => {
                let (_, new) = self
                    .review
                    .shown
                    .code
                    .view()?
                    .changes
                    .sides_at(&path.into())?;
                Some(text::canonical(new?.text()?.as_bytes()))
            }
        }
    }

    pub fn note_at_cursor(&self) -> Option<&TrackedNote> {
        match self.reader.line()?.place {
            Place::Note(id) if self.pane == Pane::Reader => self.review.shown.note(id),
            _ => None,
        }
    }

    /// The path and text of what the reader shows, if that is a file.
    pub fn file(&self) -> Option<(&str, Cow<'_, str>)> {
        match &self.reader.page {
            Page::Document(Document(path)) => Some((path, self.review.shown.run.text(path)?)),
            Page::File(file) => Some((&file.path, file.text.as_str().into())),
            _ => None,
        }
    }

    /// The run's ids that the cursor's row shows, or stands for in the trace.
    pub fn ids_at_cursor(&self) -> Vec<&Traced> {
        let (trace, Some(line)) = (&self.review.shown.trace, self.reader.line()) else {
            return Vec::new();
        };
        let mut ids: Vec<&Traced> = Vec::new();
        match line.place {
            Place::Id(position) => ids.extend(trace.ids.get(position)),
            Place::Note(_)
            | Place::File(_)
            | Place::Listed(_)
            | Place::KeptOut(..)
            | Place::Hidden(..)
            | Place::Pixels(_) => {}
            _ if trace.ids.is_empty() => {}
            _ => {
                for id in trace::in_line(line.row.text()) {
                    if !ids.iter().any(|traced| traced.id == id) {
                        ids.extend(trace.get(&id));
                    }
                }
                ids.retain(|traced| !self.is_defined_at_cursor(traced));
            }
        }
        ids
    }

    fn is_defined_at_cursor(&self, traced: &Traced) -> bool {
        let lines = self
            .reader
            .line()
            .and_then(|line| line.spot()?.on(Side::New));
        let (Some(at), Some(lines)) = (traced.defined, lines) else {
            return false;
        };
        let is_here = self.reader.page.path() == Some(self.review.shown.trace.path(at))
            && lines.contains(&at.line);
        is_here && traced.again.is_empty()
    }

    /// Says so if some of the document being decided has not been on screen.
    pub fn unseen_remark(&self) -> Option<Phrase> {
        let run = self.review.bound();
        let path = &run
            .situation()
            .document_for(
                self.review
                    .bound_gate()
                    .filter(|_| run.id().kind().has_gate_documents())?,
            )?
            .path;
        self.seen.remark(path.file_name(), &run.text(path)?)
    }

    /// The gate is ready, and nothing stands in the way of the first option.
    pub fn takes_approval(&self) -> bool {
        self.review.ready().is_some() && self.review.withheld().is_none()
    }
}
