//! The commits that were made in this checkout, as the log of its HEAD tells them.
//!
//! A default branch can be moved over them, so it alone cannot say what is other people's work.

use super::{base::DefaultBranches, git::Repository};
use crate::{
    base::{Phrase, files},
    model::ObjectId,
};
use jiff::Timestamp;
use std::collections::{HashMap, HashSet};

/// One entry of HEAD's log.
struct Move<'a> {
    to: &'a str,
    second: i64,
    /// The command, such as `commit (amend)` or `merge origin/main`.
    action: &'a str,
    detail: &'a str,
}

/// A commit with its parents.
type Node<'a> = (&'a str, Vec<&'a str>);

impl Repository {
    /// Returns the newest commit at or behind `fork` that has no commit behind it which was made here
    /// since `start`. `None` if there is none.
    pub(super) fn before_own_commits(
        &self,
        fork: &ObjectId,
        head: &ObjectId,
        start: Option<&ObjectId>,
        began: Timestamp,
        defaults: &DefaultBranches,
    ) -> Result<Option<ObjectId>, Phrase> {
        let format = "--format=%H %gd %gs";
        let log = self.text(&[
            "log",
            "--walk-reflogs",
            "--no-show-signature",
            "--date=unix",
            format,
            "HEAD",
            "--",
        ])?;
        let moves: Vec<Move> = log.lines().rev().filter_map(Move::parse).collect();
        let first = moves.first();
        let is_whole = self.log_starts_from_nothing() || first.is_some_and(Move::is_a_beginning);
        let covers_the_run = is_whole || first.is_some_and(|it| it.second < began.as_second());
        if covers_the_run && moves.last().is_some_and(|last| *head == last.to) {
            let moves = moves_since(&moves, start.map(|id| &**id), began.as_second());
            let made_here = made_here(moves, defaults);
            if made_here.is_empty() {
                return Ok(Some(fork.clone()));
            }
            let not_start = start.map(|start| format!("^{start}"));
            let mut question = vec!["rev-list", "--parents", "--date-order", fork];
            question.extend(not_start.as_deref());
            let history = self.text(&[&question[..], &["--"]].concat())?;
            if let Some(id) = newest_without(&made_here, &parse_history(&history)) {
                return Ok(Some(id.into()));
            }
        }
        // Every commit since the start was made here, or may have been.
        match start {
            Some(start) => self.merge_base(start, fork),
            None => Ok(None),
        }
    }

    /// Whether HEAD had no commit before its log's first entry. Only the log's file tells that.
    fn log_starts_from_nothing(&self) -> bool {
        let start = files::read_start(&self.folders.own.join("logs/HEAD"), 40);
        start.is_ok_and(|id| id == [b'0'; 40])
    }
}

impl<'a> Move<'a> {
    /// Parses a line such as `<id> HEAD@{1767000000} commit: Add the export`.
    fn parse(line: &'a str) -> Option<Move<'a>> {
        let (to, rest) = line.split_once(" HEAD@{")?;
        let (second, message) = rest.split_once('}')?;
        let message = message.trim_start();
        let (action, detail) = message.split_once(": ").unwrap_or((message, ""));
        Some(Move {
            to,
            second: second.parse().ok()?,
            action,
            detail,
        })
    }

    fn command(&self) -> &str {
        self.action.split(' ').next().unwrap_or_default()
    }

    /// Whether a checkout's log starts with such an entry.
    fn is_a_beginning(&self) -> bool {
        matches!(
            self.action,
            "" | "clone" | "commit (initial)" | "initial pull"
        )
    }

    /// Whether it went to a commit that was there already. An entry of an unknown kind has made its commit.
    fn made_no_commit(&self) -> bool {
        let is_edge_of_rebase = ["(start)", "(finish)", "(abort)", "(reset)"]
            .iter()
            .any(|it| self.action.ends_with(it));
        let is_fast_forward = self.detail.to_lowercase().starts_with("fast-forward");
        match self.command() {
            "checkout" | "clone" | "reset" | "initial" | "branch" | "Branch" => true,
            "pull" | "rebase" | "merge" => is_edge_of_rebase || is_fast_forward,
            _ => false,
        }
    }

    /// Whether it merged another branch than a default one, as when workers' worktrees are gathered.
    fn merged_a_side_branch(&self, defaults: &DefaultBranches) -> bool {
        let Some(merged) = self.action.strip_prefix("merge ") else {
            return false;
        };
        let merged = merged
            .trim_start_matches("refs/remotes/")
            .trim_start_matches("refs/heads/");
        let without_remote = merged.split_once('/').map_or(merged, |(_, branch)| branch);
        let is_upstream = merged == "FETCH_HEAD" || merged.starts_with('@');
        !is_upstream && !defaults.has_name(merged) && !defaults.has_name(without_remote)
    }
}

/// Returns the moves since the run began, with the one before them first. The log has the oldest first.
fn moves_since<'m, 'a>(moves: &'m [Move<'a>], start: Option<&str>, began: i64) -> &'m [Move<'a>] {
    let earlier = moves.iter().take_while(|it| it.second < began).count();
    // A commit can be given any date, so all that follows the start counts, however old it claims to be.
    let at_start = moves[..earlier].iter().rposition(|it| Some(it.to) == start);
    &moves[at_start.unwrap_or(earlier.saturating_sub(1))..]
}

