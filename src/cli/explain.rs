//! `hook explain`: what the delegation nudge makes of a prompt, and why.

use super::{
    exit::{Code, CommandResult},
    print::OutputFormat,
    settings::Settings,
};
use crate::{
    agent::nudge::{self, Prompt, Signals},
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    review::Observer,
};
use serde_json::json;

pub fn explain(
    observer: &Observer,
    settings: &Settings,
    text: &str,
    format: OutputFormat,
) -> CommandResult {
    let prompt = Prompt {
        text,
        folder: None,
        platform: None,
    };
    let nudge = nudge::nudge(observer, &prompt, settings.run.as_ref());
    let (mode, slices) = match nudge.signals.delegation() {
        Some((delegation, slices)) => (Some(delegation.id()), slices),
        None => (None, 0),
    };
    let (line, reason) = match nudge.line {
        Ok(line) => (Some(line), say!("nudge-speaks")),
        Err(cause) => (None, say!("nudge-silent").and(cause)),
    };
    let reason = observer.locale.say(&reason);
    match format {
        OutputFormat::Text => {
            let table = observer.locale.say(&table(&nudge.signals, mode, slices));
            let line = line.unwrap_or_default();
            Stream::Output.text(format!("{table}\n\n{reason}\n{line}").trim_end())?;
        }
        OutputFormat::Json => output::json(json!({
            "schema_version": 1,
            "signals": nudge.signals,
            "mode": mode,
            "slices": slices,
            "speaks": line.is_some(),
            "reason": reason,
            "line": line,
        }))?,
    }
    Ok(Code::Success)
}

fn table(signals: &Signals, mode: Option<&str>, slices: usize) -> Phrase {
    let repetition = if signals.repetition {
        say!("plain-yes")
    } else {
        say!("plain-no")
    };
    say!(
        "nudge-signals",
        steps = signals.step_words,
        lines = signals.numbered_lines,
        files = signals.files,
        count = signals.stated_count.to_string(),
        list = signals.comma_list,
        repetition = repetition,
        mode = mode.unwrap_or("-"),
        slices = slices.to_string(),
    )
}
