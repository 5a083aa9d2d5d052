//! The page of the agent's last message.

use super::{Composer, Facts, PageKind};
use crate::{locale::Locale, present::last_message, tui::state::OpenRun};

pub struct Agent;

impl PageKind for Agent {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-agent")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::Review(open.review.edition())
    }

    fn lay_out(&self, page: &mut Composer) {
        page.layout =
            last_message::page(&page.sheet.review.shown, &page.sheet.locale, page.columns);
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        open.review.shown.present_message().is_some()
    }
}
