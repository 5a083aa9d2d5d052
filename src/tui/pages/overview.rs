//! The page of what a swarm's workers have reported.

use super::{Composer, Facts, PageKind};
use crate::{locale::Locale, present::card, tui::state::OpenRun};

pub struct Overview;

impl PageKind for Overview {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-overview")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::of_run(&open.review.shown)
    }

    fn lay_out(&self, page: &mut Composer) {
        let overview = card::overview(
            &page.sheet.review.shown.run.listed,
            &page.sheet.locale,
            page.columns,
        );
        page.layout = overview.unwrap_or_default();
    }
}
