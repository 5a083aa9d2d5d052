//! Reads one document for the places where an id may be defined, and for all that mention one.

use super::ids;
use crate::base::text::{excerpt, markdown::heading};

/// How much of a definition's block is kept, in characters and in lines.
const LONGEST_TEXT: usize = 600;
const MOST_LINES: usize = 20;

/// Where an id stands in a place that can define it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Heading,
    /// A list item whose id is bold, or followed by a colon.
    LabelledItem,
    Item,
    FirstCell,
    /// The first cell of a table that answers the criteria.
    CriterionCell,
    ScenarioCell,
}

pub struct Sighting {
    pub id: String,
    pub line: usize,
    pub opening: Option<Opening>,
}

pub struct Opening {
    pub form: Form,
    pub text: String,
    /// The line of the nearest heading above.
    pub section: usize,
    pub under_criteria: bool,
}

#[derive(Default)]
struct Scanner<'a> {
    fence: Option<&'a str>,
    /// The level and lower-case title of each heading that is open.
    headings: Vec<(usize, String)>,
    section: usize,
    /// The open table's column titles, in lower case. Empty outside a table.
    header: Vec<String>,
}

pub fn sightings(text: &str) -> Vec<Sighting> {
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    let mut scanner = Scanner::default();
    let mut sightings = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let is_text = scanner.follow(line, at + 1);
        let found = ids::in_line(line);
        if found.is_empty() {
            continue;
        }
        let mut openings = if is_text {
            scanner.openings(&lines[at..])
        } else {
            Vec::new()
        };
        for id in found {
            let position = openings.iter().position(|(opened, _)| *opened == id);
            let opening = position.map(|position| openings.remove(position).1);
            sightings.push(Sighting {
                id,
                line: at + 1,
                opening,
            });
        }
    }
    sightings
}

impl<'a> Scanner<'a> {
    /// Keeps track of fences, headings and tables. Says whether the line can define anything.
    fn follow(&mut self, line: &'a str, number: usize) -> bool {
        let bare = line.trim_start();
        let fence = bare
            .get(..3)
            .filter(|start| matches!(*start, "```" | "~~~"));
        if self.fence.is_some() || fence.is_some() {
            self.fence = match self.fence {
                Some(open) if Some(open) == fence => None,
                open => open.or(fence),
            };
            return false;
        }
        if let Some((level, title)) = heading(bare) {
            self.headings.retain(|(outer, _)| *outer < level);
            self.headings.push((level, title.to_lowercase()));
            self.section = number;
        }
        if !bare.starts_with('|') {
            self.header.clear();
        } else if self.header.is_empty() {
            self.header = cells(bare).iter().map(|cell| cell.to_lowercase()).collect();
            return false;
        }
        true
    }

    fn is_under(&self, titles: &[&str]) -> bool {
        self.headings
            .iter()
            .any(|(_, open)| titles.iter().any(|title| open.contains(title)))
    }

