//! Current entries that say the same but for a value or a negation. The standing stage has already
//! taken out what the notes themselves replace, so only the author can settle what is left.

use super::{Project, parts, topics};
use crate::model::{Entry, EntryId, Kind, Origin, Status};
use crate::note::Block;
use crate::parallel;
use crate::text::claims::{Claim, Disagreement, claims};
use crate::text::dates::first_date;
use crate::text::fold::letters;
use crate::text::head;
use crate::vocabulary::Class;

/// More entries than this with one wording come from a pattern, such as a table of limits.
const MOST_OF_ONE_WORDING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clash {
    /// Handwritten. Of two handwritten entries, the earlier in order of path and line.
    pub(crate) first: EntryId,
    pub(crate) second: EntryId,
    pub(crate) over: Disagreement,
}

/// The clashes of two handwritten entries, which pages show unless their lint rule is off.
pub(crate) fn clashing_entries(project: &Project) -> Vec<(EntryId, EntryId)> {
    let is_shown = |clash: &&Clash| {
        project.entries()[clash.second].origin == Origin::Stated
            && project.config.lint.get(clash.over.lint_rule()) != Some(&None)
    };
    project.clashes().iter().filter(is_shown).map(|it| (it.first, it.second)).collect()
}

/// Sorting brings the claims about one subject together, so no other entries are compared.
pub(super) fn find(project: &Project) -> Vec<Clash> {
    let negation = |text: &str| Some(project.vocabulary().find(text, Class::NEGATION)?.range);
    let of_entries = parallel::map_light(project.entries(), |id, entry| {
        let holds = entry.validity.is_current()
            && matches!(entry.kind, Kind::Decision | Kind::Architecture | Kind::Prompt)
            && entry.status != Some(Status::Proposed)
            && entry.verbatim.is_none();
        let claims = if holds { claims(entry.text(), negation) } else { Vec::new() };
        claims.into_iter().map(move |claim| (claim, id))
    });
    let mut all: Vec<_> = of_entries.into_iter().flatten().collect();
    all.sort_unstable();
    let groups = all.chunk_by(|(a, _), (b, _)| (a.over, &a.subject) == (b.over, &b.subject));
    let groups = groups.filter(|group| group.len() <= MOST_OF_ONE_WORDING);
    let mut clashes: Vec<_> = groups.filter_map(|group| clash_in(project, group)).collect();
    clashes.sort_unstable();
    clashes.dedup_by_key(|clash| (clash.first, clash.second));
    clashes
}

fn clash_in(project: &Project, group: &[(Claim, EntryId)]) -> Option<Clash> {
    let sides: Vec<_> = group.chunk_by(|(a, _), (b, _)| a.says == b.says).collect();
    let [one, other] = sides[..] else { return None };
    let entries = project.entries();
    let pairs = one.iter().flat_map(|(_, a)| other.iter().map(move |(_, b)| [*a, *b]));
    let clashes = pairs.filter_map(|mut pair| {
        pair.sort_by_key(|&id| (entries[id].origin, id));
        let [first, second] = pair;
        (first != second && speak_of_one_thing(project, &entries[first], &entries[second]))
            .then_some(Clash { first, second, over: one[0].0.over })
    });
    clashes.min_by_key(|clash| entries[clash.second].origin)
}

/// Not so under "Staging" and "Production", nor in the READMEs of two services.
fn speak_of_one_thing(project: &Project, a: &Entry, b: &Entry) -> bool {
    let [one, other] = [a, b].map(|it| project.notes[it.place.note].block(it.place.block));
    parts::is_own(project, a.place.note)
        && (b.origin != Origin::Stated || parts::is_own(project, b.place.note))
        && (a.place.note == b.place.note || one.note().name() != other.note().name())
        && scope(one).zip(scope(other)).is_none_or(|(one, other)| one == other)
}

/// The nearest heading or bullet above a block that names a subject, and no kind or date.
fn scope(block: Block<'_>) -> Option<String> {
    const LONGEST: usize = 200;
    let names_subject = |above: &Block<'_>| {
        Some(above.id()) != above.note().title_block
            && !topics::is_generic(above.text())
            && first_date(above.text()).is_none()
    };
    block.ancestors().find(names_subject).map(|above| letters(head(above.text(), LONGEST)))
}
