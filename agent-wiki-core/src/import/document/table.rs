//! Reads CSV and its dialects: each row becomes an item that names its columns.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord};

use super::layout::{Layout, LineCounter, Style, label};

/// In order of preference. A comma comes last, since text and decimals hold it in any dialect.
const DELIMITERS: [u8; 4] = *b"\t;|,";

/// The rows from which the delimiter and the header are judged.
const SAMPLE_ROWS: usize = 50;

pub(super) fn lay_out(text: &str) -> Layout {
    let declared = declared_delimiter(text);
    let delimiter = declared.unwrap_or_else(|| likeliest_delimiter(text));
    let (width, _) = usual_width(text, delimiter);
    let mut lines = LineCounter::new(text);
    let mut layout = Layout::default();
    let mut header: Option<Vec<String>> = None;
    for (offset, row) in rows(text, delimiter).skip(usize::from(declared.is_some())) {
        let mut line = lines.line_at(offset);
        layout.start(if header.is_some() { Style::Item } else { Style::Paragraph });
        for (column, cell) in row.iter().enumerate() {
            if !is_blank(cell) {
                layout.end_field();
                let name = header.as_ref().and_then(|header| header.get(column));
                if let Some(name) = name.filter(|name| !name.is_empty()) {
                    layout.push(line, name);
                    layout.push(line, ": ");
                }
            }
            for part in cell.split_inclusive('\n') {
                layout.push(line, part);
                line += usize::from(part.ends_with('\n'));
            }
        }
        // Rows that fill few of the columns above the table are its title and remarks.
        let filled = row.iter().filter(|cell| !is_blank(cell)).count();
        if header.is_none() && filled * 2 > width {
            header = Some(if row.iter().any(is_figure) {
                Vec::new()
            } else {
                row.iter().map(label).collect()
            });
        }
    }
    layout
}

/// The rows that hold anything, each with the offset at which it starts.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter(|row| !row.iter().all(is_blank))
        .map(|row| {
            // The reader counts the empty lines before a row as part of it.
            let start = row.position().map_or(0, |position| position.byte() as usize);
            let rest = text.get(start..).unwrap_or_default().trim_start_matches(['\r', '\n']);
            (text.len() - rest.len(), row)
        })
}

/// Excel's first line, `sep=;`.
fn declared_delimiter(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] => Some(*delimiter),
        _ => None,
    }
}

/// The delimiter that splits the most rows into the same number of cells.
fn likeliest_delimiter(text: &str) -> u8 {
    let agreeing = |delimiter: &u8| match usual_width(text, *delimiter) {
        (0 | 1, _) => 0,
        (_, count) => count,
    };
    let best = DELIMITERS.into_iter().rev().max_by_key(agreeing);
    best.filter(|delimiter| agreeing(delimiter) > 0).unwrap_or(b',')
}

/// The commonest number of cells in a row, up to its last filled one, and how many rows have it.
fn usual_width(text: &str, delimiter: u8) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    let mut widest = 0;
    for (_, row) in rows(text, delimiter).take(SAMPLE_ROWS) {
        *counts.entry(row.len()).or_insert(0) += 1;
        widest = widest.max(row.len() - row.iter().rev().take_while(|cell| is_blank(cell)).count());
    }
    let (width, count) = counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or((0, 0));
    (width.min(widest), count)
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

/// Whether a cell is a number or a date, and so no column's name. A year can be one.
fn is_figure(cell: &str) -> bool {
    let cell = cell.trim();
    let is_year =
        cell.len() == 4 && cell.parse().is_ok_and(|year: u16| (1900..2200).contains(&year));
    !is_year
        && cell.bytes().any(|byte| byte.is_ascii_digit())
        && cell.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,:/% ".contains(&byte))
}
