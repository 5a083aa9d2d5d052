//! The simulated agent. It works through the project's real files, with documents written in advance.

use super::{asset, revision_id, save};
use crate::{
    agdf::CONTROL,
    base::say,
    gate::{Gate, Outcome, Step},
    locale::Locale,
    model::{Decision, History},
    project::{Catalog, OWN, OpenedRun, Project},
};
use std::io;

pub struct Agent<'a> {
    project: &'a Project,
    locale: &'a Locale,
}

impl<'a> Agent<'a> {
    pub fn new(project: &'a Project, locale: &'a Locale) -> Agent<'a> {
        Agent { project, locale }
    }

    /// Takes one step in each run that the person has decided on. Says whether there was any to take.
    pub fn answer(&self, history: &History) -> bool {
        let catalog = Catalog::read(self.project).unwrap_or_default();
        let step = |listed: &std::sync::Arc<crate::project::Run>| {
            let run = self.project.open(&listed.id, &catalog.surroundings);
            match history.sent_back(&run) {
                Some(decision) if decision.outcome == Outcome::Revise => {
                    self.revise(&run, decision)
                }
                Some(_) => self.update(&run, |text| {
                    text.replace("lifecycle: active", "lifecycle: abandoned")
                }),
                None => self.advance(&run),
            }
        };
        let decided = catalog
            .runs()
            .filter(|run| history.of(&run.id).next().is_some());
        decided.filter(|run| step(run).unwrap_or(false)).count() > 0
    }

    fn prepared(&self, name: &str) -> Option<&'static str> {
        let language = self.locale.tag().split('-').next().unwrap_or_default();
        asset(&format!("{language}/{name}")).or_else(|| asset(&format!("en/{name}")))
    }

    /// The files below a prepared folder, by their paths in it.
    pub(super) fn prepared_below(&self, folder: &str) -> Vec<(&'static str, &'static str)> {
        let paths = super::ASSETS.iter().filter_map(|(name, _)| {
            name.strip_prefix("en/")?
                .strip_prefix(folder)?
                .strip_prefix('/')
        });
        paths
            .filter_map(|path| Some((path, self.prepared(&format!("{folder}/{path}"))?)))
            .collect()
    }

    /// Does the work of the run's present step, unless that is to wait for the person.
    pub(super) fn advance(&self, run: &OpenedRun) -> io::Result<bool> {
        let Some(step) = run
            .step()
            .filter(|step| run.is_active() && run.document(step.id()).is_none())
        else {
            return Ok(false);
        };
        let qa = if run.id == "gift-cards" {
            "block"
        } else {
            "pass"
        };
        let (documents, link): (&[_], _) = match step {
            Step::Gate(Gate::Ur) => (&[("UR", "UR", "draft")], None),
            Step::BrownfieldReview => (&[("Brownfield Review", "BROWNFIELD_REVIEW", "done")], None),
            Step::Gate(Gate::Prd) => (&[("PRD", "PRD", "draft")], Some("PRD | derived_from | UR")),
            Step::Gate(Gate::Sd) => (&[("SD", "SD", "draft")], Some("SD | derived_from | PRD")),
            Step::Gate(Gate::Tp) => (&[("TP", "TP", "draft")], Some("TP | derived_from | SD")),
            Step::BrownfieldAnalysis => (
                &[("Brownfield Analysis", "BROWNFIELD_ANALYSIS", "done")],
                None,
            ),
            Step::Implementation => (&[("CD+Tests", "CD_TESTS", "done")], None),
            Step::CodeReview => (&[("CR", "CODE_REVIEW", "done")], None),
            Step::Gate(Gate::Qa) => (
                &[
                    ("QA", "QA_REPORT", qa),
                    ("UAT Report", "UAT_REPORT", "draft"),
                ],
                Some("QA_REPORT | tests | TP"),
            ),
            Step::Report | Step::QuickTask => (&[("OR", "OR", "done")], None),
            _ => return Ok(false),
        };
        let mut rows = String::new();
        for (kind, file, status) in documents {
            let Some(text) = self.prepared(&format!("{}/{file}.md", run.id)) else {
                continue;
            };
            let path = format!("{CONTROL}/artefacts/{}/{file}.md", run.id);
            save(self.project.root(), &path, text)?;
            rows += &format!("| {kind} | `{path}` | {status} |  |\n");
        }
        if rows.is_empty() {
            return Ok(false);
        }
        self.update(run, |text| {
            // Each table ends where the next section begins.
            let text = text.replace("\n## Mode/Slice Decision", &format!("{rows}\n## Mode/Slice Decision"));
            let text = link.iter().fold(text, |text, link| {
                text.replace("\n## Closeout", &format!("| {link} | Checked against its source |\n\n## Closeout"))
            });
            let route = if run.id == "cover-images" { "quick_task" } else { "structured_slice" };
            match step {
                Step::BrownfieldReview => text.replace(
                    "- decision:\n- scope_reason:\n- evidence:",
                    &format!(
                        "- decision: {route}\n- scope_reason: One part of the shop\n- evidence: BROWNFIELD_REVIEW.md"
                    ),
                ),
                Step::Report | Step::QuickTask => text.replace("lifecycle: active", "lifecycle: completed"),
                _ => text,
            }
        })
    }

    fn update(&self, run: &OpenedRun, change: impl FnOnce(&str) -> String) -> io::Result<bool> {
        let (Some(old), Some(revision)) = (
            run.text(&run.file),
            run.revision.filter(|_| run.is_active()),
        ) else {
            return Ok(false);
        };
        let text = change(&old).replace(
            &format!("- revision: {revision}\n"),
            &format!("- revision: {}\n", revision + 1),
        );
        save(
            self.project.root(),
            &run.file,
            &text.replace(&*run.revision_id, &revision_id(&run.id, revision + 1)),
        )
        .map(|()| true)
    }

    /// It cannot understand a note. It makes the improvements prepared for the document, and says so.
    fn revise(&self, run: &OpenedRun, decision: &Decision) -> io::Result<bool> {
        if run.is_swarm() {
            let mut files = self
                .prepared_below("companions-revised")
                .into_iter()
                .map(|(path, text)| (format!("{OWN}/{path}"), text));
            let due = files.find(|(path, text)| run.text(path).is_none_or(|old| old != *text));
            return due.map_or(Ok(false), |(path, text)| {
                save(self.project.root(), &path, text).map(|()| true)
            });
        }
        let Some((path, old)) = run
            .document_for(decision.gate)
            .and_then(|document| Some((&document.path, run.text(&document.path)?)))
        else {
            return Ok(false);
        };
        let edits = self
            .prepared("edits.tsv")
            .unwrap_or_default()
            .lines()
            .filter_map(|line| <[_; 3]>::try_from(line.split('\t').collect::<Vec<_>>()).ok());
        let mut text = edits
            .filter(|[file, ..]| path.ends_with(file))
            .fold(old.to_string(), |text, [_, from, to]| {
                text.replacen(from, to, 1)
            });
        text += &format!(
            "\n{}\n",
            self.locale
                .say(&say!("demo-revised", count = decision.notes.len()))
        );
        save(self.project.root(), path, &text).map(|()| true)
    }
}
