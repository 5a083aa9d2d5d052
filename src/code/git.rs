//! Finding the repository, and starting Git so that nothing in it starts anything else.

use super::name::Name;
use crate::{
    base::{
        Phrase,
        git_folders::GitFolders,
        process::{self, Finished, Overdue},
        programs, say, text,
    },
    model::{ObjectId, ProjectPath},
};
use std::{
    env,
    ffi::OsString,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

/// The time that each call of Git may take.
const SECONDS: u16 = 20;
/// The most output that is read into memory.
const MOST_OUTPUT: u64 = 128 << 20;
/// The first version that can tell the repository's settings from the person's.
pub const OLDEST_GIT: (usize, usize) = (2, 26);

/// The variables that choose the person's configuration files. All other `GIT_` variables may stem from a hook of
/// another repository.
const KEPT_VARIABLES: [&str; 3] = [
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
];

const VARIABLES: [(&str, &str); 6] = [
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    // A partial clone would fetch what it lacks, by a program that its configuration names. The
    // second is for a Git that is older than the first.
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_ALLOW_PROTOCOL", "none"),
    ("GIT_TERMINAL_PROMPT", "0"),
    // One of Git's warnings is recognised by its words.
    ("LC_ALL", "C"),
];

const SETTINGS: [&str; 3] = [
    // Up to Git 2.35, the value `false` would start a program of that name.
    "core.fsmonitor=",
    "core.untrackedCache=false",
    "core.bare=false",
];

/// The person's own Git, from outside the agent's reach.
#[derive(Clone, Debug)]
pub struct Git {
    program: PathBuf,
    search_path: OsString,
}

#[derive(Clone, Debug)]
pub struct Repository {
    pub(super) git: Git,
    pub(super) folders: GitFolders,
    /// The project's folder, from the top of the outermost repository.
    pub(super) project: Name,
    /// This repository's folder, from the same top. It is empty for the project's own.
    pub(super) place: Name,
}

/// Why Git cannot be asked about a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GitError {
    NoRepository,
    NotInstalled,
}

impl From<GitError> for Phrase {
    fn from(error: GitError) -> Phrase {
        match error {
            GitError::NoRepository => say!("code-no-repository"),
            GitError::NotInstalled => say!("code-no-git"),
        }
    }
}

impl Git {
    /// Finds Git for the project at `root`. This starts no program.
    pub fn discover(root: &Path) -> Result<Git, GitError> {
        let program = programs::on_path("git", root).into_iter().next();
        Ok(Git {
            program: program.ok_or(GitError::NotInstalled)?,
            search_path: programs::trusted_path(root),
        })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        for (name, _) in env::vars_os() {
            if let Some(name) = name.to_str()
                && name.starts_with("GIT_")
                && !KEPT_VARIABLES.contains(&name)
            {
                command.env_remove(name);
            }
        }
        // Nobody has put a file at this path.
        let no_grafts = env::temp_dir().join(uuid::Uuid::new_v4().to_string());
        command.envs(VARIABLES).env("GIT_GRAFT_FILE", no_grafts);
        command.env("PATH", &self.search_path);
        for setting in SETTINGS {
            command.args(["-c", setting]);
        }
        command
    }

    /// Returns the version that Git gives, or an error if it is too old.
    pub fn check_version(&self) -> Result<String, Phrase> {
        let mut command = self.command();
        command.arg("version");
        let answer = output(command, b"")?;
        let answer = text::canonical(&answer);
        let version = answer.split_whitespace().nth(2).unwrap_or_default();
        let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
        if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < OLDEST_GIT {
            let oldest = format!("{}.{}", OLDEST_GIT.0, OLDEST_GIT.1);
            return Err(say!("code-git-too-old", version = version, oldest = oldest));
        }
        Ok(version.to_owned())
    }
}

impl Repository {
    /// Finds the repository that contains the project at `root`. This starts no program.
    pub fn discover(root: &Path) -> Result<Repository, GitError> {
        let folders = GitFolders::discover(root).ok_or(GitError::NoRepository)?;
        Ok(Repository {
            git: Git::discover(root)?,
            project: Name::of(root.strip_prefix(&folders.top).unwrap_or(Path::new(""))),
            place: Name::default(),
            folders,
        })
    }

