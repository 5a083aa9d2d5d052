//! Finding AGDF's command where its installer and the agent hosts put it.

use crate::{
    handover::stand_in,
    records::version_4,
    support::{Project, RUN},
};
use std::os::unix::fs::symlink;

const INSTALLED: &str = "marketplaces/agdf/plugins/agdf/runtime/agdf-local.js";
const CACHED: &str = "plugins/cache/agdf/agdf/0.32.0+codex.local-1f/runtime/agdf-local.js";
const FOR_OPENCODE: &str = "agdf/bin/agdf-local.js";
/// Each variable, and where the script lies in the folder that it names.
const VARIABLES: [(&str, &str); 4] = [
    ("AGDF_DATA_DIR", INSTALLED),
    ("CLAUDE_CONFIG_DIR", CACHED),
    ("CODEX_HOME", CACHED),
    ("OPENCODE_CONFIG_DIR", FOR_OPENCODE),
];
const DATA: &str = if cfg!(target_os = "macos") {
    "home/Library/Application Support/agdf"
} else {
    "home/.local/share/agdf"
};

/// A run that needs the command, and a `node` that starts shell scripts.
fn needing_the_command() -> Project {
    let project = version_4("UR").0;
    project.script("bin/node", "exec sh \"$@\"");
    project
}

/// The script leaves the file `started` behind when it runs.
fn install(project: &Project, folder: &str, script: &str) {
    let body = format!(
        ": > '{}'; exec '{}' \"$@\"",
        project.outside("started").display(),
        stand_in().display()
    );
    project.script(&format!("{folder}/{script}"), &body);
}

fn pointing(project: Project, variable: &'static str, folder: &str) -> Project {
    let folder = project.outside(folder);
    project.with(variable, folder)
}

#[test]
fn the_installers_copy_comes_before_a_hosts() {
    let project = needing_the_command();
    install(&project, DATA, INSTALLED);
    project.gatecard(&["doctor"]).exits(0).says(INSTALLED);
    project.approve(RUN, "UR");

    install(&project, "home/.claude", CACHED);
    let report = project.gatecard(&["doctor"]).exits(0).out;
    assert!(report.find(INSTALLED).unwrap() < report.find(CACHED).unwrap());
}

#[test]
fn a_variable_moves_its_folder() {
    for (variable, script) in VARIABLES {
        let project = needing_the_command();
        install(&project, "moved", script);
        project.gatecard(&["doctor"]).exits(1);
        pointing(project, variable, "moved")
            .gatecard(&["doctor"])
            .exits(0)
            .says(&format!("moved/{script} is AGDF"));
    }
}

#[test]
fn opencodes_folder_does_not_follow_xdg_config_home() {
    let project = pointing(needing_the_command(), "XDG_CONFIG_HOME", "config");
    install(&project, "home/.config/opencode", FOR_OPENCODE);
    project.gatecard(&["doctor"]).exits(0).says(FOR_OPENCODE);
}

#[test]
fn no_variable_starts_what_the_project_holds_or_links_to() {
    for (variable, script) in VARIABLES {
        let mut project = needing_the_command();
        install(&project, "shop/tools", script);
        install(&project, "elsewhere", script);
        symlink(project.path("tools"), project.outside("inward")).unwrap();
        symlink(project.outside("elsewhere"), project.path("outward")).unwrap();
        let folders = [
            "tools".into(),
            project.path("tools"),
            project.outside("inward"),
            project.path("outward"),
        ];
        for folder in folders {
            project = project.with(variable, &folder);
            project.gatecard(&["doctor"]).exits(1);
            assert!(
                !project.outside("started").exists(),
                "{variable}={folder:?}"
            );
        }
    }
}
