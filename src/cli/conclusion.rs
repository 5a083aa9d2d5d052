//! Tells how a question ended: a sentence for the person, a result for the caller, and the exit code.

use super::{
    exit::Code,
    front_end::FrontEnd,
    print::{OutputFormat, report_if_lost},
};
use crate::{
    approve::FailureKind,
    base::output::{self, Stream},
    gate::Outcome,
    present::message::Message,
    review::{Asked, Decider, Delivery, Ending},
    tui::Exit,
};
use serde_json::{Value, json};

/// The exit code stands even if the result cannot be printed: by then the decision has been made.
pub fn conclude(front_end: &FrontEnd, decider: &Decider, asked: &Asked) -> Code {
    tell(front_end, decider, asked);
    exit_code(&asked.ending)
}

/// Concludes the question and marks the printed notes as heard. It is for `ask`, whose output may be the agent's.
pub fn hand_over(front_end: &FrontEnd, decider: &Decider, asked: &Asked) -> Code {
    if let Some(delivery) = tell(front_end, decider, asked) {
        mark_printed(decider, &delivery);
    }
    exit_code(&asked.ending)
}

/// Counts printed notes as heard, unless they went to a terminal, where only a person reads them.
pub fn mark_printed(decider: &Decider, delivery: &Delivery) {
    if !Stream::Output.is_terminal() {
        let problem = decider.observer().mark_heard(delivery).err();
        super::print::warnings(problem, &decider.locale);
    }
}

/// Returns the message for the agent, if there is one and it has been printed.
fn tell(front_end: &FrontEnd, decider: &Decider, asked: &Asked) -> Option<Delivery> {
    let locale = &decider.locale;
    let delivery = match (&asked.ending, &asked.checkout) {
        (Ending::Decided(decision, _), Some(checkout)) => {
            Some(decider.at(checkout).observer().delivery_of(decision))
        }
        _ => None,
    };
    let message = delivery
        .as_ref()
        .map(|delivery| Message::of(delivery).text(locale));
    let stream = match outcome(&asked.ending) {
        Some(_) => front_end.stream,
        None => Stream::Error,
    };
    report_if_lost(stream.text(&locale.say(&asked.ending.sentence())), locale);
    let printed = if front_end.format == OutputFormat::Json {
        output::json(as_json(front_end, asked, message))
    } else {
        let message = message?;
        let heading = locale.get("plain-message");
        report_if_lost(front_end.stream.text(&format!("\n{heading}")), locale);
        Stream::Output.text(&message)
    };
    let delivery = delivery.filter(|_| printed.is_ok());
    report_if_lost(printed, locale);
    delivery
}

/// The exit code of a console that has been closed. If a write was under way, its result is still told.
pub fn console_closed(front_end: &FrontEnd, decider: &Decider, exit: Exit) -> Code {
    match exit {
        Exit::Quit(None) => Code::Success,
        Exit::Quit(Some(asked)) => match conclude(front_end, decider, &asked) {
            Code::Error => Code::Error,
            _ => Code::Success,
        },
        Exit::Signal(signal) => Code::Signal(signal),
    }
}

/// Returns the outcome, or `None` for a failure that AGDF's validator has no outcome for.
fn outcome(ending: &Ending) -> Option<Outcome> {
    match ending {
        Ending::Decided(decision, _) => Some(decision.outcome),
        Ending::Signed(_) => Some(Outcome::Approve),
        Ending::Undecided(outcome) => Some(*outcome),
        Ending::Failed(failure) if failure.kind == FailureKind::Stale => Some(Outcome::Stale),
        Ending::Failed(_) => None,
    }
}

fn exit_code(ending: &Ending) -> Code {
    match ending {
        Ending::Decided(decision, _) => Code::Asked(decision.outcome),
        Ending::Signed(_) => Code::Success,
        Ending::Undecided(outcome) => Code::Asked(*outcome),
        Ending::Failed(failure) => match failure.kind {
            FailureKind::Stale => Code::Asked(Outcome::Stale),
            FailureKind::Unavailable | FailureKind::NothingToDecide => Code::NothingToDecide,
            _ => Code::Error,
        },
    }
}

fn as_json(front_end: &FrontEnd, asked: &Asked, message: Option<String>) -> Value {
    let outcome = outcome(&asked.ending);
    let reason: &str = match &asked.ending {
        Ending::Decided(decision, _) => decision.outcome.reason(),
        Ending::Signed(_) => Outcome::Approve.reason(),
        Ending::Undecided(outcome) => outcome.reason(),
        Ending::Failed(failure) => &failure.reason,
    };
    let recorded = match &asked.ending {
        Ending::Failed(failure) if failure.kind == FailureKind::Unknown => None,
        _ => Some(outcome == Some(Outcome::Approve)),
    };
    json!({
        "schema_version": 1,
        "outcome": outcome,
        "reason": reason,
        "presentation": front_end.how_asked,
        "run_id": asked.run_id,
        "gate": asked.gate,
        "recorded": recorded,
        "message": message,
    })
}
