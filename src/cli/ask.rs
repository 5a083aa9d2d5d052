//! `gatecard` and `gatecard ask`: choosing how the question is put, and reporting how it ended.

use super::{Common, Done, ERROR, NOTHING_TO_DECIDE, Stop, variable, warn};
use crate::{
    approve::FailureKind,
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    gate::Outcome,
    model::RunId,
    plain::Plain,
    project::{Catalog, Selection},
    review::{Asked, Decider, Ending},
    tui::{self, Exit, Mode},
};
use serde::Serialize;
use serde_json::json;
use std::{io::IsTerminal, sync::Arc};

/// How the question was put. It is reported and never stored.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum HowAsked {
    Presented,
    UnavailableBeforeInvocation,
    AttemptedNotApplied,
    UnsafeToWait,
}

/// Where and how a person can be asked.
pub struct FrontEnd {
    stream: Stream,
    presentation: HowAsked,
    /// Why there is no full screen.
    pub plain_because: Option<Phrase>,
}

impl FrontEnd {
    pub fn find(common: &Common, json: bool) -> FrontEnd {
        let terminal = [Stream::Output, Stream::Error]
            .into_iter()
            .skip(json.into())
            .find(|stream| stream.is_terminal());
        let Some(stream) = terminal.filter(|_| std::io::stdin().is_terminal()) else {
            let stream = if json { Stream::Error } else { Stream::Output };
            return FrontEnd {
                stream,
                presentation: HowAsked::UnsafeToWait,
                plain_because: Some(say!("plain-because-no-terminal")),
            };
        };
        let plain_because = match variable("TERM") {
            _ if common.plain => Some(say!("plain-because-asked")),
            _ if !Stream::Output.is_terminal() => Some(say!("plain-because-redirected")),
            Some(name) if name == "dumb" => Some(say!("plain-because-dumb")),
            _ => None,
        };
        FrontEnd {
            stream,
            presentation: if plain_because.is_some() {
                HowAsked::UnavailableBeforeInvocation
            } else {
                HowAsked::Presented
            },
            plain_because,
        }
    }

    pub fn is_attended(&self) -> bool {
        self.presentation != HowAsked::UnsafeToWait
    }

    /// `None` if the question has to be put in plain text, from the start or because full screen failed.
    pub fn full_screen(
        &mut self,
        decider: &Arc<Decider>,
        common: &Common,
        mode: Mode,
        run: Option<RunId>,
    ) -> Option<Exit> {
        if self.plain_because.is_some() {
            return None;
        }
        let notify = !common.no_notify && variable("GATECARD_NO_NOTIFY").is_none();
        let exit = tui::run(
            decider,
            tui::Options {
                mode,
                run,
                stream: self.stream,
                notify,
            },
        );
        if exit.is_err() {
            (self.presentation, self.plain_because) = (
                HowAsked::AttemptedNotApplied,
                Some(say!("plain-because-failed")),
            );
        }
        exit.ok()
    }

    /// Says, once, why the text is plain.
    pub fn plain(
        &mut self,
        decider: &Decider,
        catalog: &Catalog,
        run: Option<&RunId>,
    ) -> Result<Asked, Stop> {
        if let Some(because) = self.plain_because.take() {
            warn(decider.warnings.iter().cloned(), &decider.locale);
            self.stream
                .lines([decider.locale.say(&because), String::new()])?;
        }
        Ok(Plain {
            decider,
            stream: self.stream,
            attended: self.is_attended(),
        }
        .ask(catalog, run)?)
    }

