//! The `[[checks]]` of the settings file.

use super::{Fault, lines, resolve, string, words};
use crate::{
    base::say,
    review::checks::{Check, USUAL_TIMEOUT},
};
use std::{path::Path, time::Duration};
use toml::{Spanned, de::DeValue};

pub(super) fn parse(list: &Spanned<DeValue>, folder: &Path) -> Result<Vec<Check>, Fault> {
    let entries = list
        .get_ref()
        .as_array()
        .ok_or((list.span(), say!("settings-wants-checks")))?;
    let mut checks: Vec<Check> = Vec::new();
    for entry in entries {
        let check = parse_one(entry, folder)?;
        if checks
            .iter()
            .any(|it| it.project == check.project && it.name == check.name)
        {
            return Err((
                entry.span(),
                say!("settings-check-twice", name = &check.name),
            ));
        }
        checks.push(check);
    }
    Ok(checks)
}

fn parse_one(entry: &Spanned<DeValue>, folder: &Path) -> Result<Check, Fault> {
    let (mut project, mut name, mut command, mut timeout) = (None, None, None, USUAL_TIMEOUT);
    for (key, value) in lines(entry)? {
        match key {
            "project" => project = Some(resolve(string(value)?, folder)),
            "name" => name = Some(string(value)?.trim().to_owned()).filter(|it| !it.is_empty()),
            "run" => {
                let (program, mut words) = words(value)?;
                // Only `~` is resolved here. A relative path starts at the checkout that is checked.
                words.insert(
                    0,
                    resolve(program, Path::new(""))
                        .to_string_lossy()
                        .into_owned(),
                );
                command = Some(words);
            }
            "timeout" => {
                let seconds = value
                    .get_ref()
                    .as_integer()
                    .and_then(|it| it.as_str().parse().ok());
                timeout = Duration::from_secs(
                    seconds.ok_or((value.span(), say!("settings-wants-seconds")))?,
                );
            }
            unknown => return Err((value.span(), say!("settings-unknown", name = unknown))),
        }
    }
    match (project, name, command) {
        (Some(project), Some(name), Some(command)) => Ok(Check {
            project,
            name,
            command,
            timeout,
        }),
        _ => Err((entry.span(), say!("settings-wants-checks"))),
    }
}
