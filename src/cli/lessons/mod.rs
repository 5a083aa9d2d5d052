//! `lessons`: the playbook and its candidates at the command line.

mod candidates;
mod entries;

use super::{
    args::{LessonsCommand, LessonsOptions},
    exit::{Abort, Code, CommandResult},
    print::OutputFormat,
};
use crate::{
    base::{Phrase, output::Stream, say},
    gate::Gate,
    playbook::Delta,
    review::Decider,
};
use std::io::{self, IsTerminal};

/// What all subcommands of `lessons` work with.
#[derive(Clone, Copy)]
struct Lessons<'a> {
    decider: &'a Decider,
    format: OutputFormat,
    /// The gate that lists are narrowed to, and that a new lesson is for.
    gate: Option<Gate>,
}

pub fn lessons(decider: &Decider, options: LessonsOptions) -> CommandResult {
    let gate = options.gate.as_deref().map(parse_gate).transpose()?;
    let lessons = Lessons {
        decider,
        format: options.format(),
        gate,
    };
    lessons.run(options.command.unwrap_or(LessonsCommand::List))?;
    Ok(Code::Success)
}

fn parse_gate(name: &str) -> Result<Gate, Abort> {
    Gate::named(name).ok_or_else(|| Abort::usage(say!("lessons-no-gate", name = name)))
}

impl Lessons<'_> {
    fn run(&self, command: LessonsCommand) -> Result<(), Abort> {
        match command {
            LessonsCommand::List => self.list(),
            LessonsCommand::Add { text } => self.add(text),
            LessonsCommand::Vote { id, vote } => self.change(&Delta::Vote {
                id,
                vote,
                instead_of: None,
            }),
            LessonsCommand::Reword { id, text } => self.change(&Delta::Reword { id, text }),
            LessonsCommand::Remove { id } => self.change(&Delta::Remove { id }),
            LessonsCommand::Merge { ids, wording } => match <[String; 2]>::try_from(ids) {
                Ok(ids) => self.change(&Delta::Merge { ids, text: wording }),
                // The parser lets two ids through, or none.
                Err(_) => self.offer_merges(),
            },
            LessonsCommand::Review => self.review(),
            LessonsCommand::Accept { candidate, text } => {
                self.accept(&self.find_candidate(&candidate)?, text)
            }
            LessonsCommand::Drop { candidate } => self.discard(&self.find_candidate(&candidate)?),
            LessonsCommand::Judge { judge } => self.judge_event(judge.as_deref()),
        }
    }

    fn say(&self, phrase: &Phrase) -> Result<(), Abort> {
        Stream::Output.text(&self.decider.locale.say(phrase))?;
        Ok(())
    }

    /// Whether there is a person to ask.
    fn is_attended(&self) -> bool {
        self.format == OutputFormat::Text
            && io::stdin().is_terminal()
            && Stream::Output.is_terminal()
    }
}
