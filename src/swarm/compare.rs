//! Joins results to their requests, and finds what is repeated or has no partner.

use super::{
    Extent, Origin, Problem, Report, Request, Swarm, Task, Weight, conflicts, payload::Items,
};
use crate::base::{Phrase, say};
use std::collections::BTreeMap;

const MOST_TYPED_WORKERS: usize = 5;

pub fn join(items: Items, extent: Extent) -> Swarm {
    let mut joining = Joining {
        problems: items.problems,
        ..Joining::default()
    };
    for origins in items.typed.values() {
        joining.problems.extend(overfull_wave(origins));
    }
    let mut requests = items.requests;
    requests.sort_by_key(|request| request.wave);
    for request in requests {
        joining.add_request(request);
    }
    let requests_expected = extent == Extent::WholeFolder || !joining.tasks.is_empty();
    for report in items.reports {
        if let Err(Unrequested(origin)) = joining.add_report(report)
            && requests_expected
        {
            let problem = origin.problem(Weight::Malformed, "task_id", say!("swarm-no-request"));
            joining.problems.push(problem);
        }
    }
    joining.finish()
}

/// Reports a wave with too many typed requests, in the file that has the first one too many.
fn overfull_wave(origins: &[Origin]) -> Option<Problem> {
    let one_too_many = origins.get(MOST_TYPED_WORKERS)?;
    let file = Origin::of_file(&one_too_many.file);
    let cause = say!(
        "swarm-too-many",
        count = origins.len(),
        limit = MOST_TYPED_WORKERS
    );
    Some(file.problem(Weight::Error, "workers", cause))
}

#[derive(Default)]
struct Joining {
    /// The tasks, ordered by wave.
    tasks: Vec<Task>,
    /// The indices in `tasks` of each id: more than one if it was sent again in a later wave.
    sent: BTreeMap<String, Vec<usize>>,
    reported: BTreeMap<Attempt, Origin>,
    problems: Vec<Problem>,
}

/// What a result is about. No two results may be about the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    id: String,
    wave: Option<u64>,
    number: Option<u64>,
}

/// A result that answers no request.
struct Unrequested(Origin);

impl Joining {
    fn add_request(&mut self, request: Request) {
        let earlier = self.sent.entry(request.id.clone()).or_default();
        if let Some(&last) = earlier.last() {
            let twin = &self.tasks[last].request;
            if twin.wave == request.wave {
                let cause = repeated(&request.id, &twin.origin);
                let problem = request.origin.problem(Weight::Malformed, "task_id", cause);
                self.problems.push(problem);
                return;
            }
        }
        earlier.push(self.tasks.len());
        self.tasks.push(Task {
            request,
            report: None,
        });
    }

    fn add_report(&mut self, report: Report) -> Result<(), Unrequested> {
        let Some(id) = self.id_of(&report) else {
            return Err(Unrequested(report.origin));
        };
        let attempt = Attempt {
            id: id.clone(),
            wave: report.wave,
            number: report.attempts,
        };
        if let Some(twin) = self.reported.insert(attempt, report.origin.clone()) {
            let cause = repeated(&id, &twin);
            let problem = report.origin.problem(Weight::Malformed, "task_id", cause);
            self.problems.push(problem);
            return Ok(());
        }
        let Some(at) = self.answered_task(&id, report.wave) else {
            return Err(Unrequested(report.origin));
        };
        let task = &mut self.tasks[at];
        self.problems
            .extend(conflicts::with_request(&task.request, &report));
        let is_latest = match &task.report {
            Some(known) => (report.wave, report.attempts) >= (known.wave, known.attempts),
            None => true,
        };
        if is_latest {
            task.report = Some(report);
        }
        Ok(())
    }

    /// Returns the id of a result's task. A scoped result need not name it, and then its file or its folder does.
    fn id_of(&self, report: &Report) -> Option<String> {
        if let Some(id) = &report.id {
            return Some(id.clone());
        }
        let path = report.origin.file.as_str();
        let without_extension = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        for name in without_extension.rsplit(['/', '\\']).take(2) {
            let without_affix = name
                .trim_end_matches("result")
                .trim_start_matches("result")
                .trim_matches(['.', '-', '_']);
            for id in [name, without_affix] {
                if self.sent.contains_key(id) {
                    return Some(id.to_owned());
                }
            }
        }
        None
    }

    /// Returns the last sending of `id` up to the result's `wave`, or else the first.
    fn answered_task(&self, id: &str, wave: Option<u64>) -> Option<usize> {
        let sendings = self.sent.get(id)?;
        let latest_wave = wave.unwrap_or(u64::MAX);
        for &at in sendings.iter().rev() {
            if self.tasks[at].request.wave <= latest_wave {
                return Some(at);
            }
        }
        sendings.first().copied()
    }

    /// Returns the swarm, with only the last sending of each id.
    fn finish(self) -> Swarm {
        let mut problems = self.problems;
        problems.extend(conflicts::between_tasks(&self.tasks));
        let mut tasks = Vec::new();
        for (at, task) in self.tasks.into_iter().enumerate() {
            if let Some(sendings) = self.sent.get(&task.request.id)
                && sendings.last() == Some(&at)
            {
                tasks.push(task);
            }
        }
        Swarm { tasks, problems }
    }
}

fn repeated(id: &str, first: &Origin) -> Phrase {
    let item = first.item.map_or(0, |(index, _)| index + 1);
    say!("swarm-repeated", id = id, path = &first.file, item = item)
}
