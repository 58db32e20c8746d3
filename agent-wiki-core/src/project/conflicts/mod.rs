//! Entries that contradict each other. Claims are grouped by a hash, so no two are ever compared
//! unless they already agree in all but a value or a negation.

mod claims;
mod tokens;

use super::Project;
use crate::model::{Entry, EntryId, Kind, Origin, Status};
use crate::note::Block;
use crate::parallel;
use crate::project::links::roles;
use crate::text::dates::first_date;
use crate::text::fold::letters;
use crate::text::head;
use claims::Claim;

/// More entries than this with one wording come from a pattern, such as a table of limits.
const MOST_OF_ONE_WORDING: usize = 8;

/// How two entries disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Disagreement {
    Value,
    Negation,
}

impl Disagreement {
    fn lint_rule(self) -> &'static str {
        match self {
            Self::Value => "two-values",
            Self::Negation => "negated-statement",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clash {
    /// Handwritten. Of two handwritten entries, the earlier in order of path and line.
    pub(crate) first: EntryId,
    pub(crate) second: EntryId,
    pub(crate) over: Disagreement,
}

/// The pairs of current handwritten entries that clash, which their pages show under a conflict
/// callout. Switching a lint rule off switches its callouts off too.
pub(crate) fn clashing_entries(project: &Project) -> Vec<(EntryId, EntryId)> {
    let is_shown = |clash: &Clash| {
        project.entries()[clash.second].origin == Origin::Stated
            && project.config.lint.get(clash.over.lint_rule()) != Some(&None)
    };
    project.clashes().iter().copied().filter(is_shown).map(|it| (it.first, it.second)).collect()
}

/// Every clash between two current entries, of which at least one is handwritten.
pub(super) fn find(project: &Project) -> Vec<Clash> {
    let entries = project.entries();
    let per_entry = parallel::map_light(entries, |id, entry| {
        let claims = if is_in_force(entry) { claims::of(entry) } else { Vec::new() };
        claims.into_iter().map(|claim| (claim, id)).collect::<Vec<_>>()
    });
    let mut claims: Vec<_> = per_entry.into_iter().flatten().collect();
    claims.sort_unstable();
    claims.dedup();
    let groups = claims.chunk_by(|(a, _), (b, _)| a.subject == b.subject);
    let mut clashes: Vec<_> = groups.filter_map(|group| clash_in(project, group)).collect();
    clashes.sort_unstable();
    clashes.dedup_by_key(|clash| (clash.first, clash.second));
    clashes
}

fn is_in_force(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Decision | Kind::Architecture | Kind::Prompt)
        && matches!(entry.status, None | Some(Status::Active))
        && entry.verbatim.is_none()
}

/// `group` holds the claims about one subject, sorted by what they say.
fn clash_in(project: &Project, group: &[(Claim, EntryId)]) -> Option<Clash> {
    if !(2..=MOST_OF_ONE_WORDING).contains(&group.len()) {
        return None;
    }
    let sides: Vec<_> = group.chunk_by(|(a, _), (b, _)| a.says == b.says).collect();
    let [one, other] = sides[..] else { return None };
    // An entry that gives both values tells the cases apart, or tells of the change.
    if one.iter().any(|(_, a)| other.iter().any(|(_, b)| a == b)) {
        return None;
    }
    let entries = project.entries();
    let pairs = one.iter().flat_map(|(_, a)| other.iter().map(move |(_, b)| [*a, *b]));
    let [first, second] = pairs
        .map(|mut pair| {
            pair.sort_by_key(|&id| (entries[id].origin, id));
            pair
        })
        .filter(|&[first, _]| entries[first].origin == Origin::Stated)
        .filter(|&[first, second]| speak_of_one_thing(project, &entries[first], &entries[second]))
        .min_by_key(|&[_, second]| entries[second].origin)?;
    Some(Clash { first, second, over: group[0].0.over })
}

/// Not so under "Staging" and "Production", nor in the READMEs of two services.
fn speak_of_one_thing(project: &Project, a: &Entry, b: &Entry) -> bool {
    let notes = [a, b].map(|entry| &project.notes[entry.place.note]);
    let are_namesakes = a.place.note != b.place.note && notes[0].name() == notes[1].name();
    let scopes = (scope(notes[0].block(a.place.block)), scope(notes[1].block(b.place.block)));
    !are_namesakes
        && !notes.into_iter().any(roles::is_template)
        && !matches!(scopes, (Some(one), Some(other)) if one != other)
}

/// The nearest heading or bullet above a block that names a subject, and no kind or date.
fn scope(block: Block<'_>) -> Option<String> {
    const LONGEST: usize = 200;
    let names_subject = |above: &Block<'_>| {
        Some(above.id()) != above.note().title_block
            && !super::topics::is_generic(above.text())
            && first_date(above.text()).is_none()
    };
    block.ancestors().find(names_subject).map(|above| letters(head(above.text(), LONGEST)))
}
