//! What `compile` says of the notes' roles, so that the owner can correct a wrong guess.

use std::collections::BTreeMap;

use agent_wiki_core::internal::attention;
use agent_wiki_core::{Project, Role};

use crate::print::counted;

/// So many notes or folders are named for each cause.
const MOST_NAMED: usize = 4;

pub(super) fn counts(project: &Project) -> BTreeMap<Role, usize> {
    let mut counts: BTreeMap<_, _> = Role::ALL.iter().map(|&role| (role, 0)).collect();
    project.profiles().for_each(|note| *counts.entry(note.role).or_default() += 1);
    counts
}

/// `1 overview, 4 record`.
pub(super) fn summary(project: &Project) -> String {
    let present = counts(project).into_iter().filter(|(_, count)| *count > 0);
    present.map(|(role, count)| format!("{count} {role}")).collect::<Vec<_>>().join(", ")
}

/// A line for each role or standing by which notes are set aside, and how to correct that.
pub(super) fn set_aside(project: &Project) -> Vec<String> {
    const ADVICE: [&str; 2] = [
        "Search still finds these. To correct a guess, give the note a property such as",
        "`agent-wiki: design` or `agent-wiki: current`, or use [notes] in agent-wiki.toml.",
    ];
    let causes = attention(project).set_aside;
    let lines = causes.iter().map(|(cause, paths)| format!("{cause}: {}", folded(paths)));
    lines.chain(ADVICE.map(str::to_owned).into_iter().filter(|_| !causes.is_empty())).collect()
}

/// The paths, or where they are many the folders that hold most of them.
fn folded(paths: &[&str]) -> String {
    let mut by_folder = BTreeMap::<&str, Vec<&str>>::new();
    for path in paths {
        let folder = path.rfind('/').filter(|_| paths.len() > MOST_NAMED);
        by_folder.entry(folder.map_or(path, |end| &path[..=end])).or_default().push(path);
    }
    let mut groups: Vec<_> = by_folder.into_iter().collect();
    groups.sort_by_key(|(_, paths)| std::cmp::Reverse(paths.len()));
    let named = groups.iter().take(MOST_NAMED).map(|(folder, paths)| match paths[..] {
        [only] => only.to_owned(),
        _ => format!("{} in {folder}", counted(paths.len(), "note")),
    });
    let named = named.collect::<Vec<_>>().join(", ");
    match groups.iter().skip(MOST_NAMED).map(|(_, paths)| paths.len()).sum() {
        0_usize => named,
        more => format!("{named} and {more} more; --json lists all"),
    }
}

#[cfg(test)]
mod tests {
    use super::folded;

    #[test]
    fn many_paths_are_folded_into_their_folders() {
        assert_eq!(folded(&["a/1.md", "a/2.md"]), "a/1.md, a/2.md");
        let paths = ["1.md", "2.md", "a/1.md", "b/1.md", "z/1.md", "z/2.md"];
        assert_eq!(
            folded(&paths),
            "2 notes in z/, 1.md, 2.md, a/1.md and 1 more; --json lists all"
        );
    }
}
