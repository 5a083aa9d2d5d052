//! The page of code.

pub mod file_list;
mod keys;
mod scopes;

use super::{Composer, Facts, Page, PageKind};
use crate::{
    base::{Phrase, say, sync::lock},
    code::{ChangedFile, Section},
    locale::Locale,
    model::{FilesDigest, ProjectPath},
    present::{
        code::{self, Arrangement, LaidOutFiles, PageOptions, ScopeChoice, ShownCode},
        document::{Heading, Layout},
    },
    review::{
        BasePick, CodeState,
        code::{CodeScope, Item},
    },
    tui::{keymap::Action, state::OpenRun, update::Update},
};
use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};
use uuid::Uuid;

/// What the page keeps for as long as the run is open.
#[derive(Clone, Default)]
pub struct CodePage {
    pub options: PageOptions,
    /// The version of the run, and its last decision, that the code was last asked for with.
    pub asked_for: Option<(FilesDigest, Option<Uuid>)>,
    pub pick: BasePick,
    pub was_seen: bool,
    /// The files' rows, which only the thread that lays the page out uses.
    laid_out: Arc<Mutex<LaidOutFiles>>,
}

pub struct Code;

impl PageKind for Code {
    fn title(&self, open: &OpenRun, locale: &Locale) -> String {
        locale.say(&match open.shown_code().map(|code| &code.diff.scope) {
            Some(CodeScope::SinceReview) => say!("page-code-since"),
            Some(CodeScope::Commit { id, .. }) => say!("page-code-commit", id = id.short()),
            Some(CodeScope::Whole) | None => say!("page-code"),
        })
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        let review = &open.review;
        Facts::Code(
            review.shown.code.clone(),
            review.situation().version.clone(),
            open.code.options.clone(),
            review.shown.viewed.clone(),
        )
    }

    fn lay_out(&self, page: &mut Composer) {
        let sheet = page.sheet;
        let code = code::Page {
            review: &sheet.review.shown,
            options: &sheet.code.options,
            arrangement: if sheet.basis.has_file_list {
                Arrangement::Beside
            } else {
                Arrangement::Above
            },
            locale: &sheet.locale,
            room: sheet.basis.room,
        };
        let enough = sheet.first_rows.unwrap_or(usize::MAX);
        (page.layout, page.is_whole) = code.lay_out(enough, &mut lock(&sheet.code.laid_out));
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        open.review.shown.binds_code() && open.review.shown.code.view().is_some()
    }

    fn is_loading(&self, open: &OpenRun) -> bool {
        open.review.shown.code == CodeState::Unread
    }

    fn on_call(&self, update: &mut Update) {
        update.read_code_again();
        update.ask_for_code();
    }

    fn on_screen(&self, open: &mut OpenRun) {
        let is_of_snapshot = !matches!(open.code.options.scope, ScopeChoice::Commit(_));
        open.code.was_seen |= is_of_snapshot && !open.reader.layout.outline.is_empty();
        // Elsewhere a change under the open card would be one among many, and pass unnoticed.
        let shows_news = open
            .shown_code()
            .is_some_and(|code| code.diff.scope == CodeScope::SinceReview);
        if shows_news && open.review.is_revised() && open.looked_at.is_called {
            open.look_at_code();
        }
    }

    fn act(&self, action: Action, update: &mut Update) -> bool {
        update.act_on_code(action)
    }

    fn hints(&self, open: &OpenRun) -> &'static [Action] {
        use Action::{
            MoreContext, NextFile, NextUnviewed, NoteHere, PickBase, PickScope, SideBySide,
            Suggest, Viewed,
        };
        match open.shown_code() {
            Some(code) if code.diff.item(0).is_some() => &[
                NoteHere,
                Suggest,
                Action::Outline,
                NextFile,
                Viewed,
                NextUnviewed,
                PickScope,
                MoreContext,
                SideBySide,
                PickBase,
            ],
            Some(_) => &[PickScope, PickBase],
            None => &[],
        }
    }

    fn heading<'a>(&self, layout: &'a Layout, at: usize) -> Option<&'a Heading> {
        let mut headings = layout.outline.iter();
        headings.rfind(|heading| heading.level == 1 && heading.at <= at)
    }

    fn has_file_list(&self, open: &OpenRun) -> bool {
        open.shown_code()
            .is_some_and(|code| code.diff.item(0).is_some())
    }
}

impl OpenRun {
    pub fn shown_code(&self) -> Option<ShownCode<'_>> {
        ShownCode::new(&self.review.shown, &self.code.options)
    }

    /// Returns where a file lies, if the reader shows it as a file of the snapshot.
    pub fn place_in_checkout(&self, path: &ProjectPath) -> Option<PathBuf> {
        let code = self.shown_code()?;
        let is_other_version = self.reader.page == Page::Code && {
            let item = self
                .reader
                .layout
                .file_at(self.reader.cursor)
                .and_then(|at| code.diff.item(at));
            matches!(code.diff.scope, CodeScope::Commit { .. })
                || item.is_some_and(|it| it.section() != Section::Snapshot)
        };
        let is_document = self.review.situation().sources.get(path).is_some();
        let is_code = code.view.changes.has_file_at(path) && !is_document && !is_other_version;
        is_code.then(|| self.review.situation().checkout.root().join(&**path))
    }

    pub fn changed_file_at_cursor(&self) -> Option<&ChangedFile> {
        let position = self.reader.layout.file_at(self.reader.cursor)?;
        match self.shown_code()?.diff.item(position)? {
            Item::Difference(_, file, _) => Some(file),
            Item::Untracked(_) => None,
        }
    }

    /// Says so if the person has not looked at the code, or has begun to mark files and left some.
    pub fn unseen_code_remark(&self) -> Option<Phrase> {
        let view = self
            .review
            .shown
            .code
            .view()
            .filter(|_| self.review.shown.binds_code())?;
        let viewed = view
            .files()
            .filter(|(file, _)| self.review.shown.has_viewed(file));
        let (viewed, count) = (viewed.count(), view.files().len());
        match viewed {
            _ if viewed == count => None,
            0 if self.code.was_seen => None,
            0 => Some(say!("code-never-seen")),
            _ => Some(say!("code-partly-viewed", viewed = viewed, count = count)),
        }
    }
}
