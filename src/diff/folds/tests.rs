use super::{Compared, Fold, Folds};
use crate::{
    base::seeded,
    diff::{Difference, Fate, Kind},
};
use proptest::prelude::*;

/// A file's path and its two versions.
type File<'a> = (&'a str, &'a str, &'a str);

/// Returns each changed line with its sign and its fold.
fn folded(files: &[File]) -> Vec<(String, Option<Fold>)> {
    let differences: Vec<_> = files
        .iter()
        .map(|(_, old, new)| Difference::new(old, new, Kind::Code))
        .collect();
    let compared: Vec<_> = files
        .iter()
        .zip(&differences)
        .map(|((path, old, new), difference)| Compared::new(path, old, new, difference))
        .collect();
    let mut lines = Vec::new();
    for (file, folds) in compared.iter().zip(Folds::find(&compared)) {
        for (at, change) in file.difference.changes.iter().enumerate() {
            let text = change.text(&file.old.lines, &file.new.lines);
            match change.fate {
                Fate::Removed => lines.push((format!("-{text}"), folds.at(at))),
                Fate::Added => lines.push((format!("+{text}"), folds.at(at))),
                Fate::Kept => {}
            }
        }
    }
    lines
}

fn to_read(files: &[File]) -> Vec<String> {
    let unfolded = folded(files).into_iter().filter(|(_, fold)| fold.is_none());
    unfolded.map(|(line, _)| line).collect()
}

#[test]
fn blanks_line_breaks_and_a_trailing_comma_are_layout() {
    for file in [
        ("a.rs", "f(a, b);\n", "f(\n    a,\n    b,\n);\n"),
        ("a.rs", "f('a', x)?.g();\n", "f('a', x)?\n    .g();\n"),
        ("a.rs", "let t = (a, b);\n", "let t = (\n a,\n b,\n);\n"),
        ("a.rs", "g!(r#\"a \" b\"#);\n", "g!(\n r#\"a \" b\"#\n);\n"),
        ("a.ts", "f({ a: /x y/ });\n", "f({\n  a: /x y/,\n});\n"),
        ("a.js", "a.b(`${c}`).d()\n", "a\n  .b(`${c}`)\n  .d()\n"),
        ("a.go", "f(a, b)\n", "f(\n\ta,\n\tb,\n)\n"),
        ("a.c", "if (a) { b(); }\n", "if (a)\n{\n  b();\n}\n"),
        ("a.json", "{\"a\": [1, 2]}\n", "{\n \"a\": [1,\n2]\n}\n"),
    ] {
        assert_eq!(to_read(&[file]), [""; 0], "{file:?}");
    }
}

#[test]
fn blanks_and_commas_that_carry_meaning_are_not_layout() {
    for file in [
        ("a.rs", "f(\"a b\");\n", "f(\"a  b\");\n"),
        ("a.rs", "f(\"\na b\n\");\n", "f(\"\n a b\n\");\n"),
        ("a.rs", "r#\"\"\n a\n\"#\n", "r#\"\"\na\n\"#\n"),
        (
            "a.rs",
            "f('\"', \" a\", '\"');\n",
            "f('\"', \"a\", '\"');\n",
        ),
        ("a.rs", "m!(a, b);\n", "m!(a, b,);\n"),
        ("a.rs", "let t = (a);\n", "let t = (a,);\n"),
        ("a.rs", "return (a);\n", "return (\na,\n);\n"),
        ("a.rs", "if !(a) {}\n", "if !(a,) {}\n"),
        ("a.rs", "type T = (M<A, B>);\n", "type T = (M<A, B>,);\n"),
        ("a.rs", "// why\ncheck();\n", "// why check();\n"),
        ("a.rs", "/* /* */\na b\n*/\n", "/* /* */\na  b\n*/\n"),
        ("a.rs", "a & &b\n", "a &&b\n"),
        ("a.rs", "let mut a;\n", "let muta;\n"),
        ("a.rs", "f(a, b);\n", "f(a,\u{a0}b);\n"),
        ("a.js", "return a\n", "return\na\n"),
        ("a.js", "return .5\n", "return\n.5\n"),
        ("a.js", "a ++\nb\n", "a\n++ b\n"),
        ("a.js", "x = [a,]\n", "x = [a,,]\n"),
        ("a.js", "x = /a b/\n", "x = /a  b/\n"),
        ("a.js", "if (a) /a b/.f()\n", "if (a) /a  b/.f()\n"),
        ("a.js", "`${`\na b`}`\n", "`${`\na  b`}`\n"),
        ("a.js", "x = <p>a b</p>\n", "x = <p>a\n\nb </p>\n"),
        ("a.c", "#define F(x) y\n", "#define F (x) y\n"),
        ("a.c", "#define A\nb();\n", "#define A b();\n"),
        ("a.go", "f()\n(a)\n", "f() (a)\n"),
        ("a.json", "[1]\n", "[\n1,\n]\n"),
        ("a.py", "if a:\n  b()\nc()\n", "if a:\n  b()\n  c()\n"),
        ("a.yaml", "a:\n  b: 1\n", "a:\nb: 1\n"),
        ("Makefile", "a:\n\tb\n", "a:\n    b\n"),
    ] {
        let lines = folded(&[file]);
        assert!(!lines.is_empty());
        assert!(lines.iter().all(|(_, fold)| fold.is_none()), "{file:?}");
    }
}

