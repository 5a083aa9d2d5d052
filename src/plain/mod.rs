//! The plain front end: no escape codes and no redraws. It prints the card and reads one line.

mod card;
mod changes;
mod choose;
mod consent;
mod input;
mod long_input;
mod notes;
mod pager;
mod question;
mod repeat;

pub use card::card_lines;
pub use choose::choice_lines;
pub use consent::Consent;
pub use input::{is_yes, read_line};

use crate::{
    base::{Phrase, output::Stream, say},
    model::Checkout,
    project::Selection,
    review::{Asked, Decider, Ending},
};
use choose::Picked;
use std::{collections::BTreeMap, io};

pub struct Plain<'a> {
    pub decider: &'a Decider,
    pub stream: Stream,
    /// A person is at `stream` and at standard input. Otherwise nothing is read.
    pub attended: bool,
    /// What each checkout is called. Empty where there is only one.
    pub labels: &'a BTreeMap<Checkout, String>,
}

impl Plain<'_> {
    /// Puts the question about the selected run, or about one of the several that are ready.
    pub fn ask(&self, selection: Selection) -> io::Result<Asked> {
        let run = match selection {
            Selection::One(run) => run,
            Selection::Nothing(cause) => return Ok(unasked("no_run", cause)),
            Selection::Several(runs) if self.attended => match self.pick(&runs)? {
                Picked::Run(run) => run,
                Picked::Nothing(outcome) => {
                    return Ok(Asked::about(None, Ending::Undecided(outcome)));
                }
            },
            Selection::Several(runs) => {
                let choices = choice_lines(&runs, "gatecard ask", &self.decider.observer());
                self.stream.lines(choices)?;
                return Ok(unasked("several_runs", say!("select-name-one")));
            }
        };
        if run.situation.checkout == *self.decider.project.checkout() {
            return self.ask_about(run);
        }
        let decider = &self.decider.at(&run.situation.checkout);
        decider.start_up();
        Plain { decider, ..*self }.ask_about(run)
    }

    fn say(&self, phrase: &Phrase) -> io::Result<()> {
        self.stream.text(&self.decider.locale.say(phrase))
    }

    fn warn(&self, problem: Phrase) -> io::Result<()> {
        self.say(&say!("plain-warning", text = problem))
    }
}

fn unasked(reason: &str, cause: Phrase) -> Asked {
    Asked::about(None, Ending::nothing_to_decide(reason, cause))
}
