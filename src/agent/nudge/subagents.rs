//! What `.agent-settings.yml` says about subagents.

use crate::base::{Phrase, files, say, text};
use std::path::Path;
use yaml_rust2::{Yaml, YamlLoader};

const FILE: &str = ".agent-settings.yml";

/// The whole file; `Yaml::Null` if there is none.
pub struct Subagents(Yaml);

impl Subagents {
    /// The file in the agent's own folder outranks the project's.
    pub fn read(agents_folder: Option<&Path>, project_root: &Path) -> Result<Subagents, Phrase> {
        for folder in agents_folder.into_iter().chain([project_root]) {
            let path = folder.join(FILE);
            if let Some(bytes) = files::read_optional(&path)? {
                return Subagents::parse(&path, &bytes);
            }
        }
        Ok(Subagents(Yaml::Null))
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Subagents, Phrase> {
        if text::utf8(bytes).is_none() {
            return Err(say!("file-not-utf8", path = path));
        }
        let documents = YamlLoader::load_from_str(&text::canonical(bytes))
            .map_err(|error| say!("nudge-not-yaml", path = path, line = error.marker().line()))?;
        let first = documents.into_iter().next();
        Ok(Subagents(first.unwrap_or(Yaml::Null)))
    }

    /// Fails unless subagents may be used. The error names the setting that rules subagents out.
    pub fn require_allowed(&self, platform: Option<&str>) -> Result<(), Phrase> {
        if let Some(key) = self.switched_off_by() {
            return Err(say!("nudge-switched-off", path = FILE, key = key));
        }
        let can_spawn = match &self.0["subagents"]["host_capabilities"] {
            capabilities @ Yaml::Hash(_) => capabilities["subagent_spawn"].as_bool() == Some(true),
            // A host that does not name itself has subagents.
            _ => matches!(platform, None | Some("claude")),
        };
        if !can_spawn {
            return Err(say!("nudge-no-subagents", path = FILE));
        }
        Ok(())
    }

    fn switched_off_by(&self) -> Option<&'static str> {
        if self.0["subagents"]["enabled"].as_bool() == Some(false) {
            Some("subagents.enabled")
        } else if self.0["subagents"]["auto"].as_str() == Some("off") {
            Some("subagents.auto")
        } else if self.0["emergency"]["orchestration_halt"].as_bool() == Some(true) {
            Some("emergency.orchestration_halt")
        } else {
            None
        }
    }

    /// The tier of model to suggest.
    pub fn tier(&self) -> &'static str {
        match self.0["subagents"]["downshift"].as_bool() {
            Some(false) => "high",
            _ => "lite",
        }
    }
}
