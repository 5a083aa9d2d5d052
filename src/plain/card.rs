//! The card as lines of text, with all that the full screen shows beside it.

use super::{changes, notes::note_lines};
use crate::{
    approve::Clearance,
    base::{
        say,
        text::{Tone, excerpt, file_name, shell_word},
    },
    code::{Reason, Section},
    locale::Locale,
    model::History,
    present::{
        card::{self, Card, Offer},
        checks,
        code::{self, ScopeChoice},
        last_message,
    },
    review::{
        Inspection, Observer,
        agents_questions::AgentsQuestion,
        code::{CodeScope, Item},
    },
};
use std::path::Path;

/// The card, then the paths of its documents, what has changed, its notices and its options.
pub fn card_lines(
    observer: &Observer,
    shown: &Inspection,
    history: &History,
    site: Option<String>,
) -> Vec<String> {
    let locale = observer.locale;
    let card = Card {
        site,
        ..Card::new(shown, history, None, locale)
    };
    let mut paragraphs = parts(&card);
    paragraphs.extend([
        paths(&card, shown, observer),
        overview(shown, locale),
        deviations(shown, locale),
        changes::lines(shown, locale),
        changed_code(shown, locale),
        changes::since_signed(shown, locale),
        note_lines(shown.notes.iter().filter(|it| it.is_open()), locale),
        agents_questions(shown, locale),
        last_message(shown, locale),
        lessons(shown, locale),
        notices(shown, locale),
        checks(shown, locale),
        question(&card),
    ]);

    let mut lines = heading(&card);
    for paragraph in paragraphs {
        if !paragraph.is_empty() {
            lines.push(String::new());
            lines.extend(paragraph);
        }
    }
    lines
}

fn heading(card: &Card) -> Vec<String> {
    let mut lines = vec![format!(
        "{} · {} · {}",
        card.step_title, card.run_title, card.run_id
    )];
    lines.extend(card.site.clone());
    if !card.links.is_empty() {
        let labels: Vec<&str> = card.links.iter().map(|link| &*link.label).collect();
        lines.push(labels.join(" · "));
    }
    lines.push(card.state.clone());
    lines
}

/// A paragraph for each part, such as "Approve now" and "Next".
fn parts(card: &Card) -> Vec<Vec<String>> {
    let mut paragraphs = Vec::new();
    for part in &card.parts {
        let mut lines = vec![part.title.clone()];
        lines.extend(part.value.clone());
        lines.push(part.text.clone());
        paragraphs.push(lines);
    }
    paragraphs
}

/// Plain text has no links, so it says where the documents are.
fn paths(card: &Card, shown: &Inspection, observer: &Observer) -> Vec<String> {
    let root = observer.project.root();
    let mut lines = Vec::new();
    for link in &card.links {
        if let Some(path) = &link.path {
            lines.push(format!("{}: {}", link.label, usable_here(root, path)));
        }
    }
    if let Some(report) = &card.report {
        let phrase = say!("card-report", path = usable_here(root, report));
        lines.push(observer.locale.say(&phrase));
    }
    if !shown.run.id().kind().has_run_file() {
        lines.push(usable_here(root, &shown.run.situation().file));
    }
    lines
}

/// A path of the project, as it has to be typed in the folder where the person is.
fn usable_here(root: &Path, path: &str) -> String {
    match std::env::current_dir() {
        Ok(here) if here == root => path.to_owned(),
        _ => root.join(path).display().to_string(),
    }
}

fn overview(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let page = card::overview(&shown.run.listed, locale, usize::MAX).unwrap_or_default();
    let mut lines = Vec::new();
    for line in page.lines {
        lines.push(line.row.text().to_owned());
    }
    lines
}

/// Plain text has no key to show the section, so it is quoted.
fn deviations(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let Some(section) = card::deviation_section(shown) else {
        return Vec::new();
    };
    let place = section.place;
    let mut lines = vec![locale.say(&say!(
        "deviations-place",
        title = section.title,
        file = file_name(&place.report),
        line = place.lines.start().to_string()
    ))];
    let report = shown.run.text(&place.report).unwrap_or_default();
    for (line, number) in report.lines().zip(1..) {
        if place.lines.contains(&number) && !line.trim().is_empty() {
            lines.push(format!("  | {line}"));
        }
    }
    lines
}