    /// The exit code stands even if the result cannot be printed: by then the decision has been made.
    pub fn conclude(&self, decider: &Decider, asked: &Asked, json: bool) -> u8 {
        let (outcome, reason, code) = match &asked.ending {
            Ending::Decided(decision, _) => {
                (Some(decision.outcome), decision.outcome.reason(), None)
            }
            Ending::Undecided(outcome) => (Some(*outcome), outcome.reason(), None),
            Ending::Failed(failure) if failure.kind == FailureKind::Stale => {
                (Some(Outcome::Stale), &*failure.reason, None)
            }
            Ending::Failed(failure) => (
                None,
                &*failure.reason,
                matches!(
                    failure.kind,
                    FailureKind::Unavailable | FailureKind::NothingToDecide
                )
                .then_some(NOTHING_TO_DECIDE),
            ),
        };
        let message = match &asked.ending {
            Ending::Decided(decision, _) => Some(decider.message(decision)),
            _ => None,
        };
        let stream = if outcome.is_none() {
            Stream::Error
        } else {
            self.stream
        };
        let _ = stream.text(&decider.locale.say(&asked.ending.sentence()));
        if json {
            let unknown = matches!(&asked.ending, Ending::Failed(failure) if failure.kind == FailureKind::Unknown);
            let _ = output::json(json!({
                "schema_version": 1,
                "outcome": outcome,
                "reason": reason,
                "presentation": self.presentation,
                "run_id": asked.run_id,
                "gate": asked.gate,
                "recorded": (!unknown).then_some(outcome == Some(Outcome::Approve)),
                "message": message,
            }));
        } else if let Some(message) = message {
            let _ = self
                .stream
                .text(&format!("\n{}", decider.locale.get("plain-message")));
            let _ = Stream::Output.text(&message);
        }
        outcome.map(Outcome::exit_code).or(code).unwrap_or(ERROR)
    }

    /// The exit code of a console that has been closed. If a write was under way, its result is still told.
    pub fn closed(&self, decider: &Decider, exit: Exit) -> u8 {
        match exit {
            Exit::Quit(None) => 0,
            Exit::Quit(Some(asked)) => u8::from(self.conclude(decider, &asked, false) == ERROR),
            Exit::Signal(signal) => signal_code(signal),
        }
    }
}

fn signal_code(signal: i32) -> u8 {
    u8::try_from(128 + signal).unwrap_or(ERROR)
}

pub fn console(decider: &Arc<Decider>, common: &Common) -> Done {
    let mut front_end = FrontEnd::find(common, false);
    match front_end.full_screen(decider, common, Mode::Console, common.run()) {
        Some(exit) => Ok(front_end.closed(decider, exit)),
        None => {
            let asked = front_end.plain(
                decider,
                &Catalog::read(&decider.project)?,
                common.run().as_ref(),
            )?;
            Ok(front_end.conclude(decider, &asked, false))
        }
    }
}

pub fn ask(decider: &Arc<Decider>, common: &Common, json: bool) -> Done {
    let (mut front_end, run) = (FrontEnd::find(common, json), common.run());
    let catalog = match Catalog::read(&decider.project) {
        Ok(catalog) => catalog,
        Err(problem) if json => {
            return Ok(front_end.conclude(
                decider,
                &Asked::about(
                    None,
                    Ending::Failed(crate::approve::Failure::new(
                        FailureKind::NotRecorded,
                        "no_project",
                        problem,
                    )),
                ),
                json,
            ));
        }
        Err(problem) => return Err(problem.into()),
    };
    // With nothing to decide there is no reason to take over the screen.
    let decidable = match catalog.select(run.as_ref()) {
        Selection::One(run) => run.ready().is_some(),
        Selection::Several(_) => true,
        Selection::Nothing(_) => false,
    };
    if !decidable && front_end.presentation == HowAsked::Presented {
        front_end.presentation = HowAsked::UnavailableBeforeInvocation;
    }
    let asked = match decidable
        .then(|| front_end.full_screen(decider, common, Mode::Ask, run.clone()))
        .flatten()
    {
        Some(Exit::Quit(Some(asked))) => asked,
        Some(exit) => return Ok(front_end.closed(decider, exit)),
        None => front_end.plain(decider, &catalog, run.as_ref())?,
    };
    Ok(front_end.conclude(decider, &asked, json))
}
