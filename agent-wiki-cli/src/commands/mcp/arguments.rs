//! Fits a call's arguments to the tool's schema, so that every tool is as lenient as the others and
//! an error names the argument.

use serde_json::{Map, Value};

/// Gemini CLI adds this to every tool's schema, and passes it on.
const ADDED_BY_HOSTS: [&str; 1] = ["wait_for_previous"];

/// Drops what says nothing, and reads a number that came as text. The error is for the model.
pub(super) fn fit(arguments: &mut Map<String, Value>, properties: &Value) -> Result<(), String> {
    arguments.retain(|name, value| !value.is_null() && !ADDED_BY_HOSTS.contains(&name.as_str()));
    for (name, value) in arguments {
        let Some(property) = properties.get(name) else {
            let known = properties.as_object().into_iter().flat_map(Map::keys);
            let known = known.map(String::as_str).collect::<Vec<_>>().join(", ");
            return Err(format!("there is no argument `{name}`; the arguments are {known}"));
        };
        *value =
            fitted(value, property).map_err(|it| format!("`{name}` must be {it}, not {value}"))?;
    }
    Ok(())
}

/// The value as the schema wants it, or what it should have been.
fn fitted(value: &Value, property: &Value) -> Result<Value, String> {
    if let Some(choices) = property["enum"].as_array() {
        let word = Value::from(value.as_str().map(|it| it.trim().to_lowercase()));
        let names = choices.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
        return if choices.contains(&word) { Ok(word) } else { Err(format!("one of {names}")) };
    }
    match property["type"].as_str() {
        Some("integer") => {
            let least = property["minimum"].as_f64().unwrap_or(0.0);
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
            let whole = number.filter(|it| it.fract() == 0.0 && *it >= least);
            whole.map(|it| Value::from(it as u32)).ok_or(format!("a whole number, {least} or more"))
        }
        Some("string") if !value.is_string() => Err("a string".to_owned()),
        _ => Ok(value.clone()),
    }
}
