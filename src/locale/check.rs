//! Holds a pack to the English one: every message, only known values, and the length budgets.

use super::{ENGLISH, Locale, Phrase, english, parse, say};
use fluent::FluentArgs;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use std::collections::BTreeSet;

/// The prefix of a message id decides how many characters it may have.
const BUDGETS: [(&str, usize); 3] = [("label-", 40), ("title-", 100), ("about-", 160)];

/// Syntax and completeness only. That is quick enough for every start, and the tests hold built-in packs to the rest.
pub fn load_complete(tag: &str, source: &str) -> Result<Locale, Phrase> {
    let locale = Locale::new(
        tag,
        parse(source).map_err(|(_, line)| say!("pack-syntax", line = line))?,
    );
    let messages = ENGLISH
        .lines()
        .filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
    let lacking = messages
        .filter_map(|line| line.split(' ').next())
        .find(|id| !locale.bundle.has_message(id));
    lacking.map_or(Ok(locale), |id| Err(say!("pack-lacks", id = id)))
}

pub fn load(tag: &str, source: &str) -> Result<Locale, Phrase> {
    let locale = load_complete(tag, source)?;
    let mut labels = BTreeSet::new();
    for entry in english().entries() {
        let Entry::Message(message) = entry else {
            continue;
        };
        let id = message.id.name;
        let pattern = locale
            .bundle
            .get_message(id)
            .and_then(|message| message.value());
        let pattern = pattern.ok_or_else(|| say!("pack-lacks", id = id))?;
        let (known, used) = (
            message.value.iter().flat_map(variables).collect::<Vec<_>>(),
            variables(pattern),
        );
        let values: FluentArgs = known.iter().map(|name| (*name, 1)).collect();
        let mut errors = Vec::new();
        let text = locale
            .bundle
            .format_pattern(pattern, Some(&values), &mut errors);
        if !errors.is_empty()
            || text.trim().is_empty()
            || used.iter().any(|name| !known.contains(name))
        {
            return Err(say!("pack-message", id = id));
        }
        if let Some(&(_, limit)) = BUDGETS
            .iter()
            .find(|(prefix, limit)| id.starts_with(prefix) && text.chars().count() > *limit)
        {
            return Err(say!("pack-budget", id = id, limit = limit));
        }
        // Labels are typed as answers in plain mode, so none may pass for another or for an approval.
        if id.starts_with("label-")
            && (text.contains("Approval:") || !labels.insert(text.to_lowercase()))
        {
            return Err(say!("pack-label", id = id));
        }
    }
    Ok(locale)
}

fn variables<'a>(pattern: &Pattern<&'a str>) -> Vec<&'a str> {
    let name = |inline: &InlineExpression<&'a str>| match inline {
        InlineExpression::VariableReference { id } => Some(id.name),
        _ => None,
    };
    let mut names = Vec::new();
    for element in &pattern.elements {
        match element {
            PatternElement::Placeable {
                expression: Expression::Inline(inline),
            } => names.extend(name(inline)),
            PatternElement::Placeable {
                expression: Expression::Select { selector, variants },
            } => {
                names.extend(name(selector));
                names.extend(
                    variants
                        .iter()
                        .flat_map(|variant| variables(&variant.value)),
                );
            }
            PatternElement::TextElement { .. } => {}
        }
    }
    names
}
