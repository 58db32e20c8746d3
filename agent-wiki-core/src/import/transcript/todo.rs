//! The to-do lists that both agents keep through a tool.

use serde::Deserialize;

use super::json::Field;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Step<'a> {
    #[serde(alias = "step")]
    content: Field<'a>,
    status: Field<'a>,
}

/// The steps of `list` that are not done.
pub(super) fn unfinished(list: Field) -> Vec<String> {
    let steps: Vec<Step> = list.parse().unwrap_or_default();
    let open = steps.iter().filter(|step| matches!(step.status.word(), "pending" | "in_progress"));
    open.map(|step| step.content.text().into_owned()).collect()
}
