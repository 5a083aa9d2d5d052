//! The tasks of the plan, and which changed files each of them names.

use super::mentions::Mentions;
use crate::{
    base::text::{excerpt, markdown::heading, tables},
    code::ChangedFile,
    gate::Gate,
    model::ProjectPath,
    project::OpenedRun,
    review::trace,
};
use std::collections::BTreeSet;

/// Each changed file is held against each task.
const MOST_TASKS: usize = 200;
const LONGEST_TITLE: usize = 120;

#[derive(Debug, Default)]
pub struct PlanTask {
    pub id: String,
    pub title: String,
    pub files: BTreeSet<ProjectPath>,
}

/// Lists the tasks in the plan's order.
pub(super) fn tasks(run: &OpenedRun, changed: &[ChangedFile]) -> Vec<PlanTask> {
    let plan = run.situation().document_for(Gate::Tp);
    let plan = plan.and_then(|it| run.text(&it.path)).unwrap_or_default();
    let root = format!("{}/", run.situation().checkout.root().display());
    let mut tasks = Vec::new();
    for (mut task, lines) in written_tasks(&plan) {
        let mentions = Mentions::in_texts(lines.into_iter().map(Into::into).collect(), &root);
        let paths = changed.iter().map(|file| &file.path);
        task.files = paths.filter(|path| mentions.has(path)).cloned().collect();
        tasks.push(task);
    }
    tasks
}

/// Returns each task with the lines about it: its rows in any table of tasks, and its own section or list item.
fn written_tasks(plan: &str) -> Vec<(PlanTask, Vec<&str>)> {
    let lines: Vec<&str> = plan.lines().collect();
    let mut found: Vec<(&str, &str, &str)> = Vec::new();
    for table in tables::tables(plan) {
        let Some(ids) = table.column(&["task_id", "task", "id"]) else {
            continue;
        };
        let titles = table
            .column(&["task", "title", "description"])
            .filter(|it| *it != ids);
        for row in &table.rows {
            let title = row.cell(titles.unwrap_or(ids + 1));
            let cell = row.cell(ids).trim_matches(['*', '`']);
            let is_certain = table.column(&["task_id"]).is_some() && !cell.is_empty();
            let id = if is_certain {
                Some(cell)
            } else {
                task_id(cell)
            };
            found.extend(id.map(|id| (id, title, lines[row.line - 1])));
        }
    }
    let mut section = None;
    for (_, line) in tables::prose_lines(plan) {
        if let Some((_, title)) = heading(line) {
            section = task_id(title).map(|id| (id, title));
        }
        let item = line
            .strip_prefix("- ")
            .and_then(|item| Some((task_id(item)?, item)));
        if let Some((id, start)) = item.or(section) {
            found.push((id, start.split_once(id).map_or("", |(_, rest)| rest), line));
        }
    }

    let mut tasks: Vec<(PlanTask, Vec<&str>)> = Vec::new();
    for (id, title, line) in found {
        if let Some((_, lines)) = tasks.iter_mut().find(|(task, _)| task.id == id) {
            lines.push(line);
        } else if tasks.len() < MOST_TASKS {
            let title = excerpt(
                title.trim_start_matches([':', '*', '`', ' ', '-']),
                LONGEST_TITLE,
            );
            tasks.push((
                PlanTask {
                    id: id.to_owned(),
                    title,
                    ..PlanTask::default()
                },
                vec![line],
            ));
        }
    }
    tasks
}

/// Returns the id that `text` starts with, if it is one such as `T-1`, `TP-002` or `TASK-3`.
fn task_id(text: &str) -> Option<&str> {
    let id = trace::leading_id(text.trim_start_matches(['*', '`']))?;
    let (prefix, _) = id.rsplit_once('-')?;
    matches!(
        prefix.rsplit('-').next()?,
        "T" | "TP" | "TASK" | "TSK" | "WP"
    )
    .then_some(id)
}
