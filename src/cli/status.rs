//! `status`: where each run stands. It reads only, and starts no other program.

use super::{
    exit::{Code, CommandResult},
    print::{self, OutputFormat},
    settings::Settings,
};
use crate::{
    agdf::RUNS,
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    gate::Reason,
    model::History,
    present::card::{self, Group},
    project::{Catalog, Run, Writer},
    review::{Decider, Observer, changed_since_approval},
    summary::{AgdfCommand, RunSummary},
};
use serde_json::{Value, json};
use std::{collections::BTreeMap, sync::Arc};

pub fn status(decider: &Decider, settings: &Settings, format: OutputFormat) -> CommandResult {
    let catalog = Catalog::read(&decider.project)?;
    print::warnings(decider.warnings.clone(), &decider.locale);
    print::warnings(
        card::project_warnings(&catalog.surroundings),
        &decider.locale,
    );
    let runs = named_or_all(&catalog, settings)?;
    let history = decider.store.history();
    print::warnings(history.problem.clone(), &decider.locale);
    match format {
        OutputFormat::Text => Stream::Output.lines(as_lines(decider, &runs, &history))?,
        OutputFormat::Json => output::json(as_json(decider, &runs, &history))?,
    }
    // Freeing thousands of runs one by one would take a good part of the time.
    std::mem::forget(catalog);
    Ok(Code::Success)
}

pub fn named_or_all<'a>(catalog: &'a Catalog, settings: &Settings) -> Result<Vec<&'a Run>, Phrase> {
    match &settings.run {
        Some(id) => Ok(vec![catalog.named(id)?]),
        None => Ok(catalog.runs().map(Arc::as_ref).collect()),
    }
}

/// Why a run cannot move on, followed by the file or row that is to blame.
pub fn why_blocked(run: &Run) -> Option<Phrase> {
    let reason = run.verdict().reason?;
    let mut why = reason.why();
    if let Some(finding) = run.obstacle() {
        why = why.and(finding.detail.clone());
    }
    // This one may wait for the person, who has no other sign of it.
    if reason == Reason::RecoveryRequired {
        why = why.and(reason.fix());
    }
    Some(why)
}

fn as_json(decider: &Decider, runs: &[&Run], history: &History) -> Value {
    // Looking for the command takes time, and most projects have no use for it.
    let command_needed = runs
        .iter()
        .any(|run| matches!(run.writer(), Writer::Command(_)));
    let command = if command_needed {
        AgdfCommand::look_for(&decider.commands)
    } else {
        AgdfCommand::Absent
    };
    let mut agdf_runs = Vec::new();
    let mut swarms = Vec::new();
    for run in runs {
        let summary = RunSummary::new(run, command, history, &decider.store);
        if run.is_swarm() {
            swarms.push(summary);
        } else {
            agdf_runs.push(summary);
        }
    }
    let mut report = json!({"schema_version": 1, "runs": agdf_runs});
    if !swarms.is_empty() {
        report["swarms"] = json!(swarms);
    }
    report
}

fn as_lines(observer: &Observer, runs: &[&Run], history: &History) -> Vec<String> {
    let locale = &observer.locale;
    if runs.is_empty() {
        return vec![locale.say(&say!("select-no-runs", path = RUNS))];
    }
    let mut groups: BTreeMap<Group, Vec<&Run>> = BTreeMap::new();
    for run in runs {
        let group = Group::of(run, history.sent_back(run));
        groups.entry(group).or_default().push(run);
    }
    let mut lines = Vec::new();
    for (group, members) in groups {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.push(format!(
            "{} ({})",
            locale.get(group.title_id()),
            members.len()
        ));
        for run in members {
            lines.extend(run_lines(run, group, observer, history));
        }
    }
    lines
}

fn run_lines(run: &Run, group: Group, observer: &Observer, history: &History) -> Vec<String> {
    let locale = &observer.locale;
    let step = locale.say(&card::step_title(run.step()));
    let mut lines = vec![format!("  {} · {step} · {}", run.id, run.title)];
    if group != Group::Finished
        && let Some(why) = why_blocked(run)
    {
        lines.push(format!("    {}", locale.say(&why)));
    }
    for changed in changed_since_approval(run, history, &observer.store) {
        let warning = card::changed_since_approval(changed.gate, &changed.path);
        lines.push(format!("    {}", locale.say(&warning)));
    }
    for hint in &run.hints {
        lines.push(format!("    {}", locale.say(hint)));
    }
    lines
}
