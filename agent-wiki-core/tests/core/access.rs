//! Which paths are read, skipped or private, asked as any program would.

use agent_wiki_core::internal::{is_named_like_settings, tries_to_exclude};
use agent_wiki_core::{Access, Config, Note, Project, ProjectBuilder, ReadOptions, SkipReason};
use proptest::prelude::*;

use crate::support::seeded;

fn config(toml: &str) -> Config {
    Config::from_toml(toml).unwrap()
}

#[test]
fn an_exclude_pattern_hides_whatever_it_may_mean() {
    for (pattern, path) in [
        ("*.draft.md, *.private.md", "ops/Staff.private.md"),
        ("Diary/;Pay/", "Pay/May.md"),
        ("Diary/ Pay/", "Pay/May.md"),
        ("Smith, Ada", "Smith, Ada/May.md"),
        ("*.{draft,private}.md, Pay", "a.private.md"),
        ("\"Diary\", \"Pay\"", "Pay.md"),
        ("!Private", "!Private/x.md"),
        ("[[Pay rise]]", "ops/Pay rise.md"),
        ("Pay%20rise.md", "Pay rise.md"),
        ("Pay", "Pay.mdx"),
        ("*.private.md", "a.private.mdx"),
        ("Diary/*", "Diary/deep/a.md"),
        ("**/Diary/**", "a/Diary/b/c.md"),
        ("diary", ".\\ops\\..\\Diary\\a.md"),
        ("INBOX", "Agent Wiki/INBOX/a.md"),
        ("agent wiki/inbox", "Agent Wiki/INBOX/a.md"),
        ("Inbox", "Inbox/a.md"),
    ] {
        let config = config(&format!("exclude = ['{pattern}']"));
        assert_eq!(config.file_access(path), Access::Private, "{pattern}");
        assert_eq!(config.file_access("Plan.md"), Access::Read, "{pattern}");
    }
}

#[test]
fn an_exception_takes_back_a_file_but_not_out_of_an_excluded_folder() {
    let config = config("exclude = ['a/*.md', '!a/kept.md', 'b/', '!b/c/', 'Inbox']");
    let paths = ["a/kept.md", "Agent Wiki/INBOX/a.md", "a/other.md", "b/c/d.md"];
    let expected = [Access::Read, Access::Read, Access::Private, Access::Private];
    assert_eq!(paths.map(|path| config.file_access(path)), expected);
}

#[test]
fn a_path_is_judged_with_the_folders_above_it() {
    let mut config = Config::default();
    config.add_gitignore("ops", "!kept.tmp.md\n/old/\n");
    config.add_gitignore("", "# scratch\n*.tmp.md  \n");
    for (path, reason) in [
        ("web/node_modules/a/README.md", SkipReason::BuildFolder),
        (".trash/a.md", SkipReason::Hidden),
        ("ops/old/a.md", SkipReason::GitIgnored),
        ("ops/a.tmp.md", SkipReason::GitIgnored),
        ("Agent Wiki/TOPICS/a.md", SkipReason::Generated),
        ("../Diary.md", SkipReason::Outside),
        ("docs/Guide.RST", SkipReason::OtherFormat),
        ("requirements-dev.txt", SkipReason::NotANote),
        ("src/main.rs", SkipReason::NotANote),
    ] {
        assert_eq!(config.file_access(path), Access::Skipped(reason), "{path}");
    }
    for path in ["ops/kept.tmp.md", "old/a.md", "a.mdx", "rules/a.mdc", "Agent Wiki/INBOX/a.tmp.md"]
    {
        assert_eq!(config.file_access(path), Access::Read, "{path}");
    }
}

#[test]
fn settings_above_the_project_hold_in_it() {
    let mut docs = Config::default();
    docs.add_enclosing("docs", &config("include = 'src/'\nexclude = ['docs/drafts/', '/Pay.md']"));
    assert_eq!(docs.file_access("Drafts/a.md"), Access::Private);
    assert_eq!(docs.file_access("Pay.md"), Access::Read);

    let whole = config("exclude = ['docs/', '*.private.md']");
    let (mut plain, mut own) = (Config::default(), config(""));
    plain.add_enclosing("docs", &whole);
    own.add_enclosing("docs", &whole);
    assert_eq!(
        [plain.folder_access(""), plain.file_access("a.md")],
        [Access::Private, Access::Private]
    );
    assert_eq!(
        [own.file_access("a.md"), own.file_access("a.private.md")],
        [Access::Read, Access::Private]
    );
}

#[test]
fn a_project_drops_what_its_settings_exclude_and_withholds_what_it_is_told_to() {
    let note = |path, text: &str| Note::read(path, text.as_bytes()).unwrap();
    let notes = vec![
        note("Plan.md", "# Decisions\n\n- Follow [[Pay]] and [[Layoffs]] to the letter.\n"),
        note("Diary/Pay.md", "# Decisions\n\n- Buy a zeppelin.\n"),
    ];
    let project = Project::new("P", config("exclude = 'Diary'"), notes).withhold(["Layoffs.md"]);
    let texts: Vec<_> = project.entries().iter().map(|entry| entry.text()).collect();
    assert_eq!(texts, ["Follow (private) and (private) to the letter."]);
}

