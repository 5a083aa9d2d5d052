//! The page of the person's checks, with their output as it comes.

use super::{Composer, Facts, PageKind};
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    locale::Locale,
    present::checks,
    tui::{keymap::Action, state::OpenRun, update::Update},
};

pub struct Checks;

impl PageKind for Checks {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-checks")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::Checks(open.review.edition(), open.running_check.clone())
    }

    fn lay_out(&self, page: &mut Composer) {
        let sheet = page.sheet;
        let review = &sheet.review.shown;
        if review.checks.is_empty() {
            page.say(&say!("checks-how"), Tone::Plain);
            page.layout.gap();
            for line in checks::example(review.situation().checkout.root()) {
                page.layout
                    .push(Row::new(&line, Tone::Code).wrapped(sheet.basis.room.columns));
            }
        } else if review.awaits_code() {
            page.say(&say!("code-reading"), Tone::Muted);
        } else {
            page.layout = checks::page(
                review,
                sheet.running_check.as_ref(),
                &sheet.locale,
                sheet.basis.room.columns,
            );
        }
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        open.review.shown.binds_code() && !open.review.shown.checks.is_empty()
    }

    /// A result is judged against the code, also at a gate that binds none.
    fn on_call(&self, update: &mut Update) {
        update.ask_for_code();
    }

    fn hints(&self, _: &OpenRun) -> &'static [Action] {
        &[Action::RunChecks]
    }

    fn defines_ids(&self) -> bool {
        false
    }
}
