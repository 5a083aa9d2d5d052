//! `gatecard`, which opens the console, and `gatecard ask`, which puts one question.

use super::{
    conclusion::{conclude, console_closed, hand_over},
    exit::{Abort, CommandResult},
    front_end::FrontEnd,
    print::{self, OutputFormat},
    settings::Settings,
};
use crate::{
    approve::{Failure, FailureKind},
    base::say,
    model::{Purpose, RunId},
    project::{Catalog, Selection},
    review::{Asked, Decider, Ending, Span, inbox},
    tui::{Exit, Mode},
};
use std::{collections::BTreeMap, sync::Arc};

pub fn console(decider: &Arc<Decider>, settings: &Settings) -> CommandResult {
    decider.check_code_wish().map_err(Abort::usage)?;
    let mut front_end = FrontEnd::find(settings, OutputFormat::Text);
    let workspace = settings.workspace(decider, Span::Repository);
    if let Some(exit) = front_end.full_screen(&workspace, Mode::Console, settings.run.clone()) {
        return Ok(console_closed(&front_end, decider, exit));
    }
    let survey = workspace.survey();
    if survey.overviews.is_empty() && !settings.all {
        decider
            .project
            .require()
            .map_err(|missing| missing.and(say!("project-offer-all")))?;
        Catalog::read(&decider.project)?;
    }
    let causes = survey.troubles.iter().map(|trouble| trouble.cause.clone());
    print::warnings(causes, &decider.locale);
    let entries = survey.entries();
    let selection = inbox::select(&entries, settings.run.as_ref(), decider.project.checkout());
    let asked = front_end.plain(decider, selection, &survey.labels())?;
    Ok(conclude(&front_end, decider, &asked))
}

pub fn ask(decider: &Arc<Decider>, settings: &Settings, format: OutputFormat) -> CommandResult {
    ask_about(decider, settings, settings.run.as_ref(), format)
}

pub fn ask_about(
    decider: &Arc<Decider>,
    settings: &Settings,
    named: Option<&RunId>,
    format: OutputFormat,
) -> CommandResult {
    decider.check_code_wish().map_err(Abort::usage)?;
    let mut front_end = FrontEnd::find(settings, format);
    let catalog = match Catalog::read(&decider.project) {
        Ok(catalog) => catalog,
        Err(problem) if format == OutputFormat::Json => {
            let failure = Failure::new(FailureKind::NotRecorded, "no_project", problem);
            let asked = Asked::about(None, Ending::Failed(failure));
            return Ok(conclude(&front_end, decider, &asked));
        }
        Err(problem) => return Err(problem.into()),
    };

    // With nothing to decide there is no reason to take over the screen.
    let exit = if has_question(&catalog, named, decider.purpose) {
        let workspace = settings.workspace(decider, Span::Checkout);
        front_end.full_screen(&workspace, Mode::Ask, named.cloned())
    } else {
        front_end.forgo_full_screen();
        None
    };
    let asked = match exit {
        Some(Exit::Quit(Some(asked))) => asked,
        Some(exit) => return Ok(console_closed(&front_end, decider, exit)),
        None => front_end.plain(decider, catalog.select(named), &BTreeMap::new())?,
    };
    Ok(hand_over(&front_end, decider, &asked))
}

fn has_question(catalog: &Catalog, named: Option<&RunId>, purpose: Purpose) -> bool {
    match catalog.select(named) {
        Selection::One(run) => purpose.gate(&run.situation).is_some(),
        Selection::Several(_) => true,
        Selection::Nothing(_) => false,
    }
}
