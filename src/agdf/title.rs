//! A run's title: the current document's heading, else the UR's, else the Objective, else the id in words.

use super::Run;
use crate::base::text;

const LIMIT: usize = 100;

pub fn of(run: &Run, objective: &[&str]) -> String {
    let heading = |kind: &str| heading(run, kind);
    let stated = || {
        let mut lines = objective
            .iter()
            .map(|line| clean(line))
            .skip_while(String::is_empty);
        let first = lines
            .next()
            .filter(|line| !is_placeholder(line) && *line != run.id)?;
        // Its author may have wrapped the sentence.
        let goes_on = !first.ends_with(['.', '!', '?', '…'])
            && lines.next().is_some_and(|next| !next.is_empty());
        Some(if goes_on {
            text::excerpt(&format!("{}…", first.trim_end_matches(',')), LIMIT)
        } else {
            first
        })
    };
    run.step()
        .and_then(|step| heading(step.id()))
        .or_else(|| heading("UR"))
        .or_else(stated)
        .unwrap_or_else(|| in_words(&run.id))
}

pub fn of_swarm(run: &Run, name: &str) -> String {
    let stated = heading(run, crate::swarm::PLAN)
        .map(|title| title.trim_start_matches("Swarm Session:").trim().to_owned());
    stated
        .filter(|title| !title.is_empty() && title != name)
        .unwrap_or_else(|| in_words(name))
}

fn heading(run: &Run, kind: &str) -> Option<String> {
    let text = run.sources.content(&run.existing(kind)?.path)?.text();
    let line = text.lines().find_map(|line| {
        line.strip_prefix('#')
            .filter(|rest| rest.starts_with([' ', '\t']) && !rest.trim().is_empty())
    })?;
    Some(clean(line)).filter(|title| !title.is_empty())
}

fn is_placeholder(line: &str) -> bool {
    let lower = line.to_lowercase();
    matches!(
        lower.trim_end_matches('.'),
        "todo" | "tbd" | "describe the trustworthy outcome"
    ) || (line.starts_with('<') && line.ends_with('>'))
}

/// Drops Markdown's marks, but keeps the underscore in `order_export`.
fn clean(line: &str) -> String {
    let line = line.trim().trim_start_matches('#').replace(['`', '*'], "");
    let words: Vec<_> = line
        .split_ascii_whitespace()
        .take(LIMIT)
        .map(|word| word.trim_matches('_'))
        .collect();
    text::excerpt(&words.join(" "), LIMIT)
}

fn in_words(id: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect::<String>()
    };
    text::excerpt(
        &id.split(['.', '_', '-'])
            .map(capitalised)
            .collect::<Vec<_>>()
            .join(" "),
        LIMIT,
    )
}
