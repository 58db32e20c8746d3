//! The to-do list that an agent keeps through a tool, written whole or step by step.

use serde::Deserialize;

use super::json::{Field, head};

/// The list is copied for each exchange that changes it, so it must stay small.
const MOST_STEPS: usize = 200;
const LONGEST_STEP: usize = 2000;

/// The steps, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Todos {
    steps: Vec<Step>,
    /// How many steps were added one by one. Hosts number them from 1.
    added: usize,
}

#[derive(Clone, Debug)]
struct Step {
    id: String,
    text: String,
    is_open: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct ListedStep<'a> {
    #[serde(alias = "step", alias = "description")]
    content: Field<'a>,
    status: Field<'a>,
}

impl Todos {
    /// Takes a whole list in place of the last.
    pub(super) fn replace(&mut self, list: Field) {
        self.steps.clear();
        let listed: Vec<ListedStep> = list.parse().unwrap_or_default();
        for step in listed.iter().filter(|step| is_open(step.status.word())) {
            self.add(Some(""), &step.content.text());
        }
    }

    pub(super) fn add(&mut self, id: Option<&str>, text: &str) {
        self.added += 1;
        if self.steps.len() == MOST_STEPS {
            self.steps.retain(|step| step.is_open);
        }
        if self.steps.len() < MOST_STEPS {
            let id = id.map_or_else(|| self.added.to_string(), str::to_owned);
            self.steps.push(Step { id, text: head(text, LONGEST_STEP).to_owned(), is_open: true });
        }
    }

    /// An empty `text` or `status` changes nothing.
    pub(super) fn update(&mut self, id: &str, text: &str, status: &str) {
        let Some(step) = self.steps.iter_mut().rfind(|step| step.id == id) else { return };
        if !text.is_empty() {
            head(text, LONGEST_STEP).clone_into(&mut step.text);
        }
        if !status.is_empty() {
            step.is_open = is_open(status);
        }
    }

    pub(super) fn unfinished(&self) -> Vec<String> {
        self.steps.iter().filter(|step| step.is_open).map(|step| step.text.clone()).collect()
    }
}

fn is_open(status: &str) -> bool {
    matches!(status, "pending" | "in_progress" | "blocked")
}
