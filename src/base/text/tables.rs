//! Reads Markdown's tables line by line, as agents write them. Tables in code blocks are left out.

pub struct Table<'a> {
    /// The columns' titles in lower case, with `_` for a blank and without emphasis.
    titles: Vec<String>,
    pub rows: Vec<TableRow<'a>>,
}

pub struct TableRow<'a> {
    /// The row's line in the text, counted from 1.
    pub line: usize,
    cells: Vec<&'a str>,
}

impl Table<'_> {
    /// Returns the position of the last column whose title is wanted.
    pub fn last_column(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.titles.iter().rposition(|title| is_wanted(title))
    }

    /// Returns the position of the first of these columns that the table has.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        titles
            .iter()
            .find_map(|title| self.titles.iter().position(|own| own == title))
    }
}

impl<'a> TableRow<'a> {
    /// Returns a cell, which is empty if the row is too short for it.
    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }
}

pub fn tables(text: &str) -> Vec<Table<'_>> {
    let mut tables: Vec<Table> = Vec::new();
    let mut is_in_table = false;
    for (number, line) in prose_lines(text) {
        if !line.starts_with('|') {
            is_in_table = false;
            continue;
        }
        let cells = cells(line);
        match tables.last_mut().filter(|_| is_in_table) {
            Some(_) if line.chars().all(|c| "|-: ".contains(c)) => {}
            Some(table) => table.rows.push(TableRow {
                line: number,
                cells,
            }),
            None => {
                let titles = cells
                    .iter()
                    .map(|it| bare(it).replace([' ', '-'], "_"))
                    .collect();
                tables.push(Table {
                    titles,
                    rows: Vec::new(),
                });
            }
        }
        is_in_table = true;
    }
    tables
}

/// Lists the trimmed lines outside code blocks, each with its number.
pub fn prose_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut fence = None;
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(move |(_, line)| {
            let mark = line
                .get(..3)
                .filter(|start| matches!(*start, "```" | "~~~"));
            let is_prose = fence.is_none() && mark.is_none();
            fence = if fence == mark { None } else { fence.or(mark) };
            is_prose
        })
}

/// Returns a cell or a title in lower case, without emphasis.
pub fn bare(cell: &str) -> String {
    cell.trim_matches(['*', '_', '`', ' ']).to_lowercase()
}

/// Splits a row at the bars that are neither escaped nor in code.
fn cells(row: &str) -> Vec<&str> {
    let has_code = row.matches('`').count().is_multiple_of(2);
    let (mut cells, mut start, mut is_in_code) = (Vec::new(), 1, false);
    for (at, mark) in row.match_indices(['|', '`']).skip(1) {
        if mark == "`" {
            is_in_code = has_code && !is_in_code;
        } else if !is_in_code && !row[..at].ends_with('\\') {
            cells.push(row[start..at].trim());
            start = at + 1;
        }
    }
    if start < row.len() {
        cells.push(row[start..].trim());
    }
    cells
}
