//! What the flags, the variables and the settings file amount to. They are resolved here, once;
//! a command only reads the result.

use super::args::SharedOptions;
use crate::{
    agent::judge::JUDGING,
    base::{Phrase, files::ReadError, say},
    config::{self, Config},
    locale::Locale,
    model::{RunId, RunKind},
    project::Project,
    review::{CodeWish, Decider, NotifyCommand, Span, Workspace},
    signing::KeyChoice,
    store,
    tui::{Looks, Screen},
};
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

pub struct Settings {
    /// Where to look for the project, if not in the current folder.
    pub dir: Option<PathBuf>,
    /// The run or swarm that a flag names.
    pub run_from_flag: Option<RunId>,
    /// The run that a flag names, else the agent's run from `AGDF_RUN_ID`.
    pub run: Option<RunId>,
    /// The language that was asked for. It outranks the project's.
    pub language: Option<String>,
    pub screen: Option<Screen>,
    pub terminal: TerminalSettings,
    /// Whether this process descends from a judge of lessons.
    pub inside_judge: bool,
    /// Whether `--all` was given.
    pub all: bool,
    pub looks: Looks,
    pub notify_command: Option<NotifyCommand>,
    pub file: SettingsFile,
    projects: Vec<PathBuf>,
    checks: Vec<crate::review::checks::Check>,
    code: CodeWish,
    locales: Option<PathBuf>,
    agdf_command: Option<PathBuf>,
    signing_key: Option<KeyChoice>,
    state_folder: PathBuf,
}

pub enum SettingsFile {
    Used(PathBuf),
    /// There is no file. This holds the place where it would be, if the system has one.
    Absent(Option<PathBuf>),
    /// The defaults hold in its place.
    Refused(PathBuf, Phrase),
}

impl SettingsFile {
    fn read(named: Option<PathBuf>) -> (Config, SettingsFile) {
        let Some(path) = named.clone().or_else(config::usual_path) else {
            return (Config::default(), SettingsFile::Absent(None));
        };
        let problem = match Config::read(&path) {
            Ok(Some(config)) => return (config, SettingsFile::Used(path)),
            Ok(None) if named.is_none() => {
                return (Config::default(), SettingsFile::Absent(Some(path)));
            }
            Ok(None) => ReadError::Missing.phrase(&path),
            Err(problem) => problem,
        };
        let problem = problem.and(say!("settings-defaults"));
        (Config::default(), SettingsFile::Refused(path, problem))
    }

    pub fn problem(&self) -> Option<&Phrase> {
        match self {
            SettingsFile::Refused(_, problem) => Some(problem),
            _ => None,
        }
    }
}

pub struct TerminalSettings {
    pub plain_asked: bool,
    pub dumb: bool,
    pub colour: bool,
    pub inside_tmux: bool,
    /// Bell, window title and notification.
    pub notify: bool,
}

fn settings_file() -> (Config, SettingsFile) {
    // An empty value has no absolute form, and so counts as not set.
    let named = env::var_os("GATECARD_CONFIG").and_then(|path| std::path::absolute(path).ok());
    SettingsFile::read(named)
}

/// The language that is asked for where no flag does.
pub fn usual_language() -> Option<String> {
    env::var("GATECARD_LANG")
        .ok()
        .filter(|tag| !tag.is_empty())
        .or_else(|| settings_file().0.language)
}

impl Settings {
    pub fn resolve(options: SharedOptions) -> Settings {
        Settings::from_sources(options, env::var_os, settings_file(), store::state_folder())
    }

