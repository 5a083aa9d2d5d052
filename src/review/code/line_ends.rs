//! The ends of lines in two versions of a text: where they are said once, and where line by line.

use crate::base::{Phrase, say};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineEnds {
    /// The text has no complete line.
    None,
    Lf,
    CrLf,
    Mixed,
}

impl LineEnds {
    fn of(text: &str) -> LineEnds {
        if !text.contains('\n') {
            return LineEnds::None;
        }
        if !text.contains('\r') {
            return LineEnds::Lf;
        }
        match text.matches("\r\n").count() {
            0 => LineEnds::Lf,
            count if count == text.matches('\n').count() => LineEnds::CrLf,
            _ => LineEnds::Mixed,
        }
    }
}

/// Two versions of a text, ready to be compared line by line.
#[derive(Debug)]
pub struct Comparable {
    pub old: Arc<String>,
    pub new: Arc<String>,
    /// What their lines do not show.
    pub facts: Vec<Phrase>,
}

impl Comparable {
    /// Takes CRLF off the lines and says it once, unless a version mixes line ends. An absent file is empty.
    pub fn new(old: &Arc<String>, new: &Arc<String>) -> Comparable {
        let (old_ends, new_ends) = (LineEnds::of(old), LineEnds::of(new));
        let is_mixed = old_ends == LineEnds::Mixed || new_ends == LineEnds::Mixed;
        let shown = |text: &Arc<String>, ends| match ends {
            LineEnds::CrLf if !is_mixed => Arc::new(text.replace("\r\n", "\n")),
            _ => Arc::clone(text),
        };
        let mut facts = Vec::new();
        match (old_ends, new_ends) {
            (LineEnds::Lf, LineEnds::CrLf) => {
                facts.push(say!("code-line-ends", old = "LF", new = "CRLF"));
            }
            (LineEnds::CrLf, LineEnds::Lf) => {
                facts.push(say!("code-line-ends", old = "CRLF", new = "LF"));
            }
            (LineEnds::None, LineEnds::CrLf) => facts.push(say!("code-crlf")),
            _ => {}
        }
        let is_open = |text: &str| !text.is_empty() && !text.ends_with('\n');
        match (is_open(old), is_open(new)) {
            (false, true) if old.is_empty() => facts.push(say!("code-last-end-missing")),
            (false, true) => facts.push(say!("code-last-end-removed")),
            (true, false) if !new.is_empty() => facts.push(say!("code-last-end-added")),
            _ => {}
        }
        Comparable {
            old: shown(old, old_ends),
            new: shown(new, new_ends),
            facts,
        }
    }
}
