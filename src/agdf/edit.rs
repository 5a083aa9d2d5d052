//! The text of an unsealed run after an approval. Lines that the approval does not concern keep every byte.

use super::{
    meta::Meta,
    sections::{Cells, Sections, key_value},
    v2::{APPROVAL_SECTIONS, Tables},
};
use crate::{
    base::{Phrase, say, text},
    gate::{Gate, Standing, Step, evaluate},
    model::Situation,
    reading::Contents,
};
use std::ops::Range;

pub struct Edited {
    pub text: String,
    /// The evidence cell that was written.
    pub evidence: String,
}

/// Records the approval of `gate` in an opened run, on `date` (UTC), as the revision `revision_id`.
pub fn approve(
    run: &Situation,
    contents: &Contents,
    gate: Gate,
    date: &str,
    revision_id: &str,
) -> Result<Edited, Phrase> {
    let refused = || say!("write-would-not-count", path = &run.file);
    let old = std::str::from_utf8(contents.bytes(&run.file).ok_or_else(refused)?)
        .map_err(|_| refused())?;
    let revision = run.revision.ok_or_else(refused)?;
    let mut evidence = format!("`{}` · {date} · revision {revision}", gate.approval());
    if let Some(document) = run.document(gate.id()).filter(|_| gate != Gate::Uat) {
        let digest: String = run
            .sources
            .digest(&document.path)
            .chars()
            .take(23)
            .collect();
        evidence += &format!(" · `{}` {digest}", document.path);
    }
    let mut page = Page::new(old);
    page.record(gate, &evidence);
    let next = evaluate(&Tables::of(&page.sections()).facts(run.lifecycle, contents))
        .step
        .ok_or_else(refused)?;
    page.set_field(0..page.lines.len(), "current_gate", next.id());
    page.set_field(
        0..page.lines.len(),
        "next_allowed_action",
        &next_action(next),
    );
    page.set_field(
        page.sections().meta_span(),
        "revision",
        &(revision + 1).to_string(),
    );
    page.set_field(page.sections().meta_span(), "revision_id", revision_id);

    // AGDF reads sections by other rules than it edits them, so read the result as it will.
    let text = page.text();
    let canonical = text::canonical(text.as_bytes());
    let sections = Sections::new(&canonical);
    let after = Meta::of(&sections)
        .header(&sections, &run.id, &run.file)
        .map_err(|flaw| flaw.cause)?;
    if Tables::of(&sections).standing(gate) != Standing::Approved
        || after.revision_id != *revision_id
    {
        return Err(refused());
    }
    Ok(Edited { text, evidence })
}

/// `gate-check` repeats this line to the agent. Run files are in English whatever the chat's language.
fn next_action(step: Step) -> String {
    match step {
        Step::Gate(gate) => format!("Prepare {gate} and ask for its approval."),
        step => format!("Continue with {}.", step.id()),
    }
}

struct Page<'a> {
    mark: &'a str,
    /// Each line with its own line end.
    lines: Vec<(String, &'a str)>,
}

fn row(cells: &[&str]) -> String {
    format!("| {} |", cells.join(" | "))
}

impl<'a> Page<'a> {
    fn new(text: &'a str) -> Page<'a> {
        let (mark, rest) = text.split_at(if text.starts_with('\u{feff}') { 3 } else { 0 });
        let split = |line: &'a str| {
            let content = line
                .strip_suffix("\r\n")
                .or_else(|| line.strip_suffix('\n'))
                .unwrap_or(line);
            (content.to_owned(), &line[content.len()..])
        };
        Page {
            mark,
            lines: rest.split_inclusive('\n').map(split).collect(),
        }
    }

    fn text(&self) -> String {
        std::iter::once(self.mark)
            .chain(
                self.lines
                    .iter()
                    .flat_map(|(line, end)| [line.as_str(), end]),
            )
            .collect()
    }

