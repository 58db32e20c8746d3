//! What `eval/` needs to fit the weights. It is no part of the promised API.

use crate::entries::may_be;
use crate::model::{Kind, Standing};
use crate::project::Project;
use crate::roles::Profile;
use crate::standing::Reading;
use crate::statements::{Form, NoEntry};
use crate::weights::Scale;
use serde::Serialize;

/// A note's clues and its statements'.
#[derive(Serialize)]
pub struct NoteClues {
    path: String,
    role: &'static str,
    is_role_weighed: bool,
    standing: Standing,
    is_standing_weighed: bool,
    /// Those that tell its role come first.
    clues: Vec<String>,
    role_clues: usize,
    statements: Vec<StatementClues>,
}

#[derive(Serialize)]
struct StatementClues {
    line: u32,
    last_line: u32,
    /// The rule that took it, or the reason that none did.
    rule: &'static str,
    kind: Option<Kind>,
    /// The kinds that the weights could give it.
    open_kinds: Vec<Kind>,
    standing: Standing,
    reason: &'static str,
    is_standing_weighed: bool,
    has_ground: bool,
    /// The lines that a briefing would quote for it, if it may.
    quoted: Option<(u32, u32, usize)>,
    /// Those that tell its kind come first.
    clues: Vec<String>,
    kind_clues: usize,
}

/// Makes this process use other weights than the built-in ones.
#[cfg(feature = "fitting")]
pub fn use_weights(text: &str) -> Result<(), &str> {
    crate::weights::replace(text)
}

fn names(scale: &Scale) -> Vec<String> {
    scale.clues.iter().flatten().map(|it| it.name.clone()).collect()
}

/// The clues of each note, and of the statements in those whose path is `wanted`.
pub fn clues(project: &Project, wanted: impl Fn(&str) -> bool) -> Vec<NoteClues> {
    let (corpus, standings) = (project.corpus(), project.standings());
    let of_note = |id: usize| {
        let (note, profile) = (&project.notes[id], &corpus.profiles[id]);
        let mut scale = Scale::for_notes().traced();
        Profile::of(note, &project.config, corpus.vocabulary, &mut scale);
        let role_clues = names(&scale).len();
        standings.weigh_note(corpus, id, &mut scale);
        NoteClues {
            path: note.path().to_owned(),
            role: profile.role.name(),
            is_role_weighed: profile.is_weighed(),
            standing: standings.notes[id].validity.standing,
            is_standing_weighed: !standings.notes[id].is_outright,
            clues: names(&scale),
            role_clues,
            statements: if wanted(note.path()) { of_statements(project, id) } else { Vec::new() },
        }
    };
    (0..project.notes.len()).map(of_note).collect()
}

fn of_statements(project: &Project, id: usize) -> Vec<StatementClues> {
    let (corpus, standings, mut all) = (project.corpus(), project.standings(), Vec::new());
    Reading::observed(corpus.source(id), id, Scale::for_statements().traced(), |mut step| {
        let (it, block) = (step.statement, step.statement.block);
        let kind_clues = step.scale.clues.iter().flatten().count();
        let judgement = standings.judge_on(corpus, id, block.id(), &mut step.scale);
        let inside = step.found.filter(|_| step.verdict.is_err()).map(|it| it.entry.kind);
        let is_weighed = match step.verdict {
            Ok(verdict) => !verdict.is_outright,
            Err(reason) => reason.is_weighed() && !matches!(it.form, Form::Group(_)),
        };
        let quote = crate::views::context::quotation(project, id, block.id());
        all.push(StatementClues {
            line: block.line(),
            last_line: block.last_line(),
            rule: step.verdict.map_or_else(NoEntry::name, |it| it.rule.name()),
            kind: step.verdict.ok().map(|it| it.kind),
            open_kinds: Kind::ALL
                .iter()
                .copied()
                .filter(|&kind| is_weighed && may_be(kind, it, inside))
                .collect(),
            standing: judgement.validity.standing,
            reason: judgement.validity.reason,
            is_standing_weighed: !judgement.is_outright,
            has_ground: judgement.has_ground,
            quoted: quote.map(|it| (it.line, it.end_line, it.text.as_str().len())),
            clues: names(&step.scale),
            kind_clues,
        });
    });
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Config, Note, roles, standing, statements};

    /// The names of all clues in some notes, which a line `@path` parts.
    fn shown_by(example: &str, of_notes: bool) -> Vec<String> {
        let example = if example.starts_with('@') {
            format!("\n{example}")
        } else {
            format!("\n@a.md\n{example}")
        };
        let notes = example.split("\n@").skip(1).map(|it| it.split_once('\n').unwrap());
        let notes = notes.map(|(path, text)| Note::read(path, text.as_bytes()).unwrap());
        let all = clues(&Project::new("Harbour", Config::default(), notes.collect()), |_| true)
            .into_iter();
        all.flat_map(|it| {
            if of_notes {
                it.clues
            } else {
                it.statements.into_iter().flat_map(|it| it.clues).collect()
            }
        })
        .collect()
    }

    #[test]
    fn each_signal_shows_in_its_example_and_not_in_a_plain_note() {
        for (examples, of_notes) in [
            (roles::signals::EXAMPLES, true),
            (standing::notes::EXAMPLES, true),
            (statements::signals::EXAMPLES, false),
            (standing::signals::EXAMPLES, false),
        ] {
            let plain = shown_by("@notes.md\nTides.", of_notes);
            let unshown = examples.iter().filter(|(name, example)| {
                // An empty value marks a signal that a plain note has too.
                let (name, is_plain) =
                    name.strip_suffix('=').map_or((*name, false), |it| (it, true));
                let is_it = |it: &String| it == name || it.split('=').next() == Some(name);
                !shown_by(example, of_notes).iter().any(is_it)
                    || plain.iter().any(is_it) != is_plain
            });
            assert_eq!(unshown.map(|it| it.0).collect::<Vec<_>>(), [""; 0]);
        }
    }
}
