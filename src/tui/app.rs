//! The console's state, and how messages from outside change it.

use super::{
    dialog::Dialog,
    effects::{Effect, Msg, Work},
    inbox::Inbox,
    open::{OpenRun, main_content},
    reader::{Content, Reader},
    view,
};
use crate::{
    approve::{Clearance, FailureKind},
    base::{Phrase, say, text::Tone},
    gate::Outcome,
    locale::Locale,
    model::RunId,
    model::{History, Note},
    present::card::{self, Inspection},
    project::{Selection, watch::Snapshot},
    review::{Asked, Decider, Ending, Rebind},
};
use jiff::Timestamp;
use ratatui::layout::Size;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Stays open.
    Console,
    /// Ends with the first decision.
    Ask,
    /// A console that starts at the inbox and says that its agent is simulated.
    Demo,
}

pub struct App {
    pub locale: Arc<Locale>,
    pub project_name: String,
    pub mode: Mode,
    pub size: Size,
    pub now: Timestamp,
    pub project: Snapshot,
    pub history: Arc<History>,
    pub inbox: Inbox,
    pub open: Option<OpenRun>,
    pub dialog: Option<Dialog>,
    /// A sentence above the key bar, until the next key.
    pub flash: Option<(Tone, Phrase)>,
    /// Counts the cards and confirmations that have come up. Keys read under an earlier count are `early`.
    pub question_number: u64,
    pub ticks: usize,
    /// How many exchanges wait to be worded as lessons.
    pub candidates: usize,
    pub(super) quit_after_write: bool,
    /// Until the person touches a key, the only run to decide opens by itself.
    pub(super) untouched: bool,
    wanted: Option<RunId>,
    effects: Vec<Effect>,
    pub(super) title: String,
}

impl App {
    pub fn new(
        decider: &Decider,
        mode: Mode,
        wanted: Option<RunId>,
        size: Size,
        now: Timestamp,
    ) -> App {
        App {
            locale: Arc::clone(&decider.locale),
            project_name: decider.project.name(),
            mode,
            size,
            now,
            project: Snapshot {
                loading: true,
                ..Snapshot::default()
            },
            history: Arc::default(),
            inbox: Inbox::new(mode == Mode::Ask),
            open: None,
            dialog: None,
            flash: decider
                .warnings
                .iter()
                .cloned()
                .reduce(Phrase::and)
                .map(|warnings| (Tone::Warning, warnings)),
            question_number: 1,
            ticks: 0,
            candidates: 0,
            quit_after_write: false,
            untouched: mode != Mode::Demo || wanted.is_some(),
            wanted,
            effects: Vec::new(),
            title: String::new(),
        }
    }

    pub fn update(&mut self, msg: Msg) -> Vec<Effect> {
        if self.is_laying_out() && matches!(msg, Msg::Input { .. }) {
            self.arrange();
        }
        match msg {
            Msg::Input { input, early } => self.input(input, early),
            Msg::SeveralLines => self.refuse_lines(),
            Msg::Project(project) => self.follow(project),
            Msg::History(history) => {
                if history.problem != self.history.problem {
                    self.flash = history
                        .problem
                        .clone()
                        .map(|problem| (Tone::Warning, problem));
                }
                self.history = history;
                self.inbox.rebuild(&self.project.catalog, &self.history);
                self.open.iter_mut().for_each(|open| {
                    open.reader.outdated |= open.reader.content == Content::History
                });
            }
            Msg::Opened {
                review,
                drafts,
                rebind,
            } => self.opened(review, drafts, rebind),
            Msg::Checked { version, clearance } => self.checked(&version, clearance),
            Msg::Presented { version, result } => {
                if matches!(self.dialog, Some(Dialog::Preparing { .. }))
                    && self
                        .open
                        .as_ref()
                        .is_some_and(|open| open.review.run.version == version)
                {
                    match result {
                        Ok(presentation) => self.confirm(Some(presentation)),
                        Err(failure) => self.explain(failure.sentence()),
                    }
                }
            }
            Msg::Settled { ending, awaited } => self.settled(ending, awaited),
            Msg::Files(files) => self.offer_files(files),
            Msg::Lessons(candidates) => {
                self.candidates = candidates;
                if let Some(id) = self
                    .run()
                    .filter(|_| !self.is_writing())
                    .map(|run| run.id.clone())
                {
                    self.read_run(&id, false);
                }
            }
            Msg::Done(phrase) => self.flash = Some((Tone::Good, phrase)),
            Msg::Problem(problem) => self.flash = Some((Tone::Warning, problem)),
            Msg::Tick => self.ticks += 1,
        }
        self.arrange();
        std::mem::take(&mut self.effects)
    }

