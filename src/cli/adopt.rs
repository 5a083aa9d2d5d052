//! `adopt`: taking over the state of a project that was moved to another disk, restored or cloned again.

use super::exit::{Code, CommandResult};
use crate::{
    base::{output::Stream, say},
    review::Decider,
};
use std::path::Path;

pub fn adopt(decider: &Decider, folder: &Path) -> CommandResult {
    decider.project.require()?;
    decider.store.adopt(folder)?;
    let done = say!("adopt-done", path = decider.project.root());
    Stream::Output.text(&decider.locale.say(&done))?;
    Ok(Code::Success)
}
