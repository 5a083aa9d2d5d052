//! What the QA report and the reviews admit: limits, risks and open findings.

use super::trace::Trace;
use crate::{
    base::text::{
        excerpt,
        markdown::heading,
        tables::{bare, prose_lines, tables},
    },
    gate::Gate,
    model::ProjectPath,
    project::OpenedRun,
};

const LONGEST_CLAIM: usize = 2000;
const LIMITS: Topic = Topic {
    field: "qualification_limits",
    sections: &["missing evidence", "fehlende evidenz", "fehlende nachweise"],
};
const RISKS: Topic = Topic {
    field: "delivery_risks",
    sections: &["risks", "risiken"],
};

/// A report states a topic in a field of its own. Older reports have only its section.
struct Topic {
    field: &'static str,
    sections: &'static [&'static str],
}

/// Something that the agent says, with where it stands.
#[derive(Clone, Debug)]
pub struct Claim {
    pub text: String,
    pub path: ProjectPath,
    pub line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub limits: Vec<Claim>,
    pub risks: Vec<Claim>,
    pub open_findings: Vec<Claim>,
}

impl Report {
    /// Reads a run's QA report and its reviews. A run without a QA report gives an empty result.
    pub(super) fn of(run: &OpenedRun, trace: &Trace) -> Report {
        let Some(document) = run.situation().document_for(Gate::Qa) else {
            return Report::default();
        };
        let mut report = Report::in_text(
            &document.path,
            &run.text(&document.path).unwrap_or_default(),
        );
        for &position in &trace.reports {
            let path = &trace.documents[position].1;
            if *path != document.path {
                report
                    .open_findings
                    .extend(open_findings(path, &run.text(path).unwrap_or_default()));
            }
        }
        report
    }

    pub fn in_text(path: &ProjectPath, text: &str) -> Report {
        Report {
            limits: LIMITS.claims(path, text),
            risks: RISKS.claims(path, text),
            open_findings: open_findings(path, text),
        }
    }
}

/// Says whether an entry only fills an empty section, as agents do with a word or a dash.
pub fn says_none(entry: &str) -> bool {
    let word = entry
        .trim_matches(|it: char| !it.is_alphanumeric())
        .to_lowercase();
    matches!(
        &*word,
        "" | "none"
            | "n/a"
            | "keine"
            | "none known"
            | "none identified"
            | "no missing evidence"
            | "no risks"
            | "no known risks"
    )
}

impl Topic {
    fn claims(&self, path: &ProjectPath, text: &str) -> Vec<Claim> {
        let mut claims: Vec<Claim> = Vec::new();
        let (mut section_level, mut is_continued) = (None, false);
        for (number, line) in prose_lines(text) {
            if let Some((level, title)) = heading(line) {
                let title = bare(title.trim_start_matches(|it: char| !it.is_alphabetic()));
                let outer = section_level.filter(|outer| *outer < level);
                section_level = outer.or(self.sections.contains(&&*title).then_some(level));
                is_continued = false;
                continue;
            }
            let item = line.strip_prefix("- ").or(line.strip_prefix("* "));
            let labelled = item
                .unwrap_or(line)
                .trim_start_matches(['*', '`'])
                .strip_prefix(self.field);
            let start = match (labelled, claims.last_mut()) {
                (Some(rest), _) => Some(rest.trim_start_matches(['*', '`', ':'])),
                (None, _) if line.is_empty() => None,
                // The row above a table's rule was its header.
                (None, _) if section_level.is_some() && is_rule(line) => {
                    claims.pop_if(|claim| claim.line + 1 == number);
                    None
                }
                (None, Some(claim)) if is_continued && item.is_none() && !line.starts_with('|') => {
                    claim.text = format!("{} {line}", excerpt(&claim.text, LONGEST_CLAIM));
                    continue;
                }
                (None, _) => section_level.map(|_| item.unwrap_or(line).trim_matches('|')),
            };
            is_continued = start.is_some();
            claims.extend(start.map(|text| Claim {
                text: excerpt(text, LONGEST_CLAIM),
                path: path.clone(),
                line: number,
            }));
        }
        claims.retain(|claim| !says_none(&claim.text));
        claims
    }
}

fn is_rule(line: &str) -> bool {
    line.starts_with('|') && line.chars().all(|it| "|-: ".contains(it))
}

/// Lists the findings whose status is anything but resolved.
fn open_findings(path: &ProjectPath, text: &str) -> Vec<Claim> {
    let mut findings = Vec::new();
    for table in tables(text) {
        let (Some(id), Some(status)) = (
            table.column(&["finding_id"]),
            table.column(&["gap_status", "status"]),
        ) else {
            continue;
        };
        let about = table.column(&[
            "summary",
            "finding",
            "description",
            "evidence",
            "required_next_step",
        ]);
        for row in &table.rows {
            let is_resolved = ["resolved", "fixed", "closed"]
                .iter()
                .any(|word| bare(row.cell(status)).starts_with(word));
            if !is_resolved && !says_none(row.cell(id)) {
                let text = format!(
                    "{} {}",
                    row.cell(id),
                    about.map_or("", |column| row.cell(column))
                );
                findings.push(Claim {
                    text: excerpt(&text, LONGEST_CLAIM),
                    path: path.clone(),
                    line: row.line,
                });
            }
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(claims: &[Claim]) -> Vec<&str> {
        claims.iter().map(|claim| &*claim.text).collect()
    }

    #[test]
    fn limits_and_risks_are_found_in_their_fields_and_in_their_sections() {
        let text = "- **delivery_risks:** Slow on\n  old disks.\n\n## 4. Missing Evidence\n\nNo browser test.\n\n\
                    | Gap | Impact |\n|---|---|\n| Windows | low |\n\n## Risks\n\n- none\n\n## Next\n\nAsk.\n";
        let report = Report::in_text(&"QA.md".into(), text);
        assert_eq!(texts(&report.risks), ["Slow on old disks."]);
        assert_eq!(texts(&report.limits), ["No browser test.", "Windows | low"]);
    }

    #[test]
    fn a_finding_is_open_unless_it_is_resolved() {
        let text = "| finding_id | gap_status | evidence |\n|---|---|---|\n\
                    | F-1 | `resolved` | a |\n| F-2 | open | b |\n| F-3 |\n| none | | |\n";
        assert_eq!(
            texts(&open_findings(&"CR.md".into(), text)),
            ["F-2 b", "F-3"]
        );
    }
}
