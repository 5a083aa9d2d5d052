//! Asks before a write in the checkout would send a Verified Change to PRD.

use super::input;
use crate::{
    base::{Phrase, output::Stream, say, tty},
    locale::Locale,
    model::RunId,
    present::card,
    project::{Catalog, Project},
};
use std::io::{self, IsTerminal};

/// The Verified Changes that the person has agreed to disturb.
#[derive(Default)]
pub struct Consent(Vec<RunId>);

impl Consent {
    /// Returns why nothing may be written in `project`, or `None` if it may.
    pub fn refusal(
        &mut self,
        project: &Project,
        locale: &Locale,
        stream: Stream,
    ) -> io::Result<Option<Phrase>> {
        // A folder whose runs cannot be listed has none that AGDF could be working on.
        let catalog = Catalog::read(project).unwrap_or_default();
        for run in catalog.verified_changes() {
            if self.0.contains(run.id()) {
                continue;
            }
            if !io::stdin().is_terminal() || !stream.is_terminal() {
                return Ok(Some(card::disturbance(run).and(say!("fragile-unattended"))));
            }
            let question =
                card::disturbance(run).and(say!("fragile-prompt", word = say!("plain-yes")));
            tty::discard_input();
            stream.text(&locale.say(&question))?;
            if !input::read_line(stream)?.is_some_and(|line| input::is_yes(&line, locale)) {
                return Ok(Some(say!("fragile-spared")));
            }
            self.0.push(run.id().clone());
        }
        Ok(None)
    }
}
