//! No stage cuts a text inside a character, wherever one of several bytes stands.

use crate::support::{project, seeded};
use agent_wiki_core::{ContextOptions, LintOptions};
use proptest::prelude::*;

const WIDE: &[&str] = &["›", "→ ", "é", "İ", "潮", "。", "：", "🙂", "…", "—", "（", "№ "];
const LINES: &[&str] = &[
    "# Decisions",
    "## 2.1 Known issues (2026-06-15)",
    "- **Tide tables**: cached for six hours, because calls cost. See:",
    "  - ~~Files~~ → SQLite in `src/db.rs`, as [[Plan#Store]] says",
    "1. **Gauge** - it drifts in frost. Fix: heat it #bug",
    "- [x] Q: who pays? A: the marina",
    "**Status:** Superseded by ADR 7",
    "- **Кэш приливов**: 每六小时更新一次。",
    "| Symptom | Fix |\n|---|---|\n| It hangs | Restart it |",
    "> [!bug] Never push on Friday",
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_view_takes_wide_characters_between_any_words(
        lines in prop::collection::vec(prop::sample::select(LINES), 1..12),
        signs in prop::collection::vec(prop::option::weighted(0.4, prop::sample::select(WIDE)), 200),
    ) {
        let plain = format!("# Decisions\n- Keep the buoys.\n\n{}\n", lines.join("\n\n"));
        let (start, rest) = plain.split_at(plain.find("\n\n").unwrap());
        let words = rest.split_inclusive(' ').zip(signs.iter().cycle());
        let rest: String = words.flat_map(|(word, sign)| [word, sign.unwrap_or("")]).collect();
        let project = project(&[("README.md", &format!("{start}{rest}"))]);

        prop_assert!(project.context(&ContextOptions::new()).text.contains("Keep the buoys"));
        prop_assert!(project.pages().iter().any(|it| it.text.contains("Keep the buoys")));
        prop_assert!(project.context(&ContextOptions::new().task("buoys")).text.contains("buoys"));
        let _ = project.lint(&LintOptions::new());
    }
}