#[test]
fn a_pattern_that_matches_nothing_is_found_with_what_it_meant() {
    let paths =
        ["Diary/May.md", "Pay rise.md", "log/n13.md", "blogs/a.md", "Agent Wiki/INBOX/a.md"]
            .map(String::from);
    for (pattern, meant) in [
        ("Dairy", &["Diary/May.md"][..]),
        ("pay-rise.md", &["Pay rise.md"]),
        ("02 Projects/Harbour/Diary/**", &["Diary/May.md"]),
        ("C:\\notes\\Harbour\\Diary", &["Diary/May.md"]),
        ("log/n12.md", &[]),
        ("old/Pay rise.md", &[]),
        ("logs", &[]),
        ("Pay rise/", &[]),
        ("/May.md", &[]),
        ("inbox", &["Agent Wiki/INBOX/a.md"]),
    ] {
        let config = config(&format!("exclude = ['*.draft.md', 'blogs', '{pattern}']"));
        let mut builder = ProjectBuilder::new("Harbour", config);
        paths.iter().for_each(|path| builder.add_file(path, || Ok(0)).unwrap());
        let project = builder.build(|path| Ok(Note::read(path, b"")?));
        let idle = project.unused_excludes(|_| false);
        assert!(idle.len() == 1 && idle[0].message.contains(pattern), "{pattern}: {idle:?}");
        let hidden = project.skipped().iter().map(|it| &*it.path);
        assert_eq!(hidden.filter(|it| *it != "blogs/a.md").collect::<Vec<_>>(), meant, "{pattern}");
    }
}

#[test]
fn misnamed_settings_are_told_from_backups_and_notes() {
    for name in
        "agent-wiki.toml.txt Agent-Wiki.toml .agent-wiki.toml agent_wiki.toml agent-wiki.tml \
                 agent-wiki.yaml agent-wiki.toml.md .agentwikiignore a/agent-wiki.local.toml"
            .split(' ')
    {
        assert!(is_named_like_settings(name), "{name}");
    }
    for name in "agent-wiki.toml agent-wiki.md agent-wiki agent-wiki.toml.bak agent-wiki.toml~ \
                 agent-wiki.example.toml agents.toml"
        .split(' ')
    {
        assert!(!is_named_like_settings(name), "{name}");
    }
    assert!(tries_to_exclude("a.txt", b"\xff\xfee\0x\0c\0l\0u\0d\0e\0=\0"));
    assert!(!tries_to_exclude("a.txt", b"# exclude = []\nname = 'exclude'"));
}

#[test]
fn no_form_of_link_names_a_private_note() {
    for (written, shown) in [
        ("See [the plan][1].\n\n[1]: Zebra%20Layoffs.md", "See the plan.\n\n"),
        (
            "[Zebra Layoffs][], [a]\n\n[zebra layoffs]:\n <Zebra Layoffs.md> \"Zebra\"",
            "(private), [a]\n\n\n",
        ),
        ("[unused]: ./Zebra%20Layoffs.md#May", ""),
        ("See [the\nplan](Zebra%20Layoffs.md \"Zebra\").", "See the\nplan."),
        ("---\nrelated: [[Zebra Layoffs]]\n---", "---\nrelated: (private)\n---"),
        ("[[Zebra\nLayoffs]] ![[Zebra Layoffs#May|80]]", "(private)\n (private)"),
        (
            "| [[Zebra Layoffs\\|plan]] | [zebra-layoffs](Zebra Layoffs.md) |",
            "| plan | (private) |",
        ),
        ("`[[Zebra Layoffs]]` [a]([[Zebra Layoffs]])", "`(private)` a"),
        ("<a href=\"Zebra%20Layoffs.md\">plan</a> <img src='Diary/zebra.png'>", "plan (private)"),
        ("[plan](obsidian://open?vault=V&file=P%2FZebra%20Layoffs)", "plan"),
        ("In file:///home/ada/P/Zebra%20Layoffs.md.", "In (private)."),
        (
            "[[Other]] [b](https://a.test/Zebra) x[i[0]]: y",
            "[[Other]] [b](https://a.test/Zebra) x[i[0]]: y",
        ),
    ] {
        let project = |text: &str| {
            let note = Note::read("a.md", format!("{text}\n\nEnd.\n").as_bytes()).unwrap();
            Project::new("P", Config::default(), vec![note])
        };
        let withholding = project(written).withhold(["Zebra Layoffs.md", "Diary/"]);
        assert_eq!(
            withholding.read_note("a.md", &ReadOptions::new()),
            project(shown).read_note("a.md", &ReadOptions::new())
        );
    }
}

/// Pieces of every sign of hiding, of secrets and of links.
const PIECES: &str = "\n¦\n\n¦ ¦ ¦é¦潮¦a¦7¦- ¦# ¦> ¦|¦\n|--|\n¦`¦\n```\n¦\\¦\"¦%%¦<!--¦-->¦<!—¦<private>¦</private>¦\
    #private¦private:: true¦tags:¦---¦{/*¦*/}¦[//]: # (¦agent-wiki: pin¦token¦PASSWORD¦:¦=¦**¦ghp_¦\
    A1b2C3d4A1b2C3d4A1b2¦://¦@¦[¦]¦[[¦]]¦](¦)¦]: ¦!¦Pay¦Pay.md¦<a href=\"¦\">¦</a>¦file://";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_jumble_of_signs_is_read_with_its_lines_in_place(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()), 1..30)
    ) {
        let text = pieces.concat();
        let Ok(note) = Note::read("a.md", text.as_bytes()) else { return Ok(()) };
        let project = Project::new("P", Config::default(), vec![note]).withhold(["Pay.md"]);
        let lines = text.split('\n').count();
        prop_assert!(project.entries().iter().all(|entry| entry.line() <= lines));
        let shown = project.read_note("a.md", &ReadOptions::new()).unwrap_or_default();
        prop_assert!(!shown.contains("[[Pay]]") && !shown.contains("](Pay.md)"), "{}", shown);
    }
}
