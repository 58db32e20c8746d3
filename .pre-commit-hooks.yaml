# Both run the `agent-wiki` that is on PATH, so that a commit needs no Rust and no build.
- id: agent-wiki-check
  name: agent-wiki compile --check
  description: Fails where the committed wiki is out of date.
  entry: agent-wiki compile --check
  language: system
  pass_filenames: false
  always_run: true
- id: agent-wiki-lint
  name: agent-wiki lint
  description: Fails where the notes have errors, such as broken links.
  entry: agent-wiki lint
  language: system
  pass_filenames: false
  always_run: true