    pub(super) fn request(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn work(&mut self, work: Work) {
        self.request(Effect::Work(work));
    }

    pub(super) fn tell(&mut self, phrase: Phrase) {
        self.flash = Some((Tone::Accent, phrase));
    }

    /// For what must not be missed or cut short.
    fn explain(&mut self, problem: Phrase) {
        self.dialog = Some(Dialog::Problem { problem, scroll: 0 });
    }

    pub(super) fn read_run(&mut self, id: &RunId, rebind: bool) {
        let (surroundings, history) = (
            Arc::clone(&self.project.catalog.surroundings),
            Arc::clone(&self.history),
        );
        self.work(Work::Open {
            id: id.to_owned(),
            surroundings,
            history,
            rebind,
        });
    }

    /// Something is under way that the screen shows progress for.
    pub fn is_busy(&self) -> bool {
        matches!(
            self.dialog,
            Some(Dialog::Preparing { .. } | Dialog::Writing)
        ) || self
            .open
            .as_ref()
            .is_some_and(|open| open.review.is_checking())
    }

    /// Only the start of a long document has been laid out. The next message does the rest.
    pub fn is_laying_out(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.reader.outdated)
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Writing))
    }

    fn follow(&mut self, project: Snapshot) {
        let before = std::mem::replace(&mut self.project, project);
        let waiting = self.inbox.waiting();
        self.inbox.rebuild(&self.project.catalog, &self.history);
        // Runs that are read late may belong above the first ones. Until the person has moved, the top is their place.
        if before.loading && self.untouched {
            self.inbox.go(super::keys::Move::Top, 0);
        }
        let news = self
            .inbox
            .waiting()
            .into_iter()
            .find(|gate| !before.loading && !waiting.contains(gate));
        if let Some((run, gate)) =
            news.and_then(|(id, gate)| Some((self.project.catalog.get(&id)?, gate)))
        {
            self.request(Effect::Alert(self.locale.say(&say!(
                "alert-ready",
                gate = gate,
                title = &run.title
            ))));
        }
        if let Some(id) = self.open.as_ref().map(|open| open.review.run.id.clone()) {
            let unchanged = before.catalog.get(&id).map(Arc::as_ptr)
                == self.project.catalog.get(&id).map(Arc::as_ptr);
            // The run changes by gatecard's own hand while it writes, and is read again afterwards.
            if !unchanged && !self.is_writing() {
                self.read_run(&id, false);
            }
        } else if self.untouched && !self.project.loading {
            match self.project.catalog.select(self.wanted.as_ref()) {
                Selection::One(run) => self.read_run(&run.id.clone(), true),
                Selection::Nothing(unknown)
                    if self.wanted.is_some() && self.project.problem.is_none() =>
                {
                    self.flash = Some((Tone::Warning, unknown))
                }
                _ => {}
            }
        }
    }

    fn opened(&mut self, review: Inspection, drafts: Vec<Note>, rebind: bool) {
        let run = Arc::clone(&review.run);
        let was = self.open.as_ref().map(|open| open.review.offered());
        if self.mode == Mode::Demo
            && !rebind
            && self.run().is_some_and(|shown| shown.version != run.version)
        {
            // It said that the agent would answer.
            self.flash.take_if(|(tone, _)| *tone == Tone::Good);
        }
        match self
            .open
            .as_mut()
            .filter(|open| open.review.run.id == run.id)
        {
            Some(open) if rebind => open.refresh(review, drafts, Rebind::ToNewVersion),
            Some(open) => open.refresh(review, drafts, Rebind::No),
            None => {
                self.open = Some(OpenRun::new(review, drafts));
                self.untouched = false;
                self.inbox.select(&run.id);
                self.request(Effect::Focus(Some(run.id.clone())));
            }
        }
        let Some(open) = &mut self.open else { return };
        let ask = open.review.is_checking() && (rebind || was != Some(open.review.offered()));
        if rebind || was != Some(open.review.offered()) {
            open.highlight = None;
            self.question_number += 1;
            self.close_approval();
        }
        if ask {
            self.work(Work::Check(Arc::clone(&run)));
        }
        self.work(Work::Remember {
            run,
            caught_up: false,
        });
    }

    /// Ends whatever step of an approval is on screen. Notes that are being typed stay.
    pub(super) fn close_approval(&mut self) {
        self.dialog.take_if(|dialog| {
            matches!(
                dialog,
                Dialog::PassNotes | Dialog::Preparing { .. } | Dialog::Confirm(_)
            )
        });
    }

    fn checked(&mut self, version: &crate::model::FilesDigest, clearance: Clearance) {
        let Some(open) = self
            .open
            .as_mut()
            .filter(|open| open.review.run.version == *version && open.review.is_checking())
        else {
            return;
        };
        let (granted, run) = (
            matches!(clearance, Clearance::Granted),
            Arc::clone(&open.review.run),
        );
        self.inbox
            .hold_back(version, matches!(clearance, Clearance::Withheld { .. }));
        self.inbox.rebuild(&self.project.catalog, &self.history);
        open.review.set_clearance(clearance);
        open.reader.outdated |= open.reader.content == Content::Details;
        if !granted {
            open.highlight = None;
            self.close_approval();
        } else if matches!(self.dialog, Some(Dialog::Preparing { .. })) {
            self.work(Work::Present(run));
        }
    }

    fn settled(&mut self, ending: Ending, awaited: bool) {
        self.dialog = None;
        let Some(run) = self.open.as_ref().map(|open| Arc::clone(&open.review.run)) else {
            return;
        };
        if self.mode == Mode::Ask || self.quit_after_write {
            return self.request(Effect::Quit(Some(Asked::about(Some(&run), ending))));
        }
        match &ending {
            Ending::Decided(decision, warnings) if warnings.is_empty() => {
                let next = match self.mode {
                    Mode::Demo => say!("demo-agent-answers"),
                    _ if awaited && decision.outcome != Outcome::Decline => {
                        say!("console-agent-told")
                    }
                    _ => say!("console-tell-agent"),
                };
                self.flash = Some((Tone::Good, ending.sentence().and(next)));
            }
            Ending::Failed(failure) if failure.kind == FailureKind::Stale => {
                self.flash = Some((Tone::Warning, ending.sentence()))
            }
            _ => self.explain(ending.sentence()),
        }
        if let (Some(open), Ending::Decided(decision, _)) = (&mut self.open, &ending) {
            open.review.decided(decision);
            if decision.outcome == Outcome::Approve {
                open.reader = Reader::new(main_content(&run));
            }
            open.reader.outdated = true;
        }
        // A send-back leaves the binding as it is: the agent may have changed the files already.
        self.read_run(
            &run.id,
            matches!(&ending, Ending::Decided(decision, _) if decision.outcome == Outcome::Approve),
        );
        self.open.iter_mut().for_each(|open| open.highlight = None);
    }

    /// The message about the open run's last decision.
    pub fn message(&self) -> Option<String> {
        let open = self.open.as_ref()?;
        // The journal may have failed to take it.
        let last = open
            .review
            .last_decision()
            .or(self.history.of(&open.review.run.id).next_back())?;
        Some(card::message(
            &last.run_id,
            last.gate,
            last.outcome,
            &self.history.notes_up_to(last),
            &self.locale,
        ))
    }

    pub fn run(&self) -> Option<&Arc<crate::project::OpenedRun>> {
        self.open.as_ref().map(|open| &open.review.run)
    }

    /// Brings what depends on the size up to date, so that drawing only has to read.
    fn arrange(&mut self) {
        let page = view::reader_text(self);
        if let Some(open) = &mut self.open {
            open.arrange(page, &self.history, &self.locale);
        }
        self.inbox.keep_in_view(view::inbox_rows(self));
        let title = self.locale.say(&say!(
            "window-title",
            project = &self.project_name,
            count = self.inbox.waiting_count()
        ));
        if title != self.title {
            self.title.clone_from(&title);
            self.request(Effect::Title(title));
        }
    }
}
