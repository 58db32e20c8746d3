//! The signals of one statement within its note. Its words and their classes are clues as well.

use super::{Form, Rule, Statement, Topic, cues, diagram, label};
use crate::model::{Kind, Status, Style};
use crate::note::{Block, BlockKind};
use crate::roles::signals::is_links;
use crate::vocabulary::Class;
use crate::weights::{roughly, share, signals};

signals! { pub(super) fn weigh(it: &Statement<'_, '_>);
    /// any statement
    "always" = "" in "Tides." => true;
    /// its note's role
    "role" = "changelog" in "@CHANGELOG.md\nTides." => it.source.profile.role.name();
    /// its note looks like reading or filler
    "looks-foreign" = "" in "Tides." => it.source.profile.lean_aside.map(likeness);
    /// its note addresses agents
    "for-agents" in "@CLAUDE.md\nTides." => it.source.profile.is_for_agents;
    /// how deep its note's folder lies
    "depth" = "1" in "@a/b.md\nTides." => roughly(it.source.note.path().matches('/').count());
    /// the blocks in its note
    "note-size" = "2-3" in "Tides.\n\nWinds." => roughly(it.source.note.blocks().len());
    /// the blocks above it in its note
    "position" = "1" in "Tides.\n\nWinds." => roughly(it.block.id() as usize);
    /// the headings above it
    "headings-above" = "1" in "## Sea\nTides." => roughly(it.block.ancestors().filter(|above| above.is_heading()).count());
    /// the blocks before it in its section or list
    "rank" = "1" in "Tides.\n\nWinds." => roughly(it.siblings.before);
    /// the blocks beside it
    "siblings" = "2-3" in "Tides.\n\nWinds." => roughly(it.siblings.count);
    /// its shape
    "shape" = "bullet" in "- Tides" => shape(it);
    /// it is a paragraph beside lists, tables or headings
    "beside-structure" in "Tides.\n\n- Winds" => it.siblings.have_structure && it.block.kind() == BlockKind::Paragraph;
    /// it has bullets below it
    "has-children" in "- Tides\n  - Winds" => it.block.is_item() && it.block.descendants().len() > 0;
    /// it is a later item of a series
    "in-series" in "The parts:\n- poller\n- chart" => it.continues_series;
    /// its words
    "words" = "2-3" in "Spring tides." => roughly(it.words.len());
    /// it ends in
    "ends-in" = "colon" in "Tides:" => ending(it.text.as_str());
    /// it opens in lower case
    "lower-case" in "tides" => it.text.as_str().starts_with(char::is_lowercase);
    /// it opens with a verb in the past tense
    "past-tense" in "Painted the buoys" => it.words.first().is_some_and(|(word, _)| it.source.vocabulary.is_past_tense(&it.text.as_str()[word.start..word.end]));
    /// it opens in bold
    "bold-lead" = "label" in "**Tides:** two a day" => it.text.bold_lead().map(|(lead, _)| if lead.len() < 28 { "label" } else { "sentence" });
    /// it shouts a word such as NEVER
    "shouts" in "NEVER push." => it.words.iter().any(|(word, meaning)| meaning.is.has(Class::RULE_WORD | Class::RULES_WEAK) && !it.text.as_str()[word.start..word.end].contains(char::is_lowercase));
    /// the emoji that opens it
    "emoji" = "done" in "✅ Tides" => emoji(it.block.text());
    /// the words after its label
    "labelled" = "1" in "Tides: two" => it.label.map(|label| roughly(label.rest.len().div_ceil(6)));
    /// its words that are code
    "code" = "all" in "`tides`" => share(it.words.iter().filter(|(word, _)| it.text.as_str().as_bytes()[word.start] == b'`').count(), it.words.len());
    /// its words that are numbers
    "numbers" = "all" in "12" => share(it.words.iter().filter(|(word, _)| it.text.as_str().as_bytes()[word.start].is_ascii_digit()).count(), it.words.len());
    /// it has links
    "links" = "mostly" in "[[Tides]]" => it.text.marks().any(|(style, _)| matches!(style, Style::Link(_))).then(|| if is_links(it.block) { "mostly" } else { "some" });
    /// it has an arrow
    "arrow" in "gauge → poller" => it.text.as_str().contains('→');
    /// a keyword above it names the kind
    "keyword" = "bug" in "## Bugs\nTides." => matches!(it.frame.topic, Topic::Named(..)).then(|| it.frame.kind().map_or("", Kind::name));
    /// a loose keyword above it hints at the kind
    "hint" = "bug" in "## Lessons\nTides." => matches!(it.frame.topic, Topic::Hinted(..)).then(|| it.frame.kind().map_or("", Kind::name));
    /// that keyword stands in
    "keyword-in" = "heading" in "## Bugs\nTides." => it.frame.topic.rule().map(Rule::name);
    /// it stands under plans, tasks or a manual
    "aside" in "## Roadmap\nTides." => it.frame.topic == Topic::Aside;
    /// it stands under context or options
    "background" in "## Context\nTides." => it.frame.topic == Topic::Background;
    /// it is part of a record of the kind
    "in-record" = "decision" in "# ADR 7: Files\nTides." => it.frame.record.map(Kind::name);
    /// it is a record of the kind
    "record" = "decision" in "# ADR 7: Files\nTides." => it.record().map(|record| record.kind.name());
    /// it looks like a record by
    "like-a-record" = "why" in "# Sea\n## Why files over SQLite\nTides." => it.record().and_then(|record| record.doubt);
    /// it tells of a fix that is
    "repair" = "resolved" in "- Fixed the crash" => cues::repair(it).map(Status::name);
    /// it names what won and what lost, or why
    "prefers" in "We use files because they are simple." => cues::prefers(it);
    /// it asks, and nothing answers
    "left-open" in "- Who pays?" => cues::is_left_open(it.block);
    /// it follows a line that ends in a colon
    "led-in" in "The parts:\n- poller" => it.above.is_some_and(|above| label::ends_in_colon(it.source.note.block(above).text()));
    /// it says what a source file is for
    "maps-file" in "- `src/a.rs`: reads the gauge" => cues::maps_file(it.text.as_str());
    /// its first sentence says what a part is or does
    "describes" in "It stores each reading." => it.words.iter().take(12).any(|(_, meaning)| meaning.is.has(Class::STRUCTURE | Class::ACTION)) || (it.says(Class::DEFINITION) && it.says(Class::PART));
    /// it instructs agents
    "instructs-agents" in "@CLAUDE.md\nRun the tests." => it.frame.holds_rules() && (it.opens_with(Class::COMMAND | Class::STEP) || it.phrases.mentioned.has(Class::RULE_WORD));
    /// it names a failure in a to-do list
    "fails-in-to-do" in "@TODO.md\n- It crashes" => it.says(Class::FAILURE) && it.source.profile.is_called(Class::TO_DO);
    /// it bears out the loose keyword above it, which is
    "bears-out" = "bug" in "## Lessons\n- It crashes" => it.frame.kind().filter(|&kind| bears_out(kind, it)).map(Kind::name);
    /// it is code that draws
    "draws" = "diagram" in "```mermaid\ngraph LR\n```" => diagram::drawing(it.block);
}