    /// The ids that the first of `lines` may define.
    fn openings(&self, lines: &[&'a str]) -> Vec<(&'a str, Opening)> {
        // AGDF's summary repeats the document, often in another language.
        if self.is_under(&["agdf approval summary"]) {
            return Vec::new();
        }
        let under_criteria = self.is_under(&[
            "acceptance criteria",
            "akzeptanzkriterien",
            "abnahmekriterien",
        ]);
        let bare = lines[0].trim_start();
        let found = if bare.starts_with('|') {
            self.in_table_row(bare)
        } else {
            let found = in_heading(lines)
                .or_else(|| in_item(lines))
                .or_else(|| in_paragraph(lines));
            found.into_iter().collect()
        };
        let mut openings = Vec::new();
        for (id, form, text) in found {
            let text = text.trim_start_matches([' ', ':', '*', '`', '.', '-', '–', '—']);
            let opening = Opening {
                form,
                text: excerpt(text, LONGEST_TEXT).replace("**", ""),
                section: self.section,
                under_criteria,
            };
            openings.push((id, opening));
        }
        openings
    }

    fn in_table_row(&self, row: &'a str) -> Vec<(&'a str, Form, String)> {
        let cells = cells(row);
        let mut found = Vec::new();
        for (column, (cell, title)) in cells.iter().zip(&self.header).enumerate() {
            let form = match column {
                _ if title.replace([' ', '-'], "_").contains("scenario_id") => Form::ScenarioCell,
                0 if title.contains("criteri") || title.contains("kriteri") => Form::CriterionCell,
                0 => Form::FirstCell,
                _ => continue,
            };
            if let Some((id, rest)) = opening_id(cell) {
                let mut parts = vec![rest];
                parts.extend(&cells[column + 1..]);
                parts.retain(|part| !part.trim_matches(['*', '`', ' ']).is_empty());
                found.push((id, form, parts.join(" · ")));
            }
        }
        found
    }
}

fn cells(row: &str) -> Vec<&str> {
    let inner = row.trim().trim_matches('|');
    inner.split('|').map(str::trim).collect()
}

/// The id that `text` starts with, bold or not, and what follows it.
fn opening_id(text: &str) -> Option<(&str, &str)> {
    let bare = text.trim_start_matches(['*', '`', '_', ' ', '[', '(']);
    let id = ids::leading(bare)?;
    Some((id, bare[id.len()..].trim_start_matches([']', ')'])))
}

fn in_heading<'a>(lines: &[&'a str]) -> Option<(&'a str, Form, String)> {
    let (_, title) = heading(lines[0].trim_start())?;
    let (id, rest) = opening_id(
        title.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.'),
    )?;
    let mut text = rest.to_owned();
    let following = lines[1..].iter().take(MOST_LINES);
    for line in following.take_while(|line| heading(line).is_none()) {
        add_line(&mut text, line);
    }
    Some((id, Form::Heading, text))
}

fn in_item<'a>(lines: &[&'a str]) -> Option<(&'a str, Form, String)> {
    let mut item = item_text(lines[0])?;
    for task_box in ["[ ] ", "[x] ", "[X] "] {
        item = item.strip_prefix(task_box).unwrap_or(item);
    }
    let labelled = item
        .trim_start_matches(['*', '`'])
        .strip_prefix("criterion_id");
    let labelled = labelled.map(|rest| rest.trim_start_matches(['*', '`', ':']));
    let (id, rest) = opening_id(labelled.unwrap_or(item))?;
    let is_labelled = labelled.is_some()
        || item.starts_with("**")
        || rest.trim_start_matches('`').starts_with(':');

    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut text = rest.to_owned();
    for line in lines[1..].iter().take(MOST_LINES) {
        if indent(line) <= indent(lines[0]) {
            break;
        }
        add_line(&mut text, line);
    }
    let form = if is_labelled {
        Form::LabelledItem
    } else {
        Form::Item
    };
    Some((id, form, text))
}

/// Reads a paragraph that starts with a bold id, or one in brackets.
fn in_paragraph<'a>(lines: &[&'a str]) -> Option<(&'a str, Form, String)> {
    let is_marked = |line: &str| ["**", "__", "["].iter().any(|mark| line.starts_with(mark));
    let (id, rest) = opening_id(lines[0]).filter(|_| is_marked(lines[0]))?;
    let mut text = rest.to_owned();
    for line in lines[1..].iter().take(MOST_LINES) {
        if line.trim().is_empty() || is_marked(line) || heading(line).is_some() {
            break;
        }
        add_line(&mut text, line);
    }
    Some((id, Form::LabelledItem, text))
}

/// What follows a list item's marker.
fn item_text(line: &str) -> Option<&str> {
    let bare = line.trim_start();
    let after_number = bare.trim_start_matches(|character: char| character.is_ascii_digit());
    let marks: &[char] = if after_number.len() < bare.len() {
        &['.', ')']
    } else {
        &['-', '*', '+']
    };
    let text = after_number.strip_prefix(marks)?.strip_prefix(' ')?;
    Some(text.trim_start())
}

fn add_line(text: &mut String, line: &str) {
    match item_text(line) {
        // Of a criterion's many fields, this one says what is required.
        Some(item) if let Some(outcome) = item.strip_prefix("observable_success:") => {
            *text = format!("{} · {text}", outcome.trim());
        }
        Some(item) if !text.trim_matches(['*', '`', ' ']).is_empty() => {
            *text += &format!(" · {item}")
        }
        Some(item) => *text += item,
        None => *text += &format!(" {}", line.trim()),
    }
}
