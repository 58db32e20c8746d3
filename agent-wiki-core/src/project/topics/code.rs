//! Tells the names of things in the code from the other words that notes put in backticks.

use crate::model::path;

const LONGEST: usize = 120;
const SOURCE_EXTENSIONS: &[&str] = &[
    "astro", "c", "cc", "clj", "cpp", "cs", "cshtml", "css", "cjs", "dart", "erl", "ex", "exs",
    "fs", "go", "h", "hpp", "hs", "java", "js", "jsx", "kt", "lua", "mjs", "ml", "php", "proto",
    "ps1", "py", "rb", "rs", "scala", "scss", "sh", "sql", "svelte", "swift", "tf", "ts", "tsx",
    "vue", "zig",
];
const DATA_EXTENSIONS: &[&str] = &[
    "cfg", "conf", "csv", "db", "env", "gradle", "html", "ini", "json", "jsonl", "lock", "log",
    "markdown", "md", "mdc", "plist", "toml", "txt", "xml", "yaml", "yml",
];
const MEDIA_EXTENSIONS: &[&str] = &[
    "avif", "base", "bmp", "canvas", "gif", "jpeg", "jpg", "mov", "mp3", "mp4", "ogg", "pdf",
    "png", "svg", "wav", "webm", "webp",
];
/// Names that mean something only with their folder.
const COMMON_STEMS: &[&str] = &[
    "__init__",
    "app",
    "config",
    "constants",
    "index",
    "layout",
    "lib",
    "main",
    "mod",
    "models",
    "package",
    "page",
    "route",
    "schema",
    "settings",
    "tsconfig",
    "types",
    "utils",
];

fn has_extension(name: &str, known: &[&str]) -> bool {
    path::extension(name).is_some_and(|it| known.iter().any(|one| one.eq_ignore_ascii_case(it)))
}

pub(crate) fn is_source_file(name: &str) -> bool {
    has_extension(name, SOURCE_EXTENSIONS)
}

/// Whether the name is that of a file other than a note.
pub(crate) fn is_attachment(name: &str) -> bool {
    !path::is_note_name(name)
        && [SOURCE_EXTENSIONS, DATA_EXTENSIONS, MEDIA_EXTENSIONS]
            .iter()
            .any(|known| has_extension(name, known))
}

/// The relative path that `code` is, without a leading `./` or a line or symbol after it.
pub(crate) fn file_path(code: &str) -> Option<&str> {
    let path = code.split([':', '#']).next()?.trim_start_matches("./");
    let is_plain = |c: char| c.is_alphanumeric() || "-_./".contains(c);
    let is_file = (is_source_file(path) || has_extension(path, DATA_EXTENSIONS))
        && path::file_name(path).starts_with(|c: char| c.is_alphanumeric() || c == '_');
    let is_relative = !path.starts_with('/') && !path.contains("..");
    (path.len() <= LONGEST && is_file && is_relative && path.chars().all(is_plain)).then_some(path)
}

/// The end of a path that tells its file from others: the name, with its folder if it is common.
pub(super) fn telling_end(file: &str) -> Option<&str> {
    let name = path::file_name(file);
    let stem = name.split('.').next().unwrap_or(name);
    if !COMMON_STEMS.iter().any(|common| common.eq_ignore_ascii_case(stem)) {
        return Some(name);
    }
    let folder = path::file_name(path::folder(file));
    (!folder.is_empty()).then(|| &file[file.len() - name.len() - folder.len() - 1..])
}

/// A source file without its extension, so that `tide_cache.rs` and `TideCache` are one subject.
pub(super) fn module(file: &str) -> &str {
    file.rsplit_once('.').filter(|_| is_source_file(file)).map_or(file, |(module, _)| module)
}

/// The identifier that `code` is, if no everyday word is spelled like it: `tide_cache`,
/// `TideCache` or `tides::fetch()`, but not `cache`.
pub(super) fn identifier(code: &str) -> Option<&str> {
    let name = match code.split_once('(') {
        Some((name, arguments)) if arguments.ends_with(')') => name,
        _ => code,
    };
    let bytes = name.as_bytes();
    let is_joint = |pair: &[u8]| {
        (pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
            || (pair[0].is_ascii_alphanumeric() && matches!(pair[1], b'_' | b':' | b'-'))
    };
    let is_identifier = (4..=LONGEST).contains(&name.len())
        && bytes[0].is_ascii_alphabetic()
        && bytes.last().is_some_and(u8::is_ascii_alphanumeric)
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_:.-".contains(byte))
        && bytes.windows(2).any(is_joint)
        && !is_attachment(name)
        && !path::is_note_name(name);
    is_identifier.then_some(name)
}
