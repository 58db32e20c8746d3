//! The benchmark's yardstick: the least that a notes compiler can do. On one thread it finds the
//! notes of a folder, and reads, hashes and parses each.

use pulldown_cmark::{Options, Parser};
use std::hint::black_box;
use std::path::Path;
use std::{env, fs, io};

fn visit(folder: &Path) -> io::Result<()> {
    let syntax = Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS | Options::ENABLE_STRIKETHROUGH;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name == "Agent Wiki" {
            continue;
        }
        if entry.file_type()?.is_dir() {
            visit(&entry.path())?;
        } else if name.ends_with(".md") {
            let bytes = fs::read(entry.path())?;
            let text = String::from_utf8_lossy(&bytes);
            black_box(blake3::hash(&bytes));
            black_box(Parser::new_ext(&text, syntax).into_offset_iter().count());
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    visit(Path::new(&env::args_os().nth(1).unwrap_or_else(|| ".".into())))
}
