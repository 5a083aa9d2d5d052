use super::*;
use crate::{
    base::text::{Hue, Tone, harmless},
    diff::{Difference, Fate, Kind},
};
use proptest::{collection::vec, prelude::*, sample::select};

/// Lays out `text`. `columns` are those beside the gutter.
fn layout(text: &str, columns: usize) -> Layout {
    Layout::rendered("a.md", text, Room::wrapping(columns + 5))
}

fn shown(text: &str, columns: usize) -> String {
    let layout = layout(text, columns);
    let rows: Vec<&str> = layout
        .lines
        .iter()
        .map(|line| line.row.text().trim_end())
        .collect();
    rows.join("\n")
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
fn marks_that_are_no_structure_stay() {
    for line in [
        "a 2*3*4 grid, lib/*.a and tmp/*.log, app/__main__.py, **/build/** and 2**8 or 3**4",
        r"D:\data\.git and ^\w+\.\d$ and \*stars\*",
        "~old~ ~~older~~ _this_ *that* &lt; &#42; rows[0](x) ![alt](a.png) [a][b] <https://a.example>",
    ] {
        assert_eq!(shown(line, 100), line);
    }
    assert_eq!(
        shown("**Bold words**, `code` and [a link](b.md)", 100),
        "Bold words, code and a link (b.md)"
    );
    assert_eq!(
        shown("- [x] done\n- [ ] open", 40),
        "• [x] done\n• [ ] open"
    );
}

#[test]
fn a_rule_after_line_one_opens_no_front_matter() {
    let layout = layout("Intro\n\n---\n## Next\nkey: value\n\n---\n", 40);
    assert_eq!(layout.outline[0].title, "Next");
    assert!(layout.code.is_empty());
}

#[test]
fn tables_keep_code_whole_break_lines_and_align() {
    assert_eq!(
        shown(
            "| a | n |\n|---|--:|\n| `x | y` | 5 |\n| p<br>q | 100 |\n",
            40
        ),
        "a     │   n\n──────┼────\nx | y │   5\n──────┼────\np     │ 100\nq     │"
    );
}

#[test]
fn wrapped_code_carries_a_mark_and_loses_no_blank() {
    assert_eq!(
        shown("```\nrun # not this: rm -r /tmp/ x\n```", 18),
        "│ run # not this:\n│ ↪ rm -r /tmp/ x"
    );
}

#[test]
fn an_alert_has_its_tone() {
    let layout = layout("> [!CAUTION]\n> Hot.\n\n> Calm.", 40);
    let tone = |at: usize| layout.lines[at].row.at_column(0).unwrap().1.tone;
    assert_eq!(layout.lines[0].row.text(), "▎ [!CAUTION]");
    assert_eq!([tone(1), tone(3)], [Tone::Bad, Tone::Muted]);
}

#[test]
fn rows_know_their_source_lines() {
    let layout = layout("# Title\n\n- one\n- two\n\n## Part\n", 40);
    let numbers: Vec<_> = layout.lines.iter().map(|line| line.spot()?.new).collect();
    assert_eq!(numbers, [Some(1), None, Some(3), Some(4), None, Some(6)]);
    assert_eq!(layout.section(3).unwrap().title, "Title");
    assert_eq!(layout.excerpt(1..=4).unwrap().address(), "a.md:3-4");
}

#[test]
fn a_search_sees_through_wrapping_and_hidden_marks() {
    let text = "> The Quick\n> **brown** fox in `__init__`\n";
    let found = |query| {
        search::matches(text, query)
            .into_iter()
            .map(|range| &text[range])
            .collect::<Vec<_>>()
    };
    assert_eq!(found("quick brown FOX"), ["Quick\n> **brown** fox"]);
    assert_eq!(found("**brown"), ["**brown"]);
    assert_eq!(found("__init__"), ["__init__"]);
    assert!(found(" ").is_empty());
}

#[test]
fn code_is_coloured_by_its_fence_or_its_file_name() {
    for language in ["rust", "src/main.rs"] {
        let lines = vec![(10, "let a = 1; // b".to_owned())];
        let colours = colours::Snippet {
            language: language.to_owned(),
            lines,
        }
        .colours();
        assert_eq!(
            colours[..2],
            [(10..13, Hue::Keyword), (18..19, Hue::Constant)]
        );
        assert_eq!(colours.last().unwrap().1, Hue::Comment);
    }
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
    "_",
    "~",
    "<br>",
    "===",
    "[!NOTE]",
    "[x] ",
    "  ",
    "+",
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

/// What block structure, code spans, links and bold words can consist of.
const STRUCTURE: &str = "#=-+*>|:`~[] \t\n";

proptest! {
    #![proptest_config(crate::base::seeded::cases(4000))]

    #[test]
    fn every_character_outside_the_structure_is_shown_in_order(parts in vec(prop::option::weighted(0.65, select(SYNTAX)), 0..40), columns in 20..100_usize) {
        let word = |number: usize| format!("w{number}x");
        let text: String = parts.iter().enumerate().map(|(number, part)| part.map_or_else(|| word(number), str::to_owned)).collect();
        crate::internal::exercise_markdown(text.as_bytes(), columns);
        // A table's cells are in order only while none of them has a second line.
        let text = text.replace("<br>", "");
        let shown = shown(&text, if text.contains('|') { 2000 } else { columns });
        let shown = shown.replace(|character| STRUCTURE.contains(character) || "│▎↪•".contains(character), "");
        let mut rest = shown.as_str();
        for line in text.lines().filter(|line| !line.trim_matches(|character| character == '_' || STRUCTURE.contains(character) || character == '1' || character == '.').is_empty()) {
            for character in harmless(line).chars().filter(|character| !STRUCTURE.contains(*character)) {
                let found = rest.split_once(character);
                prop_assert!(found.is_some(), "{:?} of {:?} in {:?}", character, text, shown);
                rest = found.unwrap().1;
            }
        }
    }

    /// Here there is no structure, so the test above cannot excuse a star.
    #[test]
    fn a_line_of_marks_is_shown_as_written(parts in vec(select(&["*", "**/", "/**", "_", "__", "~", "~~", "\\", "&amp;", "#", "-", "+", "=", ":", "|", ">", "a", "4", "/", " b "][..]), 0..24)) {
        let line = format!("x{}x", parts.concat());
        prop_assume!(!line.contains(" **"));
        prop_assert_eq!(shown(&line, 200).replace('\n', " ").replace(' ', ""), line.replace(' ', ""));
    }
}

/// Each changed line with its sign, and its marked words in brackets.
fn changes(old: &str, new: &str, kind: Kind) -> Vec<String> {
    let (old_lines, new_lines): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let mut lines = Vec::new();
    for change in Difference::new(old, new, kind).changes {
        let mut text = change.text(&old_lines, &new_lines).to_owned();
        for mark in change.marks.iter().rev() {
            text.insert(mark.end, ']');
            text.insert(mark.start, '[');
        }
        match change.fate {
            Fate::Removed => lines.push(format!("-{text}")),
            Fate::Added => lines.push(format!("+{text}")),
            Fate::Kept => {}
        }
    }
    lines
}

#[test]
fn prose_is_compared_by_word_and_rewrapping_is_no_change() {
    let (old, new) = (
        "> keep files\n> for 30 days\n",
        "> keep\n> files for\n> 30 days\n",
    );
    assert!(changes(old, new, Kind::Prose).is_empty());
    assert_eq!(changes(old, new, Kind::Code).len(), 5);
    assert_eq!(
        changes(old, "> keep files for\n> 90 days\n", Kind::Prose),
        [
            "-> keep files",
            "-> for [30] days",
            "+> keep files for",
            "+> [90] days"
        ]
    );
    assert_eq!(
        changes("保存は30日です", "保存は90日です", Kind::Prose),
        ["-保存は[30]日です", "+保存は[90]日です"]
    );
}

#[test]
fn a_break_that_changes_the_meaning_is_a_change() {
    for (old, new) in [
        ("```\na # b c\n```", "```\na # b\nc\n```"),
        ("- a - b", "- a\n- b"),
        ("- a\n- b", "- a\n  - b"),
    ] {
        assert!(!changes(old, new, Kind::Prose).is_empty(), "{new}");
    }
}

#[test]
fn only_what_has_not_changed_is_ever_shortened() {
    let (same, added) = ("same ".repeat(60), "new words ".repeat(30));
    let rows = |new: String| {
        let old = format!("# Part\n{same}before\n");
        let difference = Difference::new(&old, &new, Kind::Prose);
        let mut layout = Layout::default();
        let file = ShownFile {
            path: "a.md".into(),
            old: old.into(),
            new: new.into(),
        };
        layout.add_difference(&file, &difference, (0, Room::wrapping(100)), |_| {
            Default::default()
        });
        assert_eq!(layout.outline[0].title, "Part");
        layout
            .lines
            .iter()
            .map(|line| line.row.text())
            .collect::<String>()
    };
    assert_eq!(
        rows(format!("# Part\n{same}after\n"))
            .matches("[…]")
            .count(),
        2
    );
    assert_eq!(
        rows(format!("# Part\n{same}before\n\n{added}\n"))
            .matches("words")
            .count(),
        30
    );
}
