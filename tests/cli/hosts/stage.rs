//! One real host on a scratch project, with a scratch home, a dummy key and a scripted model.

use super::model::{Model, Move, TASK, Turn};
use crate::support::{Project, RUN, Terminal};
use serde_json::json;
use std::{env, fs, path::Path, process::Command};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Claude,
    Codex,
    Copilot,
    OpenCode,
}

pub struct Stage {
    pub project: Project,
    pub model: Model,
    host: Host,
}

/// A host calls its maker's servers if it can.
fn require_no_network() {
    let devices = fs::read_to_string("/proc/self/net/dev").unwrap();
    let names = Vec::from_iter(
        devices
            .lines()
            .filter_map(|line| Some(line.split_once(':')?.0.trim())),
    );
    assert_eq!(
        names,
        ["lo"],
        "these tests run only through .ci/hosts, in a network namespace"
    );
}

impl Stage {
    pub fn new(host: Host) -> Stage {
        require_no_network();
        let model = Model::start();
        let url = &model.url;
        let mut project = Project::at("SD").with("PATH", "/usr/bin:/bin");
        assert!(
            Command::new("git")
                .args(["init", "-q"])
                .current_dir(&project.root)
                .status()
                .unwrap()
                .success()
        );
        let root = project.root.to_str().unwrap().to_owned();
        let (switches, values, file, settings): (&[_], &[_], _, _) = match host {
            Host::Claude => (
                &["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER", "DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING"],
                &[("ANTHROPIC_BASE_URL", url.clone()), ("ANTHROPIC_AUTH_TOKEN", "dummy".into())],
                ".claude.json",
                json!({"hasCompletedOnboarding": true, "projects": {root: {"hasTrustDialogAccepted": true}}}).to_string(),
            ),
            Host::Codex => (&[], &[("MOCK_KEY", "dummy".into())], ".codex/config.toml", codex_settings(url)),
            Host::Copilot => (
                &[],
                &[
                    ("COPILOT_OFFLINE", "true".into()),
                    ("COPILOT_AUTO_UPDATE", "false".into()),
                    ("COPILOT_PROVIDER_BASE_URL", format!("{url}/v1")),
                    ("COPILOT_PROVIDER_API_KEY", "dummy".into()),
                    ("COPILOT_MODEL", "mock".into()),
                ],
                ".copilot/config.json",
                json!({"trustedFolders": [root]}).to_string(),
            ),
            Host::OpenCode => (
                &["OPENCODE_DISABLE_AUTOUPDATE", "OPENCODE_DISABLE_MODELS_FETCH", "OPENCODE_DISABLE_LSP_DOWNLOAD", "OPENCODE_DISABLE_DEFAULT_PLUGINS"],
                &[("npm_config_offline", "true".into())],
                ".config/opencode/opencode.json",
                opencode_settings(url),
            ),
        };
        for switch in switches {
            project = project.with(switch, "1");
        }
        for (name, value) in values {
            project = project.with(name, value);
        }
        project.write(&format!("../home/{file}"), settings);
        Stage {
            project,
            model,
            host,
        }
    }

    #[track_caller]
    pub fn install(&self, arguments: &[&str]) -> &Stage {
        self.project
            .gatecard(&[&["hook", "install"], arguments].concat())
            .exits(0);
        self
    }

    pub fn program(&self) -> String {
        let packages = env::var_os("GATECARD_HOSTS")
            .expect("GATECARD_HOSTS names the folder with the hosts' packages");
        let path = match self.host {
            Host::Claude => "@anthropic-ai/claude-code-linux-x64/claude",
            Host::Codex => "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex",
            Host::Copilot => "@github/copilot-linux-x64/copilot",
            Host::OpenCode => "opencode-linux-x64/bin/opencode",
        };
        Path::new(&packages)
            .join("node_modules")
            .join(path)
            .to_str()
            .unwrap()
            .to_owned()
    }

