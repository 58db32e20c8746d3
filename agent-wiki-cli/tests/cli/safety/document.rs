//! `SAFETY.md` names only tests and code that exist.

use std::fs;
use std::path::Path;

fn rust_code(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let code = paths.map(|path| match path.extension() {
        _ if path.is_dir() => rust_code(&path),
        Some(ending) if ending == "rs" => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    });
    code.collect()
}

/// The code spans of the list item that opens with `label`.
fn named_under<'a>(label: &str, section: &'a str) -> Vec<&'a str> {
    let item = section.split("\n- ").find_map(|item| item.strip_prefix(label)).unwrap_or_default();
    let item = item.split("\n\n").next().unwrap();
    item.split('`').skip(1).step_by(2).collect()
}

#[test]
fn each_rule_names_code_and_tests_that_exist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let code = ["agent-wiki-core", "agent-wiki-cli"].map(|it| rust_code(&root.join(it))).concat();
    let words: Vec<_> = code.split([' ', '\r', '\n', '(']).filter(|it| !it.is_empty()).collect();
    let document = fs::read_to_string(root.join("SAFETY.md")).unwrap().replace('\r', "");
    let rules = document.split("\n## ").find(|part| part.starts_with("The rules")).unwrap();
    let rules: Vec<_> = rules.split("\n### ").skip(1).collect();
    assert_eq!(rules.len(), 14);
    for rule in rules {
        let (places, tests) = (named_under("Enforced in", rule), named_under("Tests", rule));
        assert!(!places.is_empty() && !tests.is_empty(), "{rule}");
        for place in places {
            let (part, file) = place.split_once('/').unwrap();
            let folder = root.join(format!("agent-wiki-{part}"));
            assert!(
                folder.join("src").join(file).exists() || folder.join(file).exists(),
                "{place}"
            );
        }
        for test in tests {
            assert!(words.windows(3).any(|it| it == ["#[test]", "fn", test]), "no test {test}");
        }
    }
}