    /// A flag outranks its variable, and that the file. An empty variable counts as not set.
    fn from_sources(
        options: SharedOptions,
        environment: impl Fn(&'static str) -> Option<OsString>,
        (config, file): (Config, SettingsFile),
        state_folder: PathBuf,
    ) -> Settings {
        let variable = |name| environment(name).filter(|value| !value.is_empty());

        let run_from_flag = match options.swarm {
            Some(name) => Some(RunKind::Swarm.id(&name)),
            None => options.run.map(RunId::from),
        };
        let agents_run = variable("AGDF_RUN_ID").map(|id| RunId::from(&*id.to_string_lossy()));
        let language_from_variable =
            variable("GATECARD_LANG").map(|tag| tag.to_string_lossy().into_owned());
        let key_from_variable = variable("GATECARD_SIGNING_KEY").map(|key| {
            KeyChoice::parse(&key.to_string_lossy(), |path| {
                config::resolve(path, &env::current_dir().unwrap_or_default())
            })
        });
        let command_from_variable = variable("GATECARD_AGDF_CLI").map(PathBuf::from);

        Settings {
            dir: options.dir,
            run: run_from_flag.clone().or(agents_run),
            run_from_flag,
            language: options.lang.or(language_from_variable).or(config.language),
            all: options.all,
            looks: config.looks,
            notify_command: config.notify_command,
            projects: config.projects,
            checks: config.checks,
            file,
            screen: options.screen,
            terminal: TerminalSettings {
                plain_asked: options.plain,
                dumb: variable("TERM") == Some("dumb".into()),
                colour: variable("NO_COLOR").is_none(),
                inside_tmux: variable("TMUX").is_some(),
                notify: !options.no_notify
                    && variable("GATECARD_NO_NOTIFY").is_none()
                    && config.notify != Some(false),
            },
            inside_judge: variable(JUDGING).is_some(),
            code: match options.base {
                _ if options.no_code => CodeWish::Off,
                Some(name) => CodeWish::Against(name),
                None if config.code == Some(false) => CodeWish::Off,
                None => CodeWish::Usual,
            },
            locales: options.locales,
            agdf_command: options
                .agdf_cli
                .or(command_from_variable)
                .or(config.agdf_command),
            signing_key: key_from_variable.or(config.signing_key),
            state_folder,
        }
    }

    pub fn locate_project(&self) -> Result<Project, Phrase> {
        Project::locate(self.dir.as_deref().unwrap_or(Path::new(".")))
    }

    /// Returns the locale for commands that have no project to take the language from. What is wrong with a
    /// pack is reported by those that have one.
    pub fn locale(&self) -> Locale {
        let (locale, _) = Locale::choose(self.language.as_deref(), self.locales.as_deref());
        locale
    }

    /// Makes the workspace. `usual` is what is spanned without `--all`.
    pub fn workspace(&self, home: &Arc<Decider>, usual: Span) -> Arc<Workspace> {
        let span = if self.all { Span::Everything } else { usual };
        Workspace::new(home, span, self.projects.clone())
    }

    pub fn decider(&self, project: Project) -> Decider {
        let mut decider = self.decider_with_state(project, &self.state_folder);
        decider.notify_command.clone_from(&self.notify_command);
        decider.checks.clone_from(&self.checks);
        decider
    }

    pub fn decider_with_state(&self, project: Project, state_folder: &Path) -> Decider {
        let language = self.language.clone().or_else(|| project.config().language);
        let (locale, mut warnings) = Locale::choose(language.as_deref(), self.locales.as_deref());
        if let Some(wanted) = &self.language
            && warnings.is_empty()
        {
            warnings.extend(missing_pack(wanted, &locale));
        }
        warnings.extend(self.file.problem().cloned());
        let command = self.agdf_command.clone();
        let mut decider = Decider::new(project, (locale, warnings), state_folder, command);
        decider.code_wish = self.code.clone();
        decider.signing_key.clone_from(&self.signing_key);
        decider
    }
}

/// The warning that is due if `locale` is not the `wanted` language.
pub fn missing_pack(wanted: &str, locale: &Locale) -> Option<Phrase> {
    if wanted.to_lowercase().starts_with(locale.tag()) {
        return None;
    }
    Some(say!("doctor-no-pack", tag = wanted))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::Cli;
    use clap::Parser;
    use std::collections::BTreeMap;

    fn resolve(flags: &[&str], variables: &[(&str, &str)]) -> Settings {
        let cli = Cli::parse_from([&["gatecard"], flags].concat());
        let variables: BTreeMap<_, _> = variables.iter().copied().collect();
        let environment = |name| variables.get(name).map(OsString::from);
        Settings::from_sources(
            cli.shared,
            environment,
            (Config::default(), SettingsFile::Absent(None)),
            PathBuf::new(),
        )
    }

    #[test]
    fn a_flag_outranks_its_variable() {
        let variables = [("AGDF_RUN_ID", "theirs"), ("GATECARD_AGDF_CLI", "old")];

        let settings = resolve(&[], &variables);
        assert_eq!(settings.run.as_deref(), Some("theirs"));
        assert_eq!(settings.run_from_flag, None);
        assert_eq!(settings.agdf_command, Some("old".into()));

        let settings = resolve(&["--run", "mine", "--agdf-cli", "new"], &variables);
        assert_eq!(settings.run.as_deref(), Some("mine"));
        assert_eq!(settings.agdf_command, Some("new".into()));
    }

    #[test]
    fn an_empty_variable_is_not_set() {
        let settings = resolve(&[], &[("AGDF_RUN_ID", ""), ("GATECARD_NO_NOTIFY", "")]);
        assert_eq!(settings.run, None);
        assert!(settings.terminal.notify);
        assert!(!resolve(&[], &[("GATECARD_NO_NOTIFY", "1")]).terminal.notify);
    }
}
