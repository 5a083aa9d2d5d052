//! Choosing what the page of code compares: its scope and its base.

use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    code::Commit,
    model::ObjectId,
    present::code::ScopeChoice,
    review::{
        BasePick,
        code::{CodeDiff, CodeScope},
    },
    tui::{
        message::Work,
        pages::Page,
        state::{Pane, Subject, Target},
        update::Update,
    },
};
use std::sync::Arc;

impl Update<'_> {
    pub(super) fn list_scopes(&mut self) {
        if let Some(code) = self.state.open.as_ref().and_then(|open| open.shown_code()) {
            self.work(Work::ListScopes(code.view.changes.base.id.clone()));
        }
    }

    /// Offers the scopes with the next one selected, so that Enter goes through them.
    pub fn offer_scopes(&mut self, commits: Vec<Commit>) {
        let (Some(open), None) = (&self.state.open, &self.state.dialog) else {
            return;
        };
        let Some(code) = open.shown_code() else {
            return;
        };
        let row = |title, diff: &CodeDiff| {
            let size = say!("code-file-count", count = diff.files().len());
            let row = self.state.said(&title, Tone::Plain).with("  ", Tone::Plain);
            row.then(&self.state.said(&size, Tone::Muted))
        };
        let mut items = vec![(
            row(say!("pick-scope-whole"), &code.view.whole),
            Target::Scope(ScopeChoice::Whole),
        )];
        if let Some(diff) = &code.view.since_review {
            items.push((
                row(say!("pick-scope-since"), diff),
                Target::Scope(ScopeChoice::SinceReview),
            ));
        }
        let mut next = usize::from(code.diff.scope == CodeScope::Whole);
        for commit in commits {
            if matches!(&code.diff.scope, CodeScope::Commit { id, .. } if *id == commit.id) {
                next = items.len() + 1;
            }
            items.push((commit_row(&commit), Target::Commit(commit.id)));
        }
        next %= items.len();
        self.pick(say!("pick-scope"), items, next);
    }

    pub fn read_commit(&mut self, id: ObjectId) {
        let Some(open) = &self.state.open else { return };
        if let Some(view) = open.review.shown.code.view() {
            let run = Arc::clone(&open.review.shown.run);
            self.work(Work::ReadCommit(id, run, Arc::clone(view)));
        }
    }

    pub fn look_at(&mut self, scope: ScopeChoice) {
        let Some(open) = self
            .state
            .open
            .as_mut()
            .filter(|it| it.reader.page == Page::Code)
        else {
            return;
        };
        open.code.options.scope = scope;
        open.code.options.opened.clear();
        open.code.options.flipped.clear();
        open.reader.restart(Page::Code);
        open.pane = Pane::Reader;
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
        let base = open
            .review
            .shown
            .code
            .view()
            .map(|view| &view.changes.base.id);
        for commit in commits {
            if base == Some(&commit.id) {
                current = items.len();
            }
            items.push((commit_row(&commit), Target::Base(Some(commit.id))));
        }
        self.pick(say!("pick-base"), items, current);
    }

    pub fn choose_base(&mut self, id: Option<ObjectId>) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.code.pick = id.clone().map_or(BasePick::Automatic, BasePick::Commit);
        open.code.options.scope = ScopeChoice::Whole;
        open.code.options.opened.clear();
        open.review.forget_code();
        open.reader.restart(Page::Code);
        let run_id = open.review.run_id().clone();
        self.state.tickets.cancel(Subject::Code);
        self.work(Work::KeepBase(run_id, id));
        self.put_new_question();
        self.read_code_again();
    }
}

fn commit_row(commit: &Commit) -> Row {
    let id = Row::new(commit.id.short(), Tone::Code);
    id.with("  ", Tone::Plain)
        .with(&commit.subject, Tone::Plain)
}
