//! `check`: runs the person's checks on the code as it is now.

use super::{
    exit::{Code, CommandResult},
    print,
};
use crate::{
    base::{
        output::Stream,
        process::{Abandon, live::Tail},
        say, text,
    },
    model::CheckState,
    present::checks,
    review::{
        Decider,
        checks::{Check, KnownCheck},
    },
};
use std::io;

pub fn check(
    decider: &Decider,
    settings: &super::settings::Settings,
    name: Option<&str>,
) -> CommandResult {
    let locale = &decider.locale;
    decider.project.require()?;
    print::warnings(decider.warnings.clone(), locale);
    let own = decider.own_checks();
    // The warning has said why the settings, and so their checks, are not used.
    if own.is_empty() && settings.file.problem().is_some() {
        return Ok(Code::Error);
    }
    if own.is_empty() {
        Stream::Output.lines([locale.get("checks-how"), String::new()])?;
        Stream::Output.lines(checks::example(decider.project.site().origin.root()))?;
        return Ok(Code::Error);
    }
    let mut results = Vec::new();
    for check in own
        .iter()
        .filter(|check| name.is_none_or(|name| name == check.name))
    {
        results.push(run_aloud(decider, check)?);
    }
    if let (Some(name), []) = (name, &results[..]) {
        let names: Vec<_> = own.iter().map(|check| &*check.name).collect();
        return Err(say!("checks-unknown", name = name, names = names.join(", ")).into());
    }
    // A later check may have changed the code that an earlier one ran on.
    let now = decider.snapshot_digest()?;
    Stream::Output.lines(
        results
            .iter()
            .map(|known| locale.say(&checks::verdict(known, Some(&now)))),
    )?;
    let have_all_passed = results
        .iter()
        .all(|known| known.state(Some(&now)) == CheckState::Passed);
    Ok(if have_all_passed {
        Code::Success
    } else {
        Code::Error
    })
}

/// Runs a check, and prints its lines as they come. Of a flood it prints only what is still kept.
fn run_aloud(decider: &Decider, check: &Check) -> Result<KnownCheck, super::exit::Abort> {
    Stream::Output.text(&checks::command_line(check))?;
    let (stop, mut printed, mut printing) = (Abandon::default(), 0, Ok(()));
    let known = decider.run_check(check, &stop, |Tail { bytes, total }| {
        let whole_lines = bytes
            .iter()
            .rposition(|byte| *byte == b'\n')
            .map_or(0, |at| at + 1);
        let start = total - bytes.len() as u64;
        if printing.is_ok() {
            printing = print_from(&bytes[..whole_lines], start, &mut printed);
        }
    })?;
    printing?;
    Ok(known)
}

/// Prints what is new in `bytes`, which start at the output's byte `start`.
fn print_from(bytes: &[u8], start: u64, printed: &mut u64) -> io::Result<()> {
    let new = bytes
        .get(printed.saturating_sub(start) as usize..)
        .unwrap_or_default();
    *printed = (*printed).max(start + bytes.len() as u64);
    let rows = checks::output_rows(&text::canonical(new));
    Stream::Output.lines(rows.iter().map(|row| format!("  | {}", row.text())))
}
