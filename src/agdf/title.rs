//! A run's title: the current document's heading, else the UR's, else the Objective, else the id in words.

use crate::{
    base::text,
    model::{Situation, title},
    reading::Contents,
};

pub fn of(run: &Situation, contents: &Contents, objective: &[&str]) -> String {
    let current = run
        .step()
        .and_then(|step| heading(run, contents, step.id()));
    current
        .or_else(|| heading(run, contents, "UR"))
        .unwrap_or_else(|| without_documents(run, objective))
}

/// Returns the title without regard to the current document. "UR: " in front of it would pass for the gate.
pub fn steady(run: &Situation, contents: &Contents, objective: &[&str]) -> String {
    let heading = heading(run, contents, "UR").unwrap_or_default();
    let is_kind = |words: &str| {
        matches!(
            &*words.trim().to_lowercase(),
            "" | "ur" | "user requirement" | "user requirements"
        )
    };
    for separator in [": ", " — ", " – ", " - "] {
        if let Some((kind, rest)) = heading.split_once(separator)
            && is_kind(kind)
        {
            return rest.to_owned();
        }
    }
    if is_kind(&heading) {
        without_documents(run, objective)
    } else {
        heading
    }
}

fn heading(run: &Situation, contents: &Contents, kind: &str) -> Option<String> {
    title::heading(&contents.text(&run.existing(kind)?.path)?)
}

fn without_documents(run: &Situation, objective: &[&str]) -> String {
    stated(run, objective).unwrap_or_else(|| title::in_words(&run.id))
}

fn stated(run: &Situation, objective: &[&str]) -> Option<String> {
    let mut lines = objective
        .iter()
        .copied()
        .map(title::clean)
        .skip_while(String::is_empty);
    let first = lines.next()?;
    if is_placeholder(&first) || run.id == *first {
        return None;
    }
    // Its author may have wrapped the sentence.
    let ends = first.ends_with(['.', '!', '?', '…']) || lines.next().unwrap_or_default().is_empty();
    if ends {
        return Some(first);
    }
    Some(text::excerpt(
        &format!("{}…", first.trim_end_matches(',')),
        title::LIMIT,
    ))
}

fn is_placeholder(line: &str) -> bool {
    let lower = line.to_lowercase();
    matches!(
        lower.trim_end_matches('.'),
        "todo" | "tbd" | "describe the trustworthy outcome"
    ) || (line.starts_with('<') && line.ends_with('>'))
}
