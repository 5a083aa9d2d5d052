//! Finds the places in Rust code that name a message by a literal id: `say!("id", name = value)`
//! and `locale.get("id")`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::BTreeSet;

pub struct Call {
    pub id: String,
    /// The names that are passed in the call itself, or by a `.with("name", …)` straight after it.
    pub passed: BTreeSet<String>,
    /// By a `.with("name", …)` anywhere in the same function.
    pub added_nearby: BTreeSet<String>,
}

pub fn find(code: &str) -> Vec<Call> {
    let file: TokenStream = code.parse().unwrap();
    let tokens: Vec<TokenTree> = file.into_iter().collect();
    let mut calls = Vec::new();
    collect(&tokens, &BTreeSet::new(), &mut calls);
    calls
}

fn collect(tokens: &[TokenTree], added_nearby: &BTreeSet<String>, calls: &mut Vec<Call>) {
    let mut in_signature = false;
    for (at, token) in tokens.iter().enumerate() {
        calls.extend(say_call(&tokens[at..], added_nearby));
        calls.extend(get_call(&tokens[at..]));
        if is(token, "fn") {
            in_signature = true;
        }
        let TokenTree::Group(group) = token else {
            continue;
        };
        let inner = inside(group);
        if in_signature && group.delimiter() == Delimiter::Brace {
            in_signature = false;
            collect(&inner, &added_anywhere(&inner), calls);
        } else {
            collect(&inner, added_nearby, calls);
        }
    }
}

fn say_call(tokens: &[TokenTree], added_nearby: &BTreeSet<String>) -> Option<Call> {
    let arguments = arguments_after(tokens, &["say", "!"])?;
    let id = leading_string(&arguments)?;
    let mut passed = BTreeSet::new();
    for window in arguments.windows(3) {
        if is(&window[0], ",") && is(&window[2], "=") {
            passed.insert(window[1].to_string());
        }
    }
    // The call is three tokens long, and so is each `.with(…)`.
    for following in tokens[3..].chunks(3) {
        let Some(name) = added_name(following) else {
            break;
        };
        passed.insert(name);
    }
    Some(Call {
        id,
        passed,
        added_nearby: added_nearby.clone(),
    })
}

fn get_call(tokens: &[TokenTree]) -> Option<Call> {
    let arguments = arguments_after(tokens, &["locale", ".", "get"])?;
    Some(Call {
        id: leading_string(&arguments)?,
        passed: BTreeSet::new(),
        added_nearby: BTreeSet::new(),
    })
}

fn added_name(tokens: &[TokenTree]) -> Option<String> {
    leading_string(&arguments_after(tokens, &[".", "with"])?)
}

fn added_anywhere(tokens: &[TokenTree]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (at, token) in tokens.iter().enumerate() {
        names.extend(added_name(&tokens[at..]));
        if let TokenTree::Group(group) = token {
            names.extend(added_anywhere(&inside(group)));
        }
    }
    names
}

/// What stands in the brackets, if `tokens` start with `words` and brackets follow.
fn arguments_after(tokens: &[TokenTree], words: &[&str]) -> Option<Vec<TokenTree>> {
    let TokenTree::Group(group) = tokens.get(words.len())? else {
        return None;
    };
    for (token, word) in tokens.iter().zip(words) {
        if !is(token, word) {
            return None;
        }
    }
    Some(inside(group))
}

fn leading_string(tokens: &[TokenTree]) -> Option<String> {
    let TokenTree::Literal(literal) = tokens.first()? else {
        return None;
    };
    Some(literal.to_string().trim_matches('"').to_owned())
}

fn is(token: &TokenTree, word: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == word,
        TokenTree::Punct(punct) => word.chars().eq([punct.as_char()]),
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    }
}

fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}
