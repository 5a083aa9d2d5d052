//! The page of changes: each document against a version that the person knows.

use super::{Composer, Facts, PageKind};
use crate::{
    base::{
        Phrase, say,
        text::{Tone, file_name},
    },
    diff::{Difference, Kind},
    locale::Locale,
    model::ProjectPath,
    present::{
        answers::Labels,
        code,
        document::{Gutter, ShownFile},
    },
    review::{
        Comparison, Since,
        code::{ChangedSince, FileChange},
    },
    store::Looked,
    tui::{state::OpenRun, update::Update},
};
use std::sync::Arc;
use uuid::Uuid;

/// How many unchanged lines stand around a change.
const CONTEXT: usize = 2;

pub struct Changes;

impl PageKind for Changes {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-changes")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::Review(open.review.edition())
    }

    fn lay_out(&self, page: &mut Composer) {
        page.changes();
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        open.review.has_changes()
    }

    fn on_call(&self, update: &mut Update) {
        update.remember(Looked::AtChanges);
    }

    fn on_screen(&self, open: &mut OpenRun) {
        if open.looked_at.is_called {
            open.look_at_files();
            open.look_at_code();
        }
    }

    /// A file may stand on the page twice, and its notes with it.
    fn renew_note(&self, _: Uuid, _: &mut OpenRun, _: &Locale) -> bool {
        false
    }
}

impl Composer<'_> {
    fn changes(&mut self) {
        let review = &self.sheet.review;
        let mut longest = 0;
        for comparison in &review.shown.comparisons {
            longest = longest.max(comparison.old.as_ref().map_or(0, |old| old.lines().count()));
        }
        for run in [&review.shown.run, review.bound()] {
            for (_, bytes) in run.contents.iter() {
                longest = longest.max(bytes.iter().filter(|&&byte| byte == b'\n').count() + 1);
            }
        }
        let code_changes = review.code_changes();
        let since = review.shown.code.view().map_or(&[][..], |view| &view.since);
        for change in since
            .iter()
            .flat_map(|since| &since.files)
            .flatten()
            .chain(&code_changes)
        {
            for text in [&change.old, &change.new].into_iter().flatten() {
                longest = longest.max(text.lines().count());
            }
        }
        if review.has_changes() {
            self.layout.gutter = Gutter::OldAndNew(Gutter::digits(longest));
        }
        if let Some(rebase) = review.shown.code.view().and_then(|view| view.rebase()) {
            self.say(&code::rebased(rebase), Tone::Accent);
        }
        for changed in since {
            let title = match changed.since {
                Since::Approval(gate) => say!("code-since-approval-title", gate = gate),
                Since::Signature => say!("code-since-signed-title"),
                _ => say!("code-since-decision-title"),
            };
            self.code_changes(&title, &changed.since, changed.files.iter().flatten());
        }
        // After a revise they are the same changes once more.
        let since_decision = since.iter().find(|it| matches!(it.since, Since::Decision));
        let is_covered = |path: &ProjectPath| {
            let Some(ChangedSince {
                files: Ok(files),
                rebase,
                ..
            }) = since_decision
            else {
                return false;
            };
            rebase.is_some()
                || files.iter().any(|change| {
                    change.path == *path || change.renamed_from.as_ref() == Some(path)
                })
        };
        self.code_changes(
            &say!("code-while-open-title"),
            &Since::Seen,
            code_changes
                .iter()
                .filter(|change| !is_covered(&change.path)),
        );
        // What the agent made of the person's notes comes first.
        let mut comparisons: Vec<&Comparison> = review.shown.comparisons.iter().collect();
        comparisons.sort_by_key(|comparison| !matches!(comparison.since, Since::Decision));
        for comparison in &comparisons {
            self.comparison(comparison);
        }
        // What has changed under the open card and is not covered above: the run file, and files
        // that are new to the run.
        for path in review.changed() {
            let is_code = review.situation().sources.get(path).is_none()
                && review.bound().situation().sources.get(path).is_none();
            if is_code
                || comparisons
                    .iter()
                    .any(|comparison| comparison.path == *path)
            {
                continue;
            }
            self.heading(&say!(
                "changed-while-open",
                file = file_name(path),
                more = 0
            ));
            let old = review.bound().text(path).unwrap_or_default();
            self.difference(path, &old, &Since::Seen);
        }
        if self.layout.lines.is_empty() {
            self.say(&say!("changes-none"), Tone::Muted);
        }
    }

    fn code_changes<'c>(
        &mut self,
        title: &Phrase,
        since: &Since,
        changes: impl Iterator<Item = &'c FileChange>,
    ) {
        for (at, change) in changes.enumerate() {
            if at == 0 {
                self.heading(title);
            }
            code::add_file_change(
                &mut self.layout,
                change,
                matches!(since, Since::Decision).then_some(&self.sheet.review.shown),
                &self.sheet.locale,
                self.sheet.basis.room,
            );
        }
    }

    fn comparison(&mut self, comparison: &Comparison) {
        let file = file_name(&comparison.path);
        self.heading(&match comparison.since {
            Since::Approval(gate) => say!("changed-since-approval", gate = gate, file = file),
            Since::Decision => say!("changed-since-decision", file = file),
            Since::Seen | Since::Signature => say!("changed-since-seen", file = file),
        });
        match &comparison.old {
            Some(old) => self.difference(&comparison.path, old, &comparison.since),
            None => self.say(&say!("changes-old-unknown"), Tone::Warning),
        }
    }

    fn difference(&mut self, path: &ProjectPath, old: &str, since: &Since) {
        let new = self.sheet.review.shown.run.text(path).unwrap_or_default();
        let difference = Difference::new(old, &new, Kind::of(path));
        let labels = match since {
            Since::Decision => Labels::new(&self.sheet.review.shown, path, &difference),
            _ => Labels::default(),
        };
        let label = |changes: &_| labels.of(changes, &self.sheet.locale);
        let file = ShownFile {
            path: path.clone(),
            old: Arc::new(old.to_owned()),
            new: Arc::new(new.into_owned()),
        };
        if !self
            .layout
            .add_difference(&file, &difference, (CONTEXT, self.sheet.basis.room), label)
        {
            self.say(&say!("changes-same-text"), Tone::Muted);
        }
    }
}
