use super::*;
use proptest::{collection::vec, prelude::*, sample::select};

fn shown(text: &str, columns: usize) -> String {
    Layout::rendered(text, columns)
        .lines
        .iter()
        .map(|line| line.row.text().trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn what_a_browser_would_hide_is_shown() {
    let text = "---\nkey: w1\n---\n\n<!-- w2 -->\n\n<details><summary>a</summary>w3</details>\n\nText <!-- w4 --> <i title=\"w5\">b</i> \
        [c](w6 \"w7\") ![w8](w9)\n\n[unused]: w10\n\n| a |\n|---|\n| b | w11 |\n\n```w12\n```\n\n> [quoted]: w13\n\n[//]: # (w14)\n";
    let shown = shown(text, 60);
    for number in 1..=14 {
        assert!(
            shown
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word == format!("w{number}")),
            "w{number} in\n{shown}"
        );
    }
}

#[test]
fn a_table_too_wide_to_read_becomes_records() {
    let long = "some words that need room ".repeat(2);
    let table = format!("| Id | Goal | Test |\n|---|---|---|\n| T1 | {long} | {long} |\n");
    assert!(shown(&table, 70).starts_with("Id │ Goal"));
    assert!(shown(&table, 40).contains(
        "Id    T1\nGoal  some words that need room some\n      words that need room\nTest  some"
    ));
}

#[test]
fn rows_know_their_source_lines() {
    let layout = Layout::rendered("# Title\n\n- one\n- two\n\n## Part\n", 40);
    assert_eq!(
        layout
            .lines
            .iter()
            .map(|line| line.source)
            .collect::<Vec<_>>(),
        [1, 0, 3, 4, 0, 6]
    );
    assert_eq!(
        layout
            .outline
            .iter()
            .map(|heading| (&*heading.title, heading.at))
            .collect::<Vec<_>>(),
        [("Title", 0), ("Part", 5)]
    );
}

const SYNTAX: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "# ",
    "- ",
    "1. ",
    "> ",
    "    ",
    "\t",
    "```",
    "`",
    "*",
    "**",
    "~~",
    "[",
    "]",
    "](",
    ")",
    "]: ",
    "![",
    "\"",
    "<",
    ">",
    "<!--",
    "-->",
    "<div>",
    "|",
    "\n|---|---|\n",
    "\n---\n",
    "\\",
    "&amp;",
    "日",
    "\u{301}",
    "\x1b",
    "\r",
];

proptest! {
    #![proptest_config(crate::base::seeded::cases(2000))]

    #[test]
    fn every_word_is_shown_and_nothing_overflows(parts in vec(prop::option::weighted(0.65, select(SYNTAX)), 0..40), columns in 20..100_usize) {
        let word = |number: usize| format!("w{number}x");
        let text: String = parts.iter().enumerate().map(|(number, part)| part.map_or_else(|| word(number), str::to_owned)).collect();
        crate::internal::exercise_markdown(text.as_bytes(), columns);
        let shown = shown(&text, 2000);
        for (number, _) in parts.iter().enumerate().filter(|(_, part)| part.is_none()) {
            prop_assert!(shown.contains(&word(number)), "{} of {:?} in {:?}", word(number), text, shown);
        }
    }
}

#[test]
fn only_what_has_not_changed_is_ever_shortened() {
    let (same, new) = ("same ".repeat(60), "new words ".repeat(30));
    let old = format!("{same}before\n");
    let rows = |new: String| {
        diff::hunks(&old, &new)
            .into_iter()
            .flatten()
            .map(|change| change.row.text().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(
        rows(format!("{same}after\n"))
            .iter()
            .all(|row| row.contains("[…]") && row.len() < 140)
    );
    assert_eq!(rows(format!("{old}{new}\n"))[1], new);
}
