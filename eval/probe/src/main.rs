//! `agent-wiki-probe WEIGHTS` reads one JSON request a line, and answers each on one line as the
//! binary would with those weights. It reads a project once for all the requests on it.

use agent_wiki_core::{Config, ContextOptions, Filter, Note, Project, fitting};
use serde::Deserialize;
use serde_json::json;
use std::error::Error;
use std::io::{Write, stdin, stdout};
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Request {
    source: PathBuf,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Question {
    List,
    Graph,
    Context {
        budget: usize,
    },
    Search {
        query: String,
        limit: usize,
    },
    /// The clues of all notes, and of the statements in these. Without a list, in all.
    Clues {
        paths: Option<Vec<String>>,
    },
}

fn main() -> Result<()> {
    let weights =
        std::fs::read_to_string(std::env::args().nth(1).ok_or("give a file of weights")?)?;
    fitting::use_weights(&weights)?;
    let mut open: Option<(PathBuf, Project)> = None;
    for line in stdin().lines() {
        let Request { source, question } = serde_json::from_str(&line?)?;
        let known = open.take().filter(|(path, _)| *path == source).map(|(_, project)| project);
        let project = known.map_or_else(|| read(&source), Ok)?;
        writeln!(stdout(), "{}", answer(&project, &source, question)?)?;
        open = Some((source, project));
    }
    Ok(())
}

fn answer(project: &Project, source: &Path, question: Question) -> serde_json::Result<String> {
    use serde_json::to_string;
    match question {
        Question::List => to_string(&json!({ "entries": project.entries() })),
        Question::Graph => to_string(&project.graph()),
        Question::Context { budget } => {
            let options = ContextOptions::new().source(&source.to_string_lossy()).budget(budget);
            to_string(&project.context(&options))
        }
        Question::Search { query, limit } => {
            to_string(&project.search(&query, &Filter::new(), limit))
        }
        Question::Clues { paths } => to_string(&fitting::clues(project, |path| {
            paths.as_ref().is_none_or(|all| all.iter().any(|it| it == path))
        })),
    }
}

fn read(source: &Path) -> Result<Project> {
    let mut notes = Vec::new();
    for file in walkdir::WalkDir::new(source) {
        let file = file?;
        if file.file_type().is_file() && file.path().extension().is_some_and(|it| it == "md") {
            let path = file.path().strip_prefix(source)?.to_string_lossy().replace('\\', "/");
            notes.extend(Note::read(&path, &std::fs::read(file.path())?).ok());
        }
    }
    Ok(Project::new(
        &source.file_name().unwrap_or_default().to_string_lossy(),
        Config::default(),
        notes,
    ))
}
