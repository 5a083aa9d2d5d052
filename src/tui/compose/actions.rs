//! The actions that apply now, as a list to search.

use super::bars;
use crate::{
    base::text::{Row, Tone},
    present::card::Choice,
    tui::{
        keymap::{Action, Scope, Shown},
        state::{Pane, State},
    },
};

const KEY_COLUMNS: usize = 7;

/// Lists the actions whose descriptions have all the words of `filter`, the most needed first.
pub fn matching(state: &State, filter: &str) -> Vec<Action> {
    let is_reading = state
        .open
        .as_ref()
        .is_some_and(|open| open.pane == Pane::Reader);
    let mut actions = Vec::new();
    for (hint, shown) in Scope::Run.hints() {
        let applies = match shown {
            Shown::Never => is_reading,
            Shown::Pinned | Shown::InReader | Shown::IfAgentWaits => true,
            Shown::IfAsking => state
                .open
                .as_ref()
                .is_some_and(|open| open.review.ready().is_some()),
            _ => bars::applies(*hint, *shown, state),
        };
        for action in hint
            .named
            .iter()
            .filter(|action| applies && is_listed(**action))
        {
            if !actions.contains(action) {
                actions.push(*action);
            }
        }
    }
    let filter = filter.to_lowercase();
    actions.retain(|action| {
        let description = description(state, *action).to_lowercase();
        filter
            .split_whitespace()
            .all(|word| description.contains(word))
    });
    actions
}

/// The way to an approval is not among them, and neither is what goes without saying.
fn is_listed(action: Action) -> bool {
    use Action::{Accept, Actions, Back, Highlight, PagerMove};
    let is_left_out = matches!(
        action,
        Highlight(Choice::Approve) | Accept | Actions | Back | PagerMove(_)
    );
    action.name().is_some() && !is_left_out
}

fn description(state: &State, action: Action) -> String {
    let name = action.name().unwrap_or_default().replace('_', "-");
    state.locale.get(&format!("action-{name}"))
}

pub fn row(state: &State, action: Action) -> Row {
    let key = Row::new(&state.key(action), Tone::Accent.bold()).padded(KEY_COLUMNS);
    key.with(&description(state, action), Tone::Plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_action_is_described() {
        let pack = include_str!("../../../locales/en/actions.ftl");
        for action in Scope::Run.actions().into_iter().filter(|it| is_listed(*it)) {
            let name = action.name().unwrap().replace('_', "-");
            assert!(pack.contains(&format!("\naction-{name} = ")), "{name}");
        }
    }
}
