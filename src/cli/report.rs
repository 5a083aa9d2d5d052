//! `status` and `log`: read-only reports that start no other program.

use super::{Done, warn};
use crate::{
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    model::RunId,
    present::{
        card::{self, Group},
        log,
    },
    project::{Catalog, Run, Writer},
    review::Decider,
    summary::RunSummary,
};
use serde_json::json;

fn chosen<'a>(catalog: &'a Catalog, named: Option<&RunId>) -> Result<Vec<&'a Run>, Phrase> {
    Ok(match named {
        Some(id) => vec![catalog.named(id)?],
        None => catalog.runs().map(|run| &**run).collect(),
    })
}

pub fn status(decider: &Decider, named: Option<&RunId>, json: bool) -> Done {
    let (catalog, locale) = (Catalog::read(&decider.project)?, &*decider.locale);
    warn(
        decider
            .warnings
            .iter()
            .cloned()
            .chain(card::project_warnings(&catalog.surroundings)),
        locale,
    );
    let runs = chosen(&catalog, named)?;
    if json {
        let has_command = runs
            .iter()
            .any(|run| matches!(run.writer(), Writer::Command(_)))
            && !decider.commands.candidates().is_empty();
        let list = |swarms| {
            runs.iter()
                .filter(|run| run.is_swarm() == swarms)
                .map(|run| RunSummary::new(run, has_command))
                .collect::<Vec<_>>()
        };
        let mut report = json!({"schema_version": 1, "runs": list(false)});
        if runs.iter().any(|run| run.is_swarm()) {
            report["swarms"] = json!(list(true));
        }
        output::json(report)?;
        // Freeing thousands of runs one by one would take a good part of the time.
        std::mem::forget(catalog);
        return Ok(0);
    }
    let history = decider.store.history();
    let mut grouped: Vec<_> = runs
        .iter()
        .map(|run| (Group::of(run, history.sent_back(run).is_some()), run))
        .collect();
    grouped.sort_by_key(|(group, _)| *group);
    let mut lines = Vec::new();
    for members in grouped.chunk_by(|one, next| one.0 == next.0) {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(format!(
            "{} ({})",
            locale.get(members[0].0.title_id()),
            members.len()
        ));
        for (group, run) in members {
            lines.push(format!(
                "  {} · {} · {}",
                run.id,
                locale.say(&card::step_title(run.step())),
                run.title
            ));
            let reason = run
                .verdict()
                .reason
                .filter(|_| *group != Group::Finished)
                .map(|reason| reason.why());
            let detail = run.obstacle().map(|finding| finding.detail.clone());
            let reason = reason.map(|why| detail.into_iter().fold(why, Phrase::and));
            lines.extend(
                reason
                    .iter()
                    .chain(&run.hints)
                    .map(|phrase| format!("    {}", locale.say(phrase))),
            );
        }
    }
    if lines.is_empty() {
        lines.push(locale.say(&say!("select-no-runs", path = crate::agdf::RUNS)));
    }
    Ok(Stream::Output.lines(lines).map(|()| 0)?)
}

pub fn log(decider: &Decider, named: Option<&RunId>, json: bool) -> Done {
    let (catalog, history) = (Catalog::read(&decider.project)?, decider.store.history());
    // A run that has been removed still has its history.
    let runs = chosen(&catalog, named).or_else(|unknown| {
        if named.is_some_and(|id| history.of(id).next().is_some()) {
            Ok(Vec::new())
        } else {
            Err(unknown)
        }
    })?;
    if !json {
        let rows = log::rows(
            runs.into_iter(),
            &history,
            named,
            &decider.locale,
            usize::MAX,
        );
        return Ok(Stream::Output
            .lines(rows.iter().map(|row| row.text()))
            .map(|()| 0)?);
    }
    warn(history.problem.clone(), &decider.locale);
    let decisions: Vec<_> = history
        .decisions
        .iter()
        .filter(|decision| named.is_none_or(|id| *id == decision.run_id))
        .collect();
    let approval = |run: &Run, gate| {
        let here = history.approval(run, gate);
        json!({"run_id": run.id, "gate": gate, "made_in": if here.is_some() { "gatecard" } else { "elsewhere" }, "decision_id": here.map(|decision| decision.id)})
    };
    let approvals: Vec<_> = runs
        .iter()
        .flat_map(|run| run.approvals.keys().map(|&gate| approval(run, gate)))
        .collect();
    Ok(output::json(json!({"schema_version": 1, "decisions": decisions, "approvals": approvals, "damaged": history.problem.is_some()})).map(|()| 0)?)
}