    /// Finds the project at `root` in another worktree of this repository. It keeps the same Git,
    /// because looking for one that no agent can reach reads the whole list of worktrees.
    pub fn worktree(&self, root: &Path) -> Result<Repository, Phrase> {
        let folders = GitFolders::discover(root).ok_or(GitError::NoRepository)?;
        Ok(Repository {
            folders,
            ..self.clone()
        })
    }

    /// Returns the submodule, or other repository, at `name`.
    pub(super) fn inner(&self, name: &Name) -> Repository {
        Repository {
            git: self.git.clone(),
            folders: GitFolders::at(&self.path_of(name)),
            project: self.project.clone(),
            place: self.place.join(&name.0),
        }
    }

    pub(super) fn path_of(&self, name: &Name) -> PathBuf {
        self.folders.top.join(name.path())
    }

    /// Writes one of this repository's names as a path from the project.
    pub(super) fn shown(&self, name: &Name) -> ProjectPath {
        self.place.join(&name.0).shown_from(&self.project)
    }

    /// Returns the name that [`Repository::shown`] writes as `path`, if it lies in this repository.
    pub(super) fn name_of(&self, path: &str) -> Option<Name> {
        Name::from_shown(path, &self.project)
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let top = &self.folders.top;
        let mut command = self.git.command();
        // `core.worktree` could point at a clean copy.
        command
            .env("GIT_DIR", top.join(".git"))
            .env("GIT_WORK_TREE", top);
        command.args(arguments).current_dir(top);
        command
    }

    pub(super) fn output(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, Phrase> {
        output(self.command(arguments), input)
    }

    pub(super) fn text(&self, arguments: &[&str]) -> Result<String, Phrase> {
        Ok(text::canonical(&self.output(arguments, b"")?).into_owned())
    }

    /// Asks for an object that may not exist. Only Git's silent exit code 1 means that it does not.
    pub(super) fn object(&self, arguments: &[&str]) -> Result<Option<ObjectId>, Phrase> {
        let finished = run(self.command(arguments), b"")?;
        let answer = text::canonical(&finished.output);
        match (finished.code, ObjectId::parse(answer.trim())) {
            (Some(0), Some(id)) => Ok(Some(id)),
            (Some(1), _) if finished.errors.is_empty() => Ok(None),
            _ => Err(failed(&finished.errors)),
        }
    }
}

/// Runs Git, and returns its output as a file, whatever its exit code.
pub(super) fn run_to_file(
    command: Command,
    input: &[u8],
    most_bytes: u64,
) -> Result<Finished<File>, Phrase> {
    let program = PathBuf::from(command.get_program());
    let limit = Duration::from_secs(SECONDS.into());
    match process::run_to_file(command, input, limit, Overdue::Kill, most_bytes) {
        Ok(Some(finished)) => Ok(finished),
        Ok(None) => Err(say!("code-too-slow", seconds = usize::from(SECONDS))),
        Err(error) => Err(say!(
            "program-not-started",
            path = program.as_path(),
            cause = &error
        )),
    }
}

/// Runs Git, and returns its output, whatever its exit code.
pub(super) fn run(command: Command, input: &[u8]) -> Result<Finished<Vec<u8>>, Phrase> {
    let mut finished = run_to_file(command, input, MOST_OUTPUT)?;
    let mut output = Vec::new();
    finished
        .output
        .read_to_end(&mut output)
        .map_err(unreadable)?;
    Ok(Finished {
        code: finished.code,
        output,
        errors: finished.errors,
    })
}

/// Runs Git, and returns its output if it succeeds.
pub(super) fn output(command: Command, input: &[u8]) -> Result<Vec<u8>, Phrase> {
    let finished = run(command, input)?;
    if finished.code != Some(0) {
        return Err(failed(&finished.errors));
    }
    Ok(finished.output)
}

pub(super) fn failed(errors: &str) -> Phrase {
    if errors.contains("promisor") || errors.contains("lazy fetching") {
        return say!("code-partial-clone", text = text::excerpt(errors, 300));
    }
    say!("code-git-failed", text = text::excerpt(errors, 300))
}

pub(super) fn unreadable(error: io::Error) -> Phrase {
    say!("code-git-failed", text = &error)
}

/// Does two things at once. Each mostly waits for Git, so the second gets a thread of its own and
/// not a core of the pool.
pub(super) fn both<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        let first = first();
        match second.join() {
            Ok(second) => (first, second),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })
}
