//! `TOPICS/`: a page for each subject that several notes share, and their index.

mod mentions;
mod page;

use crate::markdown::{escape, hashed_name, link_to_page, marker};
use crate::model::{Kind, Page};
use crate::project::topics::{self, Key, MOST_TOPICS, Topic};
use crate::project::{Project, clashes};

const INDEX: &str = "TOPICS/index.md";

/// The kinds that the index counts, each with its plural.
const COUNTED: [(Kind, &str); 3] =
    [(Kind::Decision, "decisions"), (Kind::Bug, "bugs"), (Kind::Question, "questions")];

pub(crate) fn pages(project: &Project) -> Vec<Page> {
    let topics = topics::find(project);
    if topics.is_empty() {
        return Vec::new();
    }
    let clashes = clashes::clashing_entries(project);
    let render = |topic| page::render(project, topic, &topics, &clashes);
    topics.iter().map(render).chain([index(project, &topics)]).collect()
}

/// The hash keeps a page from capturing the `[[name]]` of a note elsewhere in the vault.
fn path(project: &Project, topic: &Topic<'_>) -> String {
    let name = match &topic.key {
        Key::Note(id) => {
            hashed_name(project.notes[*id].name(), &format!("#{}", project.notes[*id].path()))
        }
        Key::Name(letters) => hashed_name(topic.name, letters),
    };
    format!("TOPICS/{name}")
}

fn link(project: &Project, from_page: &str, topic: &Topic<'_>) -> String {
    link_to_page(&topic.name.replace('`', ""), from_page, &path(project, topic))
}

fn index(project: &Project, topics: &[Topic<'_>]) -> Page {
    let mut body = format!("# {}: topics\n\n", escape(&project.name));
    body += &format!(
        "Subjects that several notes share, at most {MOST_TOPICS}. The counts are of current entries.\n\n"
    );
    for topic in topics {
        let entries = topic.entries.iter().map(|&id| &project.entries()[id]);
        let kinds = entries.filter(|it| it.validity.is_current()).map(|it| it.kind);
        let counts = COUNTED.iter().filter_map(|(kind, plural)| {
            match kinds.clone().filter(|it| it == kind).count() {
                0 => None,
                1 => Some(format!("1 {kind}")),
                count => Some(format!("{count} {plural}")),
            }
        });
        let counts = counts.collect::<Vec<_>>().join(", ");
        let colon = if counts.is_empty() { "" } else { ": " };
        body += &format!("- {}{colon}{counts}\n", link(project, INDEX, topic));
    }
    marker::stamp(INDEX.to_owned(), &body)
}
