//! Rule 3: the output is the project's own wiki folder, or a preview folder away from all notes.

use camino::Utf8Path;

use super::{Refusal, may_lie_in};
use crate::model::path::OUTPUT_FOLDER;

/// What is known about a proposed output folder.
#[derive(Clone, Debug)]
pub struct OutputFacts<'a> {
    /// The checked source.
    pub source: &'a Utf8Path,
    /// The output, which need not exist.
    pub output: &'a Utf8Path,
    /// What stands at the output's path, if that is not a real folder: "a file", "a symlink".
    pub occupied_by: Option<&'static str>,
    /// The nearest vault at or above the output.
    pub vault: Option<&'a Utf8Path>,
    /// The user's home folder.
    pub home: Option<&'a Utf8Path>,
    /// The name of another project, if the output is its wiki or lies in it.
    pub other_project: Option<String>,
}

/// Checks that the output may be written.
pub fn check_output(facts: &OutputFacts<'_>) -> Result<(), Refusal> {
    let OutputFacts { source, output, .. } = *facts;
    let wiki = source.join(OUTPUT_FOLDER);
    if let Some(what) = facts.occupied_by {
        return Err(Refusal::OutputIsNoFolder { folder: output.to_owned(), what });
    }
    if output == wiki {
        return Ok(());
    }
    let fault = if may_lie_in(output, source) && may_lie_in(source, output) {
        "is the source itself".to_owned()
    } else if may_lie_in(output, source) {
        format!("lies inside the source, where only \"{OUTPUT_FOLDER}\" is written")
    } else if may_lie_in(source, output) {
        "holds the source".to_owned()
    } else if facts.home.is_some_and(|home| may_lie_in(home, output)) {
        "is or holds the home folder".to_owned()
    } else if let Some(vault) = facts.vault {
        format!("lies in the vault \"{vault}\"")
    } else if let Some(name) = &facts.other_project {
        format!("belongs to the wiki of another project, \"{name}\"")
    } else {
        return Ok(());
    };
    Err(Refusal::OutputMisplaced { folder: output.to_owned(), fault, wiki })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(output: &str) -> Result<(), Refusal> {
        check_output(&OutputFacts {
            source: "/work/Café".into(),
            output: output.into(),
            occupied_by: None,
            vault: None,
            home: Some("/home/me".into()),
            other_project: None,
        })
    }

    #[test]
    fn the_wiki_folder_and_a_folder_elsewhere_are_allowed() {
        for output in ["/work/Café/Agent Wiki", "/work/Café wiki", "/home/me/preview"] {
            assert_eq!(check(output), Ok(()), "{output}");
        }
    }

    #[test]
    fn another_spelling_of_the_source_is_still_the_source() {
        for output in ["/work/CAFÉ", "/work/cafe\u{301}/out", "/WORK", "/work/Café/agent wiki"] {
            assert!(check(output).is_err(), "{output}");
        }
    }
}
