//! Says what a note is and, block by block, what gave each its kind, its standing and its salience.

use crate::model::{BlockId, Entry, Kind, NoteId, Role, Standing, Status, Validity};
use crate::note::BlockKind;
use crate::project::Project;
use crate::roles::Profile;
use crate::standing::{Reading, StatusSource, Step};
use crate::statements::{NoEntry, opening_words};
use crate::text::fold::nfc;
use crate::text::sentences::shorten;
use crate::views::context::{Briefed, briefed};
use crate::weights::{NOTE_OUTCOMES, STATEMENT_OUTCOMES, Scale};
use serde::Serialize;

/// So many of the weightiest signals are shown for each verdict.
const MOST_SIGNALS: usize = 8;

/// What one note is, and what became of each of its blocks.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Relative to the source.
    pub path: String,
    /// What the note mostly is.
    pub role: Role,
    /// Why, in words.
    pub role_reason: &'static str,
    /// Whether the note as a whole still holds.
    pub standing: Standing,
    /// Why not.
    pub reason: Option<&'static str>,
    /// The verdicts on the note that were weighed.
    pub weighed: Vec<Weighing>,
    /// In reading order.
    pub blocks: Vec<ExplainedBlock>,
}

/// What became of one heading, paragraph, bullet, row or fence.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ExplainedBlock {
    /// Where it starts.
    pub line: u32,
    /// The last line of its own text.
    pub end_line: u32,
    /// Its first words.
    pub text: String,
    /// Set if an entry starts here.
    pub kind: Option<Kind>,
    /// The entry's status, with what other notes say of it.
    pub status: Option<Status>,
    /// The name of the rule that took it, or of the reason that it was left out.
    pub rule: &'static str,
    /// The same in words.
    pub why: String,
    /// How to change the outcome.
    pub hint: Option<&'static str>,
    /// Whether it still holds.
    pub standing: Standing,
    /// Why not, with the date and the place of the evidence.
    pub reason: Option<String>,
    /// Whether the briefing quotes it, at the configured budget.
    pub in_briefing: bool,
    /// Why, or why not.
    pub briefing: &'static str,
    /// The verdicts on it that were weighed.
    pub weighed: Vec<Weighing>,
}

/// The signals for and against one outcome.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Weighing {
    /// A role, a kind, `historical` or `salience`.
    pub outcome: &'static str,
    /// The sum of all its signals' weights. A kind, or `historical`, takes more than 0.
    pub total: i32,
    /// The weightiest first.
    pub signals: Vec<WeighedSignal>,
}

/// One signal that counted.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct WeighedSignal {
    /// As the file of weights spells it.
    pub name: String,
    /// The same in words.
    pub meaning: String,
    /// Above 0 it speaks for the outcome.
    pub weight: i32,
}

impl Project {
    /// What the note at `path` is, and what became of each of its blocks. `None` if there is no such
    /// note. It serialises to the output of `explain --json`.
    pub fn explain(&self, path: &str) -> Option<Explanation> {
        explain(self, path)
    }
}

fn explain(project: &Project, path: &str) -> Option<Explanation> {
    let id = project.note_id(&nfc(path))?;
    let (corpus, standings) = (project.corpus(), project.standings());
    let (profile, standing) = (&corpus.profiles[id], &standings.notes[id]);
    let mut scale = Scale::for_notes().traced();
    Profile::of(&project.notes[id], &project.config, corpus.vocabulary, &mut scale);
    standings.weigh_note(corpus, id, &mut scale);
    let outcomes = [
        profile.is_weighed().then_some(profile.role.name()),
        (!standing.is_outright).then_some("historical"),
    ];

    let (briefed, mut blocks) = (briefed(project), Vec::new());
    Reading::observed(corpus.source(id), id, Scale::for_statements().traced(), |step| {
        if !step.statement.block.text().is_empty() || step.verdict.is_ok() {
            blocks.push(explain_block(project, id, step, &briefed));
        }
    });
    Some(Explanation {
        path: project.notes[id].path().to_owned(),
        role: profile.role,
        role_reason: profile.reason,
        standing: standing.validity.standing,
        reason: standing.validity.reason(),
        weighed: outcomes
            .into_iter()
            .flatten()
            .map(|it| Weighing::of(it, NOTE_OUTCOMES, &scale))
            .collect(),
        blocks,
    })
}