const BLOCK: &str = "fn total(items: &[Item]) -> u64 {\n    let mut sum = START;\n    \
    for item in items {\n        sum += item.price * item.count;\n    }\n    round(sum)\n}\n";

#[test]
fn a_moved_block_shows_only_its_edits() {
    let moved = |to: &str| to_read(&[("a.rs", BLOCK, ""), ("b.rs", "", to)]);
    assert_eq!(moved(BLOCK), [""; 0]);
    assert_eq!(moved(&BLOCK.replace("\n ", "\n     ")), [""; 0]);
    assert_eq!(
        moved(&BLOCK.replace("START", "0")),
        ["-    let mut sum = START;", "+    let mut sum = 0;"]
    );
    assert_eq!(
        moved(&BLOCK.replace("    round(sum)\n", "")),
        ["-    round(sum)", "-}", "+}"]
    );
}

#[test]
fn a_copy_a_comment_and_another_language_or_indentation_are_no_move() {
    let twice = BLOCK.repeat(2);
    assert_eq!(
        to_read(&[("a.rs", BLOCK, ""), ("b.rs", "", &twice)]).len(),
        7
    );
    let (comment, indented) = (format!("/*\n{BLOCK}*/\n"), BLOCK.replace("\n ", "\n   "));
    for files in [
        [("a.rs", &*comment, ""), ("b.rs", "", BLOCK)],
        [("a.md", BLOCK, ""), ("b.rs", "", BLOCK)],
        [("a.py", BLOCK, ""), ("b.py", "", &indented)],
    ] {
        assert!(folded(&files).iter().all(|(_, fold)| fold.is_none()));
    }
}

#[test]
fn statements_in_another_order_are_to_be_read() {
    let checks =
        "    require_login(user);\n    require_role(user);\n    require_second_factor(user);\n";
    let work = "    one();\n    two();\n    three();\n    delete_everything();\n";
    let (old, new) = (
        format!("fn f() {{\n{checks}{work}}}\n"),
        format!("fn f() {{\n{work}{checks}}}\n"),
    );
    assert_eq!(to_read(&[("a.rs", &old, &new)]).len(), 6);
}

/// Writes the tokens of some statements, with a gap of these choices behind each.
fn written(statements: &[Vec<String>], gaps: &[u8]) -> String {
    let mut gaps = gaps.iter().cycle();
    let mut text = String::new();
    for statement in statements {
        for token in statement {
            text += token;
            text += match gaps.next() {
                Some(0) if matches!(&**token, "(" | ",") => "\n    ",
                Some(1) => "  ",
                _ => " ",
            };
        }
        text += "\n";
    }
    text
}

fn statement(number: usize) -> Vec<String> {
    let words = format!("compute_{number} ( first_{number} , \"text_{number}\" , {number}000 ) ;");
    words.split(' ').map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(seeded::cases(600))]

    /// Statements are laid out anew, or moved within a file and to another, and one token is changed.
    #[test]
    fn one_changed_token_is_never_folded(
        ending in prop::sample::select(vec!["rs", "ts", "go", "c", "java", "py"]),
        gaps in prop::collection::vec(0..5_u8, 1..30),
        other_gaps in prop::option::of(prop::collection::vec(0..5_u8, 1..30)),
        (turn, split) in (0..20_usize, 0..=20_usize),
        (changed, token, edit) in (0..20_usize, 0..4_usize, 0..3_usize),
    ) {
        let old: Vec<_> = (0..20).map(statement).collect();
        let mut new = old.clone();
        let before = old[changed][2 * token].clone();
        let after = match edit {
            0 => before.replacen(['_', '0'], "_ ", 1),
            1 => before.replacen(['_', '0'], "_9", 1),
            _ => "other".to_owned(),
        };
        new[changed][2 * token].clone_from(&after);
        new.rotate_left(turn);
        let new_gaps = other_gaps.as_ref().unwrap_or(&gaps);
        let (one, two) = (format!("a.{ending}"), format!("b.{ending}"));
        let lines = to_read(&[
            (&one, &written(&old, &gaps), &written(&new[..split], new_gaps)),
            (&two, "", &written(&new[split..], new_gaps)),
        ]);
        for (sign, token) in [('-', before), ('+', after)] {
            let shows = |line: &String| line.starts_with(sign) && line.contains(&token);
            prop_assert!(lines.iter().any(shows), "{sign}{token} in {lines:#?}");
        }
    }

    #[test]
    fn any_text_is_read_without_a_panic(
        ending in prop::sample::select(vec!["rs", "ts", "go", "c", "java", "json"]),
        text in "[ar0é \n\"'`\\\\/*#${}(),.<\\[\\]]{0,24}",
    ) {
        let lines = folded(&[(&format!("a.{ending}"), &text, &text.replace(' ', "\n"))]);
        prop_assert!(lines.is_empty() || text.contains(' '));
    }
}