    /// Without a chat, from this folder of the project.
    pub fn run_in(&self, folder: &str) -> Terminal {
        let arguments: &[&str] = match self.host {
            Host::Claude => &["-p", TASK, "--permission-mode", "acceptEdits"],
            // The namespace is the sandbox.
            Host::Codex => &[
                "exec",
                "--trust",
                "--dangerously-bypass-hook-trust",
                "-s",
                "danger-full-access",
                TASK,
            ],
            Host::Copilot => &["-p", TASK, "--allow-all-tools"],
            Host::OpenCode => &["run", TASK],
        };
        let start = [
            "/bin/sh",
            "-c",
            "cd \"$0\" && exec \"$@\" </dev/null",
            folder,
            &self.program(),
        ];
        Terminal::start(&self.project, &[&start, arguments].concat(), (120, 40))
    }

    pub fn run(&self) -> Terminal {
        self.run_in(".")
    }

    pub fn chat(&self) -> Terminal {
        let arguments: &[&str] = if self.host == Host::OpenCode {
            &["--prompt", TASK]
        } else {
            &[TASK]
        };
        self.start_with(arguments)
    }

    pub fn start_with(&self, arguments: &[&str]) -> Terminal {
        Terminal::start(
            &self.project,
            &[&[self.program().as_str()], arguments].concat(),
            (120, 40),
        )
    }

    #[track_caller]
    pub fn turn(&self, host: &Terminal) -> Turn {
        let Some(turn) = self.model.next_turn() else {
            panic!("the model was not asked:\n{}", host.screen());
        };
        turn
    }

    /// Has the host's own tool reword the design, and gives the turn after that.
    #[track_caller]
    pub fn edit(&self, mut turn: Turn, host: &Terminal) -> Turn {
        let path = self.project.path(&Project::document(RUN, "SD"));
        let (old, new) = ("Files are kept for ever.", "Files are kept for 30 days.");
        let moves = match self.host {
            Host::Claude => vec![
                ("Read", json!({"file_path": path})),
                (
                    "Edit",
                    json!({"file_path": path, "old_string": old, "new_string": new}),
                ),
            ],
            Host::Codex => vec![(
                "apply_patch",
                json!(format!(
                    "*** Begin Patch\n*** Update File: {}\n@@\n-{old}\n+{new}\n*** End Patch\n",
                    path.display()
                )),
            )],
            Host::Copilot => vec![(
                "edit",
                json!({"path": path, "old_str": old, "new_str": new}),
            )],
            Host::OpenCode => vec![
                ("read", json!({"filePath": path})),
                (
                    "edit",
                    json!({"filePath": path, "oldString": old, "newString": new}),
                ),
            ],
        };
        for (tool, input) in moves {
            turn.answer(Move::Call(tool, input));
            turn = self.turn(host);
        }
        assert!(
            fs::read_to_string(path).unwrap().contains(new),
            "{}",
            host.screen()
        );
        turn
    }
}

fn codex_settings(url: &str) -> String {
    let lines = [
        "model = 'gpt-5.5'",
        "model_provider = 'mock'",
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "feedback.enabled = false",
        "features = { plugins = false, apps = false, daemon_updates = false }",
        &format!(
            "model_providers.mock = {{ name = 'mock', base_url = '{url}/v1', env_key = 'MOCK_KEY', wire_api = 'responses' }}"
        ),
    ];
    lines.join("\n")
}

fn opencode_settings(url: &str) -> String {
    let options = json!({"baseURL": format!("{url}/v1"), "apiKey": "dummy"});
    let chosen = json!({"name": "chosen", "reasoning": true, "variants": {"high": {"reasoningEffort": "high"}}});
    let provider = json!({"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {"name": "mock"}, "chosen": chosen}});
    json!({"model": "mock/mock", "autoupdate": false, "share": "disabled", "enabled_providers": ["mock"], "provider": {"mock": provider}}).to_string()
}
