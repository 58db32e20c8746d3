//! What each note is, and when it speaks. The owner's word decides, then a name that leaves no
//! doubt, then the weights.

mod dates;
pub(crate) mod signals;

use crate::model::config::Config;
use crate::model::{Origin, Role, Standing, path};
use crate::note::{Note, Order, orders};
use crate::parallel;
use crate::text::dates::find_date;
use crate::vocabulary::{Class, Vocabulary};
use crate::weights::{Scale, Totals};
use jiff::civil::Date;
use rustc_hash::FxHashMap;
use signals::Sketch;

/// A note is set aside only if that outweighs every other role by this much.
const MARGIN_TO_SET_ASIDE: i16 = 14;
/// Of the mean weights of its folder's other notes, a note takes this many tenths.
const NEIGHBOURS_TENTHS: i32 = 4;
const WEIGHED: &str = "its name, headings, words and neighbours weigh most for it";
/// Keywords by which an author says that a note holds entries.
const CASES: Class = Class::all(&[Class::DECISION, Class::BUG, Class::QUESTION]);

/// What is known of a note before it is cut into statements.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) role: Role,
    pub(crate) reason: &'static str,
    /// What the owner says outright of its standing.
    pub(crate) ordered_standing: Option<Standing>,
    /// The file's name as words.
    pub(crate) name: String,
    /// The classes of the phrases in that name, in the title, and in the folders' names.
    pub(crate) named: Class,
    pub(crate) titled: Class,
    pub(crate) filed: Class,
    /// Whether it is `CLAUDE.md`, a Cursor rule or the like.
    pub(crate) is_for_agents: bool,
    /// The date that its statements inherit.
    pub(crate) date: Option<Date>,
    /// When it was last written in.
    pub(crate) last_date: Option<Date>,
    pub(crate) totals: Totals,
    /// By how much reading or filler outweighs the other roles, if its role was weighed.
    pub(crate) lean_aside: Option<i32>,
    may_be_set_aside: bool,
}

/// The profile of each note. `notes` are in order of path.
pub(crate) fn profiles(notes: &[Note], config: &Config, vocabulary: &Vocabulary) -> Vec<Profile> {
    let mut profiles = parallel::map(notes, |_, note| {
        Profile::of(note, config, vocabulary, &mut Scale::for_notes())
    });
    let mut folders: FxHashMap<&str, ([i32; Role::ALL.len()], i32)> = FxHashMap::default();
    for (note, profile) in notes.iter().zip(&profiles) {
        let (sums, count) = folders.entry(path::folder(note.path())).or_default();
        sums.iter_mut().zip(profile.totals).for_each(|(sum, total)| *sum += i32::from(total));
        *count += 1;
    }
    for (note, profile) in notes.iter().zip(&mut profiles).filter(|it| it.1.reason == WEIGHED) {
        let folder = path::folder(note.path());
        let (sums, count) = folders[folder];
        let score = |role: Role| {
            let own = i32::from(profile.totals[role as usize]);
            // All sorts of notes lie at the top.
            let others =
                (sums[role as usize] - own).checked_div(count - 1).filter(|_| !folder.is_empty());
            let handicap = if role.is_set_aside() { MARGIN_TO_SET_ASIDE } else { 0 };
            own + others.unwrap_or(0) * NEIGHBOURS_TENTHS / 10 - i32::from(handicap)
        };
        let allowed = Role::ALL.iter().filter(|it| profile.may_be_set_aside || !it.is_set_aside());
        let role = allowed.copied().max_by_key(|&role| score(role)).unwrap_or(Role::Record);
        let best = |is_aside| {
            let roles = Role::ALL.iter().filter(|it| it.is_set_aside() == is_aside);
            roles.map(|&it| score(it)).max().unwrap_or(0)
        };
        let lean = best(true) + i32::from(MARGIN_TO_SET_ASIDE) - best(false);
        (profile.role, profile.lean_aside) = (role, Some(lean));
        if is_translation(note, notes, vocabulary) {
            (profile.role, profile.reason) = (Role::Filler, "it translates the note beside it");
        }
    }
    profiles
}

/// `README.zh-CN.md` or `README_EN.md`, beside `README.md`.
fn is_translation(note: &Note, notes: &[Note], vocabulary: &Vocabulary) -> bool {
    let Some((stem, extension)) = note.path().rsplit_once('.') else { return false };
    stem.rmatch_indices(['.', '_', '-']).take(2).any(|(at, _)| {
        stem.len() - at <= 8 && vocabulary.whole(&spaced(&stem[at + 1..])).has(Class::LANGUAGE) && {
            let original = format!("{}.{extension}", &stem[..at]);
            notes.binary_search_by(|it| it.path().cmp(&original)).is_ok()
        }
    })
}

