//! The question about an interrupted hand-over: its value, typed afresh, repeats it.

use super::{Plain, input};
use crate::{
    base::{process, say, tty},
    gate::{Answer, Outcome},
    review::Ending,
    store::Handover,
};
use std::io;

impl Plain<'_> {
    pub(super) fn offer_to_repeat(&self, handover: &Handover) -> io::Result<Ending> {
        if !self.attended {
            return Ok(Ending::Undecided(Outcome::NoResponse));
        }
        let gate = handover.decision.gate;
        self.say(&say!("repeat-prompt", value = gate.approval()))?;
        tty::discard_input();
        let answer = match input::read_line(self.stream)? {
            Some(line) => input::answer_in(&line, &self.decider.locale),
            None => Answer::None,
        };
        let ending = self.repeat(handover, &answer)?;
        // What was typed beyond the answer must not reach the shell.
        tty::discard_input();
        Ok(ending)
    }

    fn repeat(&self, handover: &Handover, answer: &Answer) -> io::Result<Ending> {
        if answer.outcome(handover.decision.gate) == Outcome::Approve {
            if input::more_was_pasted() {
                return Ok(Ending::Undecided(Outcome::Invalid));
            }
            process::hold_back_signals();
            self.say(&say!("busy-writing"))?;
        }
        Ok(self.decider.repeat(handover, answer))
    }
}