/// The changed files, and the command that shows the rest.
fn changed_code(shown: &Inspection, locale: &Locale) -> Vec<String> {
    const MOST: usize = 50;

    let Some(view) = shown.code.view() else {
        return Vec::new();
    };
    let is_cache = |item: &Item| matches!(item, Item::Untracked(kept_out) if kept_out.is_cache);
    view.whole.find_folds();
    let items: Vec<Item> = view
        .whole
        .items()
        .filter(|item| !is_cache(item) && !item.is_as_signed())
        .collect();
    if items.is_empty() {
        return Vec::new();
    }
    let run = shell_word(shown.run.id());
    let mut command = format!("gatecard show --screen code --run {run}");
    if let Reason::Named(_) = view.changes.base.reason {
        command += &format!(" --base {}", view.changes.base.id);
    }
    let mut lines = vec![locale.say(&say!("plain-code", command = &command))];
    if ScopeChoice::Usual.of(view).scope == CodeScope::SinceReview {
        let command = format!("{command} --since-review");
        lines.push(locale.say(&say!("plain-code-since", command = command)));
    }
    let mut section = Section::Snapshot;
    for &item in items.iter().take(MOST) {
        if item.section() != section {
            section = item.section();
            lines.extend(
                code::section_heading(section).map(|(title, _)| format!("{}:", locale.say(&title))),
            );
        }
        let row = code::entry(item)
            .with(item.path(), Tone::Plain)
            .then(&code::counts(item));
        let folded = code::what_is_folded(item).map(|it| format!(" · {}", locale.say(&it)));
        lines.push(format!("  {}{}", row.text(), folded.unwrap_or_default()));
    }
    if items.len() > MOST {
        let more = locale.say(&say!("notes-more", count = items.len() - MOST));
        lines.push(format!("  {more}"));
    }
    lines
}

fn agents_questions(shown: &Inspection, locale: &Locale) -> Vec<String> {
    const MOST: usize = 20;
    let document = shown
        .questioned_document()
        .and_then(|path| shown.run.text(path))
        .unwrap_or_default();
    let mut lines = Vec::new();
    for question in shown.unanswered_questions().into_iter().take(MOST) {
        match question {
            AgentsQuestion::Decision(line) => {
                let text = excerpt(document.lines().nth(line - 1).unwrap_or_default(), 300);
                lines.push(locale.say(&say!("plain-open-decision", line = line, text = text)));
            }
            AgentsQuestion::Clarification(id, text) => {
                lines.push(locale.say(&say!("agdf-said", text = format!("{id}: {text}"))))
            }
            AgentsQuestion::Section(..) => {}
        }
    }
    lines
}

fn last_message(shown: &Inspection, locale: &Locale) -> Vec<String> {
    const ROWS: usize = 4;
    // The rows are wrapped here, so that each of them has the agent's label.
    const COLUMNS: usize = 78;
    let (rows, has_more) = last_message::start(shown, ROWS, locale, COLUMNS);
    let mut lines: Vec<_> = rows.iter().map(|row| row.text().to_owned()).collect();
    if has_more {
        let command = format!(
            "gatecard show --screen agent --run {}",
            shell_word(shown.run_id())
        );
        lines.push(locale.say(&say!("plain-agent-more", command = command)));
    }
    lines
}

fn lessons(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(gate) = shown.ready()
        && !shown.lessons.is_empty()
    {
        lines.push(locale.say(&say!("lessons-title", gate = gate)));
    }
    for lesson in &shown.lessons {
        lines.push(format!("  - {} ({})", lesson.text, lesson.id));
    }
    lines
}

fn notices(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let mut lines = Vec::new();
    for notice in card::notices(shown) {
        // There is no colour to tell a warning by.
        let phrase = match notice.tone {
            Tone::Warning => say!("plain-warning", text = notice.phrase),
            _ => notice.phrase,
        };
        lines.push(locale.say(&phrase));
    }
    if matches!(shown.clearance, Clearance::Pending) {
        lines.push(locale.get("plain-agdf-not-asked"));
    }
    lines
}

fn checks(shown: &Inspection, locale: &Locale) -> Vec<String> {
    let results = shown.checks_to_record(&shown.code);
    if results.is_empty() {
        return Vec::from_iter(checks::wants_hint(shown).then(|| locale.get("checks-hint-plain")));
    }
    let states = checks::states(&results, None, locale);
    vec![format!(
        "{} {}",
        states.text(),
        locale.get("checks-how-plain")
    )]
}

fn question(card: &Card) -> Vec<String> {
    let Some(question) = &card.question else {
        return Vec::new();
    };
    let mut lines = vec![question.text.clone()];
    for offer in &question.options {
        lines.push(match offer {
            Offer::Open { label, description } => format!("  {label} - {description}"),
            Offer::Withheld(cause) => format!("  {cause}"),
        });
    }
    lines
}
