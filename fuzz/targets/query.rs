//! What an agent types: a query, a task, and the path and heading of a note.
#![no_main]

use std::sync::LazyLock;

use agent_wiki_core::{Config, ContextOptions, Filter, Note, Project, ReadOptions};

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
    let found = PROJECT.search(query, &Filter::new(), 3);
    assert!(found.results.len() <= 3);
    for result in &found.results {
        assert!(result.score.is_finite() && !result.text.contains("xylophone"));
        assert!(result.matches.iter().all(|range| result.text.get(range.clone()).is_some()));
    }
    found.to_text();

    let options = ContextOptions::new().budget(200);
    for options in [options.clone().task(query), options.recall([query])] {
        assert!(PROJECT.context(&options).text.len() <= 800);
    }
    if let Ok(filter) = Filter::new().tag(query).path(query) {
        assert!(PROJECT.list(&filter).len() <= PROJECT.entries().len());
    }
    for (path, heading) in [(query, ""), ("Notes.md", query)] {
        let text = PROJECT.read_note(path, &ReadOptions::new().heading(heading));
        assert!(!text.unwrap_or_default().contains("xylophone"));
    }
});
