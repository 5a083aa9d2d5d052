//! The files that the gate itself rests on: the agents' hooks, and the workflows that verify.

/// The files, and with a `/` the folders, in which agent hosts find their hooks.
const HOOKS: [&str; 6] = [
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".codex/hooks.json",
    ".codex/config.toml",
    ".github/hooks/",
    ".opencode/plugins/",
];

const WORKFLOWS: [&str; 11] = [
    ".github/workflows/",
    ".github/actions/",
    ".gitlab-ci.yml",
    ".forgejo/workflows/",
    ".gitea/workflows/",
    ".circleci/",
    ".buildkite/",
    ".woodpecker/",
    "Jenkinsfile",
    "azure-pipelines.yml",
    "bitbucket-pipelines.yml",
];

/// Whether `path` is such a file of the project, or of a folder above it.
pub fn is_part_of_the_gate(path: &str) -> bool {
    let path = path.trim_start_matches("../");
    let mut known = HOOKS.iter().chain(&WORKFLOWS);
    known.any(|name| path == *name || (name.ends_with('/') && path.starts_with(name)))
}
