//! The commands that install a host's plugin, and the test that writes `plugins/` from the same
//! hooks, server and skill that `setup` prints.

use camino::{Utf8Path, Utf8PathBuf};

use super::quote::{Shell, backticks_around, path_text};
use super::target::{on_path, own_path};
use crate::hosts::{Host, Plugin};

/// The plugin that briefs, and the one that captures: each one's name and its folder's suffix.
const PLUGINS: [(&str, &str); 2] = [("agent-wiki", ""), ("agent-wiki-capture", "-capture")];

/// How a host's plugin is installed on this machine.
pub(super) struct Install {
    pub(super) commands: Vec<String>,
    advice: Vec<&'static str>,
}

impl Install {
    /// `None` for a host without a plugin. `capture` adds the plugin that writes.
    pub(super) fn of(host: &Host, capture: bool) -> Option<Self> {
        let plugin = host.plugin.as_ref()?;
        let root = root(host, plugin);
        let advice = [
            root.is_none().then_some("CLONE is the path of a clone of agent-wiki's repository."),
            on_path()
                .next()
                .is_none()
                .then_some("It runs `agent-wiki` from PATH, where that is not yet."),
            plugin.advice,
            (!capture)
                .then_some("To also file each session as a note, add --capture to this command."),
        ];
        let root = root.unwrap_or_else(|| "CLONE".into());
        let mut commands = Vec::new();
        for (name, suffix) in if capture { &PLUGINS[..] } else { &PLUGINS[..1] } {
            let word = |word: &str| match word {
                "{root}" => path_text(&root),
                "{folder}" => path_text(&root.join("plugins").join([host.key, suffix].concat())),
                _ => word.replace("{name}", name),
            };
            for template in plugin.install {
                let line = Shell::NATIVE.line(&template.split(' ').map(word).collect::<Vec<_>>());
                if !commands.contains(&line) {
                    commands.push(line);
                }
            }
        }
        Some(Self { commands, advice: advice.into_iter().flatten().collect() })
    }

    pub(super) fn text(&self) -> String {
        let (commands, advice) = (self.commands.join("\n"), self.advice.join(" "));
        let fence = backticks_around(&commands, 3);
        let opening = "Install the plugin once. It serves every project that has a wiki.";
        format!("{opening}\n\n{fence}sh\n{commands}\n{fence}\n\n{advice}").trim_end().to_owned()
    }
}

/// The folder near this program that holds `plugins/`: the npm package, the wheel's data or a clone.
fn root(host: &Host, plugin: &Plugin) -> Option<Utf8PathBuf> {
    let program = own_path().ok()?;
    let places = |it: &Utf8Path| [it.to_owned(), it.join("share").join("agent-wiki")];
    let mut roots = program.ancestors().skip(1).take(3).flat_map(places);
    roots.find(|root| root.join("plugins").join(host.key).join(plugin.manifest).is_file())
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