impl Profile {
    /// The note taken alone. Its clues go on `scale`.
    pub(crate) fn of(
        note: &Note,
        config: &Config,
        vocabulary: &Vocabulary,
        scale: &mut Scale,
    ) -> Self {
        let name = spaced(note.name());
        let folders = spaced(path::folder(note.path()));
        let sketch = Sketch::of(note, &name, &folders, vocabulary, scale);
        let (named, titled, filed) = (sketch.named, sketch.titled, sketch.filed);
        let is_for_agents = sketch.is_for_agents;

        let in_note = note.property("agent-wiki").join(" ");
        let own_words = orders(&in_note).filter_map(|order| match order {
            Order::NoteWord(word) => Some(word),
            Order::Rule => Some(Role::Rules.name()),
            _ => None,
        });
        let own_words = own_words.map(|word| (word, "its `agent-wiki` property says so"));
        let configured = config.note_words(note.path()).into_iter();
        let words: Vec<_> = own_words
            .chain(configured.map(|word| (word, "[notes] in agent-wiki.toml says so")))
            .collect();
        let ordered = words.iter().find_map(|&(word, reason)| Some((word.parse().ok()?, reason)));
        let (role, reason) =
            ordered.or_else(|| by_name(&sketch, vocabulary)).unwrap_or((Role::Record, WEIGHED));

        let (date, last_date) = dates::of(note, vocabulary);
        let is_form = sketch.placeholders > 2 || (named | titled).has(Class::TEMPLATE);
        let holds_entries = (named | titled | filed).has(CASES) || sketch.declares_entries;
        let may_be_set_aside = note.origin == Origin::Stated
            && (is_form || (!holds_entries && !sketch.is_jotting()))
            && note.directives.is_empty()
            && note.key_rules.is_none()
            && in_note.is_empty();
        Self {
            role,
            reason,
            ordered_standing: words.iter().find_map(|(word, _)| word.parse().ok()),
            name,
            named,
            titled,
            filed,
            is_for_agents,
            date,
            last_date,
            totals: scale.totals,
            lean_aside: None,
            may_be_set_aside,
        }
    }

    /// Whether its name, its title or a folder has a phrase of the class.
    pub(crate) fn is_called(&self, class: Class) -> bool {
        (self.named | self.titled | self.filed).has(class)
    }

    /// Whether its name, its title or a folder says that it keeps decisions, bugs or questions.
    pub(crate) fn keeps_cases(&self) -> bool {
        self.is_called(CASES)
    }

    pub(crate) fn is_weighed(&self) -> bool {
        self.reason == WEIGHED
    }
}

/// The roles that a name or a place gives beyond doubt.
fn by_name(sketch: &Sketch<'_>, vocabulary: &Vocabulary) -> Option<(Role, &'static str)> {
    let note = sketch.note;
    let name = sketch.whole_name;
    let folders = path::folder(note.path()).split('/');
    let folders = folders.fold(Class::NONE, |all, folder| all | vocabulary.whole(folder));
    let is_template = (name | folders).has(Class::TEMPLATE) && !sketch.filed.has(Class::PROMPT);
    let is_top = path::folder(note.path()).is_empty();
    Some(match note.origin {
        Origin::Sourced => (Role::Reading, "it is a clipping or document under raw/"),
        Origin::Captured => (Role::Journal, "it was filed in the inbox"),
        _ if is_template => (Role::Filler, "its name or folder says that it is a template"),
        _ if (name | folders).has(Class::STOCK) => {
            (Role::Filler, "its name or folder says that it is stock text or test data")
        }
        _ if name.has(Class::AGENT_FILE) && sketch.is_for_agents => {
            (Role::Rules, "agents read a file of this name")
        }
        _ if name.has(CASES) => (Role::Record, "its name says so"),
        _ if name.has(Class::CHANGELOG) => (Role::Changelog, "its name says so"),
        _ if find_date(note.name()).is_some_and(|(_, date)| date.len() == note.name().len())
            && !sketch.filed.has(Class::STATE | Class::PLAN | CASES) =>
        {
            (Role::Journal, "it is named after its day")
        }
        _ if folders.has(Class::STUDY) => (Role::Reading, "its folder holds study notes"),
        _ if name.has(Class::BRIEF) => (Role::Overview, "its name says so"),
        _ if is_top && name.has(Class::FRONT_PAGE) && !sketch.titled.has(CASES) => {
            (Role::Overview, "it is the project's front page")
        }
        _ => return None,
    })
}

/// `decisionLog`, `known_issues` and `docs/adr` as words.
pub(crate) fn spaced(name: &str) -> String {
    let mut words = String::with_capacity(name.len() + 4);
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        let is_joint = c == '_' || (matches!(c, '-' | '.') && previous.is_alphabetic());
        words.push(if is_joint { ' ' } else { c });
        previous = c;
    }
    words
}
