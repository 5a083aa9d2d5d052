//! A run's title: the current document's heading, else the UR's, else the Objective, else the id in words.

use crate::{
    base::text,
    model::{Situation, title},
    reading::Contents,
};

pub fn of(run: &Situation, contents: &Contents, objective: &[&str]) -> String {
    for kind in run.step().map(|step| step.id()).into_iter().chain(["UR"]) {
        if let Some(document) = run.existing(kind)
            && let Some(text) = contents.text(&document.path)
            && let Some(heading) = title::heading(&text)
        {
            return heading;
        }
    }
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
