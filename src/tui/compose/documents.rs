//! The list of a run's files, for picking one.

use crate::{
    base::text::{self, Row, Tone, file_name},
    gate::Step,
    locale::Locale,
    present::card,
    review::Inspection,
    tui::{pages::Page, state::Target},
};

const WIDEST_KIND: usize = 28;

pub fn documents(inspection: &Inspection, locale: &Locale) -> Vec<(Row, Target)> {
    let run = &inspection.run;
    let mut items = Vec::new();
    let mut files: Vec<(String, &str)> = Vec::new();
    for document in &run.situation().documents {
        files.push((kind_name(&document.kind, locale), &document.path));
    }
    if !run.id().kind().has_run_file() {
        items.push((
            Row::new(&locale.get("page-overview"), Tone::Plain),
            Target::Page(Page::Overview),
        ));
    } else {
        files.push((locale.get("reader-run-file"), &run.situation().file));
    }
    let widest = files.iter().map(|(kind, _)| text::width(kind)).max();
    let widest = widest.unwrap_or(0).min(WIDEST_KIND);
    for (kind, path) in files {
        let row = Row::new(&kind, Tone::Plain)
            .cut(widest)
            .padded(widest + 2)
            .with(file_name(path), Tone::Muted)
            .with("  ", Tone::Plain)
            .with(&remark(inspection, path, locale), Tone::Warning);
        items.push((row, Target::Page(Page::document(path))));
    }
    for path in &inspection.evidence_files {
        let name = path
            .rsplit_once("/evidence/")
            .map_or(&**path, |(_, name)| name);
        let row = Row::new("evidence/", Tone::Plain)
            .padded(widest)
            .with("  ", Tone::Plain)
            .with(name, Tone::Muted);
        items.push((row, Target::File(path.clone())));
    }
    items
}

fn remark(inspection: &Inspection, path: &str, locale: &Locale) -> String {
    if !inspection.situation().sources.was_read(path) {
        locale.get("reader-absent")
    } else if inspection
        .comparisons
        .iter()
        .any(|comparison| comparison.path == path)
    {
        locale.get("reader-changed")
    } else {
        String::new()
    }
}

/// AGDF's steps have names in each language. Gate ids and the types that agents invent stay as they
/// are.
pub fn kind_name(kind: &str, locale: &Locale) -> String {
    match Step::parse(kind) {
        Some(step) if step.gate().is_none() => locale.say(&card::step_title(Some(step))),
        _ => kind.to_owned(),
    }
}
