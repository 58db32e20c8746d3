//! A build with `--no-default-features` names the feature that it lacks.

use crate::support::Sandbox;

#[test]
fn mcp_names_its_feature() {
    let run = Sandbox::with_project().run_on_project(&["mcp"]).exits(2);
    assert!(run.stderr.contains("without the `mcp` feature"), "{}", run.stderr);
}

#[test]
fn a_pdf_stops_a_writing_run_and_names_its_feature() {
    let sandbox = Sandbox::with_project();
    sandbox.note("raw/Manual.pdf", "%PDF-1.4");
    let run = sandbox.run_on_project(&["compile", "--yes"]).exits(3);
    assert!(run.stderr.contains("raw/Manual.pdf"), "{}", run.stderr);
    assert!(run.stderr.contains("without the `pdf` feature"), "{}", run.stderr);
}
