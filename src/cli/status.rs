//! `status`: where each run stands. It reads only. With `--all` it may ask Git about copies, and
//! otherwise it starts no other program.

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
    locale::Locale,
    model::{History, Situation},
    present::card,
    project::{Catalog, Run, Writer, unknown_run},
    review::{
        Decider, Observer, Span, Workspace, changed_since_approval,
        inbox::{Entry, Group, Trouble},
    },
    summary::{AgdfCommand, RunSummary},
};
use serde_json::{Value, json};
use std::{collections::BTreeMap, sync::Arc};

pub fn status(decider: &Decider, settings: &Settings, format: OutputFormat) -> CommandResult {
    let catalog = Catalog::read(&decider.project)?;
    print::warnings(decider.warnings.clone(), &decider.locale);
    let warnings = card::project_warnings(&catalog.surroundings);
    print::warnings(warnings, &decider.locale);
    let runs = named_or_all(&catalog, settings)?;
    let history = decider.store.history();
    print::warnings(history.problem.clone(), &decider.locale);
    match format {
        OutputFormat::Text => {
            Stream::Output.lines(as_lines(&decider.observer(), &runs, &history))?
        }
        OutputFormat::Json => output::json(as_json(decider, &runs, &history))?,
    }
    // Freeing thousands of runs one by one would take a good part of the time.
    std::mem::forget(catalog);
    Ok(Code::Success)
}

/// Prints the status for all worktrees and projects, each run once.
pub fn of_all(home: &Arc<Decider>, settings: &Settings, format: OutputFormat) -> CommandResult {
    let (workspace, locale) = (settings.workspace(home, Span::Everything), &home.locale);
    let survey = workspace.survey();
    print::warnings(home.warnings.clone(), locale);
    for overview in survey.overviews.iter() {
        print::warnings(overview.history.problem.clone(), locale);
    }
    print::warnings(survey.copies.problem.clone(), locale);
    let mut entries = survey.entries();
    if let Some(id) = &settings.run {
        entries.retain(|entry| entry.run.situation.id == *id);
        if entries.is_empty() {
            return Err(unknown_run(id).into());
        }
    }
    match format {
        OutputFormat::Text => {
            Stream::Output.lines(all_as_lines(&workspace, &entries, &survey.troubles))?
        }
        OutputFormat::Json => output::json(all_as_json(&workspace, &entries, &survey.troubles))?,
    }
    Ok(Code::Success)
}

fn all_as_lines(workspace: &Workspace, entries: &[Entry], troubles: &[Trouble]) -> Vec<String> {
    let locale = &workspace.home.locale;
    let mut groups: BTreeMap<Group, Vec<Vec<String>>> = BTreeMap::new();
    for entry in entries {
        let run = &entry.run.situation;
        let title = format!("{} · {}", run.steady_title, entry.site.label());
        let decider = workspace.decider(&run.checkout);
        let lines = run_lines(
            run,
            &title,
            entry.group,
            &decider.observer(),
            &entry.history,
        );
        groups.entry(entry.group).or_default().push(lines);
    }
    let mut lines = grouped(groups, locale);
    if !troubles.is_empty() {
        let title = locale.get("group-unavailable");
        lines.extend([String::new(), format!("{title} ({})", troubles.len())]);
        for trouble in troubles {
            lines.push(format!("  {}", locale.say(&trouble.cause)));
        }
    }
    lines
}

fn all_as_json(workspace: &Workspace, entries: &[Entry], troubles: &[Trouble]) -> Value {
    let home = &workspace.home;
    let command = command_for(entries.iter().map(|entry| &*entry.run), home);
    let mut summaries = Vec::new();
    for entry in entries {
        let (run, site) = (&entry.run, &entry.site);
        let store = &workspace.decider(&run.situation.checkout).store;
        let mut summary = json!(RunSummary::new(run, command, &entry.history, store));
        summary["title"] = json!(run.situation.steady_title);
        summary["project"] = json!(site.origin.name());
        summary["branch"] = json!(site.branch);
        summary["dir"] = json!(run.situation.checkout.root().to_string_lossy());
        summaries.push((&**run, summary));
    }
    let mut report = report(summaries);
    let unavailable = troubles
        .iter()
        .map(|it| json!({"dir": it.path.to_string_lossy(), "problem": home.locale.say(&it.cause)}));
    report["unavailable"] = unavailable.collect();
    report
}

