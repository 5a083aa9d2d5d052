//! The person's own checks: running one, and what its result says about the code under review.

use super::{CodeState, Decider, Inspection};
pub use crate::store::CheckEnd;
use crate::{
    base::{
        Phrase,
        process::{
            Abandon,
            live::{self, End, Limits, Tail},
        },
        say, text,
    },
    model::{CheckResult, CheckState, CodeDigest},
    project::Project,
    store::CheckRun,
};
use jiff::Timestamp;
use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

pub const USUAL_TIMEOUT: Duration = Duration::from_mins(30);
const MOST_OUTPUT: u64 = 1 << 30;
const KEPT_OUTPUT: usize = 256 << 10;

/// A `[[checks]]` entry of the settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub project: PathBuf,
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    pub timeout: Duration,
}

/// A check with its last run in this checkout, if that was of the same command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownCheck {
    pub check: Check,
    pub last: Option<Arc<CheckRun>>,
}

impl KnownCheck {
    /// Returns what the last run says about the snapshot `now`.
    pub fn state(&self, now: Option<&CodeDigest>) -> CheckState {
        match self.last.as_deref() {
            None => CheckState::NotRun,
            Some(run) if run.end == CheckEnd::Stopped => CheckState::NotRun,
            Some(run) if run.after.as_ref() != Some(&run.before) || now != Some(&run.before) => {
                CheckState::Stale
            }
            Some(run) if run.end == CheckEnd::Exit(0) => CheckState::Passed,
            Some(_) => CheckState::Failed,
        }
    }
}

impl Inspection {
    /// Lists the states that a decision about `code` carries. Only one that binds code has any.
    pub fn checks_to_record(&self, code: &CodeState) -> Vec<CheckResult> {
        if self.binds_code() && *code != CodeState::Unread {
            self.check_results(code)
        } else {
            Vec::new()
        }
    }

    pub fn check_results(&self, code: &CodeState) -> Vec<CheckResult> {
        let now = code.bound().map(|bound| &bound.digest);
        let result = |known: &KnownCheck| CheckResult {
            name: known.check.name.clone(),
            state: known.state(now),
        };
        self.checks.iter().map(result).collect()
    }
}

impl Decider {
    /// Lists the checks that the settings have for this project, in whichever of its worktrees.
    pub fn own_checks(&self) -> Vec<Check> {
        if self.checks.is_empty() {
            return Vec::new();
        }
        let origin = self.project.site().origin;
        let is_this_project =
            |path: &Path| Project::locate(path).is_ok_and(|it| it.site().origin == origin);
        self.checks
            .iter()
            .filter(|check| is_this_project(&check.project))
            .cloned()
            .collect()
    }

    /// Reads the last run of each check. One that cannot be read counts as not run, and adds to `problems`.
    pub(super) fn known_checks(&self, problems: &mut Vec<Phrase>) -> Vec<KnownCheck> {
        let mut known = Vec::new();
        for check in self.own_checks() {
            let last = self.store.check_run(&check.name).unwrap_or_else(|problem| {
                problems.push(problem);
                None
            });
            let last = last
                .filter(|run| run.command == check.command)
                .map(Arc::new);
            known.push(KnownCheck { check, last });
        }
        known
    }

    pub fn snapshot_digest(&self) -> Result<CodeDigest, Phrase> {
        self.repository()?
            .snapshot_digest(&self.store.known_digests())
    }

    /// Runs a check on the code as it is now, and keeps the result.
    pub fn run_check(
        &self,
        check: &Check,
        stop: &Abandon,
        watch: impl FnMut(&Tail),
    ) -> Result<KnownCheck, Phrase> {
        let before = self
            .snapshot_digest()
            .map_err(|cause| say!("checks-need-code").and(cause))?;
        let (at, started) = (Timestamp::now(), Instant::now());
        let (end, tail) = execute(check, self.project.root(), stop, watch);
        let run = CheckRun {
            command: check.command.clone(),
            at,
            seconds: started.elapsed().as_secs() as usize,
            end,
            before,
            // Code that cannot be read afterwards makes the result stale, and the card gives the cause.
            after: self.snapshot_digest().ok(),
            output: text::canonical(&tail.bytes).into_owned(),
            left_out: tail.total - tail.bytes.len() as u64,
        };
        self.store.keep_check_run(&check.name, &run)?;
        Ok(KnownCheck {
            check: check.clone(),
            last: Some(Arc::new(run)),
        })
    }
}

fn execute(
    check: &Check,
    root: &Path,
    stop: &Abandon,
    watch: impl FnMut(&Tail),
) -> (CheckEnd, Tail) {
    // A check runs the agent's code anyway, so its program may lie in the project too.
    let find = |program| which::which_in(program, env::var_os("PATH"), root).ok();
    let Some(program) = check.command.first().and_then(find) else {
        return (CheckEnd::Missing, Tail::default());
    };
    let mut command = Command::new(program);
    command.args(&check.command[1..]).current_dir(root);
    let limits = Limits {
        time: check.timeout,
        output_bytes: MOST_OUTPUT,
        kept_bytes: KEPT_OUTPUT,
    };
    match live::run(command, &limits, stop, watch) {
        Ok((End::Exited(status), tail)) => {
            (status.code().map_or(CheckEnd::Signal, CheckEnd::Exit), tail)
        }
        Ok((End::OutOfTime, tail)) => (CheckEnd::OutOfTime, tail),
        Ok((End::TooMuchOutput, tail)) => (CheckEnd::TooMuchOutput, tail),
        Ok((End::Stopped, tail)) => (CheckEnd::Stopped, tail),
        Err(error) => (CheckEnd::NotStarted(error.to_string()), Tail::default()),
    }
}
