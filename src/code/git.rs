//! Finding the repository, and starting Git so that nothing in it starts anything else.

use crate::{
    base::{
        Phrase,
        process::{self, Finished, Overdue},
        programs, say, text,
    },
    model::ObjectId,
};
use std::{
    env,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

/// For each call of Git, and for reading the working tree.
pub(super) const SECONDS: u16 = 20;
const MOST_OUTPUT: u64 = 128 << 20;

/// The person's own choice of configuration files stays. All other `GIT_` variables may stem from
/// a hook of another repository.
const KEPT_VARIABLES: [&str; 3] = [
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
];

const VARIABLES: [(&str, &str); 6] = [
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_LITERAL_PATHSPECS", "1"),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    // A partial clone would fetch what it lacks, by a program that its configuration names. The
    // second is for a Git that is older than the first.
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_ALLOW_PROTOCOL", "none"),
    ("GIT_TERMINAL_PROMPT", "0"),
];

const SETTINGS: [&str; 4] = [
    "core.fsmonitor=false",
    "core.untrackedCache=false",
    "core.ignoreCase=false",
    "core.bare=false",
];

#[derive(Clone, Debug)]
pub struct Repository {
    pub(super) program: PathBuf,
    /// The folder that holds `.git`.
    pub(super) top: PathBuf,
    /// At or below the top. Every path is relative to it.
    pub(super) root: PathBuf,
    pub(super) forgives_line_ends: bool,
}

/// Where the checkout stands.
pub(super) struct Position {
    pub git_folder: PathBuf,
    pub is_shallow: bool,
    pub empty_tree: ObjectId,
    /// `None` before the first commit.
    pub head: Option<ObjectId>,
    /// `None` for a detached head.
    pub branch: Option<String>,
}

impl Repository {
    /// It starts no program.
    pub fn find(root: &Path) -> Result<Repository, Phrase> {
        let top = root
            .ancestors()
            .find(|folder| folder.join(".git").exists())
            .ok_or(say!("code-no-repository"))?;
        let program = programs::on_path("git", root)
            .into_iter()
            .next()
            .ok_or(say!("code-no-git"))?;
        Ok(Repository {
            top: top.to_owned(),
            ..Repository::with(program, root)
        })
    }

    pub(super) fn with(program: PathBuf, top: &Path) -> Repository {
        Repository {
            program,
            top: top.to_owned(),
            root: top.to_owned(),
            forgives_line_ends: false,
        }
    }

    /// A submodule, or another repository within this one.
    pub(super) fn inner(&self, top: PathBuf) -> Repository {
        Repository {
            root: top.clone(),
            top,
            ..self.clone()
        }
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        for (name, _) in env::vars_os() {
            if name
                .to_str()
                .is_some_and(|name| name.starts_with("GIT_") && !KEPT_VARIABLES.contains(&name))
            {
                command.env_remove(name);
            }
        }
        command.envs(VARIABLES).env("GIT_GRAFT_FILE", no_file());
        // `core.worktree` could point at a clean copy.
        command
            .env("GIT_DIR", self.top.join(".git"))
            .env("GIT_WORK_TREE", &self.top);
        for setting in SETTINGS {
            command.args(["-c", setting]);
        }
        command.args(arguments).current_dir(&self.root);
        command
    }

    /// Whatever its exit code.
    pub(super) fn run(&self, command: Command, input: &[u8]) -> Result<Finished<Vec<u8>>, Phrase> {
        let not_started = |error| {
            say!(
                "program-not-started",
                path = self.program.as_path(),
                cause = &error
            )
        };
        let finished = process::run_to_file(
            command,
            input,
            Duration::from_secs(SECONDS.into()),
            Overdue::Kill,
            MOST_OUTPUT,
        );
        let Finished {
            code,
            output: file,
            errors,
        } = finished.map_err(not_started)?.ok_or(too_slow())?;
        let mut output = Vec::new();
        if file
            .take(MOST_OUTPUT)
            .read_to_end(&mut output)
            .map_err(not_started)? as u64
            == MOST_OUTPUT
        {
            return Err(too_slow());
        }
        Ok(Finished {
            code,
            output,
            errors,
        })
    }

    pub(super) fn output(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, Phrase> {
        let finished = self.run(self.command(arguments), input)?;
        if finished.code != Some(0) {
            return Err(failed(&finished.errors));
        }
        Ok(finished.output)
    }

    /// For a question whose answer may be no: the last object that Git names, if it succeeds.
    pub(super) fn object(&self, arguments: &[&str]) -> Result<Option<ObjectId>, Phrase> {
        let finished = self.run(self.command(arguments), b"")?;
        let text = text::canonical(&finished.output);
        Ok(text
            .lines()
            .next_back()
            .and_then(ObjectId::parse)
            .filter(|_| finished.code == Some(0)))
    }

    pub(super) fn position(&self) -> Result<Position, Phrase> {
        const EMPTY_TREE: &str = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
        const EMPTY_TREE_SHA256: &str =
            "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";

        let question = [
            "rev-parse",
            "--absolute-git-dir",
            "--is-shallow-repository",
            "--show-object-format",
            "HEAD",
            "--symbolic-full-name",
            "HEAD",
            "--",
        ];
        let finished = self.run(self.command(&question), b"")?;
        let answer = text::canonical(&finished.output);
        // Before the first commit, Git fails after the first three lines.
        let [folder, shallow, format, rest @ ..] = &Vec::from_iter(answer.lines())[..] else {
            return Err(failed(&finished.errors));
        };
        Ok(Position {
            git_folder: folder.into(),
            is_shallow: *shallow == "true",
            empty_tree: if *format == "sha256" {
                EMPTY_TREE_SHA256
            } else {
                EMPTY_TREE
            }
            .into(),
            head: rest.first().and_then(|line| ObjectId::parse(line)),
            branch: rest
                .get(1)
                .and_then(|name| name.strip_prefix("refs/heads/"))
                .map(str::to_owned),
        })
    }

    /// The commit that is checked out, if there is one.
    pub fn head(&self) -> Result<Option<ObjectId>, Phrase> {
        Ok(self.position()?.head)
    }
}

/// A path at which nobody has put a file.
pub(super) fn no_file() -> PathBuf {
    env::temp_dir().join(uuid::Uuid::new_v4().to_string())
}

pub(super) fn failed(errors: &str) -> Phrase {
    say!("code-git-failed", text = text::excerpt(errors, 300))
}

pub(super) fn too_slow() -> Phrase {
    say!("code-too-slow", seconds = usize::from(SECONDS))
}
