//! Holds a pack to the English one: every message, only known values, and the length budgets.

use super::{Locale, english};
use crate::base::{Phrase, say};
use fluent::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement};
use std::collections::BTreeSet;

/// The prefix of a message id decides how many characters it may have.
const BUDGETS: [(&str, usize); 3] = [("label-", 40), ("title-", 100), ("about-", 160)];

pub fn load(tag: &str, source: &str) -> Result<Locale, Phrase> {
    let locale = Locale::new(tag, parse(source)?);
    let mut labels = BTreeSet::new();
    for entry in english().entries() {
        let Entry::Message(original) = entry else {
            continue;
        };
        let id = original.id.name;
        let text = sample(&locale, original)?;
        check_budget(id, &text)?;
        // Labels are typed as answers in plain mode, so none may pass for another or for an
        // approval.
        if id.starts_with("label-") {
            let is_new = labels.insert(text.to_lowercase());
            if !is_new || text.contains("Approval:") {
                return Err(say!("pack-label", id = id));
            }
        }
    }
    Ok(locale)
}

pub fn parse(source: &str) -> Result<FluentResource, Phrase> {
    let errors = match FluentResource::try_new(source.to_owned()) {
        Ok(resource) => return Ok(resource),
        Err((_, errors)) => errors,
    };
    let at = errors.first().map_or(0, |error| error.pos.start);
    let lines_before = source.bytes().take(at).filter(|&byte| byte == b'\n');
    Err(say!("pack-syntax", line = lines_before.count() + 1))
}

/// The pack's translation of `original`, with 1 for every value.
fn sample(locale: &Locale, original: &Message<&str>) -> Result<String, Phrase> {
    let id = original.id.name;
    let bundle = locale.bundle(id);
    let translated = bundle.get_message(id).and_then(|message| message.value());
    let (Some(english), Some(translated)) = (&original.value, translated) else {
        return Err(say!("pack-lacks", id = id));
    };
    let known = variables(english);
    let mut values = FluentArgs::new();
    for &name in &known {
        values.set(name, 1);
    }
    let mut errors = Vec::new();
    let text = bundle.format_pattern(translated, Some(&values), &mut errors);
    if !errors.is_empty() || text.trim().is_empty() || !variables(translated).is_subset(&known) {
        return Err(say!("pack-message", id = id));
    }
    Ok(text.into_owned())
}

fn check_budget(id: &str, text: &str) -> Result<(), Phrase> {
    for (prefix, limit) in BUDGETS {
        if id.starts_with(prefix) && text.chars().count() > limit {
            return Err(say!("pack-budget", id = id, limit = limit));
        }
    }
    Ok(())
}

/// The names of the values that a message uses, in any of its variants.
pub fn variables<'a>(pattern: &Pattern<&'a str>) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        match expression {
            Expression::Inline(inline) => names.extend(variable(inline)),
            Expression::Select { selector, variants } => {
                names.extend(variable(selector));
                for variant in variants {
                    names.extend(variables(&variant.value));
                }
            }
        }
    }
    names
}

fn variable<'a>(inline: &InlineExpression<&'a str>) -> Option<&'a str> {
    match inline {
        InlineExpression::VariableReference { id } => Some(id.name),
        _ => None,
    }
}
