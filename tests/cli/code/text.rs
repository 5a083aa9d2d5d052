//! Text is compared as bytes, and what the eye would miss is written out.

use super::{console, prepared, printed, repository};
use crate::support::Output;

/// Prints the page for one file that changes from `old` to `new`.
fn page(old: impl AsRef<[u8]>, new: impl AsRef<[u8]>) -> Output {
    let project = prepared(|project| project.write("file", old));
    project.write("file", new);
    printed(&project)
}

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_changed_byte_that_is_not_utf8_is_shown_beside_another_edit() {
    page(b"rate = 1\nsign = \xA3\n", b"rate = 2\nsign = \xA5\n")
        .says("+ rate = 2")
        .says("- sign = \\xA3")
        .says("+ sign = \\xA5")
        .says("\\xNN is a byte that is not UTF-8.");
}

#[test]
fn a_byte_order_mark_a_tab_a_blank_and_one_line_end_are_visible() {
    page("a\nb\n", "\u{feff}a\nc\n")
        .says("+ <U+FEFF>a")
        .says("+ c");
    page("all:\n\tcc a.c\n", "all:\n    cc a.c\n")
        .says("- → cc a.c")
        .says("+ cc a.c");
    page("a b\nc\n", "a\u{a0}b\nc \n")
        .says("+ a<U+00A0>b")
        .says("+ c·");
    page("a\r\nb\r\nc\r\n", "a\r\nb\nc\r\n")
        .says("+1 -1")
        .says("- b␍");
}

#[test]
fn neither_utf16_nor_zero_bytes_nor_blank_lines_make_a_text_unreadable() {
    page(utf16("Get-Item\r\n"), utf16("Get-Item\r\nRemove-Item\r\n")).says("+ Remove-Item");
    let zeros = format!("// {}\nleak();\n", "\0".repeat(20));
    page("", zeros).says("+ // <U+0000×20>").says("+ leak();");
    let blank_lines = format!("{}leak();\n", "\n".repeat(60_000));
    let page = page("", blank_lines)
        .says("⋮ ×60000")
        .says("60001 + leak();");
    assert!(page.out.lines().count() < 20);
}

#[test]
fn a_note_stays_on_its_line_whatever_the_encoding() {
    let texts = [
        utf16("one\r\nprice\r\n"),
        b"\xEF\xBB\xBFone\r\nprice \xA3\n".to_vec(),
    ];
    for text in texts {
        let project = repository("QA");
        project.write("till", text);
        let console = console(&project);
        console
            .send("z")
            .sees("+ price")
            .send("/price\rcWhich?\x13")
            .sees("✎ Which?");
        console.send("2\r\x13").sees("QA sent back");
        let notes = project
            .gatecard(&["show", "--screen", "notes", "--json"])
            .json();
        assert_eq!(notes["notes"][0]["line"], 2);
        assert_eq!(notes["notes"][0]["passage"], "unchanged");
    }
}
