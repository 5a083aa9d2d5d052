//! `wait`: blocks until a gate is decided, and prints the message for the agent.

use super::{
    args::WaitOptions,
    exit::{Abort, Code, CommandResult},
    print::OutputFormat,
    settings::Settings,
    status::why_blocked,
};
use crate::{
    agent::{
        GateResult, Unheard,
        wait::{Baseline, Wait, WakesFor, WithoutConsole},
    },
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    gate::{Gate, Outcome},
    model::{Note, Situation},
    plain,
    present::{card, message::Message, notes::note_json},
    project::{Catalog, Run, Selection},
    review::{About, Decider},
};
use serde_json::{Value, json};

pub fn wait(decider: &Decider, settings: &Settings, options: &WaitOptions) -> CommandResult {
    let format = options.json.format();
    let baseline = Baseline::now(&decider.observer());
    let run = match select(decider, settings) {
        Ok(run) => run,
        Err(abort) => {
            if format == OutputFormat::Json {
                output::json(no_result_as_json(settings, &[], None))?;
            }
            return Err(abort);
        }
    };
    let result = match listen(decider, &run, &baseline, options) {
        Ok(result) => result,
        Err(abort) => {
            tell_notes_alone(decider, &run, settings, format)?;
            return Err(abort);
        }
    };
    let delivery = result.delivery(&decider.observer());
    let message = Message::of(&delivery).text(&decider.locale);
    match format {
        OutputFormat::Text => Stream::Output.text(&message)?,
        OutputFormat::Json => output::json(result_as_json(&result, &delivery.notes, &message))?,
    }
    super::conclusion::mark_printed(decider, &delivery);
    Ok(match result {
        Unheard::Result(result) => Code::Asked(result.outcome),
        Unheard::Notes(..) => Code::Question,
    })
}

/// There is nothing to decide, but notes may be waiting.
fn tell_notes_alone(
    decider: &Decider,
    run: &Run,
    settings: &Settings,
    format: OutputFormat,
) -> std::io::Result<()> {
    let about = About::notes_of(&run.situation, &decider.store.history());
    let delivery = decider.observer().delivery(run, about, &[]);
    let message =
        (!delivery.notes.is_empty()).then(|| Message::of(&delivery).text(&decider.locale));
    match (format, message) {
        (OutputFormat::Json, message) => {
            output::json(no_result_as_json(settings, &delivery.notes, message))?
        }
        (OutputFormat::Text, Some(message)) => Stream::Output.text(&message)?,
        (OutputFormat::Text, None) => {}
    }
    super::conclusion::mark_printed(decider, &delivery);
    Ok(())
}

fn select(decider: &Decider, settings: &Settings) -> Result<Run, Abort> {
    let mut catalog = Catalog::read(&decider.project)?;
    if settings.run.is_none() {
        catalog = catalog.only_agdf_runs();
    }
    match catalog.select(settings.run.as_ref()) {
        Selection::One(run) => Ok(Run::clone(run)),
        Selection::Nothing(cause) => Err(Abort::nothing_to_decide(cause)),
        Selection::Several(runs) => {
            let choices = plain::choice_lines(&runs, "gatecard wait", &decider.observer());
            Stream::Error.lines(choices)?;
            Err(Abort::nothing_to_decide(say!("select-name-one")))
        }
    }
}

fn listen(
    decider: &Decider,
    run: &Run,
    baseline: &Baseline,
    options: &WaitOptions,
) -> Result<Unheard, Abort> {
    if !options.next
        && let Some(result) = GateResult::already_given(run, &baseline.history)
    {
        return Ok(result.into());
    }
    let Some(gate) = gate_to_wait_at(&run.situation, options) else {
        return Err(Abort::nothing_to_decide(why_not_ready(&run.situation)));
    };
    let _presence = decider.store.await_run(run.id(), None);
    let wait = Wait {
        observer: &decider.observer(),
        baseline,
        run,
        gate,
        limit: options.timeout,
        without_console: WithoutConsole::KeepWaiting,
        wakes_for: if options.questions {
            WakesFor::Questions
        } else {
            WakesFor::NoNotes
        },
    };
    let left = || Abort::nothing_to_decide(say!("wait-left", run = run.id(), gate = gate));
    wait.until_decided().ok_or_else(left)
}

fn gate_to_wait_at(run: &Situation, options: &WaitOptions) -> Option<Gate> {
    if let Some(gate) = run.ready() {
        return Some(gate);
    }
    // With `--next` the document may still be being changed, and a swarm's workers may still be reporting.
    let may_become_ready =
        options.next || (!run.id.kind().has_gate_documents() && run.obstacle().is_none());
    if run.is_active() && may_become_ready {
        run.gate()
    } else {
        None
    }
}

fn why_not_ready(run: &Situation) -> Phrase {
    let step = card::step_title(run.step());
    say!("wait-not-ready", run = &run.id, step = step).and_all(why_blocked(run))
}

fn result_as_json(unheard: &Unheard, notes: &[Note], message: &str) -> Value {
    let (run, result) = match unheard {
        Unheard::Result(result) => (&result.run, Some(result)),
        Unheard::Notes(run, _) => (&**run, None),
    };
    json!({
        "schema_version": 1,
        "outcome": result.map_or(json!("question"), |it| json!(it.outcome)),
        "reason": result.map_or("question", |it| it.outcome.reason()),
        "run_id": run.id(),
        "gate": result.map(|it| it.gate).or(run.situation.gate()),
        "recorded": result.is_some_and(|it| it.outcome == Outcome::Approve),
        "decision_id": result.and_then(|it| it.decision_id),
        "notes": notes.iter().map(note_json).collect::<Value>(),
        "message": message,
    })
}

fn no_result_as_json(settings: &Settings, notes: &[Note], message: Option<String>) -> Value {
    json!({
        "schema_version": 1,
        "outcome": null,
        "reason": "nothing_to_decide",
        "run_id": settings.run,
        "gate": null,
        "recorded": false,
        "decision_id": null,
        "notes": notes.iter().map(note_json).collect::<Value>(),
        "message": message,
    })
}