fn explain_block(
    project: &Project,
    note: NoteId,
    mut step: Step<'_, '_>,
    briefed: &Briefed,
) -> ExplainedBlock {
    let (block, standings) = (step.statement.block, project.standings());
    let judgement = standings.judge_on(project.corpus(), note, block.id(), &mut step.scale);
    let own = step.found.filter(|it| {
        step.verdict.is_ok() || it.entry.place.block == block.id() && project.notes[note].is_filed
    });
    // An answered question comes just before the decision that it also is.
    let listed = own.and_then(|own| {
        let last = standings.entry_at(note, block.id())?;
        let candidates = &project.entries()[last.saturating_sub(1)..=last];
        candidates.iter().rfind(|it| it.kind == own.entry.kind).or(candidates.last())
    });
    let (rule, why, hint) = match (own.zip(listed), step.verdict) {
        (Some((own, listed)), verdict) => {
            let why = verdict.map_or("it was filed in the inbox", |it| it.rule.description());
            (
                own.entry.rule,
                why.to_owned() + &history(listed, (note, block.id()), own.status_source),
                verdict.ok().map(|_| how_to_change(listed)),
            )
        }
        (None, verdict) => {
            let reason = verdict.err().unwrap_or(NoEntry::Filler);
            let around =
                step.found.filter(|_| matches!(reason, NoEntry::PartOfEntry | NoEntry::Detail));
            let why = around.map_or(reason.description().to_owned(), |it| {
                format!("it belongs to the entry on line {}", it.entry.line())
            });
            (reason.name(), why, how_to_list(reason))
        }
    };
    let likeliest = Kind::ALL.iter().copied().max_by_key(|&kind| step.scale.totals[kind as usize]);
    let weighed_kind = match step.verdict {
        Ok(verdict) => Some(verdict.kind).filter(|_| !verdict.is_outright),
        Err(reason) => likeliest.filter(|_| {
            reason.is_weighed() && !block.is_heading() && block.kind() != BlockKind::Fence
        }),
    };
    let validity = listed.map_or(&judgement.validity, |it| &it.validity);
    let (in_briefing, briefing) = briefed.verdict(project, note, block.id());
    let outcomes = [
        weighed_kind.map(Kind::name),
        (!judgement.is_outright && !validity.is_current()).then_some("historical"),
        (validity.is_current()
            && block.kind() != BlockKind::Table
            && standings.facts(note, block.id()).is_some_and(|it| it.is_quotable))
        .then_some("salience"),
    ];
    ExplainedBlock {
        line: block.line(),
        end_line: block.last_line().max(block.line()),
        text: shorten(opening_words(block), 72).as_str().to_owned(),
        kind: listed.map(|it| it.kind),
        status: listed.and_then(|it| it.status),
        rule,
        why,
        hint,
        standing: validity.standing,
        reason: Some(validity)
            .filter(|it| !it.is_current())
            .map(Validity::to_string)
            .or_else(|| Some(listed?.report.as_ref()?.cited())),
        in_briefing,
        briefing,
        weighed: outcomes
            .into_iter()
            .flatten()
            .map(|it| Weighing::of(it, STATEMENT_OUTCOMES, &step.scale))
            .collect(),
    }
}

/// Where else an entry is listed, and where its status comes from.
fn history(listed: &Entry, (note, block): (NoteId, BlockId), source: StatusSource) -> String {
    let is_here = listed.place.note == note && block.abs_diff(listed.place.block) <= 1;
    let repeat = if is_here {
        String::new()
    } else {
        format!("; it is listed at {}:{}", listed.path(), listed.line())
    };
    repeat
        + &match (listed.replaced_by(), listed.status, source) {
            (Some(by), ..) => format!("; {}:{} retires it", by.path(), by.line()),
            (_, None | Some(Status::Active | Status::Open), _) | (.., StatusSource::Default) => {
                String::new()
            }
            (.., StatusSource::Inferred) => {
                "; it has that status because it gives a fix or an answer".to_owned()
            }
            (.., StatusSource::Stated) => {
                "; a mark, a field or a phrase in it or its note gives that status".to_owned()
            }
            (.., StatusSource::Inherited) => {
                "; it has that status from what it stands under".to_owned()
            }
        }
}

fn how_to_change(entry: &Entry) -> &'static str {
    match (entry.standing(), entry.kind) {
        (Standing::Historical, _) => "put `<!-- agent-wiki: current -->` above it",
        (Standing::Retired, Kind::Decision) => "put `<!-- agent-wiki: active -->` above it",
        (Standing::Retired, _) => "put `<!-- agent-wiki: open -->` above it",
        _ => {
            "put `<!-- agent-wiki: none -->` above it to leave it out, or words such as `<!-- agent-wiki: bug resolved -->` to set its kind and status"
        }
    }
}

fn how_to_list(reason: NoEntry) -> Option<&'static str> {
    Some(match reason {
        NoEntry::Groups | NoEntry::TooMany => return None,
        NoEntry::NoKind | NoEntry::NoEvidence | NoEntry::Background => {
            "move it under a heading such as `## Decisions`, or open it with a label such as `Decision:`, `Bug:` or `Open question:`"
        }
        NoEntry::Forbidden => "remove that comment or property",
        NoEntry::SetAside => {
            "give the note another role, as with the property `agent-wiki: record`"
        }
        NoEntry::Filed | NoEntry::Sourced => {
            "write what matters in a note of your own, outside raw/ and the inbox"
        }
        _ => "put `<!-- agent-wiki: KIND -->` on the line above it",
    })
}

impl Weighing {
    fn of(outcome: &'static str, outcomes: &[&str], scale: &Scale) -> Self {
        let at = outcomes.iter().position(|it| *it == outcome).unwrap_or_default();
        let mut clues: Vec<_> =
            scale.clues.iter().flatten().filter(|it| it.weights[at] != 0).collect();
        clues.sort_by_key(|it| &it.name);
        let mut signals: Vec<_> = clues
            .chunk_by(|a, b| a.name == b.name)
            .map(|same| WeighedSignal {
                name: same[0].name.clone(),
                meaning: same[0].meaning.clone(),
                weight: same.iter().map(|it| i32::from(it.weights[at])).sum(),
            })
            .collect();
        signals.sort_by_key(|it| -it.weight.abs());
        signals.truncate(MOST_SIGNALS);
        Self { outcome, total: scale.totals[at].into(), signals }
    }
}
