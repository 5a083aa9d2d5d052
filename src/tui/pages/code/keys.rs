//! What the keys of the page of code do.

use super::file_list;
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    code::{Commit, Section},
    model::{ObjectId, ProjectPath},
    present::document::{Place, links::Landing},
    review::{BasePick, code::Item},
    tui::{
        compose::geometry,
        keymap::Action,
        message::{Reach, Wish, Work},
        pages::Page,
        state::{Pane, Subject, Target},
        update::Update,
    },
};

/// The steps in which the context widens.
const CONTEXTS: [usize; 5] = [0, 3, 10, 30, usize::MAX];

impl Update<'_> {
    /// Says whether `action` is one of the page's own.
    pub(super) fn act_on_code(&mut self, action: Action) -> bool {
        match action {
            Action::Accept => self.enter_code(),
            Action::Outline => self.pick_changed_file(),
            Action::NextFile | Action::PreviousFile => self.step_file(action),
            Action::MoreContext | Action::LessContext => self.change_context(action),
            Action::Viewed => self.toggle_viewed(),
            Action::PickBase => self.work(Work::ListCommits),
            Action::SideBySide => {
                if let Some(open) = &mut self.state.open {
                    open.code.options.side_by_side ^= true;
                }
            }
            _ => return false,
        }
        self.focus(Pane::Reader);
        true
    }

    fn step_file(&mut self, action: Action) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let reader = &mut open.reader;
        let mut starts = reader
            .layout
            .outline
            .iter()
            .filter(|heading| heading.level == 1)
            .map(|heading| heading.at);
        let found = match action {
            Action::NextFile => starts.find(|&at| at > reader.cursor),
            _ => starts.rfind(|&at| at < reader.cursor),
        };
        match found.and_then(|at| reader.layout.file_at(at)) {
            Some(position) => reader.go_to_file(position),
            None => self.tell(say!("reader-no-further")),
        }
    }

    fn change_context(&mut self, action: Action) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let context = &mut open.code.options.context;
        let next = match action {
            Action::MoreContext => CONTEXTS.into_iter().find(|step| step > context),
            _ => CONTEXTS.into_iter().rfind(|step| step < context),
        };
        *context = next.unwrap_or(*context);
        let now = if *context == usize::MAX {
            say!("code-whole-files")
        } else {
            say!("code-context", count = *context)
        };
        self.tell(now);
    }

    /// A file that is marked folds, and the cursor goes on to the next.
    fn toggle_viewed(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let position = open.reader.layout.file_at(open.reader.cursor).unwrap_or(0);
        let Some(view) = open.review.shown.code.view() else {
            return;
        };
        let next = (position + 1).min(view.items().len().saturating_sub(1));
        let Some(item @ Item::Difference(Section::Snapshot, file, _)) = view.item(position) else {
            return open.reader.go_to_file(next);
        };
        let (path, options) = (file.path.clone(), &mut open.code.options);
        let mark = (!options.has_viewed(item)).then(|| file.mark.clone());
        options.flipped.remove(&(Section::Snapshot, path.clone()));
        match &mark {
            Some(mark) => {
                options.viewed.insert(path.clone(), mark.clone());
                open.reader.go_to_file(next);
            }
            None => {
                options.viewed.remove(&path);
                open.reader.go_to_file(position);
            }
        }
        let run_id = open.review.run_id().clone();
        self.work(Work::KeepViewed(run_id, path, mark));
    }

    /// Enter: from the list to a file, on its heading folding it, and on a line to the whole file.
    fn enter_code(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let (Some(line), Some(view)) = (open.reader.line(), open.review.shown.code.view().cloned())
        else {
            return;
        };
        let position = open.reader.layout.file_at(open.reader.cursor);
        let Some(item) = position.and_then(|position| view.item(position)) else {
            return;
        };
        match (line.place, item) {
            (Place::Listed(position), _) => open.reader.go_to_file(position),
            (Place::File(_), Item::Untracked(kept_out)) if !kept_out.is_folder() => {
                self.open_code_file(&kept_out.path, Landing::Anywhere);
            }
            (Place::File(position), _) => {
                open.code.options.flip(item);
                open.reader.go_to_file(position);
            }
            (Place::KeptOut(_, at), Item::Untracked(kept_out)) if at < kept_out.files.len() => {
                self.open_code_file(&kept_out.files[at], Landing::Anywhere);
            }
            // The file on the disk is not the version of a commit or of the index.
            (
                Place::Text(spot),
                Item::Difference(Section::Snapshot | Section::KeptOut, file, _),
            ) if file.new.as_ref().is_some_and(|side| side.text().is_some()) => {
                self.open_code_file(
                    &file.path,
                    Landing::Line(spot.new.or(spot.old).unwrap_or(1)),
                );
            }
            _ => {}
        }
    }

    fn open_code_file(&mut self, path: &ProjectPath, landing: Landing) {
        let paths = Ok(vec![path.to_string()]);
        self.work(Work::ReadFiles(vec![Wish { paths, landing }], Reach::Link));
    }

    fn pick_changed_file(&mut self) {
        let Some(open) = &self.state.open else { return };
        let layout = &open.reader.layout;
        let mut items = Vec::new();
        let headings = layout.outline.iter().filter(|heading| heading.level == 1);
        let Some(view) = open.review.shown.code.view() else {
            return;
        };
        let columns = geometry::dialog_columns(self.state.size).saturating_sub(2);
        for (item, heading) in view.items().zip(headings) {
            items.push((
                file_list::row(open, item, columns),
                Target::Line(heading.at),
            ));
        }
        self.pick(
            say!("page-code"),
            items,
            layout.file_at(open.reader.cursor).unwrap_or(0),
        );
    }

    pub fn offer_bases(&mut self, commits: Vec<Commit>) {
        // The person has gone on to something else meanwhile.
        let (Some(open), None) = (&self.state.open, &self.state.dialog) else {
            return;
        };
        let mut items = vec![(
            Row::new(&self.state.locale.get("pick-base-automatic"), Tone::Plain),
            Target::Base(None),
        )];
        let mut current = 0;
        for Commit { id, subject } in commits {
            if open
                .review
                .shown
                .code
                .view()
                .is_some_and(|view| view.changes.base.id == id)
            {
                current = items.len();
            }
            items.push((
                Row::new(id.short(), Tone::Code)
                    .with("  ", Tone::Plain)
                    .with(&subject, Tone::Plain),
                Target::Base(Some(id)),
            ));
        }
        self.pick(say!("pick-base"), items, current);
    }

    pub fn choose_base(&mut self, id: Option<ObjectId>) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.code.pick = id.clone().map_or(BasePick::Automatic, BasePick::Commit);
        open.review.forget_code();
        open.reader.restart(Page::Code);
        let run_id = open.review.run_id().clone();
        self.state.tickets.cancel(Subject::Code);
        self.work(Work::KeepBase(run_id, id));
        self.put_new_question();
        self.read_code_again();
    }
}
