//! What keys do in a list that typing narrows.

use super::Update;
use crate::{
    present::code::NodeKind,
    tui::{
        compose::{actions, panel},
        input::{Input, Timing},
        keymap::Action,
        pages::code::file_list,
        state::{Dialog, Finder, Found},
    },
};

impl Update<'_> {
    pub fn show_actions(&mut self) {
        self.state.dialog = Some(Dialog::Find(Finder {
            found: Found::Actions,
            filter: Some(String::new()),
            at: 0,
        }));
    }

    pub fn finder_input(&mut self, action: Option<Action>, input: &Input, timing: Timing) {
        let (page, count) = (panel::extent(self.state).page, self.count_found());
        let Some(Dialog::Find(finder)) = &mut self.state.dialog else {
            return;
        };
        match action {
            Some(Action::Move(motion) | Action::PagerMove(motion)) => {
                finder.at = motion.apply(finder.at, count, page)
            }
            Some(Action::Search) => finder.filter = Some(String::new()),
            Some(Action::SwitchPane) => {
                finder.at = 0;
                self.switch_grouping();
            }
            Some(Action::Accept) => self.choose_found(timing),
            Some(Action::Back) => self.state.dialog = None,
            Some(Action::Quit) => self.quit(),
            _ => {
                if finder
                    .filter
                    .as_mut()
                    .is_some_and(|filter| input.edit(filter))
                {
                    self.select_first_found();
                }
            }
        }
    }

    fn finder(&self) -> Option<(&Finder, &str)> {
        match &self.state.dialog {
            Some(Dialog::Find(finder)) => {
                Some((finder, finder.filter.as_deref().unwrap_or_default()))
            }
            _ => None,
        }
    }

    fn count_found(&self) -> usize {
        match (self.finder(), &self.state.open) {
            (Some((finder, filter)), Some(open)) => match finder.found {
                Found::Files => file_list::nodes(self.state, open, filter).0.len(),
                Found::Actions => actions::matching(self.state, filter).len(),
            },
            _ => 0,
        }
    }

    /// Selects the first action, or the first file below its folders.
    fn select_first_found(&mut self) {
        let mut first = None;
        if let (
            Some((
                Finder {
                    found: Found::Files,
                    ..
                },
                filter,
            )),
            Some(open),
        ) = (self.finder(), &self.state.open)
        {
            let (nodes, _) = file_list::nodes(self.state, open, filter);
            first = nodes
                .iter()
                .position(|node| matches!(node.kind, NodeKind::File(_)));
        }
        if let Some(Dialog::Find(finder)) = &mut self.state.dialog {
            finder.at = first.unwrap_or(0);
        }
    }

    fn choose_found(&mut self, timing: Timing) {
        let (Some((finder, filter)), Some(open)) = (self.finder(), &self.state.open) else {
            return;
        };
        match finder.found {
            Found::Files => {
                if let Some(node) = file_list::nodes(self.state, open, filter).0.get(finder.at) {
                    self.choose_node(node);
                }
            }
            Found::Actions => {
                let chosen = actions::matching(self.state, filter)
                    .get(finder.at)
                    .copied();
                // The action goes the way of its key, with all that guards it.
                if let Some(key) = chosen.and_then(|action| self.state.keymap.keys(action).first())
                {
                    let input = Input::Key((*key).into());
                    self.state.dialog = None;
                    self.input(input, timing);
                }
            }
        }
    }
}
