//! What the keys of the page of code do.

use crate::{
    base::say,
    code::Section,
    model::ProjectPath,
    present::document::{Place, links::Landing},
    review::code::{CodeScope, Item},
    tui::{
        keymap::Action,
        message::{Reach, Wish, Work},
        state::Pane,
        update::Update,
    },
};
use std::sync::Arc;

/// The steps in which the context widens.
const CONTEXTS: [usize; 5] = [0, 3, 10, 30, usize::MAX];

impl Update<'_> {
    /// Says whether `action` is one of the page's own.
    pub(super) fn act_on_code(&mut self, action: Action) -> bool {
        match action {
            Action::Accept => self.enter_code(),
            Action::Outline => self.show_file_list(),
            Action::NextFile | Action::PreviousFile => self.step_file(action),
            Action::MoreContext | Action::LessContext => self.change_context(action),
            Action::Viewed => self.toggle_viewed(),
            Action::NextUnviewed => self.go_to_unviewed(),
            Action::PickScope => self.list_scopes(),
            Action::PickBase => self.work(Work::ListBases),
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
        let Some(code) = open.shown_code() else {
            return;
        };
        let next = position + usize::from(code.diff.item(position + 1).is_some());
        let Some(item @ Item::Difference(Section::Snapshot, file, _)) = code.diff.item(position)
        else {
            return open.reader.go_to_file(next);
        };
        let (path, view, scope) = (
            file.path.clone(),
            Arc::clone(code.view),
            code.diff.scope.clone(),
        );
        let mark = (!code.has_viewed(item)).then(|| file.mark.clone());
        let options = &mut open.code.options;
        options.flipped.remove(&(Section::Snapshot, path.clone()));
        open.reader
            .go_to_file(if mark.is_some() { next } else { position });
        if let CodeScope::Commit { id, .. } = scope {
            if !options
                .viewed_in_commits
                .remove(&(id.clone(), path.clone()))
            {
                options.viewed_in_commits.insert((id, path));
            }
            return;
        }
        open.review.set_viewed(&path, mark.clone());
        let run_id = open.review.run_id().clone();
        self.work(Work::KeepViewed(run_id, view, path, mark));
    }

    /// Goes round to the next file that is not viewed and has something to read.
    fn go_to_unviewed(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let Some(code) = open.shown_code() else {
            return;
        };
        let first = open
            .reader
            .layout
            .file_at(open.reader.cursor)
            .map_or(0, |at| at + 1);
        let count = code.diff.files().len();
        let is_left =
            |item: Item| !code.has_viewed(item) && !item.is_all_folded() && !item.is_as_signed();
        let mut positions = (first..count).chain(0..first.min(count));
        match positions.find(|&at| code.diff.item(at).is_some_and(is_left)) {
            Some(position) => open.reader.go_to_file(position),
            None => self.tell(say!("code-all-viewed")),
        }
    }

    /// Enter leads from the list to a file, folds it on its heading, opens hidden lines, and on a line shows the whole file.
    fn enter_code(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let diff = open.shown_code().map(|code| Arc::clone(code.diff));
        let position = open.reader.layout.file_at(open.reader.cursor);
        let (Some(line), Some(diff), Some(position)) = (open.reader.line(), diff, position) else {
            return;
        };
        let Some(item) = diff.item(position) else {
            return;
        };
        let is_on_disk = !matches!(diff.scope, CodeScope::Commit { .. });
        match (line.place, item) {
            (Place::Hidden(first, last), _) => {
                open.code
                    .options
                    .opened
                    .entry(position)
                    .or_default()
                    .push(first..last + 1);
                open.reader.stay_at_row();
            }
            (Place::Listed(_), _) => open.reader.go_to_file(position),
            (Place::File(_), Item::Untracked(kept_out)) if !kept_out.is_folder() => {
                self.open_code_file(&kept_out.path, Landing::Anywhere);
            }
            (Place::File(_), _) => {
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
            ) if is_on_disk && file.new.as_ref().is_some_and(|side| side.text().is_some()) => {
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
}