fn shape(it: &Statement<'_, '_>) -> &'static str {
    match it.block.kind() {
        _ if matches!(it.form, Form::Series(_)) => "series",
        BlockKind::Heading { .. } => "heading",
        BlockKind::Item { task: Some(' '), .. } => "open-task",
        BlockKind::Item { task: Some(_), .. } => "ticked-task",
        BlockKind::Item { .. } if it.block.parent().is_some_and(Block::is_item) => "nested-bullet",
        BlockKind::Item { ordered: true, .. } => "numbered",
        BlockKind::Item { .. } => "bullet",
        BlockKind::Row => "row",
        BlockKind::Table => "table",
        BlockKind::Fence => "code",
        _ if it.block.parent().is_some_and(|above| !above.is_heading() && !above.is_item()) => {
            "quotation"
        }
        _ => "paragraph",
    }
}

fn likeness(lean: i32) -> &'static str {
    match lean {
        5.. => "very",
        -5.. => "rather",
        -15.. => "somewhat",
        -25.. => "a-little",
        _ => "hardly",
    }
}

fn ending(text: &str) -> Option<&'static str> {
    match text.chars().next_back()? {
        '.' | '。' | '!' => Some("stop"),
        ':' | '：' => Some("colon"),
        '?' | '？' => Some("question"),
        _ => None,
    }
}

fn emoji(text: &str) -> Option<&'static str> {
    match text.chars().next()? {
        '✅' | '✔' | '✓' | '☑' => Some("done"),
        '❌' | '🚫' => Some("cross"),
        '⚠' | '🐛' | '🐞' | '🚨' => Some("warning"),
        '\u{2300}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' => Some("other"),
        _ => None,
    }
}

fn bears_out(kind: Kind, it: &Statement<'_, '_>) -> bool {
    let mentions = |class| it.phrases.mentioned.has(class);
    match kind {
        Kind::Bug => mentions(Class::DEFECT | Class::CAVEAT),
        Kind::Architecture => {
            mentions(Class::STRUCTURE | Class::ACTION) || it.text.as_str().contains(['`', '→'])
        }
        Kind::Question => label::asks(it.text.as_str()),
        Kind::Decision | Kind::Prompt => false,
    }
}