    fn sections(&self) -> Sections<'_> {
        Sections::of(self.lines.iter().map(|(line, _)| line.as_str()).collect())
    }

    fn record(&mut self, gate: Gate, evidence: &str) {
        let approved = [gate.id(), "approved", evidence];
        let mut found = false;
        for section in APPROVAL_SECTIONS {
            found |= self.rewrite(section, |cells| {
                (cells.raw(0) == gate.id())
                    .then(|| row(&[&approved, cells.0.get(3..).unwrap_or_default()].concat()))
            });
        }
        if !found {
            let section = APPROVAL_SECTIONS
                .into_iter()
                .find(|name| self.sections().span(name).is_some())
                .unwrap_or("Approvals");
            self.append(
                section,
                &["Gate", "Status", "Evidence"],
                &approved,
                &["Artefacts", "Evidence", "Closeout"],
            );
        }
        if Gate::DRAFTED.contains(&gate) {
            self.rewrite("Artefacts", |cells| {
                let with_path = cells.raw(0) == gate.id() && !cells.raw(1).is_empty();
                with_path.then(|| {
                    row(&[
                        &[gate.id(), cells.raw(1), "approved"],
                        cells.0.get(3..).unwrap_or_default(),
                    ]
                    .concat())
                })
            });
        }
        let link = ["UR", "approved_by", "Approval: UR", evidence];
        if gate == Gate::Ur
            && !self.rewrite("Artefact Chain", |cells| {
                ([cells.raw(0), cells.clean(1)] == link[..2]).then(|| row(&link))
            })
        {
            self.append(
                "Artefact Chain",
                &["From", "Relationship", "To", "Evidence"],
                &link,
                &["Evidence", "Closeout"],
            );
        }
    }

    /// Replaces the rows of a section for which `change` has a new one. Says whether there was any.
    fn rewrite(&mut self, section: &str, change: impl Fn(&Cells) -> Option<String>) -> bool {
        let span = self.sections().span(section).unwrap_or_default();
        let mut any = false;
        for (line, _) in &mut self.lines[span] {
            if let Some(new) = Cells::parse(line).and_then(|cells| change(&cells)) {
                (*line, any) = (new, true);
            }
        }
        any
    }

    /// Adds a row to a section, making the table, or the section ahead of one of `before`, if need be.
    fn append(&mut self, section: &str, header: &[&str], cells: &[&str], before: &[&str]) {
        let table = [
            String::new(),
            row(header),
            format!("|{}", "---|".repeat(header.len())),
            row(cells),
        ];
        let heading = [format!("## {section}")];
        let sections = self.sections();
        let last = |span: Range<usize>, test: fn(&str) -> bool| {
            span.rev()
                .find(|&at| test(sections.lines[at]))
                .map(|at| at + 1)
        };
        let (at, lines) = match sections.span(section) {
            Some(span) => match last(span.clone(), |line| Cells::parse(line).is_some()) {
                Some(at) => (at, vec![row(cells)]),
                None => (
                    last(span.clone(), |line| !line.trim().is_empty()).unwrap_or(span.start),
                    table.to_vec(),
                ),
            },
            None => match before.iter().find_map(|name| sections.span(name)) {
                Some(next) => (
                    next.start - 1,
                    [&heading[..], &table, &[String::new()]].concat(),
                ),
                None => (
                    self.lines.len(),
                    [&[String::new()], &heading[..], &table].concat(),
                ),
            },
        };
        let end = self.lines[..at]
            .iter()
            .rev()
            .map(|(_, end)| *end)
            .find(|end| !end.is_empty())
            .unwrap_or("\n");
        if let Some((_, open)) = self.lines[..at]
            .last_mut()
            .filter(|(_, end)| end.is_empty())
        {
            *open = end;
        }
        self.lines
            .splice(at..at, lines.into_iter().map(|line| (line, end)));
    }

    fn set_field(&mut self, within: Range<usize>, key: &str, value: &str) {
        let quoted = |line: &str| {
            key_value(line)
                .filter(|(name, _)| *name == key)
                .map(|(_, old)| {
                    old.len() > 1
                        && old.matches('`').count() == 2
                        && old.starts_with('`')
                        && old.ends_with('`')
                })
        };
        if let Some((quoted, line)) = self.lines[within]
            .iter_mut()
            .find_map(|(line, _)| Some((quoted(line)?, line)))
        {
            *line = if quoted {
                format!("- {key}: `{value}`")
            } else {
                format!("- {key}: {value}")
            };
        }
    }
}
