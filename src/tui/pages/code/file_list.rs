//! The list of changed files: beside the code, and as a dialog that takes keys.

use crate::{
    base::{say, text::Row},
    present::code::{Node, NodeKind},
    tui::{
        compose::pieces,
        state::{Dialog, Finder, Found, OpenRun, Pane, State},
        update::Update,
    },
};
use ratatui::layout::Rect;

/// The nodes that fit beside the code. The cursor's file stays in the middle.
pub struct Beside {
    pub nodes: Vec<Node>,
    current: Option<usize>,
}

impl Beside {
    pub fn new(state: &State, open: &OpenRun, area: Rect) -> Beside {
        let (mut nodes, current) = nodes(state, open, "");
        let lines = usize::from(area.height);
        let top = current.unwrap_or(0).saturating_sub(lines / 2);
        let top = top.min(nodes.len().saturating_sub(lines));
        nodes.truncate(top + lines);
        Beside {
            nodes: nodes.split_off(top),
            current: current.map(|at| at - top),
        }
    }

    pub fn rows(&self, open: &OpenRun, columns: usize) -> Vec<Row> {
        let Some(code) = open.shown_code() else {
            return Vec::new();
        };
        let mut rows: Vec<_> = self
            .nodes
            .iter()
            .map(|node| code.node_row(node, columns))
            .collect();
        if let Some(row) = self.current.and_then(|at| rows.get_mut(at)) {
            *row = pieces::selected(row.clone().padded(columns));
        }
        rows
    }
}

/// Returns the list, with the position of the cursor's file in it.
pub fn nodes(state: &State, open: &OpenRun, filter: &str) -> (Vec<Node>, Option<usize>) {
    let Some(code) = open.shown_code() else {
        return (Vec::new(), None);
    };
    let nodes = code.nodes(filter, &state.locale);
    let position = open.reader.layout.file_at(open.reader.cursor);
    let current = position.and_then(|position| code.node_of(&nodes, position));
    (nodes, current)
}

impl Update<'_> {
    pub(super) fn show_file_list(&mut self) {
        let Some(open) = &self.state.open else { return };
        let (nodes, current) = nodes(self.state, open, "");
        if nodes.is_empty() {
            return self.tell(say!("pick-nothing"));
        }
        self.state.dialog = Some(Dialog::Find(Finder {
            found: Found::Files,
            filter: None,
            at: current.unwrap_or(0),
        }));
    }

    /// Goes to a file and closes the list, or folds a folder.
    pub fn choose_node(&mut self, node: &Node) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        match &node.kind {
            NodeKind::File(position) => {
                open.reader.go_to_file(*position);
                open.pane = Pane::Reader;
                self.state.dialog = None;
            }
            NodeKind::Folder(folder, _) => {
                let folded = &mut open.code.options.folded_folders;
                if !folded.remove(folder) {
                    folded.insert(folder.clone());
                }
            }
            NodeKind::Title => {}
        }
    }

    pub fn switch_grouping(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        if open
            .shown_code()
            .is_some_and(|code| code.view.tasks.is_empty())
        {
            return self.tell(say!("files-no-tasks"));
        }
        open.code.options.by_task ^= true;
    }
}