pub fn named_or_all<'a>(catalog: &'a Catalog, settings: &Settings) -> Result<Vec<&'a Run>, Phrase> {
    match &settings.run {
        Some(id) => Ok(vec![catalog.named(id)?]),
        None => Ok(catalog.runs().map(Arc::as_ref).collect()),
    }
}

/// Why a run cannot move on, followed by the file or row that is to blame.
pub fn why_blocked(run: &Situation) -> Option<Phrase> {
    let reason = run.verdict().reason?;
    let detail = run.obstacle().map(|finding| finding.detail.clone());
    let mut why = reason.why().and_all(detail);
    // This one may wait for the person, who has no other way to learn of it.
    if reason == Reason::RecoveryRequired {
        why = why.and(reason.fix());
    }
    Some(why)
}

/// Looks for AGDF's command if a run needs it. Looking for the command takes time, and most projects have no
/// use for it.
fn command_for<'a>(mut runs: impl Iterator<Item = &'a Run>, decider: &Decider) -> AgdfCommand {
    if runs.any(|run| matches!(run.writer(), Writer::Command(_))) {
        AgdfCommand::look_for(&decider.commands)
    } else {
        AgdfCommand::Absent
    }
}

fn as_json(decider: &Decider, runs: &[&Run], history: &History) -> Value {
    let command = command_for(runs.iter().copied(), decider);
    let summary = |run| json!(RunSummary::new(run, command, history, &decider.store));
    report(runs.iter().map(|&run| (run, summary(run))).collect())
}

fn report(summaries: Vec<(&Run, Value)>) -> Value {
    let mut report = json!({"schema_version": 1, "runs": []});
    for (run, summary) in summaries {
        match &mut report[run.id().kind().wording().json_list] {
            Value::Array(list) => list.push(summary),
            absent => *absent = json!([summary]),
        }
    }
    report
}

fn as_lines(observer: &Observer, runs: &[&Run], history: &History) -> Vec<String> {
    let mut groups: BTreeMap<Group, Vec<Vec<String>>> = BTreeMap::new();
    for run in runs {
        let group = Group::of(run, history.sent_back(&run.situation));
        let run = &run.situation;
        let lines = run_lines(run, &run.title, group, observer, history);
        groups.entry(group).or_default().push(lines);
    }
    grouped(groups, observer.locale)
}

/// Lists the groups under their titles. Each group holds the lines of each of its runs.
fn grouped(groups: BTreeMap<Group, Vec<Vec<String>>>, locale: &Locale) -> Vec<String> {
    if groups.is_empty() {
        return vec![locale.say(&say!("select-no-runs", path = RUNS))];
    }
    let mut lines = Vec::new();
    for (group, members) in groups {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let title = locale.get(group.title_id());
        lines.push(format!("{title} ({})", members.len()));
        lines.extend(members.concat());
    }
    lines
}

fn run_lines(
    run: &Situation,
    title: &str,
    group: Group,
    observer: &Observer,
    history: &History,
) -> Vec<String> {
    let locale = &observer.locale;
    let step = locale.say(&card::step_title(run.step()));
    let mut lines = vec![format!("  {} · {step} · {title}", run.id)];
    if group != Group::Finished
        && let Some(why) = why_blocked(run)
    {
        lines.push(format!("    {}", locale.say(&why)));
    }
    for changed in changed_since_approval(run, history, observer.store) {
        let warning = card::changed_since_approval(changed.gate, &changed.path);
        lines.push(format!("    {}", locale.say(&warning)));
    }
    for hint in &run.hints {
        lines.push(format!("    {}", locale.say(hint)));
    }
    lines
}
