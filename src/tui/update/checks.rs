//! Starting and stopping the person's checks, and following their output.

use super::Update;
use crate::{
    base::say,
    present::checks::Running,
    tui::{message::Effect, pages::Page, state::Checking},
};

impl Update<'_> {
    pub fn run_or_stop_checks(&mut self) {
        let Some(open) = &self.state.open else { return };
        let checkout = open.review.situation().checkout.clone();
        let checks: Vec<_> = open
            .review
            .shown
            .checks
            .iter()
            .map(|known| known.check.clone())
            .collect();
        match (&self.state.checking, checks.first()) {
            (Some(checking), _) if checking.checkout == checkout => {
                return self.request(Effect::StopChecks);
            }
            (Some(checking), _) => {
                return self.tell(say!("checks-elsewhere", path = checking.checkout.root()));
            }
            (None, Some(first)) => {
                let running = Running {
                    name: first.name.clone(),
                    output: Default::default(),
                };
                self.state.checking = Some(Checking { checkout, running });
                self.request(Effect::RunChecks(checks));
            }
            (None, None) => {}
        }
        self.call_page(Page::Checks);
    }

    pub fn follow_checks(&mut self, running: Option<Running>) {
        match (&mut self.state.checking, running) {
            (Some(checking), Some(running)) => checking.running = running,
            _ => {
                self.state.checking = None;
                self.read_again();
            }
        }
    }

    /// Lets the open run know of the check that is running in its checkout.
    pub fn arrange_checks(&mut self) {
        if let Some(open) = &mut self.state.open {
            let here = self
                .state
                .checking
                .as_ref()
                .filter(|it| it.checkout == open.review.situation().checkout);
            open.running_check = here.map(|checking| checking.running.clone());
        }
    }
}
