//! The commands that install a host's plugin, and the test that writes `plugins/` from the same
//! hooks, server and skill that `setup` prints.

use camino::{Utf8Path, Utf8PathBuf};

use super::quote::{Shell, path_text};
use crate::hosts::{Host, Plugin};

/// What the commands name where the plugins are not installed beside this program.
pub(super) const UNKNOWN_ROOT: &str = "CLONE";

/// The plugin that briefs, and the one that captures: each one's name and its folder's suffix.
pub(super) const PLUGINS: [(&str, &str); 2] =
    [("agent-wiki", ""), ("agent-wiki-capture", "-capture")];

/// The folder that holds `plugins/`: the npm package, the wheel's data or a clone.
pub(super) fn root(host: &Host, plugin: &Plugin, program: &Utf8Path) -> Option<Utf8PathBuf> {
    let near = program.ancestors().skip(1).take(3);
    let mut roots = near.flat_map(|it| [it.to_owned(), it.join("share").join("agent-wiki")]);
    roots.find(|root| root.join("plugins").join(host.key).join(plugin.manifest).is_file())
}

pub(super) fn install_commands(
    host: &Host,
    plugin: &Plugin,
    root: &Utf8Path,
    plugins: &[(&str, &str)],
) -> Vec<String> {
    let mut commands = Vec::new();
    for (name, suffix) in plugins {
        let folder = root.join("plugins").join([host.key, suffix].concat());
        let word = |word: &str| match word {
            "{root}" => path_text(root),
            "{folder}" => path_text(&folder),
            _ => word.replace("{name}", name),
        };
        for template in plugin.install {
            let line = Shell::NATIVE.line(&template.split(' ').map(word).collect::<Vec<_>>());
            if !commands.contains(&line) {
                commands.push(line);
            }
        }
    }
    commands
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the test can rewrite the files that it checks")]
mod tests {
    use std::collections::BTreeMap;
    use std::fs;

    use serde_json::json;

    use super::super::instructions::skill_text;
    use super::super::settings::{Guard, capture_hooks, context_hooks, hooks_file};
    use super::super::snippet::serialised;
    use super::*;
    use crate::hosts::{HOSTS, PluginParts};

    const DESCRIPTIONS: [&str; 2] = [
        "Briefs the agent from the project's notes, and lets it search them. Needs agent-wiki on PATH.",
        "Files each session as a note in the project's Agent Wiki/INBOX. Needs agent-wiki on PATH.",
    ];

    fn files(host: &Host, plugin: &Plugin) -> BTreeMap<String, String> {
        let command = |words: &[&str]| format!("agent-wiki {}", words.join(" "));
        let about = [0, 1].map(|index| {
            let (name, version) = (PLUGINS[index].0, env!("CARGO_PKG_VERSION"));
            json!({"name": name, "version": version, "description": DESCRIPTIONS[index]})
        });
        let guard = if plugin.guards_by_hook { Guard::ByHook } else { Guard::ByRules };
        let hooks = [context_hooks(host, guard), capture_hooks(host)];
        let mut values = Vec::new();
        for (((_, suffix), about), hooks) in PLUGINS.iter().zip(&about).zip(&hooks) {
            let folder = format!("plugins/{}{suffix}", host.key);
            values.push((format!("{folder}/{}", plugin.manifest), about.clone()));
            values.push((format!("{folder}/hooks/hooks.json"), hooks_file(host, hooks, command)));
        }
        let server = json!({"command": "agent-wiki", "args": ["mcp", "--if-compiled"]});
        let own = (plugin.files)(&PluginParts { about, server });
        values.extend(own.into_iter().map(|(path, value)| (path.to_owned(), value)));
        let texts = values.into_iter().map(|(path, value)| (serialised(&path, &value).1, path));
        let skill =
            (skill_text(command), format!("plugins/{}/skills/agent-wiki/SKILL.md", host.key));
        texts.chain([skill]).map(|(text, path)| (path, text + "\n")).collect()
    }

    /// `INSTA_UPDATE=always cargo test` rewrites them, as it does the snapshots.
    #[test]
    fn the_plugins_are_in_step_with_setup() {
        let top = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        for (host, plugin) in HOSTS.iter().filter_map(|host| Some((host, host.plugin.as_ref()?))) {
            for (path, text) in files(host, plugin) {
                let file = top.join(&path);
                if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
                    fs::create_dir_all(file.parent().unwrap()).unwrap();
                    fs::write(&file, &text).unwrap();
                }
                assert_eq!(fs::read_to_string(file).unwrap_or_default(), text, "{path}");
            }
        }
    }
}
