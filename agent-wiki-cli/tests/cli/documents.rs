//! Documents under `raw/`, through the binary and its PDF reader.

use pdf_extract::{
    Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream, dictionary,
};

use crate::support::{PROJECT, Sandbox, WIKI};

/// A document whose pages have these content streams, which may use the font `/F`.
fn document(contents: &[&str]) -> Document {
    let mut pdf = Document::with_version("1.4");
    let parent = pdf.new_object_id();
    let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica"};
    let mut page =
        |content: &&str| {
            let content = pdf.add_object(Stream::new(dictionary! {}, content.as_bytes().to_vec()));
            Object::from(pdf.add_object(
                dictionary! {"Type" => "Page", "Parent" => parent, "Contents" => content},
            ))
        };
    let pages = dictionary! {
        "Type" => "Pages",
        "Kids" => contents.iter().map(&mut page).collect::<Vec<_>>(),
        "Count" => contents.len() as i64,
        "MediaBox" => [0, 0, 600, 800].map(Object::from).to_vec(),
        "Resources" => dictionary! {"Font" => dictionary! {"F" => font}},
    };
    pdf.objects.insert(parent, pages.into());
    let root = pdf.add_object(dictionary! {"Type" => "Catalog", "Pages" => parent});
    pdf.trailer.set("Root", root);
    pdf.trailer.set("ID", vec![Object::string_literal("id"); 2]);
    pdf
}

fn saved(mut pdf: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

fn showing(text: &str) -> String {
    format!("BT /F 12 Tf 50 700 Td ({text}) Tj ET")
}

fn encrypted(text: &str, user_password: &str) -> Vec<u8> {
    let mut pdf = document(&[&showing(text)]);
    let version = EncryptionVersion::V2 {
        document: &pdf,
        owner_password: "owner",
        user_password,
        key_length: 128,
        permissions: Permissions::all(),
    };
    pdf.encrypt(&EncryptionState::try_from(version).unwrap()).unwrap();
    saved(pdf)
}

#[test]
fn every_format_gets_a_summary_and_is_found_at_its_line_or_page() {
    let sandbox = Sandbox::with_project();
    sandbox.note("raw/a.txt", "Notes from the quay.\n\nThe anchor drags in mud.\n");
    sandbox.note(
        "raw/b.html",
        "<title>Lights</title>\n<script>\n</script>\n<p>The beacon flashes twice.</p>\n",
    );
    sandbox.note("raw/c.csv", "name,depth\nDover,6\n\nCalais,7\n");
    sandbox.note("raw/d.json", "{\n  \"boats\": [\n    {\"kind\": \"dinghy\"}\n  ]\n}\n");
    sandbox.note(
        "raw/e.pdf",
        saved(document(&[&showing("Tides rise."), "", &showing("The estuary silts up.")])),
    );
    sandbox.note("raw/f.pdf", encrypted("The ferry leaves at noon.", ""));
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    let summaries = sandbox.files(&format!("{WIKI}/SOURCE_SUMMARIES"));

    for (word, path, line) in [
        ("anchor", "raw/a.txt", 3),
        ("beacon", "raw/b.html", 4),
        ("Calais", "raw/c.csv", 4),
        ("dinghy", "raw/d.json", 3),
        ("estuary", "raw/e.pdf", 7),
        ("ferry", "raw/f.pdf", 3),
    ] {
        let found =
            &sandbox.run_on_project(&["search", word, "--json"]).exits(0).json()["results"][0];
        assert_eq!(found["path"], path);
        assert!(
            (found["line"].as_u64()..=found["end_line"].as_u64()).contains(&Some(line)),
            "{found}"
        );
        assert!(
            summaries.iter().any(|(name, page)| name != "index.md" && page.contains(path)),
            "{path}"
        );
    }
    assert!(
        sandbox.run_on_project(&["search", "estuary"]).stdout.to_lowercase().contains("page 3")
    );
}

#[test]
fn a_bad_document_is_skipped_with_its_reason_and_costs_nothing_else() {
    let sandbox = Sandbox::with_project();
    let sound = saved(document(&[&showing("Tides rise."), "BT /Absent 12 Tf (x) Tj ET"]));
    sandbox.note("raw/cut.pdf", &sound[..sound.len() / 2]);
    sandbox.note("raw/cut.json", "{\"a\": [");
    sandbox.note("raw/locked.pdf", encrypted("Tides rise.", "secret"));
    sandbox.note("raw/partly.pdf", &sound);
    sandbox.note("raw/scan.pdf", saved(document(&["0 0 600 800 re f"])));
    let huge = std::fs::File::create(sandbox.path(&format!("{PROJECT}/raw/huge.pdf"))).unwrap();
    huge.set_len(65 << 20).unwrap();

    let report = sandbox.run_on_project(&["compile", "--yes", "--json"]).exits(0).json();
    let skipped = report["skipped"].as_array().unwrap();
    for (path, reason) in [
        ("raw/cut.json", "not valid JSON"),
        ("raw/cut.pdf", "damaged"),
        ("raw/huge.pdf", "64 MiB"),
        ("raw/locked.pdf", "password"),
        ("raw/scan.pdf", "scan"),
    ] {
        let skip = skipped.iter().find(|skip| skip["path"] == path).unwrap();
        assert!(skip["reason"].as_str().unwrap().contains(reason), "{skip}");
    }
    assert_eq!(report["notes"], 3);
    assert!(report["warnings"].to_string().contains("1 of 2 pages could not be read: 2"));
}

#[test]
fn a_document_never_enters_an_index_and_context_does_not_read_it() {
    let sandbox = Sandbox::with_project();
    sandbox.note(
        "raw/vendor.html",
        "<h1>Decisions</h1>\n<ul>\n<li>We will use Oracle for zeppelins.</ul>",
    );
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    assert!(!sandbox.read(&format!("{WIKI}/DECISIONS_INDEX.md")).contains("Oracle"));
    assert!(sandbox.run_on_project(&["search", "zeppelins"]).stdout.contains("Oracle"));
    assert!(
        !sandbox
            .run_on_project(&["context", "--for", "zeppelins"])
            .exits(0)
            .stdout
            .contains("Oracle")
    );
}
