//! Nothing is invented: an entry's words stand at the lines that it cites.

use proptest::prelude::*;

use crate::support::{project, seeded};

/// Blocks of a note. Each `@` becomes a word that the note holds only once.
const BLOCKS: &[&str] = &[
    "# Decisions\n",
    "## Known Issues\n",
    "Open Questions\n---\n",
    "##Architecture\n",
    "**Prompts**\n",
    "### Update - 2026-06-15\n",
    "\n",
    "- Use @ for the @ store.\n",
    "* The @ pump stalls\n  when @ is cold.\n",
    "1) Keep @ in @.\n\t- because @ is slow\n",
    "• Should @ replace @?\n",
    "- [x] The @ clock drifts by @.\n",
    "- ~~Poll @ every hour~~ since @ went.\n",
    "- Cache @ %% a\nb %% for @ hours.\n",
    "%%\n- Hide this one.\n%%\n",
    "<!-- a\n\nb -->\n",
    "\nDecision: we will ship @\nbefore @.\n\n",
    "\n> [!bug] The @ map flickers\n> It does so on @.\n\n",
    "\n| Decision | Why |\n|---|---|\n| Use @ here | @ is cheap |\n| Drop @ there | @ is slow |\n\n",
    "\n### ADR-7: Store @ in files\n\nStatus: accepted\n\nWe will keep @ for @.\n\n",
    "\n```\n@ -> @\n```\n\n",
];
const OPENINGS: &[&str] = &["", "\u{feff}", "---\ntags: [a]\n---\n", "\n\n"];

fn is_unique(word: &&str) -> bool {
    word.strip_prefix("zq").is_some_and(|number| number.parse::<u32>().is_ok())
}

fn unique_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(is_unique)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_entrys_words_stand_at_the_lines_it_cites(
        opening in prop::sample::select(OPENINGS),
        blocks in prop::collection::vec(prop::sample::select(BLOCKS), 0..14),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
    ) {
        let draft = format!("{opening}{}\n\nBug: the @ gauge sticks at @.", blocks.concat());
        let numbered = draft.split_inclusive('@').zip(0..);
        let text: String = numbered.map(|(part, n)| part.replace('@', &format!("zq{n}"))).collect();
        let project = project(&[("Log.md", &text.replace('\n', line_end))]);
        let lines: Vec<_> = text.lines().collect();
        prop_assert!(project.entries().iter().any(|it| unique_words(it.text()).count() > 0), "{text}");
        for entry in project.entries() {
            let cited = lines[entry.line() - 1..entry.end_line()].join("\n");
            for word in unique_words(entry.text()) {
                prop_assert!(unique_words(&cited).any(|it| it == word), "{entry:?} in\n{text}");
            }
        }
    }
}
