//! What an agent types: a query, a task, and the path and heading of a note.
#![no_main]

use std::sync::LazyLock;

use agent_wiki_core::internal::{
    ContextRequest, ReadRequest, Reader, SearchRequest, context, read_note, search,
};
use agent_wiki_core::{Config, Note, Project};

const NOTE: &str = "# Decisions

## Café İstanbul, 2026-06-15

- Cache `tide_tables` in src/TideCache.rs for six hours, since v1.2.3 (DEC-0054).
- ~~潮汐表を毎日更新する。~~ 조수 표를 캐시한다.

# Bugs

- The Straße map flickers on zoom. 🙂 %% xylophone %%
";

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let note = Note::read("docs/Notes.md", NOTE.as_bytes()).unwrap();
    Project::new("Harbour", Config::default(), vec![note])
});

libfuzzer_sys::fuzz_target!(|query: &str| {
    let found = search(&PROJECT, &SearchRequest { query, kinds: &[], statuses: &[], limit: 3 });
    assert!(found.results.len() <= 3);
    for result in &found.results {
        assert!(result.score.is_finite() && !result.text.contains("xylophone"));
        assert!(result.matches.iter().all(|range| result.text.get(range.clone()).is_some()));
    }
    found.to_text();

    let request = ContextRequest {
        budget: Some(200),
        task: Some(query),
        folder: "notes",
        reader: Reader::Mcp,
        loaded: &[],
    };
    assert!(context(&PROJECT, &request).text.len() <= 800);
    for (path, heading) in [(query, None), ("Notes.md", Some(query))] {
        let text = read_note(&PROJECT, &ReadRequest { path, heading, ..Default::default() });
        assert!(!text.unwrap_or_default().contains("xylophone"));
    }
});
