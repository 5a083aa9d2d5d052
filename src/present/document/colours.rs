//! Colours program text by its language. It is slow, so it is never done on the screen's thread.

use crate::base::text::Hue;
use std::{ops::Range, sync::LazyLock};
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

/// A longer line is minified or data, and can keep a grammar busy for minutes.
const LONGEST_LINE: usize = 1000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// The start of a grammar's name for a piece of text. The first that fits counts.
const HUES: [(&str, Option<Hue>); 15] = [
    ("comment", Some(Hue::Comment)),
    ("entity.name.tag", Some(Hue::Function)),
    ("string", Some(Hue::Text)),
    ("constant", Some(Hue::Constant)),
    ("keyword.operator", None),
    ("keyword", Some(Hue::Keyword)),
    ("storage", Some(Hue::Keyword)),
    ("entity.name.function", Some(Hue::Function)),
    ("support.function", Some(Hue::Function)),
    ("support.macro", Some(Hue::Function)),
    ("variable.function", Some(Hue::Function)),
    ("entity.name", Some(Hue::Type)),
    ("support.type", Some(Hue::Type)),
    ("markup.inserted", Some(Hue::Text)),
    ("markup.deleted", Some(Hue::Constant)),
];

/// Lines to colour, each with its offset in a source.
pub struct Snippet {
    pub language: String,
    pub lines: Vec<(usize, String)>,
}

impl Snippet {
    /// Returns the coloured ranges in order. What the grammar cannot make out stays plain.
    pub fn colours(&self) -> Vec<(Range<usize>, Hue)> {
        let Some(syntax) = syntax_for(&self.language) else {
            return Vec::new();
        };
        let mut painter = Painter {
            rules: Vec::new(),
            stack: ScopeStack::new(),
            colours: Vec::new(),
        };
        for (name, hue) in HUES {
            painter
                .rules
                .extend(Scope::new(name).ok().map(|scope| (scope, hue)));
        }
        let mut parser = ParseState::new(syntax);
        for (offset, line) in &self.lines {
            // Colours after a line that was left out could show code as a comment.
            if line.len() > LONGEST_LINE || painter.line(&mut parser, *offset, line).is_none() {
                break;
            }
        }
        painter.colours
    }
}

fn syntax_for(language: &str) -> Option<&'static SyntaxReference> {
    let name = language.rsplit('/').next()?;
    let extension = name.rsplit('.').next()?;
    SYNTAXES
        .find_syntax_by_token(name)
        .or_else(|| SYNTAXES.find_syntax_by_token(extension))
}

struct Painter {
    rules: Vec<(Scope, Option<Hue>)>,
    stack: ScopeStack,
    colours: Vec<(Range<usize>, Hue)>,
}

impl Painter {
    fn line(&mut self, parser: &mut ParseState, offset: usize, line: &str) -> Option<()> {
        let mut start = 0;
        for (at, step) in parser.parse_line(&format!("{line}\n"), &SYNTAXES).ok()? {
            let end = at.min(line.len());
            self.paint(offset + start..offset + end);
            self.stack.apply(&step).ok()?;
            start = end;
        }
        self.paint(offset + start..offset + line.len());
        Some(())
    }

    fn paint(&mut self, range: Range<usize>) {
        if let Some(hue) = self.hue()
            && !range.is_empty()
        {
            self.colours.push((range, hue));
        }
    }

    /// Returns the hue of the innermost scope that has a rule.
    fn hue(&self) -> Option<Hue> {
        for scope in self.stack.as_slice().iter().rev() {
            for (start, hue) in &self.rules {
                if start.is_prefix_of(*scope) {
                    return *hue;
                }
            }
        }
        None
    }
}
