//! Follows each criterion to its scenarios, and to the results that the agent reports for them.

use super::{At, doubt::admits_failure, ids};
use crate::base::text::{
    excerpt,
    tables::{Table, TableRow, tables},
};
use std::collections::{BTreeMap, BTreeSet};

const LONGEST_CELL: usize = 300;
/// A row is held against the results of this many ids, and a scenario takes this many criteria and tasks.
const MOST_IDS: usize = 600;
const MOST_LINKS: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The plan's scenarios, in its order.
    pub scenarios: Vec<Scenario>,
    /// The scenarios of each criterion, by their positions.
    of_criterion: BTreeMap<String, Vec<usize>>,
    /// The tasks that the plan names for each criterion.
    tasks: BTreeMap<String, BTreeSet<String>>,
    /// Every result that admits a failure or a skip, with what it is about.
    pub doubts: Vec<(String, Reported)>,
    positions: BTreeMap<String, usize>,
    /// The last result for each id, and the first that admits a failure.
    last: BTreeMap<(Subject, String), Reported>,
    first_doubt: BTreeMap<String, Reported>,
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub id: String,
    pub expected: String,
    pub planned_test: String,
    criteria: BTreeSet<String>,
    tasks: BTreeSet<String>,
}

/// A result in the agent's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reported {
    pub text: String,
    pub at: At,
    pub admits_failure: bool,
}

/// What a table's rows give a result for, the most direct first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Scenario,
    Check,
    Criterion,
    Task,
}

const SUBJECTS: [(Subject, &[&str]); 4] = [
    (Subject::Scenario, &["scenario_id", "scenario"]),
    (Subject::Check, &["scenarios", "scenario_ids", "check"]),
    (
        Subject::Criterion,
        &["prd_criterion", "criterion_id", "criterion"],
    ),
    (Subject::Task, &["task_id", "task"]),
];

fn is_of_results(title: &str) -> bool {
    let words = ["result", "status", "outcome", "verdict", "ergebnis"];
    words.iter().any(|word| title.ends_with(word))
        && !title.starts_with("expected")
        && !title.starts_with("erwartet")
}

fn ids_in(row: &TableRow, column: Option<usize>) -> Vec<String> {
    let mut found = column.map_or(Vec::new(), |column| ids::in_line(row.cell(column)));
    found.truncate(MOST_IDS);
    found
}

fn text_in(row: &TableRow, column: Option<usize>) -> String {
    column.map_or(String::new(), |column| {
        excerpt(row.cell(column), LONGEST_CELL).replace("**", "")
    })
}

impl Results {
    pub(super) fn read_plan(&mut self, plan: &str) {
        for table in tables(plan) {
            let column = |titles| table.column(titles);
            let (of_criteria, of_tasks) = (column(&["criterion_id"]), column(&["task_id"]));
            let of_scenarios = column(&["scenario_id"]);
            let (expected, test) = (column(&["expected_result"]), column(&["test_route"]));
            for row in &table.rows {
                let [criteria, tasks, scenarios] =
                    [of_criteria, of_tasks, of_scenarios].map(|column| {
                        ids_in(row, column)
                            .into_iter()
                            .take(MOST_LINKS)
                            .collect::<Vec<_>>()
                    });
                for criterion in &criteria {
                    self.tasks
                        .entry(criterion.clone())
                        .or_default()
                        .extend(tasks.iter().cloned());
                }
                for id in scenarios {
                    let scenario = self.link(id, &criteria);
                    scenario.tasks.extend(tasks.iter().cloned());
                    if scenario.expected.is_empty() {
                        scenario.expected = text_in(row, expected);
                    }
                    if scenario.planned_test.is_empty() {
                        scenario.planned_test = text_in(row, test);
                    }
                }
            }
        }
    }

    /// Enters a scenario as one of these criteria, and returns it.
    fn link(&mut self, id: String, criteria: &[String]) -> &mut Scenario {
        let position = *self
            .positions
            .entry(id.clone())
            .or_insert(self.scenarios.len());
        if position == self.scenarios.len() {
            self.scenarios.push(Scenario {
                id,
                ..Scenario::default()
            });
        }
        let scenario = &mut self.scenarios[position];
        for criterion in criteria {
            if scenario.criteria.insert(criterion.clone()) {
                self.of_criterion
                    .entry(criterion.clone())
                    .or_default()
                    .push(position);
            }
        }
        scenario
    }

    pub(super) fn read_report(&mut self, document: usize, report: &str) {
        for table in tables(report) {
            let result = table
                .column(&["result", "fidelity_status", "status"])
                .or(table.last_column(is_of_results));
            let subject = SUBJECTS
                .iter()
                .find_map(|(subject, titles)| Some((*subject, table.column(titles)?)));
            if let (Some(result), Some(subject), None) =
                (result, subject, table.column(&["finding_id"]))
            {
                self.read_results(document, &table, subject, result);
            }
        }
    }

    fn read_results(
        &mut self,
        document: usize,
        table: &Table,
        (subject, about): (Subject, usize),
        result: usize,
    ) {
        for row in table.rows.iter().filter(|row| !row.cell(result).is_empty()) {
            let reported = Reported {
                text: text_in(row, Some(result)),
                at: At {
                    document,
                    line: row.line,
                },
                admits_failure: admits_failure(row.cell(result)),
            };
            let named = ids_in(row, Some(about));
            if reported.admits_failure {
                let name = if named.is_empty() {
                    text_in(row, Some(0))
                } else {
                    text_in(row, Some(about))
                };
                self.doubts.push((name, reported.clone()));
            }
            for id in named {
                if reported.admits_failure {
                    self.first_doubt
                        .entry(id.clone())
                        .or_insert(reported.clone());
                }
                self.last.insert((subject, id), reported.clone());
            }
        }
    }

    pub fn scenarios_of(&self, criterion: &str) -> impl Iterator<Item = &Scenario> {
        let positions = self.of_criterion.get(criterion).into_iter().flatten();
        positions.map(|&position| &self.scenarios[position])
    }

    pub fn is_task_of(&self, criterion: &str, task: &str) -> bool {
        self.tasks
            .get(criterion)
            .is_some_and(|tasks| tasks.contains(task))
    }

    /// Returns the most direct result that is reported for a scenario.
    pub fn reported(&self, scenario: &Scenario) -> Option<&Reported> {
        let own = [
            (Subject::Scenario, &scenario.id),
            (Subject::Check, &scenario.id),
        ];
        let criteria = scenario.criteria.iter().map(|id| (Subject::Criterion, id));
        let tasks = scenario.tasks.iter().map(|id| (Subject::Task, id));
        let mut places = own.into_iter().chain(criteria).chain(tasks);
        places.find_map(|(subject, id)| self.last.get(&(subject, id.clone())))
    }

    /// Returns a failure or a skip that is admitted for a scenario elsewhere than in its own result.
    pub fn contradiction(&self, scenario: &Scenario) -> Option<&Reported> {
        let mut ids = [&scenario.id]
            .into_iter()
            .chain(&scenario.criteria)
            .chain(&scenario.tasks);
        let doubt = ids.find_map(|id| self.first_doubt.get(id));
        doubt.filter(|doubt| Some(*doubt) != self.reported(scenario))
    }
}