/// A commit that a move has made, or the last of those that it has taken from a side branch.
struct Made<'a> {
    commit: &'a str,
    /// For commits of a side branch, where HEAD stood before them.
    back_to: Option<&'a str>,
}

fn made_here<'a>(moves: &[Move<'a>], defaults: &DefaultBranches) -> Vec<Made<'a>> {
    let mut made = Vec::new();
    if moves[0].action == "commit (initial)" {
        made.push(Made {
            commit: moves[0].to,
            back_to: None,
        });
    }
    for (before, this) in moves.iter().zip(&moves[1..]) {
        let commit = this.to;
        let back_to = this.made_no_commit().then_some(before.to);
        if !this.made_no_commit() || this.merged_a_side_branch(defaults) {
            made.push(Made { commit, back_to });
        }
    }
    made
}

fn parse_history(listing: &str) -> Vec<Node<'_>> {
    let mut history = Vec::new();
    for line in listing.lines() {
        let mut ids = line.split(' ');
        history.push((ids.next().unwrap_or_default(), ids.collect()));
    }
    history
}

/// Returns the first commit of `history`, which has children before their parents, that is not made here
/// and has no such ancestor.
fn newest_without<'a>(made_here: &[Made<'a>], history: &[Node<'a>]) -> Option<&'a str> {
    let first_parents: HashMap<&str, Option<&str>> = history
        .iter()
        .map(|(id, parents)| (*id, parents.first().copied()))
        .collect();
    let mut own = HashSet::new();
    for made in made_here {
        let mut next = Some(made.commit);
        while let Some(commit) = next.filter(|commit| Some(*commit) != made.back_to) {
            own.insert(commit);
            let first_parent = first_parents.get(commit).copied().flatten();
            next = made.back_to.and(first_parent);
        }
    }
    own.retain(|commit| first_parents.contains_key(commit));
    for (id, parents) in history.iter().rev() {
        if parents.iter().any(|parent| own.contains(parent)) {
            own.insert(id);
        }
    }
    let (newest, _) = history.iter().find(|(id, _)| !own.contains(id))?;
    Some(newest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves<'a>(lines: &[&'a str]) -> Vec<Move<'a>> {
        lines
            .iter()
            .map(|line| Move::parse(line).unwrap())
            .collect()
    }

    #[test]
    fn only_a_known_way_to_an_existing_commit_makes_none() {
        let log = moves(&[
            "a HEAD@{1} clone: from elsewhere",
            "b HEAD@{2} pull --ff-only: Fast-forward",
            "c HEAD@{3} commit: Fast-forward the clock (finish)",
            "d HEAD@{4} pull --rebase (start): checkout d",
            "e HEAD@{5} pull --rebase (pick): Fix it",
            "e HEAD@{6} pull --rebase (finish): returning to refs/heads/work",
            "f HEAD@{7} merge origin/main: Fast-forward",
            "g HEAD@{8} merge worker-1: Fast-forward",
            "h HEAD@{9} export from another tool",
        ]);
        let made = made_here(&log, &DefaultBranches::default());
        let commits: Vec<&str> = made.iter().map(|made| made.commit).collect();
        assert_eq!(commits, ["c", "e", "g", "h"]);
    }

    #[test]
    fn a_backdated_commit_counts_and_one_from_before_the_run_does_not() {
        let log = moves(&[
            "a HEAD@{10} commit: Earlier",
            "b HEAD@{20} commit: Start",
            "c HEAD@{5} commit: Backdated",
        ]);
        let made = made_here(
            moves_since(&log, Some("b"), 30),
            &DefaultBranches::default(),
        );
        assert_eq!(
            made.iter().map(|made| made.commit).collect::<Vec<_>>(),
            ["c"]
        );
    }

    #[test]
    fn the_base_keeps_what_others_merged_before_the_own_work() {
        let history = parse_history("merge theirs own\nown start\ntheirs start");
        let made = |commit| {
            [Made {
                commit,
                back_to: None,
            }]
        };
        assert_eq!(newest_without(&made("own"), &history), Some("theirs"));
        assert_eq!(newest_without(&made("elsewhere"), &history), Some("merge"));
    }
}
